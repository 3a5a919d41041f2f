//! A whole description file: its heading, and then its records.

use super::blocks::Splitter;
use super::fields::Fields;
use super::findings::{Finding, Findings, Quirk, Remark, excerpt};
use super::records::Description;
use super::words::{Keyword, Subject};
use crate::text;

/// The most bytes that a description file may have.
pub const SIZE_LIMIT: usize = 1 << 20;

/// What a description file held. It may have no sound record.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue<R> {
    pub records: Vec<R>,
    /// How many records had a fault.
    pub discarded: usize,
    pub faults: Vec<Finding>,
    pub remarks: Vec<Remark>,
}

/// Why a file gave no catalogue at all.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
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
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        if bytes.len() > SIZE_LIMIT {
            return Err(Unreadable::TooLarge);
        }
        let text = text::decode(bytes);
        let mut lines = (1..).zip(text.lines().map(str::trim_end));
        let (line, heading) = lines.find(|it| !it.1.is_empty()).ok_or(Unreadable::Empty)?;
        check_heading(line, heading, R::SUBJECT)?;

        let mut findings = Findings::default();
        findings.mind_case(line, heading);
        if matches!(bytes, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            findings.remark(1, Quirk::ByteOrderMark);
        }
        if bytes.contains(&b'\r') {
            findings.remarks.push(Remark { quirk: Quirk::CarriageReturns, lines: Vec::new() });
        }
        let mut blocks = Splitter { lines: lines.peekable(), subject: R::SUBJECT, keys: R::KEYS };
        let (mut records, mut discarded) = (Vec::new(), 0);
        while let Some(block) = blocks.next_block(&mut findings) {
            let mut fields = Fields { block: &block, findings: &mut findings };
            let record = R::from_fields(&mut fields);
            fields.require(R::KEYS);
            match findings.faults.last() {
                Some(fault) if fault.record_line == block.line => discarded += 1,
                _ => records.push(record),
            }
        }
        findings.sort();
        Ok(Self { records, discarded, faults: findings.faults, remarks: findings.remarks })
    }
}

fn check_heading(line: usize, heading: &str, wanted: Subject) -> Result<(), Unreadable> {
    let words = text::joined(heading.split_whitespace(), " ");
    match Subject::ALL.iter().find(|it| it.heading().eq_ignore_ascii_case(&words)) {
        Some(&found) if found == wanted => Ok(()),
        Some(&found) => Err(Unreadable::OtherSubject { found, wanted }),
        None => Err(Unreadable::WrongHeading { line, found: excerpt(heading), wanted }),
    }
}

/// What a file is meant to describe, going by its heading or else by its first `BEGIN`.
pub fn subject_of(bytes: &[u8]) -> Option<Subject> {
    text::decode(bytes).lines().find_map(|line| {
        let mut words = line.split_whitespace();
        let (first, second) = (words.next()?, words.next()?);
        let is_opening = ["RLG327", "BEGIN"].iter().any(|it| it.eq_ignore_ascii_case(first));
        Subject::named(second).filter(|_| is_opening)
    })
}
