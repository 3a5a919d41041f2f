//! The cursor that describes cells and picks where to travel, close up or on the whole-level map.

use super::camera::{Camera, PANE};
use super::guide::{Guide, describe};
use super::mode::{Mode, Next};
use super::overview::Overview;
use crate::dungeon::Tile;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::io::commands::Command;
use crate::players::route::{Goal, room_centres};
use crate::screens::screen::Context;

/// What the cursor was opened for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Describe,
    Travel,
    /// Travel, from the whole-level map.
    Map,
}

/// The mode in which keys move a cursor over the level.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub purpose: Purpose,
    pub at: Pos,
}

impl Mode for Cursor {
    fn obey(&mut self, command: Command, view: &View, camera: &mut Camera) -> Next {
        match (command, self.purpose) {
            (Command::Cancel, _)
            | (Command::Describe, Purpose::Describe)
            | (Command::Map, Purpose::Map) => return Next::Recentre,
            (Command::Move(dir), _) => self.shift(dir, view),
            (Command::Confirm, Purpose::Describe) => {
                let mut stairs: Vec<Pos> = view.map.find_all(Tile::is_stairs).collect();
                stairs.sort_by_key(|pos| pos.squared_distance(view.you));
                stairs.retain(|&pos| view.monster_at(pos).is_none());
                self.jump_among(
                    view.nearest_first().iter().map(|it| it.pos).chain(stairs).collect(),
                );
            }
            (Command::Confirm | Command::Travel, _) => return Next::Go(Goal::Cell(self.at)),
            (Command::Descend, _) => return Next::Go(Goal::Stairs(Tile::Down)),
            (Command::Ascend, _) => return Next::Go(Goal::Stairs(Tile::Up)),
            (Command::Rest, _) => self.jump_among(room_centres(view)),
            (Command::Map, _) => self.purpose = Purpose::Map,
            (Command::Describe, _) => self.purpose = Purpose::Describe,
            _ => {}
        }
        camera.follow(self.at);
        Next::Stay
    }

    fn prompt(&self, guide: &dyn Guide, _: &Camera, _: &Context) -> Option<String> {
        Some(describe(guide, self.at))
    }

    fn keys(&self) -> &'static str {
        match self.purpose {
            Purpose::Describe => {
                "{moves} move  {confirm} next monster or stairs  {travel} travel there  {cancel} back"
            }
            _ => {
                "{moves} move  {rest} next room  {confirm} go there  {ascend}{descend} go to stairs  {cancel} back"
            }
        }
    }

    fn label(&self) -> Option<&'static str> {
        Some(match self.purpose {
            Purpose::Describe => " CURSOR ",
            Purpose::Travel => " TRAVEL ",
            Purpose::Map => " MAP ",
        })
    }

    fn cursor(&mut self) -> Option<&mut Pos> {
        Some(&mut self.at)
    }

    fn focus(&self) -> Option<Pos> {
        Some(self.at)
    }

    fn shows_whole_level(&self) -> bool {
        self.purpose == Purpose::Map
    }
}

impl Cursor {
    fn shift(&mut self, dir: Dir, view: &View) {
        let next = match self.purpose {
            Purpose::Map => {
                let overview = Overview::of(view.map, PANE);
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
}
