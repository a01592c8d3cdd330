//! The way through a step, from one event to the next.

use super::constraint::Row;
use super::event::Kind;
use super::impact::Impacts;
use super::island::Island;
use super::predict::Predictor;
use super::reports::names;
use super::trouble::{Need, Trouble};
use super::{Smooth, launch, projection};
use crate::body_def::BodyType;
use crate::series::Tape;
use crate::{Contact, Other, Side, Wall};

/// An island is a crowd if more bodies than this touch each other in it, or attract each other.
const MOST_TOUCHING: usize = 48;
pub(crate) const MOST_SOURCES: usize = 48;
/// How often an island may be pushed apart into further bodies.
const MOST_JUMPS: usize = 12;
/// The widest gap, in pixels, that the solver of parabolas leaves in a lasting contact.
const ADOPTED_GAP: f64 = 4e-6;

impl Smooth {
    /// Follows the motion to `end`, or says what stopped it at `self.now`.
    pub(super) fn follow(&mut self, end: f64) -> Result<(), Trouble> {
        let tape = Tape::default();
        self.events.clear();
        let mut batch = self.solve_dirty(&tape)?;
        batch.retain(|&index| !self.space.body(index).is_awake());
        batch.extend(self.space.indices().filter(|&index| self.space.body(index).is_awake()));
        self.predict(batch, end, &tape)?;
        while let Some(event) = self.events.pop(&self.space) {
            self.now = self.now.max(event.time);
            match event.kind {
                Kind::Solve => {
                    event.bodies.into_iter().for_each(|index| self.mark_if_dynamic(index));
                }
                Kind::Wall(side) => self.meet_wall(event.bodies[0], side),
                Kind::Sense(pair) => {
                    self.reports.sense(pair, self.now, &self.space, &mut self.output);
                }
            }
            let batch = self.solve_dirty(&tape)?;
            self.predict(batch, end, &tape)?;
        }
        self.now = end;
        Ok(())
    }

    /// Finds the motion of every body that has only a stand-in, and lists all whose motion has changed.
    pub(super) fn solve_dirty(&mut self, tape: &Tape) -> Result<Vec<u32>, Trouble> {
        let (mut changed, mut done) = (Vec::new(), 0);
        while let Some(&index) = self.dirty.get(done) {
            done += 1;
            let body = self.space.body_mut(index);
            if !std::mem::take(&mut body.dirty) {
                continue;
            }
            if body.is_dynamic() {
                changed.extend(self.solve_island(index, tape)?);
            } else if body.def.body_type == BodyType::Kinematic {
                changed.push(index);
            }
        }
        self.dirty.clear();
        (self.adopting, self.is_placed) = (false, false);
        changed.iter().for_each(|&index| self.record(index));
        Ok(changed)
    }

    /// Solves all that a body is connected to, and lists that.
    fn solve_island(&mut self, seed: u32, tape: &Tape) -> Result<Vec<u32>, Trouble> {
        let mut moved = Vec::new();
        let placed = self.place_island(seed, &mut moved);
        let (mut island, rows) =
            placed.inspect_err(|_| moved.iter().rev().for_each(|island| self.restart(island)))?;
        let bodies: Vec<u32> = island.free().map(|place| island.bodies[place]).collect();
        if !moved.is_empty() && !self.is_placed {
            self.doubt(Trouble::Overlap, bodies.len());
        }

        let Self { space, budget, now, .. } = self;
        let mut impacts =
            Impacts { space, tape, budget, now: *now, blows: Vec::new(), jammed: false };
        let shut = impacts.resolve(&mut island, &rows);
        let Impacts { blows, jammed, .. } = impacts;
        if jammed {
            self.doubt(Trouble::Jam, bodies.len());
        }
        for blow in blows {
            let touch = &island.contacts[blow.contact].1;
            self.reports.report(
                touch,
                (blow.impulse, blow.lasting),
                self.now,
                &self.space,
                &mut self.output,
            );
        }
        let mut shut = shut.inspect_err(|_| self.restart(&island))?.into_iter();
        island.contacts.retain(|_| shut.next() == Some(true));
        let islands = island.split(&self.space);
        let launched = islands.iter().try_for_each(|island| self.launch(island, tape));
        launched.inspect_err(|_| islands.iter().for_each(|island| self.restart(island)))?;
        bodies.iter().for_each(|&index| self.space.body_mut(index).dirty = false);
        Ok(bodies)
    }

    /// Gathers a body's island and brings it onto its constraints, which may push it against more. Lists it as it
    /// was before each such move.
    fn place_island(
        &mut self,
        seed: u32,
        moved: &mut Vec<Island>,
    ) -> Result<(Island, Vec<Row<'static>>), Trouble> {
        for _ in 0..MOST_JUMPS {
            let mut island = self.gather(moved.last().map_or(&[seed], |island| &island.bodies))?;
            let states = island.states.clone();
            let (rows, jumped) = projection::project(&mut island, &self.space, &mut self.budget)?;
            if !jumped {
                return Ok((island, rows));
            }
            self.restart(&island);
            moved.push(Island { states, ..island });
        }
        Err(Trouble::Overlap)
    }

