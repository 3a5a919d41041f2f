//! Every quick way of finding a step is held against a whole, fresh flood.

use super::*;
use crate::dice::Dice;
use crate::dungeon::{HEIGHT, Level, WIDTH, Weighting};
use crate::grid::Grid;

#[test]
fn waves_and_floods_that_are_aimed_or_repaired_answer_as_a_whole_fresh_flood_does() {
    for (seed, gait) in (0..200).zip([Gait::Walking, Gait::Tunnelling].into_iter().cycle()) {
        let mut dice = Dice::new(seed);
        let (width, height) = [(WIDTH, 6), (6, HEIGHT), (24, 16)][(seed / 2 % 10).min(2) as usize];
        let cells = (0..width * height).map(|_| dice.below(2) * dice.below(256));
        let hardness = Grid::from_cells(width, height, cells.map(|it| it as u8).collect()).unwrap();
        let mut level = Level::new(hardness, Vec::new(), Weighting::default());
        let interior: Vec<Pos> = level.tiles().interior().cells().collect();
        let (mut finder, mut you) = (Pathfinder::new(Weights::of(&level, gait)), interior[0]);
        for _ in 0..150 {
            let [dug, asker, elsewhere] = [(); 3].map(|()| dice.pick(&interior).unwrap());
            if dice.one_in(2 * MOST_WAVES) {
                you = elsewhere;
            }
            level.dig(dug);
            finder.lighten(dug, gait.weight(&level, level.hardness()[dug]));
            let weights = Weights::of(&level, gait);
            let (mut whole, mut aimed) = (Flood::new(&weights, you), Flood::default());
            whole.finish(&weights);
            aimed.restart(&weights, you, Some(asker));
            assert!(aimed.way_from(&weights, asker).eq(whole.way_from(&weights, asker)));
            let step = whole.way_from(&weights, asker).next();
            for quarry in [Quarry::You(you), Quarry::Memory(you)] {
                assert_eq!(finder.step_towards(asker, quarry), step, "seed {seed}");
            }
            if let Some(repaired) = &mut finder.flood {
                assert_eq!(repaired.distance(&weights, asker), whole.distance(&weights, asker));
            }
        }
    }
}

#[test]
fn a_wave_is_given_up_only_where_there_is_no_way() {
    let (from, goal) = (Pos::new(1, 1), Pos::new(WIDTH - 2, HEIGHT - 2));
    let mut weights = Weights::new(&Grid::filled(WIDTH, HEIGHT, 0), |_| cells::HEAVIEST as u8);
    assert_eq!(Waves::new(&weights).step_towards(from, goal), Some(Pos::new(2, 2)));
    // Round the far end of a wall, the way takes several times a wave's patience.
    (1..WIDTH - 2).for_each(|x| weights.set(Pos::new(x, 2), 0));
    assert_eq!(Waves::new(&weights).step_towards(from, Pos::new(1, 3)), Some(Pos::new(2, 1)));
    weights.set(Pos::new(WIDTH - 2, 2), 0);
    assert_eq!(Waves::new(&weights).step_towards(from, goal), None);
}

#[test]
fn a_gait_admits_the_cells_that_it_gives_a_weight() {
    let level = Level::new(Grid::filled(3, 3, 0), Vec::new(), Weighting::default());
    for gait in [Gait::Walking, Gait::Tunnelling] {
        for hardness in 0..=u8::MAX {
            assert_eq!(gait.admits(hardness), gait.weight(&level, hardness) > 0, "{hardness}");
        }
    }
}
