//! The quest's screen as text, driven by keys, with monsters and objects made to order. These play
//! whole levels under the rules of stored games from the first release, and under the course's.

mod additions;
mod advice;
mod endings;
mod hints;
mod looks;
mod terms;
mod wumpus;

use crate::games::quest::rules::tests::first_rules;
use crate::games::quest::rules::{Descriptions, Quest, Rules, Setup};
use crate::games::scene::{USUAL_OBJECT, records};
use crate::io::key::{Input, Key};
use crate::ui::tests::Player;

/// With at most one monster, which comes straight for you.
fn quest(rules: Rules, monster: Option<&str>, objects: &[&str]) -> Player {
    let usual_monster = "NAME {ogre};SYMB O;SPEED 10;HP 900;DAM 10;ABIL SMART TELE";
    let descriptions = Descriptions {
        monsters: records(&[monster.unwrap_or("RRTY 100")], usual_monster),
        objects: records(objects, USUAL_OBJECT),
    };
    let monsters = Some(monster.iter().count());
    Player::of(Quest::new(1, Setup { rules, descriptions, monsters, flags: Vec::new() }).unwrap())
}

/// Alone, after exploring until the pack is full or all is seen.
fn after_looting(objects: &[&str]) -> Player {
    let mut player = quest(first_rules(), None, objects);
    player.types(&"X".repeat(12));
    player
}

/// Presses `keys` until the screen shows `wanted`, and gives that screen.
#[track_caller]
fn repeat(player: &mut Player, keys: &str, wanted: &str) -> String {
    let screen = (0..400).map(|_| player.reads(keys)).find(|screen| screen.contains(wanted));
    screen.unwrap_or_else(|| panic!("never saw \"{wanted}\" in\n{}", player.types("")))
}

#[test]
fn wearing_shows_what_would_change_and_then_changes_it() {
    let mut player = after_looting(&["TYPE WEAPON;DAM 2+1d6;DEF 3;WEIGHT 40"]);
    player.sees("w", "1 | {thing} damage +3, speed -2, defence +3, load +40");
    player.sees("0", "You equip the {thing}.");
    player.sees("e", "a weapon | {thing}");
    player.sees("", "Damage 3-8, speed 8, hit 10. Defence 3, dodge 10, load 40/30.");
    player.sees("Zt", "Take off what?");
    player.sees("a", "You take off the {thing} (0).");
}

#[test]
fn exploring_stops_for_what_you_lack_and_the_key_row_offers_a_weapon_in_a_fight() {
    let mut player = quest(first_rules(), Some("SPEED 1"), &["TYPE WEAPON;DAM 9"]);
    player.sees("X", "You take the {thing} (0).");
    player.sees_no("iZ", "(1)");
    repeat(&mut player, " ", "w0 take up a weapon");
}

#[test]
fn a_change_too_long_for_its_row_goes_on_in_the_next() {
    let mut player =
        after_looting(&["TYPE CLOAK;DAM 0+1d20;SPEED 10;DEF -10;HIT 10;DODGE -10;WEIGHT 1"]);
    player.sees("d9d8w", "damage +10.5, speed +10, defence -10, hit +10, dodge -10, load +1");
}

#[test]
fn a_third_ring_asks_which_hand() {
    let mut player = after_looting(&["TYPE RING;HIT 2"]);
    player.sees_no("w0w1", "In place of which?");
    player.sees("w2", "In place of which?");
    player.sees("l", "You swap the {thing} for another.");
}

#[test]
fn menus_take_no_turn_and_a_description_leads_to_an_action() {
    let mut player = after_looting(&["TYPE HELMET"]);
    let before = player.rows("", 22..23);
    for key in "iewtadxI".chars() {
        player.sees(&key.to_string(), "Esc back");
        player.0.handle(&Input::Key(Key::Escape));
        player.sees_no("", "Esc back");
    }
    assert_eq!(player.rows("", 22..23), before);
    player.sees("I1", "It has a {story}.");
    player.sees("x\t", "You destroy the {thing}.");
    player.sees("d1", "That pocket is empty.");
    player.sees("d0", "You drop the {thing}.");
    player.sees("d2;", "Here: you, on the {thing} and the {thing}");
    player.sees(";,,", "You take the {thing} (1).");
}

