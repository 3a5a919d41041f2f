//! The classic hunt: fights as scenes that start in the middle of room 20, what holds for every
//! cave, and what holds at every turn of a run.

use super::*;
use crate::cave::{self, Cave, Deal, Hazard, HazardEvent, Hazards, PerRoom, Room, Rooms, solver};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::{Condition, Ending, Game, Move};
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::classic::TRAITS_BY_ARRIVAL;
use crate::games::hunt::classic::monsters::MonsterEvent;
use crate::games::hunt::rules::{Action, Event, Hunt, OIL, Place, Risk, Sighting, Stage};
use crate::grid::{Dir, Pos};
use crate::monsters::{Id, Kind, Monster, SWIFT, Trait};
use crate::testing::cases;
use crate::travel::route::{Goal, Navigator};
use std::sync::LazyLock;

/// The usual cave, with monsters by glyph, speed and cells to the east of you.
fn facing(monsters: &[(char, u8, i16)]) -> Hunt {
    let mut hunt = usual_cave();
    for &(glyph, speed, east) in monsters {
        hunt.put(glyph, speed, hunt.stage.floor.you.shifted(east, 0));
    }
    hunt.stage.look(&mut Vec::new());
    hunt.stir();
    hunt
}

impl Hunt {
    fn put(&mut self, glyph: char, speed: u8, pos: Pos) -> Id {
        self.stage.floor.monsters.add(Monster::asleep(Kind::from_glyph(glyph).unwrap(), speed, pos))
    }

    /// Skips the turn's grace that monsters give you as they wake.
    fn stir(&mut self) {
        let floor = &mut self.stage.floor;
        floor.queue = Default::default();
        let ids: Vec<Id> = floor.monsters.iter().map(|(id, _)| id).collect();
        ids.into_iter().for_each(|id| floor.schedule(id, 0));
    }

    fn condition(&self) -> Condition {
        self.stage.view().monsters[0].condition
    }

    fn offsets(&self) -> Vec<i16> {
        let floor = &self.stage.floor;
        floor.monsters.iter().map(|(_, monster)| monster.pos().x - floor.you.x).collect()
    }
}

#[test]
fn with_the_arrow_in_hand_a_step_stabs_and_he_sleeps_on() {
    let mut hunt = facing(&[('0', 15, 1)]);
    assert_eq!(hunt.force(EAST), [Event::Monster(MonsterEvent::Killed(Kind::with([])))]);
    assert!(hunt.offsets().is_empty());
}

#[test]
fn a_swift_monster_is_only_shoved_and_sits_out_five_of_your_moves() {
    let mut hunt = facing(&[('0', 16, 1)]);
    assert_eq!(hunt.force(EAST), [Event::Monster(MonsterEvent::Shoved(Kind::with([])))]);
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
    let at = hunt.stage.floor.you.shifted(4, 0);
    let events = hunt.force(Action::ShootMonster(at));
    assert!(matches!(
        events[..],
        [Event::Monster(MonsterEvent::Shot(_)), Event::Hazard(HazardEvent::WumpusWoke { .. })]
    ));
    assert_eq!((hunt.stage.dropped_arrow, hunt.offsets(), hunt.oil), (Some(at), vec![-1], OIL));
    assert!(matches!(hunt.clone().force(WEST)[..], [Event::Monster(MonsterEvent::Shoved(_))]));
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
    hunt.stage.floor.level.carve(hunt.stage.floor.you, Tile::Floor);
    hunt.stage.look(&mut Vec::new());
    assert!(!hunt.known().has_way_out());
    assert_eq!(hunt.known().risk(&REST), None);
}

