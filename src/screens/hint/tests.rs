//! The words of a hint.

use super::*;
use crate::cave::advice::Adviser;
use crate::cave::tests::{careful_play, wander};

#[test]
fn the_first_step_names_no_room_and_the_past_tense_is_kept_throughout() {
    let caves = (0..40).flat_map(|seed| careful_play(seed).chain(wander(seed).last()));
    for cave in caves {
        let past = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Past);
        assert!(!past.nudge.contains(|it: char| it.is_ascii_digit()), "{past:?}");
        let text = format!("{} {}", past.nudge, past.chain.join(" "));
        for word in
            ["is", "are", "has", "can", "cannot", "puts", "leaves", "holds", "hits", "wakes"]
        {
            assert!(!text.contains(&format!(" {word} ")), "{word}: {text}");
        }
    }
}
