//! The two ends of a game: a death that can still be undone, and the end for good, with its recap.

use crate::game::{Ending, Game, Title};
use crate::grid::Pos;
use crate::history::{Mark, Session};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::io::logging;
use crate::text;
use crate::ui::commands::Command;
use crate::ui::messages::Messages;
use crate::ui::screen::{Context, Outcome};
use crate::ui::show::SplashScreen;
use crate::ui::splash::{self, Splash};
use crate::ui::status::{self, keys_row, state_row};
use crate::ui::{page, words};

/// The most messages that a recap ends with.
const LAST_MESSAGES: usize = 8;

/// What the player wants after an ending.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Undo,
    Accept,
    New,
    Same,
    Title,
    Quit,
}

/// On foot a lowercase letter may be a move that is still held down, so only the cave takes those.
fn letter(input: &Input, title: Title) -> Option<char> {
    let Input::Key(Key::Char(letter)) = *input else { return None };
    Some(if title == Title::Cave { letter.to_ascii_uppercase() } else { letter })
}

/// The screen after a death that can be undone. The game is still saved and nothing is revealed.
#[derive(Default)]
pub struct Dead {
    /// Whether the last key put a notice on the top row, which the verdict must not cover.
    pub has_notice: bool,
}

impl Dead {
    pub fn handle(&self, input: &Input, title: Title, cx: &Context) -> Option<Choice> {
        let Input::Key(key) = *input else { return None };
        match (cx.settings.keymap.command(key), letter(input, title)) {
            (Some(Command::Confirm | Command::Resign), _) => Some(Choice::Accept),
            (Some(Command::Undo), _) | (_, Some('U')) => Some(Choice::Undo),
            (_, Some('Q')) => Some(Choice::Quit),
            _ => None,
        }
    }

    pub fn draw<G: Game>(&self, session: &Session<G>, cx: &Context, frame: &mut Frame) {
        let keys =
            "{undo} take it back  {confirm} accept it, and see the cave  {quit} save and quit";
        draw_foot(session, keys, keys_row(frame), cx, frame);
        if !self.has_notice {
            draw_verdict(session, frame);
        }
    }
}

/// The screen of a game that has been scored: its recap on one side, and all that was hidden on
/// the other.
pub struct Over {
    pub recap: Vec<String>,
    pub shows_truth: bool,
    /// The first line of the recap that is on screen.
    pub top: usize,
}

impl Over {
    pub fn takes_key(key: Key, title: Title) -> bool {
        matches!(letter(&Input::Key(key), title), Some('N' | 'S' | 'T'))
    }

    pub fn handle(&mut self, input: &Input, title: Title, cx: &Context) -> Option<Choice> {
        if cx.command(input) == Some(Command::Confirm) {
            self.shows_truth = !self.shows_truth;
        }
        if let Input::Key(key) = *input {
            let top = page::scrolled(self.top, key, cx.command(input)).unwrap_or(self.top);
            self.top = top.min(self.recap.len().saturating_sub(page::LINES));
        }
        match letter(input, title)? {
            'N' => Some(Choice::New),
            'S' => Some(Choice::Same),
            'T' => Some(Choice::Title),
            'Q' => Some(Choice::Quit),
            _ => None,
        }
    }

    pub fn draw<G: Game>(
        &self,
        session: &Session<G>,
        cx: &Context,
        frame: &mut Frame,
        draw_truth: impl FnOnce(&mut Frame),
    ) {
        if self.shows_truth {
            draw_truth(frame);
        } else {
            let shown = self.recap.iter().skip(self.top).take(page::LINES);
            page::write_lines(frame, Pos::new(0, 1), shown);
        }
        let other_side = if self.shows_truth { "recap" } else { "map" };
        let again = match session.progress().title {
            Title::Cave => "N new cave  S same cave again  T title",
            _ => "N new game  T title screen",
        };
        let scrolls = !self.shows_truth && self.recap.len() > page::LINES;
        let more = if scrolls { "{down}{up} scroll  " } else { "" };
        let keys = format!("{{confirm}} {other_side}  {more}{again}  {{quit}} quit");
        // The last row may be cut off, and at the very end the seed must still be seen.
        draw_foot(session, &keys, state_row(frame), cx, frame);
        if cx.messages.is_blank() {
            draw_verdict(session, frame);
        }
    }
}

fn draw_verdict<G: Game>(session: &Session<G>, frame: &mut Frame) {
    let verdict = session.progress().ending.map(words::ending);
    frame.cursor = Some(status::draw_prompt(frame, &verdict.unwrap_or_default()));
}

