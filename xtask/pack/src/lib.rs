//! Compresses wasm by context mixing, to a fifth less than xz does. Unpacking is as slow as packing.
//!
//! `context` follows the instructions, `tree` spells each byte as a few decisions, `model` predicts
//! those from each context's `history`, and `coder` writes them. Both ends run the same model.
//!
//! A packed file starts with the module's length and the bounds of its code section, as little-endian
//! `u32`s. Then come each field's tree, and the module, all coded.

#![no_std]

extern crate alloc;

mod coder;
mod context;
mod history;
mod model;
mod tree;

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

use coder::{Coder, Decoder, Encoder};
use context::{Context, FIELDS};
use model::Model;
use tree::Tree;

/// Packs any bytes, though only wasm packs well.
pub fn pack(wasm: &[u8]) -> Vec<u8> {
    let code = code_section(wasm).unwrap_or_default();
    let (mut counts, mut context) = ([[0; 256]; FIELDS], Context::new());
    for (at, &byte) in wasm.iter().enumerate() {
        counts[context.field() as usize][usize::from(byte)] += 1;
        context.push(byte, code.contains(&(at + 1)));
    }
    let header = [wasm.len(), code.start, code.end].map(|number| (number as u32).to_le_bytes());
    let mut encoder = Encoder::new();
    transcode(&mut encoder, counts.each_ref().map(tree::balanced), &mut wasm.to_vec(), code);
    [header.as_flattened(), &encoder.finish()].concat()
}

/// The bytes that `pack` was given. There is no checksum.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (header, coded) = packed.split_at_checked(12)?;
    let number = |n: usize| u32::from_le_bytes(header.as_chunks().0[n]) as usize;
    let mut wasm = vec![0; number(0)];
    transcode(&mut Decoder::new(coded)?, [[0; 255]; FIELDS], &mut wasm, number(1)..number(2));
    Some(wasm)
}

/// Writes the trees and the module, or reads over them.
fn transcode(
    coder: &mut impl Coder,
    mut trees: [Tree; FIELDS],
    wasm: &mut [u8],
    code: Range<usize>,
) {
    let (mut model, mut context, even) = (Model::new(), Context::new(), tree::balanced(&[0; 256]));
    // Over rare bytes, the steps from one pivot to the next repeat.
    let mut last = 0_u8;
    for pivot in trees.as_flattened_mut() {
        let step = model.code(coder, &context, &even, pivot.wrapping_sub(last));
        context.push(step, false);
        last = last.wrapping_add(step);
        *pivot = last;
    }
    for (at, byte) in wasm.iter_mut().enumerate() {
        *byte = model.code(coder, &context, &trees[context.field() as usize], *byte);
        context.push(*byte, code.contains(&(at + 1)));
    }
}

fn code_section(wasm: &[u8]) -> Option<Range<usize>> {
    const CODE: u8 = 10;
    let mut at = b"\0asm\x01\0\0\0".len();
    loop {
        let (&id, rest) = wasm.get(at..)?.split_first()?;
        let digits = rest.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        let size =
            rest[..digits].iter().rfold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let start = at + 1 + digits;
        at = start + size;
        if id == CODE {
            return Some(start..at);
        }
    }
}

/// An array too large for the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(length: u32) -> Vec<u8> {
        let scrambled = |n| (0..3).fold(n, |mixed, _| context::hash(mixed, mixed >> 7));
        (0..length).map(|n| (scrambled(n) >> 24) as u8).collect()
    }

    /// A module of one code section, whose size takes three bytes.
    fn module(code: &[u8]) -> Vec<u8> {
        let size = [code.len() | 0x80, code.len() >> 7 | 0x80, code.len() >> 14].map(|n| n as u8);
        [&b"\0asm\x01\0\0\0\x0a"[..], &size, code].concat()
    }

    #[test]
    fn any_bytes_come_back() {
        let (whole, endless_number) =
            (module(&noise(50_000)), [&[0x41][..], &[0xff; 999]].concat());
        let cut = whole[..999].to_vec();
        for bytes in
            [vec![], vec![0xff], vec![0; 99_999], noise(9999), module(&endless_number), cut, whole]
        {
            assert_eq!(unpack(&pack(&bytes)), Some(bytes));
        }
    }

    #[test]
    fn repeated_instructions_cost_almost_nothing() {
        // local.get 0, f64.load offset=8, local.set 1
        let wasm = module(&[0x20, 0, 0x2b, 3, 8, 0x21, 1].repeat(20_000));
        assert_eq!(code_section(&wasm), Some(12..wasm.len()));
        assert!(pack(&wasm).len() < wasm.len() / 100);
    }

    #[test]
    fn a_file_with_no_header_is_refused() {
        assert_eq!(unpack(&[0; 15]), None);
    }
}
