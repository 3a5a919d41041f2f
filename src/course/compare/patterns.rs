//! What the wrong cells of a map have in common, for when no known mistake gives its digits.

use super::clues::{Clues, Weights};
use super::printed::{Distances, PrintedMap, Shown};
use crate::grid::Pos;
use crate::text::count;

/// Fewer wrong cells than this are too few to show how a search went.
const ENOUGH: usize = 4;
const ALSO_PAYS_ON_ENTRY: &str = ". It also pays for the cell entered, in place of the cell left";

/// How a map is wrong, whatever the line of code behind it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Pattern {
    #[error(
        "the search never spread. No cell but the PC got a distance, so it stopped at once; \
         check that the PC enters the queue at 0, and the test that lowers a neighbour"
    )]
    NeverSpread,
    #[error(
        "every cell shows 0. Either no distance was stored, or a step costs nothing; \
         an open cell weighs 1, where hardness / 85 alone gives 0"
    )]
    AllZero,
    #[error("distances past 9 are printed as '0' + distance. Print distance % 10")]
    PastNine,
    #[error(
        "distances inside the rock. Walkers keep to cells of hardness 0, and other cells stay blank"
    )]
    IntoRock,
    #[error(
        "other weights. The whole map follows from paying {weights}{}",
        if *pays_on_entry { ALSO_PAYS_ON_ENTRY } else { "" }
    )]
    OtherWeights { weights: Weights, pays_on_entry: bool },
    #[error("the map is cut short. It is right until y={0}; flush stdout, and look for a crash")]
    CutShort(i16),
    #[error(
        "the search stopped early. Of the cells that can be reached, {missing} got no distance{}",
        farthest.map(|farthest| format!(", and none beyond {farthest} got one")).unwrap_or_default()
    )]
    StoppedEarly { missing: usize, farthest: Option<u16> },
    #[error(
        "off by a constant. In {percent}% of the cells, yours is the right distance {offset:+}; \
         the PC is at 0, and its neighbours at 1"
    )]
    OffByConstant { offset: i32, percent: usize },
    #[error(
        "distances for cells that cannot be reached. All the others are right; \
         never step from a cell that is still at infinity, as adding to it overflows"
    )]
    Unreachable,
    #[error(
        "ways that are not the shortest. Each cell follows from a neighbour, but there is a better \
         one for {}; check the order of the queue, and that a lowered cell moves up in it{}",
        count(*cells, "cell"),
        if *pays_on_entry { ALSO_PAYS_ON_ENTRY } else { "" }
    )]
    NotShortest { cells: usize, pays_on_entry: bool },
    #[error(
        "an edge is left out. Only cells beside the border got no distance; check the bounds of \
         your loops"
    )]
    Edge,
    #[error("right up to distance {0}, and wrong in {1}% of the cells beyond")]
    RightUpTo(u16, usize),
}

