//! The levels on which distance maps are tested. Each is made to bring out a kind of bug.

use crate::course::file::{DungeonFile, FileFormat};
use crate::course::term::Term;
use crate::dice::Dice;
use crate::dungeon::{Level, OPEN, Tile};
use crate::grid::{Grid, Pos, Rect};

/// The hardnesses on either side of each change of weight, and the two extremes.
const BOUNDARIES: [u8; 8] = [1, 84, 85, 86, 169, 170, 171, 254];

/// Each level with its name, the plainest first.
pub fn all(term: Term, dice: &mut Dice) -> Vec<(&'static str, DungeonFile)> {
    let any_rock = |dice: &mut Dice| dice.between(1..=254) as u8;
    let boundary = |dice: &mut Dice| BOUNDARIES[dice.below(BOUNDARIES.len())];
    // With little soft rock to go round by, the weight of the hard rock decides the ways.
    let hard_boundary = |dice: &mut Dice| BOUNDARIES[4 + dice.below(4)];
    let levels = [
        ("a plain level", term.generate(dice)),
        ("another plain level", term.generate(dice)),
        ("rock of random hardness", with_rock(&term.generate(dice), any_rock, dice)),
        ("more rock of random hardness", with_rock(&term.generate(dice), any_rock, dice)),
        ("boundary hardnesses", with_rock(&term.generate(dice), boundary, dice)),
        ("hard boundary hardnesses", with_rock(&term.generate(dice), hard_boundary, dice)),
        ("separate parts", with_a_sealed_room(&term.generate(dice))),
    ];
    let format = FileFormat::of_term(term);
    let mut files = Vec::new();
    for (name, level) in levels {
        files.push((name, DungeonFile::from_level(&level, level.pick_start(dice), &format)));
    }
    let winding = with_rock(&winding(term), any_rock, dice);
    let corner = Some(Pos::new(1, 1));
    files.push(("a long way from a corner", DungeonFile::from_level(&winding, corner, &format)));
    files
}

/// The same rooms and stairs in other hardness.
fn rebuilt(level: &Level, hardness: Grid<u8>) -> Level {
    let mut rebuilt = Level::new(hardness, level.rooms().to_vec(), level.weighting());
    for pos in level.tiles().find_all(Tile::is_stairs) {
        rebuilt.carve(pos, level.tiles()[pos]);
    }
    rebuilt
}

fn with_rock(level: &Level, roll: fn(&mut Dice) -> u8, dice: &mut Dice) -> Level {
    let mut hardness = level.hardness().clone();
    for cell in hardness.cells_mut().iter_mut().filter(|cell| **cell != OPEN) {
        *cell = roll(dice);
    }
    rebuilt(level, hardness)
}

/// Walls in the last room, as programs that place the PC themselves tend to take the first.
fn with_a_sealed_room(level: &Level) -> Level {
    let mut hardness = level.hardness().clone();
    let room = level.rooms()[level.rooms().len() - 1];
    hardness.fill(room.grown(1), 120);
    hardness.fill(room, OPEN);
    rebuilt(level, hardness)
}

/// A row of rooms along the top, and below them a corridor that winds far past 255 steps.
fn winding(term: Term) -> Level {
    let rules = term.rules();
    let ((level_width, level_height), (width, height)) = (rules.layout.size(), rules.smallest_room);
    let mut hardness = Grid::filled(level_width, level_height, 1);
    let spacing = (level_width - 2) / rules.fewest_rooms as i16;
    let mut rooms = Vec::new();
    for nth in 0..rules.fewest_rooms as i16 {
        let room = Rect { x: 1 + nth * spacing, y: 1, width, height };
        hardness.fill(room, OPEN);
        rooms.push(room);
    }
    let (mut y, mut drop, mut turn) = (1, height + 1, level_width - 2);
    loop {
        hardness.fill(Rect { x: 1, y, width: level_width - 2, height: 1 }, OPEN);
        if y + drop >= level_height - 1 {
            break;
        }
        hardness.fill(Rect { x: turn, y, width: 1, height: drop }, OPEN);
        (y, drop, turn) = (y + drop, level_height / 7, level_width - 1 - turn);
    }
    let stairs = [(rooms[1].centre(), Tile::Up), (rooms[2].centre(), Tile::Down)];
    let mut level = Level::new(hardness, rooms, rules.weighting);
    for (pos, tile) in stairs {
        level.carve(pos, tile);
    }
    level
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::term::TERMS;
    use crate::dungeon::distances::distances;
    use crate::dungeon::paths::Gait;
    use crate::testing::cases;

    #[test]
    fn every_level_is_sound_and_has_what_its_name_says() {
        for row in TERMS.iter().step_by(cases(3, 1)) {
            for (name, file) in all(row.since, &mut Dice::new(0)) {
                let (level, about) = (file.level(), format!("{}: {name}", row.since));
                assert!(file.faults().is_empty() && file.layout() == row.layout, "{about}");
                let is_separate = name == "separate parts";
                assert_eq!(level.parts().len() > 1, is_separate, "{about}");
                assert_eq!(file.broken_rules().is_empty(), !is_separate, "{about}");
                if name.contains("long way") {
                    let map = distances(&level, Pos::new(1, 1), Gait::Walking);
                    assert!(map.cells().contains(&Some(300)), "{about}");
                }
            }
        }
    }
}
