//! Animations that play over the game. The rules have moved on already, so a key can skip any.

use super::splash::{FRAME_TIME, Splash};
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use std::time::Duration;

const FLIGHT_PACE: Duration = Duration::from_millis(25);
const CAPTION_ROW: i16 = 20;
/// The ticks that an arrow stays in view where it struck.
const LINGERING: usize = 8;

pub struct Show {
    act: Act,
    tick: u16,
}

enum Act {
    Splash { splash: Splash, caption: [String; 3] },
    Flight { backdrop: Frame, course: Vec<Pos> },
}

impl Show {
    /// Stays on its last picture until a key is pressed.
    pub fn splash(splash: Splash, caption: [String; 3]) -> Self {
        Self { act: Act::Splash { splash, caption }, tick: 0 }
    }

    /// An arrow that flies straight from each of these places on the screen to the next.
    pub fn flight(backdrop: Frame, stops: &[Pos]) -> Self {
        let course = stops.windows(2).flat_map(|leg| line(leg[0], leg[1])).collect();
        Self { act: Act::Flight { backdrop: backdrop.with_cursor(None), course }, tick: 0 }
    }

    /// What is left of it with animation off.
    pub fn without_motion(self) -> Option<Self> {
        self.is_splash().then_some(Self { tick: u16::MAX, ..self })
    }

    pub fn is_splash(&self) -> bool {
        matches!(self.act, Act::Splash { .. })
    }

    pub fn pace(&self) -> Option<Duration> {
        match self.act {
            Act::Splash { splash, .. } => (self.tick < splash.length()).then_some(FRAME_TIME),
            Act::Flight { .. } => Some(FLIGHT_PACE),
        }
    }

    /// Moves on by a tick, and says whether that was the end.
    pub fn advance_to_its_end(&mut self) -> bool {
        self.tick = self.tick.saturating_add(1);
        matches!(&self.act, Act::Flight { course, .. } if usize::from(self.tick) >= course.len() + LINGERING)
    }

    pub fn draw(&self, frame: &mut Frame) {
        match &self.act {
            Act::Splash { splash, caption } => {
                splash.draw(self.tick, frame);
                for ((y, line), style) in
                    (CAPTION_ROW..).zip(caption).zip([Style::BOLD, Style::PLAIN, Style::PLAIN])
                {
                    frame.write_centred(y, line, style);
                }
            }
            Act::Flight { backdrop, course } => {
                frame.clone_from(backdrop);
                let flown = &course[..course.len().min(usize::from(self.tick) + 1)];
                flown.iter().for_each(|&pos| frame.restyle(pos, |_| Style::of(Colour::Red).bold()));
                if let Some(&tip) = flown.last() {
                    let behind = flown[flown.len().saturating_sub(2)];
                    frame.put(tip, arrowhead(behind, tip), Style::of(Colour::Red).reverse());
                }
            }
        }
    }
}

fn arrowhead(from: Pos, to: Pos) -> char {
    match ((to.x - from.x).signum(), (to.y - from.y).signum()) {
        (1, _) => '>',
        (-1, _) => '<',
        (_, 1) => 'v',
        (_, -1) => '^',
        _ => '*',
    }
}

/// The cells after `from`, up to and with `to`.
fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = from.steps_to(to);
    let part =
        move |length: i16, step: i16| (2 * length * step + length.signum() * steps) / (2 * steps);
    (1..=steps).map(move |step| from.shifted(part(to.x - from.x, step), part(to.y - from.y, step)))
}
