use std::ops::{Index, IndexMut};

use carom_base::{Angle, Rect, Vec2};

use super::NONE;
use super::rails::Rail;
use super::rows::{Motion, Node};
use crate::geometry::{Hull, RelativePath, Separation};
use crate::trajectory::Trajectory;
use crate::{Other, Side};

/// How a mover gets through the present step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// From impact to impact.
    Free,
    /// Along a path settled in advance, as in a crowd. Its impacts wait for the next step.
    Railed,
    /// At the velocity that code gave it.
    Driven,
    Asleep,
    /// Never. Walls and unused entries are fixed too.
    Fixed,
}

/// One convex part of a body, or a wall. Only a fixed body has several. What every step reads of every
/// mover comes first, so that it fills few lines of the cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Mover {
    pub mode: Mode,
    /// Whether it meets other bodies, and whether it meets the walls.
    pub collides: bool,
    pub walled: bool,
    pub sensor: bool,
    /// It was railed at the end of the last step.
    pub crowded: bool,
    /// Code has moved or changed it, so it may overlap something.
    pub fresh: bool,
    /// Code has changed its velocity, so its lasting contacts may be closing or parting.
    pub kicked: bool,
    /// One over its mass, or zero if contacts can't move it.
    pub inv_mass: f64,
    pub drag: f64,
    /// Its acceleration from gravity and code, and from attraction in this step.
    pub push: Vec2,
    pub attraction: Vec2,
    pub trajectory: Trajectory,
    pub hull: Hull,

    pub owner: Other,
    /// The bit of its group, and the bits of those it passes through.
    pub group: u64,
    pub ignored: u64,
    /// Counts its trajectories, so that a prediction made for an earlier one is known to be stale.
    pub version: u32,
    /// The latest search that reached it, and its node in the rows then.
    pub node: u32,
    pub mark: u64,
    pub bounce: f64,
    pub friction: f64,

    /// Whether it names its own bounce, and its own friction.
    pub names: [bool; 2],
    pub one_way: bool,
    pub turns: bool,
    /// The next part of the same body.
    pub next_part: u32,
    pub mass: f64,
    /// Holds only while it is railed.
    pub rail: Rail,

    /// This step's impacts, the sum of their 1 − e, and the time of the last.
    pub impacts: u32,
    pub loss: f64,
    pub last_impact: f64,
    /// Where it has stayed, and for how many seconds.
    pub anchor: Vec2,
    pub calm: f64,
}

impl Mover {
    /// A fixed part that meets nothing.
    pub fn inert(owner: Other) -> Self {
        Self {
            trajectory: Trajectory::default(),
            hull: Hull::default(),
            mode: Mode::Fixed,
            version: 0,
            owner,
            next_part: NONE,
            collides: false,
            walled: false,
            sensor: false,
            one_way: false,
            turns: false,
            group: 0,
            ignored: 0,
            mass: 0.0,
            inv_mass: 0.0,
            bounce: 0.0,
            friction: 0.0,
            names: [false; 2],
            drag: 0.0,
            push: Vec2::ZERO,
            attraction: Vec2::ZERO,
            rail: Rail::default(),
            crowded: false,
            fresh: false,
            kicked: false,
            impacts: 0,
            loss: 0.0,
            last_impact: f64::NEG_INFINITY,
            anchor: Vec2::ZERO,
            calm: 0.0,
            mark: 0,
            node: 0,
        }
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        matches!(self.mode, Mode::Free | Mode::Railed | Mode::Driven)
    }

