//! `[[slider]]`.

use carom::{Canvas, Rect, Step, Vec2};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Flag, Number, Words};
use crate::place::{Area, AreaParser};
use crate::quantity::Manner;
use crate::state::State;
use crate::table::Table;
use crate::target::Target;

const ANY: Number = Number::within(1e60);
/// A body that pushes others follows the knob this many seconds behind, so that the knob's jumps don't strike them.
const LAG: f64 = 0.08;
/// Its least and greatest speed, in ranges a second.
const SPEEDS: (f64, f64) = (0.02, 2.0);

#[derive(Clone, Debug)]
pub(crate) struct Slider {
    widget: carom::Slider,
    pub target: Target,
    /// Whether a change starts the scene over.
    pub restarts: bool,
    /// Its least and greatest values.
    pub ends: [f64; 2],
    pub area: Area,
    /// The value that the player last gave it.
    pub chosen: Option<f64>,
    /// While a body is on its way to that, how far it has got.
    gliding: Option<f64>,
    /// The value that it started at.
    first: f64,
}

impl Slider {
    /// The slider at this place among the file's, on a canvas of this size.
    pub fn read(mut table: Table, index: usize, state: &State, size: Vec2) -> Result<Self> {
        let name = table.needed("value", Words);
        let (min, max) = (table.get("min", ANY)?, table.get("max", ANY)?);
        let step = table.get("step", Number(1e-60..=1e60))?.unwrap_or_default();
        let label = table.get("label", Words)?;
        let unit = if SMOOTH { table.get("unit", Words)? } else { None };
        let restarts = SMOOTH && table.get("restart", Flag)?.unwrap_or_default();
        table
            .node
            .scope
            .needs_smooth
            .update(|needs| needs || table.node.has("restart") || unit.is_some());
        let usual =
            Area::usual(Rect::new(16.0, 16.0 + 56.0 * index as f64, 200.0, 48.0), Vec2::ZERO);
        let area = table.get("area", AreaParser)?.unwrap_or(usual);
        table.finish()?;

        let target = Target::find(&name?, &table.key("value"), state, 0)?;
        table
            .node
            .scope
            .needs_smooth
            .update(|needs| needs || matches!(&target, Target::Quantity(it) if it.needs_smooth()));
        let value = target.setting(state);
        let (low, high) = usual_range(&target, value);
        let (min, max) = (min.unwrap_or(low), max.unwrap_or(high));
        if min >= max {
            return Err(table.key("max").error(format_args!("is {max}"), "it must be above `min`"));
        }
        // The value between them is there for angles, which may be refused only between whole turns.
        for (key, value) in [("min", min), ("max", max), ("value", 0.63 * min + 0.37 * max)] {
            let refused = |cause| table.key(key).error("goes too far", format!("{cause}"));
            target.try_value(state, value).map_err(refused)?;
        }
        let label = label.unwrap_or_else(|| target.name(state).to_owned());
        let widget = carom::Slider::new(label, area.within(size), min..=max).step(step);
        let widget = unit.into_iter().fold(widget, carom::Slider::unit);
        let widget = table.node.scope.theme().into_iter().fold(widget, carom::Slider::theme);
        let ends = [min, max];
        Ok(Self {
            widget: widget.starting(value),
            target,
            restarts,
            ends,
            area,
            chosen: None,
            gliding: None,
            first: value,
        })
    }

    /// Follows the pointer while it is held, and otherwise its target. Says whether the player changed it.
    pub fn update(&mut self, step: &mut Step, state: &mut State) -> bool {
        self.widget.set_area(self.area.within(step.size));
        let value = self.target.setting(state);
        // One that starts the scene over shows what the scene started from.
        let shown = if self.restarts {
            Some(self.chosen.unwrap_or(self.first))
        } else {
            self.gliding.and(self.chosen)
        };
        self.widget.set_value(
            shown.or(Some(value).filter(|value| !value.is_nan())).unwrap_or(self.widget.value()),
        );
        let is_changed = self.widget.update(step);
        if is_changed {
            self.chosen = Some(self.widget.value());
            match &self.target {
                _ if self.restarts => {}
                Target::Quantity(it) if it.is_obstacle_pose(state.now()) => {
                    _ = self.gliding.get_or_insert(value);
                }
                _ => {
                    self.gliding = None;
                    self.target.set(state, self.widget.value(), Manner::AtOnce);
                }
            }
        }
        if let Some((from, to)) = self.gliding.zip(self.chosen) {
            let range = self.ends[1] - self.ends[0];
            let stride =
                ((to - from).abs() / LAG).clamp(SPEEDS.0 * range, SPEEDS.1 * range) * step.dt;
            self.gliding = (stride < (to - from).abs()).then(|| from + stride.copysign(to - from));
            self.target.set(state, self.gliding.unwrap_or(to), Manner::Swept);
        }
        is_changed
    }

    /// Undoes a choice.
    pub fn go_back(&mut self, chosen: Option<f64>) {
        self.chosen = chosen;
        self.widget.set_value(chosen.unwrap_or(self.first));
    }

    /// As the scene starts over.
    pub fn stop_gliding(&mut self) {
        self.gliding = None;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut widget = self.widget.clone();
        widget.set_area(self.area.within(canvas.size()));
        widget.draw(canvas);
    }
}

fn usual_range(target: &Target, value: f64) -> (f64, f64) {
    match (if let Target::Quantity(it) = target { it.word() } else { "" }, value) {
        ("heading", _) => (-180.0, 180.0),
        ("bounce" | "friction", _) => (0.0, value.max(1.0)),
        (_, 0.0) => (0.0, 100.0),
        ("mass" | "length", _) => (value / 10.0, 2.0 * value),
        _ => (value.min(0.0) * 2.0, value.max(0.0) * 2.0),
    }
}
