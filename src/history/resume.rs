//! From a save back to the last state of its game that is certain.

use super::disk;
use super::format::{self, SaveError};
use super::replay::Recorder;
use super::save::{SaveFile, migrate};
use super::step::{Stamp, Step};
use super::timeline::Timeline;
use crate::game::Game;
use crate::text;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A save whose journal has been played.
pub struct Resumed<G> {
    pub timeline: Timeline<G>,
    /// It has been given the steps that were played.
    pub recorder: Recorder,
    /// The moves that were not, because today's rules may lead elsewhere.
    pub lost_moves: usize,
}

impl<G: Game> Resumed<G> {
    pub fn from(file: &SaveFile) -> Result<Self, SaveError> {
        Self::after(file, file.journal.len())
    }

    /// Plays the first `count` steps. A move cannot be taken back, so it starts again if one fails.
    fn after(file: &SaveFile, count: usize) -> Result<Self, SaveError> {
        let (snapshot, (played, lost)) = (&file.snapshot, file.journal.split_at(count));
        let game: G = migrate::game(file.version, &snapshot.game()?)?;
        let has_same_rules = game.rules() == snapshot.rules;
        let mut timeline = Timeline { game, past: snapshot.past()? };
        let mut recorder = Recorder::new(&timeline, snapshot.rules.clone());
        for (nth, step) in played.iter().enumerate() {
            // Without a stamp, only unchanged rules can show that a move still leads where it did.
            let can_be_checked = has_same_rules || step.stamp().is_some() || !step.is_move();
            if !can_be_checked || !timeline.follow(step) {
                return Self::after(file, nth);
            }
            recorder.add(&stamped(step, &timeline.game), &timeline);
        }
        // What was seen in the lost moves has still been seen.
        for step in lost.iter().filter(|step| matches!(step, Step::Mark(_) | Step::Resign)) {
            if timeline.follow(step) {
                recorder.add(step, &timeline);
            }
        }
        let lost_moves = lost.iter().filter(|step| step.is_move()).count();
        Ok(Self { timeline, recorder, lost_moves })
    }

    /// Whether further steps would not belong in the file as it is.
    pub fn has_outgrown(&self, file: &SaveFile) -> bool {
        self.lost_moves > 0
            || file.version != format::SAVE.version
            || file.snapshot.rules != self.timeline.game.rules()
    }

    /// If moves were lost, keeps the save as it was, and gives what to tell the player.
    pub fn keep_original(&self, path: &Path, bytes: &[u8]) -> io::Result<Vec<String>> {
        if self.lost_moves == 0 {
            return Ok(Vec::new());
        }
        let kept: PathBuf = disk::beside(path, &format!(".{:08x}.kept", crc32fast::hash(bytes)));
        // A link needs no room, and keeps these bytes because the save is then replaced whole.
        fs::hard_link(path, &kept)
            .or_else(|_| disk::write_whole(&kept, |it| it.write_all(bytes)))?;
        let (moves, turn) = (text::count(self.lost_moves, "move"), self.timeline.progress().turns);
        Ok(vec![
            format!("The save as it was is kept as {}.", text::printable(&kept.to_string_lossy())),
            format!("The rules have changed, so the game resumes {moves} back, at turn {turn}."),
        ])
    }
}

fn stamped(step: &Step, game: &impl Game) -> Step {
    match step {
        Step::Act(action, None) => Step::Act(action.clone(), Some(Stamp::of(game))),
        Step::Undo(None) => Step::Undo(Some(Stamp::of(game))),
        step => step.clone(),
    }
}
