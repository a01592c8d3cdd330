//! When two parts next meet, and when a body reaches a wall that wraps it or turns it back.

use super::body::SLACK;
use super::contact::{Contact, Surface, nearest};
use super::frame::Frame;
use super::pair::{Pair, PartPair};
use super::space::Space;
use crate::body_def::BodyType;
use crate::series::{ORDER, Series, Tape};
use crate::{Side, Wall};

/// The most stretches that one search takes. If it isn't through by then, the pair is looked at again from there.
const STRETCHES: usize = 200;
/// A cubic's gap is expanded only from within this share of its length, where the foot is well defined.
const CLOSE: f64 = 0.05;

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
            if let Some(clearance) = clearance(contact, || space.pair(id, time)) {
                // The bound on travel is convex in time, so a share of the time takes at most that share of it.
                let travel: f64 =
                    bodies.iter().map(|body| body.travel(time, end - time).length()).sum();
                time = (time + (end - time) * clearance / travel).max(time.next_up());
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
                found.iter().any(|other| pair.is_simple() || other.key == contact.key)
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

/// How far a disc must go before it could touch a cubic from its side, unless it is close already.
fn clearance<'a>(contact: &Contact, pair: impl FnOnce() -> Pair<'a>) -> Option<f64> {
    let Surface::Cubic { cubic, side } = contact.surface else { return None };
    let pair = pair();
    let frames = pair.frames_of(contact);
    let point = frames[1].local(frames[0].locate(contact.point) - contact.shift);
    let u = nearest(&cubic, point).clamp(0.0, 1.0);
    let (away, tangent) = (point - cubic.point(u), cubic.tangent(u).unit());
    let gap = match side * tangent.cross(away) > 0.0 {
        true => away.length() - contact.radius,
        false => away.length().max(contact.radius),
    };
    // Half, since the foot may not be the nearest point where the disc is far inside a bend.
    let clearance = (gap / 2.0).max(away.dot(tangent).abs());
    (clearance > CLOSE * cubic.tangent(0.5).length()).then_some(clearance)
}
