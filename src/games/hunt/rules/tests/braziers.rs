//! Braziers, par, and what a guess costs.

use super::dens::den_in;
use super::*;
use crate::cave::Oddities;
use crate::cave::solver::Grader;
use crate::game::Scorecard;
use crate::games::hunt::beasts;
use crate::games::hunt::rules::deal::fewest_dens;
use crate::travel::Trip;
use crate::travel::route::Stop;

/// You have just stepped east from room 16 into room 20, and `row` lies east of you there. Room 19,
/// next door, has a pit.
fn den(row: &str) -> Hunt {
    den_in("16,14,1,19,3,9", Rank::Hunter.rules(), row)
}

fn has_a_draft(hunt: &Hunt) -> bool {
    hunt.known().notes.warnings_here().of(Hazard::Pit)
}

#[test]
fn beasts_drown_the_warnings_until_you_step_on_the_brazier() {
    let mut hunt = den(".*.....rr");
    assert!(hunt.known().is_drowned() && !has_a_draft(&hunt));
    hunt.force(EAST);
    assert!(!has_a_draft(&hunt));
    let won = [Event::Fight(beasts::Event::BeastsFled), Event::WonRoom(Room::of(20))];
    assert_eq!(hunt.force(EAST), won);
    assert!(has_a_draft(&hunt) && hunt.known().fight().is_none());

    let mut hunt = hunt.through(&[16]);
    assert_eq!(hunt.enter(20), [Event::Entered(Room::of(20))], "it is yours for good");
}

#[test]
fn killing_them_all_wins_the_room_too() {
    let mut hunt = den("r...*");
    assert!(hunt.force(EAST).contains(&Event::WonRoom(Room::of(20))));
    assert!(has_a_draft(&hunt) && hunt.known().braziers().is_empty());
}

#[test]
fn a_marked_brazier_hurts_like_any_other_cell() {
    let mut hunt = den("*r");
    hunt.force(EAST);
    assert!(hunt.known().hearts == 2 && has_a_draft(&hunt));
}

#[test]
fn a_den_that_you_leave_is_as_it_was() {
    let mut hunt = den("r...*...r");
    let lairs = hunt.stage.dens[0].lairs;
    hunt.force(EAST);
    assert_eq!(hunt.beasts().len(), 1);
    assert!(reloaded(&hunt).is_some());
    hunt.force_all(&[WEST, WEST, WEST, EAST, EAST]);
    assert_eq!(hunt.stage.dens[0].roused, Some(lairs));
}

#[test]
fn a_look_from_the_door_is_no_fight_and_a_den_counts_once() {
    let mut hunt = den("...*....r");
    hunt.force_all(&[WEST, WEST, EAST, EAST]);
    assert_eq!(hunt.run_log.current.fights, 0);
    hunt.force_all(&[EAST, WEST, WEST, WEST, EAST, EAST, EAST, EAST]);
    assert_eq!(hunt.run_log.current.fights, 1);
}

#[test]
fn the_din_hides_a_shot_at_a_beast_and_bars_one_down_the_tunnels() {
    let mut hunt = den("..r*r");
    assert_eq!(hunt.refusal(shot(&[13, 14])), Some(Refusal::RoomNotWon));
    let events = hunt.force(Action::ShootMonster(hunt.stage.floor.you.shifted(3, 0)));
    assert!(matches!(events[..], [Event::Fight(beasts::Event::Shot(_))]), "{events:?}");
}

#[test]
fn every_move_of_a_fight_can_be_taken_back() {
    let hunt = den("...*....r");
    assert!([EAST, WEST, REST].iter().all(|action| hunt.is_undo_point(action)));
    assert!(!usual_cave().at_rank(Rank::Hunter).is_undo_point(&EAST));
}

#[test]
fn you_know_of_a_den_only_in_a_room_that_the_chart_shows_to_be_safe() {
    let dens_known = |layout| {
        let mut hunt = Hunt::with_layout(layout, 0).at_rank(Rank::Hunter);
        hunt.stage.dens = den("..*r").stage.dens;
        hunt.stage.dens[0].roused = None;
        hunt.known().guarded_rooms().to_vec()
    };
    assert_eq!(dens_known("16,14,1,19,3,9"), [Room::of(20)]);
    assert_eq!(dens_known("16,14,1,17,3,9"), [], "a draft in 16 may come from 20");
}

