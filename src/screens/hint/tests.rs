use super::*;
use crate::cave::advice::Adviser;
use crate::cave::tests::{careful_play, wander};

#[test]
fn zz() {
    let mut worst = std::time::Duration::ZERO;
    let (mut n, mut every, mut lens) = (0, 0, Vec::new());
    for seed in 0..1500u64 {
        for cave in careful_play(seed) {
            let notes = cave.notes();
            let adviser = Adviser::new(notes, None);
            if adviser.without_risk().is_none()
                || Adviser::new(notes, None).going_by(notes.rough_odds()).without_risk().is_some()
            {
                continue;
            }
            let t = std::time::Instant::now();
            let s =
                steps(notes, &adviser, if seed % 7 == 0 { Tense::Past } else { Tense::Present });
            worst = worst.max(t.elapsed());
            n += 1;
            lens.push(s.chain.len());
            let hard = s.chain.iter().any(|it| it.starts_with("Try every"));
            every += hard as u32;
            if seed < 130
                || hard && every < 3
                || s.chain.iter().any(|it| it.starts_with("Suppose")) && seed < 500
            {
                println!(
                    "[{seed} {:?}] {}\n   {}",
                    Vec::from_iter(notes.oddities().iter()),
                    s.pointer,
                    s.chain.join("\n   ")
                );
            }
        }
    }
    lens.sort();
    println!(
        "thinks {n} fallback {every} worst {worst:?} median {} p95 {} max {}",
        lens[n / 2],
        lens[n * 95 / 100],
        lens[n - 1]
    );
    for seed in 0..40 {
        let Some(cave) = wander(seed).take(14).last().filter(|it| !it.notes().movers().is_empty())
        else {
            continue;
        };
        let s = steps(cave.notes(), &Adviser::new(cave.notes(), None), Tense::Present);
        println!("[moved {seed}] {} {}\n   {}", s.nudge, s.pointer, s.chain.join(" "));
    }
}
