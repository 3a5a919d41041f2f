//! What holds at every turn of whole runs, played well and played wildly.

use super::*;
use crate::cave::{Cave, Hazards};
use crate::game::Condition;

/// Watches runs that start in the later caves.
fn for_each_turn(seeds: u64, mut check: impl FnMut(&Hunt, &Deed, &Hunt)) {
    for seed in 0..seeds {
        Hunt::starting_in(seed as u32 % 4 + 4, seed).watch(Skills::CAREFUL, 300, 5, &mut check);
    }
}

#[test]
fn monsters_kill_only_fairly_and_keep_out_of_hazards() {
    let mut deaths = 0;
    for_each_turn(40, |before, deed, after| {
        let site = &after.site;
        let in_hazard = site.cave.hazards().rooms() & site.rooms_with_monsters();
        assert!(in_hazard.is_empty(), "seed {}", after.seed);
        if let Some(Ending::Slain(_)) = after.ending {
            deaths += 1;
            let (view, killer) = (before.known(), site.floor.monsters.at(site.floor.you));
            let seen = view.targets().into_iter().find(|it| Some(it.id) == killer).unwrap();
            assert_eq!(seen.pos.steps_to(view.cells.you), 1, "seed {}", after.seed);
            let was_warned = view.risk(deed).is_some();
            assert!(was_warned || !view.has_way_out(), "seed {}", after.seed);
        }
    });
    assert!(deaths >= 5, "only {deaths} deaths were checked");
}

impl Hunt {
    /// The same game as far as the player knows, and a different one in all else.
    pub fn with_other_secrets(&self) -> Hunt {
        let mut twin = self.clone();
        let site = &mut twin.site;
        let Hazards { pits, bats, .. } = *site.cave.hazards();
        let hazards = Hazards { wumpus: site.home, pits: bats, bats: pits };
        site.cave = Cave::with_notes(hazards, site.cave.notes().clone());
        let known: Vec<Id> = self.site.view().monsters.iter().map(|it| it.id).collect();
        for (_, monster) in self.site.floor.monsters.iter().filter(|(id, _)| !known.contains(id)) {
            site.floor.monsters.kill_at(monster.pos());
        }
        let (map, level) = (&self.site.memory.map, &self.site.floor.level);
        let is_unseen_rock = |&pos: &Pos| map[pos] == Tile::Unknown && !level.is_open(pos);
        // A dug passage is the one hidden thing that shows: its mouth says where it leads.
        if map.find_all(Tile::is_open).all(|pos| self.site.places[pos] != Place::Nowhere) {
            let rock = map.interior().cells().filter(is_unseen_rock);
            rock.for_each(|pos| site.floor.level.carve(pos, Tile::Corridor));
        }
        twin.dice = Dice::new(!self.seed);
        twin
    }

    /// Every twentieth state of a few runs.
    pub fn samples() -> Vec<Hunt> {
        let mut samples = Vec::new();
        for_each_turn(8, |before, _, _| {
            samples.extend((before.turns % 20 == 0).then(|| before.clone()))
        });
        samples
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
            Dir::ALL.map(|dir| (view.refusal(&Deed::step(dir)), view.risk(&Deed::step(dir)))),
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
        let (view, site) = (hunt.known(), &hunt.site);
        let is_elsewhere = |pos: Pos| {
            site.room_at(pos).is_some_and(|it| it != view.here())
                && pos.steps_to(view.cells.you) > 1
        };
        assert!(!view.cells.light.unwrap().cells().any(is_elsewhere), "seed {}", hunt.seed);
        for monster in &view.cells.monsters {
            assert_ne!(view.cells.is_lit(monster.pos), monster.condition == Condition::Sensed);
        }
    }
}
