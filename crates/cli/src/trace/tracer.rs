//! One run of a scene, as rows.

use std::io::Write;

use carom::Other;
use carom_base::warn;
use carom_game::GameLoop;
use carom_scene::{Formula, Scene};
use miette::{IntoDiagnostic, Result, bail};

use super::{multiple, number, unwritten};
use crate::args::TraceArgs;
use crate::load::{GameSource, report};

/// The seconds of play that are followed unless the arguments say, and the least between rows.
const SECONDS: f64 = 5.0;
const SHORTEST: f64 = 1e-6;

type Row = Vec<String>;

/// What a person should know of the rows.
#[derive(Default)]
pub struct Notes {
    /// The steps that ran out of impacts.
    stalls: u64,
    /// The steps that were not exact, and when the first ended and why it wasn't.
    approximations: u64,
    first_approximation: Option<(f64, &'static str)>,
    /// The runs in which `--until` never held.
    unended: u64,
}

impl Notes {
    pub fn add(&mut self, other: Self) {
        self.stalls += other.stalls;
        self.approximations += other.approximations;
        self.first_approximation = self.first_approximation.or(other.first_approximation);
        self.unended += other.unended;
    }

    pub fn tell(&self, runs: u64) {
        let Self { stalls, approximations, unended, .. } = *self;
        if stalls > 0 {
            warn(format_args!(
                "{stalls} steps held more impacts than can be followed, so some bodies lost time"
            ));
        }
        if let Some((time, reason)) = self.first_approximation {
            warn(format_args!(
                "{approximations} steps, from {time:.2} s on, are only approximate, the first because {reason}"
            ));
        }
        match (unended, runs) {
            (0, _) => {}
            (_, 1) => warn("`--until` never held, so the trace ends at `--seconds`"),
            _ => warn(format_args!(
                "`--until` never held in {unended} of {runs} runs, which end at `--seconds`"
            )),
        }
    }
}

pub struct Tracer<'a> {
    args: &'a TraceArgs,
    game: GameLoop<Scene>,
    /// The values that the run is swept to, which begin each row.
    first_cells: Row,
    values: Vec<Formula>,
    until: Option<Formula>,
    /// Whether a recording may yet start a stopped scene over.
    has_input: bool,
    /// The world's seconds to one of play. All other times here are of play.
    speed: f64,
    seconds: f64,
    /// When the run ends before that, once it is known.
    end: Option<f64>,
    notes: Notes,
}

impl<'a> Tracer<'a> {
    /// The run with these values set.
    pub fn new(
        source: &GameSource,
        args: &'a TraceArgs,
        point: &[(String, String)],
    ) -> Result<Self> {
        let (scene, has_input) = (source.scene_with(point)?, source.start.input.is_some());
        if has_input && scene.changes_pace() {
            let help = "render it with --input, or trace it without";
            bail!(
                help = help,
                "a recording can't be traced in a scene whose shots change its speed"
            );
        }
        // Input was given to the scene as it plays, with its repeats.
        let mut scene = if has_input { scene } else { scene.once() };
        let value = |text: &String| {
            scene.formula("--value", text).map_err(|it| report(it, "--value", text))
        };
        let values = args.value.iter().map(value).collect::<Result<_>>()?;
        let until = |text: &String| {
            scene.condition("--until", text).map_err(|it| report(it, "--until", text))
        };
        let until = args.until.as_ref().map(until).transpose()?;

        let (speed, most) = (scene.speed(), *carom::Film::SECONDS.end());
        for (flag, seconds, least) in
            [("--seconds", args.seconds, 0.0), ("--every", args.every, SHORTEST)]
        {
            if let Some(seconds) =
                seconds.filter(|seconds| !(least..=most).contains(&(seconds / speed)))
            {
                let [seconds, least, most] = [seconds, least * speed, most * speed].map(number);
                bail!("{flag} is {seconds}; it must be a number from {least} to {most}");
            }
        }
        Ok(Self {
            args,
            game: GameLoop::start(scene, &source.start).into_diagnostic()?,
            first_cells: point.iter().map(|(_, value)| value.clone()).collect(),
            values,
            until,
            has_input,
            speed,
            seconds: args.seconds.map_or(SECONDS, |seconds| seconds / speed),
            end: None,
            notes: Notes::default(),
        })
    }

    pub fn write_header(&self, out: &mut dyn Write) -> Result<()> {
        let TraceArgs { sweep, value, events, .. } = self.args;
        let usual: &[&str] = match (events, &value[..]) {
            (true, _) => &["t", "a", "b", "x", "y", "impulse"],
            (_, []) => &["t", "body", "x", "y", "vx", "vy", "angle"],
            _ => &["t"],
        };
        let names = sweep
            .iter()
            .map(|it| &*it.key)
            .chain(usual.iter().copied())
            .chain(value.iter().map(String::as_str));
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(names.map(cell)).map_err(unwritten)?;
        csv.flush().map_err(unwritten)
    }

