//! Where the monsters that went out of sight were last seen.

use crate::events::{Tick, YOUR_DELAY};
use crate::game::Seen;
use crate::grid::Pos;
use crate::monsters::Id;
use serde::{Deserialize, Serialize};

/// A monster or beast that you have seen, and cannot see now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub glyph: char,
    pub species: Option<u16>,
    /// Where a monster was, or the lair that a beast has gone back to.
    pub pos: Pos,
    /// Your turns since you saw a monster. `None` for a beast, which stays put until you return.
    pub turns_ago: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Glimpse {
    id: Id,
    glyph: char,
    pos: Pos,
    tick: Tick,
}

/// The latest glimpse of each monster, for as long as it may still be there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Glimpses(Vec<Glimpse>);

impl Glimpses {
    /// A glimpse is forgotten once you see its cell again, or its monster anywhere.
    pub fn update(&mut self, known: &[Seen], is_lit: impl Fn(Pos) -> bool, tick: Tick) {
        self.0.retain(|old| !is_lit(old.pos) && known.iter().all(|it| it.id != old.id));
        let glimpse = |&Seen { id, glyph, pos, .. }| Glimpse { id, glyph, pos, tick };
        self.0.extend(known.iter().map(glimpse));
    }

    /// Those that are not among the monsters `known` now.
    pub fn out_of_sight(&self, known: &[Seen], now: Tick) -> impl Iterator<Item = Sighting> {
        let gone = self.0.iter().filter(|old| known.iter().all(|it| it.id != old.id));
        gone.map(move |&Glimpse { glyph, pos, tick, .. }| {
            let turns_ago = Some(now.saturating_sub(tick) / YOUR_DELAY);
            Sighting { glyph, species: None, pos, turns_ago }
        })
    }

    pub fn is_sound(&self, is_open: impl Fn(Pos) -> bool) -> bool {
        self.0.iter().all(|it| is_open(it.pos) && it.glyph.is_ascii_graphic())
    }
}
