//! The monsters in words, as a page or a panel, and the level as a panel.

use super::camera::Camera;
use super::guide::Guide;
use super::overview::Overview;
use crate::grid::{Pos, Rect};
use crate::io::frame::{Frame, Style};
use crate::screens::page::Page;
use crate::screens::panels::Panel;
use crate::screens::words;
use crate::text;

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
    let draw = move |frame: &mut Frame| {
        let in_view = guide.cells().monsters.iter().filter(|it| camera.area().contains(it.pos));
        let (mut y, (width, height)) = (0, frame.size());
        for monster in in_view.take(height as usize) {
            frame.put(Pos::new(0, y), monster.glyph, guide.monster_style(monster));
            for line in text::wrap(&guide.describe_monster(monster), width as usize - 2) {
                frame.write(Pos::new(2, y), &line, Style::PLAIN);
                y += 1;
            }
        }
    };
    Panel { heading: "Monsters in view", least_width: 30, rows: 3..=10, draw: Box::new(draw) }
}

pub fn map_panel<'a>(guide: &'a dyn Guide) -> Panel<'a> {
    let draw = move |frame: &mut Frame| {
        let (width, height) = frame.size();
        Overview::of(guide.cells().map, Rect { x: 0, y: 0, width, height }).draw(guide, frame);
    };
    Panel { heading: "Map", least_width: 54, rows: 15..=35, draw: Box::new(draw) }
}
