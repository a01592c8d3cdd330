//! Input as plain data: the [`Event`]s that a host sends, the [`Input`] that each step reads, and
//! the [`Recording`] that holds a whole play. Programs reach it through the `carom` crate.

mod drag;
mod event;
mod input;
mod interest;
mod key;
mod line;
mod numbered;
mod queue;
mod recording;
mod switch;
mod writer;

pub use drag::{Drag, Grip};
pub use event::{Event, WIDGET_POINTER};
pub use input::{Input, Pointer};
pub use interest::Interest;
pub use key::Key;
pub use line::{Entry, Header};
pub use numbered::numbered_event;
pub use queue::Queue;
pub use recording::Recording;
pub use switch::{Mouse, Pad, Stick, Switch};
pub use writer::{LineSink, RecordingWriter, line_sink};
