//! Pits, pillars, shrines and the rack, and what a level depends on.

use super::*;
use crate::course::descriptions::Ability;
use crate::grid::breadth_first;

#[test]
fn you_feel_a_pit_before_you_see_it_and_a_step_into_it_kills() {
    let mut quest = full("@...^", &[], &[]);
    let pit = |quest: &Quest| (quest.known().feels_draft, quest.known().cells.tile(Pos::new(5, 1)));
    assert_eq!(pit(&quest), (true, Tile::Floor));
    quest.play(&[EAST]);
    assert_eq!(pit(&quest), (false, Tile::Pit));
    quest.play(&[EAST; 3]);
    assert_eq!(quest.killer().as_deref(), Some("a pit"));
}

#[test]
fn you_may_buy_one_object_of_a_shrine_if_you_have_the_gold() {
    let objects = ["TYPE RING; VAL 70", "TYPE HELMET; VAL 30", "TYPE CLOAK; VAL 5"];
    let mut quest = full("@012", &[], &objects).with_a_shrine(50);
    quest.play(&[EAST]);
    assert_eq!(quest.refusal(Take(0)), Refusal::TooDear { price: 70 });
    assert_eq!(quest.refusal(PickUp), Refusal::NothingHere);
    quest.play(&[EAST]);
    assert_eq!((quest.pack(), quest.hero.gold), (vec![], 50));
    quest.play(&[Take(0)]);
    assert_eq!((quest.pack(), quest.hero.gold), (vec![(0, 1)], 20));
    assert_eq!((quest.objects.len(), quest.known().objects.len()), (0, 0));
}

#[test]
fn a_shrine_offers_the_dearest_of_what_it_draws() {
    let objects =
        ["RING; VAL 1", "CLOAK; VAL 50", "BOOTS; VAL 2", "LIGHT; VAL 40", "ARMOR; VAL 30"]
            .map(|rest| format!("TYPE {rest}"));
    let setup = setup(Rules::full(), &["DAM 0"], &objects.each_ref().map(String::as_str));
    let quest = Quest::new(1, setup).unwrap();
    assert_eq!(Vec::from_iter(quest.lit_view().wares().map(|ware| ware.1)), [50, 40, 30]);
}

#[test]
fn monsters_leave_a_shrine_alone() {
    for ability in ["ABIL PICKUP", "ABIL DESTROY"] {
        let mut quest = full("@.0a", &[ability], &[]).with_a_shrine(0);
        quest.play(&[REST; 2]);
        assert_eq!(quest.top_row(), "@a0.");
    }
}

#[test]
fn you_start_beside_a_spear_an_axe_a_maul_and_a_bow_and_may_take_one() {
    for seed in 0..cases(3, 100) {
        let mut quest = Quest::new(seed, Setup::default()).unwrap();
        let view = quest.known();
        let rack = Vec::from_iter(view.wares().filter(|ware| ware.1 == 0).map(|ware| *ware.0));
        let styles = Vec::from_iter(rack.iter().map(|object| object.item.style()));
        assert_eq!(styles[..3], ObjectType::STYLES.map(Some), "seed {seed}");
        assert!(rack[3].item.is(ObjectType::Ranged));
        quest.play(&[Teleport(Some(rack[3].pos)), Take(0), Wear(1, Slot::Ranged)]);
        assert_eq!(quest.known().missiles().count(), 1);
        assert!(quest.objects.iter().all(|object| object.price() != Some(0)));
    }
}

#[test]
fn every_level_has_a_guarded_shrine_gold_pits_and_no_part_cut_off() {
    for seed in 0..cases(3, 200) {
        let mut quest = Quest::new(seed, Setup::default()).unwrap();
        for depth in 1..=5 {
            let (view, tiles) = (quest.lit_view(), quest.floor.level.tiles());
            let wares = Vec::from_iter(view.wares().filter(|ware| ware.1 > 0));
            assert_eq!(wares.len(), 3, "seed {seed}, depth {depth}");
            let shrine = quest.room_at(wares[0].0.pos).unwrap();
            assert!(!shrine.contains(quest.floor.you));
            assert!(view.foes.iter().any(|foe| foe.is_asleep() && shrine.contains(foe.seen.pos)));
            assert!(quest.monster_stats.values().all(|stats| stats.gold > 0));
            assert!(tiles.cells().contains(&Tile::Pit));
            assert!(view.foes.iter().all(|foe| tiles[foe.seen.pos].is_open()));
            let reached =
                breadth_first(quest.floor.you, Pos::neighbours, |_, to| tiles[to].is_open());
            assert_eq!(reached.count(), tiles.find_all(Tile::is_open).count());
            let wumpuses = view.foes.iter().filter(|foe| foe.description.has(Ability::Wumpus));
            assert_eq!(wumpuses.count(), usize::from(depth == 5));
            if depth < 5 {
                quest.go_by_stairs(true);
            }
        }
    }
}

#[test]
fn a_level_depends_only_on_the_seed_its_depth_and_your_visits() {
    let level = |quest: &Quest| {
        let view = quest.lit_view();
        let monsters = view.foes.iter().map(|foe| (foe.seen.pos, foe.seen.glyph, foe.health));
        (view.cells.map.clone(), view.cells.you, quest.objects.clone(), Vec::from_iter(monsters))
    };
    for seed in 0..cases(2, 30) {
        let mut direct = Quest::new(seed, Setup::default()).unwrap();
        let (mut roundabout, mut player) = (direct.clone(), Bot::default());
        for _ in 0..30 {
            roundabout.play(&[player.choose(&roundabout.known()).unwrap()]);
        }
        direct.go_by_stairs(true);
        roundabout.go_by_stairs(true);
        let second = level(&direct);
        assert!(second == level(&roundabout));
        roundabout.go_by_stairs(false);
        roundabout.go_by_stairs(true);
        assert!(second.0 != level(&roundabout).0);
        direct.go_by_stairs(true);
        roundabout.go_by_stairs(true);
        assert!(level(&direct) == level(&roundabout));
    }
}

#[test]
fn making_one_object_rare_makes_no_other_more_common() {
    let helmets = |ring_rarity: u8| {
        let objects = ["TYPE HELMET".into(), format!("TYPE RING; RRTY {ring_rarity}")];
        let setup = setup(Rules::full(), &["DAM 0"], &[&objects[0], &objects[1]]);
        let quests = (0..20).map(|seed| Quest::new(seed, setup.clone()).unwrap());
        let on_the_floor = quests.flat_map(|quest| quest.objects);
        on_the_floor.filter(|object| object.price().is_none() && object.item.row == 0).count()
    };
    let (beside_common_rings, beside_rare_rings) = (helmets(100), helmets(1));
    assert!(beside_rare_rings * 10 < beside_common_rings * 12);
}

#[test]
fn the_score_has_the_deepest_depth() {
    let mut quest = Quest::new(1, Setup::default()).unwrap();
    for down in [true, true, false] {
        quest.go_by_stairs(down);
    }
    assert_eq!((quest.progress().level, quest.deepest(), quest.killer()), (2, Some(3), None));
}
