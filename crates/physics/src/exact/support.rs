//! The forces in an island's lasting contacts, from now to the end of the step, h seconds on.
//!
//! Each body starts at velocity v₀ and would accelerate at a without contacts. The [contact
//! solver](super::contact_solver) is then run twice, with s each contact's separation:
//!
//! | Solve | Starts from | Each contact must part at | Gives |
//! | --- | --- | --- | --- |
//! | mean | v₀ + a·h/2 | −s/h or faster, so that no gap is more than closed | v̄, and so the end: x₀ + v̄·h |
//! | final | v₀ + a·h | 0 or faster, if it is shut by then | v₁, the velocity at the end |
//!
//! One parabola has that mean and that final velocity: it starts at 2v̄ − v₁ and accelerates at 2(v₁ − v̄)/h.
//! Under steady forces it is the exact motion. Where a gap shuts on the way it starts too fast, so an impact that
//! cuts it short must give that energy back. A crowd instead goes straight at v̄, and is
//! [deferred](super::deferred) with v₁ as its true velocity.
//!
//! Only the mean solve eases overlaps apart, so easing moves bodies and never adds speed (a split impulse). In
//! the same way only it sees the velocity of a swept body, which so carries its load and doesn't throw it. The
//! kinetic energy at the end is at most that at the start plus the work of the forces, unless something feeds it.

use carom_base::gates;

use super::body_set::BodySet;
use super::body_state::Velocity;
use super::contact_graph::ContactGraph;
use super::contact_solver::ContactSolver;
use super::handover::STILL;
use super::island::Island;
use super::step::StepContext;
use super::strategy::Strategy;
use super::{crowd, safeguards};

/// A small island is solved to this speed, in pixels a second, or to this share of its fastest body's.
const TOLERANCE: f64 = 1e-10;
const PRECISION: f64 = 1e-14;
/// With less of the step left than this, in seconds, contacts need no force.
const SHORTEST: f64 = 1e-9;
/// A crowd's tolerance, as a share of its smallest body in a step.
const CROWD_TOLERANCE: f64 = 1e-5;
/// The share of an overlap between dynamic bodies that is eased in a step, and the most that any is, as a
/// share of the smaller body.
const EASING: f64 = 0.4;
const MOST_EASED: f64 = 0.25;
/// A large crowd leaves this many times the usual slop alone, since its sweeps don't finish.
const SLACK: f64 = 7.0;

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub converged: bool,
    /// No body moves.
    pub still: bool,
}

/// What is being solved.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// A small island, after an impact.
    RestOfStep,
    /// A small island, as the step begins. Its impulses are kept, to warm start from.
    WholeStep,
    /// A crowd, as the step begins.
    Crowd,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SupportSolver {
    /// It is left with the final velocities.
    solver: ContactSolver,
    strategy: Strategy,
    /// By the solver's state, the mean velocity.
    means: Vec<Velocity>,
}

impl SupportSolver {
    /// Solves a small island, unless it needs no forces. `whole` says that the step is just beginning.
    pub fn solve(
        &mut self,
        island: &Island,
        bodies: &BodySet,
        contacts: &mut ContactGraph,
        step: &mut StepContext,
        whole: bool,
    ) -> Option<Outcome> {
        (!island.contacts.is_empty() && step.remaining() > SHORTEST).then(|| {
            let scope = if whole { Scope::WholeStep } else { Scope::RestOfStep };
            let converged = self.solve_twice(scope, island, bodies, contacts, step);
            step.output.approximated += if converged { 0 } else { island.bodies.len() };
            let finals = self.solver.states.iter().map(|state| &state.velocity);
            let still = |velocity: &Velocity| velocity.linear.length() + velocity.rim.abs() < STILL;
            Outcome { converged, still: self.means.iter().chain(finals).all(still) }
        })
    }

    /// Puts a small island on its parabolas. `solved` says whether [`solve`](Self::solve) found forces.
    pub fn launch(
        &self,
        solved: bool,
        island: &Island,
        bodies: &mut BodySet,
        contacts: &ContactGraph,
        step: &mut StepContext,
    ) {
        let seconds = step.remaining();
        for (place, &index) in island.bodies.iter().enumerate() {
            let (body, mut borrowed) = (&bodies[index], None);
            let (velocity, change) = if solved && contacts.holds(index) {
                let (mean, last) = (self.means[place], self.solver.states[place].velocity);
                let (start, state) = (mean * 2.0 - last, body.state(step.now));
                let energy = state.energy(state.velocity);
                borrowed =
                    Some(state.energy(start) - energy).filter(|more| more.abs() > 1e-12 * energy);
                (start, (last - mean) * (2.0 / seconds))
            } else {
                let velocity = body.velocity(step.now);
                (
                    velocity,
                    body.free_acceleration(velocity.linear, step.params.wind, seconds).into(),
                )
            };
            bodies.launch(
                index,
                body.trajectory_with(step.now, velocity, change),
                &mut step.output,
            );
            if let Some(borrowed) = borrowed {
                bodies.tally(index).borrowed = borrowed;
            }
        }
    }

    /// Solves a deferred crowd, and sends it along straight paths for the whole step.
    pub fn launch_crowd(
        &mut self,
        island: &Island,
        bodies: &mut BodySet,
        contacts: &mut ContactGraph,
        step: &mut StepContext,
    ) {
        self.solve_twice(Scope::Crowd, island, bodies, contacts, step);
        crowd::launch(&self.solver, &self.means, island, bodies, contacts, step);
    }

