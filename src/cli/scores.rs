//! `whomp scores`: a table for a terminal, columns for a pipe, or JSON. Each can show the records
//! in place of the games.

use super::failure::{Failure, about, complain};
use crate::history::Store;
use crate::history::replay_folder;
use crate::history::scores::{self, Record, Score};
use crate::ui::score_table;
use serde_json::{Value, json};
use std::io::{self, IsTerminal, Write};

pub fn run(json: bool, only_records: bool) -> Result<(), Failure> {
    let store = Store::of_user();
    let (scores, unreadable) = store.as_ref().map(scores::read).unwrap_or_default();
    for (path, cause) in &unreadable {
        if store.as_ref().is_some_and(|store| store.scores_folder() == *path) {
            return Err(Failure::failed(format!("cannot read {}", about(path, cause))));
        }
        complain(&format!("skipped {}", about(path, cause)));
    }
    let records = scores::records(&scores);
    let lines = if json && only_records {
        vec![format!("{:#}", Value::Array(records.iter().map(record_as_json).collect()))]
    } else if json {
        let entry = |(score, is_best)| {
            let mut entry = as_json(score);
            let replay = store.as_ref().and_then(|store| replay_folder::of(store, score));
            entry["best"] = Value::Bool(is_best);
            entry["replay"] = replay.map(|path| path.to_string_lossy().into_owned()).into();
            entry
        };
        let entries = scores.iter().zip(scores::bests(&scores)).map(entry).collect();
        vec![format!("{:#}", Value::Array(entries))]
    } else if scores.is_empty() {
        vec![score_table::NONE_YET.into()]
    } else {
        match (io::stdout().is_terminal(), only_records) {
            // The records come last, so that a long list does not scroll them away.
            (true, false) => {
                let gap = vec![String::new()];
                [score_table::lines(&scores), gap, score_table::record_table(&records)].concat()
            }
            (true, true) => score_table::record_table(&records),
            (false, false) => score_table::columns(&scores),
            (false, true) => score_table::record_lines(&records),
        }
    };
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

fn record_as_json(record: &Record) -> Value {
    let score = &record.latest;
    json!({
        "game": score.progress.title.name(),
        "rank": score.rank(),
        "options": score.flags(),
        "daily": score.daily.is_some(),
        "runs": record.runs,
        "wins": record.wins,
        "helped_wins": record.helped_wins,
        "longest_streak": record.longest_streak,
        "best": record.best.as_ref().map(as_json),
    })
}

/// A score for scripts. This is a promise of its own, apart from how scores are stored.
pub fn as_json(score: &Score) -> Value {
    let progress = score.progress;
    json!({
        "game": progress.title.name(),
        "rank": score.rank(),
        "options": score.options,
        "seed": progress.seed,
        "daily": score.daily.map(|daily| daily.date),
        "won": score.is_win(),
        "result": score_table::result(score),
        "level": progress.level,
        "deepest": score.deepest,
        "killer": score.killer,
        "kills": progress.kills,
        "turns": progress.turns,
        "scorecard": score.scorecard,
        "help": score.marks,
        "undos": score.undos,
        "date": score.date(),
        "finished": score.finished,
        "command": score_table::command(score),
    })
}
