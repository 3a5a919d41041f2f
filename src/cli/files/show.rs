//! `whomp show`: a dungeon file or a description file, for people or as JSON.

use super::records::{self, Listed, columns};
use super::source::{FileSource, parse_position};
use crate::cli::failure::Failure;
use crate::descriptions::{Catalogue, MonsterDescription, ObjectDescription, Subject};
use crate::dungeon::distances::distances;
use crate::dungeon::file::{DungeonFile, Survey};
use crate::dungeon::paths::Gait;
use crate::grid::{Grid, Pos};
use crate::text::joined;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

/// The arguments of `whomp show`.
#[derive(Debug, clap::Args)]
pub struct ShowArgs {
    /// A dungeon file of any term, a description file, or - for stdin [default: ~/.rlg327/dungeon]
    file: Option<PathBuf>,
    /// The PC's row and column, from 0 [default: the position in the file]
    #[arg(long, value_name = "Y,X", value_parser = parse_position)]
    pc: Option<Pos>,
    /// Add the walking map and the tunnelling map, as the course prints them
    #[arg(long)]
    distances: bool,
    /// Print the hardness of every cell in place of the level
    #[arg(long)]
    hardness: bool,
    /// Print a table of the rooms, the stairs and the PC in place of the level
    #[arg(long)]
    rooms: bool,
    /// Print all that the file holds as JSON
    #[arg(long)]
    json: bool,
}

impl ShowArgs {
    pub fn run(self) -> Result<(), Failure> {
        let source = FileSource::or_default(self.file.clone())?;
        let text = match source.read_either()? {
            (bytes, None) => self.dungeon(&source, &bytes),
            (bytes, Some(Subject::Monster)) => self.records::<MonsterDescription>(&source, &bytes),
            (bytes, Some(Subject::Object)) => self.records::<ObjectDescription>(&source, &bytes),
        };
        Ok(io::stdout().write_all(text?.as_bytes())?)
    }

    fn records<R: Listed>(&self, source: &FileSource, bytes: &[u8]) -> Result<String, Failure> {
        if self.pc.is_some() || self.distances || self.hardness || self.rooms {
            let advice = "a description file takes no option but --json";
            return Err(Failure::usage(source.about(advice)));
        }
        let catalogue = Catalogue::<R>::read(bytes).map_err(|cause| source.failure(cause))?;
        catalogue.faults.iter().for_each(|fault| source.warn(fault));
        Ok(if self.json { records::json(&catalogue) } else { records::table(&catalogue.records) })
    }

    fn dungeon(&self, source: &FileSource, bytes: &[u8]) -> Result<String, Failure> {
        let file = &source.dungeon(bytes, self.pc)?;
        let you = self.pc.or(file.you());
        let advice = "the file has no usable position for the PC, so --distances needs --pc Y,X; --rooms lists places for it";
        let start = self.distances.then(|| you.ok_or_else(|| Failure::usage(source.about(advice))));
        let start = start.transpose()?;
        let mut survey = file.survey();
        survey.you = self.pc.or(survey.you);
        if self.json {
            return Ok(level_json(file, &survey, start));
        }
        let parts = [
            start.and_then(|you| file.distance_report(you)),
            self.hardness.then(|| hardness(&survey.hardness)),
            self.rooms.then(|| places(&survey)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        Ok(if parts.is_empty() { file.picture(you) } else { parts.join("\n") })
    }
}

fn hardness(grid: &Grid<u8>) -> String {
    let line = |row: &[u8]| joined(row.iter().map(|it| format!("{it:3}")), " ") + "\n";
    grid.rows(grid.area()).map(line).collect()
}

/// The rooms, the stairs and the PC, in the file's order.
fn places(survey: &Survey) -> String {
    let row = |name: String, numbers: &[i16]| {
        [name].into_iter().chain(numbers.iter().map(i16::to_string)).collect()
    };
    let mut rows = vec![["what", "x", "y", "width", "height"].map(String::from).to_vec()];
    for (number, it) in (1..).zip(&survey.rooms) {
        rows.push(row(format!("room {number}"), &[it.x, it.y, it.width, it.height]));
    }
    for (name, stairs) in [("up", &survey.up), ("down", &survey.down)] {
        let numbered = (1..).zip(stairs);
        rows.extend(numbered.map(|(number, it)| row(format!("{name} {number}"), &[it.x, it.y])));
    }
    rows.extend(survey.you.map(|it| row("PC".to_owned(), &[it.x, it.y])));
    columns(&rows)
}

fn level_json(file: &DungeonFile, survey: &Survey, start: Option<Pos>) -> String {
    fn rows<T: Copy>(grid: &Grid<T>) -> Vec<&[T]> {
        grid.rows(grid.area()).collect()
    }
    let mut json = json!({
        "kind": "dungeon",
        "layout": file.layout().to_string(),
        "width": survey.hardness.width(),
        "height": survey.hardness.height(),
        "pc": survey.you,
        "rooms": survey.rooms,
        "up": survey.up,
        "down": survey.down,
        "hardness": rows(&survey.hardness),
        "faults": Vec::from_iter(file.faults().iter().map(ToString::to_string)),
    });
    if let Some(you) = start {
        for (key, gait) in [("walking", Gait::Walking), ("tunnelling", Gait::Tunnelling)] {
            json[key] = json!(rows(&distances(&file.level(), you, gait)));
        }
    }
    format!("{json}\n")
}
