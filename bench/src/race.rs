//! Interleaved timing. Times on a shared machine swing widely, so only ratios within a run count.

use std::time::Instant;

/// The calls that one runner makes before the next takes its turn.
const TURN: usize = 10;

/// Calls each runner `calls` times, in turns, and gives the mean milliseconds of a call.
pub fn race<const N: usize>(calls: usize, mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut totals = [0.0; N];
    for _ in 0..calls / TURN {
        for (runner, total) in runners.iter_mut().zip(&mut totals) {
            *total += time(TURN, runner) * TURN as f64;
        }
    }
    totals.map(|total| total / calls as f64)
}

/// The mean milliseconds of so many calls.
pub fn time(calls: usize, mut call: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| call());
    start.elapsed().as_secs_f64() * 1e3 / calls as f64
}

pub fn print_header() {
    println!("| Workload | Runner | ms | Time ÷ Carom's | Result |");
    println!("| --- | --- | ---: | ---: | --- |");
}

/// Prints a row for each runner, Carom first.
pub fn print_rows<const N: usize>(workload: &str, times: [f64; N], runners: [(&str, String); N]) {
    for (time, (runner, result)) in times.iter().zip(runners) {
        println!("| `{workload}` | {runner} | {time:.3} | {:.2} | {result} |", time / times[0]);
    }
}
