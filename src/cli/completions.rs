//! `whomp completions`: a script that teaches a shell whomp's commands, flags and values.

use super::args::Cli;
use super::sim;
use crate::cave::Map;
use crate::course::file::Layout;
use crate::course::term::TERMS;
use crate::text::joined;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

/// Clap's bash script offers only flags where a command takes a file. When it offers nothing,
/// bash completes file names itself.
const BASH_FILE_NAMES: &str = r#"
_whomp_with_files() {
    local word
    _whomp "$@"
    [[ $2 != -* && ${COMPREPLY[0]-} == -* ]] || return 0
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $word in FILE_COMMANDS) COMPREPLY=() ;; esac
    done
}
complete -F _whomp_with_files -o bashdefault -o default whomp
"#;

pub fn script(shell: Shell) -> Vec<u8> {
    let add_hints = |command: Command| command.mut_args(|arg| with_hint(arg, shell));
    let mut whomp = add_hints(Cli::command()).mut_subcommands(add_hints);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whomp, "whomp", &mut script);
    if shell == Shell::Bash {
        let commands = whomp.get_subcommands().filter(|command| takes_a_file(command));
        let names = joined(commands.map(Command::get_name), "|");
        script.extend(BASH_FILE_NAMES.replace("FILE_COMMANDS", &names).bytes());
    }
    script
}

/// Tells the script what to offer for an argument. The real parsers take more than these values.
fn with_hint(arg: Arg, shell: Shell) -> Arg {
    let values: Vec<String> = match arg.get_id().as_str() {
        "to" => Layout::ALL.map(|layout| layout.to_string().replace(' ', "-")).to_vec(),
        "term" => {
            let rows = TERMS.iter().map(|row| row.since.to_string());
            rows.chain(["S2025".to_owned()]).collect()
        }
        "player" => sim::player_names().into_iter().map(String::from).collect(),
        // Only bash goes on to file names when no value fits.
        "map" if shell == Shell::Bash => Map::names().chain(["random"]).map(String::from).collect(),
        // With any other hint, bash ends a folder's name in a space and not in a slash.
        _ if arg.get_value_hint() == ValueHint::AnyPath => {
            return arg.value_hint(ValueHint::FilePath);
        }
        _ => return arg,
    };
    // Clap keeps only text that lives as long as the program.
    let values = values.into_iter().map(|value| &*value.leak());
    arg.value_hint(ValueHint::Unknown).value_parser(PossibleValuesParser::new(values))
}

fn takes_a_file(command: &Command) -> bool {
    command.get_positionals().any(|arg| arg.get_value_hint() == ValueHint::FilePath)
}
