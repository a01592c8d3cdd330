//! The `carom` command.

mod args;
mod bench;
mod demos;
mod gallery;
mod load;
mod new;
mod progress;
mod render;
mod run;
mod schema;
mod signals;
mod trace;
mod web;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use carom::Game;
use carom_base::next_free;
use carom_scene::Warning;
use carom_window::Display;
use clap::{CommandFactory, Parser};
use miette::{IntoDiagnostic, MietteHandlerOpts, Result, Severity, miette};

use crate::args::{Args, Command, FilmArgs, SceneArgs};
use crate::load::GameSource;

/// What is rendered when the command is given no arguments, and has no display.
const SAMPLE: &str = "arena";

fn main() -> ExitCode {
    let unwrapped = |_: &_| Box::new(MietteHandlerOpts::new().wrap_lines(false).build()) as _;
    match miette::set_hook(Box::new(unwrapped)).into_diagnostic().and_then(|()| run(Args::parse()))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(report) => {
            note(format_args!("{report:?}"));
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<()> {
    signals::handle()?;
    match args.command {
        None => welcome(),
        Some(Command::New(args)) => new::new(&args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Render { scene, output, film }) => {
            render::render(&GameSource::open(&scene)?, &output, &film)
        }
        Some(Command::Trace { scene, trace }) => trace::trace(&GameSource::open(&scene)?, &trace),
        Some(Command::Export(args)) => web::export(args),
        Some(Command::Web(args)) => web::web(&args),
        Some(Command::Check { scene }) => check(&scene),
        Some(Command::Bench { scene, bench }) => bench::bench(&GameSource::open(&scene)?, &bench),
        Some(Command::Demos { name }) => demos::show(name.as_deref()),
        Some(Command::Schema) => {
            io::stdout().write_all(schema::text()?.as_bytes()).into_diagnostic()
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "carom", &mut script);
            io::stdout().write_all(&script).into_diagnostic()
        }
    }
}

/// Opens the gallery, or renders a demo where there is no display.
fn welcome() -> Result<()> {
    if let Ok(display) = Display::connect() {
        return gallery::open(display).into_diagnostic();
    }
    // A new name each time, since nobody asked for this file and it mustn't replace one of theirs.
    let usual = PathBuf::from(format!("carom-{SAMPLE}.gif"));
    let output = if usual.exists() { next_free(&usual) } else { usual };
    note(format_args!("There is no display, so the demo `{SAMPLE}` goes to a file."));
    let scene = SceneArgs { scene: SAMPLE.into(), seed: None, set: Vec::new(), input: None };
    let film = FilmArgs { start: 0.0, seconds: 4.0, fps: 25.0, scale: 1.0 };
    let output = std::path::absolute(output).into_diagnostic()?;
    render::render(&GameSource::open(&scene)?, &output, &film)
}

fn check(args: &SceneArgs) -> Result<()> {
    let source = GameSource::open(args)?;
    let mut warnings = Vec::new();
    let (size, holds) = if source.is_scene() {
        let scene = source.scene()?;
        warnings = scene.warnings();
        let bodies = scene.world().len();
        (scene.settings().size, format!("{bodies} {}", if bodies == 1 { "body" } else { "bodies" }))
    } else {
        (source.game()?.settings().size, "written in Rust".to_owned())
    };
    let verdict = if warnings.is_empty() { "is fine" } else { "plays, with warnings" };
    for Warning { problem, remedy } in warnings {
        note(format_args!(
            "{:?}",
            miette!(severity = Severity::Warning, help = remedy, "{problem}")
        ));
    }
    writeln!(io::stdout(), "{} {verdict}: {} × {}, {holds}", args.scene.display(), size.x, size.y)
        .into_diagnostic()
}

/// Tells the person something on standard error. If that is closed, there is nobody to tell.
fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}
