//! The exact solver. It moves the bodies that meet each other, or that feel friction, drag or attraction.
//!
//! A step first settles the forces in lasting contacts (`islands`, `support`), which leaves every body
//! on a parabola. It then goes from impact to impact along those (`events`, `impact`). `handover` says
//! when an impact becomes a lasting contact, and back. A crowd is solved four contacts at a time (`lanes`)
//! and puts its impacts off (`rails`), and what has
//! stopped is left alone (`sleep`).

mod admit;
mod cluster;
mod events;
mod handover;
mod impact;
mod islands;
mod lanes;
mod links;
mod locality;
mod mover;
mod predict;
mod rails;
mod rows;
mod sleep;
mod support;

use std::collections::BinaryHeap;

use carom_base::{Rect, Vec2};

use self::cluster::Cluster;
use self::lanes::Lanes;
use self::links::{Link, Links};
use self::mover::{Mode, Mover, Movers};
use self::predict::Event;
use self::rows::{Motion, Rows};
use crate::attraction::{Source, Tree};
use crate::geometry::{Grid, Pairs};
use crate::params::WorldParams;
use crate::solver::StepOutput;
use crate::trajectory::Trajectory;
use crate::{BodyId, Contact, Other, Parting, Side, limits};

/// No mover, or no link.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Exact {
    pub output: StepOutput,
    params: WorldParams,
    movers: Movers,
    unused: Vec<u32>,
    /// The first part of each fixed shape that has an inside, and the box around it, in order.
    solids: Vec<(u32, Rect)>,
    /// Each mover's box holds all of its way to the end of the step.
    grid: Grid,
    links: Links,

    /// The moment being worked on, the step's end and its length, on the world's short clock.
    now: f64,
    end: f64,
    dt: f64,
    queue: BinaryHeap<Event>,
    /// The work left in this step, for movers that have used up their own.
    budget: usize,
    /// Whether any mover is fresh, whether any has been railed in this step, and those that have counted
    /// impacts in it. These spare a step some passes over all the movers.
    fresh: bool,
    railed: bool,
    struck: Vec<u32>,
    /// Counts towards the next renumbering.
    steps: u32,

    // Working space, kept for its memory.
    cluster: Cluster,
    rows: Rows,
    lanes: Lanes,
    pairs: Pairs,
    found: Vec<u32>,
    strikes: Vec<u32>,
    means: Vec<Motion>,
    tree: Tree,
}

impl Exact {
    pub fn new(params: WorldParams) -> Self {
        let movers = Movers(Side::ALL.map(|side| Mover::inert(Other::Wall(side))).into());
        let (output, unused, solids, grid, links, queue) = Default::default();
        let (cluster, rows, found, strikes, means, tree) = Default::default();
        let (now, end, dt, budget, fresh, railed, struck, steps, lanes, pairs) = Default::default();
        let mut solver = Self {
            output,
            params,
            movers,
            unused,
            solids,
            grid,
            links,
            now,
            end,
            dt,
            queue,
            budget,
            fresh,
            railed,
            struck,
            steps,
            cluster,
            rows,
            lanes,
            pairs,
            found,
            strikes,
            means,
            tree,
        };
        solver.set_params(params);
        solver
    }

    /// Moves everything from `begin` to `end`.
    pub fn step(&mut self, begin: f64, end: f64) {
        (self.now, self.end, self.dt) = (begin, end, end - begin);
        if self.dt > 0.0 && self.movers.0.iter().any(Mover::is_awake) {
            self.attract();
            self.plan();
            self.follow_events();
            self.now = end;
            if std::mem::take(&mut self.railed) {
                self.leave_rails();
            }
            self.leave_sensors();
        }
        self.now = end;
    }

