//! All that a formula can read and a rule can change.

use std::rc::Rc;

use carom::physics::{BodyRef, JointRef};
use carom::{BodyId, JointId, Look, Other, World};

use crate::feature::SMOOTH;
use crate::meter::Meters;
use crate::names::Names;
use crate::roster::Roster;
use crate::rule::Agenda;
use crate::variables::Variables;
use crate::view::View;

/// Times this close, in seconds, are one moment, as they are for a body.
pub(crate) const ROUNDING: f64 = 1e-12;

/// How much of a scene has been made: the world, then each `[[body]]` in turn, and then the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stage(usize);

impl Stage {
    pub const NOTHING: Self = Self(0);
    pub const WORLD: Self = Self(1);
    /// All the bodies, scattered ones too.
    pub const BODIES: Self = Self(usize::MAX - 1);
    pub const ALL: Self = Self(usize::MAX);

    /// The first so many `[[body]]` tables.
    pub fn bodies(count: usize) -> Self {
        Self(Self::WORLD.0 + count)
    }
}

#[derive(Debug)]
pub(crate) struct State {
    pub view: View,
    pub names: Rc<Names>,
    pub made: Stage,
    pub world: World,
    pub roster: Roster,
    pub variables: Variables,
    pub meters: Meters,
    pub agenda: Agenda,
    /// When the scene last started over, on the world's clock.
    pub began: f64,
    /// New bodies that have a strobe, each with the seconds after that at which it was made.
    pub strobed: Vec<(BodyId, f64)>,
}

/// Without the feature `smooth` some parts stay empty, and the light player is spared the code that copies them.
impl Clone for State {
    fn clone(&self) -> Self {
        fn if_smooth<T: Clone + Default>(part: &T) -> T {
            if SMOOTH { part.clone() } else { T::default() }
        }
        Self {
            names: self.names.clone(),
            world: self.world.clone(),
            roster: self.roster.clone(),
            variables: if_smooth(&self.variables),
            meters: if_smooth(&self.meters),
            agenda: if_smooth(&self.agenda),
            strobed: if_smooth(&self.strobed),
            ..*self
        }
    }
}

impl State {
    pub fn new() -> Self {
        Self {
            view: View::PIXELS,
            names: Rc::default(),
            made: Stage::NOTHING,
            world: World::new(1.0, 1.0),
            roster: Roster::default(),
            variables: Variables::default(),
            meters: Meters::default(),
            agenda: Agenda::default(),
            began: 0.0,
            strobed: Vec::new(),
        }
    }

    /// Forgets what happened within the step before.
    pub fn begin_step(&mut self) {
        #[cfg(feature = "smooth")]
        self.world.set_watched(self.meters.looks_within_steps());
        self.roster.begin_step();
        self.variables.begin_step();
        self.agenda.begin_step();
        self.meters.tallies.begin_step(&self.world);
    }

    /// Times from this one to the world's, between which these bodies move smoothly.
    #[cfg_attr(not(feature = "smooth"), allow(unused_variables))]
    pub fn smooth_between(&self, bodies: &[BodyId], from: f64) -> Vec<f64> {
        #[cfg(feature = "smooth")]
        return self.world.smooth_between(bodies, from);
        #[cfg(not(feature = "smooth"))]
        vec![from, self.world.time()]
    }

    /// It at a time within its world's latest step.
    pub fn at(&self, time: f64) -> Moment<'_> {
        Moment { state: self, world: &self.world, time, fps: 0.0, pair: [None; 2] }
    }

    /// It as far as its world has got.
    pub fn now(&self) -> Moment<'_> {
        self.at(self.world.time())
    }
}

/// A state at a time within its latest step.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub state: &'a State,
    pub world: &'a World,
    /// On the world's clock.
    pub time: f64,
    pub fps: f64,
    /// What `this` and `other` stand for.
    pub pair: [Option<Other>; 2],
}

impl<'a> Moment<'a> {
    /// The seconds of play since the scene last started over.
    pub fn elapsed(self) -> f64 {
        self.time - self.state.began
    }

    pub fn bodies(self, ids: &'a [BodyId]) -> impl Iterator<Item = BodyRef<'a, Look>> {
        let is_past = self.time != self.world.time();
        ids.iter()
            .map(move |&id| self.world.body(id))
            .map(move |body| if is_past { body.at(self.time) } else { body })
    }

    pub fn joints(self, ids: &'a [JointId]) -> impl Iterator<Item = JointRef<'a, Look>> {
        ids.iter().filter_map(move |&id| Some(self.world.joint(id)?.at(self.time)))
    }
}
