//! A formula as something that holds or doesn't, and when it comes to hold.

use carom_formula::{Algebra, Plain, Probe, Search};

use super::Formula;
use crate::diagnostic::Result;
use crate::state::{Moment, ROUNDING, State};

/// A condition on more values than this is looked at only where each step ends, and traced back from there.
const MOST_FOLLOWED: usize = 500;
/// Any other may be worked out so many times in a step, and for so many values in all.
const SAMPLES: usize = 20_000;
const VALUES: usize = 1_000_000;

impl Formula {
    /// What it comes to as a condition. One on a body that isn't there is false.
    fn condition(&self, moment: Moment, algebra: &mut impl Algebra<Value = f64>) -> f64 {
        match self.evaluate(moment, algebra) {
            value if value.is_finite() => value,
            _ if self.lacks_body(moment) => 0.0,
            _ => f64::NAN,
        }
    }

    pub(crate) fn holds(&self, moment: Moment) -> Result<bool> {
        let value = self.condition(moment, &mut Plain);
        if value.is_nan() { Err(self.not_finite(moment)) } else { Ok(value != 0.0) }
    }

    /// When it first turns true, or stops having a value, after `from` and as far as `last`'s world has got. `moment`
    /// gives each time between. Whether it `held` at first, if that is known, may spare a costly one a look there.
    pub(crate) fn first_rise<'a>(
        &self,
        (from, held): (f64, Option<bool>),
        last: &State,
        moment: &dyn Fn(f64) -> Moment<'a>,
    ) -> Rise {
        let (now, end) = (last.now(), last.world.time());
        let values: usize = self
            .quantities()
            .map(|it| (it.subject.bodies(&now).len() + it.subject.joints(last).len()).max(1))
            .sum();
        let is_followed = (1..=MOST_FOLLOWED).contains(&values);
        if let Some(held) = held.filter(|_| values > MOST_FOLLOWED)
            && let Ok(holds) = self.holds(moment(end))
            && (held || !holds)
        {
            return Rise { time: None, holds: [held, holds], is_sure: true };
        }
        let mut read: Vec<_> = Vec::new();
        for quantity in self.quantities().filter(|it| is_followed && !it.is_steady()) {
            read.extend(quantity.subject.bodies(&now));
            read.extend(
                now.joints(quantity.subject.joints(last))
                    .flat_map(|joint| joint.bodies().map(|body| body.id())),
            );
        }
        let times = last.smooth_between(&read, from);

        let evaluate = |time: f64, probe: &mut Probe| self.condition(moment(time), probe);
        let mut search =
            Search::new(&evaluate, if is_followed { SAMPLES.min(VALUES / values) } else { 0 });
        let (found, holds) = search.first_rise(&times);
        // What jumps at a time is read as having jumped from just before it.
        let jumps = || {
            last.world
                .contacts()
                .iter()
                .map(|it| it.time)
                .chain(last.agenda.fired.iter().map(|it| it.time))
        };
        let snap = |time: f64| {
            jumps().find(|jump| (time..time + 2.0 * ROUNDING).contains(jump)).unwrap_or(time)
        };
        Rise { time: found.map(snap), holds, is_sure: !is_followed || !search.is_spent() }
    }
}

pub(crate) struct Rise {
    pub time: Option<f64>,
    /// Whether it holds where the search began, and where it ended.
    pub holds: [bool; 2],
    /// Whether no briefer spell of truth can have been missed for want of work.
    pub is_sure: bool,
}
