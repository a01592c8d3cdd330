//! What one step carries: its clock, the world's parameters, the work that it may still do, and its output.
//!
//! `now` never goes back within a step, and never passes `end`.

use crate::limits;
use crate::params::WorldParams;
use crate::solver::StepOutput;

/// So many constraints swept, or pairs tested, cost as much as one impact.
const CONSTRAINTS_PER_IMPACT: usize = 64;
const PAIRS_PER_IMPACT: usize = 8;

/// The work for which a collapse is followed, and a jam.
const COLLAPSE_IMPACTS: usize = 2_000;
const JAM_IMPACTS: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) struct StepContext {
    pub params: WorldParams,
    /// The moment being worked on and the step's end, on the world's short clock.
    pub now: f64,
    pub end: f64,
    /// The whole step's length.
    pub dt: f64,
    /// How far past its end an impact may show itself to be one, by going deep enough. It is zero unless the world's
    /// step is taken in parts, each of which must find the impacts that the whole would.
    pub lookahead: f64,
    pub budget: Budget,
    /// Whether any body has been deferred, which spares most steps some passes over all of them.
    pub any_deferred: bool,
    /// Whether a kinematic body or a bumper has fed many impacts, and so may be making a jam.
    pub squeezed: bool,
    pub output: StepOutput,
}

impl StepContext {
    pub fn new(params: WorldParams) -> Self {
        Self {
            params,
            now: 0.0,
            end: 0.0,
            dt: 0.0,
            lookahead: 0.0,
            budget: Budget::default(),
            any_deferred: false,
            squeezed: false,
            output: StepOutput::default(),
        }
    }

    pub fn begin(&mut self, begin: f64, end: f64, lookahead: f64) {
        (self.now, self.end, self.dt, self.lookahead) = (begin, end, end - begin, lookahead);
    }

    /// When an impact that is so many seconds ahead falls, unless that is in a later part of the step.
    #[inline]
    pub fn due(&self, seconds: f64) -> Option<f64> {
        let time = self.now + seconds;
        (time <= self.end || self.lookahead == 0.0).then_some(time.min(self.end))
    }

    pub fn renew_budget(&mut self) {
        (self.budget, self.squeezed) = (Budget::default(), false);
    }

    /// The seconds from now to the end.
    #[inline]
    pub fn remaining(&self) -> f64 {
        self.end - self.now
    }
}

/// The work done in this step beyond each body's own impacts. It is counted in impacts, and never in time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Impacts and their sweeps. Past [`limits::SHARED_IMPACTS`], bodies stall.
    solving: usize,
    /// The pairs tested after them, which only hasten a handover.
    predicting: usize,
}

impl Budget {
    /// Charges a body's `nth` impact of the step, and says whether that could be afforded.
    pub fn charge_impact(&mut self, nth: u32) -> bool {
        let own = nth as usize <= limits::OWN_IMPACTS;
        self.solving += usize::from(!own);
        own || self.solving <= limits::SHARED_IMPACTS
    }

    pub fn charge_sweeps(&mut self, constraints: usize) {
        self.solving += constraints / CONSTRAINTS_PER_IMPACT;
    }

    pub fn charge_prediction(&mut self, pairs: usize) {
        self.predicting += pairs / PAIRS_PER_IMPACT;
    }

    /// Whether enough is spent that a collapse is no longer followed.
    pub fn is_tight(&self) -> bool {
        self.solving + self.predicting > COLLAPSE_IMPACTS
    }

    /// Whether enough is spent that a jam is no longer followed.
    pub fn is_strained(&self) -> bool {
        self.solving + self.predicting > JAM_IMPACTS
    }
}
