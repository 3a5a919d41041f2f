//! The mistakes that students' programs often make, and a path search that makes them on purpose.

use super::clues::{Clues, Dirs};
use super::printed::{Distances, PrintedMap};
use crate::dungeon::paths::Gait;
use crate::dungeon::{BEDROCK, Level, OPEN, Tile, Weighting};
use crate::grid::{Dir, Pos};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many of the best guesses are tried with one mistake more, in each round.
const GUESSES_KEPT: [usize; 3] = [1, 4, 1];
/// The least share of a map, in percent, that a mistake must explain to be named as the nearest.
const LEAST_SHARE: usize = 70;

/// A way in which a program's distance maps go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("four neighbours. Step to all eight; a diagonal costs the same")]
    FourNeighbours,
    #[error("not all eight neighbours. The search never steps by {0}")]
    MissingNeighbours(Dirs),
    #[error("dearer diagonals. A diagonal step costs the same as a straight one")]
    DearerDiagonals { doubled: bool },
    #[error("paying for the cell entered. Counting out from the PC, pay for the cell left")]
    PaysForCellEntered,
    #[error("paying for both cells. Counting out from the PC, pay only for the cell left")]
    PaysForBothCells,
    /// It weighs hardness as these other terms do.
    #[error(
        "another term's weights. In this file's term, hardness 170 weighs {}, not {}",
        other(*.0).weight(170), .0.weight(170)
    )]
    OtherWeights(Weighting),
    /// Its weights 2 and 3 start at the first two hardnesses, and should start at the others.
    #[error(
        "misplaced boundaries. Yours weighs 2 from hardness {0} and 3 from {1}, not from 85 and {2}"
    )]
    Boundaries(u8, u8, u8),
    #[error("every step costs 1. Rock weighs 1, 2 or 3 by its hardness")]
    NoWeights,
    #[error("weights of hardness / 85 without the 1. A step costs 1 + hardness / 85")]
    WeightsFromZero,
    #[error("rock weighs hardness / 85 without the 1. A step costs 1 + hardness / 85")]
    RockFromZero,
    #[error("rock weighs hardness / 85, but at least 1. A step costs 1 + hardness / 85")]
    RockAtLeastOne,
    #[error("rock weighs 1 too much. Up to hardness 84, it costs the same as an open cell")]
    HeavyRock,
    #[error("weights of 1 + hardness / {0}. Divide by 85")]
    Divisor(u8),
    #[error("the hardness itself as the weight. A step costs 1, 2 or 3")]
    HardnessAsWeight { plus: u8 },
    #[error("the first offer is final. Lower a cell's distance when a shorter way turns up")]
    FirstOfferIsFinal,
    #[error("a plain queue. With weights, take the nearest cell next, and not the oldest")]
    PlainQueue,
    #[error("walking through rock. Walkers keep to cells of hardness 0")]
    WalksThroughRock,
    #[error("the tunnelling map's rules. Walkers keep to cells of hardness 0")]
    WalkerTunnels,
    #[error("no tunnelling. Tunnellers enter every cell that is softer than 255")]
    NeverTunnels,
    #[error("corridors are never entered. Every cell of hardness 0 is open")]
    AvoidsCorridors,
    #[error("stairs are never entered. Every cell of hardness 0 is open")]
    AvoidsStairs,
    #[error("hardness 254 is never entered. Only 255 cannot be dug")]
    Avoids254,
    #[error("tunnelling into the border. Hardness 255 cannot be dug")]
    EntersBedrock,
    /// It keeps distances in a type whose largest value is this.
    #[error("distances kept in a byte. They pass {0} here, so use an int")]
    Byte(u16),
    /// It starts from here, which is the PC with x and y swapped.
    #[error("x and y swapped. Yours starts from y={} x={}; a file stores x first", .0.y, .0.x)]
    SwappedStart(Pos),
    #[error("another start. Yours is from y={y} x={x}; if you meant that, give compare --pc {0}", y = .0.y, x = .0.x)]
    OtherStart(Pos),
    #[error("x and y swapped. Each line of yours is a column of the level")]
    Transposed,
}

