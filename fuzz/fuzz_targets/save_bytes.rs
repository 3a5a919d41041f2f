//! Any bytes as a save: the heading, the records and their checksums.

#![no_main]

use libfuzzer_sys::fuzz_target;
use whomp::games::GAMES;
use whomp_fuzz::{add_to_corpus, mend_checksums, sound_saves};

fuzz_target!(init: add_to_corpus("save_bytes", sound_saves()), |bytes: &[u8]| {
    let _ = GAMES.parse_save(bytes).map(|session| session.progress());
    let _ = GAMES.parse_save(&mend_checksums(bytes)).map(|session| session.progress());
});
