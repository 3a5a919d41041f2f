//! `compare`, against a student's program that shares no code with it.

use super::folder::{Outcome, TestFolder, WHOMP};
use super::plan::{Plan, rect};
use crate::testing::cases;
use std::io::Write;
use std::process::Stdio;
use whomp::course::file::{DungeonFile, FileFormat, Layout};
use whomp::dice::Dice;
use whomp::grid::Pos;

/// Two joined rooms, one that is sealed, and a winding way of more than 255 steps.
fn plan(layout: Layout) -> Plan {
    let mut plan = Plan::small(layout);
    plan.add_room(rect(60, 2, 3, 2));
    plan.open(rect(3, 4, 1, 4));
    for (y, x) in [(8, 77), (10, 2), (12, 77), (14, 2)] {
        plan.open(rect(2, y, 76, 1));
        plan.open(rect(x, y + 1, 1, 1));
    }
    plan.hardness[Pos::new(7, 1)] = 170;
    plan.hardness[Pos::new(6, 4)] = 170;
    plan
}

/// Prints both maps, making every mistake that `slips` names.
fn student(slips: &str) -> String {
    let plan = plan(Layout::S2019);
    let start = if slips.contains("swapped") { Pos::new(plan.you.y, plan.you.x) } else { plan.you };
    let weight = |pos: Pos| match plan.hardness[pos] {
        _ if slips.contains("flat") => 1,
        hardness if slips.contains("zero") && hardness > 0 => u32::from(hardness) / 85,
        _ if slips.contains("free") => 0,
        hardness if slips.contains("hundred") => 1 + u32::from(hardness) / 100,
        170 if slips.contains("term") => 2,
        hardness => 1 + u32::from(hardness) / 85,
    };
    let mut text = String::new();
    for most in [if slips.contains("soft") { 84 } else { 0 }, 254] {
        let mut map = plan.hardness.map(|_| u32::MAX);
        map[start] = u32::from(slips.contains("from one"));
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for &to in &from.neighbours()[..if slips.contains("four") { 4 } else { 8 }] {
                let offer = map[from] + weight(if slips.contains("entered") { to } else { from });
                let is_given_up = slips.contains("never") || slips.contains("stops") && offer > 20;
                let is_left_out = slips.contains("same offsets") && to.x - from.x == to.y - from.y;
                let most = if slips.contains("ghost") { 254 } else { most };
                if plan.hardness[to] <= most && !is_given_up && !is_left_out && offer < map[to] {
                    map[to] = offer;
                    queue.push_back(to);
                }
            }
        }
        let glyph = |pos: Pos| match map[pos] {
            _ if pos == start => '@',
            _ if plan.hardness[pos] > most => ' ',
            u32::MAX => 'X',
            far if slips.contains("letters") => {
                ('0'..='9').chain('a'..='z').chain('A'..='Z').nth(far as usize).unwrap_or(' ')
            }
            far if slips.contains("hex") => char::from_digit(far % 16, 16).unwrap(),
            far if slips.contains("past nine") => char::from(b'0' + far.min(78) as u8),
            far if slips.contains("byte") => char::from(b'0' + far as u8 % 10),
            far => char::from(b'0' + (far % 10) as u8),
        };
        let is_turned = slips.contains("transposed");
        let (lines, length) = if is_turned { (80, 21) } else { (21, 80) };
        for line in 0..lines {
            let pos = |at| if is_turned { Pos::new(line, at) } else { Pos::new(at, line) };
            for pos in (0..length).map(pos) {
                text += &match map[pos] {
                    far @ 1..10_000 if slips.contains("broad") => format!("{far:5}"),
                    _ if slips.contains("broad") => format!("{:>5}", glyph(pos)),
                    far @ 1..10_000 if slips.contains("wide") => format!("{far:3}"),
                    far @ 1..10_000 if slips.contains("commas") => format!("{far},"),
                    far @ 1..10_000 if slips.contains("together") => far.to_string(),
                    _ if slips.contains("wide") => format!("{:>3}", glyph(pos)),
                    _ if slips.contains("commas") => format!("{},", glyph(pos)),
                    _ => glyph(pos).to_string(),
                };
            }
            text.push('\n');
        }
    }
    text
}

fn compare(layout: Layout, output: &str) -> Outcome {
    let folder = TestFolder::new();
    folder.put("level", &plan(layout).bytes());
    folder.piped(output.as_bytes(), &["compare", "level", "-"])
}

