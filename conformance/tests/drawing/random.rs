//! Seeded random drawings, as Chromium's canvas and as our back ends draw them.
//!
//! They keep clear of where Chromium departs from the standard. It puts caps on a lone point that is
//! closed, starts a rectangle of negative size at another corner, leaves a hole in a rounded one that
//! is narrower than the pen, and measures curves so roughly that dashes drift along them. It skips a
//! path with no area, doesn't blur a gradient's alpha in its shadow, clears the box around a shadow,
//! and smooths pixels from outside a source rectangle into it.

use std::env;

use carom_base::{Angle, Random};
use carom_canvas::Blend;
use serde_json::{Value, json};

use crate::browser;
use crate::compare::{TOLERANCE, assert_none, mismatch};

const SIDE: u32 = 128;

struct Maker {
    random: Random,
    calls: Vec<Value>,
}

impl Maker {
    fn number(&mut self, low: f64, high: f64) -> f64 {
        (self.random.range(low..high) * 64.0).round() / 64.0
    }

    fn numbers(&mut self, count: usize, low: f64, high: f64) -> Vec<f64> {
        (0..count).map(|_| self.number(low, high)).collect()
    }

    fn points(&mut self, count: usize) -> Vec<f64> {
        self.numbers(2 * count, -8.0, f64::from(SIDE) + 8.0)
    }

    fn area(&mut self) -> Vec<f64> {
        [self.numbers(2, -8.0, 80.0), self.numbers(2, 14.0, 80.0)].concat()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.bits() as usize % choices.len()]
    }

    fn call(&mut self, name: &str, arguments: impl IntoIterator<Item = impl Into<Value>>) {
        self.calls
            .push([name.into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect());
    }

    fn act(&mut self, name: &str) {
        self.calls.push(json!([name]));
    }

    fn set(&mut self, name: &str, low: f64, high: f64) {
        let value = self.number(low, high);
        self.call(name, [value]);
    }

    fn choose(&mut self, name: &str, words: &[&str]) {
        let word = self.pick(words);
        self.call(name, [word]);
    }

    fn color(&mut self) -> String {
        let [red, green, blue, alpha, ..] = self.random.bits().to_le_bytes();
        format!("#{red:02x}{green:02x}{blue:02x}{:02x}", alpha.saturating_mul(2))
    }

    fn image(&mut self) -> Value {
        let rgba: Vec<_> = (0..4 * 4 * 5).map(|_| self.random.bits() as u8 | 0x40).collect();
        // Each colour is a block, so that a nearest pixel which is a near thing can't matter much.
        let pixel = |n: usize| &rgba[4 * (n / 20 / 4 * 5 + n % 20 / 4)..][..4];
        json!({ "width": 20, "height": 16, "rgba": (0..320).flat_map(pixel).collect::<Vec<_>>() })
    }

    fn paint(&mut self) -> Value {
        let (kind, args) = match self.pick(&[0, 0, 0, 1, 2, 3, 4]) {
            0 => return self.color().into(),
            1 => ("linear", self.points(2)),
            2 => {
                let circles =
                    [0, 1].map(|_| [self.numbers(2, 40.0, 88.0), self.numbers(1, 0.0, 70.0)]);
                ("radial", circles.concat().concat())
            }
            3 => ("conic", [self.numbers(1, -7.0, 7.0), self.points(1)].concat()),
            _ => {
                let repeat = self.pick(&["repeat", "repeat", "repeat-x", "repeat-y", "no-repeat"]);
                return json!({ "kind": "pattern", "image": self.image(), "repeat": repeat });
            }
        };
        let count = self.pick(&[1, 2, 3, 4]);
        let stops: Vec<_> =
            (0..count).map(|_| json!([self.number(0.0, 1.0), self.color()])).collect();
        json!({ "kind": kind, "args": args, "stops": stops })
    }

    fn path(&mut self, curved: bool) {
        self.act("beginPath");
        let start = self.points(1);
        self.call("moveTo", start);
        for _ in 0..2 {
            let corner = self.points(1);
            self.call("lineTo", corner);
        }
        let mut open = true;
        for _ in 0..self.pick(&[0, 1, 2, 3]) {
            let (at, angles) = (self.points(1), self.numbers(2, -7.0, 7.0));
            let (radii, way) = (self.numbers(4, 12.0, 50.0), self.pick(&[0.0, 1.0]));
            let (name, arguments) = match self.pick(if curved {
                &[0, 0, 1, 2, 3, 4, 5, 6, 7, 8]
            } else {
                &[0, 0, 0, 6, 8]
            }) {
                0 => ("lineTo", at),
                1 => ("quadraticCurveTo", self.points(2)),
                2 => ("bezierCurveTo", self.points(3)),
                3 => ("arc", [&at, &radii[..1], &angles, &[way]].concat()),
                4 => ("ellipse", [&at, &radii[..3], &angles, &[way]].concat()),
                5 => ("arcTo", [&self.points(2), &radii[..1]].concat()),
                6 => ("rect", self.area()),
                7 => {
                    let (area, radii) = (self.area(), &radii[..self.pick(&[1, 2, 3, 4])]);
                    self.call("roundRect", area.into_iter().map(Value::from).chain([radii.into()]));
                    open = false;
                    continue;
                }
                _ if open => ("closePath", Vec::new()),
                _ => continue,
            };
            open = !matches!(name, "rect" | "closePath");
            self.call(name, arguments);
        }
    }

    fn styles(&mut self, dashed: bool) {
        let shadowed = self.random.chance(0.25);
        for name in ["fillStyle", "strokeStyle"] {
            let paint = if shadowed { self.color().into() } else { self.paint() };
            self.call(name, [paint]);
        }
        self.set("lineWidth", 2.0, 12.0);
        self.set("miterLimit", 1.0, 6.0);
        self.choose("lineCap", &["butt", "round", "square"]);
        self.choose("lineJoin", &["miter", "round", "bevel"]);
        if dashed {
            let count = self.pick(&[1, 2, 3]);
            let dashes = self.numbers(count, 4.0, 30.0);
            self.call("setLineDash", [dashes]);
            self.set("lineDashOffset", -40.0, 40.0);
        }
        if self.random.chance(0.3) {
            self.set("globalAlpha", 0.3, 1.0);
        }
        if self.random.chance(0.25) {
            let blends = Blend::all().filter(|blend| !shadowed || *blend != Blend::Clear);
            let blend = self.pick(&blends.collect::<Vec<_>>());
            self.call("globalCompositeOperation", [blend.to_string()]);
        }
        if shadowed {
            let color = self.color();
            self.call("shadowColor", [color]);
            self.set("shadowBlur", -6.0, 24.0);
            self.set("shadowOffsetX", -20.0, 20.0);
            self.set("shadowOffsetY", -20.0, 20.0);
        }
    }

    fn mark(&mut self) {
        self.act("save");
        if self.random.chance(0.4) {
            self.call("translate", [SIDE / 2; 2]);
            self.set("rotate", -3.0, 3.0);
            let scales = self.numbers(2, 0.7, 1.6);
            self.call("scale", scales);
            self.call("translate", [-f64::from(SIDE / 2); 2]);
        }
        while self.random.chance(0.2) {
            self.path(true);
            self.choose("clip", &["nonzero", "evenodd"]);
        }
        let dashed = self.random.chance(0.25);
        self.styles(dashed);
        self.path(!dashed);
        let area = self.area().into_iter().map(Value::from);
        match self.pick(&[
            "fill",
            "fill",
            "stroke",
            "stroke",
            "stroke",
            "Rect",
            "Rect",
            "drawImage",
        ]) {
            "fill" => self.choose("fill", &["nonzero", "evenodd"]),
            "stroke" => self.act("stroke"),
            "Rect" => {
                let name = self.pick(&["fillRect", "fillRect", "strokeRect", "clearRect"]);
                self.call(name, area);
            }
            _ => {
                let smooth = self.random.chance(0.5);
                self.call("imageSmoothingEnabled", [smooth]);
                let (image, source) =
                    (self.image(), if smooth { [0, 0, 20, 16] } else { [4, 4, 12, 8] });
                self.call(
                    "drawImage",
                    [image].into_iter().chain(source.map(Value::from)).chain(area),
                );
            }
        }
        self.act("restore");
    }
}

