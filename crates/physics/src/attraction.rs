//! Universal gravitation. Each body feels, for the whole step, the pull at the place it would coast to
//! by the middle of it. That is the leapfrog method: second order and symplectic, so orbits keep.
//!
//! A few bodies are summed pair by pair. More go through a Barnes–Hut tree, in n log n.

use std::ops::Range;

use carom_base::Vec2;

use crate::limits::ACCELERATION;
use crate::params::WorldParams;

/// Up to so many bodies, the sum is exact.
const FEW: usize = 128;
/// The most bodies in a leaf.
const LEAF: usize = 8;
/// A branch stands for its bodies from further away than its own reach over this.
const OPENING: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub at: Vec2,
    pub mass: f64,
    pub radius: f64,
    /// Whether it is pulled, as well as pulling.
    pub free: bool,
    /// The solver's number for it.
    pub index: u32,
}

/// Sources that lie together, in the order of a walk down the tree.
#[derive(Clone, Debug)]
struct Branch {
    center: Vec2,
    mass: f64,
    /// The rows of its second moment, Σ m · s sᵀ over the offsets s from its centre.
    moment: [Vec2; 2],
    /// The square of the distance within which it must be opened.
    near: f64,
    sources: Range<usize>,
    /// The next branch that isn't part of this one.
    skip: usize,
}

impl Branch {
    /// Its pull on a far point, up to the quadrupole term.
    fn field(&self, at: Vec2) -> Vec2 {
        let (way, [x, y]) = (self.center - at, self.moment);
        let (squared, turned) = (way.length_squared(), Vec2::new(x.dot(way), y.dot(way)));
        let along = self.mass + (7.5 * way.dot(turned) / squared - 1.5 * (x.x + y.y)) / squared;
        (way * along - turned * (3.0 / squared)) / (squared * squared.sqrt())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    sources: Vec<Source>,
    pulls: Vec<(u32, Vec2)>,
    branches: Vec<Branch>,
}

impl Tree {
    /// The number and the acceleration of each free source.
    pub fn pulls(
        &mut self,
        sources: impl Iterator<Item = Source>,
        params: &WorldParams,
    ) -> &[(u32, Vec2)] {
        self.sources.clear();
        self.branches.clear();
        self.pulls.clear();
        self.sources.extend(sources);
        self.sum(params.attraction);
        &self.pulls
    }

    /// Finds the pulls between its sources, for this G.
    fn sum(&mut self, g: f64) {
        let count = self.sources.len();
        self.grow(0..count, if count <= FEW { FEW } else { LEAF });

        let (mut force, limit) = (Vec2::ZERO, Vec2::splat(ACCELERATION));
        for source in self.sources.iter().filter(|source| source.free) {
            let pull = (self.field(source) * g).max(-limit).min(limit);
            self.pulls.push((source.index, pull));
            force += pull * source.mass;
        }
        // The tree's errors don't cancel pair by pair. Among free bodies, taking out their sum keeps momentum.
        if self.pulls.len() == count {
            let excess = force / self.branches[0].mass;
            self.pulls.iter_mut().for_each(|(_, pull)| *pull -= excess);
        }
    }

    fn grow(&mut self, range: Range<usize>, leaf: usize) {
        let sources = &mut self.sources[range.clone()];
        let mass: f64 = sources.iter().map(|source| source.mass).sum();
        let center =
            sources.iter().fold(Vec2::ZERO, |sum, source| sum + source.at * (source.mass / mass));
        let spread =
            sources.iter().fold(Vec2::ZERO, |most, source| most.max((source.at - center).abs()));
        let reach = sources
            .iter()
            .map(|source| (source.at - center).length() + source.radius)
            .fold(0.0, f64::max);
        let (place, near) = (self.branches.len(), (reach / OPENING) * (reach / OPENING));
        let moment = [0, 1].map(|axis| {
            let part =
                |source: &Source| (source.at - center) * ((source.at - center)[axis] * source.mass);
            sources.iter().map(part).fold(Vec2::ZERO, |sum, part| sum + part)
        });
        self.branches.push(Branch { center, mass, moment, near, sources: range.clone(), skip: 0 });
        if sources.len() > leaf {
            // A whole sort, since a partial one leaves an order that depends on the library's version.
            let axis = usize::from(spread.y > spread.x);
            crate::sort::sort(sources, |a, b| {
                a.at[axis].total_cmp(&b.at[axis]).then(a.index.cmp(&b.index))
            });
            let middle = range.start + range.len() / 2;
            self.grow(range.start..middle, leaf);
            self.grow(middle..range.end, leaf);
        }
        self.branches[place].skip = self.branches.len();
    }

    /// The acceleration of a source, for G = 1.
    fn field(&self, at: &Source) -> Vec2 {
        // Between bodies that overlap, the pull falls to zero at their centres, as inside a planet.
        let pull = |to: Vec2, mass: f64, touching: f64| {
            let squared = (to - at.at).length_squared().max(touching * touching);
            (to - at.at) * (mass / (squared * squared.sqrt()))
        };
        let (mut place, mut sum) = (0, Vec2::ZERO);
        while let Some(branch) = self.branches.get(place) {
            if (branch.center - at.at).length_squared() > branch.near {
                sum += branch.field(at.at);
                place = branch.skip;
                continue;
            }
            if branch.skip == place + 1 {
                for source in &self.sources[branch.sources.clone()] {
                    sum += pull(source.at, source.mass, source.radius + at.radius);
                }
            }
            place += 1;
        }
        sum
    }
}
