//! The hunt as a screen or a save meets it, in states that are set up by editing a save.

use super::beasts::Gear;
use super::rules::{Deed, Hunt, Rank};
use crate::cave::tests::meet;
use crate::cave::{Cave, Map, Room};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::{Event, Game, Move};
use crate::games::scene::reloaded;
use serde_json::{Value, json};

fn usual_cave() -> Hunt {
    Hunt::with_layout("20,14,1,12,2,3", 0)
}

/// The hunt as it is read from a save that has been changed, before it is restored.
fn edited(hunt: &Hunt, edit: impl FnOnce(&mut Value)) -> Hunt {
    let mut saved = serde_json::to_value(hunt).unwrap();
    edit(&mut saved);
    serde_json::from_value(saved).unwrap()
}

#[test]
fn a_shot_reports_its_flight_as_far_as_the_wumpus() {
    let aim = [13, 14, 4].map(Room::of);
    let flew = usual_cave().force(Deed::ShootRooms(aim.into())).remove(0);
    assert_eq!(flew, Event::ArrowFlew { flight: aim[..2].into(), ricochet: None });
}

#[test]
fn stairs_report_which_way_they_went() {
    let hunt = usual_cave();
    let stairs = hunt.known().cells.map.find_all(|tile| tile == Tile::Up).next().unwrap();
    let mut hunt = edited(&hunt, |save| save["site"]["floor"]["you"] = json!(stairs));
    assert!(hunt.restore());
    assert_eq!(hunt.force(Deed::Move(Move::Ascend))[0], Event::TookStairs { down: false });
}

#[test]
fn a_restored_hunt_has_its_light_before_the_first_move() {
    let (hunt, light) = (usual_cave(), |hunt: &Hunt| format!("{:?}", hunt.known().cells.light));
    assert_eq!(light(&reloaded(&hunt).unwrap()), light(&hunt));
}

#[test]
fn a_save_may_remember_a_monster_only_by_a_glyph_that_prints() {
    let hunt = usual_cave();
    for (glyph, is_sound) in [('3', true), ('\x1b', false)] {
        let glimpse = json!({"id": 0, "glyph": glyph, "pos": hunt.known().cells.you, "tick": 0});
        let mut hunt = edited(&hunt, |save| save["site"]["glimpses"] = json!([glimpse]));
        assert_eq!(hunt.restore(), is_sound);
    }
}

#[test]
fn the_offers_are_for_the_next_cave_and_repeat_no_recent_prize() {
    let (hunt, rules) = (usual_cave(), Rank::Hunter.rules());
    let between_caves = |save: &mut Value| {
        (save["rules"], save["is_between_caves"]) = (json!(rules), json!(true));
        (save["cave_number"], save["picked"]) = (json!(2), json!([Gear::Spear, Gear::Cord]));
    };
    // The boots are not offered before the fourth cave.
    let hunt = edited(&hunt, between_caves);
    for seed in 0..4 {
        let offers = edited(&hunt, |save| save["seed"] = json!(seed)).known().offers();
        let prizes = Vec::from_iter(offers.iter().filter_map(|offer| offer.prize));
        assert!(prizes == [Gear::Shield, Gear::Pebble] || prizes == [Gear::Pebble, Gear::Shield]);
    }
}

#[test]
fn flapping_stops_you_before_a_known_room_once_bats_have_moved() {
    let (hunt, [start, known, roost]) = (usual_cave(), [20, 16, 19].map(Room::of));
    let stops = |cave: &Cave| {
        let mut view = hunt.known();
        view.notes = cave.notes();
        view.is_past_a_warning(start, known)
    };
    let mut cave = Cave::new(Map::classic(), "20,5,1,2,19,13".parse().unwrap());
    cave.stand_in(known);
    assert!(!stops(&cave));
    meet(&mut cave, roost, false, &mut Dice::new(1)).unwrap();
    assert!(cave.here() != known && stops(&cave));
}
