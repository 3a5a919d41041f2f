//! The page that explains the map and the rules of the quest being played.

use crate::games::quest::rules::View;
use crate::ui::keymap::Keymap;
use crate::ui::page::Page;

const GLYPHS: &str = r#"| weapon   ) offhand  } ranged  [ armor   ] helmet  ( cloak  { gloves  \ boots
= ring     " amulet   _ light   ~ scroll  ? book    ! flask  $ gold    , food
/ arrows   - wand     % bag     & a pile  < > stairs"#;

const COURSE: &str = "\
@ you      . floor    # corridor. Any letter is a monster.

Walk into a monster to attack it. Every blow hits, and nothing heals.
Objects are only worn, and only their damage and speed count.
The stairs go on both ways. Kill a boss to win.

These are the course's rules, for comparing with your own program. They were
never balanced, so a game may be trivial or hopeless. `whomp quest` is tuned.";

const FIRST_RULES: &str = "\
@ you      . floor    # rock. Any letter is a monster.

Walk into a monster to attack it. Risk is the most that your next turn can cost.
Resting heals nothing. Flasks, food and each new depth do.
Weight beyond your load slows you. Defence comes off every blow.";

const ADDITIONS: &str = "
Marks     A cell marked * is struck after your next move, and that never misses.
          It hurts monsters too. Step off, let it come, and strike first.
Sleepers  They are drawn on blue. A step onto a : beside one, or a fight, wakes
          it. You then have two moves before it acts, or one if you wounded it.
Pits      A draft means a pit, ^, in your room. You see it before you get to it.
Weapons   A spear reaches two cells, an axe hits all around you, and a maul
          shoves. A shot reaches all that you see: {aim} aims.
Shrines   Each depth has one. Press {pick-up} to see its wares, and buy one of them.
Wumpus    Track him by smell. He wakes the level, and may run when badly hurt.
          Dodge from his ring into line with him, and his charge cannot miss.";

pub fn page(view: &View, keymap: &Keymap) -> Page {
    let rules = match view.rules {
        rules if rules.is_course => COURSE.into(),
        rules if rules.additions.has_rack => keymap.fill(&format!("{FIRST_RULES}\n{ADDITIONS}")),
        _ => FIRST_RULES.into(),
    };
    Page::new("The map and the rules", GLYPHS.lines().chain(rules.lines()))
}
