//! Draws a view of a level: close up through the camera, or all of it on one screen.

use super::camera::{Camera, PANE};
use crate::dungeon::Tile;
use crate::dungeon::sight::Sight;
use crate::game::{Condition, Seen, View};
use crate::grid::{Grid, Pos, Rect};
use crate::io::frame::{Cell, Colour, Frame, Style};
use crate::monsters::Trait;

/// What you remember but do not see. Without bold, blue is too dark on black.
pub const REMEMBERED: Style = Style::of(Colour::Blue).bold();

fn tile_style(tile: Tile, is_lit: bool) -> Style {
    match tile {
        Tile::Up | Tile::Down => Style::of(Colour::Green).reverse(),
        Tile::Cracked => Style::of(Colour::Red).bold(),
        Tile::Floor | Tile::Corridor if !is_lit => REMEMBERED,
        _ => Style::PLAIN,
    }
}

fn monster_style(monster: &Seen) -> Style {
    match monster.condition {
        Condition::Dazed => Style::BOLD,
        Condition::Sensed => Style::of(Colour::Magenta).bold(),
        Condition::Awake if monster.kind.is(Trait::Tunnelling) => Style::of(Colour::Magenta),
        Condition::Awake => Style::of(Colour::Red),
    }
}

/// Paints every cell alike from a table, and then lights the few that are in sight.
pub fn terrain(view: &View, camera: &Camera, frame: &mut Frame) {
    let looks =
        Tile::ALL.map(|tile| Cell::new(tile.glyph(), tile_style(tile, view.light.is_none())));
    for (y, tiles) in (PANE.y..).zip(view.map.rows(camera.area())) {
        for (cell, &tile) in frame.row_mut(y)[PANE.x as usize..].iter_mut().zip(tiles) {
            *cell = looks[tile as usize];
        }
    }
    for pos in view.light.into_iter().flat_map(Sight::cells) {
        if let Some(at) = camera.on_screen(pos) {
            frame.put(at, view.map[pos].glyph(), tile_style(view.map[pos], true));
        }
    }
}

/// You and the monsters, wherever `on_screen` puts each cell. One that killed you covers you.
pub fn creatures(
    view: &View,
    marks_swift: bool,
    on_screen: impl Fn(Pos) -> Option<Pos>,
    frame: &mut Frame,
) {
    for monster in &view.monsters {
        if let Some(at) = on_screen(monster.pos) {
            let style =
                Style { reverse: marks_swift && monster.is_swift(), ..monster_style(monster) };
            frame.put(at, monster.glyph, style);
        }
    }
    if let Some(at) = on_screen(view.you).filter(|_| view.monster_at(view.you).is_none()) {
        frame.put(at, '@', Style::BOLD);
    }
}

/// The whole level, shrunk until it fits the pane.
#[derive(Clone, Copy)]
pub struct Overview {
    pub across: i16,
    pub down: i16,
}

impl Overview {
    pub fn of(map: &Grid<Tile>) -> Self {
        let shrink = |size: i16, room: i16| (size + room - 1) / room;
        Self { across: shrink(map.width(), PANE.width), down: shrink(map.height(), PANE.height) }
    }

    pub fn on_screen(self, cell: Pos) -> Pos {
        Pos::new(PANE.x + cell.x / self.across, PANE.y + cell.y / self.down)
    }

    /// The cells behind one place on the screen.
    pub fn block(self, screen: Pos) -> Rect {
        let (x, y) = ((screen.x - PANE.x) * self.across, (screen.y - PANE.y) * self.down);
        Rect { x, y, width: self.across, height: self.down }
    }

    /// The cell that stands for its block: stairs if there are any, then floor, then corridor.
    pub fn best_cell(self, view: &View, screen: Pos) -> Pos {
        let block = self.block(screen);
        let rank = |&cell: &Pos| {
            let tile = view.tile(cell);
            (
                tile.is_stairs(),
                tile == Tile::Floor,
                tile.is_open(),
                -cell.squared_distance(block.centre()),
            )
        };
        block.cells().max_by_key(rank).unwrap_or(block.centre())
    }

    pub fn draw(self, view: &View, frame: &mut Frame) {
        for screen in PANE.cells() {
            let mut tile = view.tile(self.best_cell(view, screen));
            // A sliver of floor would fatten every room until they all ran together.
            let floor =
                self.block(screen).cells().filter(|&cell| view.tile(cell) == Tile::Floor).count()
                    as i16;
            if tile == Tile::Floor && floor * 3 <= self.across * self.down {
                let has_corridor =
                    self.block(screen).cells().any(|cell| view.tile(cell) == Tile::Corridor);
                tile = if has_corridor { Tile::Corridor } else { Tile::Rock };
            }
            frame.put(screen, tile.glyph(), tile_style(tile, tile != Tile::Corridor));
        }
        creatures(view, false, |cell| Some(self.on_screen(cell)), frame);
    }
}
