//! The player's character: health, inventory, and the combat stats that follow from them.

use super::setup::{HeroRules, Rules};
use crate::course::descriptions::{ObjectType, Roll};
use crate::events::USUAL_SPEED;
use crate::games::quest::items::{Bonus, Inventory, Item, Pocket, Slot};
use crate::grid::{Pos, Rect};
use serde::{Deserialize, Serialize};

/// You, apart from where you stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub health: i64,
    pub full_health: i64,
    #[serde(rename = "kit")]
    pub inventory: Inventory,
    pub gold: u32,
    /// The permanent bonus from the books that you have read.
    pub learnt: Bonus,
    /// The bonus from the last flask that you drank, and the turns that it has left.
    #[serde(rename = "draught")]
    pub flask_bonus: Option<(Bonus, u32)>,
    /// The same for flasks before it that still work.
    #[serde(default)]
    pub earlier_flasks: Vec<(Bonus, u32)>,
}

/// Where an object goes when you pick it up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// Gold is added to your total.
    Gold,
    /// A container becomes part of the pack.
    Pack,
    /// Ammunition or a wand adds its shots to more of its kind.
    Bundle(Pocket),
    /// It becomes a spare of what is in this pocket.
    Stack(Pocket),
    FreePocket,
}

impl Hero {
    pub(super) fn new(health: i64) -> Self {
        Self {
            health,
            full_health: health,
            inventory: Inventory::default(),
            gold: 0,
            learnt: Bonus::default(),
            flask_bonus: None,
            earlier_flasks: Vec::new(),
        }
    }

    /// The bonus of each flask that still works, and the turns that it has left.
    pub fn flasks(&self) -> impl Iterator<Item = (Bonus, u32)> {
        self.earlier_flasks.iter().copied().chain(self.flask_bonus)
    }

    /// You as you will be once every flask has worn off.
    pub fn without_flasks(&self) -> Self {
        Self { flask_bonus: None, earlier_flasks: Vec::new(), ..self.clone() }
    }

    /// Starts the bonus of a flask. Returns whether that ended the bonus of another.
    pub fn drink(&mut self, flask: &Item, rules: &Rules) -> bool {
        if flask.bonus == Bonus::default() {
            return false;
        }
        let earlier = self.flask_bonus.replace((flask.bonus, flask.duration()));
        if rules.additions.flasks_add_up {
            self.earlier_flasks.extend(earlier);
            return false;
        }
        earlier.is_some()
    }

    /// Takes a turn off the bonus of each flask. Returns whether any has worn off.
    pub fn count_down_flasks(&mut self) -> bool {
        let before = self.flasks().count();
        let count_down = |(bonus, turns): (Bonus, u32)| Some((bonus, turns.checked_sub(1)?));
        self.flask_bonus = self.flask_bonus.and_then(count_down);
        self.earlier_flasks = self.earlier_flasks.iter().copied().filter_map(count_down).collect();
        self.flasks().count() < before
    }

    /// `SPEAR`, `AXE` or `MAUL`, if your weapon is one of them.
    pub fn style(&self) -> Option<ObjectType> {
        self.inventory.in_slot(Slot::Weapon)?.style()
    }

    pub fn is_low_on_health(&self) -> bool {
        self.health * 10 <= self.full_health * 3
    }

    /// The dice of one melee attack. A ranged weapon's dice are left out, unless the rules have no
    /// firing.
    pub fn blow(&self, rules: &Rules) -> impl Iterator<Item = Roll> + Clone {
        let worn = self
            .inventory
            .worn()
            .filter(|&(slot, _)| slot != Slot::Ranged || !rules.objects_have_uses);
        let hands = self.inventory.in_slot(Slot::Weapon).is_none().then_some(rules.hero.bare_hands);
        worn.map(|(_, item)| item.damage).chain(hands)
    }

