//! The bodies, their parts and their joints, and the broad phase that finds which parts are near each other.

use carom_base::{Rect, Vec2};

use super::body::{SmoothBody, touch};
use super::contact::Contact;
use super::frame::Frame;
use super::pair::{Pair, PartPair};
use super::part::{Part, Piece, crosses_itself};
use crate::body_def::BodyType;
use crate::geometry::Grid;
use crate::joint::JointDef;
use crate::params::WorldParams;
use crate::{BodyId, Collide, JointId, JointKind, Other, Side, Wall};

/// A body that rides a curve with a loop meets only the pieces within so many of its own.
const NEIGHBOURING_PIECES: u32 = 3;
/// The most parts of one size that a part is tested against, where a heap of them lie in one place.
const NEIGHBOURS: usize = 512;

/// Body 0 is the ground, whose parts 0 to 3 are the walls. Any other is one past its id's slot.
#[derive(Clone, Debug)]
pub(super) struct Space {
    pub params: WorldParams,
    pub bodies: Vec<SmoothBody>,
    pub parts: Vec<Part>,
    /// In the order of their ids.
    pub joints: Vec<(JointId, JointDef)>,
    /// The bodies whose force laws read others, or have done.
    pub readers: Vec<u32>,
    /// What to add to the short clock for a formula's `time`.
    pub time_offset: f64,
    unused_parts: Vec<u32>,
    grid: Grid,
    /// No box in the grid has reached outside this.
    extent: Rect,
}

pub(super) fn index_of(id: BodyId) -> u32 {
    id.slot() as u32 + 1
}

impl Space {
    pub fn new(params: WorldParams) -> Self {
        let wall = Part {
            body: 0,
            piece: Piece::Polygon([].into()),
            bounds: Rect::default(),
            in_loop: None,
        };
        let mut space = Self {
            params,
            bodies: vec![SmoothBody::default()],
            parts: vec![wall; 4],
            joints: Vec::new(),
            readers: Vec::new(),
            time_offset: 0.0,
            unused_parts: Vec::new(),
            grid: Grid::default(),
            extent: params.area,
        };
        space.set_params(params);
        space
    }

    pub fn set_params(&mut self, params: WorldParams) {
        self.params = params;
        for (part, side) in self.parts.iter_mut().zip(Side::ALL) {
            let (normal, corner) =
                (-side.outward(), [params.area.min, params.area.max][side as usize % 2]);
            part.piece = Piece::Wall { normal, offset: normal.dot(corner) };
        }
    }

    pub fn body(&self, index: u32) -> &SmoothBody {
        &self.bodies[index as usize]
    }

    /// The bodies that a body's force law reads.
    pub fn read_by(&self, index: u32) -> impl Iterator<Item = u32> {
        let is_here = |&id: &BodyId| {
            self.bodies.get(index_of(id) as usize).is_some_and(|it| it.id == Some(id))
        };
        self.body(index).def.law.iter().flat_map(|law| law.bodies()).filter(is_here).map(index_of)
    }

    pub fn body_mut(&mut self, index: u32) -> &mut SmoothBody {
        &mut self.bodies[index as usize]
    }

