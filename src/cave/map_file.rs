//! Reads a cave from text, as people type it: a room and its three tunnels to a line.

use super::rooms::ROOMS;
use super::{Map, PerRoom, Room, Rooms};
use thiserror::Error;

pub const SIZE_LIMIT: usize = 64 * 1024;

/// Words that may stand between the numbers, as in "Room 1 leads to 2, 5 and 8".
const FILLER: [&str; 7] = ["room", "rooms", "tunnels", "lead", "leads", "to", "and"];
/// Headings of a table's columns that are only for people to read.
const ASIDES: [&str; 5] = ["name", "note", "remark", "comment", "description"];
const CELL_BREAKS: [char; 3] = [',', ';', '\t'];

#[derive(Debug, Error, PartialEq)]
pub enum Error {
    #[error("line {0}: \"{1}\" is not a room; rooms go from 1 to 20")]
    NotARoom(usize, String),
    #[error("line {0}: expected a room and its three tunnels, such as \"1: 2 5 8\"")]
    NotThreeTunnels(usize),
    #[error("line {0}: room {1} is listed twice")]
    Twice(usize, Room),
    #[error("it lists no rooms; each line should look like \"1: 2 5 8\"")]
    Empty,
    #[error("room {0} is missing; a cave has twenty rooms")]
    Missing(Room),
    #[error("no tunnels lead from room {0} to room {1}")]
    CutOff(Room, Room),
}

pub fn parse(text: &str) -> Result<Map, Error> {
    let (mut rows, mut columns, mut doubtful_title) = (Vec::new(), None, None);
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split(['#', '\u{1a}']).next().unwrap_or_default().split("//").next();
        let content = content.unwrap_or_default();
        if let Some(heading) = rows.is_empty().then(|| columns_of(content)).flatten() {
            columns = Some(heading);
            continue;
        }
        let words = words(&in_usual_order(content, columns.as_deref()));
        if rows.is_empty() && !starts_a_room(&words) {
            let has_tunnels = words.iter().filter_map(|word| Room::parse(word)).count() >= 3;
            doubtful_title = doubtful_title.or(rooms(&words, line).err().filter(|_| has_tunnels));
        } else if !words.is_empty() {
            rows.push((line, rooms(&words, line)?));
        }
    }

    // Twenty lines of three numbers leave out the rooms themselves, which are then in order.
    if rows.len() == ROOMS && rows.iter().all(|(_, row)| row.len() == 3) && !is_numbered(&rows) {
        rows.iter_mut().zip(Rooms::ALL.iter()).for_each(|((_, row), room)| row.insert(0, room));
    }

    let mut tunnels = PerRoom::<Vec<Room>>::default();
    for (line, row) in &rows {
        if row.len() % 4 != 0 {
            return Err(Error::NotThreeTunnels(*line));
        }
        for entry in row.chunks(4) {
            if !std::mem::replace(&mut tunnels[entry[0]], entry[1..].to_vec()).is_empty() {
                return Err(Error::Twice(*line, entry[0]));
            }
        }
    }
    if let Some(room) = Rooms::ALL.iter().find(|&room| tunnels[room].is_empty()) {
        let missing = if rows.is_empty() { Error::Empty } else { Error::Missing(room) };
        // What was taken for a title may be the missing room, mistyped.
        return Err(doubtful_title.unwrap_or(missing));
    }
    let map = Map::new(tunnels);
    map.cut_off().map_or(Ok(map), |(from, to)| Err(Error::CutOff(from, to)))
}

/// From a table's heading, the columns to read: the room's own first.
fn columns_of(heading: &str) -> Option<Vec<usize>> {
    let names: Vec<String> = heading.split(CELL_BREAKS).map(|cell| words(cell).join(" ")).collect();
    let room =
        names.iter().position(|name| ["room", "from", "from room"].contains(&name.as_str()))?;
    let is_aside = |name: &str| name.is_empty() || ASIDES.iter().any(|it| name.starts_with(it));
    let others = (0..names.len()).filter(|&at| at != room && !is_aside(&names[at]));
    Some([room].into_iter().chain(others).collect::<Vec<_>>()).filter(|it| it.len() == 4)
}

