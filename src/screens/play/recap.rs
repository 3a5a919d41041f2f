//! The recap that ends each game.

use crate::game::Game;
use crate::history::Session;
use crate::io::frame::COLUMNS;
use crate::screens::messages::Messages;
use crate::screens::page;
use crate::text;

const LAST_MESSAGES: usize = 8;

/// The game's `own` lines, then as many of the last messages as fit, then the `boast`.
pub fn lines(story: &Messages, own: Vec<String>, boast: &[String]) -> Vec<String> {
    let paragraph = |lines: &[String]| -> Vec<String> {
        let wrapped = lines.iter().flat_map(|line| text::wrap(line, COLUMNS as usize));
        (!lines.is_empty()).then(String::new).into_iter().chain(wrapped).collect()
    };
    let (own, boast) = (paragraph(&own), paragraph(boast));
    let room = page::LINES.saturating_sub(own.len() + boast.len() + 2).min(LAST_MESSAGES);
    let indented = |line: String| text::wrap(&format!("  {line}"), COLUMNS as usize);

    let newest = story.all().rev().flat_map(|line| indented(line).into_iter().rev());
    let mut messages: Vec<String> = newest.take(room).collect();
    messages.extend((!messages.is_empty()).then(|| "The last messages:".into()));
    messages.reverse();
    [own, paragraph(&messages), boast].concat()
}

/// For a daily hunt, the lines to paste to a friend. Any other game has none.
pub fn boast<G: Game>(_: &Session<G>, _: impl FnOnce() -> Vec<String>) -> Vec<String> {
    Vec::new()
}
