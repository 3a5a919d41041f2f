//! What a file says when it is read in one given layout.

use super::fault::Fault;
use super::header::{Header, take};
use super::layout::Layout;
use super::lists::{self, Fit, Lists, POSITION_LENGTH, Stored};
use super::rejection::Rejection;
use crate::dungeon::{BEDROCK, OPEN};
use crate::grid::{Grid, Pos};

/// Everything as stored, with nothing repaired.
#[derive(Clone, Debug)]
pub struct FileContents {
    pub layout: Layout,
    pub you: Option<Stored<Pos>>,
    pub hardness: Grid<u8>,
    pub grid_offset: usize,
    pub lists: Lists,
    pub faults: Vec<Fault>,
}

impl FileContents {
    /// Finds the faults of the file's structure. Those of its level are left to `inspect`.
    pub fn read(bytes: &[u8], header: &Header, layout: Layout) -> Result<Self, Rejection> {
        let (you, grid_offset) = if layout.stores_you() {
            let value = lists::position(take(bytes, header.end, POSITION_LENGTH, "PC's position")?);
            (Some(Stored { value, offset: header.end }), header.end + POSITION_LENGTH)
        } else {
            (None, header.end)
        };
        let grid = take(bytes, grid_offset, layout.grid_length(), "hardness grid")?;
        let (lists, fit) = lists::read(bytes, grid_offset + grid.len(), layout, header)?;

        let mut faults = header.faults(bytes.len(), matches!(fit, Fit::CutShort));
        if let Fit::Faulty(fault) = fit {
            faults.push(fault);
        }
        let hardness = hardness(grid, layout);
        Ok(Self { layout, you, hardness, grid_offset, lists, faults })
    }

    /// Whether `pos` is open and inside the border.
    pub fn is_floor(&self, pos: Pos) -> bool {
        self.hardness.interior().contains(pos) && self.hardness[pos] == OPEN
    }

    /// Where in the file the hardness of a stored cell is.
    pub fn offset_of(&self, pos: Pos) -> usize {
        self.grid_offset + self.layout.grid_index(pos)
    }
}

/// The stored cells, and bedrock where the layout only implies a border.
fn hardness(grid: &[u8], layout: Layout) -> Grid<u8> {
    let (width, height) = layout.size();
    let mut hardness = Grid::filled(width, height, BEDROCK);
    for (pos, &byte) in layout.stored_area().cells().zip(grid) {
        hardness[pos] = byte;
    }
    hardness
}
