//! The hunt's tips.

use super::narrator;
use crate::cave::{Hazard, Oddities, Rooms};
use crate::dungeon::Tile;
use crate::game::{Condition, Title};
use crate::games::hunt::rules::{Hunt, HuntView, TRAITS_BY_ARRIVAL};
use crate::history::scores;
use crate::monsters::Trait;
use crate::ui::screen::Context;
use crate::ui::tips::{Tip, Tips};

/// The keys that a tip stays up for, unless a more urgent one comes.
const LONGEST_STAY: u32 = 8;

const fn usual(applies: fn(&HuntView) -> bool, text: &'static str) -> Tip<Hunt> {
    Tip { is_basic: false, applies, text }
}

const fn basic(applies: fn(&HuntView) -> bool, text: &'static str) -> Tip<Hunt> {
    Tip { is_basic: true, applies, text }
}

fn senses(view: &HuntView, hazard: Hazard) -> bool {
    view.notes.warnings_here().of(hazard) && view.notes.warnings_here().echoes().is_none()
}

fn is_out_of_quiet_ways(view: &HuntView) -> bool {
    let visited = view.notes.visited();
    let leads_on = |room| {
        view.notes.sensed(room).is_some_and(|it| it.is_quiet())
            && view.notes.map().around(room).intersects(!visited)
    };
    visited != Rooms::ALL && !visited.iter().any(leads_on)
}

fn is_out_of_plain_ways(view: &HuntView) -> bool {
    let (notes, safe) = (view.notes, view.notes.by_elimination().safe());
    (notes.map().reach(view.here(), safe) - notes.visited()).is_empty()
        && view.charted_shot().is_none()
}

/// The most pressing come first.
const TIPS: [Tip<Hunt>; 18] = [
    usual(
        |view| view.notes.oddities() != Oddities::NONE && view.notes.visited().len() == 1,
        "This cave has oddities, which the line below names. {rules} gives their rules, and those of your gear and the beasts.",
    ),
    usual(
        |view| view.cache().is_some() && view.fight().is_none(),
        "The $ is a cache: step onto it for its prize. {map} then $ walks you there.",
    ),
    usual(
        |view| view.rules.is_graded() && view.cave_number == 1 && is_out_of_plain_ways(view),
        "Time to think. The clues together prove a room safe or a shot certain: there are two pits, two colonies and one Wumpus, each in a room of its own. {map} shows the chart and takes pencil marks; {hint} helps in steps.",
    ),
    usual(
        |view| {
            view.last_seen().iter().any(|it| it.turns_ago.is_some()) && view.targets().is_empty()
        },
        "A ? is where you last saw a monster, which may be following you. {wait} waits until something happens.",
    ),
    usual(
        |view| !view.rules.is_graded() && view.targets().iter().any(|it| it.is_swift()),
        "The highlighted monster is swift: stepping onto it only shoves it. {aim} shoots it, but that wakes the Wumpus, so lead it out of his smell first.",
    ),
    basic(
        |view| !view.rules.is_graded() && !view.targets().is_empty(),
        "Monsters! Step onto one to stab it ({up-left} {up-right} {down-left} {down-right} go diagonally). Two at once are deadly: back into a tunnel, and {rest} waits for them to come one by one.",
    ),
    usual(narrator::is_arrow_lost, narrator::ARROW_IS_LOST),
    usual(
        |view| view.arrow.is_some() && !narrator::is_arrow_lost(view),
        "Without your arrow, the ), you can only shove. Step onto it to pick it up; {travel} then ) walks you there.",
    ),
    basic(
        |view| view.arrow.is_none() && view.charted().possible(Hazard::Wumpus).len() == 1,
        "You know where he is! From up to three rooms away, {aim} aims: steer the arrow to W! with {moves}, and {aim} again shoots.",
    ),
    basic(
        |view| senses(view, Hazard::Wumpus),
        "A smell: the Wumpus is one tunnel away. Do not walk in on him. The chart, {map}, shows where he could be; rule out rooms until one is left.",
    ),
    basic(
        |view| senses(view, Hazard::Pit),
        "A draft: a room one tunnel away is a deadly pit. You cannot see which. A room is no pit if another of its neighbours has no draft.",
    ),
    basic(
        |view| senses(view, Hazard::Bats),
        "Flapping: a room one tunnel away has bats. They do not kill, but they carry you off and then move.",
    ),
    basic(
        |view| !view.rules.is_graded() && is_out_of_quiet_ways(view),
        "Now deduce: some room past a warning is provably safe, so never guess. {map} shows your clues and travels; {hint} gives the answer.",
    ),
    usual(
        |view| {
            let mut sensed =
                view.cells.monsters.iter().filter(|it| it.condition == Condition::Sensed);
            sensed.any(|it| it.kind.is(Trait::Telepathic))
        },
        "A telepath has woken. It knows where you are, and you know where it is. If it sticks behind rock, go to it: it is safe to step next to one monster.",
    ),
    // Tunnellers are the last to arrive, and the map is too big to search before then.
    usual(
        |view| {
            view.cave_number > TRAITS_BY_ARRIVAL.len() as u32 && view.cells.map.holds(Tile::Cracked)
        },
        "A * is cracked rock: a tunneller is about to come through. Passages that it digs carry no warnings.",
    ),
    basic(
        |view| view.stairs(Tile::Down).is_some() && view.targets().is_empty(),
        "Stairs, {ascend} or {descend}, flee any fight and deal a new cave. That costs oil, as each cave does, and you need five kills.",
    ),
    basic(
        |view| view.notes.visited().len() == 1,
        "Find the Wumpus and shoot him. No warning here, so every tunnel is safe: {moves} or the arrows walk, a [number] says where one leads, and {explore} explores for you.",
    ),
    basic(
        |view| view.notes.visited().len() == 2,
        "The line below says what you sense in each room. {map} shows the chart of the whole cave, and travels to any room on it.",
    ),
];

pub fn tips(cx: &Context) -> Tips<Hunt> {
    Tips::new(&TIPS, LONGEST_STAY, cx)
}

pub fn has_won_a_hunt(cx: &Context) -> bool {
    let Some(store) = &cx.store else { return false };
    let (scores, _) = scores::read(store);
    scores.iter().any(|score| score.is_win() && score.progress.title == Title::Hunt)
}
