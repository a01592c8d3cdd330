//! The complementarity problem of an island's constraints, which is the same for forces, for impulses and for
//! corrections of position:
//!
//! ```text
//! w = b + J·M⁻¹·Jᵀ·λ      Equal:     w = 0
//!                         Push:      w ≥ 0, λ ≥ its floor, and one of the two is an equality
//!                         Friction:  |λ| ≤ μ·λₙ, and w = 0 unless λ is at the limit that opposes it
//! ```
//!
//! It is solved exactly by principal pivoting: guess each constraint's [`Mode`], solve the linear system, and
//! change the guesses that proved wrong. At first all of those change together, and then only the first, which is
//! Murty's rule (1974) and can't cycle without friction.

use super::constraint::{Law, Row};
use super::matrix::Skyline;
use crate::sort::sort;

/// The share of the terms in a constraint's equation that is rounding.
const ROUNDING: f64 = 1e-13;
/// A redundant constraint gathers the rounding of all that imply it, so it is allowed this much more.
const IMPLIED: f64 = 1e4;
/// The rounds in which all wrong guesses change together.
const BLOCK_ROUNDS: usize = 6;
/// The sweeps of Gauss–Seidel that give a new guess, if pivoting cycles.
const SWEEPS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// It takes no part.
    Off,
    /// It pushes only with its floor.
    Open,
    /// w = 0, for as long as its law allows the λ that this takes.
    Held,
    /// w = 0, whatever that takes.
    Locked,
    /// Friction is at its limit, against a slip in this direction that is only beginning.
    Yielding(f64),
    /// The same, against a slip that is under way.
    Slipping(f64),
}

impl Mode {
    pub fn is_held(self) -> bool {
        matches!(self, Self::Held | Self::Locked)
    }

    pub fn slip(self) -> Option<f64> {
        match self {
            Self::Yielding(sign) | Self::Slipping(sign) => Some(sign),
            _ => None,
        }
    }
}

pub(super) struct Lcp<'a, 't> {
    rows: &'a [Row<'t>],
    /// By body, M⁻¹.
    inverse: &'a [[f64; 3]],
    pub modes: Vec<Mode>,
    pub floors: Vec<f64>,
    pub lambda: Vec<f64>,
    /// What a redundant constraint bears, once an iterative solution has shared the load out. Otherwise nothing.
    shares: Vec<f64>,
    /// By body, M⁻¹·Jᵀ·λ, and the sum of the sizes of its terms.
    pub change: Vec<[f64; 3]>,
    loads: Vec<f64>,
    /// The size of the terms in b, which its rounding is a share of.
    scale: f64,
    /// The constraints in the matrix, in its order, and their right-hand sides.
    held: Vec<usize>,
    sides: Vec<f64>,
    matrix: Skyline,
    pub work: usize,
}