#[test]
fn after_a_miss_he_stays_or_comes_all_the_way_to_you() {
    // Room 2 is four rooms from yours.
    let start = Hunt::with_layout("20,2,1,6,3,9", 0).at_rank(Rank::Hunter);
    let mut eaten = 0;
    for seed in 0..100 {
        let mut hunt = Hunt { dice: Dice::new(seed), ..start.clone() };
        hunt.force(shot(&[16]));
        let is_eaten = hunt.ending == Some(Ending::Eaten);
        assert_eq!(hunt.reveal().wumpus, Room::of(if is_eaten { 20 } else { 2 }), "seed {seed}");
        let lairs = hunt.known().notes.odds().possible(Hazard::Wumpus);
        assert!(lairs.contains(hunt.reveal().wumpus), "the notes stay true, for the recap");
        eaten += u32::from(is_eaten);
    }
    assert!((60..=90).contains(&eaten), "{eaten}");
}

#[test]
fn par_is_the_fewest_dens_on_any_way_that_needs_no_guess() {
    let grader = Grader::new(&Map::classic(), Oddities::NONE);
    let par = |dens: &[usize]| {
        let dens = dens.iter().copied().map(Room::of).collect();
        fewest_dens(&grader, "20,14,1,6,2,3".parse().unwrap(), dens).unwrap().0
    };
    // He is next to 13. Room 7 tells you nothing that you need, and no way avoids 13, 16 and 19.
    assert_eq!([par(&[]), par(&[7]), par(&[13, 16, 19])], [0, 0, 1]);
}

#[test]
fn the_score_counts_slips_and_gives_nothing_for_a_fight_that_a_guess_spared() {
    let score = |fights, blows, guesses| {
        let par = Some(Par { rooms: 9, thinks: 1, fights: Some(2) });
        let log = CaveLog { fights, blows, guesses, turns: 500, par, ..CaveLog::default() };
        log.scorecard().map(|card: Scorecard| card.over_par)
    };
    assert_eq!([score(2, 0, 0), score(4, 0, 0), score(2, 1, 0)], [0, 2, 2].map(Some));
    assert_eq!(score(0, 0, 1), Some(5));
    assert_eq!(usual_cave().scorecard(), None);
}

/// The offers that a run takes, always the one with this index. No cave has to be dealt for that.
fn picks(rank: Rank, seed: u64, index: usize) -> Vec<Vec<Offer>> {
    let (rules, mut dice) = (rank.rules(), Dice::new(seed));
    let (mut picked, mut met, mut pairs) = (Vec::new(), Met::default(), Vec::new());
    for number in 1..=rules.wumpuses {
        let mut offers = offer::offers(number, &rules, &picked, &met, &mut dice);
        offers.rotate_left(index.min(number as usize - 1));
        picked.extend(offers[0].prize);
        met.add(&offers[0]);
        pairs.push(offers);
    }
    pairs
}

#[test]
fn a_run_repeats_nothing_and_its_two_offers_differ() {
    let (mut caves, mut with_a_pit_rule) = (0, 0);
    for seed in 0..200 {
        let pairs = picks(Rank::Hunter, seed, seed as usize % 2);
        let mut things = Vec::new();
        for offers in &pairs {
            let taken = &offers[0];
            things.extend(taken.oddities.iter().map(|oddity| oddity.name().to_owned()));
            things.extend(taken.prize.map(|prize| prize.name().to_owned()));
            things.extend(taken.mixes.clone());
            caves += 1;
            with_a_pit_rule += usize::from(taken.oddities.has_pit_rule());
            if let [one, other] = &offers[..] {
                assert!(one.oddities != other.oddities && one.prize != other.prize, "seed {seed}");
                assert!(one.mixes.iter().all(|mix| !other.mixes.contains(mix)), "seed {seed}");
            }
        }
        let count = things.len();
        things.sort();
        things.dedup();
        assert_eq!(things.len(), count, "seed {seed}: {pairs:?}");
    }
    assert!((caves / 4..caves * 2 / 5).contains(&with_a_pit_rule), "{with_a_pit_rule} of {caves}");
}