#[test]
fn monsters_sleep_until_you_see_them_and_telepaths_until_you_are_a_room_away() {
    let mut hunt = usual_cave();
    let cell = hunt.stage.area(Room::of(15)).centre();
    let (sleeper, telepath) = (hunt.put('1', 5, cell), hunt.put('2', 5, cell.shifted(1, 0)));
    let awake =
        |hunt: &Hunt| [sleeper, telepath].map(|id| hunt.stage.floor.monsters[id].due.is_some());
    let step = hunt.approach(16);
    assert_eq!(awake(&hunt), [false, false]);
    assert!(matches!(hunt.force(step)[1], Event::Monster(MonsterEvent::Woke { unseen: true, .. })));
    assert_eq!((awake(&hunt), hunt.condition()), ([false, true], Condition::Sensed));
    hunt.stage.floor.monsters.kill_at(cell.shifted(1, 0));
    hunt.enter(15);
    assert_eq!(hunt.condition(), Condition::Awake);
}

#[test]
fn a_tunneller_cracks_the_wall_before_it_comes_through() {
    let mut hunt = usual_cave();
    let mut burrow = hunt.stage.floor.you;
    while hunt.stage.floor.level.is_open(burrow) {
        burrow = burrow + Dir::South;
    }
    hunt.stage.floor.level.carve(burrow + Dir::South, Tile::Corridor);
    hunt.put('6', 20, burrow + Dir::South);
    hunt.stir();
    while !hunt.force(REST).contains(&Event::Monster(MonsterEvent::WallCracked)) {
        assert!(!hunt.stage.floor.level.is_open(burrow));
    }
    assert_eq!(hunt.stage.view().tile(burrow), Tile::Cracked);
    hunt.force(REST);
    assert!(hunt.stage.floor.level.is_open(burrow));
}

#[test]
fn monsters_that_go_out_of_sight_are_shown_where_they_were_last_seen() {
    let mut hunt = usual_cave().through(&[16]);
    let cell = hunt.stage.floor.you.shifted(-8, 0);
    hunt.put('0', 5, cell);
    hunt.stage.look(&mut Vec::new());
    assert!(hunt.known().last_seen().is_empty());
    hunt.force(EAST);
    assert!(hunt.stage.view().monsters.is_empty());
    let sighting = Sighting { glyph: '0', species: None, pos: cell, turns_ago: Some(1) };
    assert_eq!(hunt.known().last_seen(), [sighting]);
    hunt.force(WEST);
    assert!(hunt.known().last_seen().is_empty());
}

#[test]
fn a_move_that_leaves_no_safe_one_is_a_risk() {
    let hunt = facing(&[('0', 20, 3), ('0', 20, -3)]);
    for (step, is_a_trap) in [(Move::Step(Dir::North), true), (Move::Rest, false)] {
        let risk = hunt.known().risk(&Action::Move(step)).unwrap_or_default();
        assert_eq!(risk.leaves_no_safe_move, is_a_trap);
        let mut next = hunt.clone();
        next.act(&step.into()).unwrap();
        assert_eq!(next.known().has_way_out(), !is_a_trap);
    }
}

/// Caves of every depth in turn.
static CAVES: LazyLock<Vec<Hunt>> = LazyLock::new(|| {
    (0..cases(3, 64))
        .map(|seed| Hunt::starting_in(seed % OIL + 1, Rules::classic(), seed.into()))
        .collect()
});

/// The rooms that each stretch of corridor touches, found from the tiles alone.
fn corridors(stage: &Stage) -> Vec<Vec<Room>> {
    let tiles = stage.floor.level.tiles();
    let mut unwalked = tiles.map(|tile| tile == Tile::Corridor);
    let mut corridors = Vec::new();
    for start in tiles.find_all(|tile| tile == Tile::Corridor) {
        let (mut stack, mut touched) = (vec![start], Rooms::NONE);
        while let Some(pos) = stack.pop() {
            if std::mem::take(&mut unwalked[pos]) {
                stack.extend(pos.neighbours());
            } else if tiles[pos].is_open() && tiles[pos] != Tile::Corridor {
                touched = touched | Rooms::ALL.filter(|room| stage.area(room).contains(pos));
            }
        }
        if !touched.is_empty() {
            corridors.push(touched.to_vec());
        }
    }
    corridors.sort();
    corridors
}

