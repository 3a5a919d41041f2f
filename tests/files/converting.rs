//! `convert`, against the tests' own writer.

use super::desk::Desk;
use super::plan::{LAYOUTS, Plan, rect};
use whomp::dungeon::file::{DungeonFile, Layout};
use whomp::grid::Pos;

#[test]
fn every_small_layout_is_written_byte_for_byte_under_the_name_that_check_prints() {
    let desk = Desk::new();
    for layout in LAYOUTS.into_iter().filter(|&it| it != Layout::S2017) {
        let run = desk.whomp(&["convert", "sound", "out", "--to", &layout.to_string()]);
        let plan = Plan::small(layout);
        assert!(run.code == 0 && desk.get("out") == plan.bytes(), "{layout}: {}", run.err);
        assert_eq!(run.err.contains("cannot hold stairs: 2 staircases"), !plan.stores_stairs());
        assert_eq!(run.err.contains("cannot hold the PC's position"), !plan.stores_you());
        let weighs_otherwise = matches!(layout, Layout::S2016 | Layout::F2016);
        assert_eq!(run.err.contains("hardness 170 weighs 2"), weighs_otherwise);
    }
}

#[test]
fn a_later_term_gets_its_own_marker_and_an_unknown_one_the_list() {
    let desk = Desk::new();
    assert_eq!(desk.whomp(&["convert", "sound", "out", "--to", "f2025"]).code, 0);
    assert!(desk.get("out") == [b"RLG327-F2025", &desk.get("sound")[12..]].concat());
    let run = desk.whomp(&["generate", "new", "--to", "S2015"]);
    assert!(run.code == 2 && run.err.contains("the layouts are S2016, F2016"), "{}", run.err);
}

#[test]
fn a_small_level_survives_the_large_layout() {
    let desk = Desk::new();
    assert!(desk.whomp(&["convert", "old", "large", "--to", "S2017"]).err.contains("160x105"));
    assert_eq!(desk.whomp(&["convert", "large", "back", "--to", "S2016"]).code, 0);
    assert!(desk.get("back") == desk.get("old"));
}

#[test]
fn a_missing_pc_is_placed_or_chosen() {
    let desk = Desk::new();
    let you = || DungeonFile::parse(&desk.get("out")).unwrap().you();
    assert!(desk.whomp(&["convert", "old", "out", "--to", "S2019"]).err.contains("needs a PC"));
    assert!(you().is_some());
    desk.whomp(&["convert", "old", "out", "--to", "S2019", "--pc", "2,7"]);
    assert_eq!(you(), Some(Pos::new(7, 2)));
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let desk = Desk::new();
    let (mut wide, mut crowded) = (Plan::small(Layout::S2017), Plan::small(Layout::S2019));
    wide.open(rect(79, 5, 1, 1));
    crowded.rooms = vec![rect(2, 1, 1, 1); 256];
    desk.put("wide", &wide.bytes());
    desk.put("crowded", &crowded.bytes());
    let before = desk.get("astray");
    for (input, layout, cause) in [
        ("wide", "S2019", "does not fit S2019, which is 80x21: it reaches x=79 y=5"),
        ("crowded", "S2019-draft", "can count 255 rooms: it has 256"),
        ("./astray", "S2019", "a faulty file is never replaced by its repair"),
    ] {
        let run = desk.whomp(&["convert", input, "astray", "--to", layout]);
        assert!(run.code == 1 && run.err.contains(cause), "{}", run.err);
        assert!(desk.get("astray") == before);
    }
}
