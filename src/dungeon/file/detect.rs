//! Chooses between layouts that share a marker.
//!
//! The length would be enough to rule some out if every file were whole, but a lost or stray byte
//! changes it. Rooms that all lie on open cells are far stronger evidence, so they come first.

use super::contents::FileContents;
use super::fault::{Cause, Rejection};
use super::header::Header;
use super::inspect;
use super::layout::{Layout, SIZE_LIMIT};
use crate::dungeon::BEDROCK;

/// The contents in the likeliest layout, and another layout if it is just as likely.
pub fn best_reading(bytes: &[u8]) -> Result<(FileContents, Option<Layout>), Rejection> {
    if bytes.len() > SIZE_LIMIT {
        return Err(Cause::TooLarge.at(SIZE_LIMIT));
    }
    let header = Header::parse(bytes)?;
    let read = |&layout: &Layout| {
        let reading = FileContents::read(bytes, &header, layout).map(with_faults_of_level);
        (Doubt::about(&reading, suits_shape(layout, bytes, &header)), layout, reading)
    };
    let mut readings: Vec<_> = header.layouts.iter().map(read).collect();
    readings.sort_by_key(|&(doubt, ..)| doubt);
    let (least, _, reading) = readings.remove(0);
    let rival = readings.iter().find(|&&(doubt, ..)| doubt == least).map(|&(_, layout, _)| layout);
    Ok((reading?, rival))
}

fn with_faults_of_level(mut contents: FileContents) -> FileContents {
    contents.faults.extend(inspect::faults(&contents));
    contents.faults.sort_by_key(|fault| fault.offset);
    contents
}

/// The evidence against a reading. The order of the fields is their rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    is_faulty: bool,
    rooms_do_not_confirm: bool,
    has_wrong_shape: bool,
    faulty_rooms: usize,
}

impl Doubt {
    fn about(reading: &Result<FileContents, Rejection>, suits_shape: bool) -> Self {
        let contents = reading.as_ref().ok();
        let rooms = contents.map_or(0, |it| it.survey.rooms.len());
        let faulty_rooms =
            contents.map_or(0, |it| inspect::room_flaws(&it.survey).flatten().count());
        Self {
            is_faulty: contents.is_none_or(|it| !it.faults.is_empty()),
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
            bytes[header.end..].iter().take(width as usize).all(|&it| it == BEDROCK);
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
