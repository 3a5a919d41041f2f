//! The two kinds of record, and which field gives each of their parts.

use super::keywords::{Ability, ObjectType, Subject};
use super::parser::{Fields, Quirk};
use super::roll::Roll;
use crate::colour::Colour;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::hash::Hash;

/// A record of a description file.
pub trait Description: Sized {
    const SUBJECT: Subject;
    /// The names of its fields.
    const KEYS: &[&str];

    fn from_fields(fields: &mut Fields) -> Self;
}

/// A kind of monster, from which any number can be rolled. Its text holds no control characters
/// but the newlines of `description`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonsterDescription {
    pub name: String,
    pub description: String,
    pub symbol: char,
    /// At least one.
    pub colours: Vec<Colour>,
    pub speed: Roll,
    pub hit_points: Roll,
    pub damage: Roll,
    /// Without repeats.
    pub abilities: Vec<Ability>,
    /// The chance that it is kept when it is drawn, from 1 to 100.
    pub rarity: u8,
}

impl MonsterDescription {
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }
}

impl Description for MonsterDescription {
    const SUBJECT: Subject = Subject::Monster;
    const KEYS: &[&str] = &["NAME", "SYMB", "COLOR", "DESC", "SPEED", "HP", "DAM", "ABIL", "RRTY"];

    fn from_fields(fields: &mut Fields) -> Self {
        fields.remark_if("ABIL", Quirk::NoAbility, str::is_empty);
        Self {
            name: fields.name(),
            description: fields.description(),
            symbol: fields.symbol(),
            colours: fields.some_words("COLOR"),
            speed: fields.roll("SPEED"),
            hit_points: fields.roll("HP"),
            damage: fields.roll("DAM"),
            abilities: without_repeats(fields.words("ABIL")),
            rarity: fields.rarity(),
        }
    }
}

/// A kind of object, from which any number can be rolled. Its text holds no control characters but
/// the newlines of `description`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectDescription {
    pub name: String,
    pub description: String,
    /// At least one, without repeats.
    pub types: Vec<ObjectType>,
    /// At least one.
    pub colours: Vec<Colour>,
    pub hit: Roll,
    pub damage: Roll,
    pub dodge: Roll,
    pub defence: Roll,
    pub weight: Roll,
    pub speed: Roll,
    /// A number whose meaning depends on the type, such as how far a light reaches.
    pub attribute: Roll,
    pub value: Roll,
    pub is_artifact: bool,
    /// The chance that it is kept when it is drawn, from 1 to 100.
    pub rarity: u8,
}

impl ObjectDescription {
    /// The glyph of its first type.
    pub fn glyph(&self) -> char {
        self.types.first().map_or('*', |kind| kind.glyph())
    }
}

impl Description for ObjectDescription {
    const SUBJECT: Subject = Subject::Object;
    const KEYS: &[&str] = &[
        "NAME", "TYPE", "COLOR", "DESC", "HIT", "DAM", "DODGE", "DEF", "WEIGHT", "SPEED", "ATTR",
        "VAL", "ART", "RRTY",
    ];

    fn from_fields(fields: &mut Fields) -> Self {
        Self {
            name: fields.name(),
            description: fields.description(),
            types: without_repeats(fields.types()),
            colours: fields.some_words("COLOR"),
            hit: fields.roll("HIT"),
            damage: fields.roll("DAM"),
            dodge: fields.roll("DODGE"),
            defence: fields.roll("DEF"),
            weight: fields.roll("WEIGHT"),
            speed: fields.roll("SPEED"),
            attribute: fields.roll("ATTR"),
            value: fields.roll("VAL"),
            is_artifact: fields.is_artifact(),
            rarity: fields.rarity(),
        }
    }
}

fn without_repeats<T: Copy + Eq + Hash>(items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
