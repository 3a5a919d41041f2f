//! What a quest starts from: its rules as data, and its descriptions of monsters and objects.
//! The course's game and the full one differ only in these.

use crate::course::descriptions::{
    Ability, Catalogue, Description, MonsterDescription, ObjectDescription, Roll,
};
use crate::course::term::Term;
use crate::dungeon::{Level, WIDTH};
use crate::games::quest::items::Item;
use crate::grid::Pos;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// The numbers behind your blows, your armour, your speed and your sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HeroRules {
    /// Your damage with no weapon.
    pub bare_hands: Roll,
    /// The chance in a hundred that a blow lands between equals.
    pub even_chance: u8,
    /// No blow has a smaller chance.
    pub least_chance: u8,
    /// Armour never stops a whole blow: with 4 here, at least a quarter gets through.
    pub armour_leaks_one_in: u8,
    /// The weight that you can wear without being slowed.
    pub load: u16,
    /// You lose a point of speed for each this much weight over `load`, rounded up.
    pub weight_per_speed: u16,
    /// The largest radius of a light. 10 just fills a view of 21 rows that is centred on you.
    pub farthest_sight: u8,
    /// A scroll of escape takes you to the farthest of this many random cells.
    pub escape_tries: u8,
}

/// A save that lacks one of these numbers gets it from here, so they must never change. To tune new
/// games, set the field in [`Rules::full`].
impl Default for HeroRules {
    fn default() -> Self {
        Self {
            bare_hands: Roll::new(0, 1, 4),
            even_chance: 80,
            least_chance: 25,
            armour_leaks_one_in: 4,
            load: 30,
            weight_per_speed: 5,
            farthest_sight: 10,
            escape_tries: 8,
        }
    }
}

impl HeroRules {
    fn is_sound(&self) -> bool {
        (1..=100).contains(&self.least_chance)
            && self.armour_leaks_one_in > 0
            && self.weight_per_speed > 0
    }
}

/// The size of the levels at one depth, and how much is put on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelPlan {
    pub width: i16,
    pub height: i16,
    pub monsters: u16,
    /// With [`Additions::rarity_thins_objects`], this many are drawn and fewer are kept.
    pub objects: u16,
    #[serde(default)]
    pub features: Features,
}

/// What a level has beyond the course's empty rooms. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    /// Whether it is a few large rooms close together, in place of the course's layout.
    pub has_halls: bool,
    pub pillars: u8,
    pub pits: u8,
    /// The objects on its shrine, of which you may buy one.
    pub wares: u8,
    /// How many of its monsters sleep around the shrine. They are from the next depth.
    pub guards: u8,
    /// The most gold that one of its monsters has.
    pub purse: u16,
}

/// Rules that the course does not have. The default is none of them, which is also what a save that
/// lacks one gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Additions {
    /// A level depends only on the seed, its depth and how often you have been there.
    pub seeds_each_level: bool,
    /// An object that loses its `RRTY` roll is not replaced by another.
    pub rarity_thins_objects: bool,
    /// You start with ammunition, and beside weapons of which you may take one.
    pub has_rack: bool,
    /// Gear that is worse than yours stays on the floor, unless you ask for it.
    pub leaves_worse_gear: bool,
    /// Flasks, scrolls, books and food of one kind share a pocket. So do the charges of wands.
    pub stacks_objects: bool,
    /// Only a shot that misses uses up ammunition.
    pub keeps_arrows_that_hit: bool,
    pub walls_stop_balls: bool,
    /// The bonus of a flask adds to that of an earlier one, and does not end it.
    pub flasks_add_up: bool,
    /// If you step off the Wumpus's ring into line with him, he at once marks a wide charge.
    pub wumpus_follows_through: bool,
    /// When the Wumpus wakes, so does every other sleeper on his level.
    pub wumpus_wakes_all: bool,
    /// A shot is heard around its target, as well as around you.
    pub shots_are_heard_where_they_land: bool,
}

/// The rules of one quest, which its save holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// One plan for each depth, from the top down.
    #[serde(rename = "storeys")]
    pub levels: Vec<LevelPlan>,
    /// Whether this is the game of `--course`. What follows from that is in the methods below, such
    /// as [`Self::is_endless`].
    #[serde(rename = "is_endless")]
    pub is_course: bool,
    /// Your health at the start, unless `health_in_blows` makes it more.
    pub health: u16,
    /// You start with enough health for this many blows of the median monster, so that a file of
    /// very strong monsters is still playable.
    pub health_in_blows: u8,
    /// How far you see with no light.
    pub sight: i16,
    /// Whether `HIT`, `DODGE`, `DEF`, `WEIGHT` and a light's `ATTR` count.
    pub numbers_matter: bool,
    /// Whether objects can be used and fired, and gold and containers count.
    pub objects_have_uses: bool,
    /// Whether walking over what you dropped leaves it there.
    pub leaves_dropped: bool,
    #[serde(default)]
    pub hero: HeroRules,
    #[serde(default)]
    pub additions: Additions,
    /// `--term`, whose keys the screen follows. Its level size and its light are in the other fields.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub term: Option<Term>,
}

