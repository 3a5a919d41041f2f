//! What is most worth doing now: your peril, the key that fights, and the key row that offers it.

use super::facts;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Item, Power, Slot, pocket_key};
use crate::games::quest::rules::{Foe, QuestEvent, QuestView};
use crate::travel::route::{Goal, Navigator};
use crate::ui::commands::Command;
use crate::ui::status::KeyRow;
use crate::ui::words::placeholder;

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

/// Offers the keys that choose the first object that is `wanted` for `command`: "a3 heal".
fn add_shortcut(
    row: &mut KeyRow,
    view: &QuestView,
    command: Command,
    verb: &str,
    wanted: impl Fn(Item) -> bool,
) {
    if let Some((pocket, _)) = view.hero.kit.carried().find(|&(_, item)| wanted(item)) {
        row.add(format!("{}{} {verb}", command.placeholder(), pocket_key(pocket)));
    }
}

/// The key row in control mode. It names commands in braces, and so holds no names of monsters
/// or objects.
pub fn key_row(view: &QuestView, can_resume: bool) -> String {
    let in_peril = Peril::of(view) != Peril::None;
    let heals = |item: Item| match view.power(&item) {
        Ok(Power::Draught) => in_peril && item.damage.max() > 0,
        Ok(Power::Meal) => {
            in_peril || view.hero.health + item.damage.max() <= view.hero.full_health
        }
        _ => false,
    };
    let here = view.cells.tile(view.cells.you);
    let mut row = KeyRow::default();
    add_shortcut(&mut row, view, Command::Use, "heal", heals);
    row.add_if(here == Tile::Down, "{descend} go down");
    row.add_if(here == Tile::Up, "{ascend} go up");
    match quarry(view) {
        Some(foe) => add_fighting_keys(&mut row, foe, in_peril, view),
        None => add_exploring_keys(&mut row, can_resume, view),
    }
    row.finish()
}

fn add_fighting_keys(row: &mut KeyRow, foe: &Foe, in_peril: bool, view: &QuestView) {
    let arms_you = |item: Item| Slot::Weapon.takes(&item) && fills_a_gap(item, view);
    let key = match fighting_move(view) {
        _ if !in_peril => "{confirm}".into(),
        Some(blow) if foe.seen.pos.steps_to(view.cells.you) == 1 => placeholder(blow),
        _ => "{moves}".into(),
    };
    add_shortcut(row, view, Command::Wear, "take up a weapon", arms_you);
    row.add(format!("{key} fight: {}", facts::blows(foe, view)));
    row.add_if(view.missiles().next().is_some(), "{aim} shoot");
    row.add_if(view.hero.kit.carried().any(|(_, item)| view.power(&item).is_ok()), "{use} use");
    row.add("{foes} monsters");
}

fn add_exploring_keys(row: &mut KeyRow, can_resume: bool, view: &QuestView) {
    let (kit, you) = (&view.hero.kit, view.cells.you);
    let knows_stairs = view.cells.tile(you) != Tile::Down && view.cells.map.holds(Tile::Down);
    let to_stairs = if view.rules.is_endless { "{travel}{descend}" } else { "{descend}" };
    let pick_up = if kit.free_pockets() == 0 { "{drop} make room" } else { "{pick-up} pick up" };
    let has_a_book = kit.carried().any(|(_, item)| view.power(&item) == Ok(Power::Lesson));
    row.add_if(view.objects_at(you).next().is_some(), pick_up);
    row.add_if(kit.carried().any(|(_, item)| fills_a_gap(item, view)), "{wear} wear");
    row.add_if(has_a_book, "{use} read a book");
    row.add_if(can_resume, "{resume} travel on");
    row.add("{explore} explore");
    row.add_if(knows_stairs, format!("{to_stairs} to the stairs"));
    row.add("{inventory} pack  {equipment} equipment  {map} map  {quit} save and quit");
}
