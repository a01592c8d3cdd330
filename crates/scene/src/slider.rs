//! `[[slider]]`.

use carom::{Canvas, Rect, Step, Vec2, World};

use crate::diagnostic::Result;
use crate::parser::{Number, Words};
use crate::place::{Area, AreaParser};
use crate::quantity::{Moment, Quantity, QuantityParser};
use crate::scope::Scope;
use crate::table::Table;

const ANY: Number = Number::within(1e30);

#[derive(Clone, Debug)]
pub(crate) struct Slider {
    widget: carom::Slider,
    quantity: Quantity,
    area: Area,
    /// The value that the player last gave it.
    chosen: Option<f64>,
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
        let value = quantity.value(Moment::of(scope.world));
        let (low, high) = usual_range(&quantity, value);
        let (min, max) = (min.unwrap_or(low), max.unwrap_or(high));
        if min >= max {
            return Err(table.key("max").error(format_args!("is {max}"), "it must be above `min`"));
        }
        // The value between them is there for angles, which may be refused only between whole turns.
        for (key, value) in [("min", min), ("max", max), ("value", 0.63 * min + 0.37 * max)] {
            let mut trial = scope.world.clone();
            quantity.set(&mut trial, value);
            let refused = |cause| table.key(key).error("goes too far", format!("{cause}"));
            trial.step(0.0).map_err(refused)?;
        }
        let label = label.unwrap_or_else(|| quantity.name.clone());
        let widget = carom::Slider::new(label, area.within(size), min..=max).step(step);
        Ok(Self { widget: widget.starting(value), quantity, area, chosen: None })
    }

    /// Follows the pointer while it is held, and otherwise its quantity.
    pub fn update(&mut self, step: &mut Step, world: &mut World) {
        self.widget.set_area(self.area.within(step.size));
        self.widget.set_value(self.quantity.value(Moment::of(world)));
        if self.widget.update(step) {
            self.chosen = Some(self.widget.value());
            self.apply(world);
        }
    }

    /// Gives a world the player's choice.
    pub fn apply(&self, world: &mut World) {
        if let Some(value) = self.chosen {
            self.quantity.set(world, value);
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
        ("mass", _) => (value / 10.0, 2.0 * value),
        _ => (value.min(0.0) * 2.0, value.max(0.0) * 2.0),
    }
}
