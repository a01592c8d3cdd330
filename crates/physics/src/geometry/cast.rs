//! One hull that moves straight at another, which stands still.

use carom_base::Vec2;

use super::{Hull, RelativePath, TimeOfImpact};

/// A side that leans from a direction's perpendicular by less than this, in radians, lies flat against it.
const FLAT: f64 = 1e-9;

impl Hull {
    /// When it first enters another, as it moves by `way` from this offset in a time of 1, if it gets deeper than
    /// `skin`. The normal points out of the other. Neither is a wall.
    #[inline]
    pub fn cast(&self, other: &Self, offset: Vec2, way: Vec2, skin: f64) -> Option<TimeOfImpact> {
        if self.slant == Vec2::ZERO {
            let path = RelativePath {
                position: offset,
                velocity: way,
                acceleration: Vec2::ZERO,
                until: 1.0,
            };
            return self.plus(other).time_of_impact(&path, 0.0, skin);
        }
        self.cast_segment(other, offset, way, skin)
    }

    fn cast_segment(
        &self,
        other: &Self,
        offset: Vec2,
        way: Vec2,
        skin: f64,
    ) -> Option<TimeOfImpact> {
        let reversed = |it: TimeOfImpact| TimeOfImpact { normal: -it.normal, ..it };
        if other.slant == Vec2::ZERO {
            return other.cast(self, -offset, -way, skin).map(reversed);
        }
        // Two segments first meet at an end of one.
        let point = Self::disc(4.0 * skin);
        let ends = [1.0, -1.0].into_iter().flat_map(|sign: f64| {
            let own = point.cast(other, offset + self.slant * sign, way, skin);
            [own, point.cast(self, other.slant * sign - offset, -way, skin).map(reversed)]
        });
        ends.flatten().min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// Whether it is deeper than `skin` in another, from this offset. Two segments have no depth.
    pub fn is_within(&self, other: &Self, offset: Vec2, skin: f64) -> bool {
        match [self.slant, other.slant] {
            [Vec2::ZERO, _] => self.plus(other).separation(offset).distance < -skin,
            [_, Vec2::ZERO] => other.is_within(self, -offset, skin),
            _ => false,
        }
    }

    /// The middle of where it touches another, with each at its place and the normal out of that one.
    pub fn touch_point(&self, here: Vec2, other: &Self, there: Vec2, normal: Vec2) -> Vec2 {
        let tangent = normal.perpendicular();
        let (own, own_half) = self.face(-normal);
        let (middle, half) = other.face(normal);
        let shift = (here + own - there - middle).dot(tangent);
        let (low, high) = ((shift - own_half).max(-half), (shift + own_half).min(half));
        there + middle + tangent * ((low + high) / 2.0)
    }

    /// The middle of its furthest side or corner in a direction, and half the length of that.
    fn face(&self, direction: Vec2) -> (Vec2, f64) {
        let (mut middle, mut half) = (direction * self.radius, 0.0);
        for side in [Vec2::new(self.half.x, 0.0), Vec2::new(0.0, self.half.y), self.slant] {
            let (height, length) = (side.dot(direction), side.cross(direction).abs());
            if height.abs() <= FLAT * length {
                half += length;
            } else {
                middle += side * height.signum();
            }
        }
        (middle, half)
    }
}
