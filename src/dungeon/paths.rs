//! The one path search: Dijkstra's algorithm, which makes the assignment's distance maps.
//!
//! The search floods outwards from a source, such as your cell. A step costs the weight of the cell
//! that the flood leaves. So a cell at distance `d` is *due* at `d + weight`, which is the distance
//! that it offers to its neighbours. Cells take their turns in the order in which they are due.
//!
//! Textbooks keep the waiting cells in a heap. Our distances are small whole numbers, so we keep a
//! bucket of cells for each number instead (Dial's algorithm), and never have to compare two cells.
//!
//! The flood stops as soon as it can answer a question, and goes on from there for the next one.

use super::{BEDROCK, Level, OPEN, outer_ring};
use crate::grid::{Grid, Pos};

/// The weight of a cell that cannot be entered.
pub const BLOCKED: u8 = 0;
const UNREACHED: u16 = u16::MAX;

/// How a monster gets about, which decides what a cell costs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walking,
    Tunnelling,
}

impl Gait {
    pub const ALL: [Gait; 2] = [Gait::Walking, Gait::Tunnelling];

    /// Whether it can go into a cell of this hardness, by digging if need be.
    pub fn admits(self, hardness: u8) -> bool {
        match self {
            Gait::Walking => hardness == OPEN,
            Gait::Tunnelling => hardness != BEDROCK,
        }
    }

    /// What a cell of this hardness costs. Open cells cost 1.
    pub fn weight(self, level: &Level, hardness: u8) -> u8 {
        if self.admits(hardness) { level.weighting().weight(hardness) } else { BLOCKED }
    }

    /// What each cell of a level costs.
    pub fn weights(self, level: &Level) -> Grid<u8> {
        level.hardness().map(|hardness| self.weight(level, hardness))
    }
}

/// How far each cell is from a source, worked out only as far as somebody has asked.
#[derive(Clone, Debug)]
pub struct DistanceMap {
    weights: Grid<u8>,
    source: Pos,
    /// The shortest found so far.
    distances: Grid<u16>,
    /// `buckets[n]` holds the cells that are due at `n`, each as its index in the grids.
    buckets: Vec<Vec<u32>>,
    /// All the buckets before this one are empty.
    first_bucket: usize,
}

impl DistanceMap {
    /// The outer ring counts as blocked, and `source` must lie inside it.
    pub fn new(mut weights: Grid<u8>, source: Pos) -> Self {
        for pos in outer_ring(weights.area()) {
            weights[pos] = BLOCKED;
        }
        let distances = Grid::filled(weights.width(), weights.height(), UNREACHED);
        let mut map = Self { weights, source, distances, buckets: Vec::new(), first_bucket: 0 };
        map.start();
        map
    }

    /// Measures from `source` from now on. If it has not moved, the work done so far is kept.
    pub fn set_source(&mut self, source: Pos) {
        if source == self.source {
            return;
        }
        self.source = source;
        self.distances.cells_mut().fill(UNREACHED);
        for bucket in &mut self.buckets {
            bucket.clear();
        }
        self.start();
    }

    fn start(&mut self) {
        self.distances[self.source] = 0;
        self.first_bucket = 0;
        self.enqueue(self.source);
    }

    pub fn weight(&self, pos: Pos) -> u8 {
        self.weights[pos]
    }

    /// Makes a cell cheaper, or opens a blocked one, as a dig does. No distance can grow by that,
    /// so it is enough to give the cell and its neighbours another turn.
    pub fn lower_weight(&mut self, pos: Pos, weight: u8) {
        if weight == self.weights[pos] {
            return;
        }
        self.weights[pos] = weight;
        self.enqueue(pos);
        for neighbour in pos.neighbours() {
            self.enqueue(neighbour);
        }
    }

    /// `None` if there is no way between `pos` and the source.
    pub fn distance(&mut self, pos: Pos) -> Option<u16> {
        if self.weights[pos] == BLOCKED {
            return None;
        }
        // A cell that is due later than the distance found for `pos` cannot shorten it.
        while self.first_bucket < self.buckets.len()
            && self.first_bucket <= usize::from(self.distances[pos])
        {
            self.empty_first_bucket();
        }
        Some(self.distances[pos]).filter(|&distance| distance != UNREACHED)
    }

