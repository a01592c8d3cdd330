//! What one step carries: its clock, the world's parameters, the work that it may still do, and its output.
//!
//! `now` never goes back within a step, and never passes `end`.

use crate::limits;
use crate::params::WorldParams;
use crate::solver::StepOutput;

/// So many constraints swept count against the budget as much as one impact.
const SWEPT_PER_IMPACT: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct StepContext {
    pub params: WorldParams,
    /// The moment being worked on and the step's end, on the world's short clock.
    pub now: f64,
    pub end: f64,
    /// The whole step's length.
    pub dt: f64,
    pub budget: Budget,
    /// Whether any body has been deferred, which spares most steps some passes over all of them.
    pub any_deferred: bool,
    pub output: StepOutput,
}

impl StepContext {
    pub fn new(params: WorldParams) -> Self {
        Self {
            params,
            now: 0.0,
            end: 0.0,
            dt: 0.0,
            budget: Budget::default(),
            any_deferred: false,
            output: StepOutput::default(),
        }
    }

    pub fn begin(&mut self, begin: f64, end: f64) {
        (self.now, self.end, self.dt) = (begin, end, end - begin);
        self.budget = Budget::default();
    }

    /// The seconds from now to the end.
    #[inline]
    pub fn remaining(&self) -> f64 {
        self.end - self.now
    }
}

/// The work that bodies share once they have used up their own, counted in impacts and never in time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    /// Charges a body's `nth` impact of the step, and says whether that could be afforded.
    pub fn charge_impact(&mut self, nth: u32) -> bool {
        let own = nth as usize <= limits::OWN_IMPACTS;
        self.spent += usize::from(!own);
        own || self.spent <= limits::SHARED_IMPACTS
    }

    pub fn charge_sweeps(&mut self, constraints: usize) {
        self.spent += constraints / SWEPT_PER_IMPACT;
    }
}
