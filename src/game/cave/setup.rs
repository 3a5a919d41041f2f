//! The options of a classic cave, and the deal that they ask for.

use crate::cave::solver::{self, FAIR_TRIES, Grader, HARD_THINKS, HARD_TRIES};
use crate::cave::{Deal, Map, Oddities};
use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// How a classic cave is to be dealt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaveSetup {
    /// `None` for a random one.
    pub map: Option<Map>,
    pub layout: Option<Deal>,
    /// It needs no guess.
    pub fair: bool,
    /// It needs no guess, and at least two thinks.
    #[serde(default)]
    pub hard: bool,
}

impl Default for CaveSetup {
    fn default() -> Self {
        Self { map: Some(Map::classic()), layout: None, fair: false, hard: false }
    }
}

/// Why a cave cannot be dealt as fair or as hard as was asked.
#[derive(Debug, Error, PartialEq)]
pub enum UnfairCave {
    #[error("that layout is not fair: it cannot be won without a guess")]
    Layout,
    #[error("that cave has no fair deal: all {FAIR_TRIES} that were tried need a guess")]
    Map,
    #[error("that layout is not hard: a hard one needs {HARD_THINKS} thinks, and it needs {0}")]
    EasyLayout(u32),
    #[error(
        "that cave has no hard deal: all {HARD_TRIES} that were tried need a guess, \
         or fewer than {HARD_THINKS} thinks"
    )]
    EasyMap,
}

impl UnfairCave {
    /// Whether the layout is at fault, and not the map.
    pub fn blames_the_layout(&self) -> bool {
        matches!(self, Self::Layout | Self::EasyLayout(_))
    }
}

impl CaveSetup {
    pub(super) fn deal(&self, dice: &mut Dice) -> Result<(Map, Deal), UnfairCave> {
        let map = self.map.clone().unwrap_or_else(|| Map::random(dice));
        let layout = match self.layout {
            Some(layout) => self.check(&map, layout)?,
            None if self.hard => solver::hard_deal(&map, dice).ok_or(UnfairCave::EasyMap)?,
            None if self.fair => solver::fair_deal(&map, dice).ok_or(UnfairCave::Map)?,
            None => Deal::random(dice),
        };
        Ok((map, layout))
    }

    fn check(&self, map: &Map, layout: Deal) -> Result<Deal, UnfairCave> {
        if (self.fair || self.hard) && solver::solve(map, layout).is_none() {
            return Err(UnfairCave::Layout);
        }
        match self.hard.then(|| Grader::new(map, Oddities::NONE).grade(layout)).flatten() {
            Some(it) if it.thinks < HARD_THINKS => Err(UnfairCave::EasyLayout(it.thinks)),
            _ => Ok(layout),
        }
    }

    /// The flags that ask for this, a word at a time.
    pub(super) fn options(&self) -> Vec<String> {
        let map = self.map.as_ref().map_or("random".into(), Map::name);
        let flags = [
            (self.map != Some(Map::classic())).then(|| vec!["--map".into(), map]),
            self.layout.map(|layout| vec!["--layout".into(), layout.to_string()]),
            self.fair.then(|| vec!["--fair".into()]),
            self.hard.then(|| vec!["--hard".into()]),
        ];
        flags.into_iter().flatten().flatten().collect()
    }
}
