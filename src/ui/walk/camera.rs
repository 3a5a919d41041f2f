//! Which cells of the level are on screen: 80x21 of them, or more in a big window.

use crate::grid::{Dir, Pos, Rect};
use crate::io::frame::{COLUMNS, Frame, ROWS};

/// Where the view is on a board of 80x24.
pub const PANE: Rect = pane_within((COLUMNS, ROWS));

/// A board's view has the message row above it, and the status row and the key row below.
const fn pane_within((columns, rows): (i16, i16)) -> Rect {
    Rect { x: 0, y: 1, width: columns, height: rows - 3 }
}

/// Where the view is on the board that `frame` holds.
pub fn pane(frame: &Frame) -> Rect {
    pane_within(frame.size())
}

/// The part of a level that the pane shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    corner: Pos,
    level: Rect,
    /// The part of the level that has anything in it. The view leaves it only to follow you.
    extent: Rect,
    /// The columns and rows of the board that it draws on.
    board: (i16, i16),
    /// The cell that it last went to, which stays in view if the window changes its size.
    focus: Pos,
}

impl Camera {
    /// For a board of 80x24, until it is [fitted](Self::fit) to another.
    pub fn centred(on: Pos, level: Rect) -> Self {
        let mut camera =
            Self { corner: on, level, extent: level, board: (COLUMNS, ROWS), focus: on };
        camera.centre_on(on);
        camera
    }

    /// Adapts to a board of this size, on which it shows as much as it can of `extent`. With no
    /// extent, that is the whole level.
    pub fn fit(&mut self, board: (i16, i16), extent: Option<Rect>) {
        let extent = extent.unwrap_or(self.level);
        if (self.board, self.extent) != (board, extent) {
            (self.board, self.extent) = (board, extent);
            self.centre_on(self.focus);
        }
    }

    /// The columns and rows of its board.
    pub fn board(&self) -> (i16, i16) {
        self.board
    }

    /// Where the view is on the screen.
    pub fn pane(&self) -> Rect {
        pane_within(self.board)
    }

    pub fn centre_on(&mut self, pos: Pos) {
        let pane = self.pane();
        self.focus = pos;
        self.move_to(pos.shifted(-pane.width / 2, -pane.height / 2));
    }

    /// Puts the top left corner of the view as near to `corner` as the extent and the level allow.
    fn move_to(&mut self, corner: Pos) {
        let pane = self.pane();
        let mut corner = corner;
        if self.extent.contains(self.focus) {
            corner.x = slide(corner.x, pane.width, self.extent.x, self.extent.width);
            corner.y = slide(corner.y, pane.height, self.extent.y, self.extent.height);
        }
        self.corner.x = corner.x.min(self.level.width - pane.width).max(0);
        self.corner.y = corner.y.min(self.level.height - pane.height).max(0);
    }

    /// Centres again on whichever axis `pos` nears an edge. Scrolling at every step would redraw
    /// the whole view.
    pub fn follow(&mut self, pos: Pos) {
        let (old, pane) = (self.corner, self.pane());
        // 14 columns and 5 rows, in a view of 80x21.
        let (across, down) = (pane.width * 7 / 40, pane.height / 4);
        self.centre_on(pos);
        if (across..pane.width - across).contains(&(pos.x - old.x)) {
            self.corner.x = old.x;
        }
        if (down..pane.height - down).contains(&(pos.y - old.y)) {
            self.corner.y = old.y;
        }
    }

    /// This camera if it suits the same level and still holds `pos`, or else a new one.
    pub fn following(mut self, pos: Pos, level: Rect) -> Self {
        if self.level != level || !self.area().contains(pos) {
            return Self::centred(pos, level);
        }
        self.follow(pos);
        self
    }

    /// Moves by half a pane, so that look mode keeps something familiar in view.
    pub fn pan(&mut self, dir: Dir) {
        let ((dx, dy), pane) = (dir.offset(), self.pane());
        self.move_to(self.corner.shifted(dx * (pane.width / 2), dy * (pane.height / 2)));
    }

    /// The cells in view.
    pub fn area(&self) -> Rect {
        let width = self.pane().width.min(self.level.width);
        let height = self.pane().height.min(self.level.height);
        Rect { x: self.corner.x, y: self.corner.y, width, height }
    }

    pub fn on_screen(&self, cell: Pos) -> Option<Pos> {
        self.area()
            .contains(cell)
            .then(|| cell.shifted(PANE.x - self.corner.x, PANE.y - self.corner.y))
    }

    pub fn cell_at(&self, screen: Pos) -> Option<Pos> {
        self.pane()
            .contains(screen)
            .then(|| screen.shifted(self.corner.x - PANE.x, self.corner.y - PANE.y))
    }
}

/// On one axis, the start nearest to `wanted` at which a view of this `length` lies within the
/// extent. A view that is longer than the extent has it in its middle.
fn slide(wanted: i16, length: i16, extent_start: i16, extent_length: i16) -> i16 {
    let spare = extent_length - length;
    if spare < 0 {
        extent_start + spare / 2
    } else {
        wanted.clamp(extent_start, extent_start + spare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: Rect = Rect { x: 0, y: 0, width: 160, height: 105 };

    #[test]
    fn the_view_holds_you_scrolls_seldom_and_stays_on_the_level() {
        let mut camera = Camera::centred(Pos::new(1, 1), LEVEL);
        let mut scrolls = 0;
        for you in (1..159).map(|x| Pos::new(x, 1 + x * 102 / 158)) {
            let before = camera;
            camera.follow(you);
            scrolls += usize::from(camera.area() != before.area());
            assert!(camera.on_screen(you).is_some() && camera.area().lies_within(LEVEL));
        }
        assert!((1..20).contains(&scrolls), "{scrolls}");
    }

    #[test]
    fn you_stay_in_view_in_any_window_even_outside_the_extent() {
        let extent = Rect { x: 26, y: 22, width: 108, height: 60 };
        let mut camera = Camera::centred(Pos::new(1, 1), LEVEL);
        for you in (1..159).map(|x| Pos::new(x, 1 + x * 102 / 158)) {
            camera.follow(you);
            assert!(camera.on_screen(you).is_some());
            let board = [(160, 108), (80, 24), (122, 70), (97, 50)][you.x as usize / 3 % 4];
            camera.fit(board, Some(extent));
            assert!(camera.on_screen(you).is_some() && camera.area().lies_within(LEVEL));
            if board == (122, 70) && extent.grown(-20).contains(you) {
                assert!(extent.lies_within(camera.area()));
            }
        }
    }
}
