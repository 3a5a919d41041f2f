//! Users' text and files, on the way in and on the way out.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthChar;

/// Makes text safe to print, by putting `?` for anything that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// The character, or `?` if it could drive the terminal, break the line or reorder it.
pub fn printable_char(character: char) -> char {
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    if character.is_control() || breaks_line || sets_direction { '?' } else { character }
}

/// How many columns a character takes: two for most Japanese, none for a combining accent.
pub fn char_width(character: char) -> usize {
    printable_char(character).width().unwrap_or(1)
}

/// How many columns the text takes on a terminal.
pub fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

/// Adds spaces until the text takes `columns` columns. Wider text is left as it is.
pub fn pad(text: &str, columns: usize) -> String {
    let spaces = " ".repeat(columns.saturating_sub(width(text)));
    format!("{text}{spaces}")
}

/// Cuts text that is wider than `columns`, and ends it in `...` to show the cut.
pub fn fit(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let dots = ".".repeat(columns.min(3));
    let mut kept = String::new();
    let mut used = dots.len();
    for character in text.chars() {
        used += char_width(character);
        if used > columns {
            break;
        }
        kept.push(character);
    }
    kept + &dots
}

/// Breaks text at spaces into lines of at most `columns` columns. A longer word is split.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// An I/O error in plain words, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let mut letters = text.split(" (os error").next().unwrap_or_default().chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_lowercase(), letters.as_str()),
        None => String::new(),
    }
}

/// "1 room", "2 rooms".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The items, with `separator` between each and the next.
pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// Lines up the cells of a table. One that is wider than `widest` pushes only its own row aside.
pub fn columns(rows: &[Vec<String>], widest: usize) -> Vec<String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(width(cell).min(widest));
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let cells = row.iter().zip(&widths).map(|(cell, &columns)| pad(cell, columns));
        lines.push(joined(cells, "  ").trim_end().to_owned());
    }
    lines
}

/// Reads a whole file, but gives up as soon as it passes `limit` bytes.
pub fn read_bytes(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    within(read_past(open(path)?, limit)?, limit)
}

/// Opens a file to read, and says so plainly if it is a directory.
pub fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() { Err(io::Error::other("it is a directory")) } else { File::open(path) }
}

/// Stops one byte past `limit`, so that an endless source is refused quickly.
pub fn read_past(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes, unless there are more than `limit`.
pub fn within(bytes: Vec<u8>, limit: usize) -> io::Result<Vec<u8>> {
    let too_large = || format!("it is larger than the limit of {} KiB", limit / 1024);
    if bytes.len() > limit { Err(io::Error::other(too_large())) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    read_bytes(path, limit).map(|bytes| decode(&bytes))
}

/// Turns a file's bytes into text, in whatever encoding an editor saved it.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte-order mark, as UTF-16 files have, overrules the guess.
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    plain_whitespace(&text)
}

/// Ends every line with `\n`, and mends what nobody can see in an editor: the no-break spaces of
/// text pasted from a web page, and the byte-order marks inside files that were joined.
fn plain_whitespace(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").replace('\u{feff}', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_read_however_they_were_saved() {
        assert_eq!(decode(b"\xef\xbb\xbfa\r\nb\rc"), "a\nb\nc");
        assert_eq!(decode(b"\xff\xfea\0\r\0\n\0"), "a\n");
        assert_eq!(decode(b"caf\xe9"), "caf\u{e9}");
    }

    #[test]
    fn long_words_are_cut_and_others_move_down() {
        assert_eq!(wrap("one two three abcdefghij", 7), ["one two", "three", "abcdefg", "hij"]);
    }

    #[test]
    fn older_encodings_keep_their_punctuation_and_letters() {
        assert_eq!(decode(b"NAME Tom\x92s \x93best\x94 clogs"), "NAME Tom’s “best” clogs");
        let japanese = "NAME 古い木の靴です。とても重い。";
        assert_eq!(decode(&encoding_rs::SHIFT_JIS.encode(japanese).0), japanese);
    }

    #[test]
    fn text_is_measured_padded_cut_and_wrapped_by_its_columns() {
        assert_eq!(["Tom’s", "木靴", "Việt", "Vie\u{323}\u{302}t"].map(width), [5, 4, 4, 4]);
        assert_eq!(pad("木靴", 6), "木靴  ");
        assert_eq!(fit("木靴", 4), "木靴");
        assert_eq!(fit("古い木の靴", 8), "古い...");
        assert_eq!(fit("e\u{301}e\u{301}abcd", 5), "e\u{301}e\u{301}...");
        assert_eq!(fit("clogs", 2), "..");
        assert_eq!(wrap("古い木の靴 a", 5), ["古い", "木の", "靴 a"]);
    }

    #[test]
    fn a_table_lines_up_whatever_its_script() {
        let rows = [["木靴", "1"], ["Vie\u{323}\u{302}t", "2"], ["ox", "3"]];
        let rows = rows.map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows, 20), ["木靴  1", "Vie\u{323}\u{302}t  2", "ox    3"]);
    }

    #[test]
    fn printable_text_cannot_drive_the_terminal_or_reorder_a_row() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}b\u{2066}\u{2028}木"), "a?[2J??b??木");
    }
}
