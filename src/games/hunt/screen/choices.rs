//! A graded hunt's two choices: which cave comes next, and what to take from a cache.

use crate::games::hunt::rules::{Claim, Deed, Hunt, HuntView, Offer};
use crate::grid::{Dir, Pos};
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::page::write_wrapped;
use crate::ui::screen::Context;
use crate::ui::walk::{self, Camera};
use crate::ui::words;

const KEYS: &str = "{moves} or its number: choose  {confirm} take it";
const COLUMN: i16 = 40;

/// A choice among a few numbered things.
struct Choice {
    chosen: usize,
    count: usize,
}

impl Choice {
    fn among(count: usize) -> Self {
        Self { chosen: 0, count }
    }

    /// The thing whose number this key is.
    fn numbered(&self, key: Key) -> Option<usize> {
        let Key::Char(digit @ '1'..='9') = key else { return None };
        Some(digit as usize - '1' as usize).filter(|&index| index < self.count)
    }

    /// Moves the choice, and says whether the key settles it. A digit is also a key that moves,
    /// and may still be held down, so it only chooses.
    fn settles(&mut self, input: &Input, command: Option<Command>) -> bool {
        let Input::Key(key) = *input else { return false };
        match command {
            Some(Command::Confirm) => return true,
            _ if key == Key::Enter => return true,
            Some(Command::Move(Dir::West | Dir::North)) => {
                self.chosen = self.chosen.saturating_sub(1)
            }
            Some(Command::Move(Dir::East | Dir::South)) => {
                self.chosen = (self.chosen + 1).min(self.count - 1)
            }
            _ => self.chosen = self.numbered(key).unwrap_or(self.chosen),
        }
        false
    }
}

/// The two caves that could come next, side by side.
pub struct Crossroads(Choice);

impl Crossroads {
    pub fn new(view: &HuntView) -> Self {
        Self(Choice::among(view.offers().len()))
    }
}

fn description(offer: &Offer) -> Vec<String> {
    let mut lines =
        Vec::from_iter(offer.oddities.iter().map(|it| format!("{}: {}", it.name(), it.rule())));
    lines.extend(lines.is_empty().then(|| "No oddities.".into()));
    let beasts = words::series(offer.beasts().iter().map(|it| it.breed().plural), "and");
    lines.extend([String::new(), format!("{} rooms of {beasts}.", offer.dens), String::new()]);
    let prize = offer.prize.map(|it| format!("{}: {}", it.name(), it.rule()));
    lines.extend(prize.map(|it| format!("In a cache that a hound guards, the {it}")));
    lines
}

impl Mode<Hunt> for Crossroads {
    fn takes_key(&self, key: Key) -> bool {
        self.0.numbered(key).is_some()
    }

    fn handle(
        &mut self,
        input: &Input,
        _: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        if self.0.settles(input, command) {
            Reply::Act(Deed::Pick(self.0.chosen).into())
        } else {
            Reply::Stay
        }
    }

    fn caption(&self, _: &HuntView, _: &Camera, _: &Context) -> Caption {
        Caption::new(
            "The way forks. Which cave next?",
            format!("{KEYS}  {{rules}} rules  {{quit}} quit"),
        )
    }

    fn draw(&self, view: &HuntView, _: &Camera, _: &Context, frame: &mut Frame) {
        walk::clear_level(frame);
        for (nth, offer) in view.offers().iter().enumerate() {
            let corner = Pos::new(nth as i16 * COLUMN + 1, 2);
            let style = if nth == self.0.chosen { Style::REVERSE } else { Style::BOLD };
            frame.write(corner, &format!(" {}  A {} ", nth + 1, offer.shape.name()), style);
            write_wrapped(frame, corner.shifted(1, 2), COLUMN - 4, &description(offer));
        }
        let gear = words::series(view.kit.iter().map(|it| format!("the {}", it.name())), "and");
        let carried = if gear.is_empty() { "no gear".into() } else { gear };
        let line = format!(
            "You carry {carried}. A cache can give back a lost heart in place of its prize."
        );
        write_wrapped(frame, Pos::new(2, 19), 76, &[line]);
        frame.cursor = Some(Pos::new(self.0.chosen as i16 * COLUMN + 1, 2));
    }
}

/// What the cache that you stand on offers.
pub struct AtTheCache(Choice);

impl AtTheCache {
    pub fn new(view: &HuntView) -> Self {
        Self(Choice::among(view.claims().len()))
    }
}

impl Mode<Hunt> for AtTheCache {
    fn takes_key(&self, key: Key) -> bool {
        self.0.numbered(key).is_some()
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        let claims = view.claims();
        match command {
            _ if claims.is_empty() => Reply::Pass,
            Some(Command::Cancel | Command::Gear) => Reply::Close,
            _ if self.0.settles(input, command) => {
                Reply::Act(Deed::Claim(claims[self.0.chosen]).into())
            }
            _ => Reply::Stay,
        }
    }

    fn caption(&self, view: &HuntView, _: &Camera, _: &Context) -> Caption {
        let line = |(nth, claim): (usize, Claim)| {
            let what = match claim {
                Claim::Heart => "A heart, for one that you lost.".into(),
                Claim::Gear { prize, in_place_of: None } => format!("The {}.", prize.name()),
                Claim::Gear { prize, in_place_of: Some(old) } => {
                    format!("The {}, in place of your {}.", prize.name(), old.name())
                }
            };
            format!("{} {} {what}", if nth == self.0.chosen { "=>" } else { "  " }, nth + 1)
        };
        let rule = view.prize().map(|it| format!("{}: {}", it.name(), it.rule()));
        let lines = rule.into_iter().chain(view.claims().into_iter().enumerate().map(line));
        let (prompt, keys) =
            ("A cache! You may take one thing from it.", format!("{KEYS}  {{cancel}} not now"));
        Caption::new(prompt, keys).with_note(Some(text::joined(lines, "\n")))
    }
}
