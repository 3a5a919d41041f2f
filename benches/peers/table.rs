//! The results, as a Markdown table.

use super::contestants::NETHACK;
use super::walk::{Entry, Samples};

struct Column {
    heading: &'static str,
    decimals: usize,
    figure: fn(&Samples) -> f64,
}

#[rustfmt::skip]
const COLUMNS: [Column; 5] = [
    Column { heading: "CPU a step, ms", decimals: 3, figure: |it| percentile(&it.step_milliseconds, 50) },
    Column { heading: "its 90th percentile", decimals: 3, figure: |it| percentile(&it.step_milliseconds, 90) },
    Column { heading: "Launch, ms", decimals: 1, figure: |it| percentile(&it.launch_milliseconds, 50) },
    Column { heading: "Bytes a step", decimals: 0, figure: |it| percentile(&it.step_bytes, 50) },
    Column { heading: "Peak memory, MiB", decimals: 1, figure: |it| percentile(&it.peak_mebibytes, 100) },
];

pub fn print(entries: &[Entry]) {
    let nethack = entries.iter().find(|entry| entry.contestant.name == NETHACK.name);
    println!("\nMedians and peaks, with the ratio to NetHack if it is installed:\n");
    print_row("", "Steps", |column| column.heading.into());
    print_row("---", "---", |_| "---".into());
    for Entry { contestant, samples, .. } in entries {
        print_row(contestant.name, &samples.step_bytes.len().to_string(), |column| {
            let figure = (column.figure)(samples);
            let ratio =
                nethack.map(|it| format!(" ({:.2}x)", figure / (column.figure)(&it.samples)));
            format!("{figure:.*}{}", column.decimals, ratio.unwrap_or_default())
        });
    }
}

fn print_row(name: &str, steps: &str, cell: impl Fn(&Column) -> String) {
    let cells = COLUMNS.map(|column| format!(" {:>19} |", cell(&column))).concat();
    println!("| {name:26} | {steps:>5} |{cells}");
}

fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or(f64::NAN)
}
