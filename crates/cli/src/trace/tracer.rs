//! `carom trace`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use carom::{Error, Other};
use carom_base::warn;
use carom_game::GameLoop;
use carom_headless::Staged;
use carom_scene::Scene;
use miette::{IntoDiagnostic, miette};

use crate::args::TraceArgs;
use crate::load::GameSource;

pub fn trace(source: &GameSource, args: &TraceArgs) -> miette::Result<()> {
    let output = args.output.as_deref().filter(|path| *path != Path::new("-"));
    source.check_outputs(output.as_slice())?;
    // Input was given to the scene as it plays, with its repeats.
    let scene = if source.start.input.is_some() { source.scene()? } else { source.scene()?.once() };
    let game = GameLoop::start(scene, &source.start).into_diagnostic()?;
    let written = match output {
        None => write(game, args, &mut io::stdout().lock()),
        Some(path) => save(game, args, path)
            .map_err(|cause| Error::new(format!("{}: {cause}", path.display()))),
    };
    written.map_err(|cause| miette!("can't write the trace: {cause}"))
}

fn save(game: GameLoop<Scene>, args: &TraceArgs, path: &Path) -> carom::Result {
    let staged = Staged::new(path)?;
    write(game, args, &mut File::create(staged.path())?)?;
    Ok(staged.publish()?)
}

fn write(game: GameLoop<Scene>, args: &TraceArgs, out: &mut dyn Write) -> carom::Result {
    let mut tracer = Tracer {
        game,
        csv: csv::Writer::from_writer(out),
        stalls: 0,
        approximations: 0,
        first_approximation: None,
    };
    if args.events {
        tracer.impacts(args.seconds)
    } else {
        tracer.motion(args.seconds, args.every)
    }?;
    if tracer.stalls > 0 {
        warn(format_args!(
            "{} steps held more impacts than can be followed, so some bodies lost time",
            tracer.stalls
        ));
    }
    if let Some((time, reason)) = tracer.first_approximation {
        warn(format_args!(
            "{} steps, from {time:.2} s on, are only approximate, the first because {reason}",
            tracer.approximations
        ));
    }
    Ok(tracer.csv.flush()?)
}

struct Tracer<'a> {
    game: GameLoop<Scene>,
    csv: csv::Writer<&'a mut dyn Write>,
    /// The steps that ran out of impacts.
    stalls: u64,
    /// The steps that were not exact, and when the first ended and why it wasn't.
    approximations: u64,
    first_approximation: Option<(f64, &'static str)>,
}

impl Tracer<'_> {
    fn step_towards(&mut self, time: f64) -> carom::Result<bool> {
        let stepped = self.game.step_towards(time)?;
        let world = self.game.game().world();
        self.stalls += u64::from(stepped && world.stalled() > 0);
        if let Some(reason) = world.approximation().filter(|_| stepped) {
            self.first_approximation.get_or_insert((world.time(), reason));
            self.approximations += 1;
        }
        self.game.take_warnings().for_each(warn);
        Ok(stepped)
    }

    fn motion(&mut self, seconds: f64, every: Option<f64>) -> carom::Result {
        self.csv.write_record(["t", "body", "x", "y", "vx", "vy", "angle"]).map_err(Error::new)?;
        let rate = self.game.settings().rate;
        let times = (0u64..).map(|n| every.map_or(n as f64 / rate, |every| multiple(n, every)));
        for time in times.take_while(|&time| time <= seconds * (1.0 + 1e-14)) {
            while self.step_towards(time)? {}
            let scene = self.game.game();
            for (name, id) in scene.bodies() {
                let body = scene.world().body(id).at(time);
                if body.is_fixed() {
                    continue;
                }
                let (at, velocity) = (body.position(), body.velocity());
                let numbers = [at.x, at.y, velocity.x, velocity.y, body.angle().to_degrees()];
                let row = [number(time), cell(name)].into_iter().chain(numbers.map(number));
                self.csv.write_record(row).map_err(Error::new)?;
            }
        }
        Ok(())
    }

    fn impacts(&mut self, seconds: f64) -> carom::Result {
        self.csv.write_record(["t", "a", "b", "x", "y", "impulse"]).map_err(Error::new)?;
        while self.step_towards(seconds)? {
            let scene = self.game.game();
            for contact in scene.world().contacts().iter().filter(|contact| contact.time <= seconds)
            {
                let [a, b] =
                    [Other::Body(contact.a), contact.b].map(|one| cell(scene.name_of(one)));
                let numbers = [contact.point.x, contact.point.y, contact.impulse].map(number);
                let row = [number(contact.time), a, b].into_iter().chain(numbers);
                self.csv.write_record(row).map_err(Error::new)?;
            }
        }
        Ok(())
    }
}

/// `n` × `every`, as it is in decimals: 3 × 0.1 is 0.3, and not 0.30000000000000004.
fn multiple(n: u64, every: f64) -> f64 {
    let product = n as f64 * every;
    let decimal = (product * 1e9).round() / 1e9;
    if (decimal - product).abs() <= 4.0 * f64::EPSILON * product { decimal } else { product }
}

/// The shortest digits that read back to the same value. Adding zero turns −0 into 0.
fn number(value: f64) -> String {
    let tiny = value != 0.0 && value.abs() < 1e-6;
    if tiny { format!("{value:e}") } else { (value + 0.0).to_string() }
}

/// A name that a spreadsheet would run as a formula gets an apostrophe in front.
fn cell(name: impl ToString) -> String {
    let name = name.to_string();
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
