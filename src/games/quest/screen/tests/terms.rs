//! The course's game in each term: its light, its keys and its levels.

use crate::course::term::TERMS;
use crate::game::Game;
use crate::games::quest::rules::tests::scene_by;
use crate::games::quest::rules::{Quest, Rules, Setup};
use crate::ui::tests::Player;

fn in_term(term: &str, drawing: &str) -> Player {
    Player::of(scene_by(Rules::course_in(term.parse().ok()), drawing, &["NAME imp; SPEED 1"], &[]))
}

#[test]
fn every_term_has_the_level_size_and_the_light_of_its_row() {
    for row in &TERMS {
        let setup = Setup { rules: Rules::course_in(Some(row.since)), ..Setup::default() };
        let quest = Quest::new(1, setup).unwrap().another(2).unwrap();
        let (view, name) = (quest.known(), row.since.to_string());
        assert_eq!((view.cells.map.width(), view.cells.map.height()), row.layout.size());
        assert_eq!(view.stats.sight, row.light);
        assert!(view.rules.levels[0].objects >= 10);
        assert_eq!(quest.options(), ["--course", "--term", &name]);
    }
}

#[test]
fn a_later_term_rests_with_a_dot_and_describes_a_monster_with_its_cursor() {
    let mut player = in_term("S2025", "@..a");
    player.sees("L", "Move the cursor onto a monster.");
    player.sees_no("t", "You need");
    player.sees("lll", "Here: the imp");
    player.sees("t", "You need");
    player.sees("Zm", "You need");
    player.sees("Z.", "Turn 1 S2025");
}

#[test]
fn spring_2017_has_none_of_the_later_keys_and_offers_none() {
    let mut player = in_term("S2017", "@..a");
    player.sees_no("", "m monsters");
    player.sees_no("m", "You need");
    player.sees(".", "Turn 0");
    player.sees("V", "You need");
    player.sees("ZL", "Look mode");
}

#[test]
fn with_no_term_the_keys_are_those_of_the_first_release() {
    let mut player = in_term("", "@..a");
    player.sees("", "for comparing, and were never balanced");
    player.sees("m", "You need");
    player.sees("Z.", "Turn 0");
    player.sees("L", "Look mode");
}
