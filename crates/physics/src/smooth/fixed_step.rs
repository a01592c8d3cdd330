//! What a world that needs this solver falls back on, when its motion can't be followed exactly. It is the method
//! of game engines: short steps of semi-implicit Euler, with speculative contacts and a few sweeps of projected
//! Gauss–Seidel. It never fails, and it is always reported.
//!
//! Springs are soft constraints and drag is implicit, so neither can blow up however stiff. Gaps are shut by moving
//! the bodies, which gives them no speed.

use carom_base::Vec2;

use super::Smooth;
use super::constraint::{Constraints, Law, Row, anchor_arms};
use super::contact::{Contact, ContactKey};
use super::forces::Forces;
use super::frame::Frame;
use super::island::Island;
use super::lcp::{Lcp, Mode};
use super::motion::{Cause, Load, Motion};
use super::predict::Predictor;
use super::space::Space;
use crate::JointKind;
use crate::series::{Series, Tape, Vector};
use crate::sort::sort;

pub(super) const SUBSTEP: f64 = 1.0 / 480.0;
const MOST_SUBSTEPS: f64 = 2000.0;
/// The sweeps for velocities, and for positions.
const SWEEPS: [usize; 2] = [10, 3];
/// Bodies closer than this share of the smaller get a contact before they touch.
const SPECULATIVE: f64 = 0.1;
/// The share of an error in a gap that one substep takes out, and the most, as a share of a body's size.
const EASING: [f64; 2] = [0.5, 0.2];
/// Everything sleeps once no body has moved faster than this share of its size a second for half a second.
const CALM: f64 = 2e-3;

/// Names a row from one substep to the next: its contact or else its joint, and which of that one's rows it is.
type RowKey = (Option<ContactKey>, u64, usize);

#[derive(Clone, Debug, Default)]
pub(super) struct FixedStep {
    /// Each row's force in the latest substep, to start the next from. They are in order.
    forces: Vec<(RowKey, f64)>,
    /// For how many seconds everything has been calm.
    calm: f64,
}

impl Smooth {
    pub(super) fn step_roughly(&mut self, end: f64) {
        let free: Vec<u32> =
            self.space.indices().filter(|&index| self.space.body(index).is_dynamic()).collect();
        let (begin, count) =
            (self.now, ((end - self.now) / SUBSTEP - 1e-6).ceil().clamp(1.0, MOST_SUBSTEPS));
        let mut pulls = Vec::new();
        for done in 1..=if end > begin { count as u32 } else { 0 } {
            let until = if done == count as u32 {
                end
            } else {
                begin + (end - begin) * f64::from(done) / count
            };
            self.substep(&free, until, &mut pulls);
        }
        let sleeps = self.fixed.calm > 0.5;
        for &index in &free {
            let body = self.space.body_mut(index);
            if sleeps {
                let mut motion = Motion::clone(&body.motion);
                for series in
                    motion.path.iter_mut().chain(body.turns().then_some(&mut motion.angle))
                {
                    *series = Series::new(&[series.at(end - body.start)]);
                }
                body.launch(motion, end, f64::INFINITY);
                body.dirty = false;
            } else {
                self.mark_if_dynamic(index);
            }
        }
        if sleeps {
            (self.fixed.calm, self.wait) = (0.0, 0.0);
        }
    }

