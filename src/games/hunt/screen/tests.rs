//! The hunt's screens as text, driven by keys.

mod comfort;
mod fights;

use crate::cave::Hazard;
use crate::dice::Dice;
use crate::game::{Game, Move};
use crate::games::hunt::beasts::Species;
use crate::games::hunt::bot::{Hunter, Skills};
use crate::games::hunt::rules::{Action, Hunt, Rank, Rules, View};
use crate::grid::Dir;
use crate::testing::cases;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::tests::Player;
use crate::ui::words::placeholder;

impl Player {
    /// In the classic cave with no monsters: you, the Wumpus, two pits and two bat colonies.
    fn in_cave(layout: &str) -> Self {
        Self::of(Hunt::with_layout(layout, 0))
    }
}

/// The first position that `is_wanted`, as a built-in player goes through one hunt after another.
fn first_position_by(rules: Rules, is_wanted: impl Fn(&View) -> bool) -> Hunt {
    for seed in 1..50 {
        let mut hunt = Hunt::starting_in(1, rules.clone(), seed);
        let mut bot = Hunter::new(Skills::CAREFUL, Dice::new(1));
        while hunt.progress().ending.is_none() {
            if is_wanted(&hunt.known()) {
                return hunt;
            }
            let action = bot.choose(&hunt.known());
            hunt.act(&action).unwrap();
        }
    }
    panic!("no hunt came to such a position");
}

fn first_position(is_wanted: impl Fn(&View) -> bool) -> Hunt {
    first_position_by(Rank::Hunter.rules(), is_wanted)
}

/// Room 13 has a smell and a draft.
const LAYOUT: &str = "20,14,1,12,2,3";

#[test]
fn the_first_cave_teaches_each_thing_as_it_comes() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees("", "Find the Wumpus and shoot him.");
    player.sees("M13\t", "A smell: the Wumpus is one tunnel away.");
    player.sees("", "Room 13: smell draft");
    player.sees("M12\t", "Step into room 12? Tab does.");
    player.sees("", "Room 12 may hold the Wumpus or a pit");
}

#[test]
fn no_key_but_tab_steps_past_a_warning() {
    let mut player = Player::in_cave(LAYOUT);
    player.types("M13\tM12\t");
    for keys in ["k", "kkkkkkkkkk", "Gk", "M12\t", "T", "y", "u", " "] {
        player.sees(keys, "Room 13: smell draft");
    }
    player.sees("M12\t\t", "You fall into a bottomless pit.");
}

#[test]
fn a_death_can_be_undone_or_explained() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees("M13\tM12\t\tU", "Room 13: smell draft");
    let lesson = "The clue was the draft in room 13: the chance of a pit in room 12 was 50%.";
    player.sees("k\t \t", lesson);
    player.sees("", "14 W");
}

#[test]
fn undo_asks_first_while_you_live() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees("U", "There is nothing to undo in this cave.");
    player.sees("M13\tU", "Take back the last room or shot?");
    player.sees("y", "Room 13: smell draft");
    player.sees("U\t", "Room 20: quiet");
}

#[test]
fn aiming_offers_real_tunnels_and_says_what_the_shot_would_do() {
    let mut player = Player::in_cave(LAYOUT);
    player.sees("M13\tS", "Aim from room 13");
    player.sees("j", "Aim through 20: he is not there.");
    player.sees("kh", "Aim through 14: it may miss");
    player.sees("\x1b", "Room 13: smell draft");
    player.sees("ShS", "Wumpus just got whomped!");
    player.sees(" ", "Cave 2 Whomped 1/5 Oil 7");
}

#[test]
fn all_that_comes_of_a_miss_fits_on_the_top_row() {
    for seed in 0..cases(2, 8) {
        for (keys, landing) in
            [("SkS", "A miss; it lands in 13."), ("SkkS", "Lost down a pit in 12!")]
        {
            let screen = Player::of(Hunt::with_layout("20,5,1,12,2,3", seed)).types(keys);
            let row = format!("{landing}  That burns oil.  The Wumpus");
            assert!(screen.starts_with(&row), "{screen}");
        }
    }
}

