//! Makes a cave of rows of numbers, wherever they were read from.

use crate::cave::rooms::ROOMS;
use crate::cave::{Map, PerRoom, Room, Rooms};

/// A cave that was read from text.
#[derive(Debug, PartialEq)]
pub struct CaveFile {
    pub map: Map,
    /// Whether the text counted from 0, so that each of its rooms is one higher in `map`.
    pub is_renumbered: bool,
}

impl CaveFile {
    /// Whether every tunnel leads back, which numbers that were grouped wrongly all but never do.
    pub(super) fn is_two_way(&self) -> bool {
        let leads_back = |from, to| self.map.around(to).contains(from);
        Rooms::ALL.iter().all(|from| self.map.around(from).iter().all(|to| leads_back(from, to)))
    }
}

/// Why a text is no cave. Rooms are numbered as the text numbers them.
#[derive(Debug, thiserror::Error, PartialEq)]
pub enum BadCave {
    #[error("line {0}: \"{1}\" is not a room; rooms go from 1 to 20")]
    NotARoom(usize, String),
    #[error("line {0}: expected a room and its three tunnels, such as \"1: 2 5 8\"")]
    NotThreeTunnels(usize),
    #[error("line {0}: room {1} is listed twice")]
    Twice(usize, usize),
    #[error("it lists no rooms; each line should look like \"1: 2 5 8\"")]
    Empty,
    #[error("room {0} is missing; a cave has twenty rooms")]
    Missing(usize),
    #[error("no tunnels lead from room {0} to room {1}")]
    CutOff(usize, usize),
    #[error("line {0} has room 0 and line {1} has room 20; count from 0 to 19, or from 1 to 20")]
    BothEnds(usize, usize),
    #[error("it has neither 0 nor 20, so whether it counts from 0 or 1, one room has no way in")]
    NeitherEnd,
    #[error("line {0}: these brackets hold {1} numbers, but a room has three tunnels")]
    BadGroup(usize, usize),
    #[error("it has {0} numbers; twenty rooms need 60, or 80 with each room before its tunnels")]
    WrongCount(usize),
    #[error("it has 80 numbers, but the fours do not each start with a room of their own")]
    Unnumbered,
    #[error(
        "it has {0} numbers to a line, which as triples make one-way tunnels; \
         put a room on each line"
    )]
    NotTriples(usize),
}

/// Numbers from 0 to 20 that belong together, and the line that they start on.
pub struct Row {
    pub line: usize,
    pub numbers: Vec<usize>,
}

/// Takes rows of a room and its three tunnels, or twenty rows of only tunnels.
pub fn assemble(mut rows: Vec<Row>) -> Result<CaveFile, BadCave> {
    let line_of = |number| rows.iter().find(|row| row.numbers.contains(&number)).map(|it| it.line);
    let are_triples = rows.len() == ROOMS && rows.iter().all(|row| row.numbers.len() == 3);
    let first = match (line_of(0), line_of(ROOMS)) {
        (Some(zero), Some(twenty)) => return Err(BadCave::BothEnds(zero, twenty)),
        (None, None) if are_triples => return Err(BadCave::NeitherEnd),
        (Some(_), None) => 0,
        (None, _) => 1,
    };
    // Triples that start 1, 2, 3, ... are numbered rooms that lack a tunnel.
    if are_triples && !rows.iter().map(|row| row.numbers[0]).eq(first..first + ROOMS) {
        rows.iter_mut().zip(first..).for_each(|(row, room)| row.numbers.insert(0, room));
    }

    let room = |number: usize| Room::of(number + 1 - first);
    let number = |room: Room| room.index() + first;
    let mut tunnels = PerRoom::<Vec<Room>>::default();
    for Row { line, numbers } in &rows {
        if numbers.len() % 4 != 0 {
            return Err(BadCave::NotThreeTunnels(*line));
        }
        for entry in numbers.chunks(4) {
            let ends = entry[1..].iter().copied().map(room).collect();
            if !std::mem::replace(&mut tunnels[room(entry[0])], ends).is_empty() {
                return Err(BadCave::Twice(*line, entry[0]));
            }
        }
    }
    if let Some(room) = Rooms::ALL.iter().find(|&room| tunnels[room].is_empty()) {
        return Err(if rows.is_empty() { BadCave::Empty } else { BadCave::Missing(number(room)) });
    }
    let map = Map::new(tunnels);
    match map.cut_off() {
        Some((from, to)) => Err(BadCave::CutOff(number(from), number(to))),
        None => Ok(CaveFile { map, is_renumbered: first == 0 }),
    }
}
