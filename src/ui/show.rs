//! Animations that play over the game. The rules have moved on already, so a key can skip any.

use super::panels::BOARD;
use super::screen::{Context, Effect, Outcome, Screen};
use super::splash::{FRAME_TIME, Splash};
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use crate::io::key::{Input, Key};
use std::time::Duration;

const FLIGHT_PACE: Duration = Duration::from_millis(25);
const CAPTION_ROW: i16 = 20;
/// The ticks that an arrow stays in view where it struck.
const LINGERING: usize = 8;

/// A splash with its caption, which stays on its last picture until a key is pressed.
pub struct SplashScreen {
    splash: Splash,
    caption: [String; 3],
    tick: u16,
    /// These keys end it like any other, and then act on the screen below.
    pub passed_on: Vec<Key>,
}

impl SplashScreen {
    pub fn new(splash: Splash, caption: [String; 3], cx: &Context) -> Self {
        let tick = if cx.settings.animation { 0 } else { splash.length() };
        Self { splash, caption, tick, passed_on: Vec::new() }
    }
}

impl Screen for SplashScreen {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Outcome {
        if *input == Input::Tick {
            self.tick = self.tick.saturating_add(1);
        }
        let Input::Key(key) = *input else { return Outcome::STAY };
        if self.takes_passed(key) { Effect::PassOn } else { Effect::Close }.into()
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        frame.within(BOARD, |frame| {
            self.splash.draw(self.tick, frame);
            let styles = [Style::BOLD, Style::PLAIN, Style::PLAIN];
            for ((y, line), style) in (CAPTION_ROW..).zip(&self.caption).zip(styles) {
                frame.write_centred(y, line, style);
            }
        });
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        (self.tick < self.splash.length()).then_some(FRAME_TIME)
    }

    fn takes_passed(&self, key: Key) -> bool {
        self.passed_on.contains(&key)
    }
}

/// An arrow in flight over a still picture. A key ends it and acts too, so that no typing is lost.
pub struct Flight {
    backdrop: Frame,
    course: Vec<Pos>,
    tick: usize,
}

impl Flight {
    /// Flies straight from each of these places on the screen to the next, if animation is on.
    pub fn open(backdrop: Frame, stops: &[Pos], cx: &Context) -> Outcome {
        let course = stops.windows(2).flat_map(|leg| line(leg[0], leg[1])).collect();
        let flight = Self { backdrop: backdrop.with_cursor(None), course, tick: 0 };
        if cx.settings.animation { Outcome::open(flight) } else { Outcome::STAY }
    }
}

impl Screen for Flight {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Outcome {
        if *input == Input::Tick {
            self.tick += 1;
        }
        match input {
            Input::Key(_) => Effect::PassOn.into(),
            _ if self.tick >= self.course.len() + LINGERING => Effect::Close.into(),
            _ => Outcome::STAY,
        }
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        frame.paste(&self.backdrop, Pos::new(0, 0));
        let flown = &self.course[..self.course.len().min(self.tick + 1)];
        for &pos in flown {
            frame.restyle(pos, |_| Style::of(Colour::Red).bold());
        }
        if let Some(&tip) = flown.last() {
            let behind = flown[flown.len().saturating_sub(2)];
            frame.put(tip, arrowhead(behind, tip), Style::of(Colour::Red).reverse());
        }
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        Some(FLIGHT_PACE)
    }

    fn is_see_through(&self) -> bool {
        true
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
