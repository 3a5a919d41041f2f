//! The monsters in words, as a page or a panel, and the level as a panel.

use super::camera::Camera;
use super::guide::Guide;
use super::overview::Overview;
use crate::game::Seen;
use crate::grid::Rect;
use crate::io::frame::{Frame, Style};
use crate::screens::page::Page;
use crate::screens::panels::Panel;
use crate::screens::words;

pub fn monster_page(guide: &dyn Guide) -> Page {
    let (you, monsters) = (guide.cells().you, guide.cells().nearest_first());
    let lines = monsters
        .iter()
        .map(|it| format!("{:>18}: {}", words::offset(you, it.pos), guide.describe_monster(it)));
    let heading =
        if monsters.is_empty() { "No monster is in sight" } else { "Monsters, nearest first" };
    Page::new(heading, lines)
}

/// It leaves out where they are, which the map shows, so that it seldom changes.
pub fn monster_panel<'a>(guide: &'a dyn Guide, camera: Camera) -> Panel<'a> {
    Panel::list("Monsters in view", 3..=9, move || {
        let in_view = guide.cells().monsters.iter().filter(|it| camera.area().contains(it.pos));
        let line =
            |it: &Seen| (format!("{} {}", it.glyph, guide.describe_monster(it)), Style::PLAIN);
        in_view.map(line).collect()
    })
}

pub fn map_panel<'a>(guide: &'a dyn Guide) -> Panel<'a> {
    let draw = move |frame: &mut Frame| {
        let (width, height) = frame.size();
        Overview::of(guide.cells().map, Rect { x: 0, y: 0, width, height }).draw(guide, frame);
    };
    Panel { heading: "Map", least_width: 54, rows: 15..=35, draw: Box::new(draw) }
}
