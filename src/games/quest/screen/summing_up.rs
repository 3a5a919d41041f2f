//! The quest's own part of the recap.

use super::facts;
use super::names::{self, short};
use crate::game::{Ending, Progress};
use crate::games::quest::items::{Item, Power, Slot};
use crate::games::quest::rules::{Downfall, QuestView};
use crate::text::count;
use crate::ui::words::{capitalised, series};

pub fn lines(view: &QuestView, progress: &Progress) -> Vec<String> {
    let (kit, Progress { turns, level, kills, .. }) = (&view.hero.kit, *progress);
    let name = |item: &Item| names::object(item, view);
    let when = format!("at depth {level}, on turn {turns}");
    let fate = match view.downfall {
        Some(Downfall::Blow { species, damage }) => {
            let killer = capitalised(&names::monster(view.lore.monster(species)));
            format!("{killer} killed you {when}, with a blow of {}.", short(damage))
        }
        Some(Downfall::OwnWand { wand, damage }) => {
            let (wand, damage) = (name(&wand), short(damage));
            format!("Your own ball from {wand} killed you {when}, with {damage} damage.")
        }
        None if progress.ending.is_some_and(Ending::is_win) => {
            let (goal, health) = (names::goal(view.lore), short(view.hero.health));
            format!("You killed {goal} {when}, with {health} health left.")
        }
        None => format!("You gave up {when}."),
    };
    let could_have_saved = |item: &Item| match item.power() {
        Some(Power::Draught) => item.damage.max() > 0,
        power => power == Some(Power::Escape),
    };
    let is_regretted = |item: &Item| {
        let is_a_spare_weapon = Slot::Weapon.takes(item) && kit.in_slot(Slot::Weapon).is_none();
        view.downfall.is_some()
            && (is_a_spare_weapon || view.rules.objects_have_uses && could_have_saved(item))
    };
    let mut unused =
        Vec::from_iter(kit.carried().filter(|it| is_regretted(&it.1)).map(|it| name(&it.1)));
    unused.sort();
    unused.dedup();
    let sentence = |start, items: String| (!items.is_empty()).then(|| format!("{start} {items}."));

    let kills = count(kills as usize, "monster");
    let lines = [
        Some(fate),
        sentence("You had not used", series(unused, "or")),
        Some(format!("You killed {kills} and found {} gold.", view.hero.gold)),
        sentence("You wore", series(kit.worn().map(|it| name(&it.1)), "and")),
        Some(facts::prowess_in_full(view)),
    ];
    lines.into_iter().flatten().collect()
}
