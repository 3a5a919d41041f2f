//! Every way of leaving, from every screen and prompt, keeps the game.

use super::harness::keys::{CTRL_C, LEFT};
use super::harness::{GAMES, Home, SCREENS, Window};
use crate::testing::cases;

const HUNT: (&str, &str) = GAMES[0];
const DUNGEON: (&str, &str) = GAMES[1];
const CAVE: (&str, &str) = GAMES[2];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Exit {
    Key(&'static str),
    Signal(i32),
    ClosedWindow,
    /// As under `nohup`.
    ClosedWindowWithSighupIgnored,
    /// A shell outlives the window, so nobody is sent a signal at all.
    ClosedWindowUnannounced,
    Killed,
}

const EXITS: [Exit; 9] = [
    Exit::Key("Q"),
    Exit::Key(CTRL_C),
    Exit::Signal(libc::SIGTERM),
    Exit::Signal(libc::SIGHUP),
    Exit::Signal(libc::SIGINT),
    Exit::ClosedWindow,
    Exit::ClosedWindowWithSighupIgnored,
    Exit::ClosedWindowUnannounced,
    Exit::Killed,
];

impl Exit {
    fn open(self, home: &Home, args: &str) -> Window {
        match self {
            Exit::ClosedWindowWithSighupIgnored => home.open_after("trap '' HUP", args),
            Exit::ClosedWindowUnannounced => {
                home.open_after(&format!("trap '' HUP; \"$WHOMP\" {args}; exit"), "")
            }
            _ => home.open(args),
        }
    }

    fn take(self, window: &mut Window) {
        match self {
            Exit::Key(key) => window.send(key),
            Exit::Signal(signal) => window.signal(signal),
            Exit::Killed => return window.kill(),
            _ => window.close(),
        }
        .expect_exit(0);
    }
}

/// Takes a turn, goes on to some screen, leaves, and expects that turn in the save.
fn check(exits: &[Exit], (args, turn): (&str, &str), reach_screen: impl Fn(&mut Window)) {
    for exit in exits {
        let home = Home::new();
        let mut window = exit.open(&home, args);
        reach_screen(window.press(turn));
        let drawn = home.saved_progress();
        println!("{exit:?} from\n{}", window.text());
        exit.take(&mut window);
        assert!(drawn.turns >= 1 && home.saved_progress().turns >= drawn.turns);
        if matches!(exit, Exit::Key(_) | Exit::Signal(_)) {
            window.expect("`whomp continue` resumes");
        }
    }
}

fn check_screens(game: (&str, &str), screens: &[&str]) {
    for (nth, keys) in screens.iter().enumerate() {
        // The sample leaves each screen in just one way, and takes the ways in turn.
        let one_exit = [EXITS[nth % EXITS.len()]];
        check(cases(&one_exit, &EXITS), game, |window| _ = window.press(keys));
    }
    check(&EXITS, game, |window| _ = window.resize(40, 10).expect("Too small"));
}

#[test]
fn from_the_dungeon() {
    check_screens(DUNGEON, SCREENS[1]);
}

#[test]
fn from_the_hunt() {
    check_screens(HUNT, SCREENS[0]);
}

#[test]
fn from_the_quest() {
    check_screens(GAMES[3], SCREENS[3]);
}

#[test]
fn from_the_cave() {
    check_screens(CAVE, SCREENS[2]);
    check(&EXITS, CAVE, |window| _ = window.press("m 12\r").press(" ").expect("accept it"));
    // In the middle of a line, Q is a letter.
    for keys in ["m 1", LEFT] {
        check(&EXITS[1..], CAVE, |window| _ = window.press(keys));
    }
}

#[test]
fn from_the_title_screen_and_after_the_end_there_is_nothing_to_save() {
    let screens = [("", ""), ("", "?"), ("", "S"), (CAVE.0, "s 13 14\r"), (DUNGEON.0, " R\t")];
    for (args, keys) in screens.into_iter().chain(GAMES.map(|(args, _)| (args, ""))) {
        for exit in EXITS.into_iter().step_by(cases(4, 1)) {
            let home = Home::new();
            exit.take(exit.open(&home, args).press(keys));
            assert!(home.saves().is_empty(), "{exit:?} from {args} {keys:?}");
        }
    }
}

#[test]
fn leaving_is_no_answer_to_the_question_of_discarding() {
    let home = Home::new();
    home.open(CAVE.0).press(CAVE.1).quit();
    let save = home.read(home.only_save());
    for exit in EXITS {
        exit.take(exit.open(&home, "").press("R").expect("Discard"));
        assert_eq!(home.read(home.only_save()), save);
    }
}

#[test]
fn half_an_escape_sequence_or_paste_holds_up_no_exit() {
    for keys in ["\x1b", "\x1b[", "\x1bO", "\x1b[1;", "\x1b[200~text"] {
        check(cases(&EXITS[1..3], &EXITS[1..]), DUNGEON, |window| _ = window.press(keys));
    }
}