    fn substep(&mut self, free: &[u32], until: f64, pulls: &mut Vec<[f64; 2]>) {
        let (now, h, tape) = (self.now, until - self.now, Tape::default());
        let moving: Vec<u32> = self
            .space
            .indices()
            .filter(|&it| self.space.body(it).is_dynamic() || self.space.body(it).is_awake())
            .collect();
        let mut margins = vec![0.0; self.space.bodies.len()];
        for &index in &moving {
            let body = self.space.body(index);
            margins[index as usize] =
                SPECULATIVE * body.size / 2.0 + 2.0 * body.speed(&body.state(now)) * h;
            self.space.file(index, [now; 2], margins[index as usize]);
        }
        let margin = |bodies: [u32; 2]| bodies.iter().map(|&index| margins[index as usize]).sum();
        let mut island = self.gatherer.gather(free, &self.space, now, &margin);
        let frames = island.frames(&self.space);
        let mut rows =
            Constraints::of(&island, &frames, &self.space.bodies, &self.space.params).rows;
        add_springs(&mut rows, &island, &frames, &self.space, h);
        for row in &mut rows {
            row.law =
                if let Law::Limited(most) = row.law { Law::Limited(most * h) } else { row.law };
        }
        let (before, mut forces) = (island.rates(), Forces::none(&island));
        let time = || (now + h / 2.0 + self.space.time_offset).into();
        forces.add_laws(&island, &frames, &self.space, time, &mut self.output.fault);
        apply_forces(&mut island, &frames, &self.space, &mut forces, pulls, h);

        let (keys, rates, inverse) = (keys(&rows, &island), island.rates(), island.inverse.clone());
        let mut lcp = Lcp::new(&rows, &inverse, vec![Mode::Held; rows.len()], 0.0);
        let mobilities = lcp.mobilities();
        let allowed =
            |row: &Row| if row.law == Law::Push { row.gap.value.max(0.0) / h } else { 0.0 };
        let mut bias: Vec<f64> =
            rows.iter().map(|row| row.along(&rates) - row.target + allowed(row)).collect();
        for (index, row) in rows.iter().enumerate() {
            let known = self.fixed.forces.binary_search_by_key(&keys[index], |entry| entry.0);
            lcp.lambda[index] = known.map_or(0.0, |place| self.fixed.forces[place].1 * h);
            row.push(lcp.lambda[index], &inverse, &mut lcp.change);
        }
        (0..SWEEPS[0]).for_each(|_| lcp.sweep(&bias, &mobilities));
        // What stopped an impact is no guide to the next substep.
        let rebounds =
            |row: &Row| row.law == Law::Push && -row.along(&before) > 4.0 * island.peak[1] * h;
        let force = |index: usize| if rebounds(&rows[index]) { 0.0 } else { lcp.lambda[index] / h };
        self.fixed.forces =
            keys.iter().enumerate().map(|(index, &key)| (key, force(index))).collect();
        sort(&mut self.fixed.forces, |a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let mut paths = rates.clone();
        paths
            .as_flattened_mut()
            .iter_mut()
            .zip(lcp.change.as_flattened())
            .for_each(|(rate, more)| *rate += more);
        ease(&rows, &island, &self.space, &mobilities, &mut paths, h);
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.law == Law::Push) {
            let rebound = if rebounds(row) { row.bounce * row.along(&before) } else { 0.0 };
            if lcp.lambda[index] > 0.0 {
                bias[index] = row.along(&rates) + rebound;
            }
        }
        (0..SWEEPS[1]).for_each(|_| lcp.sweep(&bias, &mobilities));

        let params = self.space.params;
        let mut calm = moving.len() == free.len();
        let mut loads = loads(&rows, &lcp.lambda, &island, &self.space, h);
        for (place, force) in forces.laws {
            let direction = force.map(|part| Series::new(&[part.value]));
            loads[place].push(Load {
                cause: Cause::Law,
                other: None,
                direction,
                size: Series::new(&[1.0]),
            });
        }
        for place in island.free() {
            let (body, state) = (self.space.body_mut(island.bodies[place]), island.states[place]);
            let mut end = state;
            end.speed_up(lcp.change[place]);
            end.displace(paths[place].map(|rate| rate * h));
            calm &= !body.is_timed()
                && (end.position - state.position).length() / h + body.speed(&end)
                    < CALM * body.size;
            let offset = body.motion.pivot.rotated(end.angle);
            end.position =
                params.room(&body.def, end.angle).contain(end.position - offset) + offset;
            // It is shown on the parabola that leaves it in the right state.
            let acceleration = (end.velocity - Vec2::new(before[place][0], before[place][1])) / h;
            let motion = Motion::parabola(body.motion.pivot, end, acceleration);
            body.launch(
                Motion { loads: std::mem::take(&mut loads[place]), ..motion },
                until,
                f64::INFINITY,
            );
            body.island = Default::default();
            body.held.clear();
            self.record(island.bodies[place]);
        }
        self.fixed.calm = if calm { self.fixed.calm + h } else { 0.0 };
        self.now = until;

        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.law == Law::Push) {
            let Some(&(ends, touch)) = row.contact.map(|place| &island.contacts[place]) else {
                continue;
            };
            let (lasting, is_loaded) =
                (!rebounds(row) || row.bounce == 0.0, lcp.lambda[index] > 0.0);
            if is_loaded {
                let impulse = if lasting && touch.lasting { 0.0 } else { lcp.lambda[index] };
                self.reports.report(
                    &touch,
                    (impulse, lasting),
                    until,
                    &self.space,
                    &mut self.output,
                );
            }
            for end in ends
                .into_iter()
                .filter(|&end| island.is_free(end) && lasting && (is_loaded || touch.lasting))
            {
                self.space
                    .body_mut(island.bodies[end])
                    .held
                    .push(Contact { lasting: true, ..touch });
            }
        }
        for index in moving {
            let wall =
                Predictor { space: &self.space, tape: &tape, work: 0 }.wall(index, now, until);
            wall.into_iter().for_each(|(_, side)| self.meet_wall(index, side));
            let sensors = if self.has_sensors { self.space.near(index) } else { Vec::new() };
            for pair in sensors.into_iter().filter(|&pair| self.space.senses(pair)) {
                self.reports.sense(pair, until, &self.space, &mut self.output);
            }
        }
    }
}

