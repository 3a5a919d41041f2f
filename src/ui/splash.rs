//! The short animations that open and close a game.
//!
//! Each one is a pure function from a tick to a picture, so the caller owns the clock and can
//! skip to the end.

mod deaths;
mod figures;
mod openings;
pub mod portrait;
mod stage;
mod wins;

use crate::io::frame::{Frame, Style};
use stage::{GREEN, RED, Stage};
use std::time::Duration;

/// How long each tick stays on screen.
pub const FRAME_TIME: Duration = Duration::from_millis(70);

/// Draws one tick. Ticks are signed so that a scene can subtract a cue from one, and get a negative
/// age for whatever has not yet begun.
type Scene = fn(i16, &mut Stage);

/// One of the animations. The title keeps to rows 1-12, the cave's opening to rows 1-5 and the
/// endings to rows 1-18, which leaves the rest for text.
#[derive(Clone, Copy, Debug)]
pub struct Splash {
    scene: Scene,
    last_row: i16,
    length: i16,
    /// Its words, their style, and the tick that they start on.
    headline: Option<(&'static str, Style, i16)>,
}

pub const TITLE: Splash =
    Splash { scene: openings::title, last_row: 12, length: openings::TITLE_ENDS, headline: None };
pub const CAVE: Splash = Splash {
    scene: openings::cave,
    last_row: 5,
    length: openings::CAVE_ENDS,
    headline: Some(("WUMPUS", RED, openings::LOOSED + 1)),
};
pub const WHOMPED: Splash = Splash::ending(wins::whomped, "WHOMPED!", GREEN, wins::FELLED + 2);
pub const EATEN: Splash = Splash::ending(deaths::eaten, "EATEN!", RED, deaths::SWALLOWED);
pub const PIT: Splash = Splash::ending(deaths::pit, "YOU FELL", RED, deaths::DEEP);
pub const OWN_ARROW: Splash = Splash::ending(deaths::own_arrow, "OWN ARROW", RED, deaths::HIT);
pub const SLAIN: Splash = Splash::ending(deaths::slain, "SLAIN", RED, deaths::BURIED);
pub const LAMP_OUT: Splash = Splash::ending(deaths::lamp_out, "LAMP OUT", RED, deaths::GRINS);
pub const LAST_ONE_ALIVE: Splash =
    Splash::ending(wins::last_one_alive, "SURVIVOR", GREEN, wins::LANDS);
pub const HUNT_WON: Splash =
    Splash::ending(wins::hunt_won::<5>, "VICTORY!", GREEN, wins::CUP_LANDS).lingering(4);
pub const SHORT_HUNT_WON: Splash = Splash { scene: wins::hunt_won::<3>, ..HUNT_WON };
pub const LAST_ARROW: Splash = Splash { scene: wins::last_arrow, ..WHOMPED };
pub const TRIUMPH: Splash =
    Splash::ending(wins::triumph, "TRIUMPH!", GREEN, wins::AT_THE_TOP).lingering(4);

impl Splash {
    /// It lasts until its headline, which starts at the tick `cue`, is whole.
    const fn ending(scene: Scene, words: &'static str, style: Style, cue: i16) -> Self {
        let length = cue + stage::HEADLINE_TICKS;
        Self { scene, last_row: 18, length, headline: Some((words, style, cue)) }
    }

    const fn lingering(self, ticks: i16) -> Self {
        Self { length: self.length + ticks, ..self }
    }

    /// The same scene with nothing below this row.
    pub fn down_to(self, last_row: i16) -> Self {
        Self { last_row: last_row.min(self.last_row), ..self }
    }

    /// The first tick that shows the final picture.
    pub fn length(self) -> u16 {
        self.length.unsigned_abs()
    }

    /// Draws onto a blank frame. Every tick from `length` on gives the final picture.
    pub fn draw(self, tick: u16, frame: &mut Frame) {
        let tick = tick.min(self.length()) as i16;
        let mut stage = Stage { frame, rows: 1..=self.last_row };
        (self.scene)(tick, &mut stage);
        if let Some((words, style, cue)) = self.headline {
            stage::headline(&mut stage, words, style, tick - cue);
        }
    }
}

#[cfg(test)]
mod tests;