/// So many seeds, or as many as `CAROM_SEEDS` says.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..env::var("CAROM_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub fn drawing(seed: u64) -> Value {
    let mut maker = Maker { random: Random::new(seed), calls: Vec::new() };
    (0..4).for_each(|_| maker.mark());
    json!({ "width": SIDE, "height": SIDE, "calls": maker.calls })
}

#[test]
fn random_drawings_match_chromium() {
    let cases: Vec<_> = seeds(120).map(drawing).collect();
    let svg = |case| browser::showing(conformance::svg(case).unwrap(), [SIDE; 2]);
    let expected = browser::draw(&cases);
    let svgs = browser::draw(&cases.iter().map(svg).collect::<Vec<_>>());
    assert_none((0..cases.len()).flat_map(|seed| {
        let raster = conformance::raster(&cases[seed]).unwrap();
        let raster = mismatch(&format!("raster-{seed}"), &raster, &expected[seed], TOLERANCE);
        raster.into_iter().chain(mismatch(
            &format!("svg-{seed}"),
            &svgs[seed],
            &expected[seed],
            TOLERANCE,
        ))
    }));
}

/// Lines that are long and thin enough for the raster back end's fast path: smooth, with a sharp turn now and then.
fn thin_polylines(seed: u64) -> Value {
    let mut maker = Maker { random: Random::new(seed), calls: Vec::new() };
    for _ in 0..6 {
        let (color, mut at) = (maker.color(), maker.points(1));
        maker.call("strokeStyle", [color]);
        maker.set("lineWidth", 1.5, 8.0);
        maker.act("beginPath");
        let (mut heading, bend) = (maker.number(0.0, 7.0), maker.number(-0.3, 0.3));
        for _ in 0..50 {
            maker.call("lineTo", at.clone());
            heading += if maker.random.chance(0.1) { maker.number(-3.0, 3.0) } else { bend };
            let (sin, cos) = Angle::radians(heading).sin_cos();
            at = vec![at[0] + 6.0 * cos, at[1] + 6.0 * sin];
        }
        maker.act("stroke");
    }
    json!({ "width": SIDE, "height": SIDE, "calls": maker.calls })
}

#[test]
fn thin_polylines_match_chromium() {
    let cases: Vec<_> = seeds(40).map(thin_polylines).collect();
    let expected = browser::draw(&cases);
    assert_none(cases.iter().zip(&expected).enumerate().filter_map(|(seed, (case, expected))| {
        mismatch(&format!("lines-{seed}"), &conformance::raster(case).unwrap(), expected, TOLERANCE)
    }));
}
