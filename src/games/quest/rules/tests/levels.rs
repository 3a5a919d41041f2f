//! Fog, teleports, stairs, and what is drawn for each level.

use super::*;
use crate::course::descriptions::{
    Ability, Catalogue, Description, Quirk, Roll, without_our_words,
};
use std::collections::BTreeSet;

/// The course's rules on small levels, which are quicker to make.
fn small_course() -> Rules {
    let plan = LevelPlan { width: 80, height: 21, objects: 10, ..Rules::course().levels[0] };
    Rules { levels: vec![plan], ..Rules::course() }
}

impl Quest {
    fn species(&self) -> Vec<u16> {
        self.floor.monsters.iter().filter_map(|(_, monster)| monster.species).collect()
    }

    fn rows(&self) -> Vec<u16> {
        self.objects.iter().map(|object| object.item.row).collect()
    }
}

fn count(rows: &[u16], row: u16) -> usize {
    rows.iter().filter(|&&other| other == row).count()
}

#[test]
fn terrain_and_objects_are_remembered_as_last_seen_until_the_fog_is_lifted() {
    let mut quest = course("...@....0.a", &["ABIL DESTROY"], &[]);
    assert_eq!(quest.known().cells.tile(Pos::new(10, 1)), Tile::Unknown);
    assert_eq!(quest.play(&[WEST, WEST]), []);
    assert_eq!((quest.objects.len(), quest.known().objects.len()), (0, 1));
    assert_eq!(quest.known().cells.tile(Pos::new(9, 1)), Tile::Floor);
    assert_eq!(quest.known().foes, []);
    quest.play(&[ToggleFog]);
    assert_eq!((quest.known().objects.len(), quest.known().foes.len(), quest.turns), (0, 1, 2));
    quest.play(&[ToggleFog]);
    assert_eq!(quest.known().cells.tile(Pos::new(10, 1)), Tile::Unknown);
}

#[test]
fn a_teleport_goes_anywhere_but_the_edge_or_a_monster() {
    let mut quest = course("@%%%.%a", &["ABIL SMART"], &[]);
    for blocked in [Pos::new(0, 1), Pos::new(7, 1), Pos::new(-9, i16::MAX)] {
        assert_eq!(quest.refusal(Teleport(Some(blocked))), Refusal::Blocked);
    }
    quest.play(&[Teleport(None)]);
    assert_eq!(quest.top_row(), ".   @ a");
    quest.play(&[Teleport(Some(Pos::new(3, 1)))]);
    assert_eq!(quest.top_row(), ". @ . a");
    assert!(Teleport(None).is_cheat() && ToggleFog.is_cheat() && !REST.is_cheat());
}

#[test]
fn descriptions_are_drawn_in_proportion_to_their_rarity() {
    let (monsters, objects) = (["RRTY 100", "RRTY 25"], ["TYPE RING; RRTY 4", "TYPE RING; RRTY 1"]);
    let setup = setup(small_course(), &monsters, &objects);
    let levels = cases(10, 40);
    let quests = Vec::from_iter((0..levels).map(|seed| Quest::new(seed, setup.clone()).unwrap()));
    let species = Vec::from_iter(quests.iter().flat_map(Quest::species));
    let rows = Vec::from_iter(quests.iter().flat_map(Quest::rows));
    assert_eq!((species.len() as u64, rows.len() as u64), (25 * levels, 10 * levels));
    // A fifth of each should be the rarer kind.
    assert!(cases(30..70, 160..240).contains(&count(&species, 1)));
    assert!(cases(8..33, 55..105).contains(&count(&rows, 1)));
}

#[test]
fn a_new_level_has_at_least_ten_objects() {
    for rules in [Rules::course(), Rules::full()] {
        let mut quest = Quest::new(1, Setup { rules, ..Setup::default() }).unwrap();
        assert!(quest.objects.len() >= 10);
        quest.go_by_stairs(true);
        assert!(quest.objects.len() >= 10);
    }
}

#[test]
fn a_unique_exists_once_at_a_time_and_never_after_its_death() {
    for seed in 0..cases(1, 5) {
        let setup = setup(small_course(), &["ABIL UNIQ; HP 1", "RRTY 1"], &[]);
        let mut quest = Quest::new(seed, setup).unwrap();
        assert_eq!(count(&quest.species(), 0), 1);
        quest.go_by_stairs(true);
        assert_eq!(count(&quest.species(), 0), 1);
        let id =
            quest.floor.monsters.iter().find(|(_, monster)| monster.species == Some(0)).unwrap().0;
        quest.attack(id, &[Roll::new(1, 0, 0)], None, &mut Vec::new());
        quest.go_by_stairs(false);
        assert_eq!(quest.species(), [1; 25]);
    }
}

#[test]
fn an_artifact_exists_once_at_a_time_and_never_after_you_pick_it_up() {
    for seed in 0..cases(1, 5) {
        let setup =
            setup(small_course(), &["DAM 0"], &["TYPE RING; ART TRUE", "TYPE RING; RRTY 1"]);
        let mut quest = Quest::new(seed, Setup { monsters: Some(0), ..setup }).unwrap();
        quest.go_by_stairs(true);
        assert_eq!(count(&quest.rows(), 0), 1);
        let pos = quest.objects.iter().find(|object| object.item.row == 0).unwrap().pos;
        quest.play(&[Teleport(Some(pos)), Destroy(0)]);
        quest.go_by_stairs(true);
        assert_eq!(quest.rows(), [1; 10]);
    }
}

