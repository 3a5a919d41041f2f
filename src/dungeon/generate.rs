//! Makes new levels. All sums are in integers, so a seed gives the same level everywhere.

use super::paths::{Flood, Weights};
use super::{HEIGHT, Level, OPEN, Tile, WIDTH, Weighting};
use crate::dice::Dice;
use crate::grid::{Grid, Pos, Rect};

const MIN_ROOMS: i16 = 25;
const MAX_ROOMS: i16 = 40;
const SHORTCUTS: usize = 5;
const STAIRS_OF_EACH_KIND: usize = 3;

pub fn level(dice: &mut Dice) -> Level {
    let rooms = rooms(dice);
    let mut builder = Builder::new(rock(dice), &rooms);
    let centres: Vec<Pos> = rooms.iter().map(|room| room.centre()).collect();
    let tree = spanning_tree(&centres);
    for &(from, to) in &tree {
        builder.dig_corridor(centres[from], centres[to]);
    }
    // A shortcut may happen to follow the corridors that exist, so the loop has to be checked.
    for (made, (from, to)) in shortcuts(&centres, &tree, dice).into_iter().enumerate() {
        if made >= SHORTCUTS && has_loop(&builder.hardness) {
            break;
        }
        builder.dig_corridor(centres[from], centres[to]);
    }

    let mut free_rooms = rooms.clone();
    let mut level = Level::new(builder.hardness, rooms, Weighting::default());
    for stairs in [Tile::Up, Tile::Down].repeat(STAIRS_OF_EACH_KIND) {
        let room = dice.draw(&mut free_rooms).expect("there are more rooms than stairs");
        level.carve(random_cell(room.grown(-1), dice), stairs);
    }
    level
}

/// A smooth field of hardness from 1 to 254: broad hills with smaller ones on top.
pub fn rock(dice: &mut Dice) -> Grid<u8> {
    let (broad, fine) = (hills::<16>(dice, 127), hills::<4>(dice, 126));
    let cells = broad.iter().zip(fine).map(|(broad, fine)| 1 + broad + fine).collect();
    Grid::from_cells(WIDTH, HEIGHT, cells).expect("hills cover the level")
}

/// Random heights every `SPAN` cells, and straight slopes between them.
fn hills<const SPAN: usize>(dice: &mut Dice, highest: usize) -> Vec<u8> {
    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    let across = width / SPAN + 2;
    let peaks: Vec<usize> =
        (0..across * (height / SPAN + 2)).map(|_| dice.below(highest + 1)).collect();
    let mix = |a: usize, b: usize, at: usize| a * (SPAN - at % SPAN) + b * (at % SPAN);
    let mut cells = Vec::with_capacity(width * height);
    for y in 0..height {
        let ridge = |column: usize| {
            mix(peaks[y / SPAN * across + column], peaks[(y / SPAN + 1) * across + column], y)
        };
        let ridge: Vec<usize> = (0..across).map(ridge).collect();
        cells.extend(
            (0..width)
                .map(|x| (mix(ridge[x / SPAN], ridge[x / SPAN + 1], x) / (SPAN * SPAN)) as u8),
        );
    }
    cells
}

fn rooms(dice: &mut Dice) -> Vec<Rect> {
    let wanted = dice.between(MIN_ROOMS..=MAX_ROOMS) as usize;
    let mut rooms: Vec<Rect> = Vec::new();
    // Even the largest rooms cover under three quarters of the level, and small ones keep coming.
    while rooms.len() < wanted {
        let (width, height) = (dice.between(7..=20), dice.between(5..=15));
        let (x, y) = (dice.between(1..=WIDTH - 1 - width), dice.between(1..=HEIGHT - 1 - height));
        let room = Rect { x, y, width, height };
        if !rooms.iter().any(|other| other.grown(2).overlaps(room)) {
            rooms.push(room);
        }
    }
    rooms
}

fn random_cell(area: Rect, dice: &mut Dice) -> Pos {
    Pos::new(area.x + dice.between(0..=area.width - 1), area.y + dice.between(0..=area.height - 1))
}

/// Prim's algorithm: each pair joins a room to the nearest one that is already joined.
fn spanning_tree(centres: &[Pos]) -> Vec<(usize, usize)> {
    let length = |&(a, b): &(usize, usize)| centres[a].squared_distance(centres[b]);
    let mut offers: Vec<(usize, usize)> = (1..centres.len()).map(|room| (0, room)).collect();
    let mut tree = Vec::new();
    while let Some(best) = (0..offers.len()).min_by_key(|&at| length(&offers[at])) {
        let (from, joined) = offers.swap_remove(best);
        tree.push((from, joined));
        for offer in &mut offers {
            *offer = std::cmp::min_by_key(*offer, (joined, offer.1), length);
        }
    }
    tree
}

