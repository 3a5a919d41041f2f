//! The hunt's own sentences: what a turn brought, what each cave holds, and why a move was refused.

use super::{gear, tips};
use crate::cave::HazardEvent;
use crate::game;
use crate::games::hunt::beasts;
use crate::games::hunt::classic;
use crate::games::hunt::rules::{Event, Hunt, Refusal, View};
use crate::text;
use crate::travel::route::Stop;
use crate::ui::screen::Context;
use crate::ui::tips::Tip;
use crate::ui::words;

/// The words that differ between the classic hunt and a ranked one.
pub struct Wording {
    pub greeting: fn(&View) -> String,
    /// What is new in the cave with this number, if anything is.
    pub cave_news: fn(u32) -> Option<String>,
    /// The most urgent come first.
    pub tips: &'static [Tip<Hunt>],
    /// What an enemy would do to you after a risky move.
    pub would_hurt: &'static str,
    /// The verb for a prediction of the enemies' moves, which shows how sure it is.
    pub would: &'static str,
    /// Ends the aiming prompt when the shot is not certain, unless he would follow its noise.
    pub may_miss: &'static str,
}

const RANKED_WORDING: Wording = Wording {
    greeting,
    cave_news: |_| None,
    tips: tips::RANKED_TIPS,
    would_hurt: "would hit you",
    would: "would",
    may_miss: ". If it misses, it wakes him and burns oil.",
};

pub fn wording(view: &View) -> &'static Wording {
    if view.rules.is_classic() { &classic::screen::WORDING } else { &RANKED_WORDING }
}

fn greeting(view: &View) -> String {
    let hearts = text::count(view.rules.hearts.into(), "heart");
    let wumpuses = view.rules.wumpuses;
    format!("You are the @, with one arrow and {hearts}. Whomp {wumpuses} Wumpuses; never guess.")
}

/// Whether the player must see this before another key is played.
pub fn is_alarming(event: &Event) -> bool {
    use beasts::Event::{BrokePillar, Struck};
    matches!(event, Event::Fight(Struck(_) | BrokePillar(_)) | Event::Roared | Event::HeBurstIn)
}

/// Says what happened. A room's warning or a blow stays on row 0, whatever follows it.
pub fn tell(events: &[Event], view: &View, is_new_cave: bool, cx: &mut Context) {
    let is_warning = |event: &Event| {
        matches!(event, Event::Entered(_) | Event::WonRoom(_))
            && !view.notes.warnings_here().is_quiet()
    };
    let has_missed = events.iter().any(|event| matches!(event, Event::ArrowLanded { .. }));
    let line = |event: &Event| match event {
        Event::Hazard(HazardEvent::WumpusWoke { moved: Some(true) })
            if has_missed && view.rules.follows_noise =>
        {
            Some(("The Wumpus follows the noise to you!".into(), false))
        }
        _ => Some((sentence(event, view)?, is_warning(event) || is_alarming(event))),
    };
    let mut lines = Vec::from_iter(events.iter().filter_map(line));
    // A repeated sentence is said once, unless it counts the victims of a charge.
    if !events.iter().any(|event| matches!(event, Event::Fight(beasts::Event::Trampled(_)))) {
        lines.dedup();
    }
    if is_new_cave {
        lines.push((new_cave(view), false));
    }
    for (line, is_pressing) in lines {
        if is_pressing { cx.messages.stress(line) } else { cx.messages.say(line) }
    }
}

fn sentence(event: &Event, view: &View) -> Option<String> {
    match *event {
        Event::Entered(room) => Some(match view.notes.warnings_here() {
            warnings if warnings.is_quiet() => format!("Room {room}."),
            warnings => format!("Room {room}: {}!", words::series(warnings.words(), "and")),
        }),
        Event::BeastsRoused if view.is_drowned() => Some("Beasts! They drown its warnings.".into()),
        Event::BeastsRoused => Some("Beasts!".into()),
        Event::WonRoom(room) => Some(match view.notes.warnings_here() {
            warnings if warnings.is_quiet() => format!("Room {room} is yours, and quiet."),
            warnings => {
                format!("Room {room} is yours: {}!", words::series(warnings.words(), "and"))
            }
        }),
        Event::Roared => {
            Some("A hit, but he lives! His roar brings the roof down, and he is coming.".into())
        }
        Event::HeComes(room) => Some(format!("You hear him crash through room {room}!")),
        Event::HeBurstIn => {
            Some("The Wumpus bursts in, and shakes your arrow loose. You catch it!".into())
        }
        Event::PillarsFell => Some("More pillars fall.".into()),
        // The chart has shown the flight, and row 0 is needed for what came of it.
        Event::ArrowFlew(_) => None,
        Event::ArrowLanded { room, in_pit: false } => Some(format!("A miss; it lands in {room}.")),
        Event::ArrowLanded { room, in_pit: true } => Some(format!("Lost down a pit in {room}!")),
        Event::Monster(event) => classic::screen::sentence(event),
        Event::BurntOil => Some("That burns oil.".into()),
        Event::Fight(beasts::Event::BrokePillar(_)) if view.dropped_arrow.is_some() => {
            Some("He smashes the pillar, but you have no arrow.".into())
        }
        Event::Fight(what) => Some(fight_sentence(what)),
        Event::ArrowCameBack => Some("The cord brings your arrow back.".into()),
        Event::PebbleLanded { room, in_pit: true } => {
            Some(format!("No sound: room {room} has a pit!"))
        }
        Event::PebbleLanded { room, in_pit: false } => {
            Some(format!("A clatter: room {room} has no pit."))
        }
        Event::FoundCache(gear) => Some(format!("The cache holds the {}.", gear.name())),
        Event::TookGear(gear) => Some(format!("You take the {}. {}", gear.name(), gear.rule())),
        Event::WonBackHeart => Some("You win back a heart.".into()),
        Event::Hazard(ref event) => Some(words::hazard(event)),
        Event::TookStairs { down } => Some(words::event(&game::Event::TookStairs { down })),
        Event::PickedUpArrow => Some(words::event(&game::Event::PickedUpArrow)),
        // A splash screen announces this.
        Event::Whomped => None,
    }
}

