//! Numbers, and the formulas that may stand for them.

use std::ops::RangeInclusive;

use carom::physics::limits;
use toml::de::DeValue;

use super::{Source, ValueParser, constant};
use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::schema::Schema;
use crate::table::Node;

/// A number in a range, or `{ min, max }`.
#[derive(Clone)]
pub(crate) struct Number(pub RangeInclusive<f64>);

impl Number {
    pub const ANY: Self = Self::within(limits::DISTANCE);
    pub const LENGTH: Self = Self(limits::SMALLEST..=limits::DISTANCE);
    pub const SHARE: Self = Self(0.0..=1.0);

    pub const fn within(limit: f64) -> Self {
        Self(-limit..=limit)
    }

    /// The number or the formula that the node is.
    pub fn one(&self, node: &Node) -> Result<Source<f64>> {
        let (range, unit) = (self.0.clone(), node.unit);
        if let Some(text) = node.value.as_str().filter(|_| SMOOTH) {
            let formula = node.scope.formula(text, &node.key, Use::Acting(0))?;
            node.scope.needs_smooth.set(true);
            return Ok(Box::new(move |draw| {
                let checked = |value: f64| {
                    let problem =
                        format_args!("is {:?}, which comes to {}", formula.text(), brief(value));
                    let refusal = || {
                        formula.key().error(problem, format!("it must be {}", wanted(&range, unit)))
                    };
                    Some(value * unit).filter(|value| range.contains(value)).ok_or_else(refusal)
                };
                draw.unwrap_or(
                    formula.finite(draw.moment).and_then(checked),
                    1f64.clamp(*range.start(), *range.end()),
                )
            }));
        }
        let number =
            plain(node).map(|number| number * unit).filter(|number| range.contains(number));
        constant(number.ok_or_else(|| node.is_not(&wanted(&range, unit)))?)
    }
}

fn wanted(range: &RangeInclusive<f64>, unit: f64) -> String {
    format!("a number from {} to {}", brief(range.start() / unit), brief(range.end() / unit))
}

/// The number that a node is, if it is written as one.
fn plain(node: &Node) -> Option<f64> {
    match node.value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(_) => integer(node).map(|whole| whole as f64),
        _ => None,
    }
}

impl ValueParser for Number {
    type Value = f64;

    fn schema(&self) -> Schema {
        Schema::Number(self.0.clone())
    }

    fn read_plain(&self, node: &Node) -> Result<Source<f64>> {
        let Some([min, max]) = bounds(node, |end| Ok((self.one(end)?, plain(end))))? else {
            return self.one(node);
        };
        if min.1.zip(max.1).is_some_and(|(min, max)| min > max) {
            return Err(node.key.error("has min above max", "swap them"));
        }
        Ok(Box::new(move |draw| {
            let ends = min.0(draw)..max.0(draw);
            draw.random.range(ends)
        }))
    }
}

/// A number or a formula that is worked out afresh each time that it is needed.
pub(crate) struct Live(pub Use);

impl Live {
    pub fn text(node: &Node) -> Result<String> {
        let written = || {
            plain(node)
                .filter(|it| it.is_finite())
                .map(brief)
                .or(node.value.as_bool().map(|it| it.to_string()))
        };
        let text = node.value.as_str().map(str::to_owned).or_else(|| written().filter(|_| SMOOTH));
        text.ok_or_else(|| node.is_not("a number, or a formula in quotes"))
    }

    pub fn of(&self, node: &Node) -> Result<Formula> {
        node.scope.formula(&Self::text(node)?, &node.key, self.0)
    }
}

impl ValueParser for Live {
    type Value = Formula;

    fn schema(&self) -> Schema {
        Schema::Formula
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Formula>> {
        constant(self.of(node)?)
    }
}

/// The ends of `{ min, max }`, if the node is a table.
pub(crate) fn bounds<T>(node: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<Option<[T; 2]>> {
    let Ok(mut table) = node.table("") else { return Ok(None) };
    let ends = (table.child("min"), table.child("max"));
    table.finish()?;
    match ends {
        (Some(min), Some(max)) => Ok(Some([read(&min)?, read(&max)?])),
        _ => Err(node.key.error("lacks `min` or `max`", "write { min = 5, max = 35 }")),
    }
}

fn integer(node: &Node) -> Option<i128> {
    node.value
        .as_integer()
        .and_then(|whole| i128::from_str_radix(whole.as_str(), whole.radix()).ok())
}

/// A number as a person would write it.
fn brief(number: f64) -> String {
    let ordinary = number == 0.0 || (1e-4..1e6).contains(&number.abs());
    if ordinary { number.to_string() } else { format!("{number:e}") }
}

/// A whole number in a range, or `{ min, max }` with both ends included.
pub(crate) struct Whole(pub RangeInclusive<u64>);

impl ValueParser for Whole {
    type Value = u64;

    fn schema(&self) -> Schema {
        Schema::Whole(self.0.clone())
    }

    fn read_plain(&self, node: &Node) -> Result<Source<u64>> {
        let of = |node: &Node| {
            let float = match node.value.is_str() && SMOOTH {
                true => Some(node.scope.value(&Number::within(1e15).one(node)?)?),
                false => plain(node).filter(|number| number.abs() <= 1e15),
            };
            let whole = integer(node)
                .or_else(|| Some(float.filter(|number| number.fract() == 0.0)? as i128));
            let whole = whole.and_then(|whole| u64::try_from(whole).ok());
            let wanted = format!("a whole number from {} to {}", self.0.start(), self.0.end());
            whole.filter(|whole| self.0.contains(whole)).ok_or_else(|| node.is_not(&wanted))
        };
        match bounds(node, of)?.map(|ends| ends.map(|end| end as f64)) {
            Some([min, max]) => Ok(Box::new(move |draw| draw.random.range(min..max + 1.0) as u64)),
            None => constant(of(node)?),
        }
    }
}
