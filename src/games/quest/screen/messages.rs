//! The sentences for events, for refusals and for the end of the game.

use super::describe;
use super::describe::short;
use crate::course::descriptions::ObjectType;
use crate::game::marks::Attack;
use crate::game::{Ending, Progress};
use crate::games::quest::items::{Item, Slot, UseEffect, pocket_key};
use crate::games::quest::rules::{CauseOfDeath, Event, Refusal, Smell, View};
use crate::text::count;
use crate::ui::keymap::Keymap;
use crate::ui::words::{self, capitalised, series};

pub const ONLY_WORN: &str = "Under the course's rules, objects are only worn.";

/// The sentences for one turn's events. They are short, as they share the top row.
pub fn turn(events: &[Event], view: &View) -> Vec<String> {
    use Event::*;
    // One sentence covers a hit and its kill, or a swap of equipment, or all the attacks on you.
    let belong_together = |one: &Event, next: &Event| {
        matches!(
            (one, next),
            (YouAttacked { .. }, Killed { .. })
                | (YouAttacked { .. }, Shoved { .. } | ShovedIntoPit { .. })
                | (Bought { .. }, PickedUp(..))
                | (CarriedOff { .. }, Teleported)
                | (Woke { .. }, Woke { .. })
                | (TookOff(..), Wore(..))
                | (Wore(..), LeftLying(_))
                | (MonsterAttacked { .. }, MonsterAttacked { .. })
        )
    };
    let mut events = events.to_vec();
    // The warning of low health comes last.
    events.sort_by_key(|&event| event == HealthLow);
    let sentences = events.chunk_by(belong_together).filter_map(|group| sentence(group, view));
    sentences.map(|sentence| capitalised(&sentence)).collect()
}