    /// The places in use, but for the ground's.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.bodies).filter(|(_, body)| body.id.is_some()).map(|(index, _)| index)
    }

    pub fn joint(&self, id: JointId) -> &JointDef {
        &self.joints[self.joints.partition_point(|joint| joint.0 < id)].1
    }

    /// What a part belongs to, as users know it.
    pub fn owner(&self, part: u32) -> Other {
        let id = self.body(self.parts[part as usize].body).id;
        id.map_or(Other::Wall(Side::ALL[part as usize % 4]), Other::Body)
    }

    pub fn pair(&self, id: PartPair, time: f64) -> Pair<'_> {
        Pair::new(id, &self.parts, &self.bodies, time, self.params.up())
    }

    /// Where a contact is, and the direction there from one of its bodies into the other.
    pub fn locate(&self, contact: &Contact, from: u32, time: f64) -> (Vec2, Vec2) {
        let frames = contact
            .bodies
            .map(|index| Frame::instant(self.body(index), self.body(index).state(time)));
        let measure = contact.measure(frames.each_ref()).0;
        let sign = if contact.bodies[0] == from { -1.0 } else { 1.0 };
        (measure.point(&frames[0]), measure.normal.value() * sign)
    }

    /// How many joints are broken by bodies that only code moves.
    pub fn broken_joints(&self, time: f64) -> usize {
        let is_broken = |def: &&JointDef| {
            let bodies = def.bodies.map(|id| self.body(index_of(id)));
            if def.kind == JointKind::Spring
                || bodies.iter().any(|it| it.is_dynamic() || it.def.paused)
            {
                return false;
            }
            let states = bodies.map(|body| body.state(time));
            let ends = [0, 1]
                .map(|end| states[end].position + def.anchors[end].rotated(states[end].angle));
            let stretch = def.span(ends) - def.length.unwrap_or(0.0);
            let touch = touch([0, 1].map(|end| (bodies[end], ends[end], states[end].velocity)));
            stretch > touch || stretch < -touch && !def.is_rope()
        };
        self.joints.iter().map(|joint| &joint.1).filter(is_broken).count()
    }

    pub fn make_parts(&mut self, index: u32) {
        self.drop_parts(index);
        let body = &mut self.bodies[index as usize];
        let pieces = Piece::of(&body.def.shape, body.motion.pivot);
        let is_closed = matches!(pieces.last(), Some(Piece::Cubic(_)));
        let lap = crosses_itself(&pieces).then_some(if is_closed {
            pieces.len() as u32
        } else {
            u32::MAX
        });
        for (place, piece) in (0..).zip(pieces) {
            let in_loop = lap.filter(|_| matches!(piece, Piece::Cubic(_))).map(|lap| [place, lap]);
            let part = self.unused_parts.pop().unwrap_or(self.parts.len() as u32);
            crate::store::put(
                &mut self.parts,
                part as usize,
                Part { body: index, piece, bounds: Rect::default(), in_loop },
            );
            body.parts.push(part);
        }
    }

    pub fn drop_parts(&mut self, index: u32) {
        for part in std::mem::take(&mut self.bodies[index as usize].parts) {
            self.grid.remove(part);
            self.unused_parts.push(part);
        }
    }

    /// Files a body's parts by all that they come within `margin` of, from `now` to `end` or its motion's end.
    pub fn file(&mut self, index: u32, [now, end]: [f64; 2], margin: f64) {
        let body = &self.bodies[index as usize];
        if body.def.collide == Collide::None {
            return body.parts.iter().for_each(|&part| self.grid.remove(part));
        }
        let state = body.state(now);
        let margin = margin + 2.0 * touch([(body, state.position, state.velocity); 2]);
        let (frame, travel) =
            (Frame::instant(body, state), body.travel(now, end.min(body.until) - now));
        for &place in &body.parts {
            let part = &mut self.parts[place as usize];
            part.bounds = part.piece.bounds(&frame).grown(travel + Vec2::splat(margin));
            if body.meets_bodies() {
                self.extent = self.extent.union(part.bounds);
                self.grid.set(place, u8::from(body.def.body_type != BodyType::Static), part.bounds);
            } else {
                self.grid.remove(place);
            }
        }
    }

    /// The pairs of a body's parts with others whose boxes they overlap, and that they meet or sense.
    pub fn near(&self, index: u32) -> Vec<PartPair> {
        let (body, mut pairs, mut found) = (self.body(index), Vec::new(), Vec::new());
        let parts = if body.def.collide == Collide::None { &[][..] } else { &body.parts };
        for &own in parts {
            let Part { bounds, ref piece, .. } = self.parts[own as usize];
            let beyond = |side: Side| {
                let edge = |area: Rect| [area.min, area.max][side as usize % 2][side.axis()];
                (edge(bounds) - edge(self.params.area)) * side.sign() >= 0.0
            };
            let stops = |side: &Side| {
                body.is_dynamic() && self.params.walls.get(*side) == Wall::Bounce && beyond(*side)
            };
            let wall = |side: Side| PartPair { parts: [own, side as u32], shift: Vec2::ZERO };
            pairs.extend(Side::ALL.into_iter().filter(stops).map(wall));

            for shift in self.shifts().filter(|_| body.meets_bodies()) {
                let seen = Rect { min: bounds.min - shift, max: bounds.max - shift };
                // Something fixed is met across a seam only by what sticks through that.
                let crosses = Side::ALL
                    .into_iter()
                    .all(|side| shift.dot(side.outward()) <= 0.0 || beyond(side));
                let is_fixed = body.def.body_type == BodyType::Static;
                if !seen.overlaps(self.extent) {
                    continue;
                }
                self.grid.query(
                    seen,
                    |layer| layer == 1 || crosses && !is_fixed,
                    NEIGHBOURS,
                    &mut found,
                );
                for &other in &found {
                    let part = &self.parts[other as usize];
                    let wraps = || body.joints.is_empty() && self.body(part.body).joints.is_empty();
                    if self.meets(index, part.body)
                        && (shift == Vec2::ZERO || wraps())
                        && !self.passes(body, part)
                    {
                        let leads = (piece.rank(), own) < (part.piece.rank(), other);
                        pairs.push(match leads {
                            true => PartPair { parts: [own, other], shift },
                            false => PartPair { parts: [other, own], shift: -shift },
                        });
                    }
                }
            }
        }
        pairs
    }

    /// The ways to move something across walls that wrap to each other, and not at all.
    fn shifts(&self) -> impl Iterator<Item = Vec2> + use<> {
        let WorldParams { area, walls, .. } = self.params;
        let laps = |axis: usize| {
            let wraps =
                Side::ALL[2 * axis..][..2].iter().all(|&side| walls.get(side) == Wall::Wrap);
            &[0.0, -1.0, 1.0][..if wraps { 3 } else { 1 }]
        };
        let (across, down, size) = (laps(0), laps(1), area.size());
        across.iter().flat_map(move |x| down.iter().map(move |y| Vec2::new(x * size.x, y * size.y)))
    }

    fn meets(&self, first: u32, second: u32) -> bool {
        let [a, b] = [first, second].map(|index| self.body(index));
        let matters = match (a.def.sensor, b.def.sensor) {
            (false, false) => a.is_dynamic() || b.is_dynamic(),
            (first, second) => first != second,
        };
        let forbids = |&id: &JointId| {
            let joint = self.joint(id);
            !joint.collide && joint.bodies.map(index_of).contains(&second)
        };
        first != second && matters && a.def.heeds(&b.def) && !a.joints.iter().any(forbids)
    }

    /// Whether a body goes through this part of a curve, since it is riding another that crosses it.
    fn passes(&self, body: &SmoothBody, part: &Part) -> bool {
        let Some([place, lap]) = part.in_loop else { return false };
        let ridden = |contact: &Contact| {
            let own = &self.parts[contact.key.parts[1] as usize];
            let apart = own.in_loop.filter(|_| own.body == part.body)?[0].abs_diff(place);
            Some(apart.min(lap - apart))
        };
        body.held.iter().filter_map(ridden).min().is_some_and(|apart| apart > NEIGHBOURING_PIECES)
    }

    /// The bodies of a pair.
    pub fn bodies_of(&self, pair: PartPair) -> [u32; 2] {
        pair.parts.map(|part| self.parts[part as usize].body)
    }

    /// Whether the two only notice each other, and pass through.
    pub fn senses(&self, pair: PartPair) -> bool {
        let bodies = self.bodies_of(pair);
        bodies[1] != 0 && bodies.iter().any(|&body| self.body(body).def.sensor)
    }

    /// Whether the two are in each other by more than `depth`, as a multiple of the gap at which they touch.
    pub fn overlaps(&self, id: PartPair, time: f64, depth: f64) -> bool {
        let (pair, mut found) = (self.pair(id, time), Vec::new());
        pair.manifold(-depth * pair.touch, &mut found);
        !found.is_empty()
    }
}
