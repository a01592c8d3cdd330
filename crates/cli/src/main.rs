//! The `carom` command.

mod args;
mod demos;
mod load;
mod render;
mod trace;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use carom::Game;
use carom_window::Display;
use clap::Parser;
use miette::{IntoDiagnostic, MietteHandlerOpts, Result};

use crate::args::{Args, Command, FilmArgs, SceneArgs};
use crate::load::SceneFile;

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
    match args.command {
        None => welcome(),
        Some(Command::Run { scene }) => play(&scene, Display::connect()),
        Some(Command::Render { scene, output, film }) => {
            render::render(SceneFile::open(&scene)?.read()?, &output, &film)
        }
        Some(Command::Trace { scene, trace }) => {
            trace::trace(SceneFile::open(&scene)?.read()?, &trace)
        }
        Some(Command::Check { scene }) => check(&scene),
        Some(Command::Demos { name }) => demos::show(name.as_deref()),
    }
}

/// Plays a demo, or renders one where there is no display.
fn welcome() -> Result<()> {
    let scene = SceneArgs { scene: demos::FIRST.into(), seed: None, set: Vec::new() };
    let display = Display::connect();
    if display.is_ok() {
        note(format_args!("Playing the demo `{}`. `carom --help` shows the rest.", demos::FIRST));
        return play(&scene, display);
    }
    // A new name each time, since nobody asked for this file and it mustn't replace one of theirs.
    let numbered = (2..).map(|n| format!("carom-{}-{n}.gif", demos::FIRST));
    let mut names = [format!("carom-{}.gif", demos::FIRST)].into_iter().chain(numbered);
    let output = names.find(|name| !Path::new(name).exists()).unwrap_or_default();
    note(format_args!("There is no display, so the demo `{}` goes to a file.", demos::FIRST));
    let film = FilmArgs { start: 0.0, seconds: 4.0, fps: 25.0, scale: 1.0 };
    let output = std::path::absolute(output).into_diagnostic()?;
    render::render(SceneFile::open(&scene)?.read()?, &output, &film)
}

fn play(scene: &SceneArgs, display: carom::Result<Display>) -> Result<()> {
    let file = SceneFile::open(scene)?;
    let mut first = Some(file.read()?);
    let display = display.map_err(|cause| {
        let help = format!("try: carom render {} -o out.gif", scene.scene.display());
        miette::miette!(help = help, "{cause}")
    })?;
    let make = || first.take().map_or_else(|| file.read().map_err(carom::Error::new), Ok);
    display.play(&carom::Window::new(), make).into_diagnostic()
}

fn check(args: &SceneArgs) -> Result<()> {
    let scene = SceneFile::open(args)?.read()?;
    let (name, size, bodies) = (args.scene.display(), scene.settings().size, scene.world().len());
    let noun = if bodies == 1 { "body" } else { "bodies" };
    writeln!(io::stdout(), "{name} is fine: {} × {}, {bodies} {noun}", size.x, size.y)
        .into_diagnostic()
}

/// Tells the person something on standard error. If that is closed, there is nobody to tell.
fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}
