//! Continuous collision detection: finds each body's times of impact in the rest of the step, and queues them.
//!
//! The root finding is in [`geometry`](crate::geometry). Once a body's trajectory has changed it must be
//! predicted again, and then the queue holds its first impact with each wall and with each body that it
//! would meet.

use carom_base::gates;

use super::body::Mode;
use super::body_set::BodySet;
use super::broad_phase::BroadPhase;
use super::contact_graph::ContactGraph;
use super::event_queue::EventQueue;
use super::island::Island;
use super::narrow_phase::NEIGHBOURS;
use super::pair::Pair;
use super::step::StepContext;
use crate::geometry::{SKIN, Separation, TimeOfImpact};
use crate::trajectory::closing_time;
use crate::{Side, Wall};

/// How far a lasting contact may sink into a fixed shape before the body is stopped, as a share of it.
const SINKING: f64 = 1e-5;
/// How far two deferred bodies may sink into each other before one is braked, as a share of the smaller.
const CRUSH: f64 = 0.12;
/// Two that overlap by more than this were put there by code, and braking them would only delay easing.
const BURIED: f64 = 2.0 * CRUSH;

pub(super) struct Predictor<'a> {
    pub bodies: &'a BodySet,
    pub contacts: &'a ContactGraph,
    pub step: &'a StepContext,
    pub events: &'a mut EventQueue,
    pub broad_phase: &'a mut BroadPhase,
}

impl Predictor<'_> {
    /// Predicts for one body.
    pub fn body(&mut self, index: u32) {
        self.walls(index);
        self.neighbours(index, |_| false);
    }

    /// Predicts for an island's bodies, and gives the number of pairs that this tested.
    pub fn island(&mut self, island: &Island) -> usize {
        for &index in &island.bodies {
            self.walls(index);
        }
        let neighbours =
            |&index: &u32| self.neighbours(index, |other| other < index && island.contains(other));
        island.bodies.iter().map(neighbours).sum()
    }

    /// Queues the impacts between all bodies, once the `awake` ones have had their [walls](Self::walls).
    pub fn all_pairs(&mut self, awake: usize) {
        let Self { bodies, contacts, step, .. } = *self;
        let Some(pairs) = self.broad_phase.all_pairs(awake) else {
            for index in bodies.indices().filter(|&index| bodies[index].is_awake()) {
                self.neighbours(index, |other| other < index && bodies[other].is_awake());
            }
            return;
        };
        for &[a, b] in pairs {
            if bodies[a].is_awake() {
                queue_impact(a, b, bodies, contacts, step, self.events);
            } else if bodies[b].is_awake() {
                queue_impact(b, a, bodies, contacts, step, self.events);
            }
        }
    }

    /// Queues a body's impacts on the walls, and gives the broad phase its way up to the first of them.
    #[inline]
    pub fn walls(&mut self, index: u32) {
        let Self { bodies, contacts, step, .. } = *self;
        let (body, area, mut end) = (&bodies[index], step.params.area, step.end);
        let mut bounds = body.swept_bounds(step.now, end);
        if body.filter.walls && !(area.contains(bounds.min) && area.contains(bounds.max)) {
            for side in Side::ALL {
                let impact = match step.params.walls.get(side) {
                    Wall::Bounce => time_of_impact(index, side as u32, bodies, contacts, step),
                    Wall::Wrap => time_of_wrap(bodies.pair(index, side as u32), side, step),
                    Wall::None => None,
                };
                if let Some(TimeOfImpact { time, normal }) = impact
                    && let Some(time) = step.due(time)
                {
                    end = end.min(time);
                    self.events.push(time, index, side as u32, normal, bodies);
                }
            }
            bounds = body.swept_bounds(step.now, end);
        }
        if body.filter.bodies {
            self.broad_phase.set(index, body, bounds);
        }
    }

    /// Queues a body's impacts on other bodies, but for those that `done` says were seen from there.
    /// Gives the number that it found near.
    fn neighbours(&mut self, index: u32, done: impl Fn(u32) -> bool) -> usize {
        let Self { bodies, contacts, step, .. } = *self;
        if !bodies[index].filter.bodies {
            return 0;
        }
        let enough = if bodies[index].mode == Mode::Deferred { 8 * NEIGHBOURS } else { usize::MAX };
        let found = self.broad_phase.query(
            self.broad_phase.bounds(index),
            bodies[index].filter.layer,
            enough,
        );
        for &other in found {
            if other != index && !done(other) {
                queue_impact(index, other, bodies, contacts, step, self.events);
            }
        }
        found.len()
    }
}

/// Queues the next impact of a waking body on another, if there is one.
#[inline]
fn queue_impact(
    index: u32,
    other: u32,
    bodies: &BodySet,
    contacts: &ContactGraph,
    step: &StepContext,
    events: &mut EventQueue,
) {
    if bodies.pair(index, other).meets() {
        let (a, b) = bodies.ordered(index, other);
        if let Some(TimeOfImpact { time, normal }) = time_of_impact(a, b, bodies, contacts, step)
            && let Some(time) = step.due(time)
        {
            events.push(time, a, b, normal, bodies);
        }
    }
}

fn time_of_impact(
    a: u32,
    b: u32,
    bodies: &BodySet,
    contacts: &ContactGraph,
    step: &StepContext,
) -> Option<TimeOfImpact> {
    let pair = bodies.pair(a, b);
    if pair.is_deferred() {
        return time_of_crush(pair, step);
    }
    let (in_contact, senses) = (contacts.between(a, b).is_some(), pair.senses());
    // Its force keeps a contact from closing. Against a fixed shape that is checked, since nothing may cross one.
    if in_contact && (senses || !pair.b.is_fixed()) {
        return None;
    }
    let (hull, path) = (pair.hull(), pair.path(step));
    let separation = hull.separation(path.position);
    if senses && separation.distance < -SKIN {
        return Some(TimeOfImpact { time: 0.0, normal: separation.normal });
    }
    let sunk = if pair.passes(separation, step) { 0.0 } else { (-separation.distance).max(0.0) };
    let skin = if in_contact { SKIN + SINKING * pair.a.size() } else { SKIN };
    let impact = hull.time_of_impact(&path, sunk, skin)?;
    (!pair.passes(Separation { distance: 0.0, normal: impact.normal }, step)).then_some(impact)
}

/// When two deferred bodies would sink too far into each other.
fn time_of_crush(pair: Pair, step: &StepContext) -> Option<TimeOfImpact> {
    let (hull, path) = (pair.hull(), pair.path(step));
    let (depth, size) = (-hull.separation(path.position).distance, pair.size());
    (depth < BURIED * size).then(|| hull.time_of_impact(&path, depth.max(CRUSH * size), SKIN))?
}

/// When a body's centre reaches a wall that wraps.
fn time_of_wrap(pair: Pair, side: Side, step: &StepContext) -> Option<TimeOfImpact> {
    gates::WRAPPING_WALLS.assert_open();
    let path = pair.path(step);
    let [beyond, speed, acceleration] =
        [path.position, path.velocity, path.acceleration].map(|v| v.dot(side.outward()));
    let (time, _) = closing_time((-beyond).max(0.0), speed, acceleration)?;
    (time <= path.until).then_some(TimeOfImpact { time, normal: -side.outward() })
}
