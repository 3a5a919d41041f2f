//! Names and colours, and descriptions of objects and of your own stats.
//!
//! A name is a user's text. It may hold braces, so it must never go into a template for keys.

use super::choices;
use crate::course::descriptions::{Ability, MonsterDescription, ObjectType};
use crate::games::quest::items::{Bonus, Item, Slot, UseEffect};
use crate::games::quest::rules::{Descriptions, GroundItem, Stats, View};
use crate::grid::Pos;
use crate::io::frame::{Colour, Style};
use crate::text;
use crate::text::joined;
use crate::ui::card::{self, Line};
use crate::ui::words::series;

const BETTER: Style = Style::of(Colour::Green);
const WORSE: Style = Style::of(Colour::Red);
/// Where the words about an object start, after its label.
const LABEL_WIDTH: usize = 26;

/// "defence +2", or nothing for 0.
fn gain(name: &str, amount: i64) -> Option<Line> {
    let (sign, style) = if amount > 0 { ("+", BETTER) } else { ("", WORSE) };
    if amount == 0 {
        return None;
    }
    Some(Line::of(format!("{name} {sign}{}", short(amount)), style))
}

/// The change in the mean of some dice, each given as its least and its most: "damage +2.5".
fn mean_gain(name: &str, before: (i64, i64), after: (i64, i64)) -> Option<Line> {
    let doubled = after.0 + after.1 - before.0 - before.1;
    let (sign, style) = if doubled > 0 { ('+', BETTER) } else { ('-', WORSE) };
    let half = if doubled % 2 != 0 && doubled.abs() < 200 { ".5" } else { "" };
    if doubled == 0 {
        return None;
    }
    Some(Line::of(format!("{name} {sign}{}{half}", short(doubled.abs() / 2)), style))
}

/// The parts of a bonus that count under the rules in force.
pub fn gains(bonus: Bonus, view: &View) -> impl Iterator<Item = Line> + use<> {
    let Bonus { hit, dodge, defence, speed } = bonus;
    // Under the course's rules only the first, speed, counts.
    let counted = if view.rules.numbers_matter { 4 } else { 1 };
    let parts = [("speed", speed), ("defence", defence), ("hit", hit), ("dodge", dodge)];
    parts.into_iter().take(counted).filter_map(|(name, amount)| gain(name, amount.into()))
}

/// The least and the most of its dice.
pub fn bounds(item: &Item) -> (i64, i64) {
    (item.damage.min(), item.damage.max())
}

/// Your stats, in two short lines.
pub fn stats(view: &View) -> [String; 2] {
    let Stats { damage, hit, dodge, defence, weight, speed, .. } = view.stats;
    let offence = format!("Damage {}, speed {speed}", range(damage));
    if !view.rules.numbers_matter {
        return [offence, String::new()];
    }
    let load = view.rules.hero.load;
    let [hit, dodge, defence, weight] = [hit, dodge, defence, weight].map(short);
    [
        format!("{offence}, hit {hit}"),
        format!("Defence {defence}, dodge {dodge}, load {weight}/{load}"),
    ]
}

/// Your stats on one line.
pub fn stats_on_one_line(view: &View) -> String {
    joined(stats(view).iter().filter(|line| !line.is_empty()), ". ") + "."
}

/// How the stats `after` differ from your present ones.
pub fn change(after: Stats, view: &View) -> Vec<Line> {
    let before = view.stats;
    let parts = [
        mean_gain("damage", before.damage, after.damage),
        gain("speed", i64::from(after.speed) - i64::from(before.speed)),
        gain("defence", after.defence - before.defence),
        gain("hit", after.hit - before.hit),
        gain("dodge", after.dodge - before.dodge),
        gain("sight", (after.sight - before.sight).into()),
    ];
    let mut lines: Vec<Line> = parts.into_iter().flatten().collect();
    if after.weight != before.weight {
        let sign = if after.weight > before.weight { "+" } else { "" };
        lines.push(Line::plain(format!("load {sign}{}", short(after.weight - before.weight))));
    }
    lines
}

/// What a spear, an axe or a maul can do: in a word, and in full.
fn style_words(style: ObjectType) -> (&'static str, &'static str) {
    match style {
        ObjectType::Spear => ("reach", "A spear strikes two cells in a line, so you hit first."),
        ObjectType::Axe => ("sweep", "An axe strikes every monster next to you at once."),
        _ => ("shove", "A maul knocks a monster back, spoiling its marks, or into a pit."),
    }
}

