//! Draws the status row, the side panels, and the monsters and objects on the map.

use super::describe;
use super::describe::{fraction, short};
use super::fight::{Danger, target};
use super::menu::key_label;
use super::menus::slot_name;
use crate::course::descriptions::ObjectType;
use crate::game::Seen;
use crate::games::quest::items::{Item, Slot, pocket_key};
use crate::games::quest::rules::View;
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;
use crate::ui::card::Line;
use crate::ui::keymap::Keymap;
use crate::ui::page::Page;
use crate::ui::panels::Panel;
use crate::ui::status::{self, ALARM, STATE_ROW};
use crate::ui::walk::{self, Camera, Guide, PANE};
use crate::ui::words;
use std::ops::RangeInclusive;

const BAR_WIDTH: i16 = 14;
const REMARKS_COLUMN: usize = 34;
const MOST_MONSTER_ROWS: i16 = 6;

/// Draws the status row. `mode` is the label of the open menu or cursor, if it has one.
pub fn draw_status(
    view: &View,
    turns: u32,
    mode: Option<(String, Style)>,
    keymap: &Keymap,
    frame: &mut Frame,
) {
    let (hero, plain) = (view.hero, |text| (text, Style::PLAIN));
    let health = format!("HP {}", fraction(hero.health, hero.full_health));
    let bottom = view.rules.bottom().map(|depth| format!("/{depth}")).unwrap_or_default();
    let alarm = Danger::of(view).warning().map(|warning| (format!(" {warning} "), ALARM));
    let risk = view.worst_case_damage(&view.foes);
    let mut parts = vec![
        plain(format!("{health:0$}", BAR_WIDTH as usize)),
        plain(format!("Depth {}{bottom}  Turn {turns}", view.depth)),
    ];
    if let Some(label) = mode.or(alarm) {
        parts.push(label);
    } else if risk > 0 {
        parts.push((format!("Risk {}", short(risk)), Style::of(Colour::Red).bold()));
    }
    if let Some((_, turns_left)) = hero.flask_bonus {
        parts.push(plain(format!("Flask {turns_left}")));
    } else if target(view).is_none() {
        parts.push(plain(format!("Speed {}", view.stats.speed)));
    }

    if let Some(foe) = target(view) {
        // The name is shortened to fit, so that the monster's health always shows.
        let used: usize = parts.iter().map(|(part, _)| text::width(part) + 2).sum();
        let health = fraction(foe.health, foe.full_health);
        let name = describe::monster_label(foe.description).text();
        let name = text::fit(&name, (COLUMNS - 1 - (used + health.len()) as i16).max(3) as usize);
        parts.push((format!("{name} {health}"), Style::BOLD));
    } else if let Some(dir) = view.boss_direction {
        let goal = if view.descriptions.has_boss() { "Boss" } else { "Prey" };
        let bearing = words::bearing(view.cells.you, view.cells.you + dir);
        parts.push((format!("{goal} {bearing}"), Style::BOLD));
    } else if view.rules.objects_have_uses {
        parts.push(plain(format!("Gold {}", short(hero.gold.into()))));
    }
    status::draw_state(frame, keymap, &parts);

    // The health bar is drawn over the text of the health.
    let colour = if hero.is_low_on_health() { Colour::Red } else { Colour::Green };
    let filled = (hero.health * i64::from(BAR_WIDTH) + hero.full_health - 1) / hero.full_health;
    for x in 0..filled as i16 {
        frame.restyle(Pos::new(x, STATE_ROW), |_| Style::of(colour).reverse());
    }
}