    fn gather(&mut self, seeds: &[u32]) -> Result<Island, Trouble> {
        let Self { space, reports, adopting, .. } = self;
        let margin = |bodies: [u32; 2]| {
            let is_adopted = || {
                let part = |index: u32| space.body(index).parts.first().copied();
                let others = part(bodies[1]).map_or(0..4, |part| part..part + 1);
                others.into_iter().any(|other| {
                    part(bodies[0]).is_some_and(|own| reports.has(names([own, other], space)))
                })
            };
            if *adopting && is_adopted() { ADOPTED_GAP } else { 0.0 }
        };
        let island = self.gatherer.gather(seeds, space, self.now, &margin);
        self.budget.spend(2 * (island.bodies.len() + island.contacts.len()))?;
        let mut touches = vec![false; island.bodies.len()];
        for (ends, _) in
            island.contacts.iter().filter(|(ends, _)| ends.iter().all(|&end| island.is_free(end)))
        {
            ends.iter().for_each(|&end| touches[end] = true);
        }
        let count =
            |test: &dyn Fn(usize) -> bool| island.free().filter(|&place| test(place)).count();
        if count(&|place| touches[place])
            > if self.need == Need::Essential {
                MOST_TOUCHING
            } else {
                crate::exact::LARGEST_ISLAND
            }
        {
            return Err(Trouble::Crowd);
        }
        if count(&|place| space.body(island.bodies[place]).is_source(&space.params)) > MOST_SOURCES
        {
            return Err(Trouble::Sources);
        }
        Ok(island)
    }

    fn launch(&mut self, island: &Island, tape: &Tape) -> Result<(), Trouble> {
        let Self { space, now, budget, output, .. } = self;
        let loaded = launch::launch(island, space, tape, *now, budget, &mut output.fault)?;
        for ((_, touch), _) in island.contacts.iter().zip(loaded).filter(|(_, loaded)| *loaded) {
            self.reports.report(touch, (0.0, true), self.now, &self.space, &mut self.output);
        }
        Ok(())
    }

    /// Gives an island's bodies its states, with stand-ins for their motions.
    fn restart(&mut self, island: &Island) {
        let params = self.space.params;
        for place in island.free() {
            self.space.body_mut(island.bodies[place]).restart(
                island.states[place],
                self.now,
                &params,
            );
            self.space.file(island.bodies[place], [self.now; 2], 0.0);
        }
    }

    /// Queues the events of bodies that have new motions, or whose step is beginning.
    fn predict(&mut self, mut batch: Vec<u32>, end: f64, tape: &Tape) -> Result<(), Trouble> {
        if !batch.is_sorted() {
            crate::sort::sort(&mut batch, Ord::cmp);
        }
        batch.dedup();
        batch.iter().for_each(|&index| self.space.file(index, [self.now, end], 0.0));
        let Self { space, events, reports, now, output, budget, .. } = self;
        let mut predictor = Predictor { space, tape, work: 0 };
        for &index in &batch {
            let body = space.body(index);
            if body.until <= end {
                events.push(body.until, [index; 2], Kind::Solve, space);
            }
            if let Some((time, side)) = predictor.wall(index, *now, end) {
                events.push(time, [index; 2], Kind::Wall(side), space);
            }
            for pair in space.near(index) {
                let bodies = space.bodies_of(pair);
                let other = bodies[0] ^ bodies[1] ^ index;
                if other < index && batch.binary_search(&other).is_ok() {
                    continue;
                }
                let senses = space.senses(pair);
                if senses && space.overlaps(pair, *now, 1.0) {
                    reports.sense(pair, *now, space, output);
                } else if let Some(time) = predictor.meeting(pair, *now, end) {
                    let kind = if senses { Kind::Sense(pair) } else { Kind::Solve };
                    events.push(time.max(now.next_up()).min(end), bodies, kind, space);
                }
            }
            budget.spend(1 + std::mem::take(&mut predictor.work))?;
        }
        Ok(())
    }

    /// Brings a body in at the opposite wall, or bounces a driven one off this.
    pub(super) fn meet_wall(&mut self, index: u32, side: Side) {
        self.disturb(index);
        let (params, body, axis) = (self.space.params, self.space.body_mut(index), side.axis());
        let mut state = body.state(self.now);
        let room = params.room(&body.def, state.angle);
        if params.walls.get(side) == Wall::Wrap {
            state.position[axis] = room.edge(side.opposite());
        } else if let Some(a) = body.id {
            let bounce = body.def.bounce.unwrap_or(params.bounce);
            let impulse = body.def.mass * (1.0 + bounce) * state.velocity[axis].abs();
            state.position[axis] = room.edge(side);
            state.velocity[axis] *= -bounce.min(1.0);
            let mut point = state.position;
            point[axis] = [params.area.min, params.area.max][side as usize % 2][axis];
            let (time, b, normal) = (self.now, Other::Wall(side), side.outward());
            self.output.contacts.push(Contact {
                time,
                a,
                b,
                point,
                normal,
                impulse,
                lasting: false,
            });
        }
        body.restart(state, self.now, &params);
        self.space.file(index, [self.now; 2], 0.0);
        self.disturb(index);
    }
}
