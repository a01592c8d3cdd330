use carom_base::Vec2;
use carom_game::{Game, GameLoop};
use carom_raster::{Picture, Raster};

/// The colour of the bars beside a fitted game.
const BARS: u32 = 0x111111;

/// Paints the present frame into a window's buffer of `0RGB` pixels, at the buffer's own resolution.
/// `density` is the window's pixels to one unit of a game that fills it.
pub(crate) fn paint<G: Game>(
    game: &mut GameLoop<G>,
    raster: &mut Raster,
    buffer: &mut [u32],
    width: usize,
    density: f64,
) {
    let Some(height) = buffer.len().checked_div(width).filter(|&height| height > 0) else { return };
    let window = Vec2::new(width as f64, height as f64);
    game.resize(window / density);
    let size = game.frame(1.0).size;
    let scale = (window.x / size.x).min(window.y / size.y);
    let picture = raster.paint(game.frame(scale), |canvas| game.draw(canvas));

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
            paint(&mut game, &mut raster, &mut buffer, width, 1.0);
            buffer
        });
        assert_eq!([frames[4][0], frames[4][300 * 800 + 400]], [0xffffff, 0x3b82f6]);
        assert!(frames[4] == frames[0]);
    }
}
