//! What holds for every graded cave, and at every turn of whole runs.

use crate::cave::solver::Grader;
use crate::cave::{Deal, Rooms};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::{Game, Move};
use crate::games::hunt::beasts::{DenLayout, Rote, Species, Terrain};
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::gear::Gear;
use crate::games::hunt::rules::{Action, Hunt, Rank};
use crate::games::scene::{digest_of, reloaded, saved};
use crate::games::sim;
use crate::grid::{Dir, Pos};
use crate::testing::cases;
use crate::travel::route::{Goal, Navigator};
use rayon::prelude::*;
use std::sync::LazyLock;

const GRADED: [Rank; 2] = [Rank::Hunter, Rank::Master];

/// The first caves of a run that takes the stairs at once, as they were dealt.
fn caves(rank: Rank, seed: u64) -> Vec<Hunt> {
    let next = |hunt: &Hunt| {
        let mut hunt = Some(hunt.clone()).filter(|hunt| hunt.cave_number < cases(2, 5))?;
        hunt.force(Action::Move(Move::Ascend));
        hunt.force(Action::Pick((seed >> (hunt.cave_number % 2)) as usize % 2));
        Some(hunt)
    };
    std::iter::successors(Some(Hunt::ranked(rank, seed)), next).collect()
}

static CAVES: LazyLock<Vec<Hunt>> = LazyLock::new(|| {
    cases(vec![0], Vec::from_iter(0..8))
        .into_par_iter()
        .flat_map(|seed| caves(GRADED[seed as usize / 4], seed))
        .collect()
});

#[test]
fn every_cave_meets_its_grade_even_without_the_room_of_its_cache() {
    for hunt @ Hunt { stage, seed, cave_number, .. } in CAVES.iter() {
        let least = if hunt.rank() == Rank::Hunter { [1, 1, 2, 2, 2] } else { [2, 2, 2, 3, 3] };
        let grader = Grader::new(stage.cave.map(), stage.cave.notes().oddities());
        let deal = Deal { you: stage.home, hazards: *hunt.reveal() };
        let solution = grader.grade(deal).unwrap();
        assert!(solution.thinks >= least[*cave_number as usize - 1], "seed {seed}");
        assert_eq!(hunt.deal_report().unwrap().thinks, Some(solution.thinks));
        assert!(stage.cave.notes().warnings_here().is_quiet(), "seed {seed}");

        let oddities = stage.cave.notes().oddities();
        if oddities.has_pit_rule() {
            let rule_blind = Grader::new(stage.cave.map(), oddities.without_pit_rule());
            assert_eq!(rule_blind.grade(deal), None, "seed {seed}");
        }
        let report = hunt.deal_report().unwrap();
        assert!((2..report.dens.len() as u32).contains(&report.fights.unwrap()), "seed {seed}");

        let cache_room = stage.cache.and_then(|cache| stage.room_at(cache.pos));
        assert_eq!(cache_room.is_some(), *cave_number > 1, "seed {seed}");
        assert!(cache_room.is_none_or(|room| solution.rooms.contains(&room)), "seed {seed}");
        let beside_him = stage.cave.map().around(deal.hazards.wumpus);
        assert!(cache_room.is_none_or(|room| !beside_him.contains(room)), "seed {seed}");
        let detour = grader.grade_avoiding(deal, cache_room.into_iter().collect()).unwrap();
        assert_eq!(detour.thinks, solution.thinks, "seed {seed}");
    }
}

#[test]
fn every_den_is_fair_not_dull_and_clear_of_its_doorways() {
    for Hunt { stage, seed, .. } in CAVES.iter() {
        assert!(stage.dens.len() >= 3 && stage.floor.level.parts().len() == 1, "seed {seed}");
        let taken = stage.cave.hazards().rooms() | stage.home | stage.rooms_with(Tile::Down);
        assert!(!stage.guarded_rooms().intersects(taken), "seed {seed}");
        for den in &stage.dens {
            let arena = stage.arena(den);
            let is_pillar = |pos: &Pos| {
                !arena.contains(*pos) && pos.neighbours().iter().all(|&cell| arena.contains(cell))
            };
            let pillars = Vec::from_iter(arena.area().cells().filter(is_pillar));
            assert_eq!(pillars.len(), 3, "seed {seed}");
            for pos in pillars.into_iter().chain(den.lairs.iter().flatten().map(|beast| beast.pos))
            {
                let doorway =
                    arena.cells(Terrain::Doorway).find(|doorway| doorway.steps_to(pos) < 3);
                assert_eq!(doorway, None, "seed {seed}");
            }
            let cache = stage.cache.map(|cache| cache.pos).filter(|&cell| arena.contains(cell));
            assert!(
                den.brazier.is_some() && (cache.is_none() || cache == den.brazier),
                "seed {seed}"
            );
            let layout = DenLayout { arena, lairs: den.lairs, cache };
            assert!(layout.is_fair() && !layout.is_dull(Rote::AvoidsCorners), "seed {seed}");
        }
    }
}

