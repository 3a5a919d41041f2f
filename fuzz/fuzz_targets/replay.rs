//! Any bytes as a replay, with their checksums mended: reading, checking and watching it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use whomp::game::{Game, Title};
use whomp::games::GAMES;
use whomp::games::cave::rules::CaveGame;
use whomp::games::dungeon::rules::DungeonGame;
use whomp::games::hunt::rules::Hunt;
use whomp::games::quest::rules::Quest;
use whomp::history::replay::{Playback, Replay};
use whomp_fuzz::{add_to_corpus, mend_checksums, sound_replays};

fn watch<G: Game>(replay: Replay) {
    let Ok(mut playback) = Playback::<G>::new(replay) else { return };
    while playback.forward() {
        let _ = (playback.known(), playback.said().count());
    }
    playback.seek(playback.position().saturating_sub(1));
    playback.arrivals().into_iter().for_each(|position| playback.seek(position));
}

fuzz_target!(init: add_to_corpus("replay", sound_replays()), |bytes: &[u8]| {
    let _ = Replay::parse(bytes);
    let Ok(replay) = Replay::parse(&mend_checksums(bytes)) else { return };
    let _ = GAMES.verify(&replay);
    match replay.title() {
        Title::Hunt => watch::<Hunt>(replay),
        Title::Dungeon => watch::<DungeonGame>(replay),
        Title::Cave => watch::<CaveGame>(replay),
        Title::Quest => watch::<Quest>(replay),
    }
});
