//! What each deed does, once it has been allowed.

use super::action::{Claim, Deed};
use super::state::Hunt;
use crate::cave::{BatRule, Fate, HazardEvent, Room};
use crate::dungeon::Tile;
use crate::events::YOUR_DELAY;
use crate::game::{Ending, Event, Move};
use crate::games::hunt::beasts::{Gear, Incident, Tactic};
use crate::grid::Pos;
use crate::monsters::SWIFT;

impl Hunt {
    pub(super) fn perform(&mut self, deed: &Deed, events: &mut Vec<Event>) {
        if let Some(tactic) = self.site.tactic_for(deed, self.kit) {
            return self.fight(tactic, events);
        }
        match *deed {
            Deed::Move(Move::Step(dir)) => self.step(self.site.floor.you + dir, events),
            // A leap is allowed only as a tactic.
            Deed::Move(Move::Rest) | Deed::Leap(_) => {}
            Deed::Move(stairs) => {
                events.push(Event::TookStairs { down: stairs == Move::Descend });
                self.leave_cave();
            }
            Deed::ShootRooms(ref aim) => self.shoot_rooms(aim, events),
            Deed::ShootMonster(at) => {
                let victim = self.site.floor.monsters.kill_at(at);
                events.extend(victim.map(|it| Event::Shot { kind: it.kind, at }));
                self.site.arrow = Some(at);
                self.wake_by_shot(events);
            }
            Deed::Pebble(room) => {
                self.site.spent = self.site.spent.with(Gear::Pebble);
                events.push(Event::PebbleLanded { room, in_pit: self.site.cave.sound_out(room) });
            }
            Deed::Claim(claim) => self.claim(claim, events),
            Deed::Pick(index) => self.pick(index),
            Deed::Pencil { room, hazard, hunch } => self.site.pencil.write(room, hazard, hunch),
        }
    }

    fn fight(&mut self, tactic: Tactic, events: &mut Vec<Event>) {
        let (from, was_unarmed) = (self.site.floor.you, self.site.arrow.is_some());
        let Some((arena, fight)) = self.site.fight(self.kit) else { return };
        let mut incidents = Vec::new();
        let round = fight.begin_round(arena, tactic, &mut |incident| incidents.push(incident));
        self.site.record_fight(round.fight, self.kit);
        for incident in incidents {
            events.push(Event::Fight(incident));
            if let Incident::Struck(striker) = incident {
                self.wounds += 1;
                self.logbook.current.blows += 1;
                self.last_blow = Some(striker.beast);
            }
        }
        self.let_beasts_answer(round, events);
        if self.wounds >= self.rules.hearts {
            self.ending = self.last_blow.map(Ending::Mauled);
        } else if let Tactic::Shoot(_) = tactic {
            events.extend(self.site.arrow.is_none().then_some(Event::ArrowCameBack));
            self.wake_by_shot(events);
        } else if self.site.floor.you != from {
            events
                .extend((was_unarmed && self.site.arrow.is_none()).then_some(Event::PickedUpArrow));
            self.look_in_the_cache(events);
        }
    }

    /// With the arrow in hand you stab a monster that is not swift. Any other you shove.
    fn step(&mut self, to: Pos, events: &mut Vec<Event>) {
        let floor = &mut self.site.floor;
        if let Some(id) = floor.monsters.at(to) {
            let monster = &mut floor.monsters[id];
            if self.site.arrow.is_none() && monster.speed < SWIFT {
                events.push(Event::Killed(monster.kind));
                floor.monsters.kill_at(to);
            } else {
                events.push(Event::Shoved(monster.kind));
                monster.dazed_until = floor.queue.now() + (self.rules.daze + 1) * YOUR_DELAY;
                floor.monsters.move_to(id, floor.you);
            }
        }
        if let Some(room) = self.site.new_room_at(to) {
            self.logbook.judge_step(self.site.cave.notes(), room);
        }
        self.arrive(to, events);
        if self.ending.is_none() {
            events.extend(self.site.rouse_or_settle().then_some(Event::BeastsRoused));
            self.look_in_the_cache(events);
        }
    }

