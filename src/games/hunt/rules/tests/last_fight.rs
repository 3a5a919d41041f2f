//! The last Wumpus, from the first arrow to the third.

use super::*;
use crate::events::Actor;
use crate::games::hunt::beasts::{self, Terrain, can_kill_the_wumpus};
use crate::games::scene::digest_of;

/// You are in room 20, and have just hit him in 4, by way of 13 and 14.
fn wounded(rank: Rank, seed: u64) -> Hunt {
    let mut hunt = Hunt::with_layout("20,4,1,6,2,3", seed).at_rank(rank).won_by(1);
    assert!(hunt.force(shot(&[13, 14, 4])).contains(&Event::Roared));
    hunt
}

fn fighting(rank: Rank, seed: u64) -> Hunt {
    let mut hunt = wounded(rank, seed);
    hunt.force_all(&[REST, REST, REST]);
    hunt
}

#[test]
fn wounded_he_comes_back_along_the_flight_a_room_at_each_appointment() {
    let mut hunt = wounded(Rank::Novice, 0);
    assert_eq!((hunt.ending, hunt.kills), (None, 0));
    assert_eq!(hunt.refusal(shot(&[13])), Some(Refusal::HeIsNear));
    let comes = [Event::HeComes(Room::of(14)), Event::HeComes(Room::of(13)), Event::HeBurstIn];
    for event in comes {
        hunt = reloaded(&hunt).unwrap();
        assert!(matches!(hunt.stage.floor.queue.upcoming()[..], [(_, Actor::Wumpus)]));
        assert_eq!(hunt.force(REST), [event]);
    }
    assert_eq!(hunt.stage.floor.queue.upcoming(), []);
}

#[test]
fn a_save_in_which_he_would_never_arrive_is_refused() {
    let mut hunt = wounded(Rank::Novice, 0);
    hunt.stage.floor.queue = Default::default();
    assert!(reloaded(&hunt).is_none());
}

#[test]
fn he_bursts_into_a_shut_room_with_three_pillars_and_the_beasts_of_your_rank() {
    for (rank, glyphs) in Rank::ALL.into_iter().zip(["W", "Wrr", "Www"]) {
        let hunt = fighting(rank, 0);
        let (arena, fight) = hunt.known().fight().unwrap();
        assert_eq!(
            String::from_iter(fight.beasts().map(|beast| beast.species.info().glyph)),
            glyphs
        );
        assert_eq!((arena.pillars().count(), arena.cells(Terrain::Doorway).count()), (3, 0));
        assert!(fight.dropped_arrow.is_none() && can_kill_the_wumpus(arena, fight));
    }
}

#[test]
fn if_you_shot_from_a_tunnel_you_are_driven_back_into_your_room() {
    let mut hunt = Hunt::with_layout("20,4,1,6,2,3", 0).at_rank(Rank::Novice).won_by(1);
    hunt.approach(13);
    hunt.force(shot(&[13, 14, 4]));
    assert_eq!(hunt.stage.room_at(hunt.stage.floor.you), Some(Room::of(20)));
    assert!(reloaded(&hunt).is_some());
}

#[test]
fn two_more_arrows_win_and_the_game_can_be_saved_at_every_move() {
    for seed in 0..cases(1, 20) {
        let mut hunt = fighting(Rank::ALL[seed as usize % 3], seed);
        // The built-in player plans only five moves, so it may need more than a master's one heart.
        hunt.rules.hearts = 3;
        let (mut hunter, mut hits) = (Hunter::new(Skills::CAREFUL, Dice::new(0)), 0);
        while hunt.ending.is_none() {
            let (action, mut resumed) = (hunter.choose(&hunt.known()), reloaded(&hunt).unwrap());
            let events = hunt.force(action.clone());
            hits += u32::from(matches!(events[..], [Event::Fight(beasts::Event::Wounded(_)), ..]));
            resumed.force(action);
            assert!(digest_of(&resumed) == digest_of(&hunt) && hunt.turns < 100, "seed {seed}");
        }
        assert_eq!((hunt.ending, hits, hunt.kills), (Some(Ending::HuntWon), 1, 1), "seed {seed}");
    }
}

#[test]
fn more_pillars_fall_when_he_has_broken_the_last() {
    let mut hunt = fighting(Rank::Novice, 0);
    let pillars = |hunt: &Hunt| Vec::from_iter(hunt.known().fight().unwrap().0.pillars());
    for left in [2, 1, 3] {
        let mut events = Vec::new();
        hunt.break_pillar(pillars(&hunt)[0], &mut events);
        assert_eq!((pillars(&hunt).len(), events == [Event::PillarsFell]), (left, left == 3));
    }
}
