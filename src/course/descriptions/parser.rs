//! Splits a description file into blocks, and reads the values of their fields. On the way it
//! collects faults, which cost a record, and remarks, which do not.

use super::keywords::{Keyword, ObjectType, Subject, advice, is_our_word, nearest};
use super::roll::Roll;
use crate::text::{joined, printable};
use std::fmt;
use std::iter::Peekable;

/// A fault, for which its record was discarded. Lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} (record at {record_line}): {cause}: {advice}")]
pub struct RecordFault {
    pub line: usize,
    /// The line of the record's `BEGIN`.
    pub record_line: usize,
    /// Such as `unknown COLOR BROWN`.
    pub cause: String,
    pub advice: String,
}

/// Something that whomp reads, but that a parser written to the assignment need not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Quirk {
    #[error("a byte-order mark comes first; the course wants plain ASCII")]
    ByteOrderMark,
    #[error("lines end in CR or CRLF; the course wants LF")]
    CarriageReturns,
    #[error("a keyword is in lower case; the course wants capitals")]
    LowerCase,
    #[error("dice are a bare number or have spaces; the course wants base+NdS")]
    LooseDice,
    #[error("a DESC line is wider than the course's 77 columns")]
    WideDescription,
    #[error("SYMB is not ASCII; the course wants one byte")]
    WideSymbol,
    #[error("ABIL is empty; the course wants at least one ability")]
    NoAbility,
    #[error("no RRTY, so it is 100; later terms require it")]
    NoRarity,
    #[error("no ART, so it is FALSE; later terms require it")]
    NoArtifactStatus,
    #[error("text outside BEGIN and END is skipped")]
    StrayText,
    #[error("an ABIL or a TYPE is one of whomp's own; the course's parsers do not know it")]
    OurWord,
}

/// A quirk, and every line that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub quirk: Quirk,
    pub lines: Vec<usize>,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lines[..] {
            [] => write!(f, "{}", self.quirk),
            [line] => write!(f, "line {line}: {}", self.quirk),
            [line, ref rest @ ..] => {
                write!(f, "line {line} and {} more: {}", rest.len(), self.quirk)
            }
        }
    }
}

/// Collects faults and remarks while a file is read.
#[derive(Default)]
pub struct Diagnostics {
    pub faults: Vec<RecordFault>,
    pub remarks: Vec<Remark>,
}

impl Diagnostics {
    pub fn fault(&mut self, record_line: usize, line: usize, cause: &str, advice: &str) {
        self.faults.push(RecordFault {
            line,
            record_line,
            cause: cause.into(),
            advice: advice.into(),
        });
    }

    pub fn remark(&mut self, line: usize, quirk: Quirk) {
        match self.remarks.iter_mut().find(|remark| remark.quirk == quirk) {
            Some(remark) => remark.lines.push(line),
            None => self.remarks.push(Remark { quirk, lines: vec![line] }),
        }
    }

    /// Remarks on keywords that are not in capitals.
    pub fn check_case(&mut self, line: usize, keywords: &str) {
        if keywords.chars().any(char::is_lowercase) {
            self.remark(line, Quirk::LowerCase);
        }
    }

    /// Puts everything in the order of the file.
    pub fn sort(&mut self) {
        self.faults.sort_by_key(|fault| fault.line);
        for remark in &mut self.remarks {
            remark.lines.sort_unstable();
            remark.lines.dedup();
        }
        self.remarks.sort_by_key(|remark| remark.lines.first().copied());
    }
}

/// The start of a user's text, safe to print in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A line's number, and its text without the spaces at its end.
pub type NumberedLine<'a> = (usize, &'a str);

/// One field, as it was written.
pub struct Field<'a> {
    pub key: &'static str,
    pub line: usize,
    /// The rest of the line.
    pub value: &'a str,
    /// The lines that follow a `DESC`.
    pub body: Vec<NumberedLine<'a>>,
}