    pub fn stats(&self, rules: &Rules) -> Stats {
        let worn = self.inventory.worn().map(|(_, item)| item);
        let own = self.flasks().fold(self.learnt, |sum, (bonus, _)| sum + bonus);
        let bonus = worn.clone().fold(own, |sum, item| sum + item.bonus);
        // The course's rules ignore every number but damage and speed.
        let counted = |number: i64| if rules.numbers_matter { number } else { 0 };
        let weight = counted(worn.clone().map(|item| i64::from(item.weight)).sum());
        let overload = (weight - i64::from(rules.hero.load)).max(0) as u64;
        let speed_penalty = overload.div_ceil(rules.hero.weight_per_speed.into()) as i64;
        let lights = worn.filter(|item| item.is(ObjectType::Light));
        let reach = counted(lights.map(|light| light.attribute).max().unwrap_or(0).into());
        let blow = |end: fn(Roll) -> i64| self.blow(rules).map(end).sum::<i64>().max(0);
        let usual = i64::from(USUAL_SPEED);
        Stats {
            damage: (blow(Roll::min), blow(Roll::max)),
            hit: usual + counted(bonus.hit.into()),
            dodge: usual + counted(bonus.dodge.into()),
            defence: counted(bonus.defence.into()),
            weight,
            speed_penalty,
            speed: (usual + i64::from(bonus.speed) - speed_penalty).clamp(1, u8::MAX.into()) as u8,
            sight: reach.max(rules.sight.into()).min(rules.hero.farthest_sight.into()) as i16,
            can_miss: rules.numbers_matter,
            rules: rules.hero,
        }
    }

    /// Where `item` would go if you picked it up, or `None` if there is no room for it.
    pub fn destination(&self, item: &Item, rules: &Rules) -> Option<Destination> {
        let is_used_as = |object_type| rules.objects_have_uses && item.is(object_type);
        if is_used_as(ObjectType::Gold) {
            return Some(Destination::Gold);
        }
        if is_used_as(ObjectType::Container) {
            return Some(Destination::Pack);
        }
        let stacks = rules.additions.stacks_objects;
        let has_shots = is_used_as(ObjectType::Ammunition) || stacks && item.is(ObjectType::Wand);
        for (pocket, other) in self.inventory.carried() {
            if has_shots && other.row == item.row {
                return Some(Destination::Bundle(pocket));
            }
            if stacks && other.stacks_with(item) {
                return Some(Destination::Stack(pocket));
            }
        }
        if self.inventory.free_pockets() > 0 { Some(Destination::FreePocket) } else { None }
    }

    /// Whether walking over `item` leaves it lying, as you have better.
    pub fn would_leave(&self, item: &Item, rules: &Rules) -> bool {
        rules.additions.leaves_worse_gear && self.inventory.has_better_than(item)
    }

    /// Applies a book's bonus for good. A harmful book leaves you at least 1 health.
    pub fn learn(&mut self, book: Item) {
        let extra_health = i64::from(book.attribute);
        self.learnt = self.learnt + book.bonus;
        self.full_health = (self.full_health + extra_health).clamp(1, Roll::CEILING);
        self.health = (self.health + extra_health).clamp(1, self.full_health);
    }

    /// Restores up to `amount` of health, and returns how much was restored.
    pub(super) fn heal(&mut self, amount: i64) -> i64 {
        let gain = amount.clamp(0, self.full_health - self.health);
        self.health += gain;
        gain
    }

    /// Checks a hero from a save: health is in range, and is 0 only if `is_dead`.
    pub(super) fn is_sound(&self, is_dead: bool) -> bool {
        (1..=Roll::CEILING).contains(&self.full_health)
            && (0..=self.full_health).contains(&self.health)
            && (self.health == 0) == is_dead
            && self.inventory.is_sound()
    }
}

