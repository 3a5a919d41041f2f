//! Dungeon files and description files, from the bytes to the commands.

#[path = "../src/testing.rs"]
mod testing;

mod files {
    mod commands;
    mod comparing;
    mod converting;
    mod descriptions;
    mod faults;
    mod folder;
    mod plan;
    mod properties;
    mod rules;
    mod samples;
    #[cfg(unix)]
    mod trials;
    mod writing;
}
