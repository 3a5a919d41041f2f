//! Chooses between layouts that share a marker.
//!
//! The length would be enough to rule some out if every file were whole, but a lost or stray byte
//! changes it. Rooms that all lie on open cells are far stronger evidence, so they come first.

use super::check;
use super::fault::{Rejection, RejectionKind};
use super::layout::{Layout, SIZE_LIMIT};
use super::read::{FileContents, Header};
use crate::dungeon::BEDROCK;

/// The contents in the likeliest layout, and another layout if it is just as likely.
pub fn best_reading(bytes: &[u8]) -> Result<(FileContents, Option<Layout>), Rejection> {
    if bytes.len() > SIZE_LIMIT {
        return Err(RejectionKind::TooLarge.at(SIZE_LIMIT));
    }
    let header = Header::parse(bytes)?;
    let read = |&layout: &Layout| {
        let reading = FileContents::read(bytes, &header, layout).map(with_faults_of_level);
        (Mismatch::of(&reading, suits_shape(layout, bytes, &header)), layout, reading)
    };
    let mut readings: Vec<_> = header.layouts.iter().map(read).collect();
    readings.sort_by_key(|&(mismatch, ..)| mismatch);
    let (least, _, reading) = readings.remove(0);
    let tied =
        readings.iter().find(|&&(mismatch, ..)| mismatch == least).map(|&(_, layout, _)| layout);
    Ok((reading?, tied))
}

fn with_faults_of_level(mut contents: FileContents) -> FileContents {
    contents.faults.extend(check::faults(&contents));
    contents.faults.sort_by_key(|fault| fault.offset);
    contents
}

/// The evidence against one layout. Earlier fields count for more when two are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mismatch {
    is_faulty: bool,
    rooms_do_not_confirm: bool,
    has_wrong_shape: bool,
    faulty_rooms: usize,
}

impl Mismatch {
    fn of(reading: &Result<FileContents, Rejection>, suits_shape: bool) -> Self {
        let contents = reading.as_ref().ok();
        let rooms = contents.map_or(0, |contents| contents.stored.rooms.len());
        let faulty_rooms =
            contents.map_or(0, |contents| check::room_flaws(&contents.stored).flatten().count());
        Self {
            is_faulty: contents.is_none_or(|contents| !contents.faults.is_empty()),
            rooms_do_not_confirm: rooms == 0 || faulty_rooms > 0,
            has_wrong_shape: !suits_shape,
            faulty_rooms,
        }
    }
}

/// Whether the file looks like `layout` from its length and its first row alone.
fn suits_shape(layout: Layout, bytes: &[u8], header: &Header) -> bool {
    let length = header.uncut_size(bytes.len()).unwrap_or(bytes.len());
    let omits_border = || {
        let (width, _) = Layout::F2016.size();
        let starts_with_border =
            bytes[header.end..].iter().take(width as usize).all(|&hardness| hardness == BEDROCK);
        let is_too_short_for_border = length < header.end + Layout::F2016.grid_length();
        !starts_with_border && (length % 4 == 0 || is_too_short_for_border)
    };
    match layout {
        Layout::S2016 => omits_border(),
        Layout::F2016 | Layout::F2017 => !omits_border(),
        Layout::S2019Draft => length % 2 == 1,
        Layout::S2019 => length % 2 == 0,
        Layout::S2017 | Layout::S2018 | Layout::F2018 => true,
    }
}
