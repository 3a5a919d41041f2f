//! Any bytes as a replay, with their checksums mended: reading, checking and watching it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use whomp::game::Game;
use whomp::history::AnyPlayback;
use whomp::history::replay::{Playback, Replay};
use whomp_fuzz::{add_to_corpus, mend_checksums, sound_replays};

fn watch<G: Game>(playback: &mut Playback<G>) {
    while playback.forward() {
        let _ = (playback.known(), playback.said().count());
    }
    playback.seek(playback.position().saturating_sub(1));
    playback.arrivals().into_iter().for_each(|position| playback.seek(position));
}

fuzz_target!(init: add_to_corpus("replay", sound_replays()), |bytes: &[u8]| {
    let _ = Replay::parse(bytes);
    let Ok(replay) = Replay::parse(&mend_checksums(bytes)) else { return };
    let _ = replay.verify();
    match AnyPlayback::new(replay) {
        Ok(AnyPlayback::Hunt(mut playback)) => watch(&mut playback),
        Ok(AnyPlayback::Dungeon(mut playback)) => watch(&mut playback),
        Ok(AnyPlayback::Cave(mut playback)) => watch(&mut playback),
        Ok(AnyPlayback::Quest(mut playback)) => watch(&mut playback),
        Err(_) => {}
    }
});
