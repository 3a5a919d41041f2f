//! The scores and the records as lines of text for `whomp scores`, and the screen that lists them.

use super::commands::Command;
use super::game_list::AnyPlayback;
use super::page::{self, LINES, Page};
use super::screen::{Context, Effect, Outcome, Screen};
use super::status::{self, STATE_ROW};
use super::words;
use crate::game::{Ending, Progress, Title};
use crate::grid::Pos;
use crate::history::replay::Replay;
use crate::history::scores::{self, Record, Score};
use crate::history::{Mark, Store, replay_folder};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;

pub const NONE_YET: &str = "No finished games yet.";
/// A list that can be picked from has two columns of its 80 to spare.
const WIDTH: usize = 78;
const BEST: &str = "* A personal best: the best with no help, of its game and options.";
const RECORD_LEGEND: &str =
    "Helped: the wins that had help. Streak: the most wins in a row without any.";
/// On the list of scores, it shows the records.
const RECORDS_KEY: Key = Key::Char('R');

/// A heading, then each score's lines, in 80 columns.
pub fn lines(scores: &[Score]) -> Vec<String> {
    let legend = scores::bests(scores).contains(&true).then(|| [String::new(), BEST.into()]);
    let entries = entries(scores).into_iter().flatten();
    [heading()].into_iter().chain(entries).chain(legend.into_iter().flatten()).collect()
}

fn heading() -> String {
    row(' ', ["Date", "Game", "Result", "Seed", "Score"])
}

/// The lines of each score: its row, and under that any killer, options and help.
fn entries(scores: &[Score]) -> Vec<Vec<String>> {
    const INDENT: usize = "* 2000-01-01  ".len();
    let entry = |(score, is_best): (&Score, bool)| {
        let [date, _, result, seed, progress, help] = cells(score);
        let game = game_and_rank(score);
        let row = row(if is_best { '*' } else { ' ' }, [&date, &game, &result, &seed, &progress]);
        let help = Some(help).filter(|help| !help.is_empty()).map(|help| format!("help: {help}"));
        let killer = score.killer.as_ref().map(|killer| format!("killer: {killer}"));
        let notes = [killer, options(score, score.rank().is_some()), help];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        let mut lines = text::wrap(&row, WIDTH);
        let below =
            lines.drain(1..).chain(Some(notes.join("; ")).filter(|notes| !notes.is_empty()));
        let below: Vec<_> = below.flat_map(|line| text::wrap(&line, WIDTH - INDENT)).collect();
        lines.extend(below.iter().map(|line| format!("{:INDENT$}{}", "", line.trim_start())));
        lines
    };
    scores.iter().zip(scores::bests(scores)).map(entry).collect()
}

fn game_and_rank(score: &Score) -> String {
    let game = score.progress.title.name();
    match (score.daily, score.rank()) {
        (Some(_), _) => "daily".into(),
        (None, Some(rank)) => format!("{game} {rank}"),
        (None, None) => game.into(),
    }
}

fn row(star: char, [date, game, result, seed, progress]: [&str; 5]) -> String {
    format!("{star} {date:10}  {game:12}  {result:8}  {seed:9}  {progress}")
}

/// One line for each score, however wide, for a pipe. Options come last, and only if any has some.
pub fn columns(scores: &[Score]) -> Vec<String> {
    let has_options = scores.iter().any(|score| options(score, false).is_some());
    let heading = ["Date", "Game", "Result", "Seed", "Score", "Help"].into_iter();
    let heading = heading.chain(has_options.then_some("Options")).map(str::to_owned).collect();
    let row = |score| cells(score).into_iter().chain(options(score, false)).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(scores.iter().map(row)).collect();
    text::columns(&rows, usize::MAX)
}

fn cells(score: &Score) -> [String; 6] {
    let level = score.deepest.unwrap_or(score.progress.level);
    [
        score.date().map(String::from).unwrap_or_default(),
        score.progress.title.name().into(),
        result(score).into(),
        score.progress.seed.to_string(),
        words::outcome(&Progress { level, ..score.progress }, score.scorecard),
        help(score),
    ]
}

