//! A priority queue for small whole numbers: one linked list for each number, all in one array.

use super::weights::CellNumber;

const END: u32 = u32::MAX;

/// Cells that wait for their turn, by the time that they are due.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    /// For each bucket, the place in `links` of the cell that was put there last.
    heads: Vec<u32>,
    /// A cell, and the place of the next one in its bucket.
    links: Vec<(u16, u32)>,
    /// No cell waits in an earlier bucket.
    first: usize,
}

/// The cells that were in a bucket when it was taken. [`Buckets::next`] gives them out.
pub struct Taken(u32);

impl Buckets {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.links.clear();
        self.first = 0;
    }

    pub fn first(&self) -> usize {
        self.first
    }

    #[inline(always)]
    pub fn put(&mut self, bucket: usize, cell: CellNumber) {
        if bucket >= self.heads.len() {
            self.make_room_for(bucket);
        }
        let next = std::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
        self.links.push((cell as u16, next));
        self.first = self.first.min(bucket);
    }

    #[cold]
    fn make_room_for(&mut self, bucket: usize) {
        self.heads.resize((bucket + 1).next_multiple_of(64), END);
    }

    /// `None` once there are no more buckets.
    pub fn take_first(&mut self) -> Option<Taken> {
        let head = std::mem::replace(self.heads.get_mut(self.first)?, END);
        self.first += 1;
        Some(Taken(head))
    }

    pub fn next(&self, taken: &mut Taken) -> Option<CellNumber> {
        let &(cell, next) = self.links.get(taken.0 as usize)?;
        taken.0 = next;
        Some(cell.into())
    }
}
