//! One value at a time, with no guessing.
//!
//! Some splits are marked one by one. The least values that they miss are then sought among all the
//! splits, sixteen at once; one that a whole round does not find is the mex.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::code::Code;
use super::lanes::{LANES, Tables, nibbles, pairs};
use super::space::Census;
use crate::heap::values::Cell;

/// The splits of each kind between two changes of the values that are sought.
const STRETCH: usize = 8 * LANES;
const MOST_SOUGHT: usize = 16;

#[derive(Default)]
pub(super) struct Exact {
    seen: Vec<u8>,
    /// How many splits of each kind are marked one by one. It follows what pays.
    sample: usize,
    /// About how many cycles the last value took.
    pub(super) cost: usize,
}

/// Marks the values of `pairs`. Loading a few before any is stored keeps the loads from waiting.
#[inline(always)]
fn mark<const N: usize>(seen: &mut [u8], values: [usize; N]) {
    let top = seen.len() - 1;
    for value in values {
        seen[value & top] = 1;
    }
}

impl Exact {
    /// The value of the heap after `cells`, of which none exceeds `largest`.
    #[inline(always)]
    pub(super) fn next<S: Simd, T: Cell>(
        &mut self,
        simd: S,
        code: &Code,
        census: &Census,
        cells: &[T],
        largest: usize,
    ) -> usize {
        let (heap, size) = (cells.len(), (largest + 1).next_power_of_two());
        self.seen.clear();
        self.seen.resize(size, 0);
        self.cost = size / 4;
        self.seen[0] = code.wholes.contains(&heap).into();
        for &taken in code.singles.iter().take_while(|&&taken| taken < heap) {
            self.seen[cells[heap - taken].index()] = 1;
        }
        if heap < code.reach + 4 * STRETCH || size_of::<T>() > 2 || code.splits.is_empty() {
            self.mark_splits(code, cells, usize::MAX);
            return self.missing(0).unwrap_or(size);
        }
        let mut bound = size;
        if let Some(space) = census.space {
            self.mark_rare(code, &census.rare, cells);
            let mut missing =
                std::iter::successors(self.missing(0), |value| self.missing(value + 1));
            bound = missing.find(|&value| space.is_common(heap, value)).unwrap_or(size);
        }
        self.mark_splits(code, cells, self.sample);
        let (mex, lead) = self.seek(simd, code, cells, bound);
        self.sample = match lead > 2 * self.sample + STRETCH {
            true => (self.sample + self.sample / 32 + 8).min(heap / 4),
            false => self.sample.saturating_sub(self.sample / 32 + 1),
        };
        mex
    }

    /// The least value from `from` on that is not marked, if there is room for one.
    #[inline(always)]
    fn missing(&self, from: usize) -> Option<usize> {
        memchr::memchr(0, &self.seen[from..]).map(|offset| from + offset)
    }

    #[inline(always)]
    fn mark_splits<T: Cell>(&mut self, code: &Code, cells: &[T], most: usize) {
        for rest in code.splits.iter().filter_map(|&taken| cells.len().checked_sub(taken)) {
            let count = code.halves(rest).min(most);
            let Some(small) = cells.get(1..=count) else { continue };
            let (small, last_small) = small.as_chunks::<8>();
            let (last_large, large) = cells[rest - count..rest].as_rchunks::<8>();
            for (a, b) in small.iter().zip(large.iter().rev()) {
                mark::<8>(&mut self.seen, std::array::from_fn(|i| a[i].index() ^ b[7 - i].index()));
            }
            for (a, b) in last_small.iter().zip(last_large.iter().rev()) {
                mark(&mut self.seen, [a.index() ^ b.index()]);
            }
            self.cost += count;
        }
    }

