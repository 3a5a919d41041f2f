//! Reads a cave as programs keep it: a table of numbers in the syntax of any language.
//!
//! Only numbers and brackets count. The table is taken to be inside the smallest pair of brackets
//! that holds most of a cave's numbers. That leaves out declarations such as `int cave[20][3]`.

use super::{BadCave, CaveFile, Row, assemble};
use crate::cave::rooms::ROOMS;
use std::ops::Range;

/// How many numbers a table has if it gives only each room's three tunnels.
const TRIPLES: usize = 3 * ROOMS;
/// How many it has if each room's own number comes before its tunnels.
const NUMBERED: usize = 4 * ROOMS;

#[derive(Clone, Copy)]
struct Number {
    value: usize,
    line: usize,
}

/// An innermost pair of brackets around several numbers, such as `{2, 5, 8}`.
struct Bracketed {
    line: usize,
    size: usize,
}

/// The numbers of a pasted table.
pub struct PastedTable {
    numbers: Vec<Number>,
    groups: Vec<Bracketed>,
    /// Whether it has about a room to a line and no sign of code, as a typed list does.
    pub looks_typed: bool,
}

impl PastedTable {
    /// `None` if the text has few numbers.
    pub fn find(text: &str) -> Option<Self> {
        let code = without_comments(text);
        let is_basic = code.lines().any(|line| data_of(line).is_some());
        let lines =
            code.lines().map(|line| if is_basic { data_of(line).unwrap_or("") } else { line });
        let (all, brackets) = scan(lines);
        let around_most = brackets.iter().filter(|pair| pair.len() > NUMBERED / 2 + 1);
        let table = around_most.min_by_key(|pair| pair.len()).cloned().unwrap_or(0..all.len());

        // Where each room is a statement on its own line, shorter lines are other statements.
        let mut lines = by_line(&all[table.clone()]);
        let room_lines = lines.iter().filter(|line| (3..=4).contains(&line.len())).count();
        let has_a_room_to_a_line = room_lines > TRIPLES / 4;
        if has_a_room_to_a_line && table.len() != TRIPLES && table.len() != NUMBERED {
            lines.retain(|line| line.len() > 2);
        }
        let numbers = lines.concat();
        if numbers.len() < ROOMS {
            return None;
        }

        // Brackets are listed as they close, so an outer pair comes after the pairs inside it.
        let mut groups = Vec::new();
        let mut previous_end = 0;
        for pair in &brackets {
            if pair.len() > 1 && table.contains(&pair.start) {
                if pair.start >= previous_end && pair.len() < table.len() {
                    groups.push(Bracketed { line: all[pair.start].line, size: pair.len() });
                }
                previous_end = pair.end;
            }
        }
        let is_code = is_basic || brackets.iter().any(|pair| pair.len() > 2);
        Some(Self { numbers, groups, looks_typed: has_a_room_to_a_line && !is_code })
    }

    pub fn read(&self) -> Result<CaveFile, BadCave> {
        for &Bracketed { line, size } in &self.groups {
            if size % 3 != 0 && size != 4 {
                return Err(BadCave::BadGroup(line, size));
            }
        }
        let numbers = match &self.numbers[..] {
            // A table that counts from 1 in a language that counts from 0 starts with a dummy row.
            [a, b, c, rest @ ..]
                if rest.len() == TRIPLES && a.value == b.value && b.value == c.value =>
            {
                rest
            }
            all => all,
        };
        if let Some(stray) = numbers.iter().find(|number| number.value > ROOMS) {
            return Err(BadCave::NotARoom(stray.line, stray.value.to_string()));
        }
        let has_a_three = self.groups.iter().any(|group| group.size == 3);
        match (numbers.len(), self.groups.iter().find(|group| group.size == 4)) {
            (NUMBERED, _) => read_numbered(numbers),
            (_, Some(four)) if has_a_three => Err(BadCave::BadGroup(four.line, four.size)),
            (TRIPLES, None) => read_triples(numbers),
            (count, _) => Err(BadCave::WrongCount(count)),
        }
    }
}

fn by_line(numbers: &[Number]) -> Vec<&[Number]> {
    numbers.chunk_by(|a, b| a.line == b.line).collect()
}

fn read_numbered(numbers: &[Number]) -> Result<CaveFile, BadCave> {
    let mut rooms: Vec<usize> = numbers.iter().step_by(4).map(|number| number.value).collect();
    rooms.sort_unstable();
    rooms.dedup();
    // One room listed twice is a slip. More suggest that these are not room numbers at all.
    if rooms.len() < ROOMS - 1 { Err(BadCave::Unnumbered) } else { assemble(rows(numbers, 4)) }
}

/// Sixty numbers may also be thirty pairs of rooms, or three rows of twenty. Read as triples those
/// give one-way tunnels, and are refused.
fn read_triples(numbers: &[Number]) -> Result<CaveFile, BadCave> {
    let cave = assemble(rows(numbers, 3));
    if !cave.as_ref().is_ok_and(CaveFile::is_two_way) {
        for size in [2, ROOMS] {
            if by_line(numbers).iter().all(|line| line.len() == size) {
                return Err(BadCave::NotTriples(size));
            }
        }
    }
    cave
}

fn rows(numbers: &[Number], size: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for chunk in numbers.chunks(size) {
        let numbers = chunk.iter().map(|number| number.value).collect();
        rows.push(Row { line: chunk[0].line, numbers });
    }
    rows
}

/// Finds every number, and for each pair of brackets the range of those numbers that it holds.
/// Digits within a name, as in `u8`, are not a number.
fn scan<'a>(lines: impl Iterator<Item = &'a str>) -> (Vec<Number>, Vec<Range<usize>>) {
    let (mut numbers, mut brackets, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let ends_word = |letter: char| !letter.is_alphanumeric() && !['_', '.'].contains(&letter);
    for (line, text) in (1..).zip(lines) {
        for piece in text.split_inclusive(ends_word) {
            let digits = piece.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(piece.len());
            if let Ok(value) = piece[..digits].parse() {
                numbers.push(Number { value, line });
            }
            if piece.ends_with(['(', '[', '{']) {
                open.push(numbers.len());
            } else if piece.ends_with([')', ']', '}']) {
                if let Some(start) = open.pop() {
                    brackets.push(start..numbers.len());
                }
            }
        }
    }
    (numbers, brackets)
}

/// What follows `DATA` on a line of BASIC, which may start with its own number.
fn data_of(line: &str) -> Option<&str> {
    let statement =
        line.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter.is_whitespace());
    let (word, data) = statement.split_at_checked(4)?;
    let starts_with_number = data.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
    (word.eq_ignore_ascii_case("DATA") && starts_with_number).then_some(data)
}

/// The text without the comments of C, Python, Lua and BASIC, with its line numbers unchanged.
fn without_comments(text: &str) -> String {
    const COMMENTS: [(&str, &str); 5] =
        [("/*", "*/"), ("//", "\n"), ("#", "\n"), ("-- ", "\n"), ("REM ", "\n")];
    let (mut code, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let length = match COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) {
            Some((_, end)) => {
                let length = rest.find(end).map_or(rest.len(), |at| at + end.len());
                code.extend(rest[..length].matches('\n'));
                code.push(' ');
                length
            }
            None => {
                code.push(next);
                next.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    code
}
