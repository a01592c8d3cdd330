use carom_base::{Rect, Vec2, gates};

/// A convex shape around the origin: an upright box, swept along a segment, swept by a disc.
///
/// The sum of two hulls is a hull too, and two shapes touch when the offset between them lies on its
/// outline. So every pair of shapes comes down to a point and one hull.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hull {
    /// Half the box.
    pub half: Vec2,
    /// Half the segment.
    pub slant: Vec2,
    pub radius: f64,
    /// Unless it is zero, the hull also holds everything behind its face with this normal.
    pub wall: Vec2,
}

/// How far a point is outside a hull (negative inside), and the way out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Separation {
    pub distance: f64,
    pub normal: Vec2,
}

impl Hull {
    pub fn disc(radius: f64) -> Self {
        Self { radius, ..Self::default() }
    }

    pub fn block(half: Vec2) -> Self {
        Self { half, ..Self::default() }
    }

    /// The hull of a pair. `self` is a disc or a block.
    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        Self { half: self.half + other.half, radius: self.radius + other.radius, ..*other }
    }

    /// Whether another, which lies at this offset, touches it. Neither is a wall.
    pub fn touches(&self, other: &Self, offset: Vec2) -> bool {
        match [self.slant, other.slant] {
            [Vec2::ZERO, _] => self.plus(other).separation(offset).distance <= 0.0,
            [_, Vec2::ZERO] => other.touches(self, -offset),
            // Two segments cross where s·a = offset + t·b, with s and t within ±1.
            [a, b] => offset.cross(a).abs().max(offset.cross(b).abs()) < a.cross(b).abs(),
        }
    }

    #[inline]
    pub fn is_disc(&self) -> bool {
        (self.half.x == 0.0) & (self.slant == Vec2::ZERO) & (self.wall == Vec2::ZERO)
    }

    /// How far it reaches along each axis.
    #[inline]
    pub fn reach(&self) -> Vec2 {
        self.half + self.slant.abs() + Vec2::splat(self.radius)
    }

    #[inline]
    pub fn bounds(&self, at: Vec2) -> Rect {
        Rect { min: at, max: at }.grown(self.reach())
    }

    /// How far it reaches along a direction, before the disc rounds it.
    #[inline]
    pub fn extent(&self, direction: Vec2) -> f64 {
        direction.abs().dot(self.half) + direction.dot(self.slant).abs()
    }

    /// How far a point is beyond all of it, in a direction.
    #[inline]
    pub fn distance_along(&self, direction: Vec2, point: Vec2) -> f64 {
        point.dot(direction) - self.extent(direction) - self.radius
    }

    /// How far a point with this normal is from the nearer end of its face; negative if it is off a corner.
    pub fn face_margin(&self, point: Vec2, normal: Vec2) -> f64 {
        let margin = |axis: Vec2| self.extent(axis) - point.dot(axis).abs();
        if self.radius == 0.0 {
            self.sharp_margin(point, normal, 0.0)
        } else if self.half.x > 0.0 {
            self.axes().map(margin).fold(f64::NEG_INFINITY, f64::max)
        } else {
            margin(self.slant.unit())
        }
    }

    /// The same with sharp corners, and with every face moved out by `grown`.
    #[inline]
    pub fn sharp_margin(&self, point: Vec2, normal: Vec2, grown: f64) -> f64 {
        let across = self.axes().filter(|axis| axis.cross(normal).abs() > 1e-9);
        across
            .map(|axis| self.extent(axis) + grown - point.dot(axis).abs())
            .fold(f64::INFINITY, f64::min)
    }

    /// The directions that its flat faces look in, one for each opposite pair.
    pub fn axes(&self) -> impl Iterator<Item = Vec2> + Clone {
        let slanted = self.slant != Vec2::ZERO;
        let across = if slanted { self.slant.perpendicular().unit() } else { Vec2::ZERO };
        let all = [Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0), across];
        (2 * usize::from(self.half.x == 0.0)..2 + usize::from(slanted)).map(move |n| all[n])
    }

    /// The centres of its rounded corners. A rounded hull has a box or a segment, never both.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        let (first, second) = (self.half + self.slant, Vec2::new(self.half.x, -self.half.y));
        [first, -first, second, -second].into_iter().take(if self.half.x > 0.0 { 4 } else { 2 })
    }

    /// The gap to a point. Off a sharp corner it is the gap to the further face, a little too small.
    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        if self.is_disc() {
            self.separation_from_corner(Vec2::ZERO, point)
        } else {
            self.separation_from_faces(point)
        }
    }

    fn separation_from_faces(&self, point: Vec2) -> Separation {
        let face = |normal| Separation { distance: self.distance_along(normal, point), normal };
        if self.wall != Vec2::ZERO {
            return face(self.wall);
        }
        if self.radius > 0.0 {
            gates::CIRCLES.assert_open();
            let along = point.dot(self.slant) / self.slant.length_squared().max(f64::MIN_POSITIVE);
            if along.abs() > 1.0 {
                return self.separation_from_corner(self.slant * along.signum(), point);
            }
            if self.half.x > 0.0 && point.x.abs() > self.half.x && point.y.abs() > self.half.y {
                return self.separation_from_corner(point.max(-self.half).min(self.half), point);
            }
        }
        let facing = self.axes().map(|axis| face(if axis.dot(point) > 0.0 { axis } else { -axis }));
        facing.reduce(|a, b| if b.distance > a.distance { b } else { a }).unwrap_or_default()
    }

    /// The gap around a rounded corner. From its very centre, any way out will do.
    #[inline]
    fn separation_from_corner(&self, corner: Vec2, point: Vec2) -> Separation {
        let (offset, distance) = (point - corner, (point - corner).length());
        let normal = if distance > 1e-100 { offset / distance } else { Vec2::new(-1.0, 0.0) };
        Separation { distance: distance - self.radius, normal }
    }
}
