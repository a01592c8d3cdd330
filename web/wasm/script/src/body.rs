use carom_base::page::offered_text;
use carom_physics::{
    Angle, Body, BodyMut, BodyRef, Collide, Error, Gait, Result, Shape, Track, Vec2,
};

use crate::place::{Place, with_place};
use crate::{Answer, Numbers, offered_numbers_and_text, parts, sides, unshared};

carom_base::numbered! {
    // Shared with the script.
    enum BodyOperation {
        Add, Remove, Read, Set, SetForce, Contains, Touching, Ground, Bounds, Inertia, Outline, NormalForce, FrictionForce,
        OwnForce, ApplyImpulse, ApplyImpulseAt, ApplyForce, ApplyTorque, MoveTo, TurnTo, GroundNormal, Walk, Jump, DropThrough,
    }

    // Shared with the script.
    enum BodyKey {
        Position, Velocity, Acceleration, Angle, Spin, Mass, Bounce, Friction, Drag, QuadraticDrag, Charge, Torque, Layer,
        Collide, Paused, Axis, Turns, Fixed, Driven, OneWay, Sensor, Group, Ignore, Walks,
    }

    // Shared with the script.
    pub enum BodyShape { Circle, Rect, Line, Polygon, Arc, Curve }

    // Shared with the script.
    enum BodyCollide { All, Walls, None }
}

/// The keys that can be neither read nor set once a body is added.
macro_rules! not_a_property {
    () => {
        BodyKey::Turns
            | BodyKey::Fixed
            | BodyKey::Driven
            | BodyKey::OneWay
            | BodyKey::Sensor
            | BodyKey::Ignore
            | BodyKey::Walks
    };
}

/// A key, and its value as two numbers.
type Setting = [f64; 3];

pub fn act(handle: u32, operation: usize, [key, a, b, c, d, _]: Numbers) -> Answer {
    let ask = |read: &dyn Fn(&Place, BodyRef<'_, u32>) -> Answer| {
        with_place(handle, |place| read(place, place.world.body(place.id(key)?)))
    };
    let try_change = |change: &dyn Fn(&mut BodyMut<'_, u32>) -> Result| {
        with_place(handle, |place| change(&mut place.world.body_mut(place.id(key)?)))
            .map(|()| Vec::new())
    };
    let change = |change: &dyn Fn(&mut BodyMut<'_, u32>)| {
        try_change(&|body| {
            change(body);
            Ok(())
        })
    };
    match BodyOperation::numbered(operation)? {
        BodyOperation::Add => with_place(handle, |place| {
            add(place, key as u32, BodyShape::numbered(a as usize)?, b as usize, c)
        }),
        BodyOperation::Remove => with_place(handle, |place| {
            place.remove(place.id(key)?);
            Ok(Vec::new())
        }),
        BodyOperation::Read => ask(&|_, body| read(at(body, b), BodyKey::numbered(a as usize)?)),
        BodyOperation::Set => try_change(&|body| set(body, BodyKey::numbered(a as usize)?, b, c)),
        BodyOperation::SetForce => change(&|body| {
            if let Some((x, y)) = offered_text().split_once('\0') {
                body.set_force(x, y);
            }
        }),
        BodyOperation::Contains => ask(&|_, body| Ok(vec![body.contains((a, b)).into()])),
        BodyOperation::Touching => {
            ask(&|place, body| Ok(body.touching().map(|other| place.key(other)).collect()))
        }
        BodyOperation::Ground => {
            ask(&|place, body| Ok(Vec::from_iter(body.ground().map(|other| place.key(other)))))
        }
        BodyOperation::Bounds => ask(&|_, body| Ok(sides(body.bounds()))),
        BodyOperation::Inertia => ask(&|_, body| Ok(vec![body.inertia()])),
        BodyOperation::Outline => ask(&|_, body| Ok(outline(body.shape()))),
        BodyOperation::NormalForce => ask(&|_, body| Ok(parts(at(body, a).normal_force()))),
        BodyOperation::FrictionForce => ask(&|_, body| Ok(parts(at(body, a).friction_force()))),
        BodyOperation::OwnForce => ask(&|_, body| Ok(parts(at(body, a).own_force()))),
        BodyOperation::ApplyImpulse => change(&|body| _ = body.apply_impulse((a, b))),
        BodyOperation::ApplyImpulseAt => change(&|body| _ = body.apply_impulse_at((a, b), (c, d))),
        BodyOperation::ApplyForce => change(&|body| _ = body.apply_force((a, b))),
        BodyOperation::ApplyTorque => change(&|body| _ = body.apply_torque(a)),
        BodyOperation::MoveTo => change(&|body| _ = body.move_to((a, b))),
        BodyOperation::GroundNormal => {
            ask(&|_, body| Ok(body.ground_normal().map(parts).unwrap_or_default()))
        }
        BodyOperation::Walk => change(&|body| _ = body.walk(a)),
        BodyOperation::Jump => change(&|body| _ = body.jump(a)),
        BodyOperation::DropThrough => change(&|body| _ = body.drop_through()),
        BodyOperation::TurnTo => change(&|body| _ = body.turn_to(Angle::radians(a))),
    }
}

