//! The hunt's hint: what to do next, why, and which keys do it.
//!
//! A key is written as its command in braces, such as `{map}`, and the keymap fills it in.

use super::fight;
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Room, Rooms};
use crate::game::Move;
use crate::games::hunt::classic;
use crate::games::hunt::rules::{PencilMark, View};
use crate::ui::card;
use crate::ui::hint::{self, HintSteps, Tense};
use crate::ui::page::Page;
use crate::ui::screen::Context;
use crate::ui::words::placeholder;

/// A hint with more lines than this gets a page of its own.
const NOTE_LINES: usize = 5;

/// The hint on screen, and how many of its steps the player has asked for.
#[derive(Default)]
pub struct Hints {
    pub text: Option<String>,
    last_steps: Vec<String>,
    steps_given: usize,
}

impl Hints {
    /// Gives the next step of the hint. `doorway` is the room that you are about to enter, if the
    /// game has stopped to ask about it. A long step is returned as a page.
    pub fn next(&mut self, view: &View, doorway: Option<Room>, cx: &Context) -> Option<Page> {
        let steps = steps(view, doorway);
        if steps != self.last_steps {
            self.last_steps = steps;
            self.steps_given = 0;
        }
        self.steps_given = (self.steps_given + 1).min(self.last_steps.len());
        let text = cx.keymap().fill(&self.last_steps[self.steps_given - 1]);
        if card::paragraph(&text).count() > NOTE_LINES {
            return Some(Page::new("Hint", text.lines()));
        }
        self.text = Some(text);
        None
    }
}

/// The texts that pressing the hint key gives, one after another.
///
/// Where hints do not come in steps, the first text is the move itself.
fn steps(view: &View, doorway: Option<Room>) -> Vec<String> {
    if !view.offers().is_empty() {
        return vec!["Either cave can be won without a guess.".into()];
    }
    if fight::is_on(view) && doorway.is_none() {
        return fight::hint(view);
    }
    if !view.rules.features().hints_in_steps {
        if let Some(room) = doorway {
            return vec![hint::verdict(view.notes, room)];
        }
        let mut steps = move_and_keys(view);
        if let Some(monsters) = classic::screen::about_the_monsters(view) {
            steps[0] = format!("{monsters} After the fight: {}", steps[0]);
        }
        return steps;
    }

    let mut steps = Vec::new();
    if let Some(mistake) = wrong_pencil_mark(view) {
        steps.push(with_more_to_come("One of your pencil marks is wrong."));
        steps.push(with_more_to_come(&mistake));
    }
    steps.extend(about_the_next_think(view, doorway));
    steps
}

fn with_more_to_come(step: &str) -> String {
    format!("{step} {{hint}} again says more.")
}

/// That a safe move exists, then which clues to look at, and then the whole reasoning.
fn about_the_next_think(view: &View, doorway: Option<Room>) -> Vec<String> {
    let adviser = view.adviser();
    let hint = match doorway {
        Some(room) if adviser.odds().safe().contains(room) => {
            let nudge = format!("Room {room} can be proved safe.");
            HintSteps { nudge, ..proof_for_next_room(view, &adviser, room) }
        }
        // Without the arrow there is nothing to work out but how to get it back.
        _ if view.dropped_arrow.is_some() => {
            let mut steps = move_and_keys(view);
            if let Some(room) = doorway {
                steps[0] = format!("Room {room} may be unsafe. {}", steps[0]);
            }
            return steps;
        }
        Some(room) => {
            let hint = hint::steps(view.notes, &adviser, Tense::Present);
            HintSteps { nudge: format!("Room {room} may be unsafe. {}", hint.nudge), ..hint }
        }
        None => hint::steps(view.notes, &adviser, Tense::Present),
    };
    vec![with_more_to_come(&hint.nudge), with_more_to_come(&hint.pointer), hint.chain.join("\n")]
}

/// Why one room is safe, with nothing about the way to it.
fn proof_for_next_room(view: &View, adviser: &Adviser, room: Room) -> HintSteps {
    let advice = Advice { room, first_step: Some(room), goal: Intent::Explore };
    hint::steps_to(advice, view.notes, adviser, Tense::Present)
}

