//! The title screen: one key starts a game or continues one.

use super::commands::Command;
use super::game_list::{MenuItem, Section, Variant};
use super::keymap::Keymap;
use super::page::Page;
use super::panels::BOARD;
use super::score_table::{self, ScoreList};
use super::screen::{Context, Destination, Effect, Outcome, Screen};
use super::splash::{self, FRAME_TIME};
use super::{help, status, words};
use crate::grid::{Dir, Pos};
use crate::history::daily::{self, FirstTry};
use crate::history::scores::{self, Record};
use crate::history::{Day, Store, Unfinished};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use std::time::Duration;

// From the top: messages, the art, the menu, a line about what is picked, and the keys. A blank
// row lies between the art, each section of the menu and that line. The menu grows upwards as games
// are left unfinished, and the art has the rows that are left.
const LAST_MENU_ROW: i16 = 19;
const FOOTER_ROW: i16 = 21;
const KEY_COLUMN: i16 = 13;
const HEADING: Style = Style::of(Colour::Magenta);
/// One for each of the keys 1 to 9.
const MOST_LINES: usize = 9;

/// Its line shows how the day's hunt stands, in place of a variant.
const DAILY: MenuItem = MenuItem {
    name: "Today's hunt",
    section: Section::OurGames,
    variants: &[Variant::new("", "daily", "")],
};
const WELCOME: &str = "New here? Press 1. The hunt teaches you as you play.";
const DISCARD: &str =
    "Discard the highlighted game for good? {confirm} discards, any other key keeps it.";

const HELP: &str = "
A game's number starts it. New to whomp? Press 1: the hunt teaches itself.
The dungeon and the cave are two course assignments, played as they are written.
Today's hunt is the same for everyone, and only your first try counts.

{up} and {down} or the arrows pick a line, and Enter opens it.
{left} and {right} or the arrows go through the ranks or variants of the picked game.

Your record at the picked game is below the menu. A win with help, such as a hint or an undo, is a win, but it ends a streak and is never your best.
S shows the scores, their replays, and all your records.

Every game is saved at every move, so you can close the window at any time. Unfinished ones are listed last, the latest first, and their number continues them. {resign} discards the one that is picked, after a question.

In a game, {help} explains its rules and keys. {quit} quits.";

/// The menu of games and saves.
pub struct TitleScreen {
    seed: Option<u64>,
    items: Vec<&'static MenuItem>,
    saves: Vec<Unfinished>,
    records: Vec<Record>,
    /// Counts the menu's items first, then the saves.
    picked: usize,
    /// The variant that each item shows.
    variants: Vec<usize>,
    daily: String,
    is_asking_to_discard: bool,
    tick: u16,
}

/// A line of the menu that is on screen.
struct Line {
    /// Counted as `picked` is.
    index: usize,
    key: char,
    row: i16,
}

