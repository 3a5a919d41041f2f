//! Slots, the pack, and the use of each type of object.

use super::*;
use crate::travel::route::{Goal, Navigator};

fn at(x: i16) -> Pos {
    Pos::new(x, 1)
}

#[test]
fn each_type_fits_its_own_slots_and_no_other() {
    let mut keys = Vec::new();
    for &object_type in ObjectType::ALL {
        let quest = course("@", &[], &[&type_line(object_type)]).carrying([0]);
        let fits = |&slot: &Slot| quest.clone().act(&Wear(0, slot)).is_ok();
        keys.push(String::from_iter(Slot::ALL.into_iter().filter(fits).map(Slot::key)));
    }
    assert_eq!(keys[..11].join(" "), "a b c d e f g h kl i j");
    assert_eq!(keys[11..].concat(), "aaa");
}

#[test]
fn wearing_swaps_and_taking_off_needs_a_pocket() {
    let mut quest = course("@", &[], &["TYPE CLOAK", "TYPE CLOAK"]).wearing([0]).carrying([1; 10]);
    quest.play(&[Wear(4, Slot::Cloak)]);
    assert_eq!(
        (quest.pack()[4], quest.hero.inventory.in_slot(Slot::Cloak).unwrap().row),
        ((4, 0), 1)
    );
    assert_eq!(quest.refusal(TakeOff(Slot::Cloak)), Refusal::PackFull);
    assert_eq!(quest.refusal(TakeOff(Slot::Boots)), Refusal::EmptySlot);
    assert_eq!(quest.refusal(Wear(99, Slot::Cloak)), Refusal::EmptyPocket);
    quest.play(&[Destroy(4), TakeOff(Slot::Cloak)]);
    assert_eq!((quest.pack()[4], quest.hero.inventory.worn().count()), ((4, 1), 0));
    assert_eq!((quest.objects.len(), quest.turns), (0, 2));
}

#[test]
fn a_weapon_for_both_hands_and_a_shield_put_each_other_off() {
    let objects = ["TYPE WEAPON", "TYPE OFFHAND", "TYPE WEAPON OFFHAND"];
    let mut quest = course("@", &[], &objects).wearing([0, 1]).carrying([2; 10]);
    assert_eq!(quest.refusal(Wear(0, Slot::Weapon)), Refusal::PackFull);
    assert!(matches!(quest.refusal(Wear(0, Slot::Offhand)), Refusal::DoesNotFit(_)));
    let worn =
        |quest: &Quest| Vec::from_iter(quest.hero.inventory.worn().map(|(_, item)| item.row));
    quest.play(&[Destroy(1), Wear(0, Slot::Weapon)]);
    assert_eq!((worn(&quest), &quest.pack()[..2]), (vec![2], &[(0, 0), (1, 1)][..]));
    quest.play(&[Wear(1, Slot::Offhand)]);
    assert_eq!((worn(&quest), quest.pack()[1]), (vec![1], (1, 2)));
}

#[test]
fn wearing_changes_just_what_the_view_said_it_would() {
    let objects = ["TYPE OFFHAND; DEF 3", "TYPE WEAPON OFFHAND; DAM 9; HIT 2; WEIGHT 40"];
    let mut quest = full("@", &[], &objects).wearing([0]).carrying([1]);
    let foreseen = quest.known().if_worn(quest.carried(0).unwrap(), Slot::Weapon);
    let Stats { damage, hit, defence, speed, .. } = foreseen;
    assert_eq!((damage, hit, defence, speed), ((9, 9), 12, 0, 8));
    quest.play(&[Wear(0, Slot::Weapon)]);
    assert_eq!(quest.known().stats, foreseen);
}

