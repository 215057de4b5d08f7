//! The value of a board, by search over its independent parts.
//!
//! A part's key is the least of its images, each shifted down to bit 0. The images are its
//! reflections, its turns if the frame is square, and the negatives of these.

use std::marker::PhantomData;

use super::board::{Board, bits_for, closure};
use super::{Rule, with_words};
use crate::board::Bits;
use crate::budget::Stop;
use crate::engine::Engine;
use crate::form::Form;
use crate::player::Player;
use crate::search::{Children, Part, Space};

/// A part of fewer cells is searched before another thread could start.
const WORTH_THREADS: usize = 12;

pub(super) fn value<R: Rule, const N: usize>(
    board: Board<N>,
    engine: &mut Engine,
) -> Result<Form, Stop> {
    let mut sum = Form::ZERO;
    for part in parts::<R, N>(board) {
        let value = cropped_value::<R>(part.cells().collect(), engine)?;
        sum = engine.algebra().add(sum, value)?;
    }
    Ok(sum)
}

/// The independent parts of a board, less the cells that no play can use.
#[inline(always)]
pub(super) fn parts<R: Rule, const N: usize>(board: Board<N>) -> impl Iterator<Item = Board<N>> {
    let live = R::live(&board);
    let (board, mut rest) = (board.within(live), live);
    std::iter::from_fn(move || {
        let seed = (!rest.is_empty()).then(|| rest.lowest())?;
        let part = closure(seed, |cells| R::linked(&board, cells) & rest);
        rest = rest ^ part;
        Some(board.within(part))
    })
}

/// The value of a part, searched in the smallest frame that holds it.
fn cropped_value<R: Rule>(
    mut cells: Vec<([usize; 2], u8)>,
    engine: &mut Engine,
) -> Result<Form, Stop> {
    let size = [0, 1].map(|axis| {
        let first = cells.iter().map(|(place, _)| place[axis]).min().unwrap_or(0);
        cells.iter_mut().for_each(|(place, _)| place[axis] -= first);
        cells.iter().map(|(place, _)| place[axis] + 1).max().unwrap_or(1)
    });
    with_words!(bits_for(size), N => {
        let frame = Frame::<R, N>::new(size);
        let part = frame.part(Board::new(size[1], cells.iter().copied()));
        engine.search(&frame, &part, Some((R::NAME, [size[1], N])), cells.len() >= WORTH_THREADS)
    })
}

/// The cells that are empty or Left's, and those that are empty or Right's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<const N: usize>([[u64; N]; 2]);

impl<const N: usize> AsRef<[u64]> for Key<N> {
    #[inline(always)]
    fn as_ref(&self) -> &[u64] {
        self.0.as_flattened()
    }
}

/// A rectangle of at most 64 N bits.
pub(super) struct Frame<R, const N: usize> {
    /// Where the four reflections take each cell; and, in a square, the same after a quarter turn.
    images: Vec<Vec<[Bits<N>; 4]>>,
    rule: PhantomData<R>,
}

impl<R: Rule, const N: usize> Frame<R, N> {
    pub(super) fn new([rows, columns]: [usize; 2]) -> Self {
        let stride = columns + 1;
        let image = |bit: usize, flips: usize, is_turned: bool| {
            let (row, column) = (bit / stride, (bit % stride).min(columns - 1));
            let row = if flips & 1 == 0 { row } else { rows - 1 - row };
            let column = if flips & 2 == 0 { column } else { columns - 1 - column };
            Bits::only(if is_turned { column * stride + row } else { row * stride + column })
        };
        let table = |is_turned| {
            let images = |bit| std::array::from_fn(|flips| image(bit, flips, is_turned));
            (0..rows * stride).map(images).collect()
        };
        let turns = [false, true].into_iter().take(1 + usize::from(rows == columns));
        Self { images: turns.map(table).collect(), rule: PhantomData }
    }

    #[inline]
    pub(super) fn part(&self, board: Board<N>) -> Part<Self> {
        let mut least = (Key([[u64::MAX; N]; 2]), true);
        for (table, is_turned) in self.images.iter().zip([false, true]) {
            let [left, right, empty] = [board.stones[0], board.stones[1], board.empty].map(|set| {
                set.members().fold([Bits::EMPTY; 4], |images, cell| {
                    std::array::from_fn(|flips| images[flips] | table[cell][flips])
                })
            });
            for flips in 0..4 {
                let first = (left[flips] | right[flips] | empty[flips]).first();
                let [left, right] = [left[flips], right[flips]].map(|stones| {
                    let cells = (stones | empty[flips]) >> first;
                    std::array::from_fn(|word| cells.as_ref()[word])
                });
                least = least.min((Key([left, right]), R::IS_NEUTRAL && is_turned));
                if !R::IS_NEUTRAL {
                    least = least.min((Key([right, left]), true));
                }
            }
        }
        Part { state: board, key: least.0, negated: least.1 }
    }
}

impl<R: Rule, const N: usize> Space for Frame<R, N> {
    type State = Board<N>;
    type Key = Key<N>;

    fn options(&self, board: &Board<N>, player: Player, out: &mut Children<Self>) {
        R::moves(board, player, |_, after| {
            parts::<R, N>(after).for_each(|part| out.part(self.part(part)));
            out.end_option();
        });
    }
}
