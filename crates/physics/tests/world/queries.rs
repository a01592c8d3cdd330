//! Queries, against formulas and against looking at each body alone.

use super::*;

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

#[test]
fn a_filter_chooses_by_group_by_solidity_and_by_id() {
    let mut world = space();
    let bodies = [
        ball(50.0, 0.0).sensor(),
        ball(100.0, 0.0).group(1).paused(true),
        ball(150.0, 0.0).group(2),
        ball(200.0, 0.0).group(63),
    ];
    let ids = add(&mut world, bodies);
    let first = |query: Query| query.first_hit((0, 0), (999, 0)).map(|hit| hit.body);
    let all = world.query();
    assert_eq!(first(all), Some(ids[0]));
    assert_eq!(first(all.ignore(0)), Some(ids[1]));
    assert_eq!(first(all.solid()), Some(ids[2]));
    assert_eq!(first(all.group(63).group(2).except(ids[2])), Some(ids[3]));
    assert_eq!([first(all.group(7)), first(all.group(64))], [None; 2]);
    assert_eq!(all.group(63).group(1).ids(), [ids[1], ids[3]]);
    let near: Vec<_> = all.ignore(1).bodies_near((100, 30), 48.5).map(|it| it.id()).collect();
    assert_eq!(near, [ids[2], ids[0]]);
    assert_eq!(all.ignore(1).bodies_near((100, 30), 48.0).count(), 0);
}

#[test]
fn a_cast_stops_where_the_shapes_touch() {
    let mut world = space();
    let slope = Body::line([(0, 300), (400, 0)]).group(2);
    add(&mut world, [ball(100.0, 0.0), block(100.0, 5.0, 20.0, 20.0).group(1).sensor(), slope]);
    let (disc, square) = (Shape::Circle(15.0), Shape::Rect((20, 20).into()));
    let wedge = Shape::Polygon([(10, 0), (-10, 10), (-10, -10)].map(Vec2::from).into());
    for (shape, group, y, distance, point, normal) in [
        (&disc, 0, 15.0, 80.0, (92.0, 6.0), (-0.8, 0.6)),
        (&disc, 1, 0.0, 75.0, (90.0, 0.0), (-1.0, 0.0)),
        (&disc, 2, 150.0, 175.0, (184.0, 162.0), (-0.6, -0.8)),
        (&square, 0, 16.0, 82.0, (92.0, 6.0), (-0.8, 0.6)),
        (&square, 1, 15.0, 80.0, (90.0, 10.0), (-1.0, 0.0)),
        (&square, 2, 140.0, 190.0, (200.0, 150.0), (-0.6, -0.8)),
        (&wedge, 0, 0.0, 80.0, (90.0, 0.0), (-1.0, 0.0)),
        (&wedge, 1, 0.0, 80.0, (90.0, 0.0), (-1.0, 0.0)),
        (&wedge, 2, 150.0, 190.0, (200.0, 150.0), (-0.6, -0.8)),
    ] {
        let hit = world.query().group(group).cast(shape, (0.0, y), (500.0, y)).unwrap();
        near(hit.distance, distance, 1e-6);
        at(hit.point, point);
        at(hit.normal, normal);
    }
    // It slides along what it touches, and is stopped at once by what it is pressed to.
    let block = world.query().group(1);
    assert_eq!(block.cast(&square, (0, -15), (500, -15)), None);
    assert_eq!(block.cast(&square, (80, 5), (90, 5)).map(|hit| hit.distance), Some(0.0));
    assert_eq!(block.cast(&square, (100, 5), (500, 5)), None);
    assert_eq!(block.cast(&disc, (91, -8), (500, -8)), None);
    assert_eq!(block.cast(&Shape::Circle(f64::NAN), (0, 5), (500, 5)), None);
}

#[test]
fn wild_places_find_nothing_or_everything() {
    let mut world = space();
    assert_eq!(world.ray((0, 0), (9, 9)), []);
    for n in 0..900 {
        world.add(Body::circle(1.0).at((n % 30 * 10, n / 30 * 10))).unwrap();
    }
    for wild in [f64::NAN, f64::INFINITY, -f64::MAX] {
        assert_eq!(world.ray((wild, 0.0), (-wild, 0.0)), []);
        assert_eq!(world.bodies_at((wild, 0.0)).count(), 0);
    }
    assert_eq!(world.ray((-5, 0), (1e12, 0)).len(), 30);
    assert_eq!(world.ray((5, 5), (5, 5)), []);
    assert_eq!(world.bodies_in((-1e15, -1e15, 2e15, 2e15)).count(), 900);
}

