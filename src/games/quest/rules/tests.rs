//! Small quests drawn in ASCII, with descriptions written a line each. This file has the helpers,
//! and the properties that hold for every game.

mod abilities;
mod furnishing;
mod levels;
mod monsters;
mod objects;
mod players;
mod weapons;

pub use abilities::alone_with;

use super::Action::*;
use super::*;
use crate::course::descriptions::{Keyword, ObjectType};
use crate::dungeon::{Level, Tile, Weighting};
use crate::game::Ending;
use crate::games::quest::bot::Bot;
use crate::games::quest::items::Slot;
use crate::games::scene::{USUAL_OBJECT, digest_of, drawn_floor, records, reloaded, saved};
use crate::grid::{Dir, Pos};
use crate::testing::cases;

const EAST: Action = Walk(Move::Step(Dir::East));
const WEST: Action = Walk(Move::Step(Dir::West));
const REST: Action = Walk(Move::Rest);
/// A boss who is nowhere to be seen, so that no scene is won by clearing it.
const ABSENT_BOSS: &str = "SYMB Z; ABIL BOSS UNIQ";

fn setup(rules: Rules, monsters: &[&str], objects: &[&str]) -> Setup {
    let objects = if objects.is_empty() { &["TYPE RING"] } else { objects };
    let descriptions = Descriptions {
        monsters: records(monsters, "NAME it; SYMB a; SPEED 10; HP 100; DAM 0; ABIL"),
        objects: records(objects, USUAL_OBJECT),
    };
    Setup { rules, descriptions, monsters: None, flags: Vec::new() }
}

/// The `TYPE` of an object that is only of this type. Our own types are all kinds of weapon.
fn type_line(object_type: ObjectType) -> String {
    format!("TYPE {}{}", if object_type.is_ours() { "WEAPON " } else { "" }, object_type.word())
}

/// A letter in the drawing is the monster with that symbol, a digit is the object in that row, and
/// `^` is a pit.
pub fn scene_by(rules: Rules, drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    let rules = Rules { health_in_blows: 0, ..rules };
    let (floor, glyphs) = drawn_floor(drawing);
    let setup = setup(rules, &[monsters, &[ABSENT_BOSS]].concat(), objects);
    let mut quest = Quest::on(floor, 0, Dice::new(0), setup);
    for pos in glyphs.area().cells() {
        if let Some(row) = glyphs[pos].to_digit(10) {
            quest.add_object(row as u16, pos);
        }
        if glyphs[pos] == '^' {
            quest.floor.level.add_pit(pos);
        }
        let species = quest
            .setup
            .descriptions
            .monsters
            .iter()
            .position(|monster| monster.symbol == glyphs[pos]);
        if let Some(species) = species {
            quest.add_monster(species as u16, pos);
        }
    }
    quest.keep_monsters_from_pits();
    quest.update_sight();
    quest
}

pub fn full(drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    scene_by(Rules::full(), drawing, monsters, objects)
}

/// The rules that a quest saved by whomp 0.1.0 holds, and goes on playing by.
pub fn first_rules() -> Rules {
    let sizes = [(80, 21), (80, 36), (100, 46), (120, 58), (140, 76), (160, 105)];
    let (mut levels, features) = (Vec::new(), Features::default());
    for (((width, height), monsters), objects) in
        sizes.into_iter().zip([7, 10, 12, 14, 17, 20]).zip(10..)
    {
        levels.push(LevelPlan { width, height, monsters, objects, features });
    }
    Rules { levels, additions: Additions::default(), ..Rules::full() }
}

pub fn course(drawing: &str, monsters: &[&str], objects: &[&str]) -> Quest {
    scene_by(Rules::course(), drawing, monsters, objects)
}

impl Quest {
    /// Puts one of each of these rows into the pack.
    pub fn carrying(mut self, rows: impl IntoIterator<Item = u16>) -> Self {
        for row in rows {
            let item = self.make(row);
            self.hero.inventory.stow(item).unwrap();
        }
        self
    }

    pub fn wearing(mut self, rows: impl IntoIterator<Item = u16>) -> Self {
        for row in rows {
            let item = self.make(row);
            self.hero.inventory.put_on(item, self.hero.inventory.slots_for(&item)[0]);
        }
        self.update_sight();
        self
    }

    /// With the bonus of the flask in this row, for so many more turns.
    pub fn with_flask(mut self, row: u16, turns: u32) -> Self {
        self.hero.flask_bonus = Some((self.make(row).bonus, turns));
        self.update_sight();
        self
    }

