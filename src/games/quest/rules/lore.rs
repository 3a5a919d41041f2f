//! The descriptions that a quest draws its monsters and objects from, and the depths that suit each.

use crate::course::descriptions::{
    Ability, Catalogue, Description, MonsterDescription, ObjectDescription, Roll,
};
use crate::games::quest::items::Item;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// Our own monsters, in the course's format.
pub const OWN_MONSTERS: &str = include_str!("monster_desc.txt");
/// Our own objects, in the course's format.
pub const OWN_OBJECTS: &str = include_str!("object_desc.txt");

/// Every monster and object that a quest can have. A species, or an item's row, is an index here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lore {
    pub monsters: Vec<MonsterDescription>,
    pub objects: Vec<ObjectDescription>,
}

impl Lore {
    /// Our own monsters and objects.
    pub fn own() -> Self {
        fn records<R: Description>(text: &str) -> Vec<R> {
            Catalogue::read(text.as_bytes()).expect("our own files are sound").records
        }
        Self { monsters: records(OWN_MONSTERS), objects: records(OWN_OBJECTS) }
    }

    pub fn monster(&self, species: u16) -> &MonsterDescription {
        &self.monsters[usize::from(species)]
    }

    pub fn object(&self, item: &Item) -> &ObjectDescription {
        &self.objects[usize::from(item.row)]
    }

    pub fn has_boss(&self) -> bool {
        self.monsters.iter().any(|it| it.has(Ability::Boss))
    }

    /// The mean damage of the monster in the middle, when they are put in that order.
    pub(super) fn middling_blow(&self) -> i64 {
        let mut blows = Vec::from_iter(self.monsters.iter().map(|it| it.damage.mean()));
        blows.sort_unstable();
        blows.get(blows.len() / 2).copied().unwrap_or(0)
    }

    /// The storeys on which each monster appears. Bosses keep to the last.
    pub fn monster_storeys(&self, storeys: usize) -> Vec<Range<usize>> {
        let ranks = self.monsters.iter().map(|it| {
            let numbers = [it.hit_points, it.damage, it.speed].map(|it| it.mean().max(1).into());
            (it.has(Ability::Boss).into(), numbers.into_iter().fold(1, i128::saturating_mul))
        });
        let mut ranges = spread(ranks, storeys);
        let bosses = ranges.iter_mut().zip(&self.monsters).filter(|it| it.1.has(Ability::Boss));
        bosses.for_each(|(range, _)| *range = storeys - 1..storeys);
        ranges
    }

    /// The storeys on which each object appears. Each is ranked within its type, so that every
    /// storey has every type.
    pub(super) fn object_storeys(&self, storeys: usize) -> Vec<Range<usize>> {
        let ranks = self.objects.iter().map(|it| {
            let useful =
                [it.damage, it.hit, it.dodge, it.defence, it.speed, it.attribute, it.value];
            (it.glyph().into(), useful.into_iter().map(Roll::mean).sum::<i64>().into())
        });
        spread(ranks, storeys)
    }

    /// Whether descriptions from a save keep the promises that the reader of files makes.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |name: &str, text: &str, colours: usize, rarity: u8| {
            let mut letters = name.chars().chain(text.chars().filter(|&it| it != '\n'));
            colours > 0 && (1..=100).contains(&rarity) && !letters.any(char::is_control)
        };
        let counts = [self.monsters.len(), self.objects.len()];
        counts.iter().all(|count| (1..=u16::MAX.into()).contains(count))
            && self.monsters.iter().all(|it| {
                is_sound(&it.name, &it.description, it.colours.len(), it.rarity)
                    && !it.symbol.is_control()
            })
            && self.objects.iter().all(|it| {
                is_sound(&it.name, &it.description, it.colours.len(), it.rarity)
                    && !it.types.is_empty()
            })
    }
}

/// Takes a group and a worth for each description, and gives the storeys on which it appears.
///
/// Each group is put in order of worth and cut into one share for each storey. A storey has its own
/// share and the one before it, and a description that straddles two shares belongs to both.
fn spread(ranks: impl Iterator<Item = (u32, i128)>, storeys: usize) -> Vec<Range<usize>> {
    let mut groups = BTreeMap::<u32, Vec<(i128, usize)>>::new();
    let mut ranges = Vec::new();
    for (row, (group, worth)) in ranks.enumerate() {
        groups.entry(group).or_default().push((worth, row));
        ranges.push(0..0);
    }
    for mut group in groups.into_values() {
        group.sort_unstable();
        for (rank, &(_, row)) in group.iter().enumerate() {
            let past_its_share = ((rank + 1) * storeys).div_ceil(group.len());
            ranges[row] = rank * storeys / group.len()..storeys.min(past_its_share + 1);
        }
    }
    ranges
}
