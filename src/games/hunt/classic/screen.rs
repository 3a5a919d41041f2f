//! The classic hunt's own words, hints and tips.

use super::TRAITS_BY_ARRIVAL;
use super::monsters::MonsterEvent;
use crate::cave::Rooms;
use crate::dungeon::Tile;
use crate::game::{self, Condition};
use crate::games::hunt::rules::{Hunt, View};
use crate::games::hunt::screen::narrator::Wording;
use crate::games::hunt::screen::tips::{self, basic, usual};
use crate::monsters::Trait;
use crate::ui::tips::Tip;
use crate::ui::words;

/// Monsters may not come straight at you, so its predictions are less sure than a ranked hunt's.
pub const WORDING: Wording = Wording {
    greeting,
    cave_news,
    tips: TIPS,
    would_hurt: "could kill you",
    would: "might",
    may_miss: ": it may miss, which wakes him and burns oil.",
};

fn greeting(view: &View) -> String {
    let wumpuses = view.rules.wumpuses;
    format!("You are the @, in the dark with one arrow. Whomp {wumpuses} Wumpuses.")
}

fn cave_news(number: u32) -> Option<String> {
    let new_trait = TRAITS_BY_ARRIVAL.get((number as usize).checked_sub(2)?)?.name();
    if number == 2 {
        Some(format!("Cave 2: he has swift guards, and some monsters are {new_trait}."))
    } else {
        Some(format!("Cave {number}: now some monsters are {new_trait}."))
    }
}

pub fn sentence(event: MonsterEvent) -> Option<String> {
    match event {
        MonsterEvent::Killed(kind) => Some(words::event(&game::Event::Killed(kind))),
        MonsterEvent::Shot(kind) => Some(format!("You shoot monster {}.", kind.glyph())),
        MonsterEvent::Shoved(kind) => {
            Some(format!("You shove past monster {}, and daze it.", kind.glyph()))
        }
        MonsterEvent::Woke { kind, unseen: true } => {
            Some(format!("You sense monster {} waking.", kind.glyph()))
        }
        MonsterEvent::Woke { unseen: false, .. } => None,
        MonsterEvent::WallCracked => Some("The wall cracks!".into()),
    }
}

/// How to fight the monsters that are close, if any are.
pub fn about_the_monsters(view: &View) -> Option<&'static str> {
    view.cells.close().next()?;
    let one_is_swift = view.targets().iter().any(|monster| monster.is_swift());
    Some(if view.dropped_arrow.is_some() {
        "Shove any monster next to you, and it is dazed for five moves."
    } else if one_is_swift && view.smells_him() {
        "Shove the swift monster, lead it out of his smell, and shoot it there."
    } else if one_is_swift {
        "Shoot the swift monster first: {aim} {aim}."
    } else {
        "Step onto the monsters one at a time, to stab them. It is safe to step next to one."
    })
}

/// The most urgent first.
const TIPS: &[Tip<Hunt>] = &[
    LAST_SEEN,
    SWIFT_MONSTER,
    MONSTERS,
    tips::ARROW_LOST,
    tips::ARROW_DROPPED,
    tips::WUMPUS_FOUND,
    tips::SMELL,
    tips::DRAFT,
    tips::FLAPPING,
    DEDUCE,
    TELEPATH,
    CRACKED_ROCK,
    tips::STAIRS,
    tips::FIRST_ROOM,
    tips::SECOND_ROOM,
];

const LAST_SEEN: Tip<Hunt> = usual(
    |view| {
        view.last_seen().iter().any(|sighting| sighting.turns_ago.is_some())
            && view.targets().is_empty()
    },
    "A ? is where you last saw a monster, which may be following you. {wait} waits until something happens.",
);

const SWIFT_MONSTER: Tip<Hunt> = usual(
    |view| view.targets().iter().any(|monster| monster.is_swift()),
    "The highlighted monster is swift: stepping onto it only shoves it. {aim} shoots it, but that wakes the Wumpus, so lead it out of his smell first.",
);

const MONSTERS: Tip<Hunt> = basic(
    |view| !view.targets().is_empty(),
    "Monsters! Step onto one to stab it ({up-left} {up-right} {down-left} {down-right} go diagonally). Two at once are deadly: back into a tunnel, and {rest} waits for them to come one by one.",
);

const DEDUCE: Tip<Hunt> = basic(
    is_out_of_quiet_ways,
    "Now deduce: some room past a warning is provably safe, so never guess. {map} shows your clues and travels; {hint} gives the answer.",
);

const TELEPATH: Tip<Hunt> = usual(
    |view| {
        let mut sensed =
            view.cells.monsters.iter().filter(|monster| monster.condition == Condition::Sensed);
        sensed.any(|monster| monster.kind.is(Trait::Telepathic))
    },
    "A telepath has woken. It knows where you are, and you know where it is. If it sticks behind rock, go to it: it is safe to step next to one monster.",
);

/// Tunnellers are the last to arrive, and the map is too big to search before then.
const CRACKED_ROCK: Tip<Hunt> = usual(
    |view| view.cave_number > TRAITS_BY_ARRIVAL.len() as u32 && view.cells.map.holds(Tile::Cracked),
    "A * is cracked rock: a tunneller is about to come through. Passages that it digs carry no warnings.",
);

/// Whether every room that you have not visited lies past a warning.
fn is_out_of_quiet_ways(view: &View) -> bool {
    let visited = view.notes.visited();
    let leads_on = |room| {
        view.notes.sensed(room).is_some_and(|warnings| warnings.is_quiet())
            && view.notes.map().around(room).intersects(!visited)
    };
    visited != Rooms::ALL && !visited.iter().any(leads_on)
}
