//! How a level is drawn and described: close up, as a map of the whole, and in lists.

use super::camera::{Camera, PANE, pane};
use crate::dungeon::Tile;
use crate::game::{Condition, Seen, View};
use crate::grid::{Grid, Pos, Rect};
use crate::io::frame::{Cell, Colour, Frame, Style};
use crate::monsters::Trait;
use crate::travel::route::{Navigator, Stop};
use crate::ui::card::Line;
use crate::ui::page::Page;
use crate::ui::panels::Panel;
use crate::ui::words;

/// For what you remember but do not see. It must be quieter than what is in sight, so it is not bold.
pub const REMEMBERED: Style = Style::of(Colour::Blue);
/// For the `!` on a marked cell, which an enemy will strike after your next move.
pub const MARK: Style = Style::of(Colour::Red).bold();
/// For you on a marked cell. Nothing else in a fight has this colour, or is underlined.
const MARKED_YOU: Style = Style::of(Colour::Yellow).bold().reverse().underline();

/// A view that can put its cells and monsters into words. The defaults suit a plain level with
/// the assignment's monsters.
pub trait Guide: Navigator {
    fn describe_ground(&self, pos: Pos) -> String {
        words::tile(self.cells().tile(pos)).into()
    }

    /// For the middle of a sentence: "monster a", "the rat".
    fn name(&self, monster: &Seen) -> String {
        format!("monster {}", monster.glyph)
    }

    /// What a monster is and what it does, in one short line.
    fn describe_monster(&self, monster: &Seen) -> String {
        words::monster(monster)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        usual_style(monster)
    }

    /// More about what is on a cell than one line can hold. A cursor shows it over the level.
    fn card(&self, _: Pos) -> Vec<Line> {
        Vec::new()
    }

    /// The list of the monsters in sight.
    fn monster_page(&self) -> Page {
        let mut lines = Vec::new();
        for monster in self.cells().nearest_first() {
            let place = words::offset(self.cells().you, monster.pos);
            lines.push(format!("{place:>18}: {}", self.describe_monster(&monster)));
        }
        Page::new(words::monsters_heading(lines.len()), lines)
    }

    /// Why automatic movement stopped, with commands named in braces.
    fn explain_stop(&self, stop: Stop) -> String {
        words::stop(stop)
    }
}

impl Guide for View<'_> {}

pub fn usual_style(monster: &Seen) -> Style {
    match monster.condition {
        Condition::Asleep | Condition::Dazed => Style::BOLD,
        Condition::Sensed => Style::of(Colour::Magenta).bold(),
        Condition::Awake if monster.kind.is(Trait::Tunnelling) => Style::of(Colour::Magenta),
        Condition::Awake => Style::of(Colour::Red),
    }
}

fn tile_style(tile: Tile, is_lit: bool) -> Style {
    match tile {
        Tile::Up | Tile::Down => Style::of(Colour::Green).reverse(),
        Tile::Cracked => Style::of(Colour::Red).bold(),
        Tile::Floor | Tile::Corridor if !is_lit => REMEMBERED,
        _ => Style::PLAIN,
    }
}

/// "4 south, 2 west: room floor".
pub fn describe(guide: &dyn Guide, pos: Pos) -> String {
    let view = guide.cells();
    let what = match view.monster_at(pos) {
        Some(monster) => guide.describe_monster(monster),
        None if pos == view.you => format!("you, on {}", guide.describe_ground(pos)),
        None => guide.describe_ground(pos),
    };
    words::capitalised(&format!("{}: {what}", words::offset(view.you, pos)))
}

/// Draws the part of the level that the camera shows, with the terminal's cursor on you.
/// `scenery` draws whatever a game has between the terrain and the creatures.
///
/// A marked cell shows as `!`. Whatever stands or lies on one is highlighted instead.
pub fn draw_level(
    guide: &dyn Guide,
    camera: &Camera,
    frame: &mut Frame,
    scenery: impl FnOnce(&mut Frame),
) {
    let view = guide.cells();
    let area = camera.area();
    for y in 0..area.height {
        let row = &mut frame.row_mut(PANE.y + y)[PANE.x as usize..];
        for x in 0..area.width {
            let pos = Pos::new(area.x + x, area.y + y);
            let tile = view.map[pos];
            let style = tile_style(tile, tile.is_open() && view.is_lit(pos));
            row[x as usize] = Cell::new(tile.glyph(), style);
        }
    }
    let marks = view.marked.iter().filter_map(|&cell| camera.on_screen(cell));
    for at in marks.clone() {
        frame.put(at, '!', MARK);
    }
    scenery(frame);
    draw_creatures(guide, |cell| camera.on_screen(cell), frame);
    frame.cursor = camera.on_screen(view.you);
    for at in marks {
        if frame.cursor == Some(at) {
            frame.restyle(at, |_| MARKED_YOU);
        } else if frame.row(at.y)[at.x as usize] != Cell::new('!', MARK) {
            frame.restyle(at, |_| MARK.reverse());
        }
    }
}

