//! A comparison in words, and as JSON.

use super::mistakes::Explanation;
use super::patterns::Pattern;
use super::printed::{Distances, Notation, PrintedMap, Shown};
use crate::dungeon::OPEN;
use crate::grid::{Grid, Pos};
use crate::text::{count, joined};
use serde_json::{Value, json};
use std::fmt;

/// How far the surroundings of a wrong cell reach, across and down.
const REACH: (i16, i16) = (5, 2);

/// The verdict on a program's whole output.
#[derive(Debug)]
pub enum Comparison {
    Maps { you: Pos, walking: Verdict, tunnelling: Verdict },
    Unusable(Unusable),
}

/// Why an output has no maps that could be right.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("the program printed nothing; it may have crashed")]
    Empty,
    #[error(
        "the output is of another level: its rooms are not those of this file. \
         Check that your program was given --load, and that it reads this term's layout"
    )]
    OtherLevel,
    #[error(
        "the output has its @ at y={} x={}, which is rock. \
         Put the PC on an open cell before you measure from it", .0.y, .0.x
    )]
    StartInRock(Pos),
    #[error("the output has no distance map. {HOW_TO_PRINT}")]
    NoMaps,
    #[error("neither the file nor the output has a usable position for the PC; add --pc Y,X")]
    NoStart,
}

const HOW_TO_PRINT: &str = "Print a line for each row and a character for each cell, on stdout";

/// How one printed map compares with the right one.
#[derive(Debug)]
pub enum Verdict {
    /// It has its PC on this line. It has no notation if its digits do not line up in columns.
    Right {
        line: isize,
        notation: Option<Notation>,
    },
    Wrong(Box<Difference>),
    NotFound,
}

/// Where a printed map is wrong, and why.
#[derive(Debug)]
pub struct Difference {
    /// Row by row.
    pub(super) wrong_cells: Vec<Pos>,
    /// The first wrong cell and the one nearest the PC, each with its line.
    pub(super) examples: Vec<(Pos, isize)>,
    pub(super) explanation: Option<Explanation>,
    pub(super) pattern: Option<Pattern>,
    pub(super) theirs: PrintedMap,
    pub(super) right: Distances,
    pub(super) hardness: Grid<u8>,
}

impl Comparison {
    pub fn is_right(&self) -> bool {
        use Verdict::Right;
        matches!(self, Self::Maps { walking: Right { .. }, tunnelling: Right { .. }, .. })
    }

    pub fn you(&self) -> Option<Pos> {
        if let Self::Maps { you, .. } = *self { Some(you) } else { None }
    }

    pub fn json(&self) -> Value {
        let (problem, [walking, tunnelling]) = match self {
            Self::Maps { walking, tunnelling, .. } => (None, [walking, tunnelling]),
            Self::Unusable(why) => (Some(why.to_string()), [&Verdict::NotFound; 2]),
        };
        json!({
            "right": self.is_right(),
            "pc": self.you(),
            "problem": problem,
            "walking": walking.json(),
            "tunnelling": tunnelling.json(),
        })
    }
}

/// With `{:#}`, the drawings of wrong cells are left out.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Maps { walking, tunnelling, .. } if f.alternate() => {
                write!(f, "walking map: {walking:#}\ntunnelling map: {tunnelling:#}")
            }
            Self::Maps { walking, tunnelling, .. } => {
                write!(f, "walking map: {walking}\ntunnelling map: {tunnelling}")
            }
            Self::Unusable(why) => write!(f, "{why}."),
        }
    }
}

impl Verdict {
    fn json(&self) -> Value {
        let difference = match self {
            Self::Right { line, .. } => return json!({ "verdict": "right", "line": line }),
            Self::NotFound => return json!({ "verdict": "not found" }),
            Self::Wrong(difference) => difference,
        };
        let cell = |&(pos, line): &(Pos, isize)| {
            json!({
                "x": pos.x,
                "y": pos.y,
                "line": line,
                "shown": difference.theirs.cells[pos].to_string(),
                "distance": difference.right[pos],
            })
        };
        let explanation = difference.explanation.as_ref();
        let causes = explanation.iter().flat_map(|explanation| &explanation.mistakes);
        json!({
            "verdict": "wrong",
            "wrong_cells": difference.wrong_cells.len(),
            "first": difference.examples.first().map(cell),
            "nearest": difference.examples.last().map(cell),
            "causes": Vec::from_iter(causes.map(ToString::to_string)),
            "explained_percent": explanation.map(Explanation::percent),
            "pattern": difference.pattern.as_ref().map(ToString::to_string),
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Right { line, notation: Some(_) } => {
                write!(f, "right (its PC is on line {line})")
            }
            Self::Right { line, notation: None } => {
                write!(f, "right (its PC is on line {line}), but its cells do not line up")
            }
            Self::Wrong(difference) => difference.fmt(f),
            Self::NotFound => write!(f, "not found. {HOW_TO_PRINT}."),
        }
    }
}

impl Difference {
    /// Whether enough of the map is accounted for to be sure that it is of this level.
    pub(super) fn is_understood(&self) -> bool {
        let numbered = self.theirs.area.cells().filter(|&pos| self.theirs.value(pos).is_some());
        let (open, rock): (Vec<Pos>, Vec<Pos>) =
            numbered.partition(|&pos| self.hardness[pos] == OPEN);
        let keeps_to_the_rooms = rock.is_empty() && open.len() > 20;
        let adds_up = matches!(
            self.pattern,
            Some(
                Pattern::OffByConstant { .. }
                    | Pattern::NotShortest { .. }
                    | Pattern::OtherWeights { .. }
            )
        );
        self.explanation.is_some() || adds_up || keeps_to_the_rooms
    }

