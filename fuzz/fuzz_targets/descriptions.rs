//! Any bytes as a description file, and what the game relies on in the records that come of it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use std::hint::black_box;
use whomp::course::descriptions::{
    Catalogue, Description, MonsterDescription, ObjectDescription, Roll,
};
use whomp::dice::Dice;
use whomp_fuzz::add_to_corpus;

const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../../tests/samples/descriptions/monsters.txt"),
    include_bytes!("../../tests/samples/descriptions/objects.txt"),
];

fn records<R: Description>(bytes: &[u8]) -> Vec<R> {
    let Ok(catalogue) = Catalogue::<R>::read(bytes) else { return Vec::new() };
    assert_eq!(catalogue.discarded == 0, catalogue.faults.is_empty());
    catalogue.faults.iter().for_each(|fault| assert_plain(&fault.to_string()));
    catalogue.remarks.iter().for_each(|remark| assert_plain(&remark.to_string()));
    catalogue.records
}

fn assert_plain(text: &str) {
    assert!(!text.contains(char::is_control), "{text:?}");
}

fn assert_usable(name: &str, description: &str, rarity: u8, rolls: &[Roll]) {
    description.lines().chain([name]).for_each(assert_plain);
    assert!(!name.is_empty() && (1..=100).contains(&rarity));
    for roll in rolls {
        assert!((roll.min()..=roll.max()).contains(&roll.roll(&mut Dice::new(1))), "{roll}");
    }
}

fuzz_target!(init: add_to_corpus("descriptions", SAMPLES.map(Vec::from)), |bytes: &[u8]| {
    black_box(whomp::course::descriptions::subject_of(bytes));
    for it in records::<MonsterDescription>(bytes) {
        assert_usable(&it.name, &it.description, it.rarity, &[it.speed, it.hit_points, it.damage]);
        assert!(!it.symbol.is_control() && !it.colours.is_empty());
    }
    for it in records::<ObjectDescription>(bytes) {
        assert_usable(&it.name, &it.description, it.rarity, &[it.hit, it.damage, it.value]);
        assert!(!it.types.is_empty() && !it.colours.is_empty());
    }
});