impl<'a, 't> Lcp<'a, 't> {
    pub fn new(rows: &'a [Row<'t>], inverse: &'a [[f64; 3]], modes: Vec<Mode>, scale: f64) -> Self {
        Self {
            rows,
            inverse,
            modes,
            floors: vec![0.0; rows.len()],
            lambda: vec![0.0; rows.len()],
            shares: Vec::new(),
            change: vec![[0.0; 3]; inverse.len()],
            loads: vec![0.0; inverse.len()],
            scale,
            held: Vec::new(),
            sides: Vec::new(),
            matrix: Skyline::default(),
            work: 0,
        }
    }

    /// Finds the modes and λ, and says whether the constraints agree with each other. `None` if it found no
    /// answer within `budget`.
    pub fn solve(&mut self, bias: &[f64], budget: usize) -> Option<bool> {
        let rounds = 2 * BLOCK_ROUNDS + self.rows.len() / 2;
        self.shares.clear();
        for round in 0..6 * rounds {
            if round == rounds {
                self.guess(bias);
            }
            self.factor(budget)?;
            let consistent = self.substitute(bias, true, true);
            if !self.pivot(bias, round < BLOCK_ROUNDS) {
                if !consistent {
                    self.substitute(bias, true, false);
                }
                return Some(consistent);
            }
        }
        None
    }

    /// With the modes as they are, finds the λ of a further term of a series, in which nothing constant counts.
    pub fn solve_again(&mut self, bias: &[f64]) {
        self.substitute(bias, false, false);
    }

    /// Whether a constraint takes part: friction does only while its contact pushes.
    pub fn is_active(&self, index: usize) -> bool {
        match self.rows[index].law {
            _ if self.modes[index] == Mode::Off => false,
            Law::Friction(_) => self.modes[index - 1].is_held() || self.floors[index - 1] > 0.0,
            _ => true,
        }
    }

    /// The held constraints that others imply.
    pub fn redundant(&self) -> impl Iterator<Item = usize> {
        let places = self.held.iter().enumerate();
        places.filter(|&(place, _)| self.matrix.is_redundant(place)).map(|(_, &index)| index)
    }

    /// The rounding in a constraint's w.
    fn tolerance(&self, index: usize) -> f64 {
        let [a, b] = self.rows[index].ends;
        ROUNDING * (self.scale + self.loads[a] + self.loads[b])
    }

    /// The rounding in the acceleration, or the like, of the body that is pressed hardest for its mass.
    pub fn noise(&self) -> f64 {
        ROUNDING * self.loads.iter().fold(0.0, |most, &load| load.max(most))
    }

    /// The rounding in its λ.
    pub fn force_tolerance(&self, index: usize) -> f64 {
        self.tolerance(index) / self.rows[index].mobility(self.inverse).max(f64::MIN_POSITIVE)
    }

    fn limit(&self, index: usize) -> f64 {
        match self.rows[index].law {
            Law::Friction(mu) => mu * self.lambda[index - 1].max(0.0),
            Law::Limited(most) => most,
            _ => f64::INFINITY,
        }
    }

    /// The share of a contact's λ that its friction adds along the next row, while that is at its limit.
    fn sliding(&self, index: usize) -> f64 {
        match (self.rows.get(index + 1).map(|row| row.law), self.modes.get(index + 1)) {
            (Some(Law::Friction(mu)), Some(mode)) => mode.slip().map_or(0.0, |sign| -sign * mu),
            _ => 0.0,
        }
    }

    fn factor(&mut self, budget: usize) -> Option<()> {
        let (rows, inverse, mut held) = (self.rows, self.inverse, std::mem::take(&mut self.held));
        let moves = |body: &usize| inverse[*body][0] > 0.0;
        held.clear();
        held.extend(
            (0..rows.len()).filter(|&index| self.modes[index].is_held() && self.is_active(index)),
        );
        // Bodies are in the order of a breadth-first search, so this is Cuthill and McKee's order.
        let key = |&index: &usize| (rows[index].ends.into_iter().filter(moves).max(), index);
        if !held.is_sorted_by_key(key) {
            sort(&mut held, |a, b| key(a).cmp(&key(b)));
        }
        // Each body's constraints, as a list of places and ends that runs back from the latest.
        let (mut latest, mut earlier) =
            (vec![usize::MAX; inverse.len()], vec![usize::MAX; 2 * held.len()]);
        let mut firsts = latest.clone();
        let products = self.matrix.shape(held.iter().enumerate().map(|(place, &index)| {
            rows[index].ends.into_iter().filter(moves).fold(place, |first, body| {
                firsts[body] = firsts[body].min(place);
                first.min(firsts[body])
            })
        }));
        self.work += held.len() + products.map_or(budget + 1, |products| products / 64);
        (self.work <= budget).then_some(())?;

        let entry = |[row, end]: [usize; 2], [column, other]: [usize; 2], sliding: f64| {
            let (weights, from) = (inverse[rows[row].ends[end]], &rows[row].jacobian[end]);
            let with = |index: usize| {
                (0..3)
                    .map(|n| from[n].value * weights[n] * rows[index].jacobian[other][n].value)
                    .sum::<f64>()
            };
            with(column) + if sliding == 0.0 { 0.0 } else { sliding * with(column + 1) }
        };
        for (place, &index) in held.iter().enumerate() {
            for (end, body) in
                rows[index].ends.into_iter().enumerate().filter(|(_, body)| moves(body))
            {
                let (own, mut link) = ([index, end], latest[body]);
                self.matrix.add(place, place, entry(own, own, self.sliding(index)));
                (earlier[2 * place + end], latest[body]) = (link, 2 * place + end);
                while link != usize::MAX {
                    let other = [held[link / 2], link % 2];
                    self.matrix.add(place, link / 2, entry(own, other, self.sliding(other[0])));
                    self.matrix.add(link / 2, place, entry(other, own, self.sliding(index)));
                    link = earlier[link];
                }
            }
        }
        self.matrix.factor();
        self.held = held;
        Some(())
    }

    /// Gives a constraint more λ, with the friction that this brings.
    fn apply(&mut self, index: usize, lambda: f64) {
        let sliding = self.sliding(index);
        let friction = (sliding != 0.0).then_some((index + 1, lambda * sliding));
        for (index, lambda) in
            [(index, lambda)].into_iter().chain(friction).filter(|it| it.1 != 0.0)
        {
            self.lambda[index] += lambda;
            self.rows[index].push(lambda, self.inverse, &mut self.change);
        }
    }

    /// Solves the linear system. `whole` counts the floors and limits, and `firm` has redundant constraints resist.
    fn substitute(&mut self, bias: &[f64], whole: bool, firm: bool) -> bool {
        self.lambda.fill(0.0);
        self.change.fill([0.0; 3]);
        for index in 0..if whole { self.rows.len() } else { 0 } {
            match (self.modes[index], self.rows[index].law) {
                (Mode::Open, _) => self.apply(index, self.floors[index]),
                (Mode::Held, _) if self.is_active(index) => {
                    self.apply(index, self.shares.get(index).map_or(0.0, |&it| it));
                }
                (mode, Law::Limited(most)) => {
                    self.apply(index, mode.slip().map_or(0.0, |sign| -sign * most));
                }
                _ => {}
            }
        }
        let mut sides = std::mem::take(&mut self.sides);
        let known = |index: usize| if whole { self.rows[index].along(&self.change) } else { 0.0 };
        sides.clear();
        sides.extend(self.held.iter().map(|&index| -bias[index] - known(index)));
        let most = if firm {
            sides.iter().fold(self.scale, |most, side| most.max(side.abs()))
        } else {
            f64::INFINITY
        };
        let consistent = self.matrix.solve(&mut sides, |_| IMPLIED * ROUNDING * most);
        for (place, &lambda) in sides.iter().enumerate() {
            self.apply(self.held[place], lambda);
        }
        self.sides = sides;
        if whole {
            self.loads.fill(0.0);
            for (row, lambda) in self.rows.iter().zip(&self.lambda) {
                row.ends
                    .iter()
                    .for_each(|&body| self.loads[body] += lambda.abs() * self.inverse[body][0]);
            }
        }
        consistent
    }

    /// Changes the first mode that is wrong, or `all`, and says whether there was any.
    fn pivot(&mut self, bias: &[f64], all: bool) -> bool {
        let mut wrong = Vec::new();
        // Friction comes before its contact, which sticking may only seem to pull open.
        for index in (0..self.rows.len()).rev().filter(|&index| self.is_active(index)) {
            let (law, lambda) = (self.rows[index].law, self.lambda[index]);
            let (w, tolerance) =
                (bias[index] + self.rows[index].along(&self.change), self.tolerance(index));
            let yields = |&(next, _): &(usize, Mode)| {
                next == index + 1 && matches!(self.rows[next].law, Law::Friction(_))
            };
            let mode = match (law, self.modes[index]) {
                (Law::Push, Mode::Held) if wrong.last().is_some_and(yields) => continue,
                (Law::Push, Mode::Held)
                    if lambda < self.floors[index] - self.force_tolerance(index) =>
                {
                    Mode::Open
                }
                (Law::Push, Mode::Open) if w < -tolerance => Mode::Held,
                (_, Mode::Held)
                    if lambda.abs() > self.limit(index) + self.force_tolerance(index) =>
                {
                    Mode::Yielding(-lambda.signum())
                }
                (_, Mode::Yielding(sign)) if sign * w < -tolerance && self.limit(index) > 0.0 => {
                    Mode::Held
                }
                _ => continue,
            };
            wrong.push((index, mode));
        }
        let changes = if all { &wrong[..] } else { &wrong[wrong.len().saturating_sub(1)..] };
        for &(index, mode) in changes {
            self.modes[index] = mode;
            self.shares.get_mut(index).into_iter().for_each(|share| *share = 0.0);
        }
        !wrong.is_empty()
    }

    /// One sweep of projected Gauss–Seidel, from λ as it is.
    pub fn sweep(&mut self, bias: &[f64], mobilities: &[f64]) {
        for (index, row) in self.rows.iter().enumerate() {
            let (old, limit) = (self.lambda[index], self.limit(index));
            let free = old
                - (bias[index] + row.along(&self.change) + row.softness * old)
                    / (mobilities[index] + row.softness);
            let lambda = match (row.law, self.modes[index]) {
                (_, Mode::Off) => continue,
                _ if mobilities[index] == 0.0 => continue,
                (_, Mode::Locked) => free,
                (_, Mode::Slipping(sign)) => -sign * limit,
                (Law::Push, _) => free.max(self.floors[index]),
                _ => free.max(-limit).min(limit),
            };
            self.lambda[index] = lambda;
            row.push(lambda - old, self.inverse, &mut self.change);
        }
    }

    pub fn mobilities(&self) -> Vec<f64> {
        self.rows.iter().map(|row| row.mobility(self.inverse)).collect()
    }

    /// Takes the modes from an iterative solution.
    fn guess(&mut self, bias: &[f64]) {
        self.lambda.fill(0.0);
        self.change.fill([0.0; 3]);
        let mobilities = self.mobilities();
        (0..SWEEPS).for_each(|_| self.sweep(bias, &mobilities));
        self.shares.clone_from(&self.lambda);
        self.work += SWEEPS * self.rows.len() / 16;
        for (index, row) in self.rows.iter().enumerate() {
            let lambda = self.lambda[index];
            self.modes[index] = match (row.law, self.modes[index]) {
                (_, mode @ (Mode::Off | Mode::Locked | Mode::Slipping(_))) => mode,
                (Law::Push, _) if lambda <= self.floors[index] => Mode::Open,
                _ if lambda.abs() >= self.limit(index) => Mode::Yielding(-lambda.signum()),
                _ => Mode::Held,
            };
        }
    }
}
