//! Small dungeons drawn in ASCII, so that a test of a rule reads like the situation.
//!
//! `.`, `#`, `<`, `>`, `@` and the monsters are as on screen. A space is rock that takes one dig,
//! `+` takes two, `%` three, and `X` cannot be dug. Monsters have your speed unless told otherwise.

use super::dungeon::rules::DungeonGame;
use crate::course::descriptions::{Catalogue, Description, Keyword};
use crate::dungeon::{BEDROCK, Level, OPEN, Tile, Weighting};
use crate::game::floor::Floor;
use crate::game::{Digest, Game, Move};
use crate::grid::{Grid, Pos};
use crate::monsters::{Kind, Monster};
use crate::text::joined;
use serde::Serialize;

const ROCKS: [(char, u8); 4] = [(' ', 84), ('+', 169), ('%', 254), ('X', BEDROCK)];

/// The fields of an object that does nothing, for [`records`].
pub const USUAL_OBJECT: &str =
    "NAME {thing}; HIT 0; DAM 0; DODGE 0; DEF 0; WEIGHT 0; SPEED 0; ATTR 0; VAL 0";

/// A drawing, and the settings of the dungeon game that is played on it.
pub struct Scene<'a> {
    pub drawing: &'a str,
    pub speed: u8,
    pub seed: u64,
    pub fog: bool,
}

pub const USUAL: Scene = Scene { drawing: "", speed: 10, seed: 0, fog: false };

pub fn scene(drawing: &str) -> DungeonGame {
    Scene { drawing, ..USUAL }.start()
}

/// Reads a record from each line, such as `SYMB a; HP 5`. Fields left out take `usual` values.
pub fn records<R: Description>(lines: &[&str], usual: &str) -> Vec<R> {
    let (mut text, subject) = (R::SUBJECT.heading(), R::SUBJECT.word());
    let key = |field: &str| field.split_whitespace().next().map(str::to_owned);
    for line in lines {
        let rest =
            usual.split(';').filter(|field| line.split(';').all(|own| key(own) != key(field)));
        let fields = joined(line.split(';').chain(rest), "\n");
        text +=
            &format!("\nBEGIN {subject}\nCOLOR RED\nDESC\nIt has a {{story}}.\n.\n{fields}\nEND");
    }
    let catalogue = Catalogue::read(text.as_bytes()).unwrap();
    assert_eq!(catalogue.faults, []);
    catalogue.records
}

/// The bytes that a save would hold.
pub fn saved(state: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(state).unwrap()
}

/// The game as it comes back from a save, unless it is refused.
pub fn reloaded<G: Game>(game: &G) -> Option<G> {
    let mut copy: G = rmp_serde::from_slice(&saved(game)).unwrap();
    copy.restore().then_some(copy)
}

pub fn digest_of(game: &impl Game) -> u32 {
    let mut digest = Digest::default();
    game.digest(&mut digest);
    digest.finish()
}

/// A drawing without its indentation.
pub fn picture(drawing: &str) -> Vec<String> {
    let lines = drawing.trim_start_matches('\n').lines();
    let indent = lines.clone().map(|line| line.len() - line.trim_start().len()).min().unwrap();
    lines.map(|line| line[indent..].trim_end().to_owned()).collect()
}

/// The floor that a drawing shows, with no monsters yet, and the glyph drawn on each cell.
pub fn drawn_floor(drawing: &str) -> (Floor, Grid<char>) {
    let rows = picture(drawing);
    let width = rows.iter().map(String::len).max().unwrap() as i16;
    let mut glyphs = Grid::filled(width + 2, rows.len() as i16 + 2, ' ');
    for (y, row) in (1..).zip(&rows) {
        for (x, glyph) in (1..).zip(row.chars()) {
            glyphs[Pos::new(x, y)] = glyph;
        }
    }
    let hardness =
        glyphs.map(|glyph| ROCKS.iter().find(|rock| rock.0 == glyph).map_or(OPEN, |rock| rock.1));
    let mut level = Level::new(hardness, vec![glyphs.area()], Weighting::default());
    for tile in [Tile::Corridor, Tile::Up, Tile::Down] {
        for pos in glyphs.find_all(|glyph| glyph == tile.glyph()) {
            level.carve(pos, tile);
        }
    }
    let you = glyphs.find_all(|glyph| glyph == '@').next().unwrap();
    (Floor::new(level, you), glyphs)
}

impl Scene<'_> {
    pub fn start(&self) -> DungeonGame {
        let (mut floor, glyphs) = drawn_floor(self.drawing);
        for pos in glyphs.area().cells() {
            if let Some(kind) = Kind::from_glyph(glyphs[pos]) {
                let id = floor.monsters.add(Monster::asleep(kind, self.speed, pos));
                floor.schedule(id, 0);
            }
        }
        DungeonGame::on(floor, self.seed, self.fog)
    }
}

impl DungeonGame {
    pub fn rest(&mut self, turns: usize) {
        for _ in 0..turns {
            self.play(Move::Rest);
        }
    }

    pub fn play(&mut self, action: Move) {
        self.act(&action).unwrap();
    }

    pub fn picture(&self) -> Vec<String> {
        let view = self.view();
        let glyph = |pos: Pos| match (view.monster_at(pos), view.tile(pos)) {
            (Some(monster), _) => monster.kind.glyph(),
            _ if pos == view.you => '@',
            (_, Tile::Rock) => {
                ROCKS.iter().find(|rock| self.level().hardness()[pos] <= rock.1).unwrap().0
            }
            (_, tile) => tile.glyph(),
        };
        let inside = view.map.interior();
        let row = |y| (1..=inside.width).map(|x| glyph(Pos::new(x, y))).collect::<String>();
        (1..=inside.height).map(|y| row(y).trim_end().to_owned()).collect()
    }
}
