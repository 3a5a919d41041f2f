//! Draws the quest's 80x24: the level, whatever lies over it, and the two rows below.

use super::controls::{Helm, QuestBoard};
use super::{advice, gauges, scenery};
use crate::game::quest::{Missile, QuestView};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::screens::screen::Context;
use crate::screens::walk::Walk;
use crate::screens::{card, status};

pub fn draw(board: &QuestBoard, view: &QuestView, turns: u32, cx: &Context, frame: &mut Frame) {
    let QuestBoard { walk, helm, .. } = board;
    if let Some(cell) = draw_level(walk, view, cx, frame) {
        draw_overlay(board, cell, view, cx, frame);
    }
    let mut mode = walk.label();
    let keys = match helm {
        Helm::Asking(menu) => menu.keys.clone(),
        Helm::Autopilot(_) => {
            mode = Some((" AUTOPILOT ".into(), Style::REVERSE));
            "Any key takes back control".into()
        }
        Helm::Walking | Helm::Braked(_) | Helm::Aiming(..) => match walk.keys() {
            Some(keys) => keys.into(),
            None => advice::keys(view, walk.has_somewhere_to_go()),
        },
    };
    gauges::draw_status(view, turns, mode, cx.keymap(), frame);
    status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
}

/// Draws the level, and says which cell the cursor is on, unless this is the whole-level map.
pub fn draw_level(walk: &Walk, view: &QuestView, cx: &Context, frame: &mut Frame) -> Option<Pos> {
    let (camera, mut is_close_up) = (&walk.camera, false);
    walk.draw(view, cx, frame, |frame| {
        is_close_up = true;
        scenery::draw_objects(view, camera, frame);
    });
    camera.cell_at(frame.cursor.filter(|_| is_close_up)?)
}

/// What lies over the level: a menu, a missile's reach, a tip, or a card about the cursor's `cell`.
fn draw_overlay(board: &QuestBoard, cell: Pos, view: &QuestView, cx: &Context, frame: &mut Frame) {
    let (QuestBoard { walk, helm, tips, .. }, mut lines) = (board, Vec::new());
    match helm {
        Helm::Asking(menu) => menu.draw(frame),
        Helm::Aiming(_, missile) => {
            let area = missile.area(cell).cells().filter_map(|it| walk.camera.on_screen(it));
            area.for_each(|at| frame.restyle(at, Style::reverse));
            if missile.area(cell).contains(view.cells.you) && matches!(missile, Missile::Ball(_)) {
                lines.push(card::Line::of(" The ball would hurt you too ", status::ALARM));
            }
            lines.extend(scenery::card_for(cell, view).into_iter().take(2));
        }
        Helm::Braked(key) => {
            let notice = format!(
                " Danger! {key} is paused, in case it is held down. Any other key goes on. "
            );
            lines.push(card::Line::of(notice, status::ALARM));
        }
        Helm::Autopilot(_) => {}
        _ if walk.label().is_some() => lines = scenery::card_for(cell, view),
        _ if !walk.is_in_control() => {}
        _ => {
            if advice::quarry(view).is_none() {
                lines = scenery::card_for(cell, view);
            }
            let tip = tips.text(view).filter(|_| cx.settings.tips && lines.is_empty());
            lines.extend(card::paragraph(&cx.keymap().fill(tip.unwrap_or_default())));
        }
    }
    card::draw_clear_of_cursor(&lines, frame);
}
