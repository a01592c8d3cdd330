use carom_base::page::offered_text;
use carom_physics::{Angle, Body, BodyMut, BodyRef, Collide, Error, Shape};

use crate::world::{Place, parts, sides, with_place};
use crate::{Answer, Numbers, offered_numbers_and_text};

const COLLIDE: [Collide; 3] = [Collide::All, Collide::Walls, Collide::None];

pub fn act(handle: u32, operation: u32, [key, a, b, c, d, _]: Numbers) -> Answer {
    with_place(handle, |place| {
        if operation == 0 {
            return add(place, key as u32, a as u8, b as usize, c);
        }
        let id = place.id(key)?;
        let body = place.world.body(id);
        match operation {
            1 => return Ok(read(if b.is_nan() { body } else { body.at(b) }, a as u8)),
            2 => return Ok(vec![body.contains((a, b)).into()]),
            3 => return Ok(body.touching().map(|other| place.key(other)).collect()),
            4 => return Ok(body.ground().map(|other| place.key(other)).into_iter().collect()),
            5 => return Ok(sides(body.bounds())),
            6 => set(&mut place.world.body_mut(id), a as u8, b, c),
            7 => _ = place.world.body_mut(id).apply_impulse((a, b)),
            8 => _ = place.world.body_mut(id).apply_force((a, b)),
            9 => _ = place.world.body_mut(id).apply_impulse_at((a, b), (c, d)),
            10 => _ = place.world.body_mut(id).apply_torque(a),
            11 => return Ok(vec![body.inertia()]),
            12 => _ = place.world.body_mut(id).move_to((a, b)),
            13 => _ = place.world.body_mut(id).turn_to(Angle::radians(a)),
            14 => return Ok(outline(body.shape())),
            15 => return Ok(forces(if a.is_nan() { body } else { body.at(a) })),
            16 => {
                if let Some((x, y)) = offered_text().split_once('\0') {
                    place.world.body_mut(id).set_force(x, y);
                }
            }
            _ => {
                place.ids.remove(&(key as u32));
                place.gone.extend(place.world.remove(id).map(|key| (id, key)));
                place.joints.retain(|_, joint| place.world.joint(*joint).is_some());
            }
        }
        Ok(Vec::new())
    })
}

/// On offer are `total` numbers, `count` for the shape and three for each setting, and then any force's two parts.
fn add(place: &mut Place, key: u32, shape: u8, count: usize, total: f64) -> Answer {
    let (numbers, force) = offered_numbers_and_text(total);
    let (size, settings) = numbers.split_at(count);
    let points = size.as_chunks::<2>().0.iter().copied();
    let body = match (shape, size) {
        (0, &[radius]) => Body::circle(radius),
        (1, &[width, height]) => Body::rect(width, height),
        (2, _) => Body::line(points),
        (3, _) => Body::polygon(points),
        (4, &[radius, from, to]) => Body::arc(radius, Angle::radians(from), Angle::radians(to)),
        (5, _) => Body::curve(points),
        _ => return Err(Error::new("`rect` must be [width, height]")),
    };
    let mut body = settings.as_chunks().0.iter().fold(body, with);
    if let Some((x, y)) = force.split_once('\0') {
        body = body.force(x, y);
    }
    *body.data_mut() = key;
    place.ids.insert(key, place.world.add(body)?);
    Ok(Vec::new())
}

fn with(body: Body<u32>, &[key, x, y]: &[f64; 3]) -> Body<u32> {
    // A group that isn't a whole number becomes one that is refused.
    let group = if x >= 0.0 && x.fract() == 0.0 { x as u32 } else { u32::MAX };
    match (key as u8, x > 0.0) {
        (0, _) => body.at((x, y)),
        (1, _) => body.velocity((x, y)),
        (2, _) => body.acceleration((x, y)),
        (3, _) => body.angle(Angle::radians(x)),
        (4, _) => body.spin(Angle::radians(x)),
        (5, _) => body.mass(x),
        (6, _) => body.bounce(x),
        (7, _) => body.friction(x),
        (8, _) => body.drag(x),
        (9, _) => body.layer(x),
        (10, _) => body.collide(COLLIDE[x as usize]),
        (11, paused) => body.paused(paused),
        (12, _) => body.torque(x),
        (13, _) => body.quadratic_drag(x),
        (14, _) => body.charge(x),
        (15, _) => body.axis(Angle::radians(x)),
        (16, turns) => body.turns(turns),
        (17, true) => body.fixed(),
        (18, true) => body.driven(),
        (19, true) => body.one_way(),
        (20, true) => body.sensor(),
        (21, _) => body.group(group),
        (22, _) => body.ignore(group),
        _ => body,
    }
}

fn read(body: BodyRef<'_, u32>, key: u8) -> Vec<f64> {
    vec![match key {
        0 => return parts(body.position()),
        1 => return parts(body.velocity()),
        2 => return parts(body.own_acceleration()),
        3 => body.angle().to_radians(),
        4 => body.spin().to_radians(),
        5 => body.mass(),
        6 => body.bounce(),
        7 => body.friction(),
        8 => body.drag(),
        9 => body.layer(),
        10 => COLLIDE.iter().position(|kind| *kind == body.collide()).unwrap_or(0) as f64,
        11 => body.is_paused().into(),
        12 => body.torque(),
        13 => body.quadratic_drag(),
        14 => body.charge(),
        _ => return body.axis().map(Angle::to_radians).into_iter().collect(),
    }]
}

/// Its normal force, its friction and its own force.
fn forces(body: BodyRef<'_, u32>) -> Vec<f64> {
    [body.normal_force(), body.friction_force(), body.own_force()]
        .into_iter()
        .flat_map(parts)
        .collect()
}

fn outline(shape: &Shape) -> Vec<f64> {
    let Shape::Track(track) = shape else { return Vec::new() };
    track.outline().iter().copied().flat_map(parts).collect()
}

fn set(body: &mut BodyMut<'_, u32>, key: u8, x: f64, y: f64) {
    match key {
        0 => body.set_position((x, y)),
        1 => body.set_velocity((x, y)),
        2 => body.set_acceleration((x, y)),
        3 => body.set_angle(Angle::radians(x)),
        4 => body.set_spin(Angle::radians(x)),
        5 => body.set_mass(x),
        6 => body.set_bounce(x),
        7 => body.set_friction(x),
        8 => body.set_drag(x),
        9 => body.set_layer(x),
        10 => body.set_collide(COLLIDE[x as usize]),
        11 => body.set_paused(x > 0.0),
        12 => body.set_torque(x),
        13 => body.set_quadratic_drag(x),
        _ => body.set_charge(x),
    };
}
