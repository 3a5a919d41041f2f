//! The abilities that the course lacks: marks, theft, bats, sleep, and the Wumpus.

use super::*;
use crate::game::marks::Attack;
use crate::games::quest::rules::abilities::Mood;

const NORTH: Action = Walk(Move::Step(Dir::North));
const SOUTH: Action = Walk(Move::Step(Dir::South));
/// Its `HIT` is its speed, so with this on you no blow of a monster misses, and none of yours.
const NO_MISSES: &str = "TYPE RING; HIT 99; DODGE -99";
const WUMPUS: &str = "SYMB U; HP 90; DAM 10; ABIL SMART BOSS HEAVY WUMPUS";

fn marked(quest: &Quest) -> usize {
    quest.known().cells.marked.len()
}

fn is_asleep(quest: &Quest) -> Vec<bool> {
    quest.lit_view().foes.iter().map(Foe::is_asleep).collect()
}

#[test]
fn a_heavy_monster_marks_the_cells_around_it_and_strikes_twice_as_hard_a_move_later() {
    let mut quest = full("....\n.@a.\n....", &["DAM 10; ABIL HEAVY"], &[]);
    assert_eq!(quest.play(&[REST]), [Event::Marked { species: 0, attack: Attack::Bite }]);
    assert_eq!((marked(&quest), quest.hero.health), (8, 100));
    let mut stayed = quest.clone();
    stayed.play(&[NORTH]);
    assert_eq!(stayed.hero.health, 80);
    quest.play(&[WEST]);
    assert_eq!((marked(&quest), quest.hero.health), (0, 100));
}

#[test]
fn a_mark_gives_one_moves_warning_whatever_the_speeds() {
    for (its_speed, your_bonus) in [(1, 0), (10, 0), (90, 0), (10, 40), (90, -9)] {
        let monster = format!("SPEED {its_speed}; DAM 10; ABIL HEAVY");
        let boots = format!("TYPE BOOTS; SPEED {your_bonus}");
        let mut quest = full("@a", &[&monster], &[&boots]).wearing([0]);
        let healths = [(); 2].map(|()| {
            quest.play(&[REST]);
            quest.hero.health
        });
        assert_eq!(healths, [100, 80], "{monster}, {boots}");
    }
}

#[test]
fn a_spitter_marks_a_line_and_then_has_to_move_before_it_marks_another() {
    let mut quest = full(".......\n..@...a", &["DAM 10; ABIL SPIT"], &[]);
    quest.play(&[REST]);
    assert_eq!(marked(&quest), SPIT_RANGE);
    let mut dodged = quest.clone();
    dodged.play(&[NORTH]);
    assert_eq!(dodged.hero.health, 100);
    quest.play(&[REST]);
    assert_eq!(quest.hero.health, 80);
    let view = quest.known();
    assert_eq!(view.would_mark(&view.foes[0], view.cells.you), None);
    quest.play(&[REST]);
    assert_eq!((marked(&quest), quest.known().foes[0].seen.pos.x), (0, 6));
}

#[test]
fn nothing_is_marked_from_off_the_line_through_rock_or_from_out_of_sight() {
    for drawing in ["...a\n@...", "@.%.a", "@.........U"] {
        let mut quest = full(drawing, &["ABIL SPIT", WUMPUS], &[]);
        quest.wake(0, "is tested", &mut Vec::new());
        quest.stats_of(0).mood = Mood::Awake;
        assert_eq!(quest.mark_to_make(0), None, "{drawing}");
    }
}

#[test]
fn a_marked_blow_hurts_other_monsters_too() {
    let monsters = ["SYMB a; DAM 30; ABIL SPIT", "SYMB b; HP 50; ABIL SLEEP"];
    let mut quest = full("@..ba\n.....", &monsters, &[]);
    let events = quest.play(&[REST, SOUTH]);
    assert!(events.contains(&Event::CaughtOnMarks { species: 1, damage: 60, is_killed: true }));
    assert_eq!((quest.healths(), quest.hero.health), (vec![100], 100));
}

