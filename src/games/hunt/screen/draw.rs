//! Draws the hunt: cave walls, room numbers and signs over the dungeon's view, and the status rows.

use super::chart::Plot;
use super::prompts::PREVIEW;
use super::{fight, gear, last_fight, narrator, recap};
use crate::dungeon::Tile;
use crate::game::{Game, Move, Seen};
use crate::games::hunt::beasts::Species;
use crate::games::hunt::rules::{Action, Hunt, Place, View};
use crate::grid::{Dir, Pos, Rect};
use crate::io::frame::{Colour, Frame, Style};
use crate::text;
use crate::travel::route::Stop;
use crate::ui::card;
use crate::ui::screen::Context;
use crate::ui::status::{self, ALARM, KeyRow};
use crate::ui::walk::{self, Camera, Guide, MARK, REMEMBERED, usual_style};
use crate::ui::words::{self, ALL_MOVES};

pub const ARROW: char = ')';
pub const CACHE: char = '$';
pub const BRAZIER: char = '*';
/// The most columns and rows from the middle of a room to its wall.
pub const ROOM_REACH: (i16, i16) = (8, 4);
const BEAST: Style = Style::of(Colour::Magenta).bold();
/// For what you step onto in a fight: a brazier, a cache or the arrow. Yellow and cyan would need a
/// background to show on white, and in a fight a highlight means a marked cell.
const GOAL: Style = Style::of(Colour::Blue).bold();
const WALL: Style = Style::of(Colour::Green);

pub fn draw_cave(view: &View, camera: &Camera, frame: &mut Frame) {
    walk::draw_level(view, camera, frame, |frame| draw_scenery(view, camera, frame));
    last_fight::draw(view, camera, frame);
}

