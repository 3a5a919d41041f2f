//! One hunt for each date, the same everywhere, of which only the first try counts.
//!
//! A first try leaves a small file named after its date, which holds the date on which it was
//! begun. Discarding the save leaves that file, so it gives no second first try.

use super::any::AnySession;
use super::day::{Daily, Day};
use super::disk;
use super::format::SaveError;
use super::save::SaveFile;
use super::scores::{self, Score};
use super::session::Session;
use super::store::Store;
use crate::game::hunt::{Hunt, Rank};
use crate::text;
use std::io::Write;
use std::path::PathBuf;

/// How the first try at a date's hunt stands.
#[derive(Clone, Debug, PartialEq)]
pub enum FirstTry {
    Unplayed,
    Unfinished,
    Finished(Score),
    Discarded,
}

/// Resumes the date's unfinished try, or else begins one.
pub fn start(date: Day, store: Option<&Store>) -> Result<AnySession, SaveError> {
    if let Some((store, save)) = store.and_then(|store| Some((store, save_of(store, date)?))) {
        return AnySession::resume(store, &save);
    }
    let is_first_try = store.is_none_or(|store| claim(store, date));
    let hunt = Hunt::ranked(Rank::Hunter, date.seed());
    Ok(Session::new_daily(hunt, store, Daily { date, is_first_try }).into())
}

pub fn first_try(store: &Store, date: Day) -> FirstTry {
    let first = Some(Daily { date, is_first_try: true });
    let is_unfinished =
        |save: PathBuf| SaveFile::read(&save).is_ok_and(|it| it.snapshot.label.daily == first);
    if let Some(score) = scores::read(store).0.into_iter().find(|score| score.daily == first) {
        FirstTry::Finished(score)
    } else if save_of(store, date).is_some_and(is_unfinished) {
        FirstTry::Unfinished
    } else if claim_path(store, date).exists() {
        FirstTry::Discarded
    } else {
        FirstTry::Unplayed
    }
}

/// How many days in a row have had their hunt begun on the day. Today's may be still to come.
pub fn streak(store: &Store, today: Day) -> usize {
    let is_kept = |date: &Day| {
        text::read_text(&claim_path(store, *date), 64).is_ok_and(|it| it.parse() == Ok(*date))
    };
    let earlier = std::iter::successors(today.previous(), |date| date.previous());
    usize::from(is_kept(&today)) + earlier.take_while(is_kept).count()
}

/// By name, so that a save which is damaged or open elsewhere is found too.
fn save_of(store: &Store, date: Day) -> Option<PathBuf> {
    let name = format!("daily-{date}-");
    store.saves().into_iter().find(|save| disk::stem(save).contains(&name))
}

/// Whether this is the first try. Of two windows that ask at once, only one can make the file.
fn claim(store: &Store, date: Day) -> bool {
    if first_try(store, date) != FirstTry::Unplayed {
        return false;
    }
    let path = claim_path(store, date);
    let _ = disk::create_folder_of(&path);
    match disk::private_file().create_new(true).open(&path) {
        Ok(mut file) => {
            let _ = writeln!(file, "{}", Day::today());
            true
        }
        Err(_) => !path.exists(),
    }
}

fn claim_path(store: &Store, date: Day) -> PathBuf {
    store.daily_folder().join(date.to_string())
}
