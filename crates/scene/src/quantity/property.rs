//! What can be asked of the world and of bodies. A number is held as the x of a vector.

use carom::physics::{BodyMut, BodyRef};
use carom::{Angle, Look, Vec2, World};

use self::Access::{Each, Law, Pose, Whole};
use self::Projection::{Directed, Length, Number, Part};
use super::{Manner, Moment, energy};
use crate::scope::Bodies;

#[derive(Debug)]
pub(super) struct Property {
    pub name: &'static str,
    projection: Projection,
    access: Access,
}

/// How its name alone gives one number.
#[derive(Debug)]
enum Projection {
    Number,
    /// It is this part of a vector.
    Part(Vec2),
    /// It is a vector, and gives its length.
    Length,
    /// It is a vector, and is measured the way that it starts, or this way if it starts at zero.
    Directed(Vec2),
}

type Get = fn(BodyRef<'_, Look>) -> Vec2;
type Set = fn(&mut BodyMut<'_, Look>, Vec2);

#[derive(Debug)]
enum Access {
    Law(fn(&World) -> Vec2, fn(&mut World, Vec2)),
    /// Each body has its own, and copies give their mean.
    Each(Get, Option<Set>),
    /// The same, and it can also be swept to a value in the course of a step.
    Pose(Get, Set, Set),
    /// It is worked out for all the bodies together.
    Whole(fn(Moment, &Bodies) -> Vec2),
}

const X: Vec2 = Vec2::new(1.0, 0.0);
const Y: Vec2 = Vec2::new(0.0, 1.0);

const fn property(name: &'static str, projection: Projection, access: Access) -> Property {
    Property { name, projection, access }
}

pub(super) const TIME: Property = property("time", Number, Whole(|m, _| X * (m.time - m.began)));
pub(super) const FPS: Property = property("fps", Number, Whole(|m, _| X * m.fps.round()));

const KINETIC: Property = property("kinetic", Number, Whole(|m, ids| X * energy::kinetic(m, ids)));
const POTENTIAL: Property =
    property("potential", Number, Whole(|m, ids| X * energy::potential(m, ids)));
const ENERGY: Property = property("energy", Number, Whole(|m, ids| X * energy::total(m, ids)));
const MOMENTUM: Property = property("momentum", Length, Whole(energy::momentum));

#[rustfmt::skip]
pub(super) const WORLD: &[&Property] = &[
    &property("gravity", Directed(Y), Law(World::gravity, |w, to| w.set_gravity(to))),
    &property("wind", Directed(X), Law(World::wind, |w, to| w.set_wind(to))),
    &property("attraction", Number, Law(|w| X * w.attraction(), |w, to| w.set_attraction(to.x))),
    &property("bounce", Number, Law(|w| X * w.bounce(), |w, to| w.set_bounce(to.x))),
    &property("friction", Number, Law(|w| X * w.friction(), |w, to| w.set_friction(to.x))),
    &KINETIC, &POTENTIAL, &ENERGY, &MOMENTUM,
];

const POSITION: Access =
    Pose(|b| b.position(), |b, to| _ = b.set_position(to), |b, to| _ = b.move_to(to));
const VELOCITY: Access = Each(|b| b.velocity(), Some(|b, to| _ = b.set_velocity(to)));
const ACCELERATION: Access =
    Each(|b| b.own_acceleration(), Some(|b, to| _ = b.set_acceleration(to)));
const ANGLE: Access = Pose(
    |b| X * b.angle().to_degrees(),
    |b, to| _ = b.set_angle(Angle::degrees(to.x)),
    |b, to| _ = b.turn_to(Angle::degrees(to.x)),
);
const SPIN: Access =
    Each(|b| X * b.spin().to_degrees(), Some(|b, to| _ = b.set_spin(Angle::degrees(to.x))));

#[rustfmt::skip]
pub(super) const BODY: &[&Property] = &[
    &property("x", Part(X), POSITION),
    &property("y", Part(Y), POSITION),
    &property("vx", Part(X), VELOCITY),
    &property("vy", Part(Y), VELOCITY),
    &property("ax", Part(X), Each(|b| b.acceleration(), None)),
    &property("ay", Part(Y), Each(|b| b.acceleration(), None)),
    &property("speed", Length, VELOCITY),
    &property("position", Length, POSITION),
    &property("velocity", Directed(X), VELOCITY),
    &property("acceleration", Directed(X), ACCELERATION),
    &property("angle", Number, ANGLE),
    &property("spin", Number, SPIN),
    &property("mass", Number, Each(|b| X * b.mass(), Some(|b, to| _ = b.set_mass(to.x)))),
    &property("bounce", Number, Each(|b| X * b.bounce(), Some(|b, to| _ = b.set_bounce(to.x)))),
    &property("friction", Number, Each(|b| X * b.friction(), Some(|b, to| _ = b.set_friction(to.x)))),
    &property("drag", Number, Each(|b| X * b.drag(), Some(|b, to| _ = b.set_drag(to.x)))),
    &KINETIC, &POTENTIAL, &ENERGY, &MOMENTUM,
];

impl Property {
    pub fn is_vector(&self) -> bool {
        matches!(self.projection, Length | Directed(_))
    }

    pub fn can_be_set(&self) -> bool {
        matches!(self.access, Law(..) | Pose(..) | Each(_, Some(_)))
    }

    pub fn is_pose(&self) -> bool {
        matches!(self.access, Pose(..))
    }

    pub fn usual_direction(&self, start: Moment, bodies: &Bodies) -> Option<Vec2> {
        match self.projection {
            Number => Some(X),
            Part(axis) => Some(axis),
            Length => None,
            Directed(usual) => {
                let [x, y] = [X, Y].map(|axis| self.measure(start, bodies, |it| it.dot(axis)));
                Some(if (x, y) == (0.0, 0.0) { usual } else { Vec2::new(x, y).unit() })
            }
        }
    }

    /// Its value, where `number` reduces each vector.
    pub fn measure(&self, moment: Moment, bodies: &Bodies, number: impl Fn(Vec2) -> f64) -> f64 {
        match self.access {
            Law(get, _) => number(get(moment.world)),
            Whole(get) => number(get(moment, bodies)),
            Each(get, _) | Pose(get, ..) => {
                moment.bodies(bodies).map(get).map(number).sum::<f64>() / bodies.len().max(1) as f64
            }
        }
    }

    pub fn change(
        &self,
        world: &mut World,
        bodies: &Bodies,
        manner: Manner,
        change: impl Fn(Vec2) -> Vec2,
    ) {
        match (&self.access, manner) {
            (Law(get, set), _) => set(world, change(get(world))),
            (Each(get, Some(set)) | Pose(get, set, _), Manner::AtOnce)
            | (Each(get, Some(set)) | Pose(get, _, set), Manner::Swept) => {
                for &id in bodies.iter() {
                    let changed = change(get(world.body(id)));
                    set(&mut world.body_mut(id), changed);
                }
            }
            (Each(_, None) | Whole(_), _) => {}
        }
    }
}
