//! Blows, speeds and warnings.

use super::*;
use crate::travel::route::Goal;
use crate::travel::{Stop, Trip};
use std::collections::BTreeSet;

const PUNCHBAG: &str = "HP 1000000";

/// The damage of each of your blows in 400 turns of attack, and of each of the monster's.
fn brawl(mut quest: Quest) -> (Vec<Option<i64>>, Vec<Option<i64>>) {
    (quest.hero.health, quest.hero.full_health) = (1_000_000, 1_000_000);
    let (mut yours, mut its) = (Vec::new(), Vec::new());
    for event in quest.play(&[EAST; 400]) {
        match event {
            QuestEvent::Struck { damage, .. } => yours.push(damage),
            QuestEvent::Attacked { damage, .. } => its.push(damage),
            _ => {}
        }
    }
    (yours, its)
}

fn different(blows: Vec<Option<i64>>) -> Vec<Option<i64>> {
    Vec::from_iter(BTreeSet::from_iter(blows))
}

fn percent_landed(blows: &[Option<i64>]) -> usize {
    100 * blows.iter().flatten().count() / blows.len()
}

#[test]
fn your_damage_is_the_sum_of_what_you_wear_plus_1d4_with_no_weapon() {
    let objects = ["TYPE WEAPON; DAM 10+1d2", "TYPE RING; DAM 100", "TYPE RANGED; DAM 1000"];
    let blows = |quest: Quest, rows: &[u16]| -> Vec<i64> {
        different(brawl(quest.wearing(rows.to_vec())).0).into_iter().flatten().collect()
    };
    let quest = course("@a", &[PUNCHBAG], &objects);
    assert_eq!(blows(quest.clone(), &[]), [1, 2, 3, 4]);
    assert_eq!(blows(quest.clone(), &[1]), [101, 102, 103, 104]);
    assert_eq!(blows(quest, &[0, 1, 2]), [1111, 1112]);
    assert_eq!(blows(full("@a", &[PUNCHBAG], &objects), &[0, 1, 2]), [111, 112]);
}

#[test]
fn under_the_course_every_blow_hits_whole_and_nothing_heals() {
    let objects = ["TYPE ARMOR; DEF 50; DODGE 50; HIT -50; WEIGHT 500"];
    let quest = course("@a\n>", &["HP 1000000; DAM 6+1d2"], &objects).wearing([0]);
    assert_eq!((quest.hero.health, quest.prowess().speed), (1000, 10));
    let (yours, its) = brawl(quest.clone());
    assert_eq!((percent_landed(&yours), different(its)), (100, vec![Some(7), Some(8)]));
    let mut quest = quest;
    quest.play(&[Walk(Move::Step(Dir::South))]);
    let health = quest.hero.health;
    quest.play(&[Walk(Move::Descend)]);
    assert!(quest.hero.health == health && health < 1000);
}

#[test]
fn hit_counts_against_dodge_as_the_duel_says() {
    for (ring, speed, wanted) in [
        ("HIT 0", 10, (80, 80)),
        ("HIT 10; DODGE 30", 10, (90, 50)),
        ("HIT 0", 30, (60, 100)),
        ("HIT -99; DODGE 99", 10, (25, 25)),
    ] {
        let monster = format!("{PUNCHBAG}; SPEED {speed}");
        let quest = full("@a", &[&monster], &[&format!("TYPE RING; {ring}")]).wearing([0]);
        let duel = quest.known().duel(&quest.known().foes[0]);
        assert_eq!((duel.your_chance, duel.its_chance), wanted);
        let (yours, its) = brawl(quest);
        assert!(percent_landed(&yours).abs_diff(wanted.0 as usize) < 8, "{ring}");
        assert!(percent_landed(&its).abs_diff(wanted.1 as usize) < 8, "{ring}");
    }
}

#[test]
fn defence_comes_off_each_blow_but_a_quarter_gets_through() {
    for (defence, wound) in [(3, 17), (99, 5), (-2, 22)] {
        let armour = format!("TYPE ARMOR; DEF {defence}");
        let quest = full("@a", &["HP 1000000; DAM 20"], &[&armour]).wearing([0]);
        assert_eq!(different(brawl(quest).1), [None, Some(wound)]);
    }
}

#[test]
fn worn_speed_and_weight_set_how_often_monsters_act() {
    for (boots, blows) in [
        ("SPEED 10", 200),
        ("SPEED -99", 4000),
        ("WEIGHT 30", 400),
        ("WEIGHT 31", 444),
        ("WEIGHT 55", 800),
    ] {
        let quest = full("@a", &[PUNCHBAG], &[&format!("TYPE BOOTS; {boots}")]).wearing([0]);
        assert_eq!(brawl(quest).1.len(), blows, "{boots}");
    }
}

#[test]
fn no_monster_is_slower_than_1_and_the_view_counts_a_fast_ones_moves() {
    assert_eq!(brawl(full("@a", &["HP 1000000; SPEED -5"], &[])).1.len(), 40);
    let quest = full("@...a", &["SPEED 40"], &[]);
    let cells = quest.known().cells;
    assert_eq!(cells.monsters[0].moves, 4);
    assert!(cells.can_reach(&cells.monsters[0], cells.you));
}

#[test]
fn a_duel_counts_the_blows_each_way_with_the_misses() {
    let quest = full("@a", &["HP 40; DAM 8+1d3"], &["TYPE WEAPON; DAM 5; DEF 5"]).wearing([0]);
    let duel = quest.known().duel(&quest.known().foes[0]);
    assert_eq!((duel.your_blows, duel.its_blows, duel.its_worst), (Some(10), Some(25), 6));
    let harmless = full("@a", &["DAM 0"], &[]);
    assert_eq!(harmless.known().duel(&harmless.known().foes[0]).its_blows, None);
}

#[test]
fn low_health_is_announced_once_and_a_death_names_the_killer_and_the_blow() {
    let mut quest = course("@a", &["DAM 100"], &[]);
    assert!(!quest.play(&[REST; 6]).contains(&QuestEvent::Weakened));
    assert!(quest.play(&[REST]).contains(&QuestEvent::Weakened));
    assert!(!quest.play(&[REST; 3]).contains(&QuestEvent::Weakened));
    assert_eq!(quest.ending, Some(Ending::Defeated { killer: 'a', gold: 0 }));
    assert_eq!(quest.known().downfall, Some(Downfall::Blow { species: 0, damage: 100 }));
    assert!(quest.restore());
}

#[test]
fn damage_stops_a_trip() {
    let mut quest = course("@a", &["DAM 1"], &[]);
    let mut trip = Trip::to(Goal::Unexplored, &quest.known());
    quest.play(&[REST]);
    assert_eq!(trip.next_move(&quest.known()), Err(Stop::NewWarning));
}

#[test]
fn blows_go_by_the_rules_in_the_save() {
    let mut quest = full("@a", &["HP 100"], &[]);
    let bare_hands = crate::course::descriptions::Roll::new(100, 0, 1);
    quest.setup.rules.hero = HeroRules { bare_hands, least_chance: 100, ..HeroRules::default() };
    let mut quest = reloaded(&quest).unwrap();
    assert_eq!(quest.prowess().chance_to_hit(u8::MAX), 100);
    quest.play(&[EAST]);
    assert_eq!(quest.kills, 1);

    quest.setup.rules.hero.weight_per_speed = 0;
    assert!(reloaded(&quest).is_none());
}
