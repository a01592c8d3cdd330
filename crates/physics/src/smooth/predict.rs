//! When two parts next meet, and when a body reaches a wall that wraps it or turns it back.

use carom_base::Vec2;

use super::body::SLACK;
use super::contact::{Contact, Surface};
use super::cubic::{extremes, furthest, nearest};
use super::frame::Frame;
use super::pair::PartPair;
use super::space::Space;
use crate::body_def::BodyType;
use crate::series::{ORDER, Series, Tape};
use crate::{Side, Wall};

/// The most stretches that one search takes. If it isn't through by then, the pair is looked at again from there.
const STRETCHES: usize = 200;
/// A cubic's gap is expanded only from within this share of its length, where the foot is well defined.
const CLOSE: f64 = 0.05;
/// A face that turns against a cubic is looked at again after no less than this, in radians.
const LEAST_TURN: f64 = 1e-6;

pub(super) struct Predictor<'a> {
    pub space: &'a Space,
    pub tape: &'a Tape,
    pub work: usize,
}

impl Predictor<'_> {
    /// The first time from `now` to `end` at which the parts meet in a way that isn't being held already.
    pub fn meeting(&mut self, id: PartPair, now: f64, end: f64) -> Option<f64> {
        let bodies = self.space.bodies_of(id).map(|index| self.space.body(index));
        let held =
            || bodies.iter().flat_map(|body| &body.held).filter(|held| held.key.parts == id.parts);
        let mut end = end.min(bodies[0].until).min(bodies[1].until);
        let pair = self.space.pair(id, now);
        if pair.is_simple() && held().next().is_some() {
            return None;
        }
        let travel = bodies.iter().map(|body| body.travel(now, end - now).length()).sum::<f64>()
            + pair.touch;
        let turns = bodies.iter().any(|body| !body.is_round() && body.motion.angle.len > 1);
        let (mut candidates, mut first) = (Vec::new(), None);
        pair.candidates(&mut candidates);
        self.work += 2 + candidates.len() / 4;
        for contact in
            candidates.iter().filter(|contact| held().all(|held| held.key != contact.key))
        {
            let (measure, ranges) = contact.measure(pair.frames_of(contact));
            let is_far = match contact.surface {
                Surface::Cubic { .. } => false,
                Surface::Plane { .. } if !turns => {
                    ranges[2].value.min(ranges[3].value) < -pair.touch
                        || measure.gap.value.abs() > travel
                }
                _ => !turns && measure.gap.value.abs() > travel,
            };
            if let Some(time) = if is_far { None } else { self.search(id, contact, [now, end]) } {
                (first, end) = (Some(time), time);
            }
        }
        first
    }

    /// The first time at which one gap shuts, and the two are then really in contact by it.
    fn search(
        &mut self,
        id: PartPair,
        contact: &Contact,
        [mut time, end]: [f64; 2],
    ) -> Option<f64> {
        let (space, slack) = (self.space, SLACK * contact.touch);
        let bodies = contact.bodies.map(|index| space.body(index));
        for _ in 0..STRETCHES {
            if time >= end {
                return None;
            }
            self.work += 1;
            if let Some(share) = safe_share(contact, space, time, end - time) {
                time = (time + (end - time) * share).max(time.next_up());
                continue;
            }
            self.tape.clear();
            let frames = bodies.map(|body| Frame::given(body, time, self.tape));
            let gap = self
                .tape
                .expand(contact.measure([&frames[0], &frames[1]]).0.gap, ORDER - 1)
                .trimmed();
            self.work += self.tape.series().len() * gap.len / ORDER / 2;
            let span = (end - time).min(gap.horizon(ORDER - 1, slack / 8.0));
            let counts = &mut |after: f64| {
                let (pair, mut found) = (space.pair(id, time + after), Vec::new());
                pair.manifold(pair.touch, &mut found);
                // At a corner it may be the next feature that takes the blow.
                let stands_in = |other: &Contact| {
                    let frames = pair.frames_of(other);
                    let measure = other.measure(frames).0;
                    let velocity = measure.velocity(frames);
                    (pair.is_simple() || other.is_corner)
                        && velocity.dot(measure.normal.value()) < -1e-9 * velocity.length()
                };
                found.iter().any(|other| other.key == contact.key || stands_in(other))
            };
            let fall = match gap.terms[0] < -contact.touch {
                true => gap.first_fall(span, counts),
                false => gap.first_fall_past(slack, span, counts),
            };
            if fall.is_some() || span == end - time {
                return fall.map(|after| (time + after).min(end));
            }
            time = (time + span).max(time.next_up());
        }
        Some(time.min(end))
    }

    /// When a body first reaches a wall that isn't a contact for it, and which.
    pub fn wall(&self, index: u32, now: f64, end: f64) -> Option<(f64, Side)> {
        let body = self.space.body(index);
        let counts = |wall| {
            wall == Wall::Wrap || wall == Wall::Bounce && body.def.body_type == BodyType::Kinematic
        };
        Side::ALL.into_iter().any(|side| counts(self.space.params.walls.get(side))).then_some(())?;
        let room = self.space.params.room(&body.def, body.state(now).angle);
        let reach = |side: Side| {
            let path = body.motion.path[side.axis()].shifted(now - body.start);
            let gap = path.plus(&Series::new(&[-room.edge(side)])).scaled(-side.sign());
            let slack = 1e-13 * (body.size + path.terms[0].abs());
            Some((
                now + gap.first_fall_past(slack, end.min(body.until) - now, &mut |_| true)?,
                side,
            ))
        };
        let sides = Side::ALL.into_iter().filter(|&side| counts(room.walls.get(side)));
        sides.filter_map(reach).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// The share of so many seconds for which a contact with a cubic surely can't begin, unless it is close already. The
/// bound on travel is convex in time, so a share of the time takes at most that share of it.
fn safe_share(contact: &Contact, space: &Space, time: f64, seconds: f64) -> Option<f64> {
    let cubic =
        if let Surface::Cubic { cubic, .. } = contact.surface { cubic } else { contact.bulge? };
    let bodies = contact.bodies.map(|index| space.body(index));
    let [a, b] = bodies.map(|body| Frame::instant(body, body.state(time)));
    let seen = |point: Vec2| b.local(a.locate(point) - contact.shift);
    let close = CLOSE * cubic.tangent(0.5).length();
    let by_distance = |clearance: f64| {
        let travel = || bodies.iter().map(|body| body.travel(time, seconds).length()).sum::<f64>();
        (clearance > close).then(|| clearance / travel())
    };
    match contact.surface {
        Surface::Cubic { side, .. } => {
            let point = seen(contact.point);
            let u = nearest(&cubic, point).clamp(0.0, 1.0);
            let (away, tangent) = (point - cubic.point(u), cubic.tangent(u).unit());
            let is_in_front = side * tangent.cross(away) > 0.0;
            let gap = if is_in_front {
                away.length() - contact.radius
            } else {
                away.length().max(contact.radius)
            };
            // Half, since the foot may not be the nearest point where the disc is far inside a bend.
            by_distance((gap / 2.0).max(away.dot(tangent).abs()))
        }
        Surface::Plane { normal, offset, .. } => {
            let heights = cubic.controls().map(|point| normal.dot(seen(point)) - offset);
            let normal = a.unturn(b.turn(normal)).value();
            let by_angle = (furthest(&cubic, normal) - 0.5).abs().gt(&(0.5 + CLOSE)).then(|| {
                let sines = extremes(&cubic).map(|u| cubic.tangent(u).unit().dot(normal).abs());
                let turn: f64 = bodies.iter().map(|body| body.turn(time, seconds)).sum();
                sines.into_iter().fold(1.0, f64::min).max(LEAST_TURN) / turn
            });
            by_distance(heights.into_iter().fold(f64::INFINITY, f64::min))
                .into_iter()
                .chain(by_angle)
                .reduce(f64::max)
        }
        Surface::Circle { .. } => None,
    }
}
