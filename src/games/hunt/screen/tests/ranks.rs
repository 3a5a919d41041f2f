//! The graded ranks on screen. A built-in player chooses, and its choices are typed as keys.

use crate::dice::Dice;
use crate::game::{Game, Move};
use crate::games::hunt::beasts::Beast;
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::rules::{Deed, Hunt, HuntAction, HuntView, Rank};
use crate::ui::keymap::Keymap;
use crate::ui::tests::Player;
use crate::ui::words::placeholder;

fn key(action: Move) -> String {
    Keymap::default().fill(&placeholder(action)).replace("Space", " ")
}

fn keys_for(deed: &Deed, view: &HuntView) -> String {
    let way = |from, to| key(Move::Step(view.chart.exits(from).find(|it| it.1 == to).unwrap().0));
    match deed {
        Deed::Move(action) => key(*action),
        Deed::Leap(dir) => format!("E{}", key(Move::Step(*dir))),
        Deed::Pebble(room) => format!("E{}", way(view.here(), *room)),
        Deed::Pick(nth) => format!("{}\t", nth + 1),
        Deed::Claim(claim) => {
            format!("\x1bE{}\t", 1 + view.claims().iter().position(|it| it == claim).unwrap())
        }
        Deed::ShootMonster(at) => {
            let targets = view.targets();
            let first = targets.iter().position(|it| it.is_swift()).unwrap_or(0);
            let wanted = targets.iter().position(|it| it.pos == *at).unwrap();
            format!("S{}S", "\t".repeat((wanted + targets.len() - first) % targets.len()))
        }
        Deed::ShootRooms(flight) => {
            let rooms = [&[view.here()], &flight[..]].concat();
            format!("S{}S", String::from_iter(rooms.windows(2).map(|it| way(it[0], it[1]))))
        }
        Deed::Pencil { .. } => unreachable!("bots use no pencil"),
    }
}

/// Plays on screen beside a game of its own, until `is_enough` says so of a view and its screen.
fn play(rank: Rank, seed: u64, mut is_enough: impl FnMut(&HuntView, &str) -> bool) -> Player {
    let mut hunt = Hunt::ranked(rank, seed);
    let (mut player, mut bot) =
        (Player::of(hunt.clone()), Hunter::new(Skills::CAREFUL, Dice::new(1)));
    while hunt.progress().ending.is_none() && !is_enough(&hunt.known(), &player.types("")) {
        let (view, kills) = (hunt.known(), hunt.progress().kills);
        let deed = bot.choose(&view);
        let mut keys = keys_for(&deed, &view);
        keys.extend(view.risk(&deed).map(|_| '\t'));
        hunt.act(&HuntAction { deed, insist: true }).unwrap();
        keys.extend((hunt.progress().kills > kills).then_some('x'));
        player.types(&keys);
    }
    player
}

#[test]
fn a_whole_run_is_played_by_keys_with_every_beast_and_mark_in_view() {
    let mut fights = 0;
    let mut player = play(Rank::Hunter, 1, |view, screen| {
        let cave = Vec::from_iter(screen.lines().skip(1).take(16)).concat();
        let is_bare = |&&cell: &&_| {
            let things = [Some(view.cells.you), view.arrow, view.cache()];
            view.cells.monster_at(cell).is_none() && !things.contains(&Some(cell))
        };
        if !view.cells.monsters.is_empty() && view.offers().is_empty() {
            fights += 1;
            let marks = view.cells.marked.iter().filter(is_bare).count();
            assert_eq!(cave.matches('!').count(), marks, "{screen}");
            let beasts =
                view.cells.monsters.iter().filter_map(|it| Beast::from_species(it.species));
            for breed in beasts.map(Beast::breed) {
                assert!(cave.contains(breed.glyph) && screen.contains(breed.rule), "{screen}");
            }
        }
        false
    });
    assert!(fights > 30, "only {fights} turns of fighting");
    player.sees("", "You win!");
    player.sees("", "Cave Rooms (par) Thinks (par)");
    player.sees("", "Next, try the master rank");
}

