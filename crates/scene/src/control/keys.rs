use carom::{Input, Vec2};

use crate::diagnostic::Result;
use crate::parser::Choice;
use crate::table::Table;

/// The keys that steer: their direction on the screen, of length 1 at most.
pub(super) type Keys = fn(&Input) -> Vec2;

const KEYS: Choice<Keys> = Choice(&[("arrows", Input::arrows), ("wasd", Input::wasd)]);

pub(super) fn read(table: &mut Table) -> Result<Keys> {
    Ok(table.get("keys", KEYS)?.unwrap_or(Input::arrows))
}

/// −1, 0 or 1, for one part of such a direction.
pub(super) fn pushed(part: f64) -> f64 {
    if part.abs() > 0.4 { part.signum() } else { 0.0 }
}
