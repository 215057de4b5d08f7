//! Checks guesses: every rare value below a guess has to be an option too.
//!
//! Each value has a row with a bit for each recent heap. A move that splits off a fixed heap gives a
//! value wherever one row, shifted, has a bit; so it settles hundreds of heaps in a few instructions.
//! The moves to try are learnt: a heap that none settles is searched, and its move joins the list.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x32, u64x4};

use super::code::Code;
use super::lanes::{LANES, load};
use super::space::Space;
use crate::heap::values::Cell;

/// The heaps in one vector of bits, and the most vectors that are checked together.
const BITS: usize = 256;
const WIDEST: usize = 4;
const MOST_HINTS: usize = 1 << 13;

/// A heap has a certain value as an option if the heap `distance` below it has the value `row`.
#[derive(Clone, Copy)]
pub(super) struct Hint {
    row: u32,
    distance: u32,
}

/// Where each value occurs among the recent heaps.
#[derive(Default)]
pub(super) struct Rows {
    bytes: Vec<u8>,
    /// The bytes of one row.
    stride: usize,
    /// No hint looks further back.
    window: usize,
    /// The heaps that the bits stand for. It begins at a multiple of 32; all later bits are 0.
    known: Range<usize>,
}

impl Rows {
    /// Rows for values up to `largest`, to check up to `block` heaps at a time.
    pub(super) fn new(largest: usize, window: usize, block: usize) -> Self {
        let stride =
            (window + window / 2 + 2 * block + 2 * WIDEST * BITS).div_ceil(1024) * 128 + 64;
        Self { bytes: vec![0; (largest + 1) * stride], stride, window, known: 0..0 }
    }

    pub(super) fn values(&self) -> usize {
        self.bytes.len().checked_div(self.stride).unwrap_or(0)
    }

    pub(super) fn window(&self) -> usize {
        self.window
    }

    /// Drops the bits of the heaps from `heap` on.
    pub(super) fn forget(&mut self, heap: usize) {
        let end = (heap / LANES * LANES).clamp(self.known.start, self.known.end);
        let stale = (end - self.known.start) / 8..self.known.len().div_ceil(8);
        self.bytes.chunks_mut(self.stride).for_each(|row| row[stale.clone()].fill(0));
        self.known.end = end;
    }

    /// Makes the rows ready to check the heaps from `from` to the end of `cells`.
    #[inline(always)]
    pub(super) fn update<S: Simd, T: Cell>(&mut self, simd: S, cells: &[T], from: usize) {
        if cells.len() - self.known.start + WIDEST * BITS + 128 > 8 * self.stride {
            let start = (from - self.window) / LANES * LANES - LANES;
            let used = self.known.len().div_ceil(8);
            let kept = ((start - self.known.start) / 8).min(used)..used;
            for row in self.bytes.chunks_mut(self.stride) {
                row.copy_within(kept.clone(), 0);
                row[kept.len()..used].fill(0);
            }
            self.known = start..self.known.end.max(start);
        }
        let (base, mut heap) = (self.known.start, (self.known.end / LANES * LANES).max(1));
        while size_of::<T>() == 1 && self.values() <= 128 && heap > 1 && heap + LANES <= cells.len()
        {
            let ([values, _], place) = (load(simd, &cells[heap..]), (heap - base) / 8);
            let mut value = u8x32::splat(simd, 0);
            for row in self.bytes.chunks_exact_mut(self.stride) {
                let bits = values.simd_eq(value).to_bitmask() as u32;
                row[place..][..4].copy_from_slice(&bits.to_le_bytes());
                value += 1;
            }
            heap += LANES;
        }
        for (heap, value) in cells.iter().enumerate().skip(heap) {
            self.bytes[value.index() * self.stride + (heap - base) / 8] |= 1 << (heap % 8);
        }
        self.known.end = cells.len();
    }

    /// The bits of `row` for the heaps from `first` on.
    #[inline(always)]
    fn bits<S: Simd, const K: usize>(&self, simd: S, row: usize, first: usize) -> [u64x4<S>; K] {
        let (place, shift) = (row * self.stride + (first - self.known.start) / 8, first as u32 % 8);
        let bytes = &self.bytes[place..][..K * LANES + 1];
        let mut bits = [u64x4::splat(simd, 0); K];
        for (bits, at) in bits.iter_mut().zip((0..).step_by(LANES)) {
            *bits =
                words(simd, &bytes[at..]) >> shift | words(simd, &bytes[at + 1..]) << (8 - shift);
        }
        bits
    }
}

