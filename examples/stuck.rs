use rayon::prelude::*;
use whomp::{
    dice::Dice,
    dungeon::Pos,
    game::{Game, Hunt, hunt::HuntAction},
    players::hunter::*,
};
fn main() {
    let first = Dice::new(1).seed();
    let a: Vec<u64> = std::env::args().skip(1).map(|s| s.parse().unwrap()).collect();
    let a = if a.is_empty() { (0..1000).collect() } else { a };
    a.into_par_iter().for_each(|n| {
        let seed = first.wrapping_add(n);
        let mut g = Hunt::new(seed);
        let mut h = Hunter::new(Style::Guesser, Dice::new(!seed));
        let mut out = String::new();
        while g.progress().ending.is_none() {
            let v = g.known();
            let deed = h.choose(&v);
            let t = g.progress().turns;
            if t > 6000 {
                out += &format!(
                    "{t} {:?} here {:?} arrow {:?} {:?} foes {:?} {deed:?}\n",
                    v.cells.you,
                    v.here(),
                    v.arrow,
                    v.arrow_room(),
                    v.targets().iter().map(|f| (f.pos, f.is_swift(), f.state)).collect::<Vec<_>>()
                );
            }
            if t > 6000 {
                let a = v.adviser();
                out += &format!(
                    "   {:?} / {:?} oil {} safe {:?} W {:?}\n",
                    a.without_risk(),
                    a.least_risk(),
                    v.spare_oil(),
                    a.odds().safe().to_vec(),
                    a.odds().possible(whomp::cave::Hazard::Wumpus).to_vec()
                );
            }
            if t > 6012 {
                let y = v.cells.you;
                for dy in -6..7 {
                    for dx in -15..16 {
                        let p = Pos { x: y.x + dx, y: y.y + dy };
                        out.push(if p == y {
                            '@'
                        } else if v.cells.monster_at(p).is_some() {
                            'm'
                        } else if Some(p) == v.arrow {
                            ')'
                        } else if v.cells.tile(p).is_open() {
                            '.'
                        } else {
                            ' '
                        });
                    }
                    out.push('\n');
                }
                println!("== {n} {:?}\n{out}", g.progress());
                break;
            }
            if let Err(e) = g.act(&HuntAction { deed: deed.clone(), insist: true }) {
                println!("== {n} refused {e:?} {deed:?}");
                break;
            }
        }
    });
}
