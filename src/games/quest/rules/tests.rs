//! Small quests drawn in ASCII, as in `game::scene`, with descriptions written a line each.

mod abilities;
mod fights;
mod levels;
mod objects;
mod players;
mod properties;

use super::QuestAction::*;
use super::*;

use crate::course::descriptions::Keyword;
use crate::game::Ending;
use crate::games::quest::items::{Item, Slot};
use crate::games::scene::{USUAL_OBJECT, digest_of, drawn_floor, records, reloaded, saved};
use crate::grid::{Dir, Pos};

const EAST: QuestAction = Walk(Move::Step(Dir::East));
const WEST: QuestAction = Walk(Move::Step(Dir::West));
const REST: QuestAction = Walk(Move::Rest);
/// A boss who is nowhere to be seen, so that no scene is won by clearing it.
const ABSENT_BOSS: &str = "SYMB Z; ABIL BOSS UNIQ";

fn setup(rules: QuestRules, monsters: &[&str], objects: &[&str]) -> QuestSetup {
    let objects = if objects.is_empty() { &["TYPE RING"] } else { objects };
    let lore = Lore {
        monsters: records(monsters, "NAME it; SYMB a; SPEED 10; HP 100; DAM 0; ABIL"),
        objects: records(objects, USUAL_OBJECT),
    };
    QuestSetup { rules, lore, monsters: None, flags: Vec::new() }
}

/// A letter in the drawing is the monster with that symbol, and a digit is the object in that row.
fn scene_by(rules: QuestRules, drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    let rules = QuestRules { health_in_blows: 0, ..rules };
    let (floor, glyphs) = drawn_floor(drawing);
    let setup = setup(rules, &[monsters, &[ABSENT_BOSS]].concat(), objects);
    let mut quest = Quest::on(floor, 0, Dice::new(0), setup);
    for pos in glyphs.area().cells() {
        if let Some(row) = glyphs[pos].to_digit(10) {
            let item = quest.make(row as u16);
            quest.objects.push(Lying { pos, item, handling: Handling::Untouched });
        }
        let species = quest.setup.lore.monsters.iter().position(|it| it.symbol == glyphs[pos]);
        species.into_iter().for_each(|species| quest.add_monster(species as u16, pos));
    }
    quest.look();
    quest
}

fn full(drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    scene_by(QuestRules::full(), drawing, monsters, objects)
}

fn course(drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    scene_by(QuestRules::course(), drawing, monsters, objects)
}

impl Quest {
    fn make(&mut self, row: u16) -> Item {
        Item::roll(row, &self.setup.lore.objects[usize::from(row)], &mut self.dice)
    }

    /// Puts one of each of these rows into the pack.
    fn carrying(mut self, rows: impl IntoIterator<Item = u16>) -> Self {
        for row in rows {
            let item = self.make(row);
            self.hero.kit.stow(item).unwrap();
        }
        self
    }

    fn wearing(mut self, rows: impl IntoIterator<Item = u16>) -> Self {
        for row in rows {
            let item = self.make(row);
            self.hero.kit.put_on(item, self.hero.kit.slots_for(&item)[0]);
        }
        self.look();
        self
    }

    fn play(&mut self, actions: &[QuestAction]) -> Vec<QuestEvent> {
        actions.iter().flat_map(|action| self.act(action).unwrap()).collect()
    }

    /// Also checks that the refusal changed nothing.
    fn refusal(&mut self, action: QuestAction) -> QuestRefusal {
        let before = saved(self);
        let refusal = self.act(&action).unwrap_err();
        assert!(saved(self) == before, "{refusal:?} changed the game");
        refusal
    }

    /// The top row of the scene as it truly is, with objects as their rows.
    fn top_row(&self) -> String {
        let view = self.lit_view();
        let glyph = |pos| match (view.foe_at(pos), view.objects_at(pos).last()) {
            _ if pos == view.cells.you => '@',
            (Some(foe), _) => foe.seen.glyph,
            (_, Some(lying)) => char::from(b'0' + lying.item.row as u8),
            _ => view.cells.tile(pos).glyph(),
        };
        (1..view.cells.map.width() - 1).map(|x| glyph(Pos::new(x, 1))).collect()
    }

    fn healths(&self) -> Vec<i64> {
        self.flesh.values().map(|it| it.health).collect()
    }

    fn pack(&self) -> Vec<(usize, u16)> {
        self.hero.kit.carried().map(|(pocket, item)| (pocket, item.row)).collect()
    }
}
