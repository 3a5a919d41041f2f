//! What the reader has to say about a file: faults, which cost a record, and remarks, which do not.

use crate::text::printable;
use std::fmt;

/// A fault, for which its record was discarded. Lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} (record at {record_line}): {cause}: {advice}")]
pub struct Finding {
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
pub struct Findings {
    pub faults: Vec<Finding>,
    pub remarks: Vec<Remark>,
}

impl Findings {
    pub fn fault(&mut self, record_line: usize, line: usize, cause: &str, advice: &str) {
        self.faults.push(Finding { line, record_line, cause: cause.into(), advice: advice.into() });
    }

    pub fn remark(&mut self, line: usize, quirk: Quirk) {
        match self.remarks.iter_mut().find(|it| it.quirk == quirk) {
            Some(remark) => remark.lines.push(line),
            None => self.remarks.push(Remark { quirk, lines: vec![line] }),
        }
    }

    /// Remarks on keywords that are not in capitals.
    pub fn mind_case(&mut self, line: usize, keywords: &str) {
        if keywords.chars().any(char::is_lowercase) {
            self.remark(line, Quirk::LowerCase);
        }
    }

    /// Puts everything in the order of the file.
    pub fn sort(&mut self) {
        self.faults.sort_by_key(|it| it.line);
        for remark in &mut self.remarks {
            remark.lines.sort_unstable();
            remark.lines.dedup();
        }
        self.remarks.sort_by_key(|it| it.lines.first().copied());
    }
}

/// The start of a user's text, safe to print in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
