//! The modes that every walking game has, and the cursor that they and the games' own modes use.

use super::OnFoot;
use super::camera::Camera;
use super::level::{Overview, clear_level, describe};
use crate::dungeon::Tile;
use crate::game::View;
use crate::grid::{Pos, Rect};
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::travel::route::{Goal, room_centres};
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::{card, words};

/// Points at one cell of the level. The camera follows it.
pub struct Cursor {
    pub at: Pos,
    /// The cells that it may point at.
    bounds: Rect,
}

impl Cursor {
    pub fn new(at: Pos, bounds: Rect) -> Self {
        Self { at, bounds }
    }

    /// Obeys a direction key or a click, and ignores any other input.
    pub fn steer(&mut self, input: &Input, camera: &mut Camera, cx: &Context) {
        if let Some(Command::Move(dir)) = cx.command(input) {
            self.move_to(self.at + dir, camera);
        } else if let Input::Click { at, .. } = *input {
            // The camera stays, so that the cell stays under the mouse.
            self.at =
                camera.cell_at(at).filter(|&cell| self.bounds.contains(cell)).unwrap_or(self.at);
        }
    }

    /// Goes to the place after the one that it is on, or else to the first.
    pub fn jump_among(&mut self, places: &[Pos], camera: &mut Camera) {
        let current = places.iter().position(|&place| place == self.at);
        let next = current.map_or(0, |index| (index + 1) % places.len());
        if let Some(&place) = places.get(next) {
            self.move_to(place, camera);
        }
    }

    fn move_to(&mut self, cell: Pos, camera: &mut Camera) {
        if self.bounds.contains(cell) {
            self.at = cell;
            camera.follow(cell);
        }
    }
}

/// What the player is browsing the level for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Describe,
    Travel,
    /// Travel, from the map of the whole level.
    Map,
}

/// The mode in which a cursor describes cells and picks where to travel.
pub struct Browse {
    purpose: Purpose,
    cursor: Cursor,
}

impl Browse {
    pub fn new(purpose: Purpose, view: &View) -> Self {
        Self { purpose, cursor: Cursor::new(view.you, view.map.area()) }
    }

    /// The cell that a place on the screen shows.
    fn cell_at(&self, place: Pos, view: &View, camera: &Camera) -> Option<Pos> {
        if self.purpose == Purpose::Map && camera.pane().contains(place) {
            Some(Overview::of(view.map, camera.pane()).best_cell(view, place))
        } else {
            camera.cell_at(place)
        }
    }
}

/// The monsters and then the stairs, each nearest first.
fn things_to_describe(view: &View) -> Vec<Pos> {
    let mut stairs: Vec<Pos> = view.map.find_all(Tile::is_stairs).collect();
    stairs.sort_by_key(|pos| pos.squared_distance(view.you));
    stairs.retain(|&pos| view.monster_at(pos).is_none());
    view.nearest_first().iter().map(|monster| monster.pos).chain(stairs).collect()
}

impl<G: OnFoot> Mode<G> for Browse {
    fn handle(
        &mut self,
        input: &Input,
        known: &G::Known<'_>,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<G> {
        let view = G::guide(known).cells();
        if let Input::Click { at, is_left } = *input {
            match self.cell_at(at, view, camera) {
                Some(cell) if is_left => return Reply::Travel(Goal::Cell(cell)),
                Some(cell) if self.purpose == Purpose::Map => self.cursor.move_to(cell, camera),
                _ => self.cursor.steer(input, camera, cx),
            }
        }
        let Some(command) = cx.command(input) else { return Reply::Stay };
        match (command, self.purpose) {
            (Command::Cancel, _)
            | (Command::Describe, Purpose::Describe)
            | (Command::Map, Purpose::Map) => {
                camera.centre_on(view.you);
                return Reply::Close;
            }
            (Command::Move(dir), Purpose::Map) => {
                let overview = Overview::of(view.map, camera.pane());
                let place = overview.on_screen(self.cursor.at) + dir;
                self.cursor.move_to(overview.best_cell(view, place), camera);
            }
            (Command::Confirm, Purpose::Describe) => {
                self.cursor.jump_among(&things_to_describe(view), camera);
            }
            (Command::Confirm | Command::Travel, _) => {
                return Reply::Travel(Goal::Cell(self.cursor.at));
            }
            (Command::Descend, _) => return Reply::Travel(Goal::Stairs(Tile::Down)),
            (Command::Ascend, _) => return Reply::Travel(Goal::Stairs(Tile::Up)),
            (Command::Rest, _) => self.cursor.jump_among(&room_centres(view), camera),
            (Command::Map, _) => self.purpose = Purpose::Map,
            (Command::Describe, _) => self.purpose = Purpose::Describe,
            _ => self.cursor.steer(input, camera, cx),
        }
        Reply::Stay
    }

