//! Reads a file's bytes in one given layout: the header, the grid, and the lists of rooms and
//! stairs that follow it.

use super::fault::{Fault, FaultKind, Rejection, RejectionKind};
use super::layout::{Layout, List, SIZE_LIMIT, StoredLevel};
use crate::dungeon::BEDROCK;
use crate::grid::{Grid, Pos};

const MARKER: &[u8] = b"RLG327";
/// The length of a marker's ending, such as `-S2017`.
const TERM_LENGTH: usize = 6;
const VERSION: u32 = 0;
const FIELD_LENGTH: usize = size_of::<u32>();
const ROOM_LENGTH: usize = 4;
pub const POSITION_LENGTH: usize = 2;
const IN_FILE_ORDER: [List; 3] = [List::Rooms, List::Up, List::Down];

/// Everything as stored, with nothing repaired, and where in the file it is.
#[derive(Clone, Debug)]
pub struct FileContents {
    pub layout: Layout,
    pub stored: StoredLevel,
    /// Where the grid starts. The PC's position, if the layout has one, comes just before it.
    pub grid_offset: usize,
    pub spans: Vec<Span>,
    pub faults: Vec<Fault>,
}

impl FileContents {
    /// Finds the faults of the file's structure. Those of its level are left to `check`.
    pub fn read(bytes: &[u8], header: &Header, layout: Layout) -> Result<Self, Rejection> {
        let you_length = if layout.stores_you() { POSITION_LENGTH } else { 0 };
        let you = take(bytes, header.end, you_length, "PC's position")?;
        let grid_offset = header.end + you_length;
        let grid = take(bytes, grid_offset, layout.grid_length(), "hardness grid")?;
        let (spans, fit) = locate_lists(bytes, grid_offset + grid.len(), layout, header)?;

        let mut faults = header.faults(bytes.len(), matches!(fit, Fit::CutShort));
        if let Fit::Faulty(fault) = fit {
            faults.push(fault);
        }
        let entries = |list| {
            spans.iter().filter(move |span| span.list == list).flat_map(|span| span.entries(bytes))
        };
        let position = |bytes: &[u8]| Pos::new(bytes[0].into(), bytes[1].into());
        let stored = StoredLevel {
            hardness: hardness(grid, layout),
            rooms: entries(List::Rooms).map(|entry| layout.room(entry)).collect(),
            you: layout.stores_you().then(|| position(you)),
            up: entries(List::Up).map(position).collect(),
            down: entries(List::Down).map(position).collect(),
        };
        Ok(Self { layout, stored, grid_offset, spans, faults })
    }
}

/// The stored cells, and bedrock where the layout only implies a border.
fn hardness(grid: &[u8], layout: Layout) -> Grid<u8> {
    let (width, height) = layout.size();
    let mut hardness = Grid::filled(width, height, BEDROCK);
    for (pos, &byte) in layout.stored_area().cells().zip(grid) {
        hardness[pos] = byte;
    }
    hardness
}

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
            return Err(RejectionKind::UnknownVersion(version).at(version_offset));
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
            faults.push(FaultKind::LittleEndianSize.at(size_offset));
        }
        if is_cut_short {
            faults.push(FaultKind::CutShort { stated, length }.at(length));
        } else if stated != length {
            faults.push(FaultKind::WrongSize { stated, length }.at(size_offset));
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
pub fn with_header(term: &[u8], body: &[u8]) -> Vec<u8> {
    let size = MARKER.len() + term.len() + 2 * FIELD_LENGTH + body.len();
    [MARKER, term, &VERSION.to_be_bytes(), &(size as u32).to_be_bytes(), body].concat()
}

/// The `length` bytes at `offset`, which hold the named `part` of the file.
fn take<'a>(
    bytes: &'a [u8],
    offset: usize,
    length: usize,
    part: &'static str,
) -> Result<&'a [u8], Rejection> {
    let end = offset + length;
    let ends_early =
        || RejectionKind::EndsEarly { part, missing: end - bytes.len() }.at(bytes.len());
    bytes.get(offset..end).ok_or_else(ends_early)
}

fn field(bytes: &[u8], offset: usize, part: &'static str) -> Result<[u8; FIELD_LENGTH], Rejection> {
    take(bytes, offset, FIELD_LENGTH, part).map(|field| std::array::from_fn(|at| field[at]))
}

/// The layouts that the marker allows, and its length.
fn marker(bytes: &[u8]) -> Result<(&'static [Layout], usize), Rejection> {
    if bytes.is_empty() {
        return Err(RejectionKind::Empty.at(0));
    }
    if !bytes.starts_with(MARKER) {
        return Err(RejectionKind::NoMarker.at(0));
    }
    if bytes.get(MARKER.len()) == Some(&b' ') {
        return Err(RejectionKind::Text.at(MARKER.len()));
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
        _ => {
            return Err(
                RejectionKind::UnknownTerm(term.escape_ascii().to_string()).at(MARKER.len())
            );
        }
    };
    Ok((layouts, MARKER.len() + term.len()))
}

/// Whether `term` names a spring or a fall from 2019 on, as `S2021` does.
fn is_2019_or_later(term: &[u8]) -> bool {
    let [b'S' | b'F', year @ ..] = term else { return false };
    year.len() == 4 && year.iter().all(u8::is_ascii_digit) && year >= b"2019".as_slice()
}

