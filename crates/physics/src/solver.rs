//! The choice of solver. Every call to one goes through here; elsewhere only the limits on values differ.

use carom_base::{Error, Result, Vec2};

use crate::body_def::BodyDef;
use crate::exact::Exact;
use crate::joint::JointDef;
use crate::params::WorldParams;
#[cfg(feature = "rigid")]
use crate::rigid::Rigid;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;
use crate::{BodyId, Contact, JointId, Other, Parting};

/// What moves a world's bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Circles and upright rectangles, with every impact at its true time.
    #[default]
    Exact,
    /// Any shape tumbles, and joints hold, to a fraction of a pixel. It needs the cargo feature `rigid`.
    Rigid,
}

impl Solver {
    /// Without the feature this is plainly false, so that what it guards is left out of a build.
    #[inline]
    pub(crate) fn is_rigid(self) -> bool {
        cfg!(feature = "rigid") && self == Self::Rigid
    }
}

/// The error of asking the exact solver for too much.
pub(crate) fn needs_rigid(what: &str) -> Error {
    Error::new(format!(r#"{what} needs solver = "rigid""#))
}

/// What a solver has to tell the world, which takes it after each step.
#[derive(Clone, Debug, Default)]
pub(crate) struct StepOutput {
    /// Each new trajectory, in order, with its body's slot.
    pub trajectories: Vec<(usize, Trajectory)>,
    /// The solver's new indices for bodies, by their slots.
    pub indices: Vec<(usize, u32)>,
    pub contacts: Vec<Contact>,
    pub partings: Vec<Parting>,
    pub stalled: usize,
    pub approximated: usize,
}

/// A solver at work.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a world has only one")]
pub(crate) enum Engine {
    Exact(Exact),
    #[cfg(feature = "rigid")]
    Rigid(Box<Rigid>),
}

/// Does one thing with the exact solver, or the same or another with the rigid one.
macro_rules! with {
    ($engine:expr, $either:ident => $both:expr) => {
        with!($engine, $either => $both, $either => $both)
    };
    ($engine:expr, $exact:pat => $first:expr, $rigid:pat => $second:expr) => {
        match $engine {
            Engine::Exact($exact) => $first,
            #[cfg(feature = "rigid")]
            Engine::Rigid($rigid) => $second,
        }
    };
}

#[cfg_attr(not(feature = "rigid"), allow(unused_variables))]
impl Engine {
    pub fn new(params: WorldParams) -> Result<Self> {
        match params.solver {
            Solver::Exact => Ok(Self::Exact(Exact::new(params))),
            #[cfg(feature = "rigid")]
            Solver::Rigid => Ok(Self::Rigid(Box::new(Rigid::new(params)))),
            #[cfg(not(feature = "rigid"))]
            Solver::Rigid => {
                Err(Error::new("the solver `rigid` needs Carom's cargo feature `rigid`"))
            }
        }
    }

    pub fn set_params(&mut self, params: WorldParams) {
        with!(self, solver => solver.set_params(params));
    }

    /// Refuses a new body that it can't hold.
    pub fn check(&mut self, def: &BodyDef) -> Result {
        with!(self, _ => Ok(()), rigid => rigid.check(def))
    }

    /// Takes a body on, or takes note of a change to it, and gives its own number for it.
    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        with!(self, solver => solver.insert(id, record, trajectory))
    }

    /// Leaves a body out of play.
    pub fn disable(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) {
        with!(self, _ => self.remove(id, record), rigid => rigid.disable(id, &record.def, trajectory));
    }

    pub fn remove(&mut self, id: BodyId, record: &BodyRecord) {
        with!(self,
            exact => record.solver_index.into_iter().for_each(|index| exact.remove(index)),
            rigid => rigid.remove(id));
    }

    /// Makes a joint, or changes one.
    pub fn join(&mut self, id: JointId, def: &JointDef) -> Result {
        with!(self, _ => Err(needs_rigid("a joint")), rigid => rigid.join(id, def))
    }

    pub fn unjoin(&mut self, id: JointId) {
        with!(self, _ => {}, rigid => rigid.unjoin(id));
    }

    /// Gets ready for a step, or refuses one that it can't take.
    pub fn ready(&mut self) -> Result {
        with!(self, exact => { exact.renew_budget(); Ok(()) }, rigid => rigid.check_crowding())
    }

    /// Moves everything from `begin` to `end`.
    pub fn step(&mut self, begin: f64, end: f64) {
        with!(self, solver => solver.step(begin, end));
    }

    pub fn output(&mut self) -> &mut StepOutput {
        with!(self, exact => exact.output(), rigid => &mut rigid.output)
    }

    pub fn set_clock_back(&mut self, back: f64) {
        with!(self, exact => exact.set_clock_back(back), _ => {});
    }

    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, index: u32) -> Vec<(Other, Vec2)> {
        with!(self, solver => solver.touching(index).collect())
    }

    pub fn is_asleep(&self, index: u32) -> bool {
        with!(self, solver => solver.is_asleep(index))
    }

    /// Whether a body with this trajectory overlaps one that it collides with.
    pub fn would_overlap(&self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> bool {
        with!(self, solver => solver.would_overlap(id, def, trajectory))
    }
}
