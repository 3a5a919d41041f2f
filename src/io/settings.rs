//! The user's settings file. A mistake costs only its own line, and never stops a game.

use super::commands::{Command, CommandRow, TABLE};
use super::key::Key;
use super::keymap::{Keymap, LAST_RESORT};
use crate::text;
use std::io::ErrorKind;
use std::path::PathBuf;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub const SIZE_LIMIT: usize = 64 * 1024;

/// The settings that are true or false: name, default, and what each does.
pub const SWITCHES: [(&str, bool, &str); 6] = [
    ("colour", true, "Use colour. NO_COLOR in the environment changes the default to false."),
    ("mouse", false, "Left click travels and right click describes, in place of selecting text."),
    ("animation", true, "Animate splash screens, arrows and travel."),
    ("notes", true, "Mark on the cave's map what is proved about each room."),
    ("tips", true, "Explain each thing in the hunt and the quest when it first happens."),
    ("panels", true, "In a window that is bigger than 80x24, show panels beside the game."),
];

/// Without a key for each of these, some screens could not be left.
const WAYS_OUT: [Command; 2] = [Command::Cancel, Command::Confirm];

/// The user's switches and keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub colour: bool,
    pub mouse: bool,
    pub animation: bool,
    pub notes: bool,
    pub tips: bool,
    pub panels: bool,
    pub keymap: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        let [colour, mouse, animation, notes, tips, panels] =
            SWITCHES.map(|(_, default, _)| default);
        Self { colour, mouse, animation, notes, tips, panels, keymap: Keymap::default() }
    }
}

/// What is wrong, and at which byte of the file.
type Slip = (usize, String);

pub fn path() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.config_dir().join("whomp").join("settings.toml"))
}

impl Settings {
    /// The user's settings, and a line for each mistake in them.
    pub fn load() -> (Self, Vec<String>) {
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut settings = Self { colour, ..Self::default() };
        let mistakes = match path().map(|path| text::read_text(&path, SIZE_LIMIT)) {
            Some(Ok(text)) => settings.apply(&text),
            Some(Err(error))
                if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                vec![format!("settings.toml: {}", text::cause(&error))]
            }
            _ => Vec::new(),
        };
        (settings, mistakes)
    }

    pub fn apply(&mut self, text: &str) -> Vec<String> {
        let (text, mut mistakes) = without_broken_lines(text);
        if let Ok(table) = DeTable::parse(&text) {
            for (name, value) in in_order(table.get_ref()) {
                let result = match (plain(name.get_ref()).as_str(), value.get_ref()) {
                    ("keys", DeValue::Table(keys)) => {
                        mistakes.extend(self.rebind(keys));
                        continue;
                    }
                    (name, value) => self.switch(name, value),
                };
                mistakes.extend(result.err().map(|what| (name.span().start, what)));
            }
        }
        mistakes.sort();
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        mistakes
            .into_iter()
            .map(|(at, what)| format!("settings.toml line {}: {what}", line(at)))
            .collect()
    }

    fn switch(&mut self, name: &str, value: &DeValue) -> Result<(), String> {
        let switch = match name {
            "colour" | "color" => &mut self.colour,
            "mouse" => &mut self.mouse,
            "animation" | "animations" => &mut self.animation,
            "notes" => &mut self.notes,
            "tips" => &mut self.tips,
            "panels" => &mut self.panels,
            _ if TABLE.iter().any(|entry| plain(entry.name) == name) => {
                return Err(format!("\"{name}\" belongs under [keys]"));
            }
            _ => return Err(format!("there is no setting \"{name}\"")),
        };
        *switch = match (value.as_bool(), value.as_str().map(plain).as_deref()) {
            (Some(true), _) | (_, Some("true" | "on" | "yes")) => true,
            (Some(false), _) | (_, Some("false" | "off" | "no")) => false,
            _ => return Err(format!("{name} must be true or false")),
        };
        Ok(())
    }

    fn rebind(&mut self, table: &DeTable) -> Vec<Slip> {
        let (mut mistakes, mut bound, mut emptied) = (Vec::new(), Vec::new(), Vec::new());
        for (name, value) in in_order(table) {
            let at = name.span().start;
            let row = match command_named(name.get_ref(), value.get_ref()) {
                Ok(row) => row,
                Err(what) => {
                    mistakes.push((at, what));
                    continue;
                }
            };
            let keys = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
            if keys.is_empty() {
                self.keymap.unbind(row.command);
                emptied.push((row.command, at));
            }
            for key in keys.iter().rev().map(|key| read_key(key.get_ref())) {
                match key {
                    Ok(key) if bound.iter().any(|&(taken, _)| taken == key) => {
                        mistakes.push((at, format!("{key} is given twice")))
                    }
                    Ok(key) => {
                        self.keymap.bind(key, row.command);
                        bound.push((key, at));
                    }
                    Err(what) => mistakes.push((at, what)),
                }
            }
        }
        let line_that_took = |row: &CommandRow| bound.iter().find(|it| row.keys.contains(&it.0));
        let line_that_emptied = |row: &CommandRow| emptied.iter().find(|it| it.0 == row.command);
        while let Some(row) = TABLE.iter().find(|row| self.is_a_trap(row.command)) {
            let at = line_that_took(row).map(|it| it.1).or(line_that_emptied(row).map(|it| it.1));
            let (name, key) = (row.name, row.keys[0]);
            self.keymap.bind(key, row.command);
            mistakes
                .extend(at.map(|at| (at, format!("{name} keeps {key} until it has another key"))));
        }
        for row in TABLE.iter().filter(|row| line_that_emptied(row).is_none()) {
            let thief = line_that_took(row).filter(|_| self.keymap.keys(row.command).count() == 0);
            mistakes.extend(
                thief.map(|(key, at)| {
                    (*at, format!("taking {key} leaves {} without a key", row.name))
                }),
            );
        }
        mistakes
    }

    /// A key with Alt is no way out: where there is something to leave, it is read as Esc and a key.
    fn is_a_trap(&self, command: Command) -> bool {
        WAYS_OUT.contains(&command)
            && self.keymap.keys(command).all(|it| it.without_alt().is_some())
    }
}

