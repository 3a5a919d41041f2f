//! The questions that the screen asks before an action that could kill you, or that would lose or
//! waste something of yours. The rules allow all of these actions.

use super::{aim, choices, describe, fight};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Bonus, Item, Pocket, UseEffect};
use crate::games::quest::rules::{Action, Missile, Quest, View};
use crate::grid::Pos;
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::text;
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply, TIME_TO_LET_GO};
use crate::ui::screen::Context;
use crate::ui::walk::Camera;
use std::time::Duration;

/// A yes that comes sooner than this was on its way before the question could be seen.
const TIME_TO_NOTICE: Duration = Duration::from_millis(400);

/// Waits for a yes. Any other key is a no, and does nothing else.
pub struct Question {
    /// It may hold a user's text.
    text: String,
    action: Action,
    /// The key for yes is also the fighting key, and may be held down. So it counts only once the
    /// keyboard has been quiet for this long.
    quiet_needed: Option<Duration>,
}

impl Question {
    /// The question to ask before `action`, if there is one.
    pub fn before(action: Action, view: &View) -> Option<Self> {
        let text = if view.rules.is_course {
            before_losing_an_artifact(action, view)
        } else {
            before_harm(action, view).or_else(|| before_waste(action, view))
        };
        Some(Self { text: text?, action, quiet_needed: Some(TIME_TO_NOTICE) })
    }

    /// The same key fires in other games, so it is easily pressed by mistake.
    pub fn before_lifting_fog(view: &View) -> Self {
        let text = "Lift the fog? That marks your score.".into();
        let quiet_needed = fight::target(view).map(|_| TIME_TO_NOTICE);
        Self { text, action: Action::ToggleFog, quiet_needed }
    }
}

impl Mode<Quest> for Question {
    fn handle(
        &mut self,
        input: &Input,
        _: &View,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        match cx.command(input) {
            _ if *input == Input::Tick => self.quiet_needed = None,
            Some(Command::Confirm) if self.quiet_needed.is_some() => {
                self.quiet_needed = Some(TIME_TO_LET_GO);
            }
            Some(Command::Confirm) => return Reply::Act(self.action),
            _ => return Reply::Close,
        }
        Reply::Stay
    }

    fn pace(&self) -> Option<Duration> {
        self.quiet_needed
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let keys = match self.quiet_needed {
            Some(TIME_TO_LET_GO) => "{confirm} yes, once you have let go of it  {cancel} no",
            _ => "{confirm} yes  {cancel} no",
        };
        Caption::new(&self.text, keys)
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        frame.cursor = Some(Pos::new(text::width(&self.text) as i16, 0));
    }
}

/// Asks before a pit, your own ball or a mark, and before a danger that standing still would not
/// put you in.
fn before_harm(action: Action, view: &View) -> Option<String> {
    let next = view.cell_after(action);
    if let Action::Walk(Move::Step(dir)) = action {
        if view.cells.tile(next) == Tile::Pit {
            return Some("That is a bottomless pit. Step in, and DIE?".into());
        }
        if next == view.cells.you && view.struck_by(dir).is_empty() {
            // Rock is in the way, so no turn will pass.
            return None;
        }
    }
    let may_kill = view.may_die_of(action);
    let outcome = if may_kill { ", and you may DIE" } else { "" };
    if let Action::Fire(pocket, at) = action {
        let missile = missile_in(pocket, view)?;
        if aim::burns_you(missile, at, view) {
            let damage = describe::range(missile.damage());
            return Some(format!("The ball would burn you for {damage}{outcome}. Fire anyway?"));
        }
    }
    if view.ends_on_a_mark(action) {
        let place = if next == view.cells.you { "Stay on the mark" } else { "Step onto the mark" };
        let damage = describe::short(view.worst_of_the_marks_on(next));
        if let Some(chance) = fight::chance_to_spoil_the_mark(action, view) {
            let question = format!(
                "{place}? A hit ({chance}%) spoils it. A miss costs up to {damage}{outcome}."
            );
            return Some(question).filter(|_| chance < 100 || may_kill);
        }
        return Some(format!("{place}? That blow cannot miss, and does up to {damage}{outcome}."));
    }
    if !may_kill || fight::Danger::of(view) == fight::Danger::Mortal {
        return None;
    }
    let damage = describe::short(view.hero.health.saturating_sub(view.least_health_after(action)));
    let deed = if next == view.cells.you { "After that" } else { "There" };
    Some(format!("{deed} the next turn could cost you {damage} health, and KILL you. Go on?"))
}

