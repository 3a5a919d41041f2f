//! Whether memory and time stay flat through one very long game with 25 monsters a level.

use super::contestants::{DUNGEON, REPLAY};
use super::pty::QUIET;
use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;
use whomp::dice::Dice;
use whomp::dungeon::Tile;
use whomp::game::{Game, Move};
use whomp::games::dungeon::bot::Autopilot;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::grid::Dir;
use whomp::travel::route::search;

const SEED: u64 = 1;
const MILESTONES: [usize; 3] = [1_000, 10_000, 100_000];
const TURNS: usize = MILESTONES[MILESTONES.len() - 1];
const STEPS_WATCHED: usize = 1_000;
const TURNS_IN_A_STRETCH: usize = 10;
const STRETCHES_REMEMBERED: usize = 100;
const DEATHS_FOR_A_RETREAT: usize = 30;
const LONG_RETREAT: usize = 10;
const ARMS_LENGTH: i16 = 3;
const HOME: &str = "\x1bOH";
const END: &str = "\x1bOF";
/// Goes back fifty moves.
const PAGE_UP: &str = "\x1b[5~";

pub fn run(whomp: &Path) {
    let moves = long_life();
    let home = TempDir::new().unwrap();
    let mut pty = DUNGEON.launch(whomp, home.path(), SEED);
    pty.wait_for(DUNGEON.status).unwrap();
    pty.settle(20 * QUIET);
    println!("\nPeak memory in one dungeon game, and mean CPU time with no pause between keys:");
    let mut last = (0, pty.cpu_time().unwrap());
    for (turn, action) in (1..=TURNS).zip(moves) {
        // One at a time, as the game drops keys that are typed ahead when a monster comes close.
        pty.press(key(action), Duration::ZERO).expect("every turn changes the screen");
        if MILESTONES.contains(&turn) {
            pty.settle(20 * QUIET);
            assert!(pty.shows(&format!("Turn {turn}")), "the game fell out of step");
            let (memory, cpu) = (pty.peak_mebibytes().unwrap(), pty.cpu_time().unwrap());
            let milliseconds = (cpu - last.1).as_secs_f64() * 1e3 / (turn - last.0) as f64;
            println!("{turn:>9} turns: {memory:.2} MiB, {milliseconds:.3} ms a step");
            last = (turn, cpu);
        }
    }
    for key in ["R", "\t"] {
        pty.press(key, 200 * QUIET);
    }
    watch_replay(whomp, home.path());
}

/// Steps through a stretch at each end of the game.
fn watch_replay(whomp: &Path, home: &Path) {
    let mut pty = REPLAY.launch(whomp, home, SEED);
    pty.wait_for(REPLAY.status).unwrap();
    println!("Its replay opens in {:.0?}:", pty.launched.elapsed());
    pty.press(" ", 20 * QUIET);
    let near_the_end = [END, &PAGE_UP.repeat(STEPS_WATCHED / 50)].concat();
    for (place, keys) in [("start", HOME), ("end", &near_the_end)] {
        pty.press(keys, 200 * QUIET);
        let before = pty.cpu_time().unwrap();
        (0..STEPS_WATCHED).for_each(|_| _ = pty.press("l", Duration::ZERO).expect("it moves on"));
        let milliseconds =
            (pty.cpu_time().unwrap() - before).as_secs_f64() * 1e3 / STEPS_WATCHED as f64;
        let memory = pty.peak_mebibytes().unwrap();
        println!("{place:>15}: {memory:.2} MiB, {milliseconds:.3} ms a step");
    }
}

/// Nobody lives this long by skill, so the moves are found beforehand, going back after a death.
fn long_life() -> Vec<Move> {
    let start = DungeonGame::new(SEED, DungeonSetup::default()).unwrap();
    let (mut past, mut moves, mut dice) = (VecDeque::from([start]), Vec::new(), Dice::new(SEED));
    let mut deaths = 0;
    while (past[0].progress().turns as usize) < TURNS {
        let mut game = past[0].clone();
        moves.truncate(game.progress().turns as usize);
        for _ in 0..TURNS_IN_A_STRETCH {
            let action = towards_the_stairs(&game, &mut dice);
            moves.extend(game.act(&action).map(|_| action));
        }
        if game.progress().ending.is_none() {
            past.truncate(STRETCHES_REMEMBERED);
            past.push_front(game);
        } else {
            // Some levels are death traps, and going back before one deals another.
            deaths += 1;
            let back =
                if deaths % DEATHS_FOR_A_RETREAT == 0 { LONG_RETREAT } else { dice.below(2) };
            past.drain(..back.min(past.len() - 1));
        }
    }
    moves
}

/// With a stumble now and then, so that no two tries are the same.
fn towards_the_stairs(game: &DungeonGame, dice: &mut Dice) -> Move {
    let view = game.view();
    let is_threatened =
        view.monsters.iter().any(|monster| monster.pos.steps_to(view.you) <= ARMS_LENGTH);
    match search(&view, |_, _| true, |pos| view.tile(pos).is_stairs()) {
        Err(_) if view.tile(view.you) == Tile::Up => Move::Ascend,
        Err(_) => Move::Descend,
        Ok(_) if dice.one_in(10) => Move::Step(dice.pick(&Dir::ALL).unwrap()),
        Ok(_) if is_threatened => {
            Autopilot::default().choose(&view, game.monsters_left()).unwrap_or(Move::Rest)
        }
        Ok(dir) => Move::Step(dir),
    }
}

fn key(action: Move) -> &'static str {
    match action {
        Move::Step(dir) => ["k", "l", "j", "h", "u", "n", "b", "y"][dir as usize],
        Move::Rest => " ",
        Move::Ascend => "<",
        Move::Descend => ">",
    }
}
