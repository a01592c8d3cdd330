use carom_base::{Result, malformed, within};
use kurbo::PathEl;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::{Path, points};

/// The largest number in path data.
const LARGEST: f64 = 1e9;

impl Path {
    /// Reads SVG path data, such as `"M 10 0 L -10 10 V -10 Z"`.
    pub fn from_svg(data: &str) -> Result<Self> {
        let wrong = |cause| malformed(format!("it isn't SVG path data: {cause}"));
        let check = |number: &f64| within("a number in the path", *number, -LARGEST..=LARGEST);
        // An arc's count of curves grows with its size, so that is checked before they are made.
        for segment in PathParser::from(data) {
            if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment.map_err(wrong)? {
                [rx, ry, x, y].iter().try_for_each(check)?;
            }
        }
        let mut path = Self::new();
        for segment in SimplifyingPathParser::from(data) {
            let element = element(segment.map_err(wrong)?);
            points(element).try_for_each(|at| [at.x, at.y].iter().try_for_each(check))?;
            path.builder().add(element);
        }
        Ok(path)
    }
}

fn element(segment: SimplePathSegment) -> PathEl {
    match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => {
            PathEl::QuadTo((x1, y1).into(), (x, y).into())
        }
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    }
}