fn fight_sentence(event: beasts::Event) -> String {
    match event {
        beasts::Event::Stabbed(target) => format!("You kill the {}.", target.species.name()),
        beasts::Event::Shoved(target) => format!("You shove the {}.", target.species.name()),
        beasts::Event::Shot(target) => format!("You shoot the {}.", target.species.name()),
        beasts::Event::Blocked(target, gear) => {
            format!("Your {} blocks the {}.", gear.name(), target.species.name())
        }
        beasts::Event::Struck(target) => format!("The {} hurts you!", target.species.name()),
        beasts::Event::Charged(target) => format!("The {} charges.", target.species.name()),
        beasts::Event::Trampled(target) => format!("That kills a {}.", target.species.name()),
        beasts::Event::BeastsFled => "The brazier flares, and they flee.".into(),
        beasts::Event::BrokePillar(_) => "He smashes the pillar, and is stunned. Shoot!".into(),
        beasts::Event::Wounded(_) => "The second arrow goes home! One more will end him.".into(),
        beasts::Event::GlancedOff(_) => "The arrow glances off his hide.".into(),
    }
}

/// Whether the arrow lies at the bottom of a pit, where it cannot be fetched. You always hear it fall.
pub fn is_arrow_lost(view: &View) -> bool {
    view.dropped_arrow.is_some() && view.adviser().arrow_is_in_a_pit()
}

pub const ARROW_IS_LOST: &str =
    "Your arrow is down a pit. {undo} takes the shot back, and stairs give you another.";

/// Why the rules refused an action, with commands named in braces.
pub fn refusal(refusal: &Refusal, view: &View) -> &'static str {
    match refusal {
        Refusal::NoArrow if is_arrow_lost(view) => ARROW_IS_LOST,
        Refusal::NotInDoorway => "Among beasts, you shoot down a tunnel only from its doorway.",
        Refusal::RoomNotWon => "You cannot aim down a tunnel from a den that is not yet yours.",
        Refusal::HeIsNear => "It is too late for that: he is coming to you.",
        Refusal::TooBig => "He is too big to stab or shove. Lure him into a pillar, and shoot.",
        Refusal::CannotUse(unusable) => gear::why_unusable(*unusable),
        Refusal::BadLeap => "You can leap only in a fight, to a free cell, and not over rock.",
        Refusal::MustPick => "Pick the next cave first.",
        Refusal::NotOnOffer => "That is not on offer.",
        Refusal::NoArrow => words::refusal(&game::Refusal::NoArrow),
        Refusal::BadAim => words::refusal(&game::Refusal::BadAim),
        Refusal::Walk(refusal) => words::refusal(refusal),
    }
}

/// Why automatic movement stopped, with commands named in braces.
pub fn stop(stop: Stop, view: &View) -> String {
    if let (Stop::OnlyPastBeasts, Some(den)) = (stop, view.nearest_den()) {
        return format!(
            "Fight or think: {{explore}} again goes to the den in {den}, and {{map}} shows the chart."
        );
    }
    let reason = match stop {
        Stop::NoWay if view.is_the_last_fight() => "The doorways have caved in. It is you or him.",
        Stop::NewMark => "You stop: among beasts, move by hand.",
        Stop::CertainShot => "No need to explore: a shot from this room cannot miss. {aim} aims.",
        Stop::NoWayTo(room) => {
            return format!("You know of no way to room {room}: visit a room next to it first.");
        }
        Stop::OnlyPastWarnings => {
            "Every new room lies past a warning. {map} shows the chart, {hint} gives a hint."
        }
        Stop::OnlyPastBeasts => {
            "Every new room lies past beasts or a warning. {map} shows the chart, and travels."
        }
        _ => return words::stop(stop),
    };
    reason.into()
}

fn new_cave(view: &View) -> String {
    let number = view.cave_number;
    if view.spare_oil() < 0 {
        return format!("Cave {number}. The oil cannot last for all {} now.", view.rules.wumpuses);
    }
    if !view.rules.last_fight.is_empty() && view.kills + 1 == view.rules.wumpuses {
        return format!(
            "Cave {number}. The last Wumpus sleeps here, and one arrow will only wake him."
        );
    }
    (wording(view).cave_news)(number)
        .unwrap_or_else(|| format!("Cave {number}. He is asleep somewhere."))
}