#[test]
fn the_keys_that_hints_give_lead_to_a_kill() {
    for seed in 0..cases(1, 40) {
        let mut player = Player::of(Hunt::classic(seed).without_monsters());
        let is_won = (0..60).any(|_| {
            let above_the_status = player.rows("H", 0..22).replace('\n', " ");
            let keys = above_the_status.rsplit(": ").next().unwrap().replace("Tab", "\t");
            let mut screen = player.types(&keys.replace([' ', '.'], ""));
            if screen.contains("Tab step in") {
                screen = player.types("\t");
            }
            assert!(!screen.contains("You know of no way"), "seed {seed}\n{screen}");
            screen.contains("whomped!")
        });
        assert!(is_won, "seed {seed}\n{}", player.types("H"));
    }
}

#[test]
fn a_hint_puts_travel_off_while_a_monster_would_stop_it() {
    Player::of(Hunt::classic(5)).sees("XXH", "After the fight: Room 7");
}

#[test]
fn a_hint_fetches_an_arrow_from_your_own_room() {
    let mut player = Player::of(Hunt::with_layout(LAYOUT, 0).with_the_arrow_dropped());
    player.sees("H", "Fetch your arrow: M ).");
    player.sees("M)", "You pick up your arrow.");
}

#[test]
fn a_cache_opens_where_travel_ends_and_not_on_the_way() {
    let mut player = Player::of(Hunt::with_layout(LAYOUT, 0).with_a_cache());
    player.sees_no(";ll_", "A cache!");
    player.sees("\x10", "The cache holds the spear.");
    player.sees("\x1b;h", "1 west: a cache");
    player.sees("_", "A cache! You may take one thing from it.");
}

#[test]
fn the_chart_shows_the_clues_and_where_he_could_be() {
    insta::assert_snapshot!(Player::in_cave(LAYOUT).types("M16\tM20\tM13\tM"));
}

#[test]
fn nothing_hidden_reaches_the_screen() {
    for hunt in Hunt::samples() {
        let mut twins = [hunt.with_other_secrets(), hunt].map(Player::of);
        for keys in ["", "M", "\x1bS", "\x1bV", "\x1bH", ";\t", "\x1bLjl", "kkhh"] {
            let [a, b] = twins.each_mut().map(|player| (player.types(keys), player.0.draw()));
            assert!(a == b, "after {keys:?}\n{}\n{}", a.0, b.0);
        }
    }
}

#[test]
fn a_monster_that_goes_out_of_sight_leaves_a_trace_and_a_key_waits_for_it() {
    let mut player = Player::of(Hunt::classic(773_731_295));
    player.sees("XXXXM6\tl", "MONSTER NEAR ?");
    assert_eq!(player.rows("", 1..19).matches('?').count(), 2, "{}", player.types(""));
    player.sees("W", "You stop: ");
}

#[test]
fn no_sign_covers_another() {
    for hunt in Hunt::samples() {
        let cave = Player::of(hunt).rows("", 1..19);
        let digits = |letter: char| letter.is_ascii_digit();
        assert!(!cave.split('[').skip(1).any(|sign| sign.chars().all(digits)), "{cave}");
    }
}

#[test]
fn the_chart_travels_through_a_room_that_is_known_to_be_safe() {
    Player::in_cave("20,5,1,2,3,4").sees("M17\t", "Room 17: quiet");
}

#[test]
fn exploring_says_so_when_a_shot_is_already_certain() {
    let mut player = Player::in_cave("20,14,1,2,3,4");
    player.types("M13\tM19\tM11\t");
    player.sees("XX", "a shot from this room cannot miss");
}

#[test]
fn nothing_says_to_fetch_an_arrow_that_is_down_a_pit() {
    let mut player = Player::of(Hunt::classic(4));
    player.sees("SjhjS", "Lost down a pit");
    for keys in ["", "S", "M", ")"] {
        let screen = player.reads(keys);
        for advice in ["fetch", "pick it up", "stairs ) arrow w"] {
            assert!(!screen.contains(advice), "{advice:?} after {keys:?} in {screen}");
        }
    }
    player.sees("", "Your arrow is down a pit.");
    player.sees("", "_< stairs, for a new arrow");
    player.sees("_<<", "Cave 2");
    player.sees_no("", "NO ARROW");
}

#[test]
fn digits_name_the_rooms_to_aim_through() {
    for (keys, prompt) in [
        ("S8", "Aim through 8:"),
        ("S18", "Aim through 18:"),
        ("S87", "Aim through 8 7"),
        ("S7", "Aim through 8 7"),
        ("S8 1 2", "Aim through 8 1 2"),
        ("S14", "The arrow cannot reach room 14."),
        ("S814", "Aim through 8. The arrow cannot go on to room 14."),
    ] {
        Player::of(Hunt::ranked(Rank::Hunter, 4101)).sees(keys, prompt);
    }
}

