//! What may follow `cargo bench --bench peers --`.

use std::path::PathBuf;

/// Measures whomp beside NetHack and other roguelikes.
#[derive(clap::Parser)]
pub struct Options {
    /// Only NetHack and the rows with one of these in their name; `marathon` is the long game
    rows: Vec<String>,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_whomp"))]
    pub whomp: PathBuf,
    /// How many games each plays
    #[arg(long, default_value_t = 20)]
    pub rounds: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    pub fn asks_for(&self, name: &str) -> bool {
        let is_named = |part: &String| name.to_lowercase().contains(&part.to_lowercase());
        self.rows.is_empty() || self.rows.iter().any(is_named)
    }
}
