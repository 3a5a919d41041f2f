//! What debug lines call the quest's actors and your actions, and what they show of it.

use super::abilities::Mood;
use super::actions::Action;
use super::state::Quest;
use crate::events::trace::{Figure, Intent, Moment, Name, Place, Traceable, compass};
use crate::events::{Actor, EventQueue};
use crate::game::Move;
use crate::game::floor::monster_name;
use crate::monsters::Id;

impl Quest {
    /// A monster goes by the symbol of its description.
    pub(super) fn name(&self, id: Id) -> Name {
        monster_name(self.description_of(id).symbol, id)
    }

    /// What you are about to do, to follow "you".
    pub(super) fn words_for(&self, action: Action) -> String {
        let you = self.floor.you;
        let words = match action {
            Action::Walk(Move::Step(dir)) => match self.struck_by(dir).first() {
                Some(&id) => return format!("attack {}", self.name(id)),
                None => return format!("step {}", compass(you, you + dir)),
            },
            Action::Fire(_, at) => match self.floor.monsters.at(at) {
                Some(id) => return format!("fire at {}", self.name(id)),
                None => "fire",
            },
            Action::Walk(Move::Rest) => "rest",
            Action::Walk(Move::Ascend | Move::Descend) => "take the stairs",
            Action::Wear(..) => "wear an object",
            Action::TakeOff(_) => "take off an object",
            Action::PickUp | Action::Take(_) => "pick up",
            Action::Use(_) => "use an object",
            Action::Teleport(_) => "teleport",
            Action::Drop(_) => "drop an object, which takes no turn",
            Action::Destroy(_) => "destroy an object, which takes no turn",
            Action::ToggleFog => "switch the fog, which takes no turn",
        };
        words.into()
    }
}

impl Traceable for Quest {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.floor.queue
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        let mut figure = self.floor.figure(actor, |pos| self.sees(pos))?;
        if let Actor::Monster(id) = actor {
            figure.name = self.name(id);
        }
        Some(figure)
    }

    fn moment(&self) -> Moment {
        let mut moment = self.floor.moment(|actor| self.figure(actor));
        for object in &self.objects {
            let glyph = self.setup.descriptions.object(&object.item).glyph();
            moment.things.push((Place::Cell(object.pos), glyph));
        }
        moment
    }

    fn intent(&self, actor: Actor) -> Option<Intent> {
        let Actor::Monster(id) = actor else { return None };
        let (reason, way) = match self.monster_stats.get(&id)?.mood {
            Mood::Marking(_) => ("strikes its marks after your next move", Vec::new()),
            Mood::Roused => ("rolls for whether he leaves his room", Vec::new()),
            Mood::Running(goal) => ("runs to another room", self.way_to(id, goal)),
            Mood::Awake | Mood::Winded if self.mark_to_make(id).is_some() => {
                ("marks its blow", Vec::new())
            }
            Mood::Awake | Mood::Winded | Mood::Asleep => return self.floor.intent(actor),
        };
        Some(Intent { reason: reason.into(), way })
    }
}
