//! Nimbers of impartial positions, by a search with pruning (Lemoine and Viennot).
//!
//! A position has the value n exactly if it is lost beside a heap of n. One winning move refutes
//! that, so most options are never valued. Of a sum, only the largest part is searched so: the
//! others are replaced by their nimbers, and join the heap.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;

use crate::budget::{Progress, Stop};
use crate::engine::Engine;
use crate::number::Nimber;
use crate::stack::deeper;

/// The positions of an impartial game.
pub(crate) trait Impartial: Sized {
    /// A position that does not fall into independent parts.
    type State;
    /// Equal only for states of equal value.
    type Key: Clone + Eq + Hash;

    /// Gives `out` the parts of each option in turn.
    fn options(
        &self,
        state: &Self::State,
        out: &mut Sums<Self>,
        engine: &mut Engine,
    ) -> Result<(), Stop>;

    /// Whether a state is seen to be 0 without a search.
    fn is_zero(&self, _: &Self::State) -> bool {
        false
    }
}

/// A state, with its key.
pub(crate) struct Piece<G: Impartial> {
    pub(crate) state: G::State,
    pub(crate) key: G::Key,
    /// A guess at the cost of its search, for comparison with others.
    pub(crate) size: u64,
}

/// A list of sums, each of pieces and a heap.
pub(crate) struct Sums<G: Impartial> {
    pieces: Vec<Piece<G>>,
    sums: Vec<(Range<usize>, u64)>,
}

impl<G: Impartial> Sums<G> {
    /// Adds a piece to the sum that is being given. Two that are alike cancel.
    #[inline]
    pub(crate) fn piece(&mut self, piece: Piece<G>) {
        let start = self.start();
        match self.pieces[start..].iter().position(|other| other.key == piece.key) {
            Some(twin) => drop(self.pieces.swap_remove(start + twin)),
            None => self.pieces.push(piece),
        }
    }

    /// Ends a sum, with a heap beside its pieces.
    #[inline]
    pub(crate) fn end(&mut self, heap: u64) {
        let start = self.start();
        self.pieces[start..].sort_unstable_by_key(|piece| piece.size);
        self.sums.push((start..self.pieces.len(), heap));
    }

    fn start(&self) -> usize {
        self.sums.last().map_or(0, |(pieces, _)| pieces.end)
    }
}

/// A nimber as a heap. A searched value is at most a count of options, so all that are far beyond
/// such counts act alike.
pub(crate) fn heap_of(nimber: &Nimber) -> u64 {
    u64::try_from(nimber.size()).unwrap_or(u64::MAX).min(1 << 62)
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
enum Known {
    Is(u32),
    /// A bit for each small value that it does not have.
    IsNot(u32),
}

impl Known {
    fn settles(self, value: u64) -> Option<bool> {
        match self {
            Self::Is(own) => Some(u64::from(own) == value),
            Self::IsNot(values) => (values & bit(value) != 0).then_some(false),
        }
    }
}

/// The bit of a small value, or none.
fn bit(value: u64) -> u32 {
    if value < u32::BITS.into() { 1 << value } else { 0 }
}

/// What searches have found, by whole keys.
pub(crate) struct Findings<K>(HashMap<K, Known>);

impl<K> Default for Findings<K> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

/// A search in one game.
pub(crate) struct Prover<'a, G: Impartial> {
    game: &'a G,
    table: &'a mut HashMap<G::Key, Known>,
    pub(crate) engine: &'a mut Engine,
}

