//! Remembers the last five bytes that followed each context.

use alloc::boxed::Box;
use core::array::from_fn;

use wide::u8x16;

use crate::context::CONTEXTS;
use crate::filled;

/// The table has 2^18 entries, or 2 MB. Twice that saves 1%, and misses the cache more.
const INDEX_BITS: u32 = 18;
/// An entry starts with its bytes, the newest lowest.
const BYTES: u64 = (1 << 40) - 1;
/// Then comes a bit for each of those that is there,
const PRESENT: u64 = 0x1f << 40;
/// and then a check of the hash.
const CHECK: u64 = !0 << 48;

pub struct Table(Box<[u64; 1 << INDEX_BITS]>);

/// One entry for each context.
pub struct Histories {
    indices: [usize; CONTEXTS],
    entries: [u64; CONTEXTS],
}

impl Table {
    pub fn new() -> Self {
        Self(filled(0))
    }

    /// A context that is new, or has lost its place to another, has an empty history.
    pub fn get(&self, hashes: [u32; CONTEXTS]) -> Histories {
        let indices = from_fn(|n| (hashes[n] >> (32 - INDEX_BITS)) as usize);
        let entries = from_fn(|n| {
            let (entry, empty) = (self.0[indices[n]], u64::from(hashes[n]) << 48);
            core::hint::select_unpredictable(entry & CHECK == empty, entry, empty)
        });
        Histories { indices, entries }
    }

    pub fn add(&mut self, histories: &Histories, byte: u8) {
        for (index, entry) in histories.indices.into_iter().zip(histories.entries) {
            let present = (entry & PRESENT) << 1 & PRESENT | 1 << 40;
            self.0[index] = entry & CHECK | present | entry << 8 & BYTES | u64::from(byte);
        }
    }
}

/// These give a bit for each byte of each history, in a byte for each context.
impl Histories {
    pub fn present(&self) -> u64 {
        self.entries.iter().rfold(0, |mask, &entry| mask << 8 | (entry & PRESENT) >> 40)
    }

    pub fn at_least(&self, pivot: u8) -> u64 {
        self.entries.as_chunks::<2>().0.iter().rfold(0, |mask, pair| {
            let bytes: u8x16 = wide::bytemuck::cast(pair.map(u64::to_le));
            mask << 16 | u64::from(bytes.max(u8x16::splat(pivot)).simd_eq(bytes).to_bitmask())
        })
    }
}
