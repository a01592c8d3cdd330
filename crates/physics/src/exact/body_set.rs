//! The solver's bodies by index, in two columns: what every step reads, and what only some do.
//!
//! The first four are the walls, by [`Side`]. A static line or polygon is a chain of parts, one for each
//! edge; any other body is one part. An index that is free holds an inert part. A trajectory changes within
//! a step only through [`BodySet::launch`], which tells the world and outdates the body's events.

use std::ops::{Index, IndexMut, Range};

use carom_base::{Rect, Vec2, gates};

use super::NONE;
use super::body::{Mode, SolverBody};
use super::deferred::Deferral;
use super::handover::ImpactTally;
use super::pair::Pair;
use super::sleep::SleepTimer;
use crate::material::Material;
use crate::params::WorldParams;
use crate::solver::StepOutput;
use crate::store::put;
use crate::trajectory::Trajectory;
use crate::{BodyId, Other, Side, Wall, shape};

/// What is read about a body only when it meets something.
#[derive(Clone, Debug)]
pub(super) struct BodyExtra {
    pub material: Material,
    pub tally: ImpactTally,
    /// A static body has one too, with which it attracts. Its parts share that.
    pub mass: f64,
    pub deferral: Deferral,
    pub sleep: SleepTimer,
    /// The next part of the same body.
    pub next_part: u32,
}

