//! Plays every game alike, from its screen alone: straight on over open ground, with some turns.

use super::contestants::Contestant;
use super::pty::{Pty, QUIET};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;
use whomp::dice::Dice;
use whomp::grid::{Dir, Pos, Rect};

const STEPS_IN_A_ROUND: usize = 100;
const TURNS_ONE_STEP_IN: usize = 10;
/// Between a person's keys the processor goes idle, and waking it doubles the cost of a short step.
const PAUSE: Duration = Duration::from_millis(10);
/// Row 0 has messages, which may speak of the `@`.
const MAP: Rect = Rect { x: 0, y: 1, width: 80, height: 22 };

/// A contestant, with all that has been measured of it.
pub struct Entrant {
    pub contestant: Contestant,
    whomp: PathBuf,
    home: TempDir,
    pub samples: Samples,
}

/// One figure for each step, or for each game.
#[derive(Default)]
pub struct Samples {
    pub step_milliseconds: Vec<f64>,
    pub step_bytes: Vec<f64>,
    pub launch_milliseconds: Vec<f64>,
    pub peak_mebibytes: Vec<f64>,
}

impl Entrant {
    pub fn new(contestant: Contestant, whomp: &Path) -> Self {
        Self {
            contestant,
            whomp: whomp.into(),
            home: TempDir::new().unwrap(),
            samples: Samples::default(),
        }
    }

    /// Starts a new game and walks in it. Round 0 only fills the caches.
    pub fn play(&mut self, round: u64) -> Result<(), String> {
        let mut pty = self.contestant.launch(&self.whomp, self.home.path(), round);
        for (question, answer) in self.contestant.dialogue {
            pty.wait_for(question)?;
            pty.send(answer);
        }
        pty.wait_for(self.contestant.status)?;
        if round > 0 {
            self.samples.launch_milliseconds.push(pty.launched.elapsed().as_secs_f64() * 1e3);
            pty.settle(20 * QUIET);
            self.walk(&mut pty, &mut Dice::new(round));
            self.samples.peak_mebibytes.extend(pty.peak_mebibytes());
        }
        Ok(())
    }

    /// Ends early if the walker is killed or hemmed in.
    fn walk(&mut self, pty: &mut Pty, dice: &mut Dice) -> Option<()> {
        let Contestant { status, interruptions, keys, .. } = self.contestant;
        let is_interrupted = |pty: &Pty| interruptions.iter().any(|text| pty.shows(text));
        let mut heading = None;
        for _ in 0..STEPS_IN_A_ROUND {
            if is_interrupted(pty) {
                pty.press("\x1b", QUIET)?;
                heading = None;
                continue;
            }
            let ways = self.open_ways(pty.screen())?;
            let straight_on =
                heading.filter(|dir| ways.contains(dir) && !dice.one_in(TURNS_ONE_STEP_IN));
            heading = straight_on.or_else(|| dice.pick(&ways));

            let before = pty.cpu_time()?;
            let bytes = pty.press(keys[heading? as usize], QUIET)?;
            // Whatever a game puts off until after its answer counts too.
            std::thread::sleep(PAUSE);
            let took = pty.cpu_time()? - before;
            pty.shows(status).then_some(())?;
            if !is_interrupted(pty) {
                self.samples.step_milliseconds.push(took.as_secs_f64() * 1e3);
                self.samples.step_bytes.push(bytes as f64);
            }
        }
        Some(())
    }

    fn open_ways(&self, screen: &vt100::Screen) -> Option<Vec<Dir>> {
        let glyph = |pos: Pos| screen.cell(pos.y as u16, pos.x as u16)?.contents().chars().next();
        let (row, column) = screen.cursor_position();
        let cursor = Pos::new(column as i16, row as i16);
        let you = [cursor].into_iter().chain(MAP.cells()).find(|&pos| glyph(pos) == Some('@'))?;
        let is_open = |&dir: &Dir| {
            glyph(you + dir).is_some_and(|glyph| self.contestant.ground.contains(glyph))
        };
        Some(Dir::STRAIGHT.into_iter().filter(is_open).collect())
    }
}
