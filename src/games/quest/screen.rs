//! The quest's screen. It turns a key into a command and the command into an action, plays that,
//! and reports the events. Walking is shared with the other games, in `ui::walk`.

mod aim;
mod choices;
mod describe;
mod draw;
mod fight;
mod foes;
mod ground;
mod hindsight;
mod hints;
mod manual;
mod menu;
mod menus;
mod messages;
mod modes;
mod panels;
mod questions;
#[cfg(test)]
mod tests;
mod tips;

use super::bot::Bot;
use super::items::Slot;
use super::rules::{Action, Event, GroundItem, Quest, View, WAKING_DISTANCE};
use crate::dungeon::Tile;
use crate::game::{Game, Move, Progress};
use crate::grid::{Pos, Rect};
use crate::history::{Mark, Session};
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::travel::route::{Goal, Navigator, Stop};
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::Reply;
use crate::ui::panels::Panel;
use crate::ui::screen::{Context, Effect, Outcome};
use crate::ui::tips::Tips;
use crate::ui::walk::{self, Guide, OnFoot, Pilot, Walk};
use crate::ui::{card, status};
use aim::LastShot;
use fight::Danger;
use hindsight::Hindsight;
use menus::Menus;
use modes::{HeldKeyIgnored, LookAtMonster, Teleport};
use questions::Question;

/// The blank rows under the level in a big window, which keep tips off the map.
const ROWS_FOR_TIPS: i16 = 3;

impl OnFoot for Quest {
    fn guide<'a>(known: &'a View) -> &'a dyn Guide {
        known
    }

    fn action(step: Move) -> Action {
        Action::Walk(step)
    }
}

impl Pilot<Quest> for Bot {
    fn next_action(&mut self, known: &View) -> Result<Action, Stop> {
        self.choose(known)
    }
}

/// The quest's display and keys.
pub struct QuestBoard {
    walk: Walk<Quest>,
    tips: Tips<Quest>,
    /// Whether the score has been marked since this screen was opened.
    has_cheated: bool,
    last_shot: LastShot,
    hindsight: Hindsight,
    /// How many turns in a row you have rested.
    turns_waited: u32,
    /// The action that the open question is about.
    asked_about: Option<Action>,
    /// Where you stood when you were last told that going on would wake a sleeper.
    warned_at: Option<Pos>,
    /// Where you have seen sleepers on this level, at cells that are now out of sight.
    hidden_sleepers: Vec<Pos>,
    /// Whether the menu of wares is open, or you are walking to the one that you picked from it.
    is_shopping: bool,
    has_seen_the_wares: bool,
}

impl QuestBoard {
    /// Handles a key when no menu or cursor is open.
    fn control(&mut self, input: &Input, view: &View, cx: &mut Context) -> Reply<Quest> {
        let keymap = &cx.settings.keymap;
        let menus = Menus { view, keymap, last_shot: self.last_shot };
        let say = |template: &str| Reply::Say(keymap.fill(template));
        let wares = ground::wares_on_offer(view);
        let term = view.rules.term.unwrap_or_default().rules();
        self.is_shopping = false;
        match cx.command(input) {
            Some(Command::Look) if term.has_look_cursor => Reply::open(LookAtMonster::new(view)),
            // If the player has given this key a command, it keeps that.
            None if term.has_dot_to_rest && *input == Input::Key(Key::Char('.')) => {
                Reply::Act(fight::REST)
            }
            Some(Command::PickUp) if !wares.is_empty() => self.offer(&wares, view),
            // Nobody should walk away unarmed without having seen the rack.
            Some(Command::Explore) if ground::is_the_rack(&wares) && !self.has_seen_the_wares => {
                self.offer(&wares, view)
            }
            Some(Command::PickUp) => ground::pick_up(view),
            Some(Command::Objects) => ground::list_objects(view),
            Some(Command::Rules) => Reply::Show(manual::page(view, keymap)),
            Some(Command::Descend) if view.rules.descend_key_travels() => {
                to_the_stairs(Tile::Down, view, keymap)
            }
            Some(Command::Ascend) if view.rules.descend_key_travels() => {
                to_the_stairs(Tile::Up, view, keymap)
            }
            Some(Command::Confirm) => self.fight(view, keymap),
            Some(Command::Aim | Command::Use) if !view.rules.objects_have_uses => {
                say(messages::ONLY_WORN)
            }
            Some(Command::Aim) => self.last_shot.aim_again(view, keymap),
            Some(Command::Fog)
                if self.has_cheated || view.is_fog_lifted || !view.rules.fog_key_asks_first() =>
            {
                Reply::Act(Action::ToggleFog)
            }
            Some(Command::Fog) => Reply::open(Question::before_lifting_fog(view)),
            Some(Command::Teleport) => Reply::open(Teleport::new(view)),
            Some(Command::Autopilot) => {
                self.walk.start_autopilot(Bot::default(), cx);
                Reply::Stay
            }
            command => match command.and_then(|command| menus.answer(command)) {
                Some(reply) => reply,
                None => self.walk.control(input, view, cx),
            },
        }
    }

