//! The real binary beside whichever other roguelikes are installed, each in a pty of its own.
//! docs/performance.md gives the method.

#[cfg(target_os = "linux")]
mod peers {
    pub mod contestants;
    pub mod marathon;
    pub mod pty;
    pub mod table;
    pub mod walk;
}

#[cfg(target_os = "linux")]
fn main() {
    use peers::{contestants, marathon, table, walk};

    /// The games take turns, so that a busy spell slows them all alike.
    const ROUNDS: u64 = 20;

    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let mut entries = Vec::from_iter(contestants::installed().map(walk::Entry::new));
    for round in 0..=ROUNDS {
        entries.retain_mut(|entry| {
            let result = entry.play(round);
            result.map_err(|why| eprintln!("{} is left out: {why}", entry.contestant.name)).is_ok()
        });
    }
    table::print(&entries);
    marathon::run();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The comparison with other games reads /proc, so it runs only on Linux.");
}
