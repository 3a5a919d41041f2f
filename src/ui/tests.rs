//! What every game's screen shares, as text and driven by keys.

use super::app::{App, Start};
use super::card;
use super::commands::Command;
use super::game_list::Listed;
use super::settings::Settings;
use crate::games::GAMES;
use crate::games::dungeon::rules::{DungeonGame, DungeonSetup};
use crate::games::hunt::rules::Hunt;
use crate::games::scene::scene;
use crate::grid::Pos;
use crate::history::Session;
use crate::io::frame::Cell;
use crate::io::key::{Input, Key};
use crate::testing::cases;
use crate::text::joined;
use std::ops::Range;
use std::time::Duration;

/// Somebody at the keyboard, with animation off.
pub struct Player(pub App);

impl Player {
    pub fn of<G: Listed>(game: G) -> Self {
        Self::with_keys(game, &[])
    }

    /// With these keys bound, as well as the usual ones.
    pub fn with_keys<G: Listed>(game: G, bindings: &[(char, Command)]) -> Self {
        let mut settings = Settings { animation: false, ..Settings::default() };
        for &(letter, command) in bindings {
            settings.keymap.bind(Key::Char(letter), command);
        }
        Self(App::new(GAMES, Start::Game(Session::new(game, None).into()), settings, None, &[]))
    }

    pub fn in_window(mut self, size: (i16, i16)) -> Self {
        self.0.resize(size);
        self
    }

    /// Clicks on the last place where the screen shows `text`, and lets any travel run to its end.
    pub fn clicks_on(&mut self, text: &str) {
        let screen = self.types("");
        let found = |(y, row): (i16, &str)| Some(Pos::new(row.rfind(text)? as i16 + 1, y));
        let at = (0..).zip(screen.lines()).filter_map(found).last().expect(&screen);
        self.0.handle(&Input::Click { at, is_left: true });
        while self.0.pace().is_some() {
            self.0.handle(&Input::Tick);
        }
    }

    fn in_seed(seed: u64, fog: bool) -> Self {
        Self::of(DungeonGame::new(seed, DungeonSetup { fog, ..Default::default() }).unwrap())
    }

    /// Lets any travel run to its end, and returns the screen.
    pub fn types(&mut self, keys: &str) -> String {
        for key in keys.chars().filter_map(Key::from_char) {
            self.0.handle(&Input::Key(key));
            while self.0.pace().is_some() {
                self.0.handle(&Input::Tick);
            }
        }
        self.0.draw().to_string()
    }

    /// Presses keys with no time between them, as a key that is held down does.
    pub fn rattles(&mut self, keys: &str) -> String {
        for key in keys.chars().filter_map(Key::from_char) {
            self.0.handle(&Input::Key(key));
        }
        self.0.draw().to_string()
    }

    /// Like [`types`](Self::types), but gives only these rows of the screen.
    pub fn rows(&mut self, keys: &str, rows: Range<usize>) -> String {
        joined(self.types(keys).lines().take(rows.end).skip(rows.start), "\n")
    }

    /// Notes wrap, so rows are joined before the search. A tip beside the map comes after them,
    /// in one piece.
    pub fn reads(&mut self, keys: &str) -> String {
        let mut text = self.types(keys);
        let frame = self.0.draw();
        let mut is_beside_the_map = false;
        let mut tip = String::new();
        for row in (0..frame.size().1).map(|y| frame.row(y)) {
            let Some(x) = row.iter().position(|&cell| cell == Cell::new(' ', card::EDGE)) else {
                continue;
            };
            let line = joined(&row[x + 1..], "");
            let part = line.split("  ").next().unwrap();
            is_beside_the_map |= joined(row, "").trim() != part.trim();
            tip += part;
        }
        if is_beside_the_map {
            text += &tip;
        }
        joined(text.split_whitespace(), " ")
    }

    #[track_caller]
    pub fn sees(&mut self, keys: &str, wanted: &str) {
        let is_there = self.reads(keys).contains(wanted);
        assert!(is_there, "no \"{wanted}\" after {keys:?} in\n{}", self.types(""));
    }

    #[track_caller]
    pub fn sees_no(&mut self, keys: &str, unwanted: &str) {
        let is_there = self.reads(keys).contains(unwanted);
        assert!(!is_there, "\"{unwanted}\" after {keys:?} in\n{}", self.types(""));
    }
}

#[test]
fn following_the_key_row_in_a_lit_dungeon_is_never_fatal() {
    for seed in [789_914_941].into_iter().chain(0..cases(0, 5)) {
        let mut player = Player::in_seed(seed, false);
        for _ in 0..40 {
            let advice = player.rows("", 23..24);
            let key = match advice.split([' ', '/']).next().unwrap() {
                "hjkl" if advice.contains("no move is safe") => break,
                "hjkl" => "X",
                "Space" => " ",
                key => key,
            };
            player.sees_no(key, "You lose!");
        }
    }
}

#[test]
fn a_death_on_a_trip_is_not_told_as_a_stop() {
    for seed in [15, 24, 70, 82].into_iter().take(cases(1, 4)) {
        let mut player = Player::in_seed(seed, true);
        player.sees("X", "You lose!");
        player.sees(" ", "It stepped onto you");
        player.sees_no("\x10", "is close");
    }
}

#[test]
fn a_stop_names_the_monster_that_matters_most() {
    Player::in_seed(5, true).sees("XXlXX", "You stop: monster 3, 1 south, 1 east, is too near.");
}

