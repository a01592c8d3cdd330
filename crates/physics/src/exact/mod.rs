//! The exact solver: event-driven dynamics for the bodies that meet each other, or that feel friction, drag
//! or attraction. Between events every body is on a parabola, so there is no integrator.
//!
//! # Its data
//!
//! | Part | Holds | In Box2D |
//! | --- | --- | --- |
//! | [`BodySet`] | a [`SolverBody`](body::SolverBody) for each wall and each convex part of a body | body sims and shapes |
//! | [`ContactGraph`] | a [`ContactEdge`](contact::ContactEdge) for each pair that is solved together | contacts and their edges |
//! | [`BroadPhase`] | the box around each body's way to the end of the step | the dynamic tree |
//! | [`EventQueue`] | the predicted times of impact, earliest first | |
//! | [`Island`] | the connected bodies being solved now; it is gathered afresh each time | an island |
//! | [`StepContext`] | the clock, the world's parameters, the budget and the output | the step context |
//!
//! # A step
//!
//! 1. [`plan`]: the [`narrow_phase`] brings the contacts up to date. [`support`] solves each island's contact
//!    forces, which gives its bodies their parabolas, or it goes to [`sleep`]. [`predict`] fills the queue.
//! 2. [`event_loop`]: the clock goes from one time of impact to the next. At each, [`impact`] changes the
//!    island's velocities, and `support` and `predict` run again for that island alone. [`handover`] says when
//!    an impact becomes a lasting contact.
//! 3. A [`crowd`] is an island too large, or too deeply overlapped, for that. It is time-stepped with speculative
//!    contacts, as in Box2D, and its impacts are [`deferred`] to the next step.
//!
//! `impact` and `support` both pose their problem to a [`contact_solver`], which a [`strategy`] may pass on to
//! the [`direct_solver`] or the [`wide_solver`]. [`seam`] makes flush shapes act as one. Between steps,
//! [`edit`] applies what code changes.
//!
//! # What it keeps true
//!
//! Nothing crosses a wall or a fixed shape, energy grows only where something feeds it, and free bodies keep
//! their momentum; the property tests hold it to those. Each part states its own invariants, and a debug
//! build checks them after every step.

mod body;
mod body_set;
mod body_state;
mod broad_phase;
mod contact;
mod contact_graph;
mod contact_solver;
mod crowd;
#[cfg(feature = "smooth")]
mod curves;
mod deferred;
mod direct_solver;
mod edit;
mod event_loop;
mod event_queue;
mod handover;
mod impact;
mod island;
mod locality;
mod narrow_phase;
mod pair;
mod plan;
mod predict;
mod safeguards;
mod seam;
mod sleep;
mod step;
mod strategy;
mod support;
mod wide_solver;

use carom_base::Vec2;

use self::body::{Mode, SolverBody};
use self::body_set::BodySet;
use self::broad_phase::BroadPhase;
use self::contact_graph::ContactGraph;
use self::event_queue::EventQueue;
use self::impact::ImpactSolver;
use self::island::Island;
#[cfg(feature = "smooth")]
pub(crate) use self::island::LARGEST as LARGEST_ISLAND;
use self::locality::Renumbering;
use self::narrow_phase::NarrowPhase;
use self::predict::Predictor;
use self::step::StepContext;
use self::support::SupportSolver;
use crate::Other;
use crate::attraction::Tree;
use crate::params::WorldParams;
use crate::scratch::Scratch;
use crate::solver::StepOutput;

/// No body, or no contact.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Exact {
    bodies: BodySet,
    contacts: ContactGraph,
    broad_phase: BroadPhase,
    step: StepContext,
    renumbering: Renumbering,
    #[cfg(feature = "smooth")]
    curves: curves::CurveWatch,
    events: Scratch<EventQueue>,
    island: Scratch<Island>,
    impacts: Scratch<ImpactSolver>,
    supports: Scratch<SupportSolver>,
    attraction: Scratch<Tree>,
    /// The parts that are swept in this step, and the contacts that have an impact at this instant.
    swept: Scratch<Vec<u32>>,
    new_impacts: Scratch<Vec<u32>>,
}

impl Exact {
    pub fn new(params: WorldParams) -> Self {
        Self {
            bodies: BodySet::new(&params),
            contacts: ContactGraph::default(),
            broad_phase: BroadPhase::default(),
            step: StepContext::new(params),
            renumbering: Renumbering::default(),
            #[cfg(feature = "smooth")]
            curves: curves::CurveWatch::default(),
            events: Scratch::default(),
            island: Scratch::default(),
            impacts: Scratch::default(),
            supports: Scratch::default(),
            attraction: Scratch::default(),
            swept: Scratch::default(),
            new_impacts: Scratch::default(),
        }
    }

    /// Moves everything from `begin` to `end`. If it stops at a curve, it says when, and can go no further.
    pub fn step(&mut self, begin: f64, end: f64, lookahead: f64) -> Option<f64> {
        self.step.begin(begin, end, lookahead);
        self.begin_sweeps();
        if self.step.dt > 0.0 && self.bodies.iter().any(SolverBody::is_awake) {
            self.plan();
            self.run_events();
            if self.stopped().is_some() {
                #[cfg(feature = "smooth")]
                self.restore_motion();
                return self.stopped();
            }
            self.step.now = end;
            deferred::finish(&mut self.bodies, &mut self.step);
            self.narrow_phase().end_sensor_contacts();
        }
        self.step.now = end;
        if cfg!(debug_assertions) {
            self.bodies.validate();
            self.contacts.validate(&self.bodies);
            self.broad_phase.validate(&self.bodies);
            assert!(self.events.is_empty(), "an event outlived its step");
        }
        None
    }

    #[inline]
    fn stopped(&self) -> Option<f64> {
        #[cfg(feature = "smooth")]
        return self.curves.stopped;
        #[cfg(not(feature = "smooth"))]
        None
    }

    /// Starts a step of the world's, whose [substeps](crate::sweep) share one budget.
    pub fn renew_budget(&mut self) {
        self.step.renew_budget();
    }

    pub fn output(&mut self) -> &mut StepOutput {
        &mut self.step.output
    }

    pub fn set_clock_back(&mut self, back: f64) {
        self.bodies.set_clock_back(back);
        self.step.now -= back;
    }

    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, index: u32) -> impl Iterator<Item = (Other, Vec2)> {
        let owner = self.bodies[index].owner;
        let edges = self.contacts.of_any(index, &self.bodies).map(|edge| &self.contacts[edge]);
        edges.filter(|edge| edge.touching).map(move |edge| {
            let [a, b] = [edge.a, edge.b].map(|index| self.bodies[index].owner);
            let normal = if edge.sensor { Vec2::ZERO } else { edge.separation.normal };
            if a == owner { (b, normal) } else { (a, -normal) }
        })
    }

    pub fn is_asleep(&self, index: u32) -> bool {
        self.bodies[index].mode == Mode::Asleep
    }

    fn narrow_phase(&mut self) -> NarrowPhase<'_> {
        let Self { bodies, contacts, broad_phase, step, .. } = self;
        NarrowPhase { bodies, contacts, broad_phase, step }
    }

    fn predictor(&mut self) -> Predictor<'_> {
        let Self { bodies, contacts, broad_phase, events, step, .. } = self;
        Predictor { bodies, contacts, step, events, broad_phase }
    }
}
