//! For students: the course's dungeon files and description files, and checking their programs.

pub mod compare;
pub mod descriptions;
pub mod file;
pub mod term;
pub mod trial;
