//! Dungeon files and description files, from the bytes to the commands.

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
    mod writing;
}
