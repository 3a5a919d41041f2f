//! Makes a level suit another layout, and says what that costs.

use super::fault::cell;
use super::layout::{Layout, List, SIZE_LIMIT};
use super::survey::Survey;
use crate::dice::Dice;
use crate::dungeon::{BEDROCK, OPEN};
use crate::grid::{Grid, Pos};
use crate::text::count;

/// Why a level cannot be written in a layout.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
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

/// The repaired `survey` as the layout `to` can store it, and a sentence for each change.
pub fn fit(
    mut survey: Survey,
    from: Layout,
    to: Layout,
    dice: &mut Dice,
) -> Result<(Survey, Vec<String>), Misfit> {
    check_counts(&survey, to)?;
    let mut changes = Vec::from_iter(resize(&mut survey, to)?);
    match (survey.you, to.stores_you()) {
        (Some(you), false) => {
            changes.push(format!("{to} cannot hold the PC's position, which was {}", cell(&you)));
        }
        (None, true) => {
            let start = survey.level(to.weighting()).pick_start(dice);
            let you = *survey.you.insert(start.ok_or(Misfit::NoOpenCell(to))?);
            changes.push(format!("{to} needs a PC, so it is at {}; --pc Y,X chooses", cell(&you)));
        }
        _ => {}
    }
    let stairs = survey.up.len() + survey.down.len();
    if stairs > 0 && !to.stores_stairs() {
        changes.push(format!("{to} cannot hold stairs: {} lost", count(stairs, "staircase")));
    } else if to.stores_stairs() && !from.stores_stairs() {
        changes.push(format!("{from} has no stairs, so both lists of stairs are empty"));
    }
    let weighs_otherwise = |&it: &u8| from.weighting().weight(it) != to.weighting().weight(it);
    if let Some(hardness) = survey.hardness.cells().iter().copied().find(weighs_otherwise) {
        let [before, after] = [from, to].map(|it| it.weighting().weight(hardness));
        changes.push(format!(
            "hardness {hardness} weighs {after} in {to} and {before} in {from}, \
             so the tunnelling map may change"
        ));
    }
    Ok((survey, changes))
}

fn check_counts(survey: &Survey, layout: Layout) -> Result<(), Misfit> {
    let Some(most) = layout.count_length().map(|bytes| (1 << (8 * bytes)) - 1) else {
        return Ok(());
    };
    let lists = [
        (List::Rooms, survey.rooms.len()),
        (List::Up, survey.up.len()),
        (List::Down, survey.down.len()),
    ];
    match lists.into_iter().find(|&(_, listed)| listed > most) {
        Some((list, listed)) => Err(Misfit::TooMany { layout, list, listed, most }),
        None => Ok(()),
    }
}

/// Keeps the top left corner, so that no position changes. New cells are rock that cannot be dug.
fn resize(survey: &mut Survey, layout: Layout) -> Result<Option<String>, Misfit> {
    let (width, height) = layout.size();
    let (old, mut new) = (&survey.hardness, Grid::filled(width, height, BEDROCK));
    if old.area() == new.area() {
        return Ok(None);
    }
    let corners = survey.rooms.iter().map(|it| Pos::new(it.x + it.width - 1, it.y + it.height - 1));
    let outside =
        old.find_all(|it| it == OPEN).chain(corners).filter(|&it| !new.interior().contains(it));
    if let Some(beyond) = outside.max_by_key(|it| it.x + it.y) {
        return Err(Misfit::TooWide { layout, beyond });
    }
    for pos in new.interior().cells() {
        new[pos] = old.get(pos).unwrap_or(BEDROCK);
    }
    let change = if width < old.width() {
        format!("{layout} is {width}x{height}, so the rock beyond that is lost")
    } else {
        format!("{layout} is {width}x{height}, so hardness 255 fills the right and the bottom")
    };
    survey.hardness = new;
    Ok(Some(change))
}