    fn caption(&self, known: &G::Known<'_>, _: &Camera, _: &Context) -> Caption {
        const DESCRIBE_KEYS: &str =
            "{moves} move  {confirm} next monster or stairs  {travel} travel there  {cancel} back";
        const TRAVEL_KEYS: &str = "{moves} move  {rest} next room  {confirm} go there  \
            {ascend}{descend} go to stairs  {cancel} back";
        let (label, keys) = match self.purpose {
            Purpose::Describe => (" CURSOR ", DESCRIBE_KEYS),
            Purpose::Travel => (" TRAVEL ", TRAVEL_KEYS),
            Purpose::Map => (" MAP ", TRAVEL_KEYS),
        };
        Caption::new(describe(G::guide(known), self.cursor.at), keys).labelled(label)
    }

    fn draw(&self, known: &G::Known<'_>, camera: &Camera, _: &Context, frame: &mut Frame) {
        let guide = G::guide(known);
        if self.purpose == Purpose::Map {
            let overview = Overview::of(guide.cells().map, camera.pane());
            clear_level(frame);
            overview.draw(guide, frame);
            frame.cursor = Some(overview.on_screen(self.cursor.at));
        } else {
            frame.cursor = camera.on_screen(self.cursor.at);
            card::draw_clear_of_cursor(&guide.card(self.cursor.at), frame);
        }
    }
}

/// The assignment's look mode: keys move the view, and nothing moves you.
pub struct Look;

impl<G: OnFoot> Mode<G> for Look {
    fn handle(
        &mut self,
        input: &Input,
        known: &G::Known<'_>,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<G> {
        let guide = G::guide(known);
        if let Input::Click { at, .. } = *input {
            if let Some(cell) = camera.cell_at(at) {
                cx.messages.say(describe(guide, cell));
            }
        }
        match cx.command(input) {
            Some(Command::Move(dir)) if dir.is_straight() => camera.pan(dir),
            Some(Command::Cancel) => {
                camera.centre_on(guide.cells().you);
                return Reply::Close;
            }
            _ => {}
        }
        Reply::Stay
    }

    fn caption(&self, known: &G::Known<'_>, camera: &Camera, cx: &Context) -> Caption {
        let middle = words::offset(G::guide(known).cells().you, camera.area().centre());
        let prompt = format!("Look mode: the view is centred {middle}. {{cancel}} goes back.");
        let keys = "{moves} move the view  {monsters} monsters  {cancel} back to control mode";
        let mut caption = Caption::new(cx.fill(&prompt), keys).labelled(" LOOK ");
        // A click's description is a message, and needs the top row.
        if cx.settings.mouse && !cx.messages.is_blank() {
            caption.prompt = None;
        }
        caption
    }
}

/// Waits for the direction of a run.
pub struct WhereToRun;

impl<G: OnFoot> Mode<G> for WhereToRun {
    fn handle(
        &mut self,
        input: &Input,
        _: &G::Known<'_>,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<G> {
        match (input, cx.command(input)) {
            (_, Some(Command::Move(dir))) => Reply::Run(dir),
            (_, Some(_)) => Reply::Close,
            (Input::Click { .. }, None) => Reply::Pass,
            (_, None) => Reply::Stay,
        }
    }

    fn caption(&self, _: &G::Known<'_>, _: &Camera, _: &Context) -> Caption {
        Caption::new("Run which way?", "{moves} run that way  {cancel} stay")
    }
}
