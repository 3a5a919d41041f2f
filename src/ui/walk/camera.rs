//! Which 80x21 cells of the level are on screen.

use crate::grid::{Dir, Pos, Rect};
use crate::io::frame::COLUMNS;

/// Where the view is on the screen.
pub const PANE: Rect = Rect { x: 0, y: 1, width: COLUMNS, height: 21 };
/// The view jumps when you come this near its edge. Scrolling at every step would redraw it all.
const MARGIN: (i16, i16) = (14, 5);
/// Half a pane, so that look mode keeps something familiar in view.
const STRIDE: (i16, i16) = (PANE.width / 2, PANE.height / 2);

/// The part of a level that the pane shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    corner: Pos,
    level: Rect,
}

impl Camera {
    pub fn centred(on: Pos, level: Rect) -> Self {
        Self { corner: on.shifted(-PANE.width / 2, -PANE.height / 2), level }.within_level()
    }

    pub fn centre_on(&mut self, pos: Pos) {
        *self = Self::centred(pos, self.level);
    }

    fn within_level(self) -> Self {
        let x = self.corner.x.min(self.level.width - PANE.width).max(0);
        let y = self.corner.y.min(self.level.height - PANE.height).max(0);
        Self { corner: Pos::new(x, y), ..self }
    }

    /// Centres again on whichever axis `pos` nears an edge.
    pub fn follow(&mut self, pos: Pos) {
        let centred = Self::centred(pos, self.level).corner;
        if !(MARGIN.0..PANE.width - MARGIN.0).contains(&(pos.x - self.corner.x)) {
            self.corner.x = centred.x;
        }
        if !(MARGIN.1..PANE.height - MARGIN.1).contains(&(pos.y - self.corner.y)) {
            self.corner.y = centred.y;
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

    pub fn pan(&mut self, dir: Dir) {
        let (dx, dy) = dir.offset();
        *self = Self { corner: self.corner.shifted(dx * STRIDE.0, dy * STRIDE.1), ..*self }
            .within_level();
    }

    /// The cells in view.
    pub fn area(&self) -> Rect {
        let (width, height) =
            (PANE.width.min(self.level.width), PANE.height.min(self.level.height));
        Rect { x: self.corner.x, y: self.corner.y, width, height }
    }

    pub fn on_screen(&self, cell: Pos) -> Option<Pos> {
        self.area()
            .contains(cell)
            .then(|| cell.shifted(PANE.x - self.corner.x, PANE.y - self.corner.y))
    }

    pub fn cell_at(&self, screen: Pos) -> Option<Pos> {
        PANE.contains(screen)
            .then(|| screen.shifted(self.corner.x - PANE.x, self.corner.y - PANE.y))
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
            scrolls += usize::from(camera != before);
            assert!(camera.on_screen(you).is_some() && camera.area().lies_within(LEVEL));
        }
        assert!((1..20).contains(&scrolls), "{scrolls}");
    }
}
