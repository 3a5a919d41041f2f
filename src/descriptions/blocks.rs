//! Splits a description file into blocks of fields, without looking at their values.

use super::findings::{Findings, Quirk, excerpt};
use super::words::{Keyword, Subject, advice, nearest};
use std::iter::Peekable;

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

/// Hands out the blocks of a file one by one.
pub struct Splitter<'a, Lines: Iterator<Item = NumberedLine<'a>>> {
    pub lines: Peekable<Lines>,
    pub subject: Subject,
    /// The fields that this subject has.
    pub keys: &'static [&'static str],
}

impl<'a, Lines: Iterator<Item = NumberedLine<'a>>> Splitter<'a, Lines> {
    pub fn next_block(&mut self, findings: &mut Findings) -> Option<Block<'a>> {
        let line = self.find_begin(findings)?;
        let mut block = Block { line, last_line: line, fields: Vec::new(), excused: Vec::new() };
        while let Some((line, text)) = self.lines.next_if(|it| !is_begin(it.1)) {
            let (word, value) = first_word(text);
            if word.is_empty() {
                continue;
            }
            block.last_line = line;
            if word.eq_ignore_ascii_case("END") {
                findings.mind_case(line, word);
                if !value.is_empty() {
                    findings.remark(line, Quirk::StrayText);
                }
                return Some(block);
            }
            if !self.read_field(&mut block, (line, text), findings) {
                block.excused = self.keys.to_vec();
                return Some(block);
            }
        }
        findings.fault(block.line, block.last_line, "missing END", "put END after this line");
        Some(block)
    }

    /// Skips to the next `BEGIN`, and gives its line.
    fn find_begin(&mut self, findings: &mut Findings) -> Option<usize> {
        for (line, text) in self.lines.by_ref() {
            if is_begin(text) {
                findings.mind_case(line, text);
                let subject = first_word(text).1;
                if Subject::named(subject) != Some(self.subject) {
                    let advice = format!("write BEGIN {}", self.subject.word());
                    findings.fault(line, line, &format!("bad {}", excerpt(text.trim())), &advice);
                }
                return Some(line);
            } else if !text.is_empty() {
                findings.remark(line, Quirk::StrayText);
            }
        }
        None
    }

    /// Adds the field that starts on a line. False if it swallowed the rest of the record.
    fn read_field(
        &mut self,
        block: &mut Block<'a>,
        (line, text): NumberedLine<'a>,
        findings: &mut Findings,
    ) -> bool {
        let (word, value) = first_word(text);
        let mut fault = |cause: &str, advice: &str| findings.fault(block.line, line, cause, advice);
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
        if let Some(first) = block.fields.iter().find(|it| it.key == key) {
            fault(&format!("repeated {key}"), &format!("line {} has it already", first.line));
        } else {
            findings.mind_case(line, word);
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
            match self.lines.next_if(|it| !opens_record(it.1))? {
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
