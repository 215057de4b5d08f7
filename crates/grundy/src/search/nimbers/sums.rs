//! The options of the positions that are being searched, as a stack.

use super::{Impartial, Known, Piece};

/// Options, each a sum of pieces and a heap.
pub(crate) struct Sums<S, K> {
    pub(super) pieces: Vec<Piece<S, K>>,
    pub(super) sums: Vec<Sum>,
    /// Where the pieces of the sum that is being given start.
    start: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) start: usize,
    pub(super) len: u32,
    /// The size of the largest piece.
    size: u32,
    pub(super) heap: u64,
}

/// A height of the stack.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) pieces: usize,
    pub(super) sums: usize,
}

impl<S, K: Eq> Sums<S, K> {
    pub(super) fn new() -> Self {
        Self { pieces: Vec::new(), sums: Vec::new(), start: 0 }
    }

    /// Adds a piece to the sum that is being given.
    #[inline(always)]
    pub(crate) fn piece(&mut self, piece: Piece<S, K>) {
        self.pieces.push(piece);
    }

    /// Ends a sum, with a heap beside its pieces.
    #[inline(always)]
    pub(crate) fn end(&mut self, heap: u64) {
        let start = std::mem::replace(&mut self.start, self.pieces.len());
        self.sums.push(Sum { start, len: (self.start - start) as u32, size: 0, heap });
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { pieces: self.pieces.len(), sums: self.sums.len() }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, mark: Mark) {
        self.pieces.truncate(mark.pieces);
        self.sums.truncate(mark.sums);
        self.start = mark.pieces;
    }

    /// Moves the pieces whose values are known into their heaps. Sums that are then small heaps
    /// leave the stack, and are returned.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        from: Mark,
        game: &impl Impartial<State = S, Key = K>,
    ) -> Known {
        let (mut found, mut kept) = (Known::default(), from.sums);
        for index in from.sums..self.sums.len() {
            let mut sum = self.sums[index];
            let pieces = &mut self.pieces[sum.start..][..sum.len as usize];
            let mut open = 0;
            for next in 0..pieces.len() {
                if let Some(value) = game.known(&pieces[next]).value() {
                    sum.heap ^= value;
                } else {
                    if open != next {
                        pieces.swap(open, next);
                    }
                    open += 1;
                }
            }
            sum.len = open as u32;
            let is_done = (open == 0) & (sum.heap < Known::SMALL);
            found |= Known(u64::from(is_done) << (sum.heap % Known::SMALL));
            self.sums[kept] = sum;
            kept += usize::from(!is_done);
        }
        self.sums.truncate(kept);
        found
    }

    /// Puts the largest piece of each sum last, and the sums in which it is small first.
    #[inline(always)]
    pub(super) fn order(&mut self, from: Mark, game: &impl Impartial<State = S, Key = K>) {
        let sums = &mut self.sums[from.sums..];
        for sum in sums.iter_mut() {
            let mut pieces = &mut self.pieces[sum.start..][..sum.len as usize];
            if pieces.len() > 1 {
                pieces = without_twins(pieces);
                pieces.sort_unstable_by_key(|piece| game.size(&piece.state));
                sum.len = pieces.len() as u32;
            }
            if let Some(largest) = pieces.last() {
                sum.size = game.size(&largest.state);
            }
        }
        sums.sort_unstable_by_key(|sum| sum.size);
    }
}

/// Two pieces that are alike cancel.
fn without_twins<S, K: Eq>(pieces: &mut [Piece<S, K>]) -> &mut [Piece<S, K>] {
    let mut kept = 0;
    for next in 0..pieces.len() {
        if let Some(twin) = pieces[..kept].iter().position(|other| other.key == pieces[next].key) {
            kept -= 1;
            pieces.swap(twin, kept);
        } else {
            pieces.swap(kept, next);
            kept += 1;
        }
    }
    &mut pieces[..kept]
}
