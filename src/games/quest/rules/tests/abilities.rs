//! The nine abilities, and monsters in each other's way.

use super::*;
use crate::monsters::Trait;

#[test]
fn the_four_abilities_of_the_dungeon_become_its_traits() {
    for (word, wanted) in ["SMART", "TELE", "TUNNEL", "ERRATIC"].into_iter().zip(Trait::ALL) {
        let quest = full("@.a", &[&format!("ABIL {word}")], &[]);
        let kind = quest.known().foes[0].seen.kind;
        assert_eq!(Trait::ALL.map(|it| kind.is(it)), Trait::ALL.map(|it| it == wanted), "{word}");
    }
}

#[test]
fn a_tunneller_leaves_a_corridor_and_a_passing_monster_leaves_the_rock() {
    for (abilities, after) in [("TUNNEL", "@a##."), ("PASS", "@a  ."), ("PASS SMART", "@a  .")] {
        let mut quest = full("@.  a", &[&format!("ABIL TELE {abilities}")], &[]);
        quest.play(&[REST; 3]);
        assert_eq!(quest.top_row(), after, "{abilities}");
    }
}

#[test]
fn a_monster_in_rock_can_be_seen_and_struck_and_its_loot_falls_in_the_open() {
    let mut quest = course("@ 0a", &["ABIL TELE PASS PICKUP; HP 1"], &[]);
    quest.play(&[REST; 2]);
    assert_eq!(quest.top_row(), "@a..");
    assert_eq!(quest.known().foes.len(), 1);
    assert!(quest.clone().restore());
    quest.play(&[EAST]);
    assert_eq!(quest.top_row(), "@ 0.");
    assert_eq!(quest.refusal(EAST), QuestRefusal::Walk(Refusal::Rock));
}

#[test]
fn a_passing_monster_that_has_lost_you_wanders_in_the_open() {
    let mut quest = full("@%%%a.", &["ABIL PASS"], &[]);
    for _ in 0..30 {
        quest.play(&[REST]);
        assert!(quest.floor.level.is_open(quest.floor.monsters[0].pos()));
    }
}

#[test]
fn a_thief_takes_objects_and_drops_them_where_it_dies() {
    let mut quest = course("@.0a", &["ABIL PICKUP; HP 1"], &[]);
    assert!(matches!(quest.play(&[REST; 2])[..], [QuestEvent::Snatched { .. }]));
    assert_eq!(quest.known().objects, []);
    quest.play(&[EAST]);
    assert_eq!(quest.top_row(), "@0..");
}

#[test]
fn what_you_dropped_stays_unwanted_after_a_thief_has_had_it() {
    let mut quest = course(".@.a", &["ABIL PICKUP; HP 1"], &[]).carrying([0]);
    quest.play(&[Drop(0), WEST, REST, EAST]);
    assert_eq!((quest.top_row(), quest.kills), ("@0..".into(), 1));
    assert_eq!(quest.known().to_fetch().count(), 0);
}

#[test]
fn a_destroyer_ruins_what_it_steps_on_and_others_leave_it() {
    for (abilities, after) in [("DESTROY", "@..."), ("SMART", "@.0.")] {
        let mut quest = course("@.0a", &[&format!("ABIL {abilities}; HP 1")], &[]);
        quest.play(&[REST, REST, EAST]);
        assert_eq!(quest.top_row(), after);
    }
}

#[test]
fn killing_a_boss_wins_with_others_alive() {
    let mut quest = course("a@b", &["SYMB a; HP 1", "SYMB b; HP 1; ABIL BOSS"], &[]);
    let mut other = quest.clone();
    other.play(&[WEST]);
    assert_eq!(other.ending, None);
    quest.play(&[EAST]);
    assert_eq!(quest.ending, Some(Ending::QuestWon { gold: 0 }));
    assert_eq!(quest.refusal(REST), QuestRefusal::Walk(Refusal::GameOver));
}

#[test]
fn with_no_boss_clearing_the_last_level_wins() {
    for (rules, depth, wins) in [
        (QuestRules::full(), 5, false),
        (QuestRules::full(), 6, true),
        (QuestRules::course(), 1, true),
    ] {
        let mut quest = scene_by(rules, "a@a", &["HP 1"], &["TYPE RING; HIT 99"]).wearing([0]);
        quest.setup.lore.monsters.pop();
        (quest.depth, quest.deepest) = (depth, depth);
        quest.play(&[EAST]);
        assert_eq!(quest.ending, None);
        quest.play(&[WEST]);
        assert_eq!(quest.ending.is_some_and(Ending::is_win), wins);
    }
}

#[test]
fn a_monster_pushes_another_aside_or_swaps_with_it() {
    let monsters = ["SYMB a; SPEED 1", "SYMB b; ABIL TELE"];
    let mut corridor = course("@ab", &monsters, &[]);
    corridor.play(&[REST]);
    assert_eq!(corridor.top_row(), "@ba");
    let mut room = course("@ab\nX.X", &monsters, &[]);
    room.play(&[REST]);
    assert_eq!(room.top_row(), "@b.");
    assert_eq!(room.floor.monsters[0].pos(), Pos::new(2, 2));
    assert_eq!(room.healths(), [100, 100]);
}

#[test]
fn a_passing_monster_cannot_enter_bedrock() {
    let mut quest = full("@.Xa", &["ABIL TELE PASS"], &[]);
    quest.play(&[REST; 3]);
    assert_eq!(quest.top_row(), "@. a");
}