/// NaN stands for the end of the latest step.
fn at(body: BodyRef<'_, u32>, time: f64) -> BodyRef<'_, u32> {
    if time.is_nan() { body } else { body.at(time) }
}

/// On offer are `total` numbers, `count` for the shape and the rest for settings, and then any force's two parts.
fn add(place: &mut Place, key: u32, shape: BodyShape, count: usize, total: f64) -> Answer {
    let (numbers, force) = offered_numbers_and_text(total);
    let (size, settings) = numbers.split_at(count);
    let mut body = settings.as_chunks().0.iter().try_fold(Body::new(shaped(shape, size)), with)?;
    if let Some((x, y)) = force.split_once('\0') {
        body = body.force(x, y);
    }
    *body.data_mut() = key;
    place.ids.insert(key, place.world.add(body)?);
    Ok(Vec::new())
}

pub fn shaped(shape: BodyShape, size: &[f64]) -> Shape {
    let points = size.as_chunks::<2>().0.iter().map(|&point| Vec2::from(point));
    match shape {
        BodyShape::Circle => Shape::Circle(size[0]),
        BodyShape::Rect => Shape::Rect(Vec2::new(size[0], size[1])),
        BodyShape::Line => Shape::Line(points.collect()),
        BodyShape::Polygon => Shape::Polygon(points.collect()),
        BodyShape::Arc => {
            Shape::Track(Track::arc(size[0], Angle::radians(size[1]), Angle::radians(size[2])))
        }
        BodyShape::Curve => Shape::Track(Track::through(points)),
    }
}

/// One that isn't a whole number becomes one that is refused.
fn group(number: f64) -> u32 {
    if number >= 0.0 && number.fract() == 0.0 { number as u32 } else { u32::MAX }
}

/// NaN stands for what wasn't given.
fn gait(step: f64, slope: f64) -> Gait {
    let gait = if step.is_nan() { Gait::new() } else { Gait::new().step(step) };
    if slope.is_nan() { gait } else { gait.slope(Angle::radians(slope)) }
}

fn with(body: Body<u32>, &[key, x, y]: &Setting) -> Result<Body<u32>> {
    let on = x > 0.0;
    Ok(match BodyKey::numbered(key as usize)? {
        BodyKey::Position => body.at((x, y)),
        BodyKey::Velocity => body.velocity((x, y)),
        BodyKey::Acceleration => body.acceleration((x, y)),
        BodyKey::Angle => body.angle(Angle::radians(x)),
        BodyKey::Spin => body.spin(Angle::radians(x)),
        BodyKey::Mass => body.mass(x),
        BodyKey::Bounce => body.bounce(x),
        BodyKey::Friction => body.friction(x),
        BodyKey::Drag => body.drag(x),
        BodyKey::QuadraticDrag => body.quadratic_drag(x),
        BodyKey::Charge => body.charge(x),
        BodyKey::Torque => body.torque(x),
        BodyKey::Layer => body.layer(x),
        BodyKey::Collide => body.collide(collide(x)?),
        BodyKey::Paused => body.paused(on),
        BodyKey::Axis => body.axis(Angle::radians(x)),
        BodyKey::Turns => body.turns(on),
        BodyKey::Fixed if on => body.fixed(),
        BodyKey::Driven if on => body.driven(),
        BodyKey::OneWay if on => body.one_way(),
        BodyKey::Sensor if on => body.sensor(),
        BodyKey::Fixed | BodyKey::Driven | BodyKey::OneWay | BodyKey::Sensor => body,
        BodyKey::Group => body.group(group(x)),
        BodyKey::Ignore => body.ignore(group(x)),
        BodyKey::Walks => body.walks(gait(x, y)),
    })
}

fn read(body: BodyRef<'_, u32>, key: BodyKey) -> Answer {
    Ok(match key {
        BodyKey::Position => parts(body.position()),
        BodyKey::Velocity => parts(body.velocity()),
        BodyKey::Acceleration => parts(body.own_acceleration()),
        BodyKey::Angle => vec![body.angle().to_radians()],
        BodyKey::Spin => vec![body.spin().to_radians()],
        BodyKey::Mass => vec![body.mass()],
        BodyKey::Bounce => vec![body.bounce()],
        BodyKey::Friction => vec![body.friction()],
        BodyKey::Drag => vec![body.drag()],
        BodyKey::QuadraticDrag => vec![body.quadratic_drag()],
        BodyKey::Charge => vec![body.charge()],
        BodyKey::Torque => vec![body.torque()],
        BodyKey::Layer => vec![body.layer()],
        BodyKey::Collide => vec![(read_collide(body.collide())? as u32).into()],
        BodyKey::Paused => vec![body.is_paused().into()],
        BodyKey::Group => vec![body.group().into()],
        BodyKey::Axis => Vec::from_iter(body.axis().map(Angle::to_radians)),
        not_a_property!() => return Err(unchangeable(key)),
    })
}

fn set(body: &mut BodyMut<'_, u32>, key: BodyKey, x: f64, y: f64) -> Result {
    match key {
        BodyKey::Position => body.set_position((x, y)),
        BodyKey::Velocity => body.set_velocity((x, y)),
        BodyKey::Acceleration => body.set_acceleration((x, y)),
        BodyKey::Angle => body.set_angle(Angle::radians(x)),
        BodyKey::Spin => body.set_spin(Angle::radians(x)),
        BodyKey::Mass => body.set_mass(x),
        BodyKey::Bounce => body.set_bounce(x),
        BodyKey::Friction => body.set_friction(x),
        BodyKey::Drag => body.set_drag(x),
        BodyKey::QuadraticDrag => body.set_quadratic_drag(x),
        BodyKey::Charge => body.set_charge(x),
        BodyKey::Torque => body.set_torque(x),
        BodyKey::Layer => body.set_layer(x),
        BodyKey::Collide => body.set_collide(collide(x)?),
        BodyKey::Paused => body.set_paused(x > 0.0),
        BodyKey::Group => body.set_group(group(x)),
        BodyKey::Axis | not_a_property!() => return Err(unchangeable(key)),
    };
    Ok(())
}

fn unchangeable(key: BodyKey) -> Error {
    Error::new(format!("{key:?} is only for a body that is being added"))
}

fn collide(number: f64) -> Result<Collide> {
    Ok(match BodyCollide::numbered(number as usize)? {
        BodyCollide::All => Collide::All,
        BodyCollide::Walls => Collide::Walls,
        BodyCollide::None => Collide::None,
    })
}

fn read_collide(collide: Collide) -> Result<BodyCollide> {
    match collide {
        Collide::All => Ok(BodyCollide::All),
        Collide::Walls => Ok(BodyCollide::Walls),
        Collide::None => Ok(BodyCollide::None),
        other => Err(unshared(other)),
    }
}

fn outline(shape: &Shape) -> Vec<f64> {
    let Shape::Track(track) = shape else { return Vec::new() };
    track.outline().iter().copied().flat_map(parts).collect()
}