/// A sentence on how a weapon is used, if it is not by an ordinary blow.
pub fn how_it_fights(item: &Item, view: &View) -> Option<&'static str> {
    let is_fired = item.is(ObjectType::Ranged) && view.rules.objects_have_uses;
    match item.style() {
        Some(style) => Some(style_words(style).1),
        None if is_fired && view.rules.additions.keeps_arrows_that_hit => {
            Some("A bow or sling hits anything in sight. Only a miss uses up ammunition.")
        }
        None => None,
    }
}

/// What wearing `item` in `slot` would change.
pub fn if_worn(item: Item, slot: Slot, view: &View) -> Line {
    let worn = view.hero.inventory.in_slot(slot).map(|item| bounds(&item)).unwrap_or_default();
    let shots = mean_gain("shots", worn, bounds(&item))
        .filter(|_| slot == Slot::Ranged && view.rules.objects_have_uses);
    let mut parts = Vec::from_iter(shots);
    let replaces_your_weapon =
        view.hero.inventory.in_the_way(item, slot).any(|(taken, _)| taken == Slot::Weapon);
    let old_style = view.hero.style().filter(|_| replaces_your_weapon);
    let new_style = item.style().filter(|_| slot == Slot::Weapon);
    if new_style != old_style {
        parts.extend(new_style.map(|style| Line::of(style_words(style).0, BETTER)));
        parts
            .extend(old_style.map(|style| Line::of(format!("no {}", style_words(style).0), WORSE)));
    }
    parts.extend(change(view.if_worn(item, slot), view));
    if parts.is_empty() { Line::plain("no change") } else { Line::listing(parts) }
}

/// What wearing `item` would change in the slot that suits it best, if it can be worn. The slot
/// is named if you will be asked for it.
pub fn if_worn_at_best(item: Item, view: &View) -> Option<Line> {
    let (inventory, slot) = (&view.hero.inventory, choices::best_slot(item, view)?);
    let has_rivals =
        inventory.slots_for(&item).len() > 1 && inventory.in_the_way(item, slot).next().is_some();
    let lead = if has_rivals { format!("best in {}: ", slot.key()) } else { String::new() };
    Some(Line::plain(lead).and(if_worn(item, slot, view)))
}

/// All that an object is good for, in a few words. One with several types has several uses.
pub fn summary(item: &Item, view: &View) -> Line {
    let can_be_worn = Slot::ALL.iter().any(|slot| slot.takes(item));
    let worn = can_be_worn.then(|| numbers_when_worn(item, view));
    alternatives(worn.into_iter().chain(uses(item, view)))
        .unwrap_or_else(|| Line::plain("cannot be worn"))
}

/// "this; or that", unless there is nothing to list.
fn alternatives(lines: impl IntoIterator<Item = Line>) -> Option<Line> {
    lines.into_iter().reduce(|all, next| all.and(Line::plain("; or ")).and(next))
}

/// What an object does other than by being worn, if anything.
pub fn uses(item: &Item, view: &View) -> Option<Line> {
    if !view.rules.objects_have_uses {
        return None;
    }
    let (damage, shots) = (range(bounds(item)), short(item.shots().into()));
    let amount = |number: i32| short(number.max(1).into());
    let other_use = if item.is(ObjectType::Gold) {
        Some(format!("{} gold", amount(item.value)))
    } else if item.is(ObjectType::Container) {
        Some(format!("room for {} more in your pack", amount(item.attribute)))
    } else if item.is(ObjectType::Wand) {
        Some(format!("{shots} left: {damage} damage in a 3x3 ball"))
    } else if let Ok(shot) = view.missile(item) {
        Some(format!("{shots} left: shots of {}", range(shot.damage())))
    } else if item.is(ObjectType::Ammunition) {
        Some(format!("{shots} left: adds {damage} to a ranged weapon"))
    } else {
        None
    };
    let effect = item.use_effect().map(|use_effect| effect(use_effect, item, view));
    alternatives(effect.into_iter().chain(other_use.map(Line::plain)))
}

