//! Any bytes as the state inside a well-formed save, which is past what the checksums guard.

#![no_main]

use libfuzzer_sys::fuzz_target;
use whomp::games::GAMES;
use whomp_fuzz::{add_to_corpus, play_on, sound_saves, unwrap_state, wrap_state};

fn seed() {
    add_to_corpus("save_state", sound_saves().iter().map(|save| unwrap_state(save)));
}

fuzz_target!(init: seed(), |input: &[u8]| {
    if let Some(Ok(session)) = wrap_state(input).map(|save| GAMES.parse_save(&save)) {
        play_on(session);
    }
});
