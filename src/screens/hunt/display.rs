//! The hunt's status rows, its notes, and the whole cave at the end.

use super::chart::{self, Plot};
use super::{gear, post_mortem};
use crate::game::hunt::{Deed, HuntView, WUMPUSES};
use crate::game::{Game, Hunt, Move};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::screens::screen::Context;
use crate::screens::status::{self, ALARM, STATE_ROW};
use crate::screens::words::ALL_MOVES;
use crate::screens::{card, walk};
use crate::text;

/// The turns for which a monster that has gone out of sight is still warned of.
const LINGERING_DANGER: u64 = 10;

/// `mode` is the name of any mode but control.
pub fn draw_state(view: &HuntView, mode: Option<(String, Style)>, cx: &Context, frame: &mut Frame) {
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
        (1, mode.unwrap_or_default()),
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
pub fn keys(view: &HuntView, has_somewhere_to_go: bool) -> String {
    let (is_armed, is_fight) = (view.arrow.is_none(), !view.targets().is_empty());
    let attack = format!("{ALL_MOVES} move or {}", if is_armed { "stab" } else { "shove" });
    let can_rest = view.killer(&Deed::Move(Move::Rest)).is_none();
    let entries = [
        (is_fight, attack.as_str()),
        (is_fight && can_rest, "{rest} wait"),
        (is_fight && is_armed, "{aim} shoot"),
        (view.fight().is_some(), "{run} preview"),
        (is_fight && !view.rules.is_graded(), "{monsters} monsters"),
        (!is_fight && is_a_monster_lurking(view), "{wait} wait for them"),
        (!is_fight && !is_armed, "{travel}) fetch your arrow"),
        (!is_fight && has_somewhere_to_go, "{resume} travel on"),
        (gear::key(view).is_some(), gear::key(view).unwrap_or_default()),
        (!is_fight, "{moves} move"),
        (!is_fight && is_armed, "{explore} explore"),
        (true, if is_fight { "{map} chart" } else { "{map} chart and travel" }),
        (!is_fight && is_armed, "{aim} aim"),
        (view.rules.is_graded(), "{rules} rules"),
        (true, "{hint} hint"),
        (!is_fight, "{undo} undo"),
        (!is_fight, "{quit} quit"),
    ];
    Vec::from_iter(entries.into_iter().filter(|it| it.0).map(|it| it.1)).join("  ")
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