#[test]
fn ten_pockets_fill_as_you_walk() {
    let mut quest = course("@00000000000", &[], &["TYPE GOLD"]);
    let events = quest.play(&[EAST; 11]);
    assert!(matches!(events[9..], [Event::PickedUp(_, Some(9)), Event::NoRoomFor(_)]));
    assert_eq!(quest.refusal(PickUp), Refusal::PackFull);
    quest.play(&[Destroy(3), PickUp]);
    assert_eq!((quest.pack().len(), quest.refusal(PickUp)), (10, Refusal::NothingHere));
}

#[test]
fn exploring_fetches_objects_but_never_one_that_you_dropped() {
    let mut quest = full("0.@.", &[], &[]);
    assert_eq!(quest.known().step_towards(Goal::Unexplored), Ok(Dir::West));
    quest.play(&[WEST, WEST, Drop(0), EAST]);
    assert!(quest.known().step_towards(Goal::Unexplored).is_err());
    quest.play(&[WEST]);
    assert_eq!(quest.pack(), []);
    quest.play(&[PickUp]);
    assert_eq!(quest.pack(), [(0, 0)]);
}

#[test]
fn exploring_comes_back_for_an_object_only_when_there_is_room() {
    let mut quest = full("@1", &[], &["TYPE RING", "TYPE HELMET"]).carrying([0; 10]);
    quest.play(&[EAST, WEST]);
    assert!(quest.known().step_towards(Goal::Unexplored).is_err());
    quest.play(&[Destroy(0)]);
    assert_eq!(quest.known().step_towards(Goal::Unexplored), Ok(Dir::East));
}

#[test]
fn a_light_shows_as_far_as_its_attribute_up_to_ten_cells() {
    for (reach, seen) in [(2, 5), (8, 8), (500, 10)] {
        let light = format!("TYPE LIGHT; ATTR {reach}");
        let quest = full("@000000000000", &[], &[&light]).wearing([0]);
        assert_eq!(quest.known().objects.len(), seen);
    }
}

#[test]
fn gold_scores_a_container_adds_room_and_arrows_bundle() {
    let objects = ["TYPE GOLD; VAL 7", "TYPE CONTAINER; ATTR 4", "TYPE AMMUNITION; ATTR 3"];
    let mut quest = full("@0012211a", &["HP 1; ABIL BOSS; SPEED 1"], &objects);
    quest.floor.monsters[0].dazed_until = 9999;
    quest.play(&[EAST; 5]);
    assert_eq!((quest.hero.inventory.pockets(), quest.pack()), (14, vec![(0, 2)]));
    assert_eq!(quest.carried(0).unwrap().shots(), 6);
    while quest.act(&EAST).is_ok() {}
    assert_eq!(
        (quest.hero.inventory.pockets(), quest.ending),
        (16, Some(Ending::QuestWon { gold: 14 }))
    );
}

#[test]
fn a_flask_heals_and_lends_its_numbers_for_a_while() {
    let objects = ["TYPE FLASK; DAM 30", "TYPE FLASK; DEF 4; ATTR 12"];
    let mut quest = full("@", &[], &objects).carrying([0, 0, 0, 1]);
    quest.hero.health = 50;
    assert!(quest.play(&[Use(0), Use(1)]).contains(&Event::Healed(20)));
    assert_eq!(quest.refusal(Use(2)), Refusal::NotHurt);
    quest.play(&[Use(3)]);
    quest.play(&[REST; 11]);
    assert_eq!(quest.stats().defence, 4);
    assert_eq!(quest.play(&[REST]), [Event::FlaskWoreOff]);
    assert_eq!(quest.stats().defence, 0);
}

#[test]
fn food_heals_only_with_no_monster_in_sight() {
    let mut quest = full("@a", &["HP 1"], &["TYPE FOOD; DAM 30"]).carrying([0]);
    quest.hero.health = 50;
    assert_eq!(quest.refusal(Use(0)), Refusal::NoTimeToEat);
    while quest.kills == 0 {
        quest.play(&[EAST]);
    }
    quest.play(&[Use(0)]);
    assert_eq!((quest.hero.health, quest.pack()), (80, vec![]));
}