    /// Marks every split with a rare heap in it, and so every common value that is an option.
    #[inline(always)]
    fn mark_rare<T: Cell>(&mut self, code: &Code, rare: &[usize], cells: &[T]) {
        for &taken in &code.splits {
            let cells = &cells[..cells.len() - taken];
            let rare = &rare[..rare.partition_point(|&heap| heap < cells.len())];
            let middle = rare.binary_search(&(cells.len() / 2)).ok();
            let middle = middle.filter(|_| code.unequal && cells.len().is_multiple_of(2));
            let value = |heap: usize| cells[heap].index() ^ cells[cells.len() - heap].index();
            for part in middle.map_or([rare, &[]], |index| [&rare[..index], &rare[index + 1..]]) {
                let (batches, others) = part.as_chunks::<8>();
                batches.iter().for_each(|batch| mark(&mut self.seen, batch.map(value)));
                others.iter().for_each(|&heap| mark(&mut self.seen, [value(heap)]));
            }
            self.cost += 2 * rare.len();
        }
    }

    /// The least value below `bound` that no split has, or else `bound`; and how many splits of each
    /// kind went by before it, or the last other value, came to be sought.
    #[inline(always)]
    fn seek<S: Simd, T: Cell>(
        &mut self,
        simd: S,
        code: &Code,
        cells: &[T],
        bound: usize,
    ) -> (usize, usize) {
        let heap = cells.len();
        let stretches = (heap / 2).saturating_sub(self.sample).div_ceil(STRETCH).max(1);
        // Each value that is sought, in order, with the step at which that began.
        let (mut sought, mut next) =
            (smallvec::SmallVec::<[(usize, usize); MOST_SOUGHT]>::new(), 0);
        let (mut tables, mut is_stale, mut lead) = ([Tables::default(); 2], true, 0);
        for step in 0.. {
            while sought.len() < MOST_SOUGHT
                && let Some(value) = self.missing(next).filter(|&value| value < bound)
            {
                sought.push((value, step));
                next = value + 1;
            }
            let Some(&(least, since)) = sought.first() else { break };
            lead = since * STRETCH;
            if step - since == stretches {
                return (least, lead);
            }
            if is_stale {
                tables = [Tables::default(); 2];
                for (index, (value, _)) in sought.iter().enumerate() {
                    for (nibble, table) in tables[index / 8].0.iter_mut().enumerate() {
                        table[value >> (4 * nibble) & 15] |= 1 << (index % 8);
                    }
                }
            }
            let (first, mut found) = (self.sample + 1 + step % stretches * STRETCH, 0);
            for rest in code.splits.iter().map(|taken| heap - taken) {
                // The last stretch is moved back, so that it is whole.
                let first = first.min(code.halves(rest) + 1 - STRETCH);
                found |= match self.seen.len() {
                    _ if size_of::<T>() == 1 => find::<S, T, 2>(simd, &tables, cells, first, rest),
                    ..=4096 => find::<S, T, 3>(simd, &tables, cells, first, rest),
                    _ => find::<S, T, 4>(simd, &tables, cells, first, rest),
                };
                self.cost += STRETCH / 3;
            }
            is_stale = found != 0;
            if is_stale {
                let mut bits = (0..).map(|index| found >> index & 1);
                sought.retain(|_| bits.next() == Some(0));
            }
        }
        (bound, lead)
    }
}

/// Which of the sought values occur in one stretch of the splits of `rest`. A table has a bit for
/// each of eight values, at that value's nibble.
#[inline(always)]
fn find<S: Simd, T: Cell, const NIBBLES: usize>(
    simd: S,
    tables: &[Tables; 2],
    cells: &[T],
    first: usize,
    rest: usize,
) -> u16 {
    let tables = [tables[0].load(simd), tables[1].load(simd)];
    let mut found = [u8x32::splat(simd, 0); 2];
    for offset in (0..STRETCH).step_by(LANES) {
        let nibbles = nibbles(pairs(simd, cells, first + offset, rest));
        for (found, tables) in found.iter_mut().zip(tables) {
            let mut all = tables[0].swizzle_dyn_within_blocks(nibbles[0]);
            for nibble in 1..NIBBLES {
                all &= tables[nibble].swizzle_dyn_within_blocks(nibbles[nibble]);
            }
            *found |= all;
        }
    }
    if !(found[0] | found[1]).simd_ne(0).any_true() {
        return 0;
    }
    u16::from_le_bytes(
        found.map(|found| found.to_array().into_iter().fold(0, |all, lane| all | lane)),
    )
}
