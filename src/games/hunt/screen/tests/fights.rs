//! Dens and the last fight on screen, under today's rules and under those of a stored hunt.

use super::{first_position_by, keys_for};
use crate::cave::Oddity;
use crate::dice::Dice;
use crate::game::{Game, Move};
use crate::games::hunt::beasts::FightRules;
use crate::games::hunt::rules::{Action, Hunt, Rank, Rules, View};
use crate::io::frame::Style;
use crate::testing::cases;
use crate::ui::tests::Player;
use std::cmp::Ordering;

/// A hunter's rules as 0.1.0 had them, in all that the screen words differently.
fn released_rules() -> Rules {
    let mut rules = Rank::Hunter.rules();
    (rules.has_braziers, rules.follows_noise) = (false, false);
    (rules.last_fight, rules.fights) = (String::new(), FightRules::default());
    rules
}

fn in_a_den(rules: Rules) -> Hunt {
    first_position_by(rules, |view| view.fight().is_some())
}

/// You are in room 20, and he is the last Wumpus, in room 4 by way of 13 and 14.
fn before_the_last_fight(rank: Rank, seed: u64) -> Player {
    Player::of(Hunt::with_layout("20,4,1,6,2,3", seed).at_rank(rank).won_by(1))
}

/// Presses the keys that the hint gives, and returns the screen after them.
fn follow_the_hint(player: &mut Player) -> String {
    let hint = player.reads("HH");
    let keys = match hint.split_once("Start with ") {
        Some((_, rest)) => rest.split('.').next().unwrap().replace("Space", " "),
        None if hint.contains("Shoot him now") => "SS".into(),
        None => panic!("no move in\n{}", player.types("")),
    };
    player.reads(&keys)
}

#[test]
fn a_drowned_room_is_never_quiet_and_its_hints_lead_to_the_brazier() {
    for rank in [Rank::Novice, Rank::Hunter] {
        let hunt = in_a_den(rank.rules());
        let (here, (_, par)) = (hunt.known().here(), hunt.known().fights_and_par().unwrap());
        let mut player = Player::of(hunt);
        player.sees("", &format!("Room {here}: drowned out"));
        player.sees("", &format!("Fights 0 (par {par})"));
        player.sees("", "Reach the brazier, *");
        assert_eq!(player.rows("", 1..22).matches('*').count(), 2, "on the map and in the goal");
        player.sees("M", &format!("[{here}*]&"));
        player.sees("", "beasts drown its warnings");
        player.types("\x1b");
        assert!((0..25).any(|_| follow_the_hint(&mut player).contains("is yours")));
        player.sees("", &format!("Hearts 3 Cave 1 Whomped 0/{}", rank.rules().wumpuses));
        player.sees("", &format!("Fights 1 (par {par})"));
        assert!(!player.rows("", 1..22).contains('*'));
    }
}

#[test]
fn what_is_said_of_a_shot_and_of_a_den_follows_the_rules_that_the_hunt_holds() {
    let today = ["The Wumpus does not hear it", "Step on its brazier", "follows the noise"];
    let released = ["but wakes the Wumpus", "stand in the tunnel's doorway"];
    let cases: [(Rules, &[&str], &[&str], &str); 2] = [
        (Rank::Hunter.rules(), &today, &released, "The arrow will drop there."),
        (released_rules(), &released, &today, "The shot will wake the Wumpus."),
    ];
    for (rules, truths, falsehoods, aim) in cases {
        let has_braziers = rules.has_braziers;
        let mut player = Player::of(in_a_den(rules));
        for word in ["brazier", "(par ", "drowned"] {
            assert_eq!(player.reads("").contains(word), has_braziers, "{word}");
        }
        let page = player.reads("=") + &player.reads(" ");
        assert!(truths.iter().all(|truth| page.contains(truth)), "{page}");
        assert!(!falsehoods.iter().any(|falsehood| page.contains(falsehood)), "{page}");
        assert_eq!(page.contains("three arrows"), has_braziers);
        player.sees("\x1bS", aim);
    }
    let mut classic = Player::of(Hunt::classic(0));
    classic.sees("", "classic");
    classic.sees("=", "Cave 1 of the classic hunt");
    classic.sees_no("", "beast");
}