#[test]
fn two_caves_are_described_and_only_a_choice_leaves_them() {
    let mut player = play(Rank::Hunter, 2, |view, _| !view.offers().is_empty());
    assert_eq!(player.reads("").matches("In a cache that a hound guards").count(), 2);
    player.sees("=", "h hound: A rat that runs");
    player.sees("\x1b\x1b X2", "Which cave next?");
    player.sees("\t", "Cave 2. He is asleep somewhere.");
}

#[test]
fn hints_come_in_steps_and_begin_with_a_pencil_mark_that_is_wrong() {
    let mut player = Player::of(Hunt::ranked(Rank::Hunter, 3).without_monsters());
    player.sees("XXXXX", "Time to think.");
    player.sees("H", "There is a safe room with something to tell. H again says more.");
    player.sees_no("H", "So room");
    player.sees("H", "So room");

    let mut player = Player::of(Hunt::ranked(Rank::Master, 3));
    player.sees("Mpp", "p!");
    player.sees("H", "One of your pencil marks is wrong.");
    player.sees("H", "The clues rule out a pit in room");
    player.sees("x", "w-p-b-");
}

#[test]
fn a_doorway_looks_the_same_whether_or_not_its_room_is_provably_safe() {
    let mut player = Player::of(Hunt::ranked(Rank::Hunter, 3).without_monsters());
    player.types("XXXXX");
    let [safe, unsafe_] = [15, 20].map(|room| {
        player.sees(&format!("M16\tM{room}\t"), &format!("Step into room {room}? Tab does."));
        player.sees_no("", "safe:");
        player.sees_no("", "may hold");
        player.reads("H").contains("can be proved safe")
    });
    assert_ne!(safe, unsafe_);
}

#[test]
fn a_masters_chart_marks_only_what_was_sensed() {
    let marks = |rank| Player::of(Hunt::ranked(rank, 3)).rows("XM", 1..19).matches('?').count();
    assert!(marks(Rank::Hunter) > 0);
    assert_eq!(marks(Rank::Master), 0);
}

#[test]
fn automatic_movement_takes_no_step_among_beasts() {
    let mut player = Player::of(Hunt::ranked(Rank::Hunter, 1));
    player.sees("X", "Beasts!");
    let before = player.rows("", 1..24);
    player.sees("X", "among beasts, move by hand");
    assert_eq!(player.rows("M3\t", 1..24), before);
}

#[test]
fn undo_keeps_your_pencil_marks() {
    let mut player = Player::of(Hunt::ranked(Rank::Master, 3));
    player.types("XX");
    player.sees("Mpp", "p!");
    player.sees("\x1bU", "Take back the last room or shot?");
    player.sees("yM", "p!");
}

#[test]
fn a_preview_shows_what_the_move_then_does_and_takes_no_turn() {
    let mut player = Player::of(Hunt::ranked(Rank::Hunter, 1));
    let before = player.rows("X", 2..17);
    player.sees("G ", "After Space, the room would look like this.");
    let foreseen = player.rows("", 2..17);
    assert_ne!(foreseen, before);
    assert_eq!(player.rows("\x1b", 2..17), before);
    assert_eq!(player.rows("G \t", 2..17), foreseen);
}

#[test]
fn a_crowded_status_row_drops_whole_parts_and_keeps_the_oil() {
    let mut crowded = 0;
    for seed in 0..3 {
        let hunt = Hunt::ranked_in(3, Rank::Master, seed).without_monsters();
        let screen = Player::of(hunt.with_the_arrow_dropped()).types("XM");
        let row = screen.lines().nth(22).unwrap().trim_end_matches("? help").trim_end();
        crowded += usize::from(!row.contains("Whomped"));
        assert!(row.contains("NO ARROW"), "{row}");
        assert!(row.ends_with("Oil 6") || row.ends_with("  master"), "{row}");
    }
    assert!(crowded > 0);
}
