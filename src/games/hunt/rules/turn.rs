//! One turn of a hunt: what your action does, and then the turns that the event queue gives to the
//! Wumpus, the beasts and the monsters.

use super::{Action, Claim, Event, Hunt};
use crate::cave::{BatRule, Fate, HazardEvent, Room, WumpusRule};
use crate::dungeon::Tile;
use crate::events::trace::{Figure, Moment, Traceable, note};
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::game::{Ending, Move};
use crate::games::hunt::beasts::{self, Round};
use crate::games::hunt::classic::monsters::MonsterEvent;
use crate::games::hunt::gear::Gear;
use crate::grid::Pos;
use crate::monsters::Id;

impl Hunt {
    /// Does `action`, and then lets the monsters act. Only those in `may_attack` may kill you.
    pub(super) fn play_your_turn(
        &mut self,
        action: &Action,
        may_attack: &[Id],
        events: &mut Vec<Event>,
    ) {
        let (cave_number, cracks) = (self.cave_number, self.stage.cracks_in_sight());
        self.turns += 1;
        self.run_log.current.turns += 1;
        self.run_log.current.shots += u32::from(action.is_shot());
        self.perform(action, events);
        self.stage.look(events);
        if self.ending.is_none() && self.cave_number == cave_number {
            self.end_your_turn(may_attack, events);
            self.stage.notice_monsters(events);
        }
        if self.stage.cracks_in_sight() > cracks {
            events.push(Event::Monster(MonsterEvent::WallCracked));
        }
    }

    /// Carries out an action that the rules allow.
    pub(super) fn perform(&mut self, action: &Action, events: &mut Vec<Event>) {
        note!(self.stage.floor.queue, "{}", self.stage.words_for(action));
        if let Some(fight_move) = self.stage.fight_action(action, self.kit) {
            return self.fight(fight_move, events);
        }
        match *action {
            Action::Move(Move::Step(dir)) => self.step(self.stage.floor.you + dir, events),
            // A leap is allowed only in a fight, which was handled above.
            Action::Move(Move::Rest) | Action::Leap(_) => {}
            Action::Move(stairs) => {
                events.push(Event::TookStairs { down: stairs == Move::Descend });
                self.leave_cave();
            }
            Action::ShootRooms(ref aim) => self.shoot_rooms(aim, events),
            Action::ShootMonster(at) => {
                self.stage.shoot_monster(at, events);
                self.wake_by_shot(Noise::Unplaced, events);
            }
            Action::Pebble(room) => {
                self.stage.spent = self.stage.spent.with(Gear::Pebble);
                events.push(Event::PebbleLanded { room, in_pit: self.stage.cave.sound_out(room) });
            }
            Action::Claim(claim) => self.claim(claim, events),
            Action::Pick(index) => self.pick(index),
            Action::Pencil { room, hazard, mark } => self.stage.pencil.write(room, hazard, mark),
        }
    }

    /// Plays your move in a fight, and the beasts' reply.
    fn fight(&mut self, fight_move: beasts::Action, events: &mut Vec<Event>) {
        let (from, was_unarmed) = (self.stage.floor.you, self.stage.dropped_arrow.is_some());
        let Some((arena, fight)) = self.stage.fight(self.kit) else { return };
        let mut fight_events = Vec::new();
        let round =
            fight.begin_round(arena, fight_move, &mut |fight_event| fight_events.push(fight_event));
        note!(self.stage.floor.queue, "{}", self.stage.words_for_blows(&fight_events));
        self.stage.record_fight(round.fight, self.kit);
        for fight_event in fight_events {
            events.push(Event::Fight(fight_event));
            if let beasts::Event::Struck(striker) = fight_event {
                self.wounds += 1;
                self.run_log.current.blows += 1;
                self.last_blow = Some(striker.species);
            }
        }
        self.let_beasts_answer(round, events);
        self.run_log.current.fights += u32::from(self.stage.is_a_new_fight());
        if let Some(pillar) = events.iter().find_map(broken_pillar) {
            self.break_pillar(pillar, events);
        }
        if self.wounds >= self.rules.hearts {
            self.ending = self.last_blow.map(|species| Ending::Mauled(species.into()));
            return;
        }
        if fight.wumpus().is_some() && round.fight.wumpus().is_none() {
            return self.whomp(events);
        }
        if let beasts::Action::Shoot(_) = fight_move {
            if self.stage.dropped_arrow.is_none() {
                events.push(Event::ArrowCameBack);
            }
            if !self.rules.has_braziers {
                self.wake_by_shot(Noise::Unplaced, events);
            }
        } else if self.stage.floor.you != from {
            if was_unarmed && self.stage.dropped_arrow.is_none() {
                events.push(Event::PickedUpArrow);
            }
            if !self.stage.cave.drowned().contains(self.stage.cave.here()) {
                self.step_on_cache(events);
            }
        }
        self.sense_if_won(events);
    }

