//! A binary arithmetic coder of 32 bits, with no carry.

use alloc::vec::Vec;

pub trait Coder {
    /// Writes `bit`, or ignores it and reads one. The chance of a one is `chance` / 65536.
    fn code(&mut self, bit: bool, chance: u16) -> bool;
}

struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last number that stands for a one.
    fn middle(&self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps a bit's part, and shifts out the leading bytes that this settles.
    fn narrow(&mut self, bit: bool, middle: u32, mut settled: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (self.low, middle) } else { (middle + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

pub struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Encoder {
    fn code(&mut self, bit: bool, chance: u16) -> bool {
        self.interval.narrow(bit, self.interval.middle(chance), |byte| self.bytes.push(byte));
        bit
    }
}

pub struct Decoder<'a> {
    interval: Interval,
    /// The four bytes that lie within the interval.
    window: u32,
    rest: core::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        let window = u32::from_be_bytes(*first);
        Some(Self { interval: Interval::WHOLE, window, rest: rest.iter() })
    }
}

impl Coder for Decoder<'_> {
    fn code(&mut self, _: bool, chance: u16) -> bool {
        let middle = self.interval.middle(chance);
        let bit = self.window <= middle;
        self.interval.narrow(bit, middle, |_| {
            self.window = self.window << 8 | u32::from(*self.rest.next().unwrap_or(&0));
        });
        bit
    }
}