#[test]
fn a_death_on_a_mark_says_so() {
    let mut quest = full("@a", &["NAME troll; DAM 50; ABIL HEAVY"], &[]);
    quest.play(&[REST, REST]);
    assert_eq!(quest.cause_of_death, Some(CauseOfDeath::MarkedBlow { species: 0, damage: 100 }));
    assert_eq!(quest.killer().as_deref(), Some("troll"));
}

#[test]
fn a_bat_carries_you_off_after_a_blow_and_never_into_a_pit() {
    for seed in 0..20 {
        let mut quest = full("@a^^^^^.", &["DAM 1; ABIL CARRY"], &[NO_MISSES]).wearing([0]);
        quest.dice = Dice::new(seed);
        assert!(quest.play(&[REST]).contains(&Event::CarriedOff { species: 0 }));
        assert_eq!((quest.floor.you.x, quest.hero.health), (8, 99));
    }
}

#[test]
fn a_thief_takes_half_of_your_gold_once_and_its_death_returns_it() {
    let mut quest = full("@a", &["HP 1; ABIL THIEF"], &[NO_MISSES]).wearing([0]);
    quest.hero.gold = 41;
    quest.play(&[REST; 3]);
    assert_eq!(quest.hero.gold, 20);
    assert!(quest.play(&[EAST]).contains(&Event::GotGold(21)));
    assert_eq!(quest.hero.gold, 41);
}

#[test]
fn with_no_gold_a_thief_takes_one_object_from_the_pack_and_nothing_that_you_wear() {
    let objects = [NO_MISSES, "TYPE FLASK; DAM 5"];
    let mut quest = full("1.a\n1%%\n@%%", &["HP 1; ABIL THIEF SMART"], &objects).wearing([0]);
    quest.play(&[NORTH, NORTH, REST, REST]);
    let flasks = |quest: &Quest| quest.carried(0).unwrap().spares + 1;
    assert_eq!((flasks(&quest), quest.hero.inventory.worn().count()), (1, 1));
    quest.play(&[EAST, EAST]);
    assert_eq!(flasks(&quest), 2);
}

/// The last level of a quest, with only this monster on it.
pub fn alone_with(monster: &str, seed: u64) -> Quest {
    let mut rules = Rules { health_in_blows: 0, ..Rules::full() };
    rules.levels.drain(..4);
    rules.levels[0].features.wares = 0;
    let setup = Setup { monsters: Some(1), ..setup(rules, &[monster], &[NO_MISSES]) };
    Quest::new(seed, setup).unwrap().wearing([0])
}

impl Quest {
    /// You know the whole level, and its one monster does not know where you are.
    pub fn reveal(&mut self, is_awake: bool) {
        self.memory.map = self.floor.level.tiles().clone();
        self.stats_of(0).mood = if is_awake { Mood::Awake } else { Mood::Asleep };
    }

    fn come_next_to_the_monster(&mut self) {
        self.floor.you = self.bare_floor_near(self.floor.monsters[0].pos()).unwrap();
        self.update_sight();
    }
}

#[test]
fn a_thief_runs_to_another_room() {
    let mut quest = alone_with("ABIL THIEF", 1);
    quest.hero.gold = 10;
    quest.come_next_to_the_monster();
    quest.play(&[REST]);
    let Mood::Running(goal) = quest.monster_stats[&0].mood else { panic!("it stays") };
    assert_ne!(quest.room_at(goal), quest.room_at(quest.floor.you));
    let steps = quest.way_to(0, goal).len();
    quest.play(&[REST; 2]);
    assert_eq!(quest.way_to(0, goal).len(), steps - 4);
}

#[test]
fn a_sleeper_lets_you_pass_and_wakes_when_you_come_within_two_cells() {
    let mut quest = full("@...a", &["ABIL SLEEP"], &[]);
    assert_eq!(quest.play(&[EAST, REST, REST]), []);
    assert_eq!(quest.top_row(), ".@..a");
    assert_eq!(quest.play(&[EAST]), [Event::Woke { species: 0 }]);
}