    /// Once the beasts that drowned your room's warnings are gone, you sense them, and gather up
    /// your arrow and the prize.
    fn sense_if_won(&mut self, events: &mut Vec<Event>) {
        let room = self.stage.cave.here();
        if self.stage.cave.drowned().contains(room) && self.stage.den(room).is_none() {
            note!(self.stage.floor.queue, "win room {room}");
            self.stage.cave.calm(room);
            events.push(Event::WonRoom(room));
            if self.stage.dropped_arrow.is_some_and(|pos| self.stage.room_at(pos) == Some(room)) {
                self.stage.dropped_arrow = None;
                events.push(Event::PickedUpArrow);
            }
            self.open_cache(events);
        }
    }

    /// A step outside a fight with beasts.
    fn step(&mut self, to: Pos, events: &mut Vec<Event>) {
        self.stage.attack_monster(to, events);
        if let Some(room) = self.stage.new_room_at(to) {
            self.run_log.judge_step(self.stage.cave.notes(), room);
        }
        self.arrive(to, events);
        if self.ending.is_none() {
            if self.stage.start_or_end_fight() {
                note!(self.stage.floor.queue, "rouse the beasts");
                events.push(Event::BeastsRoused);
            }
            self.step_on_cache(events);
        }
    }

    /// Puts you on `pos`. If that is in a new room, you meet its hazards.
    fn arrive(&mut self, pos: Pos, events: &mut Vec<Event>) {
        self.stage.floor.you = pos;
        if self.stage.dropped_arrow == Some(pos) {
            self.stage.dropped_arrow = None;
            events.push(Event::PickedUpArrow);
        }
        let Some(room) = self.stage.new_room_at(pos) else { return };
        note!(self.stage.floor.queue, "enter room {room}");
        // Bats avoid the rooms that had monsters when you came in, even if the Wumpus then eats
        // them.
        let stage = &self.stage;
        let taken =
            stage.rooms_with_monsters() | stage.guarded_rooms() | stage.rooms_with(Tile::Down);
        let bats = BatRule::Forgiving { home: stage.home, taken };
        if self.stage.cave.walk_in(room) {
            events.push(Event::Hazard(HazardEvent::BumpedWumpus));
            self.run_log.forget_proofs();
            self.wake_wumpus(Noise::Unplaced, events);
            if self.ending.is_some() {
                return;
            }
        }
        let fate =
            self.stage.cave.meet_pit_or_bats(bats, &mut self.stage.floor.queue, &mut self.dice);
        self.stage.keep_monsters_from_hazards();
        match fate {
            Fate::Unharmed => events.push(Event::Entered(room)),
            Fate::Dropped(room) => {
                events.push(Event::Hazard(HazardEvent::Snatched { to: room }));
                self.run_log.forget_proofs();
                self.arrive(self.stage.landing_in(room), events);
                if self.rules.bats_spill_oil {
                    events.push(Event::BurntOil);
                    self.burn_oil();
                }
            }
            Fate::Fell => self.ending = Some(Ending::Fell),
        }
    }

