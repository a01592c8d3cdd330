use carom_physics::{Other, Query, RayHit, Rect, Result};

use crate::body::{BodyShape, shaped};
use crate::place::{Place, with_place};
use crate::world::keys;
use crate::{Answer, Numbers, offered_numbers};

carom_base::numbered! {
    // Shared with the script.
    enum QueryOperation { Bodies, BodiesAt, BodiesIn, BodiesNear, Ray, FirstHit, Cast }

    /// Each is on offer with a number after it. What follows `Shape` gives that.
    // Shared with the script.
    enum QueryKey { Group, Ignore, Except, Solid, Shape }
}

// Shared with the script.
const QUERY_HIT_NUMBERS: usize = 6;

pub fn act(handle: u32, operation: usize, [a, b, c, d, ..]: Numbers) -> Answer {
    let (operation, offered) = (QueryOperation::numbered(operation)?, offered_numbers());
    with_place(handle, |place| {
        let (query, shape) = filtered(place, &offered)?;
        let hits = |all: &[RayHit]| all.iter().flat_map(|met| hit(place, met)).collect();
        Ok(match operation {
            QueryOperation::Bodies => keys(query.ids().into_iter().map(|id| place.world.body(id))),
            QueryOperation::BodiesAt => keys(query.bodies_at((a, b))),
            QueryOperation::BodiesIn => keys(query.bodies_in(upright(a, b, c, d))),
            QueryOperation::BodiesNear => keys(query.bodies_near((a, b), c)),
            QueryOperation::Ray => hits(&query.ray((a, b), (c, d))),
            QueryOperation::FirstHit => hits(query.first_hit((a, b), (c, d)).as_slice()),
            QueryOperation::Cast => {
                let shape = shaped(BodyShape::numbered(shape[0] as usize)?, &shape[1..]);
                shape.check_for_host()?;
                hits(query.cast(&shape, (a, b), (c, d)).as_slice())
            }
        })
    })
}

/// The query, and the numbers of any shape.
fn filtered<'a>(place: &'a Place, mut numbers: &'a [f64]) -> Result<(Query<'a, u32>, &'a [f64])> {
    let mut query = place.world.query();
    while let [key, value, rest @ ..] = numbers {
        query = match QueryKey::numbered(*key as usize)? {
            QueryKey::Group => query.group(*value as u32),
            QueryKey::Ignore => query.ignore(*value as u32),
            QueryKey::Except => place.id(*value).map_or(query, |id| query.except(id)),
            QueryKey::Solid => query.solid(),
            QueryKey::Shape => return Ok((query, &numbers[1..])),
        };
        numbers = rest;
    }
    Ok((query, numbers))
}

/// As on a canvas, a negative width or height reaches the other way.
fn upright(left: f64, top: f64, width: f64, height: f64) -> Rect {
    let Rect { min, max } = Rect::new(left, top, width, height);
    Rect { min: min.min(max), max: min.max(max) }
}

fn hit(place: &Place, hit: &RayHit) -> [f64; QUERY_HIT_NUMBERS] {
    let RayHit { body, point, normal, distance, .. } = *hit;
    [place.key(Other::Body(body)), point.x, point.y, normal.x, normal.y, distance]
}
