//! The tips that teach the quest, each when its subject first comes up.

use super::fight::target;
use super::hints::fits_an_empty_slot;
use crate::dungeon::Tile;
use crate::games::quest::rules::{Quest, View};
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
const TIPS: [Tip<Quest>; 10] = [
    usual(
        |view| view.hero.is_low_on_health() && view.rules.objects_have_uses,
        "Resting heals nothing. Flasks, food and each new depth do, and no monster follows you on the stairs.",
    ),
    basic(
        |view| target(view).is_some(),
        "Walk into a monster to attack it, or let {confirm} do so. Risk is the most that the next turn can cost you, and {foes} tells you more.",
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
        |view| view.boss_direction.is_some(),
        "This is the last level. The status row points the way to what you must kill.",
    ),
    usual(
        |view| {
            view.deepest == 1
                && view.rules.descend_key_travels()
                && view.cells.map.holds(Tile::Down)
        },
        "{descend} walks to the stairs, and goes down them. A new depth heals you, but its monsters are worse, and what you leave here is lost.",
    ),
    usual(
        |view| view.deepest == 1 && view.hero.inventory.worn().next().is_none(),
        "You are the @. {moves} or the arrows walk, and {explore} explores and fetches objects for you. {describe} tells you what anything is.",
    ),
];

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