/// Watches the first caves of a run.
fn for_each_action(
    rank: Rank,
    seed: u64,
    turns: u32,
    mut check: impl FnMut(&Hunt, &Action, &Hunt),
) {
    Hunt::ranked(rank, seed).watch(Skills::HASTY, turns, 10, &mut check);
}

#[test]
fn you_are_hurt_only_on_a_marked_cell_by_a_beast_in_sight_and_after_a_warning() {
    let blows = |seed| {
        let mut blows = 0;
        for_each_action(Rank::Hunter, seed, cases(450, 700), |before, action, after| {
            let (view, is_hurt) = (before.known(), after.wounds > before.wounds);
            let striker = view.risk(action).and_then(|risk| risk.monster);
            assert_eq!(striker.is_some(), is_hurt, "seed {seed}");
            assert!(view.cells.marked.iter().all(|&cell| view.cells.is_lit(cell)), "seed {seed}");
            if let Some(striker) = striker {
                assert!(view.cells.marked.contains(&after.stage.floor.you), "seed {seed}");
                assert!(view.cells.is_lit(striker.pos), "seed {seed}");
                assert_eq!(Species::from_number(striker.species), after.last_blow);
                blows += 1;
            }
        });
        blows
    };
    assert!((0..cases(2, 14)).into_par_iter().map(blows).sum::<u32>() >= cases(1, 8));
}

