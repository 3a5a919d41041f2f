//! Words and sentences that more than one game uses. Each game keeps its own beside its screen.

use super::commands::Command;
use crate::cave::{HazardEvent, Rooms, list};
use crate::dungeon::Tile;
use crate::game::{Condition, Ending, Event, Move, Progress, Refusal, Scorecard, Seen, Title};
use crate::grid::Pos;
use crate::monsters::Kind;
use crate::text::count;
use crate::travel::{LONGEST_WAIT, Stop};

pub const UNREADABLE_UNDO: &str = "The earlier state cannot be read, so nothing was undone.";

/// The keys of all eight steps, in braces.
pub const ALL_MOVES: &str = "{moves}{up-left}{up-right}{down-left}{down-right}";

/// The name in braces of the key for this move.
pub fn placeholder(action: Move) -> String {
    match action {
        Move::Step(dir) => Command::Move(dir),
        Move::Rest => Command::Rest,
        Move::Ascend => Command::Ascend,
        Move::Descend => Command::Descend,
    }
    .placeholder()
}

/// "4 south, 2 west".
pub fn offset(from: Pos, to: Pos) -> String {
    let (east, south) = (to.x - from.x, to.y - from.y);
    let mut parts = Vec::new();
    if south != 0 {
        parts.push(format!("{} {}", south.abs(), north_or_south(south)));
    }
    if east != 0 {
        parts.push(format!("{} {}", east.abs(), west_or_east(east)));
    }
    if parts.is_empty() { "here".into() } else { parts.join(", ") }
}

/// "south-west".
pub fn bearing(from: Pos, to: Pos) -> String {
    match (to.x - from.x, to.y - from.y) {
        (0, 0) => String::new(),
        (0, south) => north_or_south(south).into(),
        (east, 0) => west_or_east(east).into(),
        (east, south) => format!("{}-{}", north_or_south(south), west_or_east(east)),
    }
}

fn north_or_south(steps_south: i16) -> &'static str {
    if steps_south < 0 { "north" } else { "south" }
}

fn west_or_east(steps_east: i16) -> &'static str {
    if steps_east < 0 { "west" } else { "east" }
}

/// "3, 7 or 12".
pub fn series(items: impl IntoIterator<Item: ToString>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

pub fn rooms(rooms: Rooms, joint: &str) -> String {
    let noun = if rooms.len() == 1 || joint == "or" { "room" } else { "rooms" };
    format!("{noun} {}", series(rooms.iter(), joint))
}

/// Never rounds a doubt to 0% or 100%, as those are proofs.
pub fn percent(chance: f64) -> String {
    let is_sure = chance == 0.0 || chance > 1.0 - 1e-9;
    let rounded = (chance * 100.0 + 0.5) as u32;
    format!("{}%", if is_sure { rounded } else { rounded.clamp(1, 99) })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn with_article(kind: Kind) -> String {
    let name = kind.to_string();
    format!("{} {name}", if name.starts_with('e') { "an" } else { "a" })
}

pub fn monster(monster: &Seen) -> String {
    let pace = match monster.speed {
        _ if monster.is_swift() => "swift",
        ..10 => "slow",
        10 => "steady",
        _ => "quick",
    };
    let state = match monster.condition {
        Condition::Awake => "",
        Condition::Asleep => ", asleep",
        Condition::Dazed => ", dazed",
        Condition::Sensed => ", unseen",
    };
    format!("{}, {pace} (speed {}){state}", monster.kind, monster.speed)
}

pub fn monsters_heading(in_sight: usize) -> &'static str {
    if in_sight == 0 { "No monster is in sight" } else { "Monsters, nearest first" }
}

pub fn tile(tile: Tile) -> &'static str {
    match tile {
        Tile::Unknown => "not seen yet",
        Tile::Rock => "rock",
        Tile::Floor => "room floor",
        Tile::Corridor => "a corridor",
        Tile::Up => "stairs up",
        Tile::Down => "stairs down",
        Tile::Cracked => "cracked rock: something is digging through",
        Tile::Pit => "a bottomless pit",
    }
}

/// The sentence for an event of the dungeon or the cave.
pub fn event(event: &Event) -> String {
    match *event {
        Event::Killed(kind) => format!("You kill the {kind}."),
        Event::MonsterKilled { killer, victim } => {
            format!("Monster {} kills monster {}.", killer.glyph(), victim.glyph())
        }
        Event::TookStairs { down } => {
            format!("You go {} the stairs.", if down { "down" } else { "up" })
        }
        Event::Hazard(ref event) => hazard(event),
        Event::ArrowFlew { ref flight, ricochet } => {
            let bounce = ricochet
                .map(|room| format!("finds no such tunnel in room {room}, ricochets, and "));
            let through = list(flight.iter().copied());
            format!("Your arrow {}flies through {through}.", bounce.unwrap_or_default())
        }
        Event::ArrowLanded { room, in_pit: false } => {
            format!("It misses, and lands in room {room}.")
        }
        Event::ArrowLanded { room, in_pit: true } => {
            format!("It misses, and falls down a pit in room {room}.")
        }
        Event::PickedUpArrow => "You pick up your arrow.".into(),
    }
}