#[test]
fn a_novice_meets_rats_and_then_a_boar_and_no_oddity() {
    for seed in 0..20 {
        for (depth, offers) in picks(Rank::Novice, seed, 0).into_iter().enumerate() {
            for offer in offers {
                let glyphs = offer.mixes.concat();
                assert_eq!(offer.oddities, Oddities::NONE);
                assert_eq!(glyphs.contains('b'), depth > 0, "{glyphs}");
                assert!(glyphs.chars().all(|glyph| "rb".contains(glyph)), "{glyphs}");
            }
        }
    }
}

#[test]
fn the_prize_comes_with_the_room_however_it_is_won() {
    for row in ["*......r", "r...*"] {
        let mut hunt = den(row);
        let pos = hunt.stage.dens[0].brazier.unwrap();
        hunt.stage.cache = Some(Cache { pos, prize: Gear::Spear });
        assert_eq!(hunt.force(EAST).last(), Some(&Event::TookGear(Gear::Spear)), "{row}");
    }
}

#[test]
fn you_stop_before_a_room_whose_warnings_the_beasts_have_drowned() {
    let mut hunt = den("...*....r");
    // The beasts are sent away by hand, so that you can walk across with the room still drowned.
    hunt.stage.dens.clear();
    assert_eq!(hunt.clone().doorway_to(19), Some(Doorway::PastBeasts(Room::of(19))));
    assert_eq!(hunt.doorway_to(16), None);
}

#[test]
fn exploring_leaves_a_den_until_nothing_else_is_safe() {
    // Room 16 is quiet, and its other neighbours, 15 and 17, each have a draft.
    let mut hunt = den_in("16,2,6,18,3,9", Rank::Hunter.rules(), "...*....r");
    hunt.force_all(&[WEST, WEST]);
    let stop = loop {
        match hunt.known().step_towards(Goal::Unexplored) {
            Ok(dir) => assert!(!hunt.force(Action::step(dir)).contains(&Event::BeastsRoused)),
            Err(stop) => break stop,
        }
    };
    assert_eq!((stop, hunt.known().nearest_den()), (Stop::OnlyPastBeasts, Some(Room::of(20))));
    assert_eq!(hunt.known().notes.visited().to_vec(), [15, 16, 17].map(Room::of));
}

#[test]
fn winning_the_room_gives_back_an_arrow_that_lies_in_it() {
    let mut hunt = den("..r.*");
    let events = hunt.force(Action::ShootMonster(hunt.stage.floor.you.shifted(3, 0)));
    assert!(events.contains(&Event::PickedUpArrow) && hunt.known().dropped_arrow.is_none());
}

#[test]
fn a_trip_leads_out_of_a_den_after_a_look_but_never_across_it() {
    let mut hunt = den("...*....r");
    let first_move =
        |room| Trip::to(Goal::Room(Room::of(room)), &hunt.known()).next_move(&hunt.known());
    assert_eq!(first_move(19), Err(Stop::NewMark));
    let mut trip = Trip::to(Goal::Room(Room::of(16)), &hunt.known());
    while let Ok(step) = trip.next_move(&hunt.known()) {
        hunt.force(step.into());
    }
    assert_eq!(hunt.known().here(), Room::of(16));
}

#[test]
fn even_a_masters_chart_shows_that_a_den_you_have_stood_in_is_safe() {
    // Room 16 has a draft from 17, so nothing but your own visit shows that 20 is safe.
    let mut hunt = den_in("16,14,1,17,3,9", Rank::Master.rules(), "...*....r");
    hunt.force_all(&[WEST, WEST]);
    assert_eq!(hunt.through(&[16]).doorway_to(20), None);
}

#[test]
fn a_room_that_you_have_pencilled_clear_needs_no_tab() {
    let mut hunt = Hunt::with_layout("20,5,1,12,2,3", 0).at_rank(Rank::Hunter).through(&[13]);
    for hazard in Hazard::ALL {
        assert!(hunt.clone().doorway_to(14).is_some());
        hunt.force(Action::Pencil { room: Room::of(14), hazard, mark: Some(PencilMark::NotHere) });
    }
    assert_eq!(hunt.doorway_to(14), None);
}
