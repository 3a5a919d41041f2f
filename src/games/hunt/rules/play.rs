//! The hunt as a [`Game`]: which actions it allows, and the order of a turn.

use super::action::{Deed, HuntAction, LastChoice};
use super::rank::Rank;
use super::state::Hunt;
use super::view::HuntView;
use crate::cave::Room;
use crate::game::{Digest, Ending, Event, Game, Move, Progress, Refusal, Title, is_countable};
use crate::games::hunt::beasts::Gear;
use crate::monsters::Id;

impl HuntView<'_> {
    /// Why the rules do not allow `deed`, if they do not.
    pub fn refusal(&self, deed: &Deed) -> Option<Refusal> {
        if self.hunt.ending.is_some() {
            return Some(Refusal::GameOver);
        }
        let follows_tunnels = |aim: &[Room]| {
            !aim.is_empty() && (0..aim.len()).all(|at| self.onward(&aim[..at]).contains(aim[at]))
        };
        let unless = |is_allowed: bool, refusal| (!is_allowed).then_some(refusal);
        let offers = self.offers().len();
        match *deed {
            Deed::Pick(index) => unless(index < offers, Refusal::NotOnOffer),
            _ if offers > 0 => Some(Refusal::MustPick),
            Deed::Move(step) => self.hunt.site.floor.check(step).err(),
            Deed::Pencil { .. } => None,
            Deed::Claim(claim) => unless(self.claims().contains(&claim), Refusal::NotOnOffer),
            Deed::Leap(_) if !self.can_use(Gear::Boots) => Some(Refusal::CannotUse(Gear::Boots)),
            Deed::Leap(_) => unless(self.tactic_for(deed).is_some(), Refusal::BadLeap),
            Deed::Pebble(room) => {
                unless(self.pebble_targets().contains(room), Refusal::CannotUse(Gear::Pebble))
            }
            _ if self.arrow.is_some() => Some(Refusal::NoArrow),
            Deed::ShootRooms(ref aim) if !follows_tunnels(aim) => Some(Refusal::BadAim),
            Deed::ShootRooms(ref aim) => unless(self.has_clear_shot(aim[0]), Refusal::NotInDoorway),
            Deed::ShootMonster(at) => {
                unless(self.targets().iter().any(|it| it.pos == at), Refusal::BadAim)
            }
        }
    }
}

impl Hunt {
    /// Does `deed`, and then lets the monsters act. Only those in `may_attack` may kill you.
    fn take_turn(&mut self, deed: &Deed, may_attack: &[Id], events: &mut Vec<Event>) {
        let (cave_number, cracks) = (self.cave_number, self.site.cracks_in_sight());
        self.turns += 1;
        self.logbook.current.turns += 1;
        self.logbook.current.shots += u32::from(deed.is_shot());
        self.perform(deed, events);
        self.site.look(events);
        if self.ending.is_none() && self.cave_number == cave_number {
            self.end_your_turn(may_attack, events);
            self.site.notice_monsters(events);
        }
        if self.site.cracks_in_sight() > cracks {
            events.push(Event::WallCracked);
        }
    }
}

impl Game for Hunt {
    type Action = HuntAction;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = HuntView<'a>;

    fn known(&self) -> HuntView<'_> {
        HuntView::new(self)
    }

    fn rules(&self) -> String {
        format!("hunt {} {}", self.rank().name(), self.rules.edition)
    }

    fn options(&self) -> Vec<String> {
        let rank = Some(self.rank()).filter(|&it| it != Rank::default());
        rank.into_iter().flat_map(|it| ["--rank", it.name()]).map(String::from).collect()
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Ok(Self::ranked(self.rank(), seed))
    }

    fn digest(&self, digest: &mut Digest) {
        digest.dice(&self.dice).cave(&self.site.cave);
        digest.number(self.oil).pos(self.site.arrow.unwrap_or_default());
        self.site.floor.digest(digest);
        if self.rules.is_graded() {
            self.digest_graded(digest);
        }
    }

    fn act(&mut self, action: &HuntAction) -> Result<Vec<Event>, Refusal> {
        let (view, mut events) = (self.known(), Vec::new());
        if let Some(refusal) = view.refusal(&action.deed) {
            return Err(refusal);
        }
        if !action.deed.takes_a_turn() {
            self.perform(&action.deed, &mut events);
            return Ok(events);
        }
        let beside_you =
            view.cells.monsters.iter().filter(|it| it.pos.steps_to(view.cells.you) == 1);
        let may_attack: Vec<Id> = beside_you.map(|it| it.id).collect();
        let had_way_out = view.has_way_out();
        // A hazard's clue changes the notes as it kills, so those must be kept from before.
        let notes =
            (self.is_undo_point(action) || action.deed.is_shot()).then(|| view.notes.clone());
        self.take_turn(&action.deed, &may_attack, &mut events);
        if self.ending.is_some() {
            let notes = notes.unwrap_or_else(|| self.site.cave.notes().clone());
            self.last_choice = Some(LastChoice { deed: action.deed.clone(), notes, had_way_out });
        }
        Ok(events)
    }

    fn is_undo_point(&self, action: &HuntAction) -> bool {
        match action.deed {
            Deed::Move(Move::Step(dir)) => {
                let to = self.site.floor.you + dir;
                self.site.new_room_at(to).is_some() || self.site.would_rouse(to)
            }
            // A new cave ends what undo reaches, so stairs count only until the next one is dealt.
            Deed::Move(Move::Ascend | Move::Descend) => true,
            // Going back into a corner would only offer the same shot again.
            ref deed => {
                let fight = self.site.fight(self.kit);
                deed.is_shot() && !fight.is_some_and(|(arena, it)| it.is_cornered(arena))
            }
        }
    }

    fn keep_through_undo(&mut self, undone: &Self) {
        self.site.pencil = undone.site.pencil.clone();
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, kills, ending, .. } = *self;
        Progress { title: Title::Hunt, seed, turns, level: self.cave_number as i32, kills, ending }
    }

    fn restore(&mut self) -> bool {
        let counts = [self.cave_number, self.oil, self.kills, self.turns];
        let is_mauled = matches!(self.ending, Some(Ending::Mauled(_)));
        self.cave_number > 0
            && counts.into_iter().chain(self.logbook.counts()).all(is_countable)
            && self.rules.is_sound()
            && (self.wounds < self.rules.hearts || is_mauled && self.wounds == self.rules.hearts)
            && self.kit.iter().count() <= self.rules.hands
            && (self.rules.is_graded() || !self.is_between_caves && self.site.dens.is_empty())
            && self.site.restore(&self.rules, self.ending.is_some())
    }
}
