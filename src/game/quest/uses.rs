//! Using flasks, food, books and scrolls; firing arrows and wands; and teleporting.

use super::levels::TRIES_FOR_A_FAR_PLACE;
use super::missile::Missile;
use super::moves::{Downfall, QuestEvent, QuestRefusal};
use super::state::Quest;
use crate::dungeon::{BEDROCK, Tile};
use crate::grid::Pos;
use crate::items::{Bonus, Item, Pocket, Power};

impl Quest {
    pub(super) fn use_up(
        &mut self,
        pocket: Pocket,
        events: &mut Vec<QuestEvent>,
    ) -> Result<(), QuestRefusal> {
        let item = self.carried(pocket)?;
        let power = self.view().power(&item)?;
        self.unpack(pocket)?;
        events.push(QuestEvent::Used(item));
        if matches!(power, Power::Draught | Power::Meal) && item.damage.max() > 0 {
            let amount = self.roll_damage([item.damage]);
            events.push(QuestEvent::Healed(self.hero.heal(amount)));
        }
        match power {
            Power::Draught if item.bonus != Bonus::default() => {
                self.hero.draught = Some((item.bonus, item.lasts()));
            }
            Power::Draught | Power::Meal => {}
            Power::Lesson => self.hero.learn(item),
            Power::Blast => self.blast(item, |quest, pos| quest.memory.sees(pos), events),
            Power::Escape => {
                let far = self.free_cell(TRIES_FOR_A_FAR_PLACE).unwrap_or(self.floor.you);
                self.land(far, events);
            }
            Power::Survey => self.survey(),
        }
        Ok(())
    }

    fn survey(&mut self) {
        let tiles = self.floor.level.tiles();
        for pos in tiles.find_all(Tile::is_open).flat_map(|it| it.neighbours()) {
            self.memory.map[pos] = tiles[pos];
        }
        self.objects_as_seen.clone_from(&self.objects);
    }

    /// Hurts every monster that `is_caught`, without fail.
    fn blast(
        &mut self,
        item: Item,
        is_caught: impl Fn(&Self, Pos) -> bool,
        events: &mut Vec<QuestEvent>,
    ) {
        let caught = self.floor.monsters.iter().filter(|it| is_caught(self, it.1.pos()));
        for id in Vec::from_iter(caught.map(|it| it.0)) {
            let damage = self.roll_damage([item.damage]);
            self.strike(id, Some(damage), Some(item), events);
        }
    }

    pub(super) fn fire(
        &mut self,
        pocket: Pocket,
        at: Pos,
        events: &mut Vec<QuestEvent>,
    ) -> Result<(), QuestRefusal> {
        let mut item = self.carried(pocket)?;
        let missile = self.view().missile(&item)?;
        if !self.view().can_aim_at(at) {
            return Err(QuestRefusal::OutOfSight);
        }
        let fired = QuestEvent::Fired { item, at };
        match missile {
            Missile::Shot(rolls) => {
                let id = self.floor.monsters.at(at).ok_or(QuestRefusal::NoTarget)?;
                events.push(fired);
                let chance = self.prowess().chance_to_hit(self.floor.monsters[id].speed);
                let damage = self.roll_blow(chance, &rolls);
                self.strike(id, damage, Some(item), events);
            }
            Missile::Ball(roll) => {
                events.push(fired);
                let area = missile.area(at);
                self.blast(item, |_, pos| area.contains(pos), events);
                // A ball that kills the boss has won, whatever it would do to you.
                if area.contains(self.floor.you) && self.ending.is_none() {
                    let damage = self.roll_damage([roll]);
                    events.push(QuestEvent::Scorched { damage });
                    self.suffer(Downfall::OwnWand { wand: item, damage }, events);
                }
            }
        }
        item.attribute = item.shots() - 1;
        self.hero.kit.replace(pocket, Some(item).filter(|it| it.attribute > 0));
        events.extend((item.attribute == 0).then_some(QuestEvent::RanOut(item)));
        Ok(())
    }

    /// The course lets you land in rock, which then becomes a cell of corridor.
    pub(super) fn teleport(
        &mut self,
        to: Option<Pos>,
        events: &mut Vec<QuestEvent>,
    ) -> Result<(), QuestRefusal> {
        let to = to.or_else(|| self.free_cell(1)).ok_or(QuestRefusal::Blocked)?;
        let is_solid = self.floor.level.hardness().get(to).is_none_or(|it| it == BEDROCK);
        if is_solid || self.floor.monsters.at(to).is_some() {
            return Err(QuestRefusal::Blocked);
        }
        while !self.floor.dig(to) {}
        self.land(to, events);
        Ok(())
    }

    fn land(&mut self, at: Pos, events: &mut Vec<QuestEvent>) {
        events.push(QuestEvent::Teleported);
        self.step_onto(at, events);
    }
}
