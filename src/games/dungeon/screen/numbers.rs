//! The course's debugging views: the two distance maps and the hardness, drawn over the level.

use crate::dungeon::distances::{distances, glyphs};
use crate::dungeon::paths::Gait;
use crate::dungeon::{BEDROCK, Level, OPEN};
use crate::grid::{Grid, Pos};
use crate::io::frame::{Frame, Style};
use crate::ui::walk::Camera;

/// In the order that the key goes through them: a distance map for each gait, and then the hardness.
const GAITS: [Gait; 2] = [Gait::Walking, Gait::Tunnelling];
/// The label and the legend of each.
const MEASURES: [(&str, &str); 3] = [
    (" WALKING MAP ", "The walking map: each distance's last digit, and X where there is no way."),
    (" TUNNELLING MAP ", "The tunnelling map: each distance's last digit."),
    (" HARDNESS ", "Hardness: its first hex digit, and X for 255. Open cells are blank."),
];

/// One measure of the whole level, as it was after the last turn.
pub struct Numbers {
    nth: usize,
    glyphs: Grid<char>,
}

impl Numbers {
    /// What follows `shown`, which is nothing after the last measure.
    pub fn after(shown: Option<&Self>, level: &Level, you: Pos) -> Option<Self> {
        let nth = shown.map_or(0, |numbers| numbers.nth + 1);
        (nth < MEASURES.len()).then(|| Self::measure(nth, level, you))
    }

    pub fn refresh(&mut self, level: &Level, you: Pos) {
        *self = Self::measure(self.nth, level, you);
    }

    fn measure(nth: usize, level: &Level, you: Pos) -> Self {
        let glyphs = match GAITS.get(nth) {
            Some(&gait) => glyphs(level, &distances(level, you, gait)),
            None => level.hardness().map(|hardness| match hardness {
                OPEN => ' ',
                BEDROCK => 'X',
                _ => char::from_digit(u32::from(hardness / 16), 16).unwrap_or('?'),
            }),
        };
        Self { nth, glyphs }
    }

    pub fn label(&self) -> &'static str {
        MEASURES[self.nth].0
    }

    pub fn legend(&self) -> &'static str {
        MEASURES[self.nth].1
    }

    pub fn draw(&self, camera: &Camera, frame: &mut Frame) {
        for cell in camera.area().cells() {
            if let Some(at) = camera.on_screen(cell) {
                frame.put(at, self.glyphs[cell], Style::PLAIN);
            }
        }
    }
}
