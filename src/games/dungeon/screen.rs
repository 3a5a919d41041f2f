//! The dungeon's screen.

use super::bot::Autopilot;
use super::rules::{DungeonGame, DungeonView};
use crate::dungeon::distances::{distances, glyphs};
use crate::dungeon::paths::Gait;
use crate::dungeon::{BEDROCK, Level, OPEN, Tile};
use crate::game::{Ending, Event, Game, Move, Progress, View};
use crate::grid::{Dir, Grid, Pos};
use crate::history::{Mark, Session};
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use crate::travel::route::Stop;
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;
use crate::ui::panels::Panel;
use crate::ui::screen::{Context, Outcome};
use crate::ui::status::KeyRow;
use crate::ui::walk::{self, Camera, Guide, OnFoot, Pilot, Walk};
use crate::ui::words::placeholder;
use crate::ui::{status, words};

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
        let term = session.known().term.unwrap_or_default().rules();
        match cx.command(input) {
            Some(Command::Foes) if term.has_monster_list => {
                return Reply::Show(session.known().cells.monster_page());
            }
            // If the player has given this key a command, it keeps that.
            None if term.has_dot_to_rest && matches!(input, Input::Key(Key::Char('.'))) => {
                return Reply::Act(Move::Rest);
            }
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
        for sentence in events.iter().map(words::event) {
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
        let mut counts = format!("Depth {level}  Monsters {}  Turn {turns}", known.monsters_left);
        if let Some(term) = known.term {
            counts = format!("{term}  {counts}");
        }
        status::draw_state(frame, cx.keymap(), &[mode, (counts, Style::PLAIN), walk::danger(view)]);
        let mut keys = key_row(view, self.walk.can_resume());
        if known.term.unwrap_or_default().rules().has_monster_list {
            keys = keys.replace("{monsters}", "{foes}");
        }
        let keys = caption.keys.unwrap_or(keys);
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
    }

    fn draw_truth(&self, game: &DungeonGame, _: &Context, frame: &mut Frame) {
        walk::draw_level(&game.lit_view(), &self.walk.camera, frame, |_| {});
    }

    fn panels<'a>(&'a self, known: &'a DungeonView) -> Vec<Panel<'a>> {
        vec![walk::map_panel(&known.cells), walk::monster_panel(&known.cells, self.walk.camera)]
    }

    fn recap(&self, game: &DungeonGame) -> Vec<String> {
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

/// In the order that the key goes through them: a distance map for each gait, and then the hardness.
const GAITS: [Gait; 2] = [Gait::Walking, Gait::Tunnelling];
/// The label and the legend of each.
const MEASURES: [(&str, &str); 3] = [
    (" WALKING MAP ", "The walking map: each distance's last digit, and X where there is no way."),
    (" TUNNELLING MAP ", "The tunnelling map: each distance's last digit."),
    (" HARDNESS ", "Hardness: its first hex digit, and X for 255. Open cells are blank."),
];

/// One of the course's debugging views, drawn over the level: a distance map or the hardness, as
/// it was after the last turn.
struct Numbers {
    nth: usize,
    glyphs: Grid<char>,
}

impl Numbers {
    /// What follows `shown`, which is nothing after the last measure.
    fn after(shown: Option<&Self>, level: &Level, you: Pos) -> Option<Self> {
        let nth = shown.map_or(0, |numbers| numbers.nth + 1);
        (nth < MEASURES.len()).then(|| Self::measure(nth, level, you))
    }

    fn refresh(&mut self, level: &Level, you: Pos) {
        *self = Self::measure(self.nth, level, you);
    }

    fn measure(nth: usize, level: &Level, you: Pos) -> Self {
        let glyphs = match GAITS.get(nth) {
            Some(&gait) => glyphs(level, &distances(level, you, gait)),
            None => level.hardness().map(|hardness| match hardness {
                OPEN => ' ',
                BEDROCK => 'X',
                _ => char::from_digit(u32::from(hardness / 16), 16).unwrap_or('?'),
            }),
        };
        Self { nth, glyphs }
    }

    fn label(&self) -> &'static str {
        MEASURES[self.nth].0
    }

    fn legend(&self) -> &'static str {
        MEASURES[self.nth].1
    }

    fn draw(&self, camera: &Camera, frame: &mut Frame) {
        for cell in camera.area().cells() {
            if let Some(at) = camera.on_screen(cell) {
                frame.put(at, self.glyphs[cell], Style::PLAIN);
            }
        }
    }
}

/// The key row in control mode, with commands named in braces. It never advises a move that a
/// monster in view could punish.
fn key_row(view: &View, can_resume: bool) -> String {
    let mut row = KeyRow::default();
    if view.close().next().is_some() {
        row.add(best_move(view));
        row.add("{monsters} monsters  {describe} what is it?");
    } else if let Some(stairs) = stairs(view) {
        row.add(stairs);
        row.add("{moves} move  {look} look  {map} map  {quit} save and quit");
    } else {
        row.add_if(can_resume, "{resume} travel on");
        row.add("{moves} move");
        row.add_if(!can_resume, "{run} run");
        row.add("{explore} explore  {travel} travel  {map} map");
        row.add_if(!can_resume, "{look} look  {monsters} monsters");
        row.add("{quit} quit");
    }
    row.finish()
}

fn stairs(view: &View) -> Option<&'static str> {
    match view.tile(view.you) {
        Tile::Down => Some("{descend} go down these stairs"),
        Tile::Up => Some("{ascend} go up these stairs"),
        _ => None,
    }
}

/// What to do with a monster close by.
fn best_move(view: &View) -> String {
    let is_safe = |pos| view.tile(pos).is_open() && view.threat_at(pos).is_none();
    let mut kills = Vec::new();
    let mut escapes = Vec::new();
    for dir in Dir::ALL {
        if !is_safe(view.you + dir) {
            continue;
        }
        let key = placeholder(Move::Step(dir));
        if view.monster_at(view.you + dir).is_some() {
            kills.push(key);
        } else {
            escapes.push(key);
        }
    }
    if !kills.is_empty() {
        format!("{} step onto the monster to kill it", kills.join("/"))
    } else if let Some(stairs) = stairs(view) {
        stairs.into()
    } else if is_safe(view.you) {
        "{rest} wait for it to come  {moves} move".into()
    } else if !escapes.is_empty() {
        format!("{} step out of reach", escapes.join("/"))
    } else {
        "{moves} no move is safe: take a chance".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::scene::{Scene, USUAL};

    #[track_caller]
    fn advises(speed: u8, drawing: &str, advice: &str) {
        let keys = key_row(&Scene { drawing, speed, ..USUAL }.start().view(), false);
        assert_eq!(keys.split("  ").next(), Some(advice));
    }

    #[test]
    fn only_what_no_monster_could_punish_is_advised() {
        advises(10, ".@.2", "{rest} wait for it to come");
        advises(20, ".@.2", "{left} step out of reach");
        advises(10, ".@2.", "{right} step onto the monster to kill it");
        advises(10, ".@22", "{left} step out of reach");
        advises(20, "2@2", "{moves} no move is safe: take a chance");
    }
}