#[test]
fn a_file_of_only_uniques_and_artifacts_fills_a_level_as_far_as_it_can() {
    let setup = setup(small_course(), &["ABIL UNIQ"; 2], &["TYPE RING; ART TRUE"]);
    let quest = Quest::new(1, setup).unwrap();
    assert_eq!((quest.species().len(), quest.rows()), (2, vec![0]));
}

#[test]
fn by_the_first_rules_six_levels_grow_and_harden_with_one_boss_on_the_last_whatever_the_files_order()
 {
    let mut monsters = Vec::from_iter((1..=12).rev().map(|health| format!("HP {health}")));
    monsters.extend(["HP 1; ABIL BOSS".into(), "HP 1; ABIL BOSS".into()]);
    let monsters = Vec::from_iter(monsters.iter().map(String::as_str));
    let mut quest = Quest::new(3, setup(first_rules(), &monsters, &[])).unwrap();
    let mut sizes = Vec::new();
    for depth in 1..=6 {
        let tiles = quest.floor.level.tiles();
        sizes.push((tiles.width(), tiles.height()));
        let stairs = [Tile::Up, Tile::Down].map(|tile| tiles.cells().contains(&tile));
        assert_eq!(stairs, [depth > 1, depth < 6]);
        assert!(quest.objects.len() >= 10);
        let (bosses, others): (Vec<u16>, _) =
            quest.species().into_iter().partition(|&row| row >= 12);
        assert_eq!(bosses.len(), usize::from(depth == 6));
        assert_eq!(quest.known().boss_direction.is_some(), depth == 6);
        let healths = 2 * depth - 3..=2 * depth;
        assert!(others.iter().all(|&row| healths.contains(&(12 - i32::from(row)))));
        if depth < 6 {
            quest.go_by_stairs(true);
        }
    }
    assert!(sizes.is_sorted() && sizes[0] == (80, 21) && sizes[5] == (160, 105));
}

#[test]
fn only_a_new_depth_heals_or_has_objects() {
    let mut quest = Quest::new(1, setup(Rules::full(), &["DAM 0"], &[])).unwrap();
    quest.hero.health = 10;
    quest.play(&[REST; 50]);
    assert!(quest.go_by_stairs(true).contains(&Event::Healed(90)));
    quest.hero.health = 10;
    for down in [false, true] {
        assert_eq!(quest.go_by_stairs(down)[0], Event::Arrived { down, is_new: false });
        assert_eq!((quest.hero.health, quest.objects.len()), (10, 0));
    }
}

#[test]
fn a_harsh_file_gives_you_the_health_to_take_six_blows() {
    let setup = setup(Rules::full(), &["DAM 1", "DAM 500", "DAM 90000"], &[]);
    assert_eq!(Quest::new(1, setup).unwrap().hero.health, 3000);
}

#[test]
fn the_compass_points_to_the_boss_past_nearer_monsters() {
    let monsters = ["SYMB a", "SYMB b; ABIL BOSS"];
    let mut quest = full("a@......\n.......b", &monsters, &[]);
    (quest.depth, quest.deepest) = (5, 5);
    assert_eq!(quest.known().boss_direction, Some(Dir::East));
}

#[test]
fn our_own_files_are_as_the_course_wants_them_but_for_our_words_and_have_every_ability_and_type() {
    fn is_flawless<R: Description>(text: &str) -> bool {
        let [ours, plain] = [text, &without_our_words(text)]
            .map(|text| Catalogue::<R>::read(text.as_bytes()).unwrap());
        ours.faults.is_empty()
            && matches!(&ours.remarks[..], [remark] if remark.quirk == Quirk::OurWord)
            && (plain.faults.len(), plain.remarks.len()) == (0, 0)
    }
    assert!(is_flawless::<crate::course::descriptions::MonsterDescription>(BUILT_IN_MONSTERS));
    assert!(is_flawless::<crate::course::descriptions::ObjectDescription>(BUILT_IN_OBJECTS));
    let Descriptions { monsters, objects } = Descriptions::built_in();
    assert!(
        Ability::ALL.iter().all(|&ability| monsters.iter().any(|monster| monster.has(ability)))
    );
    let is_there = |wanted| objects.iter().any(|object| object.types.contains(wanted));
    assert!(ObjectType::ALL.iter().all(is_there));
    assert_eq!(
        BTreeSet::from_iter(monsters.iter().map(|monster| monster.symbol)).len(),
        monsters.len()
    );
    let bosses = monsters.iter().filter(|monster| monster.has(Ability::Boss));
    assert_eq!(Vec::from_iter(bosses.map(|boss| &boss.name)), ["the Wumpus"]);
}

#[test]
fn the_median_damage_is_the_median_whatever_the_order_of_the_file() {
    let descriptions = setup(Rules::full(), &["DAM 50", "DAM 1", "DAM 7"], &[]).descriptions;
    assert_eq!(descriptions.median_damage(), 7);
}

#[test]
fn objects_lie_one_to_a_cell_and_never_under_you() {
    let mut quest = full(".@..", &[], &[]);
    quest.place_objects();
    assert_eq!((quest.top_row().as_str(), quest.objects.len()), ("0@00", 3));
}
