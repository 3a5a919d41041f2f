//! What debug lines call the hunt's actors and your actions, and what they show of its cave.

use super::den::Den;
use super::{Action, Hunt, Stage};
use crate::cave::{Cave, Rooms, list};
use crate::events::trace::{Figure, Intent, Moment, Name, Pace, Place, Traceable, compass};
use crate::events::{Actor, EventQueue};
use crate::game::Move;
use crate::games::hunt::beasts::{self, MOST_BEASTS, Species};
use crate::grid::{Dir, Pos};

impl Den {
    /// The name of the beast in `slot`. Each room has its own numbers, so none is used twice.
    pub fn name(&self, slot: usize) -> Name {
        let species = self.lairs[slot].map(|beast| beast.species);
        if species.is_some_and(Species::is_the_wumpus) {
            return Name::Wumpus;
        }
        let glyph = species.map_or('?', |species| species.info().glyph);
        Name::Numbered(glyph, (self.room.index() * MOST_BEASTS + slot + 1) as u16)
    }
}

impl Stage {
    /// The name of the monster or the roused beast on a cell.
    fn name_at(&self, pos: Pos) -> String {
        if let Some(id) = self.floor.monsters.at(pos) {
            return self.floor.name(id).to_string();
        }
        let Some((den, pack)) = self.roused() else { return String::new() };
        let slot = pack.iter().position(|beast| beast.is_some_and(|beast| beast.pos == pos));
        slot.map(|slot| den.name(slot).to_string()).unwrap_or_default()
    }

    /// What you are about to do, to follow "you". A pencil mark is nothing to the queue.
    pub(super) fn words_for(&self, action: &Action) -> String {
        let you = self.floor.you;
        match *action {
            Action::Move(Move::Step(dir)) => format!("step {}", compass(you, you + dir)),
            Action::Move(Move::Rest) => "rest".into(),
            Action::Move(Move::Ascend | Move::Descend) => "take the stairs".into(),
            Action::ShootRooms(ref aim) => format!("aim through {}", list(aim.iter().copied())),
            Action::ShootMonster(at) => format!("shoot {}", self.name_at(at)),
            Action::Leap(dir) => format!("leap {}", compass(you, you + dir)),
            Action::Pebble(room) => format!("throw the pebble into {room}, which takes no turn"),
            Action::Claim(_) => "open the cache, which takes no turn".into(),
            Action::Pick(_) => "pick a cave".into(),
            Action::Pencil { .. } => String::new(),
        }
    }

    /// What came of your move in a fight. Ask before the cave has recorded it.
    pub(super) fn words_for_blows(&self, events: &[beasts::Event]) -> String {
        use beasts::Event::*;
        let mut words = String::new();
        for event in events {
            words += &match *event {
                Stabbed(beast) => format!(", stabbing {}", self.name_at(beast.pos)),
                Shoved(beast) => format!(", shoving {}", self.name_at(beast.pos)),
                Blocked(beast, _) => format!(", blocking {}", self.name_at(beast.pos)),
                Struck(beast) => {
                    format!(", so {} hits the cell it marked", self.name_at(beast.pos))
                }
                BeastsFled => ", and reach the brazier".into(),
                Wounded(_) => ", and wound him, as he is stunned".into(),
                GlancedOff(_) => ", in vain, as he is not stunned".into(),
                Shot(_) | Charged(_) | Trampled(_) | BrokePillar(_) => continue,
            };
        }
        words
    }

    /// The pillars, the marked cells, the arrow, the braziers and the cache.
    fn things(&self) -> Vec<(Pos, char)> {
        let (level, mut things) = (&self.floor.level, Vec::new());
        for pos in Rooms::ALL.iter().flat_map(|room| self.area(room).cells()) {
            if !level.is_open(pos) && Dir::STRAIGHT.iter().all(|&dir| level.is_open(pos + dir)) {
                things.push((pos, 'O'));
            }
        }
        things.extend(self.view().marked.into_iter().map(|pos| (pos, '!')));
        things.extend(self.dropped_arrow.map(|pos| (pos, ')')));
        for den in self.dens.iter().filter(|den| den.is_guarded()) {
            things.extend(den.brazier.map(|pos| (pos, '*')));
        }
        things.extend(self.cache.map(|cache| (cache.pos, '$')));
        things
    }
}

impl Traceable for Hunt {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.stage.floor.queue
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        let stage = &self.stage;
        match actor {
            Actor::Wumpus => match stage.chase.last() {
                Some(&room) => {
                    let figure = Cave::wumpus_figure(Place::Cell(stage.area(room).centre()));
                    Some(Figure { pace: Pace::AfterYou, ..figure })
                }
                // In your room he takes his turns as one of the beasts.
                None if stage.is_the_last_fight() => None,
                None => {
                    let lair = stage.area(stage.cave.hazards().wumpus).centre();
                    Some(Cave::wumpus_figure(Place::Cell(lair)))
                }
            },
            Actor::Beast(slot) => {
                let ((den, pack), slot) = (stage.roused()?, usize::from(slot));
                let (name, place) = (den.name(slot), Place::Cell(pack.get(slot)?.as_ref()?.pos));
                Some(Figure { actor, name, place, pace: Pace::AfterYou, is_seen: true })
            }
            Actor::You | Actor::Monster(_) => {
                stage.floor.figure(actor, |pos| stage.memory.sees(pos))
            }
        }
    }

    fn moment(&self) -> Moment {
        let mut moment = self.stage.floor.moment(|actor| self.figure(actor));
        let mut others = Vec::new();
        if let Some((arena, fight)) = self.stage.fight(self.kit) {
            others = fight.begin_round(arena, beasts::Action::Wait, &mut |_| {}).turn_order(arena);
        }
        if self.stage.chase.is_empty() {
            others.push(Actor::Wumpus);
        }
        for actor in others {
            moment.figures.extend(self.figure(actor));
        }
        for (pos, glyph) in self.stage.things() {
            moment.things.push((Place::Cell(pos), glyph));
        }
        moment
    }

    fn intent(&self, actor: Actor) -> Option<Intent> {
        match actor {
            Actor::Wumpus => {
                let reason = match self.stage.chase.last() {
                    Some(room) => {
                        format!("is in room {room}, and follows the arrow's flight to you")
                    }
                    None => format!("sleeps in room {}", self.stage.cave.hazards().wumpus),
                };
                Some(Intent { reason, way: Vec::new() })
            }
            Actor::Beast(slot) => {
                let ((den, _), (arena, fight)) =
                    (self.stage.roused()?, self.stage.fight(self.kit)?);
                Some(fight.intent(arena, slot, |slot| den.name(slot)))
            }
            Actor::You | Actor::Monster(_) => self.stage.floor.intent(actor),
        }
    }
}
