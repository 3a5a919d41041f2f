//! What the screen says of a monster in sight: its state, its abilities, and how a fight would go.

use super::describe::{self, fraction, short};
use super::fight::{self, Shove};
use crate::course::descriptions::Ability;
use crate::game::Condition;
use crate::games::quest::rules::{Foe, HEARING, SPIT_RANGE, Stats, View, WAKING_DISTANCE};
use crate::text::joined;
use crate::ui::card::{self, Line};
use crate::ui::words::capitalised;

/// Whether the course's key lists the monsters. Only a term that lacks it takes it away.
pub fn has_list_key(view: &View) -> bool {
    view.rules.term.is_none_or(|term| term.rules().has_monster_list)
}

/// What it takes to kill `foe`, in the way that the fighting key would attack it.
pub fn your_blows(foe: &Foe, view: &View) -> String {
    let (damage, noun) = match fight::archers_shot(view) {
        Some((_, shot)) => (shot.damage(), "shot"),
        None => (view.stats.damage, "blow"),
    };
    let stats = Stats { damage, ..view.stats };
    let forecast =
        stats.forecast(view.hero.health, foe.health, foe.seen.speed, foe.description.damage);
    match forecast.your_blows {
        _ if fight::shove_of(foe, view) == Some(Shove::IntoPit) => {
            "a hit knocks it into the pit".into()
        }
        None => "you cannot hurt it".into(),
        Some(1) => format!("you need 1 {noun}"),
        Some(blows) => format!("you need {} {noun}s", short(blows)),
    }
}

fn worst_marked_blow(foe: &Foe, view: &View) -> String {
    short(view.stats.wound(foe.marked_blow().max()))
}

/// Your blows against `foe`, and the worst turn from all the monsters that are awake:
/// "you need 2 blows, they do up to 23 a turn".
pub fn odds(foe: &Foe, view: &View) -> String {
    let (foes, yours) = (fight::foes_awake(view), your_blows(foe, view));
    if foes.iter().all(|other| other.always_marks()) {
        return format!("{yours}, its marks do up to {}", worst_marked_blow(foe, view));
    }
    let worst = view.worst_round(&foes);
    // The status row has the risk of the next turn, and the two must not seem to disagree.
    if worst > view.worst_case_damage(&view.foes) {
        return format!("{yours}, later turns risk {}", short(worst));
    }
    let who = if foes.len() > 1 { "they do" } else { "it does" };
    format!("{yours}, {who} up to {} a turn", short(worst))
}

/// A duel with one monster: "you need 2 blows, it needs 40".
fn duel(foe: &Foe, view: &View) -> String {
    let yours = your_blows(foe, view);
    let its = match view.forecast(foe).its_blows {
        _ if foe.always_marks() => "it marks every blow".into(),
        None => "it cannot hurt you".into(),
        Some(blows) if yours.contains("blow") => format!("it needs {}", short(blows)),
        Some(1) => "it needs 1 blow".into(),
        Some(blows) => format!("it needs {} blows", short(blows)),
    };
    let pace = if foe.seen.speed > view.stats.speed { " and is faster" } else { "" };
    format!("{yours}, {its}{pace}")
}

/// Its health, and its state if that is not the usual one: "4/9 asleep".
pub fn state(foe: &Foe) -> String {
    let word = match foe.seen.condition {
        Condition::Asleep => " asleep",
        Condition::Dazed => " waking",
        _ if foe.is_running => " running",
        _ => "",
    };
    fraction(foe.health, foe.full_health) + word
}

/// "r pack rat 4/9".
pub fn line(foe: &Foe) -> Line {
    describe::monster_label(foe.description).and(Line::plain(format!(" {}", state(foe))))
}

/// What an ability means for you, if its name does not say it all.
fn explanation(ability: Ability, foe: &Foe, view: &View) -> Option<String> {
    let marked = worst_marked_blow(foe, view);
    Some(match ability {
        Ability::Heavy => format!("It marks the cells around it, then strikes for up to {marked}."),
        Ability::Spit => {
            format!("From afar it marks {SPIT_RANGE} cells in line, for up to {marked}.")
        }
        Ability::Wumpus if view.rules.additions.wumpus_follows_through => {
            "He charges down a line. Dodge from his ring into one, and he cannot miss.".into()
        }
        Ability::Wumpus => "In line with you, he marks the line and charges down it.".into(),
        Ability::Carry => "A blow that lands carries you far across the level.".into(),
        Ability::Thief => "A blow that lands steals half your gold, or else an object.".into(),
        Ability::Sleep if foe.is_asleep() => format!(
            "It wakes if you come within {WAKING_DISTANCE} cells, or fight within {HEARING} steps."
        ),
        _ => return None,
    })
}

/// How a fight with a monster would go, and what it can do to you.
pub fn prospects(foe: &Foe, view: &View) -> String {
    let (forecast, abilities) = (view.forecast(foe), &foe.description.abilities);
    let mut sentences = vec![capitalised(&duel(foe, view)) + "."];
    if !foe.always_marks() {
        sentences.push(format!("Its hardest does {}.", short(forecast.its_worst)));
    }
    if view.stats.can_miss && foe.always_marks() {
        sentences.push(format!("You hit {}%.", forecast.your_chance));
    } else if view.stats.can_miss {
        sentences.push(format!("You hit {}%, it {}%.", forecast.your_chance, forecast.its_chance));
    }
    sentences.extend(abilities.iter().filter_map(|&ability| explanation(ability, foe, view)));
    joined(sentences, " ")
}

/// All about a monster, with its description.
pub fn card(foe: &Foe, view: &View) -> Vec<Line> {
    let abilities = &foe.description.abilities;
    let speed = Line::plain(format!("speed {}", foe.seen.speed));
    let abilities = abilities.iter().map(|&ability| Line::plain(ability.summary()));
    let mut lines = vec![Line::listing([line(foe), speed].into_iter().chain(abilities))];
    lines.extend(card::paragraph(&prospects(foe, view)));
    lines.extend(card::paragraph(&foe.description.description));
    lines
}