#[test]
fn only_hunter_warns_of_a_move_that_leaves_no_safe_one() {
    let mut traps = 0;
    for_each_action(Rank::Hunter, 0, 700, |hunt, _, _| {
        let view = hunt.known();
        let actions = view.fight().map_or(Vec::new(), |_| view.safe_actions());
        let is_trap = |action: &Action| {
            let mut next = hunt.clone();
            next.force(action.clone());
            !next.known().has_way_out()
        };
        let (bad, good): (Vec<Action>, Vec<Action>) = actions.into_iter().partition(is_trap);
        assert!(!good.iter().any(|action| view.leaves_no_safe_move(action)));
        for action in bad.into_iter().filter(|_| !good.is_empty()) {
            assert!(view.risk(&action).unwrap().leaves_no_safe_move);
            let master = Hunt { wounds: 0, ..hunt.clone().at_rank(Rank::Master) };
            assert!(master.known().risk(&action).is_none_or(|risk| !risk.leaves_no_safe_move));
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
        let risks = Dir::ALL.map(|dir| view.risk(&Action::step(dir)));
        let choice = Hunter::new(Skills::HASTY, Dice::new(0)).choose(&view);
        let beasts = (view.last_seen(), view.guarded_rooms(), view.cache(), view.charted());
        (ways, risks, choice, beasts, view.cells.monsters, view.cells.marked)
    };
    (0..cases(1, 2)).into_par_iter().for_each(|seed| {
        for_each_action(GRADED[seed as usize], seed, cases(140, 700), |before, action, after| {
            if before.turns % cases(67, 29) == 0 || !action.takes_a_turn() {
                let mut resumed = reloaded(before).unwrap();
                resumed.force(action.clone());
                assert_eq!(digest_of(&resumed), digest_of(after));

                let (mut twin, view) = (before.with_other_secrets(), before.known());
                let known = view.notes.entered() | view.charted().safe();
                twin.stage.dens.retain(|den| known.contains(den.room));
                assert_eq!(looks(before), looks(&twin), "turn {}", before.turns);
            }
        })
    });
}

#[test]
fn a_doorway_stops_you_alike_whether_or_not_its_room_is_provably_safe() {
    let mut kinds = Vec::new();
    let hunt = Hunt::ranked(Rank::Hunter, 1).without_monsters();
    hunt.watch(Skills::HASTY, cases(900, 2000), 1000, &mut |before, _, after| {
        let view = after.known();
        if view.notes.visited() != before.known().notes.visited()
            && !view.notes.warnings_here().is_quiet()
        {
            for room in (view.notes.map().around(view.here()) - view.notes.visited()).iter() {
                let is_marked_safe = view.notes.by_elimination().safe().contains(room);
                assert_eq!(view.is_past_a_warning(view.here(), room), !is_marked_safe);
                if !is_marked_safe {
                    kinds.push(view.notes.odds().safe().contains(room));
                }
            }
        }
    });
    assert!(kinds.contains(&true) && kinds.contains(&false));
}

#[test]
fn a_cave_depends_only_on_the_seed_its_depth_and_your_picks() {
    let (mut played, mut hunter) =
        (Hunt::ranked(Rank::Hunter, 0), Hunter::new(Skills::CAREFUL, Dice::new(0)));
    if cases(true, false) {
        played = played.without_monsters();
    }
    for skipped in &CAVES[1..cases(2, 3)] {
        while !played.is_between_caves {
            played.force(hunter.choose(&played.known()));
        }
        played.force(Action::Pick(0));
        let bytes = |hunt: &Hunt| saved(&(&hunt.stage, &hunt.dice));
        assert!(bytes(&played) == bytes(skipped));
    }
    for log in played.run_log.caves_left {
        assert!(log.guesses == 0 && log.par.is_some(), "{log:?}");
        assert!(log.shots > 1 || log.thinks >= 1, "{log:?}");
    }
}

#[test]
fn a_hunt_names_its_rank_and_another_keeps_it() {
    let names = |hunt: Hunt| (hunt.rules(), hunt.options().join(" "));
    assert_eq!(names(Hunt::classic(1)), ("hunt novice 1".into(), "--classic".into()));
    let another = Hunt::classic(1).at_rank(Rank::Master).another(1).unwrap();
    assert_eq!(names(another), ("hunt master 3".into(), "--rank master".into()));
}

#[test]
fn a_save_that_no_play_could_lead_to_is_refused() {
    let faults: [fn(&mut Hunt); 9] = [
        |hunt| hunt.wounds = hunt.rules.hearts,
        |hunt| hunt.rules.difficulties[4].thinks = 9,
        |hunt| hunt.rules.difficulties.clear(),
        |hunt| hunt.kit = Gear::all().collect(),
        |hunt| hunt.run_log.current.turns = u32::MAX,
        |hunt| hunt.stage.dens.push(hunt.stage.dens[0].clone()),
        |hunt| hunt.stage.dens[0].lairs[1] = hunt.stage.dens[0].lairs[0],
        |hunt| hunt.stage.dens[0].roused = Some(hunt.stage.dens[0].lairs),
        |hunt| hunt.stage.cache.as_mut().unwrap().pos = Pos::new(-5, 900),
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
    // The sample plays only as far as the first kill.
    let (games, wumpuses) = cases((1, 1), (4, Rank::Hunter.rules().wumpuses));
    let play = |seed, skills| {
        let hunt = Hunt::ranked(Rank::Hunter, seed).won_by(wumpuses);
        Ok::<_, ()>(sim::hunt(hunt, skills))
    };
    let tally = |skills| sim::run(games, 2, |seed| play(seed, skills)).unwrap();
    let [careful, rote] = [Skills::CAREFUL, Skills::ROTE].map(tally);
    assert_eq!([careful.stuck, rote.stuck], [0; 2]);
    assert!(careful.wins == games && careful.hunt.fights >= cases(1, 40), "{careful:?}");
    if cases(false, true) {
        let no_inference = tally(Skills::NO_INFERENCE);
        assert!(careful.hunt.caches >= 4, "{careful:?}");
        assert!(rote.wins == 0 && rote.hunt.caves >= 4, "{rote:?}");
        assert!(
            no_inference.stuck == 0 && no_inference.wins <= 2 && no_inference.hunt.caves > 4,
            "{no_inference:?}"
        );
    }
}
