//! The commands that go on with a saved game, and what is said on leaving one.

use super::failure::{Failure, about, as_argument, complain, name};
use crate::games::{GAMES, daily_hunt};
use crate::history::{Closed, Day, SaveError, Store};
use crate::ui::game_list::AnySession;
use crate::ui::score_table::shell_word;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// This uses up the first try, so it comes after all that could refuse the call.
pub fn daily(date: Option<Day>) -> Result<Box<dyn AnySession>, Failure> {
    let date = date.unwrap_or_else(Day::today);
    let started = daily_hunt(date, Store::of_user().as_ref()).map(Into::into);
    started.map_err(|error| Failure::failed(format!("cannot continue the hunt of {date}: {error}")))
}

pub fn store() -> Result<Store, Failure> {
    Store::of_user().ok_or(Failure::failed("there is no home folder to keep games in"))
}

/// The game in `file`, or else the latest that opens, with a warning for each that is damaged.
pub fn resume(file: Option<PathBuf>) -> Result<(Box<dyn AnySession>, Vec<String>), Failure> {
    let store = store()?;
    let mut refused: Vec<(PathBuf, SaveError)> = Vec::new();
    let cannot = |(path, error): &(PathBuf, _)| format!("cannot continue {}", about(path, error));
    let is_news = |(_, error): &&(_, SaveError)| !matches!(error, SaveError::InUse);
    for path in file.map_or_else(|| store.saves(), |file| vec![file]) {
        match GAMES.resume(&store, &path) {
            Ok(session) => {
                return Ok((session, refused.iter().filter(is_news).map(skipped).collect()));
            }
            Err(error) => refused.push((path, error)),
        }
    }
    let Some(last) = refused.pop() else {
        let trouble = store.listing_trouble().map(|error| about(&store.saves_folder(), error));
        return Err(Failure::failed(trouble.unwrap_or("there is no unfinished game".into())));
    };
    refused.iter().filter(is_news).for_each(|refusal| complain(&cannot(refusal)));
    Err(Failure::failed(cannot(&last)))
}

/// The cause comes first, since the top row may have no room for the name.
fn skipped((path, error): &(PathBuf, SaveError)) -> String {
    format!("Skipped a newer save, as {error}: {}", name(path))
}

/// Says what became of the game, and how to go on with it.
pub fn report(closed: Closed) -> Result<(), Failure> {
    let command =
        |path: &Path| format!("`whomp continue {}`", shell_word(&name(&as_argument(path))));
    let command = match closed {
        Closed::NothingToSave => return Ok(()),
        Closed::Saved => "`whomp continue`".into(),
        Closed::SavedAs(path) => command(&path),
        Closed::NoReplay { cause, saved } => {
            complain(&format!(
                "the replay could not be written: {cause}; the save stays until it is"
            ));
            return report(*saved);
        }
        Closed::NotSaved { cause, rescued } => {
            let rescue = rescued.map(|path| format!("; {} resumes a copy", command(&path)));
            let rescue = rescue.unwrap_or_default();
            return Err(Failure::failed(format!("the game could not be saved: {cause}{rescue}")));
        }
    };
    // After a hang-up there is nobody to tell, and the game is saved all the same.
    let _ = writeln!(io::stdout(), "Saved. {command} resumes this game.");
    Ok(())
}
