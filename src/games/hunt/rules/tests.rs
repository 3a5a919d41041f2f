//! The hunt's rules as scenes, set out in generated caves.

mod braziers;
mod classic;
mod dens;
mod last_fight;
mod ranks;

use super::den::Cache;
use super::*;
use super::{Action, Chart, Doorway, Event, Hunt, OIL, Rank, Refusal};
use crate::cave::tests::meet;
use crate::cave::{Cave, Hazard, HazardEvent, Map, Room, Rooms};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::{Ending, Game, Move};
use crate::games::hunt::beasts::Species;
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::classic::empty_stage;
use crate::games::hunt::gear::Gear;
use crate::games::scene::reloaded;
use crate::grid::Dir;
use crate::monsters::Monsters;
use crate::testing::cases;
use crate::travel::route::{Goal, Navigator};
use serde_json::{Value, json};
use std::sync::LazyLock;

const REST: Action = Action::Move(Move::Rest);
const EAST: Action = Action::Move(Move::Step(Dir::East));
const WEST: Action = Action::Move(Move::Step(Dir::West));

type Check<'a> = &'a mut dyn FnMut(&Hunt, &Action, &Hunt);

/// Room 13 has a smell and a draft.
fn usual_cave() -> Hunt {
    Hunt::with_layout("20,14,1,12,2,3", 0)
}

fn shot(aim: &[usize]) -> Action {
    Action::ShootRooms(aim.iter().copied().map(Room::of).collect())
}

impl Hunt {
    /// The classic cave with no monsters. `layout` is you, the Wumpus, two pits and two bat colonies.
    pub fn with_layout(layout: &str, seed: u64) -> Self {
        // Dealing is slow, so every scene borrows the rest of its state from one hunt.
        static DEALT: LazyLock<Hunt> = LazyLock::new(|| Hunt::classic(0));
        let (chart, layout) = (Chart::dodecahedron(), layout.parse().unwrap());
        let mut stage =
            empty_stage(chart, layout, Room::of(17), &Rules::classic(), &mut Dice::new(0));
        stage.look(&mut Vec::new());
        Self { stage, dice: Dice::new(seed), ..DEALT.clone() }
    }

    pub fn without_monsters(mut self) -> Self {
        self.stage.floor.monsters = Monsters::none(&self.stage.floor.level);
        self.stage.dens.clear();
        for room in self.stage.cave.drowned().iter() {
            self.stage.cave.calm(room);
        }
        self
    }

    pub fn won_by(mut self, kills: u32) -> Self {
        self.rules.wumpuses = kills;
        self
    }

    pub fn with_the_arrow_dropped(mut self) -> Self {
        self.stage.dropped_arrow = Some(self.stage.floor.you.shifted(2, 0));
        self
    }

    /// One cell to your east. Your hands are full, so it offers a choice.
    pub fn with_a_cache(mut self) -> Self {
        self.stage.cache =
            Some(Cache { pos: self.stage.floor.you + Dir::East, prize: Gear::Spear });
        Self { kit: [Gear::Cord, Gear::Pebble].into_iter().collect(), ..self }
    }

    /// With this prize one step to the east.
    pub fn with_a_cache_of(mut self, prize: Gear) -> Self {
        self.stage.cache = Some(Cache { pos: self.stage.floor.you + Dir::East, prize });
        self
    }

    pub fn force(&mut self, action: Action) -> Vec<Event> {
        self.act(&action).unwrap()
    }

    fn refusal(&self, action: Action) -> Option<Refusal> {
        self.known().refusal(&action)
    }

    /// Walks to the doorway of a neighbouring room, and returns the step into it.
    fn approach(&mut self, room: usize) -> Action {
        loop {
            let dir = self.known().step_towards(Goal::Room(Room::of(room))).unwrap();
            if self.stage.room_at(self.stage.floor.you + dir) == Some(Room::of(room)) {
                return Action::step(dir);
            }
            self.act(&Move::Step(dir).into()).unwrap();
        }
    }

    fn enter(&mut self, room: usize) -> Vec<Event> {
        let step = self.approach(room);
        self.force(step)
    }

    fn through(mut self, rooms: &[usize]) -> Self {
        for &room in rooms {
            self.enter(room);
        }
        self
    }

    /// Lets a built-in hunter play so many `turns`, with one action in `stumbles` a random step, and
    /// calls `check` with the game before each action and after it.
    fn watch(mut self, skills: Skills, turns: u32, stumbles: usize, check: Check) {
        let (mut hunter, mut dice) = (Hunter::new(skills, Dice::new(0)), Dice::new(!self.seed));
        while self.ending.is_none() && self.turns < turns {
            let stumble = dice.pick(&Dir::ALL).filter(|_| dice.one_in(stumbles));
            let action = stumble.map_or_else(|| hunter.choose(&self.known()), Action::step);
            let before = self.clone();
            if self.act(&action).is_ok() {
                check(&before, &action, &self);
            }
        }
    }

    fn doorway_to(&mut self, room: usize) -> Option<Doorway> {
        let step = self.approach(room);
        self.known().risk(&step).and_then(|risk| risk.doorway)
    }
}

