use carom_base::{Vec2, gates};

use super::{Hull, quartic};
use crate::trajectory::closing_time;

/// An approach that would go no deeper than this, in pixels, is no impact. So rounding can't trip a
/// body on the seam between two tiles, nor make a pair that has just parted meet again.
pub(crate) const SKIN: f64 = 1e-7;

/// One shape's motion as another sees it, from time 0 to `until`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RelativePath {
    pub position: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub until: f64,
}

impl RelativePath {
    #[inline]
    pub fn at(&self, time: f64) -> Vec2 {
        self.position + (self.velocity + self.acceleration * (0.5 * time)) * time
    }
}

/// When a path enters a hull, and the way out there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeOfImpact {
    pub time: f64,
    pub normal: Vec2,
}

impl Hull {
    /// When the path first enters, if it goes on to get deeper than `skin`. The outline is taken as
    /// `sunk` further in, so that a path which starts that deep counts as starting on it.
    #[inline]
    pub fn time_of_impact(
        &self,
        path: &RelativePath,
        sunk: f64,
        skin: f64,
    ) -> Option<TimeOfImpact> {
        if self.is_disc() {
            return enter_circle(path, self.radius - sunk, skin);
        }
        self.enter_outline(path, self.radius - sunk, skin)
    }

    fn enter_outline(&self, path: &RelativePath, radius: f64, skin: f64) -> Option<TimeOfImpact> {
        if self.wall != Vec2::ZERO {
            return enter_plane(path, self.wall, self.extent(self.wall) + radius, skin)
                .map(|(at, _)| at);
        }
        let rounded = radius > 2.0 * skin;
        let face = |normal: Vec2| {
            let (impact, deep) = enter_plane(path, normal, self.extent(normal) + radius, skin)?;
            if rounded {
                gates::CIRCLES.assert_open();
                let along = normal.perpendicular();
                return (path.at(impact.time).dot(along).abs() <= self.extent(along))
                    .then_some(impact);
            }
            // Past a sharp corner, the face that counts is the last one to be crossed. It isn't met before the
            // path is over it.
            let margin = |time| self.sharp_margin(path.at(time), normal, radius);
            (margin(deep) > skin / 2.0).then(|| TimeOfImpact {
                time: if margin(impact.time) < -skin { deep } else { impact.time },
                normal,
            })
        };
        let corner = |at| {
            enter_circle(&RelativePath { position: path.position - at, ..*path }, radius, skin)
        };
        let faces = self.axes().flat_map(|axis| [axis, -axis]).filter_map(face);
        let corners = self.corners().filter(|_| rounded).filter_map(corner);
        faces.chain(corners).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

/// When the path comes down through a plane `height` along `normal`, and when it is `skin` below it.
fn enter_plane(
    path: &RelativePath,
    normal: Vec2,
    height: f64,
    skin: f64,
) -> Option<(TimeOfImpact, f64)> {
    let gap = path.position.dot(normal) - height;
    let (speed, acceleration) = (-path.velocity.dot(normal), -path.acceleration.dot(normal));
    let (deep, _) = closing_time(gap + skin, speed, acceleration)?;
    // With no root, the path starts within the skin and never leaves it: it is nearest at its top.
    let time =
        closing_time(gap, speed, acceleration).map_or(-speed / acceleration, |(time, _)| time);
    (0.0..=path.until)
        .contains(&deep)
        .then_some((TimeOfImpact { time: time.max(0.0).min(deep), normal }, deep))
}

/// When the path enters a circle around the origin from outside.
#[inline]
fn enter_circle(path: &RelativePath, radius: f64, skin: f64) -> Option<TimeOfImpact> {
    let inner = (radius > skin).then_some(radius - skin)?;
    gates::CIRCLES.assert_open();
    let time = if path.acceleration == Vec2::ZERO {
        let RelativePath { position, velocity, .. } = *path;
        let (closing, speed_squared) = (-position.dot(velocity), velocity.length_squared());
        let nearest = (closing > 0.0).then(|| (closing / speed_squared).min(path.until))?;
        if path.at(nearest).length_squared() >= inner * inner
            || position.length_squared() < inner * inner
        {
            return None;
        }
        // These forms of the discriminant and the root avoid cancellation, from afar and up close.
        let miss = position.cross(velocity);
        let discriminant = (speed_squared * radius * radius - miss * miss).max(0.0);
        ((position.length_squared() - radius * radius) / (closing + discriminant.sqrt())).max(0.0)
    } else {
        quartic::first_entry(path, radius, inner)?
    };
    Some(TimeOfImpact { time, normal: path.at(time).unit() })
}