/// A line that does not fit the heading is read as it stands.
fn in_usual_order(line: &str, columns: Option<&[usize]>) -> String {
    let cells: Vec<&str> = line.split(CELL_BREAKS).collect();
    let picked = |columns: &[usize]| columns.iter().map(|&at| cells.get(at).copied()).collect();
    columns.and_then(picked).map_or_else(|| line.to_owned(), |cells: Vec<&str>| cells.join(" "))
}

fn words(line: &str) -> Vec<String> {
    let pieces = line.split(|it: char| !it.is_alphanumeric() && it != '.');
    // A spreadsheet may write 5 as 5.0, and a list may be numbered "5."
    let trimmed =
        pieces.map(|it| it.trim_end_matches(".00").trim_end_matches(".0").trim_matches('.'));
    trimmed.filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

/// A title may hold numbers too ("20 rooms", "Wumpus 2"), but does not open with a run of them.
fn starts_a_room(words: &[String]) -> bool {
    let mut kept = words.iter().filter(|word| !FILLER.contains(&word.as_str()));
    (0..2).all(|_| {
        kept.next()
            .is_some_and(|word| word.len() <= 2 && word.bytes().all(|it| it.is_ascii_digit()))
    })
}

fn rooms(words: &[String], line: usize) -> Result<Vec<Room>, Error> {
    let numbers = words.iter().filter(|word| !FILLER.contains(&word.as_str()));
    numbers
        .map(|word| {
            Room::parse(word).ok_or_else(|| Error::NotARoom(line, word.chars().take(20).collect()))
        })
        .collect()
}

/// Whether the rows count 1, 2, 3, ...: then they are rooms that lack a tunnel.
fn is_numbered(rows: &[(usize, Vec<Room>)]) -> bool {
    rows.iter().map(|(_, row)| row[0]).eq(Rooms::ALL.iter())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classic_as(line: impl Fn(Room, &[Room]) -> String) -> String {
        Rooms::ALL.iter().map(|room| line(room, Map::classic().tunnels(room))).collect()
    }

    fn plain() -> String {
        classic_as(|room, to| format!("{room}: {} {} {}\n", to[0], to[1], to[2]))
    }

    #[test]
    fn caves_are_read_as_people_type_them() {
        let forms = [
            plain(),
            format!("20 rooms of Wumpus 2\n\n{}\n# the end\n", plain().replace('\n', "\n\n")),
            format!(
                "Room,Tunnel 1,Tunnel 2,Tunnel 3\n{}",
                plain().replace(':', "").replace(' ', ",")
            ),
            plain().replace('\n', " | "),
            "Third;Second;First;Room;Remarks\n".to_owned()
                + &classic_as(|room, to| format!("{};{};{};{room};seen 2\n", to[2], to[1], to[0])),
            classic_as(|room, to| {
                format!("Room {room} leads to {}, {} and {}.\n", to[2], to[1], to[0])
            }),
            classic_as(|_, to| format!("{}\t{}\t{}\n", to[0], to[1], to[2])),
        ];
        for form in forms {
            assert_eq!(parse(&form), Ok(Map::classic()), "{form}");
        }
    }

    #[test]
    fn impossible_caves_are_refused_with_the_reason() {
        let refusal =
            |from: &str, to: &str| parse(&plain().replacen(from, to, 1)).unwrap_err().to_string();
        assert_eq!(
            refusal("2: 1 3 10", "2: 1 3 21"),
            "line 2: \"21\" is not a room; rooms go from 1 to 20"
        );
        assert!(
            refusal("2: 1 3 10", "2: 1 3").starts_with("line 2: expected a room and its three")
        );
        assert_eq!(refusal("2: 1 3 10", "1: 1 3 10"), "line 2: room 1 is listed twice");
        assert_eq!(refusal("2: 1 3 10", ""), "room 2 is missing; a cave has twenty rooms");
        assert_eq!(refusal("2: 1 3 10", "2: 2 2 2"), "no tunnels lead from room 2 to room 1");
        assert!(refusal("1: 2 5 8", "l: 2 5 8").starts_with("line 1: \"l\" is not a room"));
        assert_eq!(parse("a poem\n"), Err(Error::Empty));
        let two_each = classic_as(|room, to| format!("{room}: {} {}\n", to[0], to[1]));
        assert_eq!(parse(&two_each), Err(Error::NotThreeTunnels(1)));
    }
}
