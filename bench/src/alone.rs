//! Timing with each engine in a process of its own, where nothing else cools its caches.

use std::env;
use std::process::Command;

use crate::race::print_rows;

/// The processes take turns so many times, and each engine's figure is its median.
const ROUNDS: usize = 5;
/// It tells a process which engine to run.
const ENGINE: &str = "CAROM_BENCH_ENGINE";

/// Gives its mean milliseconds of a call, and what came of those.
pub type Engine<'a> = (&'a str, &'a dyn Fn() -> (f64, String));

/// Runs the workload again for each engine, or in such a process, runs that engine.
pub fn race<const N: usize>(workload: &str, engines: [Engine; N]) {
    if let Ok(wanted) = env::var(ENGINE) {
        let (time, result) =
            engines.iter().find(|engine| engine.0 == wanted).expect("it is one of these").1();
        return println!("{time} {result}");
    }
    let run = |name: &str| {
        let mut own = Command::new(env::current_exe().expect("this program is a file"));
        let printed = own.arg(workload).env(ENGINE, name).output().expect("it can be run").stdout;
        let printed = String::from_utf8(printed).expect("it prints text");
        let (time, result) =
            printed.lines().last().and_then(|line| line.split_once(' ')).expect("it prints a line");
        (time.parse::<f64>().expect("that starts with a time"), result.to_owned())
    };
    let mut rounds = [(); ROUNDS].map(|()| engines.map(|(name, _)| run(name)));
    let medians: [_; N] = std::array::from_fn(|n| {
        rounds.sort_by(|a, b| a[n].0.total_cmp(&b[n].0));
        (engines[n].0, rounds[ROUNDS / 2][n].clone())
    });
    print_rows(
        workload,
        medians.each_ref().map(|(_, (time, _))| *time),
        medians.clone().map(|(name, (_, result))| (name, result)),
    );
}
