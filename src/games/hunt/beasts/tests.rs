//! The rules of a fight as drawn scenes.
//!
//! `.` is floor, `#` a doorway, `B` a brazier, `@` you, and a beast its glyph. A space is rock or a
//! pillar. Moves are the game's keys: `hjklyubn` step, `.` waits, and a capital leaps.

use super::*;
use super::{Action, Arena, Beast, DenLayout, Event, Fight, FightRules, Species, Terrain};
use crate::events::Actor;
use crate::game::BeastName;
use crate::games::hunt::gear::{Gear, GearSet};
use crate::games::scene::picture;
use crate::grid::{Dir, Pos, Rect};
use Event::*;

struct Scene {
    arena: Arena,
    fight: Fight,
    events: Vec<Event>,
}

fn scene(drawing: &str) -> Scene {
    scene_under(FightRules::current(), drawing)
}

fn scene_under(rules: FightRules, drawing: &str) -> Scene {
    let rows = picture(drawing);
    let width = rows.iter().map(String::len).max().unwrap() as i16;
    let area = Rect { x: 1, y: 1, width, height: rows.len() as i16 };
    let glyph = |pos: Pos| rows[pos.y as usize - 1].chars().nth(pos.x as usize - 1).unwrap_or(' ');
    let mut arena = Arena::new(area, rules, |pos| match glyph(pos) {
        ' ' => Terrain::Outside,
        '#' => Terrain::Doorway,
        _ => Terrain::Floor,
    });
    arena.brazier = area.cells().find(|&pos| glyph(pos) == 'B');
    let mut beasts =
        area.cells().filter_map(|pos| Some(Beast::at_rest(Species::from_glyph(glyph(pos))?, pos)));
    let pack = std::array::from_fn(|_| beasts.next());
    let you = area.cells().find(|&pos| glyph(pos) == '@').unwrap_or_default();
    let fight = Fight { you, pack, dropped_arrow: None, kit: GearSet::EMPTY }.begun(&arena);
    Scene { arena, fight, events: Vec::new() }
}

fn action(key: char) -> Action {
    let dir = "kljhunby".find(key.to_ascii_lowercase()).map(|at| Dir::ALL[at]);
    dir.map_or(Action::Wait, if key.is_uppercase() { Action::Leap } else { Action::Step })
}

impl Scene {
    fn with(mut self, gear: Gear) -> Self {
        self.fight.kit = self.fight.kit.with(gear);
        self
    }

    fn play(mut self, action: Action) -> Self {
        assert!(self.fight.allows(&self.arena, action), "{action:?}");
        self.fight.play(&self.arena, action, &mut |event| self.events.push(event));
        if let Some(wumpus) = self.fight.wumpus().filter(|wumpus| wumpus.is_stunned) {
            self.arena = self.arena.without(wumpus.pos);
        }
        self
    }

    fn keys(self, keys: &str) -> Self {
        keys.chars().map(action).fold(self, Self::play)
    }

    fn shoot(self, glyph: char) -> Self {
        let at = self.fight.beasts().find(|beast| beast.species.info().glyph == glyph).unwrap().pos;
        self.play(Action::Shoot(at))
    }

    fn allows(&self, key: char) -> bool {
        self.fight.allows(&self.arena, action(key))
    }

    /// With `*` on each free cell that is marked, `!` for you on one, and `)` for the arrow.
    #[track_caller]
    fn shows(self, drawing: &str) -> Self {
        let (area, marks) = (self.arena.area(), self.fight.marks(&self.arena));
        let glyph = |pos: Pos| match self.fight.beasts().find(|beast| beast.pos == pos) {
            Some(beast) => beast.species.info().glyph,
            None if pos == self.fight.you => ['@', '!'][usize::from(marks.contains(&pos))],
            None if Some(pos) == self.fight.dropped_arrow => ')',
            None if marks.contains(&pos) => '*',
            None => [' ', '.', '#'][self.arena.terrain(pos) as usize],
        };
        let row = |y| String::from_iter((1..=area.width).map(|x| glyph(Pos::new(x, y))));
        let rows = Vec::from_iter((1..=area.height).map(|y| row(y).trim_end().to_owned()));
        assert_eq!(rows, picture(drawing));
        self
    }

