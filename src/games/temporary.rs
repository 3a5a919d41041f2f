//! TEMPORARY: the names that the program's tests still call.

use super::*;
use crate::history::SaveFile;

pub enum AnySession {
    Hunt(Box<Session<Hunt>>),
    Dungeon(Box<Session<DungeonGame>>),
    Cave(Box<Session<CaveGame>>),
    Quest(Box<Session<Quest>>),
}

impl AnySession {
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let file = SaveFile::parse(bytes)?;
        Ok(match file.title {
            Title::Hunt => Self::Hunt(Session::read(&file)?.into()),
            Title::Dungeon => Self::Dungeon(Session::read(&file)?.into()),
            Title::Cave => Self::Cave(Session::read(&file)?.into()),
            Title::Quest => Self::Quest(Session::read(&file)?.into()),
        })
    }

    pub fn progress(&self) -> crate::game::Progress {
        match self {
            Self::Hunt(session) => session.progress(),
            Self::Dungeon(session) => session.progress(),
            Self::Cave(session) => session.progress(),
            Self::Quest(session) => session.progress(),
        }
    }
}

pub const ITEMS: [MenuItem; 5] =
    [Hunt::MENU, DungeonGame::MENU, CaveGame::MENU, Quest::MENU, crate::ui::title::DAILY];