impl Rules {
    /// Assignments 1.06 to 1.09, with the level size and the light of the default term.
    pub fn course() -> Self {
        Self::course_in(None)
    }

    /// The same with those of `term`, if there is one.
    pub fn course_in(term: Option<Term>) -> Self {
        let row = term.unwrap_or_default().rules();
        let ((width, height), features) = (row.layout.size(), Features::default());
        let count = if width < WIDTH { 10 } else { 25 };
        Self {
            levels: vec![LevelPlan { width, height, monsters: count, objects: count, features }],
            is_course: true,
            health: 1000,
            health_in_blows: 0,
            sight: row.light,
            numbers_matter: false,
            objects_have_uses: false,
            leaves_dropped: false,
            hero: HeroRules::default(),
            additions: Additions::default(),
            term,
        }
    }

    /// The course's game with our additions.
    pub fn full() -> Self {
        let plan = |width, height, monsters, pits, purse| LevelPlan {
            width,
            height,
            monsters,
            objects: 22,
            features: Features { has_halls: true, pillars: 12, pits, wares: 3, guards: 2, purse },
        };
        Self {
            levels: vec![
                plan(54, 21, 9, 5, 8),
                plan(62, 21, 11, 6, 10),
                plan(62, 21, 12, 7, 12),
                plan(72, 21, 13, 8, 14),
                plan(80, 21, 14, 9, 16),
            ],
            is_course: false,
            health: 100,
            health_in_blows: 6,
            sight: 5,
            numbers_matter: true,
            objects_have_uses: true,
            leaves_dropped: true,
            term: None,
            hero: HeroRules::default(),
            additions: Additions {
                seeds_each_level: true,
                rarity_thins_objects: true,
                has_rack: true,
                leaves_worse_gear: true,
                stacks_objects: true,
                keeps_arrows_that_hit: true,
                walls_stop_balls: true,
                flasks_add_up: true,
                wumpus_follows_through: true,
                wumpus_wakes_all: true,
                shots_are_heard_where_they_land: true,
            },
        }
    }

    pub fn has_additions(&self) -> bool {
        self.additions != Additions::default()
    }

    /// Whether the stairs go on both ways. Every level is then like the first: anything may appear
    /// on it, it has new objects, and it heals nothing. Otherwise the boss waits on the last level.
    pub fn is_endless(&self) -> bool {
        self.is_course
    }

    /// Whether `>` away from the stairs walks to them. In the course it acts only on stairs.
    pub fn descend_key_travels(&self) -> bool {
        !self.is_course
    }

    /// Whether the fog's key asks before it marks the score. In the course it acts at once.
    pub fn fog_key_asks_first(&self) -> bool {
        !self.is_course
    }

    /// The depth of the last level, if there is one. The first has depth 1.
    pub fn bottom(&self) -> Option<i32> {
        if self.is_endless() { None } else { Some(self.levels.len() as i32) }
    }

    /// The index in `levels` of the plan for `depth`.
    pub fn level_index(&self, depth: i32) -> usize {
        (depth.clamp(1, self.levels.len() as i32) - 1) as usize
    }

    /// Checks rules from a save, so that no number in them can crash the game.
    pub(super) fn is_sound(&self) -> bool {
        (1..=100).contains(&self.levels.len())
            && self.health > 0
            && self.sight > 0
            && self.hero.is_sound()
    }
}

/// Everything but the seed that a quest starts from. Its save keeps all of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    #[serde(rename = "lore")]
    pub descriptions: Descriptions,
    /// `--nummon`: the monsters on every level, in place of what the rules say.
    pub monsters: Option<usize>,
    /// The flags that the descriptions came from, for the score to name.
    pub flags: Vec<String>,
}

/// The full game, with our own monsters and objects.
impl Default for Setup {
    fn default() -> Self {
        Self {
            rules: Rules::full(),
            descriptions: Descriptions::built_in(),
            monsters: None,
            flags: Vec::new(),
        }
    }
}

/// `--load`: a first level from a file, in place of a generated one.
pub struct LoadedLevel {
    pub level: Level,
    /// Where the file puts you, if it says. It must be an open cell.
    pub you: Option<Pos>,
    /// The flags that it came from, for the score to name.
    pub flags: Vec<String>,
}

/// How many monsters with `PACK` come together.
pub(super) const PACK_SIZE: usize = 3;

/// Our own monsters, in the course's format.
pub const BUILT_IN_MONSTERS: &str = include_str!("monster_desc.txt");
/// Our own objects, in the course's format.
pub const BUILT_IN_OBJECTS: &str = include_str!("object_desc.txt");

