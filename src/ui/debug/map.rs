//! Draws a level as it stood at one moment, with nothing hidden.

use crate::events::Actor;
use crate::events::trace::{Figure, Moment, Name};
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use crate::ui::walk::Camera;

/// For the actor that is being looked at.
pub const HIGHLIGHT: Style = Style::of(Colour::Magenta).reverse();
/// For the cells that it came from, or means to go through.
const WAY: Style = Style::of(Colour::Green).reverse();

pub fn draw(moment: &Moment, camera: &Camera, frame: &mut Frame) {
    let Some(tiles) = &moment.tiles else { return };
    for cell in camera.area().cells() {
        if let Some(tile) = tiles.get(cell) {
            put(cell, tile.glyph(), Style::PLAIN, camera, frame);
        }
    }
    for &(place, glyph) in &moment.things {
        if let Some(cell) = place.cell() {
            put(cell, glyph, Style::BOLD, camera, frame);
        }
    }
    // You are the first figure, so a monster that has killed you hides you.
    for figure in &moment.figures {
        let style = if figure.actor == Actor::You { Style::BOLD } else { Style::of(Colour::Red) };
        if let Some(cell) = figure.place.cell() {
            put(cell, figure.name.glyph(), style, camera, frame);
        }
    }
}

/// The level just after an appointment. `who` is the actor as it stood just before.
pub fn draw_step(then: &Moment, who: &Figure, camera: &Camera, frame: &mut Frame) {
    draw(then, camera, frame);
    // After stairs or bats, where you came from is on another level or far away.
    if who.actor != Actor::You {
        draw_way(who.place.cell().as_slice(), then, camera, frame);
    }
    // One that died on its own turn is shown where it began it.
    let actor = then.named(who.name).unwrap_or(who);
    highlight(actor, camera, frame);
    frame.cursor = None;
}

/// Marks the cells of a way, apart from the one that you stand on.
pub fn draw_way(way: &[Pos], moment: &Moment, camera: &Camera, frame: &mut Frame) {
    let you = moment.cell_of(Name::You);
    for &cell in way.iter().filter(|&&cell| Some(cell) != you) {
        if let Some(at) = camera.on_screen(cell) {
            frame.restyle(at, |_| WAY);
        }
    }
}

pub fn highlight(figure: &Figure, camera: &Camera, frame: &mut Frame) {
    if let Some(cell) = figure.place.cell() {
        put(cell, figure.name.glyph(), HIGHLIGHT, camera, frame);
    }
}

fn put(cell: Pos, glyph: char, style: Style, camera: &Camera, frame: &mut Frame) {
    if let Some(at) = camera.on_screen(cell) {
        frame.put(at, glyph, style);
    }
}
