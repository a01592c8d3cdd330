//! What can be asked of the world and of bodies. A number is held as the x of a vector.

use carom::physics::{BodyMut, BodyRef};
use carom::{Angle, BodyId, JointId, Look, Other, Vec2, World};

use self::Access::{Each, Joint, Law, Pose, Tally, Whole};
use self::Projection::{Directed, Heading, Length, Number, OutOfScreen, Part};
use super::joint::{JOINT, JointAccess};
use super::{Manner, X, Y, energy};
use crate::feature::SMOOTH;
use crate::meter::{self, Gauge};
use crate::names::Subject;
use crate::state::Moment;
use crate::world::SIDES;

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
    /// It is the angle of a vector.
    Heading,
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
    Whole(fn(Moment, &[BodyId]) -> Vec2),
    /// Each body and each wall has its own, and they add up.
    Tally(fn(Moment, Other) -> f64),
    Joint(JointAccess),
}

const fn property(name: &'static str, projection: Projection, access: Access) -> Property {
    Property { name, projection, access }
}

pub(super) const fn of_joints(name: &'static str, access: JointAccess) -> Property {
    property(name, Number, Joint(access))
}

const SCENE: &[&Property] = &[
    &property("time", Number, Whole(|m, _| X * m.elapsed())),
    &property("fps", Number, Whole(|m, _| X * m.fps.round())),
];

const KINETIC: Property = property("kinetic", Number, Whole(|m, ids| X * energy::kinetic(m, ids)));
const POTENTIAL: Property =
    property("potential", Number, Whole(|m, ids| X * energy::potential(m, ids)));
const ENERGY: Property = property("energy", Number, Whole(|m, ids| X * energy::total(m, ids)));
const MOMENTUM: Property = property("momentum", Length, Whole(energy::momentum));

#[rustfmt::skip]
const WORLD: &[&Property] = &[
    &property("gravity", Directed(Y), Law(World::gravity, |w, to| w.set_gravity(to))),
    &property("wind", Directed(X), Law(World::wind, |w, to| w.set_wind(to))),
    &property("bounce", Number, Law(|w| X * w.bounce(), |w, to| w.set_bounce(to.x))),
    &property("friction", Number, Law(|w| X * w.friction(), |w, to| w.set_friction(to.x))),
    &KINETIC, &POTENTIAL, &ENERGY, &MOMENTUM,
];

