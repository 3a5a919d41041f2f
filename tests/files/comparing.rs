//! `compare`, against a student's program that shares no code with it.

use super::folder::{Outcome, TestFolder};
use super::plan::{Plan, rect};
use whomp::course::file::Layout;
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
        170 if slips.contains("term") => 2,
        hardness => 1 + u32::from(hardness) / 85,
    };
    let mut text = String::new();
    for most in [0, 254] {
        let mut map = plan.hardness.map(|_| u32::MAX);
        map[start] = 0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for &to in &from.neighbours()[..if slips.contains("four") { 4 } else { 8 }] {
                let offer = map[from] + weight(if slips.contains("entered") { to } else { from });
                if plan.hardness[to] <= most && offer < map[to] {
                    map[to] = offer;
                    queue.push_back(to);
                }
            }
        }
        let glyph = |pos: Pos| match map[pos] {
            0 => '@',
            _ if plan.hardness[pos] > most => ' ',
            u32::MAX => 'X',
            far if slips.contains("byte") => char::from(b'0' + far as u8 % 10),
            far => char::from(b'0' + (far % 10) as u8),
        };
        let is_turned = slips.contains("transposed");
        let (lines, length) = if is_turned { (80, 21) } else { (21, 80) };
        for line in 0..lines {
            let pos = |at| if is_turned { Pos::new(line, at) } else { Pos::new(at, line) };
            text.extend((0..length).map(pos).map(glyph).chain(['\n']));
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
    ] {
        let run = compare(Layout::S2019, &output);
        assert_eq!(run.code, 0, "{}{}\n{output}", run.out, run.err);
    }
}

#[test]
fn a_file_without_a_pc_takes_the_one_in_the_output() {
    let run = compare(Layout::S2018, &student(""));
    assert!(run.code == 0 && run.out.contains("PC at y=2 x=3"), "{}{}", run.out, run.err);
    let run = compare(Layout::S2018, "Segmentation fault\n");
    assert!(run.code == 2 && run.err.contains("add --pc Y,X"), "{}", run.err);
}

#[test]
fn each_known_mistake_is_named_and_no_other() {
    for (slips, causes) in [
        ("four", &["four neighbours"][..]),
        ("entered", &["paying for the cell entered"]),
        ("term", &["another term's weights"]),
        ("flat", &["every step costs 1"]),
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
