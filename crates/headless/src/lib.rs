//! The headless host: renders a game to pictures, SVG, GIFs and video, a few frames in memory at a time, and
//! plays one in a test. Programs reach it through the `carom` crate.

mod crew;
mod film;
mod gif;
mod headless;
mod palette;
mod png;
mod raw;
mod staged;
mod svg;
mod video;

use std::sync::Arc;

use carom_base::Result;
use carom_raster::Picture;
pub use film::{Film, Progress, save_from};
pub use headless::Headless;
pub use png::save as save_png;
pub use staged::{Staged, abandon};

/// Turns a picture into a piece of a file, on any thread. It may ask for the picture before.
type Encoder<P> = Box<dyn Fn(&Picture, &dyn Fn() -> Option<Arc<Picture>>) -> Result<P> + Sync>;

/// Where a film's frames go. Dropping it unfinished leaves no file.
trait Sink {
    type Piece: Send;

    fn encoder(&self) -> Encoder<Self::Piece>;
    fn push(&mut self, piece: Self::Piece) -> Result;
    fn finish(self) -> Result;
}
