//! What each body and wall has been hit by, and pressed by.

use std::collections::VecDeque;

use carom::{BodyId, Other, Shape, Side, Vec2};

#[cfg(not(feature = "smooth"))]
#[allow(unused_imports)]
use super::absent::AbsentForces;
use super::quadrature::{integrals, sample_time};
use super::{Gauge, is_hit, is_sensor};
use crate::names::Subject;
use crate::state::{Moment, ROUNDING, State};

/// The seconds over which a pressure is the mean.
const WINDOW: f64 = 1.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tallies {
    /// What is kept, and of whom. A gauge brings those before it.
    pub watched: Vec<(Subject, Gauge)>,
    /// In order.
    all: Vec<(Other, Tally)>,
    /// The lasting contacts whose force counts towards an impulse, and when each began.
    pressing: Vec<(BodyId, Other, f64)>,
    /// When the latest step began.
    since: f64,
}

#[derive(Clone, Debug, Default)]
struct Tally {
    /// The hits and the impulse.
    totals: [f64; 2],
    /// What the latest step added to them, or for a pressure the latest second.
    recent: VecDeque<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// They are one time for an impact. A lasting contact's impulse is spread evenly between them.
    times: [f64; 2],
    amounts: [f64; 2],
    /// The direction in which it presses.
    inward: Vec2,
}

impl Entry {
    /// The share of it that comes after a time.
    fn after(&self, time: f64) -> f64 {
        let [from, to] = self.times;
        if to <= time + ROUNDING { 0.0 } else { ((to - time) / (to - from)).min(1.0) }
    }
}

impl Tallies {
    pub fn watches(&self, subject: Subject, gauge: Gauge) -> bool {
        self.watched.iter().any(|it| it.1 >= gauge && (it.0 == subject || it.0 == Subject::World))
    }

    fn gauge(&self, other: Other, state: &State) -> Option<Gauge> {
        let gauges = self.watched.iter().filter(|it| it.0.includes(other, state)).map(|it| it.1);
        gauges.reduce(|a, b| if a > b { a } else { b })
    }

    fn get(&self, other: Other) -> Option<&Tally> {
        Some(&self.all[self.all.binary_search_by_key(&other, |it| it.0).ok()?].1)
    }

    /// As a step begins. Lasting contacts that ended in the one before are dropped.
    pub fn begin_step(&mut self, world: &carom::World) {
        self.since = world.time();
        self.pressing.retain(|&(a, b, _)| {
            world.get(a).is_some_and(|body| body.touching().any(|other| other == b))
        });
    }

    /// The ids are in order.
    pub fn forget(&mut self, ids: &[BodyId]) {
        self.all.retain(|it| !matches!(it.0, Other::Body(id) if ids.binary_search(&id).is_ok()));
    }

    fn add(&mut self, other: Other, entry: Entry, state: &State) {
        let Some(gauge) = self.gauge(other, state) else { return };
        let place = self.all.binary_search_by_key(&other, |it| it.0).unwrap_or_else(|place| {
            self.all.insert(place, (other, Tally::default()));
            place
        });
        let (Tally { totals, recent }, kept) =
            (&mut self.all[place].1, if gauge == Gauge::Pressure { WINDOW } else { 0.0 });
        while recent.pop_front_if(|first| first.times[1] < self.since - kept).is_some() {}
        *totals = [0, 1].map(|which| totals[which] + entry.amounts[which]);
        recent.push_back(entry);
    }

