//! Users' text and files, on the way in and on the way out.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Makes text safe to print: a control character could drive the terminal or break the line.
pub fn printable(text: &str) -> String {
    text.chars().map(|it| if it.is_control() { '?' } else { it }).collect()
}

/// An I/O error in plain words, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().chars();
    words.next().into_iter().flat_map(char::to_lowercase).chain(words).collect()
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
    let width = |column: usize| {
        let lengths = rows.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count());
        Some(lengths.max()?.min(widest))
    };
    let widths = Vec::from_iter((0..).map_while(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
        joined(cells, "  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Reads a whole file, but gives up as soon as it passes `limit` bytes.
pub fn read_bytes(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    within(read_past(open(path)?, limit)?, limit)
}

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

pub fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    read_bytes(path, limit).map(|bytes| decode(&bytes))
}

/// Text as editors save it: UTF-8, UTF-16 or Latin-1, any line ending, a byte-order mark or none.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let latin1 = || bytes.iter().map(|&byte| char::from(byte)).collect();
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => std::str::from_utf8(bytes).map_or_else(|_| latin1(), str::to_owned),
    };
    text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// Breaks text at spaces into lines of at most `width` characters.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut rest: Vec<char> = text.chars().collect();
    let mut lines = Vec::new();
    while rest.len() > width {
        let space = rest[..=width].iter().rposition(|&it| it == ' ').filter(|&at| at > 0);
        let line: String = rest.drain(..space.map_or(width, |at| at + 1)).collect();
        lines.push(line.trim_end().to_owned());
    }
    lines.push(rest.into_iter().collect());
    lines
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
}