    fn offer(&mut self, wares: &[&GroundItem], view: &View) -> Reply<Quest> {
        (self.is_shopping, self.has_seen_the_wares) = (true, true);
        ground::offer(wares, view)
    }

    /// The fighting key. It never asks a question, as the same key would answer it.
    fn fight(&mut self, view: &View, keymap: &Keymap) -> Reply<Quest> {
        let Some(action) = fight::fighting_action(view, self.turns_waited) else {
            return Reply::Say(keymap.fill("No monster is in sight. {explore} explores."));
        };
        if let Some(risk) = fight::risk_of_fighting(action, view) {
            return Reply::Say(format!("Too risky: {risk}. Move and fight by hand."));
        }
        match self.warning_of_a_sleeper(action, view) {
            Some(warning) => Reply::Say(warning),
            None => Reply::Act(action),
        }
    }

    /// Warns, once, that an automatic move would wake a sleeper.
    fn warning_of_a_sleeper(&mut self, action: Action, view: &View) -> Option<String> {
        let next = view.cell_after(action);
        let nears_a_hidden_one = fight::foes_awake(view).is_empty()
            && self.hidden_sleepers.iter().any(|pos| pos.steps_to(next) <= WAKING_DISTANCE);
        let name = match fight::sleeper_woken_by(action, view) {
            Some(sleeper) => describe::monster(sleeper.description),
            None if view.lair_ahead.is_some_and(|lair| lair.contains(next)) => {
                "the Wumpus, whose stench fills the room ahead".into()
            }
            None if nears_a_hidden_one => "the sleeper that you saw".into(),
            None => return None,
        };
        if self.warned_at.replace(view.cells.you) == Some(view.cells.you) {
            return None;
        }
        let worst = view.worst_round(&Vec::from_iter(fight::foes_at_hand(view)));
        let threat = if worst < view.hero.health {
            ""
        } else {
            " What sleeps here could KILL you in one turn."
        };
        Some(format!("Going on would wake {name}.{threat} Do it again if you mean to."))
    }

    /// Why the next step of a trip must not be taken, if there is a reason.
    fn reason_to_stop(&mut self, action: Action, view: &View) -> Option<String> {
        if let Some(risk) = fight::risk_of(action, view) {
            return Some(format!("You stop: {risk}. Move by hand."));
        }
        if matches!(action, Action::Walk(Move::Step(dir)) if !view.struck_by(dir).is_empty()) {
            return Some("You stop: a monster is within your weapon's reach.".into());
        }
        self.warning_of_a_sleeper(action, view)
    }

    /// Stops a trip before a risky move, or asks about an action that you chose yourself. False if
    /// the action can go ahead.
    fn holds_back(&mut self, action: Action, view: &View, cx: &mut Context) -> bool {
        if self.walk.is_on_autopilot() {
            return false;
        }
        let is_on_a_trip = !self.walk.is_in_control();
        if is_on_a_trip {
            let Some(reason) = self.reason_to_stop(action, view) else { return false };
            self.walk.stop();
            cx.messages.say(reason);
            return true;
        }
        let Some(question) = Question::before(action, view) else { return false };
        self.walk.open(question);
        self.asked_about = Some(action);
        true
    }

