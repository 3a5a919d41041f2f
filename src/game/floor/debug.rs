//! What debug lines say of a floor, in every game on foot.

use super::{Attempt, Floor};
use crate::dice::Dice;
use crate::events::Actor;
use crate::events::trace::{Figure, Intent, Moment, Name, Pace, Place, compass};
use crate::grid::Pos;
use crate::monsters::{Id, Plan, Surroundings};

/// The name of a monster that is drawn as `glyph`. Saves hold its id, so the name outlasts them.
pub fn monster_name(glyph: char, id: Id) -> Name {
    Name::Numbered(glyph, id + 1)
}

impl Floor {
    /// The name of a monster of the sixteen kinds.
    pub fn name(&self, id: Id) -> Name {
        monster_name(self.monsters[id].kind.glyph(), id)
    }

    /// You, or a living monster. The game says whether the player `sees` a cell.
    pub fn figure(&self, actor: Actor, sees: impl Fn(Pos) -> bool) -> Option<Figure> {
        let (name, pos, pace) = match actor {
            Actor::You => (Name::You, self.you, Pace::Speed(self.your_speed)),
            Actor::Monster(id) => {
                let monster = self.monsters.get(id)?;
                let pace = monster.due.map_or(Pace::Asleep, |_| Pace::Speed(monster.speed));
                (self.name(id), monster.pos(), pace)
            }
            Actor::Wumpus | Actor::Beast(_) => return None,
        };
        Some(Figure { actor, name, place: Place::Cell(pos), pace, is_seen: sees(pos) })
    }

    /// The level and the queue, with the game's `figure` of you and of each monster.
    pub fn moment(&self, figure: impl Fn(Actor) -> Option<Figure>) -> Moment {
        let mut figures = Vec::from_iter(figure(Actor::You));
        for (id, _) in self.monsters.iter() {
            figures.extend(figure(Actor::Monster(id)));
        }
        Moment { tiles: Some(self.level.tiles().clone()), ..Moment::new(&self.queue, figures) }
    }

    /// What a monster means to do. It is worked out with spare senses and dice.
    pub fn intent(&self, actor: Actor) -> Option<Intent> {
        let Actor::Monster(id) = actor else { return None };
        let monster = self.monsters.get(id)?;
        let stays = |reason| Some(Intent { reason, way: Vec::new() });
        match monster.due {
            None => return stays("sleeps".into()),
            Some(due) if due < monster.dazed_until => {
                return stays(format!("is dazed until tick {}", monster.dazed_until));
            }
            Some(_) => {}
        }
        let (senses, dice) = (&mut self.senses.clone(), &mut Dice::new(0));
        Some(monster.intent(&mut Surroundings { level: &self.level, you: self.you, senses, dice }))
    }

    /// Why a monster is about to try something, and what: "sees you, so charges: steps NW".
    pub(super) fn explain(&mut self, id: Id, plan: Plan, attempt: Option<Attempt>) -> String {
        let (monster, dice) = (&self.monsters[id], &mut Dice::new(0));
        let around =
            &mut Surroundings { level: &self.level, you: self.you, senses: &mut self.senses, dice };
        let (from, reason) = (monster.pos(), monster.reason(plan, around));
        match attempt {
            Some(Attempt::Step(to)) => {
                let distances = monster.distances(Some(to), around);
                format!("{reason}: steps {}, {distances}", compass(from, to))
            }
            Some(Attempt::Dig(at)) => format!("{reason}: digs {}", compass(from, at)),
            // The game's own rules say what comes of these.
            Some(Attempt::AttackYou) if plan != Plan::Wander => monster.knowledge(around).into(),
            Some(Attempt::AttackYou | Attempt::Attack(_)) => reason,
            None if plan == Plan::Wait => {
                format!("{reason}, at {}", monster.distances(None, around))
            }
            None => format!("{reason}: finds no way, at {}", monster.distances(None, around)),
        }
    }
}
