//! A game that is broken off and resumed at random ends just as the unbroken game does.

use super::harness::{EXAMPLE_CAVE, GAMES, Home, Window};
use crate::testing::cases;
use whomp::cave::list;
use whomp::dice::Dice;
use whomp::game::{Game, Move};
use whomp::games::cave::bot;
use whomp::games::cave::rules::{CaveAction, CaveGame};
use whomp::games::dungeon::bot::Autopilot;
use whomp::games::dungeon::rules::DungeonGame;
use whomp::games::hunt::bot::{Hunter, Skills};
use whomp::games::hunt::rules::{Action, Hunt};
use whomp::grid::Dir;
use whomp::history::{Mark, Session};

const SEED: u64 = 11;

/// How to play one game on screen.
struct Player<G: Game> {
    /// The next action, and its keys.
    choose: Box<Choose<G>>,
    undo_keys: &'static str,
}

type Choose<G> = dyn FnMut(&G, &mut Dice) -> (<G as Game>::Action, String);

/// The whole of a game, with its dice.
fn state<G: Game>(session: &mut Session<G>) -> (Vec<u8>, u32) {
    (rmp_serde::to_vec(session.reveal(Mark::Debug)).unwrap(), session.undos())
}

fn keys_of(action: Move) -> String {
    let Move::Step(dir) = action else { return " ".into() };
    let (dx, dy) = dir.offset();
    (5 + dx - 3 * dy).to_string()
}

fn or_any_step(action: Option<Move>, dice: &mut Dice) -> Move {
    let is_kept = |action: &Move| matches!(action, Move::Step(_)) && !dice.one_in(5);
    action.filter(is_kept).unwrap_or_else(|| dice.pick(&Dir::ALL).map_or(Move::Rest, Move::Step))
}

impl<G: Game + Clone> Player<G> {
    /// Takes a step in the unbroken game and gives its keys, unless it is refused or is the end.
    fn step(&mut self, unbroken: &mut Session<G>, dice: &mut Dice) -> Option<String> {
        if dice.one_in(12) && unbroken.undo() {
            return Some(self.undo_keys.into());
        }
        let (action, keys) = (self.choose)(unbroken.reveal(Mark::Debug), dice);
        let mut trial = unbroken.reveal(Mark::Debug).clone();
        let goes_on = trial.act(&action).is_ok() && trial.progress().ending.is_none();
        goes_on.then(|| unbroken.act(&action)).map(|_| keys)
    }

    fn check(mut self, game: G) {
        let (home, mut dice) = (Home::new(), Dice::new(SEED));
        let (title, options) = (game.progress().title.name(), game.options().join(" "));
        let mut window = home.open(&format!("{title} {options} --seed {SEED}"));
        let (mut unbroken, mut breaks) = (Session::new(game, None), 0);
        for _ in 0..cases(100, 300) {
            let before = state(&mut unbroken);
            let Some(keys) = self.step(&mut unbroken, &mut dice) else { continue };
            if home.saves().is_empty() || !dice.one_in(8) {
                window.press(&keys);
                continue;
            }
            let was_drawn = break_off(&mut window, &keys, &mut dice);
            let saved = state(&mut home.saved_game::<G>());
            window = home.open("continue");
            if saved != state(&mut unbroken) {
                assert!(!was_drawn, "a move that was drawn is lost at {:?}", unbroken.progress());
                assert!(saved == before, "apart at {:?}", unbroken.progress());
                window.press(&keys);
            }
            breaks += 1;
        }
        window.quit();
        assert!(breaks >= cases(3, 5), "the game was too short to show anything");

        let mut resumed = home.saved_game::<G>();
        loop {
            assert!(
                state(&mut resumed) == state(&mut unbroken),
                "apart at {:?}",
                unbroken.progress()
            );
            if (resumed.undo(), unbroken.undo()) == (false, false) {
                break;
            }
        }
    }
}

/// Ends the program during or after a step, and says whether that step had been drawn.
fn break_off(window: &mut Window, keys: &str, dice: &mut Dice) -> bool {
    let way = dice.below(5);
    match way {
        0 => window.send(keys).kill(),
        1 => _ = window.press(keys).quit(),
        2 => _ = window.press(keys).close().expect_exit(0),
        _ => window.press(keys).kill(),
    }
    way != 0
}

#[test]
fn a_cancelled_prompt_leaves_no_trace_in_the_save() {
    let prompts: [&[&str]; 4] =
        [&["R", "G", "_", "S"], &["R", "G", "_"], &["R", "m", "s 1"], &["w", "d", "f", "g"]];
    for ((args, turn), prompts) in GAMES.into_iter().zip(prompts) {
        let home = Home::new();
        let mut window = home.open(args);
        let before = window.press(turn).row(22);
        let save = home.read(home.only_save());
        for prompt in prompts {
            window.press(prompt).escape();
        }
        window.kill();
        assert_eq!(home.read(home.only_save()), save);
        assert_eq!(home.open("continue").row(22), before);
    }
}

#[test]
fn the_fatal_key_is_in_the_save() {
    let home = Home::new();
    home.open(EXAMPLE_CAVE).press("m 13\rm 12\r").expect("You lose!").kill();
    assert_eq!(home.open("continue").expect("You lose!").press("u").status("Room"), 13);
}

#[test]
fn the_dungeon() {
    let mut autopilot = Autopilot::default();
    let choose = move |game: &DungeonGame, dice: &mut Dice| {
        let choice = autopilot.choose(&game.view(), game.monsters_left());
        let action = or_any_step(choice.ok(), dice);
        (action, keys_of(action))
    };
    let game = DungeonGame::new(SEED, Default::default()).unwrap();
    Player { choose: Box::new(choose), undo_keys: "" }.check(game);
}

#[test]
fn the_hunt() {
    let choose = |game: &Hunt, dice: &mut Dice| {
        let choice = Hunter::new(Skills::CAREFUL, dice.clone()).choose(&game.known());
        let action =
            or_any_step(if let Action::Move(step) = choice { Some(step) } else { None }, dice);
        // Tab overrules a warning.
        let (view, chosen) = (game.known(), Action::Move(action));
        let is_asked = view.refusal(&chosen).is_some() || view.risk(&chosen).is_some();
        let keys = keys_of(action) + if is_asked { "\t" } else { "" };
        (chosen, keys)
    };
    Player { choose: Box::new(choose), undo_keys: "U\t" }.check(Hunt::classic(SEED));
}

#[test]
fn the_cave() {
    let choose = |game: &CaveGame, dice: &mut Dice| {
        let action = bot::random(game.known(), dice);
        let keys = match &action {
            CaveAction::Move(room) => format!("m {room}\r"),
            CaveAction::Shoot(aim) => format!("s {}\r", list(aim.iter().copied())),
        };
        (action, keys)
    };
    let game = CaveGame::new(SEED, Default::default()).unwrap();
    Player { choose: Box::new(choose), undo_keys: "u\r" }.check(game);
}