    fn step_on_cache(&mut self, events: &mut Vec<Event>) {
        if self.stage.cache.is_some_and(|cache| cache.pos == self.stage.floor.you) {
            self.open_cache(events);
        }
    }

    /// If a cache is at hand, takes its gear when there is nothing to choose, and else reports it.
    fn open_cache(&mut self, events: &mut Vec<Event>) {
        let Some(cache) = self.stage.cache_at_hand() else { return };
        match self.claims()[..] {
            [claim @ Claim::Gear { in_place_of: None, .. }] => self.claim(claim, events),
            _ => events.push(Event::FoundCache(cache.prize)),
        }
    }

    fn claim(&mut self, claim: Claim, events: &mut Vec<Event>) {
        self.stage.cache = None;
        match claim {
            Claim::Gear { prize, in_place_of } => {
                if let Some(dropped) = in_place_of {
                    self.kit = self.kit.without(dropped);
                }
                self.kit = self.kit.with(prize);
                events.push(Event::TookGear(prize));
            }
            Claim::Heart => {
                self.wounds -= 1;
                events.push(Event::WonBackHeart);
            }
        }
    }

    fn shoot_rooms(&mut self, aim: &[Room], events: &mut Vec<Event>) {
        self.run_log.judge_shot(self.stage.cave.notes(), aim);
        let hit = aim.iter().position(|&room| self.stage.cave.probe(room));
        let flight = aim[..hit.map_or(aim.len(), |at| at + 1)].to_vec();
        let room = flight[flight.len() - 1];
        events.push(Event::ArrowFlew(flight.clone()));
        note!(self.stage.floor.queue, ", and {}", if hit.is_some() { "hit him" } else { "miss" });
        if hit.is_some() && self.is_the_last_wumpus() {
            return self.wound_him(flight, events);
        } else if hit.is_some() {
            return self.whomp(events);
        }
        events.push(Event::ArrowLanded { room, in_pit: self.stage.cave.sound_out(room) });
        if self.kit.has(Gear::Cord) {
            events.push(Event::ArrowCameBack);
        } else {
            // It lands beside the centre, because the centre may hold stairs.
            self.stage.dropped_arrow = Some(self.stage.area(room).centre().shifted(1, 0));
        }
        events.push(Event::BurntOil);
        let noise = if self.rules.follows_noise { Noise::Followed } else { Noise::Unplaced };
        self.wake_by_shot(noise, events);
        if self.ending.is_none() {
            self.burn_oil();
        }
    }

    /// Counts the kill of this cave's Wumpus.
    fn whomp(&mut self, events: &mut Vec<Event>) {
        self.kills += 1;
        self.run_log.current.whomped = true;
        if self.kills >= self.rules.wumpuses {
            self.ending = Some(Ending::HuntWon);
        } else {
            events.push(Event::Whomped);
            self.leave_cave();
        }
    }

    /// A shot that he hears wakes him, wherever he is.
    fn wake_by_shot(&mut self, noise: Noise, events: &mut Vec<Event>) {
        self.wake_wumpus(noise, events);
        if self.ending.is_none() {
            // He may have moved, so you sense your room anew.
            self.stage.cave.stand_in(self.stage.cave.here());
        }
    }
}

fn broken_pillar(event: &Event) -> Option<Pos> {
    if let Event::Fight(beasts::Event::BrokePillar(pos)) = *event { Some(pos) } else { None }
}

/// What the Wumpus makes of whatever woke him.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Noise {
    /// If he moves, he takes any one tunnel.
    Unplaced,
    /// If he moves, he comes to you.
    Followed,
}

/// The hunt while the others take their turns, with what must be remembered until your next.
struct Turns<'a> {
    hunt: &'a mut Hunt,
    /// The round of a fight that your move began.
    round: Option<Round>,
    /// The monsters that may kill you: those that were next to you when you chose your move.
    may_attack: &'a [Id],
    /// Rock that has just cracked. It does not give way before you have had a turn to see that.
    just_cracked: Vec<Pos>,
    noise: Noise,
}

