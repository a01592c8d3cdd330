//! Finds the impulses that keep a set of contacts from closing, with Coulomb friction.
//!
//! For each contact, with u its parting speed (uₙ) and slip (uₜ) once all the impulses λ are applied:
//!
//! - λₙ ≥ `min_impulse` and uₙ ≥ `min_speed`, and at least one of those is an equality;
//! - |λₜ| ≤ μ·λₙ, and either uₜ = 0 or λₜ is at that bound and opposes the slip.
//!
//! The method is projected Gauss–Seidel (Box2D's sequential impulses), sped up by a nonsmooth conjugate-gradient
//! step after each sweep (Silcowitz, Niebe and Erleben, 2010). That carries weight through a deep pile in far
//! fewer sweeps. Impulses come in equal and opposite pairs, so momentum is kept however the sweeps end.

use carom_base::Vec2;

use super::body_state::{BodyState, Velocity};

/// One contact between bodies `a` and `b`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Constraint {
    pub a: u32,
    pub b: u32,
    /// From `b` to `a`.
    pub normal: Vec2,
    pub friction: f64,
    /// The least speed at which they may part; negative if they may close.
    pub min_speed: f64,
    /// The least impulse along the normal.
    pub min_impulse: f64,
    /// Along the normal (x) and across it (y).
    pub impulse: Vec2,
    /// The masses that those two impulses act on.
    pub mass: Vec2,
    /// What the latest sweep changed, and the search direction.
    change: Vec2,
    direction: Vec2,
}

/// How hard to try.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub sweeps: usize,
    /// A sweep that changes no speed by more than this, in pixels a second, is the last.
    pub tolerance: f64,
}

