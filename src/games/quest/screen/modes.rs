//! The quest's modes other than its menus: aiming, teleporting, and pausing a held key.

use super::{describe, hints, messages};
use crate::games::quest::items::Pocket;
use crate::games::quest::rules::{Action, Missile, Quest, View};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::status::ALARM;
use crate::ui::walk::{Camera, Cursor, Guide};

/// Starts to aim what is in `pocket`, or says why it cannot be fired. The cursor starts `at` the
/// given cell, or else on the nearest monster.
pub fn aim(pocket: Pocket, at: Option<Pos>, view: &View, keymap: &Keymap) -> Reply<Quest> {
    let Some(item) = view.hero.inventory.in_pocket(pocket) else { return Reply::Close };
    let missile = match view.missile(&item) {
        Ok(missile) => missile,
        Err(refusal) => return Reply::Say(messages::refusal(&refusal, view, keymap)),
    };
    let (name, damage) = (describe::object(&item, view), describe::range(missile.damage()));
    let question = format!("Fire {name} where? {damage} damage, {} left.", item.shots());
    let at = at.or(hints::target(view).map(|foe| foe.seen.pos)).unwrap_or(view.cells.you);
    Reply::open(Aim {
        pocket,
        missile,
        question,
        cursor: Cursor::new(at, view.cells.map.interior()),
    })
}

/// Picks the cell to fire a missile at.
struct Aim {
    pocket: Pocket,
    missile: Missile,
    question: String,
    cursor: Cursor,
}

impl Mode<Quest> for Aim {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        match cx.command(input) {
            Some(Command::Aim) => {
                camera.centre_on(view.cells.you);
                return Reply::Act(Action::Fire(self.pocket, self.cursor.at));
            }
            Some(Command::Cancel) => {
                camera.centre_on(view.cells.you);
                return Reply::Close;
            }
            Some(Command::Rest) => {
                let pockets: Vec<Pocket> = view.missiles().map(|(pocket, _)| pocket).collect();
                let next = pockets.iter().find(|&&pocket| pocket > self.pocket).or(pockets.first());
                if let Some(&pocket) = next {
                    return aim(pocket, Some(self.cursor.at), view, &cx.settings.keymap);
                }
            }
            Some(Command::Confirm) => {
                let monsters: Vec<Pos> =
                    view.cells.nearest_first().iter().map(|monster| monster.pos).collect();
                self.cursor.jump_among(&monsters, camera);
            }
            _ => self.cursor.steer(input, camera, cx),
        }
        Reply::Stay
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let keys =
            "{aim} fire  {confirm} next monster  {moves} move  {rest} other missile  {cancel} back";
        Caption::new(&self.question, keys).labelled(" AIM ")
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        let area = self.missile.area(self.cursor.at);
        for at in area.cells().filter_map(|cell| camera.on_screen(cell)) {
            frame.restyle(at, Style::reverse);
        }
        let mut lines = Vec::new();
        if area.contains(view.cells.you) && matches!(self.missile, Missile::Ball(_)) {
            lines.push(Line::of(" The ball would hurt you too ", ALARM));
        }
        lines.extend(view.card(self.cursor.at).into_iter().take(2));
        frame.cursor = camera.on_screen(self.cursor.at);
        card::draw_clear_of_cursor(&lines, frame);
    }
}

/// Picks the cell to teleport to.
pub struct Teleport(Cursor);

impl Teleport {
    pub fn new(view: &View) -> Self {
        Self(Cursor::new(view.cells.you, view.cells.map.interior()))
    }
}

impl Mode<Quest> for Teleport {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        let reply = match cx.command(input) {
            Some(Command::Teleport | Command::Confirm) if self.0.at != view.cells.you => {
                Reply::Act(Action::Teleport(Some(self.0.at)))
            }
            Some(Command::Anywhere) => Reply::Act(Action::Teleport(None)),
            Some(Command::Teleport | Command::Confirm | Command::Cancel) => Reply::Close,
            _ => {
                self.0.steer(input, camera, cx);
                return Reply::Stay;
            }
        };
        camera.centre_on(view.cells.you);
        reply
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let keys = "{moves} move  {teleport} go there  {anywhere} go anywhere  {cancel} back";
        Caption::new("Teleport where? That marks your score.", keys).labelled(" TELEPORT ")
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        frame.cursor = camera.on_screen(self.0.at);
        card::draw_clear_of_cursor(&view.card(self.0.at), frame);
    }
}

/// The key that has just led you into danger may be held down, so it does nothing until another
/// has been pressed.
pub struct HeldKeyIgnored(pub Key);

impl Mode<Quest> for HeldKeyIgnored {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, _: &mut Context) -> Reply<Quest> {
        if *input == Input::Key(self.0) { Reply::Stay } else { Reply::Pass }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        Caption::default()
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        let notice = format!(
            " Danger! {} is paused, in case it is held down. Any other key goes on. ",
            self.0
        );
        card::draw_clear_of_cursor(&[Line::of(notice, ALARM)], frame);
    }
}
