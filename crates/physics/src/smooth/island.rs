//! An island is the bodies whose motions depend on each other at an instant: through joints, contacts that are
//! shut, attraction, or a force law that reads another body. It is gathered afresh each time, so nothing is kept of it but who was in it.

use std::sync::Arc;

use super::constraint::Row;
use super::contact::Contact;
use super::frame::Frame;
use super::motion::BodyState;
use super::space::{Space, index_of};
use crate::joint::JointDef;
use crate::{JointId, Other};

/// The speed that can't be told from rounding, as a share of the greatest that there has been.
const STILL: f64 = 1e-12;

/// Bodies that don't respond to forces are in it as far as they act on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    /// By place: the body, its state, and M⁻¹. Those that are joined or touch come near each other.
    pub bodies: Vec<u32>,
    pub states: Vec<BodyState>,
    pub inverse: Vec<[f64; 3]>,
    /// Each with its bodies' places.
    pub contacts: Vec<([usize; 2], Contact)>,
    pub joints: Vec<([usize; 2], JointId, JointDef)>,
    /// Each body whose force law reads another, with that one.
    pub readings: Vec<[usize; 2]>,
    /// The greatest speed and acceleration that its bodies have met, or that their weight would give them.
    pub peak: [f64; 2],
}

/// Gathers islands. By body, it remembers the place in the latest.
#[derive(Debug, Default)]
pub(super) struct Gatherer(Vec<usize>);

impl Gatherer {
    /// All that is connected to the seeds now, or was when its motion was found. `margin` gives the gap within
    /// which two bodies count as in contact, beyond that at which they touch.
    pub fn gather(
        &mut self,
        seeds: &[u32],
        space: &Space,
        now: f64,
        margin: &dyn Fn([u32; 2]) -> f64,
    ) -> Island {
        self.0.resize(space.bodies.len(), 0);
        let mut island = Island::default();
        let mut enter = |island: &mut Island, index: u32| {
            let place = &mut self.0[index as usize];
            if island.bodies.get(*place) != Some(&index) {
                *place = island.add(index, space.body(index).state(now), space.body(index).inverse);
            }
            *place
        };
        enter(&mut island, 0);
        let (mut waiting, mut mates) = (seeds.iter().rev().copied().collect::<Vec<_>>(), None);
        let (mut place, mut has_sources, mut found) = (0, false, Vec::new());
        loop {
            place += 1;
            while place == island.bodies.len() {
                let Some(next) = waiting.pop() else { return island.measured(space) };
                if space.body(next).is_dynamic() {
                    enter(&mut island, next);
                }
            }
            let (index, body) = (island.bodies[place], space.body(island.bodies[place]));
            if !body.is_dynamic() {
                continue;
            }
            if mates.replace(&body.island).is_none_or(|last| !Arc::ptr_eq(last, &body.island)) {
                waiting.extend(body.island.iter().rev());
            }
            // What joins two bodies is added by the first of them.
            let is_new = |island: &Island, ends: [usize; 2]| {
                ends.iter().all(|&end| end >= place || !island.is_free(end))
            };
            for &id in &body.joints {
                let ends = space.joint(id).bodies.map(|id| enter(&mut island, index_of(id)));
                if is_new(&island, ends) {
                    island.joints.push((ends, id, *space.joint(id)));
                }
            }
            for read in space.read_by(index) {
                let ends = [place, enter(&mut island, read)];
                island.readings.push(ends);
            }
            for id in space.near(index).into_iter().filter(|&id| !space.senses(id)) {
                let pair = space.pair(id, now);
                pair.manifold(pair.touch + margin(space.bodies_of(id)), &mut found);
                for contact in found.drain(..) {
                    let ends = contact.bodies.map(|body| enter(&mut island, body));
                    if is_new(&island, ends) {
                        // Where a contact has just passed from one feature or part to the next, it still lasts.
                        let lasts = |held: &Contact| {
                            contact.key.parts.iter().all(|&part| {
                                held.key
                                    .parts
                                    .iter()
                                    .any(|&own| space.owner(own) == space.owner(part))
                            })
                        };
                        island.contacts.push((
                            ends,
                            Contact {
                                lasting: body.held.iter().any(|held| held.lasting && lasts(held)),
                                ..contact
                            },
                        ));
                    }
                }
            }
            if body.is_source(&space.params) && !std::mem::replace(&mut has_sources, true) {
                for source in
                    space.indices().filter(|&other| space.body(other).is_source(&space.params))
                {
                    enter(&mut island, source);
                }
            }
        }
    }
}

impl Island {
    /// The ground's place in any island.
    pub const GROUND: usize = 0;

