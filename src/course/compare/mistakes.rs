//! The mistakes that students' programs often make, and a path search that makes them on purpose.

use super::output::{Distances, PrintedMap};
use crate::dungeon::paths::Gait;
use crate::dungeon::{Level, Weighting};
use crate::grid::{Dir, Pos};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A way in which a program's distance maps go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("four neighbours. Step to all eight; a diagonal costs the same")]
    FourNeighbours,
    #[error("paying for the cell entered. Counting out from the PC, pay for the cell left")]
    PaysForCellEntered,
    /// It weighs hardness as these other terms do.
    #[error(
        "another term's weights. In this file's term, hardness 170 weighs {}, not {}",
        other(*.0).weight(170), .0.weight(170)
    )]
    OtherWeights(Weighting),
    #[error("every step costs 1. Rock weighs 1, 2 or 3 by its hardness")]
    NoWeights,
    /// It keeps distances in a type whose largest value is this.
    #[error("distances kept in a byte. They pass {0} here, so use an int")]
    Byte(u16),
    /// It starts from here, which is the PC with x and y swapped.
    #[error("x and y swapped. Yours starts from y={} x={}; a file stores x first", .0.y, .0.x)]
    SwappedStart(Pos),
    #[error("another start. Yours is from y={y} x={x}; if you meant that, add --pc {0}", y = .0.y, x = .0.x)]
    OtherStart(Pos),
    #[error("x and y swapped. Each line of yours is a column of the level")]
    Transposed,
}

/// Which of the `found` maps the fewest mistakes reproduce, and those mistakes.
pub fn explain(
    level: &Level,
    you: Pos,
    gait: Gait,
    found: &[PrintedMap],
) -> Option<(usize, Vec<Mistake>)> {
    let drawn = found.first().and_then(PrintedMap::drawn_start);
    for mut mistakes in candidates(level, you, gait, drawn) {
        let map = flood(level, you, gait, &mistakes);
        for (index, printed) in found.iter().enumerate() {
            if !printed.shows(level, &map, you) {
                let Some(mistake) = overflow(printed, level, &map, you) else { continue };
                mistakes.push(mistake);
            }
            if printed.is_transposed {
                mistakes.push(Mistake::Transposed);
            }
            return Some((index, mistakes));
        }
    }
    None
}

/// Every set of mistakes that a flood can make together, the smallest first.
fn candidates(level: &Level, you: Pos, gait: Gait, drawn: Option<Pos>) -> Vec<Vec<Mistake>> {
    let is_elsewhere = |&pos: &Pos| pos != you && level.tiles().interior().contains(pos);
    let swapped = Some(Pos::new(you.y, you.x)).filter(is_elsewhere).map(Mistake::SwappedStart);
    let drawn = drawn.filter(is_elsewhere).map(Mistake::OtherStart);
    // A set takes at most one mistake from each of these.
    let mut choices =
        vec![vec![Mistake::FourNeighbours], swapped.into_iter().chain(drawn).collect()];
    if gait == Gait::Tunnelling {
        choices.push(vec![Mistake::PaysForCellEntered]);
        choices.push(vec![Mistake::OtherWeights(other(level.weighting())), Mistake::NoWeights]);
    }
    let mut sets = vec![Vec::new()];
    for choice in choices {
        let without = sets.clone();
        for mistake in choice {
            sets.extend(without.iter().map(|set| [&set[..], &[mistake]].concat()));
        }
    }
    sets.sort_by_key(Vec::len);
    sets
}

/// What a byte does past its largest value depends on the program: it wraps, sticks or stops the
/// flood. All of them leave the nearer cells right, and most of the farther ones wrong.
fn overflow(printed: &PrintedMap, level: &Level, map: &Distances, you: Pos) -> Option<Mistake> {
    /// The costliest step, which is how far short of the limit a sum can first overflow.
    const STEP: u16 = 3;
    let is_too_far = |most: &u16| {
        let mut wrong = 0;
        for pos in printed.wrong_cells(level, map, you) {
            if map[pos].is_none_or(|distance| distance + STEP < *most) {
                return false;
            }
            wrong += 1;
        }
        let beyond = map.find_all(|distance| distance > Some(*most)).count();
        beyond > 0 && 2 * wrong > beyond
    };
    [255, 127].into_iter().find(is_too_far).map(Mistake::Byte)
}

/// Dijkstra's algorithm as a student writes it. The game's own flood has no way to go wrong.
fn flood(level: &Level, you: Pos, gait: Gait, mistakes: &[Mistake]) -> Distances {
    let (mut start, mut dirs, mut weighting) = (you, &Dir::ALL[..], level.weighting());
    for &mistake in mistakes {
        match mistake {
            Mistake::FourNeighbours => dirs = &Dir::STRAIGHT,
            Mistake::OtherWeights(theirs) => weighting = theirs,
            Mistake::SwappedStart(pos) | Mistake::OtherStart(pos) => start = pos,
            _ => {}
        }
    }
    let is_weighted = gait == Gait::Tunnelling && !mistakes.contains(&Mistake::NoWeights);
    let weights =
        level.hardness().map(|hardness| if is_weighted { weighting.weight(hardness) } else { 1 });
    let pays_on_entry = mistakes.contains(&Mistake::PaysForCellEntered);

    let mut map = level.tiles().map(|_| None);
    map[start] = Some(0);
    let mut queue = BinaryHeap::from([Reverse((0, start.x, start.y))]);
    while let Some(Reverse((distance, x, y))) = queue.pop() {
        let from = Pos::new(x, y);
        for to in dirs.iter().map(|&dir| from + dir) {
            let offer = distance + u16::from(weights[if pays_on_entry { to } else { from }]);
            if gait.weight(level, level.hardness()[to]) > 0
                && map[to].is_none_or(|known| offer < known)
            {
                map[to] = Some(offer);
                queue.push(Reverse((offer, to.x, to.y)));
            }
        }
    }
    map
}

fn other(weighting: Weighting) -> Weighting {
    match weighting {
        Weighting::UntilSpring2017 => Weighting::FromFall2017,
        Weighting::FromFall2017 => Weighting::UntilSpring2017,
    }
}
