//! The GPU presenter, on `wgpu`. `batcher` turns a display list into instances: of sprites, of images, and of the strips
//! of coverage that `vello_common` cuts paths into. What has a shadow, a gradient, a pattern or a clip that isn't a
//! rectangle is painted by the processor as a layer, which is then one more image. [`Renderer`] draws those on a
//! [`Target`], and [`Presenter`] shows targets in a window.
//!
//! A frame that needs the pixels under its marks, as a kept one and most blends do, is painted whole by the processor.

mod batcher;
mod clips;
mod device;
mod instances;
mod pipelines;
mod presenter;
mod renderer;
mod stream;
mod target;
mod texels;

pub use crate::device::Gpu;
pub use crate::presenter::{Presenter, Shown};
pub use crate::renderer::{Renderer, Route};
pub use crate::target::Target;
