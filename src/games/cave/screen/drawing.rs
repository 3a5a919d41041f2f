//! The cave's map: the assignment's drawing for the classic cave, and a table for any other.

use crate::cave::{Hazard, Hazards, Map, Odds, Room, Rooms};
use crate::events::trace::{Moment, Name, Place};
use crate::games::cave::rules::CaveView;
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use crate::text::joined;
use crate::ui::debug::HIGHLIGHT;
use crate::ui::page::write_lines;

pub const WIDTH: i16 = 31;
const TOP: i16 = 1;
/// A chance worth a letter on the map, even with no warning next door.
const LIKELY: f64 = 0.25;

const DODECAHEDRON: &str = r"       ______18______
      /      |       \
     /      _9__      \
    /      /    \      \
   /      /      \      \
  17     8        10     19
  | \   / \      /  \   / |
  |  \ /   \    /    \ /  |
  |   7     1---2     11  |
  |   |    /     \    |   |
  |   6----5     3---12   |
  |   |     \   /     |   |
  |   \       4      /    |
  |    \      |     /     |
  \     15---14---13     /
   \   /            \   /
    \ /              \ /
    16---------------20";

/// Where a note goes. It touches its room's number, or points up at it.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Below,
}

/// Each room's column and row in the drawing, and where there is space for its marks.
#[rustfmt::skip]
const SPOTS: [(i16, i16, Side); 20] = {
    use Side::*;
    [
        (12, 8, Left),   (16, 8, Right),  (17, 10, Below), (14, 12, Right), (11, 10, Right),
        (6, 10, Left),   (6, 8, Left),    (9, 5, Right),   (13, 2, Right),  (18, 5, Right),
        (22, 8, Right),  (21, 10, Right), (18, 14, Right), (13, 14, Below), (8, 14, Left),
        (4, 17, Left),   (2, 5, Right),   (13, 0, Right),  (25, 5, Right),  (21, 17, Right),
    ]
};

const SENSES: &str = "s smell  d draft  f flapping";
const HAZARDS: &str = "W Wumpus  P pit  B bats";

/// The map as text, with nothing marked on it.
pub fn plain(map: &Map) -> String {
    if *map == Map::classic() {
        return DODECAHEDRON.into();
    }
    joined(Rooms::ALL.iter().map(|room| table_row(map, room)), "\n")
}

fn table_row(map: &Map, room: Room) -> String {
    map.tunnels(room).iter().fold(format!("{room:>2}:"), |row, next| format!("{row} {next:>2}"))
}

/// Where a room's number is on the screen.
pub fn place(map: &Map, room: Room) -> Pos {
    let (x, y, _) = SPOTS[room.index()];
    if *map == Map::classic() {
        Pos::new(x, TOP + y)
    } else {
        Pos::new(0, TOP + room.index() as i16)
    }
}

