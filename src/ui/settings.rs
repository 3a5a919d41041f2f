//! The user's settings file. A mistake costs only its own line, and never stops a game.

use super::commands::{Command, CommandRow, TABLE};
use super::keymap::{Keymap, LAST_RESORT};
use crate::io::key::Key;
use crate::text;
use std::io::ErrorKind;
use std::path::PathBuf;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub const SIZE_LIMIT: usize = 64 * 1024;
/// Further mistakes are only counted.
const MOST_REPORTED: usize = 20;
/// In a file with mistakes, a list that is not closed within this many lines counts as unclosed.
const LONGEST_VALUE: usize = 40;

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
struct Mistake {
    at: usize,
    what: String,
}

/// Where the settings file belongs.
pub fn path() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.config_dir().join("whomp").join("settings.toml"))
}

impl Settings {
    /// The user's settings, and a line for each mistake in them.
    pub fn load() -> (Self, Vec<String>) {
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut settings = Self { colour, ..Self::default() };
        let Some(path) = path() else { return (settings, Vec::new()) };
        let mistakes = match text::read_text(&path, SIZE_LIMIT) {
            Ok(text) => settings.apply(&text),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => Vec::new(),
                _ => vec![format!("settings.toml: {}", text::cause(&error))],
            },
        };
        (settings, mistakes)
    }

    /// Takes the settings in a file's text, and returns a line for each mistake in it.
    pub fn apply(&mut self, text: &str) -> Vec<String> {
        let (text, mut mistakes) = without_broken_lines(text);
        // What can still be wrong is a name that is given twice.
        let (table, errors) = DeTable::parse_recoverable(&text);
        for error in errors {
            let at = error.span().map_or(0, |span| span.start);
            mistakes.push(Mistake { at, what: error.message().to_owned() });
        }
        for (name, value) in in_order(table.get_ref()) {
            match (plain(name.get_ref()).as_str(), value.get_ref()) {
                ("keys", DeValue::Table(keys)) => self.rebind(keys, &mut mistakes),
                (plain_name, value) => {
                    if let Err(what) = self.switch(plain_name, value) {
                        mistakes.push(Mistake { at: name.span().start, what });
                    }
                }
            }
        }
        report(mistakes, &text)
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

    /// Takes the lines under `[keys]`.
    fn rebind(&mut self, table: &DeTable, mistakes: &mut Vec<Mistake>) {
        let mut changes = KeyChanges::default();
        for (name, value) in in_order(table) {
            let at = name.span().start;
            let command = match command_named(name.get_ref(), value.get_ref()) {
                Ok(row) => row.command,
                Err(what) => {
                    mistakes.push(Mistake { at, what });
                    continue;
                }
            };
            let keys = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
            if keys.is_empty() {
                self.keymap.unbind(command);
                changes.emptied.push((command, at));
            }
            // Backwards, so that the list's first key ends up as the one that prompts name.
            for key in keys.iter().rev() {
                match read_key(key.get_ref()) {
                    Ok(key) if changes.bound.iter().any(|&(taken, _)| taken == key) => {
                        mistakes.push(Mistake { at, what: format!("{key} is given twice") })
                    }
                    Ok(key) => {
                        self.keymap.bind(key, command);
                        changes.bound.push((key, at));
                    }
                    Err(what) => mistakes.push(Mistake { at, what }),
                }
            }
        }
        self.keep_ways_out(&changes, mistakes);
        self.replace_lost_keys(&changes, mistakes);
    }

    /// Gives `cancel` and `confirm` their usual keys back, if the file left them without one.
    fn keep_ways_out(&mut self, changes: &KeyChanges, mistakes: &mut Vec<Mistake>) {
        // Giving one its key back may take that key from the other, so look again each time.
        while let Some(row) = TABLE.iter().find(|row| self.is_a_trap(row.command)) {
            let (name, key) = (row.name, row.keys[0]);
            self.keymap.bind(key, row.command);
            if let Some(at) = changes.taken_at(row).or(changes.emptied_at(row)) {
                let what = format!("{name} keeps {key} until it has another key");
                mistakes.push(Mistake { at, what });
            }
        }
    }

    /// A key with Alt is no way out: where there is something to leave, it is read as Esc and a key.
    fn is_a_trap(&self, command: Command) -> bool {
        WAYS_OUT.contains(&command)
            && self.keymap.keys(command).all(|key| key.without_alt().is_some())
    }

    /// Gives a free function key to each command whose last key went to another. Help and the key
    /// row then name that one. So a file keeps working when a later release adds commands.
    fn replace_lost_keys(&mut self, changes: &KeyChanges, mistakes: &mut Vec<Mistake>) {
        for row in TABLE {
            let has_key = self.keymap.keys(row.command).next().is_some();
            if has_key || changes.emptied_at(row).is_some() {
                continue;
            }
            // Many terminals keep F1, F10 and F11 for their help, their menus and the full screen.
            let free = (2..=9).rev().map(Key::F).find(|&key| self.keymap.command(key).is_none());
            if let Some(key) = free {
                self.keymap.bind(key, row.command);
            } else if let Some(at) = changes.taken_at(row) {
                let name = row.name;
                let what = format!("{name} has no key left; give it one, or add {name} = []");
                mistakes.push(Mistake { at, what });
            }
        }
    }
}

