//! The course's monster and object description files, read as students really write them.
//!
//! A file is split into blocks (`blocks`), the fields of each block are read (`fields`), and a block
//! without a fault becomes a record (`records`). A fault costs only its own record.

mod blocks;
mod catalogue;
mod fields;
mod findings;
mod records;
mod roll;
mod words;

pub use catalogue::{Catalogue, SIZE_LIMIT, Unreadable, subject_of};
pub use findings::{Finding, Quirk, Remark};
pub use records::{Description, MonsterDescription, ObjectDescription};
pub use roll::Roll;
pub use words::{Ability, Hue, Keyword, ObjectType, Subject};
