//! The list of games. Each folder holds one game whole: its rules, its screen and its built-in
//! player.
//!
//! The screens and the command line reach a saved or recorded game only through [`GAMES`]. So a new
//! game is a folder, a [`Title`], a row in that list with its [`Listed`] below, and a subcommand.

pub mod cave;
pub mod dungeon;
pub mod hunt;
pub mod quest;
#[cfg(test)]
pub mod scene;
pub mod sim;

use crate::game::Title;
use crate::history::scores::Score;
use crate::history::{Day, SaveError, Session, Store, daily};
use crate::ui::commands::{Command, Group};
use crate::ui::game_list::{GameList, GameRow, Listed, MenuItem, Section, Variant};
use crate::ui::help::Help;
use crate::ui::opening::Opening;
use cave::rules::CaveGame;
use cave::screen::CaveBoard;
use dungeon::rules::DungeonGame;
use dungeon::screen::DungeonBoard;
use hunt::rules::{Hunt, Rank};
use hunt::screen::HuntBoard;
use quest::rules::Quest;
use quest::screen::QuestBoard;

/// Every game, in the order that they have in each section of the title screen.
pub static GAMES: GameList = GameList(&[
    GameRow::of::<Hunt>(),
    GameRow::of::<DungeonGame>(),
    GameRow::of::<CaveGame>(),
    GameRow::of::<Quest>(),
]);

/// Resumes or begins the hunt of a date.
pub fn daily_hunt(date: Day, store: Option<&Store>) -> Result<Session<Hunt>, SaveError> {
    daily::start(date, store, |seed| Hunt::ranked(Rank::Hunter, seed))
}

impl Listed for Hunt {
    type Board = HuntBoard;
    const TITLE: Title = Title::Hunt;

    #[rustfmt::skip]
    const MENU: MenuItem = MenuItem { name: "The hunt", section: Section::OurGames, variants: &[
        Variant::new("novice", "hunt --rank novice", "a first run, of about ten minutes"),
        Variant::new("hunter", "hunt --rank hunter", "five caves, with stranger clues"),
        Variant::new("master", "hunt --rank master", "the hardest clues, and one heart"),
        Variant::new("classic", "hunt --classic", "the two assignments, joined"),
    ] };

    const HELP: Help = Help {
        about: "\
Shoot each cave's Wumpus before your oil runs out. A cave or a miss burns one.
A smell, a draft or flapping: the Wumpus, a pit or bats are one tunnel away.
A room is safe if, for each of the three, some room next to it had no warning.
Among beasts, reach the brazier, *, and never end a move on a cell marked !.
Step onto a beast or a monster to stab it. {rules} gives all the rules in force.",
        groups: &[Group::Always, Group::Tracing, Group::OnFoot, Group::OurGames, Group::Hunting],
        left_out: &[],
    };

    /// The rank above the highest that has been won. The classic hunt comes before them all.
    fn suggestion(scores: &[Score]) -> Option<String> {
        let wins = scores.iter().filter(|score| score.is_win());
        let Some(best) = wins.filter_map(Score::rank).map(Rank::named).max()? else {
            return Some(
                "You have won the classic hunt. Try novice, which has beasts: press 1.".into(),
            );
        };
        let (won, next) = (best.name(), Rank::after_a_win_at(best.name())?.name());
        // The title screen opens on the hunt's first variant.
        let presses = match Self::MENU.variants.iter().position(|variant| variant.name == next)? {
            1 => String::new(),
            presses => format!(", pressed {presses} times,"),
        };
        Some(format!("You have won as a {won}. Try {next}: {{right}} or Right{presses} picks it."))
    }
}

impl Listed for DungeonGame {
    type Board = DungeonBoard;
    const TITLE: Title = Title::Dungeon;

    #[rustfmt::skip]
    const MENU: MenuItem = MenuItem { name: "The dungeon", section: Section::Assignments, variants: &[
        Variant::new("lit", "dungeon", "RLG327: be the last one alive"),
        Variant::new("fog", "dungeon --fog", "you see only five cells ahead"),
        Variant::new("crowded", "dungeon --nummon 100", "four times the monsters"),
        Variant::new("empty", "dungeon --nummon 0", "a free walk, with nothing to fear"),
    ] };

