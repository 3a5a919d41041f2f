//! How the last Wumpus is shown: his portrait beside the room, his way to you, and what to do about
//! him.

use super::draw::ROOM_REACH;
use crate::games::hunt::beasts::{Beast, Species};
use crate::games::hunt::rules::View;
use crate::grid::{Dir, Pos, Rect};
use crate::io::frame::{Colour, Frame, Style};
use crate::text;
use crate::ui::splash::portrait::{self, Mood};
use crate::ui::status::ALARM;
use crate::ui::walk::Camera;
use crate::ui::words;

pub const HIS_MOVES: &str =
    "W Wumpus: Steps toward you and bites. Once in line, he marks it and charges.";
/// For his letter, and for the words under his portrait, while a shot would hurt him.
pub const STUNNED: Style = Style::of(Colour::Yellow).bold().backed();

/// The columns from the middle of the room to the near edge of his portrait.
const PORTRAIT_GAP: i16 = ROOM_REACH.0 + 4;

/// The Wumpus, once he is in your room.
pub fn wumpus(view: &View) -> Option<Beast> {
    view.fight()?.1.wumpus().copied()
}

/// The arrows that have hurt him, and how many it takes. Both count the one that woke him.
pub fn arrows(view: &View) -> (u8, u8) {
    let species = Species::all().find(|species| species.is_the_wumpus());
    let hide = species.map_or(0, |species| view.rules.fights.stats(species).hide);
    (1 + wumpus(view).map_or(0, |him| him.wounds), hide.saturating_add(1))
}

/// While he is on his way, the side of your room that he will come in by.
fn side(view: &View) -> Option<Dir> {
    let &next_door = view.his_way().first()?;
    view.chart.exits(view.here()).find(|&(_, room)| room == next_door).map(|(dir, _)| dir)
}

/// The next thing to do, with commands named in braces.
pub fn what_to_do(view: &View) -> String {
    let (Some((arena, fight)), Some(him)) = (view.fight(), wumpus(view)) else {
        let you = view.cells.you;
        let from = words::bearing(you, side(view).map_or(you, |dir| you + dir));
        let moves = text::count(view.his_way().len(), "move");
        return format!(
            "He will burst in from the {from} in {moves}, and the doorways have caved in.\n\
             Only a charge into a pillar, O, stuns him, and only then does a shot hurt him.\n\
             So stand in front of a pillar, let him charge, and step aside."
        );
    };
    String::from(match fight.dropped_arrow {
        Some(arrow) if arrow == him.pos => {
            "He stands on your arrow. Draw him off it, and fetch it."
        }
        Some(_) => "Step onto your arrow, the ), before you lure him into a pillar again.",
        None if him.is_stunned && fight.has_a_safe_shot(arena, him.pos) => {
            "He is stunned for this one move. Shoot him now: {aim} {aim}."
        }
        None if him.is_stunned => {
            "He is stunned for this one move, but shoot from here and you are hit."
        }
        None if him.aims_at_a_pillar(arena) => {
            "His charge will end at a pillar. Step off the line, and be ready to shoot."
        }
        None if him.aim.is_some() => {
            "He is about to charge, with no pillar in his way. Step off the line."
        }
        None => "Stand between him and a pillar, in any straight line, like this: W...@O",
    })
}

/// Which way his portrait lies from the room: towards the middle of the cave, where the view has
/// space for it. West is -1 and east is 1.
fn portrait_side(view: &View, centre: Pos) -> i16 {
    if centre.x < view.extent().centre().x { 1 } else { -1 }
}

/// The cell to keep in the middle of the view, so that the room and the portrait both fit.
pub fn focus(view: &View, centre: Pos) -> Pos {
    centre.shifted(portrait_side(view, centre) * PORTRAIT_GAP, 0)
}

/// Draws his portrait beside the room, in place of the rest of the cave. While he is on his way, it
/// also draws a `W` on the side that he comes from.
pub fn draw(view: &View, camera: &Camera, frame: &mut Frame) {
    let Some(centre) = view.centre(view.here()).filter(|_| view.is_the_last_fight()) else {
        return;
    };
    let Some(middle) = camera.on_screen(centre) else { return };
    let (mood, words, style) = match wumpus(view) {
        None => (Mood::Roaring, "The Wumpus is coming!", Style::BOLD),
        Some(him) if him.is_stunned => (Mood::Stunned, "The Wumpus is STUNNED!", STUNNED),
        Some(him) if him.aim.is_some() => {
            (Mood::Roaring, "The Wumpus is about to charge!", Style::BOLD)
        }
        Some(_) => (Mood::Glaring, "The Wumpus stalks you.", Style::BOLD),
    };
    let ((hits, needed), (width, height)) = (arrows(view), portrait::SIZE);
    let x = match portrait_side(view, centre) {
        1 => middle.x + PORTRAIT_GAP + 1,
        _ => middle.x - PORTRAIT_GAP - width,
    };
    // Two rows under him are for words.
    let pane = camera.pane();
    let y = (middle.y - height / 2 - 2).clamp(pane.y + 1, pane.y + pane.height - height - 2);
    // You are shut in, so the rest of the cave no longer matters.
    let (across, down) = ROOM_REACH;
    let room = Rect {
        x: middle.x - across,
        y: middle.y - down,
        width: 2 * across + 1,
        height: 2 * down + 1,
    };
    for at in pane.cells().filter(|&at| !room.contains(at)) {
        frame.put(at, ' ', Style::PLAIN);
    }
    portrait::draw(frame, Pos::new(x, y), mood, hits);
    let wounds = format!("Wounds: {hits}. He falls at {needed}.");
    for (row, (line, style)) in (y + height..).zip([(words, style), (&wounds, Style::PLAIN)]) {
        frame.write(Pos::new(x + (width - line.len() as i16) / 2, row), line, style);
    }

    if let Some(dir) = side(view) {
        let ((dx, dy), rooms_away) = (dir.offset(), view.his_way().len() as i16);
        let at = middle.shifted(dx * (ROOM_REACH.0 + rooms_away), dy * (ROOM_REACH.1 + rooms_away));
        if pane.contains(at) {
            frame.put(at, 'W', ALARM);
        }
    }
}
