//! Dungeon files, from the bytes to the commands. The tests build every file that they read.

mod files {
    mod commands;
    mod faults;
    mod plan;
    mod properties;
    mod samples;
    mod writing;
}
