//! The key row and the questions say what would really happen, and no key answers them blindly.

use crate::games::quest::rules::tests::full;
use crate::io::key::Input;
use crate::ui::tests::Player;

const ROOM: &str = "
    .......
    ..@a...
    .......";
const OGRE: &str = "NAME ogre; DAM 10; ABIL SMART HEAVY";
const MAUL: &str = "TYPE WEAPON MAUL; DAM 5; HIT -6";
const SCROLL_OF_ESCAPE: &str = "TYPE SCROLL; SPEED 1";
const ARCHERS_GEAR: [&str; 3] =
    ["TYPE RANGED; DAM 25; HIT 50", "TYPE AMMUNITION; ATTR 9", "TYPE WEAPON SPEAR; DAM 10"];

fn key_row(player: &mut Player) -> String {
    player.rows("", 23..24)
}

#[test]
fn an_archer_is_told_the_shots_needed_and_when_the_fighting_key_stops_shooting() {
    let quest = full("@....a", &["SPEED 1"], &ARCHERS_GEAR).wearing([0]).carrying([1, 2]);
    let mut player = Player::of(quest);
    player.sees("", "Tab shoot: you need 4 shots");
    player.sees("w1", "Tab now fights with this weapon, and S shoots.");
    player.sees("", "you need 10 blows");
}

#[test]
fn an_attack_that_would_spoil_the_mark_gives_its_chance() {
    let marked = |drawing, monster| {
        let mut player = Player::of(full(drawing, &[monster], &[MAUL]).wearing([0]));
        player.sees(" ", "winds up");
        player
    };
    for (drawing, monster) in [("..@a.", OGRE), ("..@a", "HP 5; DAM 10; ABIL SMART HEAVY")] {
        let mut player = marked(drawing, monster);
        player.sees("", "l fight: a hit (74%) spoils the mark");
        player.sees("l", "A hit (74%) spoils it. A miss costs up to 20.");
    }
    marked("..@a", OGRE).sees("l", "That blow cannot miss");
    marked("..@a.", "DAM 10; ABIL SMART HEAVY BOSS").sees("l", "That blow cannot miss");
}

#[test]
fn a_shove_into_a_pit_is_offered_as_one() {
    let facing = |monster| Player::of(full("@a^", &[monster], &[MAUL]).wearing([0]));
    facing("DAM 1").sees("", "Tab fight: a hit knocks it into the pit");
    facing("DAM 1; ABIL PASS").sees("", "Tab fight: you need");
}

#[test]
fn a_yes_counts_only_after_the_keyboard_has_been_quiet() {
    let mut player = Player::of(full(ROOM, &[OGRE], &[]));
    player.sees(" ", "winds up");
    let screen = player.rattles("k\t\t\t");
    assert!(screen.contains("Step onto the mark?") && screen.contains("HP 100/100"), "{screen}");
    player.0.handle(&Input::Tick);
    player.sees("\t", "HP 80/100");
}

#[test]
fn a_paused_key_works_again_once_it_has_been_let_go() {
    let mut player = Player::of(full(ROOM, &["HP 900; DAM 10"], &[]));
    let screen = player.rattles(&"l".repeat(99));
    assert!(screen.contains("l is paused") && screen.contains("HP 30/100"), "{screen}");
    player.0.handle(&Input::Tick);
    player.sees_no("", "paused");
    assert_ne!(player.rows("", 0..23), player.rows("l", 0..23));
}

#[test]
fn an_escape_comes_before_healing_that_one_turn_would_undo() {
    let objects = ["TYPE FLASK; DAM 22; DEF 2", SCROLL_OF_ESCAPE];
    let quest = full(ROOM, &["DAM 52"], &objects).carrying([0, 1]).with_health(51);
    let row = key_row(&mut Player::of(quest));
    assert!(row.starts_with("a1 escape") && row.contains("a0 heal 22, defence +2"), "{row}");
}

#[test]
fn at_low_health_the_moves_before_a_sleeper_acts_are_offered_for_a_retreat() {
    let waking = |drawing| {
        let quest = full(drawing, &["DAM 30; ABIL SMART SLEEP"], &[SCROLL_OF_ESCAPE]);
        let mut player = Player::of(quest.carrying([0]).with_health(28));
        player.sees("l", "waking");
        key_row(&mut player)
    };
    assert!(waking("@..a").starts_with("a0 escape  h back away"));
    assert!(waking("@..a\n.<..").starts_with("a0 escape  j flee to the stairs"));
}

#[test]
fn the_fighting_key_picks_no_fight_with_a_sleeper_that_you_may_not_survive() {
    for (health, damage, reason) in [(28, 1, "your health is low"), (60, 60, "what sleeps here")] {
        let sleeper = format!("DAM {damage}; ABIL SMART SLEEP");
        let mut player = Player::of(full("@....a", &[&sleeper], &[]).with_health(health));
        player.sees("", &format!("keep clear: {reason}"));
        player.sees("\t\t", &format!("Too risky: {reason}"));
        player.sees("", "#@..::a");
    }
}

#[test]
fn the_key_row_says_why_the_fighting_key_is_not_offered() {
    let mut player = Player::of(full("@...aa", &["DAM 50"], &[]));
    player.sees("", "move by hand: what is ahead could kill you in one turn");
}

#[test]
fn a_mortal_warning_leaves_the_risk_and_the_mark_on_the_status_row() {
    let ogre = "NAME enormous ogre; HP 9000; DAM 600; ABIL SMART HEAVY";
    let row = Player::of(full("@a", &[ogre], &[])).rows(" ", 22..23);
    for part in ["ON A MARK: MAY DIE", "Risk 1200", "9000/9000"] {
        assert!(row.contains(part), "{row}");
    }
}

#[test]
fn exploring_fetches_no_weapon_that_is_worse_than_the_one_in_hand() {
    let weapons = [
        "TYPE WEAPON AXE; DAM 10",
        "NAME mallet; TYPE WEAPON MAUL; DAM 8",
        "NAME pike; TYPE WEAPON SPEAR; DAM 14",
    ];
    let mut player = Player::of(full("1.@.2", &[], &weapons).wearing([0]));
    player.sees("XXXi", "0 | pike");
    player.sees_no("", "1 | mallet");
}

#[test]
fn stairs_are_offered_only_if_you_know_a_way_to_them() {
    Player::of(full("@..>", &[], &[])).sees("", "> to the stairs");
    Player::of(full("@.^>", &[], &[])).sees_no("", "> to the stairs");
}

#[test]
fn a_shrine_explains_each_kind_of_weapon_once() {
    let quest = full("@.00", &[], &["TYPE WEAPON SPEAR; VAL 5"]).with_a_shrine(9);
    assert_eq!(Player::of(quest).types(",").matches("A spear strikes").count(), 1);
}

#[test]
fn only_a_clear_gain_is_offered_to_wear() {
    for (other, is_offered) in [
        ("MAUL; DAM 23; HIT -6", false),
        ("SPEAR; DAM 22", false),
        ("AXE; DAM 24; HIT -3", false),
        ("AXE; DAM 23", true),
        ("MAUL; DAM 33; HIT -6", true),
    ] {
        let weapons = ["TYPE WEAPON AXE; DAM 22", &format!("TYPE WEAPON {other}")];
        let quest = full("@.", &["DAM 10"], &weapons).wearing([0]).carrying([1]);
        assert_eq!(key_row(&mut Player::of(quest)).contains("w0 wear"), is_offered, "{other}");
    }
}