    fn attract(&mut self) {
        let Self { tree, movers, now, dt, .. } = self;
        if self.params.attraction == 0.0 {
            return;
        }
        let sources = movers.bodies().filter(|&index| movers[index].mass > 0.0).map(|index| {
            let mover @ Mover { trajectory, mass, .. } = &movers[index];
            let at = trajectory.position_at(*now) + trajectory.velocity_at(*now) * (*dt / 2.0);
            let radius = mover.size().max(limits::SMALLEST);
            Source { at, mass: *mass, radius, free: mover.is_dynamic(), index }
        });
        for &(index, pull) in tree.pulls(sources, self.params.attraction) {
            movers[index].attraction = pull;
        }
    }

    pub fn set_clock_back(&mut self, back: f64) {
        self.movers.0.iter_mut().for_each(|mover| mover.trajectory.start -= back);
        self.now -= back;
    }

    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, part: u32) -> impl Iterator<Item = (Other, Vec2)> {
        // A fixed body has no chain of its own.
        let (owner, fixed) = (self.movers[part].owner, self.movers[part].mode == Mode::Fixed);
        let searched = if fixed { self.links.indices() } else { 0..0 };
        let links = self.links.of(part).chain(searched).filter_map(|link| self.links.get(link));
        links.filter(|link| link.touching).filter_map(move |link| {
            let [a, b] = [link.a, link.b].map(|mover| self.movers[mover].owner);
            let normal = if link.sensing { Vec2::ZERO } else { link.gap.normal };
            (a == owner).then_some((b, normal)).or((b == owner).then_some((a, -normal)))
        })
    }

    pub fn is_asleep(&self, part: u32) -> bool {
        self.movers[part].mode == Mode::Asleep
    }

    fn launch(&mut self, index: u32, trajectory: Trajectory) {
        let mover = &mut self.movers[index];
        (mover.trajectory, mover.version) = (trajectory, mover.version.wrapping_add(1));
        if let Other::Body(id) = mover.owner {
            self.output.trajectories.push((id.slot(), trajectory));
        }
    }

    /// Joins two movers as they stand now, with nothing reported yet.
    fn link(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = if self.movers[b].is_dynamic() && !self.movers[a].is_dynamic() {
            (b, a)
        } else {
            (a, b)
        };
        let (first, second) = (&self.movers[a], &self.movers[b]);
        let mut link = Link::default();
        (link.a, link.b, link.gap) = (a, b, first.gap(second, self.now));
        (link.bounce, link.friction) = first.materials(second);
        link.sensing = first.senses(second);
        self.links.insert(link, second.mode == Mode::Fixed)
    }

    fn unlink(&mut self, link: u32) {
        self.part(link);
        self.links.remove(link);
    }

    /// Reports the end of a contact, if its beginning was.
    fn part(&mut self, link: u32) {
        if std::mem::take(&mut self.links[link].touching) {
            let (a, b, _) = self.names(link);
            self.output.partings.push(Parting { a, b });
        }
    }

    /// Reports an impact. One that lasts is reported only as it begins.
    fn report(&mut self, index: u32, impulse: f64, lasting: bool) {
        let (link, (a, b, sign)) = (self.links[index], self.names(index));
        if !(lasting && link.touching) {
            let mut point =
                self.movers[link.a].contact_point(&self.movers[link.b], link.gap.normal, self.now);
            if let Other::Wall(side) = b {
                let area = self.params.area;
                point[side.axis()] =
                    if side.sign() < 0.0 { area.min } else { area.max }[side.axis()];
            }
            let (time, normal) = (self.now, link.gap.normal * sign);
            self.output.contacts.push(Contact { time, a, b, point, normal, impulse, lasting });
        }
        self.links[index].touching |= lasting;
    }

    /// A link's two as they are reported, and the sign that turns its normal from the first to the second.
    fn names(&self, link: u32) -> (BodyId, Other, f64) {
        let (first, second) = (&self.movers[self.links[link].a], &self.movers[self.links[link].b]);
        match (first.owner, second.owner) {
            (Other::Body(a), Other::Body(b)) if second.is_dynamic() && b < a => {
                (b, Other::Body(a), 1.0)
            }
            (Other::Body(a), b) => (a, b, -1.0),
            (Other::Wall(_), _) => unreachable!("a link's first mover is never fixed"),
        }
    }
}
