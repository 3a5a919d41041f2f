//! The hunt's built-in player. It is the yardstick for the game's balance: taking one of its
//! [`Skills`] away shows what that skill is worth.
//!
//! Each turn, its play between rooms makes a wish, and its way of fighting has the last word.

mod choices;
mod explorer;
mod fight;
mod skills;
mod tactician;
#[cfg(test)]
mod tests;
mod wish;

pub use skills::Skills;

use super::rules::{Deed, HuntView};
use crate::dice::Dice;
use explorer::Explorer;
use fight::Brawler;
use tactician::Tactician;

/// A built-in player of the hunt.
pub struct Hunter {
    skills: Skills,
    dice: Dice,
    /// The cave that the three parts were made for.
    cave_number: u32,
    explorer: Explorer,
    brawler: Brawler,
    tactician: Tactician,
}

impl Hunter {
    pub fn new(skills: Skills, dice: Dice) -> Self {
        let (explorer, brawler) = (Explorer::new(skills), Brawler::new(skills));
        Self { skills, dice, cave_number: 0, explorer, brawler, tactician: Tactician::new(skills) }
    }

    pub fn choose(&mut self, view: &HuntView) -> Deed {
        if self.cave_number != view.cave_number {
            *self = Self::new(self.skills, self.dice.clone());
            self.cave_number = view.cave_number;
        }
        choices::choice(view).unwrap_or_else(|| match view.rules.is_graded() {
            true => self.tactician.choose(view, self.explorer.wish(view)),
            false => self.brawler.choose(view, self.explorer.wish(view), &mut self.dice),
        })
    }
}
