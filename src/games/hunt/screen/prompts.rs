//! The modes that ask the player something: whether to take a risk or undo, which cave comes next,
//! what to take from a cache, and which move to preview.

use super::{draw, fight, narrator};
use crate::game::Move;
use crate::games::hunt::beasts::Species;
use crate::games::hunt::rules::{Action, Claim, Doorway, Hunt, Offer, Refusal, Risk, Shape, View};
use crate::grid::{Dir, Pos};
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use crate::ui::commands::Command;
use crate::ui::hint;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::page::write_wrapped;
use crate::ui::screen::Context;
use crate::ui::walk::{self, Camera, Guide};
use crate::ui::words::{self, ALL_MOVES, placeholder};

/// The label of the mode that previews a move.
pub const PREVIEW: &str = " PREVIEW ";
const YES_OR_NO: &str = "{confirm} yes  {cancel} no";

/// Asks before a risky action.
pub struct ConfirmRisk {
    pub action: Action,
    pub risk: Risk,
    /// Whether to say if the room ahead is safe.
    pub gives_answer: bool,
}

impl Mode<Hunt> for ConfirmRisk {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, cx: &mut Context) -> Reply<Hunt> {
        let command = cx.command(input);
        match (input, command) {
            (_, Some(Command::Confirm)) => Reply::Act(self.action.clone()),
            (Input::Key(_), None) => Reply::Stay,
            _ => Reply::Pass,
        }
    }

    fn caption(&self, view: &View, _: &Camera, cx: &Context) -> Caption {
        let keys = match self.risk.doorway {
            Some(_) => "{confirm} step in  {hint} is it safe?  {map} chart  {moves} turn back",
            None => YES_OR_NO,
        };
        Caption::new(cx.fill(&self.prompt(view)), keys).with_note(self.note(view))
    }
}

impl ConfirmRisk {
    fn prompt(&self, view: &View) -> String {
        let Risk { monster, blocked, doorway, .. } = self.risk;
        let harm = narrator::wording(view).would_hurt;
        words::capitalised(&match (monster, doorway, blocked) {
            (Some(enemy), Some(door), _) => {
                let (name, room) = (view.name(&enemy), door.room());
                format!("{name} {harm}, and room {room} may be unsafe. {{confirm}} overrules.")
            }
            (Some(enemy), None, _) => {
                let (name, way) = (view.name(&enemy), words::bearing(view.cells.you, enemy.pos));
                let choice = if view.has_way_out() { "; another key is safe" } else { "" };
                format!("{name}, {way}, {harm}{choice}. {{confirm}} overrules.")
            }
            (_, Some(Doorway::Dug(room)), _) => {
                format!("a dug passage gives no warning of room {room}. {{confirm}} steps in.")
            }
            (_, Some(Doorway::PastBeasts(room)), _) => {
                let here = view.here();
                format!("beasts drown the warnings in room {here}. Step into room {room}? {{confirm}} does.")
            }
            (_, Some(Doorway::PastWarning(room)), _) => {
                let signs = words::series(view.notes.warnings_here().signs(), "and");
                let into = if view.notes.sensed(room).is_some() { "back into" } else { "into" };
                let here = view.here();
                format!("{signs} in room {here}. Step {into} room {room}? {{confirm}} does.")
            }
            (_, _, Some((enemy, gear))) => {
                let (name, gear) = (view.name(&enemy), gear.name());
                format!("your {gear} would stop {name}, but only once. {{confirm}} goes on.")
            }
            _ if self.risk.glances => {
                "he is not stunned, so the arrow would glance off him. {confirm} shoots.".into()
            }
            _ if self.risk.leaves_no_safe_move => {
                let would = narrator::wording(view).would;
                format!(
                    "after that you {would} have no safe move left. {{confirm}} makes it anyway."
                )
            }
            _ if self.risk.strands_arrow && !self.risk.shot_beside_him => {
                "the arrow would fall where you could not fetch it unhurt. {confirm} shoots.".into()
            }
            _ if self.risk.strands_arrow => {
                "he may come and eat you, and you could not fetch the arrow unhurt. {confirm} shoots."
                    .into()
            }
            _ if self.risk.shot_beside_him => {
                "you smell him: woken by the shot, he may come and eat you. {confirm} shoots."
                    .into()
            }
            _ => format!(
                "after these stairs the oil cannot last for all {} Wumpuses. {{confirm}} takes them.",
                view.rules.wumpuses
            ),
        })
    }

