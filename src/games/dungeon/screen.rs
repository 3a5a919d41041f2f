//! The dungeon's screen.

mod keys;
mod numbers;

use super::bot::Autopilot;
use super::rules::{DungeonGame, DungeonView};
use crate::game::{Ending, Event, Game, Move, Progress};
use crate::history::{Mark, Session};
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::text;
use crate::travel::route::Stop;
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;
use crate::ui::panels::Panel;
use crate::ui::screen::{Context, Outcome};
use crate::ui::walk::{self, Guide, OnFoot, Pilot, Walk};
use crate::ui::{status, words};
use numbers::Numbers;

impl OnFoot for DungeonGame {
    fn guide<'a>(known: &'a DungeonView) -> &'a dyn Guide {
        &known.cells
    }

    fn action(step: Move) -> Move {
        step
    }
}

impl Pilot<DungeonGame> for Autopilot {
    fn next_action(&mut self, known: &DungeonView) -> Result<Move, Stop> {
        self.choose(&known.cells, known.monsters_left)
    }
}

/// The dungeon's display and keys.
pub struct DungeonBoard {
    walk: Walk<DungeonGame>,
    /// The distance map or the hardness, while one is drawn over the level.
    numbers: Option<Numbers>,
}

impl DungeonBoard {
    /// Answers an input in control mode.
    fn control(
        &mut self,
        input: &Input,
        session: &mut Session<DungeonGame>,
        cx: &mut Context,
    ) -> Reply<DungeonGame> {
        match cx.command(input) {
            Some(Command::Autopilot) => {
                session.mark(Mark::Autopilot);
                self.walk.start_autopilot(Autopilot::default(), cx);
            }
            Some(Command::Numbers) => {
                let game = session.reveal(Mark::Debug);
                self.numbers = Numbers::after(self.numbers.as_ref(), game.level(), game.view().you);
                cx.messages
                    .flash(self.numbers.as_ref().map_or("The level again.", Numbers::legend));
            }
            _ => return self.walk.control(input, &session.known(), cx),
        }
        Reply::Stay
    }

    /// Plays an action, and tells the player what happened.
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
        if self.walk.is_in_control() {
            cx.messages.clear_old();
        }
        for sentence in events.iter().filter_map(words::event) {
            cx.messages.say(sentence);
        }
        if let Some(numbers) = &mut self.numbers {
            let game = session.reveal(Mark::Debug);
            numbers.refresh(game.level(), game.view().you);
        }
        let view = session.known().cells;
        if events.iter().any(|event| matches!(event, Event::TookStairs { .. })) {
            self.walk.arrive(&view);
        }
        self.walk.after_turn(&view, cx)
    }
}

impl Board for DungeonBoard {
    type Game = DungeonGame;

    fn new(known: &DungeonView, _: &mut Context) -> Self {
        Self { walk: Walk::new(&known.cells), numbers: None }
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
        let mut reply = self.walk.handle(input, &session.known(), cx);
        if let Reply::Pass = reply {
            reply = self.control(input, session, cx);
        }
        let reply = self.walk.carry_out(reply, &session.known(), cx);
        match reply {
            Reply::Act(action) => self.play(action, session, cx),
            Reply::Show(page) => Outcome::open(page),
            _ => Outcome::STAY,
        }
    }

    fn walk(&self) -> Option<&Walk<DungeonGame>> {
        Some(&self.walk)
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<DungeonGame>> {
        Some(&mut self.walk)
    }

    fn follow(&mut self, known: &DungeonView, _: &mut Context) {
        self.walk.follow(&known.cells);
    }

    fn draw(&self, known: &DungeonView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        let view = &known.cells;
        walk::draw_level(view, &self.walk.camera, frame, |frame| {
            if let Some(numbers) = &self.numbers {
                numbers.draw(&self.walk.camera, frame);
            }
        });
        let caption = self.walk.draw_mode(known, cx, frame);

        let mode = match caption.label.or(self.numbers.as_ref().map(Numbers::label)) {
            Some(label) => (label.into(), Style::REVERSE),
            None => ("CONTROL".into(), Style::BOLD),
        };
        let Progress { level, turns, .. } = progress;
        let counts = format!("Depth {level}  Monsters {}  Turn {turns}", known.monsters_left);
        status::draw_state(frame, cx.keymap(), &[mode, (counts, Style::PLAIN), walk::danger(view)]);
        let keys = caption.keys.unwrap_or_else(|| keys::key_row(view, self.walk.can_resume()));
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
    }

    fn draw_truth(&self, game: &DungeonGame, _: &Context, frame: &mut Frame) {
        walk::draw_level(&game.lit_view(), &self.walk.camera, frame, |_| {});
    }

    fn panels<'a>(&'a self, known: &'a DungeonView) -> Vec<Panel<'a>> {
        vec![walk::map_panel(&known.cells), walk::monster_panel(&known.cells, self.walk.camera)]
    }

    fn recap(game: &DungeonGame) -> Vec<String> {
        let (view, progress) = (game.view(), game.progress());
        let killer =
            view.monster_at(view.you).filter(|_| matches!(progress.ending, Some(Ending::Slain(_))));
        let means = killer.map(|killer| {
            let reach = if killer.speed > 10 { "two cells" } else { "one cell" };
            format!(
                "It stepped onto you on turn {}. At speed {} it can cover {reach} in a turn, \
                 even from out of sight.",
                progress.turns, killer.speed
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
}
