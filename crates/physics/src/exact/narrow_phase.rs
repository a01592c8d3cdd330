//! Discrete collision detection: makes, measures and ends contacts by how bodies stand at one moment.
//!
//! Impacts are found by [prediction](super::predict), and not here. This keeps each waking contact's separation
//! true as a step begins, finds the overlaps that code has made, and gives a crowd its speculative contacts.

use carom_base::{Angle, Rect, Vec2, gates};

use super::body::Mode;
use super::body_set::BodySet;
use super::broad_phase::BroadPhase;
use super::contact_graph::ContactGraph;
use super::handover;
use super::pair::{Pair, SPECULATIVE};
use super::seam;
use super::step::StepContext;
use crate::geometry::{SKIN, Separation};
use crate::trajectory::Trajectory;
use crate::{Side, shape};

/// A body looks at so many neighbours at most, takes up so many new ones at a time, and keeps so many. This
/// bounds the cost of thousands that start on one spot.
pub(super) const NEIGHBOURS: usize = 128;
const NEW_CONTACTS: usize = 8;
const MOST_CONTACTS: usize = 32;

pub(super) struct NarrowPhase<'a> {
    pub bodies: &'a mut BodySet,
    pub contacts: &'a mut ContactGraph,
    pub broad_phase: &'a mut BroadPhase,
    pub step: &'a mut StepContext,
}

impl NarrowPhase<'_> {
    /// Measures each waking contact again, and ends those that no longer could hold.
    pub fn update_contacts(&mut self) {
        for index in self.contacts.indices() {
            let Self { bodies, contacts, step, .. } = self;
            let Some(pair) = contacts.get(index).map(|edge| edge.pair(bodies)) else { continue };
            if !pair.a.is_awake() && !pair.b.is_awake() {
                continue;
            }
            let (edge, separation) = (&mut contacts[index], pair.separation(step.now));
            edge.set_separation(separation);
            edge.mix_materials(bodies);
            let close = || {
                edge.impacting
                    || edge.loaded && handover::is_shut(edge, bodies, step.dt)
                    || pair.is_near(separation, step)
            };
            // A walker's normal turns when it has been put on other ground.
            let is_left = edge.curved && bodies.extra(edge.a).material.walks;
            let holds = pair.meets()
                && !is_left
                && pair.senses() == edge.sensor
                && (edge.sensor || close() && !pair.passes(separation, step));
            let (a, b, disturbed) =
                (edge.a, edge.b, pair.b.mode == Mode::Kinematic || pair.b.dirty.placed);
            if !edge.sensor && (disturbed || !holds) {
                bodies[a].wake();
                bodies[b].wake();
            }
            if !seam::cross(index, self.bodies, self.contacts, self.broad_phase, self.step)
                && !holds
            {
                self.contacts.remove(index, self.bodies, self.step);
            }
        }
    }

    /// Measures an island's lasting contacts again at an impact, and says whether any was replaced.
    pub fn remeasure(&mut self, contacts: &[u32]) -> bool {
        let mut replaced = false;
        for &index in contacts {
            let edge = &mut self.contacts[index];
            if !edge.impacting {
                edge.set_separation(edge.pair(self.bodies).separation(self.step.now));
                replaced |=
                    seam::cross(index, self.bodies, self.contacts, self.broad_phase, self.step);
            }
        }
        replaced
    }

    /// Gives each deferred body a contact with all that it may press on in this step, but for bodies in free flight.
    pub fn add_speculative_contacts(&mut self) {
        for index in self.bodies.indices() {
            if self.bodies[index].mode == Mode::Deferred {
                self.add_speculative_contacts_of(index);
            }
        }
        for index in self.contacts.indices() {
            if self
                .contacts
                .get(index)
                .is_some_and(|edge| self.bodies[edge.a].mode == Mode::Deferred)
            {
                seam::drop_if_ghost(index, self.bodies, self.contacts, self.step, |_| true);
            }
        }
    }

    fn add_speculative_contacts_of(&mut self, index: u32) {
        let Self { bodies, contacts, broad_phase, step } = self;
        let (body, area) = (&bodies[index], step.params.area);
        let reach =
            body.true_velocity.linear.abs() * step.dt + Vec2::splat(SPECULATIVE * body.size());
        let bounds = body.bounds(step.now).grown(reach);
        let inside = area.contains(bounds.min) && area.contains(bounds.max);
        let walls = 0..if inside { 0 } else { Side::ALL.len() as u32 };
        let found = if body.filter.bodies {
            broad_phase.query(bounds, body.filter.layer, NEIGHBOURS)
        } else {
            &[]
        };
        let others = found.iter().copied().filter(|&other| bodies[other].mode != Mode::Dynamic);
        connect(index, walls.chain(others), bodies, contacts, step, |pair, separation| {
            pair.is_near(separation, step)
        });
    }

    /// Gives each body that code has placed a contact with whatever it overlaps, to be eased out of that.
    pub fn find_overlaps(&mut self) {
        for index in self.bodies.take_placed() {
            let body = &mut self.bodies[index];
            if body.is_awake() && std::mem::take(&mut body.dirty.placed) && body.is_dynamic() {
                self.leave_solid(index);
                if self.bodies[index].filter.bodies {
                    self.find_overlaps_of(index);
                }
            }
        }
    }

    fn find_overlaps_of(&mut self, index: u32) {
        let Self { bodies, contacts, broad_phase, step } = self;
        let (at, size) = (bodies[index].position(step.now), bodies[index].size());
        let found = broad_phase.query(
            bodies[index].hull.bounds(at),
            bodies[index].filter.layer,
            NEIGHBOURS,
        );
        let shares_spot = |&other: &u32| other != index && bodies[other].position(step.now) == at;
        // Bodies on one spot have no direction to part in, so each is nudged its own way, by the golden angle.
        let nudged = found.iter().any(shares_spot).then(|| {
            let nudge = Vec2::polar(1e-6 * size, Angle::degrees(137.5 * f64::from(index)));
            shift(index, nudge, bodies, step)
        });
        connect(index, found.iter().copied(), bodies, contacts, step, Pair::overlaps);
        if let Some(bounds) = nudged {
            broad_phase.set(index, &bodies[index], bounds);
        }
    }

    /// Puts a body whose centre is inside a polygon just outside its nearest edge.
    fn leave_solid(&mut self, index: u32) {
        let Self { bodies, broad_phase, step, .. } = self;
        let (at, hull) = (bodies[index].position(step.now), bodies[index].hull);
        let Some(solid) = bodies.solid_around(&bodies[index], at) else { return };
        gates::FIXED.assert_open();
        let ways = bodies.parts(solid).map(|part| {
            let [from, to] = bodies[part].ends();
            shape::nearest_on_segment(from, to, at) - at
        });
        if let Some(way) = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
            let way = way + way.unit() * (hull.extent(way.unit()) + hull.radius);
            let bounds = shift(index, way, bodies, step);
            if bodies[index].filter.bodies {
                broad_phase.set(index, &bodies[index], bounds);
            }
        }
    }

    pub fn end_sensor_contacts(&mut self) {
        let Self { bodies, contacts, step, .. } = self;
        for index in contacts.indices() {
            if let Some(edge) = contacts.get(index).filter(|edge| edge.sensor)
                && edge.pair(bodies).separation(step.now).distance > SKIN
            {
                contacts.remove(index, bodies, step);
            }
        }
    }
}

