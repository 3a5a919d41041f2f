//! A program's output as a terminal would show it, and the ways to cut its lines into cells.

use super::printed::{Shown, letter_value};
use crate::dungeon::HEIGHT;
use crate::grid::Pos;
use crate::text;
use anstyle_parse::{Params, Parser, Perform, Utf8Parser};
use std::io::{self, Read};

/// How many bytes are searched at the start of the output, and at least how many at its end.
pub const KEPT_AT_EACH_END: usize = 2 << 20;
/// Reading stops here, so that a program which prints for ever still gets its verdict.
pub const READ_LIMIT: u64 = 1 << 30;
/// The most characters that are taken for a label at the start of a row.
const LONGEST_LABEL: usize = 12;
/// The most lines that a map takes: those of the largest level, with a blank one after each.
const TALLEST_MAP: usize = 2 * HEIGHT as usize;
/// The farthest row and column that the cursor can be sent to.
const SCREEN_SIZE: (usize, usize) = (200, 400);
/// After so many lines, the cursor can no longer be sent down a screen to make more.
const MOST_LINES: usize = 1 << 20;

/// Lines of ASCII, with `?` for any other character.
pub struct ProgramOutput {
    lines: Vec<Vec<u8>>,
    /// Where the middle of a long output was left out: at which line, and how many lines.
    gap: Option<(isize, isize)>,
}

/// The output with its lines cut into cells in one way.
pub struct Page {
    pub rows: Vec<Vec<Shown>>,
    /// About how many characters a cell takes.
    pub cell_width: usize,
}

impl ProgramOutput {
    /// Reads to the end, and keeps the start and the end.
    pub fn read(source: impl Read) -> io::Result<Self> {
        let mut source = source.take(READ_LIMIT);
        let mut read_piece =
            |bytes: &mut Vec<u8>| (&mut source).take(KEPT_AT_EACH_END as u64).read_to_end(bytes);
        let (mut start, mut end, mut skipped) = (Vec::new(), Vec::new(), None);
        read_piece(&mut start)?;
        while read_piece(&mut end)? > 0 {
            if end.len() > 2 * KEPT_AT_EACH_END {
                let newlines = end.drain(..KEPT_AT_EACH_END).filter(|&byte| byte == b'\n').count();
                *skipped.get_or_insert(0) += newlines as isize;
            }
        }
        let Some(skipped) = skipped else { return Ok(Self::new(&[start, end].concat())) };
        let mut lines = Self::new(&start).lines;
        let gap = Some((lines.len() as isize, skipped - 1));
        lines.extend(Self::new(&end).lines);
        Ok(Self { lines, gap })
    }

    pub fn new(bytes: &[u8]) -> Self {
        // PowerShell saves output as UTF-16, and marks it so.
        let decoded = encoding_rs::Encoding::for_bom(bytes).map(|_| text::decode(bytes));
        let bytes = decoded.as_ref().map_or(bytes, String::as_bytes);
        let (mut parser, mut screen) = (Parser::<Utf8Parser>::new(), Screen::default());
        for chunk in bytes.utf8_chunks() {
            // A byte that is no text is most likely one cell, printed as `'0' + distance`.
            for byte in chunk.valid().bytes().chain(chunk.invalid().iter().map(|_| b'?')) {
                parser.advance(&mut screen, byte);
            }
        }
        Self { lines: screen.lines, gap: None }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.lines.iter().flatten().all(|&character| character == b' ')
    }

    pub(super) fn lines(&self) -> &[Vec<u8>] {
        &self.lines
    }

    /// The index of the first line after the part that was left out, if any was.
    pub(super) fn gap(&self) -> Option<isize> {
        self.gap.map(|(index, _)| index)
    }

    /// The number that an editor gives the line at `index`.
    pub(super) fn line_number(&self, index: isize) -> isize {
        match self.gap {
            Some((gap, skipped)) if index >= gap => index + skipped + 1,
            _ => index + 1,
        }
    }

    /// The position on a line such as `PC is at (y, x): 8, 12`.
    pub(super) fn stated_start(&self) -> Option<Pos> {
        self.lines.iter().find_map(|line| {
            let line = std::str::from_utf8(line).ok()?;
            let (y, x) = line.split_once("PC is at (y, x):")?.1.split_once(',')?;
            Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        })
    }

    /// Every way to cut the lines that could give a map `level_width` cells wide, the usual first.
    pub(super) fn pages(&self, level_width: usize) -> Vec<Page> {
        let is_near_a_long_line = self.near_long_lines(level_width);
        let page = |cell_width: usize, cut: &dyn Fn(&[u8]) -> Vec<Shown>| {
            let mut rows = Vec::new();
            for (index, line) in self.lines.iter().enumerate() {
                // There are many wide pages, so a flood of short lines is kept out of them.
                if cell_width > 1 && !is_near_a_long_line[index] {
                    continue;
                }
                let is_title = line.len() < level_width - 2 && has_a_word(line);
                rows.resize(index, Vec::new());
                rows.push(if is_title { Vec::new() } else { cut(line) });
            }
            Page { rows, cell_width }
        };
        let characters = |line: &[u8]| line.iter().map(|&byte| Shown::Char(byte)).collect();
        let mut pages = vec![page(1, &characters)];
        // After labels of different widths, such as `row 9:` and `row 10:`, only the ends line up.
        let label = |line: &[u8]| {
            line.len().checked_sub(level_width).filter(|&width| width <= LONGEST_LABEL)
        };
        let is_uneven = |pair: &[Vec<u8>]| matches!((label(&pair[0]), label(&pair[1])), (Some(one @ 1..), Some(next)) if next == one + 1);
        if self.lines.windows(2).any(is_uneven) {
            pages.push(page(1, &|line| characters(&line[label(line).unwrap_or(0)..])));
        }
        if self.lines.iter().filter(|line| is_long(line, level_width)).count() < 3 {
            return pages;
        }
        // As `printf("%3d")` prints them, starting at any column.
        let longest = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        for width in 2..=(longest / (level_width - 2)).clamp(4, 6) {
            for start in 0..width {
                pages.push(page(width, &|line| {
                    line.get(start..).unwrap_or_default().chunks(width).map(Shown::of).collect()
                }));
            }
        }
        // As `printf("%d ")` prints them.
        for blank_width in [usize::MAX, 1, 2, 3, 4, 5, 6] {
            pages.push(page(3, &|line| separated_cells(line, blank_width)));
        }
        pages
    }

