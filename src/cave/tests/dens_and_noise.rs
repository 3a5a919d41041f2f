//! What the hunt adds to a cave: drowned rooms, and a Wumpus who follows the noise of a miss.

use super::*;

/// You start in room 1 of the grid and stand in room 2, which is drowned. A pit is next door, in 3.
pub fn in_a_den() -> Cave {
    let mut cave = Cave::new(grid(), deal("1,20,3,18,15,16"));
    cave.drown(Rooms::from(Room::of(1)) | Room::of(2) | Room::of(9));
    cave.stand_in(Room::of(2));
    cave
}

#[test]
fn a_drowned_room_tells_nothing_of_its_neighbours_until_it_is_calmed() {
    let (mut cave, den) = (in_a_den(), Room::of(2));
    assert_eq!(list(cave.drowned().iter()), "2 9");
    let notes = cave.notes();
    assert_eq!(
        [notes.visited(), notes.drowned(), notes.entered()].map(|rooms| list(rooms.iter())),
        ["1", "2", "1 2"]
    );
    assert_eq!(list(notes.odds().safe().iter()), "1 2 6");
    assert_eq!(notes.by_elimination().safe(), notes.odds().safe());
    let advice = Adviser::new(notes, None).best();
    assert_eq!((advice.room, advice.first_step, advice.goal), (den, None, Intent::Explore));

    cave.calm(den);
    assert!(cave.notes().warnings_here().of(Hazard::Pit) && cave.notes().drowned().is_empty());
    assert_eq!(Adviser::new(cave.notes(), None).best().room, Room::of(6));
}

#[test]
fn a_room_calmed_from_outside_is_sensed_when_you_next_enter() {
    let (mut cave, den) = (in_a_den(), Room::of(2));
    cave.stand_in(Room::of(1));
    cave.calm(den);
    assert_eq!(cave.notes().sensed(den), None);
    cave.stand_in(den);
    assert!(cave.notes().warnings_here().of(Hazard::Pit));
}

#[test]
fn pacing_through_a_drowned_room_adds_no_clue_until_he_has_moved() {
    let (mut cave, mut dice) = (in_a_den(), Dice::new(0));
    let clues = cave.notes().clues().len();
    for room in [1, 2, 1, 2] {
        meet(&mut cave, Room::of(room), false, &mut dice).unwrap();
    }
    assert_eq!(cave.notes().clues().len(), clues);
    meet(&mut cave, Room::of(1), true, &mut dice).unwrap();
    assert_eq!(cave.notes().clues().last(), Some(&Clue::Drowned(Room::of(2))));
    assert!(cave.notes().by_elimination().safe().contains(Room::of(2)));
}

#[test]
fn a_save_keeps_drowned_rooms_and_does_not_mention_them_if_there_are_none() {
    let cave: Cave = serde_json::from_str(&serde_json::to_string(&in_a_den()).unwrap()).unwrap();
    assert_eq!(cave.drowned(), in_a_den().drowned());
    assert_eq!(cave.notes().drowned(), Room::of(2).into());
    assert!(!serde_json::to_string(&three_drafts()).unwrap().contains("drowned"));
}

#[test]
fn drowned_rooms_change_nothing_for_a_player_who_calms_each_one() {
    for seed in 0..cases(20, 200) {
        let cave = Cave::with_oddities(grid(), oddities(seed), Deal::random(&mut Dice::new(seed)));
        let mut drowned = cave.clone();
        drowned.drown(Rooms::ALL);
        assert_eq!(solver::solve_from(drowned), solver::solve_from(cave), "seed {seed}");
    }
}

#[test]
fn no_shot_is_harmless_if_he_follows_its_noise() {
    let harmless_shot = |cave: &Cave, is_pursued| {
        Adviser::new(cave.notes(), None)
            .with_miss_cost(0.8)
            .with_pursuit(is_pursued)
            .harmless_shot()
    };
    let mut caves = (0..).filter_map(|seed| careful_play(seed).last());
    let cave = caves.find(|cave| harmless_shot(cave, false).is_some()).unwrap();
    assert_eq!(harmless_shot(&cave, true), None);
}
