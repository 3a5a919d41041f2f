//! The questions that only the key for yes answers: a risky deed, and undo.

use crate::games::hunt::rules::{Deed, Doorway, Hunt, HuntAction, HuntView, Risk, WUMPUSES};
use crate::io::key::Input;
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::walk::{Camera, Guide};
use crate::ui::{hint, words};

const YES_OR_NO: &str = "{confirm} yes  {cancel} no";

/// Asks before a risky deed.
pub struct ConfirmRisk {
    pub deed: Deed,
    pub risk: Risk,
    /// Whether to say if the room ahead is safe.
    pub gives_answer: bool,
}

impl Mode<Hunt> for ConfirmRisk {
    fn handle(
        &mut self,
        input: &Input,
        _: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        match (input, command) {
            (_, Some(Command::Confirm)) => {
                Reply::Act(HuntAction { deed: self.deed.clone(), insist: true })
            }
            (Input::Key(_), None) => Reply::Stay,
            _ => Reply::Pass,
        }
    }

    fn caption(&self, view: &HuntView, _: &Camera, cx: &Context) -> Caption {
        let keys = match self.risk.doorway {
            Some(_) => "{confirm} step in  {hint} is it safe?  {map} chart  {moves} turn back",
            None => YES_OR_NO,
        };
        Caption::new(cx.fill(&self.prompt(view)), keys).with_note(self.note(view))
    }
}

impl ConfirmRisk {
    fn prompt(&self, view: &HuntView) -> String {
        let Risk { monster, blocked, doorway, .. } = self.risk;
        let harm = if view.rules.is_graded() { "would hit you" } else { "could kill you" };
        words::capitalised(&match (monster, doorway, blocked) {
            (Some(it), Some(door), _) => {
                let (name, room) = (view.name(&it), door.room());
                format!("{name} {harm}, and room {room} may be unsafe. {{confirm}} overrules.")
            }
            (Some(it), None, _) => {
                let (name, way) = (view.name(&it), words::bearing(view.cells.you, it.pos));
                let choice = if view.has_way_out() { "; another key is safe" } else { "" };
                format!("{name}, {way}, {harm}{choice}. {{confirm}} overrules.")
            }
            (_, Some(Doorway::Dug(room)), _) => {
                format!("a dug passage gives no warning of room {room}. {{confirm}} steps in.")
            }
            (_, Some(Doorway::PastWarning(room)), _) => {
                let signs = words::series(view.notes.warnings_here().signs(), "and");
                let into = if view.notes.sensed(room).is_some() { "back into" } else { "into" };
                let here = view.here();
                format!("{signs} in room {here}. Step {into} room {room}? {{confirm}} does.")
            }
            (_, _, Some(it)) => {
                let name = view.name(&it);
                format!("your shield would stop {name}, but only once. {{confirm}} goes on.")
            }
            _ if self.risk.leaves_no_safe_move => {
                // Beasts are certain, and monsters only likely, to close in.
                let would = if view.rules.is_graded() { "would" } else { "might" };
                format!(
                    "after that you {would} have no safe move left. {{confirm}} makes it anyway."
                )
            }
            _ if self.risk.shot_beside_him => {
                "you smell him: woken by the shot, he may come and eat you. {confirm} shoots."
                    .into()
            }
            _ => format!(
                "after these stairs the oil cannot last for all {WUMPUSES} Wumpuses. {{confirm}} takes them."
            ),
        })
    }

    /// Beasts show their own marks, so only the dungeon's monsters need the safe keys spelt out.
    fn note(&self, view: &HuntView) -> Option<String> {
        if view.fight().is_some() {
            return super::narrator::beast_rules(view);
        }
        if self.risk.monster.is_some() || self.risk.leaves_no_safe_move {
            let keys = view.ways_out().filter(|&it| !view.leaves_no_safe_move(&Deed::Move(it)));
            let keys = words::series(keys.map(words::placeholder), "or");
            return Some(format!("Safe from the monsters: {keys}."));
        }
        let room = self.risk.doorway.map(Doorway::room).filter(|_| self.gives_answer)?;
        Some(hint::verdict(view.notes, room))
    }
}

/// While you live, undo asks first, as its key lies next to one that moves.
pub struct ConfirmUndo;

impl Mode<Hunt> for ConfirmUndo {
    fn handle(
        &mut self,
        input: &Input,
        _: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        if command == Some(Command::Confirm) { Reply::Undo } else { Reply::Close }
    }

    fn caption(&self, _: &HuntView, _: &Camera, cx: &Context) -> Caption {
        let prompt = "Take back the last room or shot? {confirm} does, any other key plays on.";
        Caption::new(cx.fill(prompt), YES_OR_NO)
    }
}
