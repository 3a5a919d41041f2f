//! The quest's status row, and its panels.

use super::facts;
use super::keys::{Peril, quarry};
use super::names::{self, fraction, short};
use super::prompts::{key_label, slot_label};
use crate::games::quest::items::{Item, Slot, pocket_key};
use crate::games::quest::rules::QuestView;
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;
use crate::ui::card::Line;
use crate::ui::keymap::Keymap;
use crate::ui::panels::Panel;
use crate::ui::status::{self, ALARM, STATE_ROW};
use crate::ui::walk::{self, PANE};
use crate::ui::words;
use std::ops::RangeInclusive;

const BAR_WIDTH: i16 = 14;
const REMARKS_COLUMN: usize = 34;

/// `mode` is the label of any mode but control.
pub fn draw_status(
    view: &QuestView,
    turns: u32,
    mode: Option<(String, Style)>,
    keymap: &Keymap,
    frame: &mut Frame,
) {
    let (hero, plain) = (view.hero, |text| (text, Style::PLAIN));
    let health = format!("HP {}", fraction(hero.health, hero.full_health));
    let bottom = view.rules.bottom().map(|it| format!("/{it}")).unwrap_or_default();
    let alarm = Peril::of(view).warning().map(|it| (format!(" {it} "), ALARM));
    let prey = if view.lore.has_boss() { "Boss" } else { "Prey" };
    let scent = view.scent.map(|dir| {
        (format!("{prey} {}", words::bearing(view.cells.you, view.cells.you + dir)), Style::BOLD)
    });
    let gold =
        view.rules.objects_have_uses.then(|| plain(format!("Gold {}", short(hero.gold.into()))));
    let pace = match hero.draught {
        Some((_, turns)) => Some(format!("Flask {turns}")),
        None => quarry(view).is_none().then(|| format!("Speed {}", view.prowess.speed)),
    };
    let mut parts = vec![
        plain(format!("{health:0$}", BAR_WIDTH as usize)),
        plain(format!("Depth {}{bottom}  Turn {turns}", view.depth)),
    ];
    parts.extend(mode.or(alarm).or(pace.map(plain)));
    // The name gives way, so that the monster's health always shows.
    let used: usize = parts.iter().map(|(part, _)| text::width(part) + 2).sum();
    let foe = quarry(view).map(|it| {
        let health = fraction(it.health, it.full_health);
        let name = names::monster_label(it.description).text();
        let name = status::fitted(&name, COLUMNS - 1 - (used + health.len()) as i16);
        (format!("{name} {health}"), Style::BOLD)
    });
    parts.extend(foe.or(scent).or(gold));
    status::draw_state(frame, keymap, &parts);

    let colour = if hero.is_low_on_health() { Colour::Red } else { Colour::Green };
    let filled = (hero.health * i64::from(BAR_WIDTH) + hero.full_health - 1) / hero.full_health;
    for x in 0..filled as i16 {
        frame.restyle(Pos::new(x, STATE_ROW), |_| Style::of(colour).reverse());
    }
}

pub fn panels<'a>(view: &'a QuestView) -> Vec<Panel<'a>> {
    let kit = &view.hero.kit;
    let row = |key: Line, item: Option<Item>| match item {
        Some(it) => (key.and(names::object_label(&it, view)), facts::summary(&it, view)),
        None => (key, Line::default()),
    };
    let slots = Slot::ALL.map(|slot| row(slot_label(slot), kit.in_slot(slot)));
    let totals = facts::prowess(view).map(|it| (Line::plain(it), Line::default()));
    let equipment = Vec::from_iter(slots.into_iter().chain(totals));
    let pocket = |it| row(key_label(pocket_key(it)), kit.in_pocket(it));
    let pack = Vec::from_iter((0..kit.pockets()).map(pocket));
    let foes =
        view.foes.iter().map(|it| (facts::foe_line(it), Line::plain(facts::blows(it, view))));
    let exactly = |rows: usize| rows as i16..=rows as i16;
    let mut panels = vec![
        panel("Equipment", exactly(equipment.len()), equipment),
        panel("Pack", exactly(pack.len()), pack),
        panel("Monsters in view", 3..=4, foes.collect()),
    ];
    let map = view.cells.map;
    if map.width() > PANE.width || map.height() > PANE.height {
        panels.push(walk::map_panel(view));
    }
    panels
}

/// Each row is a label, and remarks that are shown only in a wide panel.
fn panel(
    heading: &'static str,
    rows: RangeInclusive<i16>,
    lines: Vec<(Line, Line)>,
) -> Panel<'static> {
    let draw = move |frame: &mut Frame| {
        let is_wide = frame.size().0 >= 2 * REMARKS_COLUMN as i16;
        for (y, (label, remarks)) in (0..frame.size().1).zip(lines.iter().cloned()) {
            let line = if is_wide { label.padded(REMARKS_COLUMN).and(remarks) } else { label };
            line.draw(Pos::new(0, y), frame);
        }
    };
    Panel { heading, least_width: 30, rows, draw: Box::new(draw) }
}
