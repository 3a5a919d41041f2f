//! What the player knows of a level. Screens, travel and built-in players see only this.

use crate::dungeon::Tile;
use crate::dungeon::sight::Sight;
use crate::grid::{Grid, Pos, Rect};
use crate::monsters::{Id, Kind, SWIFT, Trait};

/// A monster this near is called close: a fast one is then three turns away.
const CLOSE: i16 = 6;

/// What state a monster is seen to be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Awake,
    Asleep,
    Dazed,
    /// Out of sight, but telepathic, so you know where it is.
    Sensed,
}

/// A monster as the player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub id: Id,
    pub glyph: char,
    /// Its row in its game's table of species, if it has one.
    pub species: Option<u16>,
    pub kind: Kind,
    pub speed: u8,
    pub pos: Pos,
    pub condition: Condition,
    /// How often it acts before your next turn, which follows from watching it.
    pub moves: u8,
}

impl Seen {
    pub fn is_swift(&self) -> bool {
        self.speed >= SWIFT
    }
}

/// The cells and monsters that the player knows of.
#[derive(Clone, Debug)]
pub struct View<'a> {
    pub map: &'a Grid<Tile>,
    pub you: Pos,
    pub monsters: Vec<Seen>,
    /// What is in sight now. `None` if the whole level is lit.
    pub light: Option<&'a Sight>,
    /// Whether rock shows a crack before it gives way.
    pub cracks_show: bool,
    /// On a lit level, the rooms that you have not been to.
    pub unvisited: &'a [Rect],
    /// The cells that a monster has marked: whoever ends a turn on one is hurt.
    pub marked: Vec<Pos>,
}

impl View<'_> {
    pub fn tile(&self, pos: Pos) -> Tile {
        self.map.get(pos).unwrap_or(Tile::Rock)
    }

    pub fn is_lit(&self, pos: Pos) -> bool {
        self.light.is_none_or(|light| light.includes(pos))
    }

    pub fn monster_at(&self, pos: Pos) -> Option<&Seen> {
        self.monsters.iter().find(|monster| monster.pos == pos)
    }

    pub fn nearest_first(&self) -> Vec<Seen> {
        let mut monsters = self.monsters.clone();
        monsters.sort_by_key(|monster| {
            (monster.pos.steps_to(self.you), monster.pos.squared_distance(self.you))
        });
        monsters
    }

    /// The monsters to warn of. In the dark, that is every one in sight.
    pub fn close(&self) -> impl Iterator<Item = &Seen> {
        let is_dark = self.light.is_some();
        self.monsters.iter().filter(move |monster| {
            let is_in_sight = monster.condition != Condition::Sensed;
            monster.pos.steps_to(self.you) <= CLOSE || (is_dark && is_in_sight)
        })
    }

    /// Whether `monster` could get to `pos` before your next turn, for all you know.
    pub fn can_reach(&self, monster: &Seen, pos: Pos) -> bool {
        let steps = monster.pos.steps_to(pos);
        if steps == 0 || i16::from(monster.moves) < steps {
            return false;
        }
        if steps == 2 {
            // Only at this distance is it worth checking that the way is open.
            let leads_there =
                |between: Pos| between.steps_to(pos) == 1 && self.may_pass(monster, between);
            return monster.pos.neighbours().into_iter().any(leads_there);
        }
        true
    }

    /// Whether `monster` might get into `pos` in one move.
    fn may_pass(&self, monster: &Seen, pos: Pos) -> bool {
        if monster.kind.is(Trait::Passing) {
            return true;
        }
        match self.tile(pos) {
            Tile::Rock => monster.kind.is(Trait::Tunnelling) && !self.cracks_show,
            Tile::Cracked => monster.kind.is(Trait::Tunnelling),
            _ => true,
        }
    }

    /// A monster that could strike you there, if you went to `pos` and dealt with whoever is on it.
    pub fn threat_at(&self, pos: Pos) -> Option<&Seen> {
        self.monsters.iter().find(|monster| self.can_reach(monster, pos))
    }

    /// Whether `pos` is open and next to something never seen.
    pub fn is_frontier(&self, pos: Pos) -> bool {
        self.tile(pos).is_open()
            && pos.neighbours().iter().any(|&next| self.tile(next) == Tile::Unknown)
    }
}
