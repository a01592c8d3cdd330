//! What a blend mode, a shadow or a clip adds to a frame, and what a second core takes from one.

use carom::{Angle, Blend, Canvas, Color};
use carom_raster::Raster;

use crate::marks::{self, circles};
use crate::race::{print_rows, race};

type Effect = (&'static str, fn(&mut Canvas));

const EFFECTS: [Effect; 5] = [
    ("plain", |_| {}),
    ("lighter", |canvas| canvas.set_blend(Blend::Lighter)),
    ("multiply", |canvas| canvas.set_blend(Blend::Multiply)),
    ("shadow", |canvas| {
        canvas.set_shadow_color(Color::WHITE);
        canvas.set_shadow_blur(6.0);
    }),
    ("clip", |canvas| {
        canvas.begin_path();
        canvas.arc((640, 360), 700.0, Angle::ZERO, Angle::TURN);
        canvas.clip();
    }),
];

pub fn costs() {
    let (many, ball) = (marks::scattered(10_000), marks::ball());
    let (few, others) = many.split_at(350);
    under_each_effect("effects, on 1 circle among 350", 300, |canvas, effect| {
        circles(canvas, few, 20.0);
        effect(canvas);
        circles(canvas, &others[..1], 3.0);
    });
    under_each_effect("effects, on every other of 700", 60, |canvas, effect| {
        for pair in many[..700].chunks(2) {
            circles(canvas, &pair[..1], 20.0);
            canvas.save();
            effect(canvas);
            circles(canvas, &pair[1..], 3.0);
            canvas.restore();
        }
    });
    under_each_effect("effects, on 10,000 circles", 20, |canvas, effect| {
        effect(canvas);
        circles(canvas, &many, 8.0);
    });
    under_each_effect("effects, on 10,000 images", 10, |canvas, effect| {
        effect(canvas);
        marks::images(canvas, &many, &ball);
    });
}

fn under_each_effect(workload: &str, calls: usize, draw: impl Fn(&mut Canvas, fn(&mut Canvas))) {
    let mut runners = EFFECTS.map(|(_, effect)| {
        let (mut raster, draw) = (Raster::default(), &draw);
        move || marks::paint(&mut raster, |canvas| draw(canvas, effect))
    });
    let times = race(calls, runners.each_mut().map(|runner| runner as &mut dyn FnMut()));
    print_rows(workload, times, EFFECTS.map(|(name, _)| (name, String::new())));
}

/// A window's frame, on every core and on one.
pub fn cores() {
    let all = marks::scattered(2000);
    let compare = |workload: &str, draw: &dyn Fn(&mut Canvas)| {
        let (mut shared, mut alone) = (Raster::default().on_every_core(), Raster::default());
        let times = race(
            60,
            [&mut || marks::paint(&mut shared, draw), &mut || marks::paint(&mut alone, draw)],
        );
        let same = shared.picture().rows().eq(alone.picture().rows());
        let result = if same { "the same pixels" } else { "other pixels" };
        print_rows(workload, times, [("every core", String::new()), ("one core", result.into())]);
    };
    compare("paths", &|canvas| marks::leaves(canvas, &all));
    compare("paths, text", &|canvas| marks::labels(canvas, &all[..300]));
}
