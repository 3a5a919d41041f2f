//! Finds maps among other output by their shape, as their digits may be wrong.
//!
//! A map could start at any line and in any of several columns. Each such placement is tried on a
//! few cells, and only the best are cut out whole and looked at closely.

use super::output::{Page, ProgramOutput, has_a_word};
use super::printed::{Distances, Notation, PrintedMap, Shown};
use crate::dungeon::Level;
use crate::dungeon::paths::Gait;
use crate::grid::{Pos, Rect};
use std::cmp::Reverse;
use std::ops::Range;

/// How many cells of each kind are tried at every placement.
const PROBES: usize = 16;
/// How many placements on each page are then cut out.
const SHORTLIST: usize = 16;
/// How far a map may be indented, unless its `@` shows where it is.
const MOST_INDENT: isize = 12;

/// Where on a page a level's top left corner is, and how its cells follow from there.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Placement {
    line: isize,
    column: isize,
    flow: Flow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flow {
    /// A row on each line, or on every other line.
    Lines(isize),
    /// All on one line, in rows of this length, for the terminal to wrap.
    Wrapped(isize),
    /// A column on each line.
    Transposed,
}

impl Placement {
    /// The line and the column of a cell.
    fn of(self, pos: Pos) -> (isize, isize) {
        let (x, y) = (isize::from(pos.x), isize::from(pos.y));
        match self.flow {
            Flow::Lines(step) => (self.line + y * step, self.column + x),
            Flow::Wrapped(length) => (self.line, self.column + y * length + x),
            Flow::Transposed => (self.line + x, self.column + y),
        }
    }

    fn row(self, page: &Page, pos: Pos) -> &[Shown] {
        // A negative line becomes too large to be one.
        page.rows.get(self.of(pos).0 as usize).map_or(&[], Vec::as_slice)
    }

    fn get(self, page: &Page, pos: Pos) -> Shown {
        let (line, column) = self.of(pos);
        match page.rows.get(line as usize) {
            Some(row) if (column as usize) < row.len() => row[column as usize],
            _ => Shown::BLANK,
        }
    }
}

/// A part of the output that may be a map.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub map: PrintedMap,
    placement: Placement,
    lines: Range<isize>,
    /// In characters.
    columns: Range<isize>,
    /// Whether its lines go on with more numbers, as those of a dumped heap do.
    overruns: bool,
}

impl Candidate {
    /// The index of the line that a cell is on.
    pub fn line_of(&self, pos: Pos) -> isize {
        self.placement.of(pos).0
    }

    /// Whether the output ends within the map.
    pub fn is_cut_short(&self, output: &ProgramOutput) -> bool {
        self.lines.end >= output.lines().len() as isize
    }

    /// Whether the two are mostly the same part of the output.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mostly_share = |a: &Range<isize>, b: &Range<isize>| {
            2 * (a.end.min(b.end) - a.start.max(b.start)) > a.len().min(b.len()) as isize
        };
        mostly_share(&self.lines, &other.lines) && mostly_share(&self.columns, &other.columns)
    }
}

/// How much a candidate looks like the map that is wanted. The better of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    /// Up to 10,000, for distances in just the cells that should have one.
    pub shape: isize,
    has_pc_in_place: bool,
    right_cells: usize,
}

/// A search for the map of one gait.
pub struct Search<'a> {
    level: &'a Level,
    gait: Gait,
    /// The PC and the right map from there, if the PC is known.
    answer: Option<(Pos, &'a Distances)>,
    /// The cells that should have a distance.
    expected: Vec<Pos>,
    area: Rect,
    probes: Vec<Pos>,
    /// For the walking map, some rock: the first far from any open cell, and the rest beside one.
    rock_probes: Vec<Pos>,
}

