//! Reads a cave as people type it: a room and its three tunnels to a line, among words.

use super::rows::{BadCave, CaveFile, Row, assemble};
use crate::cave::rooms::ROOMS;

/// Words that may stand between the numbers, as in "Room 1 leads to 2, 5 and 8".
const FILLER: [&str; 7] = ["room", "rooms", "tunnels", "lead", "leads", "to", "and"];
/// Headings of a table's columns that are only for people to read.
const ASIDES: [&str; 5] = ["name", "note", "remark", "comment", "description"];
const CELL_BREAKS: [char; 3] = [',', ';', '\t'];

pub fn read(text: &str) -> Result<CaveFile, BadCave> {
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
            let has_tunnels = words.iter().filter_map(|word| number(word)).count() >= 3;
            doubtful_title = doubtful_title.or(row(&words, line).err().filter(|_| has_tunnels));
        } else if !words.is_empty() {
            rows.push(row(&words, line)?);
        }
    }
    assemble(rows).map_err(|error| match error {
        // What was taken for a title may be the missing room, mistyped.
        BadCave::Empty | BadCave::Missing(_) => doubtful_title.unwrap_or(error),
        _ => error,
    })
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

fn row(words: &[String], line: usize) -> Result<Row, BadCave> {
    let not_a_room = |word: &str| BadCave::NotARoom(line, word.chars().take(20).collect());
    let kept = words.iter().filter(|word| !FILLER.contains(&word.as_str()));
    let numbers = kept.map(|word| number(word).ok_or_else(|| not_a_room(word)));
    Ok(Row { line, numbers: numbers.collect::<Result<_, _>>()? })
}

fn number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&it| it <= ROOMS)
}
