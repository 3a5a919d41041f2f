//! Using flasks, food, books and scrolls; firing arrows and wands; and teleporting.

use super::moves::{Downfall, QuestEvent, QuestRefusal, Tidings};
use super::prowess::Missile;
use super::state::Quest;
use crate::dungeon::{BEDROCK, Tile};
use crate::games::quest::items::{Bonus, Pocket, Power};
use crate::grid::Pos;
use crate::monsters::Id;

impl Quest {
    pub(super) fn use_up(&mut self, pocket: Pocket) -> Tidings {
        let item = self.carried(pocket)?;
        let power = self.view().power(&item)?;
        self.unpack(pocket)?;
        let mut events = vec![QuestEvent::Used(item)];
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
            Power::Blast => {
                events.extend(self.blast(item, self.monsters_on(|it| self.memory.sees(it))))
            }
            Power::Escape => {
                let tries = self.setup.rules.hero.escape_tries.into();
                let far = self.free_cell(tries).unwrap_or(self.floor.you);
                events.extend(self.land(far));
            }
            Power::Survey => self.survey(),
        }
        Ok(events)
    }

    fn monsters_on(&self, cells: impl Fn(Pos) -> bool) -> Vec<Id> {
        self.floor.monsters.iter().filter(|it| cells(it.1.pos())).map(|it| it.0).collect()
    }

    fn survey(&mut self) {
        let tiles = self.floor.level.tiles();
        for pos in tiles.find_all(Tile::is_open).flat_map(|it| it.neighbours()) {
            self.memory.map[pos] = tiles[pos];
        }
        self.objects_as_seen.clone_from(&self.objects);
    }

    pub(super) fn fire(&mut self, pocket: Pocket, at: Pos) -> Tidings {
        let mut item = self.carried(pocket)?;
        let missile = self.view().missile(&item)?;
        if !self.view().can_aim_at(at) {
            return Err(QuestRefusal::OutOfSight);
        }
        let mut events = vec![QuestEvent::Fired { item, at }];
        match missile {
            Missile::Shot(rolls) => {
                let id = self.floor.monsters.at(at).ok_or(QuestRefusal::NoTarget)?;
                events.extend(self.attack(id, &rolls, Some(item)));
            }
            Missile::Ball(roll) => {
                let area = missile.area(at);
                events.extend(self.blast(item, self.monsters_on(|it| area.contains(it))));
                // A ball that kills the boss has won, whatever it would do to you.
                if area.contains(self.floor.you) && self.ending.is_none() {
                    let damage = self.roll_damage([roll]);
                    events.push(QuestEvent::Scorched { damage });
                    self.suffer(Downfall::OwnWand { wand: item, damage }, &mut events);
                }
            }
        }
        item.attribute = item.shots() - 1;
        self.hero.kit.replace(pocket, Some(item).filter(|it| it.attribute > 0));
        events.extend((item.attribute == 0).then_some(QuestEvent::RanOut(item)));
        Ok(events)
    }

    /// The course lets you land in rock, which then becomes a cell of corridor.
    pub(super) fn teleport(&mut self, to: Option<Pos>) -> Tidings {
        let to = to.or_else(|| self.free_cell(1)).ok_or(QuestRefusal::Blocked)?;
        let is_solid = self.floor.level.hardness().get(to).is_none_or(|it| it == BEDROCK);
        if is_solid || self.floor.monsters.at(to).is_some() {
            return Err(QuestRefusal::Blocked);
        }
        while !self.floor.dig(to) {}
        Ok(self.land(to))
    }

    fn land(&mut self, at: Pos) -> Vec<QuestEvent> {
        [vec![QuestEvent::Teleported], self.step_onto(at)].concat()
    }
}
