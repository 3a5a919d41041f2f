//! Advice, warnings and questions: following the screen must never be what kills you.

use crate::game::Game;
use crate::games::quest::rules::tests::{course, first_rules, full, scene_by};
use crate::games::quest::screen::fight::{REST, fighting_action};
use crate::io::key::{Input, Key};
use crate::ui::tests::Player;

const ROOM: &str = "
    .......
    ..@a...
    .......";
const FIREBALL: &str = "NAME wand; TYPE WAND; DAM 25+4d8; ATTR 9";
const TONIC: &str = "NAME tonic; TYPE FLASK; DAM 5+1d6";
const ELIXIR: &str = "NAME elixir; TYPE FLASK; DAM 45+3d10";
const COFFEE: &str = "NAME coffee; TYPE FLASK; SPEED 10; ATTR 10";

fn press(player: &mut Player, key: Key) {
    player.0.handle(&Input::Key(key));
}

fn key_row(player: &mut Player) -> String {
    player.rows("", 23..24)
}

#[test]
fn a_ball_is_first_aimed_clear_of_you_and_asks_before_it_burns_you() {
    let mut player = Player::of(full(ROOM, &["HP 900"], &[FIREBALL]).carrying([0]).with_health(28));
    player.sees("SS", "You hit the it for");
    player.sees("", "HP 28/100");
    player.sees("Sh", "The ball would hurt you too");
    player.sees("S", "burn you for 29-57, and you may DIE");
    player.sees("S", "HP 28/100");
    player.sees("ShS\t", "You lose!");
}

#[test]
fn a_ball_aimed_at_a_wall_neither_hurts_nor_names_what_is_behind_it() {
    let quest = full("@..Xa", &["NAME imp; SPEED 1"], &[FIREBALL]).carrying([0]);
    let mut player = Player::of(quest);
    player.sees("a0lllS\t", "A ball bursts.");
    player.sees_no("", "imp");
    player.sees("f\tm", "imp 100/100");
}

#[test]
fn a_second_flask_adds_to_the_first() {
    let mut player = Player::of(full("@.", &[], &[COFFEE]).carrying([0]).with_flask(0, 5));
    player.sees("a0", "Speed 30");
}

#[test]
fn what_a_monster_ruins_is_said_to_have_lain_on_the_floor() {
    let quest = full("@..0a", &["NAME troll; ABIL SMART DESTROY"], &["NAME axe; TYPE WEAPON"]);
    Player::of(quest.wearing([0])).sees(" ", "The troll ruins the axe that lay on the floor.");
}

#[test]
fn aiming_remembers_its_target_and_its_missile() {
    let monsters = ["NAME near; SPEED 1", "NAME far; SYMB b; SPEED 1"];
    let objects = ["NAME wand; TYPE WAND; DAM 1; ATTR 9", "TYPE AMMUNITION; ATTR 9", "TYPE RANGED"];
    let mut player =
        Player::of(full("a..@....b", &monsters, &objects).carrying([0, 1]).wearing([2]));
    player.sees("S", "Fire the {thing} where?");
    player.sees(" \tS", "You hit the far for 1.");
    player.sees("SS", "You hit the far for 1.");
}

#[test]
fn the_key_row_offers_the_best_healing_or_an_escape_if_that_is_not_enough() {
    let objects = [TONIC, ELIXIR, "TYPE SCROLL; SPEED 1"];
    let offer = |monster| {
        key_row(&mut Player::of(full(ROOM, &[monster], &objects).carrying(0..3).with_health(15)))
    };
    assert!(offer("DAM 30").starts_with("a1 heal 48-75"));
    assert!(offer("DAM 90").starts_with("a2 escape"));
}

#[test]
fn with_no_healing_the_key_row_offers_whatever_is_sure_to_save_you() {
    let objects = ["TYPE SCROLL; DAM 5", "TYPE SCROLL; DAM 25", FIREBALL];
    let offer = |rows: &[u16]| {
        let quest = full(ROOM, &["HP 20; DAM 30"], &objects).carrying(rows.iter().copied());
        key_row(&mut Player::of(quest.with_health(15)))
    };
    assert!(offer(&[0, 1]).starts_with("a1 blast"));
    assert!(offer(&[0, 2]).starts_with("a1 fire"));
    assert!(offer(&[0]).contains(" back away") && !offer(&[0]).contains("a0"));
}

#[test]
fn the_key_row_offers_the_best_weapon() {
    let weapons = ["TYPE WEAPON; DAM 4", "TYPE WEAPON; DAM 20", "TYPE WEAPON; DAM 9"];
    Player::of(full(ROOM, &["DAM 1"], &weapons).carrying(0..3)).sees("", "w1 take up a weapon");
    Player::of(full("@.", &[], &weapons).wearing([0]).carrying([2, 1])).sees("", "w1 wear");
}

#[test]
fn on_stairs_that_heal_no_food_is_offered_or_eaten_unasked() {
    let mut player =
        Player::of(full("@>", &[], &["TYPE FOOD; DAM 20"]).carrying([0]).with_health(25));
    player.sees("", "a0 heal 20");
    player.sees("l", "> go down and heal");
    player.sees_no("", "a0 heal");
    player.sees("a0", "These stairs heal you for nothing.");
}

#[test]
fn a_preview_weighs_every_way_to_use_a_thing() {
    let objects =
        ["TYPE RING; DEF 5", "TYPE RING; DEF 1", "TYPE RING; DEF 3", "TYPE HELMET FOOD; DAM 7"];
    let mut player = Player::of(full("@.", &[], &objects).wearing([0, 1]).carrying([3, 2]));
    player.sees("w", "best in l: defence +2");
    player.sees("i", "damage 7; or");
    player.sees("0", "w wear a use");
}

