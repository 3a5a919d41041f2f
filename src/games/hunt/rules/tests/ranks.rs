//! What holds for every graded cave, and at every turn of whole runs above novice.

use super::*;
use crate::cave::solver::Grader;
use crate::games::hunt::beasts::{Ambush, Beast, Footing};
use crate::games::hunt::rules::den::arena_of;
use crate::games::sim;
use rayon::prelude::*;
use std::sync::LazyLock;

const GRADED: [Rank; 2] = [Rank::Hunter, Rank::Master];

/// The first five caves of a run that takes the stairs at once, as they were dealt.
fn caves(rank: Rank, seed: u64) -> Vec<Hunt> {
    let next = |hunt: &Hunt| {
        let mut hunt = Some(hunt.clone()).filter(|it| it.cave_number < 5)?;
        hunt.force(Deed::Move(Move::Ascend));
        hunt.force(Deed::Pick((seed >> (hunt.cave_number % 2)) as usize % 2));
        Some(hunt)
    };
    std::iter::successors(Some(Hunt::ranked(rank, seed)), next).collect()
}

static CAVES: LazyLock<Vec<Hunt>> = LazyLock::new(|| {
    (0..8).into_par_iter().flat_map(|seed| caves(GRADED[seed as usize / 4], seed)).collect()
});

#[test]
fn every_cave_meets_its_grade_even_without_the_room_of_its_cache() {
    for hunt @ Hunt { site, seed, cave_number, .. } in CAVES.iter() {
        let least = if hunt.rank() == Rank::Hunter { [1, 1, 2, 2, 2] } else { [2, 2, 3, 3, 3] };
        let grader = Grader::new(site.cave.map(), site.cave.notes().oddities());
        let deal = Deal { you: site.home, hazards: *hunt.reveal() };
        let solution = grader.grade(deal).unwrap();
        assert!(solution.thinks >= least[*cave_number as usize - 1], "seed {seed}");
        assert_eq!(hunt.as_dealt().unwrap().thinks, Some(solution.thinks));
        assert!(site.cave.notes().warnings_here().is_quiet(), "seed {seed}");

        let cache_room = site.cache.and_then(|it| site.room_at(it.pos));
        assert_eq!(cache_room.is_some(), *cave_number > 1, "seed {seed}");
        assert!(cache_room.is_none_or(|it| solution.rooms.contains(&it)), "seed {seed}");
        let beside_him = site.cave.map().around(deal.hazards.wumpus);
        assert!(cache_room.is_none_or(|it| !beside_him.contains(it)), "seed {seed}");
        let detour = grader.grade_avoiding(deal, cache_room.into_iter().collect()).unwrap();
        assert_eq!(detour.thinks, solution.thinks, "seed {seed}");
    }
}

#[test]
fn every_den_is_fair_not_dull_and_clear_of_its_doorways() {
    for Hunt { site, seed, .. } in CAVES.iter() {
        assert!(site.dens.len() >= 3 && site.floor.level.parts().len() == 1, "seed {seed}");
        let taken = site.cave.hazards().rooms() | site.home | site.rooms_with(Tile::Down);
        assert!(!site.guarded_rooms().intersects(taken), "seed {seed}");
        for den in &site.dens {
            let arena = arena_of(&site.places, site.area(den.room), den.room, &site.rules.fights);
            let is_pillar = |pos: &Pos| {
                !arena.contains(*pos) && pos.neighbours().iter().all(|&it| arena.contains(it))
            };
            let pillars = Vec::from_iter(arena.area().cells().filter(is_pillar));
            assert_eq!(pillars.len(), 3, "seed {seed}");
            for pos in pillars.into_iter().chain(den.lairs.iter().flatten().map(|it| it.pos)) {
                let doorway = arena.cells(Footing::Doorway).find(|it| it.steps_to(pos) < 3);
                assert_eq!(doorway, None, "seed {seed}");
            }
            let cache = site.cache.map(|it| it.pos).filter(|&it| arena.contains(it));
            let has_a_hound = den.lairs.iter().flatten().any(|it| it.beast == Beast::Hound);
            assert!(cache.is_none() || has_a_hound, "seed {seed}");
            let ambush = Ambush { arena: &arena, lairs: den.lairs, cache };
            assert!(ambush.is_fair() && !ambush.is_dull(), "seed {seed}");
        }
    }
}