/// Changes the velocities by `forces`, and by all the built-in ones but springs. The pulls between many bodies are found only once a step.
fn apply_forces(
    island: &mut Island,
    frames: &[Frame],
    space: &Space,
    forces: &mut Forces,
    pulls: &mut Vec<[f64; 2]>,
    h: f64,
) {
    let params = &space.params;
    let sources =
        island.bodies.iter().filter(|&&index| space.body(index).is_source(params)).count();
    if pulls.is_empty() || sources <= 2 * super::MOST_SOURCES {
        let mut forces = Forces::none(island);
        forces.add_mutual(island, frames, &space.bodies, params);
        pulls.resize(space.bodies.len(), [0.0; 2]);
        for (&index, [x, y, _]) in island.bodies.iter().zip(forces.accelerations) {
            pulls[index as usize] = [x.value, y.value];
        }
    }
    for place in island.free().collect::<Vec<_>>() {
        let (index, state) = (island.bodies[place], &mut island.states[place]);
        let (body, pull) = (space.body(index), pulls[index as usize]);
        forces.add_steady(place, body, params);
        let [x, y, spin_up] = forces.accelerations[place].map(|it| it.value);
        state.speed_up([x + pull[0], y + pull[1], spin_up].map(|rate| rate * h));
        let turn =
            carom_base::Angle::radians(body.def.charge * params.magnetic * body.inverse[0] * h);
        let air = state.velocity.rotated(turn) - params.wind;
        let drag = body.def.drag + body.def.quadratic_drag * air.length();
        state.velocity = params.wind + air / (1.0 + drag * h);
    }
}

