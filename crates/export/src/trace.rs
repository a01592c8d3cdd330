//! One run of a scene, as rows.

use std::io::Write;

use carom::{Error, Other, Result};
use carom_base::warn;
use carom_game::{GameLoop, Start};
use carom_scene::{Formula, Scene};

use crate::{multiple, number};

/// The seconds of play that are followed unless the arguments say, and the least between rows.
const SECONDS: f64 = 5.0;
const SHORTEST: f64 = 1e-6;
/// A day, as for a film.
const LONGEST: f64 = 86_400.0;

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
    /// Takes in those of a later run.
    pub fn add(&mut self, other: Self) {
        self.stalls += other.stalls;
        self.approximations += other.approximations;
        self.first_approximation = self.first_approximation.or(other.first_approximation);
        self.unended += other.unended;
    }

    /// Warns of them, for so many runs.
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

/// What is asked of a run. Its times are the world's.
#[derive(Default)]
pub struct Trace {
    /// How long it lasts.
    pub seconds: Option<f64>,
    /// The time between rows, if that isn't one step.
    pub every: Option<f64>,
    /// Whether the rows are impacts.
    pub events: bool,
    /// Whether only the last row is written.
    pub last: bool,
    /// The columns, with their headings, in place of each body's motion.
    pub values: Vec<(String, Formula)>,
    /// What ends it early.
    pub until: Option<Formula>,
    /// The keys and values that it is swept to, which begin each row.
    pub swept: Vec<(String, String)>,
}

/// Plays a scene, and writes CSV.
pub struct Tracer {
    trace: Trace,
    game: GameLoop<Scene>,
    /// Whether a recording may yet start a stopped scene over.
    has_input: bool,
    /// The world's seconds to one of play. All other times here are of play.
    speed: f64,
    seconds: f64,
    /// When the run ends before that, once it is known.
    end: Option<f64>,
    notes: Notes,
}

impl Tracer {
    /// The trace's formulas must be this scene's.
    pub fn new(scene: Scene, start: &Start, trace: Trace) -> Result<Self> {
        let (speed, most) = (scene.speed(), LONGEST);
        for (flag, seconds, least) in
            [("--seconds", trace.seconds, 0.0), ("--every", trace.every, SHORTEST)]
        {
            if let Some(seconds) =
                seconds.filter(|seconds| !(least..=most).contains(&(seconds / speed)))
            {
                let [seconds, least, most] = [seconds, least * speed, most * speed].map(number);
                return Err(Error::new(format_args!(
                    "{flag} is {seconds}; it must be a number from {least} to {most}"
                )));
            }
        }
        Ok(Self {
            game: GameLoop::start(scene, start)?,
            has_input: start.input.is_some(),
            speed,
            seconds: trace.seconds.map_or(SECONDS, |seconds| seconds / speed),
            trace,
            end: None,
            notes: Notes::default(),
        })
    }

    /// Writes the columns' names.
    pub fn write_header(&self, out: &mut dyn Write) -> Result {
        let Trace { swept, values, events, .. } = &self.trace;
        let usual: &[&str] = match (events, &values[..]) {
            (true, _) => &["t", "a", "b", "x", "y", "impulse"],
            (_, []) => &["t", "body", "x", "y", "vx", "vy", "angle"],
            _ => &["t"],
        };
        let names = (swept.iter().map(|(key, _)| &**key))
            .chain(usual.iter().copied())
            .chain(values.iter().map(|(text, _)| &**text));
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(names.map(cell)).map_err(unwritten)?;
        csv.flush().map_err(unwritten)
    }

    /// Plays the run, and writes its rows.
    pub fn write_rows(mut self, out: &mut dyn Write) -> Result<Notes> {
        let first_cells: Row = self.trace.swept.iter().map(|(_, value)| value.clone()).collect();
        let mut csv = csv::Writer::from_writer(out);
        let (only_last, mut last) = (self.trace.last, Vec::new());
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
        if self.trace.events { self.impacts(&mut emit) } else { self.motion(&mut emit) }?;
        last.iter().try_for_each(write)?;
        self.notes.unended += u64::from(self.trace.until.is_some() && self.end.is_none());
        csv.flush().map(|()| self.notes).map_err(unwritten)
    }

    /// Takes the next step if the time needs it and the run hasn't ended, and says whether it did.
    fn step_towards(&mut self, time: f64) -> Result<bool> {
        let from = self.game.game().world().time();
        if self.end.is_some() || !self.game.step_towards(time)? {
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

    fn look_for_end(&mut self, from: f64) -> Result {
        let scene = self.game.game();
        let held =
            self.trace.until.as_ref().map(|until| scene.first_time(until, from)).transpose()?;
        let stopped = scene.stopped().filter(|_| !self.has_input);
        self.end = held.flatten().or(stopped).filter(|&end| end <= self.seconds * (1.0 + 1e-14));
        Ok(())
    }

    fn motion(&mut self, emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result) -> Result {
        let (rate, speed, every, seconds) =
            (self.game.settings().rate, self.speed, self.trace.every, self.seconds);
        let times = (0u64..)
            .map(|n| every.map_or(n as f64 / rate * speed, |every| multiple(0.0, n, every)));
        let mut times = times.take_while(|time| time / speed <= seconds * (1.0 + 1e-14)).peekable();
        while let Some(time) = times.next() {
            while self.step_towards(time / speed)? {}
            if self.end.is_some_and(|end| end <= time / speed * (1.0 + 1e-14)) {
                break;
            }
            if !self.trace.last || times.peek().is_none() {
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
        emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result,
    ) -> Result {
        let scene = self.game.game();
        if self.trace.values.is_empty() {
            let row = |(name, numbers): (_, [f64; 5])| {
                [number(time), cell(name)].into_iter().chain(numbers.map(number)).collect()
            };
            return emit(&mut scene.motion(time / self.speed).map(row));
        }
        let value = |(_, formula): &_| {
            Ok(scene.value(formula, time / self.speed)?.map(number).unwrap_or_default())
        };
        let row: Result<Row> =
            [Ok(number(time))].into_iter().chain(self.trace.values.iter().map(value)).collect();
        emit(&mut [row?].into_iter())
    }

    fn impacts(&mut self, emit: &mut dyn FnMut(&mut dyn Iterator<Item = Row>) -> Result) -> Result {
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

fn unwritten(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("can't write the trace: {cause}"))
}

/// A name that a spreadsheet would run as a formula gets an apostrophe in front.
fn cell(name: impl ToString) -> String {
    let name = name.to_string();
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
