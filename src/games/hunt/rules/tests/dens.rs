//! Dens, hearts, caches, gear and picks as scenes. Most dens here have no brazier, as in a hunt
//! that 0.1.0 began.

use super::*;
use crate::cave::{Hazard, HazardEvent, Room};
use crate::dice::Dice;
use crate::game::{Ending, Game};
use crate::games::hunt::beasts::{self, Beast, FightRules, Pack, Species, Terrain};
use crate::games::hunt::gear::{Gear, GearSet};
use crate::games::hunt::rules::den::{Cache, Den};
use crate::games::hunt::rules::{
    Action, Claim, Event, Hunt, OIL, PencilMark, Rank, Refusal, Rules,
};
use crate::games::scene::{reloaded, saved};
use crate::grid::Dir;
use crate::text::joined;
use crate::travel::route::{Goal, Navigator, Stop};

/// You have just stepped east from room 16 into room 20. `row` is what lies east of you there:
/// beasts by their glyphs, and `$` for a cache with the spear. He is in 14, two rooms on by 13.
fn den(rank: Rank, row: &str) -> Hunt {
    let (last_fight, fights) = (String::new(), FightRules::default());
    let rules = Rules { has_braziers: false, last_fight, fights, ..rank.rules() };
    den_in("16,14,1,2,3,9", rules, row)
}

fn species(name: &str) -> Species {
    Species::all().find(|species| species.name() == name).unwrap()
}

/// The same in any cave and by any rules. A `*` is a brazier.
pub fn den_in(layout: &str, rules: Rules, row: &str) -> Hunt {
    let mut hunt = Hunt::with_layout(layout, 0).playing_by(rules);
    let step = hunt.approach(20);
    let cells = (2..).map(|east| hunt.stage.floor.you.shifted(east, 0)).zip(row.chars());
    let mut lairs = Pack::default();
    let beasts = cells
        .clone()
        .filter_map(|(pos, glyph)| Some(Beast::at_rest(Species::from_glyph(glyph)?, pos)));
    lairs.iter_mut().zip(beasts).for_each(|(lair, beast)| *lair = Some(beast));
    let cache = cells
        .clone()
        .find(|&(_, glyph)| glyph == '$')
        .map(|(pos, _)| Cache { pos, prize: Gear::Spear });
    let brazier = cells.clone().find(|&(_, glyph)| glyph == '*').map(|(pos, _)| pos);
    if brazier.is_some() {
        hunt.stage.cave.drown(Room::of(20).into());
    }
    (hunt.stage.dens, hunt.stage.cache) = (vec![Den::new(Room::of(20), lairs, brazier)], cache);
    assert!(hunt.known().last_seen().is_empty() && hunt.known().cache().is_none());
    hunt.force(step);
    hunt
}

impl Hunt {
    pub fn at_rank(self, rank: Rank) -> Self {
        self.playing_by(rank.rules())
    }

    fn playing_by(mut self, rules: Rules) -> Self {
        self.stage.rules = rules.clone();
        Self { rules, ..self }
    }

    fn carrying(self, gear: &[Gear]) -> Self {
        Self { kit: gear.iter().copied().collect(), ..self }
    }

    /// How far east of you each beast in sight is.
    pub fn beasts(&self) -> Vec<i16> {
        self.stage
            .view()
            .monsters
            .iter()
            .map(|beast| beast.pos.x - self.stage.floor.you.x)
            .collect()
    }

    /// The rooms that travel passes through.
    fn travel_to(mut self, room: usize) -> Vec<usize> {
        let mut rooms = Vec::new();
        while let Ok(dir) = self.known().step_towards(Goal::Room(Room::of(room))) {
            for event in self.force(Action::step(dir)) {
                if let Event::Entered(room) = event {
                    rooms.push(room.index() + 1);
                }
                assert_ne!(event, Event::BeastsRoused);
            }
        }
        rooms
    }

    pub fn force_all(&mut self, actions: &[Action]) -> Vec<Event> {
        actions.iter().flat_map(|action| self.force(action.clone())).collect()
    }
}

