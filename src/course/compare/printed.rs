//! A map that was cut out of a program's output: how it writes distances, and where it is wrong.

use crate::dungeon::paths::Gait;
use crate::dungeon::{BEDROCK, Level, OPEN};
use crate::grid::{Grid, Pos, Rect};
use std::fmt;

/// A distance, or none, for each cell.
pub type Distances = Grid<Option<u16>>;

/// What a program printed for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    Char(u8),
    /// A number that is not a single digit. All huge ones are the same, and mean infinity.
    Number(i16),
}

impl Shown {
    pub const BLANK: Self = Self::Char(b' ');
    pub const PC: Self = Self::Char(b'@');
    pub const SEPARATORS: &[u8] = b" ,;|[]";

    /// A cell that takes several characters.
    pub fn of(text: &[u8]) -> Self {
        let is_content = |character: &u8| !Self::SEPARATORS.contains(character);
        let Some(start) = text.iter().position(is_content) else { return Self::BLANK };
        let text = &text[start..=text.iter().rposition(is_content).unwrap_or(start)];
        match std::str::from_utf8(text).map(str::parse::<i64>) {
            Ok(Ok(digit @ 0..=9)) => Self::Char(b'0' + digit as u8),
            Ok(Ok(number)) => Self::Number(number.clamp(-1, i16::MAX.into()) as i16),
            _ if text.contains(&b'@') => Self::PC,
            _ if text.iter().all(|&character| character == text[0]) => Self::Char(text[0]),
            _ => Self::Char(b'?'),
        }
    }