/// An impulse λ = −h·(k·(stretch + h·w) + c·w) is a row that gives by 1 / h(k·h + c) for each unit of it.
fn add_springs(
    rows: &mut Vec<Row<'static>>,
    island: &Island,
    frames: &[Frame<'static>],
    space: &Space,
    h: f64,
) {
    for (ends, id, def) in island.joints.iter().filter(|joint| joint.2.kind == JointKind::Spring) {
        let [length, stiffness, damping] =
            [def.length, def.stiffness, def.damping].map(|it| it.unwrap_or(0.0));
        let arms = anchor_arms(
            def,
            ends.map(|end| space.body(island.bodies[end])),
            ends.map(|end| &frames[end]),
        );
        let way = (frames[ends[0]].position + arms[0] - frames[ends[1]].position - arms[1]).value();
        let firmness = stiffness * h + damping;
        if firmness > 0.0 {
            let target = -stiffness * (way.length() - length) / firmness;
            let row = Row {
                target,
                softness: (h * firmness).recip(),
                ..Row::new(*ends, Cause::Joint(*id), 0.0)
            };
            rows.push(row.between(0.0.into(), Vector::from(way.unit()), arms));
        }
    }
}

/// Changes the speeds at which bodies move through this substep, so that gaps come nearer to what they should be.
fn ease(
    rows: &[Row],
    island: &Island,
    space: &Space,
    mobilities: &[f64],
    paths: &mut [[f64; 3]],
    h: f64,
) {
    let counts = |row: &Row| matches!(row.law, Law::Push | Law::Equal) && row.softness == 0.0;
    let modes = rows.iter().map(|row| if counts(row) { Mode::Held } else { Mode::Off }).collect();
    let mut lcp = Lcp::new(rows, &island.inverse, modes, 0.0);
    let bias = |row: &Row| {
        let sizes = row
            .ends
            .iter()
            .filter(|&&end| island.is_free(end))
            .map(|&end| space.body(island.bodies[end]).size);
        let most = EASING[1] * sizes.fold(f64::INFINITY, f64::min);
        let is_open = row.law == Law::Push && row.gap.value > 0.0;
        let gap =
            if is_open { row.gap.value } else { (EASING[0] * row.gap.value).clamp(-most, most) };
        row.along(paths) - row.target + gap / h
    };
    let bias: Vec<f64> = rows.iter().map(bias).collect();
    (0..SWEEPS[1]).for_each(|_| lcp.sweep(&bias, mobilities));
    // What is fixed has the last word, so that nothing is pressed through it.
    for (mode, row) in lcp.modes.iter_mut().zip(rows) {
        *mode = if row.contact.is_some() && row.ends.iter().any(|&end| !island.is_free(end)) {
            *mode
        } else {
            Mode::Off
        };
    }
    (0..SWEEPS[1]).for_each(|_| lcp.sweep(&bias, mobilities));
    paths
        .as_flattened_mut()
        .iter_mut()
        .zip(lcp.change.as_flattened())
        .for_each(|(rate, more)| *rate += more);
}

fn keys(rows: &[Row], island: &Island) -> Vec<RowKey> {
    let mut keys: Vec<RowKey> = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        let joint = match (row.cause, row.contact) {
            (Cause::Joint(id), _) => 2 * id.0,
            (_, None) => 2 * u64::from(island.bodies[row.ends[0]]) + 1,
            _ => 0,
        };
        let contact = row.contact.map(|place| island.contacts[place].1.key);
        let same = index
            .checked_sub(1)
            .map(|last| keys[last])
            .filter(|last| (last.0, last.1) == (contact, joint));
        keys.push((contact, joint, same.map_or(0, |last| last.2 + 1)));
    }
    keys
}

/// By place, the sum of the forces from each cause and partner.
fn loads(rows: &[Row], impulses: &[f64], island: &Island, space: &Space, h: f64) -> Vec<Vec<Load>> {
    let mut all = vec![Vec::<Load>::new(); island.bodies.len()];
    for (row, impulse) in rows.iter().zip(impulses).filter(|(_, impulse)| **impulse != 0.0) {
        for (end, [x, y, _]) in
            row.ends.into_iter().zip(row.jacobian).filter(|(end, _)| *end != Island::GROUND)
        {
            let direction = [x, y].map(|part| Series::new(&[part.value * impulse / h]));
            let (cause, other) = (row.cause, island.partner(row, end, space));
            match all[end].iter_mut().find(|load| (load.cause, load.other) == (cause, other)) {
                Some(load) => {
                    load.direction = [0, 1].map(|axis| load.direction[axis].plus(&direction[axis]));
                }
                None => {
                    all[end].push(Load { cause, other, direction, size: Series::new(&[1.0]) });
                }
            }
        }
    }
    all
}
