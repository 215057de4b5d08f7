//! The nimber of one connected region, by search on Domineering's bitboards.

use super::{ENTRY, mirrors};
use crate::board::Bits;
use crate::engine::Engine;
use crate::rules::domineering::{Frame, Task};
use crate::search::Part;
use crate::search::nimbers::{Answer, Packed, Piece, Question, Sums, search};

/// A region of fewer cells is searched before another thread could start.
const WORTH_THREADS: u32 = 20;

impl Task for Question {
    type Answer = Option<u64>;

    fn run<const N: usize, const S: usize>(
        self,
        frame: &Frame<N, S>,
        Part { state, key, .. }: Part<Frame<N, S>>,
        engine: &mut Engine,
    ) -> Answer {
        let (name, is_large) = ((ENTRY.name, [frame.stride, N]), state.len() >= WORTH_THREADS);
        search(frame, &Piece { state, key }, self, name, is_large, engine)
    }
}

impl<const N: usize, const S: usize> Packed for Frame<N, S> {
    type State = Bits<N>;
    type Key = Bits<N>;

    #[inline(always)]
    fn options(&self, &region: &Bits<N>, out: &mut Sums<Bits<N>, Bits<N>>) {
        for step in [1, self.stride] {
            self.place(
                region,
                step,
                region & region >> step,
                #[inline(always)]
                |part| match part {
                    Some(Part { state, key, .. }) => out.piece(Piece { state, key }),
                    None => out.end(0),
                },
            );
        }
    }

    /// The moves and the cells, which favours dominoes that block many others.
    #[inline(always)]
    fn size(&self, &region: &Bits<N>) -> u32 {
        (region & region >> 1).len() + (region & region >> self.stride).len() + region.len()
    }

    #[inline(always)]
    fn is_zero(&self, region: &Bits<N>) -> bool {
        let words = region.as_ref();
        let Some(top) = words.iter().rposition(|&word| word != 0) else { return true };
        if let &[word] = words
            && word.reverse_bits() >> word.leading_zeros() != word >> word.trailing_zeros()
        {
            return false;
        }
        let ends = region.first() + 64 * top + words[top].ilog2() as usize;
        let contains = |bit: usize| words.get(bit / 64).is_some_and(|w| w >> (bit % 64) & 1 == 1);
        mirrors(region.members(), contains, ends, self.stride)
    }
}
