//! Aiming the arrow: at a monster in sight, or through up to three rooms.

use super::chart::{self, RoomNumber};
use super::{fight, last_fight, narrator};
use crate::cave::{Hazard, Room, Rooms, list};
use crate::game::Seen;
use crate::games::hunt::gear::Gear;
use crate::games::hunt::rules::{Action, BadLanding, Hunt, Refusal, View};
use crate::grid::Dir;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::status::KeyRow;
use crate::ui::walk::{Camera, Guide};
use crate::ui::words;
use std::collections::VecDeque;

/// Whom the aim starts on: the Wumpus while he is stunned, a beast whose death frees you from a
/// corner, a swift monster, or else the nearest that a shot would hurt.
pub fn first_target(view: &View) -> Option<Seen> {
    let (him, way_out) = (last_fight::wumpus(view), fight::safe_target(view));
    let rank = |target: &Seen| match him.filter(|him| him.pos == target.pos) {
        Some(him) if him.is_stunned => 0,
        _ if way_out == Some(*target) && !view.has_way_out() => 1,
        None if target.is_swift() => 2,
        None => 3,
        Some(_) => 4,
    };
    view.targets().into_iter().min_by_key(rank)
}

/// The targets that lie on this side of you, nearest first.
fn targets_towards(dir: Dir, view: &View) -> Vec<Seen> {
    let ((dx, dy), you, mut targets) = (dir.offset(), view.cells.you, view.targets());
    targets.retain(|target| (target.pos.x - you.x) * dx + (target.pos.y - you.y) * dy > 0);
    targets
}

/// Why no shot down any tunnel is allowed just now, if none is.
pub fn why_not_down_a_tunnel(view: &View) -> Option<Refusal> {
    view.refusal(&Action::ShootRooms(Vec::new())).filter(|refusal| *refusal != Refusal::BadAim)
}

/// What comes of a shot at `target`.
fn consequence(target: &Seen, view: &View) -> &'static str {
    match last_fight::wumpus(view).filter(|him| him.pos == target.pos) {
        Some(him) if him.is_stunned => "He is stunned, so it will hurt him.",
        Some(_) => "He is not stunned: it will glance off.",
        None if view.rules.has_braziers && view.can_use(Gear::Cord) => {
            "The cord brings the arrow back."
        }
        None if view.rules.has_braziers => "The arrow will drop there.",
        None if view.can_use(Gear::Cord) => "It wakes him; the cord brings it back.",
        None if view.kit.has(Gear::Cord) => "It wakes him, and the cord is spent.",
        None => "The shot will wake the Wumpus.",
    }
}

/// What the arrow is aimed at so far.
enum Target {
    Monster(Seen),
    Rooms(Vec<Room>),
}

impl Target {
    fn new(view: &View) -> Self {
        first_target(view).map_or(Target::Rooms(Vec::new()), Target::Monster)
    }

    fn action(&self) -> Option<Action> {
        match self {
            Target::Monster(monster) => Some(Action::ShootMonster(monster.pos)),
            Target::Rooms(rooms) if rooms.is_empty() => None,
            Target::Rooms(rooms) => Some(Action::ShootRooms(rooms.clone())),
        }
    }

    /// Goes on to the next of these `targets`, or back to the first.
    fn next_of(&mut self, targets: &[Seen]) {
        let aimed = if let Target::Monster(monster) = *self { Some(monster) } else { None };
        let next = targets.iter().skip_while(|&&monster| Some(monster) != aimed).nth(1);
        if let Some(&monster) = next.or(targets.first()) {
            *self = Target::Monster(monster);
        }
    }

    /// Extends the flight by the tunnel in this direction. Steering back the way it came shortens
    /// it.
    fn steer(&mut self, dir: Dir, view: &View) {
        let mut rooms = self.rooms().to_vec();
        let flight = [&[view.here()], &rooms[..]].concat();
        match view.chart.exit(flight[rooms.len()], dir) {
            Some(room) if view.onward(&rooms).contains(room) => rooms.push(room),
            Some(room) if flight.iter().rev().nth(1) == Some(&room) => _ = rooms.pop(),
            _ => {}
        }
        *self = Target::Rooms(rooms);
    }

    fn rooms(&self) -> &[Room] {
        if let Target::Rooms(rooms) = self { rooms } else { &[] }
    }

    /// Says what the shot would do. It uses only what the chart shows, so that aiming does no think
    /// for you.
    fn prompt(&self, view: &View) -> String {
        let lairs = view.charted().possible(Hazard::Wumpus);
        let entered: Rooms = self.rooms().iter().copied().collect();
        let through = list(self.rooms().iter().copied());
        match self {
            Target::Monster(monster) => {
                let place = words::offset(view.cells.you, monster.pos);
                format!("Aim at {}, {place}. {}", view.name(monster), consequence(monster, view))
            }
            _ if entered.is_empty() => {
                let reach = match view.notes.arrow_range() {
                    1 => "into one room",
                    _ => "through up to three rooms",
                };
                format!("Aim from room {}: numbers or {{moves}} steer {reach}.", view.here())
            }
            _ if !view.has_clear_shot(self.rooms()[0]) => {
                format!("Aim through {through}: beasts are in the way. Get to that doorway first.")
            }
            _ if (lairs - entered).is_empty() => {
                format!("Aim through {through}: this cannot miss.")
            }
            _ if !lairs.intersects(entered) => format!("Aim through {through}: he is not there."),
            _ if view.rules.follows_noise => {
                format!(
                    "Aim through {through}. Be sure: after a miss, he comes for you 3 times in 4."
                )
            }
            _ => format!("Aim through {through}{}", narrator::wording(view).may_miss),
        }
    }

