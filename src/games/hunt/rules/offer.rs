//! The caves on offer: what you are told of each before you pick it.
//!
//! A run should not feel the same twice, so each oddity, prize and mix of beasts is drawn from those
//! that the run has met least.

mod edition_2;

use super::rank::MOST_THINKS;
use super::{Chart, Difficulty, Rules};
use crate::cave::Oddity::{Echo, LowRoof, Mirror, Seam, Stench, Twins};
use crate::cave::{Oddities, Oddity};
use crate::dice::Dice;
use crate::games::hunt::gear::Gear;
use serde::{Deserialize, Serialize};

/// How a cave's tunnels run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dodecahedron,
    /// A 5x4 grid with all 31 tunnels.
    Grid,
    /// That grid less three tunnels.
    BrokenGrid,
}

impl Shape {
    pub fn name(self) -> &'static str {
        ["dodecahedron", "grid", "broken grid"][self as usize]
    }

    pub(super) fn chart(self, dice: &mut Dice) -> Chart {
        match self {
            Shape::Dodecahedron => Chart::dodecahedron(),
            Shape::Grid => Chart::grid_less(0, dice),
            Shape::BrokenGrid => Chart::grid_less(3, dice),
        }
    }
}

/// A kind of cave that may be offered.
#[derive(Clone, Copy)]
struct CaveKind {
    shape: Shape,
    oddities: Oddities,
    /// The highest grade that about one deal in a thousand reaches.
    top_grade: u32,
}

/// A new row goes at the end, because older hunts draw from the first rows.
const KINDS: &[CaveKind] = &[
    CaveKind { shape: Shape::Dodecahedron, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::BrokenGrid, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[LowRoof]), top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Stench, LowRoof]), top_grade: 3 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Echo]), top_grade: 3 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Echo, LowRoof]), top_grade: 3 },
    CaveKind { shape: Shape::BrokenGrid, oddities: Oddities::of(&[Echo]), top_grade: 3 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Mirror]), top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Seam]), top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Twins]), top_grade: 2 },
];

/// The dens of one cave take turns among this many mixes of beasts.
const MIXES_IN_A_CAVE: usize = 2;

/// The oddities and the mixes of beasts of the caves that a run has entered, once for each cave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Met {
    oddities: Vec<Oddity>,
    mixes: Vec<String>,
}

impl Met {
    pub fn add(&mut self, offer: &Offer) {
        self.oddities.extend(offer.oddities.iter());
        self.mixes.extend(offer.mixes.iter().cloned());
    }
}

/// A cave as it is described before you pick it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub shape: Shape,
    pub oddities: Oddities,
    /// The rooms with beasts, not counting the cache's.
    pub dens: usize,
    /// What its cache holds. The first cave has no cache.
    pub prize: Option<Gear>,
    /// The mixes of beasts, written in their glyphs. The dens take them in turn.
    pub mixes: Vec<String>,
    pub(super) cache_mix: String,
    pub(super) difficulty: Difficulty,
}

/// The caves on offer at a depth: one for the first, which nobody picks, and otherwise two.
/// `picked` are the prizes of the earlier picks. The classic hunt has no offers.
pub fn offers(
    number: u32,
    rules: &Rules,
    picked: &[Gear],
    met: &Met,
    dice: &mut Dice,
) -> Vec<Offer> {
    let Some(difficulty) = rules.difficulty_of(number) else { return Vec::new() };
    if !rules.has_braziers {
        return edition_2::offers(number, difficulty, picked, rules, dice);
    }
    let mut kinds = kinds_for(difficulty, KINDS);
    let mut prizes = Vec::from_iter(rules.gear().filter(|gear| gear.info().first_cave <= number));
    let mut mixes = rules.fights.mixes(difficulty.tier);
    if number == 1 {
        kinds.truncate(1);
    }

    // Few kinds reach the top grade, so a run that will need them does not use them up before.
    let needs_top_grade = |cave: &Difficulty| cave.thinks == MOST_THINKS;
    if rules.difficulties.iter().any(needs_top_grade) && !needs_top_grade(&difficulty) {
        kinds.retain(|kind| kind.top_grade < MOST_THINKS);
    }

    let mut offers: Vec<Offer> = Vec::new();
    for _ in 0..kinds.len().min(2) {
        let kind = draw_freshest(&mut kinds, dice, |kind| {
            let is_like_the_other = offers.iter().any(|other| other.oddities == kind.oddities);
            let repeats = met.oddities.iter().filter(|&&oddity| kind.oddities.has(oddity));
            (repeats.count(), is_like_the_other)
        });
        let kind = kind.expect("the loop runs once for each kind at most");
        let prize =
            draw_freshest(&mut prizes, dice, |prize| picked.iter().rposition(|old| old == prize));
        let mut own_mixes = Vec::new();
        for _ in 0..MIXES_IN_A_CAVE.min(difficulty.dens) {
            let repeats = |mix: &String| met.mixes.iter().filter(|&old| old == mix).count();
            own_mixes.extend(draw_freshest(&mut mixes, dice, repeats));
        }
        let cache_mix = own_mixes.last().cloned().unwrap_or_default();
        offers.push(Offer::new(kind, difficulty, prize, own_mixes, cache_mix));
    }
    offers
}

impl Offer {
    fn new(
        kind: CaveKind,
        difficulty: Difficulty,
        prize: Option<Gear>,
        mixes: Vec<String>,
        cache_mix: String,
    ) -> Self {
        let dens = difficulty.dens + prize.map_or(0, |gear| gear.info().extra_dens);
        let CaveKind { shape, oddities, .. } = kind;
        Self { shape, oddities, dens, prize, mixes, cache_mix, difficulty }
    }
}

/// Those of `kinds` that can be dealt at this difficulty.
fn kinds_for(difficulty: Difficulty, kinds: &[CaveKind]) -> Vec<CaveKind> {
    let mut kinds = kinds.to_vec();
    kinds.retain(|kind| kind.top_grade >= difficulty.thinks);
    kinds.retain(|kind| !difficulty.is_gentle || kind.oddities == Oddities::NONE);
    kinds
}

/// Takes a random thing out of `pile`, from among those that are the least `stale`.
fn draw_freshest<T, Staleness: Ord>(
    pile: &mut Vec<T>,
    dice: &mut Dice,
    stale: impl Fn(&T) -> Staleness,
) -> Option<T> {
    let least = pile.iter().map(&stale).min()?;
    let freshest = Vec::from_iter((0..pile.len()).filter(|&index| stale(&pile[index]) == least));
    Some(pile.remove(dice.pick(&freshest)?))
}