fn effect(use_effect: UseEffect, item: &Item, view: &View) -> Line {
    let damage = range(bounds(item));
    Line::plain(match use_effect {
        UseEffect::Drink if item.bonus == Bonus::default() => format!("heals {damage}"),
        UseEffect::Drink => {
            let healing = (item.damage.max() > 0).then(|| Line::plain(format!("heals {damage}")));
            let turns = Line::plain(format!(" for {} turns", item.duration()));
            return Line::listing(healing.into_iter().chain(gains(item.bonus, view))).and(turns);
        }
        UseEffect::Learn => return book_gains(item, view).and(Line::plain(", for good")),
        UseEffect::Eat => format!("heals {damage}, with no monster in sight"),
        UseEffect::Blast => format!("{damage} damage to every monster in sight"),
        UseEffect::Escape => "takes you far across the level".into(),
        UseEffect::RevealMap => "maps the level and its objects".into(),
    })
}

/// An object that is not yours yet: what wearing it would change, and what else it does.
pub fn ground_line(object: &GroundItem, view: &View) -> Line {
    let item = &object.item;
    let words = alternatives(if_worn_at_best(*item, view).into_iter().chain(uses(item, view)));
    let price = price_tag(object, view).map(|tag| tag.and(Line::plain(": ")));
    object_line(item, price.unwrap_or_default().and(words.unwrap_or_default()), view)
}

/// "60 gold", in a colour that says whether you can pay it, if the object is on a shrine.
pub fn price_tag(object: &GroundItem, view: &View) -> Option<Line> {
    let price = object.price().filter(|&price| price > 0)?;
    let style = if price <= view.hero.gold { Style::BOLD } else { WORSE };
    Some(Line::of(format!("{price} gold"), style))
}

/// The way from one cell to another in a few columns: "4S 12W".
pub fn short_offset(from: Pos, to: Pos) -> String {
    let mut parts = Vec::new();
    for (steps, less, more) in [(to.y - from.y, 'N', 'S'), (to.x - from.x, 'W', 'E')] {
        if steps != 0 {
            parts.push(format!("{}{}", steps.abs(), if steps < 0 { less } else { more }));
        }
    }
    if parts.is_empty() { "here".into() } else { parts.join(" ") }
}

/// What reading a book gives.
pub fn book_gains(book: &Item, view: &View) -> Line {
    let gains = gain("health", book.attribute.into()).into_iter().chain(gains(book.bonus, view));
    let line = Line::listing(gains);
    if line.width() > 0 { line } else { Line::plain("no change") }
}

fn numbers_when_worn(item: &Item, view: &View) -> Line {
    let is_fired = item.is(ObjectType::Ranged) && view.rules.objects_have_uses;
    let mut parts = Vec::from_iter(item.style().map(|style| Line::plain(style_words(style).0)));
    if bounds(item) != (0, 0) {
        let noun = if is_fired { "shots" } else { "damage" };
        parts.push(Line::plain(format!("{noun} {}", range(bounds(item)))));
    }
    parts.extend(gains(item.bonus, view));
    if view.rules.numbers_matter {
        if item.is(ObjectType::Light) && item.attribute != 0 {
            parts.push(Line::plain(format!("sight {}", short(item.attribute.into()))));
        }
        if item.weight != 0 {
            parts.push(Line::plain(format!("weight {}", short(item.weight.into()))));
        }
    }
    if item.takes_both_hands() {
        parts.push(Line::plain("both hands"));
    }
    Line::listing(parts)
}

/// An object's label, and then some words about it.
pub fn object_line(item: &Item, words: Line, view: &View) -> Line {
    object_label(item, view).padded(LABEL_WIDTH).and(words)
}

/// All about an object: its numbers, what wearing it would change, and its description.
pub fn object_card(item: Item, is_worn: bool, view: &View) -> Vec<Line> {
    let inventory = &view.hero.inventory;
    let mut slots = if is_worn { Vec::new() } else { inventory.slots_for(&item) };
    if slots.first().is_some_and(|&slot| inventory.in_slot(slot).is_none()) {
        slots.truncate(1);
    }
    let changes = slots.into_iter().map(|slot| {
        let rivals = inventory.in_the_way(item, slot).map(|(_, worn)| object(&worn, view));
        let lead = match series(rivals, "and") {
            rivals if rivals.is_empty() => "If worn: ".into(),
            rivals => format!("In place of {rivals}: "),
        };
        Line::plain(lead).and(if_worn(item, slot, view))
    });
    let text = card::paragraph(&view.descriptions.object(&item).description);
    let head = object_line(&item, summary(&item, view), view);
    let style = how_it_fights(&item, view).map(Line::plain);
    [head].into_iter().chain(changes).chain(style).chain(text).collect()
}

const LONGEST_NAME: usize = 30;

