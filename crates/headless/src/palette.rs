use std::collections::HashMap;

use color_quant::NeuQuant;

/// The index of a pixel that isn't painted. Colours follow it.
pub(crate) const CLEAR: u8 = 0;
const COLORS: usize = 255;
/// When there are too many colours, so many of the commonest are kept exactly. Backgrounds and flat
/// fills then match from frame to frame, and moving things leave no trace on them.
const KEPT: usize = 63;
/// The samples that the remaining colours are learnt from.
const SAMPLES: usize = 6_000;

type Rgb = [u8; 3];

/// A GIF palette for the pixels, and each one's index in it.
pub(crate) fn index(pixels: &[Option<Rgb>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(PartialEq::eq);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for run in runs() {
        if let Some(color) = run[0] {
            *counts.entry(color).or_default() += run.len();
        }
    }
    let mut colors: Vec<Rgb> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| (std::cmp::Reverse(counts[color]), *color));

    let (kept, rest) = colors.split_at(if colors.len() > COLORS { KEPT } else { colors.len() });
    let mut palette = [[0; 3]].iter().chain(kept).flatten().copied().collect::<Vec<u8>>();
    let mut indices: HashMap<Rgb, u8> = kept.iter().copied().zip(1..=u8::MAX).collect();
    if !rest.is_empty() {
        let opaque = |&[red, green, blue]: &Rgb| [red, green, blue, 255];
        let spread = rest.iter().step_by(rest.len().div_ceil(SAMPLES)).cycle().take(SAMPLES);
        let learnt = NeuQuant::new(1, COLORS - KEPT, &spread.flat_map(opaque).collect::<Vec<u8>>());
        palette.extend(learnt.color_map_rgb());
        indices.extend(rest.iter().map(|c| (*c, (1 + KEPT + learnt.index_of(&opaque(c))) as u8)));
    }
    let index = |run: &[Option<Rgb>]| run[0].map_or(CLEAR, |color| indices[&color]);
    (palette, runs().flat_map(|run| std::iter::repeat_n(index(run), run.len())).collect())
}
