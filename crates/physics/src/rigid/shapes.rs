//! Shapes as rapier holds them: a ball, a cuboid, a polyline, or a polygon's convex decomposition.
//!
//! A polygon's pieces add up to its area. One that can't be decomposed is a hollow outline, and may only be fixed.

use carom_base::{Angle, Error, Result, Vec2};
use rapier2d::parry::shape::{Compound, SharedShape, TriMesh};

use super::to_rapier;
use crate::Shape;
use crate::body_def::{BodyDef, BodyType};
use crate::limits::RIGID_CORNERS;

/// Remembers the latest polygon, since cutting one up is slow and copies come one after another.
#[derive(Clone, Debug, Default)]
pub(super) struct ShapeCache(Option<(Shape, Option<SharedShape>)>);

impl ShapeCache {
    pub fn get(&mut self, def: &BodyDef) -> Result<SharedShape> {
        match &def.shape {
            Shape::Circle(radius) => Ok(SharedShape::ball(*radius as f32)),
            Shape::Rect(size) => Ok(SharedShape::cuboid(size.x as f32 / 2.0, size.y as f32 / 2.0)),
            Shape::Line(_) | Shape::Track(_) => Ok(outline(&def.shape)),
            Shape::Polygon(_) => {
                self.0.take_if(|(shape, _)| *shape != def.shape);
                let (_, cut) = self.0.get_or_insert_with(|| (def.shape.clone(), solid(&def.shape)));
                let hollow = || (def.body_type == BodyType::Static).then(|| outline(&def.shape));
                cut.clone().or_else(hollow).ok_or_else(|| {
                    Error::new(format!(
                        "a polygon that moves needs an inside, edges that don't cross, and at most \
                         {RIGID_CORNERS} corners"
                    ))
                })
            }
        }
    }
}

fn outline(shape: &Shape) -> SharedShape {
    let ends: Vec<_> = shape.edges(Angle::ZERO).flatten().map(to_rapier).collect();
    let edges = (0..ends.len() as u32 / 2).map(|edge| [2 * edge, 2 * edge + 1]).collect();
    SharedShape::polyline(ends, Some(edges))
}

/// A polygon as one convex piece or several, if it can be.
fn solid(shape: &Shape) -> Option<SharedShape> {
    let edges: Vec<[Vec2; 2]> = shape.edges(Angle::ZERO).collect();
    let sense = edges.iter().map(|[a, b]| a.cross(*b)).sum::<f64>().signum();
    let turns = edges.iter().zip(edges.iter().cycle().skip(1));
    let turns =
        turns.map(|([a, b], [c, d])| (*b, (*b - *a).unit().cross((*d - *c).unit()) * sense));
    // A corner that goes straight on would be a triangle with no inside.
    let corners: Vec<(Vec2, f64)> = turns.filter(|(_, turn)| turn.abs() > 1e-6).collect();
    let mut points: Vec<_> = corners.iter().map(|(corner, _)| to_rapier(*corner)).collect();
    if sense < 0.0 {
        points.reverse();
    }
    if !(3..=RIGID_CORNERS).contains(&points.len()) {
        return None;
    }
    let solid = if corners.iter().all(|(_, turn)| *turn > 0.0) {
        SharedShape::convex_hull(&points)?
    } else {
        SharedShape::new(Compound::decompose_trimesh(&TriMesh::from_polygon(points)?)?)
    };
    // Where edges cross, the pieces don't add up to the whole.
    let area = f64::from(solid.mass_properties(1.0).mass());
    ((area - shape.area()).abs() < 1e-2 * shape.area()).then_some(solid)
}