    fn add(&mut self, index: u32, state: BodyState, inverse: [f64; 3]) -> usize {
        self.bodies.push(index);
        self.states.push(state);
        self.inverse.push(inverse);
        self.bodies.len() - 1
    }

    fn measured(mut self, space: &Space) -> Self {
        for (&index, state) in self.bodies.iter().zip(&self.states) {
            let body = space.body(index);
            let acceleration =
                body.peak[1].max(space.params.steady_acceleration(&body.def).length());
            let speed = body.speed(state).max(body.peak[0]).max((acceleration * body.size).sqrt());
            self.peak = [self.peak[0].max(speed), self.peak[1].max(acceleration)];
        }
        self
    }

    pub fn is_free(&self, place: usize) -> bool {
        self.inverse[place][0] > 0.0
    }

    /// The places of the bodies that forces move.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(|&place| self.is_free(place))
    }

    /// What one end of a row is in contact with, if the row is a contact's.
    pub fn partner(&self, row: &Row, end: usize, space: &Space) -> Option<Other> {
        let is_other = |&part: &u32| space.parts[part as usize].body != self.bodies[end];
        self.contacts[row.contact?]
            .1
            .key
            .parts
            .into_iter()
            .find(is_other)
            .map(|part| space.owner(part))
    }

    pub fn still(&self) -> f64 {
        STILL * self.peak[0]
    }

    pub fn frames(&self, space: &Space) -> Vec<Frame<'static>> {
        self.bodies
            .iter()
            .zip(&self.states)
            .map(|(&index, &state)| Frame::instant(space.body(index), state))
            .collect()
    }

    pub fn rates(&self) -> Vec<[f64; 3]> {
        self.states.iter().map(BodyState::rates).collect()
    }

    /// The islands that it falls into, now that some contacts have gone.
    pub fn split(self, space: &Space) -> Vec<Self> {
        let is_source = |&place: &usize| space.body(self.bodies[place]).is_source(&space.params);
        let sources: Vec<usize> = (0..self.bodies.len()).filter(is_source).collect();
        let first_source = self.free().find(is_source);
        let links = self.contacts.iter().map(|it| it.0).chain(self.joints.iter().map(|it| it.0));
        let links = links.chain(self.readings.iter().copied());
        let links = links.chain(sources.iter().filter_map(|&source| Some([first_source?, source])));

        // Union–find, in which a set's root is its first body.
        let mut roots: Vec<usize> = (0..self.bodies.len()).collect();
        let find = |roots: &mut [usize], mut place: usize| {
            while roots[place] != place {
                (roots[place], place) = (roots[roots[place]], roots[place]);
            }
            place
        };
        for ends in links.filter(|ends| ends.iter().all(|&end| self.is_free(end))) {
            let [a, b] = ends.map(|end| find(&mut roots, end));
            roots[a.max(b)] = a.min(b);
        }
        if self.free().filter(|&place| roots[place] == place).count() == 1 {
            return vec![self];
        }

        // By place, the new island and the place in that.
        let (mut islands, mut homes) = (Vec::<Self>::new(), vec![(0, 0); roots.len()]);
        let copy = |island: &mut Self, place: usize| {
            island.add(self.bodies[place], self.states[place], self.inverse[place])
        };
        for place in self.free() {
            let root = find(&mut roots, place);
            let home = if root == place { islands.len() } else { homes[root].0 };
            if root == place {
                islands.push(Self { peak: self.peak, ..Self::default() });
                copy(&mut islands[home], Self::GROUND);
            }
            homes[place] = (home, copy(&mut islands[home], place));
        }
        let rehome = |islands: &mut [Self], ends: [usize; 2]| {
            let home = homes[ends[usize::from(!self.is_free(ends[0]))]].0;
            let island = &mut islands[home];
            let mut outsider = |end: usize| {
                let known = island.bodies.iter().position(|&body| body == self.bodies[end]);
                known.unwrap_or_else(|| copy(island, end))
            };
            (home, ends.map(|end| if self.is_free(end) { homes[end].1 } else { outsider(end) }))
        };
        for &(ends, contact) in &self.contacts {
            let (home, ends) = rehome(&mut islands, ends);
            islands[home].contacts.push((ends, contact));
        }
        for &(ends, id, def) in &self.joints {
            let (home, ends) = rehome(&mut islands, ends);
            islands[home].joints.push((ends, id, def));
        }
        for ends in sources.iter().filter_map(|&source| Some([first_source?, source])) {
            rehome(&mut islands, ends);
        }
        self.readings.iter().for_each(|&ends| _ = rehome(&mut islands, ends));
        islands
    }
}
