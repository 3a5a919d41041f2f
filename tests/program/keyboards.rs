//! What keyboards and terminals really send.

use super::dungeon_keys::{assert_does_nothing, assert_steps, in_a_hall};
use super::harness::keys::paste;
use super::harness::{EXAMPLE_CAVE, GAMES, Home};
use crate::testing::cases;

/// The terminals that every system knows, and others if this one does.
fn terminals() -> impl Iterator<Item = &'static str> {
    let is_known = |term: &&str| {
        let answer = std::process::Command::new("tput").args(["-T", term, "cols"]).output();
        let is_known = answer.is_ok_and(|output| output.status.success());
        if !is_known {
            eprintln!("TERM={term} is not tried, as it has no terminfo entry here");
        }
        is_known
    };
    let optional = ["tmux-256color", "rxvt"].into_iter().filter(is_known);
    ["xterm", "xterm-256color", "screen", "linux", "vt100"].into_iter().chain(optional)
}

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
    for term in terminals() {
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
    for term in terminals() {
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
    for term in terminals() {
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
fn the_rest_of_an_arrow_that_comes_after_its_esc_plays_nothing() {
    for rest in ["[C", "OC"] {
        let home = Home::new();
        let mut window = in_a_hall(&home, ":");
        window.press("L").escape().press(rest).expect("CONTROL").expect_no("Resign");
        assert_steps(&mut window, "l", (0, 1));
        assert_eq!(window.status("Turn"), 1);
    }
}

#[test]
fn esc_and_a_key_in_one_write_are_two_keys_only_where_esc_closes_something() {
    for (key, step) in [("l", (0, 1)), ("\x1bOA", (-1, 0)), ("\x1b[6~", (1, 1))] {
        let home = Home::new();
        let mut window = in_a_hall(&home, "export TERM=screen");
        let together = format!("\x1b{key}");
        assert_does_nothing(&mut window, together.as_bytes());
        assert_steps(window.press("L"), &together, step);
    }
}

#[test]
fn a_terminals_replies_play_no_key() {
    let replies = ["]11;rgb:1818/1818/1818\x1b\\", "P>|XTerm(379)\x1b\\", "[?1;2$y", "[M \x7fk"];
    for term in terminals() {
        let home = Home::new();
        let mut window = in_a_hall(&home, &format!("export TERM={term}"));
        for reply in replies {
            assert_does_nothing(&mut window, format!("\x1b{reply}").as_bytes());
        }
        assert_steps(&mut window, "l", (0, 1));
    }
}

#[test]
fn function_keys_and_modified_keys_can_be_bound_on_every_terminal() {
    let keys = "[keys]\nup = 'F5'\nright = 'Shift-Right'\nleft = 'Ctrl-Left'\ndown = 'Alt-x'";
    for term in terminals() {
        let home = Home::with_settings(keys);
        let mut window = in_a_hall(&home, &format!("export TERM={term}"));
        for (key, step) in [("[15~", (-1, 0)), ("[1;2C", (0, 1)), ("[1;5D", (0, -1)), ("x", (1, 0))]
        {
            assert_steps(&mut window, &format!("\x1b{key}"), step);
        }
    }
}

#[test]
fn another_alphabet_is_noticed_in_any_locale_and_encoding() {
    for letters in ["олд".as_bytes(), b"\xcf\xcc\xc4"] {
        let home = Home::new();
        in_a_hall(&home, "export LANG=C").press(letters).expect("keyboard layout");
    }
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
fn a_paste_that_a_resize_interrupts_is_still_a_paste() {
    let home = Home::new();
    let mut window = in_a_hall(&home, ":");
    window.press("\x1b[200~lll").resize(100, 30).press("jjj\x1b[201~");
    assert_eq!(window.status("Turn"), 0);
    assert_steps(&mut window, "l", (0, 1));
}

#[test]
fn a_ctrl_c_that_is_pasted_after_a_stall_does_not_quit() {
    let home = Home::new();
    let mut window = in_a_hall(&home, ":");
    window.press("\x1b[200~l").press("ll\x03").press("\x1b[201~");
    assert_steps(&mut window, "l", (0, 1));
}

#[test]
fn a_flood_of_escapes_is_survived() {
    let home = Home::new();
    in_a_hall(&home, ":").press("\x1b".repeat(100_000)).quit();
}

#[test]
fn other_mouse_events_do_nothing_and_hold_up_no_signal() {
    for (term, reports) in
        [("xterm", ["<2;5;5m", "<1;5;5M", "<64;5;5M"]), ("screen", ["M#%%", "M!%%", "M`%%"])]
    {
        for report in reports {
            let home = Home::with_settings("mouse = true");
            let mut window = in_a_hall(&home, &format!("export TERM={term}"));
            assert_does_nothing(&mut window, format!("\x1b[{report}").as_bytes());
            window.signal(libc::SIGTERM).expect_exit(0);
        }
    }
}

#[test]
fn an_old_style_click_is_read_as_in_tmux() {
    let home = Home::with_settings("mouse = true");
    assert_steps(&mut in_a_hall(&home, "export TERM=screen"), "\x1b[M '%\x1b[M#'%", (0, 1));
}

#[test]
fn a_large_paste_without_marks_is_survived() {
    let home = Home::new();
    let mut window = in_a_hall(&home, "export TERM=vt100");
    let turns: u32 = cases(300, 3000);
    window.press("hl".repeat(turns as usize / 2)).expect(&format!("Turn {turns}")).kill();
    assert_eq!(home.saved_progress().turns, turns);
}
