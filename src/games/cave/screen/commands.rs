//! The cave's commands: how a typed line is read, and the reply to it. Line mode and the screen
//! share both.

use crate::cave::advice::{Adviser, Intent};
use crate::cave::{ARROW_RANGE, Hazard, Notes, Odds, Room, list};
use crate::game::{Ending, Event, Game, Refusal};
use crate::games::cave::rules::{CaveAction, CaveGame, CaveView};
use crate::history::{Mark, Session};
use crate::ui::hint::{self, Tense};
use crate::ui::words;
use thiserror::Error;

pub const PROMPT: &str = "Your move: ";
/// In characters. No command needs a tenth of it.
pub const LINE_LIMIT: usize = 200;

/// A command of the classic cave.
#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Act(CaveAction),
    Undo,
    Cheat,
    /// The whole hint, or its first, second or third step.
    Hint(Option<usize>),
    Notes,
    Map,
    Help,
    Quit,
}

/// Why a line is not a command.
#[derive(Debug, Error, PartialEq)]
pub enum Typo {
    #[error("Try M and a room, S and up to three rooms, U, H, or ? for help.")]
    Junk,
    #[error("That line is over {LINE_LIMIT} characters long.")]
    TooLong,
    #[error("Rooms go from 1 to 20.")]
    NoSuchRoom,
    #[error("M takes one room.")]
    MoveNeedsOneRoom,
    #[error("S takes one, two or three rooms.")]
    ShotNeedsRooms,
    #[error("H takes 1, 2 or 3 for one step of a hint, or nothing for all of it.")]
    NoSuchStep,
}

pub fn parse(line: &str) -> Result<Typed, Typo> {
    if line.chars().count() > LINE_LIMIT {
        return Err(Typo::TooLong);
    }
    let line = line.replace('\u{feff}', "").trim().to_lowercase();
    let verb_end = line.find(|letter: char| !letter.is_alphabetic() && letter != '?');
    let (verb, rest) = line.split_at(verb_end.unwrap_or(line.len()));
    match verb {
        "m" | "move" | "go" => match rooms(rest)?[..] {
            [room] => Ok(Typed::Act(CaveAction::Move(room))),
            _ => Err(Typo::MoveNeedsOneRoom),
        },
        "s" | "shoot" => match rooms(rest)? {
            aim if (1..=ARROW_RANGE).contains(&aim.len()) => Ok(Typed::Act(CaveAction::Shoot(aim))),
            _ => Err(Typo::ShotNeedsRooms),
        },
        "h" | "hint" if !rest.is_empty() => match rest.trim().parse() {
            Ok(step @ 1..=3) => Ok(Typed::Hint(Some(step))),
            _ => Err(Typo::NoSuchStep),
        },
        _ if !rest.is_empty() => Err(Typo::Junk),
        "u" | "undo" => Ok(Typed::Undo),
        "c" | "cheat" => Ok(Typed::Cheat),
        "h" | "hint" => Ok(Typed::Hint(None)),
        "n" | "notes" => Ok(Typed::Notes),
        "p" | "map" => Ok(Typed::Map),
        "?" | "help" => Ok(Typed::Help),
        "q" | "quit" | "exit" => Ok(Typed::Quit),
        _ => Err(Typo::Junk),
    }
}

fn rooms(text: &str) -> Result<Vec<Room>, Typo> {
    // Hyphens join rooms, but one before the first would be a minus sign.
    if text.trim_start().starts_with('-') {
        return Err(Typo::NoSuchRoom);
    }
    let mut rooms = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || ",;->".contains(letter)) {
        if ["", "to", "room", "rooms", "and"].contains(&word) {
            continue;
        }
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Typo::Junk);
        }
        rooms.push(Room::parse(word).ok_or(Typo::NoSuchRoom)?);
    }
    Ok(rooms)
}

/// The answer to one typed line.
#[derive(Default)]
pub struct Reply {
    pub lines: Vec<String>,
    pub events: Vec<Event>,
    /// A command that line mode and the screen each answer in their own way.
    pub left_over: Option<Typed>,
}

pub fn reply(line: &str, session: &mut Session<CaveGame>) -> Reply {
    match parse(line) {
        Err(mistake) => {
            say(vec![words::refusal(&Refusal::NotNextDoor).into(), mistake.to_string()])
        }
        Ok(Typed::Act(action)) => act(&action, session),
        Ok(Typed::Undo) if session.undo() => say(after_undo(session.known())),
        Ok(Typed::Undo) => say(vec!["There is no move to undo. Please retry".into()]),
        Ok(Typed::Cheat) => say(vec![cheat(session.reveal(Mark::Cheat))]),
        Ok(Typed::Hint(_)) if session.progress().ending.is_some() => {
            say(vec![words::refusal(&Refusal::GameOver).into()])
        }
        Ok(Typed::Hint(step)) => {
            session.mark(Mark::Hint);
            say(hint_lines(session.known(), step))
        }
        Ok(other) => Reply { left_over: Some(other), ..Reply::default() },
    }
}

fn say(lines: Vec<String>) -> Reply {
    Reply { lines, ..Reply::default() }
}