    /// Plays an action, and tells the player what happened.
    fn play(
        &mut self,
        action: Action,
        input: &Input,
        session: &mut Session<Quest>,
        cx: &mut Context,
    ) -> Outcome {
        let before = session.known();
        let danger_before = Danger::of(&before);
        let finds: Vec<Pos> = before.to_fetch().map(|object| object.pos).collect();
        if let Action::Fire(pocket, at) = action {
            self.last_shot = LastShot::of(pocket, at, &before);
        }
        self.hindsight.watch(action, session.progress().turns, &before);
        let sleepers = before.foes.iter().filter(|foe| foe.is_asleep());
        self.hidden_sleepers.extend(sleepers.map(|foe| foe.seen.pos));
        let was_an_archer = fight::archers_shot(&before).is_some();
        let knew_the_shrine = ground::knows_a_shrine(&before);
        let mut events = match session.act(&action) {
            Ok(events) => events,
            Err(refusal) => {
                self.hidden_sleepers.retain(|&pos| !session.known().cells.is_lit(pos));
                cx.messages.say(messages::refusal(&refusal, &session.known(), &cx.settings.keymap));
                self.walk.stop();
                return Outcome::STAY;
            }
        };
        let is_a_wait = action == fight::REST;
        self.turns_waited = if is_a_wait { self.turns_waited + 1 } else { 0 };
        if action.is_cheat() {
            session.mark(Mark::Cheat);
            self.has_cheated = true;
        }
        let view = session.known();
        let has_left = events.iter().any(|event| matches!(event, Event::Arrived { .. }));
        self.hidden_sleepers.retain(|&pos| !has_left && !view.cells.is_lit(pos));
        if self.walk.is_in_control() {
            cx.messages.clear_old();
        }
        let is_at_the_goal = self.walk.goal() == Some(Goal::Cell(view.cells.you));
        let purchase =
            view.ware_underfoot().map(Action::Take).filter(|_| self.is_shopping && is_at_the_goal);
        // A ware's price is no news if you are buying it, or only passing over it.
        if purchase.is_some() || !self.walk.is_in_control() && !is_at_the_goal {
            events.retain(|event| !matches!(event, Event::Offered { .. }));
        }
        for sentence in messages::turn(&events, &view) {
            cx.messages.say(sentence);
        }
        if was_an_archer && view.hero.inventory.in_slot(Slot::Weapon).is_some() {
            cx.say("{confirm} now fights with this weapon, and {aim} shoots.");
        }
        if !knew_the_shrine && ground::knows_a_shrine(&view) && self.walk.end_trip().is_some() {
            cx.say("You find a shrine. Press {pick-up} to see what it sells.");
        }
        if events.iter().any(|event| matches!(event, Event::Arrived { .. } | Event::Teleported)) {
            self.walk.arrive(&view.cells);
            self.last_shot.target = None;
        }
        let has_found =
            |event| finds.contains(&view.cells.you) && hints::should_stop_travel(event, &view);
        // A trip must not use up the moves that you have before a sleeper acts.
        if events.iter().any(|event| has_found(event) || matches!(event, Event::Woke { .. })) {
            self.walk.end_trip();
        }
        let outcome = self.walk.after_turn(&view, cx);
        if self.walk.is_on_autopilot() || view.cause_of_death.is_some() {
            return outcome;
        }
        if Danger::of(&view) <= danger_before {
            if fight::is_on_a_mark(&view) {
                return Effect::DropTypeAhead.into();
            }
            let next = purchase.or_else(|| ground::wield_from_the_rack(&events, &view));
            let Some(next) = next.filter(|&next| fight::risk_of(next, &view).is_none()) else {
                return outcome;
            };
            self.walk.stop();
            return outcome.and(self.play(next, input, session, cx));
        }

        // You are in more danger than before, so nothing may carry on by itself.
        self.walk.end_trip();
        // The fighting key needs no pause, as it refuses by itself.
        match *input {
            Input::Key(key) if cx.command(input) != Some(Command::Confirm) => {
                self.walk.open(HeldKeyIgnored(key));
            }
            _ => {}
        }
        Effect::DropTypeAhead.into()
    }

    /// Brings the camera back to you, and centres it if a monster that you see is off the screen.
    fn keep_the_fight_on_screen(&mut self, view: &View) {
        let camera = &mut self.walk.camera;
        camera.follow(view.cells.you);
        if fight::foes_at_hand(view).any(|foe| camera.on_screen(foe.seen.pos).is_none()) {
            camera.centre_on(view.cells.you);
        }
    }

    fn draw_level(&self, view: &View, frame: &mut Frame) {
        let camera = &self.walk.camera;
        walk::draw_level(view, camera, frame, |frame| draw::draw_scenery(view, camera, frame));
    }

    /// Describes what you stand on, unless there is a fight. Otherwise it shows the tip.
    fn draw_card(&self, view: &View, cx: &Context, frame: &mut Frame) {
        let underfoot = view.objects_at(view.cells.you);
        let lines = Vec::from_iter(underfoot.map(|object| describe::ground_line(object, view)));
        if !lines.is_empty() && fight::target(view).is_none() {
            card::draw_clear_of_cursor(&lines, frame);
        } else if let Some(tip) = self.tips.text() {
            card::draw_tip(&cx.fill(tip), frame);
        }
    }
}

/// Takes the stairs that you stand on, or else walks to the nearest of that kind.
fn to_the_stairs(stairs: Tile, view: &View, keymap: &Keymap) -> Reply<Quest> {
    let goes_down = stairs == Tile::Down;
    let excuse = match view.step_towards(Goal::Stairs(stairs)) {
        Ok(_) => return Reply::Travel(Goal::Stairs(stairs)),
        Err(Stop::Arrived) if goes_down => return Reply::Act(Action::Walk(Move::Descend)),
        Err(Stop::Arrived) => return Reply::Act(Action::Walk(Move::Ascend)),
        _ if goes_down && view.rules.bottom() == Some(view.depth) => "This is the last depth.",
        _ if !goes_down && view.depth == 1 => "This is the first depth.",
        _ if goes_down => "You know of no way to stairs down. {explore} explores.",
        _ => "You know of no way to stairs up. {explore} explores.",
    };
    Reply::Say(keymap.fill(excuse))
}