#[test]
fn in_a_tunnel_you_count_as_being_in_the_last_room() {
    let mut hunt = usual_cave();
    let step = hunt.approach(13);
    assert_eq!(hunt.known().here(), Room::of(20));
    assert!(hunt.known().notes.warnings_here().is_quiet());
    assert_eq!(hunt.force(step), [Event::Entered(Room::of(13))]);
    let warnings: Vec<Hazard> = hunt.known().notes.warnings_here().iter().collect();
    assert_eq!(warnings, [Hazard::Wumpus, Hazard::Pit]);
}

#[test]
fn each_mouth_shows_where_its_tunnel_leads() {
    let hunt = usual_cave();
    let signs: Rooms = hunt.known().signs().iter().map(|sign| sign.leads_to).collect();
    assert_eq!(signs, hunt.stage.cave.map().around(Room::of(20)));
}

#[test]
fn you_stop_before_a_new_room_past_a_warning_but_not_before_a_known_one() {
    let mut hunt = Hunt::with_layout("20,5,1,12,2,3", 0);
    assert_eq!(hunt.doorway_to(13), None);
    hunt.enter(13);
    assert_eq!(hunt.doorway_to(14), Some(Doorway::PastWarning(Room::of(14))));
    assert_eq!(hunt.doorway_to(20), None);
}

#[test]
fn while_you_smell_him_you_stop_before_a_known_room_only_if_he_may_have_come() {
    let mut hunt = usual_cave().through(&[13]);
    assert_eq!(hunt.doorway_to(20), None);

    let mut after_a_miss = (0..).map(|seed| {
        let mut hunt = Hunt::with_layout("20,15,1,2,3,9", seed).through(&[16, 20]);
        hunt.force(shot(&[19]));
        hunt
    });
    let mut hunt = after_a_miss.find(|hunt| hunt.reveal().wumpus == Room::of(16)).unwrap();
    assert_eq!(hunt.doorway_to(16), Some(Doorway::PastWarning(Room::of(16))));
}

#[test]
fn you_stop_before_any_room_by_a_dug_passage() {
    let mut hunt = usual_cave();
    let mut pos = hunt.stage.area(Room::of(16)).centre();
    while hunt.stage.room_at(pos).is_some() {
        pos = pos + Dir::South;
    }
    hunt.stage.floor.level.carve(pos, Tile::Corridor);
    hunt.stage.floor.you = pos;
    hunt.stage.look(&mut Vec::new());
    let risk = hunt.known().risk(&Action::Move(Move::Step(Dir::North))).unwrap();
    assert_eq!(risk.doorway, Some(Doorway::Dug(Room::of(16))));
}

#[test]
fn a_pit_kills_on_the_first_step_which_is_a_risk() {
    let mut hunt = usual_cave().through(&[13]);
    let step = hunt.approach(12);
    assert!(hunt.known().risk(&step).is_some());
    hunt.force(step);
    assert_eq!(hunt.ending, Some(Ending::Fell));
}

#[test]
fn bats_drop_you_with_a_safe_way_to_the_stairs_and_move_to_an_empty_room() {
    for seed in 0..cases(4, 40) {
        // Rooms 1, 4 and 6 wall in room 5.
        let mut hunt = Hunt::with_layout("20,4,1,6,13,3", seed);
        let events = hunt.enter(13);
        let (here, hazards) = (hunt.stage.cave.here(), *hunt.reveal());
        assert_eq!(events[0], Event::Hazard(HazardEvent::Snatched { to: here }));
        assert_eq!(hunt.stage.room_at(hunt.stage.floor.you), Some(here));
        assert!(hunt.stage.cave.map().reach(here, !hazards.rooms()).contains(Room::of(20)));
        assert_eq!(hazards.rooms().len(), 5);
        assert!(!hazards.rooms().intersects(Rooms::from(here) | Room::of(13)));
    }
}

#[test]
fn an_arrow_follows_real_tunnels_for_three_rooms_and_never_comes_back() {
    for aim in [&[][..], &[14], &[13, 20], &[13, 12, 13], &[16, 15, 6, 5]] {
        assert_eq!(usual_cave().refusal(shot(aim)), Some(Refusal::BadAim), "{aim:?}");
    }
}

#[test]
fn a_kill_ends_the_cave_and_the_fifth_wins() {
    let mut hunt = usual_cave();
    assert!(hunt.clone().force(shot(&[13, 14, 4])).contains(&Event::Whomped));
    hunt.force(shot(&[13, 14]));
    assert_eq!(
        (hunt.cave_number, hunt.kills, hunt.oil, hunt.stage.dropped_arrow),
        (2, 1, OIL - 1, None)
    );

    hunt = Hunt { kills: Rules::classic().wumpuses - 1, oil: 1, ..usual_cave() };
    hunt.force(shot(&[13, 14]));
    assert_eq!(hunt.ending, Some(Ending::HuntWon));
}

