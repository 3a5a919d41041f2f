//! The odds, the hints and `--fair`, checked against what really happens.

use super::*;
use crate::cave::tests::assert_odds;
use crate::games::cave::bot;
use crate::games::sim::{self, CAVERS};

fn on(name: &str, fair: bool) -> CaveSetup {
    CaveSetup { map: Map::named(name), fair, ..CaveSetup::default() }
}

fn all_maps() -> impl Iterator<Item = &'static str> {
    Map::names().chain(["random"])
}

#[test]
fn the_odds_equal_a_count_of_every_layout_that_fits() {
    let (map, mut game) = (Map::classic(), dealt("20,14,1,12,2,18", 0));
    let mut worlds = Vec::from_iter(Deal::all_from(Room::of(20)).map(|deal| (deal.hazards, 1.0)));
    for next in [13, 20, 19, 11, 10, 9] {
        let (here, sensed) = (game.cave.here(), game.known().notes.warnings_here());
        worlds.retain(|(hazards, _)| {
            !hazards.rooms().contains(here) && hazards.warnings(&map, here) == sensed
        });
        assert_odds(game.cave.notes(), &worlds, 1e-9);
        game.go(next);
    }
}

/// Replays the same actions a few times in every layout with the same first warnings, and keeps
/// those in which the player would have noticed the very same things. The sample tries only some
/// layouts, and only those that have bats in every room of `bats_met`.
fn worlds_like(
    layout: &str,
    seed: u64,
    actions: &[CaveAction],
    bats_met: Rooms,
) -> (CaveGame, Vec<(Hazards, f64)>) {
    let replay = |mut game: CaveGame| {
        let notice = |action| (game.act(action), game.known().notes.warnings_here(), game.ending);
        let noticed = Vec::from_iter(actions.iter().map(notice));
        (game, noticed)
    };
    let start = dealt(layout, seed);
    let (you, warnings) = (start.cave.here(), start.known().notes.warnings_here());
    let (game, noticed) = replay(start);
    let alike =
        Deal::all_from(you).filter(|deal| deal.hazards.warnings(game.cave.map(), you) == warnings);
    let sample = alike.filter(|deal| cases((bats_met - deal.hazards.bats).is_empty(), true));
    let layouts = sample.flat_map(|deal| [deal; 2]).step_by(cases(23, 1));
    let worlds = (0..).zip(layouts).filter_map(|(seed, layout)| {
        let setup = CaveSetup { layout: Some(layout), ..CaveSetup::default() };
        let (other, other_noticed) = replay(CaveGame::new(seed, setup).unwrap());
        (other_noticed == noticed).then(|| (*other.reveal(), 1.0))
    });
    let worlds = worlds.collect();
    (game, worlds)
}

#[test]
fn the_odds_follow_a_wumpus_that_has_moved() {
    let (game, worlds) =
        worlds_like("20,13,1,12,2,3", 1, &[shot(&[19]), CaveAction::Move(Room::of(19))], rooms([]));
    assert!(game.ending.is_none() && worlds.len() > cases(80, 2000), "{}", worlds.len());
    assert_odds(game.cave.notes(), &worlds, cases(0.15, 0.03));
}

#[test]
fn the_odds_follow_bats_that_have_moved() {
    let (game, worlds) =
        worlds_like("20,5,1,2,13,3", 5, &[CaveAction::Move(Room::of(13))], rooms([13]));
    assert!(game.ending.is_none() && worlds.len() > cases(8, 200), "{}", worlds.len());
    assert_odds(game.cave.notes(), &worlds, cases(0.4, 0.1));
}

#[test]
fn a_room_with_a_hazard_is_never_called_free_of_it() {
    for (name, seed) in all_maps().flat_map(|name| (0..cases(2, 40)).map(move |seed| (name, seed)))
    {
        let (mut game, mut dice) =
            (CaveGame::new(seed, on(name, false)).unwrap(), Dice::new(!seed));
        while game.ending.is_none() && game.moves < 30 {
            let odds = game.known().notes.odds();
            let is_allowed_for =
                |hazard| (game.reveal().of(hazard) - odds.possible(hazard)).is_empty();
            assert!(Hazard::ALL.into_iter().all(is_allowed_for), "{name}, seed {seed}");
            game.act(&bot::random(game.known(), &mut dice)).unwrap();
        }
    }
}

#[test]
fn following_the_hints_wins_every_fair_cave() {
    let games = cases(1, 40);
    for name in all_maps() {
        let tally = sim::run(games, 0, |seed| {
            CaveGame::new(seed, on(name, true)).map(|game| sim::cave(game, bot::odds))
        });
        assert_eq!(tally.map(|tally| tally.wins), Ok(games), "{name}");
    }
}

#[test]
fn a_layout_that_needs_a_guess_is_not_fair() {
    let setup = CaveSetup { layout: "20,14,13,1,2,3".parse().ok(), ..on("classic", true) };
    assert_eq!(CaveGame::new(0, setup).err(), Some(UnfairCave::Layout));
}

#[test]
fn a_hard_cave_stops_plain_elimination_twice_and_the_hints_still_win_it() {
    for (name, seed) in ["classic", "torus", "random"].into_iter().zip(0..cases(1, 3)) {
        let mut game = CaveGame::new(seed, CaveSetup { hard: true, ..on(name, false) }).unwrap();
        let mut moves_beyond_elimination = 0;
        while game.ending.is_none() {
            let view = game.known();
            let plain = view.adviser().with_odds(view.notes.rough_odds()).without_risk();
            moves_beyond_elimination += u32::from(plain.is_none());
            game.act(&(&plain.or_else(|| view.adviser().without_risk()).unwrap()).into()).unwrap();
        }
        assert!(game.ending == Some(Ending::Whomped) && moves_beyond_elimination >= 2, "{name}");
    }
}

#[test]
fn options_name_all_that_the_deal_depends_on() {
    let options = |setup| CaveGame::new(1, setup).unwrap().options().join(" ");
    assert_eq!(options(CaveSetup::default()), "");
    assert_eq!(options(on("One Way", true)), "--map one-way --fair");
    assert_eq!(options(CaveSetup { hard: true, ..on("random", false) }), "--map random --hard");
    assert_eq!(dealt("20 14 12 1 2 3", 0).options(), ["--layout", "20,14,1,12,2,3"]);
    let map = Map::random(&mut Dice::new(0));
    let spelt = options(CaveSetup { map: Some(map.clone()), ..CaveSetup::default() });
    assert_eq!(spelt.strip_prefix("--map ").and_then(Map::named), Some(map));
}

#[test]
fn no_player_gets_stuck_in_any_cave() {
    for (name, (player, caver)) in all_maps().flat_map(|name| CAVERS.map(|player| (name, player))) {
        let tally = sim::run(cases(2, 60), 0, |seed| {
            CaveGame::new(seed, on(name, false)).map(|game| sim::cave(game, caver))
        });
        assert_eq!(tally.map(|tally| tally.stuck), Ok(0), "{player} in {name}");
    }
}