    /// With every object on the ground for sale at its `VAL`, and with this much gold.
    pub fn with_a_shrine(mut self, gold: u32) -> Self {
        for object in &mut self.objects {
            object.handling = Handling::ForSale { price: object.item.value.unsigned_abs() };
        }
        self.hero.gold = gold;
        self.update_sight();
        self
    }

    /// As if the whole scene were corridor.
    pub fn with_no_rooms(mut self) -> Self {
        let hardness = self.floor.level.hardness().clone();
        self.floor.level = Level::new(hardness, Vec::new(), Weighting::default());
        self
    }

    fn go_by_stairs(&mut self, down: bool) -> Vec<Event> {
        self.floor.level.carve(self.floor.you, if down { Tile::Down } else { Tile::Up });
        self.play(&[Walk(if down { Move::Descend } else { Move::Ascend })])
    }

    pub fn with_health(mut self, health: i64) -> Self {
        self.hero.health = health;
        self
    }

    pub fn play(&mut self, actions: &[Action]) -> Vec<Event> {
        actions.iter().flat_map(|action| self.act(action).unwrap()).collect()
    }

    /// Also checks that the refusal changed nothing.
    fn refusal(&mut self, action: Action) -> Refusal {
        let before = saved(self);
        let refusal = self.act(&action).unwrap_err();
        assert!(saved(self) == before, "{refusal:?} changed the game");
        refusal
    }

    /// The top row of the scene as it truly is, with objects as their rows.
    fn top_row(&self) -> String {
        let view = self.lit_view();
        let glyph = |pos| match (view.foe_at(pos), view.objects_at(pos).last()) {
            _ if pos == view.cells.you => '@',
            (Some(foe), _) => foe.seen.glyph,
            (_, Some(object)) => char::from(b'0' + object.item.row as u8),
            _ => view.cells.tile(pos).glyph(),
        };
        (1..view.cells.map.width() - 1).map(|x| glyph(Pos::new(x, 1))).collect()
    }

    fn healths(&self) -> Vec<i64> {
        self.monster_stats.values().map(|stats| stats.health).collect()
    }

    fn pack(&self) -> Vec<(usize, u16)> {
        self.hero.inventory.carried().map(|(pocket, item)| (pocket, item.row)).collect()
    }
}

/// Any action at all, most of which are refused.
fn any_action(quest: &Quest, dice: &mut Dice) -> Action {
    let (pocket, slot) = (dice.below(11), dice.pick(&Slot::ALL).unwrap());
    let near = quest.floor.you.shifted(dice.between(-4..=4), dice.between(-4..=4));
    let step = Walk(Move::Step(dice.pick(&Dir::ALL).unwrap()));
    let handling = [
        Wear(pocket, slot),
        TakeOff(slot),
        Drop(pocket),
        Destroy(pocket),
        PickUp,
        Take(pocket % 2),
    ];
    let others = [Use(pocket), Fire(pocket, near), ToggleFog, Teleport(Some(near)), step, REST];
    dice.pick(&[handling, others].concat()).unwrap()
}

/// Lets the autopilot play, with a random action after every few, and checks a reloaded twin.
fn play_beside_a_twin(mut quest: Quest, actions: usize) -> Quest {
    let (mut dice, mut player, mut twin) = (Dice::new(quest.seed), Bot::default(), quest.clone());
    for nth in 0..actions {
        if nth % 50 == 0 || quest.ending.is_some() {
            twin = reloaded(&quest).expect("play leads only to sound states");
            assert_eq!(format!("{:?}", twin.known()), format!("{:?}", quest.known()));
        }
        if quest.ending.is_some() {
            break;
        }
        let is_random = dice.one_in(4);
        let action = if is_random {
            any_action(&quest, &mut dice)
        } else {
            // A teleport may have sealed it into the rock.
            player.choose(&quest.known()).unwrap_or(Teleport(None))
        };
        let result = quest.act(&action);
        assert!(is_random || result.is_ok(), "the autopilot chose {action:?}: {result:?}");
        assert_eq!(twin.act(&action), result);
        assert_eq!(digest_of(&twin), digest_of(&quest));
    }
    quest
}

#[test]
fn a_reloaded_quest_goes_on_exactly_as_the_first() {
    for (seed, rules) in [(1, Rules::full()), (2, Rules::full()), (3, Rules::course())] {
        let quest = Quest::new(seed, Setup { rules, ..Setup::default() }).unwrap();
        assert!(play_beside_a_twin(quest, cases(150, 500)).kills > 0);
    }
}