/// How well the lists fill the rest of the file.
enum Fit {
    Exact,
    /// They would have filled a file of the size that the header states.
    CutShort,
    Faulty(Fault),
}

/// Where the lists from `start` on are, in the order of the file.
fn locate_lists(
    bytes: &[u8],
    start: usize,
    layout: Layout,
    header: &Header,
) -> Result<(Vec<Span>, Fit), Rejection> {
    match layout.count_length() {
        Some(count_length) => CountedLists { bytes, start, count_length }.locate(header),
        None => Ok(locate_uncounted(bytes.len(), start, header)),
    }
}

/// Where a list's entries are, or would be if the file were long enough.
#[derive(Clone, Debug)]
pub struct Span {
    pub list: List,
    start: usize,
    count: usize,
}

impl Span {
    fn entry_length(&self) -> usize {
        if self.list == List::Rooms { ROOM_LENGTH } else { POSITION_LENGTH }
    }

    pub fn offset_of(&self, index: usize) -> usize {
        self.start + index * self.entry_length()
    }

    fn end(&self) -> usize {
        self.offset_of(self.count)
    }

    /// Those entries that the file holds in full.
    pub fn entries<'a>(&self, bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        bytes[self.start..].chunks_exact(self.entry_length()).take(self.count)
    }
}

fn locate_uncounted(length: usize, start: usize, header: &Header) -> (Vec<Span>, Fit) {
    let rooms = Span { list: List::Rooms, start, count: (length - start) / ROOM_LENGTH };
    let fit = if header.uncut_size(length).is_some_and(|size| (size - start) % ROOM_LENGTH == 0) {
        Fit::CutShort
    } else if rooms.end() < length {
        Fit::Faulty(FaultKind::PartOfRoom(length - rooms.end()).at(rooms.end()))
    } else {
        Fit::Exact
    };
    (vec![rooms], fit)
}

/// The end of a file whose lists each start with a count.
struct CountedLists<'a> {
    bytes: &'a [u8],
    start: usize,
    count_length: usize,
}

impl CountedLists<'_> {
    fn locate(&self, header: &Header) -> Result<(Vec<Span>, Fit), Rejection> {
        let length = self.bytes.len();
        let spans = self.follow_counts(big_endian, None);
        let end = spans.last().map_or(self.start, Span::end);
        let uncounted = IN_FILE_ORDER.get(spans.len());
        if self.fill_the_file(&spans) {
            return Ok((spans, Fit::Exact));
        }
        let fit = if header.uncut_size(length).is_some_and(|size| end <= size)
            && (end > length || uncounted.is_some())
        {
            Fit::CutShort
        } else if let Some((spans, flaw)) = self.known_mistake(&spans) {
            return Ok((spans, Fit::Faulty(flaw.at(self.start))));
        } else if let Some(overlong) = spans.last().filter(|_| end > length) {
            return Err(self.refuse(overlong));
        } else if let Some(&list) = uncounted {
            Fit::Faulty(FaultKind::NoCount(list).at(end))
        } else {
            Fit::Faulty(FaultKind::LeftOver(length - end).at(end))
        };
        Ok((spans, fit))
    }

    /// Reads each count and skips its list, as far as the file goes. `rooms` replaces the first
    /// count.
    fn follow_counts(&self, decode: fn(&[u8]) -> usize, mut rooms: Option<usize>) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for list in IN_FILE_ORDER {
            let offset = spans.last().map_or(self.start, Span::end);
            let start = offset + self.count_length;
            let Some(count) = self.bytes.get(offset..start) else { break };
            spans.push(Span { list, start, count: rooms.take().unwrap_or(decode(count)) });
        }
        spans
    }

    fn fill_the_file(&self, spans: &[Span]) -> bool {
        matches!(spans, [_, _, last] if last.end() == self.bytes.len())
    }

    /// Two common mistakes in writing the counts can be undone. Either is accepted only if the
    /// lists then end exactly on the file's last byte.
    fn known_mistake(&self, stated: &[Span]) -> Option<(Vec<Span>, FaultKind)> {
        let swapped = self.follow_counts(little_endian, None);
        if self.fill_the_file(&swapped) {
            return Some((swapped, FaultKind::LittleEndianCounts));
        }
        let (stated, wrap) = (stated.first()?.count, 1 << (8 * self.count_length));
        let rooms = self.fitting_room_counts().find(|rooms| rooms % wrap == stated)?;
        Some((
            self.follow_counts(big_endian, Some(rooms)),
            FaultKind::WrappedCount { stated, rooms },
        ))
    }

    /// The numbers of rooms after which the stairs would end exactly where the file does.
    fn fitting_room_counts(&self) -> impl Iterator<Item = usize> {
        let most = (self.bytes.len() - self.start) / ROOM_LENGTH;
        (0..=most).filter(|&rooms| self.fill_the_file(&self.follow_counts(big_endian, Some(rooms))))
    }

    fn refuse(&self, overlong: &Span) -> Rejection {
        let cause = RejectionKind::CountTooLarge {
            list: overlong.list,
            stated: overlong.count,
            missing: overlong.end() - self.bytes.len(),
            fitting_rooms: self.fitting_room_counts().next(),
        };
        cause.at(overlong.start - self.count_length)
    }
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| (number << 8) | usize::from(byte))
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rfold(0, |number, &byte| (number << 8) | usize::from(byte))
}
