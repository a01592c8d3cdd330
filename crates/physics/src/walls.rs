use std::fmt;

use carom_base::{Rect, Vec2, gates};

/// A side of the world's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    #[inline]
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    /// The sign of a motion towards this side.
    #[inline]
    pub(crate) fn sign(self) -> f64 {
        [-1.0, 1.0][self as usize % 2]
    }

    /// The direction out of the area.
    #[inline]
    pub fn outward(self) -> Vec2 {
        let mut outward = Vec2::ZERO;
        outward[self.axis()] = self.sign();
        outward
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["left", "right", "top", "bottom"][*self as usize])
    }
}

/// What happens to a body at a side of the area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wall {
    /// It bounces.
    #[default]
    Bounce,
    /// When its centre leaves, it enters at the opposite side.
    Wrap,
    /// It flies on.
    None,
}

/// The four walls. One [`Wall`] converts into four alike.
///
/// ```
/// # use carom_physics::{Side, Wall, Walls};
/// let floor_only = Walls::all(Wall::None).with(Side::Bottom, Wall::Bounce);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walls([Wall; 4]);

impl Walls {
    /// The same on every side.
    pub const fn all(wall: Wall) -> Self {
        Self([wall; 4])
    }

    /// These walls, with one side changed.
    pub const fn with(mut self, side: Side, wall: Wall) -> Self {
        self.0[side as usize] = wall;
        self
    }

    /// The wall on this side.
    #[inline]
    pub const fn get(self, side: Side) -> Wall {
        self.0[side as usize]
    }
}

impl From<Wall> for Walls {
    fn from(wall: Wall) -> Self {
        Self::all(wall)
    }
}

/// Where the walls let one body's centre be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub walls: Walls,
    /// By side. An open side has the area's edge, where a body enters that wraps opposite it.
    edges: [f64; 4],
}

impl Room {
    #[inline]
    pub fn new(area: Rect, walls: Walls, reach: Rect) -> Self {
        let mut edges = [area.min.x, area.max.x, area.min.y, area.max.y];
        for side in Side::ALL {
            if walls.get(side) == Wall::Bounce {
                edges[side as usize] -= [reach.min, reach.max][side as usize % 2][side.axis()];
            }
        }
        Self { walls, edges }
    }

    #[inline]
    pub fn edge(&self, side: Side) -> f64 {
        self.edges[side as usize]
    }

    /// How far a centre at `position` is from the edge; negative beyond it.
    #[inline]
    pub fn gap(&self, side: Side, position: Vec2) -> f64 {
        (self.edge(side) - position[side.axis()]) * side.sign()
    }

    /// How far the centre can travel along the axis; negative if the body doesn't fit.
    #[inline]
    pub fn play(&self, axis: usize) -> f64 {
        let (low, high) = (Side::ALL[2 * axis], Side::ALL[2 * axis + 1]);
        let open = self.walls.get(low) == Wall::None || self.walls.get(high) == Wall::None;
        if open { f64::INFINITY } else { self.edge(high) - self.edge(low) }
    }

    /// The nearest place that the walls allow. A body too large for them is centred.
    #[inline]
    pub fn contain(&self, mut position: Vec2) -> Vec2 {
        for side in Side::ALL {
            let (axis, beyond) = (side.axis(), -self.gap(side, position));
            let (edge, entry) = (self.edge(side), self.edge(side.opposite()));
            match self.walls.get(side) {
                _ if self.play(axis) <= 0.0 => position[axis] = (edge + entry) / 2.0,
                Wall::Bounce if beyond > 0.0 => position[axis] = edge,
                Wall::Wrap if beyond > 0.0 => {
                    gates::WRAPPING_WALLS.assert_open();
                    let laps = (beyond / self.play(axis)).floor();
                    let beyond = if laps > 0.0 { beyond - laps * self.play(axis) } else { beyond };
                    position[axis] = entry + side.sign() * beyond;
                }
                _ => {}
            }
        }
        position
    }
}
