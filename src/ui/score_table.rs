//! The scores as lines of text, for `whomp scores` and the title screen.

use super::words;
use crate::game::Ending;
use crate::history::Mark;
use crate::history::scores::{self, Score};
use crate::text;

pub const NONE_YET: &str = "No finished games yet.";
/// A list that can be picked from has two columns of its 80 to spare.
const WIDTH: usize = 78;
const BEST: &str = "* A personal best: the best with no help, of its game and options.";

/// A heading, then each score's [`entries`], in 80 columns.
pub fn lines(scores: &[Score]) -> Vec<String> {
    let legend = scores::bests(scores).contains(&true).then(|| [String::new(), BEST.into()]);
    let entries = entries(scores).into_iter().flatten();
    [heading()].into_iter().chain(entries).chain(legend.into_iter().flatten()).collect()
}

pub fn heading() -> String {
    row(' ', ["Date", "Game", "Result", "Seed", "Score"])
}

/// The lines of each score: its row, and under that any options and help.
pub fn entries(scores: &[Score]) -> Vec<Vec<String>> {
    const INDENT: usize = "* 2000-01-01  ".len();
    let entry = |(score, is_best): (&Score, bool)| {
        let [date, game, result, seed, progress, help] = cells(score);
        let game = match (score.daily, score.rank()) {
            (Some(_), _) => "daily".into(),
            (None, Some(rank)) => format!("{game} {rank}"),
            (None, None) => game,
        };
        let row = row(if is_best { '*' } else { ' ' }, [&date, &game, &result, &seed, &progress]);
        let help = Some(help).filter(|help| !help.is_empty()).map(|help| format!("help: {help}"));
        let notes = Vec::from_iter(options(score, score.rank().is_some()).into_iter().chain(help));
        let mut lines = text::wrap(&row, WIDTH);
        let below =
            lines.drain(1..).chain(Some(notes.join("; ")).filter(|notes| !notes.is_empty()));
        let below: Vec<_> = below.flat_map(|line| text::wrap(&line, WIDTH - INDENT)).collect();
        lines.extend(below.iter().map(|line| format!("{:INDENT$}{}", "", line.trim_start())));
        lines
    };
    scores.iter().zip(scores::bests(scores)).map(entry).collect()
}

fn row(star: char, [date, game, result, seed, progress]: [&str; 5]) -> String {
    format!("{star} {date:10}  {game:11}  {result:8}  {seed:9}  {progress}")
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
    [
        score.date().map(String::from).unwrap_or_default(),
        score.progress.title.name().into(),
        result(score).into(),
        score.progress.seed.to_string(),
        words::progress(&score.progress),
        help(score),
    ]
}

/// What sets the game apart from the usual one, if anything does.
fn options(score: &Score, is_rank_shown: bool) -> Option<String> {
    let flags = match score.flags() {
        [flag, _, others @ ..] if flag == "--rank" && is_rank_shown => others,
        flags => flags,
    };
    let daily = score
        .daily
        .map(|daily| format!("the {} hunt of {}", score.rank().unwrap_or(""), daily.date));
    daily.or_else(|| (!flags.is_empty()).then(|| shell_line(flags)))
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