#[test]
fn a_description_says_how_many_blows_each_needs() {
    let mut player = quest(Rules::course(), Some("HP 25"), &["TYPE RING"]);
    repeat(&mut player, " ", "{ogre} 25/25");
    player.sees("m", "You need 10 blows, it needs 100. Its hardest does 10. It has a {story}.");
    player.sees("m;\t", "You need 10 blows, it needs 100. Its hardest does 10. It has a {story}.");
}

#[test]
fn a_held_key_stops_at_low_health_and_again_before_a_blow_that_could_kill() {
    let mut player = quest(first_rules(), Some("DAM 10"), &["TYPE RING"]);
    for (health, warning) in [("HP 30/100", "LOW HEALTH"), ("HP 10/100", "NEXT TURN MAY KILL")] {
        assert!(player.rattles(&" ".repeat(300)).contains("Space is paused"));
        let row = player.rows("", 22..23);
        assert!(row.contains(health) && row.contains(warning), "{row}");
        player.sees("\t", "fight by hand");
    }
    repeat(&mut player, " ", "You lose!");
    player.sees(" ", "The {ogre} killed you at depth 1");
    player.sees("", "with a blow of 10.");
}

#[test]
fn the_fighting_key_wins_against_a_weak_boss() {
    let mut player = quest(Rules::course(), Some("HP 9;ABIL SMART TELE BOSS"), &["TYPE RING"]);
    player.sees("", "Kill the {ogre}.");
    repeat(&mut player, " ", "you need");
    repeat(&mut player, "\t", "You win!");
    player.sees(" ", "You killed the {ogre} at depth 1");
}

#[test]
fn aiming_starts_on_the_monster_and_clear_of_you() {
    let mut player = quest(first_rules(), Some("SPEED 1"), &["TYPE WAND;DAM 7;ATTR 3"]);
    player.sees("S", "To shoot you need a wand");
    repeat(&mut player, "X", "You take");
    repeat(&mut player, " ", "{ogre} 900/900");
    player.sees("S", "Fire the {thing} where? 7 damage, 3 left.");
    player.sees("S", "You hit the {ogre} for 7.");
    repeat(&mut player, " ", "hits you");
    player.sees_no("S", "The ball would hurt you too");
}

#[test]
fn the_stairs_key_walks_to_stairs_and_then_takes_them() {
    let mut player = after_looting(&["TYPE GOLD"]);
    player.sees(">", "You have arrived.");
    player.sees(">", "You go down to depth 2.");
}

#[test]
fn no_number_or_name_pushes_the_health_or_a_warning_off_the_status_row() {
    let monster = format!("NAME {};HP 666666666;DAM 0+5000d1000000", "long ".repeat(40));
    let mut player = quest(first_rules(), Some(&monster), &["TYPE RING"]);
    repeat(&mut player, " ", "NEXT TURN MAY KILL");
    assert!(player.rows("", 22..23).contains("666M/666M"), "{}", player.types(""));
}

#[test]
fn a_big_window_shows_the_equipment_and_the_pack() {
    let mut player = after_looting(&["TYPE BOOTS"]);
    player.0.resize((120, 40));
    player.sees("w0", r"h boots \ {thing}");
    player.sees("", r"1 \ {thing}");
}

#[test]
fn exploring_fetches_no_second_of_what_you_wear() {
    let carried = |wear: &str| {
        let mut player = quest(first_rules(), None, &["TYPE HELMET;DEF 1"]);
        player.types(&format!("X{wear}{}", "X".repeat(12)));
        player.types("i").matches("{thing}").count()
    };
    let (bare, wearing) = (carried(""), carried("w0"));
    assert!(wearing + 3 < bare, "{wearing} and {bare}");
}

#[test]
fn a_name_in_wide_letters_leaves_room_for_the_monsters_health() {
    let name = "\u{9f8d}".repeat(12);
    let mut player =
        quest(first_rules(), Some(&format!("NAME {name};HP 900000;DAM 50")), &["TYPE RING"]);
    repeat(&mut player, " ", "NEXT TURN MAY KILL");
    assert!(player.rows("", 22..23).contains("900k/900k"), "{}", player.types(""));
}