#[test]
fn a_book_teaches_for_good_and_never_kills() {
    let objects = ["TYPE BOOK; HIT 3; ATTR 20", "TYPE BOOK; ATTR -999"];
    let mut quest = full("@", &[], &objects).carrying([0, 1]);
    quest.play(&[Use(0)]);
    quest.play(&[REST; 50]);
    assert_eq!((quest.stats().hit, quest.hero.health, quest.hero.full_health), (13, 120, 120));
    quest.play(&[Use(1)]);
    assert_eq!((quest.hero.health, quest.ending), (1, None));
}

#[test]
fn a_scroll_blasts_carries_or_maps_by_its_numbers() {
    let objects = ["TYPE SCROLL; DAM 1", "TYPE SCROLL; SPEED 1", "TYPE SCROLL"];
    let start = full("a@a%a.......0", &["ABIL SMART"], &objects).carrying([0, 1, 2]);
    let after = |pocket| {
        let mut quest = start.clone();
        quest.play(&[Use(pocket)]);
        quest
    };
    assert_eq!(after(0).healths(), [99, 99, 100]);
    assert!(after(1).floor.you.x > 8);
    assert_eq!((start.known().objects.len(), after(2).known().objects.len()), (0, 1));
    assert!(after(2).known().cells.tile(at(12)).is_open() && after(2).known().foes.len() == 2);
}

#[test]
fn a_shot_needs_a_ranged_weapon_and_a_monster_in_sight_and_by_the_first_rules_spends_an_arrow() {
    let objects = ["TYPE AMMUNITION; DAM 3; ATTR 2", "TYPE RANGED; DAM 10; HIT 99"];
    let mut quest = scene_by(first_rules(), "@...a%a", &["ABIL SMART"], &objects).carrying([0, 1]);
    assert_eq!(quest.refusal(Fire(0, at(5))), Refusal::NoRangedWeapon);
    quest.play(&[Wear(1, Slot::Ranged)]);
    assert_eq!(quest.refusal(Fire(0, at(2))), Refusal::NoTarget);
    for hidden in [at(7), at(i16::MAX), at(i16::MIN)] {
        assert_eq!(quest.refusal(Fire(0, hidden)), Refusal::OutOfSight);
    }
    let events = quest.play(&[Fire(0, at(4)), Fire(0, at(3))]);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Fired { .. })).count(), 2);
    assert!(events.iter().any(|event| matches!(event, Event::RanOut(_))));
    assert_eq!((quest.healths(), quest.pack()), (vec![74, 100], vec![]));
}

#[test]
fn a_wands_ball_hurts_an_area_and_you_if_you_are_in_it() {
    let mut quest = full("@.aaaa", &["SPEED 1"], &["TYPE WAND; DAM 60; ATTR 9"]).carrying([0]);
    quest.play(&[Fire(0, at(4))]);
    assert_eq!((quest.healths(), quest.hero.health), (vec![40, 40, 40, 100], 100));
    quest.play(&[Fire(0, at(2)), Fire(0, at(1))]);
    assert!(matches!(quest.cause_of_death, Some(CauseOfDeath::OwnWand { damage: 60, .. })));
    assert_eq!(quest.ending, Some(Ending::Defeated { killer: '@', gold: 0 }));
}

#[test]
fn the_course_has_no_using_or_firing() {
    let mut quest = course("@", &[], &["TYPE BOOK", "TYPE WAND"]).carrying([0, 1]);
    assert_eq!(quest.refusal(Use(0)), Refusal::NotInTheCourse);
    assert_eq!(quest.refusal(Fire(1, at(1))), Refusal::NotInTheCourse);
}

#[test]
fn taking_off_changes_just_what_the_view_said_it_would() {
    let quest = full("@", &[], &["TYPE OFFHAND; DEF 3", "TYPE HELMET; DEF 2"]).wearing([0, 1]);
    assert_eq!(quest.known().if_taken_off(Slot::Offhand).defence, 2);
}

