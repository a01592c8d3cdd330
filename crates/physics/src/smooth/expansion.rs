//! Expands an island's motion as Taylor series.
//!
//! The motion obeys M·v̇ = F + Jᵀ·λ, with J·v constant in each row that is held. Term by term, that is
//!
//! ```text
//! (k + 1)·M·vₖ₊₁ = Fₖ + Σⱼ Jⱼᵀ·λₖ₋ⱼ        Σⱼ Jⱼ·vₖ₊₁₋ⱼ = 0
//! ```
//!
//! where all but vₖ₊₁ and λₖ is known by then. So each order is one solve with the same matrix, J₀·M⁻¹·J₀ᵀ. Order 0
//! also decides which rows are held, and the series [end](super::watch) where that would change.

use carom_base::{Angle, Vec2};

use super::constraint::{Law, Row};
use super::forces::Forces;
use super::frame::Frame;
use super::island::Island;
use super::lcp::{Lcp, Mode};
use super::motion::{Cause, Load, Motion};
use super::space::Space;
use super::trouble::{Budget, Trouble};
use crate::series::{Expr, ORDER, Series, Tape};

/// The last term of a series is at most this share of the motion over its length.
const ACCURACY: f64 = 1e-16;
/// The share of a body's size that its motion is taken to cover, at least.
const UNSEEN: f64 = 1e-6;
/// The highest order of the forces, which are the second derivative of the motion.
pub(super) const FORCE_ORDER: usize = ORDER - 2;
/// A force must pass its limit by this many times its rounding, so that the next solve can't mistake it.
const PAST: f64 = 100.0;
/// One entry of J that isn't zero, with the places on the tape of its series and of the velocity that it multiplies.
#[derive(Clone, Copy)]
struct Term {
    row: usize,
    /// Among all the island's velocities, three for each body.
    rate: usize,
    jacobian: usize,
    velocity: usize,
}

/// A velocity that is being found, with the places on the tape of its series and of the acceleration that the
/// forces give it.
struct Unknown {
    rate: usize,
    velocity: usize,
    force: usize,
}

pub(super) struct Expansion<'a, 't> {
    pub island: &'a Island,
    frames: &'a [Frame<'t>],
    pub rows: &'a [Row<'t>],
    tape: &'t Tape,
    pub lcp: Lcp<'a, 't>,
    terms: Vec<Term>,
    unknowns: Vec<Unknown>,
    /// By row, λ and how far that may pass a limit.
    pub lambda: Vec<Series>,
    pub tolerances: Vec<f64>,
    /// The present order's accelerations, and its right-hand sides.
    accelerations: Vec<[f64; 3]>,
    bias: Vec<f64>,
}

