//! Turns, stairs, endings and where things start.

mod kinds;

use super::*;
use crate::dungeon::{Tile, generate};
use crate::games::scene::{Scene, USUAL, picture, scene};
use crate::grid::Dir;
use crate::testing::cases;

fn generated(seed: u64, monsters: Option<usize>) -> DungeonGame {
    DungeonGame::new(seed, DungeonSetup { monsters, ..DungeonSetup::default() }).unwrap()
}

fn on_the_stairs(seed: u64, stairs: Tile) -> DungeonGame {
    let level = generate::level(&mut Dice::new(seed));
    let you = level.tiles().find_all(|tile| tile == stairs).next();
    let setup = DungeonSetup { level: Some(level), you, monsters: Some(7), ..Default::default() };
    DungeonGame::new(seed, setup).unwrap()
}

#[test]
fn a_term_sets_the_size_and_the_light_of_every_level_and_is_stored() {
    let term = "S2025".parse().ok();
    let setup = DungeonSetup { term, fog: true, monsters: Some(0), ..Default::default() };
    let stored = rmp_serde::to_vec_named(&DungeonGame::new(1, setup).unwrap()).unwrap();
    let mut game: DungeonGame = rmp_serde::from_slice(&stored).unwrap();
    for _ in 0..3 {
        game.take_stairs(true);
        game.look();
        let area = game.level().tiles().area();
        let in_sight = area.cells().filter(|&pos| game.sees(pos));
        let farthest = in_sight.map(|pos| pos.steps_to(game.floor.you)).max();
        assert_eq!((area.width, area.height), (80, 21));
        assert!(matches!(farthest, Some(2 | 3)), "{farthest:?}");
    }
    assert_eq!(game.another(2).unwrap().options()[..2], ["--term", "S2025"]);
}

#[test]
fn a_monster_acts_every_thousand_ticks_over_its_speed() {
    // Four of your turns are ticks 0 to 399.
    for (speed, steps) in [(5, 2), (7, 3), (10, 4), (13, 6), (20, 8)] {
        let mut game = Scene { drawing: "2...........@", speed, ..USUAL }.start();
        game.rest(4);
        assert_eq!(game.picture()[0].find('2'), Some(steps), "speed {speed}");
    }
}

#[test]
fn you_win_the_tie_and_the_last_kill_wins_the_game() {
    let mut game = scene("@0");
    assert_eq!(game.act(&Move::Step(Dir::East)), Ok(vec![Event::Killed(Kind::with([]))]));
    assert_eq!(game.progress().ending, Some(Ending::LastOneAlive));
    assert_eq!(game.act(&Move::Rest), Err(Refusal::GameOver));
}

#[test]
fn a_monster_that_steps_onto_you_ends_the_game() {
    let mut game = scene("@2");
    game.rest(1);
    assert_eq!(game.progress().ending, Some(Ending::Slain(Kind::from_glyph('2').unwrap())));
}

#[test]
fn monsters_kill_each_other_and_the_first_scheduled_goes_first() {
    let mut game = scene("23...@");
    game.rest(1);
    assert_eq!(game.picture(), picture(".2...@"));
    assert_eq!(game.monsters_left(), 1);
}

#[test]
fn corners_may_be_cut() {
    let mut game = scene(
        "
        @X
        X.",
    );
    game.play(Move::Step(Dir::SouthEast));
    assert_eq!(game.picture(), [".X", "X@"]);
}

#[test]
fn walking_into_rock_or_missing_stairs_takes_no_turn() {
    let mut game = scene("2..@ .");
    assert_eq!(game.act(&Move::Step(Dir::East)), Err(Refusal::Rock));
    assert_eq!(game.act(&Move::Ascend), Err(Refusal::NoStairs { down: false }));
    assert_eq!(game.act(&Move::Descend), Err(Refusal::NoStairs { down: true }));
    assert_eq!((game.picture(), game.progress().turns), (picture("2..@ ."), 0));
}

