//! `carom trace`.

mod sweep;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use carom_export::{Trace, Tracer};
use carom_headless::Staged;
use miette::{IntoDiagnostic, Result, bail, miette};

pub use self::sweep::Sweep;
use crate::args::TraceArgs;
use crate::load::{GameSource, report};

pub fn trace(source: &GameSource, args: &TraceArgs) -> Result<()> {
    let output = args.output.as_deref().filter(|path| *path != Path::new("-"));
    source.check_outputs(output.as_slice())?;
    // Mistakes are found before any file is touched.
    let (runs, first) =
        (sweep::runs(&args.sweep)?, tracer(source, args, &sweep::point(&args.sweep, 0))?);
    let write = |out: &mut dyn Write, is_watched: bool| {
        first.write_header(out).into_diagnostic()?;
        if args.sweep.is_empty() {
            first.write_rows(out).into_diagnostic()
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

/// The run with these values set.
fn tracer(source: &GameSource, args: &TraceArgs, point: &[(String, String)]) -> Result<Tracer> {
    let (scene, has_input) = (source.scene_with(point)?, source.start.input.is_some());
    if has_input && scene.changes_pace() {
        let help = "render it with --input, or trace it without";
        bail!(help = help, "a recording can't be traced in a scene whose shots change its speed");
    }
    // Input was given to the scene as it plays, with its repeats.
    let mut scene = if has_input { scene } else { scene.once() };
    let value = |text: &String| {
        let formula = scene.formula("--value", text).map_err(|it| report(it, "--value", text))?;
        Ok((text.clone(), formula))
    };
    let values = args.value.iter().map(value).collect::<Result<_>>()?;
    let until =
        |text: &String| scene.condition("--until", text).map_err(|it| report(it, "--until", text));
    let until = args.until.as_ref().map(until).transpose()?;
    let &TraceArgs { seconds, every, events, last, .. } = args;
    let trace = Trace { seconds, every, events, last, values, until, swept: point.to_vec() };
    Tracer::new(scene, &source.start, trace).into_diagnostic()
}

fn unwritten(cause: impl std::fmt::Display) -> miette::Report {
    miette!("can't write the trace: {cause}")
}
