//! The man page, made from the tables that drive the program.

use crate::game::Title;
use crate::games::GAMES;
use crate::text::{self, joined};
use crate::ui::commands::{CommandRow, TABLE};
use crate::ui::keymap::Keymap;
use crate::ui::settings::SWITCHES;
use crate::ui::{viewer, words};
use clap::{Arg, ArgAction, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Inline, Roff, bold, italic, roman};
use std::io::{self, Write};

/// When the page was last revised. It is not the day of the build, so that builds stay the same.
const DATE: &str = "2026-12-31";

const GAME_SUMMARIES: [(&str, &str); 4] = [
    (
        "The hunt",
        "You walk through a Wumpus cave cell by cell. Smells, drafts and flapping let you work out \
         which rooms are safe. Some rooms hold beasts, which you fight with the same arrow that \
         you need for the Wumpus. The ranks novice, hunter and master share one set of rules. Your \
         score counts needless fights, blows taken and guesses, and the lowest is the best.",
    ),
    (
        "The dungeon",
        "This is the RLG327 roguelike, with sixteen kinds of monster. Whoever steps onto a cell \
         kills its occupant, and you win by being the last one alive on a level.",
    ),
    (
        "The cave",
        "This is Hunt the Wumpus. You search twenty rooms for him, avoid the pits and bats, and \
         shoot him with an arrow that you can steer. It is played on a map or in lines of text.",
    ),
    (
        "The quest",
        "This is RLG327 as it is at the end of the course, with hit points, equipment, a pack and \
         a boss to kill. In the game, = explains its rules. The monsters and objects are built in, \
         or come from your own description files. quest --course leaves out what whomp adds, so \
         that you can compare it with your own program, and it is not balanced for play. With \
         --term it has that term's level size, light and keys, and with --load your own first \
         level.",
    ),
];

const TITLE_SCREEN: &str = "The title screen lists whomp's own games, then the two course \
    assignments, and then your unfinished games. Press a game's number to start it. Or pick it \
    with Up and Down, choose its rank or variant with Left and Right, and press Enter. S shows the \
    scores.";

const RECORDS: &str = "The title screen and whomp scores show your record at each game, rank and \
    set of options: how many games you finished and won, your longest streak of wins, and your \
    best game. A win with help, such as a hint or an undo, counts as a win. But it cannot be your \
    best, and it ends a streak just as a loss does.";

const CAVE_COMMANDS: [(&str, &str); 10] = [
    ("m 13", "move to room 13"),
    ("s 13 14 4", "shoot through up to three rooms"),
    ("u", "undo a move"),
    ("h", "give a hint, with the odds"),
    ("h 1", "give only a nudge; h 2 and h 3 each give away more"),
    ("p", "print the map"),
    ("n", "switch the notes on the map on or off"),
    ("c", "cheat: show where everything is"),
    ("?", "show the rules"),
    ("q", "save and quit"),
];

const SAMPLE_SETTINGS: &str = r#"mouse = true
[keys]
rest = "."
up = ["w", "Up"]
wear = "P""#;

const FILES: [(&str, &str); 8] = [
    ("~/.config/whomp/settings.toml", "Your settings and keys."),
    ("~/.local/share/whomp/saves", "Unfinished games."),
    ("~/.local/share/whomp/scores", "The scores of finished games."),
    ("~/.local/share/whomp/replays", "Their replays. Past 20 MiB, old ones are deleted."),
    ("~/.local/share/whomp/daily", "The days whose hunt you have begun."),
    ("~/.local/share/whomp/seen", "The seeds that you have been shown."),
    ("~/.rlg327/dungeon", "The level that --load and --save use when given no name."),
    ("~/.rlg327/monster_desc.txt, object_desc.txt", "The descriptions that quest --course plays."),
];

const ON_MACOS: &str = "On macOS, ~/Library/Application Support takes the place of both ~/.config \
    and ~/.local/share, and the XDG variables are not read.";

const ENVIRONMENT: [(&str, &str); 3] = [
    ("NO_COLOR", "Switches colour off, unless the settings ask for it."),
    (
        "ESCDELAY",
        "How many milliseconds to wait after Esc, in case it is the start of an arrow key or \
         another special key. The default is 25.",
    ),
    ("XDG_CONFIG_HOME, XDG_DATA_HOME", "If set, they replace ~/.config and ~/.local/share."),
];

const EXIT_STATUS: [(&str, &str); 3] = [
    ("0", "Success, however a game ends."),
    (
        "1",
        "Something failed. This includes check, compare, test or replay --check finding a fault.",
    ),
    ("2", "The command line was wrong, such as by having an unknown option."),
];

const EXAMPLES: [(&str, &str); 7] = [
    ("whomp hunt --rank hunter", "Play a harder hunt, once you have won as a novice."),
    (
        "whomp dungeon --nummon 10 --seed 7",
        "Play a dungeon that anyone with the seed can play too.",
    ),
    ("whomp cave --fair", "Play a cave that needs no guess."),
    ("whomp check ~/.rlg327/dungeon", "Find out what is wrong with a dungeon file."),
    (
        "whomp test distances --term S2025 -- ./rlg327 --load",
        "Check your own program's distance maps on several levels.",
    ),
    ("whomp replay --save best.replay", "Keep your latest game, to watch again or to send."),
    ("whomp sim cave --games 10000 --player logic", "See how often deduction wins."),
];

