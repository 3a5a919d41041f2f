//! The quest's key row, which offers what is most worth doing now, and the key that fights.

use super::facts;
use super::peril::Peril;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::game::quest::{Foe, QuestView};
use crate::items::{Item, Power, pocket_key};
use crate::players::route::{Goal, Navigator};
use crate::screens::words::placeholder;

const KIT: &str = "{inventory} pack  {equipment} equipment";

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
        // Whoever closes the last gap is struck first, but a monster may never come by itself.
        _ => view.step_towards(Goal::Cell(there)).ok(),
    };
    Some(step.map_or(Move::Rest, Move::Step))
}

/// Whether `item` would go into an empty slot, with nothing to take off.
pub fn fills_a_gap(item: Item, view: &QuestView) -> bool {
    let kit = &view.hero.kit;
    kit.slots_for(&item).iter().any(|&slot| kit.in_the_way(item, slot).next().is_none())
}

/// "a3 heal", if something in the pack would.
fn cure(view: &QuestView) -> Option<String> {
    let heals = |item: &Item| {
        matches!(view.power(item), Ok(Power::Draught | Power::Meal)) && item.damage.max() > 0
    };
    let (pocket, _) = view.hero.kit.carried().find(|it| heals(&it.1))?;
    Some(format!("{{use}}{} heal", pocket_key(pocket)))
}

/// Names keys in braces, and so holds no names of monsters or objects.
pub fn keys(view: &QuestView, has_somewhere_to_go: bool) -> String {
    let offer = |is_apt: bool, keys: &str| is_apt.then(|| keys.to_owned());
    let (you, in_peril) = (view.cells.you, Peril::of(view) != Peril::None);
    let here = view.cells.tile(you);
    let mut offers = vec![
        cure(view).filter(|_| in_peril),
        offer(here == Tile::Down, "{descend} go down"),
        offer(here == Tile::Up, "{ascend} go up"),
    ];
    if let Some(foe) = quarry(view) {
        let by_hand = fighting_move(view).filter(|_| in_peril).map(placeholder);
        let fight = by_hand.unwrap_or("{confirm}".into());
        offers.extend([
            Some(format!("{fight} fight: {}", facts::blows(foe, view))),
            offer(view.missiles().next().is_some(), "{aim} shoot"),
            offer(view.rules.objects_have_uses, "{use} use"),
            offer(true, "{foes} monsters"),
        ]);
    } else {
        let knows_the_way_down = here != Tile::Down && view.cells.map.cells().contains(&Tile::Down);
        let to_stairs = if view.rules.is_endless { "{travel}{descend}" } else { "{descend}" };
        let pick_up =
            if view.hero.kit.free_pockets() == 0 { "{drop} drop" } else { "{pick-up} pick up" };
        offers.extend([
            offer(view.objects_at(you).next().is_some(), pick_up),
            offer(view.hero.kit.carried().any(|it| fills_a_gap(it.1, view)), "{wear} wear"),
            offer(has_somewhere_to_go, "{resume} travel on"),
            offer(true, "{explore} explore"),
            offer(knows_the_way_down, &format!("{to_stairs} to the stairs")),
            offer(!in_peril && here != Tile::Down && !knows_the_way_down, "{moves} move"),
            offer(true, KIT),
        ]);
    }
    Vec::from_iter(offers.into_iter().flatten()).join("  ")
}
