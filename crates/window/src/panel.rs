//! What the tools show over the game, in the desktop's units.

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, TextAlign};
use carom_game::Timeline;
use carom_runtime::{TOOL_KEYS, Tools};

const WIDGET_KEYS: [[&str; 2]; 4] = [
    ["Tab", "Go to a slider or a button"],
    ["← →", "Move that slider"],
    ["Enter", "Press that button"],
    ["Esc", "Leave it"],
];
const DARK: Color = Color::rgba(15, 23, 42, 230);
const RED: Color = Color::rgba(127, 29, 29, 240);
const ACCENT: Color = Color::hex(0x38bdf8);
/// The height of the timeline's bar.
const BAR: f64 = 40.0;

/// The milliseconds that a frame's parts have lately taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timings {
    pub update: f64,
    pub draw: f64,
}

/// All that there is to show.
pub(crate) struct Panel<'a> {
    pub tools: &'a Tools,
    pub timeline: &'a Timeline,
    /// Where the timeline goes.
    pub bar: Rect,
    pub timings: Timings,
    pub error: Option<String>,
    pub notice: Option<&'a str>,
    pub has_widgets: bool,
}

/// The highest place for the timeline that covers none of these widgets, since most of what is worth
/// pausing happens on the floor. Failing the top, it prefers the foot to the middle.
pub(crate) fn bar(room: Vec2, widgets: &[Rect]) -> Rect {
    let tops = [0.0, room.y - BAR].into_iter().chain(widgets.iter().map(|area| area.max.y + 1.0));
    let mut bars = tops.map(|top| Rect::new(0.0, top, room.x, BAR));
    let is_free = |bar: &Rect| bar.max.y <= room.y && !widgets.iter().any(|it| it.overlaps(*bar));
    bars.find(is_free).unwrap_or(Rect::new(0.0, 0.0, room.x, BAR))
}

/// Where the timeline's handle runs.
fn track(bar: Rect) -> Rect {
    Rect::new(48.0, bar.center().y - 2.0, (bar.size().x - 150.0).max(1.0), 4.0)
}

/// The step that lies at this point along the timeline.
pub(crate) fn step_at(at: Vec2, bar: Rect, timeline: &Timeline) -> u64 {
    let (track, (first, last)) = (track(bar), timeline.span().into_inner());
    let share = ((at.x - track.min.x) / track.size().x).clamp(0.0, 1.0);
    first + (share * (last - first) as f64).round() as u64
}

/// Rings the widget that has the focus, in two tones so as to show on any background.
pub(crate) fn draw_focus(canvas: &mut Canvas, area: Rect) {
    for (color, width) in [(DARK, 6.0), (ACCENT, 3.0)] {
        canvas.rounded_rectangle(area.grown((3, 3)), 10.0).stroke(color).line_width(width);
    }
}

impl Panel<'_> {
    pub fn is_shown(&self) -> bool {
        let Tools { paused, overlay, help, .. } = *self.tools;
        let tells = self.error.is_some() || self.notice.is_some() || self.tools.speed() < 1.0;
        paused || overlay || help || tells
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (&Self { tools, timeline, bar, .. }, size) = (self, canvas.size());
        let free = |edge: f64| if tools.paused && edge < 1.0 { BAR + 14.0 } else { 14.0 };
        canvas.set_fill(Color::WHITE);
        canvas.set_font_size(14.0);
        let (Timings { update, draw }, fps) = (self.timings, timeline.present.frame(1.0).fps);
        let speed = (tools.speed() < 1.0).then(|| format!("1/{:.0} speed", tools.speed().recip()));
        let timings = tools
            .overlay
            .then(|| format!("update {update:.1} ms · draw {draw:.1} ms · {fps:.0} fps"));
        let text = Vec::from_iter(speed.into_iter().chain(timings)).join(" · ");
        if !text.is_empty() {
            tag(canvas, &text, Vec2::new(size.x - 18.0, free(bar.min.y)), Anchor::TopRight, DARK);
        }
        if tools.paused {
            draw_timeline(canvas, bar, timeline);
        }
        let mut foot = Vec2::new(size.x / 2.0, size.y - 4.0 - free(size.y - bar.max.y));
        for (text, color) in [(self.error.as_deref(), RED), (self.notice, DARK)] {
            foot.y -=
                text.map_or(0.0, |text| tag(canvas, text, foot, Anchor::Bottom, color) + 20.0);
        }
        if tools.help {
            let more: &[_] = if self.has_widgets { &WIDGET_KEYS } else { &[] };
            draw_keys(canvas, &[&TOOL_KEYS, more].concat());
        }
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

fn draw_timeline(canvas: &mut Canvas, bar: Rect, timeline: &Timeline) {
    let (size, game) = (canvas.size(), timeline.shown());
    let (track, (first, last)) = (track(bar), timeline.span().into_inner());
    let share = game.steps().saturating_sub(first) as f64 / (last - first).max(1) as f64;
    let (run, y) = (share * track.size().x, track.center().y);
    canvas.rectangle(bar).fill(DARK);
    for x in [16.0, 24.0] {
        canvas.rectangle((x, y - 7.0, 4.0, 14.0));
    }
    canvas.rectangle(track).alpha(0.3);
    canvas.rectangle((track.min.x, track.min.y, run, track.size().y)).fill(ACCENT);
    canvas.circle((track.min.x + run, y), 7.0);
    let seconds = game.steps() as f64 / game.settings().rate;
    canvas.text(format_args!("{seconds:.2} s"), (size.x - 16.0, y)).anchor(Anchor::Right);
}

fn draw_keys(canvas: &mut Canvas, keys: &[[&str; 2]]) {
    let (room, plate) = (canvas.size(), Vec2::new(330.0, 28.0 + 24.0 * keys.len() as f64));
    canvas.translate(room / 2.0);
    canvas.scale(Vec2::splat((room.x / plate.x).min(room.y / plate.y).min(1.0)));
    canvas.translate(plate / -2.0);
    canvas.rounded_rectangle(Rect { min: Vec2::ZERO, max: plate }, 10.0).fill(DARK);
    for (row, [key, effect]) in (0..).zip(keys) {
        let y = 26 + 24 * row;
        canvas.text(key, (62, y)).anchor(Anchor::Right).fill(ACCENT);
        canvas.text(effect, (78, y)).anchor(Anchor::Left);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timeline_covers_no_widget() {
        let [top, foot] = [16.0, 420.0].map(|y| Rect::new(16.0, y, 200.0, 48.0));
        let tops = [&[][..], &[foot], &[top], &[top, foot]]
            .map(|widgets| bar(Vec2::new(640.0, 480.0), widgets).min.y);
        assert_eq!(tops, [0.0, 0.0, 440.0, 65.0]);
    }
}
