//! After a death, the recap names the mistake.

use crate::games::quest::rules::tests::full;
use crate::ui::tests::Player;

/// Presses `keys` until you die, and gives the recap.
fn recap_after(mut player: Player, keys: &str) -> String {
    super::repeat(&mut player, keys, "You lose!");
    player.reads(" ")
}

#[track_caller]
fn assert_says(recap: &str, sentence: &str) {
    assert!(recap.contains(sentence), "no \"{sentence}\" in\n{recap}");
}

#[test]
fn a_gamble_is_named_with_the_flask_that_would_have_saved_you() {
    let quest = full("@a", &["DAM 20"], &["NAME elixir; TYPE FLASK; DAM 60"]).carrying([0]);
    let recap = recap_after(Player::of(quest.with_health(15)), "l");
    assert_says(&recap, "you attacked with 15 health, at a risk of 20.");
    assert_says(&recap, "The elixir was sure to see you through that turn.");
    assert_says(&recap, "You went into that fight with only 15/100 health.");
}

#[test]
fn staying_on_a_mark_is_named_with_the_way_off() {
    let mut player = Player::of(full(".@a", &["DAM 60; ABIL SMART HEAVY"], &[]));
    player.sees(" l\t", "You lose!");
    assert_says(
        &player.reads(" "),
        "On turn 2 you attacked with 100 health, at a risk of 120. A step west",
    );
}

#[test]
fn a_crowd_a_heavy_load_and_unworn_gear_are_named() {
    let objects = ["TYPE ARMOR; WEIGHT 40", "NAME cap; TYPE HELMET; DEF 3"];
    let quest = full("a@a", &["DAM 10"], &objects).wearing([0]).carrying([1]);
    let recap = recap_after(Player::of(quest.with_health(45)), "lZ");
    assert_says(&recap, "You had 2 monsters next to you.");
    assert_says(&recap, "cost you 2 points of speed.");
    assert_says(&recap, "stronger for wearing the cap.");
}