impl Traceable for Turns<'_> {
    fn queue(&mut self) -> &mut EventQueue {
        self.hunt.queue()
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        self.hunt.figure(actor)
    }

    fn moment(&self) -> Moment {
        self.hunt.moment()
    }
}

impl World for Turns<'_> {
    type Event = Event;

    fn is_over(&self) -> bool {
        self.hunt.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        match actor {
            Actor::Wumpus if !self.hunt.stage.chase.is_empty() => self.hunt.let_him_come(events),
            Actor::Wumpus => self.move_wumpus(events),
            Actor::Beast(slot) => self.move_beast(slot, events),
            Actor::Monster(id) => self.move_monster(id),
            Actor::You => {}
        }
    }
}

impl<'a> Turns<'a> {
    fn new(hunt: &'a mut Hunt) -> Self {
        Self {
            hunt,
            round: None,
            may_attack: &[],
            just_cracked: Vec::new(),
            noise: Noise::Unplaced,
        }
    }

    fn move_wumpus(&mut self, events: &mut Vec<Event>) {
        let Hunt { stage, dice, rules, run_log, .. } = &mut *self.hunt;
        let rule = WumpusRule {
            stays_one_in: rules.wumpus_stays_one_in.into(),
            is_heard: true,
            follows_noise: self.noise == Noise::Followed,
        };
        let event = stage.cave.move_wumpus(rule, &mut stage.floor.queue, dice);
        if event != (HazardEvent::WumpusWoke { moved: Some(false) }) {
            run_log.forget_proofs();
        }
        events.push(Event::Hazard(event));
        stage.keep_monsters_from_hazards();
    }

    fn move_beast(&mut self, slot: u8, events: &mut Vec<Event>) {
        let Hunt { stage, kit, .. } = &mut *self.hunt;
        let (Some(round), Some((den, _))) = (&mut self.round, stage.roused()) else { return };
        let mut fight_events = Vec::new();
        let before = *round;
        round.take_turn(stage.arena(den), slot, &mut fight_events);
        note!(
            stage.floor.queue,
            "{}",
            before.explain(stage.arena(den), slot, |slot| den.name(slot))
        );
        events.extend(fight_events.into_iter().map(Event::Fight));
        stage.record_fight(round.fight, *kit);
    }

    fn move_monster(&mut self, id: Id) {
        let Hunt { stage, dice, ending, .. } = &mut *self.hunt;
        let may_attack = self.may_attack.contains(&id);
        if let Some(death) = stage.move_monster(id, may_attack, &mut self.just_cracked, dice) {
            *ending = Some(death);
        }
    }
}

/// The three places where the queue is run.
impl Hunt {
    /// Gives you your next appointment, and lets everyone act who is due before it.
    fn end_your_turn(&mut self, may_attack: &[Id], events: &mut Vec<Event>) {
        self.stage.floor.schedule_you();
        run_until_your_turn(&mut Turns { may_attack, ..Turns::new(self) }, events);
    }

    /// Gives each beast of your fight an appointment, to answer the move that began `round`.
    fn let_beasts_answer(&mut self, round: Round, events: &mut Vec<Event>) {
        let Some((den, _)) = self.stage.roused() else { return };
        let beasts = round.turn_order(self.stage.arena(den));
        self.stage.floor.queue.pause_your_turn();
        self.stage.floor.queue.schedule_in_order(&beasts);
        run_until_your_turn(&mut Turns { round: Some(round), ..Turns::new(self) }, events);
    }

    /// Wakes the Wumpus and lets him take his turn, which may be the end of you.
    pub(super) fn wake_wumpus(&mut self, noise: Noise, events: &mut Vec<Event>) {
        self.stage.cave.wake_wumpus(&mut self.stage.floor.queue);
        run_until_your_turn(&mut Turns { noise, ..Turns::new(self) }, events);
        if self.stage.cave.wumpus_eats_you() {
            self.ending = Some(Ending::Eaten);
        }
    }
}
