//! What the hunt adds to the dungeon's view: cave walls, room numbers, marks and things.

use super::narrator;
use crate::dungeon::Tile;
use crate::game::Seen;
use crate::games::hunt::beasts::Beast;
use crate::games::hunt::rules::{HuntView, Place};
use crate::grid::{Dir, Pos, Rect};
use crate::io::frame::{Colour, Frame, Style};
use crate::text;
use crate::travel::route::Stop;
use crate::ui::walk::{self, Camera, Guide, REMEMBERED, usual_style};
use crate::ui::words;

pub const ARROW: char = ')';
pub const CACHE: char = '$';
const WALL: Style = Style::of(Colour::Green);
const MARK: Style = Style::of(Colour::Red).bold();

pub fn draw_cave(view: &HuntView, camera: &Camera, frame: &mut Frame) {
    walk::draw_level(view, camera, frame, |frame| draw_scenery(view, camera, frame));
    draw_marks(view, camera, frame);
}

fn draw_scenery(view: &HuntView, camera: &Camera, frame: &mut Frame) {
    let mut put = |cell: Pos, glyph: char, style: Style| {
        if let Some(at) = camera.on_screen(cell) {
            frame.put(at, glyph, style);
        }
    };
    let area = camera.area();
    view.cells.map.find_in(area, Tile::Rock).for_each(|cell| {
        if let Some(glyph) = wall(view, cell) {
            put(cell, glyph, if view.cells.is_lit(cell) { WALL } else { REMEMBERED });
        }
    });
    let sightings = view.last_seen();
    // Brackets keep a room's number from being taken for a monster.
    let yours = view.room_at(view.cells.you);
    for (room, centre) in view.centres_within(area).filter(|it| Some(it.0) != yours) {
        let label = Rect { x: centre.x - 2, y: centre.y - 1, width: 4, height: 1 };
        let mut things = sightings.iter().map(|it| it.pos).chain(view.cache()).chain(view.arrow);
        let is_in_the_way = things.any(|it| label.contains(it));
        let is_visited = view.notes.sensed(room).is_some();
        let name = if is_visited { format!("({room})") } else { format!("[{room}]") };
        for (dx, glyph) in (-2..).zip(name.chars()) {
            let cell = centre.shifted(dx, -1);
            if !view.cells.is_lit(cell) && !is_in_the_way {
                put(cell, glyph, REMEMBERED);
            }
        }
    }
    let mut taken: Vec<Pos> = Vec::new();
    for sign in view.signs() {
        let label = format!("[{}]", sign.leads_to);
        let style =
            if view.notes.sensed(sign.leads_to).is_some() { Style::PLAIN } else { Style::BOLD };
        let cells = |start: Pos| (0..label.len() as i16).map(move |dx| start.shifted(dx, 0));
        let is_clear = |start: &Pos| {
            let is_blank = |cell| matches!(view.cells.tile(cell), Tile::Rock | Tile::Unknown);
            cells(*start).all(|cell| is_blank(cell) && !taken.contains(&cell))
        };
        let spots = spots_for_a_sign(sign.mouth, sign.facing, label.len() as i16);
        if let Some(start) = spots.into_iter().find(is_clear) {
            cells(start).zip(label.chars()).for_each(|(cell, glyph)| put(cell, glyph, style));
            taken.extend(cells(start));
        }
    }
    view.cells.marked.iter().for_each(|&cell| put(cell, '!', MARK));
    view.cache().inspect(|&cell| put(cell, CACHE, Style::of(Colour::Yellow).bold()));
    for sighting in sightings {
        // A beast is at its lair for certain, and a monster may have moved on.
        let (glyph, style) =
            sighting.turns_ago.map_or((sighting.glyph, REMEMBERED), |_| ('?', MARK));
        put(sighting.pos, glyph, style);
    }
    if let Some(arrow) = view.arrow {
        // In a fight a highlight means a mark.
        let is_calm = view.fight().is_none();
        put(arrow, ARROW, Style { colour: Colour::Cyan, bold: !is_calm, reverse: is_calm });
    }
}