    /// The text under the question. Beasts show their marks, so only monsters need the safe keys
    /// listed.
    fn note(&self, view: &View) -> Option<String> {
        if view.fight().is_some() {
            return fight::note(view);
        }
        if self.risk.monster.is_some()
            || (self.risk.leaves_no_safe_move && self.risk.doorway.is_none())
        {
            let keys =
                view.ways_out().filter(|&step| !view.leaves_no_safe_move(&Action::Move(step)));
            let keys = words::series(keys.map(words::placeholder), "or");
            return Some(format!("Safe from the monsters: {keys}."));
        }
        let room = self.risk.doorway.map(Doorway::room).filter(|_| self.gives_answer)?;
        Some(hint::verdict(view.notes, room))
    }
}

/// Whether an undo would take back only your last move.
pub fn undoes_one_move(view: &View) -> bool {
    view.rules.has_braziers && fight::is_on(view)
}

/// While you live, undo asks first, as its key lies next to one that moves.
pub struct ConfirmUndo;

impl Mode<Hunt> for ConfirmUndo {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, cx: &mut Context) -> Reply<Hunt> {
        let command = cx.command(input);
        if command == Some(Command::Confirm) { Reply::Undo } else { Reply::Close }
    }

    fn caption(&self, view: &View, _: &Camera, cx: &Context) -> Caption {
        let prompt = if undoes_one_move(view) {
            "Take back a move? A run with an undo is never your best. {confirm} does."
        } else if view.rules.has_braziers {
            "Take back the last room, shot or fight move? {confirm} does, any other key plays on."
        } else {
            "Take back the last room or shot? {confirm} does, any other key plays on."
        };
        Caption::new(cx.fill(prompt), YES_OR_NO).with_note(fight::note(view))
    }
}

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

    /// The index of the item whose number this key is.
    fn numbered(&self, key: Key) -> Option<usize> {
        let Key::Char(digit @ '1'..='9') = key else { return None };
        Some(digit as usize - '1' as usize).filter(|&index| index < self.count)
    }

    /// Moves the highlight, and returns whether the key confirms the choice. A digit only
    /// highlights, because digits are also movement keys and one may still be held down.
    fn is_confirmed_by(&mut self, input: &Input, command: Option<Command>) -> bool {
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
pub struct PickCave(Choice);

impl PickCave {
    pub fn new(view: &View) -> Self {
        Self(Choice::among(view.offers().len()))
    }
}

fn description(offer: &Offer, view: &View) -> Vec<String> {
    let tunnels = match offer.shape {
        Shape::Dodecahedron => "Three tunnels from every room.",
        Shape::Grid => "Five by four, with every tunnel.",
        Shape::BrokenGrid => "Five by four, less three tunnels.",
    };
    let mut lines = vec![tunnels.to_owned()];
    lines.extend(
        offer.oddities.iter().map(|oddity| format!("{}: {}", oddity.name(), oddity.rule())),
    );
    if lines.len() == 1 {
        lines.push("No oddities.".into());
    }
    lines.push(String::new());
    let each = if offer.mixes.len() > 1 { "each with one of" } else { "with" };
    lines.push(format!("{}, {each}:", text::count(offer.dens, "den")));
    for mix in &offer.mixes {
        lines.push(format!("- {}", pack_in_words(mix)));
    }
    lines.push(String::new());
    if let Some(prize) = offer.prize {
        let rule = if view.kit.has(prize) { "You carry that already." } else { prize.rule() };
        lines.push(format!("One more den, which you may skip, holds the {}: {rule}", prize.name()));
    }
    lines
}

/// "rrb" is "2 rats and a boar".
fn pack_in_words(mix: &str) -> String {
    let mut parts = Vec::new();
    for species in Species::all().map(Species::info) {
        match mix.matches(species.glyph).count() {
            0 => {}
            1 => parts.push(format!("a {}", species.name)),
            count => parts.push(format!("{count} {}", species.plural)),
        }
    }
    words::series(parts, "and")
}

impl Mode<Hunt> for PickCave {
    fn takes_key(&self, key: Key) -> bool {
        self.0.numbered(key).is_some()
    }

    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, cx: &mut Context) -> Reply<Hunt> {
        let command = cx.command(input);
        if self.0.is_confirmed_by(input, command) {
            Reply::Act(Action::Pick(self.0.chosen))
        } else {
            Reply::Stay
        }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        Caption::new(
            "The way forks. Which cave next?",
            format!("{KEYS}  {{rules}} the beasts' rules  {{quit}} quit"),
        )
    }

    fn draw(&self, view: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        walk::clear_level(frame);
        for (nth, offer) in view.offers().iter().enumerate() {
            let corner = Pos::new(nth as i16 * COLUMN + 1, 2);
            let style = if nth == self.0.chosen { Style::REVERSE } else { Style::BOLD };
            frame.write(corner, &format!(" {}  A {} ", nth + 1, offer.shape.name()), style);
            write_wrapped(frame, corner.shifted(1, 1), COLUMN - 4, &description(offer, view));
        }
        let gear = words::series(view.kit.iter().map(|gear| format!("the {}", gear.name())), "and");
        let carried = if gear.is_empty() { "no gear".into() } else { gear };
        let mut line = format!("You carry {carried}.");
        if view.hearts < view.rules.hearts {
            line += " A cache can give back a lost heart in place of its prize.";
        }
        write_wrapped(frame, Pos::new(2, 19), 76, &[line]);
        frame.cursor = Some(Pos::new(self.0.chosen as i16 * COLUMN + 1, 2));
    }
}

