use std::path::Path;

use carom_base::Result;
use carom_canvas::Frame;
use carom_game::{Game, GameLoop};
use carom_raster::Raster;

/// The frame as an SVG document. If the game keeps its frames, `raster` holds those before.
pub(crate) fn document<G: Game>(
    game: &GameLoop<G>,
    frame: Frame,
    raster: &mut Raster,
) -> Result<String> {
    if !frame.follows_another() {
        return carom_svg::document(frame, |canvas| game.draw(canvas));
    }
    let image = raster.paint(frame, |canvas| game.draw(canvas)).to_image()?;
    let area = (0, 0, image.size().x / frame.scale, image.size().y / frame.scale);
    carom_svg::document(frame, |canvas| _ = canvas.image(&image, area))
}

pub(crate) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
}
