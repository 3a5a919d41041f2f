//! How near you are to death.

use crate::game::quest::QuestView;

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
        match view.worst_turn(&view.foes) {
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