#[test]
fn the_corridors_are_exactly_the_tunnels() {
    for Hunt { stage, seed, .. } in CAVES.iter() {
        let onward = |a: Room| stage.cave.map().tunnels(a).iter().map(move |&b| vec![a, b]);
        let tunnels: Vec<_> =
            Rooms::ALL.iter().flat_map(onward).filter(|ends| ends[0] < ends[1]).collect();
        assert_eq!(corridors(stage), tunnels, "seed {seed}");
        assert_eq!(stage.floor.level.parts().len(), 1, "seed {seed}");
    }
}

#[test]
fn the_first_cave_is_the_classic_one_and_no_room_splits_a_later_one() {
    for hunt in CAVES.iter() {
        let map = hunt.stage.cave.map();
        assert_eq!(*map == cave::Map::classic(), hunt.cave_number == 1);
        for blocked in Rooms::ALL.iter() {
            let rest = Rooms::ALL - blocked;
            assert_eq!(map.reach(map.tunnels(blocked)[0], rest), rest, "seed {}", hunt.seed);
        }
    }
}

#[test]
fn every_cave_can_be_solved_and_none_is_dull() {
    for Hunt { stage, seed, .. } in CAVES.iter() {
        let (map, hazards) = (stage.cave.map(), *stage.cave.hazards());
        let way = solver::solve(map, Deal { you: stage.home, hazards }).unwrap();
        let warnings = |room| hazards.warnings(map, room);
        let leads_quietly = |from, to| map.around(from).contains(to) && warnings(from).is_quiet();
        let is_past_a_warning =
            |at: usize| !way[..at].iter().any(|&from| leads_quietly(from, way[at]));
        assert!(way.len() >= 8 && warnings(stage.home).is_quiet(), "seed {seed}");
        assert!((1..way.len()).any(is_past_a_warning), "seed {seed}");
        let smells = |&room: &Room| warnings(room).of(Hazard::Wumpus);
        assert!(way[..way.len() - 1].iter().any(smells), "seed {seed}");

        assert_eq!(stage.floor.level.tiles()[stage.floor.you], Tile::Up);
        assert!(
            way[1..].iter().any(|&room| stage.rooms_with(Tile::Down).contains(room)),
            "seed {seed}"
        );
    }
}

#[test]
fn monsters_sleep_in_pairs_and_each_cave_brings_a_pair_and_a_trait() {
    for Hunt { stage, cave_number, .. } in CAVES.iter() {
        let mut dens = PerRoom::<Vec<&Monster>>::default();
        for (_, monster) in stage.floor.monsters.iter() {
            dens[stage.room_at(monster.pos()).unwrap()].push(monster);
            let mut yet_to_arrive = TRAITS_BY_ARRIVAL.into_iter().skip(*cave_number as usize - 1);
            assert!(!yet_to_arrive.any(|new_trait| monster.kind.is(new_trait)));
            assert!(monster.due.is_none() || monster.kind.is(Trait::Telepathic));
        }
        let (hazards, pairs) =
            (stage.cave.hazards(), Rooms::ALL.filter(|room| dens[room].len() == 2));
        assert_eq!(pairs.len(), *cave_number as usize + 2);
        assert_eq!(stage.floor.monsters.count(), 2 * pairs.len());
        assert!(!pairs.intersects(hazards.rooms() | stage.home));

        let swift =
            Rooms::ALL.filter(|room| dens[room].iter().any(|monster| monster.speed >= SWIFT));
        let guarded = stage.cave.map().around(hazards.wumpus) - hazards.rooms();
        assert!(if *cave_number == 1 { swift.is_empty() } else { (guarded - swift).is_empty() });
    }
}

/// Watches runs that start in the later caves.
fn for_each_turn(seeds: u64, mut check: impl FnMut(&Hunt, &Action, &Hunt)) {
    for seed in 0..seeds {
        Hunt::starting_in(seed as u32 % 4 + 4, Rules::classic(), seed).watch(
            Skills::CAREFUL,
            300,
            5,
            &mut check,
        );
    }
}

