//! How near you are to death.

use crate::game::quest::{Foe, QuestView};

/// How near you are to death, the worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peril {
    None,
    LowHealth,
    /// With their best luck, the monsters in sight kill you before your next turn.
    Mortal,
}

impl Peril {
    pub fn of(view: &QuestView) -> Self {
        let worst = |foe: &Foe| {
            let steps_first = foe.seen.pos.steps_to(view.cells.you) - 1;
            let blows = (i16::from(foe.seen.moves) - steps_first).max(0);
            view.duel(foe).its_worst.saturating_mul(blows.into())
        };
        match view.foes.iter().map(worst).fold(0, i64::saturating_add) {
            damage if damage >= view.hero.health => Peril::Mortal,
            _ if view.hero.is_low_on_health() => Peril::LowHealth,
            _ => Peril::None,
        }
    }

    pub fn warning(self) -> Option<&'static str> {
        match self {
            Peril::None => None,
            Peril::LowHealth => Some("LOW HEALTH"),
            Peril::Mortal => Some("NEXT TURN MAY KILL"),
        }
    }
}
