//! Marks: the cells that an enemy will strike after your next move.
//!
//! An enemy that marks gives you one move's warning, and then it cannot miss. The hunt's beasts and
//! the quest's monsters both mark in these shapes. Each game says which cells are open.

use crate::grid::{Dir, Pos};
use serde::{Deserialize, Serialize};

/// Which cells an enemy marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attack {
    /// The eight cells around it, always.
    Bite,
    /// Its line to you, up to rock. It then runs down that line.
    Charge,
    /// This many cells of its line to you.
    Spit(usize),
}

impl Attack {
    /// How many cells of its line to you it marks. A bite marks no line.
    pub fn line_length(self) -> usize {
        match self {
            Attack::Bite => 0,
            Attack::Charge => usize::MAX,
            Attack::Spit(cells) => cells,
        }
    }

    /// Whether an enemy at `from`, which has taken this `aim`, marks `cell`.
    pub fn marks(
        self,
        from: Pos,
        aim: Option<Dir>,
        cell: Pos,
        is_open: impl Fn(Pos) -> bool,
    ) -> bool {
        match (self, aim) {
            (Attack::Bite, _) => from.steps_to(cell) == 1 && is_open(cell),
            (_, Some(dir)) => {
                line(from, dir, is_open).take(self.line_length()).any(|marked| marked == cell)
            }
            (_, None) => false,
        }
    }

    /// The way from `from` to `you`, if this attack runs in a line and would get there.
    pub fn aim(self, from: Pos, you: Pos, is_open: impl Fn(Pos) -> bool) -> Option<Dir> {
        let (across, down) = ((you.x - from.x).abs(), (you.y - from.y).abs());
        let is_straight = across == 0 || down == 0 || across == down;
        if self == Attack::Bite || !is_straight {
            return None;
        }
        let aim = from.dir_to(you);
        if self.marks(from, aim, you, is_open) { aim } else { None }
    }
}

/// The cells after `from` in one direction, up to the first that is not open.
pub fn line(from: Pos, dir: Dir, is_open: impl Fn(Pos) -> bool) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(from + dir), move |&pos| Some(pos + dir))
        .take_while(move |&pos| is_open(pos))
}