#[test]
fn a_hunters_chart_marks_every_room_that_may_have_a_pit() {
    let hunt = Hunt::ranked(Rank::Hunter, 4101);
    let possible = hunt.known().charted().possible(Hazard::Pit).len();
    assert_eq!(Player::of(hunt).rows("M", 2..19).matches('P').count(), possible);
}

#[test]
fn the_charts_keys_do_what_it_says_however_keys_are_bound() {
    let wasd = [('w', Dir::North), ('a', Dir::West), ('s', Dir::South), ('d', Dir::East)];
    let wasd = wasd.map(|(letter, dir)| (letter, Command::Move(dir)));
    let mut player = Player::with_keys(Hunt::with_layout(LAYOUT, 0), &wasd);
    player.sees("M", "1-20/aswd pick");
    player.sees("", "W/p/b/x pencil");
    player.sees("", "Pencil: W p b");
    player.sees("W", "w?");
    player.sees("w", "Room 13:");

    let clashing = [('p', Command::Quit), ('1', Command::Hint), ('x', Command::Confirm)];
    let mut player = Player::with_keys(Hunt::with_layout(LAYOUT, 0), &clashing);
    player.sees("M", "Tab go <> stairs ) arrow w/p/b/x pencil H hint");
    player.sees("13p", "p?");
    player.sees("x", "w-p-b-");
}

#[test]
fn an_impossible_move_is_refused_and_not_asked_about() {
    let mut player = Player::in_cave("20,5,1,12,2,3");
    // Each flight up the stairs burns oil, until the next would leave too little to win.
    player.types("<<<");
    player.sees("<", "the oil cannot last");
    player.sees(">", "There are no stairs down here.");
}

fn key(action: Move) -> String {
    Keymap::default().fill(&placeholder(action)).replace("Space", " ")
}

fn keys_for(action: &Action, view: &View) -> String {
    let way =
        |from, to| key(Move::Step(view.chart.exits(from).find(|&(_, room)| room == to).unwrap().0));
    match action {
        Action::Move(step) => key(*step),
        Action::Leap(dir) => format!("E{}", key(Move::Step(*dir))),
        Action::Pebble(room) => format!("E{}", way(view.here(), *room)),
        Action::Pick(nth) => format!("{}\t", nth + 1),
        Action::Claim(claim) => {
            format!(
                "\x1bE{}\t",
                1 + view.claims().iter().position(|offered| offered == claim).unwrap()
            )
        }
        Action::ShootMonster(at) => {
            let targets = view.targets();
            let first = super::aim::first_target(view);
            let first = targets.iter().position(|&target| Some(target) == first).unwrap();
            let wanted = targets.iter().position(|target| target.pos == *at).unwrap();
            format!("S{}S", "\t".repeat((wanted + targets.len() - first) % targets.len()))
        }
        Action::ShootRooms(flight) => {
            let rooms = [&[view.here()], &flight[..]].concat();
            format!("S{}S", String::from_iter(rooms.windows(2).map(|pair| way(pair[0], pair[1]))))
        }
        Action::Pencil { .. } => unreachable!("bots use no pencil"),
    }
}

/// Plays on screen beside a game of its own, until `is_enough` says so of a view and its screen.
fn play(mut hunt: Hunt, mut is_enough: impl FnMut(&View, &mut Player) -> bool) -> Player {
    let (mut player, mut bot) =
        (Player::of(hunt.clone()), Hunter::new(Skills::CAREFUL, Dice::new(1)));
    while hunt.progress().ending.is_none() && !is_enough(&hunt.known(), &mut player) {
        let (view, kills) = (hunt.known(), hunt.progress().kills);
        let action = bot.choose(&view);
        let mut keys = keys_for(&action, &view);
        if view.risk(&action).is_some() {
            keys.push('\t');
        }
        if !matches!(action, Action::Claim(_)) && player.types("").contains("A cache!") {
            player.types("\x1b");
        }
        hunt.act(&action).unwrap();
        if hunt.progress().kills > kills {
            keys.push('x');
        }
        player.types(&keys);
    }
    player
}

