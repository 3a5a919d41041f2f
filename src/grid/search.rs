//! The one breadth-first search, for cells and for a cave's rooms alike.

/// A place that a search can tick off.
pub trait Numbered: Copy {
    /// A small number that no other place of its level or cave has.
    fn number(self) -> usize;
}

impl Numbered for usize {
    fn number(self) -> usize {
        self
    }
}

/// A place that a search came to, by a shortest way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached<P> {
    pub place: P,
    pub steps: usize,
    /// `None` for the start itself.
    pub first_step: Option<P>,
}

/// The start, and then every place that steps which are `allowed` lead to, nearest first.
///
/// Ties keep the order of `neighbours`. The search goes only as far as the caller reads.
pub fn breadth_first<P: Numbered, N: IntoIterator<Item = P>>(
    start: P,
    neighbours: impl Fn(P) -> N,
    allowed: impl Fn(Reached<P>, P) -> bool,
) -> impl Iterator<Item = Reached<P>> {
    let mut ticked = Ticks::default();
    ticked.insert(start.number());
    let mut reached = Vec::with_capacity(32);
    reached.push(Reached { place: start, steps: 0, first_step: None });
    (0..).map_while(move |next| {
        let from = *reached.get(next)?;
        for place in neighbours(from.place) {
            if !ticked.contains(place.number()) && allowed(from, place) {
                ticked.insert(place.number());
                let first_step = from.first_step.or(Some(place));
                reached.push(Reached { place, steps: from.steps + 1, first_step });
            }
        }
        Some(from)
    })
}

/// A set of small numbers, one bit for each.
#[derive(Default)]
struct Ticks(Vec<u64>);

impl Ticks {
    fn contains(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: usize) {
        if self.0.len() <= number / 64 {
            self.0.resize(number / 64 + 1, 0);
        }
        self.0[number / 64] |= 1 << (number % 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Pos, Rect};

    #[test]
    fn a_search_goes_round_a_wall_and_comes_to_each_cell_once() {
        let (area, goal) = (Rect { x: 0, y: 0, width: 3, height: 3 }, Pos::new(2, 0));
        let is_open = |pos: Pos| area.contains(pos) && (pos.x != 1 || pos.y == 2);
        let all =
            Vec::from_iter(breadth_first(Pos::new(0, 0), Pos::neighbours, |_, to| is_open(to)));
        assert_eq!(all.len(), 7);
        assert_eq!(all[6], Reached { place: goal, steps: 4, first_step: Some(Pos::new(0, 1)) });
    }
}
