//! The event queue, and the one loop that hands out turns in every game.
//!
//! Everyone who acts has an appointment in the [`EventQueue`]. When you have moved, your game gives
//! you your next appointment and calls [`run_until_your_turn`]. Whoever is due before you acts
//! then.
//!
//! - A monster makes its next appointment whenever it takes a turn. The faster it is, the sooner
//!   that falls due.
//! - The Wumpus has no appointment while he sleeps. Waking him gives him one. The hunt's last
//!   Wumpus, once wounded, makes one for each room on his way to you.
//! - In a fight, each of your moves gives every beast one.
//!
//! Beasts and a woken Wumpus answer your move at once, so the game
//! [pauses](EventQueue::pause_your_turn) your turn and runs the same loop for them.
//!
//! The loop also starts a debug line for each appointment: see [`trace`].

pub mod trace;

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use trace::{Trace, Traceable};

/// A moment of game time.
pub type Tick = u64;

/// Your speed, unless something changes it.
pub const USUAL_SPEED: u8 = 10;

/// The ticks between two of your turns at that speed: a hundred.
pub const YOUR_DELAY: Tick = delay(USUAL_SPEED);

/// The ticks between two turns of whoever has this speed.
pub const fn delay(speed: u8) -> Tick {
    1000 / speed as Tick
}

/// Anyone who takes turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Actor {
    You,
    Wumpus,
    /// By its id on the level.
    Monster(u16),
    /// By its slot in the pack that you are fighting.
    Beast(u8),
}

impl Actor {
    /// Of two appointments at the same tick, the lower rank goes first. So you win every tie.
    fn rank(self) -> u8 {
        match self {
            Actor::You => 0,
            Actor::Wumpus | Actor::Beast(_) => 1,
            Actor::Monster(_) => 2,
        }
    }
}

/// A game as the loop sees it: a queue, and the rules for everyone's turns but yours.
pub trait World: Traceable {
    /// Something that happens in a turn and that the player is told of.
    type Event;

    fn is_over(&self) -> bool;

    /// Plays the turn of `actor`, who is never you, and adds what happened to `events`.
    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Self::Event>);
}

/// Hands out turns in the queue's order, until it is your turn or the game is over.
pub fn run_until_your_turn<W: World>(world: &mut W, events: &mut Vec<W::Event>) {
    trace::end_line(world);
    while !world.is_over() {
        let actor = match world.queue().pop() {
            Some(Actor::You) | None => break,
            Some(actor) => actor,
        };
        trace::start_line(world, actor);
        world.take_turn(actor, events);
        trace::end_line(world);
    }
    trace::start_line(world, Actor::You);
}

/// One turn to come. Appointments are compared field by field, which gives the queue its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Appointment {
    due: Tick,
    rank: u8,
    /// Counts up, so that the last of the ties go to whoever was scheduled first.
    ticket: u64,
    actor: Actor,
}

/// The clock, and the appointments to come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventQueue {
    now: Tick,
    /// The next ticket to give out.
    tickets: u64,
    /// Rust's heap gives the greatest first, so `Reverse` makes it give the earliest.
    entries: BinaryHeap<Reverse<Appointment>>,
    #[serde(skip)]
    pub trace: Trace,
}

impl EventQueue {
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Gives `actor` an appointment `delay` ticks from now, and returns when that is.
    pub fn schedule(&mut self, actor: Actor, delay: Tick) -> Tick {
        let due = self.now + delay;
        self.entries.push(Reverse(Appointment {
            due,
            rank: actor.rank(),
            ticket: self.tickets,
            actor,
        }));
        self.tickets += 1;
        due
    }

    /// Gives each of `actors` an appointment now, in this order. Their places in the list serve as
    /// tickets, so the count that saves hold stays as it is.
    pub fn schedule_in_order(&mut self, actors: &[Actor]) {
        for (ticket, &actor) in (0..).zip(actors) {
            self.entries.push(Reverse(Appointment {
                due: self.now,
                rank: actor.rank(),
                ticket,
                actor,
            }));
        }
    }

    /// Lets the Wumpus or the beasts answer you in the middle of your turn. You get an appointment
    /// to finish it at this same tick, behind theirs but ahead of every monster's.
    pub fn pause_your_turn(&mut self) {
        let (due, rank) = (self.now, Actor::Wumpus.rank());
        self.entries.push(Reverse(Appointment { due, rank, ticket: u64::MAX, actor: Actor::You }));
    }

