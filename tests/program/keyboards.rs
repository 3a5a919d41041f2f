//! What keyboards and terminals really send.

use super::dungeon_keys::{assert_does_nothing, assert_steps, in_a_hall};
use super::harness::keys::paste;
use super::harness::{EXAMPLE_CAVE, GAMES, Home};

const TERMINALS: [&str; 7] =
    ["xterm", "xterm-256color", "screen", "tmux-256color", "linux", "vt100", "rxvt"];

/// The keypad's keys in every dialect, without their Esc. Each is followed by its opposite.
const KEYPAD: [(&str, (i16, i16)); 9] = [
    ("OA [A Ox", (-1, 0)),
    ("OB [B Or", (1, 0)),
    ("OD [D Ot", (0, -1)),
    ("OC [C Ov", (0, 1)),
    ("OH [H [1~ [7~ Ow", (-1, -1)),
    ("[6~ [6~ [6~ [6~ Os", (1, 1)),
    ("[5~ [5~ [5~ [5~ Oy", (-1, 1)),
    ("OF [F [4~ [8~ Oq", (1, -1)),
    ("OE [E [G Ou", (0, 0)),
];

#[test]
fn every_dialect_of_the_keypad_moves_on_every_terminal() {
    for term in TERMINALS {
        println!("TERM={term}");
        let home = Home::new();
        let mut window = in_a_hall(&home, &format!("export TERM={term}"));
        for dialect in 0..5 {
            for (keys, step) in KEYPAD {
                if let Some(key) = keys.split(' ').nth(dialect) {
                    assert_steps(&mut window, &format!("\x1b{key}"), step);
                }
            }
        }
        window.quit();
    }
}

#[test]
fn modified_and_unknown_keys_act_as_no_other_key() {
    let modified = (2..=8).flat_map(|with| {
        let arrows = "ABCDEFH".chars().map(move |key| format!("[1;{with}{key}"));
        arrows.chain([2, 3, 5, 6].map(|key| format!("[{key};{with}~")))
    });
    let others = "Ok Oj Om Oo OP OQ OR OS [15~ [24~ [2~ [Z [[A Oa Od [a [7^ [5$ [I [99;99;99X \
        [27;5;108~ [108;5u l j Q 5 > é \x1b[A";
    let sequences: Vec<String> = modified.chain(others.split(' ').map(str::to_owned)).collect();
    for term in TERMINALS {
        println!("TERM={term}");
        let home = Home::new();
        let mut window = in_a_hall(&home, &format!("export TERM={term}"));
        for sequence in &sequences {
            assert_does_nothing(&mut window, format!("\x1b{sequence}").as_bytes());
        }
        assert_steps(&mut window, "l", (0, 1));
    }
}

#[test]
fn a_stray_byte_eats_no_key() {
    for locale in ["C", "C.UTF-8"] {
        let home = Home::new();
        let mut window = in_a_hall(&home, &format!("export LANG={locale}"));
        // Alt+a on an eight-bit terminal, Ctrl-Space, Ctrl-S, Ctrl-\ and half a character.
        assert_eq!(window.press(b"\xe1 \x00 \x13 \x1c \xf0\x9f ").status("Turn"), 5);
    }
}

#[test]
fn enter_and_backspace_are_taken_in_every_form() {
    for term in TERMINALS {
        let home = Home::new();
        let mut window = home.open_after(&format!("export TERM={term}"), EXAMPLE_CAVE);
        window.press("m 139\x7f\rm 209\x08\nm 16\x1bOM").expect("Move 4  Room 16");
    }
}

/// With a delay that no test could outwait, a result shows that the user's choice is in force.
#[test]
fn escdelay_is_honoured_and_joins_a_split_sequence() {
    let home = Home::new();
    let mut window = in_a_hall(&home, "export ESCDELAY=600000");
    window.press("L").press("\x1b");
    std::thread::sleep(std::time::Duration::from_millis(200));
    window.press("OC").expect("LOOK");
}

#[test]
fn a_sequence_that_a_slow_link_splits_never_acts_as_letters() {
    let home = Home::new();
    let mut window = in_a_hall(&home, ":");
    window.press("L").escape().press("[C").expect("CONTROL").expect_no("Resign");
    assert!(window.status("Turn") <= 1);
}

#[test]
fn a_large_paste_plays_no_move_in_any_game() {
    let text = "Quit? Resign\tjjj m 13\r".repeat(5000);
    for (args, turn) in GAMES {
        let home = Home::new();
        let mut window = home.open(args);
        assert!(window.screen().bracketed_paste());
        window.press(paste(&text)).press("\x15");
        assert!(home.saves().is_empty());
        window.press(turn).quit();
        assert_eq!(home.saved_progress().turns, 1);
    }
}

#[test]
fn a_large_paste_without_marks_is_survived() {
    let home = Home::new();
    let mut window = in_a_hall(&home, "export TERM=vt100");
    window.press("hl".repeat(1500)).expect("Turn 3000").kill();
    assert_eq!(home.saved_progress().turns, 3000);
}
