//! Any bytes as a program's output, alone and in the middle of a right one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use whomp::course::compare::{ProgramOutput, compare};
use whomp::course::file::{DungeonFile, FileFormat, Layout};
use whomp::dice::Dice;

fuzz_target!(|bytes: &[u8]| {
    let file = DungeonFile::generate(&FileFormat::of(Layout::S2019), &mut Dice::new(1));
    let right = file.you().and_then(|you| file.distance_report(you)).unwrap().into_bytes();
    let (start, end) = right.split_at(right.len() - 1 - bytes.len() * 97 % right.len());
    for (output, you) in [(bytes.to_vec(), None), ([start, bytes, end].concat(), file.you())] {
        let comparison = compare(&file.level(), you, &ProgramOutput::new(&output));
        std::hint::black_box((comparison.to_string(), comparison.json()));
    }
});