impl<'a, G: Impartial> Prover<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        findings: &'a mut Findings<G::Key>,
        engine: &'a mut Engine,
    ) -> Self {
        Self { game, table: &mut findings.0, engine }
    }

    /// The value of a piece: the first that no option has.
    pub(crate) fn nimber(&mut self, piece: &Piece<G>) -> Result<u64, Stop> {
        if let Known::Is(value) = self.known(piece) {
            return Ok(value.into());
        }
        let options = self.options(piece)?;
        self.least_missing(piece, &options, u64::MAX).map(|value| value.unwrap_or(u64::MAX))
    }

    /// Whether a piece has this value.
    pub(crate) fn has(&mut self, piece: &Piece<G>, value: u64) -> Result<bool, Stop> {
        if let Some(answer) = self.known(piece).settles(value) {
            return Ok(answer);
        } else if bit(value) == 0 {
            return Ok(self.nimber(piece)? == value);
        }
        let options = self.options(piece)?;
        if value > options.sums.len() as u64 || self.is_known_to_reach(&options, value) {
            return self.exclude(piece, value).map(|()| false);
        }
        Ok(self.least_missing(piece, &options, value)? == Some(value))
    }

    /// Whether pieces, the largest last, add up to this value.
    pub(crate) fn sum_has(&mut self, pieces: &[Piece<G>], mut value: u64) -> Result<bool, Stop> {
        let Some((largest, others)) = pieces.split_last() else { return Ok(value == 0) };
        for piece in others {
            value ^= self.nimber(piece)?;
        }
        self.has(largest, value)
    }

    fn known(&self, piece: &Piece<G>) -> Known {
        match self.table.get(&piece.key) {
            Some(&known) => known,
            None if self.game.is_zero(&piece.state) => Known::Is(0),
            None => Known::IsNot(0),
        }
    }

    /// The options, with the small and the split ones first.
    fn options(&mut self, piece: &Piece<G>) -> Result<Sums<G>, Stop> {
        let mut out = Sums { pieces: Vec::with_capacity(32), sums: Vec::with_capacity(32) };
        self.game.options(&piece.state, &mut out, self.engine)?;
        self.engine.budget.spend(1 + out.pieces.len())?;
        let Sums { pieces, sums } = &mut out;
        sums.sort_by_key(|(range, _)| pieces[range.clone()].last().map(|largest| largest.size));
        Ok(out)
    }

    /// The value of a piece, if it is at most `most`.
    fn least_missing(
        &mut self,
        piece: &Piece<G>,
        options: &Sums<G>,
        most: u64,
    ) -> Result<Option<u64>, Stop> {
        let known = self.known(piece);
        for value in (0..=most).filter(|&value| known.settles(value) != Some(false)) {
            if !deeper(|| self.reaches(options, value))? {
                let small = u32::try_from(value).map_err(|_| Stop::Memory)?;
                return self.record(piece, Known::Is(small)).map(|()| Some(value));
            }
            self.exclude(piece, value)?;
        }
        Ok(None)
    }

    /// Whether some option has this value.
    fn reaches(&mut self, options: &Sums<G>, value: u64) -> Result<bool, Stop> {
        self.engine.budget.spend(options.sums.len())?;
        if self.is_known_to_reach(options, value) {
            return Ok(true);
        }
        for (range, heap) in &options.sums {
            if self.sum_has(&options.pieces[range.clone()], value ^ heap)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_known_to_reach(&self, options: &Sums<G>, value: u64) -> bool {
        let add = |sum, piece| match self.known(piece) {
            Known::Is(value) => Some(sum ^ u64::from(value)),
            Known::IsNot(_) => None,
        };
        options.sums.iter().any(|(range, heap)| {
            options.pieces[range.clone()].iter().rev().try_fold(*heap, add) == Some(value)
        })
    }

    fn exclude(&mut self, piece: &Piece<G>, value: u64) -> Result<(), Stop> {
        match self.table.get_mut(&piece.key) {
            Some(Known::IsNot(values)) => *values |= bit(value),
            Some(Known::Is(_)) => {}
            None => self.record(piece, Known::IsNot(bit(value)))?,
        }
        Ok(())
    }

    fn record(&mut self, piece: &Piece<G>, known: Known) -> Result<(), Stop> {
        let count = self.table.len();
        if count == self.table.capacity() {
            // The table doubles, and keeps an eighth of its places free.
            self.engine.budget.reserve::<(G::Key, Known)>(count * 5 / 2)?;
        }
        if self.table.insert(piece.key.clone(), known).is_none() && count % 4096 == 4095 {
            self.engine.budget.report(Some(Progress::new("positions", count as u64 + 1)));
        }
        Ok(())
    }
}
