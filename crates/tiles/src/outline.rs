//! The lines around a map's solid parts.
//!
//! Every polygon is turned clockwise, so where two touch, their edges run opposite ways along one line. Edges on each
//! line are summed, with those signs, and what is left is the outline. Points are whole numbers, so the sums are exact.

use std::collections::BTreeMap;

use carom_base::Vec2;

use crate::TileMap;
use crate::layer::{Layer, Placed};
use crate::tile::{SQUARE, over};

/// The units to a cell's side. Every usual fraction of one is a whole number of them.
const UNITS: f64 = (9 * 5 * 7 * 11 * 13 * 1024) as f64;
/// The furthest point, in cells.
const FURTHEST: f64 = 1e9;
/// The most points in one line, which is a body's limit.
const MOST_POINTS: usize = 100_000;

type Point = [i64; 2];

/// For each line, by its least whole direction and its offset, how the sum of the edges changes at each point.
#[derive(Default)]
struct Edges(BTreeMap<(Point, i128, Point), i32>);

impl Edges {
    fn add(&mut self, from: Point, to: Point) {
        let (ends, sign) = if from < to { ([from, to], 1) } else { ([to, from], -1) };
        let way = [0, 1].map(|axis| ends[1][axis] - ends[0][axis]);
        let divisor = greatest_common_divisor(way[0].unsigned_abs(), way[1].unsigned_abs()) as i64;
        if divisor == 0 {
            return;
        }
        let direction = way.map(|part| part / divisor);
        for (end, change) in ends.into_iter().zip([sign, -sign]) {
            let key = (direction, cross(direction, end), end);
            let sum = self.0.entry(key).or_default();
            *sum += change;
            if *sum == 0 {
                self.0.remove(&key);
            }
        }
    }

    /// A line's edges run to the right, as the top of a polygon does.
    fn add_figure(&mut self, points: &[Point], is_closed: bool) {
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        let is_clockwise = edges().map(|(&a, &b)| cross(a, b)).fold(0, i128::saturating_add) > 0;
        for (&a, &b) in edges().take(points.len().saturating_sub(usize::from(!is_closed))) {
            let is_forward = if is_closed { is_clockwise } else { a < b };
            if is_forward { self.add(a, b) } else { self.add(b, a) }
        }
    }

    /// What is left, as the ends of the longest edges.
    fn remainder(&self) -> Vec<[Point; 2]> {
        let (mut edges, mut sum, mut start) = (Vec::new(), 0i32, [0; 2]);
        for (&(_, _, point), change) in &self.0 {
            let (before, after) = (sum.signum(), (sum + change).signum());
            sum += change;
            if before != after {
                edges.extend((before != 0).then_some(if before > 0 {
                    [start, point]
                } else {
                    [point, start]
                }));
                start = point;
            }
        }
        edges
    }
}

pub(crate) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn cross(a: Point, b: Point) -> i128 {
    i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0])
}

/// Joins edges end to end. Chains that have a loose end are taken first, from that end.
fn chains(edges: Vec<[Point; 2]>) -> Vec<Vec<Point>> {
    let mut onward: BTreeMap<Point, (Vec<Point>, i32)> = BTreeMap::new();
    for &[from, to] in &edges {
        let (ends, surplus) = onward.entry(from).or_default();
        ends.push(to);
        *surplus += 1;
        onward.entry(to).or_default().1 -= 1;
    }
    let starts = edges.iter().map(|edge| edge[0]);
    let loose: Vec<Point> = starts.clone().filter(|start| onward[start].1 > 0).collect();
    let chain = |start: Point| {
        let next = |at: &Point| onward.get_mut(at)?.0.pop();
        Some(Vec::from_iter(std::iter::successors(Some(start), next))).filter(|it| it.len() > 1)
    };
    loose.into_iter().chain(starts).filter_map(chain).collect()
}

/// The points of each line around a map's solid parts, and whether that is one-way. It isn't a method, so that `carom`
/// doesn't export it.
pub fn outlines(map: &TileMap) -> Vec<(Vec<Vec2>, bool)> {
    let mut edges = [Edges::default(), Edges::default()];
    for layer in map.layers.iter().filter(|layer| layer.parallax == Vec2::splat(1.0)) {
        layer.all(&map.kinds, map.cell).for_each(|it| add(&mut edges, map.cell, layer, it));
    }
    let mut lines = Vec::new();
    for (edges, is_one_way) in edges.iter().zip([false, true]) {
        let mut left = edges.remainder();
        left.retain(|[from, to]| !is_one_way || from[0] < to[0]);
        let place =
            |[x, y]: &Point| Vec2::new(*x as f64 * map.cell.x, *y as f64 * map.cell.y) / UNITS;
        for chain in chains(left) {
            for first in (0..chain.len() - 1).step_by(MOST_POINTS - 1) {
                let points: Vec<Vec2> =
                    chain[first..].iter().take(MOST_POINTS).map(place).collect();
                // What rounding leaves between two turned shapes is too small for a body.
                if points.windows(2).any(|ends| ends[0].distance(ends[1]) > 1e-4) {
                    lines.push((points, is_one_way));
                }
            }
        }
    }
    lines
}

fn add(edges: &mut [Edges; 2], cell: Vec2, layer: &Layer, placed: Placed) {
    let (kind, tile) = (placed.kind, &placed.kind.tile);
    let edges = &mut edges[usize::from(tile.is_one_way || layer.is_one_way)];
    let mut add = |shares: &[Vec2], is_closed: bool| {
        let point = |&shares: &Vec2| {
            let at = over(placed.point(shares), cell);
            let is_near = at.x.abs() < FURTHEST && at.y.abs() < FURTHEST;
            is_near.then(|| [at.x, at.y].map(|part| (part * UNITS).round() as i64))
        };
        let points: Option<Vec<Point>> = shares.iter().map(point).collect();
        edges.add_figure(&points.unwrap_or_default(), is_closed);
    };
    match kind.is_gone {
        false if tile.figures.is_empty() && layer.is_solid => add(&SQUARE, true),
        false if kind.is_solid || layer.is_solid => {
            tile.figures.iter().for_each(|figure| add(&figure.points, figure.is_closed));
        }
        _ => {}
    }
}