    /// The first step of a cheapest way from `pos` to the source. Of several, it is the one that
    /// ends nearest to the source in a straight line.
    pub fn step_from(&mut self, pos: Pos) -> Option<Pos> {
        let distance = self.distance(pos)?;
        let steps = pos.neighbours().into_iter().filter(|&next| self.due(next) == Some(distance));
        steps.min_by_key(|next| next.squared_distance(self.source))
    }

    /// The distance that `pos` offers to its neighbours, if the flood has got there.
    fn due(&self, pos: Pos) -> Option<u16> {
        if self.weights[pos] == BLOCKED || self.distances[pos] == UNREACHED {
            return None;
        }
        Some(self.distances[pos] + u16::from(self.weights[pos]))
    }

    fn enqueue(&mut self, pos: Pos) {
        if let Some(due) = self.due(pos) {
            add_to_bucket(&mut self.buckets, due, self.weights.index_of(pos));
            self.first_bucket = self.first_bucket.min(due.into());
        }
    }

    /// Extends the search by one unit of distance.
    fn empty_first_bucket(&mut self) {
        let width = self.weights.width() as usize;
        let (weights, distances) = (self.weights.cells(), self.distances.cells_mut());
        let offer = self.first_bucket as u16;
        let mut cells = std::mem::take(&mut self.buckets[self.first_bucket]);
        for cell in cells.drain(..) {
            // The neighbours lie in three rows of three. The cell itself is too near to gain.
            let cell = cell as usize;
            for middle in [cell - width, cell, cell + width] {
                let row = &mut distances[middle - 1..middle + 2];
                for (next, distance) in (middle - 1..).zip(row) {
                    if offer < *distance && weights[next] != BLOCKED {
                        *distance = offer;
                        add_to_bucket(&mut self.buckets, offer + u16::from(weights[next]), next);
                    }
                }
            }
        }
        // The empty bucket goes back, so that the next search can use its memory.
        self.buckets[self.first_bucket] = cells;
        self.first_bucket += 1;
    }
}

#[inline]
fn add_to_bucket(buckets: &mut Vec<Vec<u32>>, due: u16, cell: usize) {
    let due = usize::from(due);
    if due >= buckets.len() {
        buckets.resize(due + 1, Vec::new());
    }
    buckets[due].push(cell as u32);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::dungeon::Weighting;

    /// The slow and sure way: offer every distance to every neighbour until nothing changes.
    fn by_repetition(weights: &Grid<u8>, source: Pos) -> Grid<Option<u16>> {
        let mut distances = weights.map(|_| None::<u16>);
        if weights[source] != BLOCKED {
            distances[source] = Some(0);
        }
        loop {
            let before = distances.clone();
            for pos in weights.interior().cells() {
                let Some(distance) = distances[pos] else { continue };
                let offer = distance + u16::from(weights[pos]);
                for next in pos.neighbours() {
                    if weights[next] != BLOCKED && distances[next].is_none_or(|old| offer < old) {
                        distances[next] = Some(offer);
                    }
                }
            }
            if distances == before {
                return distances;
            }
        }
    }

    #[test]
    fn a_map_stays_exact_while_rock_is_dug_and_its_source_moves() {
        for seed in 0..20 {
            let (gait, mut dice) = (Gait::ALL[seed % 2], Dice::new(seed as u64));
            let cells = (0..14 * 9).map(|_| (dice.below(2) * dice.below(256)) as u8).collect();
            let hardness = Grid::from_cells(14, 9, cells).unwrap();
            let mut level = Level::new(hardness, Vec::new(), Weighting::default());
            let interior: Vec<Pos> = level.tiles().interior().cells().collect();
            let mut map = DistanceMap::new(gait.weights(&level), interior[0]);
            for _ in 0..60 {
                let [dug, asker, elsewhere] = [(); 3].map(|()| dice.pick(&interior).unwrap());
                if dice.one_in(10) {
                    map.set_source(elsewhere);
                }
                level.dig(dug);
                map.lower_weight(dug, gait.weight(&level, level.hardness()[dug]));

                let weights = gait.weights(&level);
                let exact = by_repetition(&weights, map.source);
                assert_eq!(map.distance(asker), exact[asker], "seed {seed}");
                let is_on_the_way = |&next: &Pos| {
                    exact[next].is_some_and(|distance| {
                        Some(distance + u16::from(weights[next])) == exact[asker]
                    })
                };
                let steps = asker.neighbours().into_iter().filter(is_on_the_way);
                let straightest = steps.min_by_key(|next| next.squared_distance(map.source));
                assert_eq!(map.step_from(asker), straightest, "seed {seed}");
            }
        }
    }
}