    /// Whether contacts move it.
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.inv_mass > 0.0
    }

    #[inline]
    pub fn side(&self) -> Option<Side> {
        match self.owner {
            Other::Wall(side) => Some(side),
            Other::Body(_) => None,
        }
    }

    /// The ends of a part that is a segment.
    pub fn ends(&self) -> [Vec2; 2] {
        [self.trajectory.position - self.hull.slant, self.trajectory.position + self.hull.slant]
    }

    /// Its radius or its smaller half side, which its tolerances are shares of.
    #[inline]
    pub fn size(&self) -> f64 {
        self.hull.radius + self.hull.half.x.min(self.hull.half.y)
    }

    /// Whether the two take any notice of each other. `self` isn't fixed.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        if other.side().is_some() {
            return self.walled & other.collides;
        }
        let apart = (self.group & other.ignored) | (other.group & self.ignored) != 0;
        let matters = self.is_dynamic() | other.is_dynamic() | (self.sensor ^ other.sensor);
        self.collides & other.collides & !apart & matters & !(self.sensor & other.sensor)
    }

    /// Whether the two only notice each other, and pass through.
    #[inline]
    pub fn senses(&self, other: &Self) -> bool {
        (self.sensor | other.sensor) & other.side().is_none()
    }

    /// The bounce and the friction between `self`, which isn't fixed, and `other`.
    pub fn materials(&self, other: &Self) -> (f64, f64) {
        if other.is_dynamic() {
            return (self.bounce.min(other.bounce), self.friction.max(other.friction));
        }
        let [bounce, friction] = other.names.map(|named| if named { other } else { self });
        (bounce.bounce, friction.friction)
    }

    #[inline]
    pub fn gap(&self, other: &Self, time: f64) -> Separation {
        self.hull
            .plus(&other.hull)
            .separation(self.trajectory.position_at(time) - other.trajectory.position_at(time))
    }

    /// Its motion as `other` sees it, from `time` to `end`.
    #[inline]
    pub fn path(&self, other: &Self, time: f64, end: f64) -> RelativePath {
        RelativePath {
            position: self.trajectory.position_at(time) - other.trajectory.position_at(time),
            velocity: self.trajectory.velocity_at(time) - other.trajectory.velocity_at(time),
            acceleration: self.trajectory.acceleration - other.trajectory.acceleration,
            until: end - time,
        }
    }

    /// The box around everywhere it goes from `time` to `end`.
    #[inline]
    pub fn sweep(&self, time: f64, end: f64) -> Rect {
        let (from, to) = (self.trajectory.position_at(time), self.trajectory.position_at(end));
        // A parabola lies within the triangle of its ends and the meeting of their tangents.
        let corner = from + self.trajectory.velocity_at(time) * (0.5 * (end - time));
        Rect { min: from.min(to).min(corner), max: from.max(to).max(corner) }
            .grown(self.hull.reach())
    }

    /// Its true motion at `time`.
    #[inline]
    pub fn motion(&self, time: f64) -> Motion {
        if self.mode == Mode::Railed {
            return self.rail.kept;
        }
        let rim = if self.turns {
            self.trajectory.spin_at(time).to_radians() * self.hull.radius
        } else {
            0.0
        };
        Motion { velocity: self.trajectory.velocity_at(time), rim }
    }

    pub fn node(&self, time: f64) -> Node {
        let inv_rim_mass = if self.turns { 2.0 * self.inv_mass } else { 0.0 };
        Node { motion: self.motion(time), inv_mass: self.inv_mass, inv_rim_mass }
    }

    /// The trajectory from where it is at `time`, with this motion and this change of it each second.
    #[inline]
    pub fn trajectory_with(&self, time: f64, motion: Motion, change: Motion) -> Trajectory {
        let velocity = crate::limits::capped(motion.velocity);
        let mut trajectory =
            Trajectory { velocity, acceleration: change.velocity, ..self.trajectory.at(time) };
        if self.turns {
            trajectory.spin = Angle::radians(motion.rim / self.hull.radius);
            trajectory.spin_up = Angle::radians(change.rim / self.hull.radius);
        }
        trajectory
    }

    /// The steady acceleration that stands for all forces but contacts, over the next `seconds`.
    #[inline]
    pub fn pull(&self, velocity: Vec2, wind: Vec2, seconds: f64) -> Vec2 {
        crate::params::with_drag(self.push + self.attraction, self.drag, velocity - wind, seconds)
    }

    /// Where it touches `other`, given the normal from that to this.
    pub fn contact_point(&self, other: &Self, normal: Vec2, time: f64) -> Vec2 {
        let (here, there) = (self.trajectory.position_at(time), other.trajectory.position_at(time));
        if self.hull.is_disc() {
            return here - normal * self.hull.radius;
        }
        if other.hull.is_disc() {
            return there + normal * other.hull.radius;
        }
        let lean = |part: f64, half: f64| if part == 0.0 { 0.0 } else { half.copysign(part) };
        let corner =
            here - Vec2::new(lean(normal.x, self.hull.half.x), lean(normal.y, self.hull.half.y));
        let bounds = other.hull.bounds(there);
        if other.side().is_some() { corner } else { corner.max(bounds.min).min(bounds.max) }
    }
}

/// The movers by index. The first four are the walls.
#[derive(Clone, Debug)]
pub(super) struct Movers(pub Vec<Mover>);

impl Movers {
    pub fn bodies(&self) -> std::ops::Range<u32> {
        Side::ALL.len() as u32..self.0.len() as u32
    }
}

impl Index<u32> for Movers {
    type Output = Mover;
    #[inline]
    fn index(&self, index: u32) -> &Mover {
        &self.0[index as usize]
    }
}

impl IndexMut<u32> for Movers {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Mover {
        &mut self.0[index as usize]
    }
}