/// The lines from a `BEGIN` to its `END`.
pub struct Block<'a> {
    pub line: usize,
    pub last_line: usize,
    pub fields: Vec<Field<'a>>,
    /// Fields that a fault already accounts for, and that are not also called missing.
    pub excused: Vec<&'static str>,
}

/// Splits a file into blocks of fields, without looking at their values.
pub struct BlockReader<'a, Lines: Iterator<Item = NumberedLine<'a>>> {
    pub lines: Peekable<Lines>,
    pub subject: Subject,
    /// The fields that this subject has.
    pub keys: &'static [&'static str],
}

impl<'a, Lines: Iterator<Item = NumberedLine<'a>>> BlockReader<'a, Lines> {
    pub fn next_block(&mut self, diagnostics: &mut Diagnostics) -> Option<Block<'a>> {
        let line = self.find_begin(diagnostics)?;
        let mut block = Block { line, last_line: line, fields: Vec::new(), excused: Vec::new() };
        while let Some((line, text)) = self.lines.next_if(|(_, text)| !is_begin(text)) {
            let (word, value) = first_word(text);
            if word.is_empty() {
                continue;
            }
            block.last_line = line;
            if word.eq_ignore_ascii_case("END") {
                diagnostics.check_case(line, word);
                if !value.is_empty() {
                    diagnostics.remark(line, Quirk::StrayText);
                }
                return Some(block);
            }
            if !self.read_field(&mut block, (line, text), diagnostics) {
                block.excused = self.keys.to_vec();
                return Some(block);
            }
        }
        diagnostics.fault(block.line, block.last_line, "missing END", "put END after this line");
        Some(block)
    }

    /// Skips to the next `BEGIN`, and gives its line.
    fn find_begin(&mut self, diagnostics: &mut Diagnostics) -> Option<usize> {
        for (line, text) in self.lines.by_ref() {
            if is_begin(text) {
                diagnostics.check_case(line, text);
                let subject = first_word(text).1;
                if Subject::named(subject) != Some(self.subject) {
                    let advice = format!("write BEGIN {}", self.subject.word());
                    diagnostics.fault(
                        line,
                        line,
                        &format!("bad {}", excerpt(text.trim())),
                        &advice,
                    );
                }
                return Some(line);
            } else if !text.is_empty() {
                diagnostics.remark(line, Quirk::StrayText);
            }
        }
        None
    }

    /// Adds the field that starts on a line. Returns false if a `DESC` without its dot ran to the
    /// end of the record.
    fn read_field(
        &mut self,
        block: &mut Block<'a>,
        (line, text): NumberedLine<'a>,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let (word, value) = first_word(text);
        let mut fault =
            |cause: &str, advice: &str| diagnostics.fault(block.line, line, cause, advice);
        let known = self.keys.iter().copied().find(|key| key.eq_ignore_ascii_case(word));
        let meant = known.or_else(|| nearest(word, self.keys));
        let mut body = Vec::new();
        if known.is_none() {
            fault(&format!("unknown field {}", excerpt(word)), &advice(word, self.keys));
            block.excused.extend(meant);
        }
        // The text under a misspelt DESC is read as text too, or each line would be another fault.
        if meant == Some("DESC") && (known.is_some() || value.is_empty()) {
            if !value.is_empty() {
                fault("text on the DESC line", "start the text on the next line");
            }
            let Some(lines) = self.read_body() else {
                fault("unfinished DESC", "end its text with a line that holds only a dot");
                return false;
            };
            body = lines;
        }
        let Some(key) = known else { return true };
        if let Some(first) = block.fields.iter().find(|field| field.key == key) {
            fault(&format!("repeated {key}"), &format!("line {} has it already", first.line));
        } else {
            diagnostics.check_case(line, word);
            block.fields.push(Field { key, line, value, body });
        }
        true
    }

    /// The lines up to a lone dot; `None` if the next record or the end of the file comes first.
    fn read_body(&mut self) -> Option<Vec<NumberedLine<'a>>> {
        // Prose may start with "Begin", so only the whole phrase ends it.
        let opens_record = |text| is_begin(text) && Subject::named(first_word(text).1).is_some();
        let mut body = Vec::new();
        loop {
            match self.lines.next_if(|&(_, text)| !opens_record(text))? {
                (_, text) if text.trim_start() == "." => return Some(body),
                line => body.push(line),
            }
        }
    }
}

