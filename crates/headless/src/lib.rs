//! The headless host: renders a game to pictures, SVG, GIFs and video, one frame in memory at a time, and
//! plays one in a test. Programs reach it through the `carom` crate.

mod film;
mod gif;
mod headless;
mod palette;
mod png;
mod raw;
mod staged;
mod svg;
mod video;

use carom_base::Result;
use carom_raster::Picture;
pub use film::{Film, Progress};
pub use headless::Headless;
pub use staged::Staged;

/// Where a film's frames go. Dropping it unfinished leaves no file.
trait Sink {
    fn push(&mut self, picture: &Picture) -> Result;
    fn finish(self: Box<Self>) -> Result;
}
