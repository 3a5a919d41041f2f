//! The settings file and `NO_COLOR`.

use super::dungeon_keys::{assert_does_nothing, assert_steps, in_a_hall};
use super::harness::{EXAMPLE_CAVE, Home, Window};

fn has_colour(window: &Window) -> bool {
    let mut cells =
        (0..24).flat_map(|row| (0..80).filter_map(move |x| window.screen().cell(row, x)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
}

#[test]
fn rebound_keys_act_and_are_the_ones_named() {
    let home = Home::with_settings(include_str!("../samples/settings-1.toml"));
    let mut window = in_a_hall(&home, ":");
    for (key, step) in [("n", (1, 0)), ("e", (-1, 0)), ("i", (0, 1)), (".", (0, 0)), ("4", (0, -1))]
    {
        assert_steps(&mut window, key, step);
    }
    window.expect("hnei move").expect("Ctrl-X explore").press("?").expect("n 2 Down");
}

#[test]
fn keys_with_long_names_stay_in_line_on_the_help_page() {
    let keys = "[keys]\nleft = [\"Ctrl-Shift-Left\", \"Backspace\"]\nexplore = \"Ctrl-Shift-Up\"";
    let home = Home::with_settings(keys);
    let mut window = in_a_hall(&home, ":");
    window.press("?").expect("Ctrl-Shift-Left Backspace").expect("Ctrl-Shift-Up X  explore");
    let column = |help| (0..24).find_map(|row| window.row(row).find(help)).expect(help);
    let columns = ["  move left", "  go down stairs", "  go up stairs", "  explore"].map(column);
    assert_eq!(columns, [columns[0]; 4]);
}

#[test]
fn a_command_whose_key_is_taken_gets_a_function_key_and_can_be_given_another() {
    let quest = "quest --seed 1 --nummon 0";
    let home = Home::with_settings("[keys]\nup = 'e'");
    home.open(quest).expect_no("settings.toml").press("\x1b[20~").expect("Your equipment");
    let home = Home::with_settings("[keys]\nup = 'e'\nequipment = 'Alt-e'");
    home.open(quest).expect_no("settings.toml").press("\x1be").expect("Your equipment");
}

#[test]
fn ctrl_c_quits_whatever_is_bound() {
    let home = Home::with_settings("[keys]\nrest = [\"Q\", \"Ctrl-C\"]");
    let mut window = in_a_hall(&home, ":");
    assert_steps(&mut window, "Q", (0, 0));
    window.quit();
}

#[test]
fn look_mode_can_be_left_whatever_is_bound_and_a_key_can_be_unbound() {
    let home = Home::with_settings("[keys]\nrest = \"Esc\"\nautopilot = []");
    let mut window = in_a_hall(&home, ":");
    window.expect("line 2: cancel keeps Esc").press("L").escape().expect("CONTROL");
    assert_does_nothing(&mut window, b"@");
    assert_eq!(window.status("Turn"), 0);
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_rest_still_counts() {
    let home = Home::with_settings("mouse = true\ncolour = = 3\n[keys]\nrest = \"z\"\nfly = \"f\"");
    let mut window = in_a_hall(&home, ":");
    assert!(window.row(0).contains("settings.toml line 2: ") && window.has_mouse());
    assert_does_nothing(&mut window, b"f");
    assert_steps(&mut window, "z", (0, 0));
    window.quit().expect("line 2: ").expect("line 5: \"fly\" is not a command");
    for args in ["", "hunt", "cave"] {
        home.open(args).expect("settings.toml line 2: ");
    }
}

#[test]
fn colour_can_be_refused_and_the_file_has_the_last_word() {
    for (setup, toml, expected) in [
        (":", "", true),
        ("export NO_COLOR=", "", true),
        ("export NO_COLOR=1", "", false),
        (":", "colour = false", false),
        ("export NO_COLOR=1", "colour = true", true),
    ] {
        let home = Home::with_settings(toml);
        assert_eq!(has_colour(&in_a_hall(&home, setup)), expected, "{setup} {toml}");
    }
}

#[test]
fn without_animation_a_splash_is_its_last_picture() {
    let (still, moving) = (Home::with_settings("animation = false"), Home::new());
    let last = still.open(EXAMPLE_CAVE).press("m 13\rm 12\r").text();
    let mut window = moving.open(EXAMPLE_CAVE);
    window.press("m 13\rm 12\r").wait_until("the last picture", |window| window.text() == last);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn the_xdg_folders_are_honoured() {
    let home = Home::new();
    home.write("etc/whomp/settings.toml", "[keys]\nrest = \"z\"");
    let setup = "export XDG_CONFIG_HOME=\"$HOME/etc\" XDG_DATA_HOME=\"$HOME/var\"";
    in_a_hall(&home, setup).press("z").quit();
    assert!(home.only_save().starts_with(home.path("var/whomp")));
}
