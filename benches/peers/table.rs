//! The results, as a Markdown table.

use super::contestants::NETHACK;
use super::walk::{Entrant, Samples};

struct Column {
    heading: &'static str,
    decimals: usize,
    figure: fn(&Samples) -> f64,
}

#[rustfmt::skip]
const COLUMNS: [Column; 6] = [
    Column { heading: "CPU a step, ms", decimals: 3, figure: |samples| percentile(&samples.step_milliseconds, 50) },
    Column { heading: "its mean", decimals: 3, figure: |samples| mean(&samples.step_milliseconds) },
    Column { heading: "Launch, ms", decimals: 1, figure: |samples| percentile(&samples.launch_milliseconds, 50) },
    Column { heading: "Bytes a step", decimals: 0, figure: |samples| percentile(&samples.step_bytes, 50) },
    Column { heading: "their mean", decimals: 0, figure: |samples| mean(&samples.step_bytes) },
    Column { heading: "Peak memory, MiB", decimals: 1, figure: |samples| percentile(&samples.peak_mebibytes, 100) },
];

pub fn print(entries: &[Entrant]) {
    let nethack = entries.iter().find(|entry| entry.contestant.name == NETHACK.name);
    println!("\nMedians, means and peaks, with the ratio to NetHack if it is installed:\n");
    print_row("", "Steps", |column| column.heading.into());
    print_row("---", "---", |_| "---".into());
    for Entrant { contestant, samples, .. } in entries {
        print_row(contestant.name, &samples.step_bytes.len().to_string(), |column| {
            let figure = (column.figure)(samples);
            let ratio = nethack
                .map(|nethack| format!(" ({:.2}x)", figure / (column.figure)(&nethack.samples)));
            format!("{figure:.*}{}", column.decimals, ratio.unwrap_or_default())
        });
    }
}

fn print_row(name: &str, steps: &str, cell: impl Fn(&Column) -> String) {
    let cells = COLUMNS.map(|column| format!(" {:>16} |", cell(&column))).concat();
    println!("| {name:26} | {steps:>5} |{cells}");
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or(f64::NAN)
}
