//! Ordered dithering of alpha, for a GIF's one bit of it.

/// Bayer's matrix.
const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// So many pixels may be stippled without a word, as at the tips of sharp corners.
const UNNOTICED: usize = 16;

/// Makes each translucent pixel solid or clear, so that an area keeps its mean, and says whether that shows. The smoothed
/// edge of a solid shape is left to be rounded, which keeps it clean.
pub(crate) fn stipple(pixels: &mut [[u8; 4]], width: usize) -> bool {
    let alphas: Vec<u8> = pixels.iter().map(|pixel| pixel[3]).collect();
    let around = |at: usize, end: usize| at.saturating_sub(1)..(at + 2).min(end);
    let mut stippled = 0;
    for (at, pixel) in
        pixels.iter_mut().enumerate().filter(|(_, pixel)| (1..255).contains(&pixel[3]))
    {
        let (x, y) = (at % width, at / width);
        let mut near =
            around(y, alphas.len() / width).flat_map(|y| &alphas[y * width..][around(x, width)]);
        let would_vanish = near.clone().all(|&alpha| alpha < 128);
        if would_vanish || near.all(|alpha| (1..255).contains(alpha)) {
            pixel[3] = if pixel[3] > 16 * RANKS[y % 4][x % 4] + 8 { 255 } else { 0 };
            stippled += 1;
        }
    }
    stippled > UNNOTICED
}
