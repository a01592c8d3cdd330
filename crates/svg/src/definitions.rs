use std::collections::HashMap;

use carom_base::Result;
use carom_canvas::list::{Brush, GradientKind, Ramp, Shadow, Tiling};
use carom_canvas::{FillRule, Image};
use kurbo::{Affine, PathEl, Rect};

use crate::syntax::{area, color, data, matrix, number, png_address, unless};

/// What the document's marks refer to, each written once. Defining gives a reference such as `#d3`.
#[derive(Default)]
pub(crate) struct Definitions {
    pub text: String,
    /// By tag and all that follows the id.
    ids: HashMap<(&'static str, String), usize>,
    /// By the address of the image's pixels and the part's sides. The image holds its address.
    images: HashMap<(usize, [u32; 4]), (Image, String)>,
}

impl Definitions {
    fn define(&mut self, tag: &'static str, attributes: &str, content: &str) -> String {
        let next = self.ids.len();
        let id =
            self.ids.entry((tag, format!("{attributes}>{content}"))).or_insert_with_key(|key| {
                self.text += &format!("<{tag} id=\"d{next}\"{}</{tag}>\n", key.1);
                next
            });
        format!("#d{id}")
    }

    /// A clip to the path within an earlier clip.
    pub fn clip(&mut self, path: &[PathEl], rule: FillRule, within: Option<&String>) -> String {
        let within = within.map(|outer| format!(r#" clip-path="url({outer})""#));
        let path = format!(r#"<path d="{}"{}/>"#, data(path), rule_of("clip-rule", rule));
        self.define("clipPath", &within.unwrap_or_default(), &path)
    }

    /// These whole pixels of the image, where they lie in it.
    pub fn image(&mut self, image: &Image, part: Rect) -> Result<String> {
        let sides = [part.x0, part.y0, part.x1, part.y1].map(|side| side as u32);
        let key = (image.rgba().as_ptr().addr(), sides);
        if let Some((_, id)) = self.images.get(&key) {
            return Ok(id.clone());
        }
        let attributes = format!(r#"{} xlink:href="{}""#, area(part), png_address(image, part)?);
        let id = self.define("image", &attributes, "");
        self.images.insert(key, (image.clone(), id.clone()));
        Ok(id)
    }

    /// Lets go of an image that won't be drawn again.
    pub fn forget(&mut self, image: &Image) {
        self.images.retain(|(address, _), _| *address != image.rgba().as_ptr().addr());
    }

    /// A gradient that SVG [has](has_brush).
    pub fn gradient(&mut self, ramp: &Ramp, place: Affine) -> String {
        let (kind, own) = ramp.kind.standard();
        let (tag, kind, reversed) = match kind {
            GradientKind::Linear(from, to) => {
                let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(number);
                ("linearGradient", format!(r#" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#), false)
            }
            GradientKind::Radial(from, to) => {
                let (inner, outer) = if from.1 < to.1 { (from, to) } else { (to, from) };
                let [[fx, fy, fr], [cx, cy, r]] =
                    [inner, outer].map(|(center, radius)| [center.x, center.y, radius].map(number));
                let circles =
                    format!(r#" fx="{fx}" fy="{fy}" fr="{fr}" cx="{cx}" cy="{cy}" r="{r}""#);
                ("radialGradient", circles, from.1 > to.1)
            }
            GradientKind::Conic(..) => unreachable!("SVG has no conic gradient"),
        };
        let stop = |&(offset, stop): &(f64, _)| {
            let offset = number(if reversed { 1.0 - offset } else { offset });
            let stop = color(["stop-color", "stop-opacity"], stop, 1.0);
            format!(r#"<stop offset="{offset}"{stop}/>"#)
        };
        let mut stops: Vec<_> = ramp.stops.iter().map(stop).collect();
        if reversed {
            stops.reverse();
        }
        let place = matrix("gradientTransform", place * own);
        let attributes = format!(r#" gradientUnits="userSpaceOnUse"{kind}{place}"#);
        self.define(tag, &attributes, &stops.concat())
    }

    /// A pattern that repeats both ways.
    pub fn pattern(&mut self, tiling: &Tiling, smooth: bool, place: Affine) -> Result<String> {
        let whole = Rect::new(0.0, 0.0, tiling.image.size().x, tiling.image.size().y);
        let place = matrix("patternTransform", place * tiling.transform);
        let attributes = format!(r#" patternUnits="userSpaceOnUse"{}{place}"#, area(whole));
        let image = self.image(&tiling.image, whole)?;
        let content = format!(r#"<use xlink:href="{image}"{}/>"#, sampling(smooth));
        Ok(self.define("pattern", &attributes, &content))
    }

    /// A filter that turns a mark into its shadow, wherever that can reach the view.
    pub fn shadow(&mut self, shadow: Shadow, view: Rect) -> String {
        let deviation = number(shadow.blur / 2.0);
        let region = area(view.inflate(2.0 * shadow.blur, 2.0 * shadow.blur).expand());
        let attributes =
            format!(r#" filterUnits="userSpaceOnUse"{region} color-interpolation-filters="sRGB""#);
        let flood = color(["flood-color", "flood-opacity"], shadow.color, 1.0);
        let content = format!(
            r#"<feGaussianBlur in="SourceAlpha" stdDeviation="{deviation}" result="blur"/><feFlood{flood}/><feComposite operator="in" in2="blur"/>"#
        );
        self.define("filter", &attributes, &content)
    }
}

/// Whether SVG can paint so. It lacks conic gradients, radial ones that form a cone, and patterns that end.
pub(crate) fn has_brush(brush: &Brush) -> bool {
    match brush {
        Brush::Color(_) => true,
        Brush::Pattern(tiling) => tiling.repeats == [true; 2],
        Brush::Gradient(ramp) => match ramp.kind {
            GradientKind::Linear(..) => true,
            GradientKind::Radial(from, to) => (to.0 - from.0).length() < (to.1 - from.1).abs(),
            GradientKind::Conic(..) => false,
        },
    }
}

pub(crate) fn rule_of(name: &str, rule: FillRule) -> impl std::fmt::Display {
    unless(name, if rule == FillRule::EvenOdd { "evenodd" } else { "" }, "")
}

/// Older viewers know only the attribute, and browsers heed only the style.
pub(crate) fn sampling(smooth: bool) -> &'static str {
    if smooth {
        ""
    } else {
        r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
    }
}
