//! The work of each query. None of it is generic, so a game's debug build runs it as the library was optimised.

use carom_base::{Angle, Rect, Vec2, gates};

use super::RayHit;
use super::index::{Index, Part};
use crate::body_def::BodyDef;
use crate::geometry::{Hull, SKIN, SweptBox, TimeOfImpact};
use crate::shape::encloses;
use crate::sort::sort;
use crate::state::State;
use crate::{BodyId, Shape};

/// A ray's thickness, in pixels, which lets it hit a line that has none.
const RAY: f64 = 1e-8;

/// Which bodies a query sees.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Filter {
    /// A bit for each group that is wanted. With none named, all are.
    pub wanted: Option<u64>,
    pub ignored: u64,
    pub except: Option<BodyId>,
    pub is_solid: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Search<'a> {
    pub state: &'a State,
    pub filter: Filter,
}

/// A hull on its way from a place.
#[derive(Clone, Copy)]
pub(crate) struct Cast {
    pub hull: Hull,
    pub from: Vec2,
    pub way: Vec2,
    pub skin: f64,
}

/// When a cast meets a part.
#[derive(Clone, Copy)]
pub(crate) struct PartHit<'a> {
    pub part: &'a Part,
    pub impact: TimeOfImpact,
}

impl PartHit<'_> {
    /// Ties are broken by what doesn't depend on the index's order.
    fn key(&self) -> (f64, BodyId, f64, f64) {
        (self.impact.time, self.part.body, self.impact.normal.y, self.impact.normal.x)
    }
}

impl Cast {
    fn ray(from: Vec2, to: Vec2) -> Self {
        Self { hull: Hull::disc(RAY), from, way: to - from, skin: RAY / 4.0 }
    }

    fn ray_hit(&self, PartHit { part, impact }: PartHit) -> RayHit {
        let way = self.way * impact.time;
        let (point, normal) = (self.from + way, impact.normal);
        RayHit { body: part.body, point, normal, distance: way.length() }
    }
}

impl<'a> Search<'a> {
    fn groups(&self) -> u64 {
        self.filter.wanted.unwrap_or(u64::MAX) & !self.filter.ignored
    }

