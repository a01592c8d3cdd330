use carom_base::Angle;
use kurbo::{PathEl, Vec2};

use super::track::Station;
use super::{LineCap, LineJoin, Pen};

/// Outlines what a pen sweeps: out along one side, and back along the other. Every piece of the area is
/// wound the same way, so that overlapping pieces never cancel.
pub(super) struct Sweep<'a> {
    pub outline: &'a mut Vec<PathEl>,
    pub pen: &'a Pen,
    pub tolerance: f64,
}

impl Sweep<'_> {
    pub fn draw(&mut self, stations: &mut [Station], closed: bool) {
        let Some(&first) = stations.first() else { return };
        self.outline.push(PathEl::MoveTo(first.at + self.normal(&first)));
        self.side(stations, closed);
        reverse(stations);
        if closed {
            let start = stations[0].at + self.normal(&stations[0]);
            self.outline.extend([PathEl::ClosePath, PathEl::MoveTo(start)]);
        }
        self.side(stations, closed);
        self.outline.push(PathEl::ClosePath);
    }

    fn side(&mut self, stations: &[Station], closed: bool) {
        for (n, [from, to]) in stations.array_windows().enumerate() {
            match (to.join, from.along.cross(to.along) > 0.0) {
                (None, false) => self.line(to, self.normal(to)),
                (None, true) => self.inside_of_curve(from, to),
                (Some(join), false) => self.outside_of_corner(from, to, join),
                (Some(_), true) => {
                    // On a closed path, the stations at its two ends are at one place.
                    let last = stations.len() - 1;
                    let before = &stations[if n == 0 { last - 1 } else { n - 1 }];
                    let after = &stations[if n + 1 == last { 1 } else { n + 2 }];
                    let room = before.at.distance(to.at).min(after.at.distance(to.at)) / 2.0;
                    let ends = !closed && (n == 0 || n + 1 == last);
                    self.inside_of_corner(from, to, if ends { 0.0 } else { room });
                }
            }
        }
        if let Some(end) = stations.last().filter(|_| !closed) {
            self.cap(end);
        }
    }

    /// Where the curve is tighter than the pen, the pen's end moves backwards about a point on the pen.
    /// Going round that triangle once more winds it like the rest.
    fn inside_of_curve(&mut self, from: &Station, to: &Station) {
        let (before, after) = (self.normal(from), self.normal(to));
        let pivot = (to.at - from.at).dot(to.along) / before.dot(to.along);
        if (0.0..1.0).contains(&pivot) {
            self.line(from, before * pivot);
            self.line(to, after);
            self.line(from, before);
            self.line(from, before * pivot);
        }
        self.line(to, after);
    }

    /// With room, the two edges meet where they cross. Otherwise they go by the corner's own point.
    fn inside_of_corner(&mut self, from: &Station, to: &Station, room: f64) {
        let (sin, cos) = (from.along.cross(to.along), from.along.dot(to.along));
        if self.pen.width / 2.0 * sin < room * (1.0 + cos).min(1.0) {
            let crossing = to.at + (self.normal(from) + self.normal(to)) / (1.0 + cos);
            if let Some(PathEl::MoveTo(last) | PathEl::LineTo(last)) = self.outline.last_mut() {
                *last = crossing;
            }
        } else {
            self.line(to, Vec2::ZERO);
            self.line(to, self.normal(to));
        }
    }

    fn outside_of_corner(&mut self, from: &Station, to: &Station, join: LineJoin) {
        let (before, after) = (self.normal(from), self.normal(to));
        let (sin, cos) = (from.along.cross(to.along), from.along.dot(to.along));
        match join {
            // A mitre is 1 / cos(θ/2) widths long, for a turn of θ.
            LineJoin::Miter if (1.0 + cos) * self.pen.miter_limit.min(1e4).powi(2) >= 2.0 => {
                self.line(to, (before + after) / (1.0 + cos));
            }
            LineJoin::Round => {
                let angle = carom_base::Vec2::new(cos, sin.abs()).angle().to_radians();
                let count = (angle * (self.pen.width / 16.0 / self.tolerance).sqrt()).ceil();
                for n in 1..count as u32 {
                    let (sin, cos) = Angle::radians(angle * f64::from(n) / count).sin_cos();
                    self.line(to, before * cos - before.turn_90() * sin);
                }
            }
            _ => {}
        }
        self.line(to, after);
    }

    fn cap(&mut self, end: &Station) {
        let (normal, back) = (self.normal(end), Station { along: -end.along, ..*end });
        if self.pen.cap == LineCap::Square {
            self.line(end, normal - normal.turn_90());
            self.line(end, -normal - normal.turn_90());
        }
        let join = if self.pen.cap == LineCap::Round { LineJoin::Round } else { LineJoin::Bevel };
        self.outside_of_corner(end, &back, join);
    }

    fn normal(&self, station: &Station) -> Vec2 {
        station.along.turn_90() * (self.pen.width / 2.0)
    }

    fn line(&mut self, station: &Station, offset: Vec2) {
        self.outline.push(PathEl::LineTo(station.at + offset));
    }
}

/// The same stations for a pen that goes the other way.
fn reverse(stations: &mut [Station]) {
    stations.reverse();
    let mut join = None;
    for station in stations {
        station.along = -station.along;
        std::mem::swap(&mut station.join, &mut join);
    }
}