#[test]
fn beasts_mark_as_you_step_in_but_neither_move_nor_strike() {
    let hunt = den(Rank::Hunter, "..b");
    let view = hunt.known();
    assert_eq!((hunt.beasts(), view.hearts), (vec![3], 3));
    assert!(view.cells.marked.contains(&view.cells.you));
    let boar = view.cells.monsters[0];
    assert_eq!((boar.glyph, Species::from_number(boar.species)), ('b', Some(species("boar"))));
}

#[test]
fn a_marked_cell_takes_tab_and_a_rank_has_so_many_hearts() {
    for (rank, hearts) in [(Rank::Hunter, 3), (Rank::Master, 1)] {
        let mut hunt = den(rank, "..s");
        for left in (0..hearts).rev() {
            assert!(hunt.known().risk(&REST).is_some());
            assert_eq!(hunt.known().risk(&REST).unwrap().monster.unwrap().glyph, 's');
            hunt.force(REST);
            assert_eq!((hunt.known().hearts, hunt.last_blow), (left, Some(species("spitter"))));
        }
        assert_eq!(hunt.ending, Some(Ending::Mauled(species("spitter").into())));
        assert!(hunt.restore());
    }
}

#[test]
fn two_cells_into_a_tunnel_the_survivors_go_back_to_their_lairs() {
    let mut hunt = den(Rank::Hunter, ".r...r");
    let far_lair = hunt.stage.floor.you.shifted(6, 0);
    hunt.force_all(&[REST, EAST, WEST, WEST]);
    assert_eq!((hunt.beasts().len(), hunt.known().hearts), (1, 3), "a doorway is in the fight");
    assert!(hunt.known().last_seen().is_empty());
    hunt.force(WEST);
    let view = hunt.known();
    assert!(view.cells.monsters.is_empty() && view.cells.marked.is_empty());
    assert_eq!(Vec::from_iter(view.last_seen().iter().map(|sighting| sighting.pos)), [far_lair]);
    assert_eq!(hunt.force(EAST), []);
    assert!(hunt.is_undo_point(&EAST));
    assert_eq!((hunt.force(EAST), hunt.beasts()), (vec![Event::BeastsRoused], vec![6]));
}

#[test]
fn among_beasts_you_shoot_down_a_tunnel_only_from_its_doorway() {
    let mut hunt = den(Rank::Hunter, "r");
    assert_eq!(hunt.refusal(shot(&[13, 14])), Some(Refusal::NotInDoorway));
    let mut cleared = hunt.clone();
    cleared.force(EAST);
    assert!(cleared.force(shot(&[13, 14])).contains(&Event::Whomped));

    hunt.force(WEST);
    assert_eq!(hunt.refusal(shot(&[13, 14])), Some(Refusal::NotInDoorway));
    assert!(hunt.stage.view().marked.contains(&hunt.stage.floor.you));
    assert!(hunt.force(shot(&[16, 15, 14])).contains(&Event::Whomped));
    assert_eq!(hunt.known().hearts, 3);
}

#[test]
fn a_shot_at_a_beast_wakes_him_and_only_the_cord_brings_the_arrow_back() {
    for gear in [&[][..], &[Gear::Cord]] {
        let mut hunt = den(Rank::Master, "rh").carrying(gear);
        let at = hunt.stage.floor.you.shifted(2, 0);
        let mut missed = hunt.clone();
        let events = hunt.force(Action::ShootMonster(at));
        assert!(matches!(events[0], Event::Fight(beasts::Event::Shot(_))));
        assert!(matches!(events.last(), Some(Event::Hazard(HazardEvent::WumpusWoke { .. }))));
        assert_eq!((hunt.stage.dropped_arrow, hunt.ending), (gear.is_empty().then_some(at), None));

        missed.force_all(&[WEST, shot(&[16])]);
        assert_eq!((missed.stage.dropped_arrow.is_some(), missed.oil), (gear.is_empty(), OIL - 1));
    }
}

