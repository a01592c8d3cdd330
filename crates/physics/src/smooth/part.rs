//! The convex or nearly straight pieces that a body's outline is made of, about its pivot and before it is turned.

use std::sync::Arc;

use carom_base::{Angle, Rect, Vec2};

use super::frame::Frame;
use crate::Shape;
use crate::track::{Cubic, Form};

#[derive(Clone, Debug)]
pub(super) enum Piece {
    /// A circle, or with no radius the end of a track.
    Disc {
        center: Vec2,
        radius: f64,
    },
    /// A convex polygon, clockwise, or with two corners a segment.
    Polygon(Arc<[Vec2]>),
    /// At most a half circle about the pivot, clockwise from one direction to the other.
    Arc {
        radius: f64,
        ends: [Vec2; 2],
    },
    Cubic(Cubic),
    /// All that lies behind the line of the points p for which normal · p = offset.
    Wall {
        normal: Vec2,
        offset: f64,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub body: u32,
    pub piece: Piece,
    /// The box around everywhere it goes before it is next looked at.
    pub bounds: Rect,
    /// If it belongs to a curve that crosses itself, its place along that, and after how many that closes.
    pub in_loop: Option<[u32; 2]>,
}

impl Piece {
    /// In a pair, the piece of lower rank comes first.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Disc { .. } => 0,
            Self::Polygon(_) => 1,
            _ => 2,
        }
    }

    pub fn of(shape: &Shape, pivot: Vec2) -> Vec<Self> {
        let point = |center| Self::Disc { center, radius: 0.0 };
        let Shape::Track(track) = shape else {
            return match (shape, shape.convex_corners()) {
                (&Shape::Circle(radius), _) => vec![Self::Disc { center: Vec2::ZERO, radius }],
                (_, Some(corners)) => {
                    vec![Self::Polygon(corners.iter().map(|&at| at - pivot).collect())]
                }
                _ => shape.edges(Angle::ZERO).map(|ends| Self::Polygon(ends.into())).collect(),
            };
        };
        let mut pieces: Vec<Self> = match track.form() {
            Ok(&Form::Arc { radius, from, sweep }) => {
                let count = (sweep.to_degrees() / 180.0).ceil();
                let toward = |n: u32| Vec2::polar(1.0, from + sweep * (f64::from(n) / count));
                (0..count as u32)
                    .map(|n| Self::Arc { radius, ends: [toward(n), toward(n + 1)] })
                    .collect()
            }
            Ok(Form::Spline(pieces)) => pieces.iter().copied().map(Self::Cubic).collect(),
            Err(_) => Vec::new(),
        };
        if let [first, .., last] = *track.outline()
            && (last - first).length() > 1e-9 * shape.half_size().length()
        {
            pieces.extend([first, last].map(point));
        }
        pieces
    }

    /// The upright box around it, as a frame starts.
    pub fn bounds(&self, frame: &Frame) -> Rect {
        let around = |points: &[Vec2], radius: f64| {
            let boxes =
                points.iter().map(|&point| frame.locate(point)).map(|at| Rect { min: at, max: at });
            boxes.reduce(Rect::union).unwrap_or_default().grown(Vec2::splat(radius))
        };
        match self {
            Self::Disc { center, radius } => around(&[*center], *radius),
            Self::Polygon(corners) => around(corners, 0.0),
            Self::Arc { radius, .. } => around(&[Vec2::ZERO], *radius),
            Self::Cubic(cubic) => around(&cubic.controls(), 0.0),
            Self::Wall { .. } => Rect::default(),
        }
    }
}

/// Whether the chords of any two cubic pieces cross.
pub(super) fn crosses_itself(pieces: &[Piece]) -> bool {
    let chord = |piece: &Piece| match piece {
        Piece::Cubic(cubic) => Some([cubic.point(0.0), cubic.point(1.0)]),
        _ => None,
    };
    let chords: Vec<[Vec2; 2]> = pieces.iter().filter_map(chord).collect();
    let parts = |[a, b]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| (b - a).cross(end - a) > 0.0);
        first != second
    };
    let closes =
        |p: [Vec2; 2], q: [Vec2; 2]| (p[0] - q[1]).length() < 1e-9 * (p[1] - p[0]).length();
    chords.iter().enumerate().any(|(n, &p)| {
        chords.iter().skip(n + 2).any(|&q| parts(p, q) && parts(q, p) && !closes(p, q))
    })
}