    fn keys(&self, view: &View) -> String {
        let last = self.rooms().last().copied().unwrap_or(view.here());
        let is_clear = self.rooms().first().is_none_or(|&first| view.has_clear_shot(first));
        let mut row = KeyRow::default();
        if why_not_down_a_tunnel(view).is_none() {
            chart::add_exits(&mut row, view, last, view.onward(self.rooms()));
        }
        row.add_if(self.action().is_some() && is_clear, "{aim} shoot");
        let next = if view.rules.features().has_beasts {
            "{confirm} next beast"
        } else {
            "{confirm} monster"
        };
        row.add_if(!view.targets().is_empty(), next);
        row.add("{cancel} cancel");
        row.finish()
    }
}

/// The shortest flight that starts with the rooms of `start` and ends in `goal`, if one is in range.
fn flight_to(goal: Room, start: &[Room], view: &View) -> Option<Vec<Room>> {
    if let Some(index) = start.iter().position(|&room| room == goal) {
        return Some(start[..=index].to_vec());
    }
    let mut flights = VecDeque::from([start.to_vec()]);
    while let Some(flight) = flights.pop_front() {
        if flight.last() == Some(&goal) {
            return Some(flight);
        }
        for room in view.onward(&flight).iter() {
            flights.push_back([&flight[..], &[room]].concat());
        }
    }
    None
}

/// The mode in which the arrow is aimed.
pub struct Aim {
    target: Target,
    number: RoomNumber,
    /// The flight as it was before the number that is being typed.
    before_number: Vec<Room>,
    /// A room that was just typed, and that the arrow cannot reach.
    out_of_reach: Option<Room>,
}

impl Aim {
    pub fn new(view: &View) -> Self {
        Self {
            target: Target::new(view),
            number: RoomNumber::default(),
            before_number: Vec::new(),
            out_of_reach: None,
        }
    }

    /// Carries the flight on to a room whose number was typed.
    fn fly_on_to(&mut self, room: Room, is_second_digit: bool, view: &View) {
        if !is_second_digit {
            self.before_number = self.target.rooms().to_vec();
        }
        let flight = flight_to(room, &self.before_number, view);
        if flight.is_none() {
            self.out_of_reach = Some(room);
        }
        self.target = Target::Rooms(flight.unwrap_or_else(|| self.before_number.clone()));
    }
}

impl Mode<Hunt> for Aim {
    /// Digits name rooms here, as they do on the chart.
    fn takes_key(&self, key: Key) -> bool {
        matches!(key, Key::Char('0'..='9'))
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        self.out_of_reach = None;
        let has_tunnels = why_not_down_a_tunnel(view).is_none();
        if let Some((room, is_second_digit)) = self.number.read(input).filter(|_| has_tunnels) {
            self.fly_on_to(room, is_second_digit, view);
            return Reply::Stay;
        }
        match (input, cx.command(input)) {
            (_, Some(Command::Aim)) => {
                if let Some(action) = self.target.action() {
                    return Reply::Act(action);
                }
            }
            (_, Some(Command::Move(dir))) if has_tunnels => self.target.steer(dir, view),
            (_, Some(Command::Move(dir))) => self.target.next_of(&targets_towards(dir, view)),
            (_, Some(Command::Confirm)) => self.target.next_of(&view.targets()),
            (_, Some(Command::Cancel)) => return Reply::Close,
            (Input::Key(Key::Backspace), _) => {
                if let Target::Rooms(rooms) = &mut self.target {
                    rooms.pop();
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    fn caption(&self, view: &View, _: &Camera, cx: &Context) -> Caption {
        let prompt = match (self.out_of_reach, self.target.rooms()) {
            (Some(room), []) => format!("The arrow cannot reach room {room}."),
            (Some(room), rooms) => format!(
                "Aim through {}. The arrow cannot go on to room {room}.",
                list(rooms.iter().copied())
            ),
            (None, _) => cx.fill(&self.target.prompt(view)),
        };
        let warning = view.bad_landing(self.target.rooms()).map(|landing| match landing {
            BadLanding::MayBeAPit(room) => {
                format!("A miss lands in room {room}. If that is a pit, your arrow is lost.")
            }
            BadLanding::NoSafeWayTo(room) => {
                format!("A miss lands in room {room}, and the chart shows no safe way there.")
            }
        });
        let note = if let Target::Monster(_) = self.target { fight::note(view) } else { warning };
        Caption::new(prompt, self.target.keys(view)).labelled(" AIM ").with_note(note)
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        match &self.target {
            Target::Monster(monster) => {
                frame.cursor = camera.on_screen(monster.pos).or(frame.cursor)
            }
            Target::Rooms(rooms) => {
                let last = rooms.last().copied().unwrap_or(view.here());
                chart::draw_with_legend(view, rooms, last, frame);
            }
        }
    }
}