#[test]
fn a_den_that_is_not_yours_offers_no_shot_down_a_tunnel() {
    let is_between_beasts = |view: &View| {
        let sides =
            Vec::from_iter(view.targets().iter().map(|beast| beast.pos.x.cmp(&view.cells.you.x)));
        sides.contains(&Ordering::Less) && sides.contains(&Ordering::Greater)
    };
    let mut player = Player::of(first_position_by(Rank::Hunter.rules(), is_between_beasts));
    player.sees("S13", "Aim at the");
    player.sees_no("", "h room");
    // The keys that would steer choose a beast on that side.
    for (key, side) in [("h", "west"), ("h", "west"), ("l", "east")] {
        assert!(player.rows(key, 0..1).contains(side), "{}", player.types(""));
    }
}

#[test]
fn in_a_fight_only_marked_cells_are_highlighted_even_on_white() {
    let hunt = in_a_den(Rank::Hunter.rules()).with_the_arrow_dropped();
    let marked = hunt.known().cells.marked.len();
    let frame = Player::of(hunt).0.draw();
    let cells = (2..16).flat_map(|y| frame.row(y)).filter(|cell| !" <>".contains(cell.glyph()));
    let stands_out = |style: Style| style.reverse || style.backed;
    let marks = cells.filter(|cell| cell.glyph() == '!' || stands_out(cell.style()));
    assert_eq!(marks.count(), marked);
}

#[test]
fn the_chart_shows_a_den_and_a_prize_before_you_have_been_there() {
    let is_known = |view: &View| {
        view.offers().is_empty()
            && view.cache_room().is_some_and(|room| !view.notes.entered().contains(room))
    };
    let hunt = first_position_by(Rank::Novice.rules(), is_known);
    let room = hunt.known().cache_room().unwrap();
    let mut player = Player::of(hunt);
    player.sees("M", &format!("{room} $&"));
    player.sees(&room.to_string(), "a den, not visited");
}

#[test]
fn a_corner_is_said_to_have_a_way_out_only_if_a_shot_is_safe() {
    let mut seen = [false; 2];
    let den = first_position_by(Rank::Hunter.rules(), |view| view.cells.monsters.len() >= 4);
    // A random walk among beasts often ends in a corner.
    for seed in 0..500 {
        let (mut hunt, mut dice) = (den.clone(), Dice::new(seed));
        for _ in 0..12 {
            let mut actions = hunt.known().safe_actions();
            actions.retain(|action| hunt.known().fight_action(action).is_some());
            let Some(action) = dice.draw(&mut actions) else { break };
            hunt.force(action);
        }
        let view = hunt.known();
        let shot = super::super::fight::safe_target(&view);
        if view.fight().is_none() || view.has_way_out() || seen[usize::from(shot.is_some())] {
            continue;
        }
        seen[usize::from(shot.is_some())] = true;
        let mut player = Player::of(hunt.clone());
        match shot {
            Some(beast) => {
                player.sees("", "You are cornered, but a shot at");
                assert_eq!(keys_for(&Action::ShootMonster(beast.pos), &view), "SS");
            }
            None => player.sees("", "You are cornered: whatever you do, you are hit."),
        }
        if seen == [true; 2] {
            return;
        }
    }
    panic!("not both kinds of corner were met: {seen:?}");
}

#[test]
fn in_a_fight_undo_takes_back_one_move_and_asks_only_the_first_time() {
    let mut player = Player::of(in_a_den(Rank::Novice.rules()));
    let mut pictures = Vec::new();
    for _ in 0..2 {
        pictures.push(player.rows("", 1..24));
        follow_the_hint(&mut player);
    }
    player.sees("U", "Take back a move?");
    assert_eq!(player.rows("\t", 1..24), pictures[1]);
    assert_eq!(player.rows("U", 1..24), pictures[0]);
}

#[test]
fn the_last_wumpus_is_seen_to_come_and_from_where() {
    let mut player = before_the_last_fight(Rank::Novice, 0);
    player.sees("S4S", "A hit, but he lives!");
    for words in ["The Wumpus is coming!", "V V V V V", "from the north in 3 moves", "hit 1/3"] {
        player.sees("", words);
    }
    player.sees("S", "he is coming to you");
    player.sees(" M", "14 W!");
    player.sees("\x1b ", "in 1 move,");
    player.sees(" ", "The Wumpus bursts in");
    player.sees("S", "Aim at the Wumpus");
    player.sees("", "it will glance off");
}