/// The command that a line under `[keys]` is about. `panels` is both a command and a switch.
fn command_named(name: &str, value: &DeValue) -> Result<&'static CommandRow, String> {
    let is_switch = Settings::default().switch(&plain(name), &DeValue::Boolean(true)).is_ok();
    match TABLE.iter().find(|row| plain(row.name) == plain(name)) {
        Some(row) if !(is_switch && value.is_bool()) => Ok(row),
        _ if is_switch => Err(format!("\"{name}\" belongs above [keys]")),
        _ => Err(format!("\"{name}\" is not a command")),
    }
}

fn read_key(value: &DeValue) -> Result<Key, String> {
    let name = value
        .as_str()
        .or(value.as_integer().map(|it| it.as_str()))
        .ok_or("a key goes in quotes, as in \"k\"")?;
    match name.parse() {
        Ok(LAST_RESORT) => Err(format!("{LAST_RESORT} always quits")),
        Ok(key) => Ok(key),
        Err(()) => Err(format!("there is no key \"{name}\"")),
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

fn in_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a Spanned<toml::de::DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

/// Blanks each line that is not TOML, so that the others still count and keep their places.
fn without_broken_lines(text: &str) -> (String, Vec<Slip>) {
    const MOST: usize = 20;
    let (mut text, mut mistakes) = (text.to_owned(), Vec::new());
    while mistakes.len() < MOST {
        let Err(error) = DeTable::parse(&text) else { break };
        let at = error.span().map_or(0, |span| span.start).min(text.len());
        // An unclosed bracket is noticed only on a later line, which may be blank.
        let last =
            text.bytes().take(at + 1).rposition(|byte| !byte.is_ascii_whitespace()).unwrap_or(0);
        let start = text.bytes().take(last).rposition(|byte| byte == b'\n').map_or(0, |it| it + 1);
        let end = text[start..].find('\n').map_or(text.len(), |it| start + it);
        mistakes.push((start, error.message().lines().next().unwrap_or_default().to_owned()));
        text.replace_range(start..end, &" ".repeat(end - start));
    }
    (text, mistakes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dir;

    fn read(text: &str) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let mistakes = settings.apply(text);
        (settings, mistakes)
    }

    #[test]
    fn the_sample_of_the_first_format_is_read_whole() {
        let (settings, mistakes) = read(include_str!("../../tests/samples/settings-1.toml"));
        assert_eq!(mistakes, [""; 0]);
        assert_eq!(
            [settings.colour, settings.mouse, settings.animation, settings.notes, settings.tips],
            [false, true, false, false, false]
        );
        let command = |key| settings.keymap.command(key);
        assert_eq!(command(Key::Char('n')), Some(Command::Move(Dir::South)));
        assert_eq!(command(Key::Down), Some(Command::Move(Dir::South)));
        assert_eq!(command(Key::Ctrl('x')), Some(Command::Explore));
        assert_eq!(settings.keymap.name(Command::Rest), ".");
    }

    #[test]
    fn no_file_of_the_first_format_can_leave_a_newer_command_without_a_key() {
        let first = "up down left right up-left up-right down-left down-right rest ascend descend run \
            explore travel map look describe monsters autopilot aim undo hint confirm cancel help \
            debug messages redraw suspend resign quit";
        for row in TABLE.iter().filter(|row| !first.split(' ').any(|name| name == row.name)) {
            let old_keys = row.keys.iter().filter(|key| key.without_alt().is_none());
            let names: Vec<String> = old_keys.map(Key::to_string).collect();
            assert_eq!(read(&format!("[keys]\nrest = {names:?}")).1, [""; 0], "{}", row.name);
        }
    }

    #[test]
    fn an_empty_list_unbinds_and_frees_the_key() {
        for lines in ["autopilot = []", "rest = '@'\nautopilot = []", "autopilot = []\nrest = '@'"]
        {
            let (settings, mistakes) = read(&format!("[keys]\n{lines}"));
            assert_eq!((settings.keymap.keys(Command::Autopilot).count(), mistakes), (0, vec![]));
        }
    }

    #[test]
    fn a_binding_that_would_trap_the_player_is_refused() {
        let (cancel, confirm) = ("cancel keeps Esc", "confirm keeps Tab");
        for (lines, complaint) in [
            ("rest = 'Esc'", cancel),
            ("cancel = []", cancel),
            ("rest = 'Esc'\ncancel = 'Alt-q'", cancel),
            ("explore = 'Tab'", confirm),
            ("cancel = 'Tab'\nrest = 'Esc'", confirm),
        ] {
            let (Settings { keymap, .. }, mistakes) = read(&format!("[keys]\n{lines}"));
            assert!(mistakes[0].contains(&format!("line 2: {complaint}")), "{mistakes:?}");
            let commands = [Key::Escape, Key::Tab].map(|key| keymap.command(key));
            assert_eq!(commands, WAYS_OUT.map(Some), "{lines}");
        }
        let (settings, mistakes) = read("[keys]\nrest = 'Esc'\ncancel = 'q'");
        assert_eq!((settings.keymap.command(Key::Escape), mistakes), (Some(Command::Rest), vec![]));
    }

    #[test]
    fn panels_is_both_a_switch_and_a_command() {
        let (settings, mistakes) = read("panels = false\n[keys]\npanels = 'F2'");
        assert!(mistakes.is_empty() && !settings.panels && Settings::default().panels);
        assert_eq!(settings.keymap.command(Key::F(2)), Some(Command::Panels));
        assert!(read("[keys]\npanels = false").1[0].ends_with("belongs above [keys]"));
    }

    #[test]
    fn a_mistake_names_its_line_and_spoils_no_other() {
        let text = "mouse = true\ncolour = nope\nspeed = 3\ntips = 2\n[keys]\nup = \"F13\"\nfly = \"z\"\nrest = \"L\"\nleft = \"a\"\nright = \"a\"\nnotes = false\n";
        let (settings, mistakes) = read(text);
        assert!(settings.mouse && settings.keymap.name(Command::Move(Dir::West)) == "a");
        assert!(mistakes[0].starts_with("settings.toml line 2: "));
        let rest: Vec<_> =
            mistakes[1..].iter().map(|it| it.trim_start_matches("settings.toml line ")).collect();
        let expected = [
            "3: there is no setting \"speed\"",
            "4: tips must be true or false",
            "6: there is no key \"F13\"",
            "7: \"fly\" is not a command",
            "8: taking L leaves look without a key",
            "10: a is given twice",
            "11: \"notes\" belongs above [keys]",
        ];
        assert_eq!(rest, expected);
    }
}
