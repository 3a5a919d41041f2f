//! The terms in which the course has run, and the one table of what differs between them.

use super::file::Layout;
use crate::dice::Dice;
use crate::dungeon::{Level, Weighting, generate};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A spring or a fall, such as `S2025`. Games store it by that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Term {
    year: u16,
    is_fall: bool,
}

/// What one term's assignments ask for.
#[derive(Debug, PartialEq)]
pub struct TermRules {
    /// The row holds from this term until the next row's.
    pub since: Term,
    /// Of its dungeon files. It also gives the size of a level.
    pub layout: Layout,
    pub weighting: Weighting,
    /// Whether a distance is printed as one of `0-9a-zA-Z`, in place of its last digit.
    pub prints_letters: bool,
    pub fewest_rooms: usize,
    /// Its width and its height.
    pub smallest_room: (i16, i16),
    /// How many cells you see in fog.
    pub light: i16,
    /// Whether `m` lists the monsters.
    pub has_monster_list: bool,
    /// Whether `.` rests.
    pub has_dot_to_rest: bool,
    /// Whether, in assignment 1.09, `L` starts a cursor and `t` describes the monster under it.
    pub has_look_cursor: bool,
    /// Whether every description must have `RRTY`, and an object's `ART`. If not, none may.
    pub has_rarity: bool,
}

/// Oldest first. S2025 still agrees with the last row in every cell.
/// `docs/dungeon.md` says which cells are borrowed from a neighbouring term.
#[rustfmt::skip]
pub static TERMS: [TermRules; 7] = {
    use Weighting::{FromFall2017 as NEW, UntilSpring2017 as OLD};
    [
        //   since         layout         weights letters rooms room  light  m      .      L, t   RRTY
        row((spring(2016), Layout::S2016, OLD,    true),  (5,  3, 2), 3,    [true,  false, false], false),
        row((fall(2016),   Layout::F2016, OLD,    true),  (6,  4, 3), 3,    [true,  false, false], false),
        row((spring(2017), Layout::S2017, OLD,    false), (10, 7, 5), 5,    [false, false, false], false),
        row((fall(2017),   Layout::F2017, NEW,    false), (5,  3, 2), 3,    [true,  false, false], false),
        row((spring(2018), Layout::S2018, NEW,    false), (5,  3, 2), 3,    [true,  true,  true],  true),
        row((fall(2018),   Layout::F2018, NEW,    false), (5,  3, 2), 3,    [true,  true,  true],  true),
        row((spring(2019), Layout::S2019, NEW,    false), (6,  4, 3), 3,    [true,  true,  true],  true),
    ]
};

const fn spring(year: u16) -> Term {
    Term { year, is_fall: false }
}

const fn fall(year: u16) -> Term {
    Term { year, is_fall: true }
}

const fn row(
    (since, layout, weighting, prints_letters): (Term, Layout, Weighting, bool),
    (fewest_rooms, room_width, room_height): (usize, i16, i16),
    light: i16,
    [has_monster_list, has_dot_to_rest, has_look_cursor]: [bool; 3],
    has_rarity: bool,
) -> TermRules {
    TermRules {
        since,
        layout,
        weighting,
        prints_letters,
        fewest_rooms,
        smallest_room: (room_width, room_height),
        light,
        has_monster_list,
        has_dot_to_rest,
        has_look_cursor,
        has_rarity,
    }
}

impl Term {
    pub fn rules(self) -> &'static TermRules {
        TERMS.iter().rfind(|row| row.since <= self).expect("no term is older than the first row")
    }

    /// The first term that used a layout.
    pub fn of_layout(layout: Layout) -> Self {
        let layout = if layout == Layout::S2019Draft { Layout::S2019 } else { layout };
        TERMS.iter().find(|row| row.layout == layout).expect("each layout has a term").since
    }

    /// A new level of this term's size.
    pub fn generate(self, dice: &mut Dice) -> Level {
        let (width, height) = self.rules().layout.size();
        generate::sized(width, height, dice).with_weighting(self.rules().weighting)
    }
}

/// Spring 2017, whose assignment the dungeon is.
impl Default for Term {
    fn default() -> Self {
        spring(2017)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.is_fall { 'F' } else { 'S' }, self.year)
    }
}

/// Reads `S2025`, `f2018`, `Spring 2025` or a file's whole marker.
impl FromStr for Term {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.to_ascii_uppercase().replace([' ', '-', '_'], "");
        let name = name.strip_prefix("RLG327").unwrap_or(&name);
        let season = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        match (season, name[season.len()..].parse()) {
            ("S" | "SPRING", Ok(year @ 2016..=9999)) => Ok(spring(year)),
            ("F" | "FALL", Ok(year @ 2016..=9999)) => Ok(fall(year)),
            _ => Err("a term is S for spring or F for fall and a year from 2016 on, such as S2025"),
        }
    }
}

impl TryFrom<String> for Term {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Term> for String {
    fn from(term: Term) -> String {
        term.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_term_takes_the_last_row() {
        for (name, since) in [("f2016", "F2016"), ("Fall 2021", "S2019"), ("RLG327-S2018", "S2018")]
        {
            assert_eq!(name.parse::<Term>().unwrap().rules().since.to_string(), since);
        }
        for name in ["", "2025", "F2015", "S25", "W2020", "S99999", "S2019-draft"] {
            assert!(name.parse::<Term>().is_err(), "{name}");
        }
    }
}
