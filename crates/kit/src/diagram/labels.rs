//! Puts each label, in turn, at whichever of a few places around its subject hides least.

use carom_base::{Angle, Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color};

use crate::{Caption, Theme};

pub(super) const FONT: f64 = 15.0;
pub(super) const NUMBER_FONT: f64 = 14.0;
/// The places that are tried, best first: the room left, and the degrees from the side that is wanted.
const GAPS: [f64; 2] = [4.0, 20.0];
const TURNS: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
/// What it costs to cross a line, and to be one place further down the list, as an area that is hidden.
const CROSSING: f64 = 120.0;
const LESSER_PLACE: f64 = 4.0;
/// Only so many areas and lines are kept clear of, and so many labels placed with care. More would be a thicket anyway.
const MOST_OBSTACLES: usize = 400;
const MOST_PLACED: usize = 60;

#[derive(Default)]
pub(super) struct Labels {
    /// Each with its subject, the side that it wants and its colour.
    waiting: Vec<(Caption, Rect, Vec2, Color)>,
    /// A grid's, each in its place. They give way to all else.
    numbers: Vec<(Caption, Rect)>,
    areas: Vec<Rect>,
    lines: Vec<[Vec2; 2]>,
}

impl Labels {
    pub fn add(&mut self, label: Caption, beside: Rect, toward: Vec2, color: Color) {
        self.waiting.push((label, beside, toward, color));
    }

    pub fn add_number(&mut self, number: Caption, place: Rect) {
        self.numbers.push((number, place));
    }

    pub fn avoid(&mut self, area: Rect) {
        self.areas.extend((self.areas.len() < MOST_OBSTACLES).then_some(area));
    }

    pub fn avoid_line(&mut self, from: Vec2, to: Vec2) {
        self.lines.extend((self.lines.len() < MOST_OBSTACLES).then_some([from, to]));
    }

    /// It is followed in at most 32 straight pieces.
    pub fn avoid_polyline(&mut self, points: &[Vec2]) {
        let stride = points.len() / 32 + 1;
        for (from, to) in points.iter().zip(points.iter().skip(stride)).step_by(stride) {
            self.avoid_line(*from, *to);
        }
    }

    pub fn draw(mut self, canvas: &mut Canvas, screen: Rect, theme: &Theme) {
        for (n, (label, beside, toward, color)) in
            std::mem::take(&mut self.waiting).into_iter().enumerate()
        {
            let size = label.measure(canvas, FONT);
            let place = self.place(
                size,
                beside,
                toward,
                screen,
                if n < MOST_PLACED { usize::MAX } else { 1 },
            );
            self.areas.extend((n < MOST_PLACED).then_some(place.grown((3, 1))));
            let alpha = f64::from(color.to_rgba()[3]) / 255.0;
            canvas.rounded_rectangle(place.grown((2, 0)), 4.0).fill(theme.paper).alpha(0.7 * alpha);
            label.draw(canvas, place.min, Anchor::TopLeft, FONT, color);
        }
        let is_clear = |place: Rect| {
            !self.areas.iter().any(|area| area.overlaps(place))
                && !self.lines.iter().any(|&[from, to]| crosses(place, from, to))
        };
        for (number, place) in self.numbers.iter().filter(|it| is_clear(it.1)) {
            canvas.rectangle(place.grown((1, 0))).fill(theme.paper).alpha(0.8);
            number.draw(canvas, place.min, Anchor::TopLeft, NUMBER_FONT, theme.muted);
        }
    }

    fn place(&self, size: Vec2, beside: Rect, toward: Vec2, screen: Rect, tries: usize) -> Rect {
        let room = Rect::centered(
            screen.center(),
            (screen.size() - size - Vec2::splat(6.0)).max(Vec2::ZERO),
        );
        let mut best = (f64::INFINITY, Rect::centered(beside.center(), size));
        let places = GAPS.iter().flat_map(|gap| TURNS.iter().map(move |turn| (gap, turn)));
        for (n, (gap, turn)) in places.take(tries).enumerate() {
            // The centre is where the ray leaves the subject, grown by half the label.
            let (way, reach) = (
                toward.rotated(Angle::degrees(*turn)),
                (beside.size() + size) / 2.0 + Vec2::splat(*gap),
            );
            let far = (reach.x / way.x.abs()).min(reach.y / way.y.abs());
            let place = Rect::centered(room.nearest(beside.center() + way * far), size);
            let cost = self.cost(place) + overlap(place, beside) + n as f64 * LESSER_PLACE;
            if cost < best.0 {
                best = (cost, place);
            }
        }
        best.1
    }

    fn cost(&self, place: Rect) -> f64 {
        let crossed =
            self.lines.iter().filter(|&&[from, to]| crosses(place.grown((2, 2)), from, to));
        self.areas
            .iter()
            .chain(self.numbers.iter().map(|it| &it.1))
            .map(|area| overlap(place, *area))
            .sum::<f64>()
            + crossed.count() as f64 * CROSSING
    }
}

fn overlap(a: Rect, b: Rect) -> f64 {
    let size = (a.max.min(b.max) - a.min.max(b.min)).max(Vec2::ZERO);
    size.x * size.y
}

/// They meet unless x, y or the line's normal separates them.
fn crosses(area: Rect, from: Vec2, to: Vec2) -> bool {
    let (half, way, apart) =
        (area.size() / 2.0, (to - from) / 2.0, (from + to) / 2.0 - area.center());
    let reach = half + way.abs();
    apart.x.abs() < reach.x
        && apart.y.abs() < reach.y
        && way.cross(apart).abs() < half.x * way.y.abs() + half.y * way.x.abs()
}

#[test]
fn a_label_leaves_the_side_that_is_taken_and_stays_on_the_screen() {
    let (screen, size, up) =
        (Rect::new(0.0, 0.0, 200.0, 200.0), Vec2::new(40.0, 16.0), Vec2::new(0.0, -1.0));
    let (mut labels, body) = (Labels::default(), Rect::new(170.0, 90.0, 20.0, 20.0));
    assert!(labels.place(size, body, up, screen, usize::MAX).max.y < body.min.y);
    labels.avoid_line(Vec2::new(180.0, 90.0), Vec2::new(180.0, 0.0));
    let place = labels.place(size, body, up, screen, usize::MAX);
    assert!(place.max.x < 180.0 && !place.overlaps(body), "{place:?}");
}