#[test]
fn a_flask_and_a_wand_are_reported_before_what_they_do() {
    let mut quest = full("@...", &[], &["TYPE FLASK; HIT 1", "TYPE WAND"]).carrying([0, 1]);
    let [flask, wand] = [0, 1].map(|pocket| quest.carried(pocket).unwrap());
    assert_eq!(quest.play(&[Use(0)]), [Event::Used(flask)]);
    let fired = Event::Fired { item: wand, at: at(4) };
    assert_eq!(quest.play(&[Fire(1, at(4))]), [fired, Event::RanOut(wand)]);
}

#[test]
fn worse_gear_is_left_lying_until_you_ask_for_it() {
    let objects = [
        "TYPE WEAPON AXE; DAM 9",
        "TYPE WEAPON AXE; DAM 5",
        "TYPE WEAPON MAUL; DAM 5",
        "TYPE WEAPON SPEAR; DAM 4",
    ];
    let mut quest = full("@213", &[], &objects).wearing([0]);
    assert_eq!(Vec::from_iter(quest.known().to_fetch().map(|object| object.item.row)), [2]);
    quest.play(&[EAST, EAST]);
    assert_eq!(quest.pack(), [(0, 2)]);
    quest.play(&[PickUp]);
    assert_eq!(quest.pack(), [(0, 2), (1, 1)]);
}

#[test]
fn a_swap_leaves_the_old_gear_lying_only_if_nothing_is_lost_by_that() {
    for (old, is_left) in [
        ("TYPE WEAPON; DAM 5", true),
        ("TYPE WEAPON; DAM 5; HIT 1", false),
        ("TYPE WEAPON; DAM 5; WEIGHT -9", false),
        ("TYPE WEAPON; DAM 5; ART TRUE", false),
        ("TYPE WEAPON SPEAR; DAM 5", false),
        ("TYPE WEAPON WAND; DAM 5", false),
    ] {
        let mut quest = full("@", &[], &[old, "TYPE WEAPON; DAM 50"]).wearing([0]).carrying([1]);
        quest.play(&[Wear(0, Slot::Weapon)]);
        assert_eq!(
            (quest.pack().is_empty(), quest.objects.len()),
            (is_left, is_left.into()),
            "{old}"
        );
    }
}

#[test]
fn like_things_share_a_pocket_and_are_used_one_at_a_time() {
    let objects = ["TYPE FLASK; DAM 10", "TYPE WAND; ATTR 3"];
    let mut quest = full("@0101", &[], &objects).with_health(50);
    quest.play(&[EAST; 4]);
    assert_eq!((quest.pack(), quest.carried(1).unwrap().shots()), (vec![(0, 0), (1, 1)], 6));
    quest.play(&[Use(0), Use(0)]);
    assert_eq!((quest.pack(), quest.hero.health), (vec![(1, 1)], 70));
}

#[test]
fn one_object_can_be_taken_from_a_pile() {
    let mut quest = full("@", &[], &["TYPE RING", "TYPE HELMET"]).carrying([0, 1]);
    quest.play(&[Drop(0), Drop(1), Take(1)]);
    assert_eq!((quest.pack(), quest.objects.len()), (vec![(0, 1)], 1));
    assert_eq!(quest.refusal(Take(1)), Refusal::NothingHere);
}

#[test]
fn a_second_flask_adds_to_the_first_except_in_a_quest_of_the_first_rules() {
    for (rules, defence) in [(Rules::full(), 7), (first_rules(), 4)] {
        let objects = ["TYPE FLASK; DEF 3", "TYPE FLASK; DEF 4"];
        let mut quest = scene_by(rules, "@", &[], &objects).carrying([0, 1]);
        let events = quest.play(&[Use(0), Use(1)]);
        assert_eq!(quest.stats().defence, defence);
        assert_eq!(events.contains(&Event::FlaskReplaced), defence == 4);
    }
}
