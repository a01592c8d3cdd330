//! What a scene is saved as, other than pictures: a [`Page`] that plays it, or the rows of a [`Tracer`].
//!
//! The command has this natively and the playground as wasm, so both write the same files.

mod decimal;
mod page;
mod trace;

pub use decimal::{multiple, number};
pub use page::{Inter, MATH, Page, Parts, Wasm, gzipped, in_script};
pub use trace::{Notes, Trace, Tracer};