#[inline(always)]
fn words<S: Simd>(simd: S, bytes: &[u8]) -> u64x4<S> {
    let words = u64x4::from_bytes(u8x32::from_slice(simd, &bytes[..LANES]));
    if cfg!(target_endian = "little") { words } else { words.swap_bytes() }
}

/// Guesses to check.
pub(super) struct Check<'a, T> {
    pub(super) code: &'a Code,
    pub(super) space: Space,
    pub(super) rows: &'a Rows,
    pub(super) cells: &'a [T],
    /// The values before this heap are known to be right.
    pub(super) from: usize,
}

impl<T: Cell> Check<'_, T> {
    /// The first heap that lacks an option below its guess, among the values from `least` on that
    /// `hints` has a list for.
    #[inline(always)]
    pub(super) fn first_fault<S: Simd>(
        &self,
        simd: S,
        least: usize,
        hints: &mut [Vec<Hint>],
    ) -> Option<usize> {
        let mut first = self.from;
        while first < self.cells.len() {
            let (fault, count) = match self.cells.len() - first {
                ..=512 => (self.fault_in::<S, 1>(simd, first, least, hints), BITS),
                _ => (self.fault_in::<S, WIDEST>(simd, first, least, hints), WIDEST * BITS),
            };
            if fault.is_some() {
                return fault;
            }
            first += count;
        }
        None
    }

    #[inline(always)]
    fn fault_in<S: Simd, const K: usize>(
        &self,
        simd: S,
        first: usize,
        least: usize,
        hints: &mut [Vec<Hint>],
    ) -> Option<usize> {
        let (mut larger, mut fault) = ([u64x4::splat(simd, 0); K], usize::MAX);
        for value in (least..self.rows.values()).rev() {
            let lanes = |heap, bits: u64| if self.space.is_common(heap, value) { 0 } else { bits };
            let rare = lanes(first, u64::MAX / 3) | lanes(first + 1, u64::MAX / 3 * 2);
            if let Some(hints) = hints.get_mut(value - least).filter(|_| rare != 0) {
                let mut open = larger;
                for open in &mut open {
                    *open &= rare;
                }
                fault = self.settle(simd, (first, fault), value, open, hints);
            }
            for (larger, bits) in larger.iter_mut().zip(self.rows.bits::<S, K>(simd, value, first))
            {
                *larger |= bits;
            }
        }
        (fault < usize::MAX).then_some(fault)
    }

    /// The first of the `open` heaps that has no move to `value`, if it is before `fault`.
    #[inline(always)]
    fn settle<S: Simd, const K: usize>(
        &self,
        simd: S,
        (first, fault): (usize, usize),
        value: usize,
        mut open: [u64x4<S>; K],
        hints: &mut Vec<Hint>,
    ) -> usize {
        for batch in hints.chunks(4) {
            let mut any = open[0];
            for &open in &open[1..] {
                any |= open;
            }
            if any.simd_eq(0).all_true() {
                return fault;
            }
            for &hint in batch {
                self.apply(simd, first, hint, &mut open);
            }
        }
        for word in 0..4 * K {
            while let bits @ 1.. = open[word / 4][word % 4] {
                let heap = first + 64 * word + bits.trailing_zeros() as usize;
                if heap >= fault {
                    return fault;
                }
                let Some(distance) = self.code.witness(simd, self.cells, heap, value) else {
                    return heap;
                };
                open[word / 4][word % 4] = bits & (bits - 1);
                // The heap that is split off is known to be right, and is always the smaller one.
                if distance <= self.rows.window.min(self.from / 2 - 1) && hints.len() < MOST_HINTS {
                    let row = self.cells[heap - distance].index() as u32;
                    hints.push(Hint { row, distance: distance as u32 });
                    self.apply(simd, first, hints[hints.len() - 1], &mut open);
                }
            }
        }
        fault
    }

    #[inline(always)]
    fn apply<S: Simd, const K: usize>(
        &self,
        simd: S,
        first: usize,
        hint: Hint,
        open: &mut [u64x4<S>; K],
    ) {
        let bits = self.rows.bits::<S, K>(simd, hint.row as usize, first - hint.distance as usize);
        for (open, bits) in open.iter_mut().zip(bits) {
            *open &= !bits;
        }
    }
}

/// Puts first the hints whose rows have the most bits, since they settle the most heaps.
pub(super) fn sort(hints: &mut [Vec<Hint>], rows: &Rows) {
    let ones = |row: &[u8]| {
        row.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word).count_ones()).sum()
    };
    let ones: Vec<u32> = rows.bytes.chunks(rows.stride).map(ones).collect();
    for hints in hints {
        hints.sort_by_key(|hint| std::cmp::Reverse(ones[hint.row as usize]));
    }
}