impl<'a, 't> Expansion<'a, 't> {
    pub fn new(
        island: &'a Island,
        frames: &'a [Frame<'t>],
        forces: &Forces<'t>,
        rows: &'a [Row<'t>],
        tape: &'t Tape,
    ) -> Self {
        let (rates, still) = (island.rates(), island.still());
        let (mut modes, mut terms) =
            (Vec::<Mode>::with_capacity(rows.len()), Vec::with_capacity(4 * rows.len()));
        for (index, row) in rows.iter().enumerate() {
            let speed = row.along(&rates) - row.target;
            modes.push(match (row.law, row.contact) {
                (Law::Equal, _) => Mode::Held,
                (Law::Push, Some(contact)) if !island.contacts[contact].1.lasting => Mode::Open,
                (Law::Push, Some(_)) => Mode::Held,
                (Law::Push, None) if row.is_shut() && speed <= still => Mode::Held,
                (Law::Push, None) => Mode::Off,
                _ if speed.abs() > still => Mode::Slipping(speed.signum()),
                _ => Mode::Held,
            });
            for (end, n) in (0..2).flat_map(|end| (0..3).map(move |n| (end, n))) {
                let (jacobian, velocity) = (row.jacobian[end][n], frames[row.ends[end]].rates()[n]);
                if modes[index] != Mode::Off && !jacobian.is_zero() && !velocity.is_zero() {
                    let [jacobian, velocity] = [jacobian, velocity].map(|expr| tape.place(expr));
                    terms.push(Term {
                        row: index,
                        rate: 3 * row.ends[end] + n,
                        jacobian,
                        velocity,
                    });
                }
            }
        }
        let unknown = |rate: usize| {
            let [velocity, force] = [frames[rate / 3].rates(), forces.accelerations[rate / 3]]
                .map(|all| tape.place(all[rate % 3]));
            Unknown { rate, velocity, force }
        };
        let free = (0..3 * frames.len()).filter(|&rate| island.inverse[rate / 3][rate % 3] > 0.0);
        Self {
            island,
            frames,
            rows,
            tape,
            lcp: Lcp::new(rows, &island.inverse, modes, island.peak[1].max(forces.gross)),
            terms,
            unknowns: free.map(unknown).collect(),
            lambda: vec![Series::default(); rows.len()],
            tolerances: Vec::new(),
            accelerations: vec![[0.0; 3]; frames.len()],
            bias: vec![0.0; rows.len()],
        }
    }

    /// Sets the velocities' term k + 1 as it would be without λₖ, and `bias` to how that breaks each row.
    fn pose(&mut self, k: usize) {
        self.tape.lead(k + 1);
        let (series, order) = (&mut *self.tape.series(), (k + 1) as f64);
        let (accelerations, inverse) =
            (self.accelerations.as_flattened_mut(), self.island.inverse.as_flattened());
        self.unknowns.iter().for_each(|it| accelerations[it.rate] = series[it.force].terms[k]);
        for term in &self.terms {
            accelerations[term.rate] +=
                inverse[term.rate] * series[term.jacobian].product(&self.lambda[term.row], k);
        }
        self.unknowns
            .iter()
            .for_each(|it| series[it.velocity].terms[k + 1] = accelerations[it.rate] / order);
        self.bias.fill(0.0);
        for term in &self.terms {
            self.bias[term.row] +=
                order * series[term.jacobian].product(&series[term.velocity], k + 1);
        }
    }

    /// Takes in λₖ.
    fn accept(&mut self, k: usize) {
        for (lambda, &term) in
            self.lambda.iter_mut().zip(&self.lcp.lambda).filter(|(_, term)| **term != 0.0)
        {
            (lambda.terms[k], lambda.len) = (term, k + 1);
        }
        let (mut series, change) = (self.tape.series(), self.lcp.change.as_flattened());
        for &Unknown { rate, velocity, .. } in &self.unknowns {
            let acceleration = &mut self.accelerations.as_flattened_mut()[rate];
            *acceleration += change[rate];
            series[velocity].terms[k + 1] = *acceleration / (k + 1) as f64;
        }
        drop(series);
        self.tape.lag(k + 1);
    }

    /// The work of the whole expansion.
    pub fn work(&self) -> usize {
        30 + self.tape.series().len() + 2 * self.terms.len()
    }

    /// Solves order 0, and gives each body's acceleration.
    pub fn begin(&mut self, budget: &mut Budget) -> Result<Vec<[f64; 3]>, Trouble> {
        self.pose(0);
        if !budget.solve(&mut self.lcp, &self.bias)? {
            return Err(Trouble::Conflict);
        }
        self.accept(0);
        self.tolerances =
            (0..self.rows.len()).map(|index| PAST * self.lcp.force_tolerance(index)).collect();
        self.terms
            .retain(|term| self.lcp.modes[term.row] != Mode::Open && self.lcp.is_active(term.row));
        Ok(self.accelerations.clone())
    }

    /// Solves the further orders.
    pub fn finish(&mut self) {
        let series = self.tape.series();
        let nodes = self
            .terms
            .iter()
            .map(|term| term.jacobian)
            .chain(self.unknowns.iter().map(|it| it.force));
        let is_parabola = nodes.into_iter().all(|place| series[place].len <= 1);
        drop(series);
        for k in 1..=FORCE_ORDER {
            if is_parabola {
                self.tape.lead(k + 1);
                self.tape.lag(k + 1);
            } else {
                self.pose(k);
                self.lcp.solve_again(&self.bias);
                self.accept(k);
            }
        }
        self.tape.lead(ORDER);
    }

    pub fn series(&self, expr: Expr) -> Series {
        expr.place()
            .map_or_else(|| Series::new(&[expr.value]), |place| self.tape.series()[place].trimmed())
    }

    /// How long the motion's series are good to rounding. That is judged against their own first terms, so it
    /// depends on no unit, or against a small share of a body's size where they are no measure of the motion: as it
    /// is drawn from rest, or under a `law`. `None` if they overflowed.
    pub fn horizon(&self, reach: impl Fn(usize) -> f64, has_law: bool) -> Option<f64> {
        let (series, mut sizes) = (self.tape.series(), Series::default());
        for &Unknown { rate, velocity, .. } in &self.unknowns {
            let (terms, length) =
                (&series[velocity].terms, if rate % 3 == 2 { reach(rate / 3) } else { 1.0 });
            (terms[ORDER - 1] + terms[ORDER - 2]).is_finite().then_some(())?;
            for k in [1, 2, ORDER - 1, ORDER] {
                sizes.terms[k] = sizes.terms[k].max(terms[k - 1].abs() * length / k as f64);
            }
        }
        let against = |k: usize| {
            let mut tail = Series::default();
            tail.terms[ORDER - 1 - k..=ORDER - k].copy_from_slice(&sizes.terms[ORDER - 1..]);
            tail.horizon(ORDER - k, ACCURACY * sizes.terms[k])
        };
        let span = against(1).max(against(2));
        let size = self.unknowns.first().map_or(0.0, |it| reach(it.rate / 3));
        Some(if has_law || span == 0.0 {
            span.max(sizes.horizon(ORDER, ACCURACY * UNSEEN * size))
        } else {
            span
        })
    }

    /// The series of a row's speed, less its target.
    pub fn speed(&self, index: usize) -> Series {
        let (series, from) =
            (self.tape.series(), self.terms.partition_point(|term| term.row < index));
        let mut speed = Series { len: ORDER, ..Series::default() };
        for term in self.terms[from..].iter().take_while(|term| term.row == index) {
            (0..ORDER).for_each(|k| {
                speed.terms[k] += series[term.jacobian].product(&series[term.velocity], k);
            });
        }
        speed.terms[0] -= self.rows[index].target;
        speed.trimmed()
    }

    /// By place, each free body's motion.
    pub fn motions(&self, space: &Space, forces: &Forces, stopped: bool) -> Vec<Motion> {
        let mut motions = vec![Motion::default(); self.frames.len()];
        for place in self.island.free() {
            let (body, frame) = (space.body(self.island.bodies[place]), &self.frames[place]);
            let mut state = self.island.states[place];
            if stopped {
                (state.velocity, state.spin) =
                    (Vec2::ZERO, if body.turns() { Angle::ZERO } else { state.spin });
            }
            let motion = &mut motions[place];
            *motion = Motion::parabola(body.motion.pivot, state, Vec2::ZERO);
            if !stopped {
                motion.path = [frame.position.x, frame.position.y].map(|expr| self.series(expr));
            }
            if !stopped && body.turns() {
                motion.angle = self.series(frame.angle).scaled(1f64.to_degrees());
                motion.angle.terms[0] = state.angle.to_degrees();
            }
        }
        for (row, &size) in self.rows.iter().zip(&self.lambda).filter(|(_, lambda)| lambda.len > 0)
        {
            for (end, [x, y, _]) in
                row.ends.into_iter().zip(row.jacobian).filter(|&(end, _)| self.island.is_free(end))
            {
                let direction = [x, y].map(|expr| {
                    if stopped { Series::new(&[expr.value]) } else { self.series(expr) }
                });
                motions[end].loads.push(Load {
                    cause: row.cause,
                    other: self.island.partner(row, end, space),
                    direction,
                    size,
                });
            }
        }
        for (place, force) in &forces.laws {
            let direction = force
                .map(|expr| if stopped { Series::new(&[expr.value]) } else { self.series(expr) });
            motions[*place].loads.push(Load {
                cause: Cause::Law,
                other: None,
                direction,
                size: Series::new(&[1.0]),
            });
        }
        motions
    }
}