/// What sets the game apart from the usual one, if anything does.
fn options(score: &Score, is_rank_shown: bool) -> Option<String> {
    let flags = match score.flags() {
        [flag, _, others @ ..] if flag == "--rank" && is_rank_shown => others,
        [flag, others @ ..] if flag == "--classic" && is_rank_shown => others,
        flags => flags,
    };
    let daily = score
        .daily
        .map(|daily| format!("the {} hunt of {}", score.rank().unwrap_or(""), daily.date));
    daily.or_else(|| (!flags.is_empty()).then(|| shell_line(flags)))
}

/// A heading, then a line for each record. The game comes last, as its options may be long.
pub fn record_lines(records: &[Record]) -> Vec<String> {
    let heading = ["Runs", "Wins", "Helped", "Streak", "Best", "Game"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for record in records {
        let counts = [record.runs, record.wins, record.helped_wins, record.longest_streak];
        let mut row = counts.map(|count| count.to_string()).to_vec();
        row.push(record.best.as_ref().map_or("-".into(), achievement));
        let score = &record.latest;
        row.push(match options(score, score.rank().is_some()) {
            Some(options) if score.daily.is_none() => format!("{} {options}", game_and_rank(score)),
            _ => game_and_rank(score),
        });
        rows.push(row);
    }
    text::columns(&rows, usize::MAX)
}

/// The same in 80 columns, with what they mean.
pub fn record_table(records: &[Record]) -> Vec<String> {
    let mut table = Vec::new();
    let lines = record_lines(records);
    let game_column = lines[0].len() - "Game".len();
    for line in &lines {
        // Long options go on below the game's name.
        let (mut figures, game) = line.split_at(game_column);
        for part in text::wrap(game, WIDTH - game_column) {
            table.push(format!("{figures:game_column$}{part}"));
            figures = "";
        }
    }
    table.extend([String::new(), RECORD_LEGEND.into()]);
    table
}

/// "12 runs, 5 wins (2 helped), longest streak 3, best 412 turns".
pub fn record_summary(record: &Record) -> String {
    let mut summary =
        format!("{}, {}", text::count(record.runs, "run"), text::count(record.wins, "win"));
    if record.helped_wins > 0 {
        summary += &format!(" ({} helped)", record.helped_wins);
    }
    summary += &format!(", longest streak {}", record.longest_streak);
    if let Some(best) = &record.best {
        summary += &format!(", best {}", achievement(best));
    }
    summary
}

/// The one figure that says most of how good a game was.
fn achievement(score: &Score) -> String {
    let (kills, turns) = (score.progress.kills as usize, score.progress.turns as usize);
    match score.progress.title {
        Title::Hunt if score.is_win() => match score.scorecard {
            Some(card) => words::over_par(card),
            None => text::count(turns, "turn"),
        },
        Title::Hunt => format!("{kills} whomped"),
        Title::Cave => text::count(turns, "move"),
        Title::Quest if score.gold() > 0 => format!("{} gold", score.gold()),
        Title::Quest | Title::Dungeon => text::count(kills, "kill"),
    }
}

/// How the game ended, in a word or two.
pub fn result(score: &Score) -> &'static str {
    match score.progress.ending {
        Some(
            Ending::Whomped | Ending::LastOneAlive | Ending::HuntWon | Ending::QuestWon { .. },
        ) => "won",
        Some(Ending::Eaten) => "eaten",
        Some(Ending::Fell) => "fell",
        Some(Ending::OwnArrow) => "shot",
        Some(Ending::Slain(_) | Ending::Mauled(_) | Ending::Defeated { .. }) => "killed",
        Some(Ending::LampOut) => "no oil",
        Some(Ending::Resigned) | None => "resigned",
    }
}

/// The help that was used, such as "hint, undo x3".
pub fn help(score: &Score) -> String {
    let mark = |&mark: &Mark| match mark {
        Mark::Undo => format!("undo x{}", score.undos),
        mark => mark.name().into(),
    };
    text::joined(score.marks.iter().map(mark), ", ")
}

/// What to type to start the same game again.
pub fn command(score: &Score) -> String {
    shell_line(&score.command())
}

fn shell_line(words: &[String]) -> String {
    text::joined(words.iter().map(|word| shell_word(word)), " ")
}

/// A word as a shell must be given it.
pub fn shell_word(word: &str) -> String {
    match shlex::Quoter::new().allow_nul(true).quote(word) {
        // The shells of Windows do not know single quotes.
        Ok(quoted) if quoted == word || !cfg!(windows) => quoted.into(),
        _ => format!("\"{word}\""),
    }
}

