//! What can keep the solver from following a motion exactly, and the work that a step may spend on trying.

use super::lcp::Lcp;

/// The work that a step of 1/60 s may do, by its [`Need`], and what each body adds to that. A unit is one node of a tape expanded in
/// full, or about as much else: a quarter of a microsecond. It is counted, never timed, so that runs repeat.
const SHARED_WORK: [f64; 3] = [20_000.0, 150_000.0, 400_000.0];
const OWN_WORK: f64 = 400.0;
/// A longer step may do more in proportion, up to this many times as much.
const LONGEST: f64 = 30.0;

/// How much a world has to gain from series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// Something is sliding over a corner or a circle.
    Passing,
    /// Parabolas could take it, but only approximately.
    Preferred,
    /// Nothing else could take it.
    Essential,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trouble {
    Crowd,
    Many,
    Sources,
    Work,
    Conflict,
    Friction,
    Jam,
    Tumble,
    Stiff,
    Overlap,
}

impl Trouble {
    /// In words that can follow "because".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Crowd => "too many bodies touch each other",
            Self::Many => "there are too many bodies to follow drag or a track exactly",
            Self::Sources => "too many bodies pull or push each other from afar",
            Self::Work => "the motion is too stiff, too quick or of too many parts to follow",
            Self::Conflict => "the joints and contacts can't all hold",
            Self::Friction => "no forces were found that obey the law of friction",
            Self::Overlap => "bodies had sunk into each other, and were moved apart",
            Self::Jam => "bodies are jammed",
            Self::Tumble => {
                "a shape that keeps its angle would tumble; let it turn, or use the rigid solver"
            }
            Self::Stiff => "a spring is too stiff, or a field too strong, to follow",
        }
    }

    /// The other, unless the work has run out.
    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::Work { self } else { other }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    spent: usize,
    allowed: usize,
}

impl Budget {
    pub fn renew(&mut self) {
        *self = Self::default();
    }

    /// Allows for a step, or for one more substep of it.
    pub fn allow(&mut self, seconds: f64, bodies: usize, need: Need) {
        let shared = if self.allowed == 0 { SHARED_WORK[need as usize] } else { 0.0 };
        let more = (shared + OWN_WORK * bodies as f64) * (60.0 * seconds).clamp(1.0, LONGEST);
        // The same on a machine of 32 bits.
        self.allowed = (self.allowed as f64 + more).min(2e9) as usize;
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Trouble> {
        self.spent += work;
        if self.spent > self.allowed { Err(Trouble::Work) } else { Ok(()) }
    }

    /// Solves a problem at its own expense, and says whether the constraints agree with each other.
    pub fn solve(&mut self, lcp: &mut Lcp, bias: &[f64]) -> Result<bool, Trouble> {
        let outcome = lcp.solve(bias, self.allowed.saturating_sub(self.spent));
        self.spend(std::mem::take(&mut lcp.work))?;
        outcome.ok_or(Trouble::Friction)
    }
}
