//! What holds for every seed, file and action.

use super::*;
use crate::games::quest::bot::Quester;

/// Any action at all, most of which are refused.
fn any_action(quest: &Quest, dice: &mut Dice) -> QuestAction {
    let (pocket, slot) = (dice.below(11), dice.pick(&Slot::ALL).unwrap());
    let near = quest.floor.you.shifted(dice.between(-4..=4), dice.between(-4..=4));
    let step = Walk(Move::Step(dice.pick(&Dir::ALL).unwrap()));
    let handling = [Wear(pocket, slot), TakeOff(slot), Drop(pocket), Destroy(pocket), PickUp];
    let others = [Use(pocket), Fire(pocket, near), ToggleFog, Teleport(Some(near)), step];
    dice.pick(&[handling, others].concat()).unwrap()
}

/// Lets the autopilot play, with a random action after every few, and checks a reloaded twin.
fn play_beside_a_twin(mut quest: Quest, actions: usize) -> Quest {
    let (mut dice, mut player, mut twin) =
        (Dice::new(quest.seed), Quester::default(), quest.clone());
    for nth in 0..actions {
        if nth % 50 == 0 || quest.ending.is_some() {
            twin = reloaded(&quest).expect("play leads only to sound states");
            assert_eq!(format!("{:?}", twin.known()), format!("{:?}", quest.known()));
        }
        if quest.ending.is_some() {
            break;
        }
        let is_random = dice.one_in(4);
        let action = match is_random {
            true => any_action(&quest, &mut dice),
            // A teleport may have sealed it into the rock.
            false => player.choose(&quest.known()).unwrap_or(Teleport(None)),
        };
        let result = quest.act(&action);
        assert!(is_random || result.is_ok(), "the autopilot chose {action:?}: {result:?}");
        assert_eq!(twin.act(&action), result);
        assert_eq!(digest_of(&twin), digest_of(&quest));
    }
    quest
}

#[test]
fn a_reloaded_quest_goes_on_exactly_as_the_first() {
    for (seed, rules) in
        [(1, QuestRules::full()), (2, QuestRules::full()), (3, QuestRules::course())]
    {
        let quest = Quest::new(seed, QuestSetup { rules, ..QuestSetup::default() }).unwrap();
        assert!(play_beside_a_twin(quest, 500).kills > 0);
    }
}

#[test]
fn no_dice_overflow_or_hang() {
    for dice in
        ["2147483647+4294967295d4294967295", "-2147483648+0d0", "666666666+5000d1000000", "0"]
    {
        let monster = format!("SPEED {dice}; HP {dice}; DAM {dice}; ABIL TELE TUNNEL");
        let keys = ["HIT", "DAM", "DODGE", "DEF", "WEIGHT", "SPEED", "ATTR", "VAL"];
        let numbers = keys.map(|key| format!("{key} {dice}")).join("; ");
        let types = crate::course::descriptions::ObjectType::ALL.iter();
        let objects = Vec::from_iter(types.map(|it| format!("TYPE {}; {numbers}", it.word())));
        let objects = Vec::from_iter(objects.iter().map(String::as_str));
        for (rules, worn) in
            [(QuestRules::full(), 11), (QuestRules::full(), 0), (QuestRules::course(), 11)]
        {
            let setup = QuestSetup { monsters: Some(3), ..setup(rules, &[&monster], &objects) };
            let quest = Quest::new(1, setup).unwrap().wearing(0..worn).carrying(11..19);
            assert!(play_beside_a_twin(quest, 40).turns > 0);
        }
    }
}

#[test]
fn worlds_that_differ_only_in_hidden_things_look_the_same() {
    let (monsters, objects) = (["SYMB a; ABIL SMART", "SYMB b; ABIL SMART"], ["TYPE RING"; 2]);
    let mut one = full("@.0.a%..0b", &monsters, &objects);
    let mut other = full("@.0.a%1> 1", &monsters, &objects);
    other.dice = Dice::new(99);
    other.flesh.get_mut(&0).unwrap().loot.push(one.objects[0]);
    let mut players = [Quester::default(), Quester::default()];
    for _ in 0..3 {
        assert_eq!(format!("{:?}", one.known()), format!("{:?}", other.known()));
        let action = players[0].choose(&one.known()).unwrap();
        assert_eq!(players[1].choose(&other.known()), Ok(action));
        one.play(&[action]);
        other.play(&[action]);
    }
    assert_ne!(one.top_row(), other.top_row());
}

#[test]
fn a_save_that_no_play_could_lead_to_is_refused() {
    let quest = Quest::new(1, QuestSetup::default()).unwrap().carrying([0]).wearing([0]);
    let harms: [fn(&mut Quest); 16] = [
        |it| it.hero.health = 0,
        |it| it.hero.health = i64::MAX,
        |it| it.depth = 0,
        |it| it.last_hurt = it.turns + 1,
        |it| it.deepest = 7,
        |it| it.setup.rules.storeys.clear(),
        |it| it.setup.lore.objects.truncate(1),
        |it| it.setup.lore.monsters[0].name.push('\x1b'),
        |it| it.floor.monsters[0].species = Some(999),
        |it| it.floor.monsters[0].speed = 0,
        |it| drop(it.flesh.pop_first()),
        |it| it.objects[0].pos = Pos::new(-1, 500),
        |it| it.objects[0].item.row = 999,
        |it| drop(it.hero.kit.put_on(it.carried(0).unwrap(), Slot::Boots)),
        |it| {
            let mut stray = it.make(0);
            stray.row = 999;
            it.hero.kit.stow(stray);
        },
        |it| it.ending = Some(Ending::Eaten),
    ];
    assert!(reloaded(&quest).is_some());
    for (nth, harm) in harms.into_iter().enumerate() {
        let mut harmed = quest.clone();
        harm(&mut harmed);
        assert!(reloaded(&harmed).is_none(), "harm {nth}");
    }
}

#[test]
fn the_digest_notices_even_an_action_that_takes_no_turn() {
    let quest = full("@", &[], &[]).carrying([0, 0]);
    let digests = [&[][..], &[Drop(0)], &[Drop(1)], &[Destroy(0)], &[ToggleFog]].map(|actions| {
        let mut quest = quest.clone();
        quest.play(actions);
        digest_of(&quest)
    });
    assert_eq!(std::collections::BTreeSet::from(digests).len(), 5);
}

#[test]
fn another_quest_keeps_the_options_and_the_descriptions() {
    let flags = vec!["--monsters".into(), "m.txt".into()];
    let setup =
        QuestSetup { monsters: Some(2), flags, ..setup(QuestRules::course(), &["HP 7"], &[]) };
    let quest = Quest::new(1, setup).unwrap().another(2).unwrap();
    assert_eq!(quest.options(), ["--course", "--nummon", "2", "--monsters", "m.txt"]);
    assert_eq!((quest.progress().seed, quest.healths()), (2, vec![7, 7]));
}