    #[track_caller]
    fn blows(self, expected: &str) -> Self {
        let glyph = |event: &Event| {
            if let Struck(by) = event { Some(by.species.info().glyph) } else { None }
        };
        assert_eq!(String::from_iter(self.events.iter().filter_map(glyph)), expected);
        self
    }
}

#[test]
fn a_rat_steps_towards_you_and_bites_only_a_cell_that_it_had_marked() {
    let scene = scene("@..r.").shows("@.*r*").keys(".").shows("@*r*.").keys(".").shows("!r*..");
    scene.blows("").keys(".").blows("r");
}

#[test]
fn a_stab_kills_and_takes_the_cell_which_another_beast_may_have_marked() {
    scene("@r..r").keys("l").shows(".@*r*").blows("");
    scene("@rr..").keys("l").shows(".!r*.").blows("r");
}

#[test]
fn only_one_blow_lands_in_a_turn() {
    scene("r@r").keys(".").blows("r");
}

#[test]
fn without_the_arrow_you_shove_and_that_beast_loses_the_turn() {
    let mut scene = scene(".@r..");
    scene.fight.dropped_arrow = Some(Pos::new(5, 1));
    scene.keys("l").shows("*r!.)").blows("").keys("ll").shows("..*r!").blows("");
}

#[test]
fn a_shot_leaves_the_arrow_on_its_victim_and_the_others_act() {
    let scene = scene("..r@...h").shoot('h').blows("r");
    assert_eq!((scene.fight.dropped_arrow, scene.fight.shots().count()), (Some(Pos::new(8, 1)), 0));
}

#[test]
fn in_a_hunt_from_0_1_0_a_shot_makes_every_beast_lose_the_turn() {
    scene_under(FightRules::default(), "r.r@...h..b").shoot('h').shows("r*r!***)**b").blows("");
}

#[test]
fn wolves_keep_two_cells_off_until_another_is_that_close() {
    let scene = scene("w..@....w").keys(".").shows("*w*@..*w*").keys("..").shows("*w*@*w*..");
    scene.keys(".").shows(".*w!w*...");
}

#[test]
fn a_lone_wolf_is_a_rat_and_a_rat_is_no_partner() {
    scene("@..w").keys("..").shows("!w*.");
    scene("@..w.....w").keys("..").shows("@*w*..*w*.");
    scene("@..w.....r").keys("..").shows("!w*...*r*.");
}

#[test]
fn a_boar_steps_into_line_then_charges_to_the_wall_and_kills_the_beasts_on_the_way() {
    let drawing = "
        #...@....
        ........b";
    scene(drawing).keys(".").shows(
        "
        ****!**b.
        .........",
    );
    let scene = scene(
        "
        #...@..hb
        .........",
    );
    let scene = scene.keys("j").blows("").shows(
        "
        #b.......
        ....@....",
    );
    assert!(matches!(
        scene.events[..],
        [Charged(_), Trampled(victim)] if victim.species.name() == "hound"
    ));
}

#[test]
fn a_charge_hurts_whoever_stays_in_line_and_ends_the_boars_turn_unmarked() {
    scene("..@..b").keys(".").blows("b").shows("b.@...").keys(".").blows("b").shows("b*!***");
    scene("@..b").keys(".").blows("b").shows("@b..");
}

#[test]
fn a_pillar_stops_a_line_and_beasts_walk_round_it() {
    let drawing = "
        .....
        @. .b
        .....";
    scene(drawing).shows(drawing).keys("..").shows(
        "
        .....
        @. ..
        ..b..",
    );
}

#[test]
fn a_spitter_marks_four_cells_through_beasts_hurts_only_you_and_aims_anew() {
    scene("@....s").shows("@....s").keys(".").shows("!***s.").keys(".").blows("s").shows("!***s.");
    scene("..@..rs").keys(".").blows("s").shows("..!*r*s");
    let drawing = "
        ..s
        .@.
        ...";
    scene(drawing).keys("l").blows("").shows(
        "
        ..s
        ..!
        ..*",
    );
}

#[test]
fn a_hound_runs_two_cells_and_dies_only_to_a_shot() {
    let scene = scene(".@....h").keys(".").shows(".@.*h*.").keys(".").shows(".!h*...");
    scene.keys("l").shows("*h!....").blows("").shoot('h').shows(".)@....");
}

