//! How the quest's monsters and objects look on the walking screen, and what they are called there.

use super::{facts, names};
use crate::course::descriptions::ObjectType;
use crate::game::Seen;
use crate::games::quest::rules::QuestView;
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::ui::card::Line;
use crate::ui::page::Page;
use crate::ui::walk::{Camera, Guide};
use crate::ui::words;

impl Guide for QuestView<'_> {
    /// All about the monster on a cell, or else its object, or a line for each object of its pile.
    fn card(&self, pos: Pos) -> Vec<Line> {
        let items = Vec::from_iter(self.objects_at(pos).map(|it| it.item));
        match (self.foe_at(pos), &items[..]) {
            (Some(foe), _) => facts::foe(foe, self),
            (None, &[item]) => facts::object(item, false, self),
            (None, _) => items
                .iter()
                .map(|it| facts::object_line(it, facts::summary(it, self), self))
                .collect(),
        }
    }

    fn monster_page(&self) -> Page {
        let mut lines = Vec::new();
        for foe in &self.foes {
            lines.push(words::capitalised(&words::offset(self.cells.you, foe.seen.pos)));
            for line in facts::foe(foe, self) {
                lines.push(format!("  {}", line.text()));
            }
        }
        Page::new(words::monsters_heading(self.foes.len()), lines)
    }

    fn describe_ground(&self, pos: Pos) -> String {
        let objects = self.objects_at(pos).map(|it| names::object(&it.item, self));
        match words::series(objects, "and") {
            objects if objects.is_empty() => words::tile(self.cells.tile(pos)).into(),
            objects => objects,
        }
    }

    fn name(&self, monster: &Seen) -> String {
        names::monster(self.lore.monster(monster.species.unwrap_or_default()))
    }

    fn describe_monster(&self, monster: &Seen) -> String {
        self.name(monster)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        names::monster_style(self.lore.monster(monster.species.unwrap_or_default()))
    }
}

/// Stairs stay in view, whatever lies on them.
pub fn draw_objects(view: &QuestView, camera: &Camera, frame: &mut Frame) {
    for lying in view.objects.iter().filter(|it| !view.cells.tile(it.pos).is_stairs()) {
        let Some(at) = camera.on_screen(lying.pos) else { continue };
        let description = view.lore.object(&lying.item);
        let is_pile = view.objects_at(lying.pos).nth(1).is_some();
        let glyph = if is_pile { ObjectType::PILE } else { description.glyph() };
        frame.put(at, glyph, names::style(&description.colours));
    }
}
