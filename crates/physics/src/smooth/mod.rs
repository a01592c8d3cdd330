//! The exact solver for motion beyond the parabola: joints, tracks, drag, fields and force laws, together with impacts. Each
//! island's motion is a [Taylor series](crate::series) in time, which is as long as rounding allows and depends on no
//! step. Every event is a root of such a series. [`handover`](crate::handover) says which worlds come here.
//!
//! # Its data
//!
//! | Part | Holds |
//! | --- | --- |
//! | [`Space`] | each [`SmoothBody`](body::SmoothBody) with its [`Motion`], its [parts](part) and the broad phase |
//! | [`Island`](island::Island) | the connected bodies being solved now, with their joints and [contacts](contact) |
//! | [`Row`](constraint::Row) | one constraint of that: a joint's, an axis's, a contact's or its friction's |
//! | [`EventQueue`] | what is due in this step |
//! | [`Reports`] | the lasting contacts that the world has been told of |
//!
//! # An event
//!
//! Whatever it is, the [`event_loop`] does the same:
//!
//! 1. It gathers the [`island`], whose contacts the narrow phase ([`pair`]) finds afresh.
//! 2. [`projection`] brings it onto its constraints, and [`impact`] stops whatever closes.
//! 3. [`expansion`] finds which constraints hold and which slip, and expands the motion under those and the
//!    [`forces`]. [`watch`] finds where those series end, and [`launch`] starts the bodies on them.
//! 4. [`predict`] finds when its bodies meet others.
//!
//! The second and third steps pose one kind of problem, an [`lcp`]. An event is placed a little past its limit, so
//! that no decision rests on rounding. If any of it meets [`trouble`], the rest of the step is taken by the solver of
//! parabolas, or else by [`fixed_step`].

mod body;
mod carrying;
mod constraint;
mod contact;
mod cubic;
mod edit;
mod event;
mod event_loop;
mod expansion;
mod fixed_step;
mod force_law;
mod forces;
mod frame;
mod impact;
mod island;
mod launch;
mod lcp;
mod matrix;
mod motion;
mod pair;
mod part;
mod poisson;
mod predict;
mod projection;
mod reports;
mod space;
mod tipping;
mod trouble;
mod watch;

use std::sync::Arc;

use carom_base::Vec2;

use self::event::EventQueue;
pub(crate) use self::event_loop::MOST_SOURCES;
use self::fixed_step::FixedStep;
use self::island::Gatherer;
pub(crate) use self::motion::{Cause, Motion};
use self::reports::Reports;
use self::space::{Space, index_of};
use self::trouble::Budget;
pub(crate) use self::trouble::{Need, Trouble};
use crate::body_def::BodyType;
use crate::params::WorldParams;
use crate::scratch::Scratch;
use crate::series::Tape;
use crate::solver::StepOutput;
use crate::stretches::Stretch;
use crate::{BodyId, Other};

/// The seconds of fixed steps after the work has run out, before the true motion is tried again. They are the first
/// at first, and grow fourfold each time in a row that it runs out, up to the second.
const PAUSE: [f64; 2] = [1.0 / 64.0, 4.0];

#[derive(Clone, Debug)]
pub(crate) struct Smooth {
    space: Space,
    /// On the world's short clock.
    now: f64,
    /// The bodies whose motions are to be found again.
    dirty: Vec<u32>,
    reports: Reports,
    budget: Budget,
    fixed: FixedStep,
    /// What last kept it from the true motion, and for how many more seconds, of how many, it takes fixed steps.
    pub trouble: Option<Trouble>,
    wait: f64,
    pause: f64,
    pub need: Need,
    /// Whether it has yet to shut the contacts that it took over, and whether it has ever had a sensor.
    adopting: bool,
    has_sensors: bool,
    /// Whether bodies stand as code has just placed them, so that to part them is no approximation.
    is_placed: bool,
    pub output: StepOutput,
    events: Scratch<EventQueue>,
    gatherer: Scratch<Gatherer>,
}

impl Smooth {
    /// A solver with no bodies, which takes over these lasting contacts.
    pub fn new(params: WorldParams, now: f64, touching: &[(BodyId, Other)]) -> Self {
        let mut reports = Reports::default();
        touching.iter().for_each(|&names| reports.adopt(names, None));
        Self {
            space: Space::new(params),
            now,
            dirty: Vec::new(),
            reports,
            budget: Budget::default(),
            fixed: FixedStep::default(),
            trouble: None,
            wait: 0.0,
            pause: 0.0,
            need: Need::Essential,
            adopting: true,
            has_sensors: false,
            is_placed: true,
            output: StepOutput::default(),
            events: Scratch::default(),
            gatherer: Scratch::default(),
        }
    }

