//! Tips teach a game as it is played. Each appears once, when its subject first comes up.

use super::screen::Context;
use crate::game::Game;

/// A tip stays for at least this many keys before a less urgent one may replace it.
const SHORTEST_STAY: u32 = 2;

/// Something to teach, and when to teach it.
pub struct Tip<G: Game + 'static> {
    /// The basics are for beginners, and would only nag anyone else.
    pub is_basic: bool,
    pub applies: fn(&G::Known<'_>) -> bool,
    /// Names commands in braces.
    pub text: &'static str,
}

/// The tips that are still to be told, and the one on screen.
pub struct Tips<G: Game + 'static> {
    /// The most urgent first.
    tips: &'static [Tip<G>],
    is_told: Vec<bool>,
    /// The most keys that may be pressed after a tip appears, with it still on screen.
    longest_stay: u32,
    /// The index of the tip on screen.
    showing: Option<usize>,
    /// How many keys have been pressed since it appeared.
    age: u32,
}

impl<G: Game + 'static> Tips<G> {
    /// If the player has switched tips off, all of them count as told.
    pub fn new(tips: &'static [Tip<G>], longest_stay: u32, cx: &Context) -> Self {
        let is_told = vec![!cx.settings.tips; tips.len()];
        Self { tips, is_told, longest_stay, showing: None, age: 0 }
    }

    pub fn skip_the_basics(&mut self) {
        for (index, tip) in self.tips.iter().enumerate() {
            if tip.is_basic {
                self.is_told[index] = true;
            }
        }
    }

    pub fn text(&self) -> Option<&'static str> {
        self.showing.map(|index| self.tips[index].text)
    }

    pub fn hide(&mut self) {
        self.showing = None;
    }

    /// A tip counts as told only once a key has been pressed with it on screen.
    pub fn mark_as_read(&mut self) {
        if let Some(index) = self.showing {
            self.is_told[index] = true;
        }
    }

    /// Chooses the tip to show after the game has changed. `was_a_key` is false for a step of
    /// travel, which leaves no time to read.
    pub fn update(&mut self, view: &G::Known<'_>, was_a_key: bool) {
        if let Some(index) = self.showing {
            self.age += u32::from(was_a_key);
            if self.age > self.longest_stay || !(self.tips[index].applies)(view) {
                self.showing = None;
            }
        }
        for (index, tip) in self.tips.iter().enumerate() {
            if self.showing == Some(index) && self.age < SHORTEST_STAY {
                return;
            }
            if !self.is_told[index] && (tip.applies)(view) {
                self.showing = Some(index);
                self.age = 0;
                return;
            }
        }
    }
}