pub fn write(whomp: Command, out: &mut dyn Write) -> io::Result<()> {
    let mut whomp = whomp.disable_help_subcommand(true);
    whomp.build();
    let man = Man::new(whomp.clone()).section("6").manual("Games").date(DATE);
    man.render_title(out)?;
    man.render_name_section(out)?;

    let mut roff = Roff::new();
    // Paths and flags are to be copied, so no word is hyphenated.
    roff.control("nh", []).control("ad", ["l"]);
    synopsis(&mut roff, &whomp);
    roff.control("SH", ["DESCRIPTION"]);
    // The first paragraph is under NAME already.
    about(&whomp).split("\n\n").skip(1).for_each(|text| paragraph(&mut roff, text));
    items(&mut roff, GAME_SUMMARIES);
    paragraph(&mut roff, TITLE_SCREEN);
    paragraph(&mut roff, RECORDS);

    roff.control("SH", ["OPTIONS"]);
    options(&mut roff, whomp.get_arguments().filter(|arg| is_common(arg)));
    roff.control("SH", ["COMMANDS"]);
    for command in whomp.get_subcommands() {
        roff.control("SS", [format!("whomp {}", command.get_name()).as_str()]);
        about(command).split("\n\n").for_each(|text| paragraph(&mut roff, text));
        options(&mut roff, command.get_arguments().filter(|arg| !is_common(arg)));
    }

    keys(&mut roff);
    settings(&mut roff);
    items(roff.control("SH", ["FILES"]), FILES);
    paragraph(&mut roff, ON_MACOS);
    items(roff.control("SH", ["ENVIRONMENT"]), ENVIRONMENT);
    items(roff.control("SH", ["EXIT STATUS"]), EXIT_STATUS);
    items(roff.control("SH", ["EXAMPLES"]), EXAMPLES);
    roff.to_writer(out)
}

fn about(command: &Command) -> String {
    command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default()
}

fn is_common(arg: &Arg) -> bool {
    arg.is_global_set() || matches!(arg.get_action(), ArgAction::Help | ArgAction::Version)
}

fn synopsis(roff: &mut Roff, whomp: &Command) {
    let options = || [roman(" ["), italic("OPTIONS"), roman("]")];
    roff.control("SH", ["SYNOPSIS"]).control("nf", []);
    roff.text([&[bold("whomp")], &options()[..]].concat());
    for command in whomp.get_subcommands() {
        let mut line = vec![bold(format!("whomp {}", command.get_name()))];
        line.extend(options());
        for operand in command.get_positionals() {
            line.push(roman(if operand.is_trailing_var_arg_set() { " -- " } else { " " }));
            line.extend(value(operand));
        }
        roff.text(line);
    }
    roff.control("fi", []);
}

/// As in `N`, `[FILE]` or `FILE...`.
fn value(arg: &Arg) -> Vec<Inline> {
    let name = match arg.get_value_names() {
        Some([name, ..]) => italic(name.as_str()),
        _ => italic(arg.get_id().as_str().to_uppercase()),
    };
    let count = arg.get_num_args().unwrap_or_default();
    let is_repeated = arg.is_positional() && matches!(arg.get_action(), ArgAction::Append);
    let more = roman(if is_repeated || count.max_values() > 1 { "..." } else { "" });
    if count.min_values() == 0 || (arg.is_positional() && !arg.is_required_set()) {
        vec![roman("["), name, roman("]"), more]
    } else {
        vec![name, more]
    }
}

fn options<'a>(roff: &mut Roff, args: impl Iterator<Item = &'a Arg>) {
    for arg in args.filter(|arg| !arg.is_hide_set()) {
        let shorts = arg.get_short().into_iter().map(|short| format!("-{short}"));
        let longs = arg.get_long_and_visible_aliases().into_iter().flatten();
        let names = shorts.chain(longs.map(|long| format!("--{long}")));
        let mut term = vec![bold(joined(names, ", "))];
        if arg.get_action().takes_values() {
            term.extend((!arg.is_positional()).then(|| roman(" ")));
            term.extend(value(arg));
        }
        item(roff, term, &meaning(arg));
        for choice in arg.get_possible_values() {
            if let Some(help) = choice.get_help() {
                let help = roman(sentence(&format!(": {help}")));
                roff.control("br", []).text([bold(choice.get_name()), help]);
            }
        }
    }
}

fn meaning(arg: &Arg) -> String {
    let choices = joined(arg.get_possible_values().iter().map(|value| value.get_name()), ", ");
    let has_choices = arg.get_action().takes_values() && !choices.is_empty();
    let help = match (arg.get_action(), arg.get_help()) {
        (ArgAction::Help, _) => "Print help".to_owned(),
        (_, Some(help)) if has_choices => format!("{help} [one of {choices}]"),
        (_, Some(help)) => help.to_string(),
        (_, None) => format!("One of {choices}"),
    };
    match arg.get_default_values() {
        [default] if arg.get_action().takes_values() => {
            format!("{help} [default: {}]", default.to_string_lossy())
        }
        _ => help,
    }
}

