//! Reads a cave from text: a list that somebody typed, or a table pasted from a program.
//!
//! Either form is first cut into `Row`s of numbers, and `assemble` makes the map from those.
//! Typed lists are read in this file, and tables in `pasted`.

mod pasted;

use super::rooms::ROOMS;
use super::{Map, PerRoom, Room, Rooms};
use pasted::PastedTable;

/// The most bytes that a cave's file may have.
pub const SIZE_LIMIT: usize = 64 * 1024;

/// Words that may stand between the numbers, as in "Room 1 leads to 2, 5 and 8".
const FILLER: [&str; 7] = ["room", "rooms", "tunnels", "lead", "leads", "to", "and"];
/// Headings of a spreadsheet's columns that are only for people to read.
const IGNORED_COLUMNS: [&str; 5] = ["name", "note", "remark", "comment", "description"];
const CELL_BREAKS: [char; 3] = [',', ';', '\t'];

/// A cave that was read from text.
#[derive(Debug, PartialEq)]
pub struct CaveFile {
    pub map: Map,
    /// Whether the text counted from 0, so that each of its rooms is one higher in `map`.
    pub is_renumbered: bool,
}

impl CaveFile {
    /// Whether every tunnel leads back. Numbers that were grouped wrongly almost never do.
    fn is_two_way(&self) -> bool {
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

/// Tries the text as a list and then as a table. If it is neither, the error is the one for the
/// form that it looks more like.
pub fn parse(text: &str) -> Result<CaveFile, BadCave> {
    let list_error = match read_list(text) {
        Ok(cave) => return Ok(cave),
        Err(error) => error,
    };
    let Some(table) = PastedTable::find(text) else { return Err(list_error) };
    match table.read() {
        result if !table.looks_typed => result,
        Ok(cave) if cave.is_two_way() => Ok(cave),
        _ => Err(list_error),
    }
}

/// Numbers from 0 to 20 that belong together, and the line that they start on.
struct Row {
    line: usize,
    numbers: Vec<usize>,
}

/// Makes a cave from rows of a room and its three tunnels, or from twenty rows of only tunnels.
fn assemble(mut rows: Vec<Row>) -> Result<CaveFile, BadCave> {
    let line_of =
        |number| rows.iter().find(|row| row.numbers.contains(&number)).map(|row| row.line);
    let are_triples = rows.len() == ROOMS && rows.iter().all(|row| row.numbers.len() == 3);
    // The number that the text gives to its first room.
    let first = match (line_of(0), line_of(ROOMS)) {
        (Some(zero), Some(twenty)) => return Err(BadCave::BothEnds(zero, twenty)),
        (None, None) if are_triples => return Err(BadCave::NeitherEnd),
        (Some(_), None) => 0,
        (None, _) => 1,
    };
    // Triples that start 1, 2, 3, ... are numbered rooms that lack a tunnel, which is an error.
    if are_triples && !rows.iter().map(|row| row.numbers[0]).eq(first..first + ROOMS) {
        for (index, row) in rows.iter_mut().enumerate() {
            row.numbers.insert(0, first + index);
        }
    }

    let room = |number: usize| Room::of(number + 1 - first);
    let number = |room: Room| room.index() + first;
    let mut tunnels = PerRoom::<Vec<Room>>::default();
    for Row { line, numbers } in &rows {
        if numbers.len() % 4 != 0 {
            return Err(BadCave::NotThreeTunnels(*line));
        }
        for entry in numbers.chunks(4) {
            let from = room(entry[0]);
            if !tunnels[from].is_empty() {
                return Err(BadCave::Twice(*line, entry[0]));
            }
            tunnels[from] = entry[1..].iter().copied().map(room).collect();
        }
    }
    if rows.is_empty() {
        return Err(BadCave::Empty);
    }
    if let Some(missing) = Rooms::ALL.iter().find(|&room| tunnels[room].is_empty()) {
        return Err(BadCave::Missing(number(missing)));
    }
    let map = Map::new(tunnels);
    match map.cut_off() {
        Some((from, to)) => Err(BadCave::CutOff(number(from), number(to))),
        None => Ok(CaveFile { map, is_renumbered: first == 0 }),
    }
}

/// Reads a cave as people type it: a room and its three tunnels to a line, perhaps among words.
/// A title or a spreadsheet's heading may come before the first room.
fn read_list(text: &str) -> Result<CaveFile, BadCave> {
    let mut rows = Vec::new();
    let mut columns = None;
    // A line that was skipped as a title may be the first room, mistyped.
    let mut error_in_title = None;
    for (line, content) in (1..).zip(text.lines()) {
        let content = without_comment(content);
        if rows.is_empty() {
            if let Some(heading) = columns_of(content) {
                columns = Some(heading);
                continue;
            }
        }
        let words = words(&in_usual_order(content, columns.as_deref()));
        if rows.is_empty() && !starts_a_room(&words) {
            let has_tunnels = words.iter().filter_map(|word| number(word)).count() >= 3;
            if has_tunnels && error_in_title.is_none() {
                error_in_title = row(&words, line).err();
            }
        } else if !words.is_empty() {
            rows.push(row(&words, line)?);
        }
    }
    match (assemble(rows), error_in_title) {
        (Err(BadCave::Empty | BadCave::Missing(_)), Some(error)) => Err(error),
        (result, _) => result,
    }
}

/// The line up to a `#`, a `//`, or the Ctrl-Z that ends a file from DOS.
fn without_comment(line: &str) -> &str {
    let end = ["#", "//", "\u{1a}"].into_iter().filter_map(|mark| line.find(mark)).min();
    &line[..end.unwrap_or(line.len())]
}

/// If this line is a spreadsheet's heading, the four columns to read, with the room's own first.
fn columns_of(heading: &str) -> Option<Vec<usize>> {
    let names: Vec<String> = heading.split(CELL_BREAKS).map(|cell| words(cell).join(" ")).collect();
    let room =
        names.iter().position(|name| ["room", "from", "from room"].contains(&name.as_str()))?;
    let mut columns = vec![room];
    for (index, name) in names.iter().enumerate() {
        let is_ignored = IGNORED_COLUMNS.iter().any(|ignored| name.starts_with(ignored));
        if index != room && !name.is_empty() && !is_ignored {
            columns.push(index);
        }
    }
    if columns.len() == 4 { Some(columns) } else { None }
}

/// The line's cells in the order of `columns`. A line that does not fit them is left as it is.
fn in_usual_order(line: &str, columns: Option<&[usize]>) -> String {
    let cells: Vec<&str> = line.split(CELL_BREAKS).collect();
    match columns {
        Some(columns) if columns.iter().all(|&column| column < cells.len()) => {
            columns.iter().map(|&column| cells[column]).collect::<Vec<_>>().join(" ")
        }
        _ => line.to_owned(),
    }
}

/// The words and numbers of a line, in lower case.
fn words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    for piece in line.split(|letter: char| !letter.is_alphanumeric() && letter != '.') {
        // A spreadsheet may write 5 as 5.0, and a list may be numbered "5."
        let word = piece.trim_end_matches(".00").trim_end_matches(".0").trim_matches('.');
        if !word.is_empty() {
            words.push(word.to_lowercase());
        }
    }
    words
}

fn without_filler(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).filter(|word| !FILLER.contains(word)).collect()
}

