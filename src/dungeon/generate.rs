//! Makes new levels: rooms at random in smooth rock, corridors along a spanning tree of the rooms,
//! a few more corridors to make loops, and stairs.
//!
//! All arithmetic is in integers, so a seed gives the same level on every machine.

use super::paths::DistanceMap;
use super::{HEIGHT, Level, OPEN, SMALL_HEIGHT, SMALL_WIDTH, Tile, WIDTH, Weighting};
use crate::dice::Dice;
use crate::grid::{Grid, Pos, Rect};
use std::ops::RangeInclusive;

/// How much a level of some size holds.
struct Blueprint {
    width: i16,
    height: i16,
    rooms: RangeInclusive<i16>,
    room_widths: RangeInclusive<i16>,
    room_heights: RangeInclusive<i16>,
    shortcuts: usize,
    stairs_of_each_kind: usize,
}

impl Blueprint {
    /// Each number grows evenly from its value at 80x21 to its value at 160x105.
    fn new(width: i16, height: i16) -> Self {
        let (width, height) = (width.clamp(SMALL_WIDTH, WIDTH), height.clamp(SMALL_HEIGHT, HEIGHT));
        let scale = |at: i16, least: i16, most: i16| {
            move |small: i32, large: i32| {
                (small + (large - small) * i32::from(at - least) / i32::from(most - least)) as i16
            }
        };
        let by_width = scale(width, SMALL_WIDTH, WIDTH);
        let by_height = scale(height, SMALL_HEIGHT, HEIGHT);
        let by_area = scale(width * height, SMALL_WIDTH * SMALL_HEIGHT, WIDTH * HEIGHT);
        Self {
            width,
            height,
            rooms: by_area(6, 25)..=by_area(9, 40),
            room_widths: by_width(4, 7)..=by_width(14, 20),
            room_heights: by_height(3, 5)..=by_height(6, 15),
            shortcuts: by_area(1, 5) as usize,
            stairs_of_each_kind: by_area(1, 3) as usize,
        }
    }
}

/// A level of the full size, 160x105.
pub fn level(dice: &mut Dice) -> Level {
    sized(WIDTH, HEIGHT, dice)
}

/// A connected level with stairs both ways. A size outside 80x21 to 160x105 becomes the nearest.
pub fn sized(width: i16, height: i16, dice: &mut Dice) -> Level {
    build(&Blueprint::new(width, height), dice)
}

/// A level that is crowded with rooms large enough to fight in, so that its corridors are short.
/// A size outside 50x21 to 160x105 becomes the nearest.
pub fn halls(width: i16, height: i16, dice: &mut Dice) -> Level {
    /// With less of the level for each room, rooms that are placed at random seldom all fit.
    const CELLS_FOR_A_ROOM: i16 = 210;
    let (width, height) = (width.clamp(50, WIDTH), height.clamp(SMALL_HEIGHT, HEIGHT));
    let rooms = (width * height / CELLS_FOR_A_ROOM).min(40);
    let blueprint = Blueprint {
        width,
        height,
        rooms: rooms..=rooms,
        room_widths: 8..=13,
        room_heights: 5..=7,
        shortcuts: 1,
        stairs_of_each_kind: 1,
    };
    build(&blueprint, dice)
}

fn build(blueprint: &Blueprint, dice: &mut Dice) -> Level {
    let rooms = rooms(blueprint, dice);
    let mut builder = Builder::new(sized_rock(blueprint.width, blueprint.height, dice), &rooms);
    let centres: Vec<Pos> = rooms.iter().map(|room| room.centre()).collect();
    let tree = spanning_tree(&centres);
    for &(from, to) in &tree {
        builder.dig_corridor(centres[from], centres[to]);
    }
    // A shortcut may happen to follow the corridors that exist, so the loop has to be checked.
    for (made, (from, to)) in shortcuts(&centres, &tree, dice).into_iter().enumerate() {
        if made >= blueprint.shortcuts && has_loop(&builder.hardness) {
            break;
        }
        builder.dig_corridor(centres[from], centres[to]);
    }

    let mut free_rooms = rooms.clone();
    let mut level = Level::new(builder.hardness, rooms, Weighting::default());
    for stairs in [Tile::Up, Tile::Down].repeat(blueprint.stairs_of_each_kind) {
        let room = dice.draw(&mut free_rooms).expect("there are more rooms than stairs");
        level.carve(random_cell(room.grown(-1), dice), stairs);
    }
    level
}

/// A smooth field of hardness from 1 to 254: broad hills with smaller ones on top.
pub fn rock(dice: &mut Dice) -> Grid<u8> {
    sized_rock(WIDTH, HEIGHT, dice)
}

fn sized_rock(width: i16, height: i16, dice: &mut Dice) -> Grid<u8> {
    let size = (width as usize, height as usize);
    let (broad, fine) = (hills(size, 16, 127, dice), hills(size, 4, 126, dice));
    let cells = broad.iter().zip(fine).map(|(broad, fine)| 1 + broad + fine).collect();
    Grid::from_cells(width, height, cells).expect("hills cover the level")
}