/// What the lines under `[keys]` did, each with the byte at which its line starts.
#[derive(Default)]
struct KeyChanges {
    bound: Vec<(Key, usize)>,
    /// Commands that were given an empty list.
    emptied: Vec<(Command, usize)>,
}

impl KeyChanges {
    /// Where the file took one of this command's usual keys.
    fn taken_at(&self, row: &CommandRow) -> Option<usize> {
        self.bound.iter().find(|(key, _)| row.keys.contains(key)).map(|&(_, at)| at)
    }

    fn emptied_at(&self, row: &CommandRow) -> Option<usize> {
        self.emptied.iter().find(|(command, _)| *command == row.command).map(|&(_, at)| at)
    }
}

/// A line for each mistake, in the order of the file.
fn report(mut mistakes: Vec<Mistake>, text: &str) -> Vec<String> {
    mistakes.sort_by_key(|mistake| mistake.at);
    let mut lines = Vec::new();
    for Mistake { at, what } in mistakes.iter().take(MOST_REPORTED) {
        lines.push(format!("settings.toml line {}: {what}", line_of(text, *at) + 1));
    }
    if mistakes.len() > MOST_REPORTED {
        let more = text::count(mistakes.len() - MOST_REPORTED, "more mistake");
        lines.push(format!("settings.toml: {more}"));
    }
    lines
}

/// The line that holds this byte, counted from 0.
fn line_of(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count()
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
        .or(value.as_integer().map(|digit| digit.as_str()))
        .ok_or("a key goes in quotes, as in \"k\"")?;
    match name.parse() {
        Ok(LAST_RESORT) => Err(format!("{LAST_RESORT} always quits")),
        Ok(key) => Ok(key),
        Err(()) => Err(format!("there is no key \"{name}\"")),
    }
}

/// A name without its case and separators, so that `Up_Left` is `up-left`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

/// A table's entries in the order of the file.
fn in_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a Spanned<toml::de::DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

/// Blanks each line that is not TOML, so that the others still count and keep their numbers.
///
/// A parser notices an unclosed `[` or `"""` only on some later line. So each setting is parsed by
/// itself, and one that never ends is blamed on its first line.
fn without_broken_lines(text: &str) -> (String, Vec<Mistake>) {
    if DeTable::parse(text).is_ok() {
        return (text.to_owned(), Vec::new());
    }
    let mut lines: Vec<&str> = text.lines().collect();
    let mut complaints = vec![None; lines.len()];
    let mut start = 0;
    while start < lines.len() {
        let further = lines[start + 1..].iter().take(LONGEST_VALUE - 1);
        let further = further.take_while(|line| !starts_a_setting(line)).count();
        let ahead = &lines[start..=start + further];
        if let Some(length) = length_of_setting(ahead) {
            start += length;
            continue;
        }
        let (offset, what) = broken_line(ahead);
        let broken = start + offset;
        complaints[broken] = Some(what);
        // Without their heading, all the keys below it would be lost too.
        let is_heading = offset == 0 && plain(lines[broken]).trim().starts_with("[keys");
        lines[broken] = if is_heading { "[keys]" } else { "" };
    }

    let (mut mended, mut mistakes) = (String::new(), Vec::new());
    for (line, complaint) in lines.into_iter().zip(complaints) {
        if let Some(what) = complaint {
            mistakes.push(Mistake { at: mended.len(), what });
        }
        mended += line;
        mended.push('\n');
    }
    (mended, mistakes)
}

/// Whether the line begins with a name and `=`, which no line inside a list does.
fn starts_a_setting(line: &str) -> bool {
    let Some((name, _)) = line.split_once('=') else { return false };
    plain(name.trim()).chars().all(char::is_alphanumeric)
}

