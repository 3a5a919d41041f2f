//! The course's monster and object description files, read as students really write them.
//!
//! After its heading, a file is split into blocks that run from `BEGIN` to `END`. A block without
//! a fault becomes a record, so a fault costs only its own record.

mod keywords;
mod parser;
mod records;
mod roll;

pub use keywords::{Ability, Keyword, ObjectType, Subject};
pub use parser::{Quirk, RecordFault, Remark};
pub use records::{Description, MonsterDescription, ObjectDescription};
pub use roll::Roll;

use crate::text;
use parser::{BlockReader, Diagnostics, Fields, excerpt};

/// The most bytes that a description file may have.
pub const SIZE_LIMIT: usize = 1 << 20;

/// What a description file held. It may have no sound record.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue<R> {
    pub records: Vec<R>,
    /// How many records had a fault.
    pub discarded: usize,
    pub faults: Vec<RecordFault>,
    pub remarks: Vec<Remark>,
}

/// Why a file gave no catalogue at all.
#[derive(Debug, thiserror::Error)]
pub enum CatalogueError {
    #[error("it is larger than the limit of {} KiB", SIZE_LIMIT / 1024)]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error("it describes {}s, not {}s", .found.noun(), .wanted.noun())]
    OtherSubject { found: Subject, wanted: Subject },
    #[error("line {line} must be \"{}\", but is \"{found}\"", .wanted.heading())]
    WrongHeading { line: usize, found: String, wanted: Subject },
}

impl<R: Description> Catalogue<R> {
    pub fn read(bytes: &[u8]) -> Result<Self, CatalogueError> {
        if bytes.len() > SIZE_LIMIT {
            return Err(CatalogueError::TooLarge);
        }
        let text = text::decode(bytes);
        let mut lines = (1..).zip(text.lines().map(str::trim_end));
        let (line, heading) =
            lines.find(|(_, text)| !text.is_empty()).ok_or(CatalogueError::Empty)?;
        check_heading(line, heading, R::SUBJECT)?;

        let mut diagnostics = Diagnostics::default();
        diagnostics.check_case(line, heading);
        if matches!(bytes, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            diagnostics.remark(1, Quirk::ByteOrderMark);
        }
        if bytes.contains(&b'\r') {
            diagnostics.remarks.push(Remark { quirk: Quirk::CarriageReturns, lines: Vec::new() });
        }
        let mut blocks =
            BlockReader { lines: lines.peekable(), subject: R::SUBJECT, keys: R::KEYS };
        let (mut records, mut discarded) = (Vec::new(), 0);
        while let Some(block) = blocks.next_block(&mut diagnostics) {
            let mut fields = Fields { block: &block, diagnostics: &mut diagnostics };
            let record = R::from_fields(&mut fields);
            fields.require(R::KEYS);
            match diagnostics.faults.last() {
                Some(fault) if fault.record_line == block.line => discarded += 1,
                _ => records.push(record),
            }
        }
        diagnostics.sort();
        Ok(Self { records, discarded, faults: diagnostics.faults, remarks: diagnostics.remarks })
    }
}

fn check_heading(line: usize, heading: &str, wanted: Subject) -> Result<(), CatalogueError> {
    let words = text::joined(heading.split_whitespace(), " ");
    match Subject::ALL.iter().find(|subject| subject.heading().eq_ignore_ascii_case(&words)) {
        Some(&found) if found == wanted => Ok(()),
        Some(&found) => Err(CatalogueError::OtherSubject { found, wanted }),
        None => Err(CatalogueError::WrongHeading { line, found: excerpt(heading), wanted }),
    }
}

/// The text of a file less our own abilities and types, so that the course's parsers can read it.
pub fn without_our_words(text: &str) -> String {
    let mut result = String::new();
    for line in text.lines() {
        if line.starts_with("ABIL ") || line.starts_with("TYPE ") {
            let words = line.split(' ').filter(|word| !keywords::is_our_word(word));
            result += &text::joined(words, " ");
        } else {
            result += line;
        }
        result.push('\n');
    }
    result
}

/// What a file is meant to describe, going by its heading or else by its first `BEGIN`.
pub fn subject_of(bytes: &[u8]) -> Option<Subject> {
    text::decode(bytes).lines().find_map(|line| {
        let mut words = line.split_whitespace();
        let (first, second) = (words.next()?, words.next()?);
        let is_opening = ["RLG327", "BEGIN"].iter().any(|word| word.eq_ignore_ascii_case(first));
        Subject::named(second).filter(|_| is_opening)
    })
}
