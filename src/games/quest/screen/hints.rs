//! Help for the player: the warning of danger, the row of useful keys, and the tips.

use super::describe;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Item, Slot, UseEffect, pocket_key};
use crate::games::quest::rules::{Event, Foe, Quest, View};
use crate::travel::route::{Goal, Navigator};
use crate::ui::commands::Command;
use crate::ui::screen::Context;
use crate::ui::status::KeyRow;
use crate::ui::tips::{Tip, Tips};
use crate::ui::words::placeholder;

/// How close you are to death, from safest to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    None,
    LowHealth,
    /// With their best luck, the monsters in sight kill you before your next turn.
    Mortal,
}

impl Danger {
    pub fn of(view: &View) -> Self {
        match view.worst_case_damage(&view.foes) {
            damage if damage >= view.hero.health => Danger::Mortal,
            _ if view.hero.is_low_on_health() => Danger::LowHealth,
            _ => Danger::None,
        }
    }

    pub fn warning(self) -> Option<&'static str> {
        match self {
            Danger::None => None,
            Danger::LowHealth => Some("LOW HEALTH"),
            Danger::Mortal => Some("NEXT TURN MAY KILL"),
        }
    }
}

/// The monster to attack: the nearest, and among those the one with the least health.
pub fn target<'a>(view: &'a View) -> Option<&'a Foe<'a>> {
    let order = |foe: &&Foe| (foe.seen.pos.steps_to(view.cells.you), foe.health);
    view.foes.iter().filter(|foe| view.can_aim_at(foe.seen.pos)).min_by_key(order)
}

/// The move that Tab makes: it attacks the target, steps towards it, or waits if there is no way.
pub fn fighting_move(view: &View) -> Option<Move> {
    let (you, there) = (view.cells.you, target(view)?.seen.pos);
    let step = match you.steps_to(there) {
        1 => you.dir_to(there),
        _ => view.step_towards(Goal::Cell(there)).ok(),
    };
    Some(step.map_or(Move::Rest, Move::Step))
}

/// Whether `item` would go into an empty slot, with nothing to take off.
pub fn fits_an_empty_slot(item: Item, view: &View) -> bool {
    let inventory = &view.hero.inventory;
    inventory.slots_for(&item).iter().any(|&slot| inventory.in_the_way(item, slot).next().is_none())
}

/// Whether an object that you found should stop travel: it fits an empty slot, or there is no room
/// for it.
pub fn should_stop_travel(event: &Event, view: &View) -> bool {
    match *event {
        Event::PickedUp(item, _) => fits_an_empty_slot(item, view),
        event => matches!(event, Event::NoRoomFor(_)),
    }
}

/// Adds the two keys that apply `command` to the first `wanted` object, such as "a3 heal".
fn add_shortcut(
    row: &mut KeyRow,
    view: &View,
    command: Command,
    verb: &str,
    wanted: impl Fn(Item) -> bool,
) {
    if let Some((pocket, _)) = view.hero.inventory.carried().find(|&(_, item)| wanted(item)) {
        row.add(format!("{}{} {verb}", command.placeholder(), pocket_key(pocket)));
    }
}

/// The bottom row when no menu is open. It is a template with commands in braces, so it must not
/// hold the names of monsters or objects.
pub fn key_row(view: &View, can_resume: bool) -> String {
    let in_danger = Danger::of(view) != Danger::None;
    let heals = |item: Item| match view.use_effect(&item) {
        Ok(UseEffect::Drink) => in_danger && item.damage.max() > 0,
        Ok(UseEffect::Eat) => {
            in_danger || view.hero.health + item.damage.max() <= view.hero.full_health
        }
        _ => false,
    };
    let here = view.cells.tile(view.cells.you);
    let mut row = KeyRow::default();
    add_shortcut(&mut row, view, Command::Use, "heal", heals);
    row.add_if(here == Tile::Down, "{descend} go down");
    row.add_if(here == Tile::Up, "{ascend} go up");
    match target(view) {
        Some(foe) => add_fighting_keys(&mut row, foe, in_danger, view),
        None => add_exploring_keys(&mut row, can_resume, view),
    }
    row.finish()
}

fn add_fighting_keys(row: &mut KeyRow, foe: &Foe, in_danger: bool, view: &View) {
    let arms_you = |item: Item| Slot::Weapon.takes(&item) && fits_an_empty_slot(item, view);
    let key = match fighting_move(view) {
        _ if !in_danger => "{confirm}".into(),
        Some(blow) if foe.seen.pos.steps_to(view.cells.you) == 1 => placeholder(blow),
        _ => "{moves}".into(),
    };
    add_shortcut(row, view, Command::Wear, "take up a weapon", arms_you);
    row.add(format!("{key} fight: {}", describe::blows(foe, view)));
    row.add_if(view.missiles().next().is_some(), "{aim} shoot");
    row.add_if(
        view.hero.inventory.carried().any(|(_, item)| view.use_effect(&item).is_ok()),
        "{use} use",
    );
    row.add("{foes} monsters");
}

fn add_exploring_keys(row: &mut KeyRow, can_resume: bool, view: &View) {
    let (inventory, you) = (&view.hero.inventory, view.cells.you);
    let knows_stairs = view.cells.tile(you) != Tile::Down && view.cells.map.holds(Tile::Down);
    let to_stairs =
        if view.rules.descend_key_travels() { "{descend}" } else { "{travel}{descend}" };
    let pick_up =
        if inventory.free_pockets() == 0 { "{drop} make room" } else { "{pick-up} pick up" };
    let has_a_book =
        inventory.carried().any(|(_, item)| view.use_effect(&item) == Ok(UseEffect::Learn));
    row.add_if(view.objects_at(you).next().is_some(), pick_up);
    row.add_if(inventory.carried().any(|(_, item)| fits_an_empty_slot(item, view)), "{wear} wear");
    row.add_if(has_a_book, "{use} read a book");
    row.add_if(can_resume, "{resume} travel on");
    row.add("{explore} explore");
    row.add_if(knows_stairs, format!("{to_stairs} to the stairs"));
    row.add("{inventory} pack  {equipment} equipment  {map} map  {quit} save and quit");
}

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
        "Walk into a monster to attack it, or let {confirm} do so. The bottom row says how many blows each of you needs, and {foes} tells you more.",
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
