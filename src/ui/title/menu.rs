//! What the title screen offers. Each variant is a command line, so it is the game that its flags give.

use crate::games::hunt::rules::Rank;
use crate::history::daily::{self, FirstTry};
use crate::history::scores::{self, Score};
use crate::history::{Day, Store};
use crate::ui::score_table;

/// One way to start a game: its name, its words on the command line, and what it is.
pub type Variant = (&'static str, &'static str, &'static str);

/// One line of the menu that starts a game.
pub struct MenuItem {
    pub key: char,
    pub name: &'static str,
    pub variants: &'static [Variant],
}

/// The digits from 4 on belong to the unfinished games, so later games get letters.
#[rustfmt::skip]
pub const ITEMS: [MenuItem; 5] = [
    MenuItem { key: '1', name: "The hunt", variants: &[
        ("novice", "hunt", "deduce between rooms, fight inside them"),
        ("hunter", "hunt --rank hunter", "harder clues, beasts, gear, three hearts"),
        ("master", "hunt --rank master", "the hardest clues, a bare chart, one heart"),
    ] },
    MenuItem { key: '2', name: "The dungeon", variants: &[
        ("lit", "dungeon", "the RLG327 roguelike: be the last one alive"),
        ("fog", "dungeon --fog", "you see five cells, and remember the rest"),
        ("crowded", "dungeon --nummon 100", "four times the monsters"),
        ("empty", "dungeon --nummon 0", "a free walk, with nothing to fear"),
    ] },
    MenuItem { key: '3', name: "The cave", variants: &[
        ("classic", "cave", "Hunt the Wumpus, with one crooked arrow"),
        ("fair", "cave --fair", "it can always be won without a guess"),
        ("hard", "cave --hard", "fair, but it takes two real deductions"),
        ("random", "cave --map random", "new tunnels every time"),
        ("mobius", "cave --map mobius", "a strip two rooms wide, with a twist"),
        ("beads", "cave --map beads", "five knots of rooms on a string"),
        ("torus", "cave --map torus", "a honeycomb wrapped round a ring"),
        ("dendrite", "cave --map dendrite", "a tree, full of dead ends"),
        ("one-way", "cave --map one-way", "no tunnel can be walked back"),
    ] },
    MenuItem { key: 'E', name: "The quest", variants: &[
        ("full", "quest", "six levels, gear to find, and a boss"),
        ("course", "quest --course", "assignments 1.06 to 1.09, as written"),
    ] },
    MenuItem { key: 'T', name: "Today's hunt", variants: &[("", "daily", "")] },
];

/// "not played yet; streak 3".
pub fn state_of_the_daily(store: Option<&Store>) -> String {
    let today = Day::today();
    let state = match store.map_or(FirstTry::Unplayed, |store| daily::first_try(store, today)) {
        FirstTry::Unplayed => "the same for everyone, not played yet".into(),
        FirstTry::Unfinished => "under way".into(),
        FirstTry::Discarded => "given up".into(),
        FirstTry::Finished(score) => {
            format!("{}, {} whomped", score_table::result(&score), score.progress.kills)
        }
    };
    let streak = store.map(|store| daily::streak(store, today)).filter(|&days| days > 0);
    format!("{today}: {state}{}", streak.map(|days| format!("; streak {days}")).unwrap_or_default())
}

/// The rank above the highest that has been won, in words that name keys in braces.
pub fn suggestion(store: Option<&Store>) -> Option<String> {
    let (scores, _) = scores::read(store?);
    let wins = scores.iter().filter(|score| score.is_win());
    let best = wins.filter_map(Score::rank).filter_map(Rank::named).max()?;
    let (won, next) = (best.name(), best.next()?.name());
    // The title screen opens on the hunt's first variant.
    let presses = match ITEMS[0].variants.iter().position(|&(name, ..)| name == next)? {
        1 => String::new(),
        presses => format!(", pressed {presses} times,"),
    };
    Some(format!("You have won as a {won}. Try {next}: {{right}} or Right{presses} picks it."))
}
