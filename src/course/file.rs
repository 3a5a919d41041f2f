//! RLG327 dungeon files, in every layout that the course has used.
//!
//! Most of them come from half-finished programs. Whatever can be read without guessing loads,
//! with a [`Fault`] for each thing that is wrong; anything else gets a [`Rejection`].

mod check;
mod detect;
mod fault;
mod layout;
mod read;
mod write;

pub use fault::{Fault, Rejection};
pub use layout::{Layout, SIZE_LIMIT, StoredLevel};
pub use read::is_dungeon_file;
pub use write::{ConvertError, FileFormat};

use crate::course::term::Term;
use crate::dice::Dice;
use crate::dungeon::distances::{distances, glyphs};
use crate::dungeon::paths::Gait;
use crate::dungeon::{Level, OPEN, Tile, generate};
use crate::grid::{Grid, Pos};
use read::FileContents;
use std::path::PathBuf;

/// `~/.rlg327/dungeon`, where the course keeps its level.
pub fn default_path() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.home_dir().join(".rlg327").join("dungeon"))
}

/// A dungeon file that loads, with whatever faults it has.
#[derive(Clone, Debug)]
pub struct DungeonFile {
    /// Kept for writing, so that no repair made for play can find its way into a file.
    bytes: Vec<u8>,
    contents: FileContents,
    /// Another layout that the bytes suit just as well.
    tied_layout: Option<Layout>,
}

impl DungeonFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, Rejection> {
        let (contents, tied_layout) = detect::best_reading(bytes)?;
        Ok(Self { bytes: bytes.to_vec(), contents, tied_layout })
    }

    /// The level and your position, as far as the layout has a place for them.
    ///
    /// # Panics
    /// Unless the level has the size of that layout.
    pub fn from_level(level: &Level, you: Option<Pos>, format: &FileFormat) -> Self {
        Self::encode(&StoredLevel::of_level(level, you), format)
            .expect("a level makes a readable file")
    }

    /// A new level that keeps the rules of a term, with as much as its layout can store.
    pub fn generate(format: &FileFormat, dice: &mut Dice) -> Self {
        let (width, height) = format.layout().size();
        let level = generate::sized(width, height, dice);
        Self::from_level(&level, level.pick_start(dice), format)
    }

    /// The repaired level in another format, and a sentence for each thing that had to change.
    /// Where the format needs a position and neither `you` nor the file has one, `dice` choose.
    pub fn convert(
        &self,
        format: &FileFormat,
        you: Option<Pos>,
        dice: &mut Dice,
    ) -> Result<(Self, Vec<String>), ConvertError> {
        let mut stored = self.stored().repaired();
        stored.you = you.or(stored.you);
        let (stored, mut changes) = write::fit(stored, self.layout(), format.layout(), dice)?;
        let file = Self::encode(&stored, format).map_err(|_| ConvertError::TooLarge)?;
        if file.layout() != format.layout() {
            let (meant, read) = (format.layout(), file.layout());
            changes.push(format!(
                "nothing tells this {meant} file from {read}, as which whomp reads it"
            ));
        }
        Ok((file, changes))
    }

    fn encode(stored: &StoredLevel, format: &FileFormat) -> Result<Self, Rejection> {
        Self::parse(&format.encode(stored))
    }

    /// The very bytes that were read or generated.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn layout(&self) -> Layout {
        self.contents.layout
    }

    /// In the order of their offsets. A sound file has none.
    pub fn faults(&self) -> &[Fault] {
        &self.contents.faults
    }

    /// Your position, if the file has one that you can stand on.
    pub fn you(&self) -> Option<Pos> {
        self.contents.stored.you.filter(|&pos| self.contents.stored.is_floor(pos))
    }

    /// The level, repaired for play: it has a border, its rooms end there, and no stairs are in
    /// rock. A faulty file may still have no open cell to start on.
    pub fn level(&self) -> Level {
        self.stored().repaired().level(self.layout().weighting())
    }

    /// Everything as it is stored, faults and all.
    pub fn stored(&self) -> StoredLevel {
        self.contents.stored.clone()
    }

    /// A sentence for each way in which the level breaks its term's first assignment.
    pub fn broken_rules(&self) -> Vec<String> {
        check::broken_rules(self.layout(), &self.contents.stored.rooms, &self.level())
    }

    /// A sentence for each part of the file whose faults come from swapping x and y.
    pub fn likely_causes(&self) -> Vec<String> {
        check::swaps(&self.contents.stored)
    }

    /// A sentence, if the file does not have the layout and the marker that `term` asks for.
    pub fn misfit(&self, term: Term) -> Option<String> {
        let format = FileFormat::of_term(term);
        let (found, wanted, marker) = (self.layout(), format.layout(), format.marker());
        if found != wanted && self.tied_layout != Some(wanted) {
            return Some(format!(
                "it has the {found} layout, and {term} needs the {wanted} layout"
            ));
        }
        (!self.bytes.starts_with(marker.as_bytes())).then(|| format!("its marker must be {marker}"))
    }

    /// What is worth knowing about the file without being wrong.
    pub fn remarks(&self) -> Vec<String> {
        let level = self.level();
        let mut remarks = Vec::new();
        if let Some(tied_layout) = self.tied_layout {
            remarks.push(format!("nothing in the file tells {} from {tied_layout}", self.layout()));
        }
        let parts = level.parts().len();
        if parts > 1 {
            remarks.push(format!("the level is disconnected: it has {parts} parts"));
        }
        let missing = match (level.tiles().holds(Tile::Up), level.tiles().holds(Tile::Down)) {
            (true, true) => None,
            (true, false) => Some("down stairs"),
            (false, true) => Some("up stairs"),
            (false, false) => Some("stairs"),
        };
        remarks.extend(missing.map(|stairs| format!("there are no {stairs}; the game adds them")));
        remarks
    }

    /// How many rooms the file lists, faulty ones included.
    pub fn room_count(&self) -> usize {
        self.contents.stored.rooms.len()
    }

    /// The level as stored, a line to a row, with an `@` for `you`.
    pub fn picture(&self, you: Option<Pos>) -> String {
        let level = self.level();
        let mut glyphs = level.tiles().map(Tile::glyph);
        // Repair has closed any holes in the border, but the picture shows them.
        let open = self.contents.stored.hardness.find_all(|hardness| hardness == OPEN);
        for pos in open.filter(|&pos| !level.is_open(pos)) {
            glyphs[pos] = Tile::Corridor.glyph();
        }
        lines(glyphs, you)
    }

    /// Your position, the level and both distance maps, as the course publishes them. `None`
    /// unless `you` is an open cell.
    pub fn distance_report(&self, you: Pos) -> Option<String> {
        if !self.contents.stored.is_floor(you) {
            return None;
        }
        let level = self.level();
        let map = |gait| lines(glyphs(&level, &distances(&level, you, gait)), Some(you));
        let pictures = [self.picture(Some(you)), map(Gait::Walking), map(Gait::Tunnelling)];
        Some(format!("PC is at (y, x): {}, {}\n{}", you.y, you.x, pictures.concat()))
    }
}

/// A line for each row, with an `@` for `you`.
fn lines(glyphs: Grid<char>, you: Option<Pos>) -> String {
    let glyph = |pos| if you == Some(pos) { '@' } else { glyphs[pos] };
    let line = |y| (0..glyphs.width()).map(move |x| glyph(Pos::new(x, y))).chain(['\n']);
    (0..glyphs.height()).flat_map(line).collect()
}
