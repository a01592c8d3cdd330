//! An island: the dynamic bodies that contacts join, directly or through each other, and those contacts.
//!
//! Static and kinematic bodies belong to none, so a floor doesn't join all that stands on it, and sensors join
//! nothing. Islands are not kept, as Box2D's are: an impact makes and breaks one, so each is found when it is
//! needed, by a breadth-first search. All its bodies are awake once it is gathered.

use super::body::Mode;
use super::body_set::BodySet;
use super::contact::ContactEdge;
use super::contact_graph::ContactGraph;
use super::contact_solver::ContactSolver;
use super::step::StepContext;

/// The most bodies in lasting contact whose impacts are resolved at their true time. More are a crowd.
pub(crate) const LARGEST: usize = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    pub bodies: Vec<u32>,
    pub contacts: Vec<u32>,
    /// How many searches there have been.
    search: u64,
    /// By body, the latest search that reached it, and its place in `bodies` then.
    visits: Vec<(u64, u32)>,
}

impl Island {
    /// Gathers the whole island around a body.
    pub fn gather(&mut self, start: u32, bodies: &mut BodySet, contacts: &ContactGraph) {
        self.start_from(start, bodies);
        self.search(false, bodies, contacts);
    }

    /// Gathers the island of an impact, and says whether that could be done without entering a crowd. If not,
    /// it has only the new impacts and what lies close to them.
    pub fn gather_small(
        &mut self,
        start: u32,
        bodies: &mut BodySet,
        contacts: &ContactGraph,
    ) -> bool {
        self.start_from(start, bodies);
        self.extend_small(bodies, contacts)
    }

    /// The same again, after its contacts have changed. It keeps the bodies that it has.
    pub fn extend_small(&mut self, bodies: &mut BodySet, contacts: &ContactGraph) -> bool {
        let lasting = self.search(true, bodies, contacts);
        !(self.is_large() && lasting >= LARGEST || self.has_deferred(bodies))
    }

    fn start_from(&mut self, body: u32, bodies: &BodySet) {
        self.visits.resize(bodies.len(), (0, 0));
        self.search += 1;
        self.bodies.clear();
        self.add(body);
    }

    /// Gives the number of lasting contacts.
    fn search(&mut self, small: bool, bodies: &mut BodySet, contacts: &ContactGraph) -> usize {
        self.contacts.clear();
        let (mut visited, mut lasting) = (0, 0);
        while let Some(&body) = self.bodies.get(visited) {
            visited += 1;
            bodies[body].wake();
            let in_crowd = small
                && (bodies[body].mode == Mode::Deferred
                    || (visited > LARGEST && lasting >= LARGEST));
            for index in contacts.of(body) {
                let edge = &contacts[index];
                if edge.sensor || (in_crowd && !edge.is_new_impact()) {
                    continue;
                }
                if edge.a == body {
                    self.contacts.push(index);
                    lasting += usize::from(!edge.impacting);
                }
                let other = edge.other(body);
                if bodies[other].is_dynamic() && !self.contains(other) {
                    self.add(other);
                }
            }
        }
        lasting
    }

    fn add(&mut self, body: u32) {
        self.visits[body as usize] = (self.search, self.bodies.len() as u32);
        self.bodies.push(body);
    }

    #[inline]
    pub fn contains(&self, body: u32) -> bool {
        self.visits[body as usize].0 == self.search
    }

    /// A mark for [`gathered_since`](Self::gathered_since).
    pub fn mark(&self) -> u64 {
        self.search
    }

    pub fn gathered_since(&self, mark: u64, body: u32) -> bool {
        self.visits.get(body as usize).is_some_and(|visit| visit.0 > mark)
    }

    pub fn is_large(&self) -> bool {
        self.bodies.len() > LARGEST
    }

    pub fn has_deferred(&self, bodies: &BodySet) -> bool {
        self.bodies.iter().any(|&body| bodies[body].mode == Mode::Deferred)
    }

    pub fn edges<'a>(&self, contacts: &'a ContactGraph) -> impl Iterator<Item = &'a ContactEdge> {
        self.contacts.iter().map(|&index| &contacts[index])
    }

    /// Gives the solver a state for each of its bodies and a constraint for each of its contacts, in their
    /// order. The states of what it rests on come after those, one for each contact.
    pub fn load(
        &self,
        solver: &mut ContactSolver,
        bodies: &BodySet,
        contacts: &ContactGraph,
        time: f64,
    ) {
        solver.reset(self.bodies.iter().map(|&body| bodies[body].state(time)));
        for edge in self.edges(contacts) {
            let place = |body: u32| self.visits[body as usize].1;
            let other = &bodies[edge.b];
            let b = if other.is_dynamic() {
                place(edge.b)
            } else {
                solver.add_state(other.state(time))
            };
            solver.add_constraint(place(edge.a), b, edge.separation.normal, edge.friction);
        }
    }

    /// Ends its contacts that fail the test, which is given each one's place here.
    pub fn retain_contacts(
        &mut self,
        bodies: &BodySet,
        contacts: &mut ContactGraph,
        step: &mut StepContext,
        mut keep: impl FnMut(usize, &mut ContactEdge, &mut StepContext) -> bool,
    ) {
        let mut places = 0..;
        self.contacts.retain(|&index| {
            let kept = keep(places.next().unwrap_or_default(), &mut contacts[index], step);
            if !kept {
                contacts.remove(index, bodies, step);
            }
            kept
        });
    }
}