/// The sentence for a group of events that belong together.
fn sentence(group: &[Event], view: &View) -> Option<String> {
    use Event::*;
    let who = |species| describe::monster(view.descriptions.monster(species));
    let what = |item: Item| describe::object(&item, view);
    Some(match *group.last()? {
        YouAttacked { species, damage: None, .. } => format!("you miss {}.", who(species)),
        YouAttacked { species, damage: Some(damage), .. } => {
            format!("you hit {} for {}.", who(species), short(damage))
        }
        Killed { species, .. } => format!("you kill {}.", who(species)),
        MonsterAttacked { .. } => blows_taken(group, view),
        HitSomethingUnseen => "something out of sight cries out.".into(),
        Shoved { species } => match group[0] {
            YouAttacked { damage: Some(damage), .. } => {
                format!("you knock {} back, for {}.", who(species), short(damage))
            }
            _ => format!("you knock {} back.", who(species)),
        },
        ShovedIntoPit { species } => format!("you knock {} into the pit!", who(species)),
        Marked { species, attack } => match attack {
            Attack::Bite => format!("{} winds up!", who(species)),
            Attack::Charge => format!("{} is about to charge!", who(species)),
            Attack::Spit(_) => format!("{} takes aim!", who(species)),
        },
        FollowedThrough { species } => {
            format!("you dodged into line with {}: no step escapes this charge!", who(species))
        }
        RanPast { species } => format!("{} runs past you.", who(species)),
        LevelWoke => "the din wakes the whole level!".into(),
        StruckMarks { species, attack, damage: None, .. } => match attack {
            Attack::Bite => format!("{} pounds the floor.", who(species)),
            Attack::Charge => format!("{} charges past.", who(species)),
            Attack::Spit(_) => format!("{} shoots wide.", who(species)),
        },
        StruckMarks { species, attack, damage: Some(damage), .. } => {
            let verb = match attack {
                Attack::Bite => "crushes",
                Attack::Charge => "tramples",
                Attack::Spit(_) => "shoots",
            };
            format!("{} {verb} you for {}!", who(species), short(damage))
        }
        CaughtOnMarks { species, is_killed: true, .. } => format!("it kills {}.", who(species)),
        CaughtOnMarks { species, damage, .. } => {
            format!("it hits {} for {}.", who(species), short(damage))
        }
        Woke { species } if group.len() == 1 => format!("{} wakes.", who(species)),
        Woke { .. } => format!("{} monsters wake.", group.len()),
        Roused { species, leaves: true } => format!("{} makes for another room.", who(species)),
        Roused { species, leaves: false } => format!("{} roars, and stays.", who(species)),
        CarriedOff { species } => format!("{} carries you off!", who(species)),
        Teleported if group.len() > 1 => sentence(&group[..1], view)?,
        StoleGold { species, amount } => {
            format!("{} steals {amount} gold, and runs!", who(species))
        }
        Stole { species, item } => format!("{} steals {}, and runs!", who(species), what(item)),
        GotGold(amount) => format!("you get its {amount} gold."),
        FeltDraft => "you feel a draft: this room has a pit.".into(),
        Smelled(Smell::Faint) => "you smell a Wumpus.".into(),
        Smelled(Smell::Strong) => "the smell is strong: he is near.".into(),
        LeftLying(item) => match *group {
            [.., Wore(new, _), _] => {
                format!("you equip {}, and drop what it replaces.", what(new))
            }
            _ => format!("you leave {} lying, as you have better.", what(item)),
        },
        Offered { item, price: 0 } => format!("you may take {}, or another here.", what(item)),
        Offered { item, price } => {
            format!("{} costs {price} gold, and you have {}.", what(item), view.hero.gold)
        }
        Bought { item, .. } => format!("you buy {}.", what(item)),
        PickedUp(..) if group.len() > 1 => {
            format!("{} The others vanish.", sentence(&group[1..], view)?)
        }
        FlaskReplaced => "it ends the flask that you drank before.".into(),
        HurtByOwnWand { damage } => format!("the ball burns you for {}!", short(damage)),
        HealthLow => "your health is low!".into(),
        Healed(amount) => format!("you heal {}.", short(amount)),
        PickedUp(item, Some(pocket)) => {
            format!("you take {} ({}).", what(item), pocket_key(pocket))
        }
        PickedUp(item, None) if item.is(ObjectType::Gold) => {
            format!("you take {}, and have {} gold.", what(item), view.hero.gold)
        }
        PickedUp(item, None) => {
            format!("with {} your pack holds {}.", what(item), view.hero.inventory.pockets())
        }
        NoRoomFor(item) => format!("you have no room for {}.", what(item)),
        Wore(item, _) => match group[0] {
            TookOff(old, _) if old.row == item.row => {
                format!("you swap {} for another.", what(old))
            }
            TookOff(old, _) => format!("you swap {} for {}.", what(old), what(item)),
            _ => format!("you equip {}.", what(item)),
        },
        TookOff(item, pocket) => format!("you take off {} ({}).", what(item), pocket_key(pocket)),
        Dropped(item) => format!("you drop {}.", what(item)),
        Destroyed(item) => format!("you destroy {}.", what(item)),
        Used(item) => match item.use_effect()? {
            UseEffect::Drink => format!("you drink {}.", what(item)),
            UseEffect::Eat => format!("you eat {}.", what(item)),
            UseEffect::Blast | UseEffect::Escape => format!("you read {}.", what(item)),
            UseEffect::RevealMap => format!("you read {}, and know the level.", what(item)),
            UseEffect::Learn => {
                format!("you read {}: {}.", what(item), describe::book_gains(&item, view).text())
            }
        },
        Fired { item, .. } if item.is(ObjectType::Wand) => "a ball bursts.".into(),
        Fired { .. } => return None,
        RanOut(item) => format!("that was the last of {}.", what(item)),
        FlaskWoreOff => "a flask wears off.".into(),
        MonsterTook { species, item } => {
            format!("{} takes {} from the floor.", who(species), what(item))
        }
        MonsterDestroyed { species, item } => {
            format!("{} ruins {} that lay on the floor.", who(species), what(item))
        }
        MonsterDropped { item, .. } => format!("it drops {}.", what(item)),
        Arrived { down, is_new } => {
            let stale = if is_new { "" } else { " It has no new objects." };
            format!("you go {} to depth {}.{stale}", if down { "down" } else { "up" }, view.depth)
        }
        Teleported => "you are somewhere else.".into(),
        Fog { is_lifted } => format!("the fog {}.", if is_lifted { "lifts" } else { "returns" }),
    })
}

