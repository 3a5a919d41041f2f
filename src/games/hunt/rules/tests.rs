//! The hunt's rules as scenes, set out in generated caves.

mod caves;
mod dens;
mod fights;
mod ranks;
mod runs;

use super::den::Cache;
use super::site::Site;
use super::*;
use crate::cave::{self, Deal, Hazard, HazardEvent, Room, Rooms};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::{Ending, Event, Game, Move, Refusal};
use crate::games::hunt::beasts::Gear;
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::scene::{digest_of, reloaded, saved};
use crate::grid::{Dir, Pos};
use crate::monsters::{Id, Kind, Monster, Monsters, SWIFT};
use crate::travel::route::{Goal, Navigator};

const REST: Deed = Deed::Move(Move::Rest);
const EAST: Deed = Deed::Move(Move::Step(Dir::East));
const WEST: Deed = Deed::Move(Move::Step(Dir::West));

type Check<'a> = &'a mut dyn FnMut(&Hunt, &Deed, &Hunt);

/// Room 13 has a smell and a draft.
fn usual_cave() -> Hunt {
    Hunt::with_layout("20,14,1,12,2,3", 0)
}

fn shot(aim: &[usize]) -> Deed {
    Deed::ShootRooms(aim.iter().copied().map(Room::of).collect())
}

impl Hunt {
    /// The classic cave with no monsters. `layout` is you, the Wumpus, two pits and two bat colonies.
    pub fn with_layout(layout: &str, seed: u64) -> Self {
        let (chart, layout) = (Chart::dodecahedron(), layout.parse().unwrap());
        let mut site =
            deal::bare_site(chart, layout, Room::of(17), &Rank::Novice.rules(), &mut Dice::new(0));
        site.look(&mut Vec::new());
        Self { site, dice: Dice::new(seed), ..Self::new(0) }
    }

    pub fn without_monsters(mut self) -> Self {
        self.site.floor.monsters = Monsters::none(&self.site.floor.level);
        self.site.dens.clear();
        self
    }

    pub fn with_the_arrow_dropped(mut self) -> Self {
        self.site.arrow = Some(self.site.floor.you.shifted(2, 0));
        self
    }

    /// One cell to your east. Your hands are full, so it offers a choice.
    pub fn with_a_cache(mut self) -> Self {
        self.site.cache = Some(Cache { pos: self.site.floor.you + Dir::East, prize: Gear::Spear });
        Self { kit: [Gear::Cord, Gear::Pebble].into_iter().collect(), ..self }
    }

    pub fn force(&mut self, deed: Deed) -> Vec<Event> {
        self.act(&HuntAction { deed, insist: true }).unwrap()
    }

    fn refusal(&self, deed: Deed) -> Option<Refusal> {
        self.clone().act(&HuntAction { deed, insist: false }).err()
    }

    /// Walks to the doorway of a neighbouring room, and returns the step into it.
    fn approach(&mut self, room: usize) -> Deed {
        loop {
            let dir = self.known().step_towards(Goal::Room(Room::of(room))).unwrap();
            if self.site.room_at(self.site.floor.you + dir) == Some(Room::of(room)) {
                return Deed::step(dir);
            }
            self.act(&Move::Step(dir).into()).unwrap();
        }
    }

    fn enter(&mut self, room: usize) -> Vec<Event> {
        let step = self.approach(room);
        self.force(step)
    }

    fn through(mut self, rooms: &[usize]) -> Self {
        rooms.iter().for_each(|&room| drop(self.enter(room)));
        self
    }

    /// Lets a built-in hunter play so many `turns`, with one deed in `stumbles` a random step, and
    /// calls `check` with the game before each deed and after it.
    fn watch(mut self, skills: Skills, turns: u32, stumbles: usize, check: Check) {
        let (mut hunter, mut dice) = (Hunter::new(skills, Dice::new(0)), Dice::new(!self.seed));
        while self.ending.is_none() && self.turns < turns {
            let stumble = dice.pick(&Dir::ALL).filter(|_| dice.one_in(stumbles));
            let deed = stumble.map_or_else(|| hunter.choose(&self.known()), Deed::step);
            let before = self.clone();
            if self.act(&HuntAction { deed: deed.clone(), insist: true }).is_ok() {
                check(&before, &deed, &self);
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
    assert_eq!(signs, hunt.site.cave.map().around(Room::of(20)));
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
    let mut pos = hunt.site.area(Room::of(16)).centre();
    while hunt.site.room_at(pos).is_some() {
        pos = pos + Dir::South;
    }
    hunt.site.floor.level.carve(pos, Tile::Corridor);
    hunt.site.floor.you = pos;
    hunt.site.look(&mut Vec::new());
    let risk = hunt.known().risk(&Deed::Move(Move::Step(Dir::North))).unwrap();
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
    for seed in 0..40 {
        // Rooms 1, 4 and 6 wall in room 5.
        let mut hunt = Hunt::with_layout("20,4,1,6,13,3", seed);
        let events = hunt.enter(13);
        let (here, hazards) = (hunt.site.cave.here(), *hunt.reveal());
        assert_eq!(events[0], Event::Hazard(HazardEvent::Snatched { to: here }));
        assert_eq!(hunt.site.room_at(hunt.site.floor.you), Some(here));
        assert!(hunt.site.cave.map().reach(here, !hazards.rooms()).contains(Room::of(20)));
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
    assert_eq!((hunt.cave_number, hunt.kills, hunt.oil, hunt.site.arrow), (2, 1, OIL - 1, None));

    hunt = Hunt { kills: WUMPUSES - 1, oil: 1, ..usual_cave() };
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
    for seed in 0..800 {
        let mut hunt = Hunt { dice: Dice::new(seed), ..start.clone() };
        let events = hunt.force(shot(&[19]));
        let moved = hunt.reveal().wumpus != Room::of(14);
        assert!(events.contains(&Event::Hazard(HazardEvent::WumpusWoke { moved: Some(moved) })));
        moves += u32::from(moved);
    }
    assert!(moves.abs_diff(600) < 45, "{moves}");
}

#[test]
fn stairs_give_a_new_cave_and_a_new_arrow_for_oil_until_the_lamp_goes_out() {
    let mut hunt = usual_cave();
    hunt.force(shot(&[19]));
    for oil in (1..OIL - 1).rev() {
        let is_warned = hunt.known().risk(&Deed::Move(Move::Ascend)).is_some();
        hunt.force(Deed::Move(Move::Ascend));
        assert_eq!((hunt.oil, hunt.kills, hunt.site.arrow), (oil, 0, None));
        assert_eq!(is_warned, oil == WUMPUSES - 1);
    }
    hunt.force(Deed::Move(Move::Ascend));
    assert_eq!(hunt.ending, Some(Ending::LampOut));
}
