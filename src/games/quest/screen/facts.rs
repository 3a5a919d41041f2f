//! What the numbers of you, an object or a monster mean, so that there is nothing to look up.

use super::names::{self, fraction, range, short};
use crate::course::descriptions::{Ability, ObjectType};
use crate::games::quest::items::{Bonus, Item, Power, Slot};
use crate::games::quest::rules::{Foe, LOAD, Prowess, QuestView};
use crate::io::frame::{Colour, Style};
use crate::text::joined;
use crate::ui::card::{self, Line};
use crate::ui::words::{capitalised, series};

const BETTER: Style = Style::of(Colour::Green);
const WORSE: Style = Style::of(Colour::Red);
/// Where the words about an object start, after its label.
const LABEL_WIDTH: usize = 26;

/// "defence +2", or nothing for 0.
fn gain(name: &str, amount: i64) -> Option<Line> {
    let (sign, style) = if amount > 0 { ("+", BETTER) } else { ("", WORSE) };
    (amount != 0).then(|| Line::of(format!("{name} {sign}{}", short(amount)), style))
}

/// The same for the mean of some dice, from their least and their most: "damage +2.5".
fn mean_gain(name: &str, before: (i64, i64), after: (i64, i64)) -> Option<Line> {
    let doubled = after.0 + after.1 - before.0 - before.1;
    let (sign, style) = if doubled > 0 { ('+', BETTER) } else { ('-', WORSE) };
    let half = if doubled % 2 != 0 && doubled.abs() < 200 { ".5" } else { "" };
    (doubled != 0)
        .then(|| Line::of(format!("{name} {sign}{}{half}", short(doubled.abs() / 2)), style))
}

/// The parts of a bonus that count under the rules in force.
fn gains(bonus: Bonus, view: &QuestView) -> impl Iterator<Item = Line> + use<> {
    let Bonus { hit, dodge, defence, speed } = bonus;
    let counted = if view.rules.numbers_matter { 4 } else { 1 };
    let parts = [("speed", speed), ("defence", defence), ("hit", hit), ("dodge", dodge)];
    parts.into_iter().take(counted).filter_map(|(name, amount)| gain(name, amount.into()))
}

fn bounds(item: &Item) -> (i64, i64) {
    (item.damage.min(), item.damage.max())
}

/// Your own numbers, in two short lines.
pub fn prowess(view: &QuestView) -> [String; 2] {
    let Prowess { damage, hit, dodge, defence, weight, speed, .. } = view.prowess;
    let offence = format!("Damage {}, speed {speed}", range(damage));
    if !view.rules.numbers_matter {
        return [offence, String::new()];
    }
    let [hit, dodge, defence, weight] = [hit, dodge, defence, weight].map(short);
    [
        format!("{offence}, hit {hit}"),
        format!("Defence {defence}, dodge {dodge}, load {weight}/{LOAD}"),
    ]
}

/// The same on one line.
pub fn prowess_in_full(view: &QuestView) -> String {
    joined(prowess(view).iter().filter(|it| !it.is_empty()), ". ") + "."
}

/// What would be different with the numbers `after`.
pub fn change(after: Prowess, view: &QuestView) -> Vec<Line> {
    let before = view.prowess;
    let parts = [
        mean_gain("damage", before.damage, after.damage),
        gain("speed", i64::from(after.speed) - i64::from(before.speed)),
        gain("defence", after.defence - before.defence),
        gain("hit", after.hit - before.hit),
        gain("dodge", after.dodge - before.dodge),
        gain("sight", (after.sight - before.sight).into()),
        (after.weight != before.weight)
            .then(|| Line::plain(format!("load {}", short(after.weight)))),
    ];
    parts.into_iter().flatten().collect()
}

/// What wearing `item` in `slot` would change.
pub fn if_worn(item: Item, slot: Slot, view: &QuestView) -> Line {
    let worn = view.hero.kit.in_slot(slot).map(|it| bounds(&it)).unwrap_or_default();
    let shots = mean_gain("shots", worn, bounds(&item))
        .filter(|_| slot == Slot::Ranged && view.rules.objects_have_uses);
    let parts = Vec::from_iter(shots.into_iter().chain(change(view.if_worn(item, slot), view)));
    if parts.is_empty() { Line::plain("no change") } else { Line::listing(parts) }
}

/// What an object is good for, in a few words.
pub fn summary(item: &Item, view: &QuestView) -> Line {
    if Slot::ALL.iter().any(|slot| slot.takes(item)) {
        return numbers_when_worn(item, view);
    }
    let (damage, shots) = (range(bounds(item)), short(item.shots().into()));
    let healing = (item.damage.max() > 0).then(|| Line::plain(format!("heals {damage}")));
    let amount = |number: i32| short(number.max(1).into());
    let bonus = gains(item.bonus, view);
    Line::plain(match item.power() {
        _ if !view.rules.objects_have_uses => "cannot be worn".into(),
        Some(Power::Draught) if item.bonus == Bonus::default() => format!("heals {damage}"),
        Some(Power::Draught) => {
            let turns = Line::plain(format!(" for {} turns", item.lasts()));
            return Line::listing(healing.into_iter().chain(bonus)).and(turns);
        }
        Some(Power::Lesson) => return lesson(item, view).and(Line::plain(", for good")),
        Some(Power::Meal) => format!("heals {damage}, with no monster in sight"),
        Some(Power::Blast) => format!("{damage} damage to every monster in sight"),
        Some(Power::Escape) => "takes you far across the level".into(),
        Some(Power::Survey) => "maps the level and its objects".into(),
        None if item.is(ObjectType::Wand) => format!("{shots} left: {damage} damage in a 3x3 ball"),
        None if item.is(ObjectType::Ammunition) => {
            format!("{shots} left: adds {damage} to a ranged weapon")
        }
        None if item.is(ObjectType::Gold) => format!("{} gold", amount(item.value)),
        None => format!("room for {} more in your pack", amount(item.attribute)),
    })
}