impl Board for QuestBoard {
    type Game = Quest;

    fn new(known: &View, cx: &mut Context) -> Self {
        Self {
            walk: Walk::new(&known.cells),
            tips: tips::tips(known, cx),
            has_cheated: false,
            last_shot: LastShot::default(),
            hindsight: Hindsight::default(),
            turns_waited: 0,
            asked_about: None,
            warned_at: None,
            hidden_sleepers: Vec::new(),
            is_shopping: false,
            has_seen_the_wares: false,
        }
    }

    fn greeting(known: &View) -> String {
        let goal = describe::goal(known.descriptions);
        let place =
            known.rules.bottom().map(|depth| format!(" at depth {depth}")).unwrap_or_default();
        if known.rules.is_course {
            format!("These rules are for comparing, and were never balanced. Kill {goal}.")
        } else if ground::is_the_rack(&ground::wares_on_offer(known)) {
            format!("Choose a weapon, go down, and kill {goal}{place}.")
        } else {
            format!("Arm yourself with what you find, and kill {goal}{place}.")
        }
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Quest>, cx: &mut Context) -> Outcome {
        let view = session.known();
        if cx.command(input) == Some(Command::Foes) && foes::has_list_key(&view) {
            return Outcome::open(view.monster_page());
        }
        let was_a_tip_in_sight = matches!(input, Input::Key(_)) && self.walk.is_in_control();
        if was_a_tip_in_sight {
            self.tips.mark_as_read();
        }

        let mut reply = self.walk.handle(input, &view, cx);
        if let Reply::Pass = reply {
            reply = self.control(input, &view, cx);
        }
        let reply = self.walk.carry_out(reply, &view, cx);
        let asked_about = self.asked_about;
        if !self.walk.is_in_a_mode() {
            self.asked_about = None;
        }
        if let Reply::Act(action) = reply {
            if asked_about != Some(action) && self.holds_back(action, &view, cx) {
                return Effect::DropTypeAhead.into();
            }
        }
        if self.walk.is_on_autopilot() {
            session.mark(Mark::Autopilot);
        }
        let outcome = match reply {
            Reply::Act(action) => self.play(action, input, session, cx),
            Reply::Show(page) => Outcome::open(page),
            _ => Outcome::STAY,
        };
        let view = session.known();
        if self.walk.is_in_control() {
            self.keep_the_fight_on_screen(&view);
        }
        tips::update_tips(&mut self.tips, &view, was_a_tip_in_sight);
        outcome
    }

    fn follow(&mut self, known: &View, _: &mut Context) {
        self.walk.follow(&known.cells);
        // The quest has no undo, so this is a replay, in which no key would clear a tip.
        self.tips.hide();
    }

    fn extent(view: &View) -> Option<Rect> {
        let level = view.cells.map.area();
        (!view.rules.is_course).then_some(Rect { height: level.height + ROWS_FOR_TIPS, ..level })
    }

    fn walk(&self) -> Option<&Walk<Quest>> {
        Some(&self.walk)
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<Quest>> {
        Some(&mut self.walk)
    }

    fn draw(&self, view: &View, progress: &Progress, cx: &Context, frame: &mut Frame) {
        self.draw_level(view, frame);
        if self.walk.is_in_control() {
            self.draw_card(view, cx, frame);
        }
        let caption = self.walk.draw_mode(view, cx, frame);
        if progress.ending.is_none() {
            draw::draw_top(caption.prompt, view, cx, frame);
        }
        let mode = caption.label.map(|label| (label.into(), Style::REVERSE));
        draw::draw_status(view, progress.turns, mode, cx.keymap(), frame);
        let keys = caption
            .keys
            .unwrap_or_else(|| hints::key_row(view, self.walk.can_resume(), self.turns_waited));
        status::draw_key_row(frame, cx.keymap(), &keys);
    }

    fn draw_truth(&self, game: &Quest, _: &Context, frame: &mut Frame) {
        self.draw_level(&game.lit_view(), frame);
    }

    fn panels<'a>(&'a self, known: &'a View) -> Vec<Panel<'a>> {
        panels::panels(known)
    }

    fn recap(&self, game: &Quest) -> Vec<String> {
        let view = game.known();
        let mut lines = messages::recap(&view, &game.progress());
        // The first line says what killed you.
        lines.splice(1..1, self.hindsight.mistakes(&view));
        lines
    }
}
