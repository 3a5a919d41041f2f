//! The event queue as a table: who acts next, at which tick and at what speed.

use super::map::HIGHLIGHT;
use crate::events::trace::{Figure, Moment, Name, Pace, Place};
use crate::events::{Actor, Tick, delay};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::text;
use crate::ui::page::Page;
use crate::ui::panels::Panel;
use crate::ui::words;
use std::collections::BTreeMap;

const LEGEND: &str = "\
The earliest tick goes first, and you win ties. After its turn, an actor of
speed s waits 1000 / s ticks. Moves counts its turns before your next one.";
const HEADINGS: [&str; 6] = ["Tick", "Who", "Speed", "Waits", "Moves", "Where"];

/// The appointments in order. While the game waits for your move you come first, and then the
/// beasts that will answer it.
fn appointments(moment: &Moment) -> Vec<(Tick, &Figure)> {
    let mut appointments = Vec::new();
    if moment.due(Actor::You).is_none() && !moment.is_last_turn {
        for figure in &moment.figures {
            if figure.actor == Actor::You || figure.pace == Pace::AfterYou {
                appointments.push((moment.tick, figure));
            }
        }
    }
    let figures = BTreeMap::from_iter(moment.figures.iter().map(|figure| (figure.actor, figure)));
    for (due, actor) in &moment.queue {
        // The dead leave their last appointment behind, and it is passed over.
        if let Some(figure) = figures.get(actor) {
            appointments.push((*due, *figure));
        }
    }
    appointments
}

/// The tick of your next turn, after the one that you are taking if you are.
fn your_next_turn(moment: &Moment) -> Tick {
    match (moment.due(Actor::You), moment.named(Name::You).map(|you| you.pace)) {
        (Some(due), _) if due > moment.tick => due,
        (None, Some(Pace::Speed(speed))) => moment.tick + delay(speed),
        _ => moment.tick,
    }
}

/// The headings, and then a row for each appointment. Only the first `columns` are filled.
fn table(moment: &Moment, followed: Option<Name>, columns: usize) -> Vec<String> {
    let (yours, you) = (your_next_turn(moment), moment.cell_of(Name::You));
    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    for (due, figure) in appointments(moment) {
        let mut row = vec![due.to_string(), figure.name.to_string()];
        row.extend(match figure.pace {
            Pace::Speed(speed) if figure.actor == Actor::You => {
                [speed.to_string(), delay(speed).to_string(), "-".into()]
            }
            Pace::Speed(speed) => {
                let moves = yours.saturating_sub(due).div_ceil(delay(speed));
                [speed.to_string(), delay(speed).to_string(), moves.to_string()]
            }
            Pace::AfterYou | Pace::Asleep => ["-", "-", "1"].map(String::from),
        });
        let place = match (figure.place, you) {
            (Place::Cell(pos), Some(you)) => words::offset(you, pos),
            (Place::Cell(pos), None) => pos.to_string(),
            (Place::Room(index), _) => format!("room {}", index + 1),
        };
        row.push(if followed == Some(figure.name) { place + " (followed)" } else { place });
        rows.push(row);
    }
    for row in &mut rows {
        row.truncate(columns);
    }
    text::columns(&rows, usize::MAX)
}

/// Sentences on those who have no appointment now, and how they get one.
fn others(moment: &Moment) -> Vec<String> {
    let mut sentences = Vec::new();
    for (pace, rule) in [
        (Pace::AfterYou, "After each move of yours, in this order if you rest"),
        (Pace::Asleep, "When woken"),
    ] {
        let is_waiting =
            |figure: &&Figure| figure.pace == pace && moment.due(figure.actor).is_none();
        let names = moment.figures.iter().filter(is_waiting).map(|figure| figure.name);
        let names = text::joined(names, ", ");
        if !names.is_empty() {
            sentences.push(format!("{rule}: {names}."));
        }
    }
    sentences
}

pub fn page(moment: &Moment, followed: Option<Name>) -> Page {
    let mut lines = Vec::from_iter(LEGEND.lines().map(String::from));
    lines.push(String::new());
    lines.extend(table(moment, followed, HEADINGS.len()));
    let others = others(moment);
    if !others.is_empty() {
        lines.extend(
            ["", "These have no speed. This is when they get an appointment:"].map(String::from),
        );
        lines.extend(others);
    }
    Page::new(format!("The event queue at tick {}", moment.tick), lines)
}

/// The panel leaves out where everyone is, which the level shows. `marked` is highlighted.
pub fn panel(moment: &Moment, marked: Option<Name>) -> Panel<'_> {
    let draw = move |frame: &mut Frame| {
        let mut lines = table(moment, None, HEADINGS.len() - 1);
        for sentence in others(moment) {
            lines.extend(text::wrap(&sentence, frame.size().0 as usize));
        }
        let nth = appointments(moment).iter().position(|(_, figure)| Some(figure.name) == marked);
        for (y, line) in (0..frame.size().1).zip(&lines) {
            let is_marked = nth.is_some_and(|nth| nth + 1 == y as usize);
            frame.write(Pos::new(0, y), line, if is_marked { HIGHLIGHT } else { Style::PLAIN });
        }
    };
    Panel { heading: "Event queue", least_width: 30, rows: 3..=16, draw: Box::new(draw) }
}