impl<'a> Search<'a> {
    /// The level must have an open cell.
    pub fn new(level: &'a Level, gait: Gait, answer: Option<(Pos, &'a Distances)>) -> Self {
        let mut expected = Vec::from_iter(level.hardness().find_all(|cell| gait.admits(cell)));
        let (top, bottom) = (expected[0].y, expected[expected.len() - 1].y);
        let area = Rect { y: top, height: bottom - top + 1, ..level.tiles().interior() };
        let mut probes = Vec::new();
        if let Some((_, right)) = answer {
            expected.retain(|&pos| right[pos].is_some());
            // Letters reach only 61 cells from the PC, and so may a search that stops early.
            probes = sample(expected.iter().copied().filter(|&pos| right[pos] <= Some(8)));
        }
        probes.extend(sample(expected.iter().copied()));
        probes.extend(expected.last());

        let mut rock_probes = Vec::new();
        if gait == Gait::Walking {
            let rock = || area.cells().filter(|&pos| !level.is_open(pos));
            let is_wall = |pos: &Pos| pos.neighbours().iter().any(|&next| level.is_open(next));
            rock_probes.extend(rock().find(|pos| !is_wall(pos)));
            rock_probes.extend(sample(rock().filter(is_wall)));
        }
        Self { level, gait, answer, expected, area, probes, rock_probes }
    }

    /// The parts of a page that are most like the map, the likeliest first.
    pub fn candidates(&self, page: &Page, gap: Option<isize>) -> impl Iterator<Item = Candidate> {
        let mut scored = Vec::new();
        self.for_each_placement(page, &mut |placement| {
            scored.extend(self.probe(page, placement).map(|score| (score, placement)));
            if scored.len() >= 1000 {
                keep_best(&mut scored);
            }
        });
        keep_best(&mut scored);
        let mut placements = Vec::from_iter(scored.into_iter().map(|(_, placement)| placement));
        for placement in self.around_at_signs(page) {
            if !placements.contains(&placement) {
                placements.push(placement);
            }
        }
        // A map with a part of it in the gap would look wrong without being so.
        let is_whole = move |found: &Candidate| {
            gap.is_none_or(|gap| gap < found.lines.start || gap > found.lines.end)
        };
        placements.into_iter().map(move |placement| self.cut_out(page, placement)).filter(is_whole)
    }

    fn wrapped_flows(&self) -> [Flow; 3] {
        let width = isize::from(self.level.tiles().width());
        [width, width - 1, width - 2].map(Flow::Wrapped)
    }

    fn is_wrapped(&self, row: &[Shown]) -> bool {
        row.len() > 4 * self.level.tiles().width() as usize
    }

    fn for_each_placement(&self, page: &Page, visit: &mut dyn FnMut(Placement)) {
        let landmarks = [self.expected[0], self.probes[0], self.expected[self.expected.len() / 2]];
        let width = isize::from(self.level.tiles().width());
        let most_indent = MOST_INDENT / page.cell_width as isize;
        let flows = [(Flow::Lines(1), most_indent), (Flow::Lines(2), 0), (Flow::Transposed, 0)];
        for line in -2 * isize::from(self.level.tiles().height())..page.rows.len() as isize {
            for (flow, most_indent) in flows {
                let at = |column| Placement { line, column, flow };
                if landmarks.iter().any(|&pos| !at(0).row(page, pos).is_empty()) {
                    // At -1, the border is left out.
                    (-1..=most_indent).map(at).for_each(&mut *visit);
                    // After a longer label, the end of the line shows where the map is.
                    let indent = at(0).row(page, landmarks[0]).len() as isize - width;
                    let beyond = (indent - 1).max(most_indent + 1)..=indent + 1;
                    beyond.map(at).for_each(&mut *visit);
                }
            }
        }
        for (line, row) in (0..).zip(&page.rows).filter(|(_, row)| self.is_wrapped(row)) {
            for flow in self.wrapped_flows() {
                let at = |column| Placement { line, column, flow };
                (-width..row.len() as isize).map(at).for_each(&mut *visit);
            }
        }
    }

    /// The placements that put the first and the last few `@` signs on the PC.
    fn around_at_signs(&self, page: &Page) -> Vec<Placement> {
        let Some((you, _)) = self.answer else { return Vec::new() };
        let mut signs = Vec::new();
        for (line, row) in (0..).zip(&page.rows) {
            // A search that never spread may have printed only a 0.
            let is_lone = row.iter().filter(|&&shown| shown != Shown::BLANK).count() == 1;
            let is_sign = |shown| shown == Shown::PC || is_lone && shown == Shown::Char(b'0');
            let columns = (0..).zip(row).filter(|&(_, &shown)| is_sign(shown));
            signs.extend(columns.map(|(column, _)| (line, column, self.is_wrapped(row))));
        }
        if signs.len() > SHORTLIST {
            signs.drain(SHORTLIST / 2..signs.len() - SHORTLIST / 2);
        }
        let mut placements = Vec::new();
        for (line, column, is_wrapped) in signs {
            let flows = if is_wrapped { &self.wrapped_flows()[..] } else { &[Flow::Lines(1)] };
            for &flow in flows {
                let (down, across) = Placement { line: 0, column: 0, flow }.of(you);
                placements.push(Placement { line: line - down, column: column - across, flow });
            }
        }
        placements
    }

    /// A quick score, unless too few of the probes find anything. A picture of the level scores
    /// as a poor walking map.
    fn probe(&self, page: &Page, placement: Placement) -> Option<usize> {
        let get = |&pos: &Pos| placement.get(page, pos);
        let rock = self.rock_probes.first().map_or(Shown::BLANK, get);
        let (mut hits, mut marks, mut right) = (0, 0, 0);
        for pos in &self.probes {
            let shown = get(pos);
            hits += usize::from(shown != rock && shown != Shown::BLANK);
            if shown.is_mark() {
                marks += 1;
                let distance = self.answer.and_then(|(_, right)| right[*pos]);
                let values = distance.zip(Notation::Letters.read(shown));
                right += usize::from(values.is_some_and(|(distance, value)| {
                    value == distance || value == distance % 10 || value == distance % 100
                }));
            }
        }
        if 5 * hits < self.probes.len() {
            return None;
        }
        let is_wall = |shown: &Shown| *shown == rock || shown.is_any_of(b" |-+");
        let walls = self.rock_probes.iter().map(get).filter(is_wall).count();
        // A few digits are right by chance, and must not lift a poor placement.
        let bonus = if 3 * right > 2 * marks { 2 * right } else { 0 };
        // With no PC yet, any outline of the level is as good as a map.
        let marks = if self.answer.is_none() && self.gait == Gait::Walking { 0 } else { marks };
        Some(hits + marks + 3 * walls + bonus)
    }

    fn cut_out(&self, page: &Page, placement: Placement) -> Candidate {
        let mut cells = self.level.tiles().map(|_| Shown::BLANK);
        for pos in cells.area().cells() {
            cells[pos] = placement.get(page, pos);
        }
        let Rect { x, y, width, height } = self.area;
        let (first, last) = (Pos::new(x, y), Pos::new(x + width - 1, y + height - 1));
        let ((top, left), (bottom, right)) = (placement.of(first), placement.of(last));
        let goes_on = |&y: &i16| placement.get(page, Pos::new(last.x + 2, y)).is_mark();
        let overruns = matches!(placement.flow, Flow::Lines(_))
            && 2 * (y..y + height).filter(goes_on).count() > height as usize;
        let is_transposed = placement.flow == Flow::Transposed;
        let cell_width = page.cell_width as isize;
        Candidate {
            map: PrintedMap::new(cells, self.area, &self.expected, is_transposed),
            placement,
            lines: top..bottom + 1,
            columns: left * cell_width..(right + 1) * cell_width,
            overruns,
        }
    }

    /// `None` for what cannot be the map: words, a list of numbers, the hardness or the level.
    pub fn likeness(&self, candidate: &Candidate) -> Option<Likeness> {
        let (map, level) = (&candidate.map, self.level);
        let rock = self.filler(map);
        let usual = map.commonest(self.expected.iter().copied());
        let (mut shape, mut marks, mut strays, mut rock_marks) = (0, 0, 0, 0);
        let (mut values, mut right_cells, mut hardnesses, mut terrain) = (0, 0, 0, 0);
        for pos in map.area.cells() {
            let (shown, hardness) = (map.cells[pos], level.hardness()[pos]);
            let has_value = map.value(pos).is_some();
            if !self.gait.admits(hardness) {
                rock_marks += usize::from(shown.is_mark() && shown != rock);
            } else if has_value || shown.is_any_of(b"@X") {
                marks += 1;
                shape += isize::from(has_value) + isize::from(shown != rock);
                values += usize::from(has_value);
                hardnesses += usize::from(map.shows(pos, hardness.into()) && hardness > 0);
                let distance = self.answer.and_then(|(_, right)| right[pos]);
                right_cells += usize::from(distance.is_some_and(|right| map.shows(pos, right)));
            } else {
                strays += usize::from(shown.is_letter() && shown != usual && shown != rock);
                terrain += usize::from(shown.is_any_of(b".#"));
            }
        }
        let has_at_sign = map.cells.holds(Shown::PC);
        let has_pc_in_place = self.answer.is_some_and(|(you, _)| {
            map.cells[you] == Shown::PC
                || map.is_lowest(level, self.gait, you)
                || !candidate.overruns && !has_at_sign && map.starts_at_zero(you, &self.expected)
        });
        let area = (map.area.width * map.area.height) as usize;
        let nearly_all = |part: usize, whole: usize| 10 * part >= 9 * whole;
        // A walker that ignores the rock, or the softer rock, fills it with distances too.
        let is_solid = nearly_all(marks + rock_marks, area)
            || has_pc_in_place && (2 * rock_marks > area || 2 * marks > self.expected.len());
        let is_tidy = 10 * strays <= marks && (10 * rock_marks <= marks || is_solid);
        let is_full = nearly_all(marks, self.expected.len())
            && !candidate.overruns
            && (has_at_sign || map.is_smooth(&self.expected));
        let is_mostly_right = right_cells >= 2 * PROBES && 4 * right_cells >= 3 * values;
        let is_hardness = 2 * hardnesses > values && values > 4 * PROBES;
        // A picture has the PC in place too, and perhaps monsters that look like digits.
        let is_plain = usual != Shown::BLANK
            && nearly_all(map.area.cells().filter(|&pos| map.cells[pos] == usual).count(), area);
        let is_picture = marks < terrain && !is_plain && !self.has_distances_beside_pc(map);
        let is_map = is_tidy
            && (has_pc_in_place || is_full || is_mostly_right)
            && !is_hardness
            && !is_picture;
        let shape = (shape - 2 * rock_marks as isize) * 5000 / self.expected.len() as isize;
        is_map.then_some(Likeness { shape, has_pc_in_place, right_cells })
    }

    /// What nearly all the rock shows, or a blank if it varies.
    fn filler(&self, map: &PrintedMap) -> Shown {
        let rock = Vec::from_iter(map.area.cells().filter(|&pos| !self.level.is_open(pos)));
        let commonest = map.commonest(rock.iter().copied());
        let alike = rock.iter().filter(|&&pos| map.cells[pos] == commonest).count();
        if 3 * alike >= 2 * rock.len() { commonest } else { Shown::BLANK }
    }

    fn has_distances_beside_pc(&self, map: &PrintedMap) -> bool {
        let Some((you, _)) = self.answer else { return false };
        let open =
            Vec::from_iter(you.neighbours().into_iter().filter(|&pos| self.level.is_open(pos)));
        3 * open.iter().filter(|&&pos| map.value(pos).is_some()).count() >= open.len().max(1)
    }

    /// Whether a map or a picture has the outline of the level's open cells.
    pub fn has_outline(&self, map: &PrintedMap) -> bool {
        let (open, rock): (Vec<Pos>, Vec<Pos>) =
            map.area.cells().partition(|&pos| self.level.is_open(pos));
        let filler = self.filler(map);
        let is_drawn = |pos: &&Pos| {
            let shown = map.cells[**pos];
            shown != filler && (shown.is_mark() || shown.is_any_of(b".#<>"))
        };
        let [in_open, in_rock] = [&open, &rock].map(|cells| cells.iter().filter(is_drawn).count());
        3 * in_open >= open.len() && 10 * in_rock <= in_open
    }
}

