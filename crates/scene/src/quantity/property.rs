//! What can be asked of the world and of bodies. A number is held as the x of a vector.

use carom::physics::{BodyMut, BodyRef};
use carom::{Angle, Look, Vec2, World};

use self::Access::{Each, Joint, Law, Pose, Whole};
use self::Projection::{Directed, Length, Number, OutOfScreen, Part};
use super::joint::JointAccess;
use super::{Manner, Moment, Subject, energy};
use crate::feature::SMOOTH;
use crate::names::Bodies;
use crate::view::View;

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
    /// It is a number whose sign is as the world is seen.
    OutOfScreen,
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
    Joint(JointAccess),
}

const X: Vec2 = Vec2::new(1.0, 0.0);
const Y: Vec2 = Vec2::new(0.0, 1.0);

const fn property(name: &'static str, projection: Projection, access: Access) -> Property {
    Property { name, projection, access }
}

pub(super) const fn of_joints(name: &'static str, access: JointAccess) -> Property {
    property(name, Number, Joint(access))
}

pub(super) const SCENE: &[&Property] = &[
    &property("time", Number, Whole(|m, _| X * (m.time - m.began))),
    &property("fps", Number, Whole(|m, _| X * m.fps.round())),
];

const KINETIC: Property = property("kinetic", Number, Whole(|m, ids| X * energy::kinetic(m, ids)));
const POTENTIAL: Property =
    property("potential", Number, Whole(|m, ids| X * energy::potential(m, ids)));
const ENERGY: Property = property("energy", Number, Whole(|m, ids| X * energy::total(m, ids)));
const MOMENTUM: Property = property("momentum", Length, Whole(energy::momentum));

#[rustfmt::skip]
pub(super) const WORLD: &[&Property] = &[
    &property("gravity", Directed(Y), Law(World::gravity, |w, to| w.set_gravity(to))),
    &property("wind", Directed(X), Law(World::wind, |w, to| w.set_wind(to))),
    &property("bounce", Number, Law(|w| X * w.bounce(), |w, to| w.set_bounce(to.x))),
    &property("friction", Number, Law(|w| X * w.friction(), |w, to| w.set_friction(to.x))),
    &KINETIC, &POTENTIAL, &ENERGY, &MOMENTUM,
];

/// What the world also has with the feature `smooth`.
#[rustfmt::skip]
pub(super) const FIELDS: &[&Property] = &[
    &property("attraction", Number, Law(|w| X * w.attraction(), |w, to| w.set_attraction(to.x))),
    &property("coulomb", Number, Law(|w| X * w.coulomb(), |w, to| w.set_coulomb(to.x))),
    &property("electric", Directed(X), Law(World::electric, |w, to| w.set_electric(to))),
    &property("magnetic", OutOfScreen, Law(|w| X * w.magnetic(), |w, to| w.set_magnetic(to.x))),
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
    &KINETIC, &POTENTIAL, &ENERGY, &MOMENTUM,
];

/// What a body also has with the feature `smooth`.
#[rustfmt::skip]
pub(super) const FORCES: &[&Property] = &[
    &property("drag", Number, Each(|b| X * b.drag(), Some(|b, to| _ = b.set_drag(to.x)))),
    &property("quadratic_drag", Number, Each(|b| X * b.quadratic_drag(), Some(|b, to| _ = b.set_quadratic_drag(to.x)))),
    &property("charge", Number, Each(|b| X * b.charge(), Some(|b, to| _ = b.set_charge(to.x)))),
    #[cfg(feature = "smooth")]
    &property("normal", Length, Each(|b| b.normal_force(), None)),
    #[cfg(feature = "smooth")]
    &property("grip", Length, Each(|b| b.friction_force(), None)),
    &property("net", Length, Each(|b| b.acceleration() * b.mass(), None)),
];

impl Property {
    pub fn is_vector(&self) -> bool {
        matches!(self.projection, Length | Directed(_))
    }

    pub fn can_be_set(&self) -> bool {
        matches!(
            self.access,
            Law(..) | Pose(..) | Each(_, Some(_)) | Joint(JointAccess::Setting(..))
        )
    }

    pub fn is_pose(&self) -> bool {
        matches!(self.access, Pose(..))
    }

    pub fn usual_direction(&self, start: Moment, subject: &Subject, view: View) -> Option<Vec2> {
        match self.projection {
            Number => Some(X),
            OutOfScreen => Some(X * view.handedness()),
            Part(axis) => Some(axis),
            Length => None,
            Directed(usual) => {
                let [x, y] = [X, Y].map(|axis| self.measure(start, subject, |it| it.dot(axis)));
                Some(if (x, y) == (0.0, 0.0) { usual } else { Vec2::new(x, y).unit() })
            }
        }
    }

    /// Its value, where `number` reduces each vector.
    pub fn measure(&self, moment: Moment, subject: &Subject, number: impl Fn(Vec2) -> f64) -> f64 {
        let Subject { bodies, joints } = subject;
        match self.access {
            Joint(access) if SMOOTH => access.measure(moment, joints),
            Joint(_) => 0.0,
            Law(get, _) => number(get(moment.world)),
            Whole(get) => number(get(moment, bodies)),
            Each(get, _) | Pose(get, ..) => {
                moment.bodies(bodies).map(get).map(number).sum::<f64>() / bodies.len().max(1) as f64
            }
        }
    }

    /// What it was set to, if it is a joint's setting.
    pub fn joint_setting(&self, moment: Moment, subject: &Subject) -> Option<f64> {
        match self.access {
            Joint(access) if SMOOTH => access.setting(moment, &subject.joints),
            _ => None,
        }
    }

    pub fn change(
        &self,
        world: &mut World,
        subject: &Subject,
        manner: Manner,
        change: impl Fn(Vec2) -> Vec2,
    ) {
        match (&self.access, manner) {
            (Law(get, set), _) => set(world, change(get(world))),
            (Each(get, Some(set)) | Pose(get, set, _), Manner::AtOnce)
            | (Each(get, Some(set)) | Pose(get, _, set), Manner::Swept) => {
                for &id in subject.bodies.iter() {
                    let changed = change(get(world.body(id)));
                    set(&mut world.body_mut(id), changed);
                }
            }
            (Joint(access), _) if SMOOTH => access.set(world, &subject.joints, change(X).x),
            (Each(_, None) | Whole(_) | Joint(_), _) => {}
        }
    }
}
