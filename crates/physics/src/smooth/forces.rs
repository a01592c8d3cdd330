//! The forces that have a law of their own: weight, drag, fields, springs, attraction between bodies, and users' formulas.

use carom_base::{Error, Vec2};

use super::body::{SLACK, SmoothBody};
use super::constraint::anchor_arms;
use super::force_law::{self, Grip};
use super::frame::Frame;
use super::island::Island;
use super::space::Space;
use crate::joint::JointDef;
use crate::params::WorldParams;
use crate::series::{Expr, Vector};
use crate::{JointKind, limits};

/// Two bodies count as overlapping within this share of the square of their touching distance, and each law holds
/// for as much again past that. So a pair that rests in contact stays under one law.
const OVERLAP: f64 = 1e-6;

/// A spring counts as stretched by at least this share of its coordinates, so that rounding in those is no force.
const STRETCH: f64 = 1e-4;
/// The most radians a second of a spring or a circling charge that are followed. Past that, rounding in its force
/// outweighs the others.
const STIFFEST: f64 = 1e5;

/// What the forces do to an island.
pub(super) struct Forces<'t> {
    /// By body, its acceleration along x and y, and how fast its spin grows.
    pub accelerations: Vec<[Expr<'t>; 3]>,
    /// What must stay positive for the laws to keep their present form, each with the slack that it has.
    pub kinks: Vec<(Expr<'t>, f64)>,
    /// The same for users' laws, each with the size of what it was worked out from.
    pub switches: Vec<(Expr<'t>, f64)>,
    pub grips: Vec<Grip>,
    /// What each user's law comes to, with its body's place.
    pub laws: Vec<(usize, [Expr<'t>; 2])>,
    /// The greatest acceleration that any one force gives, before they cancel.
    pub gross: f64,
    pub is_stiff: bool,
}

impl<'t> Forces<'t> {
    pub fn none(island: &Island) -> Self {
        Self {
            accelerations: vec![[0.0.into(); 3]; island.bodies.len()],
            kinks: Vec::new(),
            switches: Vec::new(),
            grips: Vec::new(),
            laws: Vec::new(),
            gross: 0.0,
            is_stiff: false,
        }
    }

    pub fn of(
        island: &Island,
        frames: &[Frame<'t>],
        bodies: &[SmoothBody],
        params: &WorldParams,
    ) -> Self {
        let mut forces = Self::none(island);
        for place in island.free() {
            let body = &bodies[island.bodies[place] as usize];
            forces.add_steady(place, body, params);
            forces.add_drag(place, body, frames[place].velocity, params);
            // q·v × B, with y downwards and B out of the screen.
            let rate = body.def.charge * params.magnetic * body.inverse[0];
            forces.is_stiff |= rate.abs() > STIFFEST;
            if rate != 0.0 {
                forces.accelerate(place, frames[place].velocity.perpendicular() * rate);
            }
        }
        for (ends, _, def) in island.joints.iter().filter(|joint| joint.2.kind == JointKind::Spring)
        {
            let bodies = ends.map(|end| &bodies[island.bodies[end] as usize]);
            forces.add_spring(def, *ends, bodies, ends.map(|end| &frames[end]));
        }
        forces.add_mutual(island, frames, bodies, params);
        forces
    }

    /// Adds the users' laws. One that has no value is left out, and gives the `fault`.
    pub fn add_laws(
        &mut self,
        island: &Island,
        frames: &[Frame<'t>],
        space: &Space,
        time: impl Fn() -> Expr<'t>,
        fault: &mut Option<Error>,
    ) {
        for place in island.free() {
            let body = space.body(island.bodies[place]);
            let Some(law) = &body.def.law else { continue };
            let time = time();
            let [x, y] = [0, 1].map(|axis| {
                let outcome = force_law::expand(law, [place, axis], (island, frames), space, time);
                if let Err(error) = law.check(axis, outcome.force.value, body.def.mass, time.value)
                {
                    fault.get_or_insert(error);
                    return 0.0.into();
                }
                self.switches.extend(outcome.switches);
                self.grips.extend(outcome.grip.map(|most| Grip { place, axis, most }));
                self.gross = self.gross.max(outcome.grip.unwrap_or(0.0) * body.inverse[0]);
                outcome.force
            });
            self.accelerate(place, Vector::new(x, y) * body.inverse[0]);
            self.laws.push((place, [x, y]));
        }
    }

    fn accelerate(&mut self, place: usize, by: Vector<'t>) {
        let [x, y, _] = &mut self.accelerations[place];
        (*x, *y) = (*x + by.x, *y + by.y);
        self.gross = self.gross.max(by.x.value.abs() + by.y.value.abs());
    }

    pub fn add_steady(&mut self, place: usize, body: &SmoothBody, params: &WorldParams) {
        let electric = params.electric * (body.def.charge * body.inverse[0]);
        self.is_stiff |= electric.length() > limits::ACCELERATION;
        for steady in [params.steady_acceleration(&body.def), electric] {
            self.accelerate(place, steady.into());
        }
        let spin_up = (body.def.torque + body.def.step_torque) * body.inverse[2];
        self.accelerations[place][2] = self.accelerations[place][2] + spin_up;
        self.gross = self.gross.max(spin_up.abs() * body.reach);
    }

    /// −(k₁ + k₂·|u|)·u, where u is the velocity through the air.
    fn add_drag(
        &mut self,
        place: usize,
        body: &SmoothBody,
        velocity: Vector<'t>,
        params: &WorldParams,
    ) {
        let (linear, quadratic) = (body.def.drag, body.def.quadratic_drag);
        if linear == 0.0 && quadratic == 0.0 {
            return;
        }
        let (air, mut rate) = (velocity - params.wind.into(), Expr::from(-linear));
        if quadratic != 0.0 {
            let speed = air.length();
            self.kinks.push((speed, 1e-14 * body.peak[0]));
            rate = rate - speed * quadratic;
        }
        self.accelerate(place, air * rate);
    }

    /// The tension is k·(|d| − L) + c·d|d|/dt. With no length it is k·d + c·ḋ, which needs no direction.
    fn add_spring(
        &mut self,
        def: &JointDef,
        ends: [usize; 2],
        bodies: [&SmoothBody; 2],
        frames: [&Frame<'t>; 2],
    ) {
        let [length, stiffness, damping] =
            [def.length, def.stiffness, def.damping].map(|it| it.unwrap_or(0.0));
        let arms = anchor_arms(def, bodies, frames);
        let way = frames[1].position + arms[1] - (frames[0].position + arms[0]);
        let velocity = match damping {
            0.0 => Vec2::ZERO.into(),
            _ => frames[1].velocity_at(arms[1]) - frames[0].velocity_at(arms[0]),
        };
        let pull = if length == 0.0 {
            way * stiffness + velocity * damping
        } else {
            // Ends that are at one point have no direction between them, so they are a hair apart.
            let hair = 1e-11 * length;
            let way =
                if way.value() == Vec2::ZERO { way + Vec2::new(0.0, hair).into() } else { way };
            let span = way.length();
            let direction = way / span;
            self.kinks.push((span + hair, SLACK * hair));
            direction * ((span - length) * stiffness + direction.dot(velocity) * damping)
        };
        for (end, sign) in
            [1.0, -1.0].into_iter().enumerate().filter(|&(end, _)| bodies[end].is_dynamic())
        {
            let [inv_mass, _, inv_inertia] = bodies[end].inverse;
            self.accelerate(ends[end], pull * (sign * inv_mass));
            let extent = length + frames[end].position.value().length();
            self.gross = self.gross.max(stiffness * inv_mass * extent * STRETCH);
            self.is_stiff |= stiffness * inv_mass > STIFFEST * STIFFEST;
            if bodies[end].turns() {
                let spin_up = &mut self.accelerations[ends[end]][2];
                *spin_up = *spin_up + arms[end].cross(pull) * (sign * inv_inertia);
            }
        }
    }

    /// (G·m₁·m₂ − k·q₁·q₂) / r² between each two. Between bodies that overlap it falls to zero at their centres,
    /// as inside a planet.
    pub fn add_mutual(
        &mut self,
        island: &Island,
        frames: &[Frame<'t>],
        bodies: &[SmoothBody],
        params: &WorldParams,
    ) {
        let source = |(place, &index): (usize, &u32)| {
            let (body, frame) = (&bodies[index as usize], &frames[place]);
            let center =
                || frame.position + frame.turn(body.def.shape.balance().0 - body.motion.pivot);
            body.is_source(params).then(|| (place, body, center()))
        };
        let sources: Vec<_> = island.bodies.iter().enumerate().filter_map(source).collect();
        for (n, &(first, a, here)) in sources.iter().enumerate() {
            for &(second, b, there) in
                sources[..n].iter().filter(|(_, b, _)| a.is_dynamic() || b.is_dynamic())
            {
                let strength = params.attraction * a.def.mass * b.def.mass
                    - params.coulomb * a.def.charge * b.def.charge;
                let (way, touching) = (there - here, (a.size + b.size) * (a.size + b.size));
                let squared = way.dot(way);
                let outside = squared.value > touching * (1.0 - OVERLAP);
                let (kink, law) = match outside {
                    true => (squared - touching * (1.0 - 2.0 * OVERLAP), squared),
                    false => (-squared + touching, touching.into()),
                };
                self.kinks.push((kink, 1e-12 * squared.value.max(touching)));
                let field = way * law.power(-1.5);
                self.accelerate(first, field * (strength * a.inverse[0]));
                self.accelerate(second, field * (-strength * b.inverse[0]));
            }
        }
    }
}
