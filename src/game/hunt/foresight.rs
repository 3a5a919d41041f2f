//! Looking one move ahead, for the warning that a move leaves no safe one.

use super::action::Deed;
use super::view::HuntView;
use crate::game::{Move, Seen, View};
use crate::grid::Pos;

impl HuntView<'_> {
    /// Whether `deed` is safe in itself, but leaves no safe move but a shot, while another move
    /// would leave one. For beasts that is certain. Monsters are taken to come straight at you.
    pub fn leaves_no_safe_move(&self, deed: &Deed) -> bool {
        self.corners_you(deed) == Some(true)
            && self.safe_deeds().iter().any(|it| self.corners_you(it) == Some(false))
    }

    /// `None` if `deed` is itself unsafe, or is no move.
    fn corners_you(&self, deed: &Deed) -> Option<bool> {
        if let Some(((arena, fight), tactic)) = self.fight().zip(self.tactic_for(deed)) {
            let next = fight.unhurt_after(arena, tactic).filter(|_| !deed.is_shot())?;
            return Some(next.is_cornered(arena));
        }
        let you = match *deed {
            _ if self.killer(deed).is_some() => return None,
            Deed::Move(Move::Step(dir)) => self.cells.you + dir,
            Deed::Move(Move::Rest) => self.cells.you,
            Deed::Move(_) => return Some(false),
            _ => return None,
        };
        let next = self.cells.tile(you).is_open().then(|| self.after_the_chase(you))?;
        let is_safe = |to: Pos| next.tile(to).is_open() && striker(&next, to, to).is_none();
        Some(
            !next.tile(you).is_stairs()
                && !is_safe(you)
                && !you.neighbours().into_iter().any(is_safe),
        )
    }

    /// The monsters in sight after you go to `you` and each has made its moves towards you.
    fn after_the_chase(&self, you: Pos) -> View<'_> {
        // Whoever stood there is dead, or dazed for longer than this looks ahead.
        let mut monsters = self.targets();
        monsters.retain(|it| it.pos != you);
        for nth in 0..monsters.len() {
            for _ in 0..monsters[nth].moves {
                let pos = monsters[nth].pos;
                let is_free = |&cell: &Pos| {
                    let is_taken = cell == you || monsters.iter().any(|it| it.pos == cell);
                    self.cells.tile(cell).is_open() && !is_taken && pos.steps_to(you) > 1
                };
                let cells = pos.neighbours().into_iter().filter(is_free).chain([pos]);
                let nearest = cells.min_by_key(|it| (it.steps_to(you), it.squared_distance(you)));
                monsters[nth].pos = nearest.unwrap_or(pos);
            }
            monsters[nth].moves = self.moves_in_the_turn_after(&monsters[nth]);
        }
        View { you, monsters, ..self.cells.clone() }
    }
}

/// A monster that could kill you if you went to `to` and dealt with whoever is on `dealt_with`.
/// Only one that is next to you now can.
pub(super) fn striker(cells: &View, to: Pos, dealt_with: Pos) -> Option<Seen> {
    let is_threat = |it: &&Seen| {
        it.pos.steps_to(cells.you) == 1 && it.pos != dealt_with && cells.can_reach(it, to)
    };
    cells.monsters.iter().find(is_threat).copied()
}
