//! What a walker's box would run into.

use carom_base::Vec2;

use crate::body_def::{BodyDef, BodyType};
use crate::geometry::{Hull, SKIN};
use crate::material::ONE_WAY_SLOPE;
use crate::query::{Cast, Filter, PartHit, Search};
use crate::state::State;
use crate::{BodyId, Collide, Other, Side, Wall};

/// More than rounding, in pixels, so that a step of just the greatest height counts.
const CLEARANCE: f64 = 10.0 * SKIN;

/// What is in a walker's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub other: Other,
    /// The share of the way that is free.
    pub share: f64,
    pub normal: Vec2,
    /// Whether it neither gives way nor throws the walker back.
    pub is_firm: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub state: &'a State,
    pub id: BodyId,
    pub def: &'a BodyDef,
    pub up: Vec2,
    /// The level direction that leads to the right.
    pub across: Vec2,
    pub step: f64,
    /// The least upward part of a normal that it can stand on.
    pub least_level: f64,
    pub passes_one_way: bool,
}

impl<'a> Probe<'a> {
    pub fn new(state: &'a State, id: BodyId) -> Option<Self> {
        let (def, up) = (&state.store.records[state.store.row(id)?].def, state.params.up());
        let (gait, level) = (def.gait.as_ref().filter(|_| !def.paused)?, up.perpendicular());
        let across = if (level.x, level.y) < (0.0, 0.0) { -level } else { level };
        let (step, least_level) = (gait.step_height(def), gait.least_level());
        Some(Self { state, id, def, up, across, step, least_level, passes_one_way: false })
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.least_level
    }

    /// The first thing that stops it on this way.
    pub fn cast(&self, from: Vec2, way: Vec2) -> Option<Obstacle> {
        let room = self.state.params.room(self.def, Default::default());
        let wall = |side: Side| {
            let share = room.gap(side, from).max(0.0) / way.dot(side.outward());
            let stops = room.walls.get(side) == Wall::Bounce && way.dot(side.outward()) > SKIN;
            let (other, normal) = (Other::Wall(side), -side.outward());
            (stops && share <= 1.0).then_some(Obstacle { other, share, normal, is_firm: true })
        };
        let all = Side::ALL.into_iter().filter_map(wall).chain(self.body(from, way));
        all.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    fn body(&self, from: Vec2, way: Vec2) -> Option<Obstacle> {
        (self.def.collide == Collide::All).then_some(())?;
        let filter = Filter { except: Some(self.id), is_solid: true, ..Filter::default() };
        let search = Search { state: self.state, filter };
        let stops = |it: &PartHit| {
            let other = search.def(it.part.body);
            let passes = self.passes_one_way || it.impact.normal.dot(self.up) < ONE_WAY_SLOPE;
            self.def.heeds(other) && !(other.one_way && passes)
        };
        let cast = Cast { hull: Hull::block(self.def.shape.half_size()), from, way, skin: SKIN };
        let PartHit { part, impact } = search.first(&cast, &stops)?;
        let other = search.def(part.body);
        Some(Obstacle {
            other: Other::Body(part.body),
            share: impact.time,
            normal: impact.normal,
            is_firm: other.body_type != BodyType::Dynamic && other.bounce.unwrap_or(0.0) == 0.0,
        })
    }

    /// The ground within this depth below, and the way down to it.
    pub fn ground(&self, from: Vec2, depth: f64) -> Option<(Obstacle, Vec2)> {
        let found = self.cast(from, self.up * -depth).filter(|it| self.is_walkable(it.normal))?;
        Some((found, self.up * (-depth * found.share)))
    }

    /// How far it must rise to go more than this share of a level way, if that takes it onto a step.
    pub fn rise(&self, from: Vec2, way: Vec2, share: f64) -> Option<f64> {
        let height = self.step + CLEARANCE;
        let height = height * self.cast(from, self.up * height).map_or(1.0, |it| it.share);
        let above = from + self.up * height;
        let onward = self.cast(above, way).map_or(1.0, |it| it.share);
        let (_, down) = self.ground(above + way * onward, height + CLEARANCE)?;
        ((onward - share) * way.length() > CLEARANCE).then(|| (height - down.length()).max(0.0))
    }
}
