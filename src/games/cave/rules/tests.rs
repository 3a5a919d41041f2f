//! A scene for each rule of the cave, and seeded counts for those that roll dice.

mod reasoning;

use super::*;
use crate::cave::{Hazard, HazardEvent, PerRoom, Rooms};
use crate::testing::cases;

/// You, the Wumpus, two pits and two bat colonies.
const LAYOUT: &str = "20,14,1,12,2,3";

fn dealt(layout: &str, seed: u64) -> CaveGame {
    let layout = Some(layout.parse().unwrap());
    CaveGame::new(seed, CaveSetup { layout, ..CaveSetup::default() }).unwrap()
}

fn rooms<const N: usize>(numbers: [usize; N]) -> Rooms {
    numbers.into_iter().map(Room::of).collect()
}

impl CaveGame {
    fn go(&mut self, room: usize) -> Vec<Event> {
        self.act(&CaveAction::Move(Room::of(room))).unwrap()
    }

    fn fire(&mut self, aim: &[usize]) -> Vec<Event> {
        self.act(&shot(aim)).unwrap()
    }
}

fn shot(aim: &[usize]) -> CaveAction {
    CaveAction::Shoot(aim.iter().copied().map(Room::of).collect())
}

fn flight(events: &[Event]) -> Vec<usize> {
    let Event::ArrowFlew { flight, .. } = &events[0] else { panic!("no flight in {events:?}") };
    flight.iter().map(|room| room.index() + 1).collect()
}

/// Over `tries` seeds, the rooms in `expected` come up equally often, and no others do.
#[track_caller]
fn assert_even(expected: Rooms, tries: u64, outcome: impl Fn(u64) -> Room) {
    let mut counts = PerRoom::<f64>::default();
    (0..tries).for_each(|seed| counts[outcome(seed)] += 1.0);
    assert_eq!(counts.above_zero(), expected);
    let mean = tries as f64 / expected.len() as f64;
    for room in expected.iter() {
        assert!((counts[room] - mean).abs() < 4.0 * mean.sqrt(), "{room}: {}", counts[room]);
    }
}

#[test]
fn everything_starts_in_a_room_of_its_own_and_anywhere_alike() {
    let deal = |seed| Deal::random(&mut Dice::new(seed));
    assert!((0..1000).map(deal).all(|deal| (deal.hazards.rooms() | deal.you).len() == 6));
    let either = |rooms: Rooms, seed: u64| rooms.to_vec()[seed as usize % 2];
    assert_even(Rooms::ALL, cases(4000, 20_000), |seed| deal(seed).you);
    assert_even(Rooms::ALL, cases(4000, 20_000), |seed| deal(seed).hazards.wumpus);
    assert_even(Rooms::ALL, cases(4000, 20_000), |seed| either(deal(seed).hazards.pits, seed));
    assert_even(Rooms::ALL, cases(4000, 20_000), |seed| either(deal(seed).hazards.bats, seed));
}

#[test]
fn warnings_come_once_each_in_a_fixed_order_even_at_the_start() {
    let warnings =
        |layout| dealt(layout, 0).known().notes.warnings_here().iter().collect::<Vec<_>>();
    assert_eq!(warnings(LAYOUT), []);
    assert_eq!(warnings("20,19,16,1,13,2"), Hazard::ALL);
    assert_eq!(warnings("20,1,13,16,2,3"), [Hazard::Pit]);
}

#[test]
fn a_refused_action_uses_no_move_and_wakes_nobody() {
    let mut game = dealt(LAYOUT, 0);
    assert_eq!(game.act(&CaveAction::Move(Room::of(10))), Err(Refusal::NotNextDoor));
    assert_eq!(game.act(&CaveAction::Move(Room::of(20))), Err(Refusal::NotNextDoor));
    assert_eq!(game.act(&shot(&[])), Err(Refusal::BadAim));
    assert_eq!(game.act(&shot(&[13, 14, 4, 5])), Err(Refusal::BadAim));
    assert_eq!((game.known().move_number, &game.dice), (1, &Dice::new(0)));
}

#[test]
fn the_one_arrow_stops_in_the_last_room_named_and_can_be_picked_up() {
    let mut game = dealt("20,1,2,3,4,5", 0);
    assert_eq!(flight(&game.fire(&[16, 17])), [16, 17]);
    let lair = game.reveal().wumpus;
    assert_eq!(game.act(&shot(&[13])), Err(Refusal::NoArrow));
    assert_eq!((game.reveal().wumpus, game.known().move_number), (lair, 2));
    assert_eq!(game.go(16), []);
    assert_eq!(game.go(17), [Event::PickedUpArrow]);
    assert_eq!(game.known().arrow, None);
}

#[test]
fn the_arrow_hits_him_in_any_room_that_it_enters() {
    let mut game = dealt(LAYOUT, 0);
    assert_eq!(flight(&game.fire(&[13, 14, 4])), [13, 14]);
    assert_eq!(game.ending, Some(Ending::Whomped));
    assert_eq!(game.act(&shot(&[13])), Err(Refusal::GameOver));
}

