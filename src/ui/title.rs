//! The title screen: one key starts a game or continues one.

use super::commands::Command;
use super::game_list::MenuItem;
use super::keymap::Keymap;
use super::page::Page;
use super::panels::BOARD;
use super::score_table::{self, ScoreList};
use super::screen::{Context, Destination, Effect, Outcome, Screen};
use super::splash::{self, FRAME_TIME};
use super::{help, status, words};
use crate::grid::{Dir, Pos};
use crate::history::daily::{self, FirstTry};
use crate::history::{Day, Store, Unfinished, scores};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use std::time::Duration;

const MENU: Pos = Pos::new(3, 13);
/// The line below those of the games.
const DAILY: MenuItem = MenuItem { key: 'T', name: "Today's hunt", variants: &[("", "daily", "")] };
const SAVE_KEYS: [char; 4] = ['4', '5', '6', '7'];
const DISCARD: &str =
    "Discard the highlighted game for good? {confirm} discards, any other key keeps it.";

/// It follows the keys of the games.
const HELP: &str = "\
starts a new game. New to whomp? The hunt teaches itself as you play.
{left} and {right} or the arrows go through the variants of the game that is picked.
T starts today's hunt, of which only your first try counts.

Every game is saved at every move, so you can close the window at any time. Unfinished ones are listed from 4 on, the latest first, and their number continues them.

{up} and {down} or the arrows pick a line, and Enter opens it.
{resign} discards the unfinished game that is picked, after a question.
S shows the scores and their replays, and {quit} quits.

In a game, {help} explains its rules and keys.";

/// The menu of games and saves.
pub struct TitleScreen {
    seed: Option<u64>,
    items: Vec<&'static MenuItem>,
    saves: Vec<Unfinished>,
    /// Counts the menu's items first, then the saves.
    picked: usize,
    /// The variant that each item shows.
    variants: Vec<usize>,
    daily: String,
    is_asking_to_discard: bool,
    tick: u16,
}

impl TitleScreen {
    pub fn new(seed: Option<u64>, cx: &mut Context) -> Self {
        if let Some(suggestion) = suggestion(cx) {
            cx.say(&suggestion);
        }
        let mut items: Vec<&MenuItem> = cx.games.rows().iter().map(|row| &row.menu).collect();
        items.push(&DAILY);
        Self {
            seed,
            saves: list_saves(cx),
            picked: 0,
            variants: vec![0; items.len()],
            items,
            daily: state_of_the_daily(cx.store.as_ref()),
            is_asking_to_discard: false,
            tick: if cx.settings.animation { 0 } else { splash::TITLE.length() },
        }
    }

    fn save(&self, line: usize) -> Option<&Unfinished> {
        self.saves.get(line.checked_sub(self.items.len())?)
    }

    fn first_save_shown(&self) -> usize {
        (self.picked + 1).saturating_sub(self.items.len() + SAVE_KEYS.len())
    }

    /// The lines on screen, each with its key.
    fn lines(&self) -> impl Iterator<Item = (usize, char)> {
        let saves = (self.first_save_shown()..self.saves.len()).map(|nth| self.items.len() + nth);
        self.items.iter().map(|item| item.key).enumerate().chain(saves.zip(SAVE_KEYS))
    }

    fn open(&mut self, line: usize, cx: &mut Context) -> Outcome {
        self.picked = line;
        let started = match (self.save(line), &cx.store) {
            (Some(save), Some(store)) => cx
                .games
                .resume(store, &save.path)
                .map(|session| (session, Vec::new()))
                .map_err(|error| format!("Cannot continue: {error}.")),
            _ => (cx.launch)(self.items[line].variants[self.variants[line]].1, self.seed),
        };
        match started {
            Ok((session, warnings)) => {
                Outcome::from(Effect::Go(Destination::Game(session))).and(Effect::Warn(warnings))
            }
            Err(why_not) => Effect::Warn(vec![words::capitalised(&why_not)]).into(),
        }
    }

    fn discard(&mut self, cx: &mut Context) {
        let Some((save, store)) = self.save(self.picked).zip(cx.store.as_ref()) else { return };
        match store.discard(&save.path) {
            Ok(()) => cx.messages.flash("Discarded."),
            Err(error) => cx.messages.flash(format!("Cannot discard it: {error}.")),
        }
        self.saves = list_saves(cx);
        self.daily = state_of_the_daily(cx.store.as_ref());
        self.picked = self.picked.min(self.items.len() + self.saves.len() - 1);
    }

    /// Goes to the next variant of the picked game, or with a `step` of -1 to the one before.
    fn vary(&mut self, step: isize) {
        let Some(item) = self.items.get(self.picked) else { return };
        let variant = &mut self.variants[self.picked];
        *variant = (*variant as isize + step).rem_euclid(item.variants.len() as isize) as usize;
    }