fn before_waste(action: Action, view: &View) -> Option<String> {
    match action {
        Action::Destroy(pocket) => before_destroying(pocket, view),
        Action::Use(pocket) => before_using(view.hero.inventory.in_pocket(pocket)?, view),
        Action::Fire(pocket, at) => {
            let missile = missile_in(pocket, view)?;
            let is_empty = aim::caught(missile, at, view).is_empty();
            let is_wasted = matches!(missile, Missile::Ball(_)) && view.can_aim_at(at) && is_empty;
            is_wasted.then(|| "The ball would catch no monster that you see. Fire anyway?".into())
        }
        _ => None,
    }
}

/// The course's keys act at once, as its assignments say. Only what can never be found again is
/// asked about.
fn before_losing_an_artifact(action: Action, view: &View) -> Option<String> {
    let Action::Destroy(pocket) = action else { return None };
    let item = view.hero.inventory.in_pocket(pocket)?;
    before_destroying(pocket, view).filter(|_| view.descriptions.object(&item).is_artifact)
}

fn before_destroying(pocket: Pocket, view: &View) -> Option<String> {
    let item = view.hero.inventory.in_pocket(pocket)?;
    let is_artifact = view.descriptions.object(&item).is_artifact;
    let remark = match item.spares {
        _ if is_artifact => " There is no other.".into(),
        0 => String::new(),
        spares => format!(" That is all {}.", u32::from(spares) + 1),
    };
    Some(format!("Destroy {} for good?{remark}", describe::object(&item, view)))
}

fn before_using(item: Item, view: &View) -> Option<String> {
    let use_effect = view.use_effect(&item).ok()?;
    let lends_a_bonus = use_effect == UseEffect::Drink && item.bonus != Bonus::default();
    let only_heals = choices::heals(&item, view) && !lends_a_bonus;
    let is_alone = fight::target(view).is_none();
    let is_safe = fight::Danger::of(view) == fight::Danger::None;
    let missing = choices::missing_health(view);
    let reason = match (use_effect, view.hero.flask_bonus) {
        (_, Some((_, turns @ 1..))) if lends_a_bonus && !view.rules.additions.flasks_add_up => {
            format!(
                "That ends your last flask, which has {} left.",
                text::count(turns as usize, "turn")
            )
        }
        _ if only_heals && choices::stairs_heal(view) => {
            "These stairs heal you for nothing.".into()
        }
        _ if only_heals && is_safe && missing * 2 < item.damage.mean() => {
            let amount = describe::range(describe::bounds(&item));
            format!("It heals {amount}, and you lack only {}.", describe::short(missing))
        }
        (UseEffect::Blast | UseEffect::Escape, _) if is_alone => "No monster is in sight.".into(),
        (UseEffect::RevealMap, _) if has_seen_it_all(view) => "You know this level already.".into(),
        _ => return None,
    };
    Some(format!("{reason} Use it anyway?"))
}

fn has_seen_it_all(view: &View) -> bool {
    !view.is_fog_lifted && !view.cells.map.area().cells().any(|pos| view.cells.is_frontier(pos))
}

fn missile_in(pocket: Pocket, view: &View) -> Option<Missile> {
    view.missile(&view.hero.inventory.in_pocket(pocket)?).ok()
}
