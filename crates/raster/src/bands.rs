use carom_canvas::list::Sprite;
use fearless_simd::{Level, Simd, dispatch};

use crate::Picture;
use crate::kernel::{self, Band};

/// The rows in a band, so that a band of a wide picture fits the second-level cache.
const ROWS: usize = 32;
/// The sprites that wait for a band before it is drawn.
const QUEUE: usize = 2048;

/// Draws a sprite batch band by band. Within a band the sprites keep their order.
pub(crate) struct Bands {
    level: Level,
    /// Each holds [`QUEUE`] sprites at most, so memory doesn't grow with the batch.
    queues: Vec<Vec<Sprite>>,
}

impl Default for Bands {
    fn default() -> Self {
        Self { level: Level::new(), queues: Vec::new() }
    }
}

impl Bands {
    pub fn draw(&mut self, sprites: &[Sprite], picture: &mut Picture) {
        self.queues.resize_with(picture.height().div_ceil(ROWS), || Vec::with_capacity(QUEUE));
        dispatch!(self.level, simd => deal(simd, sprites, &mut self.queues, picture));
    }
}

#[inline(always)]
fn deal<S: Simd>(simd: S, sprites: &[Sprite], queues: &mut [Vec<Sprite>], picture: &mut Picture) {
    for sprite in sprites {
        let sprite = kernel::drawable(sprite);
        let rows = kernel::span(&sprite, 1, 0..picture.height());
        let bands = rows.start / ROWS..rows.end.div_ceil(ROWS);
        for (band, queue) in bands.clone().zip(&mut queues[bands]) {
            queue.push(sprite);
            if queue.len() == QUEUE {
                drain(simd, queue, band, picture);
            }
        }
    }
    for (band, queue) in queues.iter_mut().enumerate() {
        drain(simd, queue, band, picture);
    }
}

fn drain<S: Simd>(simd: S, queue: &mut Vec<Sprite>, band: usize, picture: &mut Picture) {
    let (width, stride) = (picture.width(), picture.stride());
    let rows = band * ROWS..picture.height().min((band + 1) * ROWS);
    let mut band = Band { pixels: &mut picture.pixels, width, stride, rows };
    simd.vectorize(
        #[inline(always)]
        || {
            for sprite in queue.iter() {
                band.draw(simd, sprite);
            }
        },
    );
    queue.clear();
}

#[cfg(test)]
mod tests {
    use carom_base::Random;
    use carom_canvas::Color;

    use super::*;

    #[test]
    fn every_vector_width_gives_the_same_bits() {
        let mut random = Random::new(1);
        let sprites: Vec<Sprite> = (0..5000)
            .map(|n| {
                let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
                let center = [0, 1].map(|_| random.range(-10.0..110.0) as f32);
                let half_size = [random.range(0.1..9.0) as f32; 2];
                let color = Color::rgba(red, green, blue, alpha);
                Sprite { center, half_size, color, round: n % 2 == 0 }
            })
            .collect();
        let [widest, narrowest] = [Level::new(), Level::baseline()].map(|level| {
            let mut picture = Picture::default();
            picture.resize([101, 99]);
            Bands { level, queues: Vec::new() }.draw(&sprites, &mut picture);
            picture.pixels
        });
        assert!(widest.iter().any(|pixel| pixel[0] > 0));
        assert!(widest == narrowest);
    }
}
