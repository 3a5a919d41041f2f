//! Monster and object descriptions: the reader, and `check` and `show` on them.

use super::folder::TestFolder;
use serde_json::{Value, json};
use whomp::course::descriptions::{Catalogue, Keyword, MonsterDescription, ObjectType, Quirk};

const MONSTERS: &str = include_str!("../samples/descriptions/monsters.txt");
const OBJECTS: &str = include_str!("../samples/descriptions/objects.txt");

/// The sample with its first `from` replaced, whatever line endings it was checked out with.
fn edited(from: &str, to: &str) -> Catalogue<MonsterDescription> {
    let sample = MONSTERS.replace("\r\n", "\n");
    assert!(sample.contains(from), "{from}");
    Catalogue::read(sample.replacen(from, to, 1).as_bytes()).unwrap()
}

#[test]
fn json_has_every_field_under_its_own_name() {
    let show = |text: &str| {
        let run = TestFolder::new().piped(text.as_bytes(), &["show", "-", "--json"]);
        serde_json::from_str::<Value>(&run.out).unwrap()
    };
    assert_eq!(
        show(MONSTERS)["records"][0],
        json!({
            "name": "Lamp Moth", "symb": "m", "color": ["YELLOW", "WHITE"],
            "desc": "It wants your lamp.\n\nBegin by putting that out.",
            "speed": [12, 1, 4], "hp": [3, 2, 3], "dam": [-1, 1, 4],
            "abil": ["ERRATIC", "PASS"], "rrty": 80,
        })
    );
    let pick = json!({
        "name": "a miner's pick", "type": ["WEAPON", "OFFHAND"], "color": ["CYAN"],
        "desc": "It takes both hands.", "hit": [1, 0, 1], "dam": [2, 2, 5], "dodge": [-3, 0, 1],
        "def": [4, 0, 1], "weight": [5, 1, 2], "speed": [-6, 0, 1], "attr": [7, 0, 1],
        "val": [8, 3, 9], "art": true, "rrty": 40,
    });
    assert_eq!(show(OBJECTS), json!({"kind": "object", "records": [pick], "discarded": 0}));
}

#[test]
fn harmless_habits_change_no_record_and_earn_a_remark_if_the_course_minds() {
    let plain = edited("END", "END");
    assert!(plain.records.len() == 2 && plain.faults.is_empty() && plain.remarks.is_empty());
    for (from, to, quirk) in [
        ("SYMB m\n", "\n  SYMB\tm  \n\n", None),
        ("ERRATIC PASS", "ERRATIC PASS ERRATIC", None),
        ("Queen\nEND\n", "Queen\nEND", None),
        ("RLG327", "\u{feff}RLG327", Some(Quirk::ByteOrderMark)),
        ("lamp.\n", "lamp.\r\n", Some(Quirk::CarriageReturns)),
        ("COLOR YELLOW", "Color yellow", Some(Quirk::LowerCase)),
        ("BEGIN MONSTER", "begin monster", Some(Quirk::LowerCase)),
        ("8+0d0", "8", Some(Quirk::LooseDice)),
        ("12+1d4", "12 + 1D4", Some(Quirk::LooseDice)),
        ("END\n", "END\nBegin the bosses here\n", Some(Quirk::StrayText)),
    ] {
        let read = edited(from, to);
        assert_eq!((&read.records, &read.faults), (&plain.records, &plain.faults), "{to}");
        assert_eq!(
            Vec::from_iter(read.remarks.iter().map(|remark| remark.quirk)),
            quirk.as_slice(),
            "{to}"
        );
    }
    assert_eq!(edited("RRTY 80\n", "").records[0].rarity, 100);
}

#[test]
fn a_fault_is_named_once_with_its_line_and_costs_only_its_record() {
    for (from, to, line, message) in [
        ("SYMB m\n", "", 16, "missing SYMB"),
        ("SYMB m", "SYMB mm", 5, "bad SYMB mm: write one character"),
        ("SYMB m", "SYMBOL m", 5, "unknown field SYMBOL: did you mean SYMB?"),
        ("RRTY 80", "HP 1+1d1", 16, "repeated HP: line 13 has it already"),
        ("RRTY 80", "RRTY 0", 16, "bad RRTY 0: write a whole number from 1 to 100"),
        ("PASS", "TELEPATHIC", 15, "unknown ABIL TELEPATHIC: did you mean TELE?"),
        ("WHITE", "\u{1b}[2J", 6, "unknown COLOR ?[2J: the choices are RED GREEN"),
        ("COLOR YELLOW WHITE", "COLOR", 6, "empty COLOR"),
        ("NAME Lamp Moth", "NAME", 4, "empty NAME"),
        ("3+2d3", "2d3", 13, "bad HP 2d3: did you mean 0+2d3?"),
        ("3+2d3", "3+-2d3", 13, "write dice as base+NdS"),
        ("3+2d3", "3+99999999999d3", 13, "keep each number within"),
        ("DESC\n", "DES\n", 7, "unknown field DES: did you mean DESC?"),
        ("DESC\n", "DESC Pale.\n", 7, "text on the DESC line"),
        ("\n.\n", "\n", 7, "unfinished DESC"),
        ("END\n", "", 16, "missing END"),
        ("BEGIN MONSTER", "BEGIN OBJECT", 3, "bad BEGIN OBJECT: write BEGIN MONSTER"),
    ] {
        let read = edited(from, to);
        let names = Vec::from_iter(read.records.iter().map(|record| record.name.as_str()));
        assert_eq!((&names[..], read.discarded), (&["The Mole Queen"][..], 1), "{message}");
        let [fault] = &read.faults[..] else { panic!("{message}: {:?}", read.faults) };
        assert!(fault.line == line && fault.to_string().contains(message), "{fault}");
    }
}