#[test]
fn you_strike_a_sleeper_first() {
    let mut quest = full("@..a", &["DAM 5; ABIL SLEEP"], &[NO_MISSES]).wearing([0]);
    quest.play(&[EAST, EAST]);
    assert_eq!(quest.hero.health, 100);
    quest.play(&[EAST]);
    assert!(quest.healths()[0] < 100);
}

#[test]
fn a_sleeper_gives_you_two_moves_after_a_noise_and_one_after_a_wound() {
    for (aim, moves) in [(1, 2), (7, 1)] {
        let mut quest = full("..@...a", &["ABIL SLEEP"], &["TYPE WAND; DAM 1"]).carrying([0]);
        quest.play(&[Fire(0, Pos::new(aim, 1))]);
        for _ in 0..moves {
            assert_eq!(quest.top_row(), "..@...a");
            quest.play(&[REST]);
        }
        assert_eq!(quest.top_row(), "..@..a.");
    }
}

#[test]
fn a_fight_wakes_sleepers_within_six_steps_and_not_through_rock() {
    let mut quest = full("b..%@a....bb", &["SYMB a", "SYMB b; ABIL SLEEP"], &[]);
    quest.play(&[EAST]);
    assert_eq!(is_asleep(&quest), [false, true, false, true]);
}

#[test]
fn the_course_ignores_our_abilities() {
    let monster = "DAM 10; ABIL HEAVY SPIT CARRY THIEF SLEEP PACK WUMPUS";
    let mut quest = course("@a..", &[monster], &[]).carrying([0]);
    let blow = Event::MonsterAttacked { species: 0, from: Pos::new(2, 1), damage: Some(10) };
    assert_eq!(quest.play(&[REST, REST]), [blow; 2]);
}

#[test]
fn the_wumpus_sleeps_until_you_enter_and_then_leaves_three_times_in_four() {
    let games = cases(24, 400);
    let mut left = 0;
    for seed in 0..games {
        let mut quest = alone_with(WUMPUS, seed);
        quest.play(&[REST; 3]);
        assert_eq!(is_asleep(&quest), [true]);
        let lair = quest.room_at(quest.floor.monsters[0].pos()).unwrap();
        quest.floor.you = quest.bare_floor_near(Pos::new(lair.x, lair.y)).unwrap();
        quest.update_sight();
        let events = quest.play(&[REST]);
        let leaves = events.contains(&Event::Roused { species: 0, leaves: true });
        assert_ne!(leaves, events.contains(&Event::Roused { species: 0, leaves: false }));
        left += u64::from(leaves);
    }
    assert!(cases(13..24, 275..325).contains(&left), "{left} of {games}");
}

#[test]
fn a_shot_wakes_the_wumpus_where_his_smell_is_strong() {
    let objects = ["TYPE WAND; ATTR 9"];
    for (gap, smell, sleeps) in
        [(13, Some(Smell::Strong), false), (14, Some(Smell::Faint), true), (32, None, true)]
    {
        let drawing = format!("...@{}U", "%".repeat(gap));
        let mut quest = full(&drawing, &[WUMPUS], &objects).carrying([0]).with_no_rooms();
        quest.play(&[REST]);
        assert_eq!((quest.known().smell, is_asleep(&quest)), (smell, vec![true]));
        quest.play(&[Fire(0, Pos::new(1, 1))]);
        assert_eq!(is_asleep(&quest), [sleeps]);
    }
}

#[test]
fn the_wumpus_rolls_again_for_each_third_of_his_health() {
    let objects = ["TYPE WEAPON; HIT 99; DAM 10"];
    let mut quest = full("@U", &["SYMB U; HP 90; ABIL BOSS HEAVY WUMPUS"], &objects).wearing([0]);
    quest.play(&[REST]);
    let mut rolls_at = Vec::new();
    while quest.ending.is_none() {
        if quest.play(&[EAST]).iter().any(|event| matches!(event, Event::Roused { .. })) {
            rolls_at.extend(quest.healths());
        }
    }
    assert_eq!(rolls_at, [60, 30]);
}

