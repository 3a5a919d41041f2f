//! Draws a view of a level through the camera.

use super::camera::{Camera, PANE};
use super::guide::Guide;
use crate::dungeon::Tile;
use crate::dungeon::sight::Sight;
use crate::game::View;
use crate::grid::Pos;
use crate::io::frame::{Cell, Colour, Frame, Style};

/// What you remember but do not see. Without bold, blue is too dark on black.
pub const REMEMBERED: Style = Style::of(Colour::Blue).bold();

pub const fn tile_style(tile: Tile, is_lit: bool) -> Style {
    match tile {
        Tile::Up | Tile::Down => Style::of(Colour::Green).reverse(),
        Tile::Cracked => Style::of(Colour::Red).bold(),
        Tile::Floor | Tile::Corridor if !is_lit => REMEMBERED,
        _ => Style::PLAIN,
    }
}

type Looks = [Cell; Tile::ALL.len()];
static LIT: Looks = looks(true);
static UNLIT: Looks = looks(false);

const fn looks(is_lit: bool) -> Looks {
    let (mut looks, mut nth) = ([Cell::BLANK; Tile::ALL.len()], 0);
    while nth < looks.len() {
        looks[nth] = Cell::new(Tile::ALL[nth].glyph(), tile_style(Tile::ALL[nth], is_lit));
        nth += 1;
    }
    looks
}

/// Paints every cell alike from a table, and then lights the few that are in sight.
pub fn terrain(view: &View, camera: &Camera, frame: &mut Frame) {
    let looks = if view.light.is_some() { &UNLIT } else { &LIT };
    for (y, tiles) in (PANE.y..).zip(view.map.rows(camera.area())) {
        for (cell, &tile) in frame.row_mut(y)[PANE.x as usize..].iter_mut().zip(tiles) {
            *cell = looks[tile as usize];
        }
    }
    view.light.into_iter().flat_map(Sight::cells).for_each(|pos| {
        if let Some(at) = camera.on_screen(pos) {
            frame.row_mut(at.y)[at.x as usize] = LIT[view.map[pos] as usize];
        }
    });
}

/// You and the monsters, wherever `on_screen` puts each cell. One that killed you covers you.
pub fn creatures(guide: &dyn Guide, on_screen: impl Fn(Pos) -> Option<Pos>, frame: &mut Frame) {
    let view = guide.cells();
    for monster in &view.monsters {
        if let Some(at) = on_screen(monster.pos) {
            frame.put(at, monster.glyph, guide.monster_style(monster));
        }
    }
    if let Some(at) = on_screen(view.you).filter(|_| view.monster_at(view.you).is_none()) {
        frame.put(at, '@', Style::BOLD);
    }
}
