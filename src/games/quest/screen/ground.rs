//! The menus of what lies on the ground: all that you know of, a pile, and a shrine or the rack.

use super::menu::{Entry, Menu};
use super::{choices, describe, hints};
use crate::games::quest::rules::{Action, Event, GroundItem, Quest, View};
use crate::travel::route::Goal;
use crate::ui::card::Line;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;

/// The objects that you know of. Those in sight come first, and then the nearest.
pub fn known_objects<'a>(view: &View<'a>) -> Vec<&'a GroundItem> {
    let (mut objects, you) = (Vec::from_iter(view.objects), view.cells.you);
    objects.sort_by_key(|object| (!view.cells.is_lit(object.pos), object.pos.steps_to(you)));
    objects
}

/// The way to an object, and then what it is.
pub fn placed_line(object: &GroundItem, view: &View) -> Line {
    let place = Line::plain(describe::short_offset(view.cells.you, object.pos));
    place.padded(8).and(describe::ground_line(object, view))
}

/// The menu of objects to travel to.
pub fn list_objects(view: &View) -> Reply<Quest> {
    let objects = known_objects(view);
    if objects.is_empty() {
        return Reply::Say("You know of no object on this level.".into());
    }
    let choice =
        |object: &GroundItem| (placed_line(object, view), Reply::Travel(Goal::Cell(object.pos)));
    let question = "Travel to which object? Those in sight come first.";
    Reply::open(lettered(question, "travel there", objects.into_iter().map(choice)))
}

/// The wares that the key for picking up offers: those of the nearest shrine or rack that you know
/// of, unless there is something else to pick up here.
pub fn wares_on_offer<'a>(view: &View<'a>) -> Vec<&'a GroundItem> {
    let you = view.cells.you;
    let nearest = view.wares().min_by_key(|(ware, _)| ware.pos.steps_to(you));
    let Some((nearest, price)) = nearest else { return Vec::new() };
    if view.objects_at(you).any(|object| object.price().is_none()) {
        return Vec::new();
    }
    let is_of_the_same_kind = |&(_, other): &(&GroundItem, u32)| (other == 0) == (price == 0);
    let wares = view.wares().filter(is_of_the_same_kind).map(|(ware, _)| ware);
    // The rack is offered only while it is in sight.
    if price == 0 && !view.cells.is_lit(nearest.pos) { Vec::new() } else { wares.collect() }
}

pub fn knows_a_shrine(view: &View) -> bool {
    view.wares().any(|(_, price)| price > 0)
}

pub fn is_the_rack(wares: &[&GroundItem]) -> bool {
    wares.first().is_some_and(|ware| ware.price() == Some(0))
}

/// Whoever takes a weapon from the rack wants it in hand, so this follows by itself.
pub fn wield_from_the_rack(events: &[Event], view: &View) -> Option<Action> {
    match *events {
        [Event::Bought { price: 0, .. }, Event::PickedUp(item, Some(pocket)), ..] => {
            let slot = choices::best_slot(item, view)?;
            hints::fits_an_empty_slot(item, view).then_some(Action::Wear(pocket, slot))
        }
        _ => None,
    }
}

/// Offers the wares. Picking one walks to it, and the screen takes it on arrival.
pub fn offer(wares: &[&GroundItem], view: &View) -> Reply<Quest> {
    let gold = view.hero.gold;
    let choice = |ware: &&GroundItem| {
        let reply = match (ware.price(), view.ware_underfoot()) {
            (Some(price), _) if price > gold => {
                Reply::Say(format!("That costs {price} gold, and you have {gold}."))
            }
            (_, Some(nth)) if ware.pos == view.cells.you => Reply::Act(Action::Take(nth)),
            _ => Reply::Travel(Goal::Cell(ware.pos)),
        };
        (describe::ground_line(ware, view), reply)
    };
    let mut menu = if is_the_rack(wares) {
        lettered("Take which weapon? You may have only one.", "take it", wares.iter().map(choice))
    } else {
        let question = format!("Buy which? The shrine sells only one, and you have {gold} gold.");
        lettered(&question, "buy it", wares.iter().map(choice))
    };
    for sentence in wares.iter().filter_map(|ware| describe::how_it_fights(&ware.item, view)) {
        if menu.notes.iter().all(|note| note.text() != sentence) {
            menu.notes.push(Line::plain(sentence));
        }
    }
    let plan = view.rules.levels[view.rules.level_index(view.depth)];
    if !is_the_rack(wares) && wares.len() < plan.features.wares.into() {
        menu.notes.push(Line::plain("It may have more, which you have yet to see."));
    }
    if !menu.notes.is_empty() {
        menu.notes.insert(0, Line::default());
    }
    Reply::open(menu)
}

/// Picks up what is here. A pile offers a choice, except in the course, whose keys act at once.
pub fn pick_up(view: &View) -> Reply<Quest> {
    let pile = Vec::from_iter(view.objects_at(view.cells.you));
    if pile.len() < 2 || view.rules.is_course {
        return Reply::Act(Action::PickUp);
    }
    let choice = |(nth, object): (usize, &GroundItem)| {
        (describe::ground_line(object, view), Reply::Act(Action::Take(nth)))
    };
    let mut menu = lettered("Pick up what?", "pick up", pile.into_iter().enumerate().map(choice));
    menu.commands.push((Command::PickUp, Reply::Act(Action::PickUp)));
    menu.keys += "  {pick-up} pick up all";
    Reply::open(menu)
}

/// A menu whose entries have the keys `a` to `z`, as far as those go.
fn lettered(
    question: &str,
    verb: &str,
    choices: impl Iterator<Item = (Line, Reply<Quest>)>,
) -> Menu {
    let (mut letters, mut entries) = ('a'..='z', Vec::new());
    for (line, reply) in choices {
        entries.push(Entry { key: letters.next(), line, reply });
    }
    let keys = match entries.iter().rev().find_map(|entry| entry.key) {
        Some(last @ 'b'..) => format!("a-{last} {verb}"),
        _ => format!("a {verb}"),
    };
    Menu { question: question.into(), entries, keys, ..Menu::default() }
}
