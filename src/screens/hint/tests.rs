//! The words of a hint.

use super::*;
use crate::cave::advice::Adviser;
use crate::cave::tests::{careful_play, three_drafts, wander};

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

#[test]
fn a_chain_names_its_clues_and_counts_aloud() {
    let cave = three_drafts();
    let hint = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Present);
    assert_eq!(
        hint.pointer,
        "Look at what you sensed in rooms 1, 2, 3 and 5. Count: there are two pits and two colonies of bats."
    );
    let chain = [
        "Room 5 has no smell or flapping, so room 4 has no Wumpus or bats.",
        "Room 2 has a draft, which can only come from room 12 or 13.",
        "Room 3 has a draft, which can only come from room 11 or 13.",
        "Suppose that room 4 has a pit.",
        "The cave has only two pits: one in room 4, plus one in room 12 or 13. Hence room 11 has no pit.",
        "The cave has only two pits: one in room 4, plus one in room 11 or 13. Hence room 12 has no pit.",
        "But room 1 has a draft, and no room is left to explain that.",
        "That is impossible, so room 4 has no pit.",
        "So room 4 is safe.",
    ];
    assert_eq!(hint.chain, chain);
}
