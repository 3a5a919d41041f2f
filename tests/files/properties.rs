//! What holds for any level in any layout, and for any damage to its file.

use super::plan::{LAYOUTS, Plan, rect};
use crate::testing::cases;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use whomp::course::file::{DungeonFile, Layout};
use whomp::dice::Dice;
use whomp::dungeon::{OPEN, Tile, generate};
use whomp::grid::{Grid, Pos};

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(327);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn layouts() -> impl Strategy<Value = Layout> {
    select(&LAYOUTS[..])
}

/// A sound level with scattered open cells, and rock that is often at the edge of a weight.
fn random_plan(layout: Layout, seed: u64) -> Plan {
    let mut dice = Dice::new(seed);
    let mut plan = Plan::solid(layout, |_| match dice.below(3) {
        0 => OPEN,
        1 => dice.pick(&[84, 85, 169, 170, 171, 254, 255]).unwrap(),
        _ => dice.below(256) as u8,
    });
    let area = plan.hardness.area();
    for _ in 0..dice.between(3..=12) {
        let (width, height) = (dice.between(1..=12), dice.between(1..=6));
        let x = dice.between(1..=area.width - 1 - width);
        let y = dice.between(1..=area.height - 1 - height);
        plan.add_room(rect(x, y, width, height));
    }
    let mut free: Vec<Pos> = plan.hardness.find_all(|hardness| hardness == OPEN).collect();
    let mut stairs = || (0..dice.below(4)).filter_map(|_| dice.draw(&mut free)).collect();
    (plan.up, plan.down) = (stairs(), stairs());
    plan.you = dice.pick(&free).unwrap();
    plan
}

fn planned_tile(plan: &Plan, pos: Pos) -> Tile {
    match plan.hardness[pos] {
        OPEN if plan.stores_stairs() && plan.up.contains(&pos) => Tile::Up,
        OPEN if plan.stores_stairs() && plan.down.contains(&pos) => Tile::Down,
        OPEN if plan.rooms.iter().any(|room| room.contains(pos)) => Tile::Floor,
        OPEN => Tile::Corridor,
        _ => Tile::Rock,
    }
}

/// The textbook algorithm. A step costs the weight of the cell that it leaves.
fn dijkstra(plan: &Plan, weight: impl Fn(u8) -> Option<u32>) -> Grid<Option<u32>> {
    let mut distances = plan.hardness.map(|_| None);
    let mut heap = BinaryHeap::from([Reverse((0, plan.you.x, plan.you.y))]);
    while let Some(Reverse((distance, x, y))) = heap.pop() {
        let pos = Pos::new(x, y);
        if let (None, Some(cost)) = (distances[pos], weight(plan.hardness[pos])) {
            distances[pos] = Some(distance);
            heap.extend(pos.neighbours().map(|next| Reverse((distance + cost, next.x, next.y))));
        }
    }
    distances
}

fn reference_map(plan: &Plan, weight: impl Fn(u8) -> Option<u32>) -> Vec<String> {
    let distances = dijkstra(plan, weight);
    let glyph = |pos| match distances[pos] {
        Some(0) => '@',
        Some(distance) => char::from_digit(distance % 10, 10).unwrap(),
        None if plan.hardness[pos] == OPEN => 'X',
        None => ' ',
    };
    let row = |y| (0..distances.width()).map(|x| glyph(Pos::new(x, y))).collect();
    (0..distances.height()).map(row).collect()
}

fn tunnelling_weight(layout: Layout, hardness: u8) -> Option<u32> {
    let is_early = matches!(layout, Layout::S2016 | Layout::F2016 | Layout::S2017);
    let first_of_weight_three = if is_early { 171 } else { 170 };
    (hardness < 255)
        .then(|| 1 + u32::from(hardness >= 85) + u32::from(hardness >= first_of_weight_three))
}

