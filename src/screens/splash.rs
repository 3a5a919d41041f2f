//! The short animations that open and close a game.
//!
//! Each one is a pure function from a tick to a picture, so the caller owns the clock and can
//! skip to the end.

mod banner;
mod cast;
mod sprite;
mod stage;
mod wumpus;

mod eaten;
mod hunt_won;
mod lamp_out;
mod last_one_alive;
mod own_arrow;
mod pit;
mod slain;
mod title;
mod triumph;
mod whomped;

use crate::io::frame::Frame;
use stage::{Reel, Stage};
use std::time::Duration;

/// How long each tick stays on screen.
pub const FRAME_TIME: Duration = Duration::from_millis(70);

/// One of the animations. The title keeps to rows 1-12 and the endings to rows 1-18, which leaves
/// the rest for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Splash {
    Title,
    Whomped,
    Eaten,
    Pit,
    OwnArrow,
    Slain,
    LastOneAlive,
    HuntWon,
    LampOut,
    Triumph,
}

impl Splash {
    /// The first tick that shows the final picture.
    pub fn length(self) -> u16 {
        self.reel().length.unsigned_abs()
    }

    /// Draws onto a blank frame. Every tick from `length` on gives the final picture.
    pub fn draw(self, tick: u16, frame: &mut Frame) {
        let reel = self.reel();
        let tick = tick.min(self.length()) as i16;
        (reel.draw)(tick, &mut Stage::new(frame, reel.rows));
    }

    fn reel(self) -> Reel {
        match self {
            Splash::Title => title::REEL,
            Splash::Whomped => whomped::REEL,
            Splash::Eaten => eaten::REEL,
            Splash::Pit => pit::REEL,
            Splash::OwnArrow => own_arrow::REEL,
            Splash::Slain => slain::REEL,
            Splash::LastOneAlive => last_one_alive::REEL,
            Splash::HuntWon => hunt_won::REEL,
            Splash::LampOut => lamp_out::REEL,
            Splash::Triumph => triumph::REEL,
        }
    }
}

#[cfg(test)]
mod tests;