    fn arrive(&mut self, pos: Pos, events: &mut Vec<Event>) {
        self.site.floor.you = pos;
        if self.site.arrow.take_if(|arrow| *arrow == pos).is_some() {
            events.push(Event::PickedUpArrow);
        }
        let Some(room) = self.site.new_room_at(pos) else { return };
        // Bats avoid the rooms that had monsters as you came in, even if he then eats those.
        let site = &self.site;
        let taken = site.rooms_with_monsters() | site.guarded_rooms() | site.rooms_with(Tile::Down);
        let bats = BatRule::Forgiving { home: site.home, taken };
        if self.site.cave.walk_in(room) {
            events.push(Event::Hazard(HazardEvent::BumpedWumpus));
            self.logbook.forget_proofs();
            self.wake_wumpus(events);
            if self.ending.is_some() {
                return;
            }
        }
        let fate = self.site.cave.meet_pit_or_bats(bats, &mut self.dice);
        self.site.shun_hazards();
        match fate {
            Fate::Unharmed => events.push(Event::Entered(room)),
            Fate::Dropped(room) => {
                events.push(Event::Hazard(HazardEvent::Snatched { to: room }));
                self.logbook.forget_proofs();
                self.arrive(self.site.landing_in(room), events);
                if self.rules.bats_spill_oil {
                    events.push(Event::BurntOil);
                    self.burn_oil();
                }
            }
            Fate::Fell => self.ending = Some(Ending::Fell),
        }
    }

    /// Gear for a free hand is taken at once, unless a heart is on offer too.
    fn look_in_the_cache(&mut self, events: &mut Vec<Event>) {
        let cache = self.site.cache.filter(|it| it.pos == self.site.floor.you);
        match self.claims()[..] {
            [claim @ Claim::Gear { in_place_of: None, .. }] => self.claim(claim, events),
            _ => events.extend(cache.map(|it| Event::FoundCache(it.prize))),
        }
    }

    fn claim(&mut self, claim: Claim, events: &mut Vec<Event>) {
        self.site.cache = None;
        match claim {
            Claim::Gear { prize, in_place_of } => {
                self.kit = in_place_of.map_or(self.kit, |it| self.kit.without(it)).with(prize);
                events.push(Event::TookGear(prize));
            }
            Claim::Heart => {
                self.wounds -= 1;
                events.push(Event::WonBackHeart);
            }
        }
    }

    fn shoot_rooms(&mut self, aim: &[Room], events: &mut Vec<Event>) {
        self.logbook.judge_shot(self.site.cave.notes(), aim);
        let hit = aim.iter().position(|&room| self.site.cave.probe(room));
        let flight = aim[..hit.map_or(aim.len(), |at| at + 1)].to_vec();
        let room = flight[flight.len() - 1];
        events.push(Event::ArrowFlew { flight, ricochet: None });
        if hit.is_some() {
            self.kills += 1;
            self.logbook.current.whomped = true;
            if self.kills >= self.rules.wumpuses {
                self.ending = Some(Ending::HuntWon);
            } else {
                events.push(Event::Whomped);
                self.leave_cave();
            }
            return;
        }
        events.push(Event::ArrowLanded { room, in_pit: self.site.cave.sound_out(room) });
        if self.kit.has(Gear::Cord) {
            events.push(Event::ArrowCameBack);
        } else {
            // Beside the centre, which may hold stairs.
            self.site.arrow = Some(self.site.area(room).centre().shifted(1, 0));
        }
        events.push(Event::BurntOil);
        self.wake_by_shot(events);
        if self.ending.is_none() {
            self.burn_oil();
        }
    }

    /// Any shot that does not kill him wakes him, wherever he is.
    fn wake_by_shot(&mut self, events: &mut Vec<Event>) {
        self.wake_wumpus(events);
        if self.ending.is_none() {
            // He may have moved, so you sense your room anew.
            self.site.cave.stand_in(self.site.cave.here());
        }
    }
}
