//! The splash and the rules that a new cave opens with on a terminal.

use crate::ui::opening::Opening;
use crate::ui::splash;

const SUBTITLE: &str = "Hunt the Wumpus, after Gregory Yob's game of 1972";

#[rustfmt::skip]
const RULES: &[(&str, &str)] = &[
    ("The cave",  "has 20 dark rooms, each with 3 tunnels. Next door, you notice:"),
    ("A draft",   "Two rooms have bottomless pits. Enter one, and you fall and die."),
    ("Flapping",  "Two have super-bats, which drop you in a random room and fly on."),
    ("A smell",   "The Wumpus, whom pits and bats do not bother. A shot or your entry"),
    ("",          "wakes him, and three times in four he then moves one room. If he"),
    ("",          "ends up in yours, he eats you."),
    ("",          ""),
    ("m 13",      "moves you through a tunnel to room 13. End each command with Enter."),
    ("s 13 14 4", "shoots your arrow through up to three rooms; where no tunnel leads"),
    ("",          "on, it ricochets. Hit him and you win, hit yourself and you lose."),
    ("",          "After a miss, walk to where it lies to pick it up."),
    ("u",         "undoes a move, as far back as the first."),
];

/// Of move, go, shoot, undo, cheat, hint, notes, `p` for the map, `?`, quit and exit.
const FIRST_LETTERS: &str = "mgsuchnp?qe";

pub const OPENING: Opening = Opening::new(splash::CAVE, SUBTITLE, RULES, FIRST_LETTERS);
