//! Monsters' abilities, and fights with them.

use super::*;
use crate::monsters::Trait;
use crate::travel::route::Goal;
use crate::travel::{Stop, Trip};
use std::collections::BTreeSet;

#[test]
fn the_four_abilities_of_the_dungeon_become_its_traits() {
    for (word, wanted) in ["SMART", "TELE", "TUNNEL", "ERRATIC"].into_iter().zip(Trait::BASIC) {
        let quest = full("@.a", &[&format!("ABIL {word}")], &[]);
        let kind = quest.known().foes[0].seen.kind;
        assert_eq!(
            Trait::BASIC.map(|other| kind.is(other)),
            Trait::BASIC.map(|other| other == wanted),
            "{word}"
        );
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
    assert_eq!(quest.refusal(EAST), Refusal::Walk(game::Refusal::Rock));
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
    assert!(matches!(quest.play(&[REST; 2])[..], [Event::MonsterTook { .. }]));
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
    assert_eq!(quest.refusal(REST), Refusal::Walk(game::Refusal::GameOver));
}

#[test]
fn with_no_boss_clearing_the_last_level_wins() {
    for (rules, depth, wins) in
        [(Rules::full(), 4, false), (Rules::full(), 5, true), (Rules::course(), 1, true)]
    {
        let mut quest = scene_by(rules, "a@a", &["HP 1"], &["TYPE RING; HIT 99"]).wearing([0]);
        quest.setup.descriptions.monsters.pop();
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

const PUNCHBAG: &str = "HP 1000000";

/// The damage of each of your blows in 400 turns of attack, and of each of the monster's.
fn brawl(mut quest: Quest) -> (Vec<Option<i64>>, Vec<Option<i64>>) {
    (quest.hero.health, quest.hero.full_health) = (1_000_000, 1_000_000);
    let (mut yours, mut its) = (Vec::new(), Vec::new());
    for event in quest.play(&[EAST; 400]) {
        match event {
            Event::YouAttacked { damage, .. } => yours.push(damage),
            Event::MonsterAttacked { damage, .. } => its.push(damage),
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
    assert_eq!((quest.hero.health, quest.stats().speed), (1000, 10));
    let (yours, its) = brawl(quest.clone());
    assert_eq!((percent_landed(&yours), different(its)), (100, vec![Some(7), Some(8)]));
    let mut quest = quest;
    quest.play(&[Walk(Move::Step(Dir::South))]);
    let health = quest.hero.health;
    quest.play(&[Walk(Move::Descend)]);
    assert!(quest.hero.health == health && health < 1000);
}

#[test]
fn hit_counts_against_dodge_as_the_forecast_says() {
    for (ring, speed, wanted) in [
        ("HIT 0", 10, (80, 80)),
        ("HIT 10; DODGE 30", 10, (90, 50)),
        ("HIT 0", 30, (60, 100)),
        ("HIT -99; DODGE 99", 10, (25, 25)),
    ] {
        let monster = format!("{PUNCHBAG}; SPEED {speed}");
        let quest = full("@a", &[&monster], &[&format!("TYPE RING; {ring}")]).wearing([0]);
        let forecast = quest.known().forecast(&quest.known().foes[0]);
        assert_eq!((forecast.your_chance, forecast.its_chance), wanted);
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
fn a_forecast_counts_the_blows_each_way_with_the_misses() {
    let quest = full("@a", &["HP 40; DAM 8+1d3"], &["TYPE WEAPON; DAM 5; DEF 5"]).wearing([0]);
    let forecast = quest.known().forecast(&quest.known().foes[0]);
    assert_eq!(
        (forecast.your_blows, forecast.its_blows, forecast.its_worst),
        (Some(10), Some(25), 6)
    );
    let harmless = full("@a", &["DAM 0"], &[]);
    assert_eq!(harmless.known().forecast(&harmless.known().foes[0]).its_blows, None);
}

#[test]
fn low_health_is_announced_once_and_a_death_names_the_killer_and_the_blow() {
    let mut quest = course("@a", &["DAM 100"], &[]);
    assert!(!quest.play(&[REST; 6]).contains(&Event::HealthLow));
    assert!(quest.play(&[REST]).contains(&Event::HealthLow));
    assert!(!quest.play(&[REST; 3]).contains(&Event::HealthLow));
    assert_eq!(quest.ending, Some(Ending::Defeated { killer: 'a', gold: 0 }));
    assert_eq!(quest.known().cause_of_death, Some(CauseOfDeath::Blow { species: 0, damage: 100 }));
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
    assert_eq!(quest.stats().chance_to_hit(u8::MAX), 100);
    quest.play(&[EAST]);
    assert_eq!(quest.kills, 1);

    quest.setup.rules.hero.weight_per_speed = 0;
    assert!(reloaded(&quest).is_none());
}