#[test]
fn the_boots_and_the_shield_serve_once_in_a_room_even_if_you_leave_it() {
    let leap = Action::Leap(Dir::East);
    assert_eq!(den(Rank::Hunter, "r").refusal(leap.clone()), Some(Refusal::CannotUse(Gear::Boots)));
    let mut hunt = den(Rank::Hunter, "...s").carrying(&[Gear::Boots, Gear::Shield]);
    assert_eq!(hunt.refusal(Action::Leap(Dir::West)), Some(Refusal::BadLeap));
    let risk = hunt.known().risk(&leap).unwrap();
    assert!(risk.blocked.is_some() && risk.monster.is_none());
    hunt.force(leap.clone());
    assert_eq!((hunt.beasts(), hunt.known().hearts), (vec![2], 3));
    hunt.force_all(&[WEST, WEST, WEST, WEST, EAST, EAST]);
    assert!(!hunt.known().can_use(Gear::Shield) && hunt.known().fight().is_some());
    assert_eq!(hunt.refusal(leap), Some(Refusal::CannotUse(Gear::Boots)));
}

#[test]
fn the_pebble_sounds_one_neighbour_in_a_cave_and_takes_no_turn() {
    let pebble = |room| Action::Pebble(Room::of(room));
    let mut hunt = usual_cave().at_rank(Rank::Hunter).carrying(&[Gear::Pebble]).through(&[13]);
    let (turns, refusal) = (hunt.turns, Some(Refusal::CannotUse(Gear::Pebble)));
    assert_eq!(hunt.refusal(pebble(1)), refusal);
    assert_eq!(hunt.refusal(pebble(20)), refusal);
    assert_eq!(hunt.force(pebble(12)), [Event::PebbleLanded { room: Room::of(12), in_pit: true }]);
    assert!(hunt.known().notes.odds().is_certain(Hazard::Pit, Room::of(12)));
    assert_eq!((hunt.turns, hunt.refusal(pebble(14))), (turns, refusal));
}

#[test]
fn a_cache_gives_gear_for_a_free_hand_or_a_swap_or_a_lost_heart() {
    let take = |in_place_of| Claim::Gear { prize: Gear::Spear, in_place_of };
    let mut hunt = den(Rank::Hunter, "$");
    assert_eq!(hunt.refusal(Action::Claim(take(None))), Some(Refusal::NotOnOffer));
    let mut laden = Hunt { wounds: 1, ..hunt.clone().carrying(&[Gear::Cord, Gear::Pebble]) };
    assert_eq!(hunt.force(EAST), [Event::TookGear(Gear::Spear)]);
    assert_eq!((hunt.known().cache(), hunt.kit), (None, GearSet::EMPTY.with(Gear::Spear)));

    assert_eq!(laden.force(EAST), [Event::FoundCache(Gear::Spear)]);
    let claims = [take(Some(Gear::Cord)), take(Some(Gear::Pebble)), Claim::Heart];
    assert_eq!(laden.known().claims(), claims);
    let outcomes = claims.map(|claim| {
        let mut hunt = laden.clone();
        hunt.force(Action::Claim(claim));
        assert!(hunt.known().claims().is_empty() && hunt.turns == laden.turns);
        format!("{}, {}", joined(hunt.kit.iter().map(Gear::name), " "), hunt.known().hearts)
    });
    assert_eq!(outcomes, ["spear pebble, 2", "spear cord, 2", "cord pebble, 3"]);
}

#[test]
fn after_a_cave_you_can_only_pick_one_of_two_and_get_what_was_described() {
    let mut hunt = usual_cave().at_rank(Rank::Hunter);
    assert_eq!(hunt.refusal(Action::Pick(0)), Some(Refusal::NotOnOffer));
    hunt.force(shot(&[13, 14]));
    assert_eq!(hunt.refusal(REST), Some(Refusal::MustPick));
    assert_eq!(hunt.refusal(Action::Pick(2)), Some(Refusal::NotOnOffer));
    let offers = hunt.known().offers();
    assert!(offers.len() == 2 && offers[0].prize != offers[1].prize);
    hunt.force(Action::Pick(1));
    let view = hunt.known();
    assert_eq!((view.cave_number, view.oil, view.offers().len()), (2, OIL - 1, 0));
    assert_eq!((view.prize(), view.notes.oddities()), (offers[1].prize, offers[1].oddities));
    assert_eq!(hunt.stage.dens.len(), offers[1].dens + 1);
}

#[test]
fn bats_drop_you_among_beasts_just_inside_a_doorway() {
    let hunt = den(Rank::Hunter, "..r");
    let (arena, _) = hunt.known().fight().unwrap();
    let landing = hunt.stage.landing_in(Room::of(20));
    assert!(Dir::STRAIGHT.iter().any(|&dir| arena.terrain(landing + dir) == Terrain::Doorway));
}