pub fn hazard(event: &HazardEvent) -> String {
    use HazardEvent::*;
    match event {
        BumpedWumpus => "You bump into the Wumpus!".into(),
        WumpusWoke { moved: None } => "The Wumpus wakes.".into(),
        WumpusWoke { moved: Some(true) } => "The Wumpus wakes, and moves one room!".into(),
        WumpusWoke { moved: Some(false) } => "The Wumpus stirs, but stays put.".into(),
        Snatched { to } => format!("Bats snatch you and drop you in room {to}."),
    }
}

/// May name keys in braces.
pub fn refusal(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::GameOver => "The game is over.",
        Refusal::Rock => "Rock is in the way.",
        Refusal::NoStairs { down: true } => {
            "There are no stairs down here. {travel} then {descend} finds some."
        }
        Refusal::NoStairs { down: false } => {
            "There are no stairs up here. {travel} then {ascend} finds some."
        }
        Refusal::NotNextDoor => "That move is invalid. Please retry",
        Refusal::NoArrow => "You have no arrow. Walk to it to pick it up.",
        Refusal::BadAim => "The arrow cannot fly that way.",
    }
}

/// May name keys in braces.
pub fn stop(stop: Stop) -> String {
    String::from(match stop {
        Stop::Arrived => "You have arrived.",
        Stop::NewDanger(_) | Stop::InReach(_) => "You stop: a monster is near.",

        Stop::NothingHappens => {
            return format!("You wait {LONGEST_WAIT} turns, and nothing comes.");
        }
        Stop::NewWarning => "You stop to think.",
        Stop::NoWay => "You know of no way there.",
        Stop::AllSeen => "Nothing to explore: you have seen all that you can reach.",
        Stop::AllVisited => "Nothing to explore: you have been to every room that you can reach.",
        Stop::Rock => "You stop: rock is in the way.",
        Stop::Fork => "You stop: there is more than one way on.",
        Stop::Room => "You stop: a room opens here.",
        Stop::Stairs => "You stop: there are stairs here.",
        Stop::FullCircle => "You stop: this corridor goes round in a circle.",
        _ => "You stop.",
    })
}

pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Whomped => "Wumpus just got whomped. You win!".into(),
        Ending::LastOneAlive => "You are the last one alive. You win!".into(),
        Ending::HuntWon => "The last Wumpus just got whomped. You win!".into(),
        Ending::Eaten => "The Wumpus eats you. You lose!".into(),
        Ending::Fell => "You fall into a bottomless pit. You lose!".into(),
        Ending::OwnArrow => "Your own arrow hits you. You lose!".into(),
        Ending::Slain(kind) => format!("Killed by {}. You lose!", with_article(kind)),
        Ending::Mauled(beast) if beast.is_the_wumpus() => "The Wumpus eats you. You lose!".into(),
        Ending::Mauled(beast) => format!("Killed by a {}. You lose!", beast.as_str()),
        Ending::LampOut => "Your lamp burns its last oil. You lose!".into(),
        Ending::Resigned => "You resigned.".into(),
        Ending::QuestWon { gold } => format!("The quest is done, with {gold} gold. You win!"),
        Ending::Defeated { gold, .. } => format!("You die with {gold} gold. You lose!"),
    }
}

/// How far a game has come: "depth 2, 3 kills, 140 turns".
pub fn progress(progress: &Progress) -> String {
    let Progress { level, kills, turns, .. } = *progress;
    let turns = |noun| count(turns as usize, noun);
    match progress.title {
        Title::Hunt => format!("cave {level}, {kills} whomped, {}", turns("turn")),
        Title::Dungeon | Title::Quest => {
            format!("depth {level}, {}, {}", count(kills as usize, "kill"), turns("turn"))
        }
        Title::Cave => turns("move"),
    }
}

/// The same for a finished game. A win that has a par gives its score in place of its turns.
pub fn outcome(reached: &Progress, scorecard: Option<Scorecard>) -> String {
    match scorecard.filter(|_| reached.ending.is_some_and(Ending::is_win)) {
        Some(card) => {
            format!("cave {}, {} whomped, {}", reached.level, reached.kills, over_par(card))
        }
        None => progress(reached),
    }
}

pub fn over_par(card: Scorecard) -> String {
    if card.over_par == 0 { "at par".into() } else { format!("{} over par", card.over_par) }
}
