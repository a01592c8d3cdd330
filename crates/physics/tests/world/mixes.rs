//! Properties of random mixes of joints, tracks, fields and impacts, under the exact solver.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::*;

/// A few bodies of any kind at free spots in the upper half of the area, some joined to the one before.
fn populate(world: &mut World, random: &mut Random, scale: f64, rope_bounce: f64) {
    let (area, mut last) = (world.area(), None);
    for _ in 0..random.integer(3..=7) {
        let size = random.range(8.0..24.0) * scale;
        let body = match random.integer(0..=4) {
            0 => Body::rect(2.0 * size, size)
                .angle(Angle::degrees(random.range(0.0..90.0)))
                .turns(true),
            1 => Body::polygon([(size, 0.0), (-size, size), (-size, -size)]).turns(true),
            2 => Body::rect(size, 1.5 * size),
            _ => Body::circle(size).turns(random.chance(0.5)),
        };
        let body = body
            .velocity(any_way(random.range(0.0..200.0) * scale, random))
            .mass(random.range(1.0..20.0));
        let id = loop {
            let spot = random.point_in((
                0.15 * area.max.x,
                0.1 * area.max.y,
                0.7 * area.max.x,
                0.35 * area.max.y,
            ));
            let id = world.add(body.clone().at(spot).charge(random.range(-1.0..1.0))).unwrap();
            if !world.body(id).is_overlapping() {
                break id;
            }
            world.remove(id);
        };
        let Some(other) = last.replace(id) else { continue };
        let apart = (world.body(id).position() - world.body(other).position()).length();
        let joint = match random.integer(0..=4) {
            0 => Joint::rod(other, id),
            1 => Joint::rope(other, id).length(apart * random.range(1.05..1.3)).bounce(rope_bounce),
            2 => Joint::spring(other, id).anchors((size / 4.0, 0.0), (0.0, size / 4.0)),
            _ => continue,
        };
        world.join(joint).unwrap();
    }
}

/// A room with a curved floor, a peg and a dome.
fn park(random: &mut Random, scale: f64) -> World {
    let mut world = World::new(640.0 * scale, 480.0 * scale).with_gravity((0.0, G * scale));
    let point = |n: i32| Vec2::new(f64::from(n) * 140.0 - 30.0, random.range(350.0..430.0)) * scale;
    let floor = Body::curve((0..=5).map(point).collect::<Vec<_>>());
    let dome = Body::arc(40.0 * scale, Angle::degrees(-200.0), Angle::degrees(-30.0))
        .at(Vec2::new(200.0, 290.0) * scale);
    add(
        &mut world,
        [floor, dome, Body::circle(15.0 * scale).at(Vec2::new(430.0, 270.0) * scale).fixed()],
    );
    world
}

/// Nothing is past a wall, under the floor or in anything else, and no joint is stretched.
fn check_places(world: &World, within: f64) {
    let floor = world.bodies().find(|body| body.is_fixed());
    for body in world.bodies().filter(|body| !body.is_fixed() && floor.is_some()) {
        let (bounds, room) = (body.bounds(), world.area().grown(Vec2::splat(within)));
        assert!(
            room.contains(bounds.min) && room.contains(bounds.max),
            "{bounds:?} is past a wall"
        );
        let below = world.ray(body.position(), body.position() + Vec2::new(0.0, room.max.y));
        assert!(
            below.iter().any(|hit| Some(hit.body) == floor.map(|floor| floor.id())),
            "it fell through the floor"
        );
    }
    for joint in world.joints() {
        match joint.kind() {
            JointKind::Rod => near(joint.span(), joint.length(), within),
            JointKind::Rope => assert!(joint.span() < joint.length() + within),
            _ => {}
        }
    }
}

#[test]
fn elastic_mixes_keep_their_energy() {
    for_each_seed(|random, scale| {
        let mut world = park(random, scale).with_magnetic(random.range(-5.0..5.0));
        populate(&mut world, random, scale, 1.0);
        world.step(1e-9).unwrap();
        let before = whole_energy(&world);
        for _ in 0..180 {
            world.step(DT).unwrap();
            assert_eq!(world.approximation(), None);
            near(whole_energy(&world) / before, 1.0, 1e-9);
            check_places(&world, 1e-6 * scale);
        }
    });
}

#[test]
fn free_mixes_keep_their_momentum() {
    for_each_seed(|random, scale| {
        let mut world = World::new(300.0 * scale, 400.0 * scale).with_walls(Wall::None);
        world = world.with_bounce(random.range(0.0..1.0)).with_friction(random.range(0.0..1.0));
        world.set_attraction(2e4 * scale.powi(3));
        world.set_coulomb(1e6 * scale.powi(3));
        populate(&mut world, random, scale, 0.0);
        let momentum = |world: &World| {
            world.bodies().fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
        };
        let before = momentum(&world);
        for _ in 0..120 {
            world.step(DT).unwrap();
            at(momentum(&world) / scale, before / scale);
            check_places(&world, if world.approximated() > 0 { 1.0 } else { 1e-6 } * scale);
        }
    });
}

#[test]
fn rough_mixes_never_gain_energy_and_tell_of_each_contact_once() {
    let (approximated, seeds) = (AtomicUsize::new(0), AtomicUsize::new(0));
    for_each_seed(|random, scale| {
        let mut world = park(random, scale)
            .with_bounce(random.range(0.0..0.7))
            .with_friction(random.range(0.0..0.8));
        populate(&mut world, random, scale, 0.0);
        let (mut energy, mut touching) = (whole_energy(&world), Vec::new());
        for _ in 0..300 {
            world.step(DT).unwrap();
            let is_exact = world.approximated() == 0;
            approximated.fetch_add(usize::from(!is_exact), Relaxed);
            let before = std::mem::replace(&mut energy, whole_energy(&world));
            assert!(
                energy < before * if is_exact { 1.0 + 1e-9 } else { 1.01 },
                "{before} became {energy}"
            );
            check_places(&world, if is_exact { 1e-6 } else { 1.0 } * scale);
            for contact in world.contacts().iter().filter(|contact| contact.lasting) {
                assert!(!touching.contains(&(contact.a, contact.b)));
                touching.push((contact.a, contact.b));
            }
            for parting in world.partings() {
                touching.remove(
                    touching.iter().position(|&pair| pair == (parting.a, parting.b)).unwrap(),
                );
            }
        }
        seeds.fetch_add(1, Relaxed);
    });
    let (approximated, steps) = (approximated.into_inner(), 300 * seeds.into_inner());
    assert!(approximated * 100 < steps, "{approximated} of {steps} steps were approximated");
}

#[test]
fn a_mix_repeats_from_a_snapshot_however_much_is_read() {
    for_each_seed(|random, scale| {
        let mut world = park(random, scale).with_bounce(0.5).with_friction(0.3);
        populate(&mut world, random, scale, 0.5);
        run(&mut world, 0.7);
        let snapshot = world.snapshot();
        let (contacts, hash) = (run(&mut world, 0.5), world.state_hash());
        world.restore(&snapshot);
        assert!(world.bodies().all(|body| (body.normal_force() + body.acceleration()).is_finite()));
        assert_eq!((run(&mut world, 0.5), world.state_hash()), (contacts, hash));
    });
}
