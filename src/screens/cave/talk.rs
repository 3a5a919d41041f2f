//! Carries out a typed command and words the reply, for both line mode and the screen.

use super::typed::{self, Typed};
use crate::cave::list;
use crate::game::{CaveAction, CaveGame, CaveView, Ending, Event, Game, Refusal};
use crate::history::{Mark, Session};
use crate::screens::{hint, words};

pub const PROMPT: &str = "Your move: ";

/// The answer to one typed line.
#[derive(Default)]
pub struct Reply {
    pub lines: Vec<String>,
    pub events: Vec<Event>,
    /// A command that line mode and the screen each answer in their own way.
    pub left_over: Option<Typed>,
}

pub fn reply(line: &str, session: &mut Session<CaveGame>) -> Reply {
    match typed::parse(line) {
        Err(mistake) => {
            say(vec![words::refusal(&Refusal::NotNextDoor).into(), mistake.to_string()])
        }
        Ok(Typed::Act(action)) => act(&action, session),
        Ok(Typed::Undo) if session.undo() => say(after_undo(session.known())),
        Ok(Typed::Undo) => say(vec!["There is no move to undo. Please retry".into()]),
        Ok(Typed::Cheat) => say(vec![cheat(session.reveal(Mark::Cheat))]),
        Ok(Typed::Hint(_)) if session.progress().ending.is_some() => {
            say(vec![words::refusal(&Refusal::GameOver).into()])
        }
        Ok(Typed::Hint(step)) => {
            session.mark(Mark::Hint);
            say(hint::for_the_cave(session.known(), step))
        }
        Ok(other) => Reply { left_over: Some(other), ..Reply::default() },
    }
}

fn say(lines: Vec<String>) -> Reply {
    Reply { lines, ..Reply::default() }
}

fn act(action: &CaveAction, session: &mut Session<CaveGame>) -> Reply {
    let events = match session.act(action) {
        Ok(events) => events,
        Err(refusal) => return say(vec![words::refusal(&refusal).into()]),
    };
    let ending = session.progress().ending;
    let mut lines = Vec::new();
    for event in &events {
        // The assignment's transcript goes straight from the winning shot to the win.
        let is_straight_flight = matches!(event, Event::ArrowFlew { ricochet: None, .. });
        if !(is_straight_flight && ending == Some(Ending::Whomped)) {
            lines.extend(words::event(event));
        }
    }
    match ending {
        Some(ending) => lines.push(words::ending(ending)),
        None => {
            if events.iter().any(|event| matches!(event, Event::ArrowLanded { in_pit: true, .. })) {
                lines.push("The hunt can no longer be won. U takes the shot back.".into());
            }
            lines.extend(situation(session.known()));
        }
    }
    Reply { lines, events, left_over: None }
}

/// The lines before each prompt: where you are, and what you sense there.
pub fn situation(view: CaveView) -> Vec<String> {
    let (here, warnings) = (view.notes.here(), view.notes.warnings_here());
    let tunnels = list(view.notes.map().tunnels(here).iter().copied());
    let mut lines =
        vec![format!("{}. You are in room {here}. Tunnels lead to {tunnels}", view.move_number)];
    if !warnings.is_quiet() {
        lines.push(format!("There is: {}", warnings.words().join(" ")));
    }
    lines
}

pub fn after_undo(view: CaveView) -> Vec<String> {
    [vec!["Your last move is undone.".into()], situation(view)].concat()
}

fn cheat(game: &CaveGame) -> String {
    let (view, hazards) = (game.known(), game.reveal());
    let arrow = view.arrow.map_or("held".into(), |room| room.to_string());
    let (pits, bats) = (list(hazards.pits.iter()), list(hazards.bats.iter()));
    let (number, wumpus) = (view.move_number, hazards.wumpus);
    format!("Cheat: move {number}, Wumpus {wumpus}, pits {pits}, bats {bats}, arrow {arrow}")
}
