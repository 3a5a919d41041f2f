//! What each built-in player does, and what it does not.

use super::*;
use crate::games::quest::bot::PLAYERS;
use crate::games::sim;
use crate::text::joined;

/// The names of the players whose next action is not `action`.
fn who_would_not(quest: &Quest, action: Action) -> String {
    let would = |skills| Bot::new(skills).choose(&quest.known()) == Ok(action);
    joined(PLAYERS.into_iter().filter(|&(_, skills)| !would(skills)).map(|(name, _)| name), " ")
}

fn next_move(quest: &Quest) -> Action {
    Bot::default().choose(&quest.known()).unwrap()
}

#[test]
fn those_that_may_hold_an_axe_wear_the_better_one() {
    let objects =
        ["DAM 5", "DAM 9", "DAM 12; WEIGHT 70"].map(|rest| format!("TYPE WEAPON AXE; {rest}"));
    let quest = full("@.", &[], &objects.each_ref().map(String::as_str)).carrying([0, 1, 2]);
    assert_eq!(who_would_not(&quest, Wear(1, Slot::Weapon)), "spears mauls bows naked");
}

#[test]
fn all_but_the_hoarder_drink_before_a_blow_that_could_kill() {
    let mut quest = full("@a", &["DAM 20"], &["TYPE FLASK; DAM 50"]).carrying([0]);
    assert_eq!(who_would_not(&quest, EAST), "");
    quest.hero.health = 20;
    assert_eq!(who_would_not(&quest, Use(0)), "hoarder");
}

#[test]
fn all_but_the_diver_fetch_an_object_before_the_stairs_unless_they_are_weak() {
    let mut quest = full("0.@>", &[], &[]);
    assert_eq!(who_would_not(&quest, WEST), "diver");
    quest.hero.health = 30;
    assert_eq!(who_would_not(&quest, EAST), "routine");
}

#[test]
fn all_but_the_routine_player_step_off_a_mark() {
    let mut quest = full(".@a", &["DAM 20; ABIL HEAVY"], &[]);
    quest.play(&[REST]);
    assert_eq!(who_would_not(&quest, WEST), "routine");
}

#[test]
fn the_careful_player_does_not_trade_blows_with_its_back_to_a_wall() {
    let quest = full("...\n...\n.a@\n...\n...", &["DAM 20; ABIL HEAVY"], &[]);
    assert_ne!(next_move(&quest), WEST);
}

#[test]
fn the_careful_player_shoves_a_monster_into_a_pit_before_one_that_is_weaker() {
    let monsters = ["SYMB a; HP 30; DAM 5", "SYMB b; HP 90; DAM 5"];
    let quest = full("a@b^", &monsters, &["TYPE WEAPON MAUL; DAM 10"]).wearing([0]);
    assert_eq!(next_move(&quest), EAST);
}

#[test]
fn the_choice_between_equal_wares_does_not_depend_on_which_was_seen_last() {
    let objects = ["TYPE FLASK; DAM 9; VAL 50", "TYPE FOOD; DAM 9; VAL 50"];
    let mut quest = full("0.@.1", &[], &objects).with_a_shrine(50);
    assert_eq!(next_move(&quest), WEST);
    quest.objects_as_seen.reverse();
    assert_eq!(next_move(&quest), WEST);
}

#[test]
fn the_careful_player_goes_on_to_a_sleeping_boss_when_the_way_hides_him() {
    let mut quest = full("%.@...U", &["SYMB U; ABIL BOSS SLEEP"], &[]);
    let mut player = Bot::default();
    assert_eq!(player.choose(&quest.known()), Ok(EAST));
    quest.floor.you = Pos::new(1, 1);
    quest.floor.level.carve(quest.floor.you, Tile::Down);
    quest.update_sight();
    assert_eq!((quest.known().foes.len(), player.choose(&quest.known())), (0, Ok(EAST)));
}

#[test]
fn every_player_plays_to_an_end() {
    for (name, skills) in PLAYERS {
        for seed in 0..cases(1, 20) {
            let mut setup = Setup::default();
            setup.rules.levels.truncate(cases(1, 5));
            let tally = sim::quest(Quest::new(seed, setup).unwrap(), skills);
            assert_eq!(tally.stuck, 0, "{name}, seed {seed}");
        }
    }
}