    /// Takes in what has happened since a time, by which the world had so many contacts.
    pub fn count(
        &mut self,
        state: &State,
        from: f64,
        known: usize,
        doubt: &mut Option<&'static str>,
    ) {
        let contacts = if self.watched.is_empty() { &[] } else { &state.world.contacts()[known..] };
        for contact in contacts {
            let ends = [Other::Body(contact.a), contact.b];
            let senses = contact.lasting && ends.iter().any(|&end| is_sensor(end, state));
            for (end, sign) in ends.into_iter().zip([-1.0, 1.0]) {
                if is_hit(contact, state) && (!senses || is_sensor(end, state)) {
                    let (times, inward) = ([contact.time; 2], contact.normal * sign);
                    self.add(end, Entry { times, amounts: [1.0, contact.impulse], inward }, state);
                }
            }
            let is_weighed =
                || ends.iter().any(|&end| self.gauge(end, state) >= Some(Gauge::Impulse));
            if contact.lasting
                && !senses
                && is_weighed()
                && self.pressing.iter().all(|it| (it.0, it.1) != (contact.a, contact.b))
            {
                self.pressing.push((contact.a, contact.b, contact.time));
            }
        }
        let sampled = sample_time(self.pressing.len(), state, doubt);
        for (a, b, began) in self.pressing.clone() {
            let Some(body) = state.world.get(a) else { continue };
            let normals = |time: f64| {
                let all = body.at(sampled.unwrap_or(time)).contact_forces().into_iter();
                all.filter(move |force| force.0 == b).map(|force| force.1)
            };
            let size = |time: f64| normals(time).map(Vec2::length).sum();
            for (times @ [from, to], impulse) in integrals(state, &[a], from.max(began), &size) {
                let amounts = [0.0, impulse];
                let inward = normals((from + to) / 2.0).next().unwrap_or_default().unit();
                self.add(Other::Body(a), Entry { times, amounts, inward }, state);
                self.add(b, Entry { times, amounts, inward: -inward }, state);
            }
        }
    }
}

fn total(moment: Moment, other: Other, which: usize) -> f64 {
    let Some(tally) = moment.state.meters.tallies.get(other) else { return 0.0 };
    let later = tally.recent.iter().map(|entry| entry.amounts[which] * entry.after(moment.time));
    tally.totals[which] - later.sum::<f64>()
}

pub(crate) fn hits(moment: Moment, other: Other) -> f64 {
    total(moment, other, 0)
}

pub(crate) fn impulse(moment: Moment, other: Other) -> f64 {
    total(moment, other, 1)
}

pub(crate) fn pressure(moment: Moment, other: Other) -> f64 {
    let (Some(tally), seconds) =
        (moment.state.meters.tallies.get(other), moment.elapsed().min(WINDOW))
    else {
        return 0.0;
    };
    let share = |entry: &Entry| {
        entry.amounts[1] * (entry.after(moment.time - WINDOW) - entry.after(moment.time))
    };
    let impulse: f64 = tally.recent.iter().map(share).sum();
    let directions =
        tally.recent.iter().filter(|entry| share(entry) > 0.0).map(|entry| entry.inward);
    if impulse > 0.0 && seconds > 0.0 {
        impulse / seconds / pressed_length(moment, other, directions)
    } else {
        0.0
    }
}

/// A wall's length, those of a rectangle's sides that are pressed in these directions, or any other shape's outline.
fn pressed_length(moment: Moment, other: Other, directions: impl Iterator<Item = Vec2>) -> f64 {
    let body = match other {
        Other::Wall(Side::Left | Side::Right) => return moment.world.area().size().y,
        Other::Wall(_) => return moment.world.area().size().x,
        Other::Body(id) => moment.world.body(id).at(moment.time),
    };
    let along =
        |points: &[Vec2]| points.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum::<f64>();
    match body.shape() {
        Shape::Rect(size) => {
            let mut sides = [0.0; 4];
            for inward in directions.map(|it| it.rotated(-body.angle())) {
                let axis = usize::from(inward.y.abs() > inward.x.abs());
                sides[2 * axis + usize::from(inward[axis] > 0.0)] = size[1 - axis];
            }
            sides.iter().sum()
        }
        Shape::Line(points) => along(points),
        Shape::Track(track) => along(track.outline()),
        Shape::Polygon(corners) => {
            along(corners) + along(&[corners[corners.len() - 1], corners[0]])
        }
        round => std::f64::consts::TAU * round.half_size().x,
    }
}

/// How many bodies are in a sensor.
pub(crate) fn inside(moment: Moment, other: Other) -> f64 {
    let Other::Body(id) = other else { return 0.0 };
    let (world, sensor) = (moment.world, moment.world.body(id));
    let parted = world.partings().iter().filter_map(|it| it.partner_of(id));
    let mut passing: Vec<Other> = Vec::new();
    for other in parted.chain(world.met(id)) {
        passing.extend((!passing.contains(&other)).then_some(other));
    }
    let is_in = |other: &&Other| matches!(other, Other::Body(id) if world.get(*id).is_some_and(|it| it.at(moment.time).overlaps(&sensor.at(moment.time))));
    let staying = sensor.touching().filter(|other| {
        matches!(other, Other::Body(id) if world.get(*id).is_some()) && !passing.contains(other)
    });
    if sensor.is_sensor() {
        (staying.count() + passing.iter().filter(is_in).count()) as f64
    } else {
        0.0
    }
}
