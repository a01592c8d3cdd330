//! Expands an island's motion as Taylor series, and finds how long those hold.
//!
//! The motion obeys M·v̇ = F + Jᵀ·λ, with J·v constant in each row that is held. Term by term, that is
//!
//! ```text
//! (k + 1)·M·vₖ₊₁ = Fₖ + Σⱼ Jⱼᵀ·λₖ₋ⱼ        Σⱼ Jⱼ·vₖ₊₁₋ⱼ = 0
//! ```
//!
//! where all but vₖ₊₁ and λₖ is known by then. So each order is one solve with the same matrix, J₀·M⁻¹·J₀ᵀ. Order 0
//! also decides which rows are held, and the series end where that would change.

use std::sync::Arc;

use carom_base::{Angle, Vec2};

use super::body::{OVERRUN, SLACK};
use super::constraint::{Constraints, Law, Row};
use super::contact::Contact;
use super::forces::Forces;
use super::frame::Frame;
use super::island::Island;
use super::lcp::{Lcp, Mode};
use super::motion::{BodyState, Load, Motion};
use super::space::Space;
use super::tipping;
use super::trouble::{Budget, Trouble};
use crate::series::{Expr, ORDER, Series, Tape};

/// The last term of a series is at most this share of the motion over its length.
const ACCURACY: f64 = 1e-16;
/// The highest order of the forces, which are the second derivative of the motion.
const FORCE_ORDER: usize = ORDER - 2;
/// An island has stopped once its speed and its acceleration are down to this share of the greatest that they were.
const STOPPED: f64 = 1e-10;
/// Two free bodies take a blow as one if they are pressed together by this share of the forces around them. Any less
/// and they pass it on, as the balls of a cradle do.
const PRESSED: f64 = 1e-2;
/// A force must pass its limit by this many times its rounding, so that the next solve can't mistake it.
const PAST: f64 = 100.0;
/// Series that are exact polynomials are still searched for events only this many seconds ahead.
const LONGEST: f64 = 8.0;

/// Gives the island's bodies their motions from `now`. Says by contact whether it bears a force.
pub(super) fn expand(
    island: &Island,
    space: &mut Space,
    tape: &Tape,
    now: f64,
    budget: &mut Budget,
) -> Result<Vec<bool>, Trouble> {
    tape.clear();
    let frame = |(&index, &state): (&u32, &BodyState)| match space.body(index) {
        body if body.is_dynamic() => Frame::unknown(body, state, tape),
        body => Frame::given(body, now, tape),
    };
    let frames: Vec<Frame> = island.bodies.iter().zip(&island.states).map(frame).collect();
    let forces = Forces::of(island, &frames, &space.bodies, &space.params);
    if forces.is_stiff {
        return Err(Trouble::Stiff);
    }
    let constraints = Constraints::of(island, &frames, &space.bodies, &space.params);
    let mut expansion = Expansion::new(island, &frames, &forces, &constraints.rows, tape);
    budget.spend(30 + tape.series().len() + 2 * expansion.terms.len())?;

    let peak = [island.peak[0], island.peak[1].max(forces.gross)];
    let acceleration = expansion.begin(budget)?;
    let reach = |place: usize| space.body(island.bodies[place]).reach;
    let is_stopped = |place: usize| {
        let body = space.body(island.bodies[place]);
        let [x, y, spin_up] = acceleration[place].map(f64::abs);
        body.speed(&island.states[place]) <= if body.is_dynamic() { STOPPED * peak[0] } else { 0.0 }
            && x + y + spin_up * body.reach <= STOPPED * peak[1]
    };
    let stopped = (0..island.bodies.len()).all(is_stopped);
    let mut span = f64::INFINITY;
    if !stopped {
        expansion.finish();
        span = expansion.horizon(reach).ok_or(Trouble::Work)?;
        let watches = expansion.watches(&constraints, &forces);
        span = first_event(&watches, span).ok_or(Trouble::Work)?;
    }
    let until = (now + span).max(now.next_up());

    let (lcp, mates) =
        (&expansion.lcp, island.free().map(|place| island.bodies[place]).collect::<Arc<[u32]>>());
    let mut motions = expansion.motions(space, stopped);
    for place in island.free() {
        let body = space.body_mut(island.bodies[place]);
        body.launch(std::mem::take(&mut motions[place]), now, until);
        (body.island, body.peak, body.curved, body.doubt) = (mates.clone(), peak, false, None);
        body.held.clear();
    }
    let mut loaded = vec![false; island.contacts.len()];
    for (index, row) in constraints.rows.iter().enumerate() {
        if let Some(place) =
            row.contact.filter(|_| row.law == Law::Push && lcp.modes[index].is_held())
        {
            loaded[place] = expansion.lambda[index].terms[0] > expansion.tolerances[index];
            let press = expansion.lambda[index].terms[0] * row.mobility(&island.inverse);
            let lasting =
                press > PRESSED * peak[1] || !row.ends.iter().all(|&end| island.is_free(end));
            hold(Contact { lasting, ..island.contacts[place].1 }, space);
        }
    }
    for place in island.free() {
        let body = space.body(island.bodies[place]);
        if tipping::would_tumble(body, place, island, space, &constraints.rows, &expansion.lambda) {
            space.body_mut(island.bodies[place]).doubt = Some(Trouble::Tumble);
        }
    }
    Ok(loaded)
}

