//! `--sweep`: a run for each point of a grid. Each core takes every nth run, and may get only so far ahead of the writer,
//! so the rows come in order and memory doesn't grow with their number.

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use carom_export::{Notes, multiple, number};
use miette::{IntoDiagnostic, Result, WrapErr, bail};

use super::{tracer, unwritten};
use crate::args::TraceArgs;
use crate::load::GameSource;
use crate::progress::Meter;

const MOST_RUNS: u64 = 100_000_000;
/// How many pieces of text, of 8 kB at most, a core may have waiting.
const AHEAD: usize = 512;

/// `KEY=FROM:TO:STEP`.
#[derive(Clone)]
pub struct Sweep {
    pub key: String,
    from: f64,
    step: f64,
    count: u64,
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let usage = "write KEY=FROM:TO:STEP, as in theta=5:85:5";
        let (key, range) = text.split_once('=').ok_or(usage)?;
        let numbers =
            range.split(':').map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()));
        let [Some(from), Some(to), Some(step)] = numbers.collect::<Vec<_>>()[..] else {
            return Err(usage);
        };
        if step == 0.0 {
            return Err("the step can't be 0");
        }
        let step = step.copysign(to - from);
        let count = (((to - from) / step + 1e-9) as u64).saturating_add(1);
        Ok(Self { key: key.trim().to_owned(), from, step, count })
    }
}

/// How many points the grid has.
pub fn runs(sweeps: &[Sweep]) -> Result<u64> {
    let runs = sweeps.iter().fold(1, |runs: u64, sweep| runs.saturating_mul(sweep.count));
    if runs > MOST_RUNS {
        bail!(help = "take larger steps", "--sweep asks for over {MOST_RUNS} runs");
    }
    if let Some((_, twice)) = sweeps
        .iter()
        .enumerate()
        .find(|(n, it)| sweeps[..*n].iter().any(|other| other.key == it.key))
    {
        bail!(help = "keep one", "--sweep has {} twice", twice.key);
    }
    Ok(runs)
}

/// Each key with its value for one run. The last key changes fastest.
pub fn point(sweeps: &[Sweep], mut run: u64) -> Vec<(String, String)> {
    let mut point = Vec::new();
    for Sweep { key, from, step, count } in sweeps.iter().rev() {
        point.insert(0, (key.clone(), number(multiple(*from, run % count, *step))));
        run /= count;
    }
    point
}

enum Message {
    Rows(Vec<u8>),
    Done(Result<Notes>),
}

struct Pipe<'a>(&'a SyncSender<Message>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.send(Message::Rows(bytes.to_vec()));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes the rows of so many runs. A bar of progress would garble a terminal that the rows go to.
pub fn write(
    source: &GameSource,
    args: &TraceArgs,
    runs: u64,
    out: &mut dyn Write,
    shows_progress: bool,
) -> Result<Notes> {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(runs as usize);
    let work = |core: usize, sender: SyncSender<Message>| {
        for run in (core as u64..runs).step_by(cores) {
            let point = point(&args.sweep, run);
            let done = tracer(source, args, &point)
                .and_then(|tracer| tracer.write_rows(&mut Pipe(&sender)).into_diagnostic());
            let values: Vec<String> =
                point.iter().map(|(key, value)| format!("{key}={value}")).collect();
            if sender
                .send(Message::Done(
                    done.wrap_err_with(|| format!("the run with {} failed", values.join(" "))),
                ))
                .is_err()
            {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let start = |core| {
            let (sender, receiver) = sync_channel(AHEAD);
            scope.spawn(move || work(core, sender));
            receiver
        };
        let receivers: Vec<_> = (0..cores).map(start).collect();
        let (mut meter, mut notes, mut out) =
            (Meter::of("runs")?, Notes::default(), io::BufWriter::new(out));
        for (run, receiver) in (0..runs).zip(receivers.iter().cycle()) {
            if shows_progress {
                meter.show(run, runs);
            }
            loop {
                match receiver.recv().map_err(unwritten)? {
                    Message::Rows(rows) => out.write_all(&rows).map_err(unwritten)?,
                    Message::Done(done) => break notes.add(done?),
                }
            }
            if !shows_progress {
                out.flush().map_err(unwritten)?;
            }
        }
        out.flush().map(|()| notes).map_err(unwritten)
    })
}
