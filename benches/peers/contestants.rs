//! How to start each game, as Debian packages it, with all that it writes kept in a given home.

use super::pty::Pty;
use portable_pty::CommandBuilder;
use std::path::Path;
use std::{fs, os};

/// A game, and how to walk about in it.
#[derive(Clone, Copy)]
pub struct Contestant {
    pub name: &'static str,
    /// `None` for whomp.
    program: Option<&'static str>,
    /// Columns, then rows.
    pub size: (u16, u16),
    /// `HOME` stands for the home, and `ROUND` for a number that differs at every launch.
    arguments: &'static str,
    prepare: fn(&Path, &mut CommandBuilder),
    /// What it asks before the first move, and the keys that answer.
    pub dialogue: &'static [(&'static str, &'static str)],
    /// On screen whenever the map is.
    pub status: &'static str,
    /// Prompts during play, which Esc dismisses.
    pub interruptions: &'static [&'static str],
    /// North, east, south and west.
    pub keys: [&'static str; 4],
    pub ground: &'static str,
}

pub const DUNGEON: Contestant = Contestant {
    name: "whomp dungeon, 25 monsters",
    program: None,
    size: (80, 24),
    arguments: "dungeon --seed ROUND",
    prepare: |_, _| {},
    dialogue: &[],
    status: "CONTROL",
    interruptions: &[],
    keys: ["k", "l", "j", "h"],
    ground: ".#<>",
};

pub const REPLAY: Contestant = Contestant { arguments: "replay", status: "REPLAY", ..DUNGEON };

const EMPTY_DUNGEON: Contestant = Contestant {
    name: "whomp dungeon, no monsters",
    arguments: "dungeon --seed ROUND --nummon 0",
    ..DUNGEON
};

const HUNT: Contestant = Contestant {
    name: "whomp hunt, novice",
    arguments: "hunt --seed ROUND",
    status: "Whomped",
    interruptions: &["Tab step in", "Tab yes"],
    ..DUNGEON
};

const HUNTER: Contestant =
    Contestant { name: "whomp hunt, hunter", arguments: "hunt --seed ROUND --rank hunter", ..HUNT };

const MASTER: Contestant =
    Contestant { name: "whomp hunt, master", arguments: "hunt --seed ROUND --rank master", ..HUNT };

/// Its `#` is rock, and you start among weapons, which you can walk over.
const QUEST: Contestant = Contestant {
    name: "whomp quest",
    arguments: "quest --seed ROUND",
    status: "HP",
    interruptions: &["Tab yes"],
    ground: ".<>|}",
    ..DUNGEON
};

const WITH_PANELS: [Contestant; 3] = [
    Contestant { name: "whomp dungeon, 200x50", size: (200, 50), ..DUNGEON },
    Contestant { name: "whomp hunt, 200x50", size: (200, 50), ..HUNT },
    Contestant { name: "whomp quest, 200x50", size: (200, 50), ..QUEST },
];

pub const NETHACK: Contestant = Contestant {
    name: "NetHack",
    // The command on the path is a shell script, which would count against NetHack's launch.
    program: Some("/usr/lib/games/nethack/nethack-console"),
    arguments: "-d HOME -u benchROUND",
    prepare: make_playground,
    status: "Dlvl",
    interruptions: &["--More--"],
    ..DUNGEON
};

const MORIA: Contestant = Contestant {
    name: "Moria",
    program: Some("/usr/games/moria"),
    arguments: "-n -s 1ROUND HOME/ROUND.sav",
    dialogue: &[("any key", " "), ("Half-Troll", "am\x1babench\r ")],
    status: "Town level",
    interruptions: &["-more-"],
    ground: ".",
    ..DUNGEON
};

const ANGBAND: Contestant = Contestant {
    name: "Angband",
    program: Some("/usr/games/angband"),
    arguments: "-mgcu -n -ubenchROUND -dsave=HOME -dapex=HOME -duser=HOME",
    dialogue: &[("any key", " "), ("Neuter", "aaa\r\r\r\r")],
    status: "Town",
    interruptions: &["-more-"],
    keys: ["8", "6", "2", "4"],
    ground: ".\u{b7}",
    ..DUNGEON
};

const CRAWL: Contestant = Contestant {
    name: "Crawl",
    program: Some("/usr/games/crawl"),
    arguments: "-name benchROUND -seed 1ROUND -species Minotaur -background Berserker \
        -extra-opt-first weapon=mace",
    status: "Health:",
    interruptions: &["--more--"],
    ground: ".<>",
    ..DUNGEON
};

pub fn installed() -> impl Iterator<Item = Contestant> {
    [NETHACK, DUNGEON, EMPTY_DUNGEON, HUNT, HUNTER, MASTER, QUEST]
        .into_iter()
        .chain(WITH_PANELS)
        .chain([MORIA, ANGBAND, CRAWL])
        .filter(|game| game.program.is_none_or(|program| Path::new(program).exists()))
}

impl Contestant {
    pub fn launch(&self, whomp: &Path, home: &Path, round: u64) -> Pty {
        let mut command = CommandBuilder::new(self.program.map_or(whomp, Path::new));
        command.args(self.arguments.split(' ').map(|argument| {
            argument.replace("ROUND", &round.to_string()).replace("HOME", &home.to_string_lossy())
        }));
        command.cwd(home);
        command.env_clear();
        command.env("HOME", home);
        command.env("TERM", "xterm");
        command.env("LANG", "C.UTF-8");
        (self.prepare)(home, &mut command);
        Pty::launch(command, self.size)
    }
}

/// Without one of its own, NetHack keeps saves, locks and scores in /var/games. The options
/// skip its questions, turn on the colour that Debian's settings do, and leave out the pet, whose
/// moves would double its bytes.
fn make_playground(home: &Path, command: &mut CommandBuilder) {
    if fs::create_dir(home.join("save")).is_ok() {
        os::unix::fs::symlink("/usr/lib/games/nethack/nhdat", home.join("nhdat")).unwrap();
        for name in ["perm", "record", "logfile", "xlogfile"] {
            fs::write(home.join(name), "").unwrap();
        }
    }
    let options = "role:Valkyrie,race:human,gender:female,align:lawful,\
        !legacy,!news,color,pettype:none";
    command.env("NETHACKOPTIONS", options);
}
