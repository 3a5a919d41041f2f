//! Dates, as the player's own calendar has them.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};
use time::{Date, Month, OffsetDateTime, UtcOffset};

/// A date, written and stored as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

/// What makes a hunt a daily one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    pub date: Day,
    /// Only the first try counts.
    pub is_first_try: bool,
}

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
        const FORM: &str = "expected a date as YYYY-MM-DD";
        let parts: Vec<&str> = text.trim().split('-').collect();
        let [year, month, day] = parts[..] else { return Err(FORM) };
        let (4, Ok(year), Ok(month), Ok(day)) =
            (year.len(), year.parse(), month.parse::<u8>(), day.parse())
        else {
            return Err(FORM);
        };
        let date = Month::try_from(month).and_then(|it| Date::from_calendar_date(year, it, day));
        date.map(Self).map_err(|_| "the calendar has no such day")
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
