//! The hunt's status rows, its notes, and the whole cave at the end.

use super::chart::{self, Plot};
use super::{gear, narrator, post_mortem};
use crate::game::{Game, Move};
use crate::games::hunt::rules::{Deed, Hunt, HuntView, WUMPUSES};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;
use crate::ui::screen::Context;
use crate::ui::status::{self, ALARM, KeyRow, STATE_ROW};
use crate::ui::words::ALL_MOVES;
use crate::ui::{card, walk};

/// The turns for which a monster that has gone out of sight is still warned of.
const LINGERING_DANGER: u64 = 10;

/// `mode` is the name of any mode but control.
pub fn draw_state(view: &HuntView, mode: Option<&str>, cx: &Context, frame: &mut Frame) {
    let (here, warnings) = (view.here(), view.notes.warnings_here());
    let sensed = match warnings.signs().join(" ") {
        _ if warnings.is_quiet() => (format!("Room {here}: quiet"), Style::BOLD),
        signs => (format!("Room {here}: {signs}"), Style::of(Colour::Magenta).reverse()),
    };
    let arrow = (if view.arrow.is_some() { "NO ARROW" } else { "" }.into(), ALARM);
    let hearts = match view.hearts {
        _ if view.rules.hearts == 1 => Default::default(),
        1 => ("Hearts 1".into(), ALARM),
        hearts => (format!("Hearts {hearts}"), Style::PLAIN),
    };
    let oddities = text::joined(view.notes.oddities().iter().map(|it| it.name()), " ");
    let oddities = if oddities.is_empty() { oddities } else { format!("({oddities})") };
    let (cave, kills, oil) = (view.cave_number, view.kills, view.oil);
    let rank = (view.rules.rank.name().into(), Style::PLAIN);
    let counts = |text: String| (text, Style::PLAIN);
    // Each with its rank in importance. The least important give way, so that none is cut in half.
    let mut parts = vec![
        (1, (mode.unwrap_or_default().into(), Style::REVERSE)),
        (9, sensed),
        (4, (oddities, Style::BOLD)),
        (6, arrow),
        (7, hearts),
        (3, counts(format!("Cave {cave}  Whomped {kills}/{WUMPUSES}"))),
        (5, counts(format!("Oil {oil}"))),
        (8, danger(view)),
        (2, rank),
    ];
    for least_kept in 1.. {
        let widths = parts.iter().map(|(_, (text, _))| text.len()).filter(|&it| it > 0);
        if widths.map(|it| it + 2).sum::<usize>() <= COLUMNS as usize + 2 {
            break;
        } else if least_kept == 1 {
            parts[5].1 = counts(format!("Cave {cave}  {kills}/{WUMPUSES}"));
        }
        parts.retain(|it| it.0 >= least_kept);
    }
    status::draw_state(frame, cx.keymap(), &Vec::from_iter(parts.into_iter().map(|it| it.1)));
}

fn is_a_monster_lurking(view: &HuntView) -> bool {
    view.last_seen().iter().any(|it| it.turns_ago.is_some_and(|it| it <= LINGERING_DANGER))
}

fn danger(view: &HuntView) -> (String, Style) {
    match walk::danger(&view.cells) {
        _ if view.fight().is_some() && !view.has_way_out() => (" CORNERED ".into(), ALARM),
        // The terminal's cursor rests on you, and would hide the highlight.
        _ if view.cells.marked.contains(&view.cells.you) => (" MARKED ".into(), ALARM),
        _ if view.fight().is_some() => Default::default(),
        (warning, _) if warning.is_empty() && is_a_monster_lurking(view) => {
            (" MONSTER NEAR ? ".into(), ALARM)
        }
        warning => warning,
    }
}

/// The key row in control mode.
pub fn key_row(view: &HuntView, can_resume: bool) -> String {
    let is_armed = view.arrow.is_none();
    let is_fight = !view.targets().is_empty();
    let mut row = KeyRow::default();
    if is_fight {
        row.add(format!("{ALL_MOVES} move or {}", if is_armed { "stab" } else { "shove" }));
        row.add_if(view.killer(&Deed::Move(Move::Rest)).is_none(), "{rest} wait");
        row.add_if(is_armed, "{aim} shoot");
    }
    row.add_if(view.fight().is_some(), "{run} preview");
    if is_fight {
        row.add_if(!view.rules.is_graded(), "{monsters} monsters");
    } else {
        row.add_if(is_a_monster_lurking(view), "{wait} wait for them");
        if narrator::is_arrow_lost(view) {
            row.add("{travel}{ascend} stairs, for a new arrow");
        } else if !is_armed {
            row.add("{travel}) fetch your arrow");
        }
        row.add_if(can_resume, "{resume} travel on");
    }
    if let Some(entry) = gear::key(view) {
        row.add(entry);
    }
    if is_fight {
        row.add("{map} chart");
    } else {
        row.add("{moves} move");
        row.add_if(is_armed, "{explore} explore");
        row.add("{map} chart and travel");
        row.add_if(is_armed, "{aim} aim");
    }
    row.add_if(view.rules.is_graded(), "{rules} rules");
    row.add("{hint} hint");
    row.add_if(!is_fight, "{undo} undo  {quit} quit");
    row.finish()
}

/// Over the foot of the view, or its head if that would hide the cursor.
pub fn draw_note(note: &str, frame: &mut Frame) {
    let lines = Vec::from_iter(card::paragraph(note));
    let foot = STATE_ROW - lines.len() as i16;
    let hides_cursor = frame.cursor.is_some_and(|at| at.y >= foot.min(chart::BELOW));
    card::draw_from(if hides_cursor { 1 } else { foot }, &lines, frame);
}

/// The whole cave, and in short what there was to learn. The recap has the rest.
pub fn draw_truth(game: &Hunt, frame: &mut Frame) {
    let view = game.known();
    Plot::full(view.chart).draw(&view, &[], Some(game.reveal()), frame);
    let legend = "W Wumpus   P pit   B bats   [n] you   s smell   d draft   f flapping";
    frame.write_centred(1, legend, Style::PLAIN);
    post_mortem::lesson(game).inspect(|lesson| draw_note(lesson, frame));
}