/// What is wrong with the first pencil mark that the clues contradict.
fn wrong_pencil_mark(view: &View) -> Option<String> {
    let odds = view.notes.odds();
    view.pencil.marks().find_map(|(room, hazard, mark)| match mark {
        PencilMark::Here if !odds.possible(hazard).contains(room) => {
            Some(format!("The clues rule out {} in room {room}.", hazard.name()))
        }
        PencilMark::NotHere if odds.is_certain(hazard, room) => {
            Some(format!("The clues prove that room {room} holds {}.", hazard.name()))
        }
        _ => None,
    })
}

/// The next move in the cave, and its keys. If they lead into a new room that the chart does not
/// show to be safe, a second step gives the proof.
fn move_and_keys(view: &View) -> Vec<String> {
    let adviser = view.adviser();
    if let Some(text) = about_the_arrow(view, &adviser) {
        return vec![text.into()];
    }
    let Some(advice) = adviser.without_risk() else {
        let reason = hint::reason(&adviser.best(), &adviser);
        return vec![format!("{reason} Or take the stairs, for a new cave.")];
    };
    let mut text = match advice.goal {
        Intent::Explore if view.notes.drowned().contains(advice.room) => {
            format!("Room {} has more to tell, once you reach its brazier.", advice.room)
        }
        Intent::Explore if advice.room != view.here() => hint::verdict(view.notes, advice.room),
        _ => hint::reason(&advice, &adviser),
    };
    let charted_safe = view.charted().safe();
    let path = adviser.safe_path(&advice);
    let Some(stop) = next_stop(&path, view.notes.visited() & charted_safe) else {
        if let Some(flight) = advice.flight() {
            text += &format!(" {}", how_to_shoot(view, flight));
        }
        return vec![text];
    };

    let mut proof = None;
    if !view.notes.entered().contains(stop) {
        if advice.goal != Intent::Explore {
            text += &format!(" {}", hint::verdict(view.notes, stop));
        }
        if !charted_safe.contains(stop) {
            text += " {hint} again proves it.";
            proof = Some(proof_for_next_room(view, &adviser, stop).chain.join("\n"));
        }
    }
    if stop == advice.room {
        text += &format!(" Go there: {{map}} {stop} {{confirm}}.");
    } else {
        text += &format!(" Go by room {stop}: {{map}} {stop} {{confirm}}.");
    }
    [text].into_iter().chain(proof).collect()
}

/// The hint for an arrow that is lost, or that lies in your room or in a tunnel. The adviser thinks
/// in whole rooms, so it is left only an arrow in another room.
fn about_the_arrow(view: &View, adviser: &Adviser) -> Option<&'static str> {
    view.dropped_arrow?;
    if adviser.arrow_is_in_a_pit() {
        return Some(
            "Your arrow is down a pit. {undo} takes the shot back, and stairs give you another.",
        );
    }
    match view.arrow_room() {
        Some(room) if room != view.here() => None,
        None if !view.can_fetch_arrow_safely() => {
            Some("The chart shows no safe way to your arrow. Stairs give you another.")
        }
        _ => Some("Fetch your arrow: {map} )."),
    }
}

/// How far along `path` one trip can be trusted to go: across `known` rooms, and one room more.
/// Travel goes by the chart, so it could take an unsafe way to a room beyond that.
fn next_stop(path: &[Room], known: Rooms) -> Option<Room> {
    path.iter().find(|&&room| !known.contains(room)).or(path.last()).copied()
}

