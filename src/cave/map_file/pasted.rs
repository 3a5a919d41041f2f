//! Reads a cave as programs keep it: a table of numbers in the syntax of any language.
//!
//! Only numbers and brackets count. The table is what the tightest brackets around most of a cave's
//! numbers hold, which leaves out declarations such as `int cave[20][3]`.

use super::rows::{BadCave, CaveFile, Row, assemble};
use crate::cave::rooms::ROOMS;
use std::ops::Range;

const TRIPLES: usize = 3 * ROOMS;
const NUMBERED: usize = 4 * ROOMS;

#[derive(Clone, Copy)]
struct Number {
    value: usize,
    line: usize,
}

/// The numbers of a pasted table.
pub struct PastedTable {
    numbers: Vec<Number>,
    /// For each innermost pair of brackets around several numbers, its line and how many it holds.
    groups: Vec<(usize, usize)>,
    /// Whether it has about a room to a line and no sign of code, as a typed list does.
    pub looks_typed: bool,
}

impl PastedTable {
    /// `None` if the text has few numbers.
    pub fn find(text: &str) -> Option<Self> {
        let code = without_comments(text);
        let is_basic = code.lines().any(|line| data_of(line).is_some());
        let lines = code.lines().map(|it| if is_basic { data_of(it).unwrap_or("") } else { it });
        let (all, brackets) = scan(lines);
        let around_most = brackets.iter().filter(|it| it.len() > NUMBERED / 2 + 1);
        let span = around_most.min_by_key(|it| it.len()).cloned().unwrap_or(0..all.len());

        // Where each room is a statement on its own line, shorter lines are other statements.
        let lines: Vec<&[Number]> = all[span.clone()].chunk_by(|a, b| a.line == b.line).collect();
        let is_room = |line: &&[Number]| (3..=4).contains(&line.len());
        let has_room_a_line = lines.iter().copied().filter(is_room).count() > TRIPLES / 4;
        let is_whole = [TRIPLES, NUMBERED].contains(&span.len());
        let kept = lines.into_iter().filter(|line| is_whole || !has_room_a_line || line.len() > 2);
        let numbers: Vec<Number> = kept.flatten().copied().collect();

        // Brackets come in the order in which they close, so inner ones are just before outer ones.
        let several = brackets.iter().filter(|it| it.len() > 1 && span.contains(&it.start));
        let (mut groups, mut taken) = (Vec::new(), 0);
        for group in several {
            if group.start >= taken && group.len() < span.len() {
                groups.push((all[group.start].line, group.len()));
            }
            taken = group.end;
        }
        let is_code = is_basic || brackets.iter().any(|it| it.len() > 2);
        let looks_typed = has_room_a_line && !is_code;
        (numbers.len() >= ROOMS).then_some(Self { numbers, groups, looks_typed })
    }

    pub fn read(&self) -> Result<CaveFile, BadCave> {
        if let Some(&(line, size)) = self.groups.iter().find(|it| it.1 % 3 != 0 && it.1 != 4) {
            return Err(BadCave::BadGroup(line, size));
        }
        let numbers = match &self.numbers[..] {
            // A table that counts from 1 in a language that counts from 0 starts with a dummy row.
            [a, b, c, rest @ ..]
                if rest.len() == TRIPLES && [a, b].iter().all(|it| it.value == c.value) =>
            {
                rest
            }
            all => all,
        };
        if let Some(stray) = numbers.iter().find(|it| it.value > ROOMS) {
            return Err(BadCave::NotARoom(stray.line, stray.value.to_string()));
        }
        match (numbers.len(), self.groups.iter().find(|it| it.1 == 4)) {
            (NUMBERED, _) => read_numbered(numbers),
            (_, Some(&(line, 4))) if self.groups.iter().any(|it| it.1 == 3) => {
                Err(BadCave::BadGroup(line, 4))
            }
            (TRIPLES, None) => read_triples(numbers),
            (count, _) => Err(BadCave::WrongCount(count)),
        }
    }
}

fn read_numbered(numbers: &[Number]) -> Result<CaveFile, BadCave> {
    let mut rooms: Vec<usize> = numbers.iter().step_by(4).map(|it| it.value).collect();
    rooms.sort_unstable();
    rooms.dedup();
    // One room listed twice is a slip. More suggest that these are not room numbers at all.
    if rooms.len() < ROOMS - 1 { Err(BadCave::Unnumbered) } else { assemble(rows(numbers, 4)) }
}

/// Thirty tunnels as pairs, or three rows of twenty, are sixty numbers too, but no triples.
fn read_triples(numbers: &[Number]) -> Result<CaveFile, BadCave> {
    let cave = assemble(rows(numbers, 3));
    let is_two_way = cave.as_ref().is_ok_and(CaveFile::is_two_way);
    let fills_lines =
        |&size: &usize| numbers.chunk_by(|a, b| a.line == b.line).all(|it| it.len() == size);
    match [2, ROOMS].into_iter().find(fills_lines) {
        Some(size) if !is_two_way => Err(BadCave::NotTriples(size)),
        _ => cave,
    }
}

fn rows(numbers: &[Number], size: usize) -> Vec<Row> {
    let row = |row: &[Number]| Row {
        line: row[0].line,
        numbers: row.iter().map(|it| it.value).collect(),
    };
    numbers.chunks(size).map(row).collect()
}

/// Every number, and which of them each pair of brackets holds. Digits in a name are no number.
fn scan<'a>(lines: impl Iterator<Item = &'a str>) -> (Vec<Number>, Vec<Range<usize>>) {
    let (mut numbers, mut brackets, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let ends_word = |it: char| !it.is_alphanumeric() && !['_', '.'].contains(&it);
    for (line, text) in (1..).zip(lines) {
        for piece in text.split_inclusive(ends_word) {
            let digits = piece.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default();
            numbers.extend(digits.parse().map(|value| Number { value, line }));
            if piece.ends_with(['(', '[', '{']) {
                open.push(numbers.len());
            } else if piece.ends_with([')', ']', '}']) {
                brackets.extend(open.pop().map(|start| start..numbers.len()));
            }
        }
    }
    (numbers, brackets)
}

/// What follows `DATA` on a line of BASIC, which may start with its own number.
fn data_of(line: &str) -> Option<&str> {
    let statement = line.trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace());
    let (word, data) = statement.split_at_checked(4)?;
    let starts_with_number = data.trim_start().starts_with(|it: char| it.is_ascii_digit());
    (word.eq_ignore_ascii_case("DATA") && starts_with_number).then_some(data)
}

/// The text without the comments of C, Python, Lua and BASIC, but with all of its lines.
fn without_comments(text: &str) -> String {
    const COMMENTS: [(&str, &str); 5] =
        [("/*", "*/"), ("//", "\n"), ("#", "\n"), ("-- ", "\n"), ("REM ", "\n")];
    let (mut code, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let length = match COMMENTS.iter().find(|it| rest.starts_with(it.0)) {
            Some((_, end)) => {
                let length = rest.find(end).map_or(rest.len(), |at| at + end.len());
                code.extend(rest[..length].matches('\n').chain([" "]));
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