impl Effort {
    /// The share of the search direction to take after a sweep: Fletcher–Reeves, started afresh whenever
    /// the sweeps stop shrinking. The last sweep is left as it is, since only a sweep's own impulses are
    /// sure to be within their bounds.
    pub fn momentum(self, sweep: usize, progress: f64, previous: f64) -> f64 {
        if progress < previous && sweep < self.sweeps { progress / previous } else { 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct ContactSolver {
    /// The dynamic ones come first.
    pub states: Vec<BodyState>,
    pub constraints: Vec<Constraint>,
    /// The constraints swept since this was last reset: the measure of work.
    pub work: usize,
    /// By body: its velocity before the latest sweep, and its share of the search direction.
    search: Vec<(Velocity, Velocity)>,
}

impl ContactSolver {
    /// Starts a new problem, on these bodies.
    pub fn reset(&mut self, states: impl Iterator<Item = BodyState>) {
        self.states.clear();
        self.states.extend(states);
        self.constraints.clear();
    }

    pub fn add_state(&mut self, state: BodyState) -> u32 {
        self.states.push(state);
        self.states.len() as u32 - 1
    }

    pub fn add_constraint(&mut self, a: u32, b: u32, normal: Vec2, friction: f64) {
        let (first, second) = (&self.states[a as usize], &self.states[b as usize]);
        let along = first.inv_mass + second.inv_mass;
        let mass =
            Vec2::new(along.recip(), (along + first.inv_rim_mass + second.inv_rim_mass).recip());
        self.constraints.push(Constraint { a, b, normal, friction, mass, ..Constraint::default() });
    }

    /// How fast a constraint parts (x) and slips (y).
    #[inline]
    pub fn speeds(&self, constraint: usize) -> Vec2 {
        let constraint = &self.constraints[constraint];
        speeds(
            &self.states[constraint.a as usize],
            &self.states[constraint.b as usize],
            constraint.normal,
        )
    }

    /// How much faster a constraint must part to reach its least speed (x), and slip to stop slipping (y).
    #[inline]
    pub fn shortfall(&self, constraint: usize) -> Vec2 {
        Vec2::new(self.constraints[constraint].min_speed, 0.0) - self.speeds(constraint)
    }

    /// How an impulse at the constraint `from` would change the speeds of the one `at`.
    #[inline]
    pub fn response(&self, at: usize, from: usize, impulse: Vec2) -> Vec2 {
        let (at, from) = (&self.constraints[at], &self.constraints[from]);
        if ![at.a, at.b].iter().any(|body| [from.a, from.b].contains(body)) {
            return Vec2::ZERO;
        }
        let [a, b] = [at.a, at.b].map(|body| {
            let mut state =
                BodyState { velocity: Velocity::default(), ..self.states[body as usize] };
            if body == from.a || body == from.b {
                apply_to(&mut state, from.normal, impulse, if body == from.a { 1.0 } else { -1.0 });
            }
            state
        });
        speeds(&a, &b, at.normal)
    }

    /// Applies an impulse at one constraint.
    #[inline]
    pub fn apply(&mut self, constraint: usize, impulse: Vec2) {
        let Constraint { a, b, normal, .. } = self.constraints[constraint];
        apply_to(&mut self.states[a as usize], normal, impulse, 1.0);
        apply_to(&mut self.states[b as usize], normal, impulse, -1.0);
    }

    /// Applies the impulses that the constraints hold, which are a guess, scaled down as far as that helps.
    pub fn warm_start(&mut self) {
        let shortfall = |(place, constraint): (usize, &Constraint)| {
            constraint.impulse.dot(self.shortfall(place))
        };
        let gain: f64 = self.constraints.iter().enumerate().map(shortfall).sum();
        self.search.clear();
        self.search.extend(self.states.iter().map(|state| (state.velocity, Velocity::default())));
        for constraint in 0..self.constraints.len() {
            self.apply(constraint, self.constraints[constraint].impulse);
        }
        let states = self.states.iter().zip(&self.search);
        let cost: f64 =
            states.map(|(state, (before, _))| 2.0 * state.energy(state.velocity - *before)).sum();
        if gain < cost {
            let share = (gain / cost).max(0.0);
            self.constraints.iter_mut().for_each(|constraint| constraint.impulse *= share);
            for (state, (before, _)) in self.states.iter_mut().zip(&self.search) {
                state.velocity = *before + (state.velocity - *before) * share;
            }
        }
    }

    /// Improves the impulses, which must already be applied, and says whether they converged.
    pub fn solve(&mut self, effort: Effort) -> bool {
        self.search.clear();
        self.search.extend(self.states.iter().map(|state| (state.velocity, Velocity::default())));
        self.constraints
            .iter_mut()
            .for_each(|constraint| (constraint.change, constraint.direction) = Default::default());
        let (mut previous, mut momentum) = (0.0, 0.0);
        for sweep in 1..=effort.sweeps {
            let (progress, largest) = self.sweep(momentum);
            if largest <= effort.tolerance {
                return true;
            }
            momentum = effort.momentum(sweep, progress, previous);
            previous = progress;
            for (state, (before, direction)) in self.states.iter_mut().zip(&mut self.search) {
                let step = *direction * momentum;
                *direction = step + (state.velocity - *before);
                state.velocity = state.velocity + step;
                *before = state.velocity;
            }
        }
        false
    }

    /// One pass over the constraints, which first takes the search step that the bodies already have. Gives the
    /// size of its changes as an energy, and the largest as a speed.
    fn sweep(&mut self, momentum: f64) -> (f64, f64) {
        let (mut progress, mut largest) = (0.0, 0.0);
        self.work += self.constraints.len();
        for constraint in &mut self.constraints {
            let step = constraint.direction * momentum;
            constraint.direction = step + constraint.change;
            let old = constraint.impulse + step;
            let (mut a, mut b) =
                (self.states[constraint.a as usize], self.states[constraint.b as usize]);
            let speeds = speeds(&a, &b, constraint.normal);
            let along = higher(
                old.x + (constraint.min_speed - speeds.x) * constraint.mass.x,
                constraint.min_impulse,
            );
            let grip = constraint.friction * along;
            let across = -higher(-higher(old.y - speeds.y * constraint.mass.y, -grip), -grip);
            constraint.impulse = Vec2::new(along, across);
            constraint.change = constraint.impulse - old;
            apply_to(&mut a, constraint.normal, constraint.change, 1.0);
            apply_to(&mut b, constraint.normal, constraint.change, -1.0);
            self.states[constraint.a as usize].velocity = a.velocity;
            self.states[constraint.b as usize].velocity = b.velocity;
            let inv_mass = a.inv_mass + b.inv_mass;
            let energy = constraint.change.length_squared() * inv_mass;
            progress += energy;
            largest = higher(largest, energy * inv_mass);
        }
        (progress, largest.sqrt())
    }

    /// Whether the bodies lie against something that contacts can't move.
    pub fn is_grounded(&self) -> bool {
        self.states.last().is_some_and(|state| state.inv_mass == 0.0)
    }

    /// Whether that is moved by code, and so may feed energy in.
    pub fn is_driven(&self) -> bool {
        let mut outside = self.states.iter().rev().take_while(|state| state.inv_mass == 0.0);
        outside.any(|state| state.velocity.linear.length_squared() > 0.0)
    }

    pub fn dynamic_states(&self) -> impl Iterator<Item = &BodyState> {
        self.states.iter().take_while(|state| state.inv_mass > 0.0)
    }

    /// The inverse masses of the heaviest dynamic body and of the lightest.
    pub fn inv_mass_range(&self) -> (f64, f64) {
        let widen = |(least, most): (f64, f64), state: &BodyState| {
            (least.min(state.inv_mass), most.max(state.inv_mass))
        };
        self.dynamic_states().fold((f64::INFINITY, 0.0), widen)
    }

    pub fn mass_ratio(&self) -> f64 {
        let (heaviest, lightest) = self.inv_mass_range();
        lightest / heaviest
    }

    /// Becomes another's problem, but with no body more than `ratio` times as heavy as the lightest.
    pub fn copy_with_mass_ratio(&mut self, other: &Self, ratio: f64) {
        let least = other.inv_mass_range().1 / ratio;
        self.reset(other.states.iter().map(|&state| {
            let factor = if state.inv_mass > 0.0 { (least / state.inv_mass).max(1.0) } else { 1.0 };
            BodyState {
                inv_mass: state.inv_mass * factor,
                inv_rim_mass: state.inv_rim_mass * factor,
                ..state
            }
        }));
        for (place, constraint) in other.constraints.iter().enumerate() {
            self.add_constraint(constraint.a, constraint.b, constraint.normal, constraint.friction);
            self.constraints[place] =
                Constraint { mass: self.constraints[place].mass, ..*constraint };
        }
    }

    pub fn take_velocities(&mut self, other: &Self) {
        self.states
            .iter_mut()
            .zip(&other.states)
            .for_each(|(state, other)| state.velocity = other.velocity);
    }

    pub fn top_speed(&self) -> f64 {
        self.states
            .iter()
            .map(|state| state.velocity.linear.length_squared())
            .fold(0.0, f64::max)
            .sqrt()
    }

    /// The kinetic energy of all the bodies.
    pub fn energy(&self) -> f64 {
        self.states.iter().map(|state| state.energy(state.velocity)).sum()
    }

    /// The velocity of the centre of mass, if nothing holds the bodies from outside, and otherwise none.
    pub fn drift(&self) -> Velocity {
        let mut drift = Velocity::default();
        if !self.is_grounded() {
            let mass: f64 = self.states.iter().map(|state| state.inv_mass.recip()).sum();
            for state in &self.states {
                drift.linear += state.velocity.linear / (state.inv_mass * mass);
            }
        }
        drift
    }
}

/// `f64::max` without its care for NaN, which costs several instructions in the inner loop.
#[inline]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn speeds(a: &BodyState, b: &BodyState, normal: Vec2) -> Vec2 {
    let relative = a.velocity.linear - b.velocity.linear;
    Vec2::new(relative.dot(normal), normal.cross(relative) - (a.velocity.rim + b.velocity.rim))
}

/// Gives one side of a contact its share of an impulse: `sign` is 1 for `a` and −1 for `b`.
#[inline]
fn apply_to(state: &mut BodyState, normal: Vec2, impulse: Vec2, sign: f64) {
    let push = normal * impulse.x + normal.perpendicular() * impulse.y;
    state.velocity.linear += push * (sign * state.inv_mass);
    state.velocity.rim -= impulse.y * state.inv_rim_mass;
}
