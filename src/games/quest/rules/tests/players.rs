//! The built-in players, each of which lacks one skill and no other.

use super::*;
use crate::games::quest::bot::{QUESTERS, Quester};
use crate::text::joined;

/// The names of the players whose next action is `action`.
fn who_would(quest: &Quest, action: QuestAction) -> String {
    let would = |skills| Quester::new(skills).choose(&quest.known()) == Ok(action);
    joined(QUESTERS.into_iter().filter(|it| would(it.1)).map(|it| it.0), " ")
}

#[test]
fn all_but_the_naked_player_wear_the_better_weapon() {
    let objects = ["TYPE WEAPON; DAM 5", "TYPE WEAPON; DAM 9", "TYPE WEAPON; DAM 12; WEIGHT 70"];
    let quest = full("@.", &[], &objects).carrying([0, 1, 2]);
    assert_eq!(who_would(&quest, Wear(1, Slot::Weapon)), "careful hoarder diver");
}

#[test]
fn all_but_the_hoarder_drink_before_a_blow_that_could_kill() {
    let mut quest = full("@a", &["DAM 20"], &["TYPE FLASK; DAM 50"]).carrying([0]);
    assert_eq!(who_would(&quest, EAST), "careful hoarder diver naked");
    quest.hero.health = 20;
    assert_eq!(who_would(&quest, Use(0)), "careful diver naked");
}

#[test]
fn all_but_the_diver_fetch_an_object_before_the_stairs_unless_they_are_weak() {
    let mut quest = full("0.@>", &[], &[]);
    assert_eq!(who_would(&quest, WEST), "careful hoarder naked");
    quest.hero.health = 30;
    assert_eq!(who_would(&quest, EAST), "careful hoarder diver naked");
}
