//! Spells a byte as a binary search. A common byte takes few decisions, and so little time.

use core::ops::Range;

/// The pivots of a search over all bytes, in preorder.
pub type Tree = [u8; 255];

/// Splits each range where its halves are nearest to equally common.
pub fn balanced(counts: &[u32; 256]) -> Tree {
    let mut tree = [0; 255];
    split(&mut tree, 0..256, counts);
    tree
}

fn split(tree: &mut [u8], bytes: Range<usize>, counts: &[u32; 256]) {
    let weight = |range: Range<usize>| counts[range].iter().map(|count| count + 1).sum::<u32>();
    let imbalance = |&at: &usize| weight(bytes.start..at).abs_diff(weight(at..bytes.end));
    let Some(pivot) = (bytes.start + 1..bytes.end).min_by_key(imbalance) else { return };
    tree[0] = pivot as u8;
    let (below, above) = tree[1..].split_at_mut(pivot - bytes.start - 1);
    split(below, bytes.start..pivot, counts);
    split(above, pivot..bytes.end, counts);
}
