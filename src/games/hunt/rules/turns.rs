//! The turns that the event queue hands out in a hunt: the Wumpus's, the beasts' and the monsters'.

use super::state::Hunt;
use crate::cave::{HazardEvent, WumpusRule};
use crate::dungeon::DIG;
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::game::floor::Attempt;
use crate::game::{Ending, Event};
use crate::games::hunt::beasts::Round;
use crate::grid::Pos;
use crate::monsters::Id;

/// A hunt while others take their turns, with what has to be remembered until it is yours again.
struct Turns<'a> {
    hunt: &'a mut Hunt,
    /// The round of a fight that your move began.
    round: Option<Round>,
    /// The monsters that may kill you: those that were next to you when you chose your move.
    may_attack: &'a [Id],
    /// Rock that has just cracked. It does not give way before you have had a turn to see that.
    just_cracked: Vec<Pos>,
}

impl World for Turns<'_> {
    type Event = Event;

    fn queue(&mut self) -> &mut EventQueue {
        &mut self.hunt.site.floor.queue
    }

    fn is_over(&self) -> bool {
        self.hunt.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        match actor {
            Actor::Wumpus => self.move_wumpus(events),
            Actor::Beast(slot) => self.move_beast(slot, events),
            Actor::Monster(id) => self.move_monster(id),
            Actor::You => {}
        }
    }
}

impl<'a> Turns<'a> {
    fn new(hunt: &'a mut Hunt) -> Self {
        Self { hunt, round: None, may_attack: &[], just_cracked: Vec::new() }
    }

    fn move_wumpus(&mut self, events: &mut Vec<Event>) {
        let Hunt { site, dice, rules, logbook, .. } = &mut *self.hunt;
        let rule = WumpusRule { stays_one_in: rules.wumpus_stays_one_in.into(), is_heard: true };
        let event = site.cave.move_wumpus(rule, site.floor.queue.now(), dice);
        if event != (HazardEvent::WumpusWoke { moved: Some(false) }) {
            logbook.forget_proofs();
        }
        events.push(Event::Hazard(event));
        site.shun_hazards();
    }

    fn move_beast(&mut self, slot: u8, events: &mut Vec<Event>) {
        let Hunt { site, kit, .. } = &mut *self.hunt;
        let (Some(round), Some((den, _))) = (&mut self.round, site.roused()) else { return };
        let mut incidents = Vec::new();
        round.take_turn(site.arena(den), slot, &mut incidents);
        events.extend(incidents.into_iter().map(Event::Fight));
        site.record_fight(round.fight, *kit);
    }

    fn move_monster(&mut self, id: Id) {
        let Hunt { site, dice, ending, .. } = &mut *self.hunt;
        let floor = &mut site.floor;
        let Some(attempt) = floor.begin_monster_turn(id, dice) else { return };
        match attempt {
            Attempt::Step(to) => floor.monsters.move_to(id, to),
            Attempt::Dig(at) if self.just_cracked.contains(&at) => {}
            Attempt::Dig(at) => {
                if floor.dig(at) {
                    floor.monsters.move_to(id, at);
                } else if floor.level.hardness()[at] <= DIG {
                    self.just_cracked.push(at);
                }
                site.take_in_the_light();
            }
            Attempt::AttackYou if self.may_attack.contains(&id) => {
                floor.monsters.move_to(id, floor.you);
                *ending = Some(Ending::Slain(floor.monsters[id].kind));
            }
            // They came in pairs to hunt you, not each other.
            Attempt::AttackYou | Attempt::Attack(_) => {}
        }
    }
}

/// The three ways in which you hand over to the queue.
impl Hunt {
    /// Gives you your next appointment, and lets everyone act who is due before it.
    pub(super) fn end_your_turn(&mut self, may_attack: &[Id], events: &mut Vec<Event>) {
        self.site.floor.schedule_you();
        run_until_your_turn(&mut Turns { may_attack, ..Turns::new(self) }, events);
    }

    /// Gives each beast of your fight an appointment, to answer the move that began `round`.
    pub(super) fn let_beasts_answer(&mut self, round: Round, events: &mut Vec<Event>) {
        let Some((den, _)) = self.site.roused() else { return };
        let beasts = round.turn_order(self.site.arena(den));
        self.site.floor.queue.pause_your_turn();
        self.site.floor.queue.schedule_in_order(&beasts);
        run_until_your_turn(&mut Turns { round: Some(round), ..Turns::new(self) }, events);
    }

    /// Wakes the Wumpus and lets him take his turn, which may be the end of you.
    pub(super) fn wake_wumpus(&mut self, events: &mut Vec<Event>) {
        self.site.cave.wake_wumpus(&mut self.site.floor.queue);
        run_until_your_turn(&mut Turns::new(self), events);
        if self.site.cave.wumpus_eats_you() {
            self.ending = Some(Ending::Eaten);
        }
    }
}