#[test]
fn a_miss_burns_oil_and_leaves_the_arrow_in_the_last_room_named() {
    let mut hunt = usual_cave();
    hunt.force(shot(&[16, 17]));
    assert_eq!((hunt.known().arrow_room(), hunt.oil), (Some(Room::of(17)), OIL - 1));
    assert_eq!(hunt.refusal(shot(&[16])), Some(Refusal::NoArrow));
}

#[test]
fn a_woken_wumpus_moves_audibly_three_times_in_four() {
    let (start, mut moves) = (usual_cave(), 0_u32);
    let (tries, tolerance) = cases((100, 16), (800, 45));
    for seed in 0..tries {
        let mut hunt = Hunt { dice: Dice::new(seed), ..start.clone() };
        let events = hunt.force(shot(&[19]));
        let moved = hunt.reveal().wumpus != Room::of(14);
        assert!(events.contains(&Event::Hazard(HazardEvent::WumpusWoke { moved: Some(moved) })));
        moves += u32::from(moved);
    }
    assert!(moves.abs_diff(tries as u32 * 3 / 4) < tolerance, "{moves}");
}

#[test]
fn stairs_give_a_new_cave_and_a_new_arrow_for_oil_until_the_lamp_goes_out() {
    let mut hunt = usual_cave();
    hunt.force(shot(&[19]));
    for oil in (1..OIL - 1).rev() {
        let is_warned = hunt.known().risk(&Action::Move(Move::Ascend)).is_some();
        hunt.force(Action::Move(Move::Ascend));
        assert_eq!((hunt.oil, hunt.kills, hunt.stage.dropped_arrow), (oil, 0, None));
        assert_eq!(is_warned, oil == hunt.rules.wumpuses - 1);
    }
    hunt.force(Action::Move(Move::Ascend));
    assert_eq!(hunt.ending, Some(Ending::LampOut));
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
    let flew = usual_cave().force(Action::ShootRooms(aim.into())).remove(0);
    assert_eq!(flew, Event::ArrowFlew(aim[..2].into()));
}

#[test]
fn stairs_report_which_way_they_went() {
    let hunt = usual_cave();
    let stairs = hunt.known().cells.map.find_all(|tile| tile == Tile::Up).next().unwrap();
    let mut hunt = edited(&hunt, |save| save["site"]["floor"]["you"] = json!(stairs));
    assert!(hunt.restore());
    assert_eq!(hunt.force(Action::Move(Move::Ascend))[0], Event::TookStairs { down: false });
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
        assert!(prizes.len() == 2 && prizes[0] != prizes[1]);
        for left_out in [Gear::Spear, Gear::Cord, Gear::Boots] {
            assert!(!prizes.contains(&left_out), "seed {seed}");
        }
    }
}

#[test]
fn a_hunt_is_offered_only_the_beasts_and_gear_that_it_began_with() {
    // The glyphs and prizes on offer in any cave.
    let on_offer = |rules: &Rules| {
        let (mut glyphs, mut prizes) = (String::new(), GearSet::EMPTY);
        for seed in 0..20 {
            let offers =
                |number| offer::offers(number, rules, &[], &Met::default(), &mut Dice::new(seed));
            for offer in (1..=5).flat_map(offers) {
                glyphs += &(offer.mixes.concat() + &offer.cache_mix);
                prizes = offer.prize.map_or(prizes, |prize| prizes.with(prize));
            }
        }
        let is_met = |species: &Species| glyphs.contains(species.info().glyph);
        (Vec::from_iter(Species::all().filter(is_met)), prizes)
    };
    let mut rules = Rank::Hunter.rules();
    let in_dens = Species::all().filter(|species| !species.is_the_wumpus());
    assert_eq!(on_offer(&rules), (in_dens.collect(), Gear::all().collect()));
    rules.fights.beasts.truncate(4);
    rules.pieces_of_gear = 3;
    assert_eq!(on_offer(&rules), (Species::all().take(4).collect(), Gear::all().take(3).collect()));

    let mut stored = json!(Rank::Hunter.rules());
    stored.as_object_mut().unwrap().remove("pieces_of_gear");
    assert_eq!(serde_json::from_value::<Rules>(stored).unwrap().gear().count(), 5);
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

#[test]
fn actions_and_beasts_keep_their_stored_form() {
    let pencil = Action::Pencil { room: Room::of(1), hazard: Hazard::Pit, mark: None };
    let stored = json!(pencil);
    assert_eq!(stored["deed"]["Pencil"].get("hunch"), Some(&Value::Null));
    for insist in [false, true] {
        let stored = json!({"deed": {"Move": "Rest"}, "insist": insist});
        assert_eq!(serde_json::from_value::<Action>(stored).unwrap(), REST);
    }
    let hound = Species::from_glyph('h').unwrap();
    assert_eq!(json!(Ending::Mauled(hound.into())), json!({"Mauled": "Hound"}));
    assert_eq!(serde_json::from_value::<Species>(json!("Hound")).unwrap(), hound);
    assert!(serde_json::from_value::<Species>(json!("Dragon")).is_err());
    assert!(serde_json::from_value::<Ending>(json!({"Mauled": "\u{1b}[2J"})).is_err());
}
