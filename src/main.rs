fn main() -> std::process::ExitCode {
    whomp::cli::run()
}
