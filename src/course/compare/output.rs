//! A program's whole output, the search for maps in it, and the wrong cells of a map that is found.

use crate::dungeon::distances::glyph;
use crate::dungeon::paths::Gait;
use crate::dungeon::{HEIGHT, Level};
use crate::grid::{Grid, Pos, Rect};
use crate::text;
use anstyle_parse::{Parser, Perform, Utf8Parser};
use std::cmp::Reverse;

/// How many of a map's cells are sampled to rule a placement out quickly.
const PROBES: usize = 32;
/// How many of the best placements are then looked at in full.
const SHORTLIST: usize = 200;

/// Text as rows of characters, without the escape sequences that colour it.
pub struct ProgramOutput(Vec<Vec<char>>);

/// Where in the output a level's top left corner would be.
#[derive(Clone, Copy)]
struct Placement {
    line: isize,
    column: isize,
    is_transposed: bool,
}

impl ProgramOutput {
    pub fn new(text: &str) -> Self {
        Self(text.lines().map(visible).collect())
    }

    /// The position on a line such as `PC is at (y, x): 8, 12`.
    pub(super) fn stated_start(&self) -> Option<Pos> {
        self.0.iter().find_map(|line| {
            let line = String::from_iter(line);
            let (y, x) = line.split_once("PC is at (y, x):")?.1.split_once(',')?;
            Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        })
    }

    /// Whatever is shaped like the map of `gait`, likeliest first. It must fill at least a quarter
    /// of the cells that are `expected` to have a distance.
    pub(super) fn maps(&self, level: &Level, gait: Gait, expected: &[Pos]) -> Vec<PrintedMap> {
        let Some(rows) = rows_in_use(level, gait) else { return Vec::new() };
        let probes =
            Vec::from_iter(expected.iter().step_by(expected.len().div_ceil(PROBES).max(1)));
        let hits = |at: Placement, test: fn(char) -> bool| {
            probes.iter().filter(|&&&pos| test(self.get(at, pos))).count()
        };
        let marked = self.placements().filter(|&at| hits(at, is_mark) * 4 >= probes.len());
        let mut shortlist: Vec<_> = marked.map(|at| (hits(at, is_distance), at)).collect();
        shortlist.sort_by_key(|&(hits, _)| Reverse(hits));
        // A block that is all digits matches every open cell wherever it is placed, so some rock is
        // sampled too.
        shortlist.retain(|&(_, at)| gait == Gait::Tunnelling || !self.is_solid(at, level, rows));
        shortlist.truncate(SHORTLIST);

        let cut_out = shortlist.into_iter().map(|(_, at)| self.cut_out(at, level, rows));
        let rated = cut_out.map(|map| (likeness(&map.cells, level, gait), map));
        let mut maps: Vec<_> =
            rated.filter(|&(likeness, _)| likeness * 4 >= expected.len().max(1) as isize).collect();
        maps.sort_by_key(|&(likeness, _)| Reverse(likeness));
        maps.into_iter().map(|(_, map)| map).collect()
    }

    /// Where a map could be: on any line, with its border, without it, or indented as far as the
    /// longest run of digits is.
    fn placements(&self) -> impl Iterator<Item = Placement> {
        let (mut longest_run, mut indent) = (0, 0);
        for line in &self.0 {
            let mut start = 0;
            for run in line.chunk_by(|&a, &b| is_distance(a) == is_distance(b)) {
                if is_distance(run[0]) && run.len() >= longest_run {
                    // The border takes the column before the first digit.
                    (longest_run, indent) = (run.len(), start as isize - 1);
                }
                start += run.len();
            }
        }
        let columns = [0, -1].into_iter().chain((indent > 0).then_some(indent));
        let lines = -isize::from(HEIGHT)..self.0.len() as isize;
        [false, true].into_iter().flat_map(move |is_transposed| {
            let columns = columns.clone();
            lines.clone().flat_map(move |line| {
                columns.clone().map(move |column| Placement { line, column, is_transposed })
            })
        })
    }

    /// Whether most of a sample of the rock has digits, and not only one digit over and over.
    fn is_solid(&self, at: Placement, level: &Level, rows: Rect) -> bool {
        let rock = rows.cells().step_by(37).filter(|&pos| !level.is_open(pos)).take(PROBES);
        let shown: Vec<char> = rock.map(|pos| self.get(at, pos)).collect();
        let digits =
            shown.iter().filter(|&&cell| cell.is_ascii_digit() && cell != shown[0]).count();
        shown.len() == PROBES && digits * 2 > PROBES
    }

    fn cut_out(&self, at: Placement, level: &Level, rows: Rect) -> PrintedMap {
        let mut cells = level.tiles().map(|_| ' ');
        // The first and last lines hold only border, and other text may stand in their place.
        let is_in_map = |&pos: &Pos| !at.is_transposed || level.tiles().interior().contains(pos);
        for pos in rows.cells().filter(is_in_map) {
            cells[pos] = self.get(at, pos);
        }
        PrintedMap { cells, rows, first_line: at.line + 1, is_transposed: at.is_transposed }
    }

