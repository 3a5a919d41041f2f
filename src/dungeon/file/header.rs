//! The marker, the version and the size, with which every layout starts.

use super::fault::{Cause, Fault, Flaw, Rejection};
use super::layout::{Layout, SIZE_LIMIT};

const MARKER: &[u8] = b"RLG327";
/// The length of a marker's ending, such as `-S2017`.
const TERM_LENGTH: usize = 6;
const VERSION: u32 = 0;
const FIELD_LENGTH: usize = size_of::<u32>();

/// What a file's first bytes say.
pub struct Header {
    /// The layouts that use this marker.
    pub layouts: &'static [Layout],
    /// The length that the size field claims, in the byte order that makes sense of it.
    pub stated_size: usize,
    is_little_endian: bool,
    /// The offset of the first byte after the header.
    pub end: usize,
}

impl Header {
    pub fn parse(bytes: &[u8]) -> Result<Self, Rejection> {
        let (layouts, version_offset) = marker(bytes)?;
        let version = u32::from_be_bytes(field(bytes, version_offset, "version")?);
        if version != VERSION {
            return Err(Cause::UnknownVersion(version).at(version_offset));
        }
        let size_offset = version_offset + FIELD_LENGTH;
        let size = field(bytes, size_offset, "size field")?;
        let (big, little) = (u32::from_be_bytes(size) as usize, u32::from_le_bytes(size) as usize);
        let is_little_endian = big != bytes.len()
            && (little == bytes.len() || (big > SIZE_LIMIT && little <= SIZE_LIMIT));
        let stated_size = if is_little_endian { little } else { big };
        Ok(Self { layouts, stated_size, is_little_endian, end: size_offset + FIELD_LENGTH })
    }

    /// The stated size, if a file of `length` bytes could be what is left of one that long.
    pub fn uncut_size(&self, length: usize) -> Option<usize> {
        (length + 1..=SIZE_LIMIT).contains(&self.stated_size).then_some(self.stated_size)
    }

    /// What is wrong with the size field of a file that has `length` bytes.
    pub fn faults(&self, length: usize, is_cut_short: bool) -> Vec<Fault> {
        let (stated, size_offset) = (self.stated_size, self.end - FIELD_LENGTH);
        let mut faults = Vec::new();
        if self.is_little_endian {
            faults.push(Flaw::LittleEndianSize.at(size_offset));
        }
        if is_cut_short {
            faults.push(Flaw::CutShort { stated, length }.at(length));
        } else if stated != length {
            faults.push(Flaw::WrongSize { stated, length }.at(size_offset));
        }
        faults
    }
}

/// Whether a file that starts with these bytes was meant as a dungeon file, however broken it is.
/// Descriptions and notes may start with `RLG327` too, but text has no zero byte.
pub fn is_dungeon_file(start: &[u8]) -> bool {
    match start.strip_prefix(MARKER) {
        Some(term @ [b'-', ..]) if term.len() <= TERM_LENGTH => true,
        Some(rest) => rest.is_empty() || rest.contains(&0),
        None => MARKER.starts_with(start),
    }
}

/// Makes a file of the bytes that follow its header. `term` ends the marker, and may be empty.
pub fn put_before(term: &[u8], body: &[u8]) -> Vec<u8> {
    let size = MARKER.len() + term.len() + 2 * FIELD_LENGTH + body.len();
    [MARKER, term, &VERSION.to_be_bytes(), &(size as u32).to_be_bytes(), body].concat()
}

/// The `length` bytes at `offset`, which hold the named `part` of the file.
pub fn take<'a>(
    bytes: &'a [u8],
    offset: usize,
    length: usize,
    part: &'static str,
) -> Result<&'a [u8], Rejection> {
    let end = offset + length;
    let ends_early = || Cause::EndsEarly { part, missing: end - bytes.len() }.at(bytes.len());
    bytes.get(offset..end).ok_or_else(ends_early)
}

fn field(bytes: &[u8], offset: usize, part: &'static str) -> Result<[u8; FIELD_LENGTH], Rejection> {
    take(bytes, offset, FIELD_LENGTH, part).map(|field| std::array::from_fn(|at| field[at]))
}

/// The layouts that the marker allows, and its length.
fn marker(bytes: &[u8]) -> Result<(&'static [Layout], usize), Rejection> {
    if bytes.is_empty() {
        return Err(Cause::Empty.at(0));
    }
    if !bytes.starts_with(MARKER) {
        return Err(Cause::NoMarker.at(0));
    }
    if bytes.get(MARKER.len()) == Some(&b' ') {
        return Err(Cause::Text.at(MARKER.len()));
    }
    if bytes.get(MARKER.len()) != Some(&b'-') {
        return Ok((&[Layout::S2016, Layout::F2016, Layout::F2017], MARKER.len()));
    }
    let term = take(bytes, MARKER.len(), TERM_LENGTH, "marker")?;
    let layouts: &[Layout] = match term {
        b"-S2017" => &[Layout::S2017],
        b"-S2018" => &[Layout::S2018],
        b"-F2018" => &[Layout::F2018],
        b"-S2019" => &[Layout::S2019, Layout::S2019Draft],
        [b'-', name @ ..] if is_2019_or_later(name) => &[Layout::S2019],
        _ => return Err(Cause::UnknownTerm(term.escape_ascii().to_string()).at(MARKER.len())),
    };
    Ok((layouts, MARKER.len() + term.len()))
}

/// Whether `term` names a spring or a fall from 2019 on, as `S2021` does.
pub fn is_2019_or_later(term: &[u8]) -> bool {
    let [b'S' | b'F', year @ ..] = term else { return false };
    year.len() == 4 && year.iter().all(u8::is_ascii_digit) && year >= b"2019".as_slice()
}
