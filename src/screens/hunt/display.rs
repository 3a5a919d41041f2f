//! Puts the hunt's screen together.

use super::aim::Aim;
use super::{HuntBoard, Mode, chart, narrator, picker, post_mortem, scenery};
use crate::game::hunt::{HuntView, WUMPUSES};
use crate::game::{Game, Hunt, Progress};
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::screens::screen::Context;
use crate::screens::status::{self, ALARM, KEYS_ROW, STATE_ROW};
use crate::screens::{hint, walk};
use crate::text;

impl HuntBoard {
    pub(super) fn draw_cave(&self, view: &HuntView, cx: &Context, frame: &mut Frame) {
        self.walk.draw(view, cx, frame, |frame| scenery::draw(view, &self.walk.camera, frame));
    }

    pub(super) fn draw_play(
        &self,
        view: &HuntView,
        progress: &Progress,
        cx: &Context,
        frame: &mut Frame,
    ) {
        match &self.mode {
            Mode::Chart(picker) => draw_chart(view, &[], picker.room, frame),
            Mode::Aiming(Aim::Rooms(aim)) => {
                draw_chart(view, aim, aim.last().copied().unwrap_or(view.here()), frame)
            }
            Mode::Aiming(Aim::Monster(target)) => {
                self.draw_cave(view, cx, frame);
                frame.cursor = self.walk.camera.on_screen(target.pos);
            }
            _ => self.draw_cave(view, cx, frame),
        }
        if let Some(prompt) = self.prompt(view) {
            status::draw_prompt(frame, &cx.keymap().fill(&prompt));
        }
        if let Some(note) =
            self.note(view, progress.level, cx).filter(|_| progress.ending.is_none())
        {
            let is_you_low = frame.cursor.is_some_and(|at| at.y > chart::BELOW);
            draw_note(&cx.keymap().fill(&note), is_you_low, frame);
        }
        self.draw_status(view, progress.level, cx, frame);
    }

    fn prompt(&self, view: &HuntView) -> Option<String> {
        match &self.mode {
            Mode::Walking => None,
            Mode::Chart(picker) => Some(picker.prompt(view)),
            Mode::Aiming(aim) => Some(aim.prompt(view)),
            Mode::Stopped { risk, .. } => Some(narrator::question(risk, view)),
            Mode::AskingToUndo => Some(
                "Take back the last room or shot? {confirm} does, any other key plays on.".into(),
            ),
        }
    }

    /// In the first cave, each doorway comes with its answer: that is how deducing is taught.
    fn note(&self, view: &HuntView, cave: i32, cx: &Context) -> Option<String> {
        self.advice.clone().or_else(|| match &self.mode {
            Mode::Stopped { risk, .. } if risk.monster.is_some() => Some(narrator::ways_out(view)),
            Mode::Stopped { risk, .. } => risk
                .doorway
                .filter(|_| cave == 1 && cx.settings.tips)
                .map(|door| hint::verdict(view.notes, door.room())),
            Mode::Walking if self.walk.label().is_none() => self.tips.text().map(str::to_owned),
            _ => None,
        })
    }

    fn draw_status(&self, view: &HuntView, cave: i32, cx: &Context, frame: &mut Frame) {
        let mode = match self.mode {
            Mode::Chart(_) => Some((" CHART ".into(), Style::REVERSE)),
            Mode::Aiming(_) => Some((" AIM ".into(), Style::REVERSE)),
            _ => self.walk.label(),
        };
        let sensed = match view.notes.warnings_here() {
            warnings if warnings.is_quiet() => {
                (format!("Room {}: quiet", view.here()), Style::BOLD)
            }
            warnings => {
                let signs: Vec<&str> = warnings.iter().map(|it| it.sign()).collect();
                (
                    format!("Room {}: {}", view.here(), signs.join(" ")),
                    Style::of(Colour::Magenta).reverse(),
                )
            }
        };
        let arrow = (if view.arrow.is_some() { "NO ARROW" } else { "" }.into(), ALARM);
        let counts = (
            format!("Cave {cave}  Whomped {}/{WUMPUSES}  Oil {}", view.kills, view.oil),
            Style::PLAIN,
        );
        status::draw_state(
            frame,
            cx.keymap(),
            &[mode.unwrap_or_default(), sensed, arrow, counts, walk::danger(&view.cells)],
        );
        status::draw_keys(frame, cx.keymap(), KEYS_ROW, &self.keys(view));
    }

    fn keys(&self, view: &HuntView) -> String {
        let is_fight = !view.targets().is_empty();
        match &self.mode {
            Mode::Aiming(aim) => return aim.keys(view),
            Mode::Chart(_) => picker::KEYS,
            Mode::Stopped { risk, .. } if risk.doorway.is_some() => "{confirm} step in  {hint} is it safe?  {map} chart  {moves} turn back",
            Mode::Stopped { .. } | Mode::AskingToUndo => "{confirm} yes  {cancel} no",
            Mode::Walking => self.walk.keys().unwrap_or(match (is_fight, view.arrow) {
                (true, None) => "{moves}{up-left}{up-right}{down-left}{down-right} move or stab  {rest} wait  {aim} shoot  {monsters} monsters  {map} chart",
                (true, Some(_)) => "{moves}{up-left}{up-right}{down-left}{down-right} move or shove  {rest} wait  {monsters} monsters  {map} chart",
                (false, Some(_)) => "{travel}) fetch your arrow  {moves} move  {map} chart and travel  {undo} undo  {hint} hint",
                (false, None) => "{moves} move  {explore} explore  {map} chart and travel  {aim} aim  {hint} hint  {undo} undo  {quit} quit",
            }),
        }
        .into()
    }
}

fn draw_chart(
    view: &HuntView,
    aim: &[crate::cave::Room],
    focus: crate::cave::Room,
    frame: &mut Frame,
) {
    chart::draw(view, aim, None, frame);
    chart::draw_legend(frame);
    frame.cursor = Some(chart::place(view.chart, focus));
}

/// Over the foot of the view, or its head if that would hide you.
fn draw_note(note: &str, at_the_top: bool, frame: &mut Frame) {
    let lines = text::wrap(note, COLUMNS as usize - 2);
    let first = if at_the_top { 1 } else { STATE_ROW - lines.len() as i16 };
    for (y, line) in (first..).zip(lines) {
        frame.clear_row(y);
        frame.put(Pos::new(0, y), ' ', Style::of(Colour::Green).reverse());
        frame.write(Pos::new(2, y), &line, Style::PLAIN);
    }
}

/// The whole cave, and what there was to learn.
pub fn draw_the_truth(game: &Hunt, frame: &mut Frame) {
    let view = game.known();
    chart::draw(&view, &[], Some(game.reveal()), frame);
    frame.write_centred(
        chart::BELOW,
        "W Wumpus   P pit   B bats   [n] you   s smell   d draft   f flapping",
        Style::PLAIN,
    );
    let lesson = game
        .progress()
        .ending
        .zip(game.last_choice())
        .map(|(ending, choice)| post_mortem::lesson(ending, view.here(), choice));
    if let Some(lesson) = lesson.filter(|it| !it.is_empty()) {
        draw_note(&lesson, false, frame);
    }
}