/// Blanks the level's rows, for a mode that draws something else there.
pub fn clear_level(frame: &mut Frame) {
    for y in PANE.y..PANE.y + pane(frame).height {
        frame.clear_row(y);
    }
}

/// Draws you and the monsters where `on_screen` puts each cell. A monster that killed you hides you.
fn draw_creatures(guide: &dyn Guide, on_screen: impl Fn(Pos) -> Option<Pos>, frame: &mut Frame) {
    let view = guide.cells();
    for monster in &view.monsters {
        if let Some(at) = on_screen(monster.pos) {
            frame.put(at, monster.glyph, guide.monster_style(monster));
        }
    }
    if view.monster_at(view.you).is_none() {
        if let Some(at) = on_screen(view.you) {
            frame.put(at, '@', Style::BOLD);
        }
    }
}

/// The whole level, shrunk to fit an area of the screen. Each place on the screen stands for a
/// block of cells.
#[derive(Clone, Copy)]
pub struct Overview {
    area: Rect,
    block_width: i16,
    block_height: i16,
}

impl Overview {
    pub fn of(map: &Grid<Tile>, area: Rect) -> Self {
        let block_size = |cells: i16, places: i16| (cells + places - 1) / places;
        Self {
            area,
            block_width: block_size(map.width(), area.width),
            block_height: block_size(map.height(), area.height),
        }
    }

    pub fn on_screen(self, cell: Pos) -> Pos {
        Pos::new(self.area.x + cell.x / self.block_width, self.area.y + cell.y / self.block_height)
    }

    fn block_at(self, place: Pos) -> Rect {
        Rect {
            x: (place.x - self.area.x) * self.block_width,
            y: (place.y - self.area.y) * self.block_height,
            width: self.block_width,
            height: self.block_height,
        }
    }

    /// The cell to point at for a place on the screen: stairs if its block has any, then floor,
    /// then corridor.
    pub fn best_cell(self, view: &View, place: Pos) -> Pos {
        let block = self.block_at(place);
        let rank = |&cell: &Pos| {
            let tile = view.tile(cell);
            let distance = cell.squared_distance(block.centre());
            (tile.is_stairs(), tile == Tile::Floor, tile.is_open(), -distance)
        };
        block.cells().max_by_key(rank).unwrap_or(block.centre())
    }

    /// The tile to draw for a whole block.
    fn summary(view: &View, block: Rect) -> Tile {
        let mut floor_cells = 0;
        let mut has_corridor = false;
        let mut has_stairs_up = false;
        for cell in block.cells() {
            match view.tile(cell) {
                Tile::Down => return Tile::Down,
                Tile::Up => has_stairs_up = true,
                Tile::Floor => floor_cells += 1,
                Tile::Corridor => has_corridor = true,
                _ => {}
            }
        }
        if has_stairs_up {
            Tile::Up
        } else if floor_cells * 3 > block.width * block.height {
            // If a sliver of floor counted, the rooms would grow until they all ran together.
            Tile::Floor
        } else if has_corridor {
            Tile::Corridor
        } else {
            Tile::Rock
        }
    }

    pub fn draw(self, guide: &dyn Guide, frame: &mut Frame) {
        for place in self.area.cells() {
            let tile = Self::summary(guide.cells(), self.block_at(place));
            frame.put(place, tile.glyph(), tile_style(tile, tile != Tile::Corridor));
        }
        draw_creatures(guide, |cell| Some(self.on_screen(cell)), frame);
    }
}

pub fn map_panel<'a>(guide: &'a dyn Guide) -> Panel<'a> {
    let draw = move |frame: &mut Frame| {
        let (width, height) = frame.size();
        Overview::of(guide.cells().map, Rect { x: 0, y: 0, width, height }).draw(guide, frame);
    };
    Panel { heading: "Map", least_width: 54, rows: 15..=35, draw: Box::new(draw) }
}

/// The panel leaves out where the monsters are, which the level shows, so that it seldom changes.
pub fn monster_panel<'a>(guide: &'a dyn Guide, camera: Camera) -> Panel<'a> {
    Panel::list("Monsters in view", 3..=10, move |width| {
        let mut entries = Vec::new();
        for monster in &guide.cells().monsters {
            if camera.area().contains(monster.pos) {
                let glyph = Line::of(monster.glyph, guide.monster_style(monster));
                entries.push(glyph.beside(&guide.describe_monster(monster), width));
            }
        }
        entries
    })
}
