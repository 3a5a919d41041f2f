//! The sentences for what the quest's rules report. They hold names, and so are not templates.

use super::facts;
use super::names::{self, short};
use crate::course::descriptions::ObjectType;
use crate::games::quest::items::{Item, Power, pocket_key};
use crate::games::quest::rules::{QuestEvent, QuestRefusal, QuestView};
use crate::ui::keymap::Keymap;
use crate::ui::words::{self, capitalised};

pub const ONLY_WORN: &str = "Under the course's rules, objects are only worn.";

/// One turn's events, in few enough words to share the top row.
pub fn turn(events: &[QuestEvent], view: &QuestView) -> Vec<String> {
    use QuestEvent::*;
    // A blow and its kill are one sentence, and so are a swap, and all the blows that you take.
    let belong_together = |one: &QuestEvent, next: &QuestEvent| {
        matches!(
            (one, next),
            (Struck { .. }, Killed { .. })
                | (TookOff(..), Wore(..))
                | (Attacked { .. }, Attacked { .. })
        )
    };
    let mut events = events.to_vec();
    events.sort_by_key(|&it| it == Weakened);
    let sentences = events.chunk_by(belong_together).filter_map(|group| sentence(group, view));
    sentences.map(|it| capitalised(&it)).collect()
}

/// Tells of the last of a group of events.
fn sentence(group: &[QuestEvent], view: &QuestView) -> Option<String> {
    use QuestEvent::*;
    let who = |species| names::monster(view.lore.monster(species));
    let what = |item: Item| names::object(&item, view);
    Some(match *group.last()? {
        Struck { species, damage: None, .. } => format!("you miss {}.", who(species)),
        Struck { species, damage: Some(damage), .. } => {
            format!("you hit {} for {}.", who(species), short(damage))
        }
        Killed { species, .. } => format!("you kill {}.", who(species)),
        Attacked { .. } => blows_taken(group, view),
        Scorched { damage } => format!("the ball burns you for {}!", short(damage)),
        Weakened => "your health is low!".into(),
        Healed(amount) => format!("you heal {}.", short(amount)),
        PickedUp(item, Some(pocket)) => {
            format!("you take {} ({}).", what(item), pocket_key(pocket))
        }
        PickedUp(item, None) if item.is(ObjectType::Gold) => {
            format!("you take {}, and have {} gold.", what(item), view.hero.gold)
        }
        PickedUp(item, None) => {
            format!("with {} your pack holds {}.", what(item), view.hero.kit.pockets())
        }
        NoRoomFor(item) => format!("you have no room for {}.", what(item)),
        Wore(item, _) => match group[0] {
            TookOff(old, _) => format!("you swap {} for {}.", what(old), what(item)),
            _ => format!("you equip {}.", what(item)),
        },
        TookOff(item, pocket) => format!("you take off {} ({}).", what(item), pocket_key(pocket)),
        Dropped(item) => format!("you drop {}.", what(item)),
        Destroyed(item) => format!("you destroy {}.", what(item)),
        Used(item) => match item.power()? {
            Power::Draught => format!("you drink {}.", what(item)),
            Power::Meal => format!("you eat {}.", what(item)),
            Power::Blast | Power::Escape => format!("you read {}.", what(item)),
            Power::Survey => format!("you read {}, and know the level.", what(item)),
            Power::Lesson => {
                format!("you read {}: {}.", what(item), facts::lesson(&item, view).text())
            }
        },
        Fired { item, .. } if item.is(ObjectType::Wand) => "a ball bursts.".into(),
        Fired { .. } => return None,
        RanOut(item) => format!("that was the last of {}.", what(item)),
        DraughtWoreOff => "the flask wears off.".into(),
        Snatched { species, item } => format!("{} takes {}.", who(species), what(item)),
        Ruined { species, item } => format!("{} ruins {}.", who(species), what(item)),
        LetFall { item, .. } => format!("it drops {}.", what(item)),
        Arrived { down, is_new } => {
            let stale = if is_new { "" } else { " It has no new objects." };
            format!("you go {} to depth {}.{stale}", if down { "down" } else { "up" }, view.depth)
        }
        Teleported => "you are somewhere else.".into(),
        Fog { is_lifted } => format!("the fog {}.", if is_lifted { "lifts" } else { "returns" }),
    })
}

/// "the bat hits you twice for 7.", or the same in sum for several monsters.
fn blows_taken(events: &[QuestEvent], view: &QuestView) -> String {
    let (mut attackers, mut wounds) = (Vec::new(), Vec::new());
    for &event in events {
        let QuestEvent::Attacked { species, from, damage } = event else { continue };
        wounds.extend(damage);
        if !attackers.contains(&(species, from)) {
            attackers.push((species, from));
        }
    }
    let (who, hits, misses) = match attackers[..] {
        [(species, _)] => (names::monster(view.lore.monster(species)), "hits", "misses"),
        _ => (format!("{} monsters", attackers.len()), "hit", "miss"),
    };
    let total = short(wounds.iter().copied().fold(0, i64::saturating_add));
    match wounds.len() {
        0 => format!("{who} {misses}."),
        1 if attackers.len() > 1 => format!("one of {who} hits you for {total}."),
        1 => format!("{who} {hits} you for {total}."),
        2 => format!("{who} {hits} you twice for {total}."),
        times => format!("{who} {hits} you {times} times for {total}."),
    }
}

pub fn refusal(refusal: &QuestRefusal, view: &QuestView, keymap: &Keymap) -> String {
    let about = |item, verdict| format!("{} {verdict}", capitalised(&names::object(item, view)));
    keymap.fill(match refusal {
        QuestRefusal::DoesNotFit(item) => return about(item, "cannot be worn."),
        QuestRefusal::NoUse(item) => return about(item, "is for wearing."),
        QuestRefusal::NotAMissile(item) => return about(item, "cannot be fired."),
        QuestRefusal::Walk(refusal) => words::refusal(refusal),
        QuestRefusal::EmptyPocket => "That pocket is empty.",
        QuestRefusal::EmptySlot => "You wear nothing there.",
        QuestRefusal::PackFull => "Your pack is full. {drop} drops something.",
        QuestRefusal::NothingHere => "There is nothing here to pick up.",
        QuestRefusal::NotInTheCourse => ONLY_WORN,
        QuestRefusal::NoTimeToEat => "You cannot eat with a monster in sight.",
        QuestRefusal::NotHurt => "You are not hurt, so you keep it.",
        QuestRefusal::NoRangedWeapon => "To shoot that, you must wear a ranged weapon.",
        QuestRefusal::OutOfSight => "You cannot see that place.",
        QuestRefusal::NoTarget => "There is no monster there to shoot.",
        QuestRefusal::Blocked => "You cannot land there.",
    })
}
