//! The scores as lines of text, for `whomp scores` and the title screen.

use super::words;
use crate::game::Ending;
use crate::history::scores::Score;
use time::OffsetDateTime;

pub fn lines(scores: &[Score]) -> Vec<String> {
    if scores.is_empty() {
        return vec!["No finished games yet.".into()];
    }
    let heading = ["Date", "Game", "Result", "Seed", "Score", "Help"].map(str::to_owned);
    let rows: Vec<[String; 6]> = [heading].into_iter().chain(scores.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or_default();
    let widths: [usize; 6] = std::array::from_fn(width);
    let line = |row: &[String; 6]| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn row(score: &Score) -> [String; 6] {
    let date = i64::try_from(score.finished)
        .ok()
        .and_then(|it| OffsetDateTime::from_unix_timestamp(it).ok());
    let result = match score.progress.ending {
        Some(
            Ending::Whomped | Ending::LastOneAlive | Ending::HuntWon | Ending::QuestWon { .. },
        ) => "won",
        Some(Ending::Eaten) => "eaten",
        Some(Ending::Fell) => "fell",
        Some(Ending::OwnArrow) => "shot",
        Some(Ending::Slain(_) | Ending::Mauled(_) | Ending::Defeated { .. }) => "killed",
        Some(Ending::LampOut) => "no oil",
        Some(Ending::Resigned) | None => "resigned",
    };
    let mark = |mark| match format!("{mark:?}").to_lowercase() {
        name if name == "undo" => format!("undo x{}", score.undos),
        name => name,
    };
    [
        date.map(|it| it.date().to_string()).unwrap_or_default(),
        score.progress.title.name().into(),
        result.into(),
        score.progress.seed.to_string(),
        words::progress(&score.progress),
        score.marks.iter().map(mark).collect::<Vec<_>>().join(", "),
    ]
}
