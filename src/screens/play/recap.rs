//! The recap that ends each game.

use crate::game::{Ending, Game};
use crate::history::{Mark, Session};
use crate::io::frame::COLUMNS;
use crate::screens::messages::Messages;
use crate::screens::{page, words};
use crate::text;

const LAST_MESSAGES: usize = 8;

/// The game's `own` lines, the `boast`, and as many of the last messages as fit.
pub fn lines(story: &Messages, own: Vec<String>, boast: &[String]) -> Vec<String> {
    let paragraph = |lines: &[String]| -> Vec<String> {
        let wrapped = lines.iter().flat_map(|line| text::wrap(line, COLUMNS as usize));
        (!lines.is_empty()).then(String::new).into_iter().chain(wrapped).collect()
    };
    let (own, boast) = (paragraph(&own), paragraph(boast));
    let room = page::LINES.saturating_sub(own.len() + boast.len() + 2).clamp(3, LAST_MESSAGES);
    let indented = |line: String| text::wrap(&format!("  {line}"), COLUMNS as usize);

    let newest = story.all().rev().flat_map(|line| indented(line).into_iter().rev());
    let mut messages: Vec<String> = newest.take(room).collect();
    messages.extend((!messages.is_empty()).then(|| "The last messages:".into()));
    messages.reverse();
    [own, boast, paragraph(&messages)].concat()
}

/// For a daily hunt, the lines to paste to a friend. Any other game has none.
pub fn boast<G: Game>(session: &Session<G>, own: impl FnOnce() -> Vec<String>) -> Vec<String> {
    let (Some(daily), progress) = (session.daily(), session.progress()) else { return Vec::new() };
    let result = if progress.ending.is_some_and(Ending::is_win) { "won" } else { "lost" };
    let marks = Vec::from_iter(session.marks().map(Mark::name));
    let help = if marks.is_empty() { "none".into() } else { marks.join(", ") };
    let heading = format!("whomp daily {}: {result}, {}", daily.date, words::progress(&progress));
    let honesty =
        format!("{} try. Help: {help}.", if daily.is_first_try { "First" } else { "A later" });
    [vec![heading], own(), vec![honesty]].concat()
}
