//! Files that the user names for whomp to read.

use super::failure::{Failure, about, complain, first_faults};
use crate::course::descriptions::{self, Subject};
use crate::course::file::{self, DungeonFile};
use crate::grid::Pos;
use crate::text;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// A file that was named, the course's default file, or standard input for `-`.
pub enum InputFile {
    Named(PathBuf),
    Default(PathBuf),
    Stdin,
}

impl InputFile {
    pub fn new(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Named(path) }
    }

    pub fn or_default(path: Option<PathBuf>) -> Result<Self, Failure> {
        path.map_or_else(|| default_path().map(Self::Default), |path| Ok(Self::new(path)))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(path) | Self::Default(path) => Some(path),
            Self::Stdin => None,
        }
    }

    /// A message that starts with the name of the file.
    pub fn about(&self, message: impl Display) -> String {
        about(self.path().unwrap_or(Path::new("stdin")), message)
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::failed(self.about(cause))
    }

    pub fn warn_of(&self, faults: &[impl Display]) {
        for fault in first_faults(faults) {
            complain(&format!("warning: {}", self.about(fault)));
        }
    }

    /// All of it, unless it is longer than `limit`.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Failure> {
        self.within(self.read_past(limit)?, limit)
    }

    /// The bytes of a dungeon file, or of a description file together with its subject.
    pub fn read_either(&self) -> Result<(Vec<u8>, Option<Subject>), Failure> {
        let bytes = self.read_past(descriptions::SIZE_LIMIT)?;
        let subject = descriptions::subject_of(&bytes);
        let limit = subject.map_or(file::SIZE_LIMIT, |_| descriptions::SIZE_LIMIT);
        Ok((self.within(bytes, limit)?, subject))
    }

    /// The dungeon file that `bytes` make, after a warning for each of its faults. A `--pc` that is
    /// not open in it is refused, with the nearest cell that would do.
    pub fn dungeon(&self, bytes: &[u8], pc: Option<Pos>) -> Result<DungeonFile, Failure> {
        let file = DungeonFile::parse(bytes).map_err(|rejection| self.failure(rejection))?;
        self.warn_of(file.faults());
        let level = file.level();
        let Some(pos) = pc.filter(|&pos| !level.is_open(pos)) else { return Ok(file) };
        let open_cells = level.tiles().find_all(|tile| tile.is_open());
        let offer = match open_cells.min_by_key(|cell| cell.squared_distance(pos)) {
            Some(nearest) => format!("the nearest is {nearest} (Y,X)"),
            None => "the level has none".to_owned(),
        };
        Err(Failure::usage(self.about(format!("--pc {pos} is not an open cell; {offer}"))))
    }

    fn read_past(&self, limit: usize) -> Result<Vec<u8>, Failure> {
        self.read_with(|reader| text::read_past(reader, limit))
    }

    /// Opens it for `read`, and names it in any error.
    pub fn read_with<T>(
        &self,
        read: impl FnOnce(&mut dyn io::Read) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let read = match self.path() {
            Some(path) => text::open(path).and_then(|mut file| read(&mut file)),
            None => read(&mut io::stdin()),
        };
        let is_unnamed = matches!(self, Self::Default(path) if !path.is_dir());
        let advice = if is_unnamed { "; name a file, or - for stdin" } else { "" };
        read.map_err(|error| self.failure(text::cause(&error) + advice))
    }

    fn within(&self, bytes: Vec<u8>, limit: usize) -> Result<Vec<u8>, Failure> {
        text::within(bytes, limit).map_err(|error| self.failure(error))
    }
}

/// Where the course keeps its level.
pub fn default_path() -> Result<PathBuf, Failure> {
    file::default_path().ok_or(Failure::failed("there is no home folder for ~/.rlg327/dungeon"))
}

/// Reads `Y,X`: the row first, as the course writes positions.
pub fn parse_position(text: &str) -> Result<Pos, String> {
    let number = |part: &str| part.trim().parse::<i16>().ok().filter(|&number| number >= 0);
    text.split_once(',')
        .and_then(|(y, x)| Some(Pos::new(number(x)?, number(y)?)))
        .ok_or_else(|| "expected a row and a column on the map, such as 8,12".to_owned())
}
