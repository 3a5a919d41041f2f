//! Writes a level as one term's programs expect it.

use super::header;
use super::layout::Layout;
use super::survey::Survey;
use crate::grid::Pos;
use std::str::FromStr;

/// A layout and the marker to write it under. Terms after 2019 share a layout but not a marker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    layout: Layout,
    /// What follows `RLG327` in the marker.
    term: String,
}

impl Edition {
    /// The edition of the term that brought `layout` in.
    pub fn of(layout: Layout) -> Self {
        let term = match layout {
            Layout::S2016 | Layout::F2016 | Layout::F2017 => String::new(),
            Layout::S2019Draft => format!("-{}", Layout::S2019),
            _ => format!("-{layout}"),
        };
        Self { layout, term }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The bytes of a survey that fits the layout. What the layout has no place for is left out.
    pub(super) fn encode(&self, survey: &Survey) -> Vec<u8> {
        let layout = self.layout;
        assert_eq!((survey.hardness.width(), survey.hardness.height()), layout.size());
        let position = |pos: &Pos| [pos.x as u8, pos.y as u8];
        let count = |count: usize| {
            (count as u16).to_be_bytes().into_iter().skip(2 - layout.count_length().unwrap_or(0))
        };
        let mut body = Vec::new();
        if layout.stores_you() {
            body.extend(position(&survey.you.unwrap_or_default()));
        }
        body.extend(survey.hardness.rows(layout.stored_area()).flatten());
        body.extend(count(survey.rooms.len()));
        body.extend(survey.rooms.iter().flat_map(|&room| layout.room_bytes(room)));
        if layout.stores_stairs() {
            for stairs in [&survey.up, &survey.down] {
                body.extend(count(stairs.len()));
                body.extend(stairs.iter().flat_map(position));
            }
        }
        header::put_before(self.term.as_bytes(), &body)
    }
}

/// Reads a layout's name, a later term or a whole marker, in any case and with any spaces or hyphens.
impl FromStr for Edition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |text: &str| text.to_ascii_uppercase().replace([' ', '-', '_'], "");
        let name = letters(text);
        let name = name.strip_prefix("RLG327").unwrap_or(&name);
        match Layout::ALL.into_iter().find(|it| letters(&it.to_string()) == name) {
            Some(layout) => Ok(Self::of(layout)),
            None if header::is_2019_or_later(name.as_bytes()) => {
                Ok(Self { layout: Layout::S2019, term: format!("-{name}") })
            }
            None => Err(format!(
                "the layouts are {}, or a later term such as S2025",
                Layout::ALL.map(|it| it.to_string()).join(", ")
            )),
        }
    }
}
