//! `check --rules`: what the first assignment asks of a level.

use super::folder::TestFolder;
use super::plan::{LAYOUTS, Plan, rect};
use whomp::course::file::{DungeonFile, FileFormat, Layout};
use whomp::dice::Dice;
use whomp::grid::Pos;

/// A row of the smallest rooms of S2019, one cell apart, along a corridor.
fn row_of_rooms(layout: Layout, rooms: i16) -> Plan {
    let mut plan = Plan::solid(layout, |_| 100);
    (0..rooms).for_each(|nth| plan.add_room(rect(1 + 5 * nth, 1, 4, 3)));
    plan.open(rect(1, 2, 5 * rooms, 1));
    Plan { up: vec![Pos::new(2, 1)], down: vec![Pos::new(3, 1)], ..plan }
}

#[test]
fn each_broken_rule_is_named_alone() {
    let kept = row_of_rooms(Layout::S2019, 6);
    assert_eq!(kept.file().broken_rules(), [""; 0]);
    let with = |room| {
        let mut plan = kept.clone();
        plan.add_room(room);
        plan
    };
    for (plan, rule) in [
        (row_of_rooms(Layout::S2019, 5), "it has 5 rooms; S2019 needs at least 6"),
        (with(rect(31, 1, 3, 4)), "room 7 is too small: it is 3 wide and 4 high at x=31 y=1"),
        (with(rect(31, 1, 4, 2)), "room 7 is too small"),
        (with(rect(30, 1, 4, 3)), "room 7 at x=30 y=1 touches room 6"),
        (with(rect(30, 4, 4, 3)), "room 7 at x=30 y=4 touches room 6"),
        (with(rect(29, 1, 4, 3)), "room 7 at x=29 y=1 overlaps room 6"),
        (with(rect(40, 9, 30, 9)), "room 7 at x=40 y=9 is not connected"),
        (Plan { down: vec![], ..kept.clone() }, "it has no down staircase"),
    ] {
        let broken = plan.file().broken_rules();
        assert!(matches!(&broken[..], [only] if only.starts_with(rule)), "{rule}: {broken:?}");
    }
}

#[test]
fn the_rules_are_those_of_the_files_term_and_only_apply_on_request() {
    let folder = TestFolder::new();
    folder.put("early", &row_of_rooms(Layout::F2018, 5).bytes());
    folder.put("late", &row_of_rooms(Layout::S2019, 5).bytes());
    assert_eq!(folder.whomp(&["check", "--rules", "early"]).code, 0);
    assert_eq!(folder.whomp(&["check", "late"]).code, 0);
    let run = folder.whomp(&["check", "--rules", "late"]);
    assert!(run.code == 1 && run.out.contains("\n  broken rule: it has 5 rooms"), "{}", run.out);
}

#[test]
fn a_generated_file_keeps_the_rules_of_every_term() {
    for layout in LAYOUTS {
        for seed in 0..if layout == Layout::S2017 { 2 } else { 12 } {
            let file = DungeonFile::generate(&FileFormat::of(layout), &mut Dice::new(seed));
            assert_eq!((file.layout(), file.faults()), (layout, &[][..]), "seed {seed}");
            assert_eq!(file.broken_rules(), [""; 0], "{layout}, seed {seed}");
        }
    }
}
