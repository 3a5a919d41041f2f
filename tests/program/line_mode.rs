//! Hunt the Wumpus in plain lines.

use super::harness::{EXAMPLE_CAVE, Home};

const MOVES: &str = "m 13\nM 10\nM 20\ns 13 14 4\n";
const TRANSCRIPT: &str = "\
1. You are in room 20. Tunnels lead to 13 16 19
Your move: m 13
2. You are in room 13. Tunnels lead to 12 14 20
There is: a smell a draft
Your move: M 10
That move is invalid. Please retry
Your move: M 20
3. You are in room 20. Tunnels lead to 13 16 19
Your move: s 13 14 4
Wumpus just got whomped. You win!
Exiting...
";

/// What follows the banner, the map and the instructions.
fn dialogue(output: &str) -> &str {
    &output[output.find("1. You are in room").expect(output)..]
}

fn play(input: impl AsRef<[u8]>) -> String {
    dialogue(&Home::new().pipe(EXAMPLE_CAVE, input).success()).to_owned()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place:\n{text}")).1
    });
}

#[test]
fn the_assignments_transcript_comes_out_exactly() {
    let home = Home::new();
    let output = home.pipe(EXAMPLE_CAVE, MOVES).success();
    assert_eq!(dialogue(&output), TRANSCRIPT);
    assert_in_order(&output, &["Hunt the Wumpus", "Seed 1", "______18______", "Hazards", "Moves"]);
    assert!(!output.contains('\x1b'));
    assert!(home.files().is_empty(), "line mode keeps no save and no score");
}

#[test]
#[cfg(unix)]
fn the_transcript_is_the_same_when_typed_at_a_terminal() {
    let home = Home::new();
    let mut window = home.shell(&format!("exec \"$WHOMP\" {EXAMPLE_CAVE} --plain"));
    for (nth, line) in MOVES.lines().enumerate() {
        let has_asked = |text: String| text.matches("Your move:").count() > nth;
        window.wait_until("a prompt", |window| has_asked(window.text())).send(format!("{line}\r"));
    }
    let output = String::from_utf8_lossy(window.expect_exit(0).output()).replace("\r\n", "\n");
    assert_eq!(dialogue(&output), TRANSCRIPT);
    assert!(!output.contains('\x1b'));
}

#[test]
fn scripts_are_read_however_they_were_saved() {
    let utf16 = "\u{feff}".encode_utf16().chain(MOVES.encode_utf16()).flat_map(u16::to_le_bytes);
    for script in [
        MOVES.replace('\n', "\r\n").into_bytes(),
        MOVES.replace('\n', "\r").into_bytes(),
        MOVES.trim_end().into(),
        format!("\u{feff}{MOVES}").into_bytes(),
        utf16.collect(),
    ] {
        assert_eq!(play(script), TRANSCRIPT);
    }
    assert!(play(" MOVE\t13 \nm20\nshoot 13, 14\n").contains("You win!"));
}

#[test]
fn the_cheat_is_free_and_follows_the_arrow() {
    assert_in_order(
        &play("c\nm 13\nm 20\nc\ns 16 17\nc\n"),
        &[
            "\nCheat: move 1, Wumpus 14, pits 1 12, bats 2 3, arrow held\n",
            "\nCheat: move 3, Wumpus 14, pits 1 12, bats 2 3, arrow held\n",
            "\nCheat: move 4, ",
            ", pits 1 12, bats 2 3, arrow 17\n",
        ],
    );
}

#[test]
fn undo_goes_back_from_a_death_to_the_first_move() {
    assert_in_order(
        &play("m 13\nm 12\nm 3\nu\nu\nu\n"),
        &[
            "pit. You lose!\n",
            "seed was 1",
            "The game is over",
            "2. You are in room 13",
            "1. You are in room 20",
            "no move to undo",
        ],
    );
}

#[test]
fn an_arrow_can_come_back_or_be_lost() {
    assert_in_order(&play("s 13 20\n"), &["own arrow", "You lose!\n"]);
    assert_in_order(&play("s 13 12\ns 13\n"), &["can no longer be won", "no arrow"]);
}

#[test]
fn bad_input_costs_no_move() {
    let long = "m ".repeat(5000);
    let texts =
        ["", "xyzzy", "m", "m 21", "m 0", "m 1", "m 13 14", "s", "s 1 2 3 4", "%n%s", &long];
    let bytes: [&[u8]; 2] = [b"\xe9\x80", b"\x1b[2J\x07"];
    for line in texts.map(str::as_bytes).into_iter().chain(bytes) {
        let dialogue = play([line, b"\nm 16\n"].concat());
        assert_in_order(
            &dialogue,
            &["That move is invalid. Please retry", "2. You are in room 16"],
        );
        assert!(!dialogue.contains(['\x1b', '\x07']));
    }
}