/// What is marked besides the rooms that you have been to.
pub enum Overlay<'a> {
    Nothing,
    Notes(Box<Odds>),
    Truth(&'a Hazards),
    /// Where everything was at one moment of a turn, and who had just acted.
    Moment(&'a Moment, Name),
}

/// Draws the map and its legend. The `picked` rooms are those named in the command being typed.
pub fn draw(view: CaveView, overlay: &Overlay, picked: Rooms, frame: &mut Frame) {
    let map = view.notes.map();
    let is_table = *map != Map::classic();
    write_lines(frame, Pos::new(0, TOP), plain(map).lines());
    for room in Rooms::ALL.iter() {
        let (at, (marks, colour)) = (place(map, room), marks(view, overlay, room));
        let number = if is_table { format!("{room:>2}") } else { room.to_string() };
        // Bold green is too pale on white.
        let ink = Style { bold: colour != Colour::Green, ..Style::of(colour) };
        // A number and its note have one colour, so that they read as one word.
        let is_highlighted = match overlay {
            Overlay::Moment(moment, actor) => {
                moment.named(*actor).is_some_and(|actor| actor.place == Place::Room(room.index()))
            }
            _ => false,
        };
        let style = match room {
            _ if is_highlighted => HIGHLIGHT,
            _ if marks.starts_with('@') => Style::REVERSE,
            _ if picked.contains(room) => Style::of(Colour::Green).reverse(),
            _ if marks.is_empty() => {
                Style { bold: view.notes.sensed(room).is_some(), ..Style::PLAIN }
            }
            _ => ink,
        };
        let after = frame.write(at, &number, style);
        let spot = match SPOTS[room.index()].2 {
            _ if is_table => at.shifted(13, 0),
            Side::Left => at.shifted(-(marks.len() as i16), 0),
            Side::Right => after,
            Side::Below if marks.is_empty() => after,
            Side::Below => frame.write(at.shifted(0, 1), "^", ink),
        };
        frame.write(spot, &marks, ink);
    }
    let legend: &[&str] = match overlay {
        Overlay::Nothing => &[SENSES, "@ you  . quiet  ) arrow"],
        Overlay::Notes(_) => &[SENSES, HAZARDS, "? maybe  ! certain  + safe"],
        Overlay::Truth(_) | Overlay::Moment(..) => &[HAZARDS, "@ you  ) arrow"],
    };
    if is_table {
        // The table fills every row, so the legend goes beside it, an entry to a line.
        write_lines(frame, Pos::new(19, TOP), legend.iter().flat_map(|line| line.split("  ")));
    } else {
        write_lines(frame, Pos::new(0, TOP + 18), legend.to_vec());
    }
}

pub fn letter(hazard: Hazard) -> char {
    match hazard {
        Hazard::Wumpus => 'W',
        Hazard::Pit => 'P',
        Hazard::Bats => 'B',
    }
}

/// The letter of each hazard that passes the test.
pub fn letters(test: impl Fn(Hazard) -> bool) -> String {
    Hazard::ALL.into_iter().filter(|&hazard| test(hazard)).map(letter).collect()
}

/// What is written beside a room's number: who or what is in it, and what is known of it.
fn marks(view: CaveView, overlay: &Overlay, room: Room) -> (String, Colour) {
    if let Overlay::Moment(moment, _) = overlay {
        let figures = moment.figures.iter().map(|figure| (figure.place, figure.name.glyph()));
        let all = figures.chain(moment.things.iter().copied());
        let in_room = all.filter(|(place, _)| *place == Place::Room(room.index()));
        return (in_room.map(|(_, glyph)| glyph).collect(), Colour::Red);
    }
    let is_here = room == view.notes.here();
    let (known, colour) = match (overlay, view.notes.sensed(room)) {
        (Overlay::Truth(hazards), _) => {
            (letters(|hazard| hazards.of(hazard).contains(room)), Colour::Red)
        }
        (Overlay::Notes(odds), _) if !odds.safe().contains(room) => danger_marks(view, odds, room),
        (_, Some(warnings)) if !warnings.is_quiet() => (warnings.mark(), Colour::Magenta),
        (_, Some(_)) if !is_here => (".".into(), Colour::Plain),
        (Overlay::Notes(_), None) => ("+".into(), Colour::Green),
        _ => (String::new(), Colour::Plain),
    };
    if is_here {
        (format!("@{known}"), colour)
    } else if view.arrow == Some(room) {
        (format!("){known}"), colour)
    } else {
        (known, colour)
    }
}

/// The note for a room that is not proved safe: "P!" for a sure pit, "WP?" for two suspicions.
fn danger_marks(view: CaveView, odds: &Odds, room: Room) -> (String, Colour) {
    let certain = letters(|hazard| odds.is_certain(hazard, room));
    if !certain.is_empty() {
        return (certain + "!", Colour::Red);
    }
    // Far from any warning a room may hold anything, and saying so everywhere would bury the map.
    let suspected = letters(|hazard| {
        let warns_of_it = |from: Room| {
            view.notes.map().around(from).contains(room)
                && view.notes.sensed(from).is_some_and(|warnings| warnings.of(hazard))
        };
        let chance = odds.of(hazard)[room];
        let is_worth_saying = chance >= LIKELY
            || view.notes.visited().contains(room)
            || Rooms::ALL.iter().any(warns_of_it);
        chance > 0.0 && is_worth_saying
    });
    if suspected.is_empty() { (suspected, Colour::Plain) } else { (suspected + "?", Colour::Red) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_note_of_four_marks_reaches_another_room_or_its_note() {
        let cells = |room: Room| {
            let ((x, y, side), digits) = (SPOTS[room.index()], room.to_string().len() as i16);
            let (left, row, width) = match side {
                Side::Left => (x - 4, y, 4),
                Side::Right => (x + digits, y, 4),
                Side::Below => (x, y + 1, 5),
            };
            (x..x + digits).map(move |x| (x, y)).chain((left..left + width).map(move |x| (x, row)))
        };
        for pair in Rooms::ALL.pairs().map(Rooms::to_vec) {
            let touches = |(x, y): (i16, i16)| {
                cells(pair[1]).any(|(other_x, other_y)| other_y == y && (other_x - x).abs() < 2)
            };
            assert!(!cells(pair[0]).any(touches), "{pair:?}");
        }
    }

    #[test]
    fn every_spot_is_where_the_drawing_has_that_number() {
        for (room, (x, y, _)) in Rooms::ALL.iter().zip(SPOTS) {
            let row = &DODECAHEDRON.lines().nth(y as usize).unwrap()[x as usize..];
            let number = row.split(|letter: char| !letter.is_ascii_digit()).next();
            assert_eq!(number, Some(room.to_string().as_str()));
        }
    }
}