/// Does everything with the bytes that the game and the commands would.
fn use_fully(bytes: &[u8]) {
    let file = match DungeonFile::parse(bytes) {
        Ok(file) => file,
        Err(refusal) => return assert_one_line_with_offset(&refusal.to_string()),
    };
    for fault in file.faults() {
        assert_one_line_with_offset(&fault.to_string());
        assert!(fault.offset <= bytes.len(), "{fault}");
    }
    assert!(file.remarks().len() <= 3);
    let (mut level, mut dice) = (file.level(), Dice::new(0));
    assert_eq!(file.picture(file.you()).lines().count(), level.tiles().height() as usize);
    if let Some(you) = file.you().or_else(|| level.pick_start(&mut dice)) {
        assert!(file.distance_report(you).is_some());
        level.add_missing_stairs(you, &mut dice);
    }
    assert!(level.is_sound());
}

fn assert_one_line_with_offset(message: &str) {
    assert!(message.starts_with("byte ") && !message.contains(char::is_control), "{message}");
}

proptest! {
    #![proptest_config(config(cases(2, 24)))]

    #[test]
    fn every_layout_is_read_as_written_and_saved_as_read(seed: u64) {
        for layout in LAYOUTS {
            let plan = random_plan(layout, seed);
            let (file, level) = (plan.file(), plan.file().level());
            prop_assert_eq!((file.layout(), file.faults()), (layout, &[][..]));
            prop_assert_eq!(file.you(), plan.stores_you().then_some(plan.you));
            prop_assert_eq!(level.rooms(), &plan.rooms);
            prop_assert!(level.hardness() == &plan.hardness);
            for pos in plan.hardness.area().cells() {
                prop_assert_eq!(level.tiles()[pos], planned_tile(&plan, pos));
            }
            prop_assert!(file.bytes() == plan.bytes());
        }
    }

    #[test]
    fn a_generated_level_survives_as_a_file(seed: u64) {
        let level = generate::level(&mut Dice::new(seed));
        let file = DungeonFile::from_level(&level, None, &whomp::course::file::FileFormat::of(Layout::S2017));
        let again = file.level();
        prop_assert_eq!((file.layout(), file.faults()), (Layout::S2017, &[][..]));
        prop_assert!(again.hardness() == level.hardness() && again.rooms() == level.rooms());
    }

    #[test]
    fn distance_maps_equal_those_of_a_plain_dijkstra(seed: u64) {
        for layout in LAYOUTS {
            let plan = random_plan(layout, seed);
            let mut expected = reference_map(&plan, |hardness| (hardness == OPEN).then_some(1));
            expected.extend(reference_map(&plan, |hardness| tunnelling_weight(layout, hardness)));
            let report = plan.file().distance_report(plan.you).unwrap();
            let maps: Vec<&str> = report.lines().skip(1 + plan.hardness.height() as usize).collect();
            prop_assert_eq!(maps, expected);
        }
    }
}

proptest! {
    #![proptest_config(config(cases(40, 1000)))]

    /// Most of a file is hardness, so the damage is aimed at its two ends.
    #[test]
    fn no_damage_causes_a_panic(
        layout in layouts(),
        seed: u64,
        changes in prop::collection::vec((-60..24_isize, prop_oneof![0..4_u8, any::<u8>()]), 0..6),
        lost in prop_oneof![Just(0), 0..60_usize],
        added in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        let mut bytes = random_plan(layout, seed).bytes();
        let length = bytes.len();
        for (offset, byte) in changes {
            bytes[offset.rem_euclid(length as isize) as usize] = byte;
        }
        bytes.splice(length - lost.., added);
        use_fully(&bytes);
    }

    #[test]
    fn no_cut_goes_unnoticed(layout in layouts(), kept: Index) {
        let bytes = Plan::small(layout).bytes();
        let cut = &bytes[..kept.index(bytes.len())];
        use_fully(cut);
        prop_assert!(!DungeonFile::parse(cut).is_ok_and(|file| file.faults().is_empty()));
    }
}

#[test]
fn every_cut_in_the_header_is_refused() {
    for layout in LAYOUTS {
        let bytes = Plan::small(layout).bytes();
        assert!((0..24).all(|kept| DungeonFile::parse(&bytes[..kept]).is_err()), "{layout}");
    }
}
