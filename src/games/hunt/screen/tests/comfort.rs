//! What keeps a hunt free of chores and of surprises: clicks, big windows, and words that are true.

use super::{LAYOUT, first_position, keys_for};
use crate::cave::Rooms;
use crate::game::{Game, Move};
use crate::games::hunt::gear::Gear;
use crate::games::hunt::rules::{Action, Hunt, Rank, View};
use crate::testing::cases;
use crate::travel::route::{Goal, Navigator};
use crate::ui::tests::Player;

#[test]
fn one_click_on_the_chart_travels_whether_it_is_docked_or_not() {
    for (window, keys) in [((80, 24), "M"), ((160, 50), ""), ((100, 40), ""), ((100, 30), "M")] {
        let mut player = Player::in_cave(LAYOUT).in_window(window);
        player.types(keys);
        player.clicks_on(" 13 ");
        player.sees("", "Room 13: smell draft");
    }
}

#[test]
fn the_explore_key_explores_from_the_chart_too_and_pencils_nothing() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees_no("MX", "Room 20: quiet");
    player.sees_no("M", "w-p-b-");
}

#[test]
fn you_are_told_before_a_guess_what_a_miss_costs() {
    let hunt = Hunt::with_layout("20,2,1,6,3,9", 0).at_rank(Rank::Hunter);
    Player::of(hunt).sees("S16 17", "after a miss, he comes for you 3 times in 4");
}

#[test]
fn the_cave_fills_a_big_window_beside_its_chart() {
    for (columns, rows) in [(160, 50), (200, 60)] {
        let mut player = Player::of(Hunt::ranked(Rank::Hunter, 3)).in_window((columns, rows));
        let screen = player.types("");
        let lines = Vec::from_iter(screen.lines());
        assert!(lines[rows as usize - 2].starts_with("Room "), "{screen}");
        assert!(lines[0].find("Chart").unwrap() > 85, "{screen}");
        for heading in ["Monsters in view", "This cave", "Messages"] {
            assert!(screen.contains(heading), "{screen}");
        }
        assert!(player.in_window((80, 24)).rows("", 1..22).contains('@'));
    }
}

#[test]
fn exploring_takes_a_short_way_to_each_room_that_is_marked_safe_and_asks_nothing() {
    let mut past_warnings = 0;
    for (rank, seed) in
        (0..cases(2, 30)).flat_map(|seed| [(Rank::Hunter, seed), (Rank::Master, seed)])
    {
        let mut hunt = Hunt::ranked(rank, seed).without_monsters();
        // The most rooms that may yet be entered before a new one is.
        let mut rooms_left = None;
        while let (Ok(dir), None) =
            (hunt.known().step_towards(Goal::Unexplored), hunt.known().charted_shot())
        {
            let view = hunt.known();
            let (from, visited, map) = (view.here(), view.notes.visited(), view.notes.map());
            let new: Rooms = view.marked_safe() - visited;
            let nearest = map.way(from, visited | new, |room| new.contains(room)).unwrap();
            let left = *rooms_left.get_or_insert(nearest.steps);
            let is_warned = !view.notes.warnings_here().is_quiet();
            assert_eq!(view.risk(&Action::step(dir)), None);
            hunt.act(&Action::step(dir)).unwrap();
            let here = hunt.known().here();
            if here != from {
                assert!(left > 0, "seed {seed}: a long way round to room {here}");
                rooms_left = Some(left - 1).filter(|_| visited.contains(here));
                past_warnings += usize::from(is_warned && new.contains(here));
            }
        }
    }
    assert!(past_warnings > 0);
}

#[test]
fn aiming_says_when_a_miss_may_lose_the_arrow() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees("M13\tS12", "A miss lands in room 12. If that is a pit, your arrow is lost.");
    player.sees_no("\x1bS20", "A miss lands");
}

#[test]
fn a_shot_that_strands_the_arrow_is_asked_about() {
    let stranding_shot = |view: &View| {
        let mut shots = view.targets().into_iter().map(|beast| Action::ShootMonster(beast.pos));
        shots.find(|shot| view.risk(shot).is_some_and(|risk| risk.strands_arrow))
    };
    let hunt = first_position(|view| stranding_shot(view).is_some());
    let keys = keys_for(&stranding_shot(&hunt.known()).unwrap(), &hunt.known());
    let mut player = Player::of(hunt);
    player.sees(&keys, "could not fetch");
    player.sees_no("", "NO ARROW");
    player.sees("\t", "NO ARROW");
}

#[test]
fn a_marked_you_looks_like_nothing_else_and_a_preview_does_not_say_marked() {
    let is_marked = |view: &View| view.cells.marked.contains(&view.cells.you) && view.has_way_out();
    let mut player = Player::of(first_position(is_marked));
    player.sees("", "MARKED");
    let frame = player.0.draw();
    let underlined = (0..24).flat_map(|y| frame.row(y)).filter(|cell| cell.style().underline);
    assert_eq!(String::from_iter(underlined.map(|cell| cell.glyph())), "@");
    assert!(!frame.shows_cursor() && frame.cursor.is_some());
    player.sees_no("G", "MARKED");
}

#[test]
fn between_caves_nothing_is_said_of_the_one_that_you_have_left() {
    let mut hunt = Hunt::ranked(Rank::Hunter, 2).with_the_arrow_dropped();
    hunt.act(&Action::Move(Move::Ascend)).unwrap();
    let status = Player::of(hunt).rows("", 22..23);
    assert!(status.starts_with("Hearts 3"), "{status}");
}

#[test]
fn the_rule_of_any_gear_that_you_take_is_shown_whole() {
    for gear in Gear::all() {
        let mut player = Player::of(Hunt::with_layout(LAYOUT, 0).with_a_cache_of(gear));
        player.sees("l\t", &format!("You take the {}. {}", gear.name(), gear.rule()));
    }
}