#[test]
fn beasts_keep_out_of_doorways_but_mark_them() {
    let mut scene = scene("#..r");
    scene.fight.you = Pos::new(1, 1);
    let scene = scene.keys("..").shows("!r*.");
    assert!(!scene.allows('h') && !scene.fight.is_cornered(&scene.arena));
    self::scene("@#r").keys(".").shows("@*r");
}

#[test]
fn the_nearest_beast_moves_first_and_ties_go_by_reading_order() {
    scene("@..rr").keys(".").shows("@*rr*");
    let drawing = "
        ..r
        @.
        ..r";
    scene(drawing).keys(".").shows(
        "
        ***
        !r
        *r*",
    );
}

#[test]
fn a_beast_takes_the_straightest_cell_and_then_the_first_clockwise_from_north() {
    let drawing = "
        ...
        @ r
        ...";
    scene(drawing).keys(".").shows(
        "
        ...
        ! *
        *r*",
    );
}

#[test]
fn the_spear_stabs_a_beast_two_cells_off_and_only_checks_a_hound() {
    scene("@.r.").keys("l").blows("r");
    scene("@.r.").with(Gear::Spear).keys("l").shows(".@..").blows("");
    scene("@.h.").with(Gear::Spear).keys("l").shows(".!h*").blows("");
}

#[test]
fn the_boots_leap_once_over_a_beast_but_not_over_rock_or_onto_a_beast() {
    assert!(!scene("@...").allows('L'));
    for blocked in ["@ ..", "@.r.", "@."] {
        assert!(!scene(blocked).with(Gear::Boots).allows('L'), "{blocked}");
    }
    let scene = scene("@s....").with(Gear::Boots).keys("L").shows(".s!***").blows("");
    assert!(!scene.allows('L'));
}

#[test]
fn the_shield_blocks_one_line_once_and_no_bite() {
    let blocked = scene("@..b").with(Gear::Shield).keys(".").blows("").shows("!**b");
    assert!(matches!(blocked.events[..], [Blocked(_, Gear::Shield)]));
    blocked.keys(".").blows("b");
    for drawing in ["r@", "s.@r"] {
        let scene = scene(drawing).with(Gear::Shield).keys(".");
        assert!(matches!(scene.events[..], [Struck(_)]) && scene.fight.kit.has(Gear::Shield));
    }
}

#[test]
fn the_cord_brings_the_arrow_back_once_in_a_room() {
    scene("@..h.r").with(Gear::Cord).shoot('h').shoot('r').shows("@...).");
}

#[test]
fn you_are_cornered_when_every_move_but_a_shot_is_hit() {
    let is_cornered = |scene: Scene| scene.fight.is_cornered(&scene.arena);
    assert!(is_cornered(scene("@rr")));
    assert!(!is_cornered(scene(".@rr")) && !is_cornered(scene("@r.r")));
}

/// Whether a room is fair, and whether it is dull. Any cache is so far along its top row.
fn judge(drawing: &str, cache: Option<i16>) -> (bool, bool) {
    let rules = if drawing.contains('B') { FightRules::current() } else { FightRules::default() };
    let Scene { arena, fight, .. } = &scene_under(rules, drawing);
    let layout = DenLayout { arena, lairs: fight.pack, cache: cache.map(|x| Pos::new(x, 1)) };
    (layout.is_fair(), layout.is_dull(Rote::AvoidsMarks))
}

#[test]
fn a_room_is_unfair_if_it_cannot_be_crossed_and_dull_if_rote_crosses_it() {
    assert_eq!(judge("#....r....#", None), (true, true));
    assert_eq!(judge("#....rr....#", None), (false, false));
    // A shot may be needed only where there is a cache.
    assert_eq!(judge("#....rr....#", Some(5)), (true, false));
}

#[test]
fn a_den_is_unfair_if_only_the_last_step_out_of_it_cannot_be_made() {
    assert!(!judge("#...s..\n .h..h.#", None).0);
}

#[test]
fn a_den_whose_way_across_is_only_just_found_stays_fair() {
    // The search has a limit, so the order in which it tries moves decides what a seed deals.
    let rows = ["#.........", " .....w.s.", " ......h..", " .....w...", " .........#"];
    assert!(judge(&rows.join("\n"), Some(9)).0);
}