#[test]
fn the_last_turn_of_a_speed_flask_is_judged_by_the_speed_without_it() {
    let quest = full("@a", &["SPEED 20; DAM 0+1d60"], &[COFFEE]).carrying([0]).with_health(100);
    for (turns_left, is_mortal) in [(1, false), (0, true)] {
        let mut player = Player::of(quest.clone().with_flask(0, turns_left));
        assert_eq!(player.reads("").contains("NEXT TURN MAY KILL"), is_mortal);
    }
}

#[test]
fn armour_that_would_slow_you_to_death_is_asked_about() {
    let mut player = Player::of(full(ROOM, &["DAM 30"], &["TYPE ARMOR; WEIGHT 70"]).carrying([0]));
    player.sees("w0", "could cost you 150 health, and KILL you");
    player.sees("w", "Turn 0");
}

#[test]
fn the_risk_counts_every_attacker() {
    let mut player = Player::of(full("a@a.a", &["DAM 10"], &[]));
    player.sees("", "Risk 20");
    player.sees("", "later turns risk 30");
}

#[test]
fn nothing_moves_you_by_itself_where_the_fighting_key_would_not() {
    for (health, monster) in [(15, "DAM 1; SPEED 1"), (100, "DAM 100; SPEED 1")] {
        for keys in ["\t", ">", "Gl", "X", "oa"] {
            let quest = full("@.0>a.......", &[monster], &[]).with_health(health);
            let mut player = Player::of(quest);
            player.sees(keys, "by hand.");
            player.sees("", "Turn 0");
        }
    }
}

#[test]
fn a_step_into_reach_of_a_killing_blow_is_asked_about() {
    let mut player = Player::of(full("@.a", &["DAM 60"], &[]).with_health(50));
    player.sees("l", "There the next turn could cost you 60 health");
    player.sees("l", "Turn 0");
    player.sees("l\t", "You lose!");
}

#[test]
fn nothing_of_yours_is_lost_or_wasted_unasked() {
    let objects = [COFFEE, ELIXIR, "TYPE SCROLL; DAM 9", "TYPE SCROLL", FIREBALL];
    let quest = scene_by(first_rules(), "@....", &[], &objects)
        .carrying(0..5)
        .with_health(95)
        .with_flask(0, 5);
    for (keys, question) in [
        ("x1", "Destroy the elixir for good?"),
        ("a0", "That ends your last flask, which has 5 turns left."),
        ("a1", "It heals 48-75, and you lack only 5."),
        ("a2", "No monster is in sight."),
        ("a3", "You know this level already."),
        ("a4lllS", "The ball would catch no monster"),
    ] {
        let mut player = Player::of(quest.clone());
        let pack = player.rows("i", 1..11);
        player.sees(&format!("Z{keys}"), question);
        assert_eq!(player.rows("Zi", 1..11), pack, "{keys}");
        assert_ne!(player.rows(&format!("Z{keys}\ti"), 1..11), pack, "{keys}");
    }
}

#[test]
fn the_course_asks_only_before_destroying_an_artifact() {
    let objects = ["TYPE RING", "TYPE RING; ART TRUE"];
    let mut player = Player::of(course("@.", &[], &objects).carrying([0, 1]));
    player.sees("x0", "You destroy");
    player.sees("x1", "There is no other.");
}

#[test]
fn a_panel_counts_the_monsters_that_it_has_no_room_for() {
    let mut player = Player::of(full("aaaaaaaaa\n....@....\naaaaaaaaa", &["DAM 0"], &[]));
    player.0.resize((120, 50));
    let screen = player.types("");
    let listed = screen.matches("a it 100/100").count() - 1;
    assert!(screen.contains(&format!("and {} more", 18 - listed)), "{screen}");
}

#[test]
fn both_stairs_keys_walk_to_their_stairs() {
    Player::of(full("<..@", &[], &[])).sees("<", "< go up");
    Player::of(full("<..@", &[], &[])).sees(">", "You know of no way to stairs down.");
}

#[test]
fn the_arrows_move_through_a_menu_and_enter_picks() {
    let mut player = Player::of(full("@.", &[], &[TONIC, ELIXIR]).carrying([0, 1]));
    player.types("d");
    for key in [Key::Down, Key::Left, Key::Down, Key::Down, Key::Up, Key::Enter] {
        press(&mut player, key);
    }
    player.sees("", "You drop the elixir.");
}

#[test]
fn objects_are_listed_in_words_and_can_be_travelled_to() {
    let mut player = Player::of(full("1.@...\n.....0", &[], &[TONIC, ELIXIR]));
    player.sees("o", "a 2W ! elixir");
    player.sees("", "b 1S 3E ! tonic heals 6-11");
    player.sees("b", "You take the tonic");
}

#[test]
fn a_long_list_says_so_and_scrolls() {
    let mut player = Player::of(full("000000000\n0000@0000\n000000000", &[], &[TONIC]));
    player.sees("o", "1-16 of 26.");
    press(&mut player, Key::Up);
    player.sees("", "11-26 of 26.");
}

#[test]
fn the_fighting_key_waits_for_the_first_blow_but_not_for_ever() {
    let mut player = Player::of(full("@.a", &["DAM 5; ABIL SMART"], &[]));
    player.sees("", "Tab wait");
    player.sees("\t", "HP 100/100");
    player.sees("", "Tab fight");
    let never_comes = full("@.a", &["DAM 5"], &[]);
    let view = never_comes.known();
    assert_ne!(fighting_action(&view, 2), Some(REST));
}