fn draw_scenery(view: &View, camera: &Camera, frame: &mut Frame) {
    let mut put = |cell: Pos, glyph: char, style: Style| {
        if let Some(at) = camera.on_screen(cell) {
            frame.put(at, glyph, style);
        }
    };
    let area = camera.area();
    for cell in view.cells.map.find_in(area, Tile::Rock) {
        if let Some(glyph) = wall(view, cell) {
            let lit = if view.is_pillar(cell) { Style::BOLD } else { WALL };
            put(cell, glyph, if view.cells.is_lit(cell) { lit } else { REMEMBERED });
        }
    }
    let sightings = view.last_seen();
    // Brackets keep a room's number from being taken for a monster.
    let yours = view.room_at(view.cells.you);
    for (room, centre) in view.centres_within(area).filter(|&(room, _)| Some(room) != yours) {
        let label = Rect { x: centre.x - 2, y: centre.y - 1, width: 4, height: 1 };
        let mut things = sightings
            .iter()
            .map(|sighting| sighting.pos)
            .chain(view.cache())
            .chain(view.braziers())
            .chain(view.dropped_arrow);
        let is_in_the_way = things.any(|cell| label.contains(cell));
        let is_visited = view.notes.sensed(room).is_some();
        let name = if is_visited { format!("({room})") } else { format!("[{room}]") };
        for (dx, glyph) in (-2..).zip(name.chars()) {
            let cell = centre.shifted(dx, -1);
            if !view.cells.is_lit(cell) && !is_in_the_way {
                put(cell, glyph, REMEMBERED.bold());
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
            for (cell, glyph) in cells(start).zip(label.chars()) {
                put(cell, glyph, style);
            }
            taken.extend(cells(start));
        }
    }
    for cell in view.braziers() {
        put(cell, BRAZIER, GOAL);
    }
    if let Some(cell) = view.cache() {
        put(cell, CACHE, GOAL);
    }
    for sighting in sightings {
        // A beast is at its lair for certain, and a monster may have moved on.
        let (glyph, style) =
            sighting.turns_ago.map_or((sighting.glyph, REMEMBERED.bold()), |_| ('?', MARK));
        put(sighting.pos, glyph, style);
    }
    if let Some(arrow) = view.dropped_arrow {
        let highlighted = Style::of(Colour::Cyan).reverse();
        put(arrow, ARROW, if view.fight().is_some() { GOAL } else { highlighted });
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

/// The glyph for a rock cell beside a room, chosen to follow the room's outline.
fn wall(view: &View, cell: Pos) -> Option<char> {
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

impl Guide for View<'_> {
    fn explain_stop(&self, stop: Stop) -> String {
        narrator::stop(stop, self)
    }

    fn monster_style(&self, monster: &Seen) -> Style {
        let is_stunned = last_fight::wumpus(self).is_some_and(|him| him.is_stunned);
        match Species::from_number(monster.species) {
            Some(species) if species.is_the_wumpus() && is_stunned => last_fight::STUNNED,
            Some(_) => BEAST,
            None => Style { reverse: monster.is_swift(), ..usual_style(monster) },
        }
    }

    fn name(&self, monster: &Seen) -> String {
        match Species::from_number(monster.species) {
            Some(beast) => format!("the {}", beast.name()),
            None if monster.is_swift() => format!("swift monster {}", monster.glyph),
            None => format!("monster {}", monster.glyph),
        }
    }

    fn describe_monster(&self, monster: &Seen) -> String {
        Species::from_number(monster.species).map_or_else(
            || words::monster(monster),
            |species| format!("{}. {}", species.name(), species.info().rule),
        )
    }

    fn describe_ground(&self, pos: Pos) -> String {
        let tile = self.cells.tile(pos);
        if let Some(sighting) = self.last_seen().into_iter().find(|sighting| sighting.pos == pos) {
            let ago = text::count(sighting.turns_ago.unwrap_or(0) as usize, "turn");
            return match Species::from_number(sighting.species) {
                Some(beast) => format!("the lair of a {}", beast.name()),
                None => format!("monster {} was here {ago} ago", sighting.glyph),
            };
        }
        match (self.place(pos), self.tunnel_at(pos)) {
            _ if self.cells.marked.contains(&pos) => {
                "a marked cell: end a move here, and you are hit".into()
            }
            _ if self.dropped_arrow == Some(pos) => "your arrow".into(),
            _ if self.braziers().contains(&pos) => {
                let prize = if self.cache() == Some(pos) { ", with a cache under it" } else { "" };
                format!("the brazier that wins this room{prize}")
            }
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

/// The turns for which a monster that has gone out of sight is still warned of.
const LINGERING_DANGER: u64 = 10;

/// What the status row begins with: what you sense, or in the last fight, how that stands.
fn room_state(view: &View) -> (String, Style) {
    let (here, warnings) = (view.here(), view.notes.warnings_here());
    if view.is_the_last_fight() {
        let (hits, needed) = last_fight::arrows(view);
        (format!("The Wumpus: hit {hits}/{needed}"), BEAST)
    } else if view.is_drowned() {
        (format!("Room {here}: drowned out"), BEAST)
    } else if warnings.is_quiet() {
        (format!("Room {here}: quiet"), Style::BOLD)
    } else {
        let signs = warnings.signs().join(" ");
        (format!("Room {here}: {signs}"), Style::of(Colour::Magenta).reverse())
    }
}

/// Draws the status row. `mode` is the name of the open mode, if there is one.
pub fn draw_state(view: &View, mode: Option<&str>, cx: &Context, frame: &mut Frame) {
    let arrow = (if view.dropped_arrow.is_some() { "NO ARROW" } else { "" }.into(), ALARM);
    let hearts = match view.hearts {
        _ if view.rules.hearts == 1 => Default::default(),
        1 => ("Hearts 1".into(), ALARM),
        hearts => (format!("Hearts {hearts}"), Style::PLAIN),
    };
    let oddities = text::joined(view.notes.oddities().iter().map(|oddity| oddity.name()), " ");
    let oddities = if oddities.is_empty() { oddities } else { format!("({oddities})") };
    let fights = view.fights_and_par().map(|(fights, par)| format!("Fights {fights} (par {par})"));
    let (cave, kills, wumpuses) = (view.cave_number, view.kills, view.rules.wumpuses);
    let plain = |text: String| (text, Style::PLAIN);
    // Between caves, the view is of the one that you have left. In the last fight, its puzzle is over.
    let is_in_a_cave = view.offers().is_empty();
    let is_solving = is_in_a_cave && !view.is_the_last_fight();
    let only_if = |applies: bool, part| if applies { part } else { Default::default() };

    // Each part has an importance. If the row is too long, the least important are dropped whole.
    let mut parts: Vec<(u8, (String, Style))> = vec![
        (2, (mode.unwrap_or_default().into(), Style::REVERSE)),
        (11, only_if(is_in_a_cave, room_state(view))),
        (6, only_if(is_solving, (oddities, Style::BOLD))),
        (8, only_if(is_in_a_cave, arrow)),
        (9, hearts),
        (4, plain(format!("Cave {cave}"))),
        (3, plain(format!("Whomped {kills}/{wumpuses}"))),
        (7, plain(format!("Oil {}", view.oil))),
        (5, only_if(is_solving, plain(fights.unwrap_or_default()))),
        // A preview shows the room after a move, when you may no longer be in danger.
        (10, only_if(mode != Some(PREVIEW), danger(view))),
        (1, plain(view.rules.name().into())),
    ];
    for least_kept in 2.. {
        let widths = parts.iter().map(|(_, (text, _))| text.len()).filter(|&width| width > 0);
        let mut width = widths.map(|width| width + 2).sum::<usize>();
        // The help key gets whatever is left. A novice needs it more than the name of the rank.
        if view.rules.is_novice() && least_kept == 2 {
            width += text::width(&cx.fill("{help} help")) + 2;
        }
        if width <= frame.size().0 as usize + 2 {
            break;
        }
        parts.retain(|&(importance, _)| importance >= least_kept);
    }
    status::draw_state(
        frame,
        cx.keymap(),
        &Vec::from_iter(parts.into_iter().map(|(_, part)| part)),
    );
}

fn is_a_monster_lurking(view: &View) -> bool {
    view.last_seen()
        .iter()
        .any(|sighting| sighting.turns_ago.is_some_and(|turns| turns <= LINGERING_DANGER))
}

fn danger(view: &View) -> (String, Style) {
    match walk::danger(&view.cells) {
        _ if view.is_over() || !view.offers().is_empty() => Default::default(),
        _ if view.fight().is_some() && !view.has_way_out() => (" CORNERED ".into(), ALARM),
        _ if view.cells.marked.contains(&view.cells.you) => (" MARKED ".into(), ALARM),
        _ if view.he_is_in().is_some() => (" HE IS COMING ".into(), ALARM),
        _ if last_fight::wumpus(view).is_some_and(|him| him.is_stunned) => {
            (" HE IS STUNNED ".into(), Style::of(Colour::Green).reverse())
        }
        _ if view.fight().is_some() => Default::default(),
        (warning, _) if warning.is_empty() && is_a_monster_lurking(view) => {
            (" MONSTER NEAR ? ".into(), ALARM)
        }
        warning => warning,
    }
}

/// The key row in control mode.
pub fn key_row(view: &View, can_resume: bool) -> String {
    let mut row = KeyRow::default();
    if fight::is_on(view) || !view.targets().is_empty() {
        add_fight_keys(&mut row, view);
    } else {
        add_walking_keys(&mut row, view, can_resume);
    }
    row.finish()
}

fn add_fight_keys(row: &mut KeyRow, view: &View) {
    let is_armed = view.dropped_arrow.is_none();
    let is_stunned = last_fight::wumpus(view).is_some_and(|him| him.is_stunned);
    row.add_if(is_armed && is_stunned, "{aim} shoot him");
    // The Wumpus is too big to stab or shove.
    let others = view.targets().len() - usize::from(last_fight::wumpus(view).is_some());
    row.add(match (others, is_armed) {
        (0, _) => format!("{ALL_MOVES} move"),
        (_, true) => format!("{ALL_MOVES} move or stab"),
        (_, false) => format!("{ALL_MOVES} move or shove"),
    });
    row.add_if(view.killer(&Action::Move(Move::Rest)).is_none(), "{rest} wait");
    row.add_if(is_armed && !is_stunned && others > 0, "{aim} shoot");
    row.add_if(view.fight().is_some(), "{run} preview");
    row.add_if(!view.rules.features().has_beasts, "{monsters} monsters");
    if let Some(entry) = gear::key(view) {
        row.add(entry);
    }
    row.add_if(view.rules.has_braziers, "{undo} undo");
    row.add("{hint} hint");
    row.add_if(view.rules.features().has_gear, "{rules} rules");
    row.add("{map} chart");
}

fn add_walking_keys(row: &mut KeyRow, view: &View, can_resume: bool) {
    let is_armed = view.dropped_arrow.is_none();
    row.add_if(is_a_monster_lurking(view), "{wait} wait for them");
    if narrator::is_arrow_lost(view) {
        row.add("{travel}{ascend} stairs, for a new arrow");
    } else if !is_armed {
        row.add("{travel}) fetch your arrow");
    }
    row.add_if(can_resume, "{resume} travel on");
    if let Some(entry) = gear::key(view) {
        row.add(entry);
    }
    row.add("{moves} move");
    row.add_if(is_armed, "{explore} explore");
    row.add("{map} chart and travel");
    row.add_if(is_armed && !view.is_drowned(), "{aim} aim");
    row.add_if(view.rules.features().has_gear, "{rules} rules");
    row.add("{hint} hint  {undo} undo  {quit} quit");
}

/// Draws a note over the bottom of the view, or over the top if it would hide the cursor, or any of
/// the room whose middle is at `room`.
pub fn draw_note(note: &str, room: Option<Pos>, frame: &mut Frame) {
    let lines = Vec::from_iter(card::paragraph(note));
    let foot = status::state_row(frame) - lines.len() as i16;
    let lowest_row = room.map(|middle| middle.y + ROOM_REACH.1).or(frame.cursor.map(|at| at.y));
    card::draw_from(if lowest_row >= Some(foot) { 1 } else { foot }, &lines, frame);
}

/// After the game: the chart with every hazard, and the lesson in short.
pub fn draw_truth(game: &Hunt, frame: &mut Frame) {
    let view = game.known();
    Plot::full(view.chart, walk::pane(frame)).draw(&view, &[], Some(game.reveal()), frame);
    let legend = "W Wumpus   P pit   B bats   [n] you   s smell   d draft   f flapping";
    frame.write_centred(1, legend, Style::PLAIN);
    if let Some(lesson) = recap::lesson(game) {
        draw_note(&lesson, None, frame);
    }
}
