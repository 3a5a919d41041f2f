//! A graded hunt's two choices: which cave comes next, and what to take from a cache.

use super::dialog::{Caption, Dialog, Upshot};
use crate::game::hunt::{Claim, Deed, HuntView, Offer};
use crate::grid::{Dir, Pos};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::screens::page::write_wrapped;
use crate::screens::words;
use crate::text;

const KEYS: &str = "{moves} or its number: choose  {confirm} take it";
const COLUMN: i16 = 40;

/// Moves a choice among `count`, and says whether the key settles it. A digit is also a key that
/// moves, and may be held down, so it only chooses.
fn choose(chosen: &mut usize, count: usize, input: &Input, command: Option<Command>) -> bool {
    let nth = |digit: char| digit as usize - '1' as usize;
    match (input, command) {
        (&Input::Key(Key::Char(digit @ '1'..='9')), _) if nth(digit) < count => {
            *chosen = nth(digit)
        }
        (Input::Key(Key::Enter), _) | (_, Some(Command::Confirm)) => return true,
        (_, Some(Command::Move(Dir::West | Dir::North))) => *chosen = chosen.saturating_sub(1),
        (_, Some(Command::Move(Dir::East | Dir::South))) => *chosen = (*chosen + 1).min(count - 1),
        _ => {}
    }
    false
}

/// The two caves that could come next, side by side.
#[derive(Default)]
pub struct Crossroads {
    chosen: usize,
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

impl Dialog for Crossroads {
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot {
        match choose(&mut self.chosen, view.offers().len(), input, command) {
            true => Upshot::Act(Deed::Pick(self.chosen).into(), None),
            false => Upshot::Stay,
        }
    }

    fn caption(&self, _: &HuntView, _: bool) -> Caption {
        Caption::new(
            "The way forks. Which cave next?",
            format!("{KEYS}  {{rules}} rules  {{quit}} quit"),
        )
    }

    fn draw_instead(&self, view: &HuntView, frame: &mut Frame) -> bool {
        for (nth, offer) in view.offers().iter().enumerate() {
            let corner = Pos::new(nth as i16 * COLUMN + 1, 2);
            let style = if nth == self.chosen { Style::REVERSE } else { Style::BOLD };
            frame.write(corner, &format!(" {}  A {} ", nth + 1, offer.shape.name()), style);
            write_wrapped(frame, corner.shifted(1, 2), COLUMN - 4, &description(offer));
        }
        let gear = words::series(view.kit.iter().map(|it| format!("the {}", it.name())), "and");
        let carried = if gear.is_empty() { "no gear".into() } else { gear };
        let line = format!(
            "You carry {carried}. A cache can give back a lost heart in place of its prize."
        );
        write_wrapped(frame, Pos::new(2, 19), 76, &[line]);
        frame.cursor = Some(Pos::new(self.chosen as i16 * COLUMN + 1, 2));
        true
    }
}

/// What the cache that you stand on offers.
#[derive(Default)]
pub struct AtTheCache {
    chosen: usize,
}

impl Dialog for AtTheCache {
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot {
        let claims = view.claims();
        match command {
            _ if claims.is_empty() => Upshot::Leave,
            Some(Command::Cancel | Command::Gear) => Upshot::Close,
            _ if choose(&mut self.chosen, claims.len(), input, command) => {
                Upshot::Act(Deed::Claim(claims[self.chosen]).into(), None)
            }
            _ => Upshot::Stay,
        }
    }

    fn caption(&self, view: &HuntView, _: bool) -> Caption {
        let line = |(nth, claim): (usize, Claim)| {
            let what = match claim {
                Claim::Heart => "A heart, for one that you lost.".into(),
                Claim::Gear { prize, in_place_of: None } => format!("The {}.", prize.name()),
                Claim::Gear { prize, in_place_of: Some(old) } => {
                    format!("The {}, in place of your {}.", prize.name(), old.name())
                }
            };
            format!("{} {} {what}", if nth == self.chosen { "=>" } else { "  " }, nth + 1)
        };
        let rule = view.prize().map(|it| format!("{}: {}", it.name(), it.rule()));
        let lines = rule.into_iter().chain(view.claims().into_iter().enumerate().map(line));
        let (prompt, keys) =
            ("A cache! You may take one thing from it.", format!("{KEYS}  {{cancel}} not now"));
        Caption { note: Some(text::joined(lines, "\n")), ..Caption::new(prompt, keys) }
    }
}
