//! A program's whole output, and the search for maps in it.

use super::printout::{INFINITIES, Printout};
use crate::dungeon::paths::Gait;
use crate::dungeon::{HEIGHT, Level};
use crate::grid::{Grid, Pos, Rect};
use std::cmp::Reverse;

/// So many cells of a map are probed at each placement, before any is looked at in full.
const PROBES: usize = 32;
/// The placements that are looked at in full.
const SHORTLIST: usize = 200;

/// Text as rows of characters, without the escape sequences that colour it.
pub struct Sheet(Vec<Vec<char>>);

/// Where on the sheet a level's top left corner would be.
#[derive(Clone, Copy)]
struct Placement {
    line: isize,
    column: isize,
    is_transposed: bool,
}

impl Sheet {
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
    pub(super) fn maps(&self, level: &Level, gait: Gait, expected: &[Pos]) -> Vec<Printout> {
        let Some(rows) = rows_in_use(level, gait) else { return Vec::new() };
        let probes =
            Vec::from_iter(expected.iter().step_by(expected.len().div_ceil(PROBES).max(1)));
        let hits = |at: Placement, test: fn(char) -> bool| {
            probes.iter().filter(|&&&pos| test(self.get(at, pos))).count()
        };
        let marked = self.placements().filter(|&at| hits(at, is_mark) * 4 >= probes.len());
        let mut shortlist: Vec<_> = marked.map(|at| (hits(at, is_distance), at)).collect();
        shortlist.sort_by_key(|it| Reverse(it.0));
        // Any placement on a block of digits hits every probe, so the rock must be probed too.
        shortlist.retain(|&(_, at)| gait == Gait::Tunnelling || !self.is_solid(at, level, rows));
        shortlist.truncate(SHORTLIST);

        let cut_out = shortlist.into_iter().map(|(_, at)| self.cut_out(at, level, rows));
        let rated = cut_out.map(|map| (likeness(&map.cells, level, gait), map));
        let mut maps: Vec<_> =
            rated.filter(|it| it.0 * 4 >= expected.len().max(1) as isize).collect();
        maps.sort_by_key(|it| Reverse(it.0));
        maps.into_iter().map(|it| it.1).collect()
    }

    /// Every line, with the border, without it, or indented as the longest run of digits is.
    fn placements(&self) -> impl Iterator<Item = Placement> {
        let runs = self.0.iter().flat_map(|line| {
            let runs = line.chunk_by(|&a, &b| is_distance(a) == is_distance(b));
            runs.scan(0, |at, run| Some((std::mem::replace(at, *at + run.len()), run)))
        });
        let longest = runs.filter(|it| is_distance(it.1[0])).max_by_key(|it| it.1.len());
        let indent = longest.map(|(start, _)| start as isize - 1);
        let columns = [0, -1].into_iter().chain(indent.filter(|&it| it > 0));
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
        let digits = shown.iter().filter(|&&it| it.is_ascii_digit() && it != shown[0]).count();
        shown.len() == PROBES && digits * 2 > PROBES
    }

    fn cut_out(&self, at: Placement, level: &Level, rows: Rect) -> Printout {
        let mut cells = level.tiles().map(|_| ' ');
        // The first and last lines hold only border, and other text may stand in their place.
        let is_in_map = |&pos: &Pos| !at.is_transposed || level.tiles().interior().contains(pos);
        rows.cells().filter(is_in_map).for_each(|pos| cells[pos] = self.get(at, pos));
        Printout { cells, rows, first_line: at.line + 1, is_transposed: at.is_transposed }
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
    let cells = || level.hardness().find_all(|it| gait.weight(level, it) > 0);
    let (first, last) = (cells().next()?.y, cells().last()?.y);
    Some(Rect { y: first, height: last - first + 1, ..level.tiles().area() })
}

/// The marks where the gait can go, less the digits where it cannot and any floor drawn as floor.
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

/// A line without its escape sequences, and with `?` for any other control character.
fn visible(line: &str) -> Vec<char> {
    let mut pieces = line.split("\u{1b}[");
    let first = pieces.next();
    let rest =
        pieces.map(|it| it.split_once(|it: char| it.is_ascii_alphabetic()).map_or("", |it| it.1));
    let chars = first.into_iter().chain(rest).flat_map(str::chars);
    chars.map(|it| if it.is_control() { '?' } else { it }).collect()
}
