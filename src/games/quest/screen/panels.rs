//! What a big window shows beside and below the level.

use super::menu::key_label;
use super::menus::slot_name;
use super::{describe, foes, ground};
use crate::games::quest::items::{Item, Slot, pocket_key};
use crate::games::quest::rules::View;
use crate::text;
use crate::ui::card::Line;
use crate::ui::panels::Panel;
use crate::ui::walk::{self, PANE};

/// Where the remarks on an object start. A panel needs twice this width to show them.
const REMARKS_COLUMN: usize = 34;

/// The most useful come first, as a window may not have room for all.
pub fn panels<'a>(view: &'a View) -> Vec<Panel<'a>> {
    let mut panels = vec![equipment(view), pack(view), monsters(view)];
    let map = view.cells.map;
    if map.width() > PANE.width || map.height() > PANE.height {
        panels.push(walk::map_panel(view));
    }
    panels.push(objects(view));
    panels
}

/// A slot or a pocket, with what is in it.
fn holder(key: Line, item: Option<Item>, width: usize, view: &View) -> Vec<Line> {
    let Some(item) = item else { return vec![key] };
    let label = key.and(describe::object_label(&item, view));
    if width < 2 * REMARKS_COLUMN {
        return vec![label];
    }
    vec![label.padded(REMARKS_COLUMN).and(describe::summary(&item, view))]
}

fn equipment<'a>(view: &'a View) -> Panel<'a> {
    let totals = describe::stats(view);
    let rows = (Slot::ALL.len() + totals.len()) as i16;
    Panel::list("Equipment", rows..=rows, move |width| {
        let slots = Slot::ALL.map(|slot| {
            let key = key_label(slot.key()).and(slot_name(slot));
            holder(key, view.hero.inventory.in_slot(slot), width, view)
        });
        slots.into_iter().chain(totals.clone().map(|line| vec![Line::plain(line)])).collect()
    })
}

fn pack<'a>(view: &'a View) -> Panel<'a> {
    let inventory = &view.hero.inventory;
    let rows = inventory.pockets() as i16;
    Panel::list("Pack", rows..=rows, move |width| {
        let line = |pocket| {
            holder(key_label(pocket_key(pocket)), inventory.in_pocket(pocket), width, view)
        };
        (0..inventory.pockets()).map(line).collect()
    })
}

/// Each monster, how a duel with it would go, and what it can do. A crowd gets one line each.
fn monsters<'a>(view: &'a View) -> Panel<'a> {
    const MOST_IN_FULL: usize = 4;
    Panel::list("Monsters in view", 3..=14, move |width| {
        let mut entries = Vec::new();
        for foe in &view.foes {
            let mut lines = vec![foes::line(foe)];
            if view.foes.len() <= MOST_IN_FULL && width >= REMARKS_COLUMN {
                let prospects = text::wrap(&foes::prospects(foe, view), width - 2);
                lines.extend(prospects.iter().map(|line| Line::plain(format!("  {line}"))));
            }
            entries.push(lines);
        }
        entries
    })
}

fn objects<'a>(view: &'a View) -> Panel<'a> {
    Panel::list("Objects", 3..=12, move |_| {
        let objects = ground::known_objects(view).into_iter();
        objects.map(|object| vec![ground::placed_line(object, view)]).collect()
    })
}
