//! Draws the top row and the status row, and the monsters and objects on the map.

use super::describe::{fraction, short};
use super::{describe, fight, foes, tips};
use crate::course::descriptions::{Ability, ObjectType};
use crate::dungeon::Tile;
use crate::game::{Condition, Seen};
use crate::games::quest::rules::{Smell, View, WAKING_DISTANCE};
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;
use crate::travel::Stop;
use crate::ui::card::Line;
use crate::ui::keymap::Keymap;
use crate::ui::page::Page;
use crate::ui::screen::Context;
use crate::ui::status::{self, ALARM};
use crate::ui::walk::{Camera, Guide, MARK, REMEMBERED};
use crate::ui::words;
use std::collections::BTreeSet;

const BAR_WIDTH: i16 = 14;
/// The columns that the status row tries to keep for the name of the target.
const SHORTEST_NAME: usize = 12;
const ASLEEP: Style = Style::of(Colour::Blue).bold().reverse();
const WAKING: Style = Style::of(Colour::Blue).bold();
const PIT: Style = Style::of(Colour::Magenta).bold();

/// Draws the question or the messages again, if they need more than the top row. A fight says a
/// lot, and the row below is mostly the level's edge. The course's view has no row to spare.
pub fn draw_top(prompt: Option<String>, view: &View, cx: &Context, frame: &mut Frame) {
    let columns = frame.size().0 as usize;
    let (top, style) = match prompt {
        Some(prompt) => (prompt, Style::BOLD),
        None if view.rules.is_course => return,
        None => (cx.messages.text_for_two_rows(columns), Style::PLAIN),
    };
    if text::width(&top) > COLUMNS as usize {
        status::draw_top(frame, &top, style);
    }
}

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
    let alarm = fight::warning(view).map(|warning| (format!(" {warning} "), ALARM));
    let mut parts = vec![
        plain(format!("{health:0$}", BAR_WIDTH as usize)),
        plain(format!("Depth {}{bottom}", view.depth)),
    ];
    parts.extend(mode.or(alarm));
    parts.extend(view.rules.term.map(|term| plain(term.to_string())));
    let risk = view.worst_case_damage(&view.foes);
    if risk > 0 {
        parts.push((format!("Risk {}", short(risk)), Style::of(Colour::Red).bold()));
    }

    // The rest is added while it leaves room for the target, the most important first.
    let target = fight::target(view);
    let kept = target.map_or(0, |foe| SHORTEST_NAME + foes::state(foe).len());
    for part in senses(view) {
        if text::width(&part.0) + 2 + kept <= room_after(&parts) {
            parts.push(part);
        }
    }
    let turn = plain(format!("Turn {turns}"));
    if turn.0.len() + 2 + kept <= room_after(&parts) {
        parts.insert(2, turn);
    }
    if let Some(foe) = target {
        // The name is shortened to fit, so that the monster's health always shows.
        let (name, state) = (describe::monster_label(foe.description).text(), foes::state(foe));
        let name = text::fit(&name, room_after(&parts).saturating_sub(state.len() + 1).max(3));
        parts.push((format!("{name} {state}"), Style::BOLD));
    } else {
        let gold =
            view.rules.objects_have_uses.then(|| format!("Gold {}", short(hero.gold.into())));
        for figure in [format!("Speed {}", view.stats.speed)].into_iter().chain(gold) {
            if figure.len() <= room_after(&parts) {
                parts.push(plain(figure));
            }
        }
    }
    status::draw_state(frame, keymap, &parts);

    // The health bar is drawn over the text of the health.
    let colour = if hero.is_low_on_health() { Colour::Red } else { Colour::Green };
    let filled = (hero.health * i64::from(BAR_WIDTH) + hero.full_health - 1) / hero.full_health;
    for x in 0..filled as i16 {
        frame.restyle(Pos::new(x, status::state_row(frame)), |_| Style::of(colour).reverse());
    }
}

/// The columns of the status row that these parts leave.
fn room_after(parts: &[(String, Style)]) -> usize {
    (COLUMNS as usize).saturating_sub(parts.iter().map(|(part, _)| text::width(part) + 2).sum())
}

/// What you know of your flasks and of what is out of sight, for the status row.
fn senses(view: &View) -> Vec<(String, Style)> {
    let mut parts = Vec::new();
    if let Some(turns_left) = view.hero.flasks().map(|(_, turns)| turns).min() {
        parts.push((format!("Flask {turns_left}"), Style::PLAIN));
    }
    if view.feels_draft {
        parts.push(("Draft".into(), PIT));
    }
    let sees_the_boss = view.foes.iter().any(|foe| foe.description.has(Ability::Boss));
    let you = view.cells.you;
    let lead = match view.smell {
        Some(Smell::Strong) => "Strong smell",
        Some(Smell::Faint) => "Faint smell",
        None if view.descriptions.has_boss() => "Boss",
        None => "Prey",
    };
    match view.boss_direction {
        _ if sees_the_boss => {}
        Some(dir) => {
            parts.push((format!("{lead} {}", words::bearing(you, you + dir)), Style::BOLD))
        }
        None if tips::is_hunting_the_wumpus(view) => parts.push(("No smell".into(), Style::PLAIN)),
        None => {}
    }
    parts
}

