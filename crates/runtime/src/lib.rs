//! The [`Runtime`] under every host that a person plays in: a window, a page, and a game in JavaScript.
//!
//! It holds the play and its past, works the [`Tools`], starts each recording and feeds the mixer. It has no
//! clock, screen or device. A [`Shell`] turns its platform's events into input, and shows what comes of them.

mod clip;
mod held;
mod runtime;
mod tools;

pub use clip::Clip;
pub use held::MODIFIERS;
pub use runtime::{Make, Outcome, Runtime, Shell};
pub use tools::{TOOL_KEYS, Tool, Tools};
