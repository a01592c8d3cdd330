//! `[[slider]]`.

use carom::{Canvas, Rect, Step, Vec2, World};

use crate::diagnostic::Result;
use crate::parser::{Number, Words};
use crate::place::{Area, AreaParser};
use crate::quantity::{Manner, Quantity, QuantityParser};
use crate::scope::Scope;
use crate::table::Table;

const ANY: Number = Number::within(1e30);
/// A body that pushes others follows the knob this many seconds behind, so that the knob's jumps don't strike them.
const LAG: f64 = 0.08;
/// Its least and greatest speed, in ranges a second.
const SPEEDS: (f64, f64) = (0.02, 2.0);

#[derive(Clone, Debug)]
pub(crate) struct Slider {
    widget: carom::Slider,
    quantity: Quantity,
    area: Area,
    /// The value that the player last gave it.
    chosen: Option<f64>,
    /// While a body is on its way to that, how far it has got.
    gliding: Option<f64>,
    range: f64,
}

impl Slider {
    /// The slider at this place among the file's, on a canvas of this size.
    pub fn read(mut table: Table, index: usize, scope: &Scope, size: Vec2) -> Result<Self> {
        let quantity = table.needed("value", QuantityParser(scope));
        let (min, max) = (table.get("min", ANY)?, table.get("max", ANY)?);
        let step = table.get("step", Number(1e-12..=1e30))?.unwrap_or_default();
        let label = table.get("label", Words)?;
        let usual = Area::at(Rect::new(16.0, 16.0 + 56.0 * index as f64, 200.0, 48.0), Vec2::ZERO);
        let area = table.get("area", AreaParser)?.unwrap_or(usual);
        table.finish()?;

        let quantity = quantity?;
        if !quantity.can_be_set() {
            let problem = format_args!("is {:?}, which can't be set", quantity.name);
            return Err(table.key("value").error(problem, "show it in a [[text]] or a [[plot]]"));
        }
        let value = quantity.setting(scope.world);
        let (low, high) = usual_range(&quantity, value);
        let (min, max) = (min.unwrap_or(low), max.unwrap_or(high));
        if min >= max {
            return Err(table.key("max").error(format_args!("is {max}"), "it must be above `min`"));
        }
        // The value between them is there for angles, which may be refused only between whole turns.
        for (key, value) in [("min", min), ("max", max), ("value", 0.63 * min + 0.37 * max)] {
            let mut trial = scope.world.clone();
            quantity.set(&mut trial, value, Manner::AtOnce);
            let refused = |cause| table.key(key).error("goes too far", format!("{cause}"));
            trial.step(0.0).map_err(refused)?;
        }
        let label = label.unwrap_or_else(|| quantity.name.clone());
        let widget = carom::Slider::new(label, area.within(size), min..=max).step(step);
        Ok(Self {
            widget: widget.starting(value),
            quantity,
            area,
            chosen: None,
            gliding: None,
            range: max - min,
        })
    }

    /// Follows the pointer while it is held, and otherwise its quantity.
    pub fn update(&mut self, step: &mut Step, world: &mut World) {
        self.widget.set_area(self.area.within(step.size));
        let value = self.quantity.setting(world);
        self.widget.set_value(self.gliding.and(self.chosen).unwrap_or(value));
        if self.widget.update(step) {
            self.chosen = Some(self.widget.value());
            if self.quantity.is_obstacle_pose(world) {
                self.gliding.get_or_insert(value);
            } else {
                self.apply(world);
            }
        }
        if let Some((from, to)) = self.gliding.zip(self.chosen) {
            let stride = ((to - from).abs() / LAG)
                .clamp(SPEEDS.0 * self.range, SPEEDS.1 * self.range)
                * step.dt;
            self.gliding = (stride < (to - from).abs()).then(|| from + stride.copysign(to - from));
            self.quantity.set(world, self.gliding.unwrap_or(to), Manner::Swept);
        }
    }

    /// Gives a world the player's choice at once.
    pub fn apply(&mut self, world: &mut World) {
        self.gliding = None;
        if let Some(value) = self.chosen {
            self.quantity.set(world, value, Manner::AtOnce);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.widget.draw(canvas);
    }
}

fn usual_range(quantity: &Quantity, value: f64) -> (f64, f64) {
    match (quantity.word(), value) {
        ("bounce" | "friction", _) => (0.0, value.max(1.0)),
        (_, 0.0) => (0.0, 100.0),
        ("mass" | "length", _) => (value / 10.0, 2.0 * value),
        _ => (value.min(0.0) * 2.0, value.max(0.0) * 2.0),
    }
}