#[test]
fn right_maps_are_found_however_they_are_printed() {
    let right = student("");
    let each_line = |edit: fn(&str) -> String| right.lines().map(edit).collect::<String>();
    let picture = plan(Layout::S2019).file().picture(Some(Pos::new(3, 2)));
    for output in [
        format!("seed 12345\n{picture}{right}took 0.25 s"),
        each_line(|line| format!("{}\r\n", line.trim_end())).trim_start_matches("\r\n").to_owned(),
        each_line(|line| format!("{}\n", &line[1..79])),
        each_line(|line| format!("log: |{}|\n", &line[1..79])),
        right.replace('@', "\u{1b}[1;31m@\u{1b}[0m"),
        right.replace('@', "0").replace('X', "5"),
        right.replace(' ', "X"),
        right.replace([' ', 'X'], "5"),
        right.replace(' ', "\0").replace('@', "P"),
        right.replace(' ', "\u{2588}").replace('\n', "\n\n"),
        right.replace('X', "-1"),
        format!("The maps: {}", right.replace('\n', "")),
        each_line(|line| format!("{:2}{}\n", line.len(), &line[1..79])),
        (1..)
            .zip(right.lines())
            .map(|(row, line)| format!("\x1b[{row};2H{}", &line[1..]))
            .collect(),
        student("letters"),
        student("hex"),
        right.replace("@1234", "@1b3p"),
        student("wide"),
        student("commas"),
        student("together"),
    ] {
        let run = compare(Layout::S2019, &output);
        assert_eq!(run.code, 0, "{}{}\n{output}", run.out, run.err);
    }
}

#[test]
fn a_file_without_a_pc_takes_the_one_in_the_output() {
    let run = compare(Layout::S2018, &student(""));
    assert!(run.code == 0 && run.out.contains("PC at y=2 x=3"), "{}{}", run.out, run.err);
    assert_eq!(compare(Layout::S2018, &student("").replace('@', "0")).code, 0);
    let run = compare(Layout::S2018, &student("never").replace('@', "X"));
    assert!(run.code == 2 && run.err.contains("add --pc Y,X"), "{}", run.err);
}

#[test]
fn output_that_no_map_could_be_right_in_gets_its_own_verdict() {
    let picture = plan(Layout::S2018).file().picture(None);
    let other = DungeonFile::generate(&FileFormat::of(Layout::S2019), &mut Dice::new(1));
    let other = other.distance_report(other.you().unwrap()).unwrap();
    let other_maps = &other[other.len() - 42 * 81..];
    for (output, verdict) in [
        ("", "printed nothing"),
        ("Segmentation fault\n", "no distance map"),
        (&format!("@{}", &picture[1..]), "@ at y=0 x=0, which is rock"),
        (&other, "another level"),
        (other_maps, "another level"),
    ] {
        let run = compare(Layout::S2018, output);
        assert!(run.code == 1 && run.out.contains(verdict), "{verdict}\n{}{}", run.out, run.err);
    }
}

#[test]
fn debug_lines_are_no_map_and_a_flood_of_them_hides_none() {
    let right = student("");
    let (walking, tunnelling) = right.split_at(21 * 81);
    let numbers = String::from_iter((0..60).map(|nth| format!("{nth} 10 2147483647\n")));
    let run = compare(Layout::S2019, &format!("{numbers}{walking}{numbers}"));
    assert!(run.out.contains("tunnelling map: not found"), "{}", run.out);

    let lines = cases(20_000, 100_000);
    let flood = format!("visiting {:66}\n", "a cell").repeat(lines);
    let run = compare(Layout::S2019, &format!("{walking}{flood}{tunnelling}"));
    let verdict = format!("tunnelling map: right (its PC is on line {})", lines + 24);
    assert!(run.code == 0 && run.out.contains(&verdict), "{}", run.out);
}