#[test]
fn a_ray_from_inside_a_polygon_leaves_it_out_even_through_its_corners() {
    let mut world = space();
    let comb = [(0, 0), (20, 50), (40, 0), (60, 50), (80, 0), (80, 100), (40, 90), (0, 100)];
    let [id] = add(&mut world, [Body::polygon(comb).at((0, 0)).fixed()]);
    for (x, y) in (0..18).flat_map(|x| (0..22).map(move |y| (x * 5 - 5, y * 5 - 5))) {
        let around = [(1e-3, 0.0), (-1e-3, 0.0), (0.0, 1e-3), (0.0, -1e-3)];
        let [a, b, c, d] = around.map(|by| world.body(id).contains(Vec2::from((x, y)) + by.into()));
        if a == b && b == c && c == d {
            assert_eq!(world.bodies_at((x, y)).count(), usize::from(a), "{x}, {y}");
        }
    }
    assert_eq!(world.ray((2, 20), (200, 20)), []);
    near(world.ray((20, 20), (200, 20))[0].distance, 12.0, 1e-6);
}

fn any_body(random: &mut Random, scale: f64) -> Body {
    let size = *random.pick(&[1.0, 4.0, 4.0, 4.0, 30.0]).unwrap() * scale;
    let corners =
        [(-1.0, -1.0), (2.0, 0.0), (0.0, 0.2), (0.0, 2.0)].map(|it| Vec2::from(it) * size);
    let body = match random.integer(0..=9) {
        0 => Body::line(corners),
        1 => Body::polygon(corners).fixed(),
        2 => Body::rect(size, 3.0 * size).spin(Angle::degrees(90.0)),
        3 | 4 => Body::rect(2.0 * size, size),
        _ => Body::circle(size),
    };
    let body = body.at(random.point_in((0, 0, 640, 480)) * scale).collide(Collide::None);
    body.velocity(any_way(300.0 * scale, random)).group(random.integer(0..=1) as u32)
}

#[test]
fn a_crowd_gives_what_its_bodies_do_alone_as_they_move_come_and_go() {
    for_each_seed(|random, scale| {
        let mut world = space();
        let mut ids: Vec<_> =
            (0..500).map(|_| world.add(any_body(random, scale)).unwrap()).collect();
        for round in 0..6 {
            // After many steps with no query, the index is built again.
            run(&mut world, if round == 3 { 0.5 } else { DT });
            world.remove(ids.swap_remove(round));
            ids.push(world.add(any_body(random, scale)).unwrap());
            world.body_mut(ids[9]).set_position(random.point_in((0, 0, 640, 480)) * scale);
            world.body_mut(ids[10]).set_group(round as u32 % 2);

            let [from, mut to] = [(); 2].map(|()| random.point_in((0, 0, 640, 480)) * scale);
            to[round % 2] = if round < 2 { from[round] } else { to[round % 2] };
            let (shape, area) = (Shape::Circle(6.0 * scale), Rect::centered(from, to / 4.0));
            let ask = |query: Query| {
                let found = query.bodies_in(area).count();
                (query.ray(from, to), Vec::from_iter(query.cast(&shape, from, to)), found)
            };
            let (mut hits, mut casts, mut found) = (Vec::new(), Vec::new(), 0);
            for body in world.bodies().filter(|body| body.group() == 1) {
                let mut alone = space();
                let copy = Body::new(body.shape().clone()).at(body.position()).angle(body.angle());
                alone.add(copy.fixed()).unwrap();
                let own = ask(alone.query());
                hits.extend(own.0.iter().map(|hit| (hit.distance, body.id())));
                casts.extend(own.1.iter().map(|hit| (hit.distance, body.id())));
                found += own.2;
            }
            let sorted = |mut all: Vec<(f64, BodyId)>| {
                all.sort_by(|a, b| a.partial_cmp(b).unwrap());
                all
            };
            let plain =
                |all: &[RayHit]| Vec::from_iter(all.iter().map(|it| (it.distance, it.body)));
            let all = ask(world.query().group(1));
            assert_eq!((plain(&all.0), all.2), (sorted(hits), found));
            assert_eq!(plain(&all.1).first(), sorted(casts).first());
            assert_eq!(world.query().group(1).first_hit(from, to), all.0.first().copied());
            assert_eq!(ask(world.clone().query().group(1)), all);
            let holders = world.bodies().rev().filter(|body| body.contains(from));
            assert!(holders.map(|it| it.id()).eq(world.bodies_at(from).map(|it| it.id())));
        }
    });
}
