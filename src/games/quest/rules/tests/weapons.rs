//! Spears, axes, mauls, bows and balls.

use super::*;

/// You hold a weapon of this style, which does 10 and never misses.
fn armed(style: &str, drawing: &str, monster: &str) -> Quest {
    let weapon = format!("TYPE WEAPON {style}; HIT 99; DAM 10");
    full(drawing, &[monster], &[&weapon]).wearing([0])
}

#[test]
fn a_spear_hits_two_cells_in_line_and_across_a_pit_but_not_through_rock() {
    for (drawing, healths) in
        [("@.a", vec![90]), ("@aaa", vec![90, 90, 100]), ("@^a", vec![90]), ("@%a", vec![100])]
    {
        let mut quest = armed("SPEAR", drawing, "SPEED 1");
        let struck = quest.known().struck_by(Dir::East).len();
        let is_refused = quest.act(&EAST).is_err();
        assert_eq!((quest.healths(), quest.floor.you.x), (healths.clone(), 1), "{drawing}");
        assert_eq!(struck, healths.iter().filter(|&&health| health < 100).count());
        assert_eq!(is_refused, struck == 0);
    }
}

#[test]
fn an_axe_hits_everyone_next_to_you_but_only_if_you_step_at_one() {
    let mut quest = armed("AXE", "a@aa\n.a..", "SPEED 1");
    quest.play(&[EAST]);
    assert_eq!(quest.healths(), [90, 90, 100, 90]);
    assert_eq!(armed("AXE", "a@.", "SPEED 1").known().struck_by(Dir::East).len(), 0);
}

#[test]
fn a_maul_shoves_what_has_room_behind_it_and_is_no_boss() {
    for (drawing, monster, is_shoved) in [
        ("@a.", "SPEED 1", true),
        ("@a%", "SPEED 1", false),
        ("@aa", "SPEED 1", false),
        ("@a^", "ABIL BOSS", false),
    ] {
        let events = armed("MAUL", drawing, monster).play(&[EAST]);
        assert_eq!(events.contains(&Event::Shoved { species: 0 }), is_shoved, "{drawing}");
        assert!(!events.contains(&Event::ShovedIntoPit { species: 0 }));
    }
}

#[test]
fn a_shove_spoils_a_marked_blow() {
    let mut quest = armed("MAUL", "@a..", "DAM 10; ABIL HEAVY");
    quest.play(&[REST, EAST]);
    assert_eq!(quest.hero.health, 100);
}

#[test]
fn a_monster_that_is_shoved_into_a_pit_is_gone_with_its_gold() {
    let mut quest = armed("MAUL", "@a^", "HP 1000");
    quest.stats_of(0).gold = 9;
    assert!(quest.play(&[EAST]).contains(&Event::ShovedIntoPit { species: 0 }));
    assert_eq!((quest.top_row().as_str(), quest.kills, quest.hero.gold), ("@.^", 1, 0));
}

#[test]
fn the_course_ignores_a_weapons_style() {
    let mut quest = course("@.a", &["SPEED 1"], &["TYPE WEAPON SPEAR; DAM 10"]).wearing([0]);
    quest.play(&[EAST]);
    assert_eq!((quest.floor.you.x, quest.healths()), (2, vec![100]));
}

#[test]
fn only_a_shot_that_misses_uses_up_an_arrow() {
    let objects = ["TYPE AMMUNITION; DAM 1; ATTR 50", "TYPE RANGED; HIT -30"];
    let mut quest = full("@a", &["SPEED 10"], &objects).carrying([0]).wearing([1]);
    quest.play(&[Fire(0, Pos::new(2, 1)); 20]);
    let (hits, lost) = (100 - quest.healths()[0], 50 - quest.carried(0).unwrap().shots());
    assert!(hits > 0 && lost > 0);
    assert_eq!(hits + i64::from(lost), 20);
}

#[test]
fn rock_stops_a_ball() {
    let wand = ["TYPE WAND; DAM 10; ATTR 9"];
    // The first is inside the rock, and the second is behind the wall that the ball is aimed at.
    let mut in_rock = full("@..%", &["ABIL PASS SLEEP"], &wand).carrying([0]);
    in_rock.add_monster(0, Pos::new(4, 1));
    let behind_rock = full("@.%a", &["ABIL SLEEP"], &wand).carrying([0]);
    for mut quest in [in_rock, behind_rock] {
        let events = quest.play(&[Fire(0, Pos::new(3, 1))]);
        assert_eq!(quest.healths(), [100]);
        assert!(!events.iter().any(|event| matches!(event, Event::YouAttacked { .. })));
    }
}

#[test]
fn a_ball_does_not_name_a_monster_that_you_cannot_see() {
    let mut quest = full("@.....a", &["NAME secret"], &["TYPE WAND; DAM 10"]).carrying([0]);
    let events = quest.play(&[Fire(0, Pos::new(6, 1))]);
    assert!(events.contains(&Event::HitSomethingUnseen));
    assert!(!events.iter().any(|event| matches!(event, Event::YouAttacked { .. })));
}
