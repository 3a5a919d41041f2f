//! Hunt the Wumpus as the assignment's transcript: plain lines in, plain lines out.

use super::commands::{self, LINE_LIMIT, PROMPT, Typed};
use super::drawing;
use crate::game::{Ending, Game};
use crate::games::cave::rules::CaveGame;
use crate::history::Session;
use crate::text;
use std::io::{self, BufRead, Write};

/// In bytes. Input that goes on this long without a line break is not from a player.
const ENDLESS_LINE: usize = 1 << 20;

const INSTRUCTIONS: &str = "\
The Wumpus lives in a pitch-dark cave of 20 rooms, each with 3 tunnels.

Hazards:
1. Two rooms are bottomless pits. Enter one and you fall to your death. Next
   door, you feel a draft.
2. Two others hold super-bats, which carry you to a random room and then move
   to another themselves. Next door, you hear a flapping sound.
3. Pits and bats mean nothing to the Wumpus: his feet are suckers, and no bat
   can lift him. He sleeps until you shoot or walk in on him. Then he moves one
   room, three times in four. If he ends up in yours, he eats you. Next door,
   you notice a smell.

Moves:
  M 13       Move through a tunnel to room 13.
  S 13 14 4  Shoot your one arrow through up to three rooms in a row. Where no
             tunnel leads to the next, it ricochets at random until it has
             been through three. Hit the Wumpus and you win; hit yourself and
             you lose. It lies in its last room until you walk in there.
  U          Undo a move, as far back as the first.
  H 1        A nudge. H 2 says which clues to look at, and H 3 explains them.
  H  hint    N  notes    C  cheat    P  map    ?  these instructions    Q  quit";

/// With `echo`, each line that is read is printed after its prompt, as a terminal would have.
pub fn play(
    game: CaveGame,
    mut input: impl BufRead,
    mut out: impl Write,
    echo: bool,
) -> io::Result<()> {
    let seed = game.progress().seed;
    let map = drawing::plain(game.known().notes.map());
    let version = env!("CARGO_PKG_VERSION");
    writeln!(out, "whomp {version}: Hunt the Wumpus, after Gregory Yob's game of 1972")?;
    writeln!(out, "Seed {seed}\n\n{map}\n\n{INSTRUCTIONS}\n\nHappy hunting!\n")?;
    writeln!(out, "{}", commands::situation(game.known()).join("\n"))?;

    let (mut session, mut after_return) = (Session::new(game, None), false);
    while !session.progress().ending.is_some_and(Ending::is_win) {
        if session.progress().ending.is_some() {
            writeln!(out, "U takes that move back, and Q gives up. The seed was {seed}.")?;
        }
        write!(out, "{PROMPT}")?;
        out.flush()?;
        let Some(line) = next_line(&mut input, &mut after_return)? else {
            writeln!(out)?;
            break;
        };
        if echo {
            let shown = String::from_iter(line.replace('\t', " ").chars().take(LINE_LIMIT));
            writeln!(out, "{}", text::printable(&shown))?;
        }
        let reply = commands::reply(&line, &mut session);
        let answer = match reply.left_over {
            Some(Typed::Quit) => break,
            Some(Typed::Help) => INSTRUCTIONS.to_owned(),
            Some(Typed::Map) => map.clone(),
            Some(_) => commands::odds_table(&session.known().notes.odds()).join("\n"),
            None => reply.lines.join("\n"),
        };
        writeln!(out, "{answer}")?;
    }
    writeln!(out, "Exiting...")
}

/// Reads a line that ends in LF, CRLF or CR, in whatever encoding a script was saved.
/// `after_return` remembers that the last line ended in CR, so that an LF after it is skipped.
fn next_line(input: impl BufRead, after_return: &mut bool) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for (count, byte) in input.bytes().enumerate() {
        match byte? {
            _ if count > ENDLESS_LINE => {
                return Err(io::Error::other("a line of the input is over 1 MiB long"));
            }
            // Commands are ASCII, so UTF-16 differs only by these bytes.
            0 | 0xfe | 0xff => {}
            b'\n' if std::mem::take(after_return) => {}
            end @ (b'\n' | b'\r') => {
                *after_return = end == b'\r';
                return Ok(Some(text::decode(&line)));
            }
            byte => {
                *after_return = false;
                line.push(byte);
            }
        }
    }
    Ok((!line.is_empty()).then(|| text::decode(&line)))
}
