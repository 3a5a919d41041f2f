//! The real binary beside whichever other roguelikes are installed, each in a pty of its own.
//! docs/performance.md gives the method.

#[cfg(target_os = "linux")]
mod peers {
    pub mod contestants;
    pub mod marathon;
    pub mod options;
    pub mod pty;
    pub mod table;
    pub mod walk;
}

#[cfg(target_os = "linux")]
fn main() {
    use clap::Parser;
    use peers::{contestants, marathon, options::Options, table, walk};

    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let options = Options::parse();
    let whomp = options.whomp.canonicalize().expect("--whomp names a file");
    let mut entries: Vec<_> = contestants::installed()
        .filter(|game| game.name == contestants::NETHACK.name || options.asks_for(game.name))
        .map(|game| walk::Entrant::new(game, &whomp))
        .collect();
    // The games take turns, so that a busy spell slows them all alike.
    for round in 0..=options.rounds {
        entries.retain_mut(|entry| {
            let result = entry.play(round);
            result.map_err(|why| eprintln!("{} is left out: {why}", entry.contestant.name)).is_ok()
        });
    }
    table::print(&entries);
    if options.asks_for("marathon") {
        marathon::run(&whomp);
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The comparison with other games reads /proc, so it runs only on Linux.");
}
