//! Marks, sleepers, pits, walls, weapons and shrines, as the screen shows and plays them.

use crate::dice::Dice;
use crate::game::Game;
use crate::games::quest::items::Slot;
use crate::games::quest::rules::tests::{course, full};
use crate::games::quest::rules::{Action, Descriptions, Quest, Rules, Setup};
use crate::games::quest::screen::fight::{REST, step};
use crate::grid::Dir;
use crate::testing::cases;
use crate::ui::tests::Player;

const OGRE: &str = "NAME ogre; DAM 10; ABIL SMART HEAVY";
const SLEEPER: &str = "NAME cat; DAM 5; ABIL SMART SLEEP";
const SPEAR: &str = "NAME spear; TYPE WEAPON SPEAR; DAM 5; HIT 50";

fn built_in(seed: u64) -> Quest {
    let (rules, descriptions) = (Rules::full(), Descriptions::built_in());
    Quest::new(seed, Setup { rules, descriptions, monsters: None, flags: Vec::new() }).unwrap()
}

/// Next to an ogre that has just marked the cells around it.
fn on_a_mark(health: i64) -> Player {
    let mut player = Player::of(full("......\n..@a..\n......", &[OGRE], &[]).with_health(health));
    player.sees(" ", "winds up");
    player
}

#[test]
fn marks_are_drawn_and_the_key_row_names_the_ways_off() {
    let mut player = on_a_mark(100);
    player.sees("", "#..***.# #..@a*.# #..***.#");
    player.sees("", "ON A MARK Risk 20");
    let row = player.rows("", 23..24);
    let (keys, _) = row.split_once(" step off the mark").unwrap();
    let mut keys = Vec::from_iter(keys.split('/'));
    keys.sort();
    assert_eq!(keys, ["b", "h", "y"]);
    player.sees("h", "HP 100/100");
}

#[test]
fn the_first_way_off_a_spitters_line_closes_in_on_it() {
    let mut player = Player::of(full("XX.XXX\n.@...a\n..XXXX", &["ABIL SMART SPIT"], &[]));
    player.sees(" ", "takes aim");
    assert!(player.rows("", 23..24).starts_with("u/"));
    player.sees_no("", "you need");
}

#[test]
fn ending_a_move_on_a_mark_needs_a_yes_and_nothing_automatic_does_it() {
    for keys in [" ", "l", "k"] {
        let mut player = on_a_mark(100);
        player.sees(keys, "the mark? That blow cannot miss, and does up to 20.");
        player.sees("\t", "HP 80/100");
    }
    for keys in ["\t\t\t", "X", "W", "Gl"] {
        on_a_mark(100).sees(keys, "Turn 1");
    }
}

#[test]
fn a_mark_that_may_kill_says_so_and_leaves_the_way_off_open() {
    let mut player = Player::of(full("..@a", &["DAM 30; ABIL SMART HEAVY"], &[]).with_health(50));
    player.sees_no("", "MAY KILL");
    player.sees(" ", "THIS MARK MAY KILL");
    player.sees("l", "does up to 60, and you may DIE");
    player.sees("Zh", "HP 50/100");
}

#[test]
fn a_step_into_a_pit_needs_a_yes_and_travel_goes_round() {
    let pit = || Player::of(full(".....\n@^..>\n.....", &[], &[]));
    pit().sees("l", "That is a bottomless pit.");
    pit().sees("llll", "Turn 0");
    pit().sees("l\t", "You lose!");
    pit().sees("Gl", "You stop: there is a pit here.");
    pit().sees(">", "> go down");
}

#[test]
fn a_pit_that_you_have_not_found_is_a_draft() {
    let mut player = Player::of(full("@....^.", &[], &[]));
    player.sees("", "Draft");
    player.sees("ll", "#..@..^.");
    player.sees_no("", "Draft Speed");
}

#[test]
fn known_rock_is_drawn_except_in_the_course() {
    Player::of(full("@.X.\n##..", &[], &[])).sees("", "#@.# #....#");
    let mut player = Player::of(course("@.X.\n##..", &[], &[]));
    player.sees("", "@. ##..");
}

#[test]
fn nothing_automatic_wakes_a_sleeper_without_a_warning() {
    for key in ["\t", ">"] {
        let quest = full("@....>\n....a.", &[SLEEPER], &[]);
        let mut player = Player::of(quest);
        player.sees("", "100/100 asleep");
        player.sees("l", "asleep");
        player.sees(key, "Going on would wake the cat.");
        player.sees(key, "The cat wakes.");
    }
}

