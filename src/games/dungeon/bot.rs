//! Plays the dungeon: hunts the nearest monster, and lets it take the last step.

use crate::dungeon::Tile;
use crate::game::{Move, View};
use crate::grid::{Dir, Pos};
use crate::monsters::Trait;
use crate::travel::route::{Goal, Navigator, Stop, room_centres, search};

/// Turns of keeping out of reach before it takes a chance, as some monsters never come.
const PATIENCE: u32 = 40;
/// Turns without a kill before it gives up on a level.
const STAMINA: u32 = 2000;
/// And before it stops keeping out of reach, as a monster can be wedged beside the only way out.
const CAUTION: u32 = 2 * STAMINA;

/// The dungeon's built-in player.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    monsters_left: usize,
    turns_since_a_kill: u32,
    turns_held_back: u32,
    /// In the fog, the rooms still to search on this round.
    patrol: Vec<Pos>,
}

impl Autopilot {
    pub fn choose(&mut self, view: &View, monsters_left: usize) -> Result<Move, Stop> {
        if std::mem::replace(&mut self.monsters_left, monsters_left) != monsters_left {
            (self.turns_since_a_kill, self.turns_held_back) = (0, 0);
        }
        self.turns_since_a_kill += 1;
        let wish = self.wish(view)?;
        if let Move::Ascend | Move::Descend = wish {
            *self = Self::default();
            return Ok(wish);
        }

        let steps = Dir::ALL.into_iter().filter(|&dir| view.tile(view.you + dir).is_open());
        let choices = [wish, Move::Rest].into_iter().chain(steps.map(Move::Step));
        let rank = |&choice: &Move| {
            let pos = if let Move::Step(dir) = choice { view.you + dir } else { view.you };
            (danger(view, pos), view.monster_at(pos).is_none())
        };
        let safest = choices.min_by_key(rank).unwrap_or(wish);
        self.turns_held_back += u32::from(safest != wish);
        if self.turns_held_back > PATIENCE || self.turns_since_a_kill > CAUTION {
            self.turns_held_back = 0;
            return Ok(wish);
        }
        Ok(safest)
    }

    /// Where it would go if nothing could hurt it.
    fn wish(&mut self, view: &View) -> Result<Move, Stop> {
        if self.monsters_left == 0 {
            return view.step_towards(Goal::Unexplored).map(Move::Step);
        }
        if self.turns_since_a_kill < STAMINA {
            let mut occupied = view.map.map(|_| false);
            for monster in &view.monsters {
                occupied[monster.pos] = true;
            }
            let chase = search(view, |_, _| true, |pos| occupied[pos]);
            if let Some(dir) = chase.ok().or_else(|| self.search_the_fog(view)) {
                return Ok(Move::Step(dir));
            }
        }
        match view.tile(view.you) {
            Tile::Down => Ok(Move::Descend),
            Tile::Up => Ok(Move::Ascend),
            _ => {
                let stairs = search(view, |_, _| true, |pos| view.tile(pos).is_stairs());
                stairs.or_else(|_| view.step_towards(Goal::Unexplored)).map(Move::Step)
            }
        }
    }

    fn search_the_fog(&mut self, view: &View) -> Option<Dir> {
        view.light?;
        if let Ok(dir) = view.step_towards(Goal::Unexplored) {
            return Some(dir);
        }
        if self.patrol.is_empty() {
            self.patrol = room_centres(view);
        }
        while let Some(&room) = self.patrol.last() {
            match view.step_towards(Goal::Cell(room)) {
                Ok(dir) => return Some(dir),
                Err(_) => self.patrol.pop(),
            };
        }
        None
    }
}

/// How likely it is to be killed on `pos`, roughly. An erratic monster often steps elsewhere.
fn danger(view: &View, pos: Pos) -> u32 {
    let threats = view.monsters.iter().filter(|monster| view.can_reach(monster, pos));
    let weights =
        threats.map(|monster| match (monster.kind.is(Trait::Erratic), monster.pos.steps_to(pos)) {
            (false, _) => 4,
            (true, 1) => 2,
            (true, _) => 1,
        });
    weights.sum()
}

#[cfg(test)]
mod tests {
    use crate::games::dungeon::rules::{DungeonGame, DungeonSetup};
    use crate::games::sim;
    use crate::testing::cases;

    #[test]
    fn a_swift_monster_wedged_beside_the_only_corridor_does_not_hold_it_for_ever() {
        for seed in
            [9_060_384_754_756_947_015, 9_060_384_754_756_947_152].into_iter().take(cases(1, 2))
        {
            let game = DungeonGame::new(seed, DungeonSetup::default()).unwrap();
            assert_eq!(sim::dungeon(game).stuck, 0, "seed {seed}");
        }
    }
}
