//! The event queue: who acts next, in every game.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A moment of game time. One of your turns takes a hundred.
pub type Tick = u64;

/// The ticks between two of your turns: you have speed 10.
pub const YOUR_DELAY: Tick = delay(10);

/// The ticks between two turns of whoever has this speed.
pub const fn delay(speed: u8) -> Tick {
    1000 / speed as Tick
}

/// Whose turn an appointment is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Actor {
    You,
    Wumpus,
    Monster(u16),
}

impl Actor {
    /// You win ties, and a woken Wumpus acts at once. Monsters are all equal.
    fn rank(self) -> u8 {
        match self {
            Actor::You => 0,
            Actor::Wumpus => 1,
            Actor::Monster(_) => 2,
        }
    }
}

/// The order of the fields is the order of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Appointment {
    due: Tick,
    rank: u8,
    ticket: u64,
    actor: Actor,
}

/// The appointments to come, and the clock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventQueue {
    now: Tick,
    tickets: u64,
    entries: BinaryHeap<Reverse<Appointment>>,
}

impl EventQueue {
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Gives `actor` an appointment `delay` ticks from now, and returns when that is.
    pub fn schedule(&mut self, actor: Actor, delay: Tick) -> Tick {
        let due = self.now + delay;
        let appointment = Appointment { due, rank: actor.rank(), ticket: self.tickets, actor };
        self.entries.push(Reverse(appointment));
        self.tickets += 1;
        due
    }

    /// Advances the clock to the next appointment, and says whose it is.
    pub fn pop(&mut self) -> Option<Actor> {
        let Reverse(entry) = self.entries.pop()?;
        self.now = entry.due;
        Some(entry.actor)
    }

    /// Pops the next appointment only if it is `actor`'s.
    pub fn pop_if_next(&mut self, actor: Actor) -> bool {
        self.entries.peek().is_some_and(|next| next.0.actor == actor) && self.pop().is_some()
    }

    /// Whether a queue from a file is one that play could leave while it waits for you.
    pub fn is_sound(&self) -> bool {
        let waits =
            |entry: &Appointment| matches!(entry.actor, Actor::Monster(_)) && entry.due >= self.now;
        self.now.max(self.tickets) < u64::MAX / 2 && self.entries.iter().all(|it| waits(&it.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn you_win_ties_and_other_ties_go_to_whoever_was_scheduled_first() {
        let mut queue = EventQueue::default();
        queue.schedule(Actor::Monster(9), 100);
        queue.schedule(Actor::Monster(2), 100);
        queue.schedule(Actor::You, 100);
        queue.schedule(Actor::Monster(5), 99);
        let order: Vec<_> = std::iter::from_fn(|| queue.pop()).collect();
        assert_eq!(order, [Actor::Monster(5), Actor::You, Actor::Monster(9), Actor::Monster(2)]);
        assert_eq!(queue.now(), 100);
    }

    #[test]
    fn delays_round_down() {
        assert_eq!([5, 7, 10, 15, 20].map(delay), [200, 142, 100, 66, 50]);
    }
}