/// Some mistakes, and how well they account for a printed map.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub mistakes: Vec<Mistake>,
    /// Whether they give the very map.
    pub is_exact: bool,
    /// The cells that they explain, in hundredths of a percent.
    share: usize,
}

impl Explanation {
    /// Rounded down, and 100 only if it is exact.
    pub fn percent(&self) -> usize {
        if self.is_exact { 100 } else { (self.share / 100).min(99) }
    }
}

/// The fewest mistakes that give the printed map, or else those that come nearest, if any come near.
pub fn explain(clues: &Clues, you: Pos) -> Option<Explanation> {
    let Clues { level, gait, printed, .. } = *clues;
    let judge = |mistakes: Vec<Mistake>| judge(level, you, gait, printed, mistakes);
    let groups = groups(clues, you);
    let mut best = judge(Vec::new());
    let mut guesses = vec![best.clone()];
    for kept in GUESSES_KEPT {
        if best.is_exact {
            break;
        }
        let mut longer = Vec::new();
        'round: for guess in guesses.iter().take(kept) {
            let is_unused =
                |group: &&Vec<Mistake>| !guess.mistakes.iter().any(|made| group.contains(made));
            for &mistake in groups.iter().filter(is_unused).flatten() {
                longer.push(judge([&guess.mistakes[..], &[mistake]].concat()));
                if longer[longer.len() - 1].is_exact {
                    break 'round;
                }
            }
        }
        longer.sort_by_key(|guess| Reverse((guess.is_exact, guess.share)));
        // One more mistake always fits a little better, so it must halve what is unexplained.
        let unexplained = |guess: &Explanation| 10_000 - guess.share;
        match longer.first() {
            Some(next) if next.is_exact || 2 * unexplained(next) < unexplained(&best) => {
                best = next.clone();
            }
            _ => {}
        }
        guesses = longer;
    }
    if printed.is_transposed {
        best.mistakes.push(Mistake::Transposed);
    }
    (!best.mistakes.is_empty() && best.percent() >= LEAST_SHARE).then_some(best)
}

/// The mistakes that could be made, the commonest first. A program makes at most one of a group.
fn groups(clues: &Clues, you: Pos) -> Vec<Vec<Mistake>> {
    use Mistake::*;
    let Clues { level, gait, printed, .. } = *clues;
    // The search may have started from another cell than the one that has the `@`.
    let lowest = printed.lowest(level, gait).find(|&pos| printed.value(pos) == Some(0));
    let drawn = printed.drawn_start(level, gait).into_iter().chain(lowest);
    let is_elsewhere = |&pos: &Pos| pos != you && level.tiles().interior().contains(pos);
    let swapped = Some(Pos::new(you.y, you.x)).filter(is_elsewhere).map(SwappedStart);
    let starts = swapped.into_iter().chain(drawn.filter(is_elsewhere).map(OtherStart)).collect();
    let mut steps = vec![FourNeighbours];
    steps.extend([false, true].map(|doubled| DearerDiagonals { doubled }));
    steps.extend(Dir::ALL.map(|dir| MissingNeighbours(Dirs::of([dir]))));
    // A loop with a wrong bound or test leaves several out, and the map shows which.
    let missed = Some(clues.missed_dirs());
    let is_some_but_not_all = |&dirs: &Dirs| dirs != Dirs::of([]) && dirs != Dirs::of(Dir::ALL);
    steps.extend(missed.filter(is_some_but_not_all).map(MissingNeighbours));
    if gait == Gait::Walking {
        let cells = vec![WalksThroughRock, WalkerTunnels, AvoidsCorridors, AvoidsStairs];
        return vec![steps, starts, cells];
    }
    let third = if level.weighting().weight(170) == 3 { 170 } else { 171 };
    let mut weights = vec![OtherWeights(other(level.weighting())), NoWeights, WeightsFromZero];
    weights.extend([RockFromZero, RockAtLeastOne, HeavyRock, Divisor(60), Divisor(86)]);
    weights.extend([0, 1].map(|plus| HardnessAsWeight { plus }));
    for (two, three) in [(86, 171), (86, 170), (84, 170), (84, 169), (85, 172)] {
        weights.push(Boundaries(two, three, third));
    }
    vec![
        vec![PaysForCellEntered, PaysForBothCells],
        weights,
        steps,
        starts,
        vec![NeverTunnels, Avoids254, EntersBedrock],
        vec![FirstOfferIsFinal, PlainQueue],
    ]
}

