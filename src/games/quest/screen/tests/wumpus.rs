//! Tracking the Wumpus and dodging him, as the screen shows and plays them.

use super::repeat;
use crate::games::quest::rules::tests::{alone_with, full};
use crate::ui::tests::Player;

const WUMPUS: &str = "NAME the Wumpus; SYMB U; HP 90; DAM 50; ABIL SMART UNIQ BOSS HEAVY WUMPUS";

#[test]
fn exploring_stops_once_at_the_door_of_his_room() {
    let mut smelled = 0;
    for seed in 1..=4 {
        let mut player = Player::of(alone_with(WUMPUS, seed));
        let screen = repeat(&mut player, "X", "Going on would wake the Wumpus");
        // If he is in sight, the warning is that of any sleeper.
        if screen.contains("stench") {
            smelled += 1;
            player.sees("X", "The Wumpus");
            player.sees_no("", "Going on would wake");
        }
    }
    assert!(smelled > 0);
}

#[test]
fn with_the_whole_level_seen_exploring_follows_him() {
    for is_awake in [false, true] {
        let mut quest = full("@............U", &[WUMPUS], &[]).with_no_rooms();
        quest.reveal(is_awake);
        Player::of(quest).sees("X", "Wumpus 90/90");
    }
}

#[test]
fn the_key_row_gives_the_rule_of_his_ring_and_the_recap_names_a_careless_dodge() {
    let mut player = Player::of(full(".......\n...@U..\n.......", &[WUMPUS], &[]));
    player.sees(" ", "Step off the mark, and out of line with him");
    player.sees("h", "You dodged into line with the Wumpus");
    player.types("y");
    repeat(&mut player, " \t", "On turn 2 you dodged into line with him");
}
