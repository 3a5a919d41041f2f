//! Using gear, and the rules in force in this cave: its oddities, your gear and the beasts.

use super::{chart, fight, last_fight};
use crate::games::hunt::gear::Gear;
use crate::games::hunt::rules::{Action, Hunt, SCORING, View};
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
        "The boots leap only among beasts, and once in a room."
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
        _ if !view.pebble_targets().is_empty() && !view.is_the_last_fight() => {
            Some("{gear} pebble")
        }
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
        Caption::new("Leap two cells which way?", keys).with_note(fight::note(view))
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

/// This cave's par and oddities, your gear and the prize, each with its rule.
fn rules_of_the_cave(view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    // Between caves, the view is of the one that you have left.
    let is_in_a_cave = view.offers().is_empty();
    if let Some((fights, par)) = view.fights_and_par().filter(|_| is_in_a_cave) {
        lines.push(format!("Fights: {fights}. Par, the fewest that this cave needs: {par}."));
    }
    for oddity in view.notes.oddities().iter().filter(|_| is_in_a_cave) {
        lines.push(format!("{}: {}", oddity.name(), oddity.rule()));
    }
    for gear in view.kit.iter() {
        let used = if view.can_use(gear) || !is_in_a_cave { "" } else { " (used)" };
        lines.push(format!("Your {}{used}: {}", gear.name(), gear.rule()));
    }
    if let Some(prize) = view.prize().filter(|_| is_in_a_cave) {
        lines.push(format!("In a cache, the {}: {}", prize.name(), prize.rule()));
    }
    lines.push(
        "Two pits, two bat colonies and the Wumpus start apart. Woken, he may join one.".into(),
    );
    if view.rules.follows_noise {
        lines.push("A miss burns oil, and 3 times in 4 he follows the noise and eats you.".into());
    }
    if view.rules.bats_spill_oil {
        lines.push("Being snatched by bats spills oil.".into());
    }
    lines
}

pub fn page(view: &View, keymap: &Keymap) -> Page {
    let rules = view.rules;
    let mut paragraphs = vec![rules_of_the_cave(view).join("\n")];
    if rules.features().has_beasts {
        let shots = if rules.fights.shots_startle { LOUD_SHOTS } else { DROWNED_SHOTS };
        let dens = if rules.has_braziers { DENS_TO_WIN } else { DENS_TO_CROSS };
        let beasts = rules.fights.species().filter(|species| !species.is_the_wumpus());
        let beasts = text::joined(beasts.map(fight::beast_rule), "\n");
        paragraphs.extend([dens.into(), format!("{FIGHTS}\n{shots}"), beasts]);
    }
    if !rules.last_fight.is_empty() {
        paragraphs.push(format!("{LAST_FIGHT}\n{}", last_fight::HIS_MOVES));
    }
    if view.fights_and_par().is_some() {
        paragraphs.push(SCORING.into());
    }
    let heading = if view.offers().is_empty() {
        format!("Cave {} of the {} hunt", view.cave_number, rules.name())
    } else {
        format!("The {} hunt", rules.name())
    };
    Page::new(heading, keymap.fill(&paragraphs.join("\n\n")).lines())
}

const DENS_TO_WIN: &str = "\
Beasts drown their room's warnings. Step on its brazier, *, or kill them all,
and the room is yours for good. Until then you cannot shoot down its tunnels.
Two cells into a tunnel you are out, and a den that you leave is as it was.
A look from the door does not count as a fight.";

const DENS_TO_CROSS: &str = "\
Beasts keep to their room. To shoot past them, stand in the tunnel's doorway.
Two cells into a tunnel you are out, and those that live go back to their lairs.";

const FIGHTS: &str = "\
You are hurt only if you end a move on a marked cell: a ! or a highlighted one.
A beast that you kill or shove does not strike. Then they move, and mark anew.
Step onto a beast to stab it; with no arrow in hand you shove, and swap places.
A stab takes its cell, which another may mark: part a pair at a wall or pillar.
Nearest first, each takes its straightest step to you. {run} previews any move.";

const LOUD_SHOTS: &str =
    "A shot ({aim}) kills a beast and costs the rest their turn, but wakes the Wumpus.";

const DROWNED_SHOTS: &str = "\
A shot ({aim}) kills any beast, even round a pillar, and the arrow drops there.
The others still strike. The Wumpus does not hear it. {undo} takes back one move.";

const LAST_FIGHT: &str = "\
The last Wumpus takes three arrows. After the first he comes for you. A charge
into a pillar stuns him for one move, and only then does a shot hurt him.";

pub fn panel<'a>(view: &'a View) -> Panel<'a> {
    Panel::list("This cave", 6..=14, |width| {
        let wrapped =
            |rule: String| text::wrap(&rule, width).into_iter().map(Line::plain).collect();
        // The last fight's goal changes at every move, and is under the room.
        let goal = fight::goal(view).filter(|_| !view.is_the_last_fight());
        goal.into_iter().chain(rules_of_the_cave(view)).map(wrapped).collect()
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