#[test]
fn our_own_words_are_sound_but_earn_a_remark() {
    let check = |text: String| TestFolder::new().piped(text.as_bytes(), &["check", "-"]);
    for text in [MONSTERS.replace("PASS", "Heavy"), OBJECTS.replace("OFFHAND", "SPEAR")] {
        let run = check(text);
        assert!(run.code == 0 && run.out.contains("parsers do not know it"), "{}", run.out);
    }
    let run = check(OBJECTS.replace("WEAPON OFFHAND", "AXE"));
    assert!(run.code == 1 && run.out.contains("write TYPE WEAPON AXE"), "{}", run.out);
}

#[test]
fn names_and_descriptions_cannot_drive_a_terminal() {
    assert_eq!(edited("Lamp Moth", "Lamp\t\u{1b}[2J%n").records[0].name, "Lamp ?[2J%n");
    assert!(edited("It wants", "\u{9b}2J\u{7}").records[0].description.starts_with("?2J? your"));
}

#[test]
fn each_type_has_the_courses_glyph() {
    let pairs = ObjectType::ALL.iter().map(|kind| format!("{}{} ", kind.word(), kind.glyph()));
    assert_eq!(
        pairs.collect::<String>(),
        "WEAPON| OFFHAND) RANGED} ARMOR[ HELMET] CLOAK( GLOVES{ BOOTS\\ RING= AMULET\" LIGHT_ \
         SCROLL~ BOOK? FLASK! GOLD$ AMMUNITION/ FOOD, WAND- CONTAINER% SPEAR| AXE| MAUL| "
    );
}

#[test]
fn check_gives_a_verdict_and_an_exit_code() {
    let padded = |size: usize| MONSTERS.to_owned() + &" ".repeat(size - MONSTERS.len());
    for (text, code, said) in [
        (OBJECTS.to_owned(), 0, "stdin: sound: 1 object, 0 discarded"),
        (
            MONSTERS.replace("PASS", "FLY"),
            1,
            "1 discarded\n  fault: line 15 (record at 3): unknown",
        ),
        (MONSTERS.replace("TION 1", "TION 2"), 1, "refused: line 1 must be \"RLG327 MONSTER DESC"),
        ("RLG327 OBJECT DESCRIPTION 1".to_owned(), 1, "it has no record"),
        (padded(1 << 20), 0, "sound: 2 monsters"),
        (padded((1 << 20) + 1), 1, "larger than the limit of 1024 KiB"),
    ] {
        let run = TestFolder::new().piped(text.as_bytes(), &["check", "-"]);
        let all = run.out + &run.err;
        assert!(run.code == code && all.contains(said), "{all}");
    }
}

#[test]
fn show_lists_the_sound_records_and_warns_of_the_others() {
    let run =
        TestFolder::new().piped(MONSTERS.replace("BLACK", "BROWN").as_bytes(), &["show", "-"]);
    assert_eq!(
        run.out.lines().collect::<Vec<_>>(),
        [
            "NAME       SYMB  COLOR         SPEED   HP     DAM     ABIL          RRTY",
            "Lamp Moth  m     YELLOW WHITE  12+1d4  3+2d3  -1+1d4  ERRATIC PASS  80",
        ]
    );
    assert!(run.code == 0 && run.err.contains("unknown COLOR BROWN"), "{}", run.err);
}

#[test]
fn a_file_of_bad_lines_gets_a_short_report() {
    let folder = TestFolder::new();
    let text = format!("RLG327 MONSTER DESCRIPTION 1\nBEGIN MONSTER\n{}END\n", "x\n".repeat(1000));
    folder.put("bad", text.as_bytes());
    for args in [&["check", "bad"][..], &["show", "bad"], &["show", "bad", "--json"]] {
        let run = folder.whomp(args);
        let said = run.out + &run.err;
        assert!(said.lines().count() < 110, "{args:?}");
        assert!(said.contains("and 901 more"), "{args:?}");
    }
}
