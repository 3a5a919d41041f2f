//! The dungeon's key row, which never advises a move that a monster in view could punish.

use crate::dungeon::Tile;
use crate::game::{Move, View};
use crate::grid::Dir;
use crate::ui::status::KeyRow;
use crate::ui::words::placeholder;

/// The key row in control mode, with commands named in braces.
pub fn key_row(view: &View, can_resume: bool) -> String {
    let mut row = KeyRow::default();
    if view.close().next().is_some() {
        row.add(best_move(view));
        row.add("{monsters} monsters  {describe} what is it?");
    } else if let Some(stairs) = stairs(view) {
        row.add(stairs);
        row.add("{moves} move  {look} look  {map} map  {quit} save and quit");
    } else {
        row.add_if(can_resume, "{resume} travel on");
        row.add("{moves} move");
        row.add_if(!can_resume, "{run} run");
        row.add("{explore} explore  {travel} travel  {map} map");
        row.add_if(!can_resume, "{look} look  {monsters} monsters");
        row.add("{quit} quit");
    }
    row.finish()
}

fn stairs(view: &View) -> Option<&'static str> {
    match view.tile(view.you) {
        Tile::Down => Some("{descend} go down these stairs"),
        Tile::Up => Some("{ascend} go up these stairs"),
        _ => None,
    }
}

/// What to do with a monster close by.
fn best_move(view: &View) -> String {
    let is_safe = |pos| view.tile(pos).is_open() && view.threat_at(pos).is_none();
    let mut kills = Vec::new();
    let mut escapes = Vec::new();
    for dir in Dir::ALL {
        if !is_safe(view.you + dir) {
            continue;
        }
        let key = placeholder(Move::Step(dir));
        if view.monster_at(view.you + dir).is_some() {
            kills.push(key);
        } else {
            escapes.push(key);
        }
    }
    if !kills.is_empty() {
        format!("{} step onto the monster to kill it", kills.join("/"))
    } else if let Some(stairs) = stairs(view) {
        stairs.into()
    } else if is_safe(view.you) {
        "{rest} wait for it to come  {moves} move".into()
    } else if !escapes.is_empty() {
        format!("{} step out of reach", escapes.join("/"))
    } else {
        "{moves} no move is safe: take a chance".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::scene::{Scene, USUAL};

    #[track_caller]
    fn advises(speed: u8, drawing: &str, advice: &str) {
        let keys = key_row(&Scene { drawing, speed, ..USUAL }.start().view(), false);
        assert_eq!(keys.split("  ").next(), Some(advice));
    }

    #[test]
    fn only_what_no_monster_could_punish_is_advised() {
        advises(10, ".@.2", "{rest} wait for it to come");
        advises(20, ".@.2", "{left} step out of reach");
        advises(10, ".@2.", "{right} step onto the monster to kill it");
        advises(10, ".@22", "{left} step out of reach");
        advises(20, "2@2", "{moves} no move is safe: take a chance");
    }
}
