//! A scene for each of the sixteen kinds.

use crate::game::Move;
use crate::games::scene::{Scene, USUAL, picture, scene};
use crate::grid::{Dir, Pos};
use std::collections::BTreeSet;

#[track_caller]
fn after_resting(turns: usize, before: &str, after: &str) {
    let mut game = scene(before);
    game.rest(turns);
    assert_eq!(game.picture(), picture(after));
}

/// The picture after one turn, for each of many seeds.
fn outcomes(drawing: &str) -> Vec<Vec<String>> {
    let outcome = |seed| {
        let mut game = Scene { drawing, seed, ..USUAL }.start();
        game.rest(1);
        game.picture()
    };
    (0..400).map(outcome).collect()
}

#[track_caller]
fn may_become(before: &str, afters: &[&str]) {
    let expected: BTreeSet<_> = afters.iter().map(|after| picture(after)).collect();
    assert_eq!(BTreeSet::from_iter(outcomes(before)), expected);
}

#[test]
fn kind_0_charges_what_it_sees() {
    after_resting(
        2,
        "
        0....
        .....
        ....@",
        "
        .....
        .....
        ..0.@",
    );
}

#[test]
fn kind_0_otherwise_takes_a_random_step() {
    may_become(".0.X@", &["0..X@", "..0X@"]);
}

#[test]
fn sight_reaches_twenty_cells() {
    let has_moved = |gap: usize| {
        let mut game = scene(&format!("1{}@", ".".repeat(gap - 1)));
        game.rest(1);
        game.picture()[0].starts_with('.')
    };
    assert_eq!((has_moved(20), has_moved(21)), (true, false));
}

#[test]
fn kind_1_waits_until_it_sees_you() {
    after_resting(
        3,
        "
        1.X.@
        ..X..
        .....",
        "
        1.X.@
        ..X..
        .....",
    );
}

#[test]
fn kind_1_goes_to_where_it_last_saw_you_and_waits() {
    let mut game = scene(
        "
        1.....@XX
        XXXXXX.XX
        XXXXXX...",
    );
    game.rest(1);
    let last_seen = game.view().you;
    [Dir::South, Dir::SouthEast, Dir::East].into_iter().for_each(|dir| game.play(Move::Step(dir)));
    game.rest(8);
    assert_eq!(game.view().monsters[0].pos, last_seen);
}

#[test]
fn kind_2_charges_what_it_cannot_see_and_gets_stuck() {
    after_resting(
        5,
        "
        2.. .@
        ... ..
        ......",
        "
        ..2 .@
        ... ..
        ......",
    );
}

#[test]
fn a_blocked_charge_tries_across_and_then_down() {
    after_resting(1, "2..\n. .\n..@", ".2.\n. .\n..@");
    after_resting(1, "2 .\n. .\n..@", ". .\n2 .\n..@");
}

#[test]
fn kind_3_walks_around_rock() {
    after_resting(
        2,
        "
        3. .@
        .. ..
        .....",
        "
        .. .@
        .. ..
        ..3..",
    );
}

#[test]
fn kind_3_stays_put_when_no_walk_leads_to_you() {
    after_resting(3, ".3. @", ".3. @");
}

#[test]
fn kind_4_charges_what_it_sees_and_digs_in_its_way() {
    after_resting(
        1,
        "
        4.........
        .%.......@",
        "
        4.........
        .+.......@",
    );
}

#[test]
fn kind_4_otherwise_digs_at_random() {
    may_become("X%4 .X@", &["X+4 .X@", "X%.4.X@"]);
}

#[test]
fn kind_5_waits_until_it_sees_you_and_then_comes() {
    after_resting(3, ".5. @", ".5. @");
    after_resting(2, "5...@", "..5.@");
}

#[test]
fn kind_5_digs_to_where_it_last_saw_you_and_waits() {
    let mut game = scene("5.+...X@");
    let id = game.view().monsters[0].id;
    game.floor.monsters[id].last_seen = Some(Pos::new(5, 1));
    game.rest(9);
    assert_eq!(game.picture(), picture("..#.5.X@"));
}

#[test]
fn kind_6_digs_straight_at_you_and_enters_on_the_last_dig() {
    after_resting(1, "6%..@\n.....", "6+..@\n.....");
    after_resting(2, "6%..@\n.....", "6 ..@\n.....");
    after_resting(3, "6%..@\n.....", ".6..@\n.....");
    after_resting(4, "6%..@\n.....", ".#6.@\n.....");
}

#[test]
fn nothing_digs_the_hardest_rock() {
    after_resting(5, "6X@X7", "6X@X7");
}

#[test]
fn kind_7_takes_the_cheapest_tunnel() {
    after_resting(
        3,
        "
        7%%%.@
        .   ..",
        "
        .%%%.@
        .##7..",
    );
}

#[test]
fn a_walker_uses_a_passage_as_soon_as_it_is_dug() {
    let mut game = scene(
        "
        XX6X....
        3.. ...@",
    );
    game.rest(3);
    assert_eq!(game.picture()[1], "...3.6.@");
}

#[test]
fn erratic_kinds_step_at_random_half_the_time() {
    for glyph in "89abcdef".chars() {
        let outcomes = outcomes(&format!(".{glyph}..@"));
        let away = outcomes.iter().filter(|rows| rows[0].starts_with(glyph)).count();
        // Half of the random steps lead away.
        assert!(away.abs_diff(100) < 30, "{glyph} stepped away {away} times in 400");
    }
}

#[test]
fn erratic_kinds_otherwise_act_as_the_kind_eight_below() {
    let drawing = "
        XXXXXXX
        .?+...@
        X.XXX.X
        XX...XX";
    for (calm, erratic) in "123567".chars().zip("9abdef".chars()) {
        let usual = outcomes(&drawing.replace('?', &calm.to_string())).remove(0);
        let alike = outcomes(&drawing.replace('?', &erratic.to_string()))
            .into_iter()
            .filter(|rows| rows.concat().replace(erratic, &calm.to_string()) == usual.concat());
        assert!(alike.count() > 170, "{erratic} should mostly act as {calm}");
    }
}

#[test]
fn only_erratic_tunnellers_dig_in_their_random_steps() {
    for glyph in "89abcdef".chars() {
        let digs = outcomes(&format!("X%{glyph}..@")).iter().any(|rows| rows[0].starts_with("X+"));
        assert_eq!(digs, glyph >= 'c', "{glyph}");
    }
}