    const HELP: Help = Help {
        about: "\
Be the last one alive on a level. Whoever steps onto a cell kills its occupant,
so let them come next to you, then strike. Stairs make a new level.
@ you   . room   # corridor   < > stairs   0-f monsters. A monster's digit adds
up its traits: 1 smart, 2 telepathic, 4 tunnelling, 8 erratic.",
        groups: &[Group::Always, Group::Tracing, Group::OnFoot, Group::Piloted, Group::Debugging],
        left_out: &[],
    };
}

impl Listed for CaveGame {
    type Board = CaveBoard;
    const TITLE: Title = Title::Cave;
    const OPENING: Option<Opening> = Some(cave::screen::opening::OPENING);

    #[rustfmt::skip]
    const MENU: MenuItem = MenuItem { name: "The cave", section: Section::Assignments, variants: &[
        Variant::new("classic", "cave", "Hunt the Wumpus, the game of 1972"),
        Variant::new("fair", "cave --fair", "it can be won without a guess"),
        Variant::new("hard", "cave --hard", "fair, but it takes two deductions"),
        Variant::new("random", "cave --map random", "new tunnels every time"),
        Variant::new("mobius", "cave --map mobius", "a twisted strip, two rooms wide"),
        Variant::new("beads", "cave --map beads", "five knots of rooms on a string"),
        Variant::new("torus", "cave --map torus", "a honeycomb wrapped round a ring"),
        Variant::new("dendrite", "cave --map dendrite", "a tree, full of dead ends"),
        Variant::new("one-way", "cave --map one-way", "no tunnel can be walked back"),
    ] };

    const HELP: Help = Help {
        about: "\
The Wumpus sleeps in one of 20 rooms, two have pits, and two have bats that carry you off. \
A smell, a draft or a flapping sound says that he, a pit or bats are one tunnel away. \
Hit him with your one arrow. A miss or your entry wakes him, and three times in four he moves. \
If he is then in your room, he eats you.

Type a command and press Enter:
  m 13       move to room 13; the arrow keys pick a tunnel too
  s 13 14 4  shoot through up to three rooms; walk to the arrow to get it back
  u          undo a move         h  hint, with the odds
  n          notes on and off    c  cheat: where everything is
On an empty line:",
        groups: &[Group::Always, Group::Tracing],
        left_out: &[],
    };
}

impl Listed for Quest {
    type Board = QuestBoard;
    const TITLE: Title = Title::Quest;

    #[rustfmt::skip]
    const MENU: MenuItem = MenuItem { name: "The quest", section: Section::OurGames, variants: &[
        Variant::new("full", "quest", "five levels, gear, and a boss"),
        Variant::new("course", "quest --course", "assignments 1.06 to 1.09"),
    ] };

    const HELP: Help = Help {
        about: "\
Kill the boss. Walk into a monster to attack it, or let {confirm} fight the nearest.
Resting heals nothing. {rules} explains the map and the rules: marks, pits, shrines.",
        groups: &[
            Group::Always,
            Group::Tracing,
            Group::OnFoot,
            Group::Piloted,
            Group::OurGames,
            Group::Questing,
        ],
        // It has its own list of monsters, and its screen names most of the others where they apply.
        left_out: &[
            Command::Monsters,
            Command::Rules,
            Command::Anywhere,
            Command::Cancel,
            Command::Help,
            Command::Redraw,
        ],
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::help;
    use crate::ui::keymap::Keymap;

    #[test]
    fn every_title_has_one_row() {
        let titles: Vec<Title> = GAMES.rows().iter().map(|row| row.title).collect();
        assert_eq!(titles, Title::ALL);
    }

    #[test]
    fn every_variant_fits_its_line_of_the_menu() {
        for variant in GAMES.rows().iter().flat_map(|row| row.menu.variants) {
            assert!(variant.name.len() <= 8 && variant.about.len() <= 33, "{}", variant.command);
        }
    }

    #[test]
    fn every_help_page_fits_one_screen() {
        for row in GAMES.rows() {
            assert!(help::page(row.title, &row.help, &Keymap::default()).fits(), "{:?}", row.title);
        }
    }
}