#[test]
fn the_wumpus_marks_a_charge_and_runs_down_it_over_pits() {
    let mut quest = full("..@.^U\n......", &[WUMPUS], &[]);
    let events = quest.play(&[REST, SOUTH]);
    assert!(events.contains(&Event::Marked { species: 0, attack: Attack::Charge }));
    assert_eq!((quest.top_row().as_str(), quest.hero.health), ("U...^.", 100));
}

/// Next to the Wumpus, who has just marked his ring.
fn in_his_ring() -> Quest {
    let mut quest = full(".......\n.......\n...@U..\n.......\n.......", &[WUMPUS], &[]);
    quest.play(&[REST]);
    assert_eq!(marked(&quest), 8);
    quest
}

#[test]
fn a_dodge_into_line_with_the_wumpus_brings_a_charge_that_no_step_escapes() {
    let mut quest = in_his_ring();
    assert!(quest.play(&[WEST]).contains(&Event::FollowedThrough { species: 0 }));
    assert_eq!(quest.hero.health, 100);
    for dir in Dir::ALL {
        let mut quest = quest.clone();
        quest.play(&[Walk(Move::Step(dir))]);
        assert_eq!(quest.hero.health, 80, "{dir:?}");
    }
}

#[test]
fn a_dodge_to_a_knights_move_from_the_wumpus_is_safe() {
    for dir in [Dir::NorthWest, Dir::SouthWest] {
        let mut quest = in_his_ring();
        quest.play(&[Walk(Move::Step(dir))]);
        assert_eq!((marked(&quest), quest.hero.health), (0, 100));
    }
}

#[test]
fn stored_rules_that_lack_the_follow_through_play_without_it() {
    let mut quest = in_his_ring();
    quest.setup.rules.additions = Additions::default();
    quest.play(&[WEST]);
    assert_eq!(marked(&quest), 0);
}

#[test]
fn the_wumpus_wakes_the_whole_level() {
    let mut quest = full("@U%%%%%%%%a", &[WUMPUS, "SYMB a; ABIL SLEEP"], &[]);
    assert!(quest.play(&[REST]).contains(&Event::LevelWoke));
    assert_eq!(is_asleep(&quest), [false, false]);
}

#[test]
fn a_shot_wakes_the_sleepers_near_its_target() {
    let mut quest =
        full("@....a....a......a", &["ABIL SLEEP"], &["TYPE WAND; DAM 1"]).carrying([0]);
    quest.play(&[Fire(0, Pos::new(6, 1))]);
    assert_eq!(is_asleep(&quest), [false, false, true]);
}

#[test]
fn a_monster_that_runs_round_you_is_reported_once() {
    let mut quest = full("....@a\n......", &["ABIL SMART"], &[]);
    quest.stats_of(0).mood = Mood::Running(Pos::new(1, 1));
    assert_eq!(quest.play(&[REST]), [Event::RanPast { species: 0 }]);
    assert_eq!(quest.play(&[REST]), []);
}

#[test]
fn a_rooms_draft_is_reported_only_the_first_time_that_you_enter() {
    let mut quest = alone_with(WUMPUS, 1);
    let start = quest.floor.you;
    let mut drafts = Vec::new();
    for pos in quest.floor.level.tiles().find_all(|tile| tile == Tile::Floor) {
        let mut visit = quest.clone();
        visit.floor.you = pos;
        visit.update_sight();
        if visit.feels_draft() && visit.room_at(pos) != visit.room_at(start) {
            drafts.push(pos);
        }
    }
    let visits = [(); 2].map(|()| {
        quest.play(&[Teleport(Some(start))]);
        let events = quest.play(&[Teleport(Some(drafts[0]))]);
        (quest.feels_draft(), events.contains(&Event::FeltDraft))
    });
    assert_eq!(visits, [(true, true), (true, false)]);
}

#[test]
fn only_the_wumpus_and_those_that_pass_walk_over_a_pit() {
    for (abilities, crosses) in [("SMART", false), ("SMART PASS", true), ("SMART WUMPUS", true)] {
        let mut quest = full("@%%%\n%.^a", &[&format!("ABIL TELE {abilities}")], &[]);
        quest.play(&[REST; 4]);
        assert_eq!(quest.floor.monsters[0].pos().x < 3, crosses, "{abilities}");
    }
}
