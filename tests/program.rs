//! The real binary, used as a player would: through pipes anywhere, and in a terminal on Unix.

#[path = "../src/testing.rs"]
mod testing;

mod program {
    // Off Unix, much of the harness has no test to use it.
    #[cfg_attr(not(unix), allow(dead_code))]
    mod harness;

    mod calls;
    mod line_mode;
    mod quest_calls;
    mod sim;

    #[cfg(unix)]
    mod cave;
    #[cfg(unix)]
    mod debug;
    #[cfg(unix)]
    mod disks;
    #[cfg(unix)]
    mod dungeon;
    #[cfg(unix)]
    mod dungeon_keys;
    #[cfg(unix)]
    mod finished;
    #[cfg(unix)]
    mod getting_around;
    #[cfg(unix)]
    mod hunt;
    #[cfg(unix)]
    mod keyboards;
    #[cfg(unix)]
    mod leaving;
    #[cfg(unix)]
    mod monkey;
    #[cfg(unix)]
    mod quest;
    #[cfg(unix)]
    mod released;
    #[cfg(unix)]
    mod released_home;
    #[cfg(unix)]
    mod replays;
    #[cfg(unix)]
    mod resuming;
    #[cfg(unix)]
    mod saves;
    #[cfg(unix)]
    mod settings;
    #[cfg(unix)]
    mod terminal;
    #[cfg(unix)]
    mod title;
}
