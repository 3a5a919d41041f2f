//! The caves that a graded hunt offers: their shapes, oddities, beasts and prizes.

use super::chart::Chart;
use super::rank::{Demands, TIERS};
use crate::cave::Oddities;
use crate::cave::Oddity::{Echo, LowRoof, Stench};
use crate::dice::Dice;
use crate::games::hunt::beasts::{Beast, Gear};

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

/// Each kind of cave, with the highest grade that about one deal in a thousand reaches.
const KINDS: [(Shape, Oddities, u32); 8] = [
    (Shape::Dodecahedron, Oddities::NONE, 2),
    (Shape::Grid, Oddities::NONE, 2),
    (Shape::BrokenGrid, Oddities::NONE, 2),
    (Shape::Grid, Oddities::of(&[LowRoof]), 2),
    (Shape::Grid, Oddities::of(&[Stench, LowRoof]), 3),
    (Shape::Grid, Oddities::of(&[Echo]), 3),
    (Shape::Grid, Oddities::of(&[Echo, LowRoof]), 3),
    (Shape::BrokenGrid, Oddities::of(&[Echo]), 3),
];

/// For each tier, by the beasts' glyphs: the mixes for dens, and the mix that guards a cache.
const MIXES: [(&[&str], &str); TIERS] = [
    (&["rrr", "rrb", "rrrb"], "rrh"),
    (&["www", "wwb", "rh", "rrh"], "rrh"),
    (&["rrs", "wws", "rhs", "wwrr"], "rrh"),
    (&["wwrb", "rrrs", "rrhs", "wwhb"], "rrrh"),
    (&["wwwb", "wwrsb", "wwhs", "wwhsb"], "wwrh"),
];

/// Each prize, the first cave that may hold it, and the extra dens that it costs.
const PRIZES: [(Gear, u32, usize); 5] = [
    (Gear::Spear, 2, 1),
    (Gear::Boots, 4, 1),
    (Gear::Shield, 2, 0),
    (Gear::Cord, 2, 0),
    (Gear::Pebble, 2, 0),
];

/// The prizes of this many of your latest picks are not offered again.
const PICKS_REMEMBERED: usize = 3;

/// A cave as it is described before you pick it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub shape: Shape,
    pub oddities: Oddities,
    /// The rooms with beasts, not counting the cache's.
    pub dens: usize,
    /// What its cache holds. The first cave has no cache.
    pub prize: Option<Gear>,
    pub(super) thinks: u32,
    /// The dens take these in turn.
    pub(super) mixes: Vec<&'static str>,
    pub(super) cache_mix: &'static str,
}

impl Offer {
    /// The first cave, which nobody picks.
    pub(super) fn first(demands: Demands) -> Self {
        let ((shape, oddities, _), (mixes, cache_mix)) =
            (kinds_for(demands)[0], MIXES[demands.tier]);
        let Demands { thinks, dens, .. } = demands;
        Self { shape, oddities, dens, prize: None, thinks, mixes: mixes.to_vec(), cache_mix }
    }

    /// Two caves that differ in kind, beasts and prize. `picked` are the prizes of earlier picks.
    pub(super) fn pair(
        number: u32,
        demands: Demands,
        picked: &[Gear],
        dice: &mut Dice,
    ) -> Vec<Self> {
        let is_fresh = |gear| !picked.iter().rev().take(PICKS_REMEMBERED).any(|&it| it == gear);
        let mut prizes =
            Vec::from_iter(PRIZES.iter().filter(|it| it.1 <= number && is_fresh(it.0)));
        let (mixes, cache_mix) = MIXES[demands.tier];
        let (mut kinds, mut mixes) = (kinds_for(demands), mixes.to_vec());
        let offer = |_| {
            let (shape, oddities, _) = dice.draw(&mut kinds).expect("every grade has two kinds");
            let prize = dice.draw(&mut prizes);
            Self {
                shape,
                oddities,
                dens: demands.dens + prize.map_or(0, |it| it.2),
                prize: prize.map(|it| it.0),
                thinks: demands.thinks,
                mixes: (0..2).filter_map(|_| dice.draw(&mut mixes)).collect(),
                cache_mix,
            }
        };
        (0..2).map(offer).collect()
    }

    /// The beasts of its dens. A cache has a hound for a guard besides, with rats or wolves.
    pub fn beasts(&self) -> Vec<Beast> {
        let is_there = |it: &Beast| self.mixes.iter().any(|mix| mix.contains(it.breed().glyph));
        Beast::ALL.into_iter().filter(is_there).collect()
    }
}

fn kinds_for(demands: Demands) -> Vec<(Shape, Oddities, u32)> {
    KINDS.into_iter().filter(|it| it.2 >= demands.thinks).collect()
}