#[test]
fn a_monster_that_slips_in_and_out_of_sight_stops_you_once() {
    let drawing = "@.........>\nXXXXXXXXXXX\nXXXXXXX1XXX";
    let mut player = Player::of(scene(drawing));
    player.sees("_>", "is close");
    player.sees("hhT", "You have arrived.");
}

#[test]
fn one_key_resumes_travel_and_then_has_nowhere_to_go() {
    let mut player = Player::of(scene("@..........>\nXXXXXXXXXXXX\nXXXXXXXXX1XX"));
    player.sees("_>", "is close");
    player.sees("hh", "T travel on");
    player.sees("T", "You have arrived.");
    player.sees("T", "You were not on your way anywhere.");
}

#[test]
fn travel_is_not_offered_again_once_you_have_walked_there() {
    let mut player = Player::of(scene("@..........>\nXXXXXXXXXXXX\nXXXXXXXXX1XX"));
    player.sees("_>hh", "T travel on");
    player.sees_no("llllllllllhhhhhhhhhh", "T travel on");
}

#[test]
fn a_trip_of_any_length_pauses_for_under_a_third_of_a_second_and_shows_its_first_steps() {
    for length in [6, 150] {
        let session = Session::new(scene(&format!("@{}>", ".".repeat(length))), None);
        let mut app = App::new(GAMES, Start::Game(session.into()), Settings::default(), None, &[]);
        for key in ['_', '>'] {
            app.handle(&Input::Key(Key::Char(key)));
        }
        let mut pauses = Vec::new();
        while let Some(pause) = app.pace() {
            pauses.push(pause);
            app.handle(&Input::Tick);
        }
        assert!(pauses.len() >= length && !pauses[..6].contains(&Duration::ZERO), "{pauses:?}");
        assert!(pauses.iter().sum::<Duration>() <= Duration::from_millis(250), "{pauses:?}");
    }
}

#[test]
fn the_dungeon_keeps_the_assignments_view_in_a_big_window() {
    let mut player = Player::in_seed(1, false).in_window((160, 50));
    assert!(player.rows("", 22..23).starts_with("CONTROL"));
}

#[test]
fn earlier_messages_are_folded_and_a_new_game_has_none() {
    let mut player = Player::of(scene("@."));
    player.sees(&(">".repeat(25) + "\x10"), "finds some. (x25)");
    player.sees_no(" R\tN\x10", "finds some");
}

#[test]
fn three_dead_keys_are_explained_and_take_no_turn() {
    for (keys, reason) in [("JKJ", "Caps Lock"), ("\u{43e}\u{43b}\u{434}", "keyboard layout")] {
        let mut player = Player::of(scene("@."));
        let (first_two, third) = keys.split_at(keys.len() / 3 * 2);
        player.sees_no(first_two, reason);
        player.sees(third, reason);
        player.sees("", "Turn 0");
        player.sees_no("l", reason);
    }
    Player::of(Hunt::classic(1)).sees_no("HHH", "Caps Lock");
}

#[test]
fn esc_and_a_key_are_two_keys_only_where_esc_has_something_to_close() {
    let mut player = Player::of(scene("@.."));
    for (opening, turns) in [("", 0), ("L", 1), ("?", 2)] {
        player.types(opening);
        player.0.handle(&Input::Key(Key::Alt('l')));
        player.sees("", &format!("CONTROL Depth 1 Monsters 0 Turn {turns}"));
    }
}

#[test]
fn one_key_goes_through_the_distance_maps_and_the_hardness() {
    let mut player = Player::of(scene("@.%.."));
    for (label, row) in
        [("WALKING MAP", " @1 XX"), ("TUNNELLING MAP", " @1256"), ("HARDNESS", "X@ f  X")]
    {
        player.sees("%", label);
        assert_eq!(player.types("").lines().nth(2), Some(row));
    }
    player.sees("%", "CONTROL");
}

#[test]
fn panels_dock_where_they_fit_and_leave_the_board_as_it_is() {
    let mut player = Player::in_seed(1, false);
    let board = |screen: String| -> Vec<String> {
        let row = |line: &str| line.chars().take(80).collect::<String>().trim_end().to_owned();
        screen.lines().take(24).map(row).collect()
    };
    let usual = board(player.types(">"));
    for (size, docked) in [
        ((100, 26), [false, false, false]),
        ((80, 30), [false, true, false]),
        ((120, 24), [false, true, true]),
        ((120, 40), [true, true, true]),
        ((200, 50), [true, true, true]),
        ((80, 24), [false, false, false]),
    ] {
        player.0.resize(size);
        let screen = player.types("");
        let headings = ["Map -", "Monsters in view -", "Messages -"];
        assert_eq!(headings.map(|heading| screen.contains(heading)), docked);
        assert_eq!(board(screen), usual, "{size:?}");
    }
    player.0.resize((200, 50));
    player.sees("<l", "There are no stairs up here.");
    player.sees_no("|", "Messages -");
}

#[test]
fn a_recap_ends_the_game_and_tab_shows_the_map() {
    let mut player = Player::of(scene("@1XX2.2"));
    player.sees("lR\t", "You killed 1 monster and left 2 alive at depth 1.");
    player.sees("", "The last messages: You kill the smart monster (1).");
    player.sees_no("\t", "The last messages");
}

#[test]
fn the_last_screen_offers_no_key_that_is_bound_to_something_else() {
    let mut player = Player::with_keys(scene("@."), &[('N', Command::Quit)]);
    player.sees("R\t", "N new game T title screen Q quit");
    player.sees("N", "CONTROL");
}
