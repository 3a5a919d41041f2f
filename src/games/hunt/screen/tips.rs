//! The hunt's tips.

use super::narrator;
use crate::cave::{Hazard, Oddities};
use crate::dungeon::Tile;
use crate::game::Title;
use crate::games::hunt::rules::{Hunt, View};
use crate::history::scores;
use crate::ui::screen::Context;
use crate::ui::tips::{Tip, Tips};

/// The keys that a tip stays up for, unless a more urgent one comes.
const LONGEST_STAY: u32 = 8;

/// A tip for every player.
pub const fn usual(applies: fn(&View) -> bool, text: &'static str) -> Tip<Hunt> {
    Tip { is_basic: false, applies, text }
}

/// A tip for beginners only.
pub const fn basic(applies: fn(&View) -> bool, text: &'static str) -> Tip<Hunt> {
    Tip { is_basic: true, applies, text }
}

fn senses(view: &View, hazard: Hazard) -> bool {
    view.notes.warnings_here().of(hazard) && view.notes.warnings_here().echoes().is_none()
}

/// Whether elimination has run out: it shows no new safe room, and no certain shot.
fn is_out_of_plain_ways(view: &View) -> bool {
    let (notes, safe) = (view.notes, view.notes.by_elimination().safe());
    (notes.map().reach(view.here(), safe) - notes.visited()).is_empty()
        && view.charted_shot().is_none()
}

/// The tips of a ranked hunt, the most urgent first.
pub const RANKED_TIPS: &[Tip<Hunt>] = &[
    ODDITIES,
    TIME_TO_THINK,
    CACHE,
    DEN_LEFT,
    ARROW_LOST,
    ARROW_DROPPED,
    WUMPUS_FOUND,
    SMELL,
    DRAFT,
    FLAPPING,
    COUNT,
    FIRST_ROOM,
    PAR,
    SECOND_ROOM,
    PRIZE,
    STAIRS,
];

const ODDITIES: Tip<Hunt> = usual(
    |view| view.notes.oddities() != Oddities::NONE && view.notes.visited().len() == 1,
    "This cave has oddities, which the line below names. {rules} gives their rules, and those of your gear and the beasts.",
);

const CACHE: Tip<Hunt> = usual(
    |view| view.cache().is_some_and(|cell| !view.braziers().contains(&cell)),
    "The $ is a cache: step onto it for its prize. {map} then $ walks you there.",
);

const DEN_LEFT: Tip<Hunt> = usual(
    |view| view.is_drowned(),
    "You have left the den unwon, so all its beasts are back, and its warnings are still unknown. A look from the door does not count as a fight.",
);

const PAR: Tip<Hunt> = basic(
    |view| {
        let has_met_a_den = |(fights, _)| fights > 0 || !view.guarded_rooms().is_empty();
        view.fights_and_par().is_some_and(has_met_a_den)
    },
    "The chart, {map}, marks dens of beasts with &. Winning one gives you its clue, and counts as a fight. Par, on the line below, is the fewest fights that this cave needs.",
);

const COUNT: Tip<Hunt> = basic(
    |view| {
        let needs_a_think =
            view.rules.difficulty_of(view.cave_number).is_some_and(|cave| cave.thinks > 0);
        needs_a_think && !view.notes.warnings_here().is_quiet()
    },
    "In this cave, crossing rooms off is not enough. Count too: there are only two pits and two colonies of bats, so once the clues account for both, other suspects are safe.",
);

const PRIZE: Tip<Hunt> = basic(
    |view| view.rules.has_braziers && view.cache_room().is_some(),
    "The chart, {map}, shows a $: that den has a prize under its brazier. You can do without its clue, so the prize costs you a fight.",
);

const TIME_TO_THINK: Tip<Hunt> = usual(
    |view| super::teaches(view) && is_out_of_plain_ways(view),
    "Time to think. The clues together prove a room safe or a shot certain: there are two pits, two colonies and one Wumpus, each in a room of its own. {map} shows the chart and takes pencil marks; {hint} helps.",
);

pub const ARROW_LOST: Tip<Hunt> = usual(narrator::is_arrow_lost, narrator::ARROW_IS_LOST);

pub const ARROW_DROPPED: Tip<Hunt> = usual(
    |view| view.dropped_arrow.is_some() && !narrator::is_arrow_lost(view),
    "Without your arrow, the ), you can only shove. Step onto it to pick it up; {travel} then ) walks you there.",
);

pub const WUMPUS_FOUND: Tip<Hunt> = basic(
    |view| view.dropped_arrow.is_none() && view.charted().possible(Hazard::Wumpus).len() == 1,
    "You know where he is! From up to three rooms away, {aim} aims: type the number of the room marked W!, and {aim} again shoots.",
);

pub const SMELL: Tip<Hunt> = basic(
    |view| senses(view, Hazard::Wumpus),
    "A smell: the Wumpus is one tunnel away. Do not walk in on him. The chart, {map}, shows where he could be; rule out rooms until one is left.",
);

pub const DRAFT: Tip<Hunt> = basic(
    |view| senses(view, Hazard::Pit),
    "A draft: a room one tunnel away is a deadly pit. You cannot see which. A room is no pit if another of its neighbours has no draft.",
);

pub const FLAPPING: Tip<Hunt> = basic(
    |view| senses(view, Hazard::Bats),
    "Flapping: a room one tunnel away has bats. They do not kill, but they carry you off and then move.",
);

pub const STAIRS: Tip<Hunt> = basic(
    |view| view.stairs(Tile::Down).is_some() && view.targets().is_empty(),
    "Stairs, {ascend} or {descend}, flee any fight and deal a new cave. That costs oil, as each cave does, and you have little to spare.",
);

pub const FIRST_ROOM: Tip<Hunt> = basic(
    |view| view.notes.visited().len() == 1,
    "Find the Wumpus and shoot him. No warning here, so every tunnel is safe: {moves} or the arrows walk, a [number] says where one leads, and {explore} explores for you.",
);

pub const SECOND_ROOM: Tip<Hunt> = basic(
    |view| view.notes.visited().len() == 2,
    "The line below says what you sense in each room. {map} shows the chart of the whole cave, and travels to any room on it.",
);

pub fn tips(view: &View, cx: &Context) -> Tips<Hunt> {
    Tips::new(narrator::wording(view).tips, LONGEST_STAY, cx)
}

pub fn has_won_a_hunt(cx: &Context) -> bool {
    let Some(store) = &cx.store else { return false };
    let (scores, _) = scores::read(store);
    scores.iter().any(|score| score.is_win() && score.progress.title == Title::Hunt)
}