#[test]
fn quitting_and_the_end_of_input_both_exit() {
    assert!(play("q\nm 13\n").ends_with("Your move: q\nExiting...\n"));
    assert!(play("").ends_with("Your move: \nExiting...\n"));
}

#[test]
fn the_map_the_instructions_and_the_notes_come_on_request() {
    assert_in_order(&play("p\n?\nn\n"), &["16---------------20", "Hazards:", "Proved safe: 13 16"]);
}

#[test]
fn a_hint_comes_in_steps_or_whole_with_its_reasons() {
    assert_in_order(
        &play("h 1\nh 2\nh3\nh\nh 4\n"),
        &[
            "\nThere is a safe room with something to tell.\n",
            "\nLook at what you sensed in room 20.\n",
            "\nRoom 20 has no smell, draft or flapping, so room 13 has no Wumpus, pit or bats.\n",
            "\nHint: m 13. Room 13 is safe, and has something to tell.\nWhy: Room 20 has no",
            "H takes 1, 2 or 3",
        ],
    );
}

#[test]
fn a_hint_names_and_proves_the_way_to_its_shot() {
    let moves = [3, 12, 13, 20, 13, 14, 4, 5, 1, 2, 10, 2, 1, 5, 6, 7];
    let script = moves.map(|room| format!("m {room}\n")).concat() + "h 3\n";
    assert_in_order(
        &Home::new().pipe("cave --layout 2,19,8,15,17,11", script).success(),
        &[
            "So a shot from room 18 through 19 20 16 cannot miss.\n",
            "So room 9 is safe.\n",
            "So room 18 is safe.\n",
            "A safe way to room 18 leads through rooms 6, 5, 1, 2, 10 and 9.\n",
        ],
    );
}

#[test]
fn every_hint_says_to_undo_a_shot_into_a_pit() {
    let dialogue = play("s 13 12\nh\nh 1\nh 2\nh 3\n");
    assert_eq!(dialogue.matches("Hint: u, until the arrow is out of the pit.").count(), 4);
}

#[test]
fn a_hard_cave_is_dealt_or_refused_with_the_reason() {
    let home = Home::new();
    let words = home.run("sim cave --hard --games 10 --seed 1").success();
    assert!(words.contains("won 10 of 10"), "{words}");
    home.run("cave --hard --layout 20,14,1,12,2,3").assert_refused(2, "not hard");
    home.run("cave --hard --layout 1,2,5,8,3,4").assert_refused(2, "not fair");
    // With one way on from each room, any warning leaves nothing to think about.
    let ring = (1..=20).map(|room| format!("{0},{0},{0}", room % 20 + 1)).collect::<Vec<_>>();
    home.run(&format!("cave --hard --map {}", ring.join(":"))).assert_refused(1, "no hard deal");
}

/// The seed fixes the game, so each hint is asked for by playing it again from the start.
#[test]
fn following_the_hints_wins_a_fair_cave_on_any_map() {
    let home = Home::new();
    for map in ["classic", "mobius", "beads", "torus", "one-way", "random"] {
        let (args, mut script) = (format!("cave --fair --seed 3 --map {map}"), String::new());
        let is_won = (0..80).any(|_| {
            let output = home.pipe(&args, format!("{script}h\n")).success();
            let Some((_, hint)) = output.split_once("\nHint: ") else {
                return output.contains("You win!");
            };
            script += &format!("{}\n", hint.split_once('.').unwrap().0);
            false
        });
        assert!(is_won, "{map}:\n{script}");
    }
}

#[test]
fn a_cave_file_is_read_as_people_type_it_and_shown_as_a_table() {
    let home = Home::new();
    let wrap = |room: u8| (room - 1) % 20 + 1;
    let line =
        |at: u8| format!("{at}: {}, {} {}\r\n\r\n", wrap(at + 1), wrap(at + 10), wrap(at + 19));
    home.write("ring", format!("My cave\r\n{}", (1..=20).map(line).collect::<String>()));
    let output = home.run("cave --map ring --layout 1,5,6,7,8,9 --seed 1").success();
    assert_in_order(&output, &[" 1:  2 11 20\n", "room 1. Tunnels lead to 2 11 20\n"]);

    home.write("short", (1..=19).map(line).collect::<String>());
    home.run("cave --map short").assert_refused(1, "short");
}

#[test]
fn debug_lines_go_to_stderr_and_the_log() {
    let home = Home::new();
    let outcome = home.pipe(&format!("{EXAMPLE_CAVE} --debug --log log"), "s 16\n");
    assert_eq!(dialogue(&outcome.stdout), play("s 16\n"));
    assert_in_order(&outcome.stderr, &["tick 0: you shoot", "tick 0: wumpus rolls"]);
    assert_eq!(home.read("log"), format!("whomp debug log\n{}", outcome.stderr).as_bytes());
}
