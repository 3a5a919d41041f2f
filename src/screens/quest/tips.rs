//! Teaches the quest: each tip appears once, when its subject first comes up.

use super::advice::{fills_a_gap, quarry};
use crate::dungeon::Tile;
use crate::game::quest::QuestView;

/// The keys that a tip stays up for, unless its subject goes away or a more pressing one comes.
const LIFETIME: u8 = 3;

/// When a tip applies, and what it says. The most pressing come first.
type Lesson = (fn(&QuestView) -> bool, &'static str);

/// The basics would only nag further down, as when a game is resumed there.
fn is_early(view: &QuestView) -> bool {
    view.deepest <= 2
}

const LESSONS: [Lesson; 10] = [
    (
        |view| view.hero.is_low_on_health() && view.rules.objects_have_uses,
        "Resting heals nothing. Flasks, food and each new depth do, and no monster follows you on the stairs.",
    ),
    (
        |view| is_early(view) && quarry(view).is_some(),
        "Walk into a monster to attack it, or let {confirm} do so. The bottom row says how many blows each of you needs, and {foes} tells you more.",
    ),
    (
        |view| quarry(view).is_some() && view.missiles().next().is_some(),
        "{aim} aims at the nearest monster, and {aim} again fires. A wand's ball hurts all that is next to its target, you too.",
    ),
    (
        |view| view.prowess.burden > 0,
        "What you wear weighs enough to slow you, so monsters strike more often. {take-off} shows what taking each thing off would change.",
    ),
    (
        |view| is_early(view) && view.hero.kit.carried().any(|it| fills_a_gap(it.1, view)),
        "An object does nothing in your pack. {wear} shows what wearing it would change, and its number then puts it on.",
    ),
    (
        |view| is_early(view) && view.hero.kit.free_pockets() == 0,
        "Your pack is full. {drop} drops something and takes no turn, and {pick-up} picks up what you stand on.",
    ),
    (
        |view| is_early(view) && view.hero.kit.carried().any(|it| view.power(&it.1).is_ok()),
        "{use} uses a flask, scroll, book or food, and first shows what each does. What a book teaches lasts for good.",
    ),
    (
        |view| view.scent.is_some(),
        "This is the last level. The status row points the way to what you must kill.",
    ),
    (
        |view| view.deepest == 1 && !view.rules.is_endless && view.cells.map.holds(Tile::Down),
        "{descend} walks to the stairs, and goes down them. A new depth heals you, but its monsters are worse, and what you leave here is lost.",
    ),
    (
        |view| view.deepest == 1 && view.hero.kit.worn().next().is_none(),
        "You are the @. {moves} or the arrows walk, and {explore} explores and fetches objects for you. {describe} tells you what anything is.",
    ),
];

/// For each tip, the keys that have been pressed with it on screen.
#[derive(Default)]
pub struct QuestTips([u8; LESSONS.len()]);

impl QuestTips {
    pub const ALL_TOLD: Self = Self([LIFETIME; LESSONS.len()]);

    fn due(&self, view: &QuestView) -> Option<usize> {
        (0..LESSONS.len()).find(|&tip| self.0[tip] < LIFETIME && LESSONS[tip].0(view))
    }

    /// Names keys in braces.
    pub fn text(&self, view: &QuestView) -> Option<&'static str> {
        self.due(view).map(|tip| LESSONS[tip].1)
    }

    /// Counts a key against the tip on screen.
    pub fn age(&mut self, view: &QuestView) {
        if let Some(tip) = self.due(view) {
            self.0[tip] += 1;
        }
    }
}