#[test]
fn an_arrow_that_doubles_back_kills_you_unless_it_met_him_first() {
    for (layout, ending) in [(LAYOUT, Ending::OwnArrow), ("20,13,1,12,2,3", Ending::Whomped)] {
        let mut game = dealt(layout, 0);
        game.fire(&[13, 20]);
        assert_eq!(game.ending, Some(ending));
    }
}

#[test]
fn a_hop_with_no_tunnel_ricochets_for_three_rooms_in_all() {
    let ricochet = |seed, aim: &[usize]| flight(&dealt("20,1,2,3,4,5", seed).fire(aim));
    assert_even(rooms([13, 16, 19]), cases(150, 900), |seed| Room::of(ricochet(seed, &[7])[0]));
    assert_even(rooms([15, 17, 20]), cases(150, 900), |seed| {
        Room::of(ricochet(seed, &[16, 9, 8])[1])
    });
    for flight in (0..100).map(|seed| ricochet(seed, &[7])) {
        assert!(flight.len() == 3 || flight.last() == Some(&20), "{flight:?}");
    }
}

#[test]
fn a_miss_says_where_the_arrow_landed_and_whether_that_is_a_pit() {
    let landing = |aim: &[usize]| dealt(LAYOUT, 0).fire(aim).remove(1);
    assert_eq!(landing(&[13, 12]), Event::ArrowLanded { room: Room::of(12), in_pit: true });
    assert_eq!(landing(&[13, 12, 11]), Event::ArrowLanded { room: Room::of(11), in_pit: false });
}

#[test]
fn a_miss_moves_him_three_times_in_four_whatever_the_rooms_hold() {
    assert_even(rooms([14, 4, 13, 15]), cases(400, 4000), |seed| {
        let mut game = dealt("20,14,4,1,15,2", seed);
        game.fire(&[19]);
        game.reveal().wumpus
    });
}

#[test]
fn he_eats_you_if_he_ends_up_in_your_room() {
    let meetings: [fn(&mut CaveGame) -> Vec<Event>; 2] =
        [|game| game.go(13), |game| game.fire(&[19])];
    for meet in meetings {
        assert_even(rooms([13, 12, 14, 20]), cases(200, 2000), |seed| {
            let mut game = dealt("20,13,1,2,3,4", seed);
            meet(&mut game);
            let lair = game.reveal().wumpus;
            assert_eq!(game.ending, (lair == game.cave.here()).then_some(Ending::Eaten));
            lair
        });
    }
}

#[test]
fn he_sleeps_through_ordinary_moves() {
    let mut game = dealt(LAYOUT, 0);
    assert!([13, 20, 16, 15, 16].into_iter().all(|room| game.go(room).is_empty()));
    assert_eq!((game.reveal().wumpus, game.known().move_number), (Room::of(14), 6));
}

#[test]
fn on_entering_a_room_come_the_arrow_then_the_wumpus_then_the_pit() {
    let mut endings = Vec::new();
    for mut game in (0..60).map(|seed| dealt("20,14,13,1,2,3", seed)) {
        game.fire(&[13]);
        if game.reveal().wumpus == Room::of(13) {
            let events = game.go(13);
            assert_eq!(
                events[..2],
                [Event::PickedUpArrow, Event::Hazard(HazardEvent::BumpedWumpus)]
            );
            let stayed = game.reveal().wumpus == Room::of(13);
            assert_eq!(game.ending, Some(if stayed { Ending::Eaten } else { Ending::Fell }));
            endings.extend(game.ending);
        }
    }
    assert!(endings.contains(&Ending::Eaten) && endings.contains(&Ending::Fell));
}

fn drops(events: &[Event]) -> Vec<Room> {
    let drop = |event: &Event| match event {
        Event::Hazard(HazardEvent::Snatched { to }) => Some(*to),
        _ => None,
    };
    events.iter().filter_map(drop).collect()
}

#[test]
fn bats_drop_you_in_any_other_room() {
    assert_even(!rooms([13]), cases(250, 4000), |seed| {
        drops(&dealt("20,5,1,2,13,3", seed).go(13))[0]
    });
}

#[test]
fn bats_then_move_to_any_room_but_their_own_the_others_a_pit_or_yours() {
    let mut roosts = Rooms::NONE;
    for mut game in (0..400).map(|seed| dealt("20,5,1,2,13,3", seed)) {
        if let [drop] = drops(&game.go(13))[..] {
            let roost = game.reveal().bats - Room::of(3);
            assert!(roost.len() == 1 && !roost.contains(drop));
            roosts = roosts | roost;
        }
    }
    assert_eq!(roosts, !rooms([1, 2, 13, 3]));
}

#[test]
fn a_drop_is_an_entry_and_a_chain_of_snatches_is_one_move() {
    let (mut chains, mut falls) = (0, 0);
    for mut game in (0..200).map(|seed| dealt("20,5,1,2,13,3", seed)) {
        let drops = drops(&game.go(13));
        assert_eq!(drops.len() > 1, drops[0] == Room::of(3));
        assert_eq!(game.ending == Some(Ending::Fell), rooms([1, 2]).contains(game.cave.here()));
        assert_eq!(game.known().move_number, 2);
        chains += usize::from(drops.len() > 1);
        falls += usize::from(game.ending == Some(Ending::Fell));
    }
    assert!(chains > 0 && falls > 0);
}
