//! Saves and replays in a later release, which deals its levels differently.

use super::*;
use crate::events::trace::{Figure, Moment, Traceable};
use crate::events::{Actor, EventQueue};
use crate::game::Digest;
use crate::history::check::{self, Start};
use crate::history::replay::{ChapterStart, Recorder};
use serde::{Deserialize, Serialize};

/// The smallest game with levels. A level is one number, which `DEALER` has a say in, and each
/// step on it adds that number to your gold.
#[derive(Clone, Serialize, Deserialize)]
struct Tower<const DEALER: u32> {
    level: i32,
    prize: u32,
    gold: u32,
    turns: u32,
    #[serde(skip)]
    queue: EventQueue,
}

type Old = Tower<1>;
type New = Tower<2>;

impl<const DEALER: u32> Tower<DEALER> {
    fn new() -> Self {
        Self { level: 1, prize: Self::deal(1), gold: 0, turns: 0, queue: EventQueue::default() }
    }

    /// The two dealers agree on level 2.
    fn deal(level: i32) -> u32 {
        if level == 2 { 7 } else { level as u32 * DEALER }
    }
}

impl<const DEALER: u32> Traceable for Tower<DEALER> {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.queue
    }

    fn figure(&self, _: Actor) -> Option<Figure> {
        None
    }

    fn moment(&self) -> Moment {
        Moment::new(&self.queue, Vec::new())
    }
}

impl<const DEALER: u32> Game for Tower<DEALER> {
    type Action = Move;
    type Event = ();
    type Refusal = ();
    type Known<'a> = ();

    fn known(&self) {}

    fn act(&mut self, action: &Move) -> Result<Vec<()>, ()> {
        self.turns += 1;
        if *action == Move::Descend {
            self.level += 1;
            self.prize = Self::deal(self.level);
        } else {
            self.gold += self.prize;
        }
        Ok(Vec::new())
    }

    fn rules(&self) -> String {
        "tower 1".into()
    }

    fn options(&self) -> Vec<String> {
        Vec::new()
    }

    fn another(&self, _: u64) -> Result<Self, String> {
        Ok(Self::new())
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.prize).number(self.gold);
    }

    fn is_undo_point(&self, _: &Move) -> bool {
        true
    }

    fn progress(&self) -> Progress {
        let Self { turns, level, .. } = *self;
        Progress { title: Title::Quest, seed: 1, turns, level, kills: 0, ending: None }
    }

    fn restore(&mut self) -> bool {
        true
    }
}

/// Two steps on each of three levels, which earn 22 gold under the old dealer.
const MOVES: [Move; 8] = {
    use Move::{Descend, Rest};
    [Rest, Rest, Descend, Rest, Rest, Descend, Rest, Rest]
};

fn played(store: &Store) -> Session<Old> {
    let mut session = Session::new(Old::new(), Some(store));
    for action in MOVES {
        session.act(&action).unwrap();
    }
    session
}

fn verify<G: Game>(replay: &[u8]) -> Result<Verification, ReplayError> {
    check::verify::<G>(&Replay::parse(replay).unwrap())
}

#[test]
fn a_killed_game_resumes_on_the_level_that_it_was_on_and_gets_its_next_from_today() {
    let (_folder, store) = empty_store();
    drop(played(&store));
    let mut session = resumed::<New>(&store);
    assert_eq!((session.game().gold, session.take_notices()), (22, Vec::new()));
    session.act(&Move::Descend).unwrap();
    assert_eq!(session.game().prize, New::deal(4));
    resign(&mut session);
    assert_eq!(verify::<New>(&latest_replay(&store)).unwrap().not_dealt_again, [1, 3]);
}

#[test]
fn a_replay_shows_every_move_and_its_check_names_the_levels_that_it_took_on_trust() {
    let (_folder, store) = empty_store();
    resign(&mut played(&store));
    let replay = latest_replay(&store);
    let mut playback = watch::<New>(&replay);
    while playback.forward() {
        assert_eq!(playback.jump(), None);
    }
    assert_eq!(playback.truth().gold, 22);
    let (old, new) = (verify::<Old>(&replay).unwrap(), verify::<New>(&replay).unwrap());
    assert_eq!((old.start, old.not_dealt_again), (Start::FromSeed, vec![]));
    assert_eq!((new.start, new.not_dealt_again), (Start::AsRecorded, vec![1, 3]));
}

