//! A save that was made under other rules resumes at the last state that is certain.

use super::samples::sample;
use super::*;
use crate::events::trace::{Figure, Moment, Traceable};
use crate::events::{Actor, EventQueue};
use crate::game::Digest;
use serde::{Deserialize, Serialize};

/// The dungeon after a careless upgrade: its turn number `TURN` is taken twice. `IS_RENAMED` says
/// whether anyone thought to change the name of the rules.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Altered<const TURN: u32, const IS_RENAMED: bool>(DungeonGame);

impl<const TURN: u32, const IS_RENAMED: bool> Traceable for Altered<TURN, IS_RENAMED> {
    fn queue(&mut self) -> &mut EventQueue {
        self.0.queue()
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        self.0.figure(actor)
    }

    fn moment(&self) -> Moment {
        self.0.moment()
    }
}

impl<const TURN: u32, const IS_RENAMED: bool> Game for Altered<TURN, IS_RENAMED> {
    type Action = Move;
    type Event = <DungeonGame as Game>::Event;
    type Refusal = <DungeonGame as Game>::Refusal;
    type Known<'a> = ();

    fn known(&self) {}

    fn act(&mut self, action: &Move) -> Result<Vec<Self::Event>, Self::Refusal> {
        let events = self.0.act(action)?;
        if self.0.progress().turns == TURN { self.0.act(&Move::Rest) } else { Ok(events) }
    }

    fn rules(&self) -> String {
        if IS_RENAMED { "altered 1".into() } else { self.0.rules() }
    }

    fn options(&self) -> Vec<String> {
        self.0.options()
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        self.0.another(seed).map(Self)
    }

    fn digest(&self, digest: &mut Digest) {
        self.0.digest(digest);
    }

    fn is_undo_point(&self, _: &Move) -> bool {
        false
    }

    fn progress(&self) -> Progress {
        self.0.progress()
    }

    fn restore(&mut self) -> bool {
        self.0.restore()
    }
}

fn killed_after_resting(store: &Store, turns: u32) -> Vec<u8> {
    let mut session = Session::new(free_walk(), Some(store));
    (0..turns).for_each(|_| drop(session.act(&Move::Rest).unwrap()));
    session.mark(Mark::Cheat);
    saved_bytes(store)
}

fn kept_files(store: &Store) -> Vec<Vec<u8>> {
    let kept = store::files_in(&store.saves_folder(), "kept").unwrap();
    kept.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn check_disagreement<G: Game<Action = Move>>() {
    let (_folder, store) = empty_store();
    let original = killed_after_resting(&store, 10);
    let mut session = resumed::<G>(&store);
    assert_eq!(session.progress().turns, 6);
    assert!(session.take_notices().concat().contains("resumes 4 moves back, at turn 6"));
    assert!(session.marks().eq([Mark::Cheat]));

    session.act(&Move::Rest).unwrap();
    drop(session);
    let mut session = resumed::<G>(&store);
    assert_eq!((session.progress().turns, session.take_notices()), (8, Vec::new()));
    resign(&mut session);
    assert!(kept_files(&store) == [original]);
}

#[test]
fn moves_that_now_lead_elsewhere_are_left_out_and_the_original_is_kept() {
    check_disagreement::<Altered<7, true>>();
    check_disagreement::<Altered<7, false>>();
}

#[test]
fn new_rules_that_lead_to_the_same_states_lose_nothing() {
    let (_folder, store) = empty_store();
    killed_after_resting(&store, 10);
    let mut session = resumed::<Altered<99, true>>(&store);
    assert_eq!((session.progress().turns, session.take_notices()), (10, Vec::new()));
    assert_eq!(SaveFile::read(&only_save(&store)).unwrap().snapshot.rules, "altered 1");
    assert!(kept_files(&store).is_empty());
}

#[test]
fn a_journal_without_digests_is_certain_only_under_its_own_rules() {
    let bytes = fs::read(sample("dungeon-killed", 1, "save")).unwrap();
    let mut file = SaveFile::parse(&bytes).unwrap();
    let (_, _, mut records) = format::SAVE.open(&bytes).unwrap();
    records.at = file.live.start;
    let bodies = Vec::from_iter(std::iter::from_fn(|| Some(records.read().unwrap()?.1)));
    (file.snapshot, file.journal) =
        migrate::format_1::<Altered<99, true>>("dungeon 1", bodies[0], &bodies[1..]).unwrap();
    let resumed = save::Resumed::<Altered<99, true>>::from(&file).unwrap();
    assert_eq!((resumed.timeline.progress().turns, resumed.lost_moves), (1, 7));
}

#[test]
fn every_move_carries_a_digest_that_tells_it_from_the_last() {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(Hunt::dealt(1), Some(&store)), Dice::new(1));
    (0..5).for_each(|_| play_on(&mut session, &mut dice));
    let journal = SaveFile::read(&only_save(&store)).unwrap().journal;
    assert_eq!(
        BTreeSet::from_iter(journal.iter().flat_map(Step::stamp).map(|stamp| stamp.digest)).len(),
        5
    );
}

#[test]
fn an_undo_that_cannot_be_read_refuses_and_changes_nothing() {
    let mut session = Session::new(CaveGame::dealt(1), None);
    play_on(&mut session, &mut Dice::new(1));
    session.timeline.past.undo.push(b"no game".to_vec());
    let before = whole(&session);
    assert!(!session.undo() && session.can_undo() && whole(&session) == before);
}
