//! Aiming: where the cursor starts, what it warns of, and what is remembered for the next shot.

use super::{choices, describe, fight, foes, messages};
use crate::games::quest::items::Pocket;
use crate::games::quest::rules::{Action, Foe, Missile, Quest, View};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::monsters::Id;
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::status::ALARM;
use crate::ui::walk::{Camera, Cursor, Guide};

/// What you last fired, and at whom. The next aim starts with them.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastShot {
    /// The row of the object's description, as its pocket may be reused.
    row: Option<u16>,
    pub target: Option<Id>,
}

impl LastShot {
    pub fn of(pocket: Pocket, at: Pos, view: &View) -> Self {
        let near = view.foes.iter().filter(|foe| foe.seen.pos.steps_to(at) <= 1);
        let target = near.min_by_key(|foe| foe.seen.pos.steps_to(at)).map(|foe| foe.seen.id);
        Self { row: view.hero.inventory.in_pocket(pocket).map(|item| item.row), target }
    }

    /// Starts to aim the best missile, or says why there is nothing to fire.
    pub fn aim_again(self, view: &View, keymap: &Keymap) -> Reply<Quest> {
        match choices::best_missile(view, self.row) {
            Some(_) if fight::target(view).is_none() => {
                Reply::Say("No monster is in sight.".into())
            }
            Some(pocket) => aim(pocket, self.target, view, keymap),
            None => Reply::Say(
                "To shoot you need a wand, or ammunition and a ranged weapon that you wear.".into(),
            ),
        }
    }
}

/// Starts to aim what is in `pocket`, or says why it cannot be fired. It aims at the monster
/// `target` if that is in sight, and else at the nearest.
pub fn aim(pocket: Pocket, target: Option<Id>, view: &View, keymap: &Keymap) -> Reply<Quest> {
    let Some(item) = view.hero.inventory.in_pocket(pocket) else { return Reply::Close };
    let missile = match view.missile(&item) {
        Ok(missile) => missile,
        Err(refusal) => return Reply::Say(messages::refusal(&refusal, view, keymap)),
    };
    let (name, damage) = (describe::object(&item, view), describe::range(missile.damage()));
    let question = format!("Fire {name} where? {damage} damage, {} left.", item.shots());
    let foe = fight::foes_at_hand(view).find(|foe| Some(foe.seen.id) == target);
    let foe = foe.or(fight::target(view));
    let at = foe.map_or(view.cells.you, |foe| best_cell(missile, foe, view));
    Reply::open(Aim {
        pocket,
        missile,
        question,
        target: foe.map(|foe| foe.seen.id),
        cursor: Cursor::new(at, view.cells.map.interior()),
    })
}

pub fn burns_you(missile: Missile, at: Pos, view: &View) -> bool {
    matches!(missile, Missile::Ball(_)) && view.cells_hit(missile, at).contains(&view.cells.you)
}

/// The monsters in sight that a missile would get to.
pub fn caught<'a>(missile: Missile, at: Pos, view: &'a View) -> Vec<&'a Foe<'a>> {
    view.cells_hit(missile, at).into_iter().filter_map(|cell| view.foe_at(cell)).collect()
}

/// Where to aim to hit `foe`. A ball spares you if it can, and then catches all that it can.
pub fn best_cell(missile: Missile, foe: &Foe, view: &View) -> Pos {
    let there = foe.seen.pos;
    let hits_it = |&at: &Pos| {
        view.can_aim_at(at)
            && view.cells.map.interior().contains(at)
            && view.cells_hit(missile, at).contains(&there)
    };
    let merit = |&at: &Pos| {
        (
            !burns_you(missile, at, view),
            caught(missile, at, view).len(),
            -at.squared_distance(there),
        )
    };
    there.neighbours().into_iter().chain([there]).filter(hits_it).max_by_key(merit).unwrap_or(there)
}

/// Picks the cell to fire a missile at.
struct Aim {
    pocket: Pocket,
    missile: Missile,
    question: String,
    /// The monster that the cursor last jumped to.
    target: Option<Id>,
    cursor: Cursor,
}

impl Aim {
    /// The monster that the cursor is on, or else the one that it last jumped to.
    fn target_now(&self, view: &View) -> Option<Id> {
        view.foe_at(self.cursor.at).map(|foe| foe.seen.id).or(self.target)
    }

    fn next_target(&self, view: &View) -> Option<Id> {
        let ids = Vec::from_iter(fight::foes_at_hand(view).map(|foe| foe.seen.id));
        let after = ids.iter().skip_while(|&&id| Some(id) != self.target).nth(1);
        after.or(ids.first()).copied()
    }

    fn next_missile(&self, view: &View) -> Pocket {
        let pockets = Vec::from_iter(view.missiles().map(|(pocket, _)| pocket));
        let after = pockets.iter().find(|&&pocket| pocket > self.pocket);
        *after.or(pockets.first()).unwrap_or(&self.pocket)
    }
}

impl Mode<Quest> for Aim {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        let keymap = &cx.settings.keymap;
        match cx.command(input) {
            Some(Command::Aim) => Reply::Act(Action::Fire(self.pocket, self.cursor.at)),
            Some(Command::Cancel) => Reply::Close,
            Some(Command::Rest) => {
                aim(self.next_missile(view), self.target_now(view), view, keymap)
            }
            Some(Command::Confirm) => aim(self.pocket, self.next_target(view), view, keymap),
            _ => {
                self.cursor.steer(input, camera, cx);
                Reply::Stay
            }
        }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let keys =
            "{aim} fire  {confirm} next monster  {moves} move  {rest} other missile  {cancel} back";
        Caption::new(&self.question, keys).labelled(" AIM ")
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        let cells = view.cells_hit(self.missile, self.cursor.at);
        for at in cells.into_iter().filter_map(|cell| camera.on_screen(cell)) {
            frame.restyle(at, Style::reverse);
        }
        let mut lines = Vec::new();
        if burns_you(self.missile, self.cursor.at, view) {
            lines.push(Line::of(" The ball would hurt you too ", ALARM));
        }
        let caught = caught(self.missile, self.cursor.at, view);
        let caught = Line::listing(caught.into_iter().map(foes::line));
        if caught.width() > 0 {
            lines.push(Line::plain("At ").and(caught));
        } else {
            lines.push(Line::plain(format!("At {}", view.describe_ground(self.cursor.at))));
        }
        frame.cursor = camera.on_screen(self.cursor.at);
        card::draw_clear_of_cursor(&lines, frame);
    }
}