impl Guide for View<'_> {
    /// Describes the monster on a cell, or else its object. A pile gets one line for each object.
    fn card(&self, pos: Pos) -> Vec<Line> {
        let objects = Vec::from_iter(self.objects_at(pos));
        match (self.foe_at(pos), &objects[..]) {
            (Some(foe), _) => foes::card(foe, self),
            (None, &[object]) => {
                let price = describe::price_tag(object, self);
                let mut lines = Vec::from_iter(price.map(|tag| Line::plain("For sale: ").and(tag)));
                lines.extend(describe::object_card(object.item, false, self));
                lines
            }
            (None, _) => objects.iter().map(|object| describe::ground_line(object, self)).collect(),
        }
    }

    fn monster_page(&self) -> Page {
        let mut lines = Vec::new();
        let mut described = BTreeSet::new();
        for foe in &self.foes {
            lines.push(words::capitalised(&words::offset(self.cells.you, foe.seen.pos)));
            // Only the nearest of each kind is described in full.
            let is_first = described.insert(foe.seen.species);
            let card = if is_first { foes::card(foe, self) } else { vec![foes::line(foe)] };
            let wrapped =
                card.iter().flat_map(|line| text::wrap(&line.text(), COLUMNS as usize - 2));
            lines.extend(wrapped.map(|line| format!("  {line}")));
        }
        Page::new(words::monsters_heading(self.foes.len()), lines)
    }

    fn describe_ground(&self, pos: Pos) -> String {
        let objects = self.objects_at(pos).map(|object| describe::object(&object.item, self));
        let ground = match words::series(objects, "and") {
            objects if objects.is_empty() => words::tile(self.cells.tile(pos)).into(),
            objects => objects,
        };
        if self.cells.marked.contains(&pos) { ground + ", marked for a blow" } else { ground }
    }

    fn name(&self, monster: &Seen) -> String {
        let name =
            describe::monster(self.descriptions.monster(monster.species.unwrap_or_default()));
        if monster.condition == Condition::Asleep { name + " (asleep)" } else { name }
    }

    fn describe_monster(&self, monster: &Seen) -> String {
        self.name(monster)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        if monster.condition == Condition::Asleep {
            return ASLEEP;
        }
        describe::monster_style(self.descriptions.monster(monster.species.unwrap_or_default()))
    }

    fn explain_stop(&self, stop: Stop) -> String {
        let is_a_pit = |&pos: &Pos| self.cells.tile(pos) == Tile::Pit;
        let you = self.cells.you;
        let lead = self.boss_direction.map(|dir| words::bearing(you, you + dir));
        match (stop, lead) {
            (Stop::AllSeen, Some(way)) => {
                format!("Nothing to explore. What you hunt is to the {way}, and {{travel}} travels.")
            }
            (Stop::AllSeen, None) if self.wares().any(|(_, price)| (1..=self.hero.gold).contains(&price)) => {
                "Nothing to explore. You have the gold to buy at the shrine: press {pick-up} to see.".into()
            }
            (Stop::NewMark, _) => "You stop: cells are marked. Move by hand.".into(),
            (Stop::Rock, _) if you.neighbours().iter().any(is_a_pit) => {
                "You stop: there is a pit here.".into()
            }
            _ => words::stop(stop),
        }
    }
}

/// Draws all that is between the bare level and the creatures.
pub fn draw_scenery(view: &View, camera: &Camera, frame: &mut Frame) {
    if !view.rules.is_course {
        draw_walls_and_pits(view, camera, frame);
    }
    // Other games show a mark as `!`, which here is a flask.
    for &cell in &view.cells.marked {
        let tile = view.cells.tile(cell);
        let glyph = if tile == Tile::Pit || tile.is_stairs() { tile.glyph() } else { '*' };
        if let Some(at) = camera.on_screen(cell) {
            frame.put(at, glyph, MARK);
        }
    }
    draw_objects(view, camera, frame);
}

/// The course leaves rock blank, like the unknown. Here the rock that you have seen is `#`, and so
/// a corridor is drawn as floor. The floor on which you would wake a sleeper is `:`.
fn draw_walls_and_pits(view: &View, camera: &Camera, frame: &mut Frame) {
    let sleepers = Vec::from_iter(view.foes.iter().filter(|foe| foe.is_asleep()));
    let wakes_a_sleeper =
        |cell: Pos| sleepers.iter().any(|foe| foe.seen.pos.steps_to(cell) <= WAKING_DISTANCE);
    for cell in camera.area().cells() {
        let Some(at) = camera.on_screen(cell) else { continue };
        let is_a_wall = || cell.neighbours().into_iter().any(|next| view.is_clear(next));
        let style = if view.cells.is_lit(cell) { Style::PLAIN } else { REMEMBERED };
        match view.cells.tile(cell) {
            Tile::Rock if is_a_wall() => frame.put(at, '#', style),
            Tile::Floor | Tile::Corridor if wakes_a_sleeper(cell) => frame.put(at, ':', WAKING),
            Tile::Corridor => frame.put(at, '.', style),
            Tile::Pit => frame.put(at, Tile::Pit.glyph(), PIT),
            _ => {}
        }
    }
}

/// Draws the objects that you know of. Wares are highlighted. Stairs must stay visible, so those
/// with an object on them are underlined instead.
fn draw_objects(view: &View, camera: &Camera, frame: &mut Frame) {
    for object in view.objects {
        let Some(at) = camera.on_screen(object.pos) else { continue };
        if view.cells.tile(object.pos).is_stairs() {
            frame.restyle(at, Style::underline);
            continue;
        }
        let description = view.descriptions.object(&object.item);
        let is_pile = view.objects_at(object.pos).nth(1).is_some();
        let glyph = if is_pile { ObjectType::PILE } else { description.glyph() };
        let style = describe::style(&description.colours);
        frame.put(at, glyph, if object.price().is_some() { style.reverse() } else { style });
    }
}