pub fn panels<'a>(view: &'a View) -> Vec<Panel<'a>> {
    let inventory = &view.hero.inventory;
    let row = |key: Line, item: Option<Item>| match item {
        Some(item) => {
            (key.and(describe::object_label(&item, view)), describe::summary(&item, view))
        }
        None => (key, Line::default()),
    };
    let slots = Slot::ALL
        .map(|slot| row(key_label(slot.key()).and(slot_name(slot)), inventory.in_slot(slot)));
    let totals = describe::stats(view).map(|line| (Line::plain(line), Line::default()));
    let equipment = Vec::from_iter(slots.into_iter().chain(totals));
    let pocket = |pocket| row(key_label(pocket_key(pocket)), inventory.in_pocket(pocket));
    let pack = Vec::from_iter((0..inventory.pockets()).map(pocket));
    let foes = view
        .foes
        .iter()
        .map(|foe| (describe::foe_line(foe), Line::plain(describe::blows(foe, view))));
    let exactly = |rows: usize| rows as i16..=rows as i16;
    let mut panels = vec![
        panel("Equipment", exactly(equipment.len()), equipment),
        panel("Pack", exactly(pack.len()), pack),
        panel("Monsters in view", 3..=MOST_MONSTER_ROWS, foes.collect()),
    ];
    let map = view.cells.map;
    if map.width() > PANE.width || map.height() > PANE.height {
        panels.push(walk::map_panel(view));
    }
    panels
}

/// Each row is a label, and remarks that are shown only in a wide panel. If the rows do not all
/// fit, the last one counts those that are left out.
fn panel(
    heading: &'static str,
    rows: RangeInclusive<i16>,
    lines: Vec<(Line, Line)>,
) -> Panel<'static> {
    let draw = move |frame: &mut Frame| {
        let is_wide = frame.size().0 >= 2 * REMARKS_COLUMN as i16;
        let (mut lines, rows) = (lines.clone(), frame.size().1 as usize);
        if lines.len() > rows {
            let more = Line::of(format!("and {} more", lines.len() + 1 - rows), Style::BOLD);
            lines.truncate(rows - 1);
            lines.push((more, Line::default()));
        }
        for (y, (label, remarks)) in (0..).zip(lines) {
            let line = if is_wide { label.padded(REMARKS_COLUMN).and(remarks) } else { label };
            line.draw(Pos::new(0, y), frame);
        }
    };
    Panel { heading, least_width: 30, rows, draw: Box::new(draw) }
}

impl Guide for View<'_> {
    /// Describes the monster on a cell, or else its object. A pile gets one line for each object.
    fn card(&self, pos: Pos) -> Vec<Line> {
        let items = Vec::from_iter(self.objects_at(pos).map(|object| object.item));
        match (self.foe_at(pos), &items[..]) {
            (Some(foe), _) => describe::foe_card(foe, self),
            (None, &[item]) => describe::object_card(item, false, self),
            (None, _) => items.iter().map(|item| describe::ground_line(item, self)).collect(),
        }
    }

    fn monster_page(&self) -> Page {
        let mut lines = Vec::new();
        for foe in &self.foes {
            lines.push(words::capitalised(&words::offset(self.cells.you, foe.seen.pos)));
            for line in describe::foe_card(foe, self) {
                lines.push(format!("  {}", line.text()));
            }
        }
        Page::new(words::monsters_heading(self.foes.len()), lines)
    }

    fn describe_ground(&self, pos: Pos) -> String {
        let objects = self.objects_at(pos).map(|object| describe::object(&object.item, self));
        match words::series(objects, "and") {
            objects if objects.is_empty() => words::tile(self.cells.tile(pos)).into(),
            objects => objects,
        }
    }

    fn name(&self, monster: &Seen) -> String {
        describe::monster(self.descriptions.monster(monster.species.unwrap_or_default()))
    }

    fn describe_monster(&self, monster: &Seen) -> String {
        self.name(monster)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        describe::monster_style(self.descriptions.monster(monster.species.unwrap_or_default()))
    }
}

/// Draws the objects that you know of, except on stairs, which must stay visible.
pub fn draw_objects(view: &View, camera: &Camera, frame: &mut Frame) {
    for object in view.objects.iter().filter(|object| !view.cells.tile(object.pos).is_stairs()) {
        let Some(at) = camera.on_screen(object.pos) else { continue };
        let description = view.descriptions.object(&object.item);
        let is_pile = view.objects_at(object.pos).nth(1).is_some();
        let glyph = if is_pile { ObjectType::PILE } else { description.glyph() };
        frame.put(at, glyph, describe::style(&description.colours));
    }
}