    /// The constraints swept since this was last called.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.solver.work)
    }

    /// Leaves the mean velocities in `means` and the final ones in the solver, and says if both converged.
    fn solve_twice(
        &mut self,
        scope: Scope,
        island: &Island,
        bodies: &BodySet,
        contacts: &mut ContactGraph,
        step: &mut StepContext,
    ) -> bool {
        let (seconds, crowd) = (step.remaining(), scope == Scope::Crowd);
        let share = seconds / step.dt;
        island.load(&mut self.solver, bodies, contacts, step.now);
        let (energy, fastest) = (self.solver.energy(), self.solver.top_speed());
        let tolerance = if crowd {
            let sizes = island.bodies.iter().map(|&index| bodies[index].size());
            CROWD_TOLERANCE * sizes.fold(f64::INFINITY, f64::min) / step.dt
        } else {
            TOLERANCE.max(PRECISION * fastest)
        };

        self.apply_forces(seconds / 2.0, island, bodies, step);
        let (slack, mut easing, mut swept) =
            (if island.is_large() { SLACK } else { 1.0 }, false, false);
        for (constraint, edge) in self.solver.constraints.iter_mut().zip(island.edges(contacts)) {
            let (pair, gap) = (edge.pair(bodies), edge.separation.distance);
            let rate = if pair.b.is_dynamic() { EASING * f64::from(crowd) } else { 1.0 };
            let eased =
                (rate * (-gap - pair.slop() * slack)).min(MOST_EASED * pair.size()).max(0.0);
            constraint.min_speed = eased / step.dt - gap.max(0.0) / seconds;
            constraint.impulse = edge.impulses[0] * share;
            easing |= crowd && eased > 0.0;
            swept |= crowd && pair.b.swept;
        }
        let mut converged = self.iterate(crowd, tolerance, island);
        if crowd {
            crowd::limit_easing(&mut self.solver, fastest, island, bodies, step.dt);
        }
        if swept {
            gates::SWEEPS.assert_open();
            let is_swept = |place: usize| bodies[contacts[island.contacts[place]].b].swept;
            safeguards::enforce(&mut self.solver, |solver, place| {
                is_swept(place).then(|| solver.constraints[place].min_speed)
            });
        }
        safeguards::enforce_static(&mut self.solver);
        self.means.clear();
        self.means.extend(self.solver.states.iter().map(|state| state.velocity));

        for (place, &index) in island.contacts.iter().enumerate() {
            let (edge, speed) = (&mut contacts[index], self.solver.speeds(place).x);
            let constraint = &mut self.solver.constraints[place];
            let mean = std::mem::replace(&mut constraint.impulse, edge.impulses[1] * share);
            if swept && bodies[edge.b].swept {
                self.solver.states[constraint.b as usize].velocity = Velocity::default();
            }
            edge.loaded = mean.x > 0.0;
            // One that is still open at the end may close as fast as would shut it in as long again.
            let left_open = (edge.separation.distance / seconds + speed).max(0.0);
            constraint.min_speed = if edge.loaded { 0.0 } else { -left_open };
            if scope != Scope::RestOfStep {
                edge.impulses[0] = mean;
            }
        }
        self.apply_forces(seconds, island, bodies, step);
        converged &= self.iterate(crowd, tolerance, island);
        safeguards::enforce_static(&mut self.solver);
        for (constraint, &index) in self.solver.constraints.iter().zip(&island.contacts) {
            let edge = &mut contacts[index];
            edge.loaded |= constraint.impulse.x > 0.0;
            if scope != Scope::RestOfStep {
                edge.impulses[1] = constraint.impulse;
            }
        }

        let fed = self.solver.is_driven()
            | (crowd && crowd::restitute(&mut self.solver, island, bodies, contacts, step));
        if !fed {
            // Unfinished sweeps may leave more energy than the forces gave.
            let work = self.work_of_forces(easing || swept, island, bodies, step);
            safeguards::limit_energy(&mut self.solver, energy + work);
        }
        converged
    }

    fn iterate(&mut self, crowd: bool, tolerance: f64, island: &Island) -> bool {
        if crowd {
            self.strategy.solve_roughly(&mut self.solver, tolerance, island.is_large());
            return false;
        }
        self.solver.warm_start();
        self.strategy.solve_exactly(&mut self.solver, tolerance)
    }

    /// Sets each body's state to its velocity after `seconds` with no contacts.
    fn apply_forces(
        &mut self,
        seconds: f64,
        island: &Island,
        bodies: &BodySet,
        step: &StepContext,
    ) {
        for (state, &index) in self.solver.states.iter_mut().zip(&island.bodies) {
            let body = &bodies[index];
            state.velocity = body.velocity(step.now);
            state.velocity.linear +=
                body.free_acceleration(state.velocity.linear, step.params.wind, step.remaining())
                    * seconds;
        }
    }

    /// Σ m·a·v̄·h. While `easing`, lifting is free of charge.
    fn work_of_forces(
        &self,
        easing: bool,
        island: &Island,
        bodies: &BodySet,
        step: &StepContext,
    ) -> f64 {
        let seconds = step.remaining();
        let work = |(mean, &index): (&Velocity, &u32)| {
            let body = &bodies[index];
            let acceleration =
                body.free_acceleration(body.velocity(step.now).linear, step.params.wind, seconds);
            let work = bodies.extra(index).mass * acceleration.dot(mean.linear) * seconds;
            if easing { work.max(0.0) } else { work }
        };
        self.means.iter().zip(&island.bodies).map(work).sum()
    }
}