#[test]
fn the_warning_says_if_the_sleepers_together_could_kill_you() {
    let at_health = |health| Player::of(full("@.>aa", &[SLEEPER], &[]).with_health(health));
    at_health(10).sees(">", "could KILL you in one turn");
    at_health(11).sees_no(">", "KILL");
}

#[test]
fn travel_remembers_a_sleeper_that_has_gone_out_of_sight() {
    let mut player = Player::of(full("@....a\n.XXXX.\n.....>", &[SLEEPER], &[]));
    player.sees("f\tfj", "Turn 1");
    player.sees("nl", "Turn 3");
    player.sees(">", "Going on would wake the sleeper that you saw.");
}

#[test]
fn a_way_off_a_mark_is_not_offered_if_another_keeps_out_of_reach() {
    let mut player =
        Player::of(full("....\n.@.a\n....", &["DAM 5; SPEED 20; ABIL SMART SPIT"], &[]));
    player.sees(" ", "takes aim");
    let row = player.rows("", 23..24);
    let (keys, _) = row.split_once(" step off").unwrap();
    assert!(keys.contains('y') && !keys.contains(['u', 'n']), "{row}");
}

#[test]
fn a_trip_ends_as_a_sleeper_wakes_and_leaves_you_both_free_moves() {
    let mut player = Player::of(full("@....>\nXX....\nXX.a..", &[SLEEPER], &[]));
    player.sees(">", "The cat wakes.");
    player.sees("", "Turn 1");
}

/// Stepping up to it gets you marked before you can strike, so the advice must be to wait.
#[test]
fn following_the_key_row_kills_a_monster_that_marks_whatever_the_weapon() {
    let hall = format!("{0}.........@..a......\n{0}", "...................\n".repeat(8));
    for (style, speed) in ["SPEAR", "AXE", "MAUL"]
        .into_iter()
        .flat_map(|style| [6, 8, 10].map(|speed| (style, speed)))
    {
        let ogre = format!("NAME ogre; HP 15; SPEED {speed}; DAM 10; ABIL SMART HEAVY");
        let weapon = format!("TYPE WEAPON {style}; DAM 5; HIT 50");
        let mut player = Player::of(full(&hall, &[&ogre], &[&weapon]).wearing([0]));
        let is_dead = (0..20).any(|_| {
            let row = player.rows("", 23..24);
            let key = if row.contains("step off") { &row[..1] } else { "\t" };
            player.reads(key).contains("You kill the ogre.")
        });
        assert!(is_dead, "{style} against speed {speed}\n{}", player.types(""));
        player.sees("", "HP 100/100");
    }
}

#[test]
fn the_fighting_key_uses_a_spears_reach_and_travel_stops_short_of_it() {
    let quest = full("@..a.>", &["NAME rat; ABIL SMART"], &[SPEAR]).wearing([0]);
    let mut player = Player::of(quest);
    player.sees("", "Tab wait");
    player.sees("\t", "#@.a");
    player.sees_no(">", "You hit");
    player.sees("\t", "You hit the rat for 5.");
}

#[test]
fn an_archer_with_no_other_weapon_fights_by_shooting() {
    let objects = ["TYPE RANGED; DAM 3; HIT 50", "TYPE AMMUNITION; ATTR 5"];
    let mut player = Player::of(full("@...a", &["NAME rat"], &objects).wearing([0]).carrying([1]));
    player.sees("", "Tab shoot");
    player.sees("\t", "You hit the rat for 3.");
}

#[test]
fn a_preview_says_what_a_weapon_does_and_what_you_would_lose() {
    let objects = [SPEAR, "TYPE WEAPON MAUL; DAM 5; HIT 50"];
    let mut player = Player::of(full("@.", &[], &objects).wearing([0]).carrying([1, 1]));
    player.sees("w", "shove, no reach");
    player.sees("i0", "A maul knocks a monster back");
}

#[test]
fn exploring_first_offers_the_rack_and_the_pick_is_taken_and_wielded() {
    let mut player = Player::of(built_in(1));
    player.sees("", ", choose a weapon");
    player.sees("X", "Take which weapon?");
    player.sees("b", "You equip");
    player.sees_no("", "choose a weapon");
    player.sees("e", "sweep");
}