/// For the middle of a sentence: "the pack rat", "Old Nine-Toes".
pub fn monster(description: &MonsterDescription) -> String {
    definite(&description.name, description.has(Ability::Unique))
}

/// For the middle of a sentence: "the sling", "Occam's Razor".
pub fn object(item: &Item, view: &View) -> String {
    let description = view.descriptions.object(item);
    definite(&description.name, description.is_artifact)
}

/// What must be killed to win: "the Wumpus", "a boss".
pub fn goal(descriptions: &Descriptions) -> String {
    match Vec::from_iter(descriptions.monsters.iter().filter(|monster| monster.has(Ability::Boss)))
        [..]
    {
        [] => "every monster of a level".into(),
        [boss] => monster(boss),
        _ => "a boss".into(),
    }
}

/// Puts "the" before a name, unless it is the proper name of a unique monster or an artifact.
fn definite(name: &str, is_the_only_one: bool) -> String {
    let is_article = |word: &str| ["a", "an", "the"].contains(&word.to_lowercase().as_str());
    let name = text::fit(name, LONGEST_NAME);
    match name.split_once(' ') {
        Some((first, rest)) if is_article(first) => format!("the {rest}"),
        _ if is_the_only_one && name.starts_with(char::is_uppercase) => name,
        _ => format!("the {name}"),
    }
}

/// For a list: its glyph in colour, and its name as the file has it.
pub fn monster_label(description: &MonsterDescription) -> Line {
    label(description.symbol, monster_style(description), &description.name)
}

pub fn object_label(item: &Item, view: &View) -> Line {
    let description = view.descriptions.object(item);
    let label = label(description.glyph(), style(&description.colours), &description.name);
    match item.spares {
        0 => label,
        spares => label.and(Line::plain(format!(" x{}", u32::from(spares) + 1))),
    }
}

fn label(glyph: char, style: Style, name: &str) -> Line {
    Line::of(glyph, style).and(Line::plain(format!(" {}", text::fit(name, LONGEST_NAME))))
}

/// A boss is highlighted.
pub fn monster_style(description: &MonsterDescription) -> Style {
    Style { reverse: description.has(Ability::Boss), ..style(&description.colours) }
}

/// The style for a description's first colour. Blue is hard to read unless it is bold, and bold
/// sets white and black apart from the map.
pub fn style(colours: &[Colour]) -> Style {
    match colours.first() {
        Some(&colour @ (Colour::Blue | Colour::White | Colour::Black)) => Style::of(colour).bold(),
        Some(&colour @ (Colour::Yellow | Colour::Cyan)) => Style::of(colour).backed(),
        Some(&colour) => Style::of(colour),
        None => Style::BOLD,
    }
}

/// A number in a few columns, however large a file's dice are: "9999", "10k", "666M".
pub fn short(number: i64) -> String {
    let (mut number, mut units) = (number, ["k", "M", "G", "T", "P"].into_iter());
    let mut unit = "";
    while number.unsigned_abs() >= 10_000 {
        (number, unit) = (number / 1000, units.next().unwrap_or_default());
    }
    format!("{number}{unit}")
}

/// "3-8", or "3" if that is all that it can be.
pub fn range((least, most): (i64, i64)) -> String {
    match least {
        _ if least == most => short(most),
        ..0 => format!("{} to {}", short(least), short(most)),
        _ => format!("{}-{}", short(least), short(most)),
    }
}

/// "12/40".
pub fn fraction(part: i64, whole: i64) -> String {
    format!("{}/{}", short(part), short(whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_one_article_unless_it_is_a_proper_one() {
        assert_eq!(definite("Junior Barbarian", false), "the Junior Barbarian");
        assert_eq!(definite("A short sword", false), "the short sword");
        assert_eq!(definite("the Wumpus", true), "the Wumpus");
        assert_eq!(definite("Old Nine-Toes", true), "Old Nine-Toes");
    }

    #[test]
    fn white_and_black_are_drawn_in_the_terminals_own_colour() {
        assert_eq!(style(&[Colour::White]), Style::BOLD);
        assert_eq!(style(&[Colour::Black, Colour::Red]), Style::BOLD);
        assert_eq!(style(&[Colour::Red, Colour::Black]), Style::of(Colour::Red));
    }

    #[test]
    fn any_number_is_short() {
        let numbers = [9999, -10_000, 666_666_666, i64::MIN].map(short);
        assert_eq!(numbers, ["9999", "-10k", "666M", "-9223P"]);
    }
}
