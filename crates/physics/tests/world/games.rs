//! What games need: queries, and the true time of entering a sensor. `both` has the rest.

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
fn queries_find_bodies_by_point_area_and_ray() {
    let mut world = space();
    let line = Body::line([(200, -50), (300, 50)]);
    let [disc, square, line] =
        add(&mut world, [ball(0.0, 0.0), block(15.0, 0.0, 20.0, 20.0), line]);
    let ids = |bodies: &mut dyn Iterator<Item = BodyRef>| {
        bodies.map(|body| body.id()).collect::<Vec<_>>()
    };
    assert_eq!(ids(&mut world.bodies_at((7, 0))), [square, disc]);
    assert_eq!(ids(&mut world.bodies_at((-9, 9))), []);
    assert_eq!(ids(&mut world.bodies_in((-20, -20, 12, 12))), []);
    assert_eq!(ids(&mut world.bodies_in((20, -5, 230, 10))), [line, square]);

    let hits = world.ray((-100, 6), (400, 6));
    assert_eq!(hits.iter().map(|hit| hit.body).collect::<Vec<_>>(), [disc, square, line]);
    at(hits[0].normal, (-0.8, 0.6));
    at(hits[2].point, (256, 6));
    near(hits[1].distance, 105.0, 1e-6);
    assert_eq!(world.ray((0, 0), (4, 0)), []);
}