#[test]
fn the_file_is_read_only_after_the_output_has_ended() {
    let folder = TestFolder::new();
    let mut command = folder.command(WHOMP);
    command.args(["compare", "late", "-"]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut whomp = command.spawn().unwrap();
    let mut pipe = whomp.stdin.take().unwrap();
    // More than a pipe holds, so whomp must be reading it by the time that this returns.
    pipe.write_all((student("") + &"thinking\n".repeat(20_000)).as_bytes()).unwrap();
    folder.put("late", &plan(Layout::S2019).bytes());
    drop(pipe);
    assert!(whomp.wait().unwrap().success());
}

#[test]
fn a_map_that_no_mistake_gives_gets_the_nearest_or_a_pattern() {
    for (slips, verdict) in [
        ("never", "pattern: the search never spread"),
        ("stops", "none beyond 20 got one"),
        ("from one", "the right distance +1"),
        ("entered from one", "nearest known mistake: paying for the cell entered"),
        ("past nine", "Print distance % 10"),
        ("free", "every cell shows 0"),
        (
            "entered hundred",
            "1 for hardness 0 to 99, 2 for hardness 100 to 199, 3 for hardness 200",
        ),
        ("hundred", "other weights. The whole map follows from paying 1 for hardness 0 to 9"),
    ] {
        let run = compare(Layout::S2019, &student(slips)[21 * 81..]);
        assert!(run.code == 1 && run.out.contains(verdict), "{slips}\n{}", run.out);
    }
    let run = compare(Layout::S2019, &student("soft"));
    assert!(run.out.contains("pattern: distances inside the rock"), "{}", run.out);
}

#[test]
fn a_wrong_map_is_explained_however_it_is_printed() {
    let wrong = student("entered");
    let labelled = (0..21).cycle().zip(wrong.lines()).map(|(y, line)| format!("{y}: {line}\n"));
    for output in [
        labelled.collect(),
        wrong.replace('\n', ""),
        wrong.replace(' ', "7"),
        student("entered broad"),
        student("entered commas").replace(' ', "INF"),
    ] {
        let run = compare(Layout::S2019, &output);
        assert!(run.out.contains("cause: paying for the cell entered"), "{}\n{output}", run.out);
    }
}

#[test]
fn a_search_that_never_spread_is_found_however_it_shows_no_distance() {
    let never = student("never");
    for output in [never.replace('X', " ").replace('@', "0"), never.replace([' ', 'X'], ".")] {
        let run = compare(Layout::S2019, &output);
        assert_eq!(run.out.matches("never spread").count(), 2, "{}\n{output}", run.out);
    }
}

#[test]
fn json_has_the_verdict_and_the_causes() {
    let folder = TestFolder::new();
    folder.put("level", &plan(Layout::S2019).bytes());
    let run = folder.piped(student("entered").as_bytes(), &["compare", "level", "-", "--json"]);
    let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (run.code, json["right"].as_bool(), json["pc"]["x"].as_i64()),
        (1, Some(false), Some(3))
    );
    assert_eq!(json["walking"]["verdict"], "right");
    assert_eq!(json["tunnelling"]["explained_percent"], 100);
    assert!(json["tunnelling"]["causes"][0].as_str().unwrap().starts_with("paying for the cell"));
}

#[test]
fn each_known_mistake_is_named_and_no_other() {
    for (slips, causes) in [
        ("four", &["four neighbours"][..]),
        ("entered", &["paying for the cell entered"]),
        ("same offsets", &["not all eight neighbours"]),
        ("ghost", &["the tunnelling map's rules"]),
        ("term", &["another term's weights"]),
        ("flat", &["every step costs 1"]),
        ("zero", &["rock weighs hardness / 85 without the 1"]),
        ("entered letters", &["paying for the cell entered"]),
        ("entered wide", &["paying for the cell entered"]),
        ("byte", &["distances kept in a byte"]),
        ("swapped", &["x and y swapped"]),
        ("transposed", &["x and y swapped"]),
        ("four entered", &["four neighbours", "paying for the cell entered"]),
    ] {
        let run = compare(Layout::S2019, &student(slips));
        let named = run.out.lines().filter_map(|line| line.strip_prefix("  likely cause: "));
        let mut named: Vec<&str> = named.filter_map(|cause| cause.split('.').next()).collect();
        named.dedup();
        assert_eq!((run.code, &named[..]), (1, causes), "{slips}\n{}", run.out);
    }
}

#[test]
fn one_wrong_cell_is_shown_in_its_surroundings_and_blamed_on_nothing() {
    let run = compare(Layout::S2019, &student("").replacen("@1234", "@1274", 1));
    let expected = "\
walking map: wrong in 1 cell
  first wrong cell: y=2 x=6, of hardness 0, on line 3
  Yours has 7, but its distance is 3.
           yours                     right
    y=0                           |
    y=1      1 1 1 2              |    1 1 1 2
    y=2      1 @ 1 2[7]4 5 6 7 8  |    1 @ 1 2[3]4 5 6 7 8
    y=3      1 1 1 2         7 8  |    1 1 1 2         7 8
    y=4        2                  |      2
  No mistake that whomp knows gives this map.
tunnelling map: right";
    assert!(run.code == 1 && run.out.contains(expected), "{}", run.out);
}

#[test]
fn a_map_that_is_missing_cut_short_or_in_rock_does_not_pass() {
    let right = student("");
    for (output, verdict) in [
        (&right[..21 * 81], "tunnelling map: not found"),
        (&right[21 * 81..], "walking map: not found"),
        (&right[..40 * 81], "Yours has nothing"),
        (&right.replacen("1112 ", "11125", 1), "cannot be reached"),
    ] {
        let run = compare(Layout::S2019, output);
        assert!(run.code == 1 && run.out.contains(verdict), "{verdict}\n{}", run.out);
    }
}