fn judge(
    level: &Level,
    you: Pos,
    gait: Gait,
    printed: &PrintedMap,
    mut mistakes: Vec<Mistake>,
) -> Explanation {
    let mut map = flood(level, you, gait, &mistakes);
    // A walker may go through rock although only the open cells are printed.
    let is_rock = |&pos: &Pos| gait == Gait::Walking && !level.is_open(pos);
    let rock = Vec::from_iter(printed.area.cells().filter(is_rock));
    if rock
        .iter()
        .all(|&pos| printed.value(pos).is_none() || printed.cells[pos] == printed.cells[rock[0]])
    {
        for pos in map.area().cells().filter(is_rock) {
            map[pos] = None;
        }
    }
    let share = share_explained(printed, &map);
    let wrong = printed.wrong_cells(level, &map);
    // Huge weights put some wrong cell near any limit, by chance.
    let is_huge = |mistake: &Mistake| matches!(mistake, Mistake::HardnessAsWeight { .. });
    let overflow = overflow(&wrong, &map).filter(|_| !mistakes.iter().any(is_huge));
    mistakes.extend(overflow);
    Explanation { mistakes, is_exact: wrong.is_empty() || overflow.is_some(), share }
}

/// One slip near the PC changes every distance behind it by the same amount. So a cell counts as
/// explained if it is off by just as much as all its neighbours are, which is nothing at best.
fn share_explained(printed: &PrintedMap, map: &Distances) -> usize {
    let modulus = printed.notation.modulus();
    let mut errors = map.map(|_| None);
    let mut cells = Vec::new();
    for pos in printed.area.cells() {
        let distance = map[pos].filter(|&distance| printed.notation.can_write(distance));
        let value = printed.value(pos);
        if let (Some(distance), Some(value)) = (distance, value) {
            errors[pos] = Some((value + modulus - distance % modulus) % modulus);
        }
        cells.extend((distance.is_some() || value.is_some()).then_some(pos));
    }
    // Cells without a distance may all show an infinity.
    let filler = printed.commonest(printed.area.cells().filter(|&pos| map[pos].is_none()));
    cells.retain(|&pos| map[pos].is_some() || printed.cells[pos] != filler);
    let is_explained = |&&pos: &&Pos| {
        let is_alike =
            |dir: &Dir| errors[pos + *dir].is_none() || errors[pos + *dir] == errors[pos];
        errors[pos] == Some(0) || errors[pos].is_some() && Dir::STRAIGHT.iter().all(is_alike)
    };
    10_000 * cells.iter().filter(is_explained).count() / cells.len().max(1)
}

/// What a byte does past its largest value depends on the program: it wraps, sticks or stops the
/// flood. All of them leave the nearer cells right, and most of the farther ones wrong.
fn overflow(wrong: &[Pos], map: &Distances) -> Option<Mistake> {
    /// The costliest step, which is how far short of the limit a sum can first overflow.
    const STEP: u16 = 3;
    let nearest = wrong.iter().map(|&pos| map[pos]).min()??;
    let is_too_far = |&most: &u16| {
        (most - STEP..=most + 2 * STEP).contains(&nearest)
            && 2 * wrong.len() > map.find_all(|distance| distance > Some(most)).count()
    };
    [255, 127].into_iter().find(is_too_far).map(Mistake::Byte)
}

