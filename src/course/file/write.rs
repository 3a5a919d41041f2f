//! Writes a level as one term's programs expect it, and says what had to change to make it fit.

use super::fault::cell;
use super::layout::{Layout, List, SIZE_LIMIT, StoredLevel};
use super::read;
use crate::course::term::Term;
use crate::dice::Dice;
use crate::dungeon::{BEDROCK, OPEN};
use crate::grid::{Grid, Pos};
use crate::text::count;
use std::str::FromStr;

/// A layout and the marker to write it under. Terms after 2019 share a layout but not a marker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileFormat {
    layout: Layout,
    /// What follows `RLG327` in the marker.
    term: String,
}

impl FileFormat {
    /// The format of the first term that used `layout`.
    pub fn of(layout: Layout) -> Self {
        let term = match layout {
            Layout::S2016 | Layout::F2016 | Layout::F2017 => String::new(),
            Layout::S2019Draft => format!("-{}", Layout::S2019),
            _ => format!("-{layout}"),
        };
        Self { layout, term }
    }

    /// The format in which a term's programs write.
    pub fn of_term(term: Term) -> Self {
        match term.rules().layout {
            Layout::S2019 => Self { layout: Layout::S2019, term: format!("-{term}") },
            layout => Self::of(layout),
        }
    }

    /// The text that a file starts with.
    pub fn marker(&self) -> String {
        format!("RLG327{}", self.term)
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The bytes of a level that fits the layout. What the layout has no place for is left out.
    pub(super) fn encode(&self, stored: &StoredLevel) -> Vec<u8> {
        let layout = self.layout;
        assert_eq!((stored.hardness.width(), stored.hardness.height()), layout.size());
        let position = |pos: &Pos| [pos.x as u8, pos.y as u8];
        let count = |count: usize| {
            (count as u16).to_be_bytes().into_iter().skip(2 - layout.count_length().unwrap_or(0))
        };
        let mut body = Vec::new();
        if layout.stores_you() {
            body.extend(position(&stored.you.unwrap_or_default()));
        }
        body.extend(stored.hardness.rows(layout.stored_area()).flatten());
        body.extend(count(stored.rooms.len()));
        body.extend(stored.rooms.iter().flat_map(|&room| layout.room_bytes(room)));
        if layout.stores_stairs() {
            for stairs in [&stored.up, &stored.down] {
                body.extend(count(stairs.len()));
                body.extend(stairs.iter().flat_map(position));
            }
        }
        read::with_header(self.term.as_bytes(), &body)
    }
}

/// Reads a layout's name, a later term or a whole marker, in any case and with any spaces or hyphens.
impl FromStr for FileFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_uppercase().replace([' ', '-', '_'], "");
        let name = name.strip_prefix("RLG327").unwrap_or(&name);
        match name.parse() {
            Ok(term) => Ok(Self::of_term(term)),
            Err(_) if name == "S2019DRAFT" => Ok(Self::of(Layout::S2019Draft)),
            Err(_) => Err(format!(
                "the layouts are {}, or a later term such as S2025",
                Layout::ALL.map(|layout| layout.to_string()).join(", ")
            )),
        }
    }
}

/// Why a level cannot be written in a layout.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ConvertError {
    #[error(
        "the level does not fit {layout}, which is {}x{}: it reaches {}",
        layout.size().0, layout.size().1, cell(beyond)
    )]
    TooWide { layout: Layout, beyond: Pos },
    #[error("the level does not fit {layout}, which can count {most} {list}s: it has {listed}")]
    TooMany { layout: Layout, list: List, listed: usize, most: usize },
    #[error("{0} needs a position for the PC, but the level has no open cell")]
    NoOpenCell(Layout),
    #[error("the file would be larger than the limit of {} KiB", SIZE_LIMIT / 1024)]
    TooLarge,
}

/// The repaired `stored` as the layout `to` can store it, and a sentence for each change.
pub fn fit(
    mut stored: StoredLevel,
    from: Layout,
    to: Layout,
    dice: &mut Dice,
) -> Result<(StoredLevel, Vec<String>), ConvertError> {
    check_counts(&stored, to)?;
    let mut changes = Vec::from_iter(resize(&mut stored, to)?);
    match (stored.you, to.stores_you()) {
        (Some(you), false) => {
            changes.push(format!("{to} cannot hold the PC's position, which was {}", cell(&you)));
        }
        (None, true) => {
            let start = stored.level(to.weighting()).pick_start(dice);
            let you = start.ok_or(ConvertError::NoOpenCell(to))?;
            stored.you = Some(you);
            changes.push(format!("{to} needs a PC, so it is at {}; --pc Y,X chooses", cell(&you)));
        }
        _ => {}
    }
    let stairs = stored.up.len() + stored.down.len();
    if stairs > 0 && !to.stores_stairs() {
        changes.push(format!("{to} cannot hold stairs: {} lost", count(stairs, "staircase")));
    } else if to.stores_stairs() && !from.stores_stairs() {
        changes.push(format!("{from} has no stairs, so both lists of stairs are empty"));
    }
    let weighs_otherwise =
        |&hardness: &u8| from.weighting().weight(hardness) != to.weighting().weight(hardness);
    if let Some(hardness) = stored.hardness.cells().iter().copied().find(weighs_otherwise) {
        let [before, after] = [from, to].map(|layout| layout.weighting().weight(hardness));
        changes.push(format!(
            "hardness {hardness} weighs {after} in {to} and {before} in {from}, \
             so the tunnelling map may change"
        ));
    }
    Ok((stored, changes))
}

fn check_counts(stored: &StoredLevel, layout: Layout) -> Result<(), ConvertError> {
    let Some(most) = layout.count_length().map(|bytes| (1 << (8 * bytes)) - 1) else {
        return Ok(());
    };
    let lists = [
        (List::Rooms, stored.rooms.len()),
        (List::Up, stored.up.len()),
        (List::Down, stored.down.len()),
    ];
    match lists.into_iter().find(|&(_, listed)| listed > most) {
        Some((list, listed)) => Err(ConvertError::TooMany { layout, list, listed, most }),
        None => Ok(()),
    }
}

/// Keeps the top left corner, so that no position changes. New cells are rock that cannot be dug.
fn resize(stored: &mut StoredLevel, layout: Layout) -> Result<Option<String>, ConvertError> {
    let (width, height) = layout.size();
    let (old, mut new) = (&stored.hardness, Grid::filled(width, height, BEDROCK));
    if old.area() == new.area() {
        return Ok(None);
    }
    let corners =
        stored.rooms.iter().map(|room| Pos::new(room.x + room.width - 1, room.y + room.height - 1));
    let outside = old
        .find_all(|hardness| hardness == OPEN)
        .chain(corners)
        .filter(|&pos| !new.interior().contains(pos));
    if let Some(beyond) = outside.max_by_key(|pos| pos.x + pos.y) {
        return Err(ConvertError::TooWide { layout, beyond });
    }
    for pos in new.interior().cells() {
        new[pos] = old.get(pos).unwrap_or(BEDROCK);
    }
    let change = if width < old.width() {
        format!("{layout} is {width}x{height}, so the rock beyond that is lost")
    } else {
        format!("{layout} is {width}x{height}, so hardness 255 fills the right and the bottom")
    };
    stored.hardness = new;
    Ok(Some(change))
}
