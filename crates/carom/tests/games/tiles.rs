//! Tile maps from rows of text.

use carom::Shape;

use crate::*;

fn map(rows: &str) -> TileMap {
    let tiles = [
        ('#', Tile::block().fill(Color::BLACK)),
        ('/', Tile::slope(0.0, 1.0).fill(Color::BLACK)),
        ('=', Tile::ledge()),
        ('a', Tile::slope(0.0, 1.0 / 3.0)),
        ('b', Tile::slope(1.0 / 3.0, 2.0 / 3.0)),
        ('c', Tile::polygon([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0 / 3.0)])),
    ];
    tiles
        .into_iter()
        .fold(TileMap::new(rows, 30.0).unwrap(), |map, (name, tile)| map.tile(name, tile))
}

pub fn world_of(map: &TileMap) -> World {
    let mut world = World::new(1.0, 1.0).with_walls(Wall::None).with_gravity((0, 900));
    map.bodies().into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

/// Each line's corners in order of size, and whether it is one-way.
pub fn corners(map: &TileMap) -> Vec<(Vec<(i32, i32)>, bool)> {
    let world = world_of(map);
    let lines = world.bodies().map(|body| {
        let Shape::Line(points) = body.shape() else { panic!() };
        assert!(points.iter().all(|&at| at == at.round()), "{points:?}");
        let mut corners = Vec::from_iter(points.iter().map(|at| (at.x as i32, at.y as i32)));
        corners.sort();
        corners.dedup();
        (corners, body.is_one_way())
    });
    lines.collect()
}

#[test]
fn tiles_join_into_outlines_with_no_seams() {
    let hill = vec![(0, 60), (0, 90), (30, 60), (90, 0), (120, 0), (120, 90)];
    assert_eq!(corners(&map("  /#\n /##\n####")), [(hill, false)]);
    assert_eq!(corners(&map("abc#")), [(vec![(0, 30), (90, 0), (120, 0), (120, 30)], false)]);
    let shelves = [(vec![(0, 0), (90, 0)], true), (vec![(30, 30), (60, 30)], true)];
    assert_eq!(corners(&map("===\n.=.")), shelves);
    let mut room = corners(&map("###\n# #\n###"));
    room.sort();
    assert_eq!(room[1].0, [(30, 30), (30, 60), (60, 30), (60, 60)]);
    assert_eq!((room.len(), room[0].0.len()), (2, 4));
    assert_eq!(corners(&map("###").without('#')), []);
}

#[test]
fn a_ray_meets_any_map_where_its_cells_turn_solid() {
    let mut random = Random::new(2);
    for _ in 0..30 {
        let cell = |n: usize| {
            if n % 13 == 12 { '\n' } else { *random.pick(&['#', '/', '.', '.']).unwrap() }
        };
        let map = map(&String::from_iter((0..13 * 12).map(cell)));
        let is_solid = |at: Vec2| {
            map.tile_at(at).is_some_and(|spot| {
                let inside = at - spot.area().min;
                spot.name() == "#" || spot.name() == "/" && inside.x + inside.y > 30.0
            })
        };
        let (world, mut from) = (world_of(&map), Vec2::new(-10.0, random.range(0.0..360.0)));
        let to = Vec2::new(370.0, random.range(0.0..360.0));
        let way = (to - from).unit() * 1e-5;
        while let Some(hit) = world.query().first_hit(from, to) {
            assert!(
                (0..50)
                    .all(|n| is_solid(from.mix(hit.point, f64::from(n) / 50.0)) == is_solid(from))
            );
            assert_ne!(is_solid(hit.point + way), is_solid(from));
            from = hit.point + way;
        }
        assert!(!is_solid(from));
    }
}

#[test]
fn rows_read_the_same_however_they_were_saved_and_name_their_spots() {
    for rows in ["é@\n#", "\u{feff}é@\r\n#\r\n", "\né@\n#\n    "] {
        let map = map(rows);
        assert_eq!(
            (map.area(), map.find('@')[0].center()),
            ((0, 0, 60, 60).into(), (45, 15).into())
        );
        let names = [(1, 31), (31, 31), (-1, 0), (0, 60)]
            .map(|at| Some(map.tile_at(at)?.name().to_owned()));
        assert_eq!(names, [Some("#".into()), None, None, None]);
    }
    let huge = "#".repeat(10_000) + &"\n#".repeat(10_000);
    for (rows, size, words) in
        [("\n", 8.0, "one row"), ("#", 0.0, "tile's size"), (&huge, 8.0, "cells in all")]
    {
        assert!(TileMap::new(rows, size).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn only_what_is_in_view_is_drawn_and_no_seam_shows() -> carom::Result {
    let map = map(&("#".repeat(500) + "\n").repeat(500));
    for camera in [
        Camera::new((640, 480)).looking_at((7000.3, 7000.7)).zoom(0.77),
        Camera::new((640, 480)).looking_at((7000, 7000)).angle(Angle::degrees(20.0)),
    ] {
        let mut play =
            Headless::new(Sketch(|canvas: &mut Canvas| camera.show(canvas, |it| map.draw(it))))?;
        assert!(play.picture()?.rgba().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]));
        let cells = camera.visible().size() / 30.0 + Vec2::splat(2.0);
        assert!((play.svg()?.matches("#000000").count() as f64) < cells.x * cells.y);
    }
    Ok(())
}
