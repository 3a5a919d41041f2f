//! The dungeon's screen.

use super::app::Context;
use super::play::Board;
use super::walk::{self, Order, Walk};
use super::{status, words};
use crate::game::{DungeonGame, Event, Game, Move, View};
use crate::history::{Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::players::autopilot::Autopilot;
use std::time::Duration;

/// Slow enough to watch.
const AUTOPILOT_PACE: Duration = Duration::from_millis(50);

pub struct DungeonBoard {
    walk: Walk,
    autopilot: Option<Autopilot>,
}

impl DungeonBoard {
    fn play(&mut self, action: Move, session: &mut Session<DungeonGame>, cx: &mut Context) {
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(refusal) => return cx.say(words::refusal(&refusal)),
        };
        if self.walk.is_in_control() && self.autopilot.is_none() {
            cx.messages.clear_old();
        }
        events.iter().filter_map(words::event).for_each(|line| cx.messages.say(line));
        let view = session.game().view();
        if events.iter().any(|event| matches!(event, Event::TookStairs { .. })) {
            self.walk = Walk::new(&view);
        }
        self.walk.after_turn(&view, cx);
        if self.autopilot.is_some() {
            // A key pressed now is meant to take back control, and must not be dropped.
            cx.request = None;
        }
    }

    fn keys(&self, view: &View) -> &'static str {
        let is_beside_one = view.monsters.iter().any(|it| it.pos.steps_to(view.you) == 1);
        match view.tile(view.you) {
            _ if self.autopilot.is_some() => "Any key takes back control",
            _ if is_beside_one => {
                "{moves} or {up-left}{up-right}{down-left}{down-right}: step onto the monster to kill it  {describe} what is it?"
            }
            crate::dungeon::Tile::Down => {
                "{descend} go down these stairs  {moves} move  {look} look  {map} map  {quit} save and quit"
            }
            crate::dungeon::Tile::Up => {
                "{ascend} go up these stairs  {moves} move  {look} look  {map} map  {quit} save and quit"
            }
            _ if view.close().next().is_some() => {
                "{rest} wait for it to come  {moves} move  {monsters} monsters  {describe} what is it?"
            }
            _ => {
                "{moves} move  {run} run  {explore} explore  {travel} travel  {map} map  {look} look  {monsters} monsters  {quit} quit"
            }
        }
    }
}

impl Board for DungeonBoard {
    type Game = DungeonGame;

    fn new(game: &DungeonGame, cx: &mut Context) -> Self {
        cx.say(match (game.progress().turns, game.monsters_left()) {
            (0, 0) => "Nothing lives here: walk where you like.",
            (0, _) => "You are the @. Step onto the monsters before they step onto you.",
            _ => "Welcome back.",
        });
        Self { walk: Walk::new(&game.view()), autopilot: None }
    }

    fn handle(&mut self, input: &Input, session: &mut Session<DungeonGame>, cx: &mut Context) {
        let (game, view) = (session.game(), session.game().view());
        let order = match &mut self.autopilot {
            Some(autopilot) => {
                cx.messages.close_batch();
                match autopilot.choose(&view, game.monsters_left()) {
                    Ok(action) => Some(Order::Play(action)),
                    Err(stop) => {
                        cx.say(&words::stop(stop, view.you));
                        self.autopilot = None;
                        None
                    }
                }
            }
            None => self.walk.handle(input, &view, cx),
        };
        match order {
            Some(Order::Play(action)) => self.play(action, session, cx),
            Some(Order::Other(Command::Autopilot)) => {
                cx.say("The autopilot is on.");
                session.mark(Mark::Autopilot);
                self.autopilot = Some(Autopilot::default());
            }
            _ => {}
        }
    }

    fn draw(&self, game: &DungeonGame, _: bool, cx: &Context, frame: &mut Frame) {
        let (view, progress) = (game.view(), game.progress());
        self.walk.draw(&view, false, cx, frame, |_| {});
        let mode = match self.autopilot {
            Some(_) => (" AUTOPILOT ".into(), Style::REVERSE),
            None => self.walk.label().unwrap_or(("CONTROL".into(), Style::BOLD)),
        };
        let counts = format!(
            "Depth {}  Monsters {}  Turn {}",
            progress.level,
            game.monsters_left(),
            progress.turns
        );
        status::draw_state(
            frame,
            cx.keymap(),
            &[mode, (counts, Style::PLAIN), walk::danger(&view)],
        );
        status::draw_keys(
            frame,
            cx.keymap(),
            status::KEYS_ROW,
            self.walk.keys().unwrap_or_else(|| self.keys(&view)),
        );
    }

    fn another(game: &DungeonGame, seed: u64) -> Result<DungeonGame, String> {
        game.another(seed).map_err(|error| error.to_string())
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.autopilot.as_ref().map(|_| AUTOPILOT_PACE).or(self.walk.pace(cx))
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.autopilot.take().inspect(|_| cx.say("The autopilot is off.")).is_some()
            || self.walk.interrupt(cx)
    }
}
