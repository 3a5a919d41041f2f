//! How a game's cells and monsters look, and what they are called.

use crate::game::{Condition, Seen, View};
use crate::grid::Pos;
use crate::io::frame::{Colour, Style};
use crate::monsters::Trait;
use crate::players::route::Navigator;
use crate::screens::words;

/// A view that can also put its cells and monsters into words. The defaults are the dungeon's.
pub trait Guide: Navigator {
    fn describe_ground(&self, pos: Pos) -> String {
        words::tile(self.cells().tile(pos)).into()
    }

    /// For the middle of a sentence: "monster a", "the rat".
    fn name(&self, monster: &Seen) -> String {
        format!("monster {}", monster.glyph)
    }

    /// What it is and what it does, in one short line.
    fn describe_monster(&self, monster: &Seen) -> String {
        words::monster(monster)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        usual_style(monster)
    }
}

impl Guide for View<'_> {}

pub fn usual_style(monster: &Seen) -> Style {
    match monster.condition {
        Condition::Dazed => Style::BOLD,
        Condition::Sensed => Style::of(Colour::Magenta).bold(),
        Condition::Awake if monster.kind.is(Trait::Tunnelling) => Style::of(Colour::Magenta),
        Condition::Awake => Style::of(Colour::Red),
    }
}

/// "4 south, 2 west: room floor".
pub fn describe(guide: &dyn Guide, pos: Pos) -> String {
    let view = guide.cells();
    let what = match view.monster_at(pos) {
        Some(monster) => guide.describe_monster(monster),
        None if pos == view.you => format!("you, on {}", guide.describe_ground(pos)),
        None => guide.describe_ground(pos),
    };
    words::capitalised(&format!("{}: {what}", words::offset(view.you, pos)))
}