#[test]
fn bats_cost_a_measure_of_oil_except_in_the_classic_hunt() {
    let oil_after_bats =
        |rules| OIL - Hunt::with_layout("20,4,1,6,13,3", 0).playing_by(rules).through(&[13]).oil;
    assert_eq!(Rank::ALL.map(Rank::rules).map(oil_after_bats), [1; 3]);
    assert_eq!(oil_after_bats(Rules::classic()), 0);
}

#[test]
fn a_pencil_mark_changes_nothing_else_and_outlasts_an_undo() {
    let mark = (Room::of(12), Hazard::Pit, PencilMark::NotHere);
    let action = Action::Pencil { room: mark.0, hazard: mark.1, mark: Some(mark.2) };
    let (mut earlier, mut hunt) = (den(Rank::Master, "r"), den(Rank::Master, "r"));
    assert!(!hunt.is_undo_point(&action));
    assert_eq!(hunt.act(&action), Ok(vec![]));
    assert_eq!(Vec::from_iter(hunt.known().pencil.marks()), [mark]);
    earlier.keep_through_undo(&hunt);
    assert_eq!(saved(&earlier), saved(&hunt));
}

/// He is in 14, and the pits in 12 and 1. Rooms 16 and 15 show that only 14 can hold him.
fn with_him_cornered(rank: Rank) -> Hunt {
    usual_cave().at_rank(rank).through(&[13, 20, 16, 15])
}

#[test]
fn exploring_stops_at_a_certain_shot_only_if_the_chart_shows_it() {
    let explore = |rank| with_him_cornered(rank).known().step_towards(Goal::Unexplored);
    assert_eq!([explore(Rank::Novice), explore(Rank::Hunter)], [Err(Stop::CertainShot); 2]);
    assert!(explore(Rank::Master).is_ok());
}

#[test]
fn travel_crosses_a_new_room_only_if_the_chart_shows_it_safe() {
    let finds_a_way = |rank, layout, visits: &[usize], goal| {
        let hunt = Hunt::with_layout(layout, 0).at_rank(rank).through(visits);
        hunt.known().step_towards(Goal::Room(Room::of(goal))).is_ok()
    };
    // Silence in 20 clears 19, and nothing is known of 18 and 11 beyond it.
    assert_eq!(Rank::ALL.map(|rank| finds_a_way(rank, "20,14,1,12,2,3", &[], 18)), [true; 3]);
    assert_eq!(Rank::ALL.map(|rank| finds_a_way(rank, "20,14,1,12,2,3", &[], 9)), [false; 3]);
    // A draft in 13 and flapping in 15 clear 14, but only taken together.
    let crosses_14 = |rank| finds_a_way(rank, "20,9,1,12,2,6", &[13, 20, 16, 15], 4);
    assert_eq!(Rank::ALL.map(crosses_14), [true, true, false]);
}

#[test]
fn travel_goes_round_beasts_even_by_a_new_room_and_from_their_own_tunnel() {
    let mut hunt = den(Rank::Hunter, "..r");
    hunt.force_all(&[WEST, WEST]);
    hunt = hunt.through(&[16, 17, 16, 20]);
    hunt.force_all(&[WEST, WEST]);
    assert_eq!(hunt.travel_to(19), [16, 17, 18, 19]);
}

#[test]
fn at_any_rank_travel_takes_a_tunnel_that_you_have_yet_to_walk() {
    let way_home = |rank| {
        Hunt::with_layout("20,4,1,2,3,5", 0).at_rank(rank).through(&[16, 17, 18, 19]).travel_to(16)
    };
    assert_eq!(way_home(Rank::Hunter), [20, 16]);
    assert_eq!(way_home(Rank::Novice), [20, 16]);
}

#[test]
fn exploring_never_goes_back_among_beasts() {
    let mut hunt = den_in("16,14,7,2,3,9", Rank::Hunter.rules(), "..r");
    hunt.force_all(&[WEST, WEST]);
    let hunt = hunt.through(&[16, 17, 16, 15]);
    assert_eq!(hunt.known().step_towards(Goal::Unexplored), Err(Stop::OnlyPastBeasts));
}

