//! Finds the lists of rooms and stairs that follow the grid.

use super::fault::{Cause, Fault, Flaw, Rejection};
use super::header::Header;
use super::layout::{Layout, List};

const ROOM_LENGTH: usize = 4;
pub const POSITION_LENGTH: usize = 2;
const IN_FILE_ORDER: [List; 3] = [List::Rooms, List::Up, List::Down];

/// How well the lists fill the rest of the file.
pub enum Fit {
    Exact,
    /// They would have filled a file of the size that the header states.
    CutShort,
    Faulty(Fault),
}

/// Where the lists from `start` on are, in the order of the file.
pub fn locate(
    bytes: &[u8],
    start: usize,
    layout: Layout,
    header: &Header,
) -> Result<(Vec<Span>, Fit), Rejection> {
    match layout.count_length() {
        Some(count_length) => Counted { bytes, start, count_length }.locate(header),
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
        Fit::Faulty(Flaw::PartOfRoom(length - rooms.end()).at(rooms.end()))
    } else {
        Fit::Exact
    };
    (vec![rooms], fit)
}

/// The end of a file whose lists each start with a count.
struct Counted<'a> {
    bytes: &'a [u8],
    start: usize,
    count_length: usize,
}

impl Counted<'_> {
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
            Fit::Faulty(Flaw::NoCount(list).at(end))
        } else {
            Fit::Faulty(Flaw::LeftOver(length - end).at(end))
        };
        Ok((spans, fit))
    }

    /// Walks from count to count as far as the file goes. `rooms` overrules the first count.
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

    /// Two slips leave the true counts recoverable. Landing on the last byte confirms either.
    fn known_mistake(&self, stated: &[Span]) -> Option<(Vec<Span>, Flaw)> {
        let swapped = self.follow_counts(little_endian, None);
        if self.fill_the_file(&swapped) {
            return Some((swapped, Flaw::LittleEndianCounts));
        }
        let (stated, wrap) = (stated.first()?.count, 1 << (8 * self.count_length));
        let rooms = self.fitting_room_counts().find(|rooms| rooms % wrap == stated)?;
        Some((self.follow_counts(big_endian, Some(rooms)), Flaw::WrappedCount { stated, rooms }))
    }

    /// The numbers of rooms after which the stairs would end exactly where the file does.
    fn fitting_room_counts(&self) -> impl Iterator<Item = usize> {
        let most = (self.bytes.len() - self.start) / ROOM_LENGTH;
        (0..=most).filter(|&rooms| self.fill_the_file(&self.follow_counts(big_endian, Some(rooms))))
    }

    fn refuse(&self, overlong: &Span) -> Rejection {
        let cause = Cause::CountTooLarge {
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
