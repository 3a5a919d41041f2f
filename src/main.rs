use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(failure) = whomp::cli::run() else { return ExitCode::SUCCESS };
    if let Some(message) = failure.message() {
        eprintln!("whomp: {message}");
    }
    ExitCode::from(failure.exit_code())
}