#[test]
fn undo_goes_back_past_a_shot_from_a_corner() {
    let mut hunt = den(Rank::Master, "..r");
    let you = hunt.stage.floor.you.shifted(2, 0);
    let shot = |hunt: &Hunt| Action::ShootMonster(hunt.stage.view().monsters[0].pos);
    assert!(hunt.is_undo_point(&shot(&hunt)));
    let ring = [(-1, -1), (0, -1), (1, 0), (1, 1), (0, 1)];
    let pack = ring.map(|(dx, dy)| Some(Beast::at_rest(species("rat"), you.shifted(dx, dy))));
    hunt.stage.floor.you = you;
    (hunt.stage.dens[0].lairs, hunt.stage.dens[0].roused) = (pack, Some(pack));
    assert!(!hunt.known().has_way_out() && !hunt.is_undo_point(&shot(&hunt)));
}

#[test]
fn the_log_counts_a_think_once_and_tells_it_from_a_guess() {
    let mut hunt = with_him_cornered(Rank::Hunter);
    hunt.force(shot(&[14]));
    let log = &hunt.run_log.caves_left[0];
    assert_eq!((log.rooms, log.thinks, log.guesses, log.shots), (4, 0, 0, 1));
    assert_eq!((log.number, log.turns, log.whomped), (1, hunt.turns, true));

    let mut hunt = usual_cave();
    hunt.force(shot(&[13, 14]));
    assert_eq!((hunt.cave_logs()[0].thinks, hunt.cave_logs()[0].guesses), (0, 1));
}

/// The hunt as it resumes from a save whose rules have been changed.
fn resumed_with(mut hunt: Hunt, change: impl FnOnce(&mut Rules)) -> Hunt {
    change(&mut hunt.rules);
    reloaded(&hunt).unwrap()
}

#[test]
fn beasts_and_gear_go_by_the_rules_in_the_save() {
    let mut hunt = resumed_with(den(Rank::Hunter, ".....r"), |rules| {
        rules.fights.beasts[0].pace = 3;
    });
    hunt.force(REST);
    assert_eq!(hunt.beasts(), [3]);

    let armed = den(Rank::Hunter, "..r").carrying(&[Gear::Spear]);
    let mut hunt = resumed_with(armed, |rules| rules.fights.spear_reach = 3);
    hunt.force(EAST);
    assert!(hunt.beasts().is_empty());

    let shod = den(Rank::Hunter, "r").carrying(&[Gear::Boots]);
    let start = shod.stage.floor.you;
    let mut hunt = resumed_with(shod, |rules| rules.fights.leap = 4);
    hunt.force(Action::Leap(Dir::East));
    assert_eq!(hunt.stage.floor.you, start.shifted(4, 0));
}

#[test]
fn the_win_the_wumpus_and_your_hands_go_by_the_rules_in_the_save() {
    let mut hunt = resumed_with(usual_cave(), |rules| rules.wumpuses = 1);
    hunt.force(shot(&[13, 14]));
    assert_eq!(hunt.ending, Some(Ending::HuntWon));

    let sleepy = resumed_with(usual_cave(), |rules| rules.wumpus_stays_one_in = 1);
    for seed in 0..8 {
        let events = Hunt { dice: Dice::new(seed), ..sleepy.clone() }.force(shot(&[16]));
        assert!(events.contains(&Event::Hazard(HazardEvent::WumpusWoke { moved: Some(false) })));
    }

    let mut hunt = resumed_with(usual_cave().with_a_cache(), |rules| rules.hands = 3);
    assert!(hunt.force(EAST).contains(&Event::TookGear(Gear::Spear)));
}

#[test]
fn a_save_whose_rules_cannot_be_played_by_is_refused() {
    let damages: [fn(&mut Rules); 4] = [
        |rules| rules.wumpus_stays_one_in = 0,
        |rules| rules.daze = u64::MAX,
        |rules| rules.fights.leap = 0,
        |rules| rules.fights.spear_reach = 0,
    ];
    let sound = usual_cave();
    for damage in damages {
        let mut hunt = sound.clone();
        damage(&mut hunt.rules);
        assert!(reloaded(&hunt).is_none());
    }
}
