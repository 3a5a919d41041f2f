//! Run, explore, travel, the cursor, the lists, the map, the fog and the mouse.

use super::harness::keys::{left_click, right_click};
use super::harness::{Home, Window};
use whomp::course::file::DungeonFile;
use whomp::game::{Game, Move};
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::grid::Dir;

const TWO_ROOMS: &str = "
    <....
    .@...#######
    .....      #    .....
               #####....>
                    .....       ...";
const START: (u16, u16) = (3, 2);
const STAIRS_DOWN: (u16, u16) = (5, 21);

fn in_two_rooms(home: &Home, args: &str) -> Window {
    home.draw_scene(TWO_ROOMS);
    home.open(&format!("--load scene --nummon 0 {args} --seed 1"))
}

/// A monster far down a corridor, and the turn on which it is first close if you walk towards it.
fn far_from_a_monster(home: &Home) -> (Window, i32) {
    home.draw_scene(&format!("<>@{}..", "#".repeat(60)));
    let file = DungeonFile::parse(&home.read("scene")).unwrap();
    let setup = DungeonSetup {
        level: Some(file.level()),
        you: file.you(),
        monsters: Some(1),
        ..DungeonSetup::default()
    };
    let mut game = DungeonGame::new(1, setup).unwrap();
    while game.view().close().next().is_none() {
        game.act(&Move::Step(Dir::East)).unwrap();
    }
    (home.open("--load scene --nummon 1 --seed 1"), game.progress().turns as i32)
}

#[test]
fn a_run_follows_a_corridor_and_says_why_it_stops() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "");
    window.press("G").expect("Run which way?").escape().expect_no("Run which way?");
    assert_eq!(window.press("Gl").expect("a room opens here").you(), (5, 17));
    assert_eq!(window.press("Gl").expect("there are stairs here").you(), STAIRS_DOWN);
    window.press("Gl").expect("rock is in the way");
}

#[test]
fn travel_goes_to_stairs_a_room_or_a_cell() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "");
    for (keys, goal) in [("_>", STAIRS_DOWN), ("_hhk\t", (4, 19)), ("_<", (2, 1))] {
        assert_eq!(window.press(keys).expect("You have arrived").you(), goal);
    }
    let centre = window.press("_ ").cursor();
    assert_eq!(window.press("\t").expect("You have arrived").you(), centre);
}

#[test]
fn travel_to_a_place_out_of_reach_says_so_and_takes_no_turn() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "");
    window.press(format!("_jjj{}", "l".repeat(28))).expect("3 south, 28 east: room floor");
    assert_eq!(window.press("\t").expect("no way there").status("Turn"), 0);
}

#[test]
fn exploring_ends_with_the_reason() {
    let home = Home::new();
    in_two_rooms(&home, "").press("X").expect("every room that you can reach");
    in_two_rooms(&home, "--fog").press("X").expect("seen all that you can reach").expect("....>");
}

#[test]
fn the_fog_hides_what_is_far_and_remembers_what_was_seen() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "--fog");
    assert_eq!(window.view()[2..5], [" .@...##", " .....", ""]);
    assert_eq!(window.press("M").find(">"), None);
    window.escape().press("_>").expect("no way there");
    assert_eq!(window.you(), START, "travel must not plan over unseen cells");
    window.press("Gl").expect("a room opens here").expect("<....");
}

#[test]
fn any_key_stops_a_trip_and_does_nothing_else() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "");
    window.press("_>L").expect("you pressed a key").expect("CONTROL");
    assert_eq!(window.status("Turn"), 1);
}

#[test]
fn a_run_stops_when_a_monster_comes_close() {
    let home = Home::new();
    let (mut window, turn) = far_from_a_monster(&home);
    assert_eq!(window.press("Gl").expect("is close").status("Turn"), turn);
}

#[test]
fn keys_typed_ahead_are_dropped_when_a_monster_comes_close() {
    let home = Home::new();
    let (mut window, turn) = far_from_a_monster(&home);
    assert_eq!(window.press("l".repeat(100)).expect("MONSTER CLOSE").status("Turn"), turn);
    assert_eq!(window.press("h").status("Turn"), turn + 1);
}

#[test]
fn a_quit_that_was_typed_ahead_is_not_dropped() {
    let home = Home::new();
    let (mut window, turn) = far_from_a_monster(&home);
    window.send("l".repeat(100) + "Q").expect_exit(0);
    assert_eq!(home.saved_progress().turns as i32, turn);
}

#[test]
fn the_cursor_and_the_list_put_monsters_into_words() {
    let home = Home::new();
    let (mut window, _) = far_from_a_monster(&home);
    window.press(";").expect("Here: you, on room floor").press("l").expect("1 east: a corridor");
    let monster = window.press("\t").expect("(speed ").row(0);
    assert!(window.cursor().1 > 60);
    window.press("\t").expect("1 west: stairs down").escape();
    assert_eq!(window.cursor(), window.you());
    assert_eq!(window.press("V").expect("Monsters, nearest first").row(1).trim(), monster);
    assert_eq!(window.press(" ").status("Turn"), 0);
}

#[test]
fn the_map_shows_the_whole_level_and_can_be_travelled_from() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("--seed 1 --nummon 0");
    let close_up = window.view();
    window.press("M").expect(" MAP ");
    assert!(["<", ">"].iter().all(|glyph| window.find(glyph).is_some()));
    assert_eq!(window.cursor(), window.you());
    assert_eq!(window.press("M").view(), close_up);
    window.press("M>").expect("You have arrived").press(">").expect("Depth 2");
}

#[test]
fn the_mouse_is_off_unless_asked_for() {
    let home = Home::new();
    let mut window = in_two_rooms(&home, "");
    assert!(!window.has_mouse());
    assert_eq!(window.press(left_click(STAIRS_DOWN)).status("Turn"), 0);
}

#[test]
fn the_mouse_describes_and_travels() {
    let home = Home::with_settings("mouse = true");
    let mut window = in_two_rooms(&home, "");
    assert!(window.has_mouse());
    window.press(right_click(STAIRS_DOWN)).expect("2 south, 19 east: stairs down");
    assert_eq!(window.press(left_click((2, 3))).you(), (2, 3));
    assert_eq!(window.press(left_click(STAIRS_DOWN)).expect("You have arrived").you(), STAIRS_DOWN);
    window.quit();
}