    pub fn def(&self, body: BodyId) -> &'a BodyDef {
        &self.state.store.records[self.state.store.rows[body.slot()] as usize].def
    }

    fn sees(&self, body: BodyId) -> bool {
        let is_solid = |def: &BodyDef| def.is_solid() && !def.paused;
        Some(body) != self.filter.except && (!self.filter.is_solid || is_solid(self.def(body)))
    }

    /// Every body that it sees, in drawing order.
    pub fn all(&self) -> Vec<BodyId> {
        let store = &self.state.store;
        let is_wanted =
            |id: &BodyId| self.groups() >> self.def(*id).group & 1 == 1 && self.sees(*id);
        store.order().iter().map(|&row| store.id(row as usize)).filter(is_wanted).collect()
    }

    /// The bodies that hold a point, front first.
    pub fn at(&self, point: Vec2) -> Vec<BodyId> {
        self.near(Rect { min: point, max: point }, &|part| {
            let is_whole = part.hull.slant == Vec2::ZERO && !part.is_inside;
            is_whole && part.hull.separation(point - part.at).distance <= 0.0
        })
    }

    /// Those that a disc or a block at this place reaches into, front first.
    pub fn overlapping(&self, hull: Hull, at: Vec2) -> Vec<BodyId> {
        self.near(hull.bounds(at), &|part| {
            !part.is_inside && hull.plus(&part.hull).separation(at - part.at).distance <= 0.0
        })
    }

    pub fn in_area(&self, area: Rect) -> Vec<BodyId> {
        self.overlapping(Hull::block((area.size() / 2.0).max(Vec2::splat(RAY))), area.center())
    }

    /// Those with a part in these bounds that passes a test, or that enclose the middle.
    fn near(&self, bounds: Rect, test: &dyn Fn(&Part) -> bool) -> Vec<BodyId> {
        let (index, mut found) = (self.state.index(), Vec::new());
        parts_in(index, bounds, self.groups(), &mut |part| {
            let is_around = part.is_inside && self.encloses(index, part.body, bounds.center());
            if (is_around || test(part)) && self.sees(part.body) {
                found.push((self.def(part.body).layer + 0.0, part.body));
            }
        });
        sort(&mut found, |a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        found.dedup();
        found.into_iter().map(|(_, body)| body).collect()
    }

    /// Whether a body's edges lie around a point. They are counted on the shortest way out of its box.
    fn encloses(&self, index: &Index, body: BodyId, point: Vec2) -> bool {
        let Some(bounds) = index.inside(body).filter(|bounds| bounds.contains(point)) else {
            return false;
        };
        let (before, after) = (bounds.min - point, bounds.max - point);
        let ways =
            [(before.x, 0.0), (after.x, 0.0), (0.0, before.y), (0.0, after.y)].map(Vec2::from);
        let way =
            ways.into_iter().fold(ways[0], |a, b| if b.length() < a.length() { b } else { a });
        let (end, out) = (point + way, way.unit());
        let mut is_inside = false;
        let strip = Rect { min: point.min(end), max: point.max(end) };
        parts_in(index, strip, 1 << self.def(body).group, &mut |part| {
            if part.body == body && !part.is_inside {
                let turned = |at: Vec2| Vec2::new(at.dot(out), out.cross(at));
                let edge = [-1.0, 1.0].map(|sign| turned(part.at + part.hull.slant * sign - point));
                // Neighbouring edges share an end only but for rounding, so the way out passes beside such points.
                is_inside ^= encloses([edge].into_iter(), Vec2::new(0.0, 0.7 * SKIN));
            }
        });
        is_inside
    }

    /// Calls `visit` for each part that a cast enters, which answers with the latest time that is still wanted.
    fn sweep(&self, cast: &Cast, visit: &mut dyn FnMut(PartHit<'a>) -> f64) {
        gates::CIRCLES.open();
        let index = self.state.index();
        let Some(swept) = SweptBox::new(cast.hull.bounds(cast.from), cast.way, index.extent) else {
            return;
        };
        index.grid.sweep(swept, self.groups(), &mut |item| {
            let part = &index.parts[item as usize];
            if part.is_inside || !self.sees(part.body) {
                return 1.0;
            }
            let impact = cast.hull.cast(&part.hull, cast.from - part.at, cast.way, cast.skin);
            impact.map_or(1.0, |impact| visit(PartHit { part, impact }))
        });
    }

    /// The first hit that passes a test.
    pub fn first(&self, cast: &Cast, test: &dyn Fn(&PartHit) -> bool) -> Option<PartHit<'a>> {
        let mut first: Option<PartHit> = None;
        self.sweep(cast, &mut |hit| {
            if first.is_none_or(|first| hit.key() < first.key()) && test(&hit) {
                first = Some(hit);
            }
            first.map_or(1.0, |first| first.impact.time)
        });
        first
    }

    fn is_outside(&self, part: &Part, point: Vec2) -> bool {
        match part.hull.slant == Vec2::ZERO {
            true => part.hull.separation(point - part.at).distance > 0.0,
            false => !self.encloses(self.state.index(), part.body, point),
        }
    }

    pub fn first_hit(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let ray = Cast::ray(from, to);
        self.first(&ray, &|it| self.is_outside(it.part, from)).map(|it| ray.ray_hit(it))
    }

    pub fn ray(&self, from: Vec2, to: Vec2) -> Vec<RayHit> {
        let (ray, mut met) = (Cast::ray(from, to), Vec::with_capacity(16));
        self.sweep(&ray, &mut |hit| {
            met.push(hit);
            1.0
        });
        let by_time = |a: &PartHit, b: &PartHit| {
            a.key().partial_cmp(&b.key()).unwrap_or(std::cmp::Ordering::Equal)
        };
        if met.iter().any(|it| it.part.hull.slant != Vec2::ZERO) {
            sort(&mut met, |a, b| a.part.body.cmp(&b.part.body).then(by_time(a, b)));
            met.dedup_by_key(|it| it.part.body);
        }
        met.retain(|it| self.is_outside(it.part, from));
        sort(&mut met, by_time);
        met.into_iter().map(|it| ray.ray_hit(it)).collect()
    }

    pub fn cast(&self, shape: &Shape, from: Vec2, to: Vec2) -> Option<RayHit> {
        shape.check_for_host().ok()?;
        let (way, mut first) = (to - from, None::<(PartHit, Cast)>);
        // The offset between two edges can't tell that one shape is within the other.
        let is_apart = |it: &PartHit| {
            let is_around = shape.has_inner_edges(Angle::ZERO)
                && shape.contains(it.part.at - from, Angle::ZERO);
            !is_around && self.is_outside(it.part, from)
        };
        for (offset, hull) in shape.parts(Angle::ZERO) {
            let skin = if hull.slant == Vec2::ZERO { SKIN } else { RAY };
            let cast = Cast { hull, from: from + offset, way, skin };
            let is_earlier = |it: &PartHit| first.is_none_or(|(first, _)| it.key() < first.key());
            let is_apart = |it: &PartHit| {
                !hull.is_within(&it.part.hull, cast.from - it.part.at, skin) && is_apart(it)
            };
            first = self.first(&cast, &is_apart).filter(is_earlier).map(|it| (it, cast)).or(first);
        }
        let (hit @ PartHit { part, impact }, cast) = first?;
        let hit = cast.ray_hit(hit);
        let point = cast.hull.touch_point(hit.point, &part.hull, part.at, impact.normal);
        Some(RayHit { point, ..hit })
    }
}

fn parts_in(index: &Index, bounds: Rect, groups: u64, visit: &mut dyn FnMut(&Part)) {
    let Rect { min, max } = bounds;
    if bounds.overlaps(index.extent) {
        let within = Rect { min: min.max(index.extent.min), max: max.min(index.extent.max) };
        index.grid.visit(within.grown(Vec2::splat(SKIN)), groups, &mut |item| {
            visit(&index.parts[item as usize]);
        });
    }
}