/// What the cache that you stand on offers.
pub struct OpenCache(Choice);

impl OpenCache {
    pub fn new(view: &View) -> Self {
        Self(Choice::among(view.claims().len()))
    }
}

impl Mode<Hunt> for OpenCache {
    fn takes_key(&self, key: Key) -> bool {
        self.0.numbered(key).is_some()
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        let claims = view.claims();
        match command {
            _ if claims.is_empty() => Reply::Pass,
            Some(Command::Cancel | Command::Gear) => Reply::Close,
            _ if self.0.is_confirmed_by(input, command) => {
                Reply::Act(Action::Claim(claims[self.0.chosen]))
            }
            _ => Reply::Stay,
        }
    }

    fn caption(&self, view: &View, _: &Camera, _: &Context) -> Caption {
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
        let rule = view.prize().map(|prize| format!("{}: {}", prize.name(), prize.rule()));
        let lines = rule.into_iter().chain(view.claims().into_iter().enumerate().map(line));
        let (prompt, keys) =
            ("A cache! You may take one thing from it.", format!("{KEYS}  {{cancel}} not now"));
        Caption::new(prompt, keys).with_note(Some(text::joined(lines, "\n")))
    }
}

/// Shows the room as it would be after a move, until that is made or dropped.
#[derive(Default)]
pub struct Preview(Option<Action>);

impl Mode<Hunt> for Preview {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, cx: &mut Context) -> Reply<Hunt> {
        let command = cx.command(input);
        self.0 = Some(Action::Move(match (command, self.0.take()) {
            (Some(Command::Move(dir)), _) => Move::Step(dir),
            (Some(Command::Rest), _) => Move::Rest,
            (Some(Command::Confirm), Some(action)) => return Reply::Act(action),
            _ => return Reply::Close,
        }));
        Reply::Stay
    }

    fn caption(&self, view: &View, _: &Camera, cx: &Context) -> Caption {
        let keys =
            format!("{ALL_MOVES}/{{rest}} preview  {{confirm}} make this move  {{cancel}} back");
        let caption = Caption::new(cx.fill(&self.prompt(view)), keys);
        caption.labelled(PREVIEW).with_note(fight::note(view))
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        if let Some(after) = self.0.as_ref().and_then(|action| view.after(action)) {
            walk::clear_level(frame);
            draw::draw_cave(&after, camera, frame);
        }
    }
}

impl Preview {
    fn prompt(&self, view: &View) -> String {
        let Some(ref action @ Action::Move(step)) = self.0 else {
            return "Which move? You will see what the beasts would do, and no turn passes.".into();
        };
        let key = placeholder(step);
        match (step, view.killer(action)) {
            (_, Some(beast)) => {
                format!("After {key}, and {} would have hit you.", view.name(&beast))
            }
            _ if view.refusal(action) == Some(Refusal::TooBig) => "He is in the way.".into(),
            (Move::Step(dir), _) if !view.cells.tile(view.cells.you + dir).is_open() => {
                "Rock is in the way.".into()
            }
            _ if view.fight_action(action).is_none() => format!("{key} would leave the fight."),
            _ if view.after(action).is_some_and(|after| after.cells.monsters.is_empty()) => {
                format!("After {key}, the room would be yours.")
            }
            _ => format!("After {key}, the room would look like this."),
        }
    }
}
