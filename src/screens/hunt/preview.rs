//! Looking one move ahead in a fight, which is how the beasts' steps are learnt.

use super::dialog::{Caption, Dialog, Upshot};
use super::narrator;
use crate::game::Move;
use crate::game::hunt::{Deed, HuntView};
use crate::io::commands::Command;
use crate::io::key::Input;
use crate::screens::walk::Guide;
use crate::screens::words::{ALL_MOVES, placeholder};

/// Shows the room as it would be after a move, until that is made or dropped.
#[derive(Default)]
pub struct Preview(Option<Deed>);

impl Dialog for Preview {
    fn answer(&mut self, _: &Input, command: Option<Command>, _: &HuntView) -> Upshot {
        self.0 = Some(Deed::Move(match (command, self.0.take()) {
            (Some(Command::Move(dir)), _) => Move::Step(dir),
            (Some(Command::Rest), _) => Move::Rest,
            (Some(Command::Confirm), Some(deed)) => return Upshot::Act(deed.into(), None),
            _ => return Upshot::Close,
        }));
        Upshot::Stay
    }

    fn caption(&self, view: &HuntView, _: bool) -> Caption {
        let keys =
            format!("{ALL_MOVES}/{{rest}} preview  {{confirm}} make this move  {{cancel}} back");
        let (note, foreseen) = (narrator::beast_rules(view), self.0.clone());
        let (prompt, label) = (self.prompt(view), Some(" PREVIEW "));
        Caption { prompt, keys, label, note, foreseen, focus: None }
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