#[test]
fn no_dice_overflow_or_hang() {
    for dice in
        ["2147483647+4294967295d4294967295", "-2147483648+0d0", "666666666+5000d1000000", "0"]
    {
        let monsters = ["TUNNEL", "TUNNEL SPIT THIEF CARRY", "TUNNEL HEAVY WUMPUS"]
            .map(|words| format!("SPEED {dice}; HP {dice}; DAM {dice}; ABIL TELE {words}"));
        let monsters = monsters.each_ref().map(String::as_str);
        let keys = ["HIT", "DAM", "DODGE", "DEF", "WEIGHT", "SPEED", "ATTR", "VAL"];
        let numbers = keys.map(|key| format!("{key} {dice}")).join("; ");
        let types = ObjectType::ALL.iter();
        let objects = Vec::from_iter(types.map(|&kind| format!("{}; {numbers}", type_line(kind))));
        let objects = Vec::from_iter(objects.iter().map(String::as_str));
        for (rules, worn) in [(Rules::full(), 11), (Rules::full(), 0), (Rules::course(), 11)] {
            let setup = Setup { monsters: Some(3), ..setup(rules, &monsters, &objects) };
            let quest = Quest::new(1, setup).unwrap().wearing(0..worn).carrying(11..19);
            assert!(play_beside_a_twin(quest, cases(8, 40)).turns > 0);
        }
    }
}

#[test]
fn worlds_that_differ_only_in_hidden_things_look_the_same() {
    let (monsters, objects) = (["SYMB a; ABIL SMART", "SYMB b; ABIL SMART"], ["TYPE RING"; 2]);
    let mut one = full("@.0.a%..0b", &monsters, &objects);
    let mut other = full("@.0.a%1> 1", &monsters, &objects);
    other.dice = Dice::new(99);
    other.monster_stats.get_mut(&0).unwrap().loot.push(one.objects[0]);
    let mut players = [Bot::default(), Bot::default()];
    for _ in 0..3 {
        assert_eq!(format!("{:?}", one.known()), format!("{:?}", other.known()));
        let action = players[0].choose(&one.known()).unwrap();
        assert_eq!(players[1].choose(&other.known()), Ok(action));
        one.play(&[action]);
        other.play(&[action]);
    }
    assert_ne!(one.top_row(), other.top_row());
}

#[test]
fn a_save_that_no_play_could_lead_to_is_refused() {
    let quest = Quest::new(1, Setup::default()).unwrap().carrying([0]).wearing([0]);
    let harms: [fn(&mut Quest); 16] = [
        |quest| quest.hero.health = 0,
        |quest| quest.hero.health = i64::MAX,
        |quest| quest.depth = 0,
        |quest| quest.last_hurt = quest.turns + 1,
        |quest| quest.deepest = 7,
        |quest| quest.setup.rules.levels.clear(),
        |quest| quest.setup.descriptions.objects.truncate(1),
        |quest| quest.setup.descriptions.monsters[0].name.push('\x1b'),
        |quest| quest.floor.monsters[0].species = Some(999),
        |quest| quest.floor.monsters[0].speed = 0,
        |quest| drop(quest.monster_stats.pop_first()),
        |quest| quest.objects[0].pos = Pos::new(-1, 500),
        |quest| quest.objects[0].item.row = 999,
        |quest| drop(quest.hero.inventory.put_on(quest.carried(0).unwrap(), Slot::Boots)),
        |quest| {
            let mut stray = quest.make(0);
            stray.row = 999;
            quest.hero.inventory.stow(stray);
        },
        |quest| quest.ending = Some(Ending::Eaten),
    ];
    assert!(reloaded(&quest).is_some());
    for (nth, harm) in harms.into_iter().enumerate() {
        let mut harmed = quest.clone();
        harm(&mut harmed);
        assert!(reloaded(&harmed).is_none(), "harm {nth}");
    }
}

#[test]
fn the_digest_notices_even_an_action_that_takes_no_turn() {
    let quest = full("@", &[], &[]).carrying([0, 0]);
    let digests = [&[][..], &[Drop(0)], &[Drop(1)], &[Destroy(0)], &[ToggleFog]].map(|actions| {
        let mut quest = quest.clone();
        quest.play(actions);
        digest_of(&quest)
    });
    assert_eq!(std::collections::BTreeSet::from(digests).len(), 5);
}

#[test]
fn another_quest_keeps_the_options_and_the_descriptions() {
    let flags = vec!["--monsters".into(), "m.txt".into()];
    let setup = Setup { monsters: Some(2), flags, ..setup(Rules::course(), &["HP 7"], &[]) };
    let quest = Quest::new(1, setup).unwrap().another(2).unwrap();
    assert_eq!(quest.options(), ["--course", "--nummon", "2", "--monsters", "m.txt"]);
    assert_eq!((quest.progress().seed, quest.healths()), (2, vec![7, 7]));
}