    fn write_cell(&self, f: &mut fmt::Formatter, title: &str, at: (Pos, isize)) -> fmt::Result {
        let (pos @ Pos { x, y }, line) = at;
        let hardness = self.hardness[pos];
        writeln!(f, "\n  {title}: y={y} x={x}, of hardness {hardness}, on line {line}")?;
        let shown = match self.theirs.cells[pos] {
            Shown::BLANK => "nothing".to_owned(),
            shown => shown.to_string(),
        };
        match self.right[pos] {
            Some(distance) => writeln!(f, "  Yours has {shown}, but its distance is {distance}.")?,
            None => writeln!(f, "  Yours has {shown}, but it cannot be reached.")?,
        }
        let theirs = |pos: Pos| self.theirs.cells[pos];
        let right = |pos: Pos| match self.right[pos] {
            Some(0) => Shown::PC,
            Some(distance) => self.theirs.notation.write(distance),
            None if self.hardness[pos] == OPEN => Shown::Char(b'X'),
            None => Shown::BLANK,
        };
        let width = self.strip(&right, y, pos).len();
        write!(f, "           {:width$}   right", "yours")?;
        for y in (y - REACH.1..=y + REACH.1).filter(|y| (0..self.right.height()).contains(y)) {
            let (theirs, right) = (self.strip(&theirs, y, pos), self.strip(&right, y, pos));
            write!(f, "\n{}", format!("    y={y:<3} {theirs} | {right}").trim_end())?;
        }
        Ok(())
    }

    /// The cells of row `y` near `centre`, spaced out, with brackets around `centre` itself.
    fn strip(&self, cell: &dyn Fn(Pos) -> Shown, y: i16, centre: Pos) -> String {
        let (width, reach) = match self.theirs.notation {
            Notation::LastDigit | Notation::Letters | Notation::LastHexDigit => (1, REACH.0),
            Notation::LastTwoDigits | Notation::Whole => (3, REACH.0 / 2),
        };
        let left = (centre.x - reach).clamp(0, self.right.width() - 2 * reach - 1);
        let gap = |x: i16| match (y == centre.y, x - centre.x) {
            (true, 0) => '[',
            (true, 1) => ']',
            _ => ' ',
        };
        let end = left + 2 * reach + 1;
        let cells = (left..end).map(|x| format!("{}{:>width$}", gap(x), cell(Pos::new(x, y))));
        format!("{}{}", joined(cells, ""), gap(end))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.wrong_cells.len() {
            0 => write!(f, "wrong: its rows and columns are exchanged")?,
            cells => write!(f, "wrong in {}", count(cells, "cell"))?,
        }
        let titles = ["first wrong cell", "wrong cell nearest the PC"];
        if !f.alternate() {
            for (title, &at) in titles.iter().zip(&self.examples) {
                self.write_cell(f, title, at)?;
            }
        }
        match &self.explanation {
            Some(exact) if exact.is_exact => {
                for mistake in &exact.mistakes {
                    write!(f, "\n  likely cause: {mistake}.")?;
                }
            }
            Some(near) => {
                for mistake in &near.mistakes {
                    write!(f, "\n  nearest known mistake: {mistake}.")?;
                }
                let percent = near.percent();
                write!(
                    f,
                    "\n  That explains {percent}% of the map, so something else is off too."
                )?;
            }
            None if self.pattern.is_some() => {}
            None => write!(f, "\n  No mistake that whomp knows gives this map.")?,
        }
        match &self.pattern {
            Some(pattern) => write!(f, "\n  pattern: {pattern}."),
            None => Ok(()),
        }
    }
}