    /// The appointments to come, in the order in which they will be kept.
    pub fn upcoming(&self) -> Vec<(Tick, Actor)> {
        let mut entries = Vec::from_iter(self.entries.iter().map(|Reverse(entry)| entry));
        entries.sort();
        entries.iter().map(|entry| (entry.due, entry.actor)).collect()
    }

    /// Moves the clock on to the next appointment, and says whose it is.
    fn pop(&mut self) -> Option<Actor> {
        let Reverse(appointment) = self.entries.pop()?;
        self.now = appointment.due;
        Some(appointment.actor)
    }

    /// Whether a queue from a save is one that play could leave while it waits for your move.
    pub fn is_sound(&self) -> bool {
        let can_count_on = self.now.max(self.tickets) < u64::MAX / 2;
        let is_waiting = |Reverse(entry): &Reverse<Appointment>| {
            matches!(entry.actor, Actor::Monster(_) | Actor::Wumpus) && entry.due >= self.now
        };
        can_count_on && self.entries.iter().all(is_waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Actor::{Beast, Monster, Wumpus, You};

    /// A game in which a turn is only reported, and which ends after so many of them.
    struct Reporter {
        queue: EventQueue,
        turns_left: usize,
    }

    impl Traceable for Reporter {
        fn queue(&mut self) -> &mut EventQueue {
            &mut self.queue
        }

        fn figure(&self, _: Actor) -> Option<trace::Figure> {
            None
        }

        fn moment(&self) -> trace::Moment {
            trace::Moment::new(&self.queue, Vec::new())
        }
    }

    impl World for Reporter {
        type Event = Actor;

        fn is_over(&self) -> bool {
            self.turns_left == 0
        }

        fn take_turn(&mut self, actor: Actor, events: &mut Vec<Actor>) {
            self.turns_left -= 1;
            events.push(actor);
        }
    }

    fn world_with(appointments: &[(Actor, Tick)]) -> Reporter {
        let mut queue = EventQueue::default();
        for &(actor, delay) in appointments {
            queue.schedule(actor, delay);
        }
        Reporter { queue, turns_left: usize::MAX }
    }

    fn turns_before_yours(world: &mut Reporter) -> Vec<Actor> {
        let mut turns = Vec::new();
        run_until_your_turn(world, &mut turns);
        turns
    }

    #[test]
    fn you_win_ties_and_other_ties_go_to_whoever_was_scheduled_first() {
        let mut world =
            world_with(&[(Monster(9), 100), (Monster(2), 100), (You, 100), (Monster(5), 99)]);
        let foretold = [(99, Monster(5)), (100, You), (100, Monster(9)), (100, Monster(2))];
        assert_eq!(world.queue.upcoming(), foretold);
        assert_eq!(turns_before_yours(&mut world), [Monster(5)]);
        assert_eq!(world.queue.now(), 100);
        assert_eq!(turns_before_yours(&mut world), [Monster(9), Monster(2)]);
    }

    #[test]
    fn a_pause_in_your_turn_takes_no_time_and_gives_no_monster_a_turn() {
        let mut world = world_with(&[(Monster(1), 0)]);
        world.queue.pause_your_turn();
        world.queue.schedule_in_order(&[Beast(3), Beast(0), Beast(4)]);
        assert_eq!(turns_before_yours(&mut world), [3, 0, 4].map(Beast));
        assert!(world.queue.now() == 0 && world.queue.is_sound());
        assert_eq!(turns_before_yours(&mut world), [Monster(1)]);
    }

    #[test]
    fn nobody_acts_once_the_game_is_over() {
        let mut world = world_with(&[(Monster(1), 10), (Monster(2), 20), (You, 100)]);
        world.turns_left = 1;
        assert_eq!(turns_before_yours(&mut world), [Monster(1)]);
        assert_eq!(world.queue.now(), 10);
    }

    /// Replays are checked against stored states, which hold the heap's entries as they lie.
    #[test]
    fn the_wumpus_leaves_the_other_appointments_as_they_were_stored() {
        let mut dice = crate::dice::Dice::new(0);
        let mut world = world_with(&[]);
        let stored = |queue: &EventQueue| serde_json::to_string(&queue.entries).unwrap();
        for id in 0..40 {
            world.queue.schedule(Monster(id), dice.below(20) as Tick);
            let before = stored(&world.queue);
            world.queue.pause_your_turn();
            world.queue.schedule(Wumpus, 0);
            assert_eq!(turns_before_yours(&mut world), [Wumpus]);
            assert_eq!(stored(&world.queue), before);
        }
    }

    #[test]
    fn delays_round_down() {
        assert_eq!([5, 7, 10, 15, 20].map(delay), [200, 142, 100, 66, 50]);
    }
}