/// Tells a contact's bodies that it is held.
fn hold(contact: Contact, space: &mut Space) {
    let is_flat = contact.surface.normal().is_some();
    for index in contact.bodies {
        let body = space.body_mut(index);
        if body.is_dynamic() {
            body.held.push(contact);
            body.curved |= !is_flat;
        }
    }
}

/// A series that must not fall below zero by more than its slack.
struct Watch(Series, f64);

/// How long all stay so, and stay true to within their slack, up to `span`.
fn first_event(watches: &[Watch], span: f64) -> Option<f64> {
    let mut tail = Series::default();
    for Watch(series, slack) in watches {
        for k in [FORCE_ORDER - 1, FORCE_ORDER] {
            series.terms[k].is_finite().then_some(())?;
            tail.terms[k] = tail.terms[k].max(series.terms[k].abs() / slack);
        }
    }
    let longest = if watches.is_empty() { f64::INFINITY } else { LONGEST };
    let span = span.min(tail.horizon(FORCE_ORDER, 0.1)).min(longest);
    let first = |span: f64, Watch(series, slack): &Watch| {
        series.first_fall_past(*slack, span, &mut |_| true)
    };
    Some(watches.iter().fold(span, |span, watch| first(span, watch).unwrap_or(span)))
}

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

struct Expansion<'a, 't> {
    island: &'a Island,
    frames: &'a [Frame<'t>],
    rows: &'a [Row<'t>],
    tape: &'t Tape,
    lcp: Lcp<'a, 't>,
    terms: Vec<Term>,
    unknowns: Vec<Unknown>,
    /// By row, λ and how far that may pass a limit.
    lambda: Vec<Series>,
    tolerances: Vec<f64>,
    /// The present order's accelerations, and its right-hand sides.
    accelerations: Vec<[f64; 3]>,
    bias: Vec<f64>,
}

impl<'a, 't> Expansion<'a, 't> {
    fn new(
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

    /// Solves order 0, and gives each body's acceleration.
    fn begin(&mut self, budget: &mut Budget) -> Result<Vec<[f64; 3]>, Trouble> {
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

    fn finish(&mut self) {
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

    fn series(&self, expr: Expr) -> Series {
        expr.place()
            .map_or_else(|| Series::new(&[expr.value]), |place| self.tape.series()[place].trimmed())
    }

    /// How long the motion's series are good to rounding. That is judged against their own first terms, so it
    /// depends on no unit. `None` if they overflowed.
    fn horizon(&self, reach: impl Fn(usize) -> f64) -> Option<f64> {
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
        Some(against(1).max(against(2)))
    }

    /// The series of a row's speed, less its target.
    fn speed(&self, index: usize) -> Series {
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

    /// All that must stay positive for the modes to stay as they are.
    fn watches(&self, constraints: &Constraints, forces: &Forces) -> Vec<Watch> {
        let (lcp, still) = (&self.lcp, self.island.still());
        let mut watches: Vec<Watch> =
            forces.kinks.iter().map(|&(kink, slack)| Watch(self.series(kink), slack)).collect();
        // These are zero at their event, which is a little past the limit.
        let past = |series: Series, by: f64| Watch(series.plus(&Series::new(&[by])), by / 8.0);
        for &(index, range) in
            constraints.ranges.iter().filter(|range| lcp.modes[range.0].is_held())
        {
            watches.push(past(self.series(range), 2.0 * OVERRUN * self.rows[index].touch));
        }
        for (index, row) in self.rows.iter().enumerate() {
            let (lambda, tolerance) = (self.lambda[index], self.tolerances[index]);
            let (limit, tolerance) = match (row.law, lcp.modes[index]) {
                (Law::Push, Mode::Held) => {
                    watches.push(past(lambda, tolerance));
                    continue;
                }
                // An open contact is left to prediction, which looks at its whole pair.
                (Law::Push, _) if row.contact.is_none() => {
                    watches.push(Watch(self.series(row.gap), SLACK * row.touch));
                    continue;
                }
                (Law::Equal | Law::Push, _) => continue,
                _ if !lcp.is_active(index) => continue,
                (_, Mode::Yielding(sign) | Mode::Slipping(sign)) => {
                    watches.push(Watch(self.speed(index).scaled(sign), still / 8.0));
                    continue;
                }
                (Law::Friction(mu), _) => {
                    (self.lambda[index - 1].scaled(mu), tolerance + mu * self.tolerances[index - 1])
                }
                (Law::Limited(most), _) => (Series::new(&[most]), tolerance),
            };
            watches
                .extend([1.0, -1.0].map(|sign| past(limit.plus(&lambda.scaled(sign)), tolerance)));
        }
        // A row that the others imply now may cease to be implied.
        for speed in lcp.redundant().map(|index| self.speed(index)) {
            watches.extend([1.0, -1.0].map(|sign| past(speed.scaled(sign), 1e3 * still)));
        }
        watches
    }

    /// By place, each free body's motion.
    fn motions(&self, space: &Space, stopped: bool) -> Vec<Motion> {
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
                motions[end].loads.push(Load { cause: row.cause, direction, size });
            }
        }
        motions
    }
}
