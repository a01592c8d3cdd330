//! `carom trace`.

mod sweep;
mod tracer;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use carom_headless::Staged;
use miette::{Result, miette};

pub use self::sweep::Sweep;
use self::tracer::Tracer;
use crate::args::TraceArgs;
use crate::load::GameSource;

pub fn trace(source: &GameSource, args: &TraceArgs) -> Result<()> {
    let output = args.output.as_deref().filter(|path| *path != Path::new("-"));
    source.check_outputs(output.as_slice())?;
    // Mistakes are found before any file is touched.
    let (runs, first) =
        (sweep::runs(&args.sweep)?, Tracer::new(source, args, &sweep::point(&args.sweep, 0))?);
    let write = |out: &mut dyn Write, is_watched: bool| {
        first.write_header(out)?;
        if args.sweep.is_empty() {
            first.write_rows(out)
        } else {
            sweep::write(source, args, runs, out, !is_watched)
        }
    };
    let notes = match output {
        None => write(&mut io::stdout().lock(), io::stdout().is_terminal())?,
        Some(path) => {
            let unsaved = |cause: io::Error| unwritten(format_args!("{}: {cause}", path.display()));
            let staged = Staged::new(path).map_err(unsaved)?;
            let notes = write(&mut File::create(staged.path()).map_err(unsaved)?, false)?;
            staged.publish().map_err(unsaved).map(|()| notes)?
        }
    };
    notes.tell(runs);
    Ok(())
}

fn unwritten(cause: impl std::fmt::Display) -> miette::Report {
    miette!("can't write the trace: {cause}")
}

/// `start` + `n` × `step`, as it is in decimals: 3 × 0.1 is 0.3, and not 0.30000000000000004.
fn multiple(start: f64, n: u64, step: f64) -> f64 {
    let (sum, size) = (start + n as f64 * step, start.abs() + n as f64 * step.abs());
    let decimal = format!("{sum:.13e}").parse().unwrap_or(sum);
    let nearest = [0.0, decimal]
        .into_iter()
        .find(|decimal| (decimal - sum).abs() <= 4.0 * f64::EPSILON * size);
    nearest.unwrap_or(sum)
}

/// The shortest digits that read back to the same value. Adding zero turns −0 into 0.
fn number(value: f64) -> String {
    let is_plain = value == 0.0 || (1e-6..1e21).contains(&value.abs());
    if is_plain { (value + 0.0).to_string() } else { format!("{value:e}") }
}