fn keys(roff: &mut Roff) {
    roff.control("SH", ["KEYS"]);
    paragraph(
        roff,
        "Each key acts at once, without Enter. The word in brackets is the command's name, which \
         you need to give it another key (see SETTINGS).",
    );
    let games_of = |row: &CommandRow| -> Vec<&str> {
        let games = Title::ALL
            .into_iter()
            .filter(|&title| GAMES.row(title).help.groups.contains(&row.group));
        games.map(Title::name).collect()
    };
    let mut sections = Vec::new();
    for games in TABLE.iter().map(games_of) {
        if !sections.contains(&games) {
            sections.push(games);
        }
    }
    for games in sections {
        let names = words::series(games.iter().map(|game| format!("the {game}")), "and");
        let heading =
            format!("In {}", if games.len() < Title::ALL.len() { &names } else { "every game" });
        let entries = TABLE.iter().filter(|row| games_of(row) == games);
        table(roff.control("SS", [heading.as_str()]), entries.map(key_row));
    }
    table(roff.control("SS", ["Typed in the cave, with Enter"]), CAVE_COMMANDS);
    let replay_keys = viewer::KEYS.map(|(keys, help)| (Keymap::default().fill(keys), help));
    table(roff.control("SS", ["In a replay"]), replay_keys);
}

fn key_row(row: &CommandRow) -> (String, String) {
    (joined(row.keys, " "), format!("{} [{}]", row.help, row.name))
}

fn settings(roff: &mut Roff) {
    roff.control("SH", ["SETTINGS"]);
    paragraph(
        roff,
        "Settings go in the optional file ~/.config/whomp/settings.toml, in the TOML format. If it \
         has a mistake, whomp names the line and the game still starts. These are the switches, \
         with their defaults.",
    );
    items(roff, SWITCHES.map(|(name, default, about)| (format!("{name} = {default}"), about)));
    paragraph(
        roff,
        "Under [keys], give a command's name and a key or a list of keys. For example:",
    );
    roff.control("IP", []).control("nf", []).text([roman(SAMPLE_SETTINGS)]).control("fi", []);
}

fn paragraph(roff: &mut Roff, text: &str) {
    roff.control("PP", []).text([roman(sentence(text))]);
}

fn items(roff: &mut Roff, items: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) {
    for (term, meaning) in items {
        item(roff, vec![bold(term.as_ref())], meaning.as_ref());
    }
}

fn item(roff: &mut Roff, term: Vec<Inline>, meaning: &str) {
    roff.control("TP", []).text(term).text([roman(sentence(meaning))]);
}

/// Two columns, a row to a line.
fn table(roff: &mut Roff, rows: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) {
    let mut cells = Vec::new();
    for (term, meaning) in rows {
        cells.push(vec![term.as_ref().to_owned(), meaning.as_ref().to_owned()]);
    }
    roff.control("nf", []);
    for (row, line) in cells.iter().zip(text::columns(&cells, 16)) {
        let (term, rest) = line.split_at(row[0].len());
        roff.text([bold(term), roman(rest)]);
    }
    roff.control("fi", []);
}

/// Clap drops the full stop at the end of a help text.
fn sentence(text: &str) -> String {
    if text.ends_with(['.', ':']) { text.to_owned() } else { format!("{text}.") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Cli;
    use crate::ui::settings::Settings;
    use clap::{CommandFactory, Parser};

    #[test]
    fn the_page_names_every_option_and_command_key() {
        let mut page = Vec::new();
        write(Cli::command(), &mut page).unwrap();
        let page = String::from_utf8(page).unwrap().replace("\\-", "-");
        assert!(page.lines().any(|line| line.starts_with(".TH whomp 6 20")), "it has no date");
        let whomp = Cli::command();
        let args = whomp.get_subcommands().chain([&whomp]).flat_map(Command::get_arguments);
        let flags = args.filter_map(Arg::get_long).map(|long| format!("--{long}"));
        for name in flags.chain(TABLE.iter().map(|entry| format!("[{}]", entry.name))) {
            assert!(page.contains(&name), "{name}");
        }
        let shared_keys = page.split(".SS").find(|part| part.contains("In the hunt and the quest"));
        assert!(shared_keys.unwrap().contains("[rules]"));
        let a_choice = "\\fBdistances\\fR: Both distance maps";
        for text in ["novice, hunter, master", "leaves the replay", "\\fIFILE\\fR]...", a_choice] {
            assert!(page.contains(text), "{text}");
        }
    }

    #[test]
    fn the_examples_are_accepted() {
        for (example, _) in EXAMPLES {
            assert!(Cli::try_parse_from(example.split(' ')).is_ok(), "{example}");
        }
        assert_eq!(Settings::default().apply(SAMPLE_SETTINGS), [""; 0]);
    }
}
