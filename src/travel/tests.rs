use super::*;
use crate::game::Game;
use crate::games::dungeon::rules::{DungeonGame, DungeonSetup};
use crate::games::scene::{Scene, USUAL, picture, scene};
use crate::testing::cases;

fn follow(mut trip: Trip, game: &mut DungeonGame) -> Stop {
    loop {
        match trip.next_move(&game.view()) {
            Ok(action) => game.play(action),
            Err(stop) => return stop,
        }
        assert!(game.progress().turns < 20_000, "the trip does not end");
    }
}

fn go(goal: Goal, game: &mut DungeonGame) -> Stop {
    follow(Trip::to(goal, &game.view()), game)
}

#[track_caller]
fn running_east(before: &str, stop: Stop, after: &str) {
    let mut game = scene(before);
    assert_eq!(follow(Trip::run(Dir::East, &game.view()), &mut game), stop);
    assert_eq!(game.picture(), picture(after));
}

#[test]
fn a_run_stops_at_rock_stairs_and_side_doors() {
    running_east("@... .", Stop::Rock, "...@ .");
    running_east("@.>..", Stop::Stairs, "..@..");
    running_east("@....\nXX#XX", Stop::Fork, "..@..\nXX#XX");
}

#[test]
fn a_run_follows_a_corridor_round_its_bends_to_the_next_room() {
    running_east(
        "
        @###XXXX
        XXX#XX..
        XXX###..",
        Stop::Room,
        "
        .###XXXX
        XXX#XX..
        XXX###@.",
    );
}

#[test]
fn a_run_stops_where_corridors_fork() {
    running_east("@#####\nXXX#XX\nXXX#XX", Stop::Fork, ".##@##\nXXX#XX\nXXX#XX");
}

#[test]
fn a_run_stops_when_a_monster_comes_into_sight() {
    let mut game = Scene { drawing: "@...........1....", fog: true, ..USUAL }.start();
    let stop = follow(Trip::run(Dir::East, &game.view()), &mut game);
    assert!(matches!(stop, Stop::NewDanger(_)), "{stop:?}");
    assert!(game.view().you.steps_to(game.view().monsters[0].pos) >= 4);
}

#[test]
fn travel_passes_a_monster_that_you_knew_of_but_never_into_its_reach() {
    let mut game = scene("1X@....>");
    assert_eq!(go(Goal::Stairs(Tile::Down), &mut game), Stop::Arrived);

    game = scene("@....2.>");
    assert!(matches!(go(Goal::Stairs(Tile::Down), &mut game), Stop::InReach(_)));
    assert_eq!(game.picture(), picture("..@2...>"));
}

#[test]
fn a_wait_ends_before_a_monster_could_strike_or_when_nothing_comes() {
    let mut game = scene("@....2");
    assert!(matches!(follow(Trip::wait(&game.view()), &mut game), Stop::InReach(_)));
    assert_eq!(game.picture(), picture("@2...."));

    game = scene("@X1");
    assert_eq!(follow(Trip::wait(&game.view()), &mut game), Stop::NothingHappens);
    assert_eq!(game.progress().turns, 20);
}

#[test]
fn travel_to_what_cannot_be_reached_says_so_and_takes_no_turn() {
    let mut game = scene("@.. .>");
    for goal in [Goal::Stairs(Tile::Down), Goal::Stairs(Tile::Up), Goal::Cell(Pos::new(4, 1))] {
        assert_eq!(go(goal, &mut game), Stop::NoWay);
    }
    assert_eq!(game.progress().turns, 0);
}

#[test]
fn travel_does_not_plan_over_cells_that_you_have_not_seen() {
    let mut game = Scene { drawing: "@..........>", fog: true, ..USUAL }.start();
    assert_eq!(go(Goal::Stairs(Tile::Down), &mut game), Stop::NoWay);
    assert_eq!(go(Goal::Unexplored, &mut game), Stop::AllSeen);
    assert_eq!(go(Goal::Stairs(Tile::Down), &mut game), Stop::Arrived);
}

#[test]
fn exploring_sees_a_whole_level_and_then_says_so() {
    for (seed, fog, stop) in [(1, true, Stop::AllSeen), (2, false, Stop::AllVisited)] {
        let setup = DungeonSetup { monsters: Some(0), fog, ..DungeonSetup::default() };
        let mut game = DungeonGame::new(seed, setup).unwrap();
        assert_eq!(go(Goal::Unexplored, &mut game), stop);
        let view = game.view();
        assert!(game.level().tiles().find_all(Tile::is_open).all(|pos| view.tile(pos).is_open()));
        assert!(view.unvisited.is_empty());
    }
}

#[test]
fn every_trip_ends_and_none_walks_you_to_your_death() {
    for seed in 0..cases(2, 12) {
        let setup = DungeonSetup { fog: seed % 2 == 0, ..DungeonSetup::default() };
        let mut game = DungeonGame::new(seed, setup).unwrap();
        for dir in Dir::ALL {
            follow(Trip::run(dir, &game.view()), &mut game);
            go(Goal::Unexplored, &mut game);
            assert_eq!(game.progress().ending, None, "seed {seed}");
        }
    }
}