/// Watches the first caves of a run.
fn for_each_deed(rank: Rank, seed: u64, mut check: impl FnMut(&Hunt, &Deed, &Hunt)) {
    Hunt::ranked(rank, seed).watch(Skills::HASTY, 700, 10, &mut check);
}

#[test]
fn you_are_hurt_only_on_a_marked_cell_by_a_beast_in_sight_and_after_a_warning() {
    let blows = |seed| {
        let mut blows = 0;
        for_each_deed(Rank::Hunter, seed, |before, deed, after| {
            let (view, is_hurt) = (before.known(), after.wounds > before.wounds);
            let striker = view.risk(deed).and_then(|it| it.monster);
            assert_eq!(striker.is_some(), is_hurt, "seed {seed}");
            assert!(view.cells.marked.iter().all(|&it| view.cells.is_lit(it)), "seed {seed}");
            if let Some(striker) = striker {
                assert!(view.cells.marked.contains(&after.site.floor.you), "seed {seed}");
                assert!(view.cells.is_lit(striker.pos), "seed {seed}");
                assert_eq!(Beast::from_species(striker.species), after.last_blow);
                blows += 1;
            }
        });
        blows
    };
    assert!((0..14).into_par_iter().map(blows).sum::<u32>() >= 8);
}

#[test]
fn only_hunter_refuses_a_move_that_leaves_no_safe_one() {
    let mut traps = 0;
    for_each_deed(Rank::Hunter, 0, |hunt, _, _| {
        let view = hunt.known();
        let deeds = view.fight().map_or(Vec::new(), |_| view.safe_deeds());
        let is_trap = |deed: &Deed| {
            let mut next = hunt.clone();
            next.force(deed.clone());
            !next.known().has_way_out()
        };
        let (bad, good): (Vec<Deed>, Vec<Deed>) = deeds.into_iter().partition(is_trap);
        assert!(!good.iter().any(|it| view.leaves_no_safe_move(it)));
        for deed in bad.into_iter().filter(|_| !good.is_empty()) {
            assert!(view.risk(&deed).unwrap().leaves_no_safe_move);
            let master = Hunt { wounds: 0, ..hunt.clone().at_rank(Rank::Master) };
            assert!(master.known().risk(&deed).is_none_or(|it| !it.leaves_no_safe_move));
            traps += 1;
        }
    });
    assert!(traps > 0);
}

#[test]
fn a_saved_game_plays_on_alike_and_hidden_things_do_not_show() {
    let looks = |hunt: &Hunt| {
        let view = hunt.known();
        let goals = Rooms::ALL.iter().map(Goal::Room).chain([Goal::Unexplored]);
        let ways = Vec::from_iter(goals.map(|goal| view.step_towards(goal)));
        let risks = Dir::ALL.map(|dir| view.risk(&Deed::step(dir)));
        let choice = Hunter::new(Skills::HASTY, Dice::new(0)).choose(&view);
        let beasts = (view.last_seen(), view.guarded_rooms(), view.cache(), view.charted());
        (ways, risks, choice, beasts, view.cells.monsters, view.cells.marked)
    };
    (0..2).into_par_iter().for_each(|seed| {
        for_each_deed(GRADED[seed as usize], seed, |before, deed, after| {
            if before.turns % 29 == 0 || !deed.takes_a_turn() {
                let mut resumed = reloaded(before).unwrap();
                resumed.force(deed.clone());
                assert_eq!(digest_of(&resumed), digest_of(after));

                let (mut twin, visited) =
                    (before.with_other_secrets(), before.known().notes.visited());
                twin.site.dens.retain(|den| visited.contains(den.room));
                assert_eq!(looks(before), looks(&twin), "turn {}", before.turns);
            }
        })
    });
}

