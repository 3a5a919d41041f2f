//! What holds for every cave that is dealt.

use super::*;
use crate::cave::{PerRoom, solver};
use crate::monsters::Trait;
use std::sync::LazyLock;

/// Eight seeds of each of the eight caves.
static CAVES: LazyLock<Vec<Hunt>> =
    LazyLock::new(|| (0..64).map(|seed| Hunt::starting_in(seed % OIL + 1, seed.into())).collect());

/// The rooms that each stretch of corridor touches, found from the tiles alone.
fn corridors(site: &Site) -> Vec<Vec<Room>> {
    let tiles = site.floor.level.tiles();
    let mut unwalked = tiles.map(|tile| tile == Tile::Corridor);
    let mut corridors = Vec::new();
    for start in tiles.find_all(|tile| tile == Tile::Corridor) {
        let (mut stack, mut touched) = (vec![start], Rooms::NONE);
        while let Some(pos) = stack.pop() {
            if std::mem::take(&mut unwalked[pos]) {
                stack.extend(pos.neighbours());
            } else if tiles[pos].is_open() && tiles[pos] != Tile::Corridor {
                touched = touched | Rooms::ALL.filter(|room| site.area(room).contains(pos));
            }
        }
        corridors.extend((!touched.is_empty()).then(|| touched.to_vec()));
    }
    corridors.sort();
    corridors
}

#[test]
fn the_corridors_are_exactly_the_tunnels() {
    for Hunt { site, seed, .. } in CAVES.iter() {
        let onward = |a: Room| site.cave.map().tunnels(a).iter().map(move |&b| vec![a, b]);
        let tunnels: Vec<_> =
            Rooms::ALL.iter().flat_map(onward).filter(|it| it[0] < it[1]).collect();
        assert_eq!(corridors(site), tunnels, "seed {seed}");
        assert_eq!(site.floor.level.parts().len(), 1, "seed {seed}");
    }
}

#[test]
fn the_first_cave_is_the_classic_one_and_no_room_splits_a_later_one() {
    for hunt in CAVES.iter() {
        let map = hunt.site.cave.map();
        assert_eq!(*map == cave::Map::classic(), hunt.cave_number == 1);
        for blocked in Rooms::ALL.iter() {
            let rest = Rooms::ALL - blocked;
            assert_eq!(map.reach(map.tunnels(blocked)[0], rest), rest, "seed {}", hunt.seed);
        }
    }
}

#[test]
fn every_cave_can_be_solved_and_none_is_dull() {
    for Hunt { site, seed, .. } in CAVES.iter() {
        let (map, hazards) = (site.cave.map(), *site.cave.hazards());
        let way = solver::solve(map, Deal { you: site.home, hazards }).unwrap();
        let warnings = |room| hazards.warnings(map, room);
        let leads_quietly = |from, to| map.around(from).contains(to) && warnings(from).is_quiet();
        let is_past_a_warning = |at: usize| !way[..at].iter().any(|&it| leads_quietly(it, way[at]));
        assert!(way.len() >= 8 && warnings(site.home).is_quiet(), "seed {seed}");
        assert!((1..way.len()).any(is_past_a_warning), "seed {seed}");
        let smells = |&room: &Room| warnings(room).of(Hazard::Wumpus);
        assert!(way[..way.len() - 1].iter().any(smells), "seed {seed}");

        assert_eq!(site.floor.level.tiles()[site.floor.you], Tile::Up);
        assert!(way[1..].iter().any(|&it| site.rooms_with(Tile::Down).contains(it)), "seed {seed}");
    }
}

#[test]
fn monsters_sleep_in_pairs_and_each_cave_brings_a_pair_and_a_trait() {
    for Hunt { site, cave_number, .. } in CAVES.iter() {
        let mut dens = PerRoom::<Vec<&Monster>>::default();
        for (_, monster) in site.floor.monsters.iter() {
            dens[site.room_at(monster.pos()).unwrap()].push(monster);
            let mut yet_to_arrive = TRAITS_BY_ARRIVAL.into_iter().skip(*cave_number as usize - 1);
            assert!(!yet_to_arrive.any(|it| monster.kind.is(it)));
            assert!(monster.due.is_none() || monster.kind.is(Trait::Telepathic));
        }
        let (hazards, pairs) =
            (site.cave.hazards(), Rooms::ALL.filter(|room| dens[room].len() == 2));
        assert_eq!(pairs.len(), *cave_number as usize + 2);
        assert_eq!(site.floor.monsters.count(), 2 * pairs.len());
        assert!(!pairs.intersects(hazards.rooms() | site.home));

        let swift = Rooms::ALL.filter(|room| dens[room].iter().any(|it| it.speed >= SWIFT));
        let guarded = site.cave.map().around(hazards.wumpus) - hazards.rooms();
        assert!(if *cave_number == 1 { swift.is_empty() } else { (guarded - swift).is_empty() });
    }
}
