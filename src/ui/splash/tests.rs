//! The promises that every splash makes to the screen around it.

use super::*;
use crate::io::frame::{Cell, ROWS};

const ALL: [Splash; 13] = [
    TITLE,
    CAVE,
    WHOMPED,
    EATEN,
    PIT,
    OWN_ARROW,
    SLAIN,
    LAST_ONE_ALIVE,
    HUNT_WON,
    SHORT_HUNT_WON,
    LAST_ARROW,
    LAMP_OUT,
    TRIUMPH,
];

fn picture(splash: Splash, tick: u16) -> Frame {
    let mut frame = Frame::default();
    splash.draw(tick, &mut frame);
    frame
}

fn film(splash: Splash) -> Vec<Frame> {
    (0..=splash.length()).map(|tick| picture(splash, tick)).collect()
}

#[test]
fn each_stays_in_its_rows() {
    let openings = [(TITLE, 12), (TITLE.down_to(7), 7), (CAVE, 5)];
    for (splash, last_row) in ALL.map(|splash| (splash, 18)).into_iter().chain(openings) {
        let allowed = 1..=last_row;
        for frame in film(splash) {
            for y in (0..ROWS).filter(|y| !allowed.contains(y)) {
                assert!(frame.row(y).iter().all(|&cell| cell == Cell::BLANK), "{splash:?}, {y}");
            }
        }
    }
}

/// A frame turns what it cannot show into `?`, so the art has none of its own.
#[test]
fn each_is_printable_ascii() {
    for splash in ALL {
        for text in film(splash).iter().map(Frame::to_string) {
            assert!(text.is_ascii() && !text.contains('?'), "{splash:?}\n{text}");
        }
    }
}

#[test]
fn each_plays_for_one_and_a_half_to_three_seconds() {
    for splash in ALL {
        let time = FRAME_TIME * splash.length().into();
        assert!((1500..=3000).contains(&time.as_millis()), "{splash:?} takes {time:?}");
    }
}

#[test]
fn each_keeps_moving() {
    for splash in ALL {
        for stretch in film(splash).windows(8) {
            assert!(stretch.iter().any(|frame| *frame != stretch[0]), "{splash:?} stalls");
        }
    }
}

#[test]
fn each_holds_still_once_it_is_over() {
    for splash in ALL {
        for tick in [splash.length() + 1, 1000, u16::MAX] {
            assert!(picture(splash, tick) == picture(splash, splash.length()), "{splash:?}");
        }
    }
}

#[test]
fn final_pictures_differ_even_without_colour() {
    let finals = ALL.map(|splash| picture(splash, splash.length()).to_string());
    for (index, text) in finals.iter().enumerate() {
        assert!(!finals[..index].contains(text), "{:?}", ALL[index]);
    }
}
