//! The quest in a terminal: its cheats and their marks, its keys, and a user's own files.

use super::harness::{Home, Window};

const ALONE: &str = "quest --seed 1 --nummon 0";
const STILL: &str = "animation = false\ntips = false";

fn floor_in_view(window: &Window) -> usize {
    window.view().concat().matches('.').count()
}

/// Resigns, and gives the line of the score.
fn score(home: &Home, window: &mut Window) -> String {
    window.press("R\t").expect("You resigned.").quit();
    home.run("scores").success().lines().last().unwrap().into()
}

#[test]
fn lifting_the_fog_asks_first_and_marks_the_score() {
    for (answer, is_lifted) in [("\t", true), ("f", false)] {
        let home = Home::with_settings(STILL);
        let mut window = home.open(ALONE);
        let in_the_fog = floor_in_view(window.press(" "));
        window.press("f").expect("That marks your score").press(answer);
        assert_eq!(floor_in_view(&window) > in_the_fog, is_lifted);
        assert_eq!(score(&home, &mut window).contains("cheat"), is_lifted);
    }
}

#[test]
fn under_the_courses_rules_the_fog_lifts_at_once() {
    let home = Home::with_settings(STILL);
    let mut window = home.open("quest --course --seed 1");
    window.expect("HP 1000/1000").press("f").expect("The fog lifts.");
    window.press("f").expect("The fog returns.");
}

#[test]
fn the_course_plays_a_loaded_level_in_its_term_and_keeps_both_in_a_save() {
    let home = Home::with_settings(STILL);
    let mut dungeon = home.open("dungeon --term S2025 --seed 4 --nummon 0 --save level");
    let (level, you) = (dungeon.view(), dungeon.you());
    dungeon.press("R\t").quit();

    let mut window = home.open("quest --course --term s2025 --load level --seed 9 --nummon 0");
    window.expect("never balanced").press("f");
    let is_rock = |rows: &[String]| Vec::from_iter(rows.concat().chars().map(|cell| cell == ' '));
    assert_eq!((is_rock(&window.view()), window.you()), (is_rock(&level), you));
    window.quit();

    home.write("level", "");
    let mut window = home.open("continue");
    window.press(".").expect("Turn 1").press("L").expect("t describe it").escape();
    score(&home, &mut window);
    assert!(
        home.run("scores --json").success().contains("--course --term S2025 --nummon 0 --load")
    );
    assert!(home.run("replay --check --json").success().contains("by-hand"));
}

#[test]
fn yellow_stands_on_black_and_what_you_remember_is_quieter_than_what_you_see() {
    use vt100::Color::Idx;
    let home = Home::with_settings(STILL);
    home.write(
        "m.txt",
        "RLG327 MONSTER DESCRIPTION 1\nBEGIN MONSTER\nNAME yak\nSYMB Y\nCOLOR YELLOW\nDESC\n.\n\
         SPEED 1\nHP 9\nDAM 0\nABIL SMART\nEND\n",
    );
    let mut window = home.open("quest --course --term S2025 --seed 1 --nummon 1 --monsters m.txt");
    let (row, column) = window.press("f").find("Y").unwrap();
    let yak = window.screen().cell(row, column).unwrap();
    assert_eq!((yak.fgcolor(), yak.bgcolor()), (Idx(3), Idx(0)));

    let screen = window.press("fgr").screen();
    let cells = (1..22).flat_map(|row| (0..80).filter_map(move |x| screen.cell(row, x)));
    let remembered =
        Vec::from_iter(cells.filter(|cell| cell.contents() == "." && cell.fgcolor() == Idx(4)));
    assert!(!remembered.is_empty() && remembered.iter().all(|cell| !cell.bold()));
}

#[test]
fn teleporting_goes_to_the_cursor_or_anywhere_and_marks_the_score() {
    let home = Home::with_settings(STILL);
    let mut window = home.open(ALONE);
    let (row, column) = window.press(" ").you();
    window.press("gll").expect("TELEPORT").escape();
    assert_eq!(window.you(), (row, column));
    assert_eq!(window.press("gllg").you(), (row, column + 2));
    assert_ne!(window.press("gr").you(), (row, column + 2));
    assert!(score(&home, &mut window).contains("cheat"));
}

#[test]
fn the_autopilot_plays_until_a_key_and_marks_the_score() {
    let home = Home::with_settings(STILL);
    let mut window = home.open("quest --seed 1");
    window.send("@").glimpse("You take").press("x").expect("The autopilot is off.");
    assert!(score(&home, &mut window).contains("autopilot"));
}

#[test]
fn slots_keep_their_letters_whatever_those_are_bound_to() {
    let home =
        Home::with_settings("[keys]\nup = \"e\"\nequipment = \"z\"\nhelp = \"a\"\nuse = \"q\"");
    let mut window = home.open(ALONE);
    window.expect_no("settings.toml").expect("z equipment");
    window.press("z").expect("Your equipment").press("a").expect("You wear nothing there.");
}

#[test]
fn a_resumed_game_has_its_pack_and_its_own_descriptions() {
    let home = Home::with_settings(STILL);
    home.write(
        "hats.txt",
        "RLG327 OBJECT DESCRIPTION 1\nBEGIN OBJECT\nNAME %s {quit} hat\nTYPE HELMET\nCOLOR BLACK\n\
         DESC\nSmart.\n.\nHIT 0\nDAM 0\nDODGE 0\nDEF 2\nWEIGHT 0\nSPEED 0\nATTR 0\nVAL 0\nEND\n",
    );
    let mut window = home.open(&format!("{ALONE} --objects hats.txt"));
    window.press("X").press("w0").expect("You equip the %s {quit} hat.").quit();
    home.write("hats.txt", "");
    home.open("continue").press("e").expect("] %s {quit} hat").press("e").expect("Smart.");
}

#[test]
fn the_weapon_picked_from_the_rack_is_in_hand_and_is_not_destroyed_unasked() {
    let home = Home::with_settings(STILL);
    let mut window = home.open(ALONE);
    window.press("X").expect("Take which weapon?").press("a").expect("You equip");
    window.press("ta").expect("You take off").press("x1").expect("for good?").escape();
    window.press("i").expect("reach");
}

#[test]
fn an_arrow_key_moves_through_a_menu_and_does_not_close_it() {
    let home = Home::with_settings(STILL);
    let mut window = home.open(ALONE);
    window.press("d\x1b[B").expect("Drop what?").press("\r").expect("You drop");
}

#[test]
fn a_score_names_the_killer() {
    let home = Home::new();
    let fields =
        "NAME Reaper\nSYMB R\nCOLOR RED\nDESC\n.\nSPEED 255\nHP 1\nDAM 9999\nABIL BOSS TELE PASS";
    home.write("m.txt", format!("RLG327 MONSTER DESCRIPTION 1\nBEGIN MONSTER\n{fields}\nEND\n"));
    let mut window = home.open("quest --course --term S2025 --seed 1 --monsters m.txt");
    window.expect("HP").press(" ").expect("You lose!").press(" ");
    window.expect("Reaper killed you").quit();
    let scores: serde_json::Value =
        serde_json::from_str(&home.run("scores --json").success()).unwrap();
    assert_eq!((&scores[0]["killer"], &scores[0]["deepest"]), (&"Reaper".into(), &1.into()));
}