/// Random heights every `span` cells, and straight slopes between them.
fn hills(size: (usize, usize), span: usize, highest: usize, dice: &mut Dice) -> Vec<u8> {
    let (width, height) = size;
    let across = width / span + 2;
    let peaks: Vec<usize> =
        (0..across * (height / span + 2)).map(|_| dice.below(highest + 1)).collect();
    let mix = |a: usize, b: usize, at: usize| a * (span - at % span) + b * (at % span);
    let mut cells = Vec::with_capacity(width * height);
    for y in 0..height {
        let ridge = |column: usize| {
            mix(peaks[y / span * across + column], peaks[(y / span + 1) * across + column], y)
        };
        let ridge: Vec<usize> = (0..across).map(ridge).collect();
        cells.extend(
            (0..width)
                .map(|x| (mix(ridge[x / span], ridge[x / span + 1], x) / (span * span)) as u8),
        );
    }
    cells
}

fn rooms(blueprint: &Blueprint, dice: &mut Dice) -> Vec<Rect> {
    /// After so many misses in a row, the rooms that are placed leave no space for another.
    const MOST_MISSES: usize = 2000;
    let wanted = dice.between(blueprint.rooms.clone()) as usize;
    let mut rooms: Vec<Rect> = Vec::new();
    let mut misses = 0;
    while rooms.len() < wanted {
        let width = dice.between(blueprint.room_widths.clone());
        let height = dice.between(blueprint.room_heights.clone());
        let x = dice.between(1..=blueprint.width - 1 - width);
        let y = dice.between(1..=blueprint.height - 1 - height);
        let room = Rect { x, y, width, height };
        if !rooms.iter().any(|other| other.grown(2).overlaps(room)) {
            rooms.push(room);
            misses = 0;
        } else if misses < MOST_MISSES {
            misses += 1;
        } else {
            rooms.clear();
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
            let open = [above[0], above[1], below[0], below[1]].map(|cell| cell == OPEN);
            turns += match open.iter().filter(|&&is_open| is_open).count() {
                1 => 1,
                2 if open[0] == open[3] => -2,
                3 => -1,
                _ => 0,
            };
        }
    }
    turns <= 0
}

/// A level whose corridors are being dug.
struct Builder {
    hardness: Grid<u8>,
    /// Finds the way for each corridor. Its weights say what a cell costs to dig through.
    paths: DistanceMap,
}

impl Builder {
    /// Cheaper than most rock, so that corridors merge and seldom run side by side.
    const OPEN_WEIGHT: u8 = 2;
    /// The weight of the hardest rock.
    const HEAVIEST: u8 = 7;

    fn new(mut hardness: Grid<u8>, rooms: &[Rect]) -> Self {
        let mut weights = hardness.map(|rock| (rock / 24).clamp(Self::OPEN_WEIGHT, Self::HEAVIEST));
        for &room in rooms {
            hardness.fill(room, OPEN);
            // A corridor along a wall would look like a part of the room, so walls cost the most.
            weights.fill(room.grown(1), Self::HEAVIEST);
            weights.fill(room, Self::OPEN_WEIGHT);
        }
        Self { hardness, paths: DistanceMap::new(weights, rooms[0].centre()) }
    }

    /// Takes the softest way. Each diagonal gets a corner cell, so four keys walk any corridor.
    fn dig_corridor(&mut self, from: Pos, to: Pos) {
        self.paths.set_source(to);
        let mut way = vec![from];
        while let Some(next) = self.paths.step_from(way[way.len() - 1]) {
            way.push(next);
        }
        for step in way.windows(2) {
            let corners = [Pos::new(step[0].x, step[1].y), Pos::new(step[1].x, step[0].y)];
            let softness = |&pos: &Pos| (self.paths.weight(pos), self.hardness[pos]);
            let corner = std::cmp::min_by_key(corners[0], corners[1], softness);
            for pos in [corner, step[1]] {
                self.hardness[pos] = OPEN;
                self.paths.lower_weight(pos, Self::OPEN_WEIGHT);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dir;
    use crate::testing::cases;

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
        rock.find_all(|is_rock| is_rock).count()
    }

    #[test]
    fn every_level_keeps_the_assignments_rules() {
        for seed in 0..cases(6, 300) {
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
    fn a_level_of_any_size_is_whole_and_has_rooms_enough() {
        for seed in 0..cases(18, 300) {
            let mut dice = Dice::new(seed);
            let is_least = seed % 6 > 0;
            let width = if is_least { 80 } else { dice.between(80..=160) };
            let height = if is_least { 21 } else { dice.between(21..=105) };
            let level = sized(width, height, &mut dice);
            let (tiles, rooms) = (level.tiles(), level.rooms());
            assert_eq!((tiles.width(), tiles.height()), (width, height));
            assert!(level.is_sound() && level.parts().len() == 1, "seed {seed}");
            assert!(
                rooms.len() >= 6 && rooms.iter().all(|room| room.width >= 4 && room.height >= 3)
            );
            assert!(tiles.cells().contains(&Tile::Up) && tiles.cells().contains(&Tile::Down));
        }
    }

    #[test]
    fn the_corridors_of_a_small_level_get_more_shortcuts_until_they_make_a_loop() {
        // For these seeds, the first shortcut only follows corridors that are there already.
        for seed in [14, 28, 29] {
            let level = sized(SMALL_WIDTH, SMALL_HEIGHT, &mut Dice::new(seed));
            assert!(enclosed_rock(&level) > 0, "seed {seed} encloses no rock");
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
