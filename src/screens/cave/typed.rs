//! The cave's commands, read as people type them.

use crate::cave::{ARROW_RANGE, Room};
use crate::game::CaveAction;
use thiserror::Error;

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
