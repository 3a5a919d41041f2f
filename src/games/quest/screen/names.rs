//! How the monsters and objects of a description file are named and coloured.
//!
//! A name is a user's text. It may hold braces, so it must never go into a template for keys.

use crate::course::descriptions::{Ability, Hue, MonsterDescription};
use crate::games::quest::items::Item;
use crate::games::quest::rules::{Lore, QuestView};
use crate::io::frame::{Colour, Style};
use crate::ui::card::Line;
use crate::ui::status::fitted;

const LONGEST_NAME: i16 = 30;

/// For the middle of a sentence: "the pack rat", "Old Nine-Toes".
pub fn monster(description: &MonsterDescription) -> String {
    definite(&description.name, description.has(Ability::Unique))
}

/// For the middle of a sentence: "the sling", "Occam's Razor".
pub fn object(item: &Item, view: &QuestView) -> String {
    let description = view.lore.object(item);
    definite(&description.name, description.is_artifact)
}

/// What must be killed to win: "the Wumpus", "a boss".
pub fn goal(lore: &Lore) -> String {
    match Vec::from_iter(lore.monsters.iter().filter(|it| it.has(Ability::Boss)))[..] {
        [] => "every monster of a level".into(),
        [boss] => monster(boss),
        _ => "a boss".into(),
    }
}

fn definite(name: &str, is_the_only_one: bool) -> String {
    let is_article = |word: &str| ["a", "an", "the"].contains(&word.to_lowercase().as_str());
    let name = fitted(name, LONGEST_NAME);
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

pub fn object_label(item: &Item, view: &QuestView) -> Line {
    let description = view.lore.object(item);
    label(description.glyph(), style(&description.colours), &description.name)
}

fn label(glyph: char, style: Style, name: &str) -> Line {
    Line::of(glyph, style).and(Line::plain(format!(" {}", fitted(name, LONGEST_NAME))))
}

/// A boss is highlighted.
pub fn monster_style(description: &MonsterDescription) -> Style {
    Style { reverse: description.has(Ability::Boss), ..style(&description.colours) }
}

/// The first colour counts. White and black are both the terminal's own ink, which always shows.
pub fn style(hues: &[Hue]) -> Style {
    match hues.first() {
        Some(Hue::Red) => Style::of(Colour::Red),
        Some(Hue::Green) => Style::of(Colour::Green),
        Some(Hue::Blue) => Style::of(Colour::Blue).bold(),
        Some(Hue::Cyan) => Style::of(Colour::Cyan),
        Some(Hue::Yellow) => Style::of(Colour::Yellow),
        Some(Hue::Magenta) => Style::of(Colour::Magenta),
        Some(Hue::White | Hue::Black) | None => Style::BOLD,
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
    fn any_number_is_short() {
        let numbers = [9999, -10_000, 666_666_666, i64::MIN].map(short);
        assert_eq!(numbers, ["9999", "-10k", "666M", "-9223P"]);
    }
}
