//! The tips that teach the quest, each when its subject first comes up.

use super::fight::{fighting_action, foes_at_hand, foes_awake, target};
use super::hints::fits_an_empty_slot;
use crate::course::descriptions::{Ability, ObjectType};
use crate::dungeon::Tile;
use crate::games::quest::rules::{Action, Quest, View};
use crate::grid::Rect;
use crate::ui::screen::Context;
use crate::ui::tips::{Tip, Tips};

/// How many key presses a tip stays up for, unless a more urgent one comes.
const LONGEST_STAY: u32 = 2;
/// The basic tips are not shown below this depth, where the player already knows them.
const LAST_DEPTH_FOR_BASICS: i32 = 2;

const fn usual(applies: fn(&View) -> bool, text: &'static str) -> Tip<Quest> {
    Tip { is_basic: false, applies, text }
}

const fn basic(applies: fn(&View) -> bool, text: &'static str) -> Tip<Quest> {
    Tip { is_basic: true, applies, text }
}

/// The most urgent come first.
const TIPS: [Tip<Quest>; 24] = [
    usual(
        |view| view.rules.additions.wumpus_follows_through && is_awake_with(Ability::Wumpus, view),
        "When he marks the ring around him, step to a cell a knight's move from him. In line with him you meet a charge too wide to dodge. Keep away from walls.",
    ),
    usual(
        |view| !view.cells.marked.is_empty(),
        "A monster strikes the cells marked * after your next move, hard, and cannot miss. Step off them, let it come to you, and strike first.",
    ),
    usual(
        |view| view.hero.is_low_on_health() && view.rules.objects_have_uses,
        "Resting heals nothing. Flasks, food and each new depth do, and no monster follows you on the stairs.",
    ),
    usual(
        |view| view.wares().any(|(ware, price)| price == 0 && view.cells.is_lit(ware.pos)),
        "You are the @, and you may take one of the weapons beside you. Each fights in its own way. Press {pick-up} to compare them and choose.",
    ),
    usual(
        |view| foes_at_hand(view).any(|foe| foe.is_asleep()),
        "A monster on blue is asleep. Keep off the cells marked : around it to slip past. If a step wakes it, you have two moves before it acts.",
    ),
    basic(
        |view| target(view).is_some(),
        "Walk into a monster to attack it, or let {confirm} do so. Risk is the most that the next turn can cost you, and {describe} tells you more.",
    ),
    usual(
        |view| is_fighting_with(ObjectType::Spear, view),
        "Your spear reaches two cells. Let a monster come into line with you, and move towards it to strike before it can.",
    ),
    usual(
        |view| is_fighting_with(ObjectType::Axe, view),
        "Your axe strikes every monster next to you at once, so it is at its best against a pack.",
    ),
    usual(
        |view| is_fighting_with(ObjectType::Maul, view) && !is_awake_with(Ability::Wumpus, view),
        "Your maul knocks a monster back a cell, which spoils a blow that it has marked. With a pit behind it, that kills.",
    ),
    usual(
        |view| matches!(fighting_action(view, 0), Some(Action::Fire(..))),
        "With no other weapon in hand, {confirm} shoots. You can hit all that you see, so start from afar.",
    ),
    usual(
        |view| is_awake_with(Ability::Thief, view),
        "A thief's blow takes half your gold, or else an object, and then it runs. Kill it to get that back.",
    ),
    usual(
        |view| is_awake_with(Ability::Carry, view),
        "If this one hits you, it carries you far across the level, and the thud wakes whatever sleeps there.",
    ),
    usual(
        |view| view.feels_draft || is_a_pit_near(view),
        "A ^ is a bottomless pit. A draft means that this room has one that you have yet to see. A monster that a maul knocks into one is gone.",
    ),
    usual(
        |view| view.wares().any(|(ware, price)| price > 0 && view.cells.is_lit(ware.pos)),
        "The highlighted objects are a shrine's, and you may buy one. Press {pick-up} to see the prices. Monsters carry gold.",
    ),
    usual(
        |view| view.smell.is_some(),
        "The status row points along the smell to the Wumpus. Entering his room wakes him, as does a shot where the smell is strong. He then wakes the whole level.",
    ),
    usual(
        is_hunting_the_wumpus,
        "The Wumpus sleeps on this level, and you track him by his smell. He marks every blow, and charges down any line that you share with him.",
    ),
    usual(
        |view| target(view).is_some() && view.missiles().next().is_some(),
        "{aim} aims at the nearest monster, and {aim} again fires. A wand's ball hurts all that is next to its target, you too.",
    ),
    usual(
        |view| view.stats.speed_penalty > 0,
        "What you wear weighs enough to slow you, so monsters strike more often. {take-off} shows what taking each thing off would change.",
    ),
    basic(
        |view| view.hero.inventory.carried().any(|(_, item)| fits_an_empty_slot(item, view)),
        "An object does nothing in your pack. {wear} shows what wearing it would change, and its number then puts it on.",
    ),
    basic(
        |view| view.hero.inventory.free_pockets() == 0,
        "Your pack is full. {drop} drops something and takes no turn, and {pick-up} picks up what you stand on.",
    ),
    basic(
        |view| view.hero.inventory.carried().any(|(_, item)| view.use_effect(&item).is_ok()),
        "{use} uses a flask, scroll, book or food, and first shows what each does. What a book teaches lasts for good.",
    ),
    usual(
        |view| view.boss_direction.is_some() && !is_hunting_the_wumpus(view),
        "This is the last level. The status row points the way to what you must kill.",
    ),
    usual(
        |view| {
            view.deepest == 1 && view.hero.inventory.worn().count() <= 1 && target(view).is_none()
        },
        "{moves} or the arrows move the @, and {explore} explores and fetches objects for you. {describe} tells you what anything is, and {rules} has the rules.",
    ),
    usual(
        |view| {
            view.deepest == 1
                && view.rules.descend_key_travels()
                && view.cells.map.holds(Tile::Down)
                && target(view).is_none()
        },
        "{descend} walks to the stairs, and goes down them. A new depth heals you, but its monsters are worse, and what you leave here is lost.",
    ),
];

fn is_awake_with(ability: Ability, view: &View) -> bool {
    foes_awake(view).iter().any(|foe| foe.description.has(ability))
}

fn is_fighting_with(style: ObjectType, view: &View) -> bool {
    view.hero.style() == Some(style) && !foes_awake(view).is_empty()
}

fn is_a_pit_near(view: &View) -> bool {
    Rect::around(view.cells.you, 3).cells().any(|pos| view.cells.tile(pos) == Tile::Pit)
}

/// Whether this is the last level, and its boss is one that is tracked by his smell.
pub fn is_hunting_the_wumpus(view: &View) -> bool {
    let mut monsters = view.descriptions.monsters.iter();
    view.rules.bottom() == Some(view.depth)
        && monsters.any(|monster| monster.has(Ability::Boss) && monster.has(Ability::Wumpus))
}

pub fn tips(view: &View, cx: &Context) -> Tips<Quest> {
    let mut tips = Tips::new(&TIPS, LONGEST_STAY, cx);
    update_tips(&mut tips, view, false);
    tips
}

pub fn update_tips(tips: &mut Tips<Quest>, view: &View, was_a_key: bool) {
    if view.deepest > LAST_DEPTH_FOR_BASICS {
        tips.skip_the_basics();
    }
    tips.update(view, was_a_key);
}