/// What the world also has with the feature `smooth`.
#[rustfmt::skip]
const FIELDS: &[&Property] = &[
    &property("attraction", Number, Law(|w| X * w.attraction(), |w, to| w.set_attraction(to.x))),
    &property("coulomb", Number, Law(|w| X * w.coulomb(), |w, to| w.set_coulomb(to.x))),
    &property("electric", Directed(X), Law(World::electric, |w, to| w.set_electric(to))),
    &property("magnetic", OutOfScreen, Law(|w| X * w.magnetic(), |w, to| w.set_magnetic(to.x))),
    &property("heat", Number, Whole(|m, _| X * meter::heat(m))),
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
const BODY: &[&Property] = &[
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
const FORCES: &[&Property] = &[
    &property("drag", Number, Each(|b| X * b.drag(), Some(|b, to| _ = b.set_drag(to.x)))),
    &property("quadratic_drag", Number, Each(|b| X * b.quadratic_drag(), Some(|b, to| _ = b.set_quadratic_drag(to.x)))),
    &property("charge", Number, Each(|b| X * b.charge(), Some(|b, to| _ = b.set_charge(to.x)))),
    #[cfg(feature = "smooth")]
    &property("normal", Length, Each(|b| b.normal_force(), None)),
    #[cfg(feature = "smooth")]
    &property("grip", Length, Each(|b| b.friction_force(), None)),
    &property("net", Length, Each(|b| b.acceleration() * b.mass(), None)),
    &property("heading", Heading, VELOCITY),
    &property("count", Number, Whole(|_, ids| X * ids.len() as f64)),
    &property("inside", Number, Tally(meter::inside)),
    WALL[0], WALL[1], WALL[2],
];

const WALL: &[&Property] = &[
    &property("hits", Number, Tally(meter::hits)),
    &property("impulse", Number, Tally(meter::impulse)),
    &property("pressure", Number, Tally(meter::pressure)),
];

/// What can be asked of a subject.
pub(super) fn of(subject: Subject) -> impl Iterator<Item = &'static Property> {
    let basic = match subject {
        Subject::Scene => SCENE,
        Subject::World => WORLD,
        Subject::Bodies(..) | Subject::Pair(_) => BODY,
        Subject::Joints(..) | Subject::Walls(_) => &[],
    };
    basic.iter().chain(smooth(subject)).copied()
}

/// Those of them that need the feature `smooth`.
pub(super) fn smooth(subject: Subject) -> &'static [&'static Property] {
    match subject {
        _ if !SMOOTH => &[],
        Subject::Scene => &[],
        Subject::World => FIELDS,
        Subject::Bodies(..) | Subject::Pair(_) => FORCES,
        Subject::Joints(..) => JOINT,
        Subject::Walls(_) => WALL,
    }
}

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

    pub fn is_of_each(&self) -> bool {
        matches!(self.access, Each(..) | Pose(..))
    }

    /// Whether it may depend on any body, joint or force.
    pub fn is_late(&self) -> bool {
        matches!(self.access, Each(_, None) | Tally(_))
            || matches!(self.name, "potential" | "energy" | "heat")
    }

    pub fn gauge(&self) -> Option<Gauge> {
        let gauges = [
            ("hits", Gauge::Hits),
            ("impulse", Gauge::Impulse),
            ("pressure", Gauge::Pressure),
            ("heat", Gauge::Heat),
        ];
        gauges.into_iter().find(|gauge| gauge.0 == self.name).map(|gauge| gauge.1)
    }

    pub fn usual_part(&self, start: Moment, subject: Subject) -> super::Part {
        super::Part::Along(match self.projection {
            Number => X,
            OutOfScreen => X * start.state.view.handedness(),
            Part(axis) => axis,
            Heading => return super::Part::Angle,
            Directed(usual) if !matches!(subject, Subject::Pair(_)) => {
                let [x, y] =
                    [X, Y].map(|axis| self.measure(start, subject, super::Part::Along(axis)));
                if (x, y) == (0.0, 0.0) { usual } else { Vec2::new(x, y).unit() }
            }
            Length | Directed(_) => return super::Part::Length,
        })
    }

    pub fn measure(&self, moment: Moment, subject: Subject, part: super::Part) -> f64 {
        let bodies = subject.bodies(&moment);
        match self.access {
            Law(get, _) => part.of(get(moment.world)),
            Whole(get) => part.of(get(moment, bodies)),
            Each(get, _) | Pose(get, ..) => {
                moment.bodies(bodies).map(|body| part.of(get(body))).sum::<f64>()
                    / bodies.len().max(1) as f64
            }
            _ if !SMOOTH => 0.0,
            Joint(access) => access.measure(moment, subject.joints(moment.state)),
            Tally(get) => {
                let is_meant = |wall: &Other| match subject {
                    Subject::Pair(which) => moment.pair[which] == Some(*wall),
                    _ => subject.includes(*wall, moment.state),
                };
                let walls = SIDES.into_iter().map(|side| Other::Wall(side.1)).filter(is_meant);
                let all = bodies.iter().map(|&id| Other::Body(id)).chain(walls);
                let (sum, count) =
                    all.fold((0.0, 0.0), |(sum, count), it| (sum + get(moment, it), count + 1.0));
                if self.name == "pressure" { sum / f64::max(count, 1.0) } else { sum }
            }
        }
    }

    pub fn measure_each(&self, moment: Moment, ids: &[BodyId], part: super::Part) -> Vec<f64> {
        match self.access {
            // Over a gas, a call through a pointer for each body would cost as much as the reading.
            _ if matches!(self.name, "vx" | "vy" | "speed") => {
                moment.bodies(ids).map(|body| part.of(body.velocity())).collect()
            }
            _ if matches!(self.name, "x" | "y") => {
                moment.bodies(ids).map(|body| part.of(body.position())).collect()
            }
            Each(get, _) | Pose(get, ..) => {
                moment.bodies(ids).map(|body| part.of(get(body))).collect()
            }
            Whole(get) => ids.chunks(1).map(|one| part.of(get(moment, one))).collect(),
            Tally(get) => ids.iter().map(|&id| get(moment, Other::Body(id))).collect(),
            Law(..) | Joint(_) => Vec::new(),
        }
    }

    /// What it was set to, if it is a joint's setting.
    pub fn joint_setting(&self, moment: Moment, subject: Subject) -> Option<f64> {
        match self.access {
            Joint(access) if SMOOTH => access.setting(moment, subject.joints(moment.state)),
            _ => None,
        }
    }

    pub fn change(
        &self,
        world: &mut World,
        (bodies, joints): (&[BodyId], &[JointId]),
        manner: Manner,
        change: &dyn Fn(Vec2) -> Vec2,
    ) {
        match (&self.access, manner) {
            (Law(get, set), _) => set(world, change(get(world))),
            (Each(get, Some(set)) | Pose(get, set, _), Manner::AtOnce)
            | (Each(get, Some(set)) | Pose(get, _, set), Manner::Swept) => {
                for &id in bodies {
                    let changed = change(get(world.body(id)));
                    set(&mut world.body_mut(id), changed);
                }
            }
            (Joint(access), _) if SMOOTH => access.set(world, joints, change(X).x),
            (Each(_, None) | Whole(_) | Tally(_) | Joint(_), _) => {}
        }
    }
}
