//! Makes a file for lines of JSON, so that naming the wrong one loses nothing.

use super::failure::Failure;
use crate::text;
use serde_json::Value;
use std::fs::File;
use std::path::Path;

/// No first line of ours is longer.
const FIRST_LINE_LIMIT: usize = 64 << 10;

/// Replaces only an empty file, or one of the same `kind`: its first line has all of `fields`.
pub fn create(path: &Path, kind: &str, fields: [&str; 3]) -> Result<File, Failure> {
    let is_of_the_kind = |start: Vec<u8>| {
        let line = start.split(|&it| it == b'\n').next().unwrap_or_default();
        let line: Value = serde_json::from_slice(line).unwrap_or_default();
        start.is_empty() || fields.iter().all(|field| line.get(field).is_some())
    };
    let start = || text::read_past(File::open(path)?, FIRST_LINE_LIMIT);
    if path.is_file() && !start().is_ok_and(is_of_the_kind) {
        return Err(Failure::of_file(path, format!("it is there already, and is no {kind}")));
    }
    File::create(path).map_err(|error| Failure::cannot("write", path, error))
}