/// "the bat hits you twice for 7.", or the same in sum for several monsters.
fn blows_taken(events: &[Event], view: &View) -> String {
    let (mut attackers, mut wounds) = (Vec::new(), Vec::new());
    for &event in events {
        let Event::MonsterAttacked { species, from, damage } = event else { continue };
        wounds.extend(damage);
        if !attackers.contains(&(species, from)) {
            attackers.push((species, from));
        }
    }
    let (who, hits, misses) = match attackers[..] {
        [(species, _)] => (describe::monster(view.descriptions.monster(species)), "hits", "misses"),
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

pub fn refusal(refusal: &Refusal, view: &View, keymap: &Keymap) -> String {
    let about = |item, verdict| format!("{} {verdict}", capitalised(&describe::object(item, view)));
    keymap.fill(match refusal {
        Refusal::DoesNotFit(item) => return about(item, "cannot be worn."),
        Refusal::NoUse(item) => return about(item, "is for wearing."),
        Refusal::NotAMissile(item) => return about(item, "cannot be fired."),
        Refusal::TooDear { price } => {
            return format!("That costs {price} gold, and you have {}.", view.hero.gold);
        }
        Refusal::Walk(refusal) => words::refusal(refusal),
        Refusal::EmptyPocket => "That pocket is empty.",
        Refusal::EmptySlot => "You wear nothing there.",
        Refusal::PackFull => "Your pack is full. {drop} drops something.",
        Refusal::NothingHere => "There is nothing here to pick up.",
        Refusal::NotInTheCourse => ONLY_WORN,
        Refusal::NoTimeToEat => "You cannot eat with a monster in sight.",
        Refusal::NotHurt => "You are not hurt, so you keep it.",
        Refusal::NoRangedWeapon => "To shoot that, you must wear a ranged weapon.",
        Refusal::OutOfSight => "You cannot see that place.",
        Refusal::NoTarget => "There is no monster there to shoot.",
        Refusal::Blocked => "You cannot land there.",
    })
}

/// The quest's lines of the recap: how it ended, what might have saved you, and what you had.
pub fn recap(view: &View, progress: &Progress) -> Vec<String> {
    let (inventory, Progress { turns, level, kills, .. }) = (&view.hero.inventory, *progress);
    let name = |item: &Item| describe::object(item, view);
    let when = format!("at depth {level}, on turn {turns}");
    let fate = match view.cause_of_death {
        Some(CauseOfDeath::Blow { species, damage }) => {
            let killer = capitalised(&describe::monster(view.descriptions.monster(species)));
            format!("{killer} killed you {when}, with a blow of {}.", short(damage))
        }
        Some(CauseOfDeath::MarkedBlow { species, damage }) => {
            let killer = capitalised(&describe::monster(view.descriptions.monster(species)));
            let damage = short(damage);
            format!("{killer} killed you {when}: you stood on its mark, and took {damage}.")
        }
        Some(CauseOfDeath::Pit) => format!("You stepped into a bottomless pit {when}."),
        Some(CauseOfDeath::OwnWand { wand, damage }) => {
            let (wand, damage) = (name(&wand), short(damage));
            format!("Your own ball from {wand} killed you {when}, with {damage} damage.")
        }
        None if progress.ending.is_some_and(Ending::is_win) => {
            let (goal, health) = (describe::goal(view.descriptions), short(view.hero.health));
            format!("You killed {goal} {when}, with {health} health left.")
        }
        None => format!("You gave up {when}."),
    };
    let could_have_saved = |item: &Item| match item.use_effect() {
        Some(UseEffect::Drink) => item.damage.max() > 0,
        use_effect => use_effect == Some(UseEffect::Escape),
    };
    let might_have_helped = |item: &Item| {
        let is_a_spare_weapon =
            Slot::Weapon.takes(item) && inventory.in_slot(Slot::Weapon).is_none();
        view.cause_of_death.is_some()
            && (is_a_spare_weapon || view.rules.objects_have_uses && could_have_saved(item))
    };
    let mut unused = Vec::from_iter(
        inventory
            .carried()
            .filter(|(_, item)| might_have_helped(item))
            .map(|(_, item)| name(&item)),
    );
    unused.sort();
    unused.dedup();

    let mut lines = vec![fate];
    if !unused.is_empty() {
        lines.push(format!("You had not used {}.", series(unused, "or")));
    }
    let kills = count(kills as usize, "monster");
    lines.push(format!("You killed {kills} and have {} gold.", view.hero.gold));
    let worn = series(inventory.worn().map(|(_, item)| name(&item)), "and");
    if !worn.is_empty() {
        lines.push(format!("You wore {worn}."));
    }
    lines.push(describe::stats_on_one_line(view));
    lines
}