    /// Starts a step of the world's, whose [substeps](crate::sweep) share one budget.
    pub fn renew_budget(&mut self) {
        self.budget.renew();
    }

    /// Moves everything from `begin` to `end`. If it isn't essential and meets trouble, it stops and says when.
    pub fn step(&mut self, begin: f64, end: f64) -> Option<f64> {
        self.now = begin;
        (end > begin).then_some(())?;
        self.budget.allow(end - begin, self.space.bodies.len(), self.need);
        (0..self.space.bodies.len() as u32).for_each(|index| self.record(index));
        if self.wait <= 0.0 {
            self.is_placed = self.trouble.is_none();
            self.trouble = self.follow(end).err();
            let pause = (4.0 * self.pause).clamp(PAUSE[0], PAUSE[1]);
            self.pause = if self.trouble == Some(Trouble::Work) { pause } else { 0.0 };
            self.wait = self.pause;
        }
        let gives_up = self.trouble.is_some() && self.need != Need::Essential;
        if let Some(trouble) = self.trouble {
            if !gives_up {
                self.wait -= end - begin;
                self.step_roughly(end);
            }
            self.doubt(trouble, self.space.bodies.iter().filter(|body| body.is_dynamic()).count());
        }
        for (slot, body) in self.space.bodies[1..].iter().enumerate() {
            let is_moved = body.is_awake() || body.start >= begin;
            if body.def.body_type != BodyType::Static && is_moved {
                self.output
                    .trajectories
                    .push((slot, body.motion.trajectory(self.now - body.start, self.now)));
            }
            if let Some(trouble) = body.doubt {
                self.output.approximated += 1;
                self.output.reason.get_or_insert(trouble.reason());
            }
        }
        if let broken @ 1.. = self.space.broken_joints(self.now) {
            self.doubt(Trouble::Conflict, broken);
        }
        if !gives_up {
            self.reports.part(self.now, &self.space, &mut self.output);
        }
        gives_up.then_some(self.now)
    }

    /// Finds the motions that are to come, without moving, and tells of them.
    pub fn preview(&mut self, now: f64) {
        (self.now, self.need) = (now, Need::Essential);
        self.budget.renew();
        self.budget.allow(0.0, self.space.bodies.len(), self.need);
        if self.wait > 0.0 || self.solve_dirty(&Tape::default()).is_err() {
            self.step_roughly(now + fixed_step::SUBSTEP);
            self.now = now;
        }
        (0..self.space.bodies.len() as u32).for_each(|index| self.record(index));
    }

    /// Tells the world of a body's motion from now on.
    fn record(&mut self, index: u32) {
        let body = self.space.body(index);
        if body.def.body_type != BodyType::Static {
            let stretch =
                Stretch { from: self.now, start: body.start, motion: Arc::clone(&body.motion) };
            self.output.stretches.push((index as usize - 1, stretch));
        }
    }

    fn doubt(&mut self, trouble: Trouble, bodies: usize) {
        self.output.approximated += bodies;
        self.output.reason.get_or_insert(trouble.reason());
    }

    pub fn set_clock_back(&mut self, back: f64) {
        self.now -= back;
        self.space.time_offset += back;
        for body in &mut self.space.bodies {
            (body.start, body.until, body.rattle[1]) =
                (body.start - back, body.until - back, body.rattle[1] - back);
        }
    }

    /// Whether anything is held by a curve.
    pub fn is_on_curve(&self) -> bool {
        self.space.bodies.iter().any(|body| body.curved)
    }

    /// The lasting contacts that have been reported.
    pub fn reported(&self) -> Vec<(BodyId, Other)> {
        self.reports.pairs().collect()
    }

    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, index: u32) -> Vec<(Other, Vec2)> {
        let id = self.space.body(index).id;
        id.map_or(Vec::new(), |id| self.reports.touching(id, self.now, &self.space))
    }

    pub fn is_asleep(&self, index: u32) -> bool {
        let body = self.space.body(index);
        let is_held = !body.held.is_empty() || !body.joints.is_empty() || body.peak[0] > 0.0;
        body.is_dynamic() && !body.dirty && !body.is_awake() && is_held
    }

    /// Whether a body overlaps one that it collides with.
    pub fn is_overlapping(&self, id: BodyId) -> bool {
        let is_known =
            self.space.bodies.get(index_of(id) as usize).is_some_and(|body| body.id == Some(id));
        let overlaps = |&pair: &_| {
            self.space.bodies_of(pair)[1] != 0
                && !self.space.senses(pair)
                && self.space.overlaps(pair, self.now, 1.0)
        };
        is_known && self.space.near(index_of(id)).iter().any(overlaps)
    }
}