    pub fn write_rows(mut self, out: &mut dyn Write) -> Result<Notes> {
        let (mut csv, first_cells) = (csv::Writer::from_writer(out), self.first_cells.clone());
        let (only_last, mut last) = (self.args.last, Vec::new());
        let mut write =
            |row: &Row| csv.write_record(first_cells.iter().chain(row)).map_err(unwritten);
        let mut emit = |mut rows: &mut dyn Iterator<Item = Row>| {
            if only_last {
                last = rows.collect();
                return Ok(());
            }
            Iterator::try_for_each(&mut rows, |row| write(&row))
        };
        self.look_for_end(0.0)?;
        if self.args.events { self.impacts(&mut emit) } else { self.motion(&mut emit) }?;
        last.iter().try_for_each(write)?;
        self.notes.unended += u64::from(self.until.is_some() && self.end.is_none());
        csv.flush().map(|()| self.notes).map_err(unwritten)
    }

    /// Takes the next step if the time needs it and the run hasn't ended, and says whether it did.
    fn step_towards(&mut self, time: f64) -> Result<bool> {
        let from = self.game.game().world().time();
        if self.end.is_some() || !self.game.step_towards(time).into_diagnostic()? {
            return Ok(false);
        }
        let scene = self.game.game();
        self.notes.stalls += u64::from(scene.world().stalled() > 0);
        if let Some(reason) = scene.approximation() {
            self.notes
                .first_approximation
                .get_or_insert((scene.world().time() * self.speed, reason));
            self.notes.approximations += 1;
        }
        self.game.take_warnings().for_each(warn);
        self.look_for_end(from.max(self.game.step().time)).map(|()| true)
    }

    fn look_for_end(&mut self, from: f64) -> Result<()> {
        let scene = self.game.game();
        let held = self
            .until
            .as_ref()
            .map(|until| scene.first_time(until, from))
            .transpose()
            .into_diagnostic()?;
        let stopped = scene.stopped().filter(|_| !self.has_input);
        self.end = held.flatten().or(stopped).filter(|&end| end <= self.seconds * (1.0 + 1e-14));
        Ok(())
    }

    fn motion(
        &mut self,
        emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result<()>,
    ) -> Result<()> {
        let (rate, speed, every, seconds) =
            (self.game.settings().rate, self.speed, self.args.every, self.seconds);
        let times = (0u64..)
            .map(|n| every.map_or(n as f64 / rate * speed, |every| multiple(0.0, n, every)));
        let mut times = times.take_while(|time| time / speed <= seconds * (1.0 + 1e-14)).peekable();
        while let Some(time) = times.next() {
            while self.step_towards(time / speed)? {}
            if self.end.is_some_and(|end| end <= time / speed * (1.0 + 1e-14)) {
                break;
            }
            if !self.args.last || times.peek().is_none() {
                self.rows(time, emit)?;
            }
        }
        while self.step_towards(seconds)? {}
        self.end.map_or(Ok(()), |end| self.rows(end * speed, emit))
    }

    /// The rows for a time of the world's.
    fn rows(
        &self,
        time: f64,
        emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result<()>,
    ) -> Result<()> {
        let scene = self.game.game();
        if self.values.is_empty() {
            let row = |(name, numbers): (_, [f64; 5])| {
                [number(time), cell(name)].into_iter().chain(numbers.map(number)).collect()
            };
            return emit(&mut scene.motion(time / self.speed).map(row));
        }
        let value =
            |formula| Ok(scene.value(formula, time / self.speed)?.map(number).unwrap_or_default());
        let row: carom::Result<Row> =
            [Ok(number(time))].into_iter().chain(self.values.iter().map(value)).collect();
        emit(&mut [row.into_diagnostic()?].into_iter())
    }

    fn impacts(
        &mut self,
        emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result<()>,
    ) -> Result<()> {
        while self.step_towards(self.seconds)? {
            let (scene, end) = (self.game.game(), self.end.unwrap_or(self.seconds));
            for contact in scene.contacts().filter(|contact| contact.time <= end) {
                let [a, b] =
                    [Other::Body(contact.a), contact.b].map(|one| cell(scene.name_of(one)));
                let numbers = [contact.point.x, contact.point.y, contact.impulse].map(number);
                let row = [number(contact.time * self.speed), a, b].into_iter().chain(numbers);
                emit(&mut [row.collect()].into_iter())?;
            }
        }
        Ok(())
    }
}

/// A name that a spreadsheet would run as a formula gets an apostrophe in front.
fn cell(name: impl ToString) -> String {
    let name = name.to_string();
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