#[test]
fn a_doorway_stops_you_alike_whether_or_not_its_room_is_provably_safe() {
    let mut kinds = Vec::new();
    for_each_deed(Rank::Hunter, 1, |before, _, after| {
        let view = after.known();
        if view.here() != before.known().here() && !view.notes.warnings_here().is_quiet() {
            for room in (view.notes.map().around(view.here()) - view.notes.visited()).iter() {
                assert!(view.is_past_a_warning(view.here(), room));
                kinds.push(view.notes.odds().safe().contains(room));
            }
        }
    });
    assert!(kinds.contains(&true) && kinds.contains(&false));
}

#[test]
fn a_cave_depends_only_on_the_seed_its_depth_and_your_picks() {
    let (mut played, mut hunter) =
        (Hunt::ranked(Rank::Hunter, 0), Hunter::new(Skills::CAREFUL, Dice::new(0)));
    for skipped in &CAVES[1..3] {
        while !played.is_between_caves {
            played.force(hunter.choose(&played.known()));
        }
        played.force(Deed::Pick(0));
        let bytes = |hunt: &Hunt| saved(&(&hunt.site, &hunt.dice));
        assert!(bytes(&played) == bytes(skipped));
    }
    for log in played.logbook.caves_left {
        assert!(log.guesses == 0 && log.par.is_some(), "{log:?}");
        assert!(log.shots > 1 || log.thinks >= 1, "{log:?}");
    }
}

#[test]
fn a_hunt_names_its_rank_and_another_keeps_it() {
    let names = |hunt: Hunt| (hunt.rules(), hunt.options().join(" "));
    assert_eq!(names(Hunt::new(1)), ("hunt novice 1".into(), "".into()));
    let another = CAVES[20].another(1).unwrap();
    assert_eq!(names(another), ("hunt master 2".into(), "--rank master".into()));
}

#[test]
fn a_save_that_no_play_could_lead_to_is_refused() {
    let faults: [fn(&mut Hunt); 9] = [
        |it| it.wounds = it.rules.hearts,
        |it| it.rules.demands[4].thinks = 9,
        |it| it.rules.demands.clear(),
        |it| it.kit = crate::games::hunt::beasts::Gear::ALL.into_iter().collect(),
        |it| it.logbook.current.turns = u32::MAX,
        |it| it.site.dens.push(it.site.dens[0].clone()),
        |it| it.site.dens[0].lairs[1] = it.site.dens[0].lairs[0],
        |it| it.site.dens[0].roused = Some(it.site.dens[0].lairs),
        |it| it.site.cache.as_mut().unwrap().pos = Pos::new(-5, 900),
    ];
    assert!(CAVES[1].clone().restore());
    for (nth, fault) in faults.into_iter().enumerate() {
        let mut hunt = CAVES[1].clone();
        fault(&mut hunt);
        assert!(!hunt.restore(), "fault {nth}");
    }
}

#[test]
fn planning_and_thinking_both_pay_and_nobody_gets_stuck() {
    let [careful, rote, no_inference] =
        [Skills::CAREFUL, Skills::ROTE, Skills::NO_INFERENCE].map(|skills| {
            sim::run(4, 2, |seed| Ok::<_, ()>(sim::hunt(Hunt::ranked(Rank::Hunter, seed), skills)))
                .unwrap()
        });
    assert_eq!([careful.stuck, rote.stuck, no_inference.stuck], [0; 3]);
    assert!(careful.wins == 4 && careful.caches >= 4 && careful.fights >= 60, "{careful:?}");
    assert!(rote.wins == 0 && rote.caves > 4 && rote.shots_at_monsters == 0, "{rote:?}");
    assert!(no_inference.wins <= 2 && no_inference.caves > 4, "{no_inference:?}");
}
