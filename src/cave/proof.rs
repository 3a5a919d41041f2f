//! Why a room is safe or a shot is certain, as a chain of small steps that a person can check.
//!
//! The odds say *that* something is proved. To say *why*, [`prove`] finds the fewest rooms whose
//! warnings still prove it, and then reasons from those alone, as a person would.

mod casebook;
mod inference;
mod reasoner;
mod search;
#[cfg(test)]
mod tests;
mod trail;

pub use super::suspects::Culprit;
pub use inference::{Ground, Inference, Share, Witness};
pub use search::{Proof, Thesis, prove};
