//! Looking one move ahead in a fight, which is how the beasts' steps are learnt.

use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;

use super::{narrator, scenery};
use crate::game::Move;
use crate::games::hunt::rules::{Deed, Hunt, HuntView};
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::ui::commands::Command;
use crate::ui::walk::{self, Camera, Guide};
use crate::ui::words::{ALL_MOVES, placeholder};

/// Shows the room as it would be after a move, until that is made or dropped.
#[derive(Default)]
pub struct Preview(Option<Deed>);

impl Mode<Hunt> for Preview {
    fn handle(
        &mut self,
        input: &Input,
        _: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        self.0 = Some(Deed::Move(match (command, self.0.take()) {
            (Some(Command::Move(dir)), _) => Move::Step(dir),
            (Some(Command::Rest), _) => Move::Rest,
            (Some(Command::Confirm), Some(deed)) => return Reply::Act(deed.into()),
            _ => return Reply::Close,
        }));
        Reply::Stay
    }

    fn caption(&self, view: &HuntView, _: &Camera, cx: &Context) -> Caption {
        let keys =
            format!("{ALL_MOVES}/{{rest}} preview  {{confirm}} make this move  {{cancel}} back");
        let caption = Caption::new(cx.fill(&self.prompt(view)), keys);
        caption.labelled(" PREVIEW ").with_note(narrator::beast_rules(view))
    }

    fn draw(&self, view: &HuntView, camera: &Camera, _: &Context, frame: &mut Frame) {
        if let Some(after) = self.0.as_ref().and_then(|deed| view.after(deed)) {
            walk::clear_level(frame);
            scenery::draw_cave(&after, camera, frame);
        }
    }
}

impl Preview {
    fn prompt(&self, view: &HuntView) -> String {
        let Some(ref deed @ Deed::Move(action)) = self.0 else {
            return "Which move? You will see what the beasts would do, and no turn passes.".into();
        };
        let key = placeholder(action);
        match (action, view.killer(deed)) {
            (_, Some(beast)) => {
                format!("After {key}, and {} would have hit you.", view.name(&beast))
            }
            (Move::Step(dir), _) if !view.cells.tile(view.cells.you + dir).is_open() => {
                "Rock is in the way.".into()
            }
            _ if view.tactic_for(deed).is_none() => format!("{key} would leave the fight."),
            _ => format!("After {key}, the room would look like this."),
        }
    }
}
