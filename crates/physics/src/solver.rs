//! The choice of solver. Every call to one goes through here; elsewhere only the limits on values differ.

use carom_base::{Error, Result, Vec2, unsupported};

use crate::body_def::BodyDef;
use crate::exact::Exact;
use crate::joint::JointDef;
use crate::params::WorldParams;
#[cfg(feature = "rigid")]
use crate::rigid::Rigid;
#[cfg(feature = "smooth")]
use crate::smooth::Smooth;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;
use crate::{BodyId, Contact, JointId, Other, Parting};

/// What moves a world's bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Every motion is right but for rounding, and every impact falls at its true time.
    #[default]
    Exact,
    /// Piles of any shape tumble, to a fraction of a pixel, as in other game engines. It needs the cargo feature `rigid`.
    Rigid,
}

impl Solver {
    /// Without the feature this is plainly false, so that what it guards is left out of a build.
    #[inline]
    pub(crate) fn is_rigid(self) -> bool {
        cfg!(feature = "rigid") && self == Self::Rigid
    }

    /// Whether it can follow motion beyond the parabola. The same holds of this, for the feature `smooth`.
    #[inline]
    pub(crate) fn has_series(self) -> bool {
        cfg!(feature = "smooth") && !self.is_rigid()
    }
}

/// The error of asking the exact solver for too much.
pub(crate) fn needs_rigid(what: &str) -> Error {
    unsupported(format!(r#"{what} needs solver = "rigid""#))
}

/// The error of asking for what only series can follow, where there are none.
pub(crate) fn needs_series(what: &str, solver: Solver) -> Error {
    let need =
        if solver.is_rigid() { r#"solver = "exact""# } else { "Carom's cargo feature `smooth`" };
    unsupported(format!("{what} needs {need}"))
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
    /// Why, unless it is for one of the reasons that parabolas have.
    #[cfg(feature = "smooth")]
    pub reason: Option<&'static str>,
    /// The first force that had no value.
    #[cfg(feature = "smooth")]
    pub fault: Option<Error>,
    /// Each new series, in order, with its body's slot.
    #[cfg(feature = "smooth")]
    pub stretches: Vec<(usize, crate::stretches::Stretch)>,
}

/// A solver at work. The exact one has two engines, which [take turns](crate::handover).
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a world has only one")]
pub(crate) enum Engine {
    Exact(Exact),
    #[cfg(feature = "smooth")]
    Smooth(Box<Smooth>),
    #[cfg(feature = "rigid")]
    Rigid(Box<Rigid>),
}

/// Does one thing with any engine, or one with each.
macro_rules! with {
    ($engine:expr, $any:ident => $all:expr) => {
        with!($engine, $any => $all, $any => $all, $any => $all)
    };
    ($engine:expr, $exact:pat => $first:expr, $smooth:pat => $second:expr, $rigid:pat => $third:expr) => {
        match $engine {
            Engine::Exact($exact) => $first,
            #[cfg(feature = "smooth")]
            Engine::Smooth($smooth) => $second,
            #[cfg(feature = "rigid")]
            Engine::Rigid($rigid) => $third,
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
                Err(unsupported("the solver `rigid` needs Carom's cargo feature `rigid`"))
            }
        }
    }

    pub fn set_params(&mut self, params: WorldParams) {
        with!(self, solver => solver.set_params(params));
    }

    /// Refuses a new body that it can't hold.
    pub fn check(&mut self, def: &BodyDef) -> Result {
        with!(self, _ => Ok(()), _ => Ok(()), rigid => rigid.check(def))
    }

    /// Takes a body on, or takes note of a change to it, and gives its own number for it.
    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        with!(self,
            exact => exact.insert(id, record, trajectory),
            smooth => smooth.insert(id, &record.def, trajectory),
            rigid => rigid.insert(id, record, trajectory))
    }

    /// Leaves a body out of play.
    pub fn disable(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) {
        with!(self,
            _ => self.remove(id, record),
            smooth => smooth.disable(id, &record.def, trajectory),
            rigid => rigid.disable(id, &record.def, trajectory));
    }

    pub fn remove(&mut self, id: BodyId, record: &BodyRecord) {
        with!(self,
            exact => record.solver_index.into_iter().for_each(|index| exact.remove(index)),
            smooth => smooth.remove(id),
            rigid => rigid.remove(id));
    }

    /// Makes a joint, or changes one.
    pub fn join(&mut self, id: JointId, def: &JointDef) -> Result {
        with!(self,
            _ => Err(needs_series("a joint", Solver::Exact)),
            smooth => { smooth.join(id, def); Ok(()) },
            rigid => def.check_rigid().and_then(|()| rigid.join(id, def)))
    }

    pub fn unjoin(&mut self, id: JointId) {
        with!(self, _ => {}, smooth => smooth.unjoin(id), rigid => rigid.unjoin(id));
    }

    /// Gets ready for a step, or refuses one that it can't take.
    pub fn ready(&mut self) -> Result {
        with!(self, exact => exact.renew_budget(), smooth => smooth.renew_budget(), rigid => rigid.check_crowding()?);
        Ok(())
    }

    /// Moves everything from `begin` to `end`, or says when it stopped for the other engine to go on.
    pub fn step(&mut self, begin: f64, end: f64, lookahead: f64) -> Option<f64> {
        with!(self,
            exact => exact.step(begin, end, lookahead),
            smooth => smooth.step(begin, end),
            rigid => { rigid.step(begin, end); None })
    }

    pub fn output(&mut self) -> &mut StepOutput {
        with!(self, exact => exact.output(), smooth => &mut smooth.output, rigid => &mut rigid.output)
    }

    pub fn set_clock_back(&mut self, back: f64) {
        with!(self, exact => exact.set_clock_back(back), smooth => smooth.set_clock_back(back), _ => {});
    }

    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, index: u32) -> Vec<(Other, Vec2)> {
        with!(self,
            exact => exact.touching(index).collect(),
            smooth => smooth.touching(index),
            rigid => rigid.touching(index).collect())
    }

    /// The lasting contacts that the exact solver has reported.
    #[cfg(feature = "smooth")]
    pub fn reported(&self) -> Vec<(BodyId, Other)> {
        with!(self, exact => exact.reported(), smooth => smooth.reported(), _ => Vec::new())
    }

    pub fn is_asleep(&self, index: u32) -> bool {
        with!(self, solver => solver.is_asleep(index))
    }

    /// Whether a body with this trajectory overlaps one that it collides with.
    pub fn would_overlap(&self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> bool {
        with!(self,
            exact => exact.would_overlap(id, def, trajectory),
            smooth => smooth.is_overlapping(id),
            rigid => rigid.would_overlap(id, def, trajectory))
    }
}
