//! The quest's tips.

use super::keys::{fills_a_gap, quarry};
use crate::dungeon::Tile;
use crate::games::quest::rules::{Quest, QuestView};
use crate::ui::screen::Context;
use crate::ui::tips::{Tip, Tips};

/// The keys that a tip stays up for, unless a more urgent one comes.
const LONGEST_STAY: u32 = 2;
/// Below this depth the basics would only nag, as when a game is resumed there.
const LAST_DEPTH_FOR_BASICS: i32 = 2;

const fn usual(applies: fn(&QuestView) -> bool, text: &'static str) -> Tip<Quest> {
    Tip { is_basic: false, applies, text }
}

const fn basic(applies: fn(&QuestView) -> bool, text: &'static str) -> Tip<Quest> {
    Tip { is_basic: true, applies, text }
}

/// The most urgent come first.
const TIPS: [Tip<Quest>; 10] = [
    usual(
        |view| view.hero.is_low_on_health() && view.rules.objects_have_uses,
        "Resting heals nothing. Flasks, food and each new depth do, and no monster follows you on the stairs.",
    ),
    basic(
        |view| quarry(view).is_some(),
        "Walk into a monster to attack it, or let {confirm} do so. The bottom row says how many blows each of you needs, and {foes} tells you more.",
    ),
    usual(
        |view| quarry(view).is_some() && view.missiles().next().is_some(),
        "{aim} aims at the nearest monster, and {aim} again fires. A wand's ball hurts all that is next to its target, you too.",
    ),
    usual(
        |view| view.prowess.burden > 0,
        "What you wear weighs enough to slow you, so monsters strike more often. {take-off} shows what taking each thing off would change.",
    ),
    basic(
        |view| view.hero.kit.carried().any(|it| fills_a_gap(it.1, view)),
        "An object does nothing in your pack. {wear} shows what wearing it would change, and its number then puts it on.",
    ),
    basic(
        |view| view.hero.kit.free_pockets() == 0,
        "Your pack is full. {drop} drops something and takes no turn, and {pick-up} picks up what you stand on.",
    ),
    basic(
        |view| view.hero.kit.carried().any(|it| view.power(&it.1).is_ok()),
        "{use} uses a flask, scroll, book or food, and first shows what each does. What a book teaches lasts for good.",
    ),
    usual(
        |view| view.scent.is_some(),
        "This is the last level. The status row points the way to what you must kill.",
    ),
    usual(
        |view| view.deepest == 1 && !view.rules.is_endless && view.cells.map.holds(Tile::Down),
        "{descend} walks to the stairs, and goes down them. A new depth heals you, but its monsters are worse, and what you leave here is lost.",
    ),
    usual(
        |view| view.deepest == 1 && view.hero.kit.worn().next().is_none(),
        "You are the @. {moves} or the arrows walk, and {explore} explores and fetches objects for you. {describe} tells you what anything is.",
    ),
];

pub fn tips(view: &QuestView, cx: &Context) -> Tips<Quest> {
    let mut tips = Tips::new(&TIPS, LONGEST_STAY, cx);
    update(&mut tips, view, false);
    tips
}

pub fn update(tips: &mut Tips<Quest>, view: &QuestView, was_a_key: bool) {
    if view.deepest > LAST_DEPTH_FOR_BASICS {
        tips.skip_the_basics();
    }
    tips.update(view, was_a_key);
}
