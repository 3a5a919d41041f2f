//! Reads a cave from text: a list that somebody typed, or a table pasted from a program.

mod pasted;
mod rows;
mod typed;

pub use rows::{BadCave, CaveFile};

/// The most bytes that a cave's file may have.
pub const SIZE_LIMIT: usize = 64 * 1024;

/// Tries the text as a list and then as a table. The error is that of the form that it looks like.
pub fn parse(text: &str) -> Result<CaveFile, BadCave> {
    typed::read(text).or_else(|error| match pasted::PastedTable::find(text) {
        Some(table) if table.looks_typed => {
            table.read().ok().filter(CaveFile::is_two_way).ok_or(error)
        }
        Some(table) => table.read(),
        None => Err(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cave::{Map, Room, Rooms};

    /// The classic cave's rooms, counted from `first`, each in a `pattern` of $R, $A, $B and $C.
    fn pasted(first: usize, pattern: &str) -> String {
        let fill = |text: String, (letter, room): (&str, Room)| {
            text.replace(letter, &(room.index() + first).to_string())
        };
        let line = |room| {
            let rooms = [&[room], Map::classic().tunnels(room)].concat();
            ["$R", "$A", "$B", "$C"].into_iter().zip(rooms).fold(pattern.to_owned(), fill)
        };
        Rooms::ALL.iter().map(line).collect()
    }

    fn plain() -> String {
        pasted(1, "$R: $A $B $C\n")
    }

    #[test]
    fn caves_are_read_as_people_type_them() {
        let forms = [
            plain(),
            format!("20 rooms of Wumpus 2\n\n{}\n# the end\n", plain().replace('\n', "\n\n")),
            format!("Room,Tunnel 1,Tunnel 2,Tunnel 3\n{}", pasted(1, "$R,$A,$B,$C\n")),
            plain().replace('\n', " | "),
            format!("Third;Second;First;Room;Remarks\n{}", pasted(1, "$C;$B;$A;$R;seen 2\n")),
            pasted(1, "Room $R leads to $C, $B and $A.\n"),
            pasted(1, "$A\t$B\t$C\n"),
        ];
        for form in forms {
            assert_eq!(parse(&form).map(|it| it.map), Ok(Map::classic()), "{form}");
        }
    }

    #[test]
    fn impossible_caves_are_refused_with_the_reason() {
        let refusal =
            |from: &str, to: &str| parse(&plain().replacen(from, to, 1)).unwrap_err().to_string();
        assert_eq!(
            refusal("2: 1 3 10", "2: 1 3 21"),
            "line 2: \"21\" is not a room; rooms go from 1 to 20"
        );
        assert!(
            refusal("2: 1 3 10", "2: 1 3").starts_with("line 2: expected a room and its three")
        );
        assert_eq!(refusal("2: 1 3 10", "1: 1 3 10"), "line 2: room 1 is listed twice");
        assert_eq!(refusal("2: 1 3 10", ""), "room 2 is missing; a cave has twenty rooms");
        assert_eq!(refusal("2: 1 3 10", "2: 2 2 2"), "no tunnels lead from room 2 to room 1");
        assert!(refusal("1: 2 5 8", "l: 2 5 8").starts_with("line 1: \"l\" is not a room"));
        assert_eq!(parse("a poem\n"), Err(BadCave::Empty));
        assert_eq!(parse(&pasted(1, "$R: $A $B\n")), Err(BadCave::NotThreeTunnels(1)));
    }

    #[test]
    fn tables_are_read_as_programs_keep_them_counted_from_0_or_1() {
        let forms = [
            ("static const int cave[20][3] = {", "{$A, $B, $C},\n", "};"),
            ("#define N 20\nint cave[N + 1][3] = {\n{0, 0, 0},\n", "{$A,$B,$C}, // $R\n", "};"),
            ("int cave[60] = { /* 20 rooms,\n 3 each */", "$A, $B, $C, ", "};\nint arrows = 5;"),
            ("const CAVE: [[u8; 3]; 20] = [", "[$Au8, $B, $C], ", "];"),
            ("std::array<std::array<int, 3>, 20> cave{{", "/* $R */ {$A, $B, $C},\n", "}};"),
            ("int[][] cave = new int[20][3];\n", "cave[$R] = new int[] {$A, $B, $C};\n", ""),
            ("void dig() {\nn = 20;\n", "  map.put($R, List.of($A, $B, $C));\n", "}"),
            ("cave = {  # 20 rooms\n", "$R: ($A, $B, $C), ", "}\nprint(cave[1])"),
            ("{\"rooms\": 20, \"tunnels\": {", "\"$R\": [\n$A,\n$B,\n$C\n],\n", "}}"),
            ("local cave = {\n", "[$R] = {$A, $B, $C}, -- room $R\n", "}"),
            ("(defvar *cave* '(", "($R $A $B $C) ", "))"),
            ("10 DIM S(20,3)\n", "1$R0 DATA $A,$B,$C\n", "900 GOTO 10"),
            ("", "$A\n$B $C ", ""),
            ("My cave\n", "$R: $A $B $C\n", ""),
            ("", "$A $B $C\n", ""),
            (
                &format!("int xy[] = {{{}}};\nint cave[] = {{", "7, ".repeat(40)),
                "$A, $B, $C, ",
                "};",
            ),
        ];
        for ((head, pattern, tail), first) in forms.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let text = format!("{head}{}{tail}", pasted(first, pattern));
            let expected = CaveFile { map: Map::classic(), is_renumbered: first == 0 };
            assert_eq!(parse(&text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_doubtful_table_is_refused_with_its_true_cause() {
        let (triples, flat) = (pasted(1, "{$A, $B, $C},\n"), pasted(1, "$A $B $C "));
        let numbers: Vec<&str> = flat.split_whitespace().collect();
        let column = |at| Vec::from_iter(numbers[at..].iter().copied().step_by(3)).join(" ");
        for (text, cause) in [
            (triples.replace("{1, 3, 10}", "{1, 3}"), "line 2: these brackets hold 2 numbers"),
            (triples.replace("{1, 3, 10},", ""), "it has 57 numbers"),
            (triples.replace("{1, 3, 10}", "{0, 3, 10}"), "line 2 has room 0 and line 13 has"),
            (triples.replace("{1, 3, 10}", "{1, 3, 31}"), "line 2: \"31\" is not a room"),
            (triples.replace("20", "19"), "neither 0 nor 20"),
            (pasted(1, "{$A, $B, $C, $R}, "), "80 numbers, but"),
            (pasted(0, "$R: $A $B $C\n").replace("1: 0 2 9", "0: 0 2 9"), "room 0 is listed twice"),
            (flat.replacen("2 ", "", 1), "it has 59 numbers"),
            ([0, 1, 2].map(column).join("\n"), "20 numbers to a line"),
        ] {
            let refusal = parse(&text).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}\n{text}");
        }
    }
}
