//! Generated levels of the smallest size.

use super::*;
use crate::grid::Dir;

#[test]
fn the_corridors_of_a_small_level_get_more_shortcuts_until_they_make_a_loop() {
    // For these seeds, the first shortcut only follows corridors that are there already.
    for seed in [14, 28, 29] {
        let level = generate::sized(SMALL_WIDTH, SMALL_HEIGHT, &mut Dice::new(seed));
        let is_rock = |pos| level.hardness().get(pos).is_some_and(|it| it != OPEN);
        let sides = |pos| Dir::STRAIGHT.map(|dir| pos + dir);
        let outer_rock = breadth_first(Pos::new(0, 0), sides, |_, to| is_rock(to));
        let all_rock = level.hardness().find_all(|it| it != OPEN);
        assert!(outer_rock.count() < all_rock.count(), "seed {seed} encloses no rock");
    }
}