/// A title may hold numbers too ("20 rooms", "Wumpus 2"), but does not open with two of them.
fn starts_a_room(words: &[String]) -> bool {
    let is_short_number =
        |word: &str| word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    match without_filler(words)[..] {
        [first, second, ..] => is_short_number(first) && is_short_number(second),
        _ => false,
    }
}

fn row(words: &[String], line: usize) -> Result<Row, BadCave> {
    let mut numbers = Vec::new();
    for word in without_filler(words) {
        match number(word) {
            Some(number) => numbers.push(number),
            None => return Err(BadCave::NotARoom(line, word.chars().take(20).collect())),
        }
    }
    Ok(Row { line, numbers })
}

fn number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&number| number <= ROOMS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The classic cave's rooms, counted from `first`, each in a `pattern` of $R, $A, $B and $C.
    fn pasted(first: usize, pattern: &str) -> String {
        let fill = |text: String, (letter, room): (&str, Room)| {
            text.replace(letter, &(room.index() + first).to_string())
        };
        let line = |room| {
            let rooms = [&[room], Map::classic().tunnels(room)].concat();
            ["$R", "$A", "$B", "$C"].into_iter().zip(rooms).fold(pattern.to_owned(), fill)
        };
        Rooms::ALL.iter().map(line).collect()
    }

    fn plain() -> String {
        pasted(1, "$R: $A $B $C\n")
    }

    #[test]
    fn caves_are_read_as_people_type_them() {
        let forms = [
            plain(),
            format!("20 rooms of Wumpus 2\n\n{}\n# the end\n", plain().replace('\n', "\n\n")),
            format!("Room,Tunnel 1,Tunnel 2,Tunnel 3\n{}", pasted(1, "$R,$A,$B,$C\n")),
            plain().replace('\n', " | "),
            format!("Third;Second;First;Room;Remarks\n{}", pasted(1, "$C;$B;$A;$R;seen 2\n")),
            pasted(1, "Room $R leads to $C, $B and $A.\n"),
            pasted(1, "$A\t$B\t$C\n"),
        ];
        for form in forms {
            assert_eq!(parse(&form).map(|cave| cave.map), Ok(Map::classic()), "{form}");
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
        assert_eq!(parse("a poem\n"), Err(BadCave::Empty));
        assert_eq!(parse(&pasted(1, "$R: $A $B\n")), Err(BadCave::NotThreeTunnels(1)));
    }

    #[test]
    fn tables_are_read_as_programs_keep_them_counted_from_0_or_1() {
        let forms = [
            ("static const int cave[20][3] = {", "{$A, $B, $C},\n", "};"),
            ("#define N 20\nint cave[N + 1][3] = {\n{0, 0, 0},\n", "{$A,$B,$C}, // $R\n", "};"),
            ("int cave[60] = { /* 20 rooms,\n 3 each */", "$A, $B, $C, ", "};\nint arrows = 5;"),
            ("const CAVE: [[u8; 3]; 20] = [", "[$Au8, $B, $C], ", "];"),
            ("std::array<std::array<int, 3>, 20> cave{{", "/* $R */ {$A, $B, $C},\n", "}};"),
            ("int[][] cave = new int[20][3];\n", "cave[$R] = new int[] {$A, $B, $C};\n", ""),
            ("void dig() {\nn = 20;\n", "  map.put($R, List.of($A, $B, $C));\n", "}"),
            ("cave = {  # 20 rooms\n", "$R: ($A, $B, $C), ", "}\nprint(cave[1])"),
            ("{\"rooms\": 20, \"tunnels\": {", "\"$R\": [\n$A,\n$B,\n$C\n],\n", "}}"),
            ("local cave = {\n", "[$R] = {$A, $B, $C}, -- room $R\n", "}"),
            ("(defvar *cave* '(", "($R $A $B $C) ", "))"),
            ("10 DIM S(20,3)\n", "1$R0 DATA $A,$B,$C\n", "900 GOTO 10"),
            ("", "$A\n$B $C ", ""),
            ("My cave\n", "$R: $A $B $C\n", ""),
            ("", "$A $B $C\n", ""),
            (
                &format!("int xy[] = {{{}}};\nint cave[] = {{", "7, ".repeat(40)),
                "$A, $B, $C, ",
                "};",
            ),
        ];
        for ((head, pattern, tail), first) in
            forms.into_iter().flat_map(|form| [(form, 0), (form, 1)])
        {
            let text = format!("{head}{}{tail}", pasted(first, pattern));
            let expected = CaveFile { map: Map::classic(), is_renumbered: first == 0 };
            assert_eq!(parse(&text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_doubtful_table_is_refused_with_its_true_cause() {
        let (triples, flat) = (pasted(1, "{$A, $B, $C},\n"), pasted(1, "$A $B $C "));
        let numbers: Vec<&str> = flat.split_whitespace().collect();
        let column = |at| Vec::from_iter(numbers[at..].iter().copied().step_by(3)).join(" ");
        for (text, cause) in [
            (triples.replace("{1, 3, 10}", "{1, 3}"), "line 2: these brackets hold 2 numbers"),
            (triples.replace("{1, 3, 10},", ""), "it has 57 numbers"),
            (triples.replace("{1, 3, 10}", "{0, 3, 10}"), "line 2 has room 0 and line 13 has"),
            (triples.replace("{1, 3, 10}", "{1, 3, 31}"), "line 2: \"31\" is not a room"),
            (triples.replace("20", "19"), "neither 0 nor 20"),
            (pasted(1, "{$A, $B, $C, $R}, "), "80 numbers, but"),
            (pasted(0, "$R: $A $B $C\n").replace("1: 0 2 9", "0: 0 2 9"), "room 0 is listed twice"),
            (flat.replacen("2 ", "", 1), "it has 59 numbers"),
            ([0, 1, 2].map(column).join("\n"), "20 numbers to a line"),
        ] {
            let refusal = parse(&text).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}\n{text}");
        }
    }
}