impl TitleScreen {
    pub fn new(seed: Option<u64>, cx: &mut Context) -> Self {
        let (scores, _) = cx.store.as_ref().map(scores::read).unwrap_or_default();
        if let Some(suggestion) = cx.games.rows().iter().find_map(|row| (row.suggestion)(&scores)) {
            cx.say(&suggestion);
        }
        let mut items: Vec<&MenuItem> = cx.games.rows().iter().map(|row| &row.menu).collect();
        items.push(&DAILY);
        items.sort_by_key(|item| item.section);
        Self {
            seed,
            saves: list_saves(cx),
            records: scores::records(&scores),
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

    fn variant(&self, line: usize) -> &'static Variant {
        &self.items[line].variants[self.variants[line]]
    }

    fn section(&self, line: usize) -> Section {
        self.items.get(line).map_or(Section::Unfinished, |item| item.section)
    }

    /// The lines on screen: every game, then as many saves as there are keys for. The saves scroll
    /// to keep the picked one in view.
    fn lines(&self) -> Vec<Line> {
        let games = self.items.len();
        let scrolled_away = (self.picked + 1).saturating_sub(MOST_LINES);
        let shown = (0..games).chain(games + scrolled_away..games + self.saves.len());
        let mut lines: Vec<Line> = Vec::new();
        for (index, key) in shown.zip('1'..='9') {
            let row = match lines.last() {
                Some(above) if self.section(above.index) == self.section(index) => above.row + 1,
                Some(above) => above.row + 2,
                None => 0,
            };
            lines.push(Line { index, key, row });
        }
        let top = LAST_MENU_ROW - lines[lines.len() - 1].row;
        for line in &mut lines {
            line.row += top;
        }
        lines
    }

    fn open(&mut self, line: usize, cx: &mut Context) -> Outcome {
        self.picked = line;
        let started = match (self.save(line), &cx.store) {
            (Some(save), Some(store)) => cx
                .games
                .resume(store, &save.path)
                .map(|session| (session, Vec::new()))
                .map_err(|error| format!("Cannot continue: {error}.")),
            _ => (cx.launch)(self.variant(line).command, self.seed),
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

    fn press(&mut self, key: Key, cx: &mut Context) -> Outcome {
        let (command, count) = (cx.keymap().command(key), self.items.len() + self.saves.len());
        if std::mem::take(&mut self.is_asking_to_discard) {
            if command == Some(Command::Confirm) {
                self.discard(cx);
            }
            return Outcome::STAY;
        }
        if let Some(outcome) = help::answer_shared(command, help_page, cx) {
            return outcome;
        }
        let typed = if let Key::Char(typed) = key { typed.to_ascii_uppercase() } else { ' ' };
        match command {
            _ if typed.is_ascii_digit() => {
                let line = self.lines().into_iter().find(|line| line.key == typed);
                return line.map(|line| self.open(line.index, cx)).into();
            }
            _ if key == Key::Enter => return self.open(self.picked, cx),
            _ if key == Key::Left => self.vary(-1),
            _ if key == Key::Right => self.vary(1),
            Some(Command::Confirm) => return self.open(self.picked, cx),
            Some(Command::Move(Dir::North)) => self.picked = (self.picked + count - 1) % count,
            Some(Command::Move(Dir::South)) => self.picked = (self.picked + 1) % count,
            Some(Command::Move(Dir::West)) => self.vary(-1),
            Some(Command::Move(Dir::East)) => self.vary(1),
            _ if (key == Key::Delete || command == Some(Command::Resign))
                && !self.saves.is_empty() =>
            {
                self.picked = self.picked.max(self.items.len());
                self.is_asking_to_discard = true;
            }
            _ if typed == 'S' => return ScoreList::open(cx.store.as_ref()),
            _ if typed == 'Q' => return Effect::Quit.into(),
            _ => {}
        }
        Outcome::STAY
    }

    /// A line's name, and what it says beside that.
    fn label(&self, line: usize) -> (String, String) {
        let Some(save) = self.save(line) else {
            let Variant { name, command, about } = *self.variant(line);
            let about = if command == DAILY.variants[0].command {
                format!(" {:12}  {}", Day::today().to_string(), self.daily)
            } else {
                format!(" < {name:^8} >  {about}")
            };
            return (text::pad(self.items[line].name, 12), about);
        };
        match (&save.progress, save.daily) {
            (Err(error), _) => ("a save:".into(), error.to_string()),
            (Ok(progress), Some(daily)) => {
                (format!("the hunt of {}:", daily.date), words::progress(progress))
            }
            (Ok(progress), None) => {
                let rank = save.rank.as_ref().map(|rank| format!(" ({rank})")).unwrap_or_default();
                (format!("the {}:", progress.title.name()), words::progress(progress) + &rank)
            }
        }
    }

    fn draw_title(&self, cx: &Context, frame: &mut Frame) {
        let lines = self.lines();
        cx.messages.draw(frame);
        splash::TITLE.down_to(lines[0].row - 2).draw(self.tick, frame);
        self.draw_menu(&lines, frame);
        self.draw_footer(cx, frame);
        let keys =
            "Press a game's key.  Arrows pick a game or rank  S scores  {help} help  {quit} quit";
        frame.write_centred(status::STATE_ROW, &cx.fill(keys), Style::PLAIN);
        if self.is_asking_to_discard {
            status::draw_prompt(frame, &cx.fill(DISCARD));
        }
    }

    fn draw_menu(&self, lines: &[Line], frame: &mut Frame) {
        let mut section = None;
        for line in lines {
            if section != Some(self.section(line.index)) {
                section = Some(self.section(line.index));
                frame.write(Pos::new(1, line.row), heading(self.section(line.index)), HEADING);
            }
            let (name, about) = self.label(line.index);
            let at = Pos::new(KEY_COLUMN, line.row);
            let style = if line.index == self.picked { Style::REVERSE } else { Style::BOLD };
            let end = frame.write(at, &format!(" {}  {name} ", line.key), style);
            frame.write(end, &text::fit(&about, (COLUMNS - end.x) as usize), Style::PLAIN);
            if line.index == self.picked {
                frame.cursor = Some(at);
            }
        }
        let below = self.items.len() + self.saves.len() - (lines[lines.len() - 1].index + 1);
        if below > 0 {
            frame.write(Pos::new(1, LAST_MENU_ROW), &format!("and {below} more"), Style::PLAIN);
        }
    }

    /// Tells a newcomer what to press, and anyone else about the picked line.
    fn draw_footer(&self, cx: &Context, frame: &mut Frame) {
        let footer = if self.records.is_empty() && self.saves.is_empty() {
            WELCOME.into()
        } else if self.save(self.picked).is_some() {
            cx.fill("Enter continues this game, and {resign} discards it.")
        } else {
            let command = self.variant(self.picked).command;
            match self.records.iter().find(|record| record.is_of(command)) {
                Some(record) => format!("Your record: {}", score_table::record_summary(record)),
                None => "You have no record at this one yet.".into(),
            }
        };
        frame.write_centred(FOOTER_ROW, &text::fit(&footer, COLUMNS as usize), Style::BOLD);
    }
}

fn heading(section: Section) -> &'static str {
    match section {
        Section::OurGames => "Our games",
        Section::Assignments => "Assignments",
        Section::Unfinished => "Continue",
    }
}

fn help_page(keymap: &Keymap) -> Page {
    Page::new("Help", keymap.fill(HELP).lines())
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
                let line = self.lines().into_iter().find(|line| line.row == at.y);
                return line.map(|line| self.open(line.index, cx)).into();
            }
            _ => {}
        }
        Outcome::STAY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        frame.within(BOARD, |frame| self.draw_title(cx, frame));
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        (self.tick < splash::TITLE.length()).then_some(FRAME_TIME)
    }

    fn takes_key(&self, key: Key) -> bool {
        let starts_a_game = self.lines().iter().any(|line| key == Key::Char(line.key));
        let is_offered = starts_a_game || matches!(key, Key::Char('S') | Key::Left | Key::Right);
        is_offered && !self.is_asking_to_discard
    }

    fn uses_escape(&self) -> bool {
        self.is_asking_to_discard
    }
}

/// "not played yet; 3-day streak".
fn state_of_the_daily(store: Option<&Store>) -> String {
    let today = Day::today();
    let streak = store.map_or(0, |store| daily::streak(store, today));
    let state = match store.map_or(FirstTry::Unplayed, |store| daily::first_try(store, today)) {
        FirstTry::Unplayed if streak == 0 => "one try, the same for everyone".into(),
        FirstTry::Unplayed => "not played yet".into(),
        FirstTry::Unfinished => "under way".into(),
        FirstTry::Discarded => "given up".into(),
        FirstTry::Finished(score) => {
            format!("{}, {} whomped", score_table::result(&score), score.progress.kills)
        }
    };
    if streak == 0 { state } else { format!("{state}; {streak}-day streak") }
}