/// Some of the cells, evenly spread.
fn sample(cells: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let cells: Vec<Pos> = cells.collect();
    let count = cells.len().min(PROBES);
    (0..count).map(|nth| cells[nth * cells.len() / count]).collect()
}

/// Among equals the later wins, as a program may print a map at each step of its search.
fn keep_best(scored: &mut Vec<(usize, Placement)>) {
    scored.sort_by_key(|&(score, placement)| Reverse((score, placement.line)));
    scored.truncate(SHORTLIST);
}

/// Whether the output has several lines that look like the rooms of some level.
pub fn draws_rooms(output: &ProgramOutput, level_width: usize) -> bool {
    let is_a_walk = |cells: &[u8]| {
        cells.iter().all(u8::is_ascii_digit)
            && cells.windows(2).all(|pair| matches!(pair[0].abs_diff(pair[1]), 0 | 1 | 9))
    };
    let has_a_room = |row: &&[u8]| {
        // Digits alone, with no rock between them, may be a tunnelling map that stopped early.
        let has = |row: &[u8], part: &[u8]| row.windows(part.len()).any(|cells| cells == part);
        let is_picture = has(row, b"    ") && has(row, b"....");
        let is_walking_map = has(row.trim_ascii(), b"    ") && row.windows(4).any(is_a_walk);
        (is_picture || is_walking_map) && !has_a_word(row)
    };
    output.lines().iter().flat_map(|line| line.chunks(level_width)).filter(has_a_room).count() >= 6
}

