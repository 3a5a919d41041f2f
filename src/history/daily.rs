//! Dates, and the hunt that each one has. It is the same everywhere, and only the first try counts.
//!
//! A first try leaves an empty file named after the hunt's date: `daily/2027-01-31`, or
//! `2027-01-31.late` if that day had passed. Discarding the save leaves that file, so it gives no
//! second first try.

use super::format::SaveError;
use super::save::{LockedSave, SaveFile};
use super::scores::{self, Score};
use super::session::Session;
use super::store::{self, Store};
use crate::game::Game;
use crate::text;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};
use time::{Date, OffsetDateTime, UtcOffset};

/// A date in the player's own calendar, written and stored as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

impl Day {
    pub fn today() -> Self {
        Self::at(unix_time()).unwrap_or(Self(OffsetDateTime::UNIX_EPOCH.date()))
    }

    /// The local date at so many seconds since 1970.
    pub fn at(seconds: u64) -> Option<Self> {
        let time = OffsetDateTime::from_unix_timestamp(seconds.try_into().ok()?).ok()?;
        let offset = UtcOffset::local_offset_at(time).unwrap_or(UtcOffset::UTC);
        Some(Self(time.checked_to_offset(offset)?.date()))
    }

    pub fn previous(self) -> Option<Self> {
        self.0.previous_day().map(Self)
    }

    /// The seed of this date's hunt: its digits, as in 20270131.
    pub fn seed(self) -> u64 {
        let (year, month, day) = self.0.to_calendar_date();
        u64::from(year.unsigned_abs()) * 10_000 + month as u64 * 100 + u64::from(day)
    }
}

impl Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The month and the day may be typed without a leading zero.
        const FORM: &str = "[year]-[month padding:none]-[day padding:none]";
        let form = time::format_description::parse_borrowed::<2>(FORM).expect("the form is sound");
        match Date::parse(text.trim(), &form) {
            Ok(date) if date.year() >= 0 => Ok(Self(date)),
            Err(time::error::Parse::TryFromParsed(_)) => Err("the calendar has no such day"),
            _ => Err("expected a date as YYYY-MM-DD"),
        }
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

pub(super) fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// What makes a hunt a daily one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    pub date: Day,
    /// Only the first try counts.
    pub is_first_try: bool,
}

/// How the first try at a date's hunt stands.
#[derive(Clone, Debug, PartialEq)]
pub enum FirstTry {
    Unplayed,
    Unfinished,
    Finished(Score),
    Discarded,
}

/// Resumes the date's unfinished try, or else begins the game that `deal` makes of its seed.
pub fn start<G: Game>(
    date: Day,
    store: Option<&Store>,
    deal: fn(u64) -> G,
) -> Result<Session<G>, SaveError> {
    let mut is_first_try = true;
    if let Some(store) = store {
        if let Some(save) = save_of(store, date) {
            return Session::resume(store, LockedSave::open(store, &save)?);
        }
        is_first_try =
            first_try(store, date) == FirstTry::Unplayed && claim(store, date, Day::today());
    }
    Ok(Session::new_daily(deal(date.seed()), store, Daily { date, is_first_try }))
}

pub fn first_try(store: &Store, date: Day) -> FirstTry {
    let first = Some(Daily { date, is_first_try: true });
    let is_first =
        |save: PathBuf| SaveFile::read(&save).is_ok_and(|file| file.snapshot.label.daily == first);
    if let Some(score) = first_score(store, date) {
        FirstTry::Finished(score)
    } else if save_of(store, date).is_some_and(is_first) {
        FirstTry::Unfinished
    } else if marker(store, date).exists() || late_marker(store, date).exists() {
        FirstTry::Discarded
    } else {
        FirstTry::Unplayed
    }
}

/// The score of the date's first try, once that has ended.
pub(super) fn first_score(store: &Store, date: Day) -> Option<Score> {
    let (scores, _) = scores::read(store);
    scores.into_iter().find(|score| score.daily == Some(Daily { date, is_first_try: true }))
}

/// How many days in a row have had their hunt begun in time. Today's may be still to come.
pub fn streak(store: &Store, today: Day) -> usize {
    let earlier = std::iter::successors(today.previous(), |date| date.previous());
    let earlier_days = earlier.take_while(|&date| was_begun_in_time(store, date)).count();
    earlier_days + usize::from(was_begun_in_time(store, today))
}

fn was_begun_in_time(store: &Store, date: Day) -> bool {
    let Ok(contents) = text::read_text(&marker(store, date), 64) else { return false };
    // whomp 0.1.0 gave a late try this name too, and wrote in it the day on which it was begun.
    !contents.parse().is_ok_and(|begun: Day| begun > date)
}

/// Notes the first try, and says whether nobody had. Of two windows that ask at once, only one can
/// make the file. If neither can, the game asks again later.
pub(super) fn claim(store: &Store, date: Day, begun: Day) -> bool {
    let path = if begun > date { late_marker(store, date) } else { marker(store, date) };
    !store::create_marker(&path).is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
}

/// Goes by the name, so that a save which is damaged or open elsewhere is found too.
fn save_of(store: &Store, date: Day) -> Option<PathBuf> {
    let name = format!("daily-{date}-");
    store.saves().into_iter().find(|save| store::stem(save).contains(&name))
}

fn marker(store: &Store, date: Day) -> PathBuf {
    store.daily_folder().join(date.to_string())
}

fn late_marker(store: &Store, date: Day) -> PathBuf {
    store::with_suffix(&marker(store, date), ".late")
}