/// What reading a book gives.
pub fn lesson(book: &Item, view: &QuestView) -> Line {
    let gains = gain("health", book.attribute.into()).into_iter().chain(gains(book.bonus, view));
    Some(Line::listing(gains)).filter(|it| it.width() > 0).unwrap_or(Line::plain("no change"))
}

fn numbers_when_worn(item: &Item, view: &QuestView) -> Line {
    let is_fired = item.is(ObjectType::Ranged) && view.rules.objects_have_uses;
    let has_damage = bounds(item) != (0, 0);
    let noun = if is_fired { "shots" } else { "damage" };
    let damage = has_damage.then(|| Line::plain(format!("{noun} {}", range(bounds(item)))));
    let counted = |name, number: i32| {
        let counts = view.rules.numbers_matter && number != 0;
        counts.then(|| Line::plain(format!("{name} {}", short(number.into()))))
    };
    let rest = [
        counted("sight", item.attribute).filter(|_| item.is(ObjectType::Light)),
        counted("weight", item.weight),
        item.takes_both_hands().then(|| Line::plain("both hands")),
    ];
    let parts = damage.into_iter().chain(gains(item.bonus, view));
    Line::listing(parts.chain(rest.into_iter().flatten()))
}

/// An object's label, and then some words about it.
pub fn object_line(item: &Item, words: Line, view: &QuestView) -> Line {
    names::object_label(item, view).padded(LABEL_WIDTH).and(words)
}

/// All about an object: its numbers, what wearing it would change, and its description.
pub fn object(item: Item, is_worn: bool, view: &QuestView) -> Vec<Line> {
    let kit = &view.hero.kit;
    let mut slots = if is_worn { Vec::new() } else { kit.slots_for(&item) };
    if slots.first().is_some_and(|&it| kit.in_slot(it).is_none()) {
        slots.truncate(1);
    }
    let changes = slots.into_iter().map(|slot| {
        let rivals = kit.in_the_way(item, slot).map(|it| names::object(&it.1, view));
        let lead = match series(rivals, "and") {
            rivals if rivals.is_empty() => "If worn: ".into(),
            rivals => format!("In place of {rivals}: "),
        };
        Line::plain(lead).and(if_worn(item, slot, view))
    });
    let story = card::paragraph(&view.lore.object(&item).description);
    let head = object_line(&item, summary(&item, view), view);
    [head].into_iter().chain(changes).chain(story).collect()
}

/// "you need 2 blows, it needs 40".
pub fn blows(foe: &Foe, view: &QuestView) -> String {
    let duel = view.duel(foe);
    let yours = match duel.your_blows {
        None => "you cannot hurt it".into(),
        Some(1) => "you need 1 blow".into(),
        Some(blows) => format!("you need {} blows", short(blows)),
    };
    let its =
        duel.its_blows.map_or("it cannot hurt you".into(), |it| format!("it needs {}", short(it)));
    let pace = if foe.seen.speed > view.prowess.speed { " and is faster" } else { "" };
    format!("{yours}, {its}{pace}")
}

/// "r pack rat 4/9".
pub fn foe_line(foe: &Foe) -> Line {
    let health = Line::plain(format!(" {}", fraction(foe.health, foe.full_health)));
    names::monster_label(foe.description).and(health)
}

/// All about a monster: how a fight would go, what it can do, and its description.
pub fn foe(foe: &Foe, view: &QuestView) -> Vec<Line> {
    let duel = view.duel(foe);
    let habits = foe.description.abilities.iter().map(|&it| Line::plain(habit(it)));
    let speed = Line::plain(format!("speed {}", foe.seen.speed));
    let chances = format!(" You hit {}%, it {}%.", duel.your_chance, duel.its_chance);
    let chances = if view.prowess.can_miss { &chances } else { "" };
    let (blows, worst) = (capitalised(&blows(foe, view)), short(duel.its_worst));
    let fight = format!("{blows}. Its hardest does {worst}.{chances}");
    let head = Line::listing([foe_line(foe), speed].into_iter().chain(habits));
    let story = card::paragraph(&foe.description.description);
    [head].into_iter().chain(card::paragraph(&fight)).chain(story).collect()
}

fn habit(ability: Ability) -> &'static str {
    match ability {
        Ability::Smart => "smart",
        Ability::Telepathic => "telepathic",
        Ability::Tunnelling => "tunnels",
        Ability::Erratic => "erratic",
        Ability::Pass => "crosses rock",
        Ability::Pickup => "takes objects",
        Ability::Destroy => "ruins objects",
        Ability::Unique => "unique",
        Ability::Boss => "the boss",
    }
}
