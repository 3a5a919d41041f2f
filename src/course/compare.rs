//! Checks the distance maps that a student's program printed, and guesses why they are wrong.
//!
//! The maps are found among other output by their shape alone, as their digits may be wrong. Each
//! is compared with the right map. If it differs, the distances are worked out again with each set
//! of known mistakes, fewest first, until one set gives the student's digits.

mod mistakes;
mod output;

pub use mistakes::Mistake;
pub use output::ProgramOutput;

use crate::dungeon::Level;
use crate::dungeon::distances::{distances, glyphs};
use crate::dungeon::paths::Gait;
use crate::grid::{Grid, Pos};
use crate::text::count;
use output::{Distances, PrintedMap};
use std::fmt;

/// The most bytes of output that are searched.
pub const SIZE_LIMIT: usize = 1 << 20;
/// How many of the places that look like a map are tried against the known mistakes.
const MOST_EXPLAINED: usize = 12;

/// Compares one of the maps in `output` with the right one from `you`, which must be an open cell.
pub fn compare(level: &Level, you: Pos, gait: Gait, output: &ProgramOutput) -> Comparison {
    let right = distances(level, you, gait);
    let mut found =
        output.maps(level, gait, &Vec::from_iter(right.find_all(|distance| distance.is_some())));
    if let Some(map) = found.iter().find(|map| !map.is_transposed && map.shows(level, &right, you))
    {
        return Comparison::Right { line: map.line_of(you) };
    }
    if found.is_empty() {
        return Comparison::NotFound;
    }
    // Where rock is printed as a digit too, only the PC shows which placement is meant.
    found.sort_by_key(|map| map.cells[you] != '@');
    found.truncate(MOST_EXPLAINED);
    let (likeliest, causes) = mistakes::explain(level, you, gait, &found).unwrap_or_default();
    Comparison::Wrong(Difference::new(level, you, right, found.swap_remove(likeliest), causes))
}

/// Where the output has its PC: as the course's first line states it, or else at a map's `@`.
pub fn start_in(output: &ProgramOutput, level: &Level) -> Option<Pos> {
    let drawn = |gait: Gait| {
        let cells = level.hardness().find_all(|hardness| gait.weight(level, hardness) > 0);
        output.maps(level, gait, &Vec::from_iter(cells)).first()?.drawn_start()
    };
    let starts = [output.stated_start(), drawn(Gait::Walking), drawn(Gait::Tunnelling)];
    starts.into_iter().flatten().find(|&pos| level.is_open(pos))
}

/// How far the surroundings of a wrong cell reach, across and down.
const REACH: (i16, i16) = (5, 2);

/// How one printed map compares with the right one.
#[derive(Debug)]
pub enum Comparison {
    /// It is right, and has its PC on this line of the output.
    Right {
        line: isize,
    },
    Wrong(Difference),
    NotFound,
}

/// Where a printed map is wrong, and why.
#[derive(Debug)]
pub struct Difference {
    /// Row by row.
    pub wrong_cells: Vec<Pos>,
    /// The mistakes that together reproduce the map; none if no known ones do.
    pub causes: Vec<Mistake>,
    theirs: PrintedMap,
    right: Distances,
    hardness: Grid<u8>,
    right_glyphs: Grid<char>,
}

impl Difference {
    fn new(
        level: &Level,
        you: Pos,
        right: Distances,
        theirs: PrintedMap,
        causes: Vec<Mistake>,
    ) -> Self {
        let wrong_cells = theirs.wrong_cells(level, &right, you).collect();
        let (mut right_glyphs, hardness) = (glyphs(level, &right), level.hardness().clone());
        right_glyphs[you] = '@';
        Self { wrong_cells, causes, theirs, right, hardness, right_glyphs }
    }

    fn write_cell(&self, f: &mut fmt::Formatter, title: &str, pos: Pos) -> fmt::Result {
        let (line, hardness) = (self.theirs.line_of(pos), self.hardness[pos]);
        let Pos { x, y } = pos;
        writeln!(f, "\n  {title}: y={y} x={x}, of hardness {hardness}, on line {line}")?;
        let shown = match self.theirs.cells[pos] {
            ' ' => "nothing".to_owned(),
            shown => shown.to_string(),
        };
        match self.right[pos] {
            Some(distance) => writeln!(f, "  Yours has {shown}, but its distance is {distance}.")?,
            None => writeln!(f, "  Yours has {shown}, but it cannot be reached.")?,
        }
        let width = 4 * REACH.0 as usize + 3;
        write!(f, "           {:width$}   right", "yours")?;
        for y in (y - REACH.1..=y + REACH.1).filter(|y| (0..self.right.height()).contains(y)) {
            let [theirs, right] =
                [&self.theirs.cells, &self.right_glyphs].map(|cells| strip(cells, y, pos));
            write!(f, "\n{}", format!("    y={y:<3} {theirs} | {right}").trim_end())?;
        }
        Ok(())
    }
}

/// The cells of row `y` near `centre`, spaced out, with brackets around `centre` itself.
fn strip(cells: &Grid<char>, y: i16, centre: Pos) -> String {
    let left = (centre.x - REACH.0).clamp(0, (cells.width() - 2 * REACH.0 - 1).max(0));
    let gap = |x: i16| match (y == centre.y, x - centre.x) {
        (true, 0) => '[',
        (true, 1) => ']',
        _ => ' ',
    };
    let end = left + 2 * REACH.0 + 1;
    let spaced = (left..end).flat_map(|x| [gap(x), cells.get(Pos::new(x, y)).unwrap_or(' ')]);
    spaced.chain([gap(end)]).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.wrong_cells[..] {
            [] => write!(f, "wrong: its rows and columns are exchanged")?,
            [first, ..] => {
                write!(f, "wrong in {}", count(self.wrong_cells.len(), "cell"))?;
                self.write_cell(f, "first wrong cell", first)?;
                // An error spreads outwards, so the nearest wrong cell is where to start debugging.
                let distance = |&pos: &Pos| self.right[pos].unwrap_or(u16::MAX);
                let nearest = self.wrong_cells.iter().copied().min_by_key(distance);
                if let Some(nearest) = nearest.filter(|&pos| pos != first) {
                    self.write_cell(f, "wrong cell nearest the PC", nearest)?;
                }
            }
        }
        if self.causes.is_empty() {
            write!(f, "\n  No mistake that whomp knows gives this map.")?;
        }
        self.causes.iter().try_for_each(|cause| write!(f, "\n  likely cause: {cause}."))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Right { line } => write!(f, "right (its PC is on line {line})"),
            Self::Wrong(difference) => difference.fmt(f),
            Self::NotFound => write!(
                f,
                "not found. Print one character for each cell and one line for each row, \
                 and check that your program read this file"
            ),
        }
    }
}
