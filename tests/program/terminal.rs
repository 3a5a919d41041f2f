//! The terminal survives: its sizes, its kinds, suspension, a panic and being left alone.

use super::dungeon_keys::in_a_hall;
use super::harness::keys::{CTRL_L, CTRL_Z};
use super::harness::{GAMES, Home, Window};
use whomp::dice::Dice;
use whomp::grid::Pos;
use whomp::io::frame::{Colour, Frame, Style};
use whomp::io::key::Input;
use whomp::io::{Terminal, TerminalOptions};

const IN_A_WINDOW: &str = "WHOMP_TEST_IN_A_WINDOW";
const OPTIONS: TerminalOptions = TerminalOptions { colour: true, mouse: true };

#[test]
fn any_size_and_back_loses_nothing() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let mut window = home.open(args);
        let before = (window.press(turn).text(), window.cursor());
        window.resize(120, 40).resize(40, 10).expect("Too small");
        for (columns, rows) in [(79, 24), (80, 22), (1, 1), (2, 100), (500, 1)] {
            window.resize(columns, rows).press(turn.replace("13", "20"));
        }
        window
            .resize(80, 24)
            .wait_until("the same screen", |window| (window.text(), window.cursor()) == before);
        assert_eq!(home.saved_progress().turns, 1, "a key acted on a screen that was hidden");
    }
}

#[test]
fn a_game_can_start_at_one_cell_or_with_no_size_given() {
    for (args, _) in GAMES {
        // The cave's opening must hold still to be compared.
        let home = Home::with_settings("animation = false");
        let usual = home.open(args).text();
        let mut window = home.open_after("stty rows 1 cols 1", args);
        window.resize(80, 24).wait_until("the usual screen", |window| window.text() == usual);
        assert_eq!(home.open_after("stty rows 0 cols 0", args).text(), usual);
        assert_eq!(home.open_after("export LINES=5 COLUMNS=9", args).text(), usual);
    }
}

#[test]
fn with_23_rows_as_in_tmux_only_the_last_row_is_lost() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let (mut full, mut short) = (home.open(args), home.open_after("export TERM=screen", args));
        short.resize(80, 23);
        for keys in [turn, "?"] {
            assert_eq!(short.press(keys).rows(), full.press(keys).rows()[..23]);
        }
    }
}

#[test]
fn every_game_looks_the_same_on_other_terminals() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let usual = home.open(args).press(turn).text();
        for term in ["vt100", "vt220", "linux", "screen", "xterm", "xterm-256color"] {
            let mut window = home.open_after(&format!("export TERM={term} LANG=C"), args);
            window.press(turn).wait_until(term, |window| window.text() == usual).quit();
            assert!(window.output().is_ascii());
        }
    }
}

/// Many terminals that call themselves xterm do not know `Esc [ N b`.
#[test]
fn the_repeat_control_is_never_sent() {
    let home = Home::new();
    let window = home.open_after("export LANG=C", GAMES[1].0);
    let output = String::from_utf8_lossy(window.output());
    let is_a_repeat = |control: &str| control.trim_start_matches(char::is_numeric).starts_with('b');
    assert!(output.contains("..........") && !output.split("\x1b[").any(is_a_repeat));
}

#[test]
fn the_wheel_sends_no_arrows_until_the_game_is_left() {
    let home = Home::new();
    let mut window = home.open("dungeon");
    let last_word = |window: &Window| {
        let output = String::from_utf8_lossy(window.output());
        output.rsplit_once("\x1b[?1007").unwrap().1.chars().find(char::is_ascii_alphabetic)
    };
    assert_eq!(last_word(&window), Some('l'));
    assert_eq!(last_word(window.quit()), Some('r'));
}

#[test]
fn a_step_draws_only_what_changed() {
    let home = Home::new();
    let mut window = in_a_hall(&home, "tty >tty");
    // Curses does not know of this text, so it lasts until its cells are drawn again.
    scribble(&home, "\x1b7\x1b[3;2Hgraffiti\x1b8");
    window.expect("graffiti").press("ll").expect("Turn 2").expect("graffiti");
    let (row, column) = window.you();
    let is_bold = |column| window.screen().cell(row, column).unwrap().bold();
    assert!(is_bold(column) && !is_bold(column - 1));
}

