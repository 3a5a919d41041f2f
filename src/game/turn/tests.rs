//! Debug lines in every game: what they say, and that they change nothing.

use super::Turn;
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::events::Actor;
use crate::events::trace::{self, Line, Name, Place, Traceable};
use crate::game::{Game, Move};
use crate::games::cave::rules::{CaveGame, CaveSetup};
use crate::games::dungeon::rules::{DungeonGame, DungeonSetup};
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::rules::{Hunt, Rank, Rules};
use crate::games::quest::rules::{Quest, Setup};
use crate::games::scene::{Scene, USUAL, digest_of, reloaded, saved, scene};
use crate::games::{cave, dungeon, quest};
use crate::grid::{Dir, Pos};
use crate::testing::cases;

fn lines<G: Game>(game: &G, action: &G::Action) -> Vec<String> {
    Turn::of(game, action).unwrap().lines().iter().map(Line::to_string).collect()
}

/// Plays a game twice over, once with its trace on and every question asked of it. Checks that the
/// two stay the same and that the names are sound, and returns all the lines.
fn play_twice<G: Game>(
    mut plain: G,
    moves: usize,
    mut choose: impl FnMut(&G) -> Option<G::Action>,
) -> String {
    let (mut traced, mut all) = (plain.clone(), String::new());
    for _ in 0..moves {
        if plain.progress().ending.is_some() {
            break;
        }
        let Some(action) = choose(&plain) else { break };
        plain.act(&action).unwrap();
        let recording = trace::record(&mut traced, Some(0), |game| {
            game.act(&action).unwrap();
        });
        let figures = traced.moment().figures;
        for (nth, figure) in figures.iter().enumerate() {
            assert!(figures[..nth].iter().all(|other| other.name != figure.name), "{figure:?}");
        }
        if let Some(line) = recording.lines.last() {
            traced.intent(line.who.actor);
        }
        assert_eq!(digest_of(&traced), digest_of(&plain));
        assert_eq!(recording.lines[0].who.name, Name::You);
        for (nth, line) in recording.lines.iter().enumerate() {
            // A look-ahead that added lines would give a beast two turns.
            let is_again = recording.lines[..nth].iter().any(|other| other.who == line.who);
            assert!(!(is_again && matches!(line.who.actor, Actor::Beast(_))), "{line}");
            all += &format!("{line}\n");
        }
    }
    assert!(saved(&traced) == saved(&plain));
    assert_eq!(reloaded(&traced).unwrap().moment().figures, plain.moment().figures);
    all
}

#[track_caller]
fn assert_says(lines: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(lines.contains(words), "no {words:?} in\n{lines}");
    }
}

#[test]
fn the_dungeon_plays_the_same_with_debug_lines_as_without() {
    for seed in 0..cases(1, 20) {
        let game = DungeonGame::new(seed, DungeonSetup::default()).unwrap();
        let mut pilot = dungeon::bot::Autopilot::default();
        let choose = |game: &DungeonGame| pilot.choose(&game.view(), game.monsters_left()).ok();
        let lines = play_twice(game, cases(6, 200), choose);
        assert_says(&lines, &["can't see you", "distance"]);
    }
}

#[test]
fn the_cave_plays_the_same_with_debug_lines_as_without() {
    let mut lines = String::new();
    for seed in 0..cases(40, 400) {
        let (game, mut dice) =
            (CaveGame::new(seed, CaveSetup::default()).unwrap(), Dice::new(!seed));
        lines += &play_twice(game, 30, |game| Some(cave::bot::random(game.known(), &mut dice)));
    }
    let wumpus = ["rolls 1 of 4 (1 stays), so stays", "rolls 4 of 4 (1 stays), so goes from room"];
    assert_says(&lines, &wumpus);
    assert_says(&lines, &["by bats", "you shoot through", "fall into the pit"]);
}

#[test]
fn the_hunts_play_the_same_with_debug_lines_as_without() {
    for (rules, words) in [(Rules::classic(), "; wake "), (Rank::Hunter.rules(), "marks your cell")]
    {
        let mut lines = String::new();
        for seed in 1..cases(2, 10) {
            let mut hunter = Hunter::new(Skills::HASTY, Dice::new(seed));
            let mut hunt = Hunt::starting_in(1, rules.clone(), seed);
            // The sample is short, so it starts at the first den.
            while !rules.is_classic() && hunt.known().fight().is_none() {
                hunt.act(&hunter.choose(&hunt.known())).unwrap();
            }
            let choose = |game: &Hunt| Some(hunter.choose(&game.known()));
            lines += &play_twice(hunt, cases(130, 1000), choose);
        }
        assert_says(&lines, &["enter room", words]);
    }
}

#[test]
fn the_quest_plays_the_same_with_debug_lines_as_without() {
    for seed in 1..cases(2, 10) {
        let game = Quest::new(seed, Setup::default()).unwrap();
        let mut player = quest::bot::Bot::new(quest::bot::PLAYERS[0].1);
        let lines = play_twice(game, cases(100, 1000), |game| player.choose(&game.known()).ok());
        assert_says(&lines, &["you attack ", ": hit, d100 = ", "; its hp "]);
    }
}

#[test]
fn a_line_says_who_did_what_and_why() {
    for (drawing, line) in [
        ("@...0", "0#1 sees you, so charges: steps W, distance 4 to 3"),
        ("@...1", "1#1 sees you, so follows its map: steps W, map distance 4 to 3"),
        ("@.X.1", "1#1 can't see you, so waits, at distance 4"),
        ("@.X3", "3#1 senses you, so follows its map: finds no way, at distance 3"),
        ("@.%6", "6#1 senses you, so charges: digs W, hardness 254 to 169"),
        ("@0", "0#1 sees you: steps onto you, killing you"),
    ] {
        let wanted = ["tick 0: you rest".to_owned(), format!("tick 0: {line}")];
        assert_eq!(lines(&scene(drawing), &Move::Rest), wanted);
    }
    assert_eq!(lines(&scene("@0"), &Move::Step(Dir::East)), ["tick 0: you step E, killing 0#1"]);
    assert!(Turn::of(&scene("@0"), &Move::Descend).is_none());
}

#[test]
fn lines_go_on_across_the_stairs() {
    let mut game = scene("@>");
    game.play(Move::Step(Dir::East));
    let line = "tick 100: you take the stairs: depth 2 has a new queue, with 25 due at tick 0";
    assert_eq!(lines(&game, &Move::Descend), [line]);
}

#[test]
fn each_moment_has_the_monster_and_the_rock_as_they_then_were() {
    let game = Scene { drawing: "@..  6", speed: 20, ..USUAL }.start();
    let turn = Turn::of(&game, &Move::Rest).unwrap();
    for (line, x, due) in [(0, 6, 0), (1, 5, 50), (2, 4, 100)] {
        let moment = turn.moment_after(line).unwrap();
        let digger = moment.named(Name::Numbered('6', 1)).unwrap();
        assert_eq!(digger.place, Place::Cell(Pos::new(x, 1)));
        assert_eq!(moment.due(digger.actor), Some(due));
        assert_eq!(moment.tiles.unwrap()[Pos::new(4, 1)] == Tile::Rock, line < 2);
    }
}

#[test]
fn a_monster_goes_the_way_that_it_meant_to() {
    let mut game = scene("@X3\n.X.\n...");
    let way = game.intent(Actor::Monster(0)).unwrap().way;
    assert_eq!(way.len(), 4);
    for cell in way {
        game.play(Move::Rest);
        assert_eq!(game.figure(Actor::Monster(0)).unwrap().place, Place::Cell(cell));
    }
}