fn how_to_shoot(view: &View, flight: &[Room]) -> String {
    if view.is_drowned() {
        return "Win this room first: you cannot shoot from a den that is not yours.".into();
    }
    if !view.has_clear_shot(flight[0]) {
        return format!("Get to the doorway of the tunnel to {}, and shoot from there.", flight[0]);
    }
    let mut keys = Vec::new();
    let mut from = view.here();
    for &to in flight {
        if let Some((dir, _)) = view.chart.exits(from).find(|&(_, room)| room == to) {
            keys.push(placeholder(Move::Step(dir)));
        }
        from = to;
    }
    format!("Shoot: {{aim}} {} {{aim}}.", keys.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cave::Hazard;
    use crate::dice::Dice;
    use crate::game::Game;
    use crate::games::hunt::rules::{Action, Hunt, Rank};
    use crate::testing::cases;
    use crate::travel::route::{Goal, Navigator, Stop};
    use crate::ui::hint::tests::{numbers_after, way_given_by};
    use crate::ui::tests::Player;

    /// Travels as the chart's keys do, and checks that each room was proved safe when you set out.
    fn travel(hunt: &mut Hunt, goal: Goal) {
        let safe = hunt.known().notes.odds().safe();
        let had_arrow = hunt.known().dropped_arrow.is_none();
        for _ in 0..1000 {
            let view = hunt.known();
            assert!(safe.contains(view.here()), "{goal:?} leads through room {}", view.here());
            if goal == Goal::Room(view.here()) || !had_arrow && view.dropped_arrow.is_none() {
                return;
            }
            match view.step_towards(goal) {
                Ok(dir) => hunt.force(Action::step(dir)),
                Err(Stop::Arrived) => return,
                Err(stop) => panic!("{goal:?}: {stop:?}"),
            };
        }
        panic!("{goal:?} is never reached");
    }

    /// Goes where the hint says, by its words alone. Returns false if it names nowhere to go.
    fn follow_the_hint(hunt: &mut Hunt) -> bool {
        let view = hunt.known();
        let hint = steps(&view, None).join("\n");
        let goals = if hint.contains("{map} )") {
            vec![view.way_to_arrow().unwrap()]
        } else if let [stop] = numbers_after(&hint, "{map} ")[..] {
            let is_known = (view.notes.visited() | view.charted().safe()).contains(stop);
            assert!(is_known || hint.ends_with(&format!("So room {stop} is safe.")), "{hint}");
            vec![Goal::Room(stop)]
        } else {
            way_given_by(&hint, view.notes).into_iter().map(Goal::Room).collect()
        };
        for &goal in &goals {
            travel(hunt, goal);
        }
        !goals.is_empty()
    }

    #[test]
    fn at_every_rank_a_hint_is_enough_to_make_its_move_safely() {
        for rank in Rank::ALL {
            for seed in 0..cases(1, 4) {
                let mut hunt = Hunt::ranked(rank, seed).without_monsters();
                assert!((0..40).any(|_| !follow_the_hint(&mut hunt)), "{rank:?}, seed {seed}");
                let shot = hunt.known().adviser().certain_shot().unwrap();
                assert_eq!(shot.room, hunt.known().here(), "{rank:?}, seed {seed}");
            }
        }
    }

    #[test]
    fn after_a_miss_a_hint_sends_you_for_the_arrow_only_by_a_safe_way() {
        let mut fetched = 0;
        for rank in Rank::ALL {
            for seed in 0..cases(3, 40) {
                let mut hunt = Hunt::ranked(rank, seed).without_monsters();
                let flights = hunt.known().notes.flights(hunt.known().here());
                let flight = &flights[Dice::new(seed).below(flights.len())];
                if flight.contains(&hunt.reveal().of(Hazard::Wumpus).to_vec()[0]) {
                    continue;
                }
                hunt.force(Action::ShootRooms(flight.clone()));
                if hunt.known().is_over() {
                    continue;
                }
                let is_stuck_or_armed = |hunt: &mut Hunt| {
                    hunt.known().dropped_arrow.is_none() || !follow_the_hint(hunt)
                };
                assert!((0..40).any(|_| is_stuck_or_armed(&mut hunt)), "{rank:?}, seed {seed}");
                fetched += usize::from(hunt.known().dropped_arrow.is_none());
            }
        }
        assert!(fetched > cases(0, 3), "{fetched}");
    }

    #[test]
    fn no_hint_sends_you_for_an_arrow_that_is_down_a_pit() {
        let mut player = Player::of(Hunt::classic(4));
        player.sees("SjhjS", "Lost down a pit");
        player.sees("H", "Your arrow is down a pit.");

        let mut hunt = Hunt::ranked(Rank::Master, 0).without_monsters();
        let (start, hazards) = (hunt.known().here(), *hunt.reveal());
        let ends_in_a_pit = |flight: &Vec<Room>| {
            hazards.pits.contains(flight[flight.len() - 1]) && !flight.contains(&hazards.wumpus)
        };
        let flight = hunt.known().notes.flights(start).into_iter().find(ends_in_a_pit).unwrap();
        let pit = flight[flight.len() - 1];
        hunt.force(Action::ShootRooms(flight));
        for doorway in [None, Some(pit)] {
            let hint = steps(&hunt.known(), doorway);
            assert!(hint.len() == 1 && hint[0].contains("down a pit"), "{hint:?}");
        }
    }
}
