//! For students: the course's dungeon files and description files, and checking printed maps.

pub mod compare;
pub mod descriptions;
pub mod file;
pub mod term;