/// Your combat stats, including the bonuses of equipment, books and flasks.
///
/// A monster's `HIT` and `DODGE` are its speed, as its description has neither.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    /// The least and the most that one of your blows does.
    pub damage: (i64, i64),
    pub hit: i64,
    pub dodge: i64,
    pub defence: i64,
    pub weight: i64,
    /// The speed lost to weight. It has already been taken off `speed`.
    pub speed_penalty: i64,
    pub speed: u8,
    pub sight: i16,
    /// Under the course's rules, every blow hits.
    pub can_miss: bool,
    pub rules: HeroRules,
}

/// A forecast of a melee fight with one monster, with average luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The chances in a hundred that your blow, and its blow, lands.
    pub your_chance: i64,
    pub its_chance: i64,
    /// The blows that you need to kill it, misses included. `None` if you cannot hurt it.
    pub your_blows: Option<i64>,
    pub its_blows: Option<i64>,
    /// The most that one of its blows can take from you.
    pub its_worst: i64,
}

impl Stats {
    pub fn chance_to_hit(&self, its_speed: u8) -> i64 {
        self.chance(self.hit, its_speed.into())
    }

    pub fn chance_to_be_hit(&self, its_speed: u8) -> i64 {
        self.chance(its_speed.into(), self.dodge)
    }

    fn chance(&self, hit: i64, dodge: i64) -> i64 {
        if !self.can_miss {
            return 100;
        }
        (i64::from(self.rules.even_chance) + hit - dodge).clamp(self.rules.least_chance.into(), 100)
    }

    /// The health that a blow costs you after armour. Some of it always gets through.
    pub fn wound(&self, blow: i64) -> i64 {
        let parts = i64::from(self.rules.armour_leaks_one_in);
        if blow > 0 { (blow - self.defence).max((blow + parts - 1) / parts) } else { 0 }
    }

    pub fn forecast(&self, your_health: i64, its_health: i64, speed: u8, damage: Roll) -> Forecast {
        let (your_chance, its_chance) = (self.chance_to_hit(speed), self.chance_to_be_hit(speed));
        let wounds = (self.wound(damage.min()), self.wound(damage.max()));
        Forecast {
            your_chance,
            its_chance,
            your_blows: blows_needed(its_health, self.damage, your_chance),
            its_blows: blows_needed(your_health, wounds, its_chance),
            its_worst: wounds.1,
        }
    }
}

fn blows_needed(health: i64, (least, most): (i64, i64), chance: i64) -> Option<i64> {
    // To stay in whole numbers, the damage per blow is 200 times too large (2 for the mean, and 100
    // for the percentage), and so the health is multiplied by 200 too.
    let per_blow = u128::try_from(least + most).ok().filter(|&sum| sum > 0)? * chance as u128;
    Some((200 * health.max(0) as u128).div_ceil(per_blow) as i64)
}

/// What firing something does. It reaches any cell in your sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    /// The dice of the ranged weapon and of its ammunition, at one monster. It can miss.
    Shot([Roll; 2]),
    /// A wand's dice, for everyone on a cell and next to it, yourself included. It never misses.
    Ball(Roll),
}

impl Missile {
    /// The cells that it would hurt in the open, when it is aimed `at` one.
    pub fn area(self, at: Pos) -> Rect {
        let radius = match self {
            Missile::Shot(_) => 0,
            Missile::Ball(_) => 1,
        };
        Rect::around(at, radius)
    }

    /// The cells of its area that it really gets to. Rock shields what is in it, and a ball that is
    /// aimed into rock does not spread.
    pub fn cells(self, at: Pos, rules: &Rules, is_rock: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let is_shielded = |cell: Pos| cell != at && (is_rock(at) || is_rock(cell));
        let is_reached = |&cell: &Pos| !(rules.additions.walls_stop_balls && is_shielded(cell));
        self.area(at).cells().filter(is_reached).collect()
    }

    /// The least and the most that it does to each victim.
    pub fn damage(self) -> (i64, i64) {
        let [one, other] = match self {
            Missile::Shot(rolls) => rolls,
            Missile::Ball(roll) => [roll, Roll::default()],
        };
        ((one.min() + other.min()).max(0), (one.max() + other.max()).max(0))
    }
}