/// A line's first word, and the rest of it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Whether a line is `BEGIN` and at most one word more, or starts with the capitals of a keyword.
fn is_begin(text: &str) -> bool {
    let (word, rest) = first_word(text);
    word == "BEGIN" || word.eq_ignore_ascii_case("BEGIN") && first_word(rest).1.is_empty()
}

/// The widest line that the course allows in a `DESC`.
const DESCRIPTION_WIDTH: usize = 77;
/// Earlier terms lack these two fields.
const OPTIONAL: [&str; 2] = ["RRTY", "ART"];

/// The fields of one block. Where a value is faulty or missing, a method notes the fault and gives
/// a default, so that one reading finds every fault.
pub struct Fields<'a> {
    pub block: &'a Block<'a>,
    pub diagnostics: &'a mut Diagnostics,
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
        for &(line, _) in body.iter().filter(|(_, text)| text.chars().count() > DESCRIPTION_WIDTH) {
            self.diagnostics.remark(line, Quirk::WideDescription);
        }
        joined(body.iter().map(|(_, text)| plain(text)), "\n")
    }

    pub fn symbol(&mut self) -> char {
        self.remark_if("SYMB", Quirk::WideSymbol, |text| !text.is_ascii());
        self.value("SYMB", |text| {
            let symbol = text.parse().ok().filter(|symbol: &char| !symbol.is_control());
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
            self.diagnostics.remark(self.block.line, Quirk::NoRarity);
            return 100;
        }
        self.value("RRTY", |text| {
            let rarity = text.parse().ok().filter(|rarity| (1..=100).contains(rarity));
            rarity.ok_or("write a whole number from 1 to 100".into())
        })
    }

    pub fn is_artifact(&mut self) -> bool {
        match self.find("ART") {
            Some(field) => self.diagnostics.check_case(field.line, field.value),
            None => self.diagnostics.remark(self.block.line, Quirk::NoArtifactStatus),
        }
        self.value("ART", |text| {
            text.to_ascii_lowercase().parse().map_err(|_| "write TRUE or FALSE".into())
        })
    }

    /// An object's types. Ours are all kinds of weapon, and the course needs `WEAPON` to be there.
    pub fn types(&mut self) -> Vec<ObjectType> {
        let types: Vec<ObjectType> = self.some_words("TYPE");
        let style = types.iter().find(|object_type| object_type.is_ours());
        if let (Some(style), Some(field)) = (style, self.find("TYPE")) {
            if !types.contains(&ObjectType::Weapon) {
                let cause = format!("{} without WEAPON", style.word());
                self.fault(field.line, &cause, &format!("write TYPE WEAPON {}", style.word()));
            }
        }
        types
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
        self.diagnostics.check_case(field.line, field.value);
        let words = field.value.split_whitespace();
        if let Some(word) = words.clone().find(|word| K::named(word).is_none()) {
            let cause = format!("unknown {key} {}", excerpt(word));
            self.fault(field.line, &cause, &advice(word, &choices::<K>()));
        }
        if words.clone().any(|word| K::named(word).is_some() && is_our_word(word)) {
            self.diagnostics.remark(field.line, Quirk::OurWord);
        }
        words.filter_map(K::named).collect()
    }

    pub fn remark_if(&mut self, key: &str, quirk: Quirk, test: impl Fn(&str) -> bool) {
        if let Some(field) = self.find(key).filter(|field| test(field.value)) {
            self.diagnostics.remark(field.line, quirk);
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
        self.diagnostics.fault(self.block.line, line, cause, advice);
    }
}

fn choices<K: Keyword>() -> Vec<&'static str> {
    K::ALL.iter().map(|keyword| keyword.word()).collect()
}

/// Text that is safe to draw.
fn plain(text: &str) -> String {
    printable(&text.replace('\t', " "))
}