#[test]
fn monsters_kill_only_fairly_and_keep_out_of_hazards() {
    let mut deaths = 0;
    for_each_turn(cases(2, 40), |before, action, after| {
        let stage = &after.stage;
        let in_hazard = stage.cave.hazards().rooms() & stage.rooms_with_monsters();
        assert!(in_hazard.is_empty(), "seed {}", after.seed);
        if let Some(Ending::Slain(_)) = after.ending {
            deaths += 1;
            let (view, killer) = (before.known(), stage.floor.monsters.at(stage.floor.you));
            let seen =
                view.targets().into_iter().find(|monster| Some(monster.id) == killer).unwrap();
            assert_eq!(seen.pos.steps_to(view.cells.you), 1, "seed {}", after.seed);
            let was_warned = view.risk(action).is_some();
            assert!(was_warned || !view.has_way_out(), "seed {}", after.seed);
        }
    });
    assert!(deaths >= cases(1, 5), "only {deaths} deaths were checked");
}

impl Hunt {
    /// The same game as far as the player knows, and a different one in all else.
    pub fn with_other_secrets(&self) -> Hunt {
        let mut twin = self.clone();
        let stage = &mut twin.stage;
        let Hazards { pits, bats, .. } = *stage.cave.hazards();
        let hazards = Hazards { wumpus: stage.home, pits: bats, bats: pits };
        stage.cave = Cave::with_notes(hazards, stage.cave.notes().clone());
        let known: Vec<Id> = self.stage.view().monsters.iter().map(|monster| monster.id).collect();
        for (_, monster) in self.stage.floor.monsters.iter().filter(|(id, _)| !known.contains(id)) {
            stage.floor.monsters.kill_at(monster.pos());
        }
        let (map, level) = (&self.stage.memory.map, &self.stage.floor.level);
        let is_unseen_rock = |&pos: &Pos| map[pos] == Tile::Unknown && !level.is_open(pos);
        // A dug passage is the one hidden thing that shows: its mouth says where it leads.
        if map.find_all(Tile::is_open).all(|pos| self.stage.places[pos] != Place::Nowhere) {
            let rock = map.interior().cells().filter(is_unseen_rock);
            rock.for_each(|pos| stage.floor.level.carve(pos, Tile::Corridor));
        }
        twin.dice = Dice::new(!self.seed);
        twin
    }

    /// States from all through a few runs.
    pub fn samples() -> Vec<Hunt> {
        static SAMPLES: LazyLock<Vec<Hunt>> = LazyLock::new(|| {
            let mut samples = Vec::new();
            for_each_turn(cases(1, 8), |before, _, _| {
                if before.turns % cases(90, 20) == 0 {
                    samples.push(before.clone());
                }
            });
            samples
        });
        SAMPLES.clone()
    }
}

#[test]
fn nothing_hidden_changes_travel_refusals_or_the_built_in_player() {
    let decisions = |hunt: &Hunt| {
        let view = hunt.known();
        let goals =
            Rooms::ALL.iter().map(Goal::Room).chain([Goal::Unexplored, Goal::Stairs(Tile::Down)]);
        (
            goals.map(|goal| view.step_towards(goal)).collect::<Vec<_>>(),
            Dir::ALL.map(|dir| (view.refusal(&Action::step(dir)), view.risk(&Action::step(dir)))),
            Hunter::new(Skills::CAREFUL, Dice::new(0)).choose(&view),
        )
    };
    for hunt in Hunt::samples() {
        assert_eq!(decisions(&hunt), decisions(&hunt.with_other_secrets()), "seed {}", hunt.seed);
    }
}

#[test]
fn you_see_into_no_room_but_your_own() {
    for hunt in Hunt::samples() {
        let (view, stage) = (hunt.known(), &hunt.stage);
        let is_elsewhere = |pos: Pos| {
            stage.room_at(pos).is_some_and(|room| room != view.here())
                && pos.steps_to(view.cells.you) > 1
        };
        assert!(!view.cells.light.unwrap().cells().any(is_elsewhere), "seed {}", hunt.seed);
        for monster in &view.cells.monsters {
            assert_ne!(view.cells.is_lit(monster.pos), monster.condition == Condition::Sensed);
        }
    }
}
