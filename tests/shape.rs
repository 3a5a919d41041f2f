//! The shape of the source: imports point down, and rules know no interface.

use std::fs;
use std::path::Path;

/// From the top down. A module imports from its own layer and from those below it. `io` lies below
/// all that is about a game, so it can name none.
const LAYERS: &str = "cli > games > course > ui > history travel > game \
    > dungeon cave monsters events > io > colour grid dice text files";

/// The files that may name games from below. Format 1 of saves cannot be read without their rules.
const MAY_NAME_GAMES: [&str; 1] = ["history/migrate.rs"];

/// Each source file's path under `src`, and the words and paths in its code, less its tests.
fn sources() -> Vec<(String, Vec<String>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut paths) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if name.ends_with(".rs") && !name.contains("tests") {
            let source = fs::read_to_string(path).unwrap();
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let mut words = Vec::new();
            for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
                // `use crate::{a, b};` names both `crate::a` and `crate::b`.
                let is_group = line.contains("crate::{");
                let line = line.replace("crate::{", "crate::");
                let line = if is_group { line.replace(", ", " crate::") } else { line };
                let is_gap = |letter: char| !letter.is_alphanumeric() && !"_:".contains(letter);
                words.extend(line.split(is_gap).map(String::from));
            }
            sources.push((name, words));
        }
    }
    assert!(!sources.is_empty(), "the source was not found");
    sources
}

/// The layer of a file such as `cave/map.rs`, or of a path such as `cave::Map`.
fn layer(path: &str) -> usize {
    let top = path.split(['/', '.', ':']).next().unwrap();
    let found = LAYERS.split('>').position(|layer| layer.split(' ').any(|module| module == top));
    found.unwrap_or_else(|| panic!("{path} is in no layer"))
}

#[test]
fn imports_point_down_the_layers() {
    for (file, words) in sources() {
        for import in words.iter().filter_map(|word| word.strip_prefix("crate::")) {
            let is_allowed = import.starts_with("games") && MAY_NAME_GAMES.contains(&file.as_str());
            assert!(is_allowed || layer(&file) <= layer(import), "{file} imports {import}");
        }
    }
}

#[test]
fn rules_and_built_in_players_import_no_interface_code() {
    for (file, words) in sources() {
        let is_screen = file.starts_with("games/") && file.contains("/screen");
        if is_screen || ["cli", "ui", "io", "games.rs"].iter().any(|top| file.starts_with(top)) {
            continue;
        }
        for path in words.iter().filter(|word| word.contains("::")) {
            let is_interface = path.starts_with("crate::ui")
                || path.starts_with("crate::io")
                || path.split("::").any(|part| part == "screen");
            assert!(!is_interface, "{file} imports {path}");
        }
    }
}

#[test]
fn every_source_file_that_the_manual_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for page in fs::read_dir(root.join("docs")).unwrap() {
        let text = fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        for path in text.split('`').skip(1).step_by(2) {
            if path.ends_with(".rs") && path.contains('/') && !path.contains(' ') {
                let mut folders = ["", "src", "tests"].into_iter();
                assert!(folders.any(|folder| root.join(folder).join(path).exists()), "{path}");
            }
        }
    }
}