/// What it costs to leave a cell, or `None` if it is never entered.
fn weight(level: &Level, gait: Gait, pos: Pos, mistakes: &[Mistake]) -> Option<u16> {
    let (hardness, tile) = (level.hardness()[pos], level.tiles()[pos]);
    let mut weight = level.weighting().weight(hardness.min(BEDROCK - 1));
    let mut is_entered = gait.admits(hardness);
    for &mistake in mistakes {
        match mistake {
            Mistake::OtherWeights(theirs) => weight = theirs.weight(hardness.min(BEDROCK - 1)),
            Mistake::Boundaries(two, three, _) => {
                weight = 1 + u8::from(hardness >= two) + u8::from(hardness >= three);
            }
            Mistake::NoWeights => weight = 1,
            Mistake::WeightsFromZero => weight = hardness / 85,
            Mistake::RockFromZero if hardness != OPEN => weight = hardness / 85,
            Mistake::RockAtLeastOne => weight = (hardness / 85).max(1),
            Mistake::HeavyRock if hardness != OPEN => weight += 1,
            Mistake::Divisor(divisor) => weight = 1 + hardness / divisor,
            Mistake::HardnessAsWeight { plus } => weight = hardness.saturating_add(plus).max(1),
            Mistake::WalksThroughRock => (is_entered, weight) = (hardness != BEDROCK, 1),
            Mistake::WalkerTunnels => is_entered = hardness != BEDROCK,
            Mistake::NeverTunnels => is_entered = hardness == OPEN,
            Mistake::AvoidsCorridors => is_entered &= tile != Tile::Corridor,
            Mistake::AvoidsStairs => is_entered &= !tile.is_stairs(),
            Mistake::Avoids254 => is_entered &= hardness != 254,
            Mistake::EntersBedrock => is_entered = true,
            _ => {}
        }
    }
    is_entered.then_some(weight.into())
}

/// Dijkstra's algorithm as a student writes it. The game's own flood has no way to go wrong.
fn flood(level: &Level, you: Pos, gait: Gait, mistakes: &[Mistake]) -> Distances {
    let (mut start, mut dirs) = (you, Dir::ALL.to_vec());
    for &mistake in mistakes {
        match mistake {
            Mistake::FourNeighbours => dirs.retain(|dir| dir.is_straight()),
            Mistake::MissingNeighbours(missing) => dirs.retain(|&dir| !missing.contains(dir)),
            Mistake::SwappedStart(pos) | Mistake::OtherStart(pos) => start = pos,
            _ => {}
        }
    }
    // Programs mostly visit neighbours row by row, which decides the result if offers are final.
    dirs.sort_by_key(|dir| (dir.offset().1, dir.offset().0));
    let mut weights = level.tiles().map(|_| None);
    for pos in weights.area().cells() {
        weights[pos] = weight(level, gait, pos, mistakes);
    }
    let makes = |mistake| mistakes.contains(&mistake);
    let (pays_on_entry, pays_both) =
        (makes(Mistake::PaysForCellEntered), makes(Mistake::PaysForBothCells));
    let [adds_to_diagonals, doubles_diagonals] =
        [false, true].map(|doubled| makes(Mistake::DearerDiagonals { doubled }));
    let is_plain = makes(Mistake::PlainQueue);
    let is_final = is_plain || makes(Mistake::FirstOfferIsFinal);

    let mut map: Distances = level.tiles().map(|_| None);
    map[start] = Some(0);
    // The lowest turn goes next. It is the distance, or in a plain queue the order of arrival.
    let (mut queue, mut arrivals) = (BinaryHeap::from([Reverse((0, start.y, start.x))]), 0);
    while let Some(Reverse((_, y, x))) = queue.pop() {
        let from = Pos::new(x, y);
        let (distance, left) = (map[from].unwrap_or(0), weights[from].unwrap_or(1));
        for &dir in &dirs {
            let to = from + dir;
            let Some(Some(entered)) = weights.get(to) else { continue };
            let mut cost = if pays_on_entry { entered } else { left };
            if pays_both {
                cost += entered;
            }
            if !dir.is_straight() {
                cost += if doubles_diagonals { cost } else { adds_to_diagonals.into() };
            }
            let offer = distance.saturating_add(cost);
            if map[to].is_none_or(|known| offer < known && !is_final) {
                map[to] = Some(offer);
                arrivals += 1;
                let turn = if is_plain { arrivals } else { u32::from(offer) };
                queue.push(Reverse((turn, to.y, to.x)));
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