/// Moves a body at once, as far as the walls allow, and gives its new box.
fn shift(index: u32, by: Vec2, bodies: &mut BodySet, step: &mut StepContext) -> Rect {
    let trajectory = bodies[index].trajectory.at(step.now);
    let position = bodies[index].contain(trajectory.position + by, &step.params);
    bodies.launch(index, Trajectory { position, ..trajectory }, &mut step.output);
    bodies[index].hull.bounds(position)
}

/// Gives a body a contact with each of these others that is `wanted`. Only static ones are unlimited.
fn connect<'a>(
    index: u32,
    others: impl Iterator<Item = u32>,
    bodies: &'a BodySet,
    contacts: &mut ContactGraph,
    step: &StepContext,
    wanted: impl Fn(Pair<'a>, Separation) -> bool,
) {
    let mut left = NEW_CONTACTS.min(MOST_CONTACTS - contacts.of(index).take(MOST_CONTACTS).count());
    for other in others {
        let pair = bodies.pair(index, other);
        if (left > 0 || pair.b.mode == Mode::Static)
            && other != index
            && contacts.between(index, other).is_none()
            && pair.collides()
        {
            let separation = pair.separation(step.now);
            if wanted(pair, separation) && !pair.passes(separation, step) {
                contacts.insert(index, other, bodies, step.now);
                left = left.saturating_sub(1);
            }
        }
    }
}
