//! Levels drawn as text, and written as S2019 files since those hold stairs and your position.

use super::Home;
use whomp::dungeon::{BEDROCK, OPEN, outer_ring};
use whomp::grid::{Grid, Pos, Rect};

const ROCK: u8 = 254;

impl Home {
    /// Writes the file `scene`. The picture starts at row 1 and column 1, after a first line break
    /// and any indent that its lines share. Every glyph but `#` is in a room.
    pub fn draw_scene(&self, picture: &str) {
        self.write("scene", file(&glyphs(picture)));
    }
}

fn glyphs(picture: &str) -> Grid<char> {
    let lines: Vec<&str> = picture.lines().filter(|line| !line.trim().is_empty()).collect();
    let indent = lines.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap();
    let mut glyphs = Grid::filled(80, 21, ' ');
    for (y, line) in (1..).zip(lines) {
        (1..).zip(line[indent..].chars()).for_each(|(x, glyph)| glyphs[Pos::new(x, y)] = glyph);
    }
    glyphs
}

fn file(glyphs: &Grid<char>) -> Vec<u8> {
    let find = |wanted| glyphs.find_all(move |glyph| glyph == wanted).map(|pos| vec![pos.x, pos.y]);
    let mut hardness = glyphs.map(|glyph| if glyph == ' ' { ROCK } else { OPEN });
    outer_ring(glyphs.area()).for_each(|pos| hardness[pos] = BEDROCK);
    let rooms = rooms(glyphs).into_iter().map(|room| vec![room.x, room.y, room.width, room.height]);

    let mut body: Vec<u8> = find('@').flatten().map(|number| number as u8).collect();
    body.extend(hardness.cells());
    for list in [rooms.collect::<Vec<_>>(), find('<').collect(), find('>').collect()] {
        body.extend((list.len() as u16).to_be_bytes());
        body.extend(list.concat().iter().map(|&number| number as u8));
    }
    [b"RLG327-S2019\0\0\0\0".as_slice(), &(body.len() as u32 + 20).to_be_bytes(), &body].concat()
}

fn rooms(glyphs: &Grid<char>) -> Vec<Rect> {
    let is_floor = |pos: Pos| !" #".contains(glyphs[pos]);
    let is_corner = |&pos: &Pos| {
        is_floor(pos) && !is_floor(pos.shifted(-1, 0)) && !is_floor(pos.shifted(0, -1))
    };
    let room = |corner: Pos| {
        let extent = |dx, dy| (1..).find(|n| !is_floor(corner.shifted(n * dx, n * dy))).unwrap();
        Rect { x: corner.x, y: corner.y, width: extent(1, 0), height: extent(0, 1) }
    };
    glyphs.interior().cells().filter(is_corner).map(room).collect()
}
