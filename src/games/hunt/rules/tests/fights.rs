//! Monsters, the blade and the fairness rule. You start in the middle of room 20.

use super::*;
use crate::game::Condition;

/// The usual cave, with monsters by glyph, speed and cells to the east of you.
fn facing(monsters: &[(char, u8, i16)]) -> Hunt {
    let mut hunt = usual_cave();
    for &(glyph, speed, east) in monsters {
        hunt.put(glyph, speed, hunt.site.floor.you.shifted(east, 0));
    }
    hunt.site.look(&mut Vec::new());
    hunt.stir();
    hunt
}

impl Hunt {
    fn put(&mut self, glyph: char, speed: u8, pos: Pos) -> Id {
        self.site.floor.monsters.add(Monster::asleep(Kind::from_glyph(glyph).unwrap(), speed, pos))
    }

    /// Skips the turn's grace that monsters give you as they wake.
    fn stir(&mut self) {
        let floor = &mut self.site.floor;
        floor.queue = Default::default();
        let ids: Vec<Id> = floor.monsters.iter().map(|(id, _)| id).collect();
        ids.into_iter().for_each(|id| floor.schedule(id, 0));
    }

    fn condition(&self) -> Condition {
        self.site.view().monsters[0].condition
    }

    fn offsets(&self) -> Vec<i16> {
        let floor = &self.site.floor;
        floor.monsters.iter().map(|(_, it)| it.pos().x - floor.you.x).collect()
    }
}

#[test]
fn with_the_arrow_in_hand_a_step_stabs_and_he_sleeps_on() {
    let mut hunt = facing(&[('0', 15, 1)]);
    assert_eq!(hunt.force(EAST), [Event::Killed(Kind::with([]))]);
    assert!(hunt.offsets().is_empty());
}

#[test]
fn a_swift_monster_is_only_shoved_and_sits_out_five_of_your_moves() {
    let mut hunt = facing(&[('0', 16, 1)]);
    assert_eq!(hunt.force(EAST), [Event::Shoved(Kind::with([]))]);
    for _ in 0..DAZE {
        assert_eq!((hunt.offsets(), hunt.condition()), (vec![-1], Condition::Dazed));
        hunt.act(&Move::Rest.into()).unwrap();
    }
    assert_eq!(hunt.condition(), Condition::Awake);
    hunt.force(REST);
    assert!(matches!(hunt.ending, Some(Ending::Slain(_))));
}

#[test]
fn a_shot_kills_anything_wakes_him_and_leaves_you_to_shove() {
    let mut hunt = facing(&[('0', 20, 4), ('1', 10, -2)]);
    let at = hunt.site.floor.you.shifted(4, 0);
    let events = hunt.force(Deed::ShootMonster(at));
    assert!(matches!(
        events[..],
        [Event::Shot { .. }, Event::Hazard(HazardEvent::WumpusWoke { .. })]
    ));
    assert_eq!((hunt.site.arrow, hunt.offsets(), hunt.oil), (Some(at), vec![-1], OIL));
    assert!(matches!(hunt.clone().force(WEST)[..], [Event::Shoved(_)]));
}

#[test]
fn a_monster_cannot_kill_in_the_turn_that_brings_it_next_to_you() {
    let mut hunt = facing(&[('0', 20, 2)]);
    hunt.act(&Move::Rest.into()).unwrap();
    assert_eq!((hunt.offsets(), hunt.ending), (vec![1], None));
}

#[test]
fn a_fatal_key_is_a_risk_while_another_is_safe() {
    let mut hunt = facing(&[('0', 10, 1)]);
    assert_eq!(hunt.refusal(REST), None);
    assert!(matches!(hunt.known().risk(&REST), Some(Risk { monster: Some(_), .. })));
    assert_eq!((hunt.known().risk(&EAST), hunt.known().risk(&WEST)), (None, None));
    hunt.force(REST);
    assert_eq!(hunt.ending, Some(Ending::Slain(Kind::with([]))));
}

#[test]
fn with_no_safe_key_none_is_a_risk() {
    let mut hunt = facing(&[('0', 20, 1), ('0', 20, -1)]);
    hunt.site.floor.level.carve(hunt.site.floor.you, Tile::Floor);
    hunt.site.look(&mut Vec::new());
    assert!(!hunt.known().has_way_out());
    assert_eq!(hunt.known().risk(&REST), None);
}

#[test]
fn monsters_sleep_until_you_see_them_and_telepaths_until_you_are_a_room_away() {
    let mut hunt = usual_cave();
    let bed = hunt.site.area(Room::of(15)).centre();
    let (sleeper, telepath) = (hunt.put('1', 5, bed), hunt.put('2', 5, bed.shifted(1, 0)));
    let awake =
        |hunt: &Hunt| [sleeper, telepath].map(|id| hunt.site.floor.monsters[id].due.is_some());
    let step = hunt.approach(16);
    assert_eq!(awake(&hunt), [false, false]);
    assert!(matches!(hunt.force(step)[1], Event::MonsterWoke { unseen: true, .. }));
    assert_eq!((awake(&hunt), hunt.condition()), ([false, true], Condition::Sensed));
    hunt.site.floor.monsters.kill_at(bed.shifted(1, 0));
    hunt.enter(15);
    assert_eq!(hunt.condition(), Condition::Awake);
}

#[test]
fn a_tunneller_cracks_the_wall_before_it_comes_through() {
    let mut hunt = usual_cave();
    let mut burrow = hunt.site.floor.you;
    while hunt.site.floor.level.is_open(burrow) {
        burrow = burrow + Dir::South;
    }
    hunt.site.floor.level.carve(burrow + Dir::South, Tile::Corridor);
    hunt.put('6', 20, burrow + Dir::South);
    hunt.stir();
    while !hunt.force(REST).contains(&Event::WallCracked) {
        assert!(!hunt.site.floor.level.is_open(burrow));
    }
    assert_eq!(hunt.site.view().tile(burrow), Tile::Cracked);
    hunt.force(REST);
    assert!(hunt.site.floor.level.is_open(burrow));
}

#[test]
fn monsters_that_go_out_of_sight_are_shown_where_they_were_last_seen() {
    let mut hunt = usual_cave().through(&[16]);
    let bed = hunt.site.floor.you.shifted(-8, 0);
    hunt.put('0', 5, bed);
    hunt.site.look(&mut Vec::new());
    assert!(hunt.known().last_seen().is_empty());
    hunt.force(EAST);
    assert!(hunt.site.view().monsters.is_empty());
    let sighting = Sighting { glyph: '0', species: None, pos: bed, turns_ago: Some(1) };
    assert_eq!(hunt.known().last_seen(), [sighting]);
    hunt.force(WEST);
    assert!(hunt.known().last_seen().is_empty());
}

#[test]
fn a_move_that_leaves_no_safe_one_is_a_risk() {
    let hunt = facing(&[('0', 20, 3), ('0', 20, -3)]);
    for (action, is_a_trap) in [(Move::Step(Dir::North), true), (Move::Rest, false)] {
        let risk = hunt.known().risk(&Deed::Move(action)).unwrap_or_default();
        assert_eq!(risk.leaves_no_safe_move, is_a_trap);
        let mut next = hunt.clone();
        next.act(&action.into()).unwrap();
        assert_eq!(next.known().has_way_out(), !is_a_trap);
    }
}
