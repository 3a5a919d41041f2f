//! The dungeon's screen.

mod advice;
mod numbers;

use super::board::Board;
use super::panels::Panel;
use super::screen::{Context, Outcome};
use super::walk::{self, Order, Walk};
use super::{status, words};
use crate::game::{DungeonGame, DungeonView, Ending, Event, Game, Move, Progress};
use crate::history::{Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::players::autopilot::Autopilot;
use crate::text;
use numbers::Numbers;
use std::time::Duration;

/// Slow enough to watch.
const AUTOPILOT_PACE: Duration = Duration::from_millis(50);

/// The dungeon's display and keys.
pub struct DungeonBoard {
    walk: Walk,
    autopilot: Option<Autopilot>,
    numbers: Option<Numbers>,
}

impl DungeonBoard {
    fn play(
        &mut self,
        action: Move,
        session: &mut Session<DungeonGame>,
        cx: &mut Context,
    ) -> Outcome {
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(refusal) => {
                cx.say(words::refusal(&refusal));
                return Outcome::STAY;
            }
        };
        if self.walk.is_in_control() && self.autopilot.is_none() {
            cx.messages.clear_old();
        }
        events.iter().filter_map(words::event).for_each(|line| cx.messages.say(line));
        if let Some(numbers) = &mut self.numbers {
            let game = session.reveal(Mark::Debug);
            numbers.refresh(game.level(), game.view().you);
        }
        let view = session.known().cells;
        if events.iter().any(|event| matches!(event, Event::TookStairs { .. })) {
            self.walk = Walk::new(&view);
        }
        let outcome = self.walk.after_turn(&view, cx);
        // Under the autopilot a key is meant to take back control, and must not be dropped.
        if self.autopilot.is_some() { Outcome::STAY } else { outcome }
    }

    fn order(&mut self, input: &Input, known: &DungeonView, cx: &mut Context) -> Option<Order> {
        let Some(autopilot) = &mut self.autopilot else {
            return self.walk.handle(input, &known.cells, cx);
        };
        cx.messages.close_batch();
        let choice = autopilot.choose(&known.cells, known.monsters_left);
        if let Err(stop) = choice {
            cx.say(&words::stop(stop));
            self.autopilot = None;
        }
        choice.ok().map(Order::Play)
    }
}

impl Board for DungeonBoard {
    type Game = DungeonGame;

    fn new(known: &DungeonView, _: &mut Context) -> Self {
        Self { walk: Walk::new(&known.cells), autopilot: None, numbers: None }
    }

    fn greeting(known: &DungeonView) -> String {
        match known.monsters_left {
            0 => "Nothing lives here: walk where you like.",
            _ => "You are the @. Step onto the monsters before they step onto you.",
        }
        .into()
    }

    fn handle(
        &mut self,
        input: &Input,
        session: &mut Session<DungeonGame>,
        cx: &mut Context,
    ) -> Outcome {
        match self.order(input, &session.known(), cx) {
            Some(Order::Play(action)) => return self.play(action, session, cx),
            Some(Order::Show(page)) => return Outcome::open(page),
            Some(Order::Other(Command::Autopilot)) => {
                cx.say("The autopilot is on.");
                session.mark(Mark::Autopilot);
                self.autopilot = Some(Autopilot::default());
            }
            Some(Order::Other(Command::Numbers)) => {
                let game = session.reveal(Mark::Debug);
                self.numbers = Numbers::after(self.numbers.as_ref(), game.level(), game.view().you);
                cx.messages
                    .flash(self.numbers.as_ref().map_or("The level again.", Numbers::legend));
            }
            _ => {}
        }
        Outcome::STAY
    }

    fn follow(&mut self, known: &DungeonView, _: &mut Context) {
        self.walk.follow(&known.cells);
    }

    fn draw(&self, known: &DungeonView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        let (view, numbers) = (&known.cells, self.numbers.as_ref());
        self.walk.draw(view, cx, frame, |frame| {
            numbers.inspect(|it| it.draw(&self.walk.camera, frame));
        });
        let autopilot = self.autopilot.as_ref().map(|_| " AUTOPILOT ");
        let label = |label: &str| (label.to_owned(), Style::REVERSE);
        let mode =
            autopilot.map(label).or(self.walk.label()).or(numbers.map(|it| label(it.label())));
        let Progress { level, turns, .. } = progress;
        let counts = format!("Depth {level}  Monsters {}  Turn {turns}", known.monsters_left);
        let mode = mode.unwrap_or(("CONTROL".into(), Style::BOLD));
        status::draw_state(frame, cx.keymap(), &[mode, (counts, Style::PLAIN), walk::danger(view)]);
        let keys = match autopilot.map(|_| "Any key takes back control").or(self.walk.keys()) {
            Some(keys) => keys.into(),
            None => advice::keys(view, self.walk.has_somewhere_to_go()),
        };
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
    }

    fn draw_truth(&self, game: &DungeonGame, cx: &Context, frame: &mut Frame) {
        self.walk.draw(&game.lit_view(), cx, frame, |_| {});
    }

    fn panels<'a>(&'a self, known: &'a DungeonView) -> Vec<Panel<'a>> {
        vec![walk::map_panel(&known.cells), walk::monster_panel(&known.cells, self.walk.camera)]
    }

    fn recap(game: &DungeonGame) -> Vec<String> {
        let (view, progress) = (game.view(), game.progress());
        let killer =
            view.monster_at(view.you).filter(|_| matches!(progress.ending, Some(Ending::Slain(_))));
        let means = killer.map(|it| {
            let reach = if it.speed > 10 { "two cells" } else { "one cell" };
            format!(
                "It stepped onto you on turn {}. At speed {} it can cover {reach} in a turn, \
                 even from out of sight.",
                progress.turns, it.speed
            )
        });
        let tally = format!(
            "You killed {} and left {} alive at depth {}.",
            text::count(progress.kills as usize, "monster"),
            game.monsters_left(),
            progress.level
        );
        means.into_iter().chain([tally]).collect()
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.autopilot.as_ref().map(|_| AUTOPILOT_PACE).or(self.walk.pace(cx))
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.autopilot.take().inspect(|_| cx.say("The autopilot is off.")).is_some()
            || self.walk.interrupt(cx)
    }

    fn heeds_escape(&self) -> bool {
        !self.walk.is_in_control()
    }
}