    /// For each line, whether it is near enough to a long one to be in the same map.
    fn near_long_lines(&self, level_width: usize) -> Vec<bool> {
        let mut is_near = vec![false; self.lines.len()];
        for (index, line) in self.lines.iter().enumerate() {
            if is_long(line, level_width) {
                let end = is_near.len().min(index + TALLEST_MAP);
                is_near[index.saturating_sub(TALLEST_MAP)..end].fill(true);
            }
        }
        is_near
    }
}

/// Whether a line could be a row of a map whose cells each take several characters.
fn is_long(line: &[u8], level_width: usize) -> bool {
    2 * line.len() > 3 * level_width && !has_a_word(line)
}

/// Whether a line has letters in a row that, unlike distances, jump about the alphabet.
pub fn has_a_word(line: &[u8]) -> bool {
    line.windows(3).any(|letters| {
        letters.iter().all(|letter| letter.is_ascii_alphabetic() && !b"Xx".contains(letter))
            && !letters.eq_ignore_ascii_case(b"inf")
            && letter_value(letters[0]).abs_diff(letter_value(letters[1])) > 3
    })
}

/// Cells that each end in a space or a comma. Every `blank_width` more of those are a blank cell.
fn separated_cells(line: &[u8], blank_width: usize) -> Vec<Shown> {
    let is_number = |character: u8| character.is_ascii_alphanumeric() || character == b'-';
    let is_separator = |character: u8| Shown::SEPARATORS.contains(&character);
    let belong_together =
        |&a: &u8, &b: &u8| is_number(a) && is_number(b) || is_separator(a) && is_separator(b);
    let mut cells = Vec::new();
    for (index, run) in line.chunk_by(belong_together).enumerate() {
        if is_separator(run[0]) {
            let spare = if index == 0 { run.len() } else { run.len() - 1 };
            cells.extend(std::iter::repeat_n(Shown::BLANK, spare / blank_width));
        } else {
            cells.push(Shown::of(run));
        }
    }
    cells
}

/// Enough of a terminal for a program that colours its map, or draws it by moving the cursor.
/// Clearing the screen starts a new one below, so that nothing printed is lost.
#[derive(Default)]
struct Screen {
    lines: Vec<Vec<u8>>,
    /// The line at which the present screen starts.
    top: usize,
    row: usize,
    column: usize,
    previous: u8,
}

impl Screen {
    fn put(&mut self, character: u8) {
        // A carriage return with no newline ends a line too.
        if self.previous == b'\r' && self.lines.get(self.row).is_some_and(|line| !line.is_empty()) {
            self.row += 1;
        }
        if self.lines.len() <= self.row {
            self.lines.resize(self.row + 1, Vec::new());
        }
        let line = &mut self.lines[self.row];
        if line.len() <= self.column {
            line.resize(self.column + 1, b' ');
        }
        line[self.column] = character;
        self.column += 1;
        self.previous = character;
    }

    fn start_another(&mut self) {
        self.top = self.lines.len();
        (self.row, self.column) = (self.top, 0);
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        self.put(if character.is_ascii() && character != '\x7f' { character as u8 } else { b'?' });
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => (self.row, self.column, self.previous) = (self.row + 1, 0, byte),
            b'\r' => (self.column, self.previous) = (0, byte),
            b'\x08' => self.column = self.column.saturating_sub(1),
            // A zero is a cell of an array that was never filled in.
            b'\t' | 0 => self.put(b' '),
            // It comes with the code that ends a colour, on some terminals.
            b'\x0f' => {}
            _ => self.put(b'?'),
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        let number = |nth| params.iter().nth(nth).map_or(0, |param| usize::from(param[0]));
        let (rows, columns) = SCREEN_SIZE;
        let [first, second] = [number(0).max(1), number(1).max(1)];
        let is_home = first == 1 && second == 1;
        match action {
            _ if self.lines.len() > MOST_LINES => return,
            b'J' if number(0) >= 2 => self.start_another(),
            b'H' | b'f' if is_home => self.start_another(),
            b'H' | b'f' => {
                (self.row, self.column) = (self.top + first.min(rows) - 1, second.min(columns) - 1);
            }
            b'd' => self.row = self.top + first.min(rows) - 1,
            b'G' => self.column = first.min(columns) - 1,
            b'C' if self.column + first < columns => self.column += first,
            b'b' if self.column + first < columns && self.previous >= b' ' => {
                return (0..first).for_each(|_| self.put(self.previous));
            }
            _ => return,
        }
        self.previous = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_short_lines_is_not_cut_into_wide_cells() {
        let (flood, map) = ("1234\n".repeat(1000), ("  1".repeat(80) + "\n").repeat(21));
        let pages = ProgramOutput::new(format!("{flood}{map}{flood}").as_bytes()).pages(80);
        assert!(pages.len() > 1);
        for page in pages.iter().filter(|page| page.cell_width > 1) {
            assert!(page.rows[0].is_empty() && page.rows[1000].len() >= 59);
            assert!(page.rows.len() <= 1021 + TALLEST_MAP);
        }
    }
}
