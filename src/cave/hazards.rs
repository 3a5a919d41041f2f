//! Names that the deduction modules and their tests still import from here.

pub use super::WUMPUS_STAYS_ONE_IN;
#[cfg(test)]
pub use for_tests::{Temper, Turn};

#[cfg(test)]
mod for_tests {
    pub use crate::cave::BatRule as Temper;
    use crate::cave::{Cave, Fate, HazardEvent, Room, WumpusRule};
    use crate::dice::Dice;
    use crate::events::EventQueue;

    pub struct Turn<'a> {
        pub queue: &'a mut EventQueue,
        pub dice: &'a mut Dice,
        pub temper: Temper,
        pub events: Vec<HazardEvent>,
    }

    /// Both report any death as a fall.
    impl Cave {
        pub fn enter(&mut self, room: Room, turn: &mut Turn) -> Fate {
            if self.walk_in(room) && self.is_eaten_on_waking(turn) {
                return Fate::Fell;
            }
            self.meet_pit_or_bats(turn.temper, turn.queue, turn.dice)
        }

        pub fn wake_by_shot(&mut self, turn: &mut Turn) -> Fate {
            if self.is_eaten_on_waking(turn) {
                return Fate::Fell;
            }
            self.stand_in(self.here());
            Fate::Unharmed
        }

        fn is_eaten_on_waking(&mut self, turn: &mut Turn) -> bool {
            turn.events.push(self.move_wumpus(WumpusRule::CLASSIC, turn.queue, turn.dice));
            self.wumpus_eats_you()
        }
    }
}
