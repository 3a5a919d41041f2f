//! What the screen has room for: the level in a big window, the messages of a fight, and the tips.

use crate::games::quest::rules::tests::{first_rules, full};
use crate::games::quest::rules::{Quest, Rules, Setup};
use crate::ui::tests::Player;

/// The row of the screen on which the status row is, in a window of 160x50.
fn status_row_in_a_big_window(rules: Rules) -> Option<usize> {
    let mut player = Player::of(Quest::new(1, Setup { rules, ..Setup::default() }).unwrap());
    player.0.resize((160, 50));
    player.types("").lines().position(|row| row.starts_with("HP "))
}

#[test]
fn a_big_level_fills_a_big_window_except_in_the_course() {
    let mut big = first_rules();
    big.levels.reverse();
    assert_eq!(status_row_in_a_big_window(big), Some(48));
    assert_eq!(status_row_in_a_big_window(Rules::course()), Some(22));
}

#[test]
fn a_big_window_explains_the_monsters_and_lists_the_objects() {
    let objects = ["NAME tonic; TYPE FLASK; DAM 5"];
    let mut player = Player::of(full("0@..a", &["DAM 4; ABIL HEAVY"], &objects));
    player.0.resize((160, 50));
    player.sees("", "it marks every blow");
    player.sees("", "1W ! tonic heals 5");
}

#[test]
fn a_tip_leaves_the_map_whole() {
    let drawing = format!("@{}", format!("{}\n", ".".repeat(40)).repeat(19).split_off(1));
    let mut player = Player::of(full(&drawing, &[], &[]));
    let floor = |screen: String| screen.lines().filter(|row| row.contains("......")).count();
    player.sees("f\t", "explores and");
    assert_eq!(floor(player.types("")), 19);
}

#[test]
fn the_messages_of_a_busy_turn_go_on_in_a_second_row() {
    let monster = "NAME rather long-winded ogre; DAM 1; ABIL SMART HEAVY";
    let mut player =
        Player::of(full("\n.a.\n.@a", &[monster], &["TYPE RING; HIT 50"]).wearing([0]));
    let top = player.rows("l", 0..2);
    assert!(top.starts_with("You hit") && top.matches("ogre winds").count() == 2, "{top}");
}

#[test]
fn each_thing_is_taught_when_it_first_matters() {
    let weapon = |style: &str| {
        let weapon = format!("TYPE WEAPON {style}");
        full("@...a", &["SPEED 1"], &[&weapon]).wearing([0])
    };
    for (quest, tip) in [
        (full("..@a", &["ABIL HEAVY"], &[]), "marked *"),
        (full("@...a", &["ABIL SLEEP"], &[]), "slip past"),
        (full("@....^", &[], &[]), "bottomless pit"),
        (weapon("SPEAR"), "Your spear"),
        (weapon("AXE"), "Your axe"),
        (weapon("MAUL"), "Your maul"),
        (full("@.0", &[], &["TYPE RING; VAL 9"]).with_a_shrine(0), "a shrine's"),
        (full("@XXXXXa", &["ABIL WUMPUS"], &[]), "along the smell"),
    ] {
        let mut player = Player::of(quest);
        assert!((0..4).any(|_| player.reads(" ").contains(tip)), "{tip}\n{}", player.types(""));
    }
}
