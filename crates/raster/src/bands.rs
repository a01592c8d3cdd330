//! Shares a picture out among threads, and each one's part into bands that fit the cache.

use std::thread;

use carom_canvas::list::Sprite;
use fearless_simd::{Level, Simd, dispatch};

use crate::Picture;
use crate::band::Band;
use crate::blit::{Blit, Scratch};
use crate::lines::Lines;
use crate::sprite;

/// The rows in a band, so that a band of a wide picture fits the second-level cache.
pub(crate) const ROWS: usize = 32;
/// The sprites that wait for a band before it is drawn.
const QUEUE: usize = 2048;
/// The pixels that it takes to pay for starting a thread, and those that a mark is counted as.
pub(crate) const PIXELS_A_THREAD: usize = 400_000;
const PIXELS_A_MARK: usize = 500;

/// Draws batches. Each pixel meets the marks in their order, so the threads make no difference to it.
pub(crate) struct Bands {
    pub threads: usize,
    /// Whether marks are added to the picture, and not laid over it.
    pub adds: bool,
    /// A colour that the next batch is to clear the picture to. Each band is cleared as it is reached, and so is in the cache.
    pub under: Option<[u8; 4]>,
    level: Level,
    queues: Vec<Queue>,
}

impl Default for Bands {
    fn default() -> Self {
        Self { threads: 1, adds: false, under: None, level: Level::new(), queues: Vec::new() }
    }
}

impl Bands {
    pub fn draw(&mut self, sprites: &[Sprite], picture: &mut Picture) {
        let level = self.level;
        self.share(sprites.len() * PIXELS_A_MARK, picture, &|part, queues| {
            dispatch!(level, simd => deal(simd, sprites, queues, part));
        });
    }

    pub fn blit(&mut self, blits: &[Blit], picture: &mut Picture) {
        let level = self.level;
        self.share(blits.len() * 8 * PIXELS_A_MARK, picture, &|part, queues| {
            for number in 0..queues.len() {
                let mut band = queues[number].reach(part, number);
                dispatch!(level, simd => for blit in blits {
                    blit.draw(simd, &mut band, &mut queues[0].scratch);
                });
            }
        });
    }

    pub fn stroke(&mut self, lines: &Lines, picture: &mut Picture) {
        let level = self.level;
        self.share(lines.segments() * PIXELS_A_MARK, picture, &|part, queues| {
            for number in 0..queues.len() {
                let mut band = queues[number].reach(part, number);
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
        let (adds, under) = (self.adds, self.under.take());
        self.queues.iter_mut().for_each(|queue| queue.under = under);
        let work = work + under.map_or(0, |_| picture.pixels.len() / 4);
        let each = count.div_ceil((work / PIXELS_A_THREAD).clamp(1, self.threads));
        let parts =
            picture.pixels.chunks_mut(each * ROWS * stride).zip(self.queues.chunks_mut(each));
        let mut jobs = parts.enumerate().map(|(n, (pixels, queues))| {
            let rows = n * each * ROWS..n * each * ROWS + pixels.len() / stride;
            move || paint(&mut Band { pixels, width, stride, rows: rows.clone(), adds }, queues)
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
    /// Room for painting images and lines, which each thread takes from its first band.
    scratch: Scratch,
    mask: Vec<[u8; 4]>,
}

impl Queue {
    /// Its band, which is cleared first if that is due.
    #[inline(always)]
    fn reach<'a>(&mut self, part: &'a mut Band, number: usize) -> Band<'a> {
        let band = band_of(part, number);
        if let Some(color) = self.under.take() {
            band.pixels.fill(color);
        }
        band
    }
}

#[inline(always)]
fn deal<S: Simd>(simd: S, sprites: &[Sprite], queues: &mut [Queue], part: &mut Band) {
    let (within, top) = (part.rows.clone(), part.rows.start);
    for sprite in sprites {
        let sprite = sprite::drawable(sprite);
        let rows = sprite::touched(&sprite, 1, within.clone());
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

pub(crate) fn band_of<'a>(part: &'a mut Band, number: usize) -> Band<'a> {
    let (width, stride, top) = (part.width, part.stride, part.rows.start + number * ROWS);
    let rows = top..part.rows.end.min(top + ROWS);
    Band {
        pixels: &mut part.pixels[number * ROWS * stride..][..rows.len() * stride],
        width,
        stride,
        rows,
        adds: part.adds,
    }
}

fn drain<S: Simd>(simd: S, queue: &mut Queue, number: usize, part: &mut Band) {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut band = queue.reach(part, number);
            for sprite in &queue.sprites {
                sprite::draw(simd, sprite, &mut band);
            }
        },
    );
    queue.sprites.clear();
}

#[cfg(test)]
pub(crate) mod tests {
    use carom_base::Random;
    use kurbo::Point;

    use super::*;

    /// Holds a kernel to a plain version, which gives a pixel's premultiplied levels from its centre. It paints over
    /// an opaque picture and a translucent one, and adds to each.
    pub fn assert_paints(
        tolerance: f64,
        plain: impl Fn(Point) -> [f64; 4],
        mut kernel: impl FnMut(&mut Band),
    ) {
        let center = |n: u32| Point::new(f64::from(n % 121) + 0.5, f64::from(n / 121) + 0.5);
        let sources: Vec<_> = (0..121 * 99).map(center).map(plain).collect();
        for (under, adds) in
            [[200, 90, 0, 255], [9, 0, 30, 40]].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let mut picture = Picture::default();
            picture.resize([121, 99]);
            picture.pixels.fill(under);
            let stride = picture.stride();
            kernel(&mut Band {
                pixels: &mut picture.pixels,
                width: 121,
                stride,
                rows: 0..99,
                adds,
            });
            for (n, (pixel, source)) in (0..).zip(picture.rows().flatten().zip(&sources)) {
                let kept = if adds { 1.0 } else { 1.0 - source[3] / 255.0 };
                for channel in 0..4 {
                    let wanted = (source[channel] + f64::from(under[channel]) * kept).min(255.0);
                    let error = (f64::from(pixel[channel]) - wanted).abs();
                    assert!(
                        error < tolerance,
                        "{pixel:?} at {}, not {wanted} in {channel}",
                        center(n)
                    );
                }
                assert!(pixel[3] >= under[3] && pixel.iter().all(|&level| level <= pixel[3]));
            }
        }
    }

    #[test]
    fn every_vector_width_and_number_of_threads_gives_the_same_bits() {
        let mut random = Random::new(1);
        let sprites: Vec<Sprite> = (0..5000).map(|_| sprite::tests::any(&mut random)).collect();
        let blits: Vec<Blit> = (0..400).map(|_| crate::blit::tests::any(&mut random)).collect();
        let mut lines = Lines::default();
        lines.begin([101, 99]);
        (0..100).for_each(|_| crate::lines::tests::add_any(&mut lines, &mut random));
        let [widest, narrowest] =
            [(Level::new(), 3), (Level::baseline(), 1)].map(|(level, threads)| {
                let mut picture = Picture::default();
                picture.resize([101, 99]);
                let mut bands =
                    Bands { threads, level, under: Some([0, 9, 0, 9]), ..Bands::default() };
                bands.draw(&sprites, &mut picture);
                bands.blit(&blits, &mut picture);
                bands.stroke(&lines, &mut picture);
                bands.adds = true;
                bands.draw(&sprites[..9], &mut picture);
                bands.blit(&blits[..9], &mut picture);
                picture.pixels
            });
        assert!(widest.iter().any(|pixel| pixel[0] > 0));
        assert!(widest == narrowest);
    }
}