fn draw_foot<G: Game>(
    session: &Session<G>,
    keys: &str,
    seed_row: i16,
    cx: &Context,
    frame: &mut Frame,
) {
    frame.clear_row(state_row(frame));
    frame.clear_row(keys_row(frame));
    status::draw_keys(frame, cx.keymap(), state_row(frame), keys);
    let after = frame.write(Pos::new(0, keys_row(frame)), &summary(session), Style::PLAIN);
    if logging::is_shown() {
        status::draw_keys_from(
            frame,
            cx.keymap(),
            after.shifted(2, 0),
            "{step-back}/{step-on} last turn",
        );
    }
    let seed = seed(session);
    let x = COLUMNS - 1 - seed.len() as i16;
    let row = if text::width(&cx.fill(keys)) < x as usize { seed_row } else { keys_row(frame) };
    frame.write(Pos::new(x, row), &seed, Style::PLAIN);
}

/// The score counts guesses, which would give clues away, so it waits until undo is no longer
/// offered.
fn outcome<G: Game>(session: &Session<G>) -> String {
    words::outcome(&session.progress(), session.truth().and_then(Game::scorecard))
}

fn summary<G: Game>(session: &Session<G>) -> String {
    let progress = words::capitalised(&outcome(session));
    match session.undos() {
        0 => format!("{progress}."),
        undos => format!("{progress}, {}.", text::count(undos as usize, "undo")),
    }
}

fn seed<G: Game>(session: &Session<G>) -> String {
    format!("Seed {}.", session.progress().seed)
}

/// The ending's animation. The keys for undo and for quitting end it, and act too.
pub fn splash<G: Game>(session: &Session<G>, cx: &Context) -> Option<Outcome> {
    let progress = session.progress();
    let (ending, can_undo) = (progress.ending?, session.can_undo());
    let next =
        if can_undo { "{undo} takes it back. Any other key goes on." } else { "Press any key." };
    let summary = format!("{} {}", summary(session), seed(session));
    // The context's own keymap still lacks the keys that the board took for the fatal move.
    let keymap = &cx.settings.keymap;
    let caption = [words::ending(ending), summary, keymap.fill(next)];
    let acts = |key: &Key| match Dead::default().handle(&Input::Key(*key), progress.title, cx) {
        Some(Choice::Undo) => can_undo,
        choice => choice == Some(Choice::Quit),
    };
    let keys = keymap.keys(Command::Undo).chain("UuQq".chars().map(Key::Char));
    let mut screen = SplashScreen::new(splash_for(ending, progress.kills)?, caption, cx);
    screen.passed_on = keys.filter(acts).collect();
    Some(Outcome::open(screen))
}

fn splash_for(ending: Ending, kills: u32) -> Option<Splash> {
    Some(match ending {
        Ending::Whomped => splash::WHOMPED,
        Ending::QuestWon { .. } => splash::TRIUMPH,
        Ending::LastOneAlive => splash::LAST_ONE_ALIVE,
        Ending::HuntWon if kills <= 3 => splash::SHORT_HUNT_WON,
        Ending::HuntWon => splash::HUNT_WON,
        Ending::Eaten => splash::EATEN,
        Ending::Mauled(beast) if beast.is_the_wumpus() => splash::EATEN,
        Ending::Fell => splash::PIT,
        Ending::OwnArrow => splash::OWN_ARROW,
        Ending::Slain(_) | Ending::Mauled(_) | Ending::Defeated { .. } => splash::SLAIN,
        Ending::LampOut => splash::LAMP_OUT,
        Ending::Resigned => return None,
    })
}

/// The recap: the game's `own` lines, the `share_lines`, and as many of the last messages as fit.
pub fn recap(messages: &Messages, own: Vec<String>, share_lines: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    add_paragraph(&mut lines, &own);
    add_paragraph(&mut lines, share_lines);

    let room = page::LINES.saturating_sub(lines.len() + 2).clamp(3, LAST_MESSAGES);
    let mut last_messages = Vec::new();
    for message in messages.all() {
        last_messages.extend(text::wrap(&format!("  {message}"), COLUMNS as usize));
    }
    if !last_messages.is_empty() {
        lines.push(String::new());
        lines.push("The last messages:".into());
        lines.extend(last_messages.split_off(last_messages.len().saturating_sub(room)));
    }
    lines
}

fn add_paragraph(lines: &mut Vec<String>, paragraph: &[String]) {
    if !paragraph.is_empty() {
        lines.push(String::new());
    }
    for line in paragraph {
        lines.extend(text::wrap(line, COLUMNS as usize));
    }
}

/// For a daily hunt, the lines to paste to a friend. Any other game has none.
pub fn share_lines<G: Game>(
    session: &Session<G>,
    own: impl FnOnce() -> Vec<String>,
) -> Vec<String> {
    let Some(daily) = session.daily() else { return Vec::new() };
    let progress = session.progress();
    let result = if progress.ending.is_some_and(Ending::is_win) { "won" } else { "lost" };
    let marks: Vec<&str> = session.marks().map(Mark::name).collect();
    let help = if marks.is_empty() { "none".into() } else { marks.join(", ") };
    let attempt = if daily.is_first_try { "First" } else { "A later" };

    let mut lines = vec![format!("whomp daily {}: {result}, {}", daily.date, outcome(session))];
    lines.extend(own());
    lines.push(format!("{attempt} try. Help: {help}."));
    lines
}