/// Highlights whatever stands or lies on a marked cell, and so hides its `!`.
fn draw_marks(view: &HuntView, camera: &Camera, frame: &mut Frame) {
    for at in view.cells.marked.iter().filter_map(|&cell| camera.on_screen(cell)) {
        if frame.row(at.y)[at.x as usize].glyph() != '!' {
            frame.restyle(at, |_| MARK.reverse());
        }
    }
}

/// Where a sign may start, best first: beside the mouth, on rock.
fn spots_for_a_sign(mouth: Pos, facing: Dir, width: i16) -> Vec<Pos> {
    let offsets = match facing.offset() {
        (1, 0) => [(1, -1), (1, 1), (1, -2), (1, 2), (1, -3), (1, 3)],
        (-1, 0) => [-1, 1, -2, 2, -3, 3].map(|dy| (-width, dy)),
        (_, dy) => [(1, dy), (-width, dy), (2, dy), (-width - 1, dy), (1, 0), (-width, 0)],
    };
    offsets.map(|(dx, dy)| mouth.shifted(dx, dy)).to_vec()
}

/// The rock around a room, drawn to follow its outline.
fn wall(view: &HuntView, cell: Pos) -> Option<char> {
    let is_floor =
        |dir: Dir| matches!(view.cells.tile(cell + dir), Tile::Floor | Tile::Up | Tile::Down);
    Some(match Dir::STRAIGHT.map(is_floor) {
        [true, true, true, true] => 'O',
        [false, true, true, false] | [true, false, false, true] => '/',
        [false, false, true, true] | [true, true, false, false] => '\\',
        [false, false, true, false] => '_',
        [true, false, false, false] => '~',
        [false, false, false, false] => return None,
        _ => '|',
    })
}

impl Guide for HuntView<'_> {
    fn explain_stop(&self, stop: Stop) -> String {
        narrator::stop(stop)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        match Beast::from_species(monster.species) {
            Some(_) => Style::of(Colour::Magenta).bold(),
            None => Style { reverse: monster.is_swift(), ..usual_style(monster) },
        }
    }

    fn name(&self, monster: &Seen) -> String {
        match Beast::from_species(monster.species) {
            Some(beast) => format!("the {}", beast.name()),
            None if monster.is_swift() => format!("swift monster {}", monster.glyph),
            None => format!("monster {}", monster.glyph),
        }
    }

    fn describe_monster(&self, monster: &Seen) -> String {
        Beast::from_species(monster.species).map_or_else(
            || words::monster(monster),
            |it| format!("{}. {}", it.name(), it.breed().rule),
        )
    }

    fn describe_ground(&self, pos: Pos) -> String {
        let tile = self.cells.tile(pos);
        if let Some(sighting) = self.last_seen().into_iter().find(|it| it.pos == pos) {
            let ago = text::count(sighting.turns_ago.unwrap_or(0) as usize, "turn");
            return match Beast::from_species(sighting.species) {
                Some(beast) => format!("the lair of a {}", beast.name()),
                None => format!("monster {} was here {ago} ago", sighting.glyph),
            };
        }
        match (self.place(pos), self.tunnel_at(pos)) {
            _ if self.cells.marked.contains(&pos) => {
                "a marked cell: end a move here, and you are hit".into()
            }
            _ if self.arrow == Some(pos) => "your arrow".into(),
            _ if self.cache() == Some(pos) => "a cache".into(),
            _ if self.is_pillar(pos) => "a pillar".into(),
            (Place::Room(room), _) if tile.is_stairs() => {
                format!("{} in room {room}", words::tile(tile))
            }
            (Place::Room(room), _) => format!("the floor of room {room}"),
            (_, Some([a, b])) => format!("the tunnel between rooms {a} and {b}"),
            _ if tile.is_open() => "a dug passage, which carries no warnings".into(),
            _ => words::tile(tile).into(),
        }
    }
}
