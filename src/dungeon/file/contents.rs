//! What a file says when it is read in one given layout.

use super::fault::{Fault, Rejection};
use super::header::{Header, take};
use super::layout::{Layout, List};
use super::lists::{self, Fit, POSITION_LENGTH, Span};
use super::survey::Survey;
use crate::dungeon::BEDROCK;
use crate::grid::{Grid, Pos};

/// Everything as stored, with nothing repaired, and where in the file it is.
#[derive(Clone, Debug)]
pub struct FileContents {
    pub layout: Layout,
    pub survey: Survey,
    /// Any position of the PC comes just before it.
    pub grid_offset: usize,
    pub spans: Vec<Span>,
    pub faults: Vec<Fault>,
}

impl FileContents {
    /// Finds the faults of the file's structure. Those of its level are left to `inspect`.
    pub fn read(bytes: &[u8], header: &Header, layout: Layout) -> Result<Self, Rejection> {
        let you_length = if layout.stores_you() { POSITION_LENGTH } else { 0 };
        let you = take(bytes, header.end, you_length, "PC's position")?;
        let grid_offset = header.end + you_length;
        let grid = take(bytes, grid_offset, layout.grid_length(), "hardness grid")?;
        let (spans, fit) = lists::locate(bytes, grid_offset + grid.len(), layout, header)?;

        let mut faults = header.faults(bytes.len(), matches!(fit, Fit::CutShort));
        if let Fit::Faulty(fault) = fit {
            faults.push(fault);
        }
        let entries =
            |list| spans.iter().filter(move |it| it.list == list).flat_map(|it| it.entries(bytes));
        let position = |bytes: &[u8]| Pos::new(bytes[0].into(), bytes[1].into());
        let survey = Survey {
            hardness: hardness(grid, layout),
            rooms: entries(List::Rooms).map(|it| layout.room(it)).collect(),
            you: layout.stores_you().then(|| position(you)),
            up: entries(List::Up).map(position).collect(),
            down: entries(List::Down).map(position).collect(),
        };
        Ok(Self { layout, survey, grid_offset, spans, faults })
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
