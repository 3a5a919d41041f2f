//! The dungeon's key row, which never advises a move that a monster in view could punish.

use crate::dungeon::Tile;
use crate::game::{Move, View};
use crate::grid::Dir;
use crate::screens::words::placeholder;
use crate::text::joined;

const USUAL: &str = "{moves} move  {run} run  {explore} explore  {travel} travel  {map} map  \
                     {look} look  {monsters} monsters  {quit} quit";
const RESUME: &str =
    "{resume} travel on  {moves} move  {explore} explore  {travel} travel  {map} map  {quit} quit";
const AT_EASE: &str = "{moves} move  {look} look  {map} map  {quit} save and quit";
const ON_GUARD: &str = "{monsters} monsters  {describe} what is it?";

/// The key row, with commands named in braces.
pub fn keys(view: &View, has_somewhere_to_go: bool) -> String {
    let is_safe = |pos| view.tile(pos).is_open() && view.threat_at(pos).is_none();
    let safe_steps = |wanted: &dyn Fn(Dir) -> bool| -> String {
        let steps = Dir::ALL.into_iter().filter(|&dir| wanted(dir) && is_safe(view.you + dir));
        joined(steps.map(|dir| placeholder(Move::Step(dir))), "/")
    };
    let stairs = match view.tile(view.you) {
        Tile::Down => Some("{descend} go down these stairs"),
        Tile::Up => Some("{ascend} go up these stairs"),
        _ => None,
    };
    if view.close().next().is_none() {
        let usual = if has_somewhere_to_go { RESUME } else { USUAL };
        return stairs.map_or(usual.into(), |stairs| format!("{stairs}  {AT_EASE}"));
    }
    let kills = safe_steps(&|dir| view.monster_at(view.you + dir).is_some());
    let advice = match stairs {
        _ if !kills.is_empty() => format!("{kills} step onto the monster to kill it"),
        Some(stairs) => stairs.into(),
        None if is_safe(view.you) => "{rest} wait for it to come  {moves} move".into(),
        None => match safe_steps(&|_| true) {
            escapes if escapes.is_empty() => "{moves} no move is safe: take a chance".into(),
            escapes => format!("{escapes} step out of reach"),
        },
    };
    format!("{advice}  {ON_GUARD}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::scene::{Scene, USUAL};

    #[track_caller]
    fn advises(speed: u8, drawing: &str, advice: &str) {
        let keys = keys(&Scene { drawing, speed, ..USUAL }.start().view(), false);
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