    fn help_page(&self, keymap: &Keymap) -> Page {
        let games = self.items.iter().filter(|item| item.key != DAILY.key);
        let mut keys: Vec<char> = games.map(|item| item.key).collect();
        let last = keys.pop().unwrap_or_default();
        let text = format!("\n{} or {last} {}", text::joined(keys, ", "), keymap.fill(HELP));
        Page::new("Help", text.lines())
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Outcome {
        let (command, count) = (cx.keymap().command(key), self.items.len() + self.saves.len());
        if std::mem::take(&mut self.is_asking_to_discard) {
            if command == Some(Command::Confirm) {
                self.discard(cx);
            }
            return Outcome::STAY;
        }
        if let Some(outcome) = help::answer_shared(command, |keymap| self.help_page(keymap), cx) {
            return outcome;
        }
        let typed = if let Key::Char(typed) = key { typed.to_ascii_uppercase() } else { ' ' };
        let line = self.lines().find(|&(_, key)| key == typed).map(|(line, _)| line);
        match (command, line) {
            _ if typed.is_ascii_digit() => return line.map(|line| self.open(line, cx)).into(),
            _ if key == Key::Enter => return self.open(self.picked, cx),
            _ if key == Key::Left => self.vary(-1),
            _ if key == Key::Right => self.vary(1),
            (Some(Command::Confirm), _) => return self.open(self.picked, cx),
            (Some(Command::Move(Dir::North)), _) => self.picked = (self.picked + count - 1) % count,
            (Some(Command::Move(Dir::South)), _) => self.picked = (self.picked + 1) % count,
            (Some(Command::Move(Dir::West)), _) => self.vary(-1),
            (Some(Command::Move(Dir::East)), _) => self.vary(1),
            _ if (key == Key::Delete || command == Some(Command::Resign))
                && !self.saves.is_empty() =>
            {
                self.picked = self.picked.max(self.items.len());
                self.is_asking_to_discard = true;
            }
            (_, Some(line)) => return self.open(line, cx),
            _ if typed == 'S' => return ScoreList::open(cx.store.as_ref()),
            _ if typed == 'Q' => return Effect::Quit.into(),
            _ => {}
        }
        Outcome::STAY
    }

    /// A line's name, and what it says beside that.
    fn label(&self, line: usize) -> (&str, String) {
        let Some(save) = self.save(line) else {
            let (name, _, about) = self.items[line].variants[self.variants[line]];
            let about = format!("< {name:^8} >  {about}");
            return (
                self.items[line].name,
                if name.is_empty() { self.daily.clone() } else { about },
            );
        };
        let progress = match &save.progress {
            Ok(progress) => progress,
            Err(error) => return ("(A save)", error.to_string()),
        };
        let game = save
            .daily
            .map_or(progress.title.name().into(), |daily| format!("hunt of {}", daily.date));
        ("Continue", format!("the {game}: {}", words::progress(progress)))
    }

    fn draw_menu(&self, cx: &Context, frame: &mut Frame) {
        splash::TITLE.draw(self.tick, frame);
        cx.messages.draw(frame);
        for (nth, (line, key)) in (0..).zip(self.lines()) {
            let ((name, about), at) = (self.label(line), MENU.shifted(0, nth));
            let style = if line == self.picked { Style::REVERSE } else { Style::BOLD };
            let end = frame.write(at, &format!(" {key}  {name:13}"), style).shifted(1, 0);
            frame.write(end, &text::fit(&about, (COLUMNS - end.x) as usize), Style::PLAIN);
            if line == self.picked {
                frame.cursor = Some(at);
            }
        }
        let older = self.saves.len().saturating_sub(self.first_save_shown() + SAVE_KEYS.len());
        if older > 0 {
            let more = format!("  and {older} more");
            let at = Pos::new(COLUMNS - 1 - more.len() as i16, status::STATE_ROW - 1);
            frame.write(at, &more, Style::BOLD);
        }
        let discard = if self.saves.is_empty() { "" } else { "  {resign} discard" };
        let keys = format!(
            "Press a game's key.  Left/Right variants  S scores{discard}  {{help}} help  {{quit}} quit"
        );
        frame.write_centred(status::STATE_ROW, &cx.keymap().fill(&keys), Style::PLAIN);
        if self.is_asking_to_discard {
            status::draw_prompt(frame, &cx.keymap().fill(DISCARD));
        }
    }
}

fn list_saves(cx: &Context) -> Vec<Unfinished> {
    cx.store.as_ref().map(Store::unfinished).unwrap_or_default()
}

impl Screen for TitleScreen {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        match *input {
            Input::Tick => self.tick += 1,
            Input::Key(key) => {
                self.tick = splash::TITLE.length();
                return self.press(key, cx);
            }
            Input::Click { at, is_left: true } if !self.is_asking_to_discard => {
                let line =
                    usize::try_from(at.y - MENU.y).ok().and_then(|row| self.lines().nth(row));
                return line.map(|(line, _)| self.open(line, cx)).into();
            }
            _ => {}
        }
        Outcome::STAY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        frame.within(BOARD, |frame| self.draw_menu(cx, frame));
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        (self.tick < splash::TITLE.length()).then_some(FRAME_TIME)
    }

    fn takes_key(&self, key: Key) -> bool {
        let starts_a_game = self.lines().any(|(_, letter)| key == Key::Char(letter));
        let is_offered = starts_a_game || matches!(key, Key::Char('S') | Key::Left | Key::Right);
        is_offered && !self.is_asking_to_discard
    }

    fn uses_escape(&self) -> bool {
        self.is_asking_to_discard
    }
}

/// "not played yet; streak 3".
fn state_of_the_daily(store: Option<&Store>) -> String {
    let today = Day::today();
    let state = match store.map_or(FirstTry::Unplayed, |store| daily::first_try(store, today)) {
        FirstTry::Unplayed => "the same for everyone, not played yet".into(),
        FirstTry::Unfinished => "under way".into(),
        FirstTry::Discarded => "given up".into(),
        FirstTry::Finished(score) => {
            format!("{}, {} whomped", score_table::result(&score), score.progress.kills)
        }
    };
    let streak = store.map(|store| daily::streak(store, today)).filter(|&days| days > 0);
    format!("{today}: {state}{}", streak.map(|days| format!("; streak {days}")).unwrap_or_default())
}

/// The first thing that any game has to suggest to this player.
fn suggestion(cx: &Context) -> Option<String> {
    let (scores, _) = scores::read(cx.store.as_ref()?);
    cx.games.rows().iter().find_map(|row| (row.suggestion)(&scores))
}