impl Default for BodyExtra {
    fn default() -> Self {
        Self {
            material: Material::default(),
            tally: ImpactTally::default(),
            mass: 0.0,
            deferral: Deferral::default(),
            sleep: SleepTimer::default(),
            next_part: NONE,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct BodySet {
    hot: Vec<SolverBody>,
    cold: Vec<BodyExtra>,
    free: Vec<u32>,
    /// The first part of each chain that has an inside, and the box around it, in order of index.
    solids: Vec<(u32, Rect)>,
    /// Whether any body is [placed](super::body::Dirty::placed), and those with impacts in their tallies.
    /// These spare a step two passes over all the bodies.
    any_placed: bool,
    tallied: Vec<u32>,
}

impl BodySet {
    pub fn new(params: &WorldParams) -> Self {
        let mut bodies = Self {
            hot: Side::ALL.map(|side| SolverBody::inert(Other::Wall(side))).into(),
            cold: vec![BodyExtra::default(); Side::ALL.len()],
            free: Vec::new(),
            solids: Vec::new(),
            any_placed: false,
            tallied: Vec::new(),
        };
        bodies.set_walls(params);
        bodies
    }

    pub fn set_walls(&mut self, params: &WorldParams) {
        for side in Side::ALL {
            let (wall, area) = (&mut self[side as u32], params.area);
            wall.trajectory.position = if side.sign() < 0.0 { area.min } else { area.max };
            wall.hull.wall = -side.outward();
            wall.filter.bodies = params.walls.get(side) == Wall::Bounce;
        }
    }

    /// The number of indices, walls and free ones included.
    pub fn len(&self) -> usize {
        self.hot.len()
    }

    /// Every index but the walls'.
    pub fn indices(&self) -> Range<u32> {
        Side::ALL.len() as u32..self.hot.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &SolverBody> {
        self.hot.iter()
    }

    #[inline]
    pub fn extra(&self, index: u32) -> &BodyExtra {
        &self.cold[index as usize]
    }

    #[inline]
    pub fn extra_mut(&mut self, index: u32) -> &mut BodyExtra {
        &mut self.cold[index as usize]
    }

    #[inline]
    pub fn pair(&self, a: u32, b: u32) -> Pair<'_> {
        Pair { a: &self[a], b: &self[b] }
    }

    /// Two indices in a pair's order: a dynamic body before any other.
    #[inline]
    pub fn ordered(&self, a: u32, b: u32) -> (u32, u32) {
        if self[b].is_dynamic() && !self[a].is_dynamic() { (b, a) } else { (a, b) }
    }

    /// Makes a chain of so many inert parts, and gives the first.
    pub fn allocate(&mut self, id: BodyId, parts: usize) -> u32 {
        (0..parts).fold(NONE, |next_part, _| {
            let index = self.free.pop().unwrap_or(self.hot.len() as u32);
            put(&mut self.hot, index as usize, SolverBody::inert(Other::Body(id)));
            put(&mut self.cold, index as usize, BodyExtra { next_part, ..BodyExtra::default() });
            index
        })
    }

    pub fn release(&mut self, first: u32) {
        self.set_solid(first, None);
        let mut index = first;
        while index != NONE {
            self.free.push(index);
            self[index] = SolverBody::inert(self[index].owner);
            index = std::mem::take(self.extra_mut(index)).next_part;
        }
    }

    /// The indices of a body's parts.
    pub fn parts(&self, first: u32) -> impl Iterator<Item = u32> {
        let next = |&part: &u32| Some(self.extra(part).next_part).filter(|&next| next != NONE);
        std::iter::successors(Some(first), next)
    }

    /// Exchanges two bodies that are not chained, and that nothing else refers to.
    pub fn swap(&mut self, a: u32, b: u32) {
        self.hot.swap(a as usize, b as usize);
        self.cold.swap(a as usize, b as usize);
    }

    /// Starts a body on a new trajectory.
    #[inline]
    pub fn launch(&mut self, index: u32, trajectory: Trajectory, output: &mut StepOutput) {
        let body = &mut self[index];
        (body.trajectory, body.version) = (trajectory, body.version.wrapping_add(1));
        if let Other::Body(id) = body.owner {
            output.trajectories.push((id.slot(), trajectory));
        }
    }

    pub fn set_clock_back(&mut self, back: f64) {
        self.hot.iter_mut().for_each(|body| body.trajectory.start -= back);
    }

    pub fn mark_placed(&mut self, index: u32) {
        (self[index].dirty.placed, self.any_placed) = (true, true);
    }

    /// The indices that may have been marked as placed since this was last called.
    pub fn take_placed(&mut self) -> Range<u32> {
        if std::mem::take(&mut self.any_placed) { self.indices() } else { 0..0 }
    }

    /// A body's tally, to count an impact in.
    pub fn tally(&mut self, index: u32) -> &mut ImpactTally {
        self.tallied.push(index);
        &mut self.extra_mut(index).tally
    }

    pub fn reset_tallies(&mut self) {
        for index in self.tallied.drain(..) {
            self.cold[index as usize].tally = ImpactTally::default();
        }
    }

    /// Says that a chain has an inside within these bounds, or that it has none.
    pub fn set_solid(&mut self, first: u32, bounds: Option<Rect>) {
        let place = self.solids.partition_point(|solid| solid.0 < first);
        if self.solids.get(place).is_some_and(|solid| solid.0 == first) {
            self.solids.remove(place);
        }
        if let Some(bounds) = bounds {
            self.solids.insert(place, (first, bounds));
        }
    }

    /// The solid that holds a body's centre, which is `at`, if one that it meets does.
    pub fn solid_around(&self, body: &SolverBody, at: Vec2) -> Option<u32> {
        let holds = |&&(first, bounds): &&(u32, Rect)| {
            gates::FIXED.assert_open();
            bounds.contains(at)
                && Pair { a: body, b: &self[first] }.meets()
                && !body.filter.is_sensor()
                && body.owner != self[first].owner
                && shape::encloses(self.parts(first).map(|part| self[part].ends()), at)
        };
        self.solids.iter().find(holds).map(|solid| solid.0)
    }

    /// Checks what holds between steps.
    pub fn validate(&self) {
        for body in &self.hot {
            assert!(body.mode != Mode::Deferred, "{body:?} is still deferred");
            assert_eq!(body.is_dynamic(), matches!(body.mode, Mode::Dynamic | Mode::Asleep));
            let Trajectory { position, velocity, acceleration, .. } = body.trajectory;
            assert!((position + velocity + acceleration).is_finite(), "{body:?} isn't finite");
            assert!(body.mode != Mode::Asleep || velocity == Vec2::ZERO, "{body:?} sleepwalks");
        }
        assert!(self.free.iter().all(|&index| !self[index].filter.bodies));
        assert!(self.solids.is_sorted_by_key(|solid| solid.0));
    }
}

impl Index<u32> for BodySet {
    type Output = SolverBody;
    #[inline]
    fn index(&self, index: u32) -> &SolverBody {
        &self.hot[index as usize]
    }
}

impl IndexMut<u32> for BodySet {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut SolverBody {
        &mut self.hot[index as usize]
    }
}
