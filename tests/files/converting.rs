//! `convert`, against the tests' own writer.

use super::folder::TestFolder;
use super::plan::{LAYOUTS, Plan, rect};
use whomp::course::file::{DungeonFile, Layout};
use whomp::grid::Pos;

#[test]
fn every_small_layout_is_written_byte_for_byte_under_the_name_that_check_prints() {
    let folder = TestFolder::new();
    for layout in LAYOUTS.into_iter().filter(|&layout| layout != Layout::S2017) {
        let run = folder.whomp(&["convert", "sound", "out", "--to", &layout.to_string()]);
        let plan = Plan::small(layout);
        assert!(run.code == 0 && folder.get("out") == plan.bytes(), "{layout}: {}", run.err);
        assert_eq!(run.err.contains("cannot hold stairs: 2 staircases"), !plan.stores_stairs());
        assert_eq!(run.err.contains("cannot hold the PC's position"), !plan.stores_you());
        let weighs_otherwise = matches!(layout, Layout::S2016 | Layout::F2016);
        assert_eq!(run.err.contains("hardness 170 weighs 2"), weighs_otherwise);
    }
}

#[test]
fn a_later_term_gets_its_own_marker_and_an_unknown_one_the_list() {
    let folder = TestFolder::new();
    assert_eq!(folder.whomp(&["convert", "sound", "out", "--to", "f2025"]).code, 0);
    assert!(folder.get("out") == [b"RLG327-F2025", &folder.get("sound")[12..]].concat());
    let run = folder.whomp(&["generate", "new", "--to", "S2015"]);
    assert!(run.code == 2 && run.err.contains("the layouts are S2016, F2016"), "{}", run.err);
}

#[test]
fn a_small_level_survives_the_large_layout() {
    let folder = TestFolder::new();
    assert!(folder.whomp(&["convert", "old", "large", "--to", "S2017"]).err.contains("160x105"));
    assert_eq!(folder.whomp(&["convert", "large", "back", "--to", "S2016"]).code, 0);
    assert!(folder.get("back") == folder.get("old"));
}

#[test]
fn a_missing_pc_is_placed_or_chosen() {
    let folder = TestFolder::new();
    let you = || DungeonFile::parse(&folder.get("out")).unwrap().you();
    assert!(folder.whomp(&["convert", "old", "out", "--to", "S2019"]).err.contains("needs a PC"));
    assert!(you().is_some());
    folder.whomp(&["convert", "old", "out", "--to", "S2019", "--pc", "2,7"]);
    assert_eq!(you(), Some(Pos::new(7, 2)));
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = TestFolder::new();
    let (mut wide, mut crowded) = (Plan::small(Layout::S2017), Plan::small(Layout::S2019));
    wide.open(rect(79, 5, 1, 1));
    crowded.rooms = vec![rect(2, 1, 1, 1); 256];
    folder.put("wide", &wide.bytes());
    folder.put("crowded", &crowded.bytes());
    let before = folder.get("astray");
    for (input, layout, cause) in [
        ("wide", "S2019", "does not fit S2019, which is 80x21: it reaches x=79 y=5"),
        ("crowded", "S2019-draft", "can count 255 rooms: it has 256"),
        ("./astray", "S2019", "a faulty file is never replaced by its repair"),
    ] {
        let run = folder.whomp(&["convert", input, "astray", "--to", layout]);
        assert!(run.code == 1 && run.err.contains(cause), "{}", run.err);
        assert!(folder.get("astray") == before);
    }
}