#[test]
fn hints_alone_win_the_last_fight_with_all_of_it_in_view() {
    for seed in 0..cases(2, 30) {
        let window = [(80, 24), (160, 50)][seed as usize / 3 % 2];
        let mut player =
            before_the_last_fight(Rank::ALL[seed as usize % 3], seed).in_window(window);
        let mut screen = player.reads("S4S   ");
        let mut stuns = 0;
        for _ in 0..60 {
            assert!(screen.contains(&format!("Wounds: {}. He falls at 3.", stuns + 1)), "{screen}");
            assert!(
                screen.contains("(o)(o)(o) (o)(o)(o)") && !screen.contains("a Wumpus"),
                "{screen}"
            );
            if screen.contains("HE IS STUNNED") {
                stuns += 1;
                player.sees("S", "He is stunned, so it will hurt him.");
                player.types("\x1b");
            }
            screen = follow_the_hint(&mut player);
            if screen.contains("third arrow") {
                break;
            }
        }
        assert_eq!(stuns, 2, "seed {seed}\n{screen}");
        player.sees("", "The third arrow goes home!");
        player.sees(" ", "You win!");
    }
}

#[test]
fn a_novice_is_taught_each_thing_in_the_cave_where_it_first_matters() {
    let lessons = [
        (1, "Find the Wumpus"),
        (1, "Reach the brazier"),
        (1, "Never end a move on a !"),
        (1, "Par, on the line below"),
        (2, "Count too"),
        (2, "Time to think."),
        (2, "b boar:"),
        (3, "one arrow will only wake him"),
        (3, "stand in front of a pillar"),
        (3, "Shoot him now"),
    ];
    let mut first_seen = lessons.map(|(_, lesson)| (0, lesson));
    let mut player = super::play(Hunt::ranked(Rank::Novice, 1), |view, player| {
        let screen = player.reads("");
        for (cave, lesson) in &mut first_seen {
            if *cave == 0 && screen.contains(*lesson) {
                *cave = view.cave_number;
            }
        }
        false
    });
    assert_eq!(first_seen, lessons);
    player.sees("", "3 / 3");
}

#[test]
fn each_rule_about_the_pits_is_offered_and_then_named_by_the_hint_that_needs_it() {
    for oddity in [Oddity::Mirror, Oddity::Seam, Oddity::Twins].into_iter().take(cases(1, 3)) {
        let mut hunts = (0..200).map(|seed| Hunt::starting_in(2, Rank::Hunter.rules(), seed));
        let hunt = hunts.find(|hunt| hunt.known().notes.oddities().has(oddity)).unwrap();
        let rule = format!("{}: {}", oddity.name(), oddity.rule());
        Player::of(hunt.clone()).sees("=", &rule);
        let mut is_named = false;
        super::play(hunt.without_monsters(), |view, player| {
            let is_in_the_middle = view.room_at(view.cells.you).is_some();
            if is_in_the_middle && view.offers().is_empty() {
                is_named = player.reads("H").contains(&format!("the {} rule", oddity.name()));
            }
            is_named || !view.offers().is_empty()
        });
        assert!(is_named, "{rule}");
    }
}

#[test]
fn only_a_win_is_scored_against_par() {
    let mut player = Player::of(Hunt::ranked(Rank::Novice, 2));
    player.sees(&"<\t\t".repeat(4), "Your lamp burns its last oil.");
    player.sees(" \t", "Cave Rooms");
    player.sees("", "0 whomped, 4 turns");
    player.sees_no("", "at par");
}

#[test]
fn between_caves_the_rules_page_says_nothing_of_the_one_that_you_have_left() {
    let mut hunt = Hunt::ranked(Rank::Novice, 2);
    hunt.force(Action::Move(Move::Ascend));
    let mut player = Player::of(hunt);
    player.sees("=", "The novice hunt");
    player.sees_no("", "Fights: 0");
}
