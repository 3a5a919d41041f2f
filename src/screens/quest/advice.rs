//! What is most worth doing now: your peril, the key that fights, and the key row that offers it.

use super::facts;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::game::quest::{Foe, QuestEvent, QuestView};
use crate::io::commands::Command;
use crate::items::{Item, Power, Slot, pocket_key};
use crate::players::route::{Goal, Navigator};
use crate::screens::words::placeholder;

/// How near you are to death, the worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peril {
    None,
    LowHealth,
    /// With their best luck, the monsters in sight kill you before your next turn.
    Mortal,
}

impl Peril {
    pub fn of(view: &QuestView) -> Self {
        match view.worst_turn(&view.foes) {
            damage if damage >= view.hero.health => Peril::Mortal,
            _ if view.hero.is_low_on_health() => Peril::LowHealth,
            _ => Peril::None,
        }
    }

    pub fn warning(self) -> Option<&'static str> {
        match self {
            Peril::None => None,
            Peril::LowHealth => Some("LOW HEALTH"),
            Peril::Mortal => Some("NEXT TURN MAY KILL"),
        }
    }
}

/// The monster to fight: of the nearest, the one that is soonest dead.
pub fn quarry<'a>(view: &'a QuestView) -> Option<&'a Foe<'a>> {
    let order = |it: &&Foe| (it.seen.pos.steps_to(view.cells.you), it.health);
    view.foes.iter().filter(|it| view.can_aim_at(it.seen.pos)).min_by_key(order)
}

/// A blow at the quarry, or else a step towards it, or else a wait for it.
pub fn fighting_move(view: &QuestView) -> Option<Move> {
    let (you, there) = (view.cells.you, quarry(view)?.seen.pos);
    let step = match you.steps_to(there) {
        1 => you.dir_to(there),
        _ => view.step_towards(Goal::Cell(there)).ok(),
    };
    Some(step.map_or(Move::Rest, Move::Step))
}

/// Whether `item` would go into an empty slot, with nothing to take off.
pub fn fills_a_gap(item: Item, view: &QuestView) -> bool {
    let kit = &view.hero.kit;
    kit.slots_for(&item).iter().any(|&slot| kit.in_the_way(item, slot).next().is_none())
}

/// Whether a find is worth stopping a trip for: there is no room for it, or you wear none like it.
pub fn calls_for_a_choice(event: &QuestEvent, view: &QuestView) -> bool {
    match *event {
        QuestEvent::PickedUp(item, _) => fills_a_gap(item, view),
        event => matches!(event, QuestEvent::NoRoomFor(_)),
    }
}

/// The keys that choose the first object that is `wanted` for `command`: "a3 heal".
fn shortcut(
    view: &QuestView,
    command: Command,
    verb: &str,
    wanted: impl Fn(Item) -> bool,
) -> Option<String> {
    let (pocket, _) = view.hero.kit.carried().find(|it| wanted(it.1))?;
    Some(format!("{}{} {verb}", command.placeholder(), pocket_key(pocket)))
}

/// The offers, the most pressing first. It names keys in braces, and so holds no names
/// of monsters or objects.
pub fn keys(view: &QuestView, has_somewhere_to_go: bool) -> String {
    let (in_peril, here) = (Peril::of(view) != Peril::None, view.cells.tile(view.cells.you));
    let heals = |item: Item| match view.power(&item) {
        Ok(Power::Draught) => in_peril && item.damage.max() > 0,
        Ok(Power::Meal) => {
            in_peril || view.hero.health + item.damage.max() <= view.hero.full_health
        }
        _ => false,
    };
    let mut offers = vec![
        shortcut(view, Command::Use, "heal", heals),
        offer(here == Tile::Down, "{descend} go down"),
        offer(here == Tile::Up, "{ascend} go up"),
    ];
    offers.extend(match quarry(view) {
        Some(foe) => in_a_fight(foe, in_peril, view),
        None => at_leisure(has_somewhere_to_go, view),
    });
    Vec::from_iter(offers.into_iter().flatten()).join("  ")
}

fn offer(is_apt: bool, keys: &str) -> Option<String> {
    is_apt.then(|| keys.into())
}

fn in_a_fight(foe: &Foe, in_peril: bool, view: &QuestView) -> Vec<Option<String>> {
    let arms_you = |item: Item| Slot::Weapon.takes(&item) && fills_a_gap(item, view);
    let key = match fighting_move(view) {
        _ if !in_peril => "{confirm}".into(),
        Some(blow) if foe.seen.pos.steps_to(view.cells.you) == 1 => placeholder(blow),
        _ => "{moves}".into(),
    };
    vec![
        shortcut(view, Command::Wear, "take up a weapon", arms_you),
        Some(format!("{key} fight: {}", facts::blows(foe, view))),
        offer(view.missiles().next().is_some(), "{aim} shoot"),
        offer(view.hero.kit.carried().any(|it| view.power(&it.1).is_ok()), "{use} use"),
        offer(true, "{foes} monsters"),
    ]
}

fn at_leisure(has_somewhere_to_go: bool, view: &QuestView) -> Vec<Option<String>> {
    let (kit, you) = (&view.hero.kit, view.cells.you);
    let knows_stairs = view.cells.tile(you) != Tile::Down && view.cells.map.holds(Tile::Down);
    let to_stairs = if view.rules.is_endless { "{travel}{descend}" } else { "{descend}" };
    let pick_up = if kit.free_pockets() == 0 { "{drop} make room" } else { "{pick-up} pick up" };
    vec![
        offer(view.objects_at(you).next().is_some(), pick_up),
        offer(kit.carried().any(|it| fills_a_gap(it.1, view)), "{wear} wear"),
        offer(kit.carried().any(|it| view.power(&it.1) == Ok(Power::Lesson)), "{use} read a book"),
        offer(has_somewhere_to_go, "{resume} travel on"),
        offer(true, "{explore} explore"),
        offer(knows_stairs, &format!("{to_stairs} to the stairs")),
        offer(true, "{inventory} pack"),
        offer(true, "{equipment} equipment"),
        offer(true, "{map} map"),
        offer(true, "{quit} save and quit"),
    ]
}
