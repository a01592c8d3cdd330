//! The headless host: renders a game to pictures, SVG, GIFs and video, a few frames in memory at a time, and
//! plays one in a test. Programs reach it through the `carom` crate.

mod film;
mod gif;
mod headless;
mod palette;
mod png;
mod raw;
mod soundtrack;
mod staged;
mod stipple;
mod svg;
mod video;
mod workers;

use std::path::PathBuf;
use std::sync::Arc;

use carom_base::Result;
use carom_raster::Picture;
pub use film::{Film, Progress, replaced_by, save_from};
pub use headless::Headless;
pub use png::save as save_png;
pub use staged::{Staged, abandon, refuse_to_replace};

/// Turns a picture into a packet of a file, on any thread. It may ask for the picture before.
type Encoder<P> = Box<dyn Fn(&Picture, &dyn Fn() -> Option<Arc<Picture>>) -> Result<P> + Sync>;

/// Where a film's frames go. Dropping it unfinished leaves no file.
trait Sink {
    type Packet: Send;

    fn encoder(&self) -> Encoder<Self::Packet>;
    fn push(&mut self, packet: Self::Packet) -> Result;
    fn finish(self) -> Result;

    /// If it takes sound, where a [`soundtrack`] must have been written by the time it is finished.
    fn sound_file(&self) -> Option<PathBuf> {
        None
    }
}
