//! Ways to play each game at random, which the tests of undo, saves and scores share.

mod daily;
mod dealers;
mod disks;
mod replays;
mod rules;
mod samples;
mod saves;
mod scores;
mod seen;
mod undo;

use super::check::ReplayError;
use super::replay::{Playback, Replay, Verification};
use super::scores::Score;
use super::timeline::{Stamp, Step, UndoStack};
use super::*;
use crate::dice::Dice;
use crate::game::{Ending, Game, Move, Progress, Title};
use crate::games::cave::rules::{CaveAction, CaveGame};
use crate::games::dungeon::rules::{DungeonGame, DungeonSetup};
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::rules::{Action, Hunt};
use crate::games::{GAMES, daily_hunt};
use crate::grid::Dir;
use crate::testing::cases;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

trait Playable: Game + Clone {
    fn dealt(seed: u64) -> Self;

    /// Any action at all, which may well be refused.
    fn any_action(&self, dice: &mut Dice) -> Self::Action;
}

impl Playable for CaveGame {
    fn dealt(seed: u64) -> Self {
        Self::new(seed, Default::default()).unwrap()
    }

    fn any_action(&self, dice: &mut Dice) -> CaveAction {
        let notes = self.known().notes;
        let is_a_shot = dice.one_in(5);
        let mut next_door = || dice.pick(notes.map().tunnels(notes.here())).unwrap();
        if is_a_shot {
            CaveAction::Shoot(vec![next_door(), next_door()])
        } else {
            CaveAction::Move(next_door())
        }
    }
}

impl Playable for DungeonGame {
    fn dealt(seed: u64) -> Self {
        Self::new(seed, DungeonSetup { fog: true, ..Default::default() }).unwrap()
    }

    fn any_action(&self, dice: &mut Dice) -> Move {
        Move::Step(dice.pick(&Dir::ALL).unwrap())
    }
}

impl Playable for Hunt {
    fn dealt(seed: u64) -> Self {
        Self::classic(seed)
    }

    /// Mostly with a purpose, as random steps would never leave the first room.
    fn any_action(&self, dice: &mut Dice) -> Action {
        let view = self.known();
        match dice.below(40) {
            0 => Action::ShootRooms(dice.pick(&view.onward(&[]).to_vec()).into_iter().collect()),
            1..4 => Action::Move(Move::Step(dice.pick(&Dir::ALL).unwrap())),
            _ => Hunter::new(Skills::CAREFUL, Dice::new(1)).choose(&view),
        }
    }
}

fn empty_store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::at(folder.path().into());
    (folder, store)
}

/// Takes one turn that ends neither the game nor the level, or undoes one if it finds none.
fn play_on<G: Playable>(session: &mut Session<G>, dice: &mut Dice) {
    let goes_on = |action: &G::Action| {
        let mut trial = session.game().clone();
        trial.act(action).is_ok()
            && trial.progress().ending.is_none()
            && trial.progress().level == session.progress().level
    };
    match (0..100).map(|_| session.game().any_action(dice)).find(goes_on) {
        Some(action) => drop(session.act(&action).unwrap()),
        None => assert!(session.undo(), "there is no way on"),
    }
}

/// The game with its dice, its undo history and its marks.
fn whole<G: Game>(session: &Session<G>) -> Vec<u8> {
    [format::encode(session.game()), format::encode(&session.timeline.past)].concat()
}

/// The same of the game in a save's bytes.
fn whole_in<G: Game>(save: &[u8]) -> Result<Vec<u8>, SaveError> {
    Ok(whole(&Session::<G>::read(&SaveFile::parse(save)?)?))
}

/// A cave that is being saved, after its first move.
fn begun(store: &Store) -> Session<CaveGame> {
    let mut session = Session::new(CaveGame::dealt(1), Some(store));
    play_on(&mut session, &mut Dice::new(1));
    session
}

#[track_caller]
fn only_save(store: &Store) -> PathBuf {
    let [save] = store.saves().try_into().expect("there should be one save");
    save
}

#[track_caller]
fn saved_bytes(store: &Store) -> Vec<u8> {
    fs::read(only_save(store)).unwrap()
}

/// The latest save, resumed.
#[track_caller]
fn resumed<G: Game>(store: &Store) -> Session<G> {
    let path = store.saves().swap_remove(0);
    resumed_from(store, &path)
}

#[track_caller]
fn resumed_from<G: Game>(store: &Store, path: &Path) -> Session<G> {
    Session::resume(store, LockedSave::open(store, path).unwrap()).unwrap()
}

fn all_scores(store: &Store) -> Vec<Score> {
    super::scores::read(store).0
}

fn latest_replay(store: &Store) -> Vec<u8> {
    fs::read(&replay_folder::list(store).unwrap()[0]).unwrap()
}

fn watch<G: Game>(replay: &[u8]) -> Playback<G> {
    Playback::new(Replay::parse(replay).unwrap()).unwrap()
}

fn resign<G: Game>(session: &mut Session<G>) {
    session.resign();
    session.finish().unwrap();
}

/// Puts a copy of a file into the saves folder, and gives its bytes.
fn adopt(store: &Store, save: &Path) -> Vec<u8> {
    let bytes = fs::read(save).unwrap();
    fs::create_dir_all(store.saves_folder()).unwrap();
    fs::write(store.save_path("adopted"), &bytes).unwrap();
    bytes
}

/// A game that lasts as long as a test needs.
fn free_walk() -> DungeonGame {
    DungeonGame::new(1, DungeonSetup { monsters: Some(0), ..Default::default() }).unwrap()
}