/// How many lines the first setting takes, or `None` if it is not TOML however many are added.
fn length_of_setting(lines: &[&str]) -> Option<usize> {
    let most = if lines[0].contains('=') { lines.len() } else { 1 };
    (1..=most).find(|&length| first_error(&lines[..length]).is_none())
}

/// Which line spoils the first setting, and why. It is the first line, unless the setting is a list
/// that is whole without one of its later lines.
fn broken_line(lines: &[&str]) -> (usize, String) {
    if let Some((line, what)) = first_error(lines).filter(|&(line, _)| line > 0) {
        let mut others = lines.to_vec();
        others[line] = "";
        if length_of_setting(&others).is_some() {
            return (line, what);
        }
    }
    (0, first_error(&lines[..1]).map(|(_, what)| what).unwrap_or_default())
}

/// The line at which the parser gives up, and its message.
fn first_error(lines: &[&str]) -> Option<(usize, String)> {
    let text = lines.join("\n");
    let error = DeTable::parse(&text).err()?;
    let line = line_of(&text, error.span().map_or(0, |span| span.start));
    Some((line, error.message().lines().next().unwrap_or_default().to_owned()))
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
    fn a_command_whose_keys_are_all_taken_gets_a_function_key() {
        for row in TABLE.iter().filter(|row| !WAYS_OUT.contains(&row.command)) {
            let names: Vec<String> = row.keys.iter().map(Key::to_string).collect();
            let (settings, mistakes) = read(&format!("[keys]\nconfirm = {names:?}\n"));
            assert_eq!(mistakes, [""; 0]);
            assert_eq!(settings.keymap.name(row.command), "F9");
        }
    }

    #[test]
    fn a_command_that_no_function_key_is_left_for_is_named() {
        let file = "[keys]\nrest = ['L', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9']\n";
        let complaint = "settings.toml line 2: look has no key left; give it one, or add look = []";
        assert_eq!(read(file).1, [complaint]);
        assert_eq!(read(&format!("{file}look = []")).1, [""; 0]);
    }

    #[test]
    fn whatever_is_left_unclosed_costs_only_its_own_line() {
        let good = ["mouse = true", "", "[keys]", "rest = [", "  'z',", "]", "# Mine", "up = 'F5'"];
        let wanted = read(&good.join("\n")).0;
        for value in ["[", "['a',", "[['a']", "\"\"\"", "\"\"\"a\"", "'''", "\"a", "{", "{ a = 1,"]
        {
            for place in [0, 1, 2, 3, 6, 7, 8] {
                let (mut lines, broken) = (good.to_vec(), format!("left = {value}"));
                lines.insert(place, &broken);
                let (settings, mistakes) = read(&lines.join("\n"));
                assert_eq!((&settings, mistakes.len()), (&wanted, 1), "{lines:?} {mistakes:?}");
                assert!(mistakes[0].contains(&format!("line {}: ", place + 1)), "{mistakes:?}");
            }
        }
    }

    #[test]
    fn a_broken_heading_a_bad_item_or_a_repeat_spoils_no_other_line() {
        let wanted = read("[keys]\nrest = 'z'\nup = 'F5'").0;
        for (text, line) in [
            ("[keys\nrest = 'z'\nup = 'F5'", 1),
            ("[\n[keys]\nrest = 'z'\nup = 'F5'", 1),
            ("[keys]\nrest = [\n  oops,\n  'z',\n]\nup = 'F5'", 3),
            ("[keys]\nrest = 'z'\nrest = 'q'\nup = 'F5'", 3),
            ("[keys]\nrest = 'z'\n[keys]\nup = 'F5'", 3),
        ] {
            let (settings, mistakes) = read(text);
            assert_eq!((&settings, mistakes.len()), (&wanted, 1), "{text} {mistakes:?}");
            assert!(mistakes[0].contains(&format!("line {line}: ")), "{mistakes:?}");
        }
    }

    #[test]
    fn a_good_line_counts_after_any_number_of_bad_ones() {
        let (settings, mistakes) = read(&("what?\n".repeat(50) + "mouse = true"));
        assert!(settings.mouse);
        assert_eq!(mistakes[MOST_REPORTED..], ["settings.toml: 30 more mistakes"]);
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
        let rest: Vec<_> = mistakes[1..]
            .iter()
            .map(|line| line.trim_start_matches("settings.toml line "))
            .collect();
        let expected = [
            "3: there is no setting \"speed\"",
            "4: tips must be true or false",
            "6: there is no key \"F13\"",
            "7: \"fly\" is not a command",
            "10: a is given twice",
            "11: \"notes\" belongs above [keys]",
        ];
        assert_eq!(rest, expected);
    }
}