#[test]
fn either_staircase_makes_a_new_level_with_new_monsters() {
    for (stairs, right, wrong, depth) in
        [(Tile::Down, Move::Descend, Move::Ascend, 2), (Tile::Up, Move::Ascend, Move::Descend, 0)]
    {
        let mut game = on_the_stairs(1, stairs);
        let (tiles, monsters) = (game.level().tiles().cells().to_vec(), game.view().monsters);
        assert!(game.act(&wrong).is_err());
        game.play(right);
        assert_ne!(game.level().tiles().cells(), tiles);
        assert_ne!(game.view().monsters, monsters);
        assert_eq!((game.monsters_left(), game.progress().level), (7, depth));
    }
}

#[test]
fn monsters_walk_over_stairs() {
    let mut game = scene("2>..@");
    game.rest(2);
    assert_eq!(game.picture(), picture(".>2.@"));
}

#[test]
fn with_no_monsters_there_is_no_ending() {
    let mut game = generated(1, Some(0));
    game.rest(50);
    assert_eq!(game.progress().ending, None);
}

#[test]
fn fog_shows_five_cells_and_remembers_only_terrain() {
    let mut game = Scene { drawing: "@....1........", speed: 5, fog: true, ..USUAL }.start();
    assert_eq!(game.view().monsters.len(), 1);
    assert_eq!(game.view().tile(Pos::new(6, 1)), Tile::Floor);
    assert_eq!(game.view().tile(Pos::new(7, 1)), Tile::Unknown);

    game = Scene { drawing: "1X@...........", fog: true, ..USUAL }.start();
    (0..10).for_each(|_| game.play(Move::Step(Dir::East)));
    let view = game.view();
    assert_eq!((view.tile(Pos::new(3, 1)), view.is_lit(Pos::new(3, 1))), (Tile::Floor, false));
    assert_eq!((view.tile(Pos::new(1, 1)), view.monsters.len()), (Tile::Unknown, 0));
}

#[test]
fn an_impossible_start_is_refused_with_its_cause() {
    let start = |you, monsters| {
        let level = Some(scene("@.. <>").level().clone());
        let setup = DungeonSetup { level, you: Some(you), monsters, ..Default::default() };
        DungeonGame::new(0, setup).err()
    };
    let (floor, rock, beyond) = (Pos::new(1, 1), Pos::new(4, 1), Pos::new(9, 1));
    assert_eq!(start(floor, Some(4)), None);
    assert_eq!(start(floor, Some(5)), Some(BadStart::Crowded(5, 4)));
    assert_eq!(start(rock, None), Some(BadStart::InRock(rock)));
    assert_eq!(start(beyond, None), Some(BadStart::OffLevel(beyond, 3, 8)));
}

#[test]
fn kinds_and_speeds_are_dealt_evenly() {
    let monsters: Vec<_> =
        (0..8).flat_map(|seed| generated(seed, Some(2000)).view().monsters).collect();
    for (glyph, speed) in "0123456789abcdef".chars().zip(5..=20) {
        let of_kind = monsters.iter().filter(|monster| monster.kind.glyph() == glyph).count();
        let of_speed = monsters.iter().filter(|monster| monster.speed == speed).count();
        assert!(of_kind.abs_diff(1000) < 120, "{of_kind} of kind {glyph}");
        assert!(of_speed.abs_diff(1000) < 120, "{of_speed} of speed {speed}");
    }
}

#[test]
fn twenty_five_monsters_start_in_other_rooms() {
    for seed in 0..cases(3, 30) {
        let game = generated(seed, None);
        let (view, rooms) = (game.view(), game.level().rooms());
        let room_of = |pos| rooms.iter().position(|room| room.contains(pos)).unwrap();
        assert_eq!(view.monsters.len(), 25);
        assert!(
            view.monsters.iter().all(|monster| room_of(monster.pos) != room_of(view.you)),
            "{seed}"
        );
    }
}

#[test]
fn monsters_keep_to_open_cells_of_their_own_and_the_outer_ring_holds() {
    for seed in 0..cases(2, 20) {
        let mut game = generated(seed, Some(200));
        while game.progress().turns < 60 && game.act(&Move::Rest).is_ok() {
            let mut cells: Vec<_> =
                game.view().monsters.iter().map(|monster| monster.pos).collect();
            assert!(cells.iter().all(|&pos| game.level().is_open(pos)), "{seed}");
            cells.sort_by_key(|pos| (pos.x, pos.y));
            assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "{seed}");
        }
        assert!(game.level().is_sound(), "{seed}");
    }
}
