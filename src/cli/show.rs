//! `whomp show`: a dungeon file or a description file, for people or as JSON.

use super::failure::Failure;
use super::input::{InputFile, parse_position};
use crate::course::descriptions::{
    Catalogue, Description, Keyword, MonsterDescription, ObjectDescription, Roll, Subject,
};
use crate::course::file::{DungeonFile, StoredLevel};
use crate::dungeon::distances::distances;
use crate::dungeon::paths::Gait;
use crate::grid::{Grid, Pos};
use crate::text::{self, joined};
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

/// The arguments of `whomp show`.
#[derive(Debug, clap::Args)]
pub struct ShowArgs {
    /// A dungeon file of any term, a description file, or - for stdin [default: ~/.rlg327/dungeon]
    file: Option<PathBuf>,
    /// The player character's row and column, from 0 [default: the position in the file]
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
        let source = InputFile::or_default(self.file.clone())?;
        let text = match source.read_either()? {
            (bytes, None) => self.dungeon(&source, &bytes),
            (bytes, Some(Subject::Monster)) => self.records::<MonsterDescription>(&source, &bytes),
            (bytes, Some(Subject::Object)) => self.records::<ObjectDescription>(&source, &bytes),
        };
        Ok(io::stdout().write_all(text?.as_bytes())?)
    }

    fn records<R: Listed>(&self, source: &InputFile, bytes: &[u8]) -> Result<String, Failure> {
        if self.pc.is_some() || self.distances || self.hardness || self.rooms {
            let advice = "a description file takes no option but --json";
            return Err(Failure::usage(source.about(advice)));
        }
        let catalogue = Catalogue::<R>::read(bytes).map_err(|cause| source.failure(cause))?;
        source.warn_of(&catalogue.faults);
        Ok(if self.json { records_json(&catalogue) } else { records_table(&catalogue.records) })
    }

    fn dungeon(&self, source: &InputFile, bytes: &[u8]) -> Result<String, Failure> {
        let file = &source.dungeon(bytes, self.pc)?;
        let you = self.pc.or(file.you());
        let advice = "the file has no usable position for the PC, so --distances needs --pc Y,X; --rooms lists places for it";
        if self.distances && you.is_none() {
            return Err(Failure::usage(source.about(advice)));
        }
        let start = if self.distances { you } else { None };
        let mut stored = file.stored();
        stored.you = self.pc.or(stored.you);
        if self.json {
            return Ok(level_json(file, &stored, start));
        }
        let parts = [
            start.and_then(|you| file.distance_report(you)),
            self.hardness.then(|| hardness(&stored.hardness)),
            self.rooms.then(|| places(&stored)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        Ok(if parts.is_empty() { file.picture(you) } else { parts.join("\n") })
    }
}

fn hardness(grid: &Grid<u8>) -> String {
    let line = |row: &[u8]| joined(row.iter().map(|hardness| format!("{hardness:3}")), " ") + "\n";
    grid.rows(grid.area()).map(line).collect()
}

/// The rooms, the stairs and the PC, in the file's order.
fn places(stored: &StoredLevel) -> String {
    let row = |name: String, numbers: &[i16]| {
        [name].into_iter().chain(numbers.iter().map(i16::to_string)).collect()
    };
    let mut rows = vec![["what", "x", "y", "width", "height"].map(String::from).to_vec()];
    for (number, room) in (1..).zip(&stored.rooms) {
        rows.push(row(format!("room {number}"), &[room.x, room.y, room.width, room.height]));
    }
    for (name, stairs) in [("up", &stored.up), ("down", &stored.down)] {
        let numbered = (1..).zip(stairs);
        rows.extend(numbered.map(|(number, pos)| row(format!("{name} {number}"), &[pos.x, pos.y])));
    }
    rows.extend(stored.you.map(|pos| row("PC".to_owned(), &[pos.x, pos.y])));
    table(&rows)
}

fn level_json(file: &DungeonFile, stored: &StoredLevel, start: Option<Pos>) -> String {
    fn rows<T: Copy>(grid: &Grid<T>) -> Vec<&[T]> {
        grid.rows(grid.area()).collect()
    }
    let mut json = json!({
        "kind": "dungeon",
        "layout": file.layout().to_string(),
        "width": stored.hardness.width(),
        "height": stored.hardness.height(),
        "pc": stored.you,
        "rooms": stored.rooms,
        "up": stored.up,
        "down": stored.down,
        "hardness": rows(&stored.hardness),
        "faults": Vec::from_iter(file.faults().iter().map(ToString::to_string)),
    });
    if let Some(you) = start {
        for (key, gait) in [("walking", Gait::Walking), ("tunnelling", Gait::Tunnelling)] {
            json[key] = json!(rows(&distances(&file.level(), you, gait)));
        }
    }
    format!("{json}\n")
}

/// A record whose fields can be listed.
trait Listed: Description {
    /// A value for each of [`Description::KEYS`], in that order.
    fn values(&self) -> Vec<FieldValue>;
}

/// One field, in both of the forms that it is printed in.
struct FieldValue {
    text: String,
    json: Value,
}

impl Listed for MonsterDescription {
    fn values(&self) -> Vec<FieldValue> {
        let mut values = vec![plain(&self.name), plain(self.symbol)];
        values.extend([words(&self.colours), plain(&self.description)]);
        values.extend([self.speed, self.hit_points, self.damage].map(dice));
        values.extend([words(&self.abilities), plain(self.rarity)]);
        values
    }
}

impl Listed for ObjectDescription {
    fn values(&self) -> Vec<FieldValue> {
        let mut values = vec![plain(&self.name), words(&self.types)];
        values.extend([words(&self.colours), plain(&self.description)]);
        values.extend([self.hit, self.damage, self.dodge, self.defence].map(dice));
        values.extend([self.weight, self.speed, self.attribute, self.value].map(dice));
        let text = self.is_artifact.to_string().to_uppercase();
        values.extend([FieldValue { text, json: json!(self.is_artifact) }, plain(self.rarity)]);
        values
    }
}

fn plain(value: impl ToString + serde::Serialize) -> FieldValue {
    FieldValue { text: value.to_string(), json: json!(value) }
}

fn words<K: Keyword>(values: &[K]) -> FieldValue {
    let words: Vec<&str> = values.iter().map(|value| value.word()).collect();
    FieldValue { text: words.join(" "), json: json!(words) }
}

fn dice(roll: Roll) -> FieldValue {
    FieldValue { text: roll.to_string(), json: json!([roll.base, roll.count, roll.sides]) }
}

fn records_json<R: Listed>(catalogue: &Catalogue<R>) -> String {
    let mut records = Vec::new();
    for record in &catalogue.records {
        let mut object = Map::new();
        for (key, value) in R::KEYS.iter().zip(record.values()) {
            object.insert(key.to_lowercase(), value.json);
        }
        records.push(object);
    }
    let kind = R::SUBJECT.noun();
    format!("{}\n", json!({ "kind": kind, "records": records, "discarded": catalogue.discarded }))
}

/// A line for each record. `DESC` is left out, as it has lines of its own.
fn records_table<R: Listed>(records: &[R]) -> String {
    let heading = R::KEYS.iter().filter(|&&key| key != "DESC").map(ToString::to_string);
    let mut rows = vec![heading.collect()];
    for record in records {
        let fields = R::KEYS.iter().zip(record.values()).filter(|&(&key, _)| key != "DESC");
        rows.push(fields.map(|(_, value)| value.text).collect());
    }
    table(&rows)
}

/// A table in which one huge name cannot widen every line.
fn table(rows: &[Vec<String>]) -> String {
    text::columns(rows, 40).join("\n") + "\n"
}
