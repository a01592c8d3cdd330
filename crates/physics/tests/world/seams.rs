//! Flush tiles act as one surface, whichever way it faces. The right answer is that of bare walls.

use super::*;

/// The room's side, in tiles.
const TILES: u32 = 8;

#[derive(Clone, Copy, Debug)]
enum Lining {
    Walls,
    Tiles,
    Line,
}

/// A square room from the origin.
fn lined_room(lining: Lining, tile: f64) -> World {
    let side = tile * f64::from(TILES);
    let mut world = World::new(side, side).with_gravity((0, tile * 900.0 / 16.0));
    let edge = |n: u32| {
        let along = tile * f64::from(n % TILES);
        [(along, 0.0), (side, along), (side - along, side), (0.0, side - along)]
            [(n / TILES % 4) as usize]
    };
    match lining {
        Lining::Walls => return world,
        Lining::Line => _ = add(&mut world, [Body::line((0..=4 * TILES).map(edge))]),
        Lining::Tiles => {
            let (all, outer) = (0..TILES + 2, |n| n == 0 || n == TILES + 1);
            let cells = all.clone().flat_map(|x| all.clone().map(move |y| [x, y]));
            for cell in cells.filter(|&[x, y]| outer(x) || outer(y)) {
                let [x, y] = cell.map(|n| tile * (f64::from(n) - 0.5));
                add(&mut world, [block(x, y, tile, tile).fixed()]);
            }
        }
    }
    world.with_walls(Wall::None)
}

/// Where a platform game's hero is at each step, and whether on the ground, as random keys are held.
fn play(lining: Lining, seed: u64) -> Vec<(Vec2, bool)> {
    let random = &mut Random::new(seed);
    let tile = *random.pick(&[16.0, 16.0, 0.1]).unwrap();
    let px = tile / 16.0;
    let mut world = lined_room(lining, tile)
        .with_bounce(*random.pick(&[0.0, 0.0, 0.0, 0.5]).unwrap())
        .with_friction(*random.pick(&[0.0, 0.0, 0.2]).unwrap());
    let shapes = [Body::rect(10.0 * px, tile), Body::rect(tile, tile), Body::circle(8.0 * px)];
    let start = [8.0, 8.0 + 16.0 * random.integer(0..=7) as f64].map(|at| at * px);
    let [hero] = add(&mut world, [random.pick(&shapes).unwrap().clone().at((start[0], start[1]))]);
    let mut run = -120.0;
    let step = |_| {
        if random.chance(0.02) {
            run = *random.pick(&[-120.0, 0.0, 120.0, 240.0]).unwrap();
        }
        let jump = Some(-30.0 * random.integer(5..=20) as f64).filter(|_| random.chance(0.05));
        let fall = jump.map_or(world.body(hero).velocity().y, |jump| jump * px);
        world.body_mut(hero).set_velocity((run * px, fall));
        world.step(DT).unwrap();
        (world.body(hero).position() / px, world.body(hero).ground().is_some())
    };
    (0..300).map(step).collect()
}

#[test]
fn a_hero_runs_and_jumps_among_tiles_as_between_bare_walls() {
    for_each_seed(|random, _| {
        let seed = random.bits();
        for lining in [Lining::Tiles, Lining::Line] {
            for (step, (got, want)) in
                play(lining, seed).into_iter().zip(play(Lining::Walls, seed)).enumerate()
            {
                assert!(
                    (got.0 - want.0).length() < 1e-4,
                    "{lining:?}, {step}: {got:?} isn't {want:?}"
                );
            }
        }
    });
}

#[test]
fn a_box_pressed_against_a_wall_of_tiles_falls_freely_and_never_stands() {
    let mut world = lined_room(Lining::Tiles, 16.0).with_bounce(0.0);
    let [id] = add(&mut world, [block(123.0, 8.0, 10.0, 16.0)]);
    for _ in 0..24 {
        let fall = world.body(id).velocity().y;
        world.body_mut(id).set_velocity((120, fall));
        world.step(DT).unwrap();
        at(world.body(id).position(), (123, 8.0 + 450.0 * world.time() * world.time()));
        assert_eq!(world.body(id).ground(), None);
    }
}

#[test]
fn a_blow_on_a_seam_is_as_one_beside_it() {
    // The slider is struck from above in the step that takes it past a seam.
    for shape in [Body::rect(8.0, 8.0), Body::circle(4.0)] {
        for start in (0..40).map(|n| 20.0 + 0.41 * f64::from(n)) {
            let end = |lining| {
                let mut world = lined_room(lining, 16.0).with_bounce(0.5);
                let [slider, hammer] =
                    [124, 100].map(|y| shape.clone().at((start, y)).velocity((200, 0)));
                let ids = add(&mut world, [slider, hammer]);
                run(&mut world, 0.3);
                ids.map(|id| world.body(id).position())
            };
            for (got, want) in end(Lining::Tiles).into_iter().zip(end(Lining::Walls)) {
                at(got, want);
            }
        }
    }
}

#[test]
fn a_crowd_slides_over_tiles() {
    let mut world = space().with_gravity((0, 720)).with_bounce(0.0);
    for tile in (0..60).map(f64::from) {
        add(&mut world, [block(16.0 * tile, 8.0, 16.0, 16.0).fixed()]);
    }
    let train = (0..30).map(|n| block(10.0 * f64::from(n), -5.0, 10.0, 10.0).velocity((100, 0)));
    let ids: Vec<_> = train.map(|car| world.add(car).unwrap()).collect();
    // A load across them all makes them one island.
    add(&mut world, [block(145.0, -12.0, 300.0, 4.0).velocity((100, 0))]);
    run(&mut world, 3.0);
    for (n, id) in (0..).zip(ids) {
        near(world.body(id).position().x, 300.0 + 10.0 * f64::from(n), 0.01);
    }
}

#[test]
fn a_box_slides_over_the_tops_of_flush_crates() {
    let mut world = room(720.0).with_bounce(0.0);
    for n in (0..12).map(f64::from) {
        add(&mut world, [block(100.0 + 20.0 * n, 470.0, 20.0, 20.0)]);
    }
    let [id] = add(&mut world, [block(100.0, 455.0, 10.0, 10.0).velocity((97, 0))]);
    run(&mut world, 2.0);
    at(world.body(id).position(), (294, 455));
}
