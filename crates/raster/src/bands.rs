//! Shares a picture out among threads, and each one's part into bands that fit the cache.

use std::thread;

use carom_canvas::list::Sprite;
use fearless_simd::{Level, Simd, dispatch};

use crate::Picture;
use crate::blit::Blit;
use crate::kernel::{self, Band};
use crate::lines::Lines;

/// The rows in a band, so that a band of a wide picture fits the second-level cache.
pub(crate) const ROWS: usize = 32;
/// The sprites that wait for a band before it is drawn.
const QUEUE: usize = 2048;
/// The pixels that it takes to pay for starting a thread, and those that a mark is counted as.
const PIXELS_A_THREAD: usize = 400_000;
const PIXELS_A_MARK: usize = 500;

/// Draws batches. Each pixel meets the marks in their order, so the threads make no difference to it.
pub(crate) struct Bands {
    pub threads: usize,
    level: Level,
    queues: Vec<Queue>,
}

impl Default for Bands {
    fn default() -> Self {
        Self { threads: 1, level: Level::new(), queues: Vec::new() }
    }
}

impl Bands {
    /// With a colour to go `under` them, each band is cleared just before it is drawn on.
    pub fn draw(&mut self, sprites: &[Sprite], under: Option<[u8; 4]>, picture: &mut Picture) {
        let work = sprites.len() * PIXELS_A_MARK + under.map_or(0, |_| picture.pixels.len() / 4);
        let level = self.level;
        self.share(work, picture, &|part, queues| {
            queues.iter_mut().for_each(|queue| queue.under = under);
            dispatch!(level, simd => deal(simd, sprites, queues, part));
        });
    }

    pub fn blit(&mut self, blits: &[Blit], picture: &mut Picture) {
        let level = self.level;
        self.share(blits.len() * 8 * PIXELS_A_MARK, picture, &|part, _| {
            for number in 0..part.rows.len().div_ceil(ROWS) {
                let mut band = band_of(part, number);
                dispatch!(level, simd => for blit in blits {
                    blit.draw(simd, &mut band);
                });
            }
        });
    }

    pub fn stroke(&mut self, lines: &Lines, picture: &mut Picture) {
        let level = self.level;
        self.share(lines.segments() * PIXELS_A_MARK, picture, &|part, queues| {
            for number in 0..part.rows.len().div_ceil(ROWS) {
                let mut band = band_of(part, number);
                dispatch!(level, simd => lines.draw(simd, &mut band, &mut queues[0].mask));
            }
        });
    }

    fn share(
        &mut self,
        work: usize,
        picture: &mut Picture,
        paint: &(dyn Fn(&mut Band, &mut [Queue]) + Sync),
    ) {
        let (width, stride, count) =
            (picture.width(), picture.stride(), picture.height().div_ceil(ROWS));
        self.queues.resize_with(count, || Queue {
            sprites: Vec::with_capacity(QUEUE),
            ..Queue::default()
        });
        let each = count.div_ceil((work / PIXELS_A_THREAD).clamp(1, self.threads));
        let parts =
            picture.pixels.chunks_mut(each * ROWS * stride).zip(self.queues.chunks_mut(each));
        let mut jobs = parts.enumerate().map(|(n, (pixels, queues))| {
            let rows = n * each * ROWS..n * each * ROWS + pixels.len() / stride;
            move || paint(&mut Band { pixels, width, stride, rows: rows.clone() }, queues)
        });
        let Some(mut own) = jobs.next() else { return };
        if each == count {
            return own();
        }
        thread::scope(|scope| {
            jobs.for_each(|job| drop(scope.spawn(job)));
            own();
        });
    }
}

/// What a band has still to do.
#[derive(Default)]
struct Queue {
    under: Option<[u8; 4]>,
    /// [`QUEUE`] at most, so memory doesn't grow with the batch.
    sprites: Vec<Sprite>,
    /// Room for painting lines, which each thread takes from its first band.
    mask: Vec<[u8; 4]>,
}

#[inline(always)]
fn deal<S: Simd>(simd: S, sprites: &[Sprite], queues: &mut [Queue], part: &mut Band) {
    let (within, top) = (part.rows.clone(), part.rows.start);
    for sprite in sprites {
        let sprite = kernel::drawable(sprite);
        let rows = kernel::span(&sprite, 1, within.clone());
        let bands = (rows.start - top) / ROWS..(rows.end - top).div_ceil(ROWS);
        for (band, queue) in bands.clone().zip(&mut queues[bands]) {
            queue.sprites.push(sprite);
            if queue.sprites.len() == QUEUE {
                drain(simd, queue, band, part);
            }
        }
    }
    for (band, queue) in queues.iter_mut().enumerate() {
        drain(simd, queue, band, part);
    }
}

fn band_of<'a>(part: &'a mut Band, number: usize) -> Band<'a> {
    let (width, stride, top) = (part.width, part.stride, part.rows.start + number * ROWS);
    let rows = top..part.rows.end.min(top + ROWS);
    Band {
        pixels: &mut part.pixels[number * ROWS * stride..][..rows.len() * stride],
        width,
        stride,
        rows,
    }
}

fn drain<S: Simd>(simd: S, queue: &mut Queue, number: usize, part: &mut Band) {
    let mut band = band_of(part, number);
    simd.vectorize(
        #[inline(always)]
        || {
            if let Some(color) = queue.under.take() {
                band.pixels.fill(color);
            }
            for sprite in &queue.sprites {
                band.draw(simd, sprite);
            }
        },
    );
    queue.sprites.clear();
}

#[cfg(test)]
mod tests {
    use carom_base::Random;
    use carom_canvas::Color;

    use super::*;

    #[test]
    fn every_vector_width_and_number_of_threads_gives_the_same_bits() {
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
        let blits: Vec<Blit> = (0..400).map(|_| crate::blit::tests::any(&mut random)).collect();
        let mut lines = Lines::default();
        lines.begin([101, 99]);
        (0..100).for_each(|_| crate::lines::tests::add_any(&mut lines, &mut random));
        let [widest, narrowest] =
            [(Level::new(), 3), (Level::baseline(), 1)].map(|(level, threads)| {
                let mut picture = Picture::default();
                picture.resize([101, 99]);
                let mut bands = Bands { threads, level, queues: Vec::new() };
                bands.draw(&sprites, Some([0, 9, 0, 9]), &mut picture);
                bands.blit(&blits, &mut picture);
                bands.stroke(&lines, &mut picture);
                picture.pixels
            });
        assert!(widest.iter().any(|pixel| pixel[0] > 0));
        assert!(widest == narrowest);
    }
}
