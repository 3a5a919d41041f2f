//! Why a beast does what it does, for debug lines.

use super::{Action, Arena, Fight, MOST_BEASTS, Round};
use crate::events::Actor;
use crate::events::trace::{Intent, Name, compass};

/// How many turns of a beast's way are shown. No room takes longer to cross.
const TURNS_AHEAD: usize = 20;

impl Round {
    /// What the beast in `slot` does with its turn from here, and why. `name` names each slot.
    pub fn explain(&self, arena: &Arena, slot: u8, name: impl Fn(usize) -> Name) -> String {
        let mut after = *self;
        after.take_turn(arena, slot, &mut Vec::new());
        let (slot, you) = (usize::from(slot), self.fight.you);
        let (Some(beast), Some(moved)) = (self.fight.pack[slot], after.fight.pack[slot]) else {
            return String::new();
        };
        let (old, new) = (arena.walk(beast.pos, you), arena.walk(moved.pos, you));
        let deed = if moved.pos == beast.pos {
            format!("stays at distance {old}")
        } else {
            format!("goes {}, distance {old} to {new}", compass(beast.pos, moved.pos))
        };
        let mut words = if self.charge_of(arena, slot).is_some() {
            format!("charges its marked line: {deed}")
        } else if beast.is_stunned {
            "is stunned, and comes round".to_owned()
        } else if self.lost_turns[slot] {
            "loses its turn to your shove, shield or shot".to_owned()
        } else if beast.line_to(arena, you).is_some() {
            format!("has you in line, so {deed}")
        } else if self.fight.waits_for_kin(arena, slot, beast) {
            format!("waits for another, so {deed}")
        } else if moved.pos == beast.pos {
            format!("has no nearer cell, so {deed}")
        } else {
            format!("sees you, so {deed}")
        };
        for other in 0..MOST_BEASTS {
            if self.fight.pack[other].is_some() && after.fight.pack[other].is_none() {
                words += &format!("; kills {}", name(other));
            }
        }
        if moved.is_stunned {
            words += "; breaks a pillar, and is stunned";
        }
        if moved.marks(arena, you) {
            words += "; marks your cell";
        }
        words
    }
}

impl Fight {
    /// What the beast in `slot` will do, and the way that it will go, if you only wait.
    pub fn intent(mut self, arena: &Arena, slot: u8, name: impl Fn(usize) -> Name) -> Intent {
        let mut round = self.begin_round(arena, Action::Wait, &mut |_| {});
        for actor in round.turn_order(arena) {
            match actor {
                Actor::Beast(other) if other != slot => {
                    round.take_turn(arena, other, &mut Vec::new());
                }
                _ => break,
            }
        }
        let mut intent = Intent { reason: round.explain(arena, slot, name), way: Vec::new() };
        if intent.reason.is_empty() {
            intent.reason = "is in the way of a charge".into();
        }
        for _ in 0..TURNS_AHEAD {
            let before = self.pack[usize::from(slot)];
            self.play(arena, Action::Wait, &mut |_| {});
            let (Some(before), Some(after)) = (before, self.pack[usize::from(slot)]) else { break };
            let mut cell = before.pos;
            while let Some(dir) = cell.dir_to(after.pos) {
                cell = cell + dir;
                // A hound that runs round a pillar does not go through it.
                intent.way.extend(Some(cell).filter(|&cell| arena.contains(cell)));
            }
            if before.marks(arena, self.you) {
                break;
            }
        }
        intent
    }
}