    fn get(&self, at: Placement, pos: Pos) -> char {
        let (down, across) = if at.is_transposed { (pos.x, pos.y) } else { (pos.y, pos.x) };
        let index = |start: isize, offset: i16| usize::try_from(start + isize::from(offset)).ok();
        let line = index(at.line, down).and_then(|line| self.0.get(line));
        line.and_then(|line| line.get(index(at.column, across)?)).copied().unwrap_or(' ')
    }
}

/// The rows from the first to the last that the gait can enter. Blank rows beyond them may have
/// been trimmed, so whatever stands in their place is not a part of the map.
fn rows_in_use(level: &Level, gait: Gait) -> Option<Rect> {
    let cells = || level.hardness().find_all(|hardness| gait.weight(level, hardness) > 0);
    let (first, last) = (cells().next()?.y, cells().last()?.y);
    Some(Rect { y: first, height: last - first + 1, ..level.tiles().area() })
}

/// How much these cells look like a distance map. A distance where the gait can go scores a point.
/// A digit where it cannot go loses one, and so does floor drawn as floor.
fn likeness(cells: &Grid<char>, level: &Level, gait: Gait) -> isize {
    let score = |pos: Pos| match (gait.weight(level, level.hardness()[pos]) > 0, cells[pos]) {
        (true, shown) if is_mark(shown) => 1,
        (true, '.' | '#') => -1,
        (false, shown) if shown.is_ascii_digit() && !INFINITIES.contains(&shown) => -1,
        _ => 0,
    };
    cells.area().cells().map(score).sum()
}

fn is_distance(shown: char) -> bool {
    shown.is_ascii_digit() || shown == '@'
}

fn is_mark(shown: char) -> bool {
    is_distance(shown) || shown == 'X'
}

/// Collects what a terminal would show of the bytes that the escape parser is given.
struct VisibleText(Vec<char>);

impl Perform for VisibleText {
    fn print(&mut self, character: char) {
        self.0.push(text::printable_char(character));
    }

    /// A control character that is no part of an escape sequence, such as a tab.
    fn execute(&mut self, _byte: u8) {
        self.0.push('?');
    }
}

/// A line without its escape sequences, and with `?` for any other control character.
fn visible(line: &str) -> Vec<char> {
    let mut parser = Parser::<Utf8Parser>::new();
    let mut visible = VisibleText(Vec::new());
    for byte in line.bytes() {
        parser.advance(&mut visible, byte);
    }
    visible.0
}

/// A distance, or none, for each cell.
pub type Distances = Grid<Option<u16>>;

/// The last digits of 255, 65535 and the largest `int`, which programs use for "no way".
const INFINITIES: [char; 2] = ['5', '7'];

/// A map cut out of a program's output, with a character for each cell of the level.
#[derive(Debug)]
pub struct PrintedMap {
    pub cells: Grid<char>,
    /// The rows that were taken from the output. The others are blank.
    pub rows: Rect,
    /// The line of the output, from 1, that would hold the level's top left corner.
    pub first_line: isize,
    /// Whether each line of the output held a column of the level.
    pub is_transposed: bool,
}

impl PrintedMap {
    pub fn line_of(&self, pos: Pos) -> isize {
        self.first_line + isize::from(if self.is_transposed { pos.x } else { pos.y })
    }

    pub fn drawn_start(&self) -> Option<Pos> {
        self.cells.find_all(|shown| shown == '@').next()
    }

    pub fn shows(&self, level: &Level, map: &Distances, you: Pos) -> bool {
        self.wrong_cells(level, map, you).next().is_none()
    }

    /// Row by row. The PC may be `@` or its distance. A cell without a distance may be anything but
    /// a digit, unless all such cells of its kind, open or rock, show the same infinity.
    pub fn wrong_cells(
        &self,
        level: &Level,
        map: &Distances,
        you: Pos,
    ) -> impl Iterator<Item = Pos> {
        let infinity = [false, true].map(|is_open| {
            let is_alike = |&pos: &Pos| {
                self.rows.contains(pos) && map[pos].is_none() && level.is_open(pos) == is_open
            };
            let shown = || map.interior().cells().filter(is_alike).map(|pos| self.cells[pos]);
            INFINITIES.into_iter().find(|&digit| shown().all(|shown| shown == digit))
        });
        map.area().cells().filter(move |&pos| match (map[pos], self.cells[pos]) {
            (distance, '@') => pos != you && distance != Some(0),
            (Some(_), shown) => shown != glyph(map[pos], true),
            (None, shown) if !map.interior().contains(pos) => {
                shown.is_ascii_digit() && !INFINITIES.contains(&shown)
            }
            (None, shown) => {
                shown.is_ascii_digit() && Some(shown) != infinity[usize::from(level.is_open(pos))]
            }
        })
    }
}
