//! Reads the values of one block's fields.

use super::blocks::{Block, Field};
use super::findings::{Findings, Quirk, excerpt};
use super::roll::Roll;
use super::words::{Keyword, advice};
use crate::text::{joined, printable};

/// The widest line that the course allows in a `DESC`.
const DESCRIPTION_WIDTH: usize = 77;
/// Earlier terms lack these two fields.
const OPTIONAL: [&str; 2] = ["RRTY", "ART"];

/// The fields of one block. Where a value is faulty or missing, a method notes the fault and gives
/// a default, so that one reading finds every fault.
pub struct Fields<'a> {
    pub block: &'a Block<'a>,
    pub findings: &'a mut Findings,
}

impl<'a> Fields<'a> {
    /// Notes, as one fault, every field among `keys` that the block lacks.
    pub fn require(&mut self, keys: &[&str]) {
        let is_missing = |key: &&str| {
            self.find(key).is_none() && !self.block.excused.contains(key) && !OPTIONAL.contains(key)
        };
        let missing: Vec<&str> = keys.iter().copied().filter(is_missing).collect();
        if !missing.is_empty() {
            let cause = format!("missing {}", missing.join(", "));
            self.fault(self.block.last_line, &cause, "add it before END");
        }
    }

    pub fn name(&mut self) -> String {
        self.value("NAME", |text| match text {
            "" => Err("write the name on the same line".into()),
            _ => Ok(plain(text)),
        })
    }

    pub fn description(&mut self) -> String {
        let body = self.find("DESC").map_or(&[][..], |field| &field.body);
        for &(line, _) in body.iter().filter(|it| it.1.chars().count() > DESCRIPTION_WIDTH) {
            self.findings.remark(line, Quirk::WideDescription);
        }
        joined(body.iter().map(|it| plain(it.1)), "\n")
    }

    pub fn symbol(&mut self) -> char {
        self.remark_if("SYMB", Quirk::WideSymbol, |text| !text.is_ascii());
        self.value("SYMB", |text| {
            let symbol = text.parse().ok().filter(|it: &char| !it.is_control());
            symbol.ok_or("write one character".into())
        })
    }

    pub fn roll(&mut self, key: &str) -> Roll {
        let is_loose = |text: &str| !text.contains('d') || text.contains(char::is_whitespace);
        self.remark_if(key, Quirk::LooseDice, |text| is_loose(text) && Roll::parse(text).is_ok());
        self.value(key, Roll::parse)
    }

    pub fn rarity(&mut self) -> u8 {
        if self.find("RRTY").is_none() {
            self.findings.remark(self.block.line, Quirk::NoRarity);
            return 100;
        }
        self.value("RRTY", |text| {
            let rarity = text.parse().ok().filter(|it| (1..=100).contains(it));
            rarity.ok_or("write a whole number from 1 to 100".into())
        })
    }

    pub fn is_artifact(&mut self) -> bool {
        match self.find("ART") {
            Some(field) => self.findings.mind_case(field.line, field.value),
            None => self.findings.remark(self.block.line, Quirk::NoArtifactStatus),
        }
        self.value("ART", |text| {
            text.to_ascii_lowercase().parse().map_err(|_| "write TRUE or FALSE".into())
        })
    }

    /// One or more keywords, in the file's order.
    pub fn some_words<K: Keyword>(&mut self, key: &str) -> Vec<K> {
        self.value(key, |text| match text {
            "" => Err(advice("", &choices::<K>())),
            _ => Ok(()),
        });
        self.words(key)
    }

    /// Any number of keywords, in the file's order.
    pub fn words<K: Keyword>(&mut self, key: &str) -> Vec<K> {
        let Some(field) = self.find(key) else { return Vec::new() };
        self.findings.mind_case(field.line, field.value);
        let words = field.value.split_whitespace();
        if let Some(word) = words.clone().find(|word| K::named(word).is_none()) {
            let cause = format!("unknown {key} {}", excerpt(word));
            self.fault(field.line, &cause, &advice(word, &choices::<K>()));
        }
        words.filter_map(K::named).collect()
    }

    pub fn remark_if(&mut self, key: &str, quirk: Quirk, test: impl Fn(&str) -> bool) {
        if let Some(field) = self.find(key).filter(|field| test(field.value)) {
            self.findings.remark(field.line, quirk);
        }
    }

    /// A field's value by `parse`, whose error is advice on what to write.
    fn value<T: Default>(&mut self, key: &str, parse: impl Fn(&str) -> Result<T, String>) -> T {
        let Some(field) = self.find(key) else { return T::default() };
        parse(field.value).unwrap_or_else(|advice| {
            let cause = match field.value {
                "" => format!("empty {key}"),
                value => format!("bad {key} {}", excerpt(value)),
            };
            self.fault(field.line, &cause, &advice);
            T::default()
        })
    }

    fn find(&self, key: &str) -> Option<&'a Field<'a>> {
        self.block.fields.iter().find(|field| field.key == key)
    }

    fn fault(&mut self, line: usize, cause: &str, advice: &str) {
        self.findings.fault(self.block.line, line, cause, advice);
    }
}

fn choices<K: Keyword>() -> Vec<&'static str> {
    K::ALL.iter().map(|it| it.word()).collect()
}

/// Text that is safe to draw.
fn plain(text: &str) -> String {
    printable(&text.replace('\t', " "))
}