/// Pairs of rooms with at least three others between them in the tree, roughly the nearest first.
fn shortcuts(centres: &[Pos], tree: &[(usize, usize)], dice: &mut Dice) -> Vec<(usize, usize)> {
    let mut hops = vec![vec![0; centres.len()]; centres.len()];
    let mut joined = vec![0];
    let mut pairs = Vec::new();
    for &(from, room) in tree {
        for &other in &joined {
            hops[room][other] = hops[from][other] + 1;
            hops[other][room] = hops[room][other];
            if hops[room][other] > 3 {
                let length = centres[room].squared_distance(centres[other]);
                pairs.push((length + dice.below(600) as i32, room, other));
            }
        }
        joined.push(room);
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, room, other)| (room, other)).collect()
}

/// Whether connected open cells surround any rock: by Euler's formula, they do unless their
/// outlines turn outwards more often than inwards.
fn has_loop(hardness: &Grid<u8>) -> bool {
    let mut turns = 0;
    for y in 1..hardness.height() {
        for (above, below) in hardness.row(y - 1).windows(2).zip(hardness.row(y).windows(2)) {
            let open = [above[0], above[1], below[0], below[1]].map(|it| it == OPEN);
            turns += match open.iter().filter(|&&it| it).count() {
                1 => 1,
                2 if open[0] == open[3] => -2,
                3 => -1,
                _ => 0,
            };
        }
    }
    turns <= 0
}

struct Builder {
    hardness: Grid<u8>,
    weights: Weights,
    flood: Flood,
}

impl Builder {
    /// Cheaper than most rock, so that corridors merge and seldom run side by side.
    const OPEN_WEIGHT: u8 = 2;

    fn new(mut hardness: Grid<u8>, rooms: &[Rect]) -> Self {
        for pos in rooms.iter().flat_map(|room| room.cells()) {
            hardness[pos] = OPEN;
        }
        let weigh = |it: u8| if it == OPEN { Self::OPEN_WEIGHT } else { (it / 24).clamp(2, 7) };
        let mut weights = Weights::new(&hardness, weigh);
        // A corridor along a wall would look like a part of the room.
        for room in rooms {
            for pos in room.grown(1).cells().filter(|&pos| !room.contains(pos)) {
                if hardness.interior().contains(pos) {
                    weights.set(pos, 7);
                }
            }
        }
        let flood = Flood::new(&weights, rooms[0].centre());
        Self { hardness, weights, flood }
    }

    /// Takes the softest way. Each diagonal gets a corner cell, so four keys walk any corridor.
    fn dig_corridor(&mut self, from: Pos, to: Pos) {
        self.flood.restart(&self.weights, to);
        let way: Vec<Pos> =
            [from].into_iter().chain(self.flood.way_from(&self.weights, from)).collect();
        for step in way.windows(2) {
            let corners = [Pos::new(step[0].x, step[1].y), Pos::new(step[1].x, step[0].y)];
            let corner = std::cmp::min_by_key(corners[0], corners[1], |&it| {
                (self.weights.get(it), self.hardness[it])
            });
            for pos in [corner, step[1]] {
                self.hardness[pos] = OPEN;
                self.weights.set(pos, Self::OPEN_WEIGHT);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dir;

    /// Rock that cannot be reached from the border through rock lies inside a loop.
    fn enclosed_rock(level: &Level) -> usize {
        let mut rock = level.tiles().map(|tile| tile == Tile::Rock);
        let mut stack = vec![Pos::new(0, 0)];
        while let Some(pos) = stack.pop() {
            if rock.get(pos) == Some(true) {
                rock[pos] = false;
                stack.extend(Dir::STRAIGHT.map(|dir| pos + dir));
            }
        }
        rock.find_all(|it| it).count()
    }

    #[test]
    fn every_level_keeps_the_assignments_rules() {
        for seed in 0..300 {
            let level = level(&mut Dice::new(seed));
            let (tiles, rooms) = (level.tiles(), level.rooms());
            assert!(level.is_sound(), "seed {seed}");
            assert_eq!((tiles.width(), tiles.height()), (160, 105));
            assert!((25..=40).contains(&rooms.len()));
            for (nth, room) in rooms.iter().enumerate() {
                assert!((7..=20).contains(&room.width) && (5..=15).contains(&room.height));
                assert!(
                    room.cells().all(|pos| tiles[pos].is_open() && tiles[pos] != Tile::Corridor)
                );
                assert!(rooms[..nth].iter().all(|other| !other.grown(1).overlaps(*room)));
            }
            assert!(tiles.interior().cells().all(|pos| level.hardness()[pos] < 255));
            assert_eq!(level.parts().len(), 1, "seed {seed}");
            assert!(enclosed_rock(&level) > 50, "seed {seed} has no loop worth walking");
            assert!(tiles.cells().contains(&Tile::Up) && tiles.cells().contains(&Tile::Down));
        }
    }

    #[test]
    fn rock_is_smooth() {
        let rock = rock(&mut Dice::new(1));
        for pos in rock.interior().cells() {
            assert!(Dir::STRAIGHT.iter().all(|&dir| rock[pos].abs_diff(rock[pos + dir]) <= 42));
        }
    }
}
