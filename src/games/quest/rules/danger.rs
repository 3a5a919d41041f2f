//! How a fight would go, and the worst that the next turn could bring, from what the player knows.

use super::hero::Forecast;
use super::view::{Foe, View};

impl View<'_> {
    pub fn forecast(&self, foe: &Foe) -> Forecast {
        self.stats.forecast(self.hero.health, foe.health, foe.seen.speed, foe.description.damage)
    }

    /// The most damage that these monsters could do before your next turn.
    pub fn worst_case_damage(&self, foes: &[Foe]) -> i64 {
        let worst = |foe: &Foe| {
            let steps_first = foe.seen.pos.steps_to(self.cells.you) - 1;
            let blows = (i16::from(foe.seen.moves) - steps_first).max(0);
            self.forecast(foe).its_worst.saturating_mul(blows.into())
        };
        foes.iter().map(worst).fold(0, i64::saturating_add)
    }
}
