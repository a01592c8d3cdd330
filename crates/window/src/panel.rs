//! What the tools show over the game, in the desktop's units.

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, TextAlign};
use carom_game::Timeline;

use crate::tools::Tools;

const KEYS: [(&str, &str); 9] = [
    ("F8", "Pause, or play on"),
    ("F7", "A step back; hold to rewind"),
    ("F9", "A step forward; hold to go on"),
    ("F6", "Slow motion"),
    ("F5", "Start over"),
    ("F2", "Shapes, contacts and timings"),
    ("F3", "Save a picture"),
    ("F4", "Save the last 5 seconds as a GIF"),
    ("?  F1", "Show or hide these keys"),
];
const WIDGET_KEYS: [(&str, &str); 4] = [
    ("Tab", "Go to a slider or a button"),
    ("← →", "Move that slider"),
    ("Enter", "Press that button"),
    ("Esc", "Leave it"),
];
const DARK: Color = Color::rgba(15, 23, 42, 230);
const RED: Color = Color::rgba(127, 29, 29, 240);
const ACCENT: Color = Color::hex(0x38bdf8);
/// The height of the timeline's bar. It is at the top, since most of what is worth pausing happens on the floor.
const BAR: f64 = 40.0;

/// The milliseconds that a frame's parts have lately taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timings {
    pub update: f64,
    pub draw: f64,
}

pub(crate) fn is_shown(tools: &Tools) -> bool {
    let tells = tools.error.is_some() || tools.notice().is_some() || tools.speed() < 1.0;
    tools.paused || tools.overlay || tools.help || tells
}

/// Where the timeline's handle runs, in a window of this size.
fn track(size: Vec2) -> Rect {
    Rect::new(48.0, BAR / 2.0 - 2.0, (size.x - 150.0).max(1.0), 4.0)
}

pub(crate) fn is_on_timeline(at: Vec2) -> bool {
    at.y < BAR
}

/// The step that lies at this point along the timeline.
pub(crate) fn step_at(at: Vec2, size: Vec2, timeline: &Timeline) -> u64 {
    let (track, (first, last)) = (track(size), timeline.span().into_inner());
    let share = ((at.x - track.min.x) / track.size().x).clamp(0.0, 1.0);
    first + (share * (last - first) as f64).round() as u64
}

/// Rings the widget that has the focus, in two tones so as to show on any background.
pub(crate) fn draw_focus(canvas: &mut Canvas, area: Rect) {
    for (color, width) in [(DARK, 6.0), (ACCENT, 3.0)] {
        canvas.rounded_rectangle(area.grown((3, 3)), 10.0).stroke(color).line_width(width);
    }
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    tools: &Tools,
    timeline: &Timeline,
    timings: Timings,
    has_widgets: bool,
) {
    let (size, top) = (canvas.size(), if tools.paused { BAR + 14.0 } else { 14.0 });
    canvas.set_fill(Color::WHITE);
    canvas.set_font_size(14.0);
    if tools.overlay {
        let Timings { update, draw } = timings;
        let fps = timeline.present.frame(1.0).fps;
        let text = format!("update {update:.1} ms · draw {draw:.1} ms · {fps:.0} fps");
        tag(canvas, &text, Vec2::new(size.x - 18.0, top), Anchor::TopRight, DARK);
    }
    if tools.speed() < 1.0 {
        let text = format!("1/{:.0} speed", tools.speed().recip());
        tag(canvas, &text, Vec2::new(18.0, top), Anchor::TopLeft, DARK);
    }
    if tools.paused {
        draw_timeline(canvas, timeline);
    }
    let mut foot = Vec2::new(size.x / 2.0, size.y - 18.0);
    let error = tools.error.as_ref().map(|error| (error.to_string(), RED));
    for (text, color) in error.into_iter().chain(tools.notice().map(|text| (text.into(), DARK))) {
        foot.y -= tag(canvas, &text, foot, Anchor::Bottom, color) + 20.0;
    }
    if tools.help {
        draw_keys(canvas, &[&KEYS[..], if has_widgets { &WIDGET_KEYS } else { &[] }].concat());
    }
}

/// Draws text on a plate, and gives its height.
fn tag(canvas: &mut Canvas, text: &str, at: Vec2, anchor: Anchor, color: Color) -> f64 {
    let loose = canvas.text(text, at).measure().size().x + 1.0;
    let width = loose.min(canvas.size().x - 40.0).max(1.0);
    let area = canvas.text(text, at).anchor(anchor).width(width).measure();
    canvas.rounded_rectangle(area.grown((10, 6)), 6.0).fill(color);
    canvas.text(text, at).anchor(anchor).width(width).align(TextAlign::Left);
    area.size().y
}

fn draw_timeline(canvas: &mut Canvas, timeline: &Timeline) {
    let (size, game) = (canvas.size(), timeline.shown());
    let (track, (first, last)) = (track(size), timeline.span().into_inner());
    let share = game.steps().saturating_sub(first) as f64 / (last - first).max(1) as f64;
    let (run, y) = (share * track.size().x, track.center().y);
    canvas.rectangle((0.0, 0.0, size.x, BAR)).fill(DARK);
    for x in [16.0, 24.0] {
        canvas.rectangle((x, y - 7.0, 4.0, 14.0));
    }
    canvas.rectangle(track).alpha(0.3);
    canvas.rectangle((track.min.x, track.min.y, run, track.size().y)).fill(ACCENT);
    canvas.circle((track.min.x + run, y), 7.0);
    let seconds = game.steps() as f64 / game.settings().rate;
    canvas.text(format_args!("{seconds:.2} s"), (size.x - 16.0, y)).anchor(Anchor::Right);
}

fn draw_keys(canvas: &mut Canvas, keys: &[(&str, &str)]) {
    let (room, plate) = (canvas.size(), Vec2::new(330.0, 28.0 + 24.0 * keys.len() as f64));
    canvas.translate(room / 2.0);
    canvas.scale(Vec2::splat((room.x / plate.x).min(room.y / plate.y).min(1.0)));
    canvas.translate(plate / -2.0);
    canvas.rounded_rectangle(Rect { min: Vec2::ZERO, max: plate }, 10.0).fill(DARK);
    for (row, (key, effect)) in (0..).zip(keys) {
        let y = 26 + 24 * row;
        canvas.text(key, (62, y)).anchor(Anchor::Right).fill(ACCENT);
        canvas.text(effect, (78, y)).anchor(Anchor::Left);
    }
}
