//! The records of a description file, as a table and as JSON.

use crate::descriptions::{
    Catalogue, Description, Keyword, MonsterDescription, ObjectDescription, Roll,
};
use crate::text;
use serde_json::{Map, Value, json};

/// A record whose fields can be listed.
pub trait Listed: Description {
    /// A value for each of [`Description::KEYS`], in that order.
    fn values(&self) -> Vec<FieldValue>;
}

/// One field, in both of the forms that it is printed in.
pub struct FieldValue {
    text: String,
    json: Value,
}

impl Listed for MonsterDescription {
    fn values(&self) -> Vec<FieldValue> {
        let mut values = vec![plain(&self.name), plain(self.symbol)];
        values.extend([words(&self.colours), plain(&self.description)]);
        values.extend([self.speed, self.hit_points, self.damage].map(dice));
        values.extend([words(&self.abilities), plain(self.rarity)]);
        values
    }
}

impl Listed for ObjectDescription {
    fn values(&self) -> Vec<FieldValue> {
        let mut values = vec![plain(&self.name), words(&self.types)];
        values.extend([words(&self.colours), plain(&self.description)]);
        values.extend([self.hit, self.damage, self.dodge, self.defence].map(dice));
        values.extend([self.weight, self.speed, self.attribute, self.value].map(dice));
        let text = self.is_artifact.to_string().to_uppercase();
        values.extend([FieldValue { text, json: json!(self.is_artifact) }, plain(self.rarity)]);
        values
    }
}

fn plain(value: impl ToString + serde::Serialize) -> FieldValue {
    FieldValue { text: value.to_string(), json: json!(value) }
}

fn words<K: Keyword>(values: &[K]) -> FieldValue {
    let words: Vec<&str> = values.iter().map(|it| it.word()).collect();
    FieldValue { text: words.join(" "), json: json!(words) }
}

fn dice(roll: Roll) -> FieldValue {
    FieldValue { text: roll.to_string(), json: json!([roll.base, roll.count, roll.sides]) }
}

pub fn json<R: Listed>(catalogue: &Catalogue<R>) -> String {
    let object = |record: &R| -> Map<String, Value> {
        R::KEYS.iter().zip(record.values()).map(|(key, it)| (key.to_lowercase(), it.json)).collect()
    };
    let records = Vec::from_iter(catalogue.records.iter().map(object));
    let kind = R::SUBJECT.noun();
    format!("{}\n", json!({ "kind": kind, "records": records, "discarded": catalogue.discarded }))
}

/// A line for each record. `DESC` is left out, as it has lines of its own.
pub fn table<R: Listed>(records: &[R]) -> String {
    let row = |cells: Vec<String>| {
        R::KEYS.iter().zip(cells).filter(|it| *it.0 != "DESC").map(|it| it.1).collect()
    };
    let heading = R::KEYS.iter().map(ToString::to_string).collect();
    let body = records.iter().map(|it| it.values().into_iter().map(|it| it.text).collect());
    columns(&Vec::from_iter([heading].into_iter().chain(body).map(row)))
}

/// A table in which one huge name cannot widen every line.
pub fn columns(rows: &[Vec<String>]) -> String {
    text::columns(rows, 40).join("\n") + "\n"
}
