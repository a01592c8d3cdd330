//! Fixed and driven bodies that code sends to a new place or angle in the course of a step.
//!
//! The step is cut into substeps, so short that no swept outline advances by more than a share of the smallest body
//! in the world. In each, a swept body is given to the solver at its pose for that time, with the velocity
//! and spin of its way. After the last it is exactly at its target, with its own velocity and spin again.

use carom_base::{Angle, Vec2, gates};

use crate::BodyId;
use crate::body_def::{BodyDef, BodyType};
use crate::sort::sort;
use crate::state::State;
use crate::trajectory::Trajectory;

/// The furthest that an outline goes in a substep, as a share of the smallest body's radius or half side. An
/// overlap of that much is eased in one.
const STRIDE: f64 = 0.2;
const MOST_SUBSTEPS: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Position(Vec2),
    Angle(Angle),
}

impl Target {
    pub fn apply(self, trajectory: &mut Trajectory) {
        match self {
            Self::Position(position) => trajectory.position = position,
            Self::Angle(angle) => trajectory.angle = angle,
        }
    }
}

/// Where code has sent bodies in the next step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Targets {
    all: Vec<(BodyId, Target)>,
}

impl Targets {
    pub fn add(&mut self, id: BodyId, target: Target) {
        gates::SWEEPS.open();
        self.all.push((id, target));
    }

    /// Where a body has last been sent.
    pub fn position(&self, id: BodyId) -> Option<Vec2> {
        self.all.iter().rev().find_map(|target| match *target {
            (body, Target::Position(position)) if body == id => Some(position),
            _ => None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

struct Sweep {
    row: usize,
    /// Its way through the step, and how it is left.
    way: Trajectory,
    end: Trajectory,
}

/// Takes the step, or the part of it from `begin` to `state.now`, with the bodies that have targets.
pub(crate) fn advance(state: &mut State, begin: f64) {
    gates::SWEEPS.assert_open();
    let end = std::mem::replace(&mut state.now, begin);
    let sweeps = plan(state, state.span.end);
    let wanted = substeps(state, &sweeps, end - begin);
    state.approximated += if wanted > MOST_SUBSTEPS { sweeps.len() } else { 0 };
    let count = wanted.clamp(1.0, MOST_SUBSTEPS) as u32;
    for done in 1..=count {
        let from = state.now;
        for sweep in &sweeps {
            state.store.records[sweep.row].def.swept = true;
            state.place(sweep.row, sweep.way.at(from));
        }
        state.now = if done == count {
            end
        } else {
            begin + (end - begin) * f64::from(done) / f64::from(count)
        };
        state.solve(from);
    }
    for sweep in &sweeps {
        state.store.records[sweep.row].def.swept = false;
        let Trajectory { velocity, spin, .. } = sweep.end;
        let part_way = Trajectory { velocity, spin, ..sweep.way.at(end) };
        state.place(sweep.row, if end < state.span.end { part_way } else { sweep.end });
    }
    if end == state.span.end {
        state.targets.all.clear();
    }
    // To stop may have stopped a load too.
    state.take_output();
}

/// One sweep for each body that has targets, of which the latest count.
fn plan(state: &mut State, end: f64) -> Vec<Sweep> {
    let mut order: Vec<(BodyId, usize)> =
        state.targets.all.iter().map(|target| target.0).zip(0..).collect();
    sort(&mut order, Ord::cmp);
    let sweep = |targets: &[(BodyId, usize)]| {
        let row = state.store.row(targets[0].0)?;
        let (from, rate) = (state.motion(row), (end - state.now).recip());
        let mut to = state.store.trajectories[row].at(end);
        (to.velocity, to.spin) = (from.velocity, from.spin);
        targets.iter().for_each(|&(_, place)| state.targets.all[place].1.apply(&mut to));
        to.position =
            state.params.room(&state.store.records[row].def, to.angle).contain(to.position);
        let velocity = crate::limits::capped((to.position - from.position) * rate);
        Some(Sweep {
            row,
            way: Trajectory { velocity, spin: (to.angle - from.angle) * rate, ..from },
            end: to,
        })
    };
    order.chunk_by(|a, b| a.0 == b.0).filter_map(sweep).collect()
}

fn substeps(state: &State, sweeps: &[Sweep], seconds: f64) -> f64 {
    let is_solid = |def: &&BodyDef| def.is_solid() && !def.paused;
    let speed = |sweep: &Sweep| {
        let def = Some(&state.store.records[sweep.row].def).filter(is_solid)?;
        Some(
            sweep.way.velocity.length()
                + sweep.way.spin.to_radians().abs() * def.shape.half_size().length(),
        )
    };
    let defs =
        state.store.records.iter().filter(|record| record.id.is_some()).map(|record| &record.def);
    let sizes = defs
        .filter(is_solid)
        .filter(|def| def.body_type == BodyType::Dynamic)
        .map(|def| def.shape.half_size());
    let smallest = sizes.map(|half| half.x.min(half.y)).fold(f64::INFINITY, f64::min);
    (sweeps.iter().filter_map(speed).fold(0.0, f64::max) * seconds / (STRIDE * smallest)).ceil()
}