#[test]
fn a_forged_move_fails_under_any_dealer() {
    for (action, extra_turns) in [(Move::Rest, 0), (Move::Descend, 1)] {
        let (_folder, store) = empty_store();
        let mut session = played(&store);
        session.timeline.game.gold += 100;
        session.timeline.game.turns += extra_turns;
        session.act(&action).unwrap();
        resign(&mut session);
        assert!(matches!(verify::<New>(&latest_replay(&store)), Err(ReplayError::Move(9))));
    }
}

#[test]
fn a_cave_that_its_seed_does_not_deal_is_always_a_forgery() {
    let (_folder, store) = empty_store();
    let mut forged = serde_json::to_value(CaveGame::dealt(1)).unwrap();
    forged["seed"] = 2.into();
    let forged: CaveGame = serde_json::from_value(forged).unwrap();
    let forged: CaveGame = migrate::game(format::SAVE.version, &format::encode(&forged)).unwrap();
    let mut session = Session::new(forged, Some(&store));
    play_on(&mut session, &mut Dice::new(1));
    resign(&mut session);
    assert!(matches!(verify::<CaveGame>(&latest_replay(&store)), Err(ReplayError::Start)));
}

/// The steps of [`MOVES`], and the game after them.
fn old_steps() -> (Vec<Step>, timeline::Timeline<Old>) {
    let mut timeline = timeline::Timeline { game: Old::new(), past: Default::default() };
    let mut steps = Vec::new();
    for action in MOVES {
        timeline.act(&action).unwrap();
        steps.push(Step::Act(format::encode(&action).into(), Stamp::of(&timeline.game)));
    }
    (steps, timeline)
}

/// A killed save as whomp 0.1.0 left it, with no snapshot at an arrival.
fn save_without_arrivals(store: &Store) {
    let mut session = Session::new(Old::new(), Some(store));
    session.act(&MOVES[0]).unwrap();
    drop(session);
    let mut bytes = saved_bytes(store);
    for step in &old_steps().0[1..] {
        bytes.extend(format::record(format::STEP, &format::encode(step)));
    }
    fs::write(only_save(store), bytes).unwrap();
}

#[test]
fn a_save_that_lacks_its_level_resumes_on_the_stairs_to_it() {
    let (_folder, store) = empty_store();
    save_without_arrivals(&store);
    let mut session = resumed::<New>(&store);
    assert_eq!((session.progress().level, session.progress().turns), (2, 5));
    assert!(session.take_notices().concat().contains("resumes 3 moves back"));
}

#[test]
fn a_save_that_lacks_its_level_gains_it_while_it_can_still_be_dealt() {
    let (_folder, store) = empty_store();
    save_without_arrivals(&store);
    drop(resumed::<Old>(&store));
    resign(&mut resumed::<New>(&store));
    assert_eq!(verify::<New>(&latest_replay(&store)).unwrap().moves, MOVES.len());
}

#[test]
fn a_replay_that_lacks_a_level_plays_to_its_end_but_is_not_called_verified() {
    let (steps, mut end) = old_steps();
    let start = timeline::Timeline { game: Old::new(), past: Default::default() };
    let mut recorder = Recorder::new(ChapterStart::of(&start));
    for step in steps.iter().chain([&Step::Resign]) {
        recorder.add(&format::encode(step));
    }
    recorder.start_chapter(ChapterStart::of(&end));
    end.past.has_resigned = true;
    let mut score = Score::new(end.progress(), 0, BTreeSet::new());
    score.options = Some(Vec::new());
    let chapters = recorder.take_chapters().concat();
    let replay = replay::whole_file(&chapters, ChapterStart::of(&end), score, true);

    let mut playback = watch::<New>(&replay);
    let mut shown = Vec::new();
    while playback.forward() {
        shown.push(playback.position());
    }
    assert_eq!((shown, playback.truth().gold), (vec![1, 2, 3, 4, 5, 8], 22));
    assert_eq!(verify::<Old>(&replay).unwrap().start, Start::FromSeed);
    let Err(ReplayError::UncheckedMoves { levels, moves }) = verify::<New>(&replay) else {
        panic!("the check should name what it could not play")
    };
    assert_eq!((levels, moves), (vec![1, 3], 2));
}
