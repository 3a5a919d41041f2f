//! What students' programs get wrong, and what they are told.

use super::plan::{LAYOUTS, Plan, rect};
use whomp::course::file::Layout::*;
use whomp::course::file::Layout::{self};
use whomp::course::file::{DungeonFile, SIZE_LIMIT};
use whomp::dungeon::{Tile, outer_ring};
use whomp::grid::Pos;

/// Offsets in an S2019 file. The last two are those of [`Plan::small`].
const SIZE: usize = 16;
const ROOM_COUNT: usize = 1702;
const UP_COUNT: usize = 1712;
const DOWN_COUNT: usize = 1716;

fn small(layout: Layout) -> Vec<u8> {
    Plan::small(layout).bytes()
}

fn faults(bytes: &[u8]) -> Vec<String> {
    DungeonFile::parse(bytes).unwrap().faults().iter().map(ToString::to_string).collect()
}

fn refusal(bytes: &[u8]) -> String {
    DungeonFile::parse(bytes).map(|file| file.layout()).unwrap_err().to_string()
}

fn with_true_size(mut bytes: Vec<u8>) -> Vec<u8> {
    let size = bytes.len() as u32;
    bytes[SIZE..SIZE + 4].copy_from_slice(&size.to_be_bytes());
    bytes
}

#[test]
fn later_terms_share_the_2019_layout_and_other_markers_are_unknown() {
    let marked = |term: &[u8]| [b"RLG327-", term, &small(S2019)[12..]].concat();
    for term in [b"F2019", b"S2021", b"F2040"] {
        let file = DungeonFile::parse(&marked(term)).unwrap();
        assert_eq!((file.layout(), file.faults()), (S2019, &[][..]));
    }
    assert_eq!(
        refusal(&marked(b"F2015")),
        "byte 6 (0x6): no known layout has the marker RLG327-F2015"
    );
    assert!(refusal(&marked(b"S20\x1b\n")).ends_with(r"RLG327-S20\x1b\n"));
}

#[test]
fn a_little_endian_size_is_named() {
    let mut bytes = small(F2018);
    bytes[SIZE..SIZE + 4].reverse();
    let expected = "byte 16 (0x10): the size field is little-endian; convert it with htobe32";
    assert_eq!(faults(&bytes), [expected]);
}

#[test]
fn a_wrong_size_is_not_taken_for_a_cut() {
    let mut bytes = small(S2019);
    bytes[SIZE + 3] += 4;
    let expected = "byte 16 (0x10): the size field says 1724, but the file has 1720 bytes";
    assert_eq!(faults(&bytes), [expected]);
}

#[test]
fn a_cut_in_the_lists_keeps_the_layout_and_the_whole_rooms() {
    for layout in LAYOUTS {
        let bytes = small(layout);
        for lost in 1..=8 {
            let file = DungeonFile::parse(&bytes[..bytes.len() - lost]).unwrap();
            let [fault] = file.faults() else { panic!("{layout}: {:?}", file.faults()) };
            assert!(fault.to_string().contains(&format!("the file ends {lost} byte")), "{fault}");
            assert!(Plan::small(layout).rooms.starts_with(file.level().rooms()));
            assert!(file.layout() == layout || file.room_count() == 0, "{layout} less {lost}");
        }
    }
}

#[test]
fn a_cut_in_the_grid_is_refused() {
    for layout in LAYOUTS {
        let bytes = small(layout);
        for lost in 30..34 {
            assert!(refusal(&bytes[..bytes.len() - lost]).ends_with("hardness grid"), "{layout}");
        }
    }
    assert_eq!(
        refusal(&small(F2018)[..1690]),
        "byte 1690 (0x69a): the file ends early, 12 bytes short of the end of the hardness grid"
    );
}

#[test]
fn stray_bytes_at_the_end_do_not_change_the_layout() {
    for layout in LAYOUTS {
        for stray in 1..4 {
            let file = DungeonFile::parse(&[small(layout), vec![b'\n'; stray]].concat()).unwrap();
            assert_eq!((file.layout(), file.faults().len()), (layout, 2));
            assert_eq!(file.level(), Plan::small(layout).file().level());
        }
    }
}

#[test]
fn little_endian_counts_are_read_as_meant() {
    let mut bytes = small(S2019);
    for count in [ROOM_COUNT, UP_COUNT, DOWN_COUNT] {
        bytes.swap(count, count + 1);
    }
    assert!(faults(&bytes).concat().contains("htobe16"));
    assert_eq!(DungeonFile::parse(&bytes).unwrap().level(), Plan::small(S2019).file().level());
}

#[test]
fn a_room_count_that_wrapped_is_read_as_meant() {
    let mut plan = Plan::small(S2019Draft);
    rect(20, 1, 30, 10).cells().for_each(|pos| plan.add_room(rect(pos.x, pos.y, 1, 1)));
    let expected = "the room count wrapped around to 46: its one byte cannot hold 302";
    assert_eq!(faults(&plan.bytes()), [format!("byte 1702 (0x6a6): {expected}")]);
    assert_eq!(plan.file().level().rooms(), plan.rooms);
}

#[test]
fn any_other_wrong_count_is_refused_with_the_one_that_fits() {
    let mut bytes = small(S2019);
    bytes[ROOM_COUNT + 1] = 1;
    assert_eq!(
        refusal(&bytes),
        "byte 1708 (0x6ac): the file ends 5114 bytes early for its count of 2562 up staircases; \
         everything would fit if the room count were 2"
    );
}