/// The index of the PC's line, if some lines have just the digits of the `right` map but not in
/// columns. That happens if nothing is printed for rock, or `-1` is, or whole distances run together.
pub fn find_ragged(output: &ProgramOutput, right: &Distances, you: Pos) -> Option<isize> {
    let digits_of = |line: &Vec<u8>| {
        let line = String::from_utf8_lossy(line);
        let mut line = line.rsplit(':').next().unwrap_or_default().replace("@0", "@");
        for infinity in ["-2147483648", "2147483647", "4294967295", "65535", "-1"] {
            line = line.replace(infinity, "");
        }
        String::from_iter(line.replace('@', "0").chars().filter(char::is_ascii_digit))
    };
    let is_title = |line: &Vec<u8>| line.len() < right.width() as usize - 2 && has_a_word(line);
    let lines = output.lines().iter();
    let lines = Vec::from_iter(lines.map(|line| (!is_title(line)).then(|| digits_of(line))));
    let top = right.find_all(|distance| distance.is_some()).next()?.y;
    for modulus in [10, u16::MAX] {
        let mut rows = Vec::new();
        for y in top..right.height() {
            let distances = right.row(y).iter().flatten();
            rows.push(Some(String::from_iter(distances.map(|far| (far % modulus).to_string()))));
        }
        rows.retain(|row| row.as_deref() != Some(""));
        // A few digits could be anything.
        if rows.iter().flatten().map(String::len).sum::<usize>() < 2 * PROBES {
            return None;
        }
        if let Some(start) = lines.windows(rows.len()).position(|window| window == rows) {
            return Some(start as isize + isize::from(you.y - top));
        }
    }
    None
}
