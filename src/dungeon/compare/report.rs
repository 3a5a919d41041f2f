//! The result of comparing one map, and how it is put to the student.

use super::blunders::Blunder;
use super::printout::{Distances, Printout};
use crate::dungeon::Level;
use crate::dungeon::distances::glyphs;
use crate::grid::{Grid, Pos};
use crate::text::count;
use std::fmt;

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
    pub causes: Vec<Blunder>,
    theirs: Printout,
    right: Distances,
    hardness: Grid<u8>,
    right_glyphs: Grid<char>,
}

impl Difference {
    pub(super) fn new(
        level: &Level,
        you: Pos,
        right: Distances,
        theirs: Printout,
        causes: Vec<Blunder>,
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
                [&self.theirs.cells, &self.right_glyphs].map(|it| strip(it, y, pos));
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
                if let Some(nearest) = nearest.filter(|&it| it != first) {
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