#[test]
fn stairs_that_were_never_written_are_missed() {
    let bytes = with_true_size(small(S2019)[..UP_COUNT].to_vec());
    assert!(faults(&bytes).concat().contains("ends without the count of up staircases"));
}

#[test]
fn bad_rooms_are_named_and_end_at_the_border() {
    let mut plan = Plan::small(F2018);
    plan.rooms.extend([rect(5, 1, 2, 2), rect(70, 5, 200, 2), rect(4, 4, 0, 3)]);
    assert_eq!(
        faults(&plan.bytes()),
        [
            "byte 1710 (0x6ae): room 3 lies over rock at x=6 y=1: it is 2 wide and 2 high at x=5 y=1",
            "byte 1714 (0x6b2): room 4 does not fit inside the border: it is 200 wide and 2 high at x=70 y=5",
            "byte 1718 (0x6b6): room 5 is empty: it is 0 wide and 3 high at x=4 y=4",
        ]
    );
    assert_eq!(plan.file().level().rooms()[2..], [rect(5, 1, 2, 2), rect(70, 5, 9, 2)]);
}

#[test]
fn a_flood_of_bad_rooms_is_summed_up() {
    let mut plan = Plan::small(F2018);
    plan.rooms.extend([rect(0, 0, 0, 0); 100]);
    assert_eq!(
        faults(&plan.bytes())[5..],
        ["byte 1730 (0x6c2): and 95 more faulty rooms from here on"]
    );
}

#[test]
fn a_missing_border_is_one_fault_and_is_repaired_for_play_only() {
    let mut plan = Plan::small(F2016);
    outer_ring(plan.hardness.area()).for_each(|pos| plan.hardness[pos] = 0);
    let expected = "byte 14 (0xe): the border is not 255 in 198 cells, starting at x=0 y=0";
    assert_eq!(faults(&plan.bytes()), [expected]);
    assert!(plan.file().level().is_sound());
    assert!(plan.file().picture(None).starts_with(&"#".repeat(80)));
}

#[test]
fn nobody_and_no_stairs_are_put_in_rock() {
    let (rock, border) = (Pos::new(20, 5), Pos::new(0, 3));
    let small = Plan::small(S2019);
    let plan = Plan { you: rock, down: vec![border, Pos::new(200, 1)], ..small };
    assert_eq!(
        faults(&plan.bytes()),
        [
            "byte 20 (0x14): the PC at x=20 y=5 is inside rock of hardness 206",
            "byte 1718 (0x6b6): down staircase 1 at x=0 y=3 is on the border",
            "byte 1720 (0x6b8): down staircase 2 at x=200 y=1 is off the map",
        ]
    );
    assert_eq!(plan.file().you(), None);
    assert!(!plan.file().level().tiles().cells().contains(&Tile::Down));
}

#[test]
fn stairs_cannot_lead_both_ways() {
    let mut plan = Plan::small(S2019);
    plan.down = plan.up.clone();
    assert!(faults(&plan.bytes()).concat().ends_with("on the same cell as an up staircase"));
}

#[test]
fn solid_rock_is_a_fault() {
    assert!(faults(&Plan::solid(S2018, |_| 9).bytes()).concat().contains("no open cell"));
}

#[test]
fn separate_parts_and_missing_stairs_are_only_remarks() {
    let mut plan = Plan { up: vec![], ..Plan::small(S2019) };
    plan.add_room(rect(40, 10, 1, 1));
    assert_eq!(plan.file().faults(), []);
    assert_eq!(
        plan.file().remarks(),
        ["the level is disconnected: it has 2 parts", "there are no up stairs; the game adds them"]
    );
}

#[test]
fn a_file_that_suits_two_layouts_says_so() {
    let mut plan = Plan::solid(F2017, |_| 9);
    plan.add_room(rect(3, 3, 3, 3));
    assert_eq!(plan.file().remarks()[0], "nothing in the file tells F2016 from F2017");
}

#[test]
fn a_room_for_every_cell_is_within_the_size_limit() {
    let mut plan = Plan::solid(S2017, |_| 9);
    plan.hardness.interior().cells().for_each(|pos| plan.add_room(rect(pos.x, pos.y, 1, 1)));
    assert_eq!(plan.file().level().rooms().len(), 158 * 103);

    let mut bytes = plan.bytes();
    bytes.resize(SIZE_LIMIT + 1, 1);
    assert!(refusal(&bytes).ends_with("larger than the limit of 128 KiB"));
}

#[test]
fn swapped_x_and_y_are_named_for_the_pc_the_rooms_and_the_stairs() {
    let sound = Plan { you: Pos::new(12, 2), ..Plan::small(S2019) };
    let swap = |pos: &Pos| Pos::new(pos.y, pos.x);
    let swap_all = |stairs: &[Pos]| stairs.iter().map(swap).collect();
    let turned = sound.rooms.iter().map(|room| rect(room.y, room.x, room.width, room.height));
    for (plan, part) in [
        (Plan { you: swap(&sound.you), ..sound.clone() }, "the PC"),
        (Plan { rooms: turned.collect(), ..sound.clone() }, "every room"),
        (
            Plan { up: swap_all(&sound.up), down: swap_all(&sound.down), ..sound.clone() },
            "every staircase",
        ),
    ] {
        let causes = plan.file().likely_causes();
        let start = format!("x and y are swapped: read the other way, {part} is on");
        assert!(causes.len() == 1 && causes[0].starts_with(&start), "{part}: {causes:?}");
    }
    for plan in [Plan { you: Pos::new(40, 15), ..sound.clone() }, sound] {
        assert!(plan.file().likely_causes().is_empty());
    }
}