    pub fn is_any_of(self, characters: &[u8]) -> bool {
        matches!(self, Self::Char(character) if characters.contains(&character))
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Self::Char(character) if character.is_ascii_alphabetic())
    }

    /// Whether it is a number, a letter or the PC, and so may belong to a distance map.
    pub fn is_mark(self) -> bool {
        match self {
            Self::Char(character) => character.is_ascii_alphanumeric() || character == b'@',
            Self::Number(_) => true,
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Char(character) => char::from(character).fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

const LETTERS: &[u8; 62] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The distance that a letter stands for.
pub fn letter_value(letter: u8) -> u8 {
    if letter.is_ascii_lowercase() { letter - b'a' + 10 } else { letter - b'A' + 36 }
}

/// How a distance is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    LastDigit,
    /// `0-9a-zA-Z`, and the terrain beyond 61.
    Letters,
    LastHexDigit,
    LastTwoDigits,
    Whole,
}

impl Notation {
    /// How many distances it can tell apart.
    pub fn modulus(self) -> u16 {
        match self {
            Self::LastDigit => 10,
            Self::Letters => LETTERS.len() as u16,
            Self::LastHexDigit => 16,
            Self::LastTwoDigits => 100,
            Self::Whole => 1 << 15,
        }
    }

    pub fn read(self, shown: Shown) -> Option<u16> {
        match shown {
            Shown::Char(digit @ b'0'..=b'9') => Some(u16::from(digit - b'0')),
            Shown::Char(letter) if letter.is_ascii_alphabetic() && self.has_letters() => {
                Some(letter_value(letter).into()).filter(|&value| value < self.modulus())
            }
            Shown::Char(_) | Shown::Number(i16::MAX) => None,
            Shown::Number(number) => u16::try_from(number).ok(),
        }
    }

    pub fn write(self, distance: u16) -> Shown {
        match distance % self.modulus() {
            _ if !self.can_write(distance) => Shown::BLANK,
            value if value < 10 || self.has_letters() => Shown::Char(LETTERS[value as usize]),
            value => Shown::Number(value as i16),
        }
    }

    /// `to - from`, as the smallest change that could be written so.
    pub fn change(self, from: u16, to: u16) -> i32 {
        let modulus = i32::from(self.modulus());
        (i32::from(to) - i32::from(from) + modulus / 2).rem_euclid(modulus) - modulus / 2
    }

    fn has_letters(self) -> bool {
        matches!(self, Self::Letters | Self::LastHexDigit)
    }

    pub fn can_write(self, distance: u16) -> bool {
        self != Self::Letters || distance < self.modulus()
    }

    /// The notation of the cells that are `expected` to have a distance.
    fn of(cells: &Grid<Shown>, expected: &[Pos]) -> Self {
        let (mut largest, mut zeros, mut letters, mut jumps) = (0, 0, 0, 0);
        let mut is_hex = true;
        for &pos in expected {
            match cells[pos] {
                Shown::Char(b'X' | b'x') | Shown::Number(i16::MAX) => {}
                Shown::Number(number) => largest = largest.max(number),
                Shown::Char(b'0') => zeros += 1,
                Shown::Char(letter) if letter.is_ascii_alphabetic() => {
                    let next = Self::Letters.read(cells[pos.shifted(1, 0)]);
                    let step = next.map_or(0, |next| next.abs_diff(letter_value(letter).into()));
                    letters += 1;
                    is_hex &= letter.is_ascii_hexdigit();
                    jumps += usize::from(step > 6 && letter != b'f');
                }
                Shown::Char(_) => {}
            }
        }
        match largest {
            100.. => Self::Whole,
            10.. => Self::LastTwoDigits,
            // Words jump about the alphabet, a single letter may be the PC, and a few among many
            // zeros are monsters.
            _ if letters <= zeros.max(1) || 4 * jumps >= letters => Self::LastDigit,
            _ if is_hex && zeros > 1 => Self::LastHexDigit,
            _ => Self::Letters,
        }
    }
}

/// A map cut out of a program's output, with what it shows for each cell of the level.
#[derive(Clone, Debug)]
pub struct PrintedMap {
    pub cells: Grid<Shown>,
    pub notation: Notation,
    /// The cells that are judged. A frame, row numbers or a title may stand in place of the border,
    /// and blank rows at the top and the bottom may have been left out.
    pub area: Rect,
    /// Whether each line of the output held a column of the level.
    pub is_transposed: bool,
}

impl PrintedMap {
    /// The cells that are `expected` to have a distance decide the notation.
    pub fn new(mut cells: Grid<Shown>, area: Rect, expected: &[Pos], is_transposed: bool) -> Self {
        let has_capitals_first = expected.iter().any(|&pos| {
            cells[pos] == Shown::Char(b'A')
                && pos.neighbours().iter().any(|&next| cells[next].is_any_of(b"789"))
        });
        if has_capitals_first && Notation::of(&cells, expected).has_letters() {
            cells = cells.map(|shown| match shown {
                Shown::Char(letter) if letter.is_ascii_alphabetic() => Shown::Char(letter ^ 0x20),
                other => other,
            });
        }
        Self { notation: Notation::of(&cells, expected), cells, area, is_transposed }
    }

    /// The distance that a cell shows, as far as the notation tells.
    pub fn value(&self, pos: Pos) -> Option<u16> {
        self.notation.read(self.cells[pos])
    }

    pub fn shows(&self, pos: Pos, distance: u16) -> bool {
        self.value(pos) == Some(distance % self.notation.modulus())
    }

    /// What most of these cells show.
    pub fn commonest(&self, cells: impl Iterator<Item = Pos>) -> Shown {
        // A sample is enough, and far quicker to sort.
        let cells: Vec<Pos> = cells.collect();
        let sample = cells.iter().step_by(cells.len() / 100 + 1);
        let mut shown: Vec<Shown> = sample.map(|&pos| self.cells[pos]).collect();
        shown.sort_unstable();
        let longest = shown.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
        longest.map_or(Shown::BLANK, |run| run[0])
    }

    /// Whether nearly all of these cells are within one step of the cell to their right.
    pub fn is_smooth(&self, cells: &[Pos]) -> bool {
        let jumps = cells.iter().filter(|&&pos| self.gap(pos, pos.shifted(1, 0)) > Some(3));
        10 * jumps.count() <= cells.len()
    }

    /// How far apart the distances of two cells are, if both have one.
    fn gap(&self, one: Pos, other: Pos) -> Option<u32> {
        Some(self.notation.change(self.value(one)?, self.value(other)?).unsigned_abs())
    }

    /// Where the map has its PC: at its `@`, or else at the bottom of its distances.
    pub fn drawn_start(&self, level: &Level, gait: Gait) -> Option<Pos> {
        let mut cells = self.area.cells().chain(self.cells.area().cells());
        let at_sign = cells.find(|&pos| self.cells[pos] == Shown::PC);
        at_sign.or_else(|| self.lowest(level, gait).next())
    }

    /// The cells that the distances seem to be counted from.
    pub fn lowest(&self, level: &Level, gait: Gait) -> impl Iterator<Item = Pos> {
        self.area.cells().filter(move |&pos| self.is_lowest(level, gait, pos))
    }

    /// Whether `pos` has a 0 that is alone, or from which smooth distances lead away.
    pub fn starts_at_zero(&self, pos: Pos, cells: &[Pos]) -> bool {
        let numbered =
            Vec::from_iter(cells.iter().copied().filter(|&pos| self.value(pos).is_some()));
        let is_near = |next: Pos| matches!(self.value(next), Some(1..=3));
        let has_only_zero =
            numbered == [pos] && pos.neighbours().iter().all(|&next| !self.cells[next].is_letter());
        self.value(pos) == Some(0)
            && (has_only_zero
                || pos.neighbours().into_iter().any(is_near)
                    && self.is_smooth(&numbered)
                    && 5 * numbered.len() > cells.len())
    }

    /// Whether `pos` has a 0 or a sign of its own, and each of its neighbours is one step away.
    pub fn is_lowest(&self, level: &Level, gait: Gait, pos: Pos) -> bool {
        if self.value(pos) > Some(0) || self.cells[pos].is_any_of(b" .#X") {
            return false;
        }
        let neighbours = pos.neighbours().into_iter();
        let is_numbered =
            |&next: &Pos| gait.admits(level.hardness()[next]) && self.cells[next] != Shown::PC;
        let mut neighbours = neighbours.filter(is_numbered);
        let is_one_step = |next: Pos| matches!(self.value(next), Some(1..=3));
        neighbours.next().is_some_and(is_one_step) && neighbours.all(is_one_step)
    }

    /// The cells that do not show `map`, row by row.
    ///
    /// The start may be `0` or any sign, and stairs or a few monsters may hide a distance. A cell
    /// without a distance may show anything but one, or else an infinity: a number that most cells
    /// of its kind have.
    pub fn wrong_cells(&self, level: &Level, map: &Distances) -> Vec<Pos> {
        let mut wrong = Vec::new();
        // Open cells, rock, bedrock, and cells too far for the notation.
        let mut without_distance = [const { Vec::new() }; 4];
        for pos in self.area.cells() {
            let shown = self.cells[pos];
            match (map[pos], level.hardness()[pos]) {
                (Some(distance), _) if self.shows(pos, distance) => {}
                (Some(0), _) if shown.is_letter() || self.value(pos).is_none() => {}
                (Some(_), OPEN) if shown.is_any_of(b"<>") => {}
                (Some(distance), _) if self.notation.can_write(distance) => wrong.push(pos),
                (Some(_), _) => without_distance[3].push(pos),
                (None, OPEN) => without_distance[0].push(pos),
                (None, BEDROCK) => without_distance[2].push(pos),
                (None, _) => without_distance[1].push(pos),
            }
        }
        let is_monster = |&pos: &Pos| {
            let shown = self.cells[pos];
            level.is_open(pos)
                && shown.is_letter()
                && !shown.is_any_of(b"Xx")
                && self.value(pos).is_none()
        };
        let open_cells = self.area.cells().filter(|&pos| level.is_open(pos)).count();
        if 10 * wrong.iter().copied().filter(is_monster).count() <= open_cells {
            wrong.retain(|pos| !is_monster(pos));
        }
        for cells in without_distance {
            let numbered = Vec::from_iter(cells.iter().filter(|&&pos| self.value(pos).is_some()));
            let is_infinity = 2 * numbered.len() > cells.len()
                && numbered.iter().all(|&&pos| self.cells[pos] == self.cells[*numbered[0]]);
            if !is_infinity {
                wrong.extend(numbered);
            }
        }
        wrong.extend(self.numbered_border().into_iter().filter(|&pos| map[pos].is_none()));
        wrong.sort_by_key(|pos| (pos.y, pos.x));
        wrong
    }

    /// The left and right border, if both go on with the distances beside them.
    fn numbered_border(&self) -> Vec<Pos> {
        let mut border = Vec::new();
        for (x, inwards) in [(0, 1), (self.cells.width() - 1, -1)] {
            let side = Vec::from_iter(Rect { x, width: 1, ..self.area }.cells());
            let goes_on =
                |&pos: &Pos| matches!(self.gap(pos, pos.shifted(inwards, 0)), Some(0..=4));
            let varies = side.iter().any(|&pos| self.cells[pos] != self.cells[side[0]]);
            if !varies || !side.iter().all(goes_on) {
                return Vec::new();
            }
            border.extend(side);
        }
        border
    }
}
