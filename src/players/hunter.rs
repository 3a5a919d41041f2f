//! The hunt's built-in player. It is the yardstick for the game's balance: taking one of its
//! [`Skills`] away shows what that skill is worth.
//!
//! Each turn, its play between rooms makes a [`Wish`], and its [`Fighter`] has the last word.

mod choices;
mod detour;
mod explorer;
mod fight;
mod gamble;
mod skills;
mod tactician;
#[cfg(test)]
mod tests;
mod wish;

pub use skills::Skills;
pub use wish::{Fighter, Objective, Wish};

use crate::dice::Dice;
use crate::game::hunt::{Deed, HuntView};
use explorer::Explorer;
use tactician::Tactician;

/// A built-in player of the hunt.
pub struct Hunter {
    skills: Skills,
    dice: Dice,
    /// The cave that `explorer` and `fighter` were made for.
    cave_number: u32,
    explorer: Explorer,
    fighter: Box<dyn Fighter>,
}

impl Hunter {
    pub fn new(skills: Skills, dice: Dice) -> Self {
        let (explorer, fighter) = (Explorer::new(skills), (skills.fighter)());
        Self { skills, dice, cave_number: 0, explorer, fighter }
    }

    pub fn choose(&mut self, view: &HuntView) -> Deed {
        if self.cave_number != view.cave_number {
            *self = Self::new(self.skills, self.dice.clone());
            self.cave_number = view.cave_number;
            if view.rules.is_graded() {
                self.fighter =
                    Box::new(Tactician::new(self.skills.lookahead, self.skills.shoots_beasts));
            }
        }
        choices::choice(view)
            .unwrap_or_else(|| self.fighter.choose(view, self.explorer.wish(view), &mut self.dice))
    }
}