/// The rows under the columns' heading.
const ROWS: usize = LINES - 1;

/// The scores as a list to pick from, whose games can be watched again.
pub struct ScoreList {
    scores: Vec<Score>,
    /// The lines of each score.
    entries: Vec<Vec<String>>,
    picked: usize,
    /// For row 0.
    trouble: Option<String>,
}

impl ScoreList {
    /// With no scores, it is a page that says so.
    pub fn open(store: Option<&Store>) -> Outcome {
        let (scores, unreadable) = store.map(scores::read).unwrap_or_default();
        let trouble = unreadable.first().map(|(path, cause)| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            format!("Cannot read {name}: {cause}.")
        });
        if scores.is_empty() {
            let heading = text::fit(trouble.as_deref().unwrap_or(NONE_YET), COLUMNS as usize);
            return Outcome::open(Page::new(heading, [""]));
        }
        Outcome::open(Self { entries: entries(&scores), scores, picked: 0, trouble })
    }

    fn playback(&self, cx: &Context) -> Result<Box<dyn AnyPlayback>, String> {
        let path =
            cx.store.as_ref().and_then(|store| replay_folder::of(store, &self.scores[self.picked]));
        let path = path.ok_or("No replay of that game is kept.")?;
        let opened = Replay::read(&path).and_then(|replay| cx.games.playback(replay));
        opened.map_err(|error| format!("Cannot show it: {error}."))
    }

    /// The earliest entry from which the picked one is still on screen.
    fn first_shown(&self) -> usize {
        let mut rows = 0;
        let overflows = |&nth: &usize| {
            rows += self.entries[nth].len();
            rows > ROWS
        };
        (0..=self.picked).rev().find(overflows).map_or(0, |nth| nth + 1)
    }
}

impl Screen for ScoreList {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        let (&Input::Key(key), command) = (input, cx.command(input)) else { return Outcome::STAY };
        self.trouble = None;
        if key == RECORDS_KEY {
            let table = record_table(&scores::records(&self.scores));
            return Outcome::open(Page::new("Your records", table));
        }
        match page::scrolled(self.picked, key, command) {
            Some(place) => self.picked = place.min(self.scores.len() - 1),
            None if key == Key::Enter || command == Some(Command::Confirm) => {
                match self.playback(cx) {
                    Ok(playback) => return Effect::Watch(playback).into(),
                    Err(why_not) => self.trouble = Some(why_not),
                }
            }
            None => return Effect::Close.into(),
        }
        Outcome::STAY
    }

    fn takes_key(&self, key: Key) -> bool {
        key == RECORDS_KEY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        let prompt = format!("Scores. This one again: {}", command(&self.scores[self.picked]));
        status::draw_prompt(frame, self.trouble.as_ref().unwrap_or(&prompt));
        frame.write(Pos::new(2, 1), &heading(), Style::BOLD);
        let entries = self.entries.iter().enumerate().skip(self.first_shown());
        let lines = entries.flat_map(|(nth, lines)| lines.iter().map(move |line| (nth, line)));
        for (y, (nth, line)) in (2..).zip(lines.take(ROWS)) {
            let style = if nth == self.picked { Style::REVERSE } else { Style::PLAIN };
            frame.write(Pos::new(2, y), line, style);
            frame.cursor = if nth == self.picked { Some(Pos::new(0, y)) } else { frame.cursor };
        }
        let keys = "{up}{down} pick a game  Enter watch its replay  R records  {cancel} back";
        status::draw_keys(frame, cx.keymap(), STATE_ROW, keys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quests_row_has_its_deepest_depth_and_its_killer() {
        let stored = r#"{"version": 2, "finished": 1, "title": "quest", "seed": 1, "turns": 9,
            "level": 2, "kills": 0, "ending": {"Defeated": {"killer": "T", "gold": 0}},
            "undos": 0, "marks": [], "deepest": 4, "killer": "cave troll"}"#;
        let score = serde_json::from_str(stored).unwrap();
        let table = lines(&[score]).join("\n");
        assert!(table.contains("depth 4") && table.contains("killer: cave troll"), "{table}");
    }
}
