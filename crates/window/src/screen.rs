use carom_base::{Result, Vec2};
use carom_game::{Game, GameLoop, Settings};
use carom_input::Event;
use carom_raster::{Picture, Raster};

/// The colour of the bars beside a fitted game.
const BARS: u32 = 0x111111;

/// Where a frame lies in its window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The pixel at the canvas's top left corner.
    pub origin: Vec2,
    /// The pixels to one of the canvas's units.
    pub scale: f64,
    /// The pixels to one of the desktop's units.
    pub density: f64,
}

impl Default for Layout {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, scale: 1.0, density: 1.0 }
    }
}

/// Paints the present frame into a window's buffer of `0RGB` pixels, at the buffer's own resolution.
/// The game is told the window's size, which it takes if it fills it.
pub(crate) fn paint<G: Game>(
    game: &mut GameLoop<G>,
    raster: &mut Raster,
    buffer: &mut [u32],
    width: usize,
    density: f64,
) -> Result<Layout> {
    let Some(height) = buffer.len().checked_div(width).filter(|&height| height > 0) else {
        return Ok(Layout::default());
    };
    let window = Vec2::new(width as f64, height as f64);
    let (frame, sides) = (game.frame_within(window), Settings::SIDES);
    let side = |pixels: f64| (pixels / density).clamp(*sides.start(), *sides.end());
    let size = Vec2::new(side(window.x), side(window.y));
    if size != frame.size {
        game.send(Event::Resize(size))?;
    }
    let picture = raster.paint(frame, |canvas| game.draw(canvas));

    let (left, top) = ((width - picture.width()) / 2, (height - picture.height()) / 2);
    let (above, rest) = buffer.split_at_mut(top * width);
    let (middle, below) = rest.split_at_mut(picture.height() * width);
    above.fill(BARS);
    below.fill(BARS);
    for (line, row) in middle.chunks_exact_mut(width).zip(picture.rows()) {
        line[..left].fill(BARS);
        line[left + row.len()..].fill(BARS);
        for (out, &pixel) in line[left..].iter_mut().zip(row) {
            let [red, green, blue] = Picture::on_white(pixel);
            *out = u32::from_be_bytes([0, red, green, blue]);
        }
    }
    Ok(Layout { origin: Vec2::new(left as f64, top as f64), scale: frame.scale, density })
}

#[cfg(test)]
mod tests {
    use carom_game::{Body, World};

    use super::*;

    #[test]
    fn a_window_of_no_area_is_safe() {
        let mut world = World::new(800.0, 600.0);
        world.add(Body::circle(50.0)).unwrap();
        let (mut game, mut raster) = (GameLoop::new(world).unwrap(), Raster::default());
        let frames = [(800, 600), (0, 0), (800, 0), (1, 600), (800, 600)].map(|(width, height)| {
            let mut buffer = vec![0; width * height];
            game.advance(0.01).unwrap();
            paint(&mut game, &mut raster, &mut buffer, width, 1.0).unwrap();
            buffer
        });
        assert_eq!([frames[4][0], frames[4][300 * 800 + 400]], [0xffffff, 0x3b82f6]);
        assert!(frames[4] == frames[0]);
    }
}