/// The first pattern that the `wrong` cells fit.
pub fn find(clues: &Clues, wrong: &[Pos], is_cut_short: bool) -> Option<Pattern> {
    let Clues { level, gait, printed, right } = *clues;
    let is_in_rock =
        |&&pos: &&Pos| !gait.admits(level.hardness()[pos]) && printed.area.contains(pos);
    if wrong.iter().filter(is_in_rock).count() >= 4 * ENOUGH {
        return Some(Pattern::IntoRock);
    }
    let needs_a_distance = |distance: u16| distance > 0 && printed.notation.can_write(distance);
    let cells = Vec::from_iter(right.find_all(|distance| distance.is_some_and(needs_a_distance)));
    let wrong = Vec::from_iter(wrong.iter().copied().filter(|&pos| right[pos].is_some()));
    let Some(first) = wrong.first() else {
        return (!printed.is_transposed && cells.len() > ENOUGH).then_some(Pattern::Unreachable);
    };
    if wrong.len() < ENOUGH {
        return None;
    }

    let is_past_nine = |pos: &&Pos| {
        let code = right[**pos].and_then(|distance| u8::try_from(distance + u16::from(b'0')).ok());
        code.is_some_and(|code| printed.cells[**pos] == Shown::Char(code))
    };
    if 2 * wrong.iter().filter(is_past_nine).count() > wrong.len() {
        return Some(Pattern::PastNine);
    }

    // An infinity may be printed as a digit, which then fills most of the wrong cells.
    let usual = printed.commonest(wrong.iter().copied());
    let usual_cells = wrong.iter().filter(|&&pos| printed.cells[pos] == usual).count();
    let is_infinity = 2 * usual_cells > wrong.len() && usual_cells > 4 * ENOUGH;
    let is_missing =
        |pos: &&Pos| printed.value(**pos).is_none() || is_infinity && printed.cells[**pos] == usual;
    let missing = wrong.iter().filter(is_missing).count();
    if cells.iter().all(|pos| is_missing(&pos)) {
        let is_zero = printed.notation.read(usual) == Some(0);
        return Some(if is_zero { Pattern::AllZero } else { Pattern::NeverSpread });
    }
    let inner = right.interior().grown(-1);
    if 2 * missing > wrong.len() && wrong.iter().filter(is_missing).all(|&pos| !inner.contains(pos))
    {
        return Some(Pattern::Edge);
    }
    let mut rest = cells.iter().filter(|pos| (pos.y, pos.x) >= (first.y, first.x));
    if is_cut_short && rest.all(|&pos| printed.cells[pos] == Shown::BLANK) {
        return Some(Pattern::CutShort(first.y));
    }
    if 2 * missing > wrong.len() {
        let reached = cells.iter().filter(|pos| !is_missing(pos));
        let farthest = reached.filter_map(|&pos| right[pos]).max();
        let farthest = farthest.filter(|&far| cells.iter().any(|&pos| right[pos] > Some(far)));
        return Some(Pattern::StoppedEarly { missing, farthest });
    }
    let other_weights = |pays_on_entry| {
        Some(Pattern::OtherWeights { weights: clues.weights(pays_on_entry)?, pays_on_entry })
    };
    off_by_constant(printed, right, &cells)
        .or_else(|| [false, true].into_iter().find_map(other_weights))
        .or_else(|| not_shortest(clues, &cells, false))
        .or_else(|| not_shortest(clues, &cells, true))
        .or_else(|| {
            let nearest = wrong.iter().filter_map(|&pos| right[pos]).min()?;
            let beyond = cells.iter().filter(|&&pos| right[pos] >= Some(nearest)).count();
            let percent = (100 * wrong.len()).div_ceil(beyond.max(wrong.len()));
            (nearest > 2).then(|| Pattern::RightUpTo(nearest - 1, percent))
        })
}

fn off_by_constant(printed: &PrintedMap, right: &Distances, cells: &[Pos]) -> Option<Pattern> {
    let offset = |&pos: &Pos| Some(printed.notation.change(right[pos]?, printed.value(pos)?));
    let mut offsets: Vec<i32> = cells.iter().filter_map(offset).collect();
    offsets.sort_unstable();
    let commonest = offsets.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    let (offset, percent) = (commonest[0], 100 * commonest.len() / cells.len());
    (offset != 0 && percent >= 85).then_some(Pattern::OffByConstant { offset, percent })
}

/// A queue that is out of order still adds each step up rightly. How it goes wrong depends on the
/// heap, so it cannot be made on purpose.
fn not_shortest(clues: &Clues, cells: &[Pos], pays_on_entry: bool) -> Option<Pattern> {
    let (mut unfounded, mut too_far) = (0, 0);
    for &pos in cells.iter().filter(|&&pos| clues.printed.value(pos).is_some()) {
        // By how much the way through each neighbour is shorter.
        let saving = |next: Pos| {
            let weight = clues.weight(if pays_on_entry { pos } else { next });
            clues.saving(next, pos, weight)
        };
        let savings = pos.neighbours().map(saving);
        unfounded += usize::from(!savings.contains(&Some(0)));
        too_far += usize::from(savings.iter().any(|saving| matches!(saving, Some(1..=3))));
    }
    (too_far > 0 && 30 * unfounded <= too_far)
        .then_some(Pattern::NotShortest { cells: too_far, pays_on_entry })
}