#[test]
fn a_shrine_stops_travel_shows_its_prices_and_sells_one_ware() {
    let objects = ["NAME cap; TYPE HELMET; DEF 1; VAL 30", "NAME crown; TYPE HELMET; VAL 90"];
    let quest = full("@...........01", &[], &objects).with_a_shrine(50);
    let mut player = Player::of(quest);
    player.sees("X", "You find a shrine.");
    player.sees("X,", "b ] crown 90 gold");
    player.sees("b", "That costs 90 gold, and you have 50.");
    player.sees(",a", "You take the cap");
    player.sees("", "Gold 20");
    player.sees("o", "You know of no object");
}

#[test]
fn a_shrine_that_you_see_only_part_of_says_so() {
    let shrine = |drawing| Player::of(full(drawing, &[], &["TYPE RING; VAL 5"]).with_a_shrine(9));
    shrine("@....000").sees(",", "It may have more");
    shrine("@.000").sees_no(",", "It may have more");
}

#[test]
fn exploring_stacks_like_things_and_leaves_worse_gear_lying() {
    let objects = ["NAME cap; TYPE HELMET; DEF 1", "NAME bun; TYPE FOOD", "TYPE HELMET; DEF 5"];
    let mut player = Player::of(full("@.1.0.1", &[], &objects).wearing([2]));
    player.sees("XXi", "0 , bun x2");
    player.sees_no("", "] cap");
}

#[test]
fn a_full_pack_is_offered_its_worst_spare_to_drop() {
    let objects = ["TYPE FOOD", "TYPE HELMET; DEF 5", "TYPE HELMET; DEF 3", "TYPE HELMET; DEF 1"];
    let quest =
        full("@0", &["DAM 10"], &objects).wearing([1]).carrying([2, 2, 2, 3, 2, 2, 2, 2, 2, 2]);
    Player::of(quest).sees("l", "d3 drop a spare");
}

#[test]
fn with_all_seen_exploring_recalls_the_shrine() {
    let shrine = |gold| Player::of(full("@.0", &[], &["TYPE RING; VAL 5"]).with_a_shrine(gold));
    shrine(5).sees("X", "You have the gold to buy at the shrine");
    shrine(4).sees("X", "you have seen all that you can reach");
}

#[test]
fn a_pile_offers_a_choice() {
    let objects = ["NAME cap; TYPE HELMET", "NAME bun; TYPE FOOD"];
    let mut player = Player::of(full("@.", &[], &objects).carrying([0, 1]));
    player.sees("d0d1,", "Pick up what?");
    player.sees("b", "You take the bun (0).");
    player.sees("d0,,", "You take the cap (0). You take the bun (1).");
}

#[test]
fn the_rules_page_fits_and_tells_only_of_the_rules_in_force() {
    Player::of(built_in(1)).sees("=", "his charge cannot miss. Any key goes back");
    Player::of(course("@.", &[], &[])).sees_no("=", "Marks");
}

/// Only a monster out of sight, or one that another pushes nearer, can do worse than the forecast.
#[test]
fn no_turn_against_one_monster_costs_more_than_its_forecast() {
    let abilities = ["SMART", "SMART HEAVY", "SMART SPIT", "ERRATIC SPIT", "SMART SPIT WUMPUS"];
    let mut turns_hurt = 0;
    for seed in 0..cases(30, 1000) {
        let mut dice = Dice::new(seed);
        let (speed, ability) = (5 + dice.below(25), dice.pick(&abilities).unwrap());
        let monster = format!("HP 900; SPEED {speed}; DAM 3; ABIL {ability}");
        let objects = ["TYPE FLASK; SPEED 9; DEF 1", "TYPE ARMOR; WEIGHT 55"];
        let mut quest = full("@...\n....\n...a", &[&monster], &objects).carrying([0, 1]);
        for _ in 0..16 {
            let (wear, drink) = (Action::Wear(1, Slot::Armor), Action::Use(0));
            let walk = step(dice.pick(&Dir::ALL).unwrap());
            let action = dice.pick(&[walk, walk, walk, REST, wear, drink]).unwrap();
            let (before, least) =
                (quest.known().hero.health, quest.known().least_health_after(action));
            if quest.act(&action).is_ok() {
                assert!(quest.known().hero.health >= least, "{seed}: {action:?} against {monster}");
                turns_hurt += usize::from(quest.known().hero.health < before);
            }
        }
    }
    assert!(turns_hurt > 20, "{turns_hurt}");
}