#[test]
fn every_signal_that_ends_a_process_saves_the_game_and_restores_the_terminal() {
    use libc::{SIGALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    for signal in [SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU] {
        let home = Home::new();
        in_a_hall(&home, ":").press("l").signal(signal).expect_exit(0).expect("Saved");
    }
}

#[test]
fn an_unusable_terminal_is_named_and_left_alone() {
    for (call, cause) in [
        ("unset TERM; exec \"$WHOMP\"", "TERM is not set"),
        ("TERM= exec \"$WHOMP\" hunt", "TERM is not set"),
        ("TERM=teletype9 exec \"$WHOMP\" dungeon", "TERM is \"teletype9\""),
        ("TERM=dumb exec \"$WHOMP\" cave", "TERM is \"dumb\", which cannot move the cursor"),
        ("exec \"$WHOMP\" dungeon >/dev/null", "standard output is not one"),
        ("exec \"$WHOMP\" dungeon </dev/null", "standard input is not one"),
    ] {
        let home = Home::new();
        let mut window = home.shell(call);
        let said = String::from_utf8_lossy(window.expect_exit(1).output());
        assert!(said.contains(cause) && said.lines().count() == 1, "{said}");
        assert!(!said.contains('\x1b') && home.files().is_empty());
    }
}

#[test]
fn ctrl_z_gives_the_shell_a_sound_terminal_and_fg_brings_the_game_back() {
    for (args, turn) in GAMES {
        let home = Home::with_settings("mouse = true");
        let job = format!("set -m; \"$WHOMP\" {args}; echo Prompt; read line; fg; exit");
        let mut window = home.open_after(&job, "");
        let before = window.press(turn).text();
        assert!(window.send(CTRL_Z).expect("Prompt").is_restored());
        window.send("\r").wait_until("the game", |window| window.text() == before);
        assert!(window.is_raw() && window.has_mouse() && window.screen().bracketed_paste());
        window.press("?").expect("Help").quit();
    }
}

#[test]
fn a_suspended_game_that_is_sent_sigterm_saves_and_exits_in_the_background() {
    let home = Home::new();
    let (args, turn) = GAMES[1];
    let job = format!("set -m; \"$WHOMP\" {args}; kill %1; bg; wait %1; exit");
    home.open_after(&job, "").press(turn).send(CTRL_Z).expect_exit(0).expect("Saved");
    assert_eq!(home.saved_progress().turns, 1);
}

#[test]
fn a_game_in_the_background_can_be_killed_or_brought_back() {
    let (args, turn) = GAMES[1];
    let in_the_background = |home: &Home, then: &str| {
        let job = format!("set -m; \"$WHOMP\" {args}; bg; echo Prompt; read line; {then}; exit");
        let mut window = home.open_after(&job, "");
        assert!(window.press(turn).send(CTRL_Z).expect("Prompt").is_restored());
        // Long enough for it to have woken, and to have stopped again if it were going to.
        std::thread::sleep(std::time::Duration::from_millis(200));
        window.send("\r");
        window
    };
    in_the_background(&Home::new(), "kill %1; wait %1").expect_exit(0).expect("Saved");
    in_the_background(&Home::new(), "fg").expect("Turn 1").press(turn).expect("Turn 2").quit();
}

/// Writes on the terminal from outside, as `write` or a job in the background would.
fn scribble(home: &Home, text: &str) {
    let tty = String::from_utf8(home.read("tty")).unwrap();
    std::fs::write(tty.trim(), text).unwrap();
}

/// Whether letters now come out as pieces of lines, which the emulator does not keep track of.
fn draws_lines_for_letters(window: &Window) -> bool {
    let output = String::from_utf8_lossy(window.output());
    output.rfind("\x1b(0") > output.rfind("\x1b(B") || output.rfind('\x0e') > output.rfind('\x0f')
}

#[test]
fn ctrl_l_repairs_the_screen_on_every_terminal() {
    for term in ["xterm", "screen", "linux", "vt100", "vt220"] {
        let home = Home::new();
        let mut window = home.open_after(&format!("tty >tty; export TERM={term}"), GAMES[1].0);
        let before = window.text();
        scribble(&home, "\x1b[5;9r\x1b(0\x0e\x1b[7mMessage from root");
        assert!(draws_lines_for_letters(window.expect("from root")));
        window.press(CTRL_L).wait_until(term, |window| window.text() == before);
        assert!(!draws_lines_for_letters(&window), "{term}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn keys_and_signals_arrive_with_over_a_thousand_files_inherited() {
    let home = Home::new();
    let (args, turn) = GAMES[1];
    let open_files = "ulimit -n 1200; for fd in {3..1100}; do eval \"exec $fd</dev/null\"; done";
    let job = format!("exec bash -c '{open_files}; exec \"$WHOMP\" {args}'");
    let mut window = home.open_after(&job, "");
    window.press(turn).expect("Turn 1").signal(libc::SIGTERM).expect_exit(0).expect("Saved");
}

/// Runs the calling test again in a window, where it has a terminal of its own to open.
fn rerun_in_a_window(home: &Home, test: &str) -> Window {
    let this = std::env::current_exe().unwrap();
    home.shell(&format!("{IN_A_WINDOW}=1 exec '{}' --nocapture {test}", this.display()))
}

/// The game has no way to panic on request.
#[test]
fn a_panic_restores_the_terminal_and_its_message_is_seen() {
    if std::env::var_os(IN_A_WINDOW).is_some() {
        let mut terminal = Terminal::open(OPTIONS).unwrap();
        terminal.show(Frame::default());
        panic!("the roof fell in");
    }
    let home = Home::new();
    let mut window = rerun_in_a_window(&home, "a_panic_restores");
    assert!(window.expect_exit(101).shows("\nthe roof fell in\n"), "{}", window.text());
    assert!(String::from_utf8_lossy(window.output()).contains("\x1b[?1049h"), "it never opened");
}

#[test]
fn every_style_arrives_whatever_came_before_it() {
    use Colour::*;
    let colours = [Red, Plain, Green, Yellow, Blue, Magenta, Cyan].map(Style::of);
    let styles = colours.map(|style| [style.bold(), style, style.reverse()]).concat();
    if std::env::var_os(IN_A_WINDOW).is_some() {
        let (mut terminal, mut frame) = (Terminal::open(OPTIONS).unwrap(), Frame::default());
        (0..).zip(&styles).for_each(|(y, &style)| frame.put(Pos::new(40, y), '@', style));
        frame.write(Pos::new(0, 23), "drawn", Style::PLAIN);
        terminal.show(frame);
        while terminal.read(None) == Input::Nothing {}
        return;
    }
    let home = Home::new();
    let mut window = rerun_in_a_window(&home, "every_style_arrives");
    let screen = window.glimpse("drawn").screen();
    for (row, style) in (0..).zip(styles) {
        let cell = screen.cell(row, 40).unwrap();
        let number = if let vt100::Color::Idx(number) = cell.fgcolor() { number } else { 0 };
        assert_eq!((cell.contents(), cell.underline()), ("@", false));
        assert_eq!(
            (number, cell.bold(), cell.inverse()),
            (style.colour as u8, style.bold, style.reverse)
        );
    }
}

/// Frames of wide, narrow and accented text, written over each other and over the edges.
fn frames_of_mixed_text() -> Vec<Frame> {
    let words = ["木靴", "古い木の靴", "Tom’s", "Việt", "Vie\u{323}\u{302}t", "a", "  "];
    let mut dice = Dice::new(1);
    let mut frames = Vec::new();
    let mut frame = Frame::default();
    for number in 0..30 {
        for _ in 0..40 {
            let x = dice.pick(&Vec::from_iter(-2..80)).unwrap();
            let y = dice.pick(&[1, 2, 3]).unwrap();
            frame.write(Pos::new(x, y), dice.pick(&words).unwrap(), Style::PLAIN);
        }
        frame.write(Pos::new(0, 0), &format!("Frame {number}."), Style::PLAIN);
        frames.push(frame.clone());
    }
    frames
}

#[test]
fn text_of_any_width_arrives_in_its_columns() {
    if std::env::var_os(IN_A_WINDOW).is_some() {
        let mut terminal = Terminal::open(OPTIONS).unwrap();
        for frame in frames_of_mixed_text() {
            terminal.show(frame);
            assert!(matches!(terminal.read(None), Input::Key(_)));
        }
        return;
    }
    let home = Home::new();
    let mut window = rerun_in_a_window(&home, "text_of_any_width");
    for frame in frames_of_mixed_text() {
        let wanted = frame.to_string();
        window.watch(&wanted, |window| window.text() + "\n" == wanted).send("n");
    }
    window.expect_exit(0);
}

#[test]
fn no_colour_vanishes_on_a_light_or_a_dark_background() {
    use vt100::Color;
    for (args, turn) in GAMES.into_iter().chain([("dungeon", "M"), ("", "x")]) {
        let home = Home::new();
        let mut window = home.open(args);
        let screen = window.press(turn).screen();
        for cell in (0..24).flat_map(|row| (0..80).filter_map(move |x| screen.cell(row, x))) {
            assert!(matches!(cell.fgcolor(), Color::Default | Color::Idx(1..=6)), "{args}");
            // Only green, yellow and cyan are ever put on black, and they are when highlighted.
            let is_pale = matches!(cell.fgcolor(), Color::Idx(2 | 3 | 6));
            let is_on_black = cell.bgcolor() == Color::Idx(0);
            assert!(cell.bgcolor() == Color::Default || is_pale && is_on_black, "{args}");
            assert!(is_on_black || !(is_pale && cell.inverse()), "{args}");
        }
    }
}

#[test]
fn a_users_own_text_is_shown_as_far_as_the_locale_allows() {
    let home = Home::with_settings("\"é’木e\u{302}%n\\u0000\\n\u{202e}\" = true");
    home.open("dungeon").expect("no setting \"é’木e\u{302}%n???\"");
    home.open_after("export LANG=C", "dungeon").expect("no setting \"????e%n???\"");
}

#[test]
fn each_games_help_fits_one_screen() {
    for (args, _) in GAMES {
        Home::new().open(args).resize(80, 23).press("?").expect("Any key goes back");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_game_never_wakes() {
    let wakings = |window: &Window| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", window.pid())).unwrap();
        status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
    };
    let home = Home::new();
    let others = [("", "x"), ("dungeon", "L"), ("hunt", "?"), (GAMES[2].0, "m 13\rm 12\r")];
    let mut windows = Vec::new();
    for (args, keys) in GAMES.into_iter().chain(others) {
        windows.push(home.open(args));
        windows.last_mut().unwrap().press(keys);
    }
    // Any animation must end, and then a whole second passes in which nothing is run.
    let is_still = (0..30).any(|_| {
        let before: Vec<String> =
            windows.iter_mut().map(|window| wakings(window.settle())).collect();
        std::thread::sleep(std::time::Duration::from_secs(1));
        windows.iter().map(wakings).eq(before)
    });
    assert!(is_still);
}
