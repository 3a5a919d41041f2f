//! The cursor that describes cells and picks where to travel, close up or on the whole-level map.

use super::paint::Overview;
use crate::dungeon::Tile;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::io::commands::Command;
use crate::players::route::{Goal, room_centres};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Describe,
    Travel,
    /// Travel, from the whole-level map.
    Map,
}

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub purpose: Purpose,
    pub at: Pos,
}

pub enum Outcome {
    Stay,
    Close,
    Go(Goal),
}

impl Cursor {
    pub fn obey(&mut self, command: Command, view: &View) -> Outcome {
        match (command, self.purpose) {
            (Command::Cancel, _)
            | (Command::Describe, Purpose::Describe)
            | (Command::Map, Purpose::Map) => return Outcome::Close,
            (Command::Move(dir), _) => self.shift(dir, view),
            (Command::Confirm, Purpose::Describe) => {
                let mut stairs: Vec<Pos> = view.map.find_all(Tile::is_stairs).collect();
                stairs.sort_by_key(|pos| pos.squared_distance(view.you));
                stairs.retain(|&pos| view.monster_at(pos).is_none());
                self.jump_among(
                    view.nearest_first().iter().map(|it| it.pos).chain(stairs).collect(),
                );
            }
            (Command::Confirm | Command::Travel, _) => return Outcome::Go(Goal::Cell(self.at)),
            (Command::Descend, _) => return Outcome::Go(Goal::Stairs(Tile::Down)),
            (Command::Ascend, _) => return Outcome::Go(Goal::Stairs(Tile::Up)),
            (Command::Rest, _) => self.jump_among(room_centres(view)),
            (Command::Map, _) => self.purpose = Purpose::Map,
            (Command::Describe, _) => self.purpose = Purpose::Describe,
            _ => {}
        }
        Outcome::Stay
    }

    fn shift(&mut self, dir: Dir, view: &View) {
        let next = match self.purpose {
            Purpose::Map => {
                let overview = Overview::of(view.map);
                overview.best_cell(view, overview.on_screen(self.at) + dir)
            }
            _ => self.at + dir,
        };
        if view.map.area().contains(next) {
            self.at = next;
        }
    }

    fn jump_among(&mut self, places: Vec<Pos>) {
        let next =
            places.iter().position(|&pos| pos == self.at).map_or(0, |at| (at + 1) % places.len());
        self.at = places.get(next).copied().unwrap_or(self.at);
    }

    pub fn label(&self) -> &'static str {
        match self.purpose {
            Purpose::Describe => " CURSOR ",
            Purpose::Travel => " TRAVEL ",
            Purpose::Map => " MAP ",
        }
    }

    pub fn keys(&self) -> &'static str {
        match self.purpose {
            Purpose::Describe => {
                "{moves} move  {confirm} next monster or stairs  {travel} travel there  {cancel} back"
            }
            _ => {
                "{moves} move  {rest} next room  {confirm} go there  {ascend}{descend} go to stairs  {cancel} back"
            }
        }
    }
}