#[test]
fn a_whole_run_is_played_by_keys_with_every_beast_and_mark_in_view() {
    let mut fights = 0;
    let mut player = play(
        Hunt::ranked(Rank::Hunter, 1).won_by(cases(1, Rank::Hunter.rules().wumpuses)),
        |view, player| {
            let screen = player.types("");
            // Only the rows of the room count, as the note and the portrait's words have a ! too.
            let Some((arena, _)) = view.fight() else { return false };
            let (area, you) = (arena.area(), player.0.draw().cursor.unwrap());
            let on_screen = area
                .cells()
                .map(|cell| cell.shifted(you.x - view.cells.you.x, you.y - view.cells.you.y));
            let frame = player.0.draw();
            let cave =
                String::from_iter(on_screen.map(|at| frame.row(at.y)[at.x as usize].glyph()));
            let is_bare = |&&cell: &&_| {
                let things = [Some(view.cells.you), view.dropped_arrow, view.cache()];
                view.cells.monster_at(cell).is_none()
                    && !things.contains(&Some(cell))
                    && Some(cell) != arena.brazier
            };
            if !view.cells.monsters.is_empty() && view.offers().is_empty() {
                fights += 1;
                let marks = view.cells.marked.iter().filter(is_bare).count();
                assert_eq!(cave.matches('!').count(), marks, "{screen}");
                let beasts = view
                    .cells
                    .monsters
                    .iter()
                    .filter_map(|beast| Species::from_number(beast.species));
                for info in beasts.map(Species::info) {
                    let rule = format!("{} {}: ", info.glyph, info.name);
                    assert!(cave.contains(info.glyph) && screen.contains(&rule), "{screen}");
                }
            }
            false
        },
    );
    assert!(fights > cases(5, 30), "only {fights} turns of fighting");
    player.sees("", "You win!");
    player.sees(" ", "Cave Rooms (par) Thinks (par)");
    player.sees("", "Next, try the master rank");
}

#[test]
fn two_caves_are_described_and_only_a_choice_leaves_them() {
    let hunt = Hunt::ranked(Rank::Hunter, 2);
    // The sample leaves the first cave by its stairs, which is quicker than winning it.
    let mut player = if cases(true, false) {
        let mut player = Player::of(hunt);
        player.types("<");
        player
    } else {
        play(hunt, |view, _| !view.offers().is_empty())
    };
    for words in ["dens, each with one of:", "One more den, which you may skip,"] {
        assert_eq!(player.reads("").matches(words).count(), 2, "{}", player.types(""));
    }
    player.sees("= ", "h hound: A rat that runs");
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
    assert!((0..9).any(|_| player.reads("X").contains("Beasts!")));
    let before = player.rows("", 1..24);
    player.sees("X", "among beasts, move by hand");
    assert_eq!(player.rows("M3\t", 1..24), before);
}

#[test]
fn undo_keeps_your_pencil_marks() {
    let mut player = Player::of(Hunt::ranked(Rank::Master, 3));
    player.types("XX");
    player.sees("Mpp", "p!");
    player.sees("\x1bU", "Take back");
    player.sees("\tM", "p!");
}

#[test]
fn a_preview_shows_what_the_move_then_does_and_takes_no_turn() {
    let can_wait =
        |view: &View| view.fight().is_some() && view.risk(&Action::Move(Move::Rest)).is_none();
    let mut player = Player::of(first_position(can_wait));
    let before = player.rows("", 2..17);
    player.sees("G ", "After Space, the room would look like this.");
    let predicted = player.rows("", 2..17);
    assert_ne!(predicted, before);
    assert_eq!(player.rows("\x1b", 2..17), before);
    assert_eq!(player.rows("G \t", 2..17), predicted);
}

#[test]
fn a_crowded_status_row_drops_whole_parts_and_keeps_the_oil() {
    let mut crowded = 0;
    for seed in 0..cases(1, 3) {
        let hunt = Hunt::starting_in(3, Rank::Master.rules(), seed).without_monsters();
        let screen = Player::of(hunt.with_the_arrow_dropped()).types("XM");
        let row = screen.lines().nth(22).unwrap().trim_end_matches("? help").trim_end();
        crowded += usize::from(!row.contains("Whomped"));
        assert!(row.contains("NO ARROW"), "{row}");
        assert!(["Oil 6", "  master", ")"].iter().any(|end| row.ends_with(end)), "{row}");
        assert!(row.contains("Oil 6"), "{row}");
    }
    assert!(crowded > 0);
}
