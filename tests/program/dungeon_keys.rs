//! The assignment's table of keys, in control mode and in look mode.

use super::harness::{Home, Window};
use crate::testing::cases;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::grid::Pos;

/// Each key with the rows and columns that it moves you by.
const STEPS: [(&str, (i16, i16)); 9] = [
    ("7y", (-1, -1)),
    ("8k", (-1, 0)),
    ("9u", (-1, 1)),
    ("4h", (0, -1)),
    ("5 ", (0, 0)),
    ("6l", (0, 1)),
    ("1b", (1, -1)),
    ("2j", (1, 0)),
    ("3n", (1, 1)),
];
const FREE_WALK: &str = "dungeon --seed 1 --nummon 0";

pub fn in_a_hall(home: &Home, setup: &str) -> Window {
    home.draw_scene(
        "
        <........
        .........
        ....@....
        .........
        ........>",
    );
    home.open_after(setup, "--load scene --nummon 0 --seed 1")
}

/// Checks that `key` takes one turn, and moves you and the cursor by so many rows and columns.
#[track_caller]
pub fn assert_steps(window: &mut Window, key: &str, (down, across): (i16, i16)) {
    let ((row, column), turn) = (window.you(), window.status("Turn"));
    let goal = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
    window
        .press(key)
        .wait_until(&format!("{key:?} to lead to {goal:?}"), |window| window.cursor() == goal);
    assert_eq!((window.you(), window.status("Turn")), (goal, turn + 1), "{key:?}");
}

#[track_caller]
pub fn assert_does_nothing(window: &mut Window, key: &[u8]) {
    let before = (window.text(), window.cursor());
    window.press(key);
    assert_eq!((window.text(), window.cursor()), before, "{}", key.escape_ascii());
}

/// The level's cell at the view's top left, found by matching the screen against the whole level.
#[track_caller]
fn corner_of_view(window: &Window) -> Pos {
    let setup = DungeonSetup { monsters: Some(0), ..DungeonSetup::default() };
    let game = DungeonGame::new(1, setup).unwrap();
    let map = game.view().map;
    let shown: Vec<String> = window.view().iter().map(|row| format!("{row:80}")).collect();
    let matches = |corner: &Pos| {
        (0..).zip(&shown).all(|(y, row)| {
            let is_shown = |(x, glyph)| {
                let tile = map.get(corner.shifted(x, y));
                tile.is_some_and(|tile| glyph == tile.glyph() || glyph == '@')
            };
            (0..).zip(row.chars()).all(is_shown)
        })
    };
    map.area().cells().find(matches).unwrap_or_else(|| panic!("no such place:\n{}", window.text()))
}

#[test]
fn each_key_steps_its_way_at_once() {
    let home = Home::new();
    let mut window = in_a_hall(&home, ":");
    for nth in 0..2 {
        // Each step is followed by its opposite, which keeps you off the walls.
        for (keys, step) in STEPS.into_iter().zip(STEPS.into_iter().rev()).flat_map(<[_; 2]>::from)
        {
            assert_steps(&mut window, &keys[nth..=nth], step);
        }
    }
}

#[test]
fn rock_and_missing_stairs_take_no_turn() {
    let home = Home::new();
    home.draw_scene("<@>");
    let mut window = home.open("--load scene --nummon 0 --seed 1");
    window.press("ykubjn").expect("Rock is in the way");
    window.press(">").expect("no stairs down").press("<").expect("no stairs up");
    assert_eq!((window.you(), window.status("Turn")), ((2, 2), 0));
    window.press("h>").expect("no stairs down").expect("Depth 1");
}

#[test]
fn either_staircase_makes_a_new_level_with_new_monsters() {
    for (column, key, depth) in [(1, "<", 0), (2, ">", 2)] {
        let home = Home::new();
        home.draw_scene("<>@......");
        let mut window = home.open(&format!("--load scene --nummon 3 --pc 1,{column} --seed 1"));
        let before = window.view();
        window.press(key);
        assert_eq!((window.status("Depth"), window.status("Monsters")), (depth, 3));
        assert_eq!(window.cursor(), window.you());
        assert_ne!(window.view(), before);
    }
}

#[test]
fn an_undefined_key_does_nothing_in_either_mode() {
    let defined = b"123456789yuhjklbn <>LQ?@#GX_;VMRTW%|()F&\x03\x10\x1b";
    let home = Home::new();
    let mut window = home.open("dungeon --seed 1");
    for mode in ["", "L"] {
        window.press(mode);
        for key in (0..=u8::MAX).filter(|key| !defined.contains(key) && *key != 0x1a) {
            // The second key keeps three in a row from being taken for Caps Lock or another layout.
            assert_does_nothing(&mut window, &[key, b'z']);
        }
    }
    assert!(home.saves().is_empty());
}

#[test]
fn in_look_mode_no_key_moves_you_or_takes_a_turn() {
    let home = Home::new();
    home.draw_scene("<@>");
    for column in [1, 3] {
        let mut window = home.open(&format!("--load scene --nummon 0 --pc 1,{column} --seed 1"));
        window.expect("CONTROL").press("L").expect("LOOK").expect_no("CONTROL");
        for key in "123456789yuhjklbn <>L@GX_;M".bytes() {
            assert_does_nothing(&mut window, &[key]);
        }
        assert_eq!(window.escape().expect("CONTROL").status("Turn"), 0);
    }
}

#[test]
fn look_mode_moves_the_view_by_at_most_a_window_and_stops_at_the_edges() {
    let home = Home::new();
    let mut window = home.open(FREE_WALK);
    let (start, you) = (window.view(), window.you());
    window.press("L");
    let trips = [("kh", (0, 0)), ("26", (80, 84)), ("84", (0, 0)), ("jl", (80, 84))];
    for &(keys, edge) in cases(&trips[..2], &trips) {
        for key in keys.chars() {
            let (down, across) = STEPS.iter().find(|(keys, _)| keys.contains(key)).unwrap().1;
            loop {
                let from = corner_of_view(&window);
                let to = corner_of_view(window.press(key.to_string()));
                if to == from {
                    break;
                }
                assert_eq!(((to.y - from.y).signum(), (to.x - from.x).signum()), (down, across));
                assert!((to.y - from.y).abs() <= 21 && (to.x - from.x).abs() <= 80);
            }
        }
        assert_eq!(corner_of_view(&window), Pos::new(edge.0, edge.1));
    }
    "1379yubn5 ".bytes().for_each(|key| assert_does_nothing(&mut window, &[key]));
    window.escape();
    assert_eq!((window.view(), window.cursor(), window.status("Turn")), (start, you, 0));
}

#[test]
fn the_view_follows_you_across_the_level() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open(FREE_WALK);
    let first = corner_of_view(&window);
    window.press("X").expect("Nothing to explore");
    assert_eq!(window.cursor(), window.you());
    assert_ne!(corner_of_view(&window), first);
}

#[test]
fn q_quits_in_either_mode() {
    for keys in ["Q", "LQ"] {
        Home::new().open(FREE_WALK).send(keys).expect_exit(0);
    }
}

#[test]
fn a_later_term_rests_with_a_dot_and_lists_monsters_with_m() {
    let home = Home::new();
    let mut window = home.open("dungeon --term S2025 --seed 1 --nummon 1 --save level");
    window.wait_until("the term", |window| window.text().contains("S2025  Depth 1"));
    assert_steps(&mut window, ".", (0, 0));
    window.press("m").wait_until("the list", |window| window.text().contains("nearest first"));
    let checked = home.run("check --rules level").success();
    assert!(checked.contains("sound: S2019 layout"), "{checked}");
}
