//! The questions that only the key for yes answers: a risky deed, and undo.

use super::dialog::{Caption, Dialog, Upshot};
use crate::cave::Room;
use crate::game::hunt::{Deed, Doorway, HuntAction, HuntView, Risk, WUMPUSES};
use crate::io::commands::Command;
use crate::io::key::Input;
use crate::players::travel::Trip;
use crate::screens::walk::Guide;
use crate::screens::{hint, words};

const YES_OR_NO: &str = "{confirm} yes  {cancel} no";

/// Stopped before a risky deed. A trip that it was part of goes on if you insist.
pub struct Stopped {
    pub deed: Deed,
    pub risk: Risk,
    pub trip: Option<Trip>,
}

impl Dialog for Stopped {
    fn answer(&mut self, input: &Input, command: Option<Command>, _: &HuntView) -> Upshot {
        match (input, command) {
            (_, Some(Command::Confirm)) => {
                Upshot::Act(HuntAction { deed: self.deed.clone(), insist: true }, self.trip.take())
            }
            (Input::Key(_), None) => Upshot::Stay,
            _ => Upshot::Leave,
        }
    }

    fn caption(&self, view: &HuntView, teaches: bool) -> Caption {
        let keys = match self.risk.doorway {
            Some(_) => "{confirm} step in  {hint} is it safe?  {map} chart  {moves} turn back",
            None => YES_OR_NO,
        };
        Caption { note: self.note(view, teaches), ..Caption::new(self.prompt(view), keys) }
    }

    fn doubt(&self) -> Option<Room> {
        self.risk.doorway.map(Doorway::room)
    }
}

impl Stopped {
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
    fn note(&self, view: &HuntView, teaches: bool) -> Option<String> {
        if view.fight().is_some() {
            return super::narrator::beast_rules(view);
        }
        if self.risk.monster.is_some() || self.risk.leaves_no_safe_move {
            let keys = view.ways_out().filter(|&it| !view.leaves_no_safe_move(&Deed::Move(it)));
            let keys = words::series(keys.map(words::placeholder), "or");
            return Some(format!("Safe from the monsters: {keys}."));
        }
        self.doubt().filter(|_| teaches).map(|room| hint::verdict(view.notes, room))
    }
}

/// While you live, undo asks first, as its key lies next to one that moves.
pub struct AskingToUndo;

impl Dialog for AskingToUndo {
    fn answer(&mut self, _: &Input, command: Option<Command>, _: &HuntView) -> Upshot {
        if command == Some(Command::Confirm) { Upshot::Undo } else { Upshot::Close }
    }

    fn caption(&self, _: &HuntView, _: bool) -> Caption {
        let prompt = "Take back the last room or shot? {confirm} does, any other key plays on.";
        Caption::new(prompt, YES_OR_NO)
    }
}
