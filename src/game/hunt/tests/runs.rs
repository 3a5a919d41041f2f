//! What holds at every turn of whole runs, played well and played wildly.

use super::*;
use crate::cave::{Cave, Hazards};
use crate::game::Condition;
use crate::players::hunter::{Hunter, Skills};

/// Calls `check` with the game before a turn and after it. One deed in five is a random step.
fn for_each_turn(seeds: u64, mut check: impl FnMut(&Hunt, &Deed, &Hunt)) {
    for seed in 0..seeds {
        let mut hunt = Hunt::starting_in(seed as u32 % 4 + 4, seed);
        let (mut hunter, mut dice) = (Hunter::new(Skills::CAREFUL, Dice::new(0)), Dice::new(!seed));
        while hunt.ending.is_none() && hunt.turns < 300 {
            let stumble = dice.pick(&Dir::ALL).filter(|_| dice.one_in(5));
            let deed = stumble
                .map_or_else(|| hunter.choose(&hunt.known()), |dir| Deed::Move(Move::Step(dir)));
            let before = hunt.clone();
            if hunt.act(&insisting(deed.clone())).is_ok() {
                check(&before, &deed, &hunt);
            }
        }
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
            assert!(
                before.refusal(deed.clone()).is_some() || !view.has_way_out(),
                "seed {}",
                after.seed
            );
        }
    });
    assert!(deaths >= 5, "only {deaths} deaths were checked");
}

impl Hunt {
    /// The same game as far as the player knows, and a different one in all else.
    pub fn with_other_secrets(&self) -> Hunt {
        let mut twin = self.clone();
        let site = &mut twin.site;
        let hazards = Hazards {
            wumpus: site.home,
            pits: site.cave.hazards().bats,
            bats: site.cave.hazards().pits,
        };
        site.cave = Cave::with_notes(hazards, site.cave.notes().clone());
        let known: Vec<Id> = self.site.view().monsters.iter().map(|it| it.id).collect();
        for (_, monster) in self.site.floor.monsters.iter().filter(|(id, _)| !known.contains(id)) {
            site.floor.monsters.kill_at(monster.pos());
        }
        let (unseen, is_rock) =
            (self.site.memory.map.find_all(|tile| tile == Tile::Unknown), |pos| {
                !self.site.floor.level.is_open(pos)
            });
        let inside = self.site.memory.map.interior();
        // A dug passage is the one hidden thing that shows: its mouth says where it leads.
        if !self
            .site
            .memory
            .map
            .find_all(Tile::is_open)
            .any(|pos| self.site.places[pos] == Place::Nowhere)
        {
            unseen
                .filter(|&pos| inside.contains(pos) && is_rock(pos))
                .for_each(|pos| site.floor.level.carve(pos, Tile::Corridor));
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
            Dir::ALL.map(|dir| hunt.refusal(Deed::Move(Move::Step(dir)))),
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
        assert!(
            view.cells
                .monsters
                .iter()
                .all(|it| view.cells.is_lit(it.pos) != (it.condition == Condition::Sensed))
        );
    }
}
