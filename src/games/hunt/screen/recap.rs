//! After a hunt: the clue that would have saved you, and how each cave went.

use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Notes, Room};
use crate::game::{Ending, Game, Move};
use crate::games::hunt::rules::{Action, CaveLog, Hunt, Rank, SCORING};
use crate::text::{self, joined};
use crate::ui::hint::{self, HintSteps, Tense};
use crate::ui::words::percent;

/// What there was to learn from a death, from what you knew at the time.
pub fn lesson(game: &Hunt) -> Option<String> {
    let (choice, room) = (game.last_choice()?, game.known().here());
    Some(match (game.progress().ending?, &choice.action) {
        (Ending::Fell, _) => walked_into(Hazard::Pit, room, &choice.notes),
        (Ending::Eaten, Action::Move(Move::Step(_))) => {
            walked_into(Hazard::Wumpus, room, &choice.notes)
        }
        (Ending::Eaten, _) if game.known().rules.follows_noise => "Your shot was a guess, and it \
            missed. Three times in four he then follows the noise to you. Shoot only through every \
            room where he can be."
            .into(),
        (Ending::Eaten, _) => format!(
            "The clue was the smell in room {room}: he was next door, and any shot that does not \
             kill him wakes him. From a room with no smell, he could not have reached you."
        ),
        (Ending::Slain(_), _) if choice.had_way_out => "The clue was the warning that you \
            overruled: that monster was next to you, and another key was safe."
            .into(),
        (Ending::Slain(_), _) => "Two monsters were next to you at once, and you could deal with \
            only one. Back into a tunnel as soon as a pair wakes, and leave none behind you."
            .into(),
        (Ending::Mauled(beast), _) => format!(
            "You ended a move on a cell that the {} had marked. {}",
            if beast.is_the_wumpus() { "Wumpus" } else { beast.as_str() },
            if choice.had_way_out {
                "Another move was safe."
            } else if game.known().rules.fights.shots_startle {
                "You were cornered, and only a shot makes every beast lose its turn."
            } else {
                "You were cornered, so the mistake came earlier. A preview shows where a move leads."
            }
        ),
        (Ending::LampOut, _) => "Each cave and each missed shot burns oil. A shot through every \
            room where he can be cannot miss."
            .into(),
        _ => return None,
    })
}

/// The hint that you would have been given with these notes.
fn missed(notes: &Notes) -> HintSteps {
    hint::steps(notes, &Adviser::new(notes, None).with_miss_cost(0.0), Tense::Past)
}

fn walked_into(hazard: Hazard, room: Room, notes: &Notes) -> String {
    let clue = hint::warnings_pointing_to(notes, room, hazard);
    let Advice { goal, room: better, .. } = missed(notes).advice;
    let instead = match goal {
        Intent::CertainShot(_) => format!("A shot from room {better} could not have missed."),
        Intent::Explore => format!("Room {better} was provably safe, and had more to tell."),
        _ => "Nothing was safe any more but the stairs.".into(),
    };
    let (name, chance) = (hazard.name(), percent(notes.odds().of(hazard)[room]));
    format!("The clue was {clue}: the chance of {name} in room {room} was {chance}. {instead}")
}

pub fn recap(game: &Hunt) -> Vec<String> {
    let table = table(&game.cave_logs());
    let next = Rank::after_a_win_at(game.known().rules.name());
    let next = next.filter(|_| game.progress().ending.is_some_and(Ending::is_win));
    let advice = next
        .map(|rank| format!("Next, try the {0} rank: T, or `whomp hunt --rank {0}`.", rank.name()));
    let mut lines = Vec::new();
    if let Some(opening) = lesson(game).or(advice) {
        lines.extend([opening, String::new()]);
    }
    lines.extend(table);
    lines.extend(missed_chain(game));
    lines
}

/// After a step or a shot that the clues did not back, the reasoning that a hint would have given.
fn missed_chain(game: &Hunt) -> Vec<String> {
    let was_a_guess =
        matches!(game.progress().ending, Some(Ending::Fell | Ending::Eaten | Ending::LampOut));
    let Some(choice) = game.last_choice().filter(|_| was_a_guess) else { return Vec::new() };
    let chain = missed(&choice.notes).chain.into_iter().map(|line| format!("  {line}"));
    [String::new(), "What the clues showed:".into()].into_iter().chain(chain).collect()
}

/// A row for each cave. A hunt with a par in fights is scored by that, and any other by its turns.
fn table(logs: &[CaveLog]) -> Vec<String> {
    let is_scored = logs.iter().any(|log| log.scorecard().is_some());
    let heading = if is_scored {
        ["Cave", "Rooms (par)", "Thinks (par)", "Guesses", "Fights (par)", "Blows", "Over par"]
    } else {
        ["Cave", "Rooms (par)", "Thinks (par)", "Guesses", "Shots (par)", "Blows", "Turns"]
    };
    let mut rows = vec![heading.map(String::from).to_vec()];
    rows.extend(logs.iter().map(row));
    let mut lines = text::columns(&rows, usize::MAX);
    if is_scored {
        lines.push(SCORING.into());
    }
    lines
}

fn row(log: &CaveLog) -> Vec<String> {
    let with_par = |figure: u32, par: Option<u32>| match par {
        Some(par) => format!("{figure} ({par})"),
        None => figure.to_string(),
    };
    let (effort, score) = match log.scorecard() {
        Some(card) => (with_par(card.fights, Some(card.par)), card.over_par),
        None => (with_par(log.shots, log.par.map(|_| 1)), log.turns),
    };
    vec![
        log.number.to_string(),
        with_par(log.rooms as u32, log.par.map(|par| par.rooms as u32)),
        with_par(log.thinks, log.par.map(|par| par.thinks)),
        log.guesses.to_string(),
        effort,
        log.blows.to_string(),
        score.to_string(),
    ]
}

/// The lines to share: how each cave went, without spoiling what was in it.
pub fn share_lines(game: &Hunt) -> Vec<String> {
    let logs = game.cave_logs();
    let cave = |log: &CaveLog| {
        let unwon = if log.number as usize == logs.len() { 'x' } else { '>' };
        let left = if log.whomped { 'W' } else { unwon };
        let (guesses, blows) = (log.guesses.min(3) as usize, log.blows.min(3) as usize);
        let extra = log.scorecard().map_or(0, |card| card.fights.saturating_sub(card.par));
        let extra = "+".repeat(extra.min(3) as usize);
        format!("[{left}{extra}{}{}]", "?".repeat(guesses), "!".repeat(blows))
    };
    let legend = "(W whomped, > fled, + a fight over par, ? guessed, ! hit)";
    vec![joined(logs.iter().map(cave), " "), legend.into()]
}
