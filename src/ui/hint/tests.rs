//! The words of a hint.

use super::*;
use crate::cave::tests::{
    careful_play, grid, in_a_den, thinks_with_a_pit_rule, three_drafts, wander, wander_among_dens,
};
use crate::cave::{Cave, Map, Oddities};
use crate::testing::cases;

/// The room numbers in the rest of the sentence after the first `opening`.
pub fn numbers_after(text: &str, opening: &str) -> Vec<Room> {
    let Some((_, rest)) = text.split_once(opening) else { return Vec::new() };
    let sentence = rest.split('.').next().unwrap();
    sentence.split([' ', ',']).filter_map(Room::parse).collect()
}

/// Reads a hint as a player would, and returns the rooms that it says to enter, in order.
///
/// Panics unless tunnels join them, all are safe, and the hint proves each new one.
#[track_caller]
pub fn way_given_by(hint: &str, notes: &Notes) -> Vec<Room> {
    let mut way = numbers_after(hint, "A safe way to room ");
    if way.is_empty() {
        let named = [numbers_after(hint, "shot from room "), numbers_after(hint, "So room ")];
        way.extend(named.concat().first().filter(|&&room| room != notes.here()));
    } else {
        // The sentence names the end of the way first.
        way.rotate_left(1);
    }

    let mut from = notes.here();
    for &room in &way {
        assert!(notes.map().around(from).contains(room), "no tunnel from {from} to {room}: {hint}");
        assert!(notes.odds().safe().contains(room), "room {room} may be unsafe: {hint}");
        let is_proved = hint.contains(&format!("So room {room} is safe."))
            || hint.contains(&format!("So room {room}, with your arrow, is safe."));
        assert!(is_proved || notes.entered().contains(room), "room {room} is unproved: {hint}");
        from = room;
    }
    way
}

#[test]
fn a_hint_is_enough_to_make_its_move_safely() {
    let mut ways_through_new_rooms = 0;
    for seed in 0..16 {
        for cave in careful_play(seed)
            .chain(wander(seed).step_by(6))
            .chain(wander_among_dens(seed).into_iter().step_by(6))
        {
            let notes = cave.notes();
            // With the arrow in hand, and with it lying somewhere.
            for arrow in [None, Some(Room::of(seed as usize + 1))] {
                let adviser = Adviser::new(notes, arrow);
                if adviser.without_risk().is_none() {
                    continue;
                }
                let hint = steps(notes, &adviser, Tense::Present);
                let way = way_given_by(&hint.chain.join(" "), notes);
                assert_eq!(way.last().copied().unwrap_or(cave.here()), hint.advice.room);
                assert!(way.iter().all(|&room| !cave.hazards().rooms().contains(room)));
                let new_rooms = way.iter().filter(|&&room| !notes.entered().contains(room));
                ways_through_new_rooms += usize::from(new_rooms.count() > 1);
            }
        }
    }
    assert!(ways_through_new_rooms > 0);
}

#[test]
fn a_hint_proves_the_long_way_to_a_shot_when_the_short_way_has_bats() {
    let mut cave = Cave::new(Map::classic(), "2,19,8,15,17,11".parse().unwrap());
    for room in [3, 12, 13, 20, 13, 14, 4, 5, 1, 2, 10, 2, 1, 5, 6, 7] {
        cave.stand_in(Room::of(room));
    }
    let hint = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Present);
    let way = way_given_by(&hint.chain.join(" "), cave.notes());
    assert_eq!(way, [6, 5, 1, 2, 10, 9, 18].map(Room::of), "{hint:?}");
}

#[test]
fn the_first_step_names_no_room_and_the_past_tense_is_kept_throughout() {
    let caves = (0..cases(4, 40)).flat_map(|seed| careful_play(seed).chain(wander(seed).last()));
    let ruled = (0..cases(12, 120)).flat_map(thinks_with_a_pit_rule);
    for cave in caves.chain(ruled).chain([in_a_den()]) {
        let past = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Past);
        assert!(!past.nudge.contains(|letter: char| letter.is_ascii_digit()), "{past:?}");
        let text = format!("{} {}", past.nudge, past.chain.join(" "));
        for word in
            ["is", "are", "has", "can", "cannot", "puts", "leaves", "holds", "hits", "wakes"]
        {
            assert!(!text.contains(&format!(" {word} ")), "{word}: {text}");
        }
    }
}

#[test]
fn in_a_drowned_room_the_hint_sends_you_to_the_brazier_and_outside_it_back_there() {
    let mut cave = in_a_den();
    let how = "Beasts drown the warnings of room 2. To sense them, reach its brazier (*) or kill every beast.";
    let adviser = Adviser::new(cave.notes(), None);
    assert_eq!(steps(cave.notes(), &adviser, Tense::Present).chain, [how]);
    assert_eq!(reason(&adviser.best(), &adviser), REACH_THE_BRAZIER);

    cave.stand_in(Room::of(1));
    let hint = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Present);
    assert_eq!(hint.chain[hint.chain.len() - 2..], ["So room 2 is safe.", how]);
}

#[test]
fn every_step_of_a_hint_names_the_pit_rule_that_it_rests_on() {
    let oddities = Oddities::of(&[Oddity::Mirror]);
    let mut cave = Cave::with_oddities(grid(), oddities, "13,5,1,20,10,16".parse().unwrap());
    cave.stand_in(Room::of(2));
    let (notes, room) = (cave.notes(), Room::of(3));
    let advice = Advice { room, first_step: Some(room), goal: Intent::Explore };
    let hint = steps_to(advice, notes, &Adviser::new(notes, None), Tense::Present);
    assert!(hint.nudge.ends_with("Finding it takes the mirror rule."), "{hint:?}");
    assert_eq!(
        hint.pointer,
        format!("Look at what you sensed in rooms 2 and 13. {}", Oddity::Mirror.rule())
    );
    let chain = [
        "Room 2 has no smell or flapping, so room 3 has no Wumpus or bats.",
        "Room 13 has no draft, so room 18 has no pit.",
        "A pit in room 3 would put the other in room 18, opposite it, but room 18 has no pit. So room 3 has no pit.",
        "So room 3 is safe.",
    ];
    assert_eq!(hint.chain, chain);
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
