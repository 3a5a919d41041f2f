//! A progress bar on stderr, if that is a terminal. A crate for it would bring in the C maths
//! library, which every game would then pay for in memory and launch time.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const BAR: u64 = 30;
const LINE: usize = 79;
const BETWEEN_DRAWS: Duration = Duration::from_millis(100);

/// Counts games from any thread, and wipes its line when dropped.
pub struct ProgressBar {
    games: u64,
    began: Instant,
    /// The games done, and when it was last drawn. `None` if nobody is watching.
    state: Option<Mutex<(u64, Instant)>>,
}

impl ProgressBar {
    pub fn new(games: u64) -> Self {
        let began = Instant::now();
        Self { games, began, state: io::stderr().is_terminal().then(|| Mutex::new((0, began))) }
    }

    pub fn count_one(&self) {
        let Some(Ok(mut state)) = self.state.as_ref().map(Mutex::lock) else { return };
        let (done, drawn) = &mut *state;
        *done += 1;
        if drawn.elapsed() >= BETWEEN_DRAWS {
            *drawn = Instant::now();
            draw(&line(*done, self.games, self.began.elapsed()));
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.state.iter().for_each(|_| draw(""));
    }
}

fn line(done: u64, games: u64, spent: Duration) -> String {
    let bar = "=".repeat((BAR * done / games) as usize);
    let left = match spent.mul_f64((games - done) as f64 / done as f64).as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds => format!("{} min", seconds / 60),
    };
    format!("[{bar:0$}] {done}/{games} games, {left} left", BAR as usize)
}

fn draw(line: &str) {
    let _ = io::stderr().write_all(format!("{line:LINE$}\r").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let after = |seconds| line(100, 1000, Duration::from_secs(seconds));
        assert_eq!(after(2), format!("[==={:27}] 100/1000 games, 18 s left", ""));
        assert!(after(60).ends_with(", 9 min left"));
    }
}