fn act(action: &CaveAction, session: &mut Session<CaveGame>) -> Reply {
    let events = match session.act(action) {
        Ok(events) => events,
        Err(refusal) => return say(vec![words::refusal(&refusal).into()]),
    };
    let ending = session.progress().ending;
    let mut lines = Vec::new();
    for event in &events {
        // The assignment's transcript goes straight from the winning shot to the win.
        let is_straight_flight = matches!(event, Event::ArrowFlew { ricochet: None, .. });
        if !(is_straight_flight && ending == Some(Ending::Whomped)) {
            lines.push(words::event(event));
        }
    }
    match ending {
        Some(ending) => lines.push(words::ending(ending)),
        None => {
            if events.iter().any(|event| matches!(event, Event::ArrowLanded { in_pit: true, .. })) {
                lines.push("The hunt can no longer be won. U takes the shot back.".into());
            }
            lines.extend(situation(session.known()));
        }
    }
    Reply { lines, events, left_over: None }
}

/// The lines before each prompt: where you are, and what you sense there.
pub fn situation(view: CaveView) -> Vec<String> {
    let (here, warnings) = (view.notes.here(), view.notes.warnings_here());
    let tunnels = list(view.notes.map().tunnels(here).iter().copied());
    let mut lines =
        vec![format!("{}. You are in room {here}. Tunnels lead to {tunnels}", view.move_number)];
    if !warnings.is_quiet() {
        lines.push(format!("There is: {}", warnings.words().join(" ")));
    }
    lines
}

pub fn after_undo(view: CaveView) -> Vec<String> {
    [vec!["Your last move is undone.".into()], situation(view)].concat()
}

fn cheat(game: &CaveGame) -> String {
    let (view, hazards) = (game.known(), game.reveal());
    let arrow = view.arrow.map_or("held".into(), |room| room.to_string());
    let (pits, bats) = (list(hazards.pits.iter()), list(hazards.bats.iter()));
    let (number, wumpus) = (view.move_number, hazards.wumpus);
    format!("Cheat: move {number}, Wumpus {wumpus}, pits {pits}, bats {bats}, arrow {arrow}")
}

/// The first, second or third step of a hint, or with no `step` the whole hint.
fn hint_lines(view: CaveView, step: Option<usize>) -> Vec<String> {
    let adviser = view.adviser();
    let mut lines = if step.is_none() { odds_table(adviser.odds()) } else { Vec::new() };
    if adviser.arrow_is_in_a_pit() {
        lines.push("Hint: u, until the arrow is out of the pit.".into());
        return lines;
    }
    let Some(step) = step else {
        lines.extend(command_and_reasons(view.notes, &adviser));
        return lines;
    };
    let steps = hint::steps(view.notes, &adviser, Tense::Present);
    match step {
        1 => vec![steps.nudge, "H 2 says where to look.".into()],
        2 => vec![steps.pointer, "H 3 gives the reasoning.".into()],
        _ => steps.chain,
    }
}

/// The best command to type, and why.
fn command_and_reasons(notes: &Notes, adviser: &Adviser) -> Vec<String> {
    let advice = adviser.best();
    let command = match CaveAction::from(&advice) {
        CaveAction::Shoot(flight) => format!("s {}", list(flight)),
        CaveAction::Move(room) => format!("m {room}"),
    };
    let mut lines = vec![format!("Hint: {command}. {}", hint::reason(&advice, adviser))];
    if advice.goal != Intent::Gamble {
        let chain = hint::steps_to(advice, notes, adviser, Tense::Present).chain;
        lines.push(format!("Why: {}", chain.join(" ")));
    }
    lines
}

/// Lists the safe rooms, and then the odds of the others. Rooms with the same odds share a line.
pub fn odds_table(odds: &Odds) -> Vec<String> {
    const ROOMS_PER_LINE: usize = 10;

    let mut groups: Vec<(String, Vec<Room>)> = Vec::new();
    for room in (!odds.safe()).iter() {
        let [wumpus, pit, bats] = Hazard::ALL.map(|hazard| words::percent(odds.of(hazard)[room]));
        let chances = format!("{wumpus:>6}{pit:>5}{bats:>5}");
        match groups.iter_mut().find(|(shared, _)| *shared == chances) {
            Some((_, rooms)) => rooms.push(room),
            None => groups.push((chances, vec![room])),
        }
    }
    let mut lines = vec![
        format!("Proved safe: {}", list(odds.safe().iter())),
        "Wumpus  pit bats  in each of the rooms".into(),
    ];
    for (chances, rooms) in groups {
        for row in rooms.chunks(ROOMS_PER_LINE) {
            lines.push(format!("{chances}  {}", list(row.iter().copied())));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        for line in ["m 13", "M13", " move\t13 \r", "\u{feff}Move to room 13"] {
            assert_eq!(parse(line), Ok(Typed::Act(CaveAction::Move(Room::of(13)))), "{line}");
        }
        let shot = Typed::Act(CaveAction::Shoot([13, 14, 4].map(Room::of).to_vec()));
        for line in ["s 13 14 4", "SHOOT 13, 14,4", "s13-14-4", "s 13 -> 14 -> 4"] {
            assert_eq!(parse(line), Ok(shot.clone()), "{line}");
        }
    }

    #[test]
    fn each_mistake_is_named() {
        let named = |mistake: Typo, lines: &[&str]| {
            for line in lines {
                assert_eq!(parse(line).as_ref(), Err(&mistake), "{line}");
            }
        };
        named(Typo::Junk, &["", "xyzzy", "13", "m 1x", "u 2"]);
        named(Typo::NoSuchStep, &["h 4"]);
        named(Typo::MoveNeedsOneRoom, &["m", "m 1 2"]);
        named(Typo::ShotNeedsRooms, &["s", "s 1 2 3 4"]);
        named(Typo::NoSuchRoom, &["m 0", "s 1 21", "m -1", "m 99999999999999999999999"]);
    }
}
