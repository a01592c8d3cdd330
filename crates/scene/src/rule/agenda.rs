//! What the rules remember from step to step, and when their timers go off.

use carom::Other;
use carom::physics::limits::INSTANT;

use super::{Rule, Trigger};
use crate::diagnostic::Result;
use crate::state::Moment;

/// The shortest time between the firings of `every`, in seconds of play.
const SHORTEST: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Firing {
    pub time: f64,
    pub rule: usize,
    /// `this` and `other`.
    pub pair: [Option<Other>; 2],
}

/// How the rules stand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    pub(super) memories: Vec<Memory>,
    /// In the latest step.
    pub fired: Vec<Firing>,
    /// Why they were only approximate in it, if they were.
    pub doubt: Option<&'static str>,
    pub is_stopped: bool,
    /// The scene starts over with the next step, and stands still until then.
    pub restarts: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memory {
    pub is_spent: bool,
    /// Whether its `when` held when it was last looked at, if it has been.
    pub held: Option<bool>,
    /// When its timer last went off, in seconds of play.
    pub last: Option<f64>,
    /// That was so many periods of this length after this time. Counting them keeps rounding from adding up.
    pub periods: (f64, f64, f64),
}

impl Agenda {
    pub fn new(rules: usize) -> Self {
        Self { memories: vec![Memory::default(); rules], ..Self::default() }
    }

    pub fn is_halted(&self) -> bool {
        self.is_stopped || self.restarts
    }

    pub fn begin_step(&mut self) {
        self.fired.clear();
        self.doubt = None;
    }
}

impl Memory {
    /// The periods up to the next firing of `every`.
    fn next(&self, period: f64) -> (f64, f64, f64) {
        let (count, length, since) = self.periods;
        if length == period {
            (count + 1.0, period, since)
        } else {
            (1.0, period, self.last.unwrap_or(0.0))
        }
    }
}

impl Rule {
    /// When its timer next goes off, as things stand at a moment.
    pub(super) fn due(&self, index: usize, now: Moment) -> Result<Option<f64>> {
        Ok(self.timer(index, now)?.and_then(|memory| Some(now.state.began + memory.last?)))
    }

    /// What it will remember once it has.
    pub(super) fn timer(&self, index: usize, now: Moment) -> Result<Option<Memory>> {
        let (memory, unit) = (now.state.agenda.memories[index], now.state.view.units.time);
        Ok(match &self.trigger {
            _ if memory.is_spent || now.state.agenda.is_halted() => None,
            Trigger::At(time) => {
                let last = Some(time.finite(now)? * unit)
                    .filter(|&time| time + 2.0 * INSTANT >= now.elapsed());
                (last.is_some() && last != memory.last).then_some(Memory { last, ..memory })
            }
            Trigger::Every(formula) => {
                let periods @ (count, period, since) = memory.next(formula.finite(now)? * unit);
                if period < SHORTEST {
                    let remedy = format!("it must be at least {:e}", SHORTEST / unit);
                    return Err(formula
                        .key()
                        .error(format_args!("comes to {}", period / unit), remedy));
                }
                // A period that has been shortened may be over already.
                let is_late = since + count * period + 2.0 * INSTANT < now.elapsed();
                let periods = if is_late { (0.0, period, now.elapsed()) } else { periods };
                Some(Memory { last: Some(periods.2 + periods.0 * period), periods, ..memory })
            }
            _ => None,
        })
    }

    /// Whether what another does could change when it fires.
    pub(super) fn depends_on(&self, other: &Self) -> bool {
        let (Trigger::When(formula) | Trigger::At(formula) | Trigger::Every(formula)) =
            &self.trigger
        else {
            return false;
        };
        other.actions.intervenes
            || formula.variables().any(|read| other.variables_set().any(|set| set == read))
    }
}
