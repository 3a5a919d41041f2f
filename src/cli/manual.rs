//! The man page, made from the tables that drive the program.

use crate::game::Title;
use crate::io::commands::TABLE;
use crate::io::settings::SWITCHES;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use std::io::{self, Write};

const FILES: [(&str, &str); 4] = [
    ("~/.config/whomp/settings.toml", "Your settings and keys."),
    ("~/.local/share/whomp/saves", "Unfinished games."),
    ("~/.local/share/whomp/scores", "Finished games."),
    ("~/.rlg327/dungeon", "The level that --load and --save use when given no name."),
];

const ENVIRONMENT: [(&str, &str); 3] = [
    ("NO_COLOR", "Switches colour off, unless the settings ask for it."),
    (
        "ESCDELAY",
        "The milliseconds that Esc waits to become another key's sequence; 25 if not set.",
    ),
    ("XDG_CONFIG_HOME, XDG_DATA_HOME", "Take the place of ~/.config and ~/.local/share."),
];

pub fn write(command: Command, out: &mut dyn Write) -> io::Result<()> {
    let man = Man::new(command.clone()).section("6").manual("Games");
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    command
        .get_subcommands()
        .filter(|it| !it.is_hide_set())
        .for_each(|it| subcommand(&mut roff, it));

    let about_keys = "Each key acts at once. After the keys comes the name that rebinds the command under [keys] in the settings. The cave's own commands are typed, and ? lists them.";
    let keys = TABLE.iter().map(|entry| {
        let keys: Vec<String> = entry.keys.iter().map(ToString::to_string).collect();
        let games: Vec<&str> = entry.games.iter().map(|title| title.name()).collect();
        let only = if games.len() < Title::ALL.len() {
            format!(", in the {}", games.join(" and the "))
        } else {
            String::new()
        };
        (keys.join(" "), format!("{}: {}{only}", entry.name, entry.help))
    });
    section(&mut roff, "KEYS", about_keys, keys);
    let switches = SWITCHES.map(|(name, default, about)| (format!("{name} = {default}"), about));
    section(&mut roff, "SETTINGS", "The settings file is TOML. These are the defaults.", switches);
    section(&mut roff, "FILES", "", FILES);
    section(&mut roff, "ENVIRONMENT", "", ENVIRONMENT);
    section(
        &mut roff,
        "EXIT STATUS",
        "",
        [("0", "Success, however a game ends."), ("1", "A failure."), ("2", "A wrong call.")],
    );
    roff.to_writer(out)
}

fn subcommand(roff: &mut Roff, command: &Command) {
    let values = |arg: &clap::Arg| match arg.get_value_names() {
        _ if !arg.get_action().takes_values() => String::new(),
        Some([name, ..]) => format!(" {name}"),
        _ => format!(" {}", arg.get_id().as_str().to_uppercase()),
    };
    let operands: String = command.get_positionals().map(values).collect();
    roff.control("SS", [format!("whomp {}{operands}", command.get_name()).as_str()]);
    let about = command.get_long_about().or(command.get_about());
    roff.text([roman(about.map(ToString::to_string).unwrap_or_default())]);
    for arg in command.get_arguments() {
        if let (Some(long), Some(help)) = (arg.get_long(), arg.get_help()) {
            item(roff, &format!("--{long}{}", values(arg)), &help.to_string());
        }
    }
}

fn section(
    roff: &mut Roff,
    name: &str,
    about: &str,
    items: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) {
    roff.control("SH", [name]);
    if !about.is_empty() {
        roff.text([roman(about)]);
    }
    items.into_iter().for_each(|(term, meaning)| item(roff, term.as_ref(), meaning.as_ref()));
}

fn item(roff: &mut Roff, term: &str, meaning: &str) {
    roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}
