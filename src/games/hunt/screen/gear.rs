//! Using gear, and the rules in force in this cave: its oddities, your gear and the beasts.

use super::{chart, narrator};
use crate::games::hunt::gear::Gear;
use crate::games::hunt::rules::{Action, Hunt, View};
use crate::io::key::Input;
use crate::text;
use crate::ui::card::Line;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::page::Page;
use crate::ui::panels::Panel;
use crate::ui::screen::Context;
use crate::ui::status::KeyRow;
use crate::ui::walk::Camera;
use crate::ui::words::ALL_MOVES;

/// The boots are for fights and the pebble for between them, so one key serves both.
pub fn use_gear(view: &View, cx: &Context) -> Reply<Hunt> {
    let is_fight = view.fight().is_some();
    let why_not = if is_fight && view.can_use(Gear::Boots) {
        return Reply::open(Leap);
    } else if !view.pebble_targets().is_empty() {
        return Reply::open(Pebble);
    } else if view.kit.has(Gear::Boots) && (is_fight || !view.kit.has(Gear::Pebble)) {
        "The boots leap only among beasts, and once in a room, even if you come back."
    } else if view.kit.has(Gear::Pebble) {
        "The pebble tries one new room next door, once in each cave."
    } else {
        "You have no boots or pebble to use. {rules} tells what your gear does."
    };
    Reply::Say(cx.fill(why_not))
}

/// The key row's entry for whatever the gear key would do now.
pub fn key(view: &View) -> Option<&'static str> {
    match view.fight() {
        _ if !view.claims().is_empty() => Some("{gear} open the cache"),
        Some(_) if view.can_use(Gear::Boots) => Some("{gear} leap"),
        _ if !view.pebble_targets().is_empty() => Some("{gear} pebble"),
        _ => None,
    }
}

struct Leap;

impl Mode<Hunt> for Leap {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, cx: &mut Context) -> Reply<Hunt> {
        let command = cx.command(input);
        let Some(Command::Move(dir)) = command else { return Reply::Close };
        Reply::Act(Action::Leap(dir))
    }

    fn caption(&self, view: &View, _: &Camera, _: &Context) -> Caption {
        let keys = format!("{ALL_MOVES} leap  {{cancel}} stay");
        Caption::new("Leap two cells which way?", keys).with_note(narrator::beast_rules(view))
    }
}

struct Pebble;

impl Mode<Hunt> for Pebble {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        let command = cx.command(input);
        let Some(Command::Move(dir)) = command else { return Reply::Close };
        let room =
            view.chart.exit(view.here(), dir).filter(|&room| view.pebble_targets().contains(room));
        room.map_or(Reply::Stay, |room| Reply::Act(Action::Pebble(room)))
    }

    fn caption(&self, view: &View, _: &Camera, _: &Context) -> Caption {
        let prompt = "Throw the pebble down which tunnel? You will hear whether it finds a pit.";
        let mut row = KeyRow::default();
        chart::add_exits(&mut row, view, view.here(), view.pebble_targets());
        row.add("{cancel} keep it");
        Caption::new(prompt, row.finish())
    }
}

/// This cave's oddities, your gear and the prize, each with its rule.
fn rules_in_force(view: &View) -> Vec<String> {
    let mut lines = vec![
        "Two pits, two bat colonies and the Wumpus start apart. Woken, he may join one.".into(),
    ];
    if view.rules.bats_spill_oil {
        lines.push("Being snatched by bats spills oil.".into());
    }
    for oddity in view.notes.oddities().iter() {
        lines.push(format!("{}: {}", oddity.name(), oddity.rule()));
    }
    for gear in view.kit.iter() {
        let used = if view.can_use(gear) { "" } else { " (used)" };
        lines.push(format!("Your {}{used}: {}", gear.name(), gear.rule()));
    }
    if let Some(prize) = view.prize() {
        lines.push(format!("In a cache, the {}: {}", prize.name(), prize.rule()));
    }
    lines
}

pub fn page(view: &View, keymap: &Keymap) -> Page {
    let mut lines = rules_in_force(view);
    if view.rules.features().has_beasts {
        lines.push(String::new());
        lines.extend(keymap.fill(FIGHTS).lines().map(str::to_owned));
        lines.extend(view.rules.fights.species().map(narrator::beast_rule));
    }
    Page::new(format!("Cave {} of the {} hunt", view.cave_number, view.rules.rank.name()), lines)
}

const FIGHTS: &str = "\
You are hurt only if you end a move on a marked cell: a ! or a highlighted one.
A beast that you kill or shove does not strike. Then they all move, and mark anew.
Step onto a beast to stab it; with no arrow in hand you shove, and swap places.
A stab takes its cell, which another may mark: part a pair along a wall or pillar.
Nearest first, each takes its straightest step to you. {run} previews any move.
A shot ({aim}) kills any beast and costs the others their turn, but wakes the Wumpus.
Beasts keep to their room. To shoot past them, stand in the tunnel's doorway.
Two cells into a tunnel you are out, and those that live go back to their lairs.
";

pub fn panel<'a>(view: &'a View) -> Panel<'a> {
    Panel::list("This cave", 6..=12, |width| {
        let wrapped =
            |rule: &String| text::wrap(rule, width).into_iter().map(Line::plain).collect();
        rules_in_force(view).iter().map(wrapped).collect()
    })
}

/// Why the rules refused to use this gear.
pub fn why_unusable(gear: Gear) -> &'static str {
    match gear {
        Gear::Boots => "A leap takes the boots, and they serve once a room.",
        Gear::Pebble => "The pebble serves once a cave, for a new room next door.",
        _ => "That cannot be used now.",
    }
}
