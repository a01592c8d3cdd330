//! What games need: groups, errors, and the true time of entering a sensor. `both` has the rest.

use super::*;

#[test]
fn a_sensor_notices_even_a_bullet_and_stops_nothing() {
    for speed in [100.0, 60_000.0] {
        let mut world = space();
        let gate = block(65.0, 0.0, 10.0, 100.0).fixed().sensor();
        let [id, gate] = add(&mut world, [ball(0.0, 0.0).velocity((speed, 0)), gate]);
        let (mut contacts, mut partings) = (Vec::new(), 0);
        for _ in 0..60 {
            contacts.extend(run(&mut world, DT));
            partings += world.partings().len();
        }
        assert_eq!((contacts.len(), partings), (1, 1));
        near(contacts[0].time, 50.0 / speed, 1e-9);
        assert_eq!(contacts[0].partner_of(gate), Some(Other::Body(id)));
        at(world.body(id).position(), (speed, 0));
    }
}

#[test]
fn contacts_between_two_groups_come_in_the_order_that_was_asked() {
    let mut world = space();
    let shot = |y: f64| ball(0.0, y).velocity((600, 0)).group(1);
    let [first, _, target, _] = add(
        &mut world,
        [shot(0.0), shot(100.0), ball(25.0, 0.0).group(2).ignore(5), ball(25.0, 100.0).group(3)],
    );
    world.step(DT).unwrap();
    assert_eq!(world.contacts().len(), 2);
    for (groups, ids, sign) in [([1, 2], [first, target], 1.0), ([2, 1], [target, first], -1.0)] {
        let [(a, b, contact)] = world.contacts_between(groups[0], groups[1])[..] else { panic!() };
        assert_eq!(([a, b], contact.a, contact.b), (ids, a, Other::Body(b)));
        at(contact.normal, (sign, 0.0));
    }
    let body = world.body(target);
    assert_eq!((body.group(), [4, 5, 69].map(|it| body.ignores(it))), (2, [false, true, false]));
    world.remove(first);
    assert_eq!(world.contacts_between(1, 2), []);
}

#[test]
fn a_body_that_changes_its_group_passes_through_what_ignores_that() {
    for solver in [Solver::Exact, Solver::Rigid] {
        let mut world = sky().with_solver(solver).with_bounce(0.0);
        let [id, _] =
            add(&mut world, [ball(0.0, 0.0), block(0.0, 20.0, 99.0, 20.0).fixed().ignore(1)]);
        run(&mut world, 2.0);
        near(world.body(id).position().y, 0.0, 0.1);
        world.body_mut(id).set_group(1);
        run(&mut world, 1.0);
        near(world.body(id).position().y, G / 2.0, 8.0);
    }
}

#[test]
fn a_setter_can_fail_at_once_and_its_error_has_a_kind() {
    let mut world = space();
    let [id] = add(&mut world, [ball(0.0, 0.0)]);
    let refusal = world.body_mut(id).set_mass(-1.0).check().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfRange);
    assert_eq!(refusal, Error::new(&refusal));
    assert_eq!(world.body_mut(id).set_mass(2.0).check(), Ok(()));
    assert_eq!(world.step(DT), Ok(()));
    let dent = Body::polygon([(0, 0), (9, 0), (2, 2), (0, 9)]);
    assert_eq!(world.add(dent).unwrap_err().kind(), ErrorKind::Unsupported);
}
