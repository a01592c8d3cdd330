//! The narrow phase: which contacts two parts could come to have, and which they have at an instant.

use carom_base::Vec2;

use super::body::{OVERRUN, SmoothBody, touch};
use super::contact::{Contact, ContactKey, Measure, Surface};
use super::frame::Frame;
use super::part::{Part, Piece};
use crate::material::{ONE_WAY_DEPTH, ONE_WAY_SLOPE};

/// Two parts by their places, the one of lower [rank](Piece::rank) first. The second is moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PartPair {
    pub parts: [u32; 2],
    pub shift: Vec2,
}

/// Two parts at one instant.
pub(super) struct Pair<'a> {
    pub id: PartPair,
    pub parts: [&'a Part; 2],
    pub bodies: [&'a SmoothBody; 2],
    pub frames: [Frame<'static>; 2],
    pub touch: f64,
    up: Vec2,
}

/// A corner of one shape, with the edges that leave it, or a circle.
#[derive(Clone, Copy)]
struct Disc {
    number: u32,
    point: Vec2,
    radius: f64,
    cone: [Vec2; 2],
}

impl Disc {
    fn round(point: Vec2, radius: f64) -> Self {
        Self { number: 0, point, radius, cone: [Vec2::ZERO; 2] }
    }

    fn corner(corners: &[Vec2], n: usize) -> Self {
        let edge = |step: usize| corners[(n + step) % corners.len()] - corners[n];
        Self {
            number: n as u32,
            point: corners[n],
            radius: 0.0,
            cone: [1, corners.len() - 1].map(edge),
        }
    }
}

fn face(corners: &[Vec2], n: usize) -> Surface {
    let ends = [corners[n], corners[(n + 1) % corners.len()]];
    let normal = (ends[0] - ends[1]).unit().perpendicular();
    Surface::Plane {
        normal,
        offset: normal.dot(ends[0]),
        span: Some(ends.map(|end| normal.cross(end))),
    }
}

/// A polygon's corner as a surface, for a disc to roll over.
fn tip(corners: &[Vec2], n: usize) -> Surface {
    let wedge = Disc::corner(corners, n).cone.map(|edge| -edge.unit());
    Surface::Circle { center: corners[n], radius: 0.0, wedge }
}

fn wedge([from, to]: [Vec2; 2]) -> [Vec2; 2] {
    [from.perpendicular(), -to.perpendicular()]
}

impl<'a> Pair<'a> {
    pub fn new(
        id: PartPair,
        parts: &'a [Part],
        bodies: &'a [SmoothBody],
        time: f64,
        up: Vec2,
    ) -> Self {
        let parts = id.parts.map(|part| &parts[part as usize]);
        let bodies = parts.map(|part| &bodies[part.body as usize]);
        let states = bodies.map(|body| body.state(time));
        let touch =
            touch([0, 1].map(|end| (bodies[end], states[end].position, states[end].velocity)));
        let frames = [0, 1].map(|end| Frame::instant(bodies[end], states[end]));
        Self { id, parts, bodies, frames, touch, up }
    }

    /// The frames of a contact's disc and surface.
    pub fn frames_of(&self, contact: &Contact) -> [&Frame<'static>; 2] {
        let first = usize::from(contact.bodies[0] != self.parts[0].body);
        [&self.frames[first], &self.frames[1 - first]]
    }

    /// The disc is on the part `end`, and the surface, which has this number, on the other.
    fn contact(&self, end: usize, disc: Disc, number: usize, surface: Surface) -> Contact {
        let features = (end as u32) << 24 | disc.number << 12 | number as u32;
        Contact {
            key: ContactKey { parts: self.id.parts, features },
            bodies: [self.parts[end].body, self.parts[1 - end].body],
            shift: if end == 0 { self.id.shift } else { -self.id.shift },
            point: disc.point,
            radius: disc.radius,
            cone: disc.cone,
            bulge: None,
            surface,
            touch: self.touch,
            is_corner: false,
            lasting: false,
        }
    }

    /// A point of one part, as the other's body sees it.
    fn seen(&self, end: usize, point: Vec2) -> Vec2 {
        let shift = if end == 0 { -self.id.shift } else { self.id.shift };
        self.frames[1 - end].local(self.frames[end].locate(point) + shift)
    }

    /// Whether the two can have only one contact at a time.
    pub fn is_simple(&self) -> bool {
        self.parts[0].piece.rank() == 0 && self.parts[1].piece.rank() < 2
    }

    /// Every way in which the two could meet.
    pub fn candidates(&self, found: &mut Vec<Contact>) {
        match &self.parts[0].piece {
            &Piece::Disc { center, radius } => self.against(0, Disc::round(center, radius), found),
            Piece::Polygon(corners) => {
                (0..corners.len()).for_each(|n| self.against(0, Disc::corner(corners, n), found));
                (0..corners.len()).for_each(|n| self.against_face(corners, n, found));
            }
            _ => {}
        }
    }

    /// A disc against each surface of the other part.
    fn against(&self, end: usize, disc: Disc, found: &mut Vec<Contact>) {
        let mut add = |number, surface| found.push(self.contact(end, disc, number, surface));
        match &self.parts[1 - end].piece {
            &Piece::Disc { center, radius } if radius + disc.radius > 0.0 => {
                add(0, Surface::Circle { center, radius, wedge: [Vec2::ZERO; 2] });
            }
            Piece::Disc { .. } => {}
            Piece::Polygon(corners) => {
                (0..corners.len()).for_each(|n| add(n, face(corners, n)));
                let tips = if disc.radius > 0.0 { corners.len() } else { 0 };
                (0..tips).for_each(|n| add(corners.len() + n, tip(corners, n)));
            }
            &Piece::Arc { radius, ends } => {
                let sides = if disc.radius < radius { &[radius, -radius][..] } else { &[radius] };
                for (n, &radius) in sides.iter().enumerate() {
                    add(n, Surface::Circle { center: Vec2::ZERO, radius, wedge: wedge(ends) });
                }
            }
            &Piece::Cubic(cubic) => {
                (0..2).for_each(|n| add(n, Surface::Cubic { cubic, side: [1.0, -1.0][n] }));
            }
            &Piece::Wall { normal, offset } => {
                add(0, Surface::Plane { normal, offset, span: None });
            }
        }
    }

    /// What the second part has that could touch a face of the first between its corners.
    fn against_face(&self, corners: &[Vec2], n: usize, found: &mut Vec<Contact>) {
        let surface = face(corners, n);
        let mut add = |disc| found.push(self.contact(1, disc, n, surface));
        match &self.parts[1].piece {
            Piece::Polygon(others) => (0..others.len()).for_each(|n| add(Disc::corner(others, n))),
            &Piece::Arc { radius, ends } => {
                add(Disc {
                    cone: wedge(ends).map(|edge| edge * -radius),
                    ..Disc::round(Vec2::ZERO, radius)
                });
            }
            &Piece::Cubic(cubic) => {
                let contact = self.contact(1, Disc::round(Vec2::ZERO, 0.0), n, surface);
                found.push(Contact { bulge: Some(cubic), ..contact });
            }
            _ => {}
        }
    }

    /// Adds the contacts whose gaps are under `margin` now.
    pub fn manifold(&self, margin: f64, found: &mut Vec<Contact>) {
        let (from, size) = (found.len(), self.size());
        match [&self.parts[0].piece, &self.parts[1].piece] {
            [&Piece::Disc { center, radius }, Piece::Polygon(corners)] => {
                found.extend(self.nearest_feature(Disc::round(center, radius), corners));
            }
            [Piece::Polygon(first), Piece::Polygon(second)] => {
                self.clip([first, second], margin, found);
            }
            _ => self.candidates(found),
        }
        let is_thin = matches!(self.parts[1].piece, Piece::Arc { .. } | Piece::Cubic(_));
        let leaves = |contact: &mut Contact| {
            let frames = self.frames_of(contact);
            let measure = match contact.surface {
                // A disc is on the side of a track that its centre is on.
                _ if !is_thin => Some(contact.measure(frames).0),
                _ if self.parts[0].piece.rank() == 0 => {
                    contact.within(frames, margin, contact.radius)
                }
                _ => contact
                    .within(frames, margin, size / 2.0)
                    .filter(|it| self.is_true_depth(contact, it)),
            };
            measure.is_none_or(|measure| {
                let lets_by = |end: usize| {
                    let sign = if contact.bodies[1] == self.parts[end].body { 1.0 } else { -1.0 };
                    self.bodies[end].def.one_way
                        && (sign * measure.normal.value().dot(self.up) < ONE_WAY_SLOPE
                            || measure.gap.value < -ONE_WAY_DEPTH * size)
                };
                measure.gap.value >= margin || lets_by(0) || lets_by(1)
            })
        };
        found.extract_if(from.., leaves).for_each(drop);
    }

    /// Whether a polygon that seems to be through a track really is, and isn't only hooked around its end.
    fn is_true_depth(&self, contact: &Contact, measure: &Measure) -> bool {
        let (depth, frames) = (-measure.gap.value, self.frames_of(contact));
        let Piece::Polygon(corners) = &self.parts[0].piece else { return true };
        if depth < self.touch {
            return true;
        }
        if contact.bodies[0] != self.parts[0].body {
            let point = frames[1].local(measure.point(frames[0]) - contact.shift);
            return (0..corners.len())
                .all(|n| over_face(face(corners, n), point).0 < self.touch - depth);
        }
        // One of the corner's edges must come back through the track.
        let crosses = |edge: Vec2| {
            let rise = frames[0].turn(edge).value().dot(measure.normal.value());
            let point = contact.point + edge * (2.0 * depth / rise).clamp(0.0, 1.0);
            Contact { point, cone: [Vec2::ZERO; 2], ..*contact }
                .within(frames, f64::INFINITY, 0.0)
                .is_some()
        };
        contact.cone.into_iter().any(crosses)
    }

    /// The size of the smaller that can move.
    pub fn size(&self) -> f64 {
        let sizes = self.bodies.iter().filter(|body| body.is_dynamic()).map(|body| body.size);
        sizes.reduce(f64::min).unwrap_or(self.bodies[0].size)
    }

    /// A disc meets the face or the corner in whose Voronoi region its centre is, or from inside the nearest face.
    fn nearest_feature(&self, disc: Disc, corners: &[Vec2]) -> Option<Contact> {
        let center = self.seen(0, disc.point);
        let (n, (height, beside)) = (0..corners.len())
            .map(|n| (n, over_face(face(corners, n), center)))
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        if beside[0] >= 0.0 && beside[1] >= 0.0 || height < 0.0 && corners.len() > 2 {
            return Some(self.contact(0, disc, n, face(corners, n)));
        }
        let n = (n + usize::from(beside[1] < 0.0)) % corners.len();
        (disc.radius > 0.0).then(|| self.contact(0, disc, corners.len() + n, tip(corners, n)))
    }

    /// Two polygons meet on the faces that separate them most, at the corners that lie over those. Where they meet
    /// only corner to corner, as at a seam between tiles, it is the face that will separate them most a moment on.
    fn clip(&self, polygons: [&[Vec2]; 2], margin: f64, found: &mut Vec<Contact>) {
        let corners = |end: usize, n: usize| {
            let surface = face(polygons[1 - end], n);
            polygons[end].iter().map(move |&corner| over_face(surface, self.seen(end, corner)))
        };
        let faces = (0..2).flat_map(|end| (0..polygons[1 - end].len()).map(move |n| (end, n)));
        let separation =
            |(end, n)| corners(end, n).map(|(height, _)| height).fold(f64::INFINITY, f64::min);
        let faces: Vec<_> = faces.map(|face| (face, separation(face))).collect();
        let best = faces.iter().map(|face| face.1).fold(f64::NEG_INFINITY, f64::max);
        if best >= margin {
            return;
        }
        let (from, overrun) = (found.len(), OVERRUN * self.touch);
        // Each corner's contact, how its way turns from the face, and whether it is over that or coming onto it.
        let (mut tips, mut is_flush, mut deepest) = (Vec::new(), false, None);
        for &((end, n), lowest) in faces.iter().filter(|face| face.1 >= best - self.touch) {
            let near = || corners(end, n).enumerate().filter(|(_, (height, _))| *height < margin);
            let at_end =
                (0..2).find(|&side| near().all(|(_, (_, beside))| beside[side] < 2.0 * self.touch));
            is_flush |= at_end.is_none();
            for (number, (height, beside)) in near() {
                let disc = Disc { cone: [Vec2::ZERO; 2], ..Disc::corner(polygons[end], number) };
                let contact = self.contact(end, disc, n, face(polygons[1 - end], n));
                if let Some(side) = at_end.filter(|&side| beside[side] > -2.0 * self.touch) {
                    let frames = self.frames_of(&contact);
                    let measure = contact.measure(frames).0;
                    let (way, normal) = (measure.velocity(frames).unit(), measure.normal.value());
                    let is_on =
                        beside[side] >= -overrun || normal.cross(way) * [1.0, -1.0][side] > 0.0;
                    tips.push((
                        Contact { is_corner: true, ..contact },
                        normal.dot(way),
                        is_on && way != Vec2::ZERO,
                    ));
                } else if beside[0] >= -overrun && beside[1] >= -overrun {
                    found.push(contact);
                } else if height == lowest && best < -self.touch {
                    deepest = Some(contact);
                }
            }
        }
        let most = tips.iter().map(|tip| tip.1).fold(f64::NEG_INFINITY, f64::max);
        let bears = |&(_, parting, is_on): &(Contact, f64, bool)| {
            is_on && parting > most - 1e-9 && !is_flush
        };
        found.extend(tips.into_iter().filter(bears).map(|tip| tip.0));
        found.extend(deepest.filter(|_| found.len() == from));
    }
}

/// How high a point is over a face, and how far within each of its ends.
fn over_face(face: Surface, point: Vec2) -> (f64, [f64; 2]) {
    let Surface::Plane { normal, offset, span: Some([from, to]) } = face else {
        return Default::default();
    };
    (normal.dot(point) - offset, [normal.cross(point) - from, to - normal.cross(point)])
}