#[test]
fn beasts_get_their_appointments_with_charges_first_and_then_the_nearest() {
    let scene = scene("r...@.r...b");
    let round = scene.fight.begin_round(&scene.arena, Action::Wait, &mut |_| {});
    assert_eq!(round.turn_order(&scene.arena), [2, 1, 0].map(Actor::Beast));
}

#[test]
fn a_new_row_in_the_table_appears_in_caves_from_its_first_tier() {
    let table = [SpeciesInfo { glyph: 'z', first_tier: 2, ..SPECIES[0] }];
    for tier in 0..TIERS {
        assert_eq!(mixes_of(&table, tier).contains(&"rrz".into()), tier >= 2);
    }
    for species in Species::all().filter(|species| !species.is_the_wumpus()) {
        let SpeciesInfo { glyph, first_tier, .. } = *species.info();
        assert!(
            FightRules::current().mixes(first_tier).iter().any(|mix| mix.contains(glyph)),
            "{glyph}"
        );
        assert_eq!(Species::try_from(BeastName::from(species)), Ok(species));
    }
}

#[test]
fn each_species_has_a_glyph_of_its_own() {
    for species in Species::all() {
        assert_eq!(Species::from_glyph(species.info().glyph), Some(species));
    }
}

#[test]
fn every_mix_is_made_of_species_and_fits_a_den() {
    for mix in TUNED_MIXES.concat() {
        assert!(mix.chars().all(|glyph| Species::from_glyph(glyph).is_some()), "{mix}");
        assert!((1..=MOST_BEASTS).contains(&mix.len()), "{mix}");
    }
}

#[test]
fn a_den_is_fair_if_its_brazier_can_be_reached_from_every_door() {
    assert_eq!(judge("#....r..B.", None), (true, true));
    assert_eq!(judge("#....rr.B.", None), (false, false));
    // From the west the brazier comes before the rats, and from the east it does not.
    assert_eq!(judge("#..B......rr...", None), (true, true));
    assert!(!judge("#..B......rr...#", None).0);
}

#[test]
fn out_of_line_the_wumpus_steps_and_bites_and_in_line_he_marks_it() {
    let scene = scene("@.....\n......\n.....W").shows("@.....\n....**\n....*W");
    scene.keys(".").shows("@..***\n...*W*\n...***").keys("j").shows("......\n!***W.\n......");
}

/// You stand before a pillar, and he has marked his line to it.
const LURE: &str = "
    .......
    . @...W
    .......";

#[test]
fn a_charge_into_a_pillar_breaks_it_and_stuns_him_for_one_move() {
    let stunned = scene(LURE).keys("k").shows("..@....\n.W.....\n.......").blows("");
    assert!(stunned.events.contains(&BrokePillar(Pos::new(2, 2))) && !stunned.allows('b'));
    let awake = stunned.keys("l").shows("***@...\n*W*....\n***....");
    assert!(!awake.fight.wumpus().unwrap().is_stunned);
}

#[test]
fn a_charge_into_a_wall_does_not_stun_him() {
    let scene = scene(".......\n..@...W\n.......").keys("k");
    assert!(!scene.fight.wumpus().unwrap().is_stunned);
}

#[test]
fn only_a_shot_at_him_while_he_is_stunned_hurts_and_the_arrow_drops_where_he_stood() {
    let harm = |scene: &Scene| scene.fight.wumpus().map(|wumpus| wumpus.wounds);
    assert_eq!(harm(&scene(LURE).shoot('W')), Some(0));
    let hurt = scene(LURE).keys("k").shoot('W');
    assert_eq!((harm(&hurt), hurt.fight.dropped_arrow), (Some(1), Some(Pos::new(2, 2))));

    let mut last = scene(LURE).keys("k");
    last.fight.pack[0].as_mut().unwrap().wounds = 1;
    assert_eq!(harm(&last.shoot('W')), None);
}

#[test]
fn the_last_fight_cannot_be_won_without_a_pillar_for_each_arrow() {
    let can_win = |drawing: &str| {
        let Scene { arena, fight, .. } = scene(drawing);
        can_kill_the_wumpus(&arena, fight)
    };
    let room = |middle| format!("...........\n...........\n{middle}\n...........\n...........");
    assert!(can_win(&room(".. @..W. ..")));
    assert!(!can_win(&room(".. @..W....")));
}