/// Every monster and object that a quest can have. A monster's `species` and an item's `row` are
/// indexes into these lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Descriptions {
    pub monsters: Vec<MonsterDescription>,
    pub objects: Vec<ObjectDescription>,
}

impl Descriptions {
    /// Our own monsters and objects.
    pub fn built_in() -> Self {
        fn records<R: Description>(text: &str) -> Vec<R> {
            Catalogue::read(text.as_bytes()).expect("our own files are sound").records
        }
        Self { monsters: records(BUILT_IN_MONSTERS), objects: records(BUILT_IN_OBJECTS) }
    }

    pub fn monster(&self, species: u16) -> &MonsterDescription {
        &self.monsters[usize::from(species)]
    }

    pub fn object(&self, item: &Item) -> &ObjectDescription {
        &self.objects[usize::from(item.row)]
    }

    /// Leaves only the abilities and types that the course has.
    pub(super) fn forget_our_words(&mut self) {
        for monster in &mut self.monsters {
            monster.abilities.retain(|ability| !ability.is_ours());
        }
        for object in &mut self.objects {
            object.types.retain(|object_type| !object_type.is_ours());
        }
    }

    pub fn has_boss(&self) -> bool {
        self.monsters.iter().any(|monster| monster.has(Ability::Boss))
    }

    /// The median, over all monsters, of their mean damage.
    pub(super) fn median_damage(&self) -> i64 {
        let mut blows = Vec::from_iter(self.monsters.iter().map(|monster| monster.damage.mean()));
        blows.sort_unstable();
        blows.get(blows.len() / 2).copied().unwrap_or(0)
    }

    /// For each monster, the indexes of the levels on which it appears. Stronger monsters appear
    /// deeper, and bosses only on the last level.
    pub fn monster_levels(&self, level_count: usize) -> Vec<Range<usize>> {
        let ranks = self.monsters.iter().map(|monster| {
            let numbers = [monster.hit_points, monster.damage, monster.speed]
                .map(|roll| roll.mean().max(1).into());
            let count = if monster.has(Ability::Pack) { PACK_SIZE as i128 } else { 1 };
            (
                monster.has(Ability::Boss).into(),
                numbers.into_iter().fold(count, i128::saturating_mul),
            )
        });
        let mut ranges = spread(ranks, level_count);
        for (range, monster) in ranges.iter_mut().zip(&self.monsters) {
            if monster.has(Ability::Boss) {
                *range = level_count - 1..level_count;
            }
        }
        ranges
    }

    /// For each object, the indexes of the levels on which it appears. Objects are ranked within
    /// their type, so that every level has every type.
    pub(super) fn object_levels(&self, level_count: usize) -> Vec<Range<usize>> {
        let ranks = self.objects.iter().map(|object| {
            let useful = [
                object.damage,
                object.hit,
                object.dodge,
                object.defence,
                object.speed,
                object.attribute,
                object.value,
            ];
            (object.glyph().into(), useful.into_iter().map(Roll::mean).sum::<i64>().into())
        });
        spread(ranks, level_count)
    }

    /// Checks descriptions from a save for what the parser would have refused in a file.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |name: &str, text: &str, colours: usize, rarity: u8| {
            let mut letters = name.chars().chain(text.chars().filter(|&letter| letter != '\n'));
            colours > 0 && (1..=100).contains(&rarity) && !letters.any(char::is_control)
        };
        let counts = [self.monsters.len(), self.objects.len()];
        counts.iter().all(|count| (1..=u16::MAX.into()).contains(count))
            && self.monsters.iter().all(|monster| {
                is_sound(&monster.name, &monster.description, monster.colours.len(), monster.rarity)
                    && !monster.symbol.is_control()
            })
            && self.objects.iter().all(|object| {
                is_sound(&object.name, &object.description, object.colours.len(), object.rarity)
                    && !object.types.is_empty()
            })
    }
}

/// Spreads descriptions over the levels, weakest first. `ranks` has a group and a strength for each
/// description, and the result has its range of levels.
///
/// Each group is sorted by strength and cut into one share for each level. A level uses its own
/// share and the one before it. A description on the line between two shares belongs to both.
fn spread(ranks: impl Iterator<Item = (u32, i128)>, level_count: usize) -> Vec<Range<usize>> {
    let mut groups = BTreeMap::<u32, Vec<(i128, usize)>>::new();
    let mut ranges = Vec::new();
    for (row, (group, worth)) in ranks.enumerate() {
        groups.entry(group).or_default().push((worth, row));
        ranges.push(0..0);
    }
    for mut group in groups.into_values() {
        group.sort_unstable();
        for (rank, &(_, row)) in group.iter().enumerate() {
            let past_its_share = ((rank + 1) * level_count).div_ceil(group.len());
            ranges[row] = rank * level_count / group.len()..level_count.min(past_its_share + 1);
        }
    }
    ranges
}
