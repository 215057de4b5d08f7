//! The value of one connected region of a Domineering board, by search on bitboards.
//!
//! Rows lie one after another with a blocked cell between them, so a shift by 1 or by the stride
//! finds neighbours, and shifting a whole region changes nothing about it. Its key is the least of
//! its mirror images, each shifted down to bit 0.

use crate::board::Bits;
use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::form::Form;
use crate::player::Player;
use crate::search::{Children, Part, Space};

/// A region of fewer cells is searched before another thread could start.
const WORTH_THREADS: usize = 20;

pub(super) fn value(cells: &[[usize; 2]], engine: &mut Engine) -> Result<Form, Stop> {
    let corner = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    let mut cells: Vec<_> =
        cells.iter().map(|cell| [cell[0] - corner[0], cell[1] - corner[1]]).collect();
    let mut size = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(1));
    // Narrow rows waste fewer bits. A quarter turn exchanges the players.
    let turned = size[1] > size[0];
    if turned {
        cells.iter_mut().chain([&mut size]).for_each(|pair| pair.reverse());
    }
    let [rows, columns] = size;
    let value = match (rows * (columns + 1), rows == columns) {
        _ if columns == 1 => engine.algebra().number((rows / 2).into()),
        (..=64, true) => Frame::<1, 8>::search(&cells, size, engine)?,
        (..=64, false) => Frame::<1, 4>::search(&cells, size, engine)?,
        (..=128, _) => Frame::<2, 4>::search(&cells, size, engine)?,
        (bits, _) => {
            Limit::Searched.check(bits)?;
            Frame::<{ Limit::Searched.most() / 64 }, 4>::search(&cells, size, engine)?
        }
    };
    if turned { engine.algebra().neg(value) } else { Ok(value) }
}

/// A rectangle of at most 64 N bits with S symmetries: four flips, and four more with a quarter
/// turn if it is square.
struct Frame<const N: usize, const S: usize> {
    stride: usize,
    /// Where each symmetry takes each cell.
    images: Vec<[Bits<N>; S]>,
}

impl<const N: usize, const S: usize> Frame<N, S> {
    fn search(
        cells: &[[usize; 2]],
        [rows, columns]: [usize; 2],
        engine: &mut Engine,
    ) -> Result<Form, Stop> {
        let stride = columns + 1;
        let image = |bit: usize, symmetry: usize| {
            let (row, column) = (bit / stride, (bit % stride).min(columns - 1));
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let column = if symmetry & 2 == 0 { column } else { columns - 1 - column };
            Bits::only(if symmetry < 4 { row * stride + column } else { column * stride + row })
        };
        let images =
            (0..rows * stride).map(|bit| std::array::from_fn(|symmetry| image(bit, symmetry)));
        let frame = Self { stride, images: images.collect() };
        let region = cells.iter().map(|[row, column]| row * stride + column).collect();
        let part = Self::part(frame.toggled([Bits::EMPTY; S], region));
        engine.search(
            &frame,
            &part,
            Some(("domineering", [stride, N])),
            cells.len() >= WORTH_THREADS,
        )
    }

    /// `images` with each of `cells` added or taken away.
    #[inline(always)]
    fn toggled(&self, images: [Bits<N>; S], cells: Bits<N>) -> [Bits<N>; S] {
        cells.members().fold(images, |images, cell| self.toggled_at(images, cell))
    }

    #[inline(always)]
    fn toggled_at(&self, images: [Bits<N>; S], cell: usize) -> [Bits<N>; S] {
        let cell = &self.images[cell];
        std::array::from_fn(|symmetry| images[symmetry] ^ cell[symmetry])
    }

    #[inline(always)]
    fn part(images: [Bits<N>; S]) -> Part<Self> {
        let least = |from: usize| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| images[from + i] >> images[from + i].first());
            a.least(b).least(c.least(d))
        };
        let (upright, turned) = (least(0), least(S - 4));
        let key = upright.least(turned);
        Part { state: images[0], key, negated: key != upright }
    }

    #[inline(always)]
    fn around(&self, cells: Bits<N>) -> Bits<N> {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// The cells of `within` that can be reached from `seed`, or enough of them to hold `goal`.
    #[inline(always)]
    fn flood(&self, seed: usize, within: Bits<N>, goal: Bits<N>) -> Bits<N> {
        let step = |cells| (cells | self.around(cells)) & within;
        let mut reached = step(step(Bits::only(seed)));
        loop {
            let nearly = step(step(reached));
            reached = step(nearly);
            if (reached == nearly) | (reached & goal == goal) {
                return reached;
            }
        }
    }
}

/// The first cells of a player's dominoes, which lie along `step`, less some that are dominated.
///
/// Of three cells in line a, b, c, let a end the line and c have no neighbour across it. Taking a
/// and b leaves c, which only the mover can use; taking b and c leaves a, which only the opponent
/// can. So the first move is at least as good.
#[inline(always)]
fn undominated<const N: usize>(region: Bits<N>, step: usize, across: usize) -> Bits<N> {
    let without = |set: Bits<N>, other: Bits<N>| set ^ (set & other);
    let (dominoes, own) =
        (region & region >> step, without(region, region << across | region >> across));
    let (starts, ends) = (without(region, region << step), without(region, region >> step));
    let second = dominoes & starts << step & own >> step;
    let next_to_last = own & ends >> step >> step;
    // Of two moves that dominate each other, one stays.
    without(dominoes, second | without(next_to_last, second >> step))
}

impl<const N: usize, const S: usize> Space for Frame<N, S> {
    type State = Bits<N>;
    type Key = Bits<N>;

    fn options(&self, &region: &Bits<N>, player: Player, out: &mut Children<Self>) {
        let [step, across] =
            if player == Player::Left { [self.stride, 1] } else { [1, self.stride] };
        let whole = self.toggled([Bits::EMPTY; S], region);
        for cell in undominated(region, step, across).members() {
            let domino = Bits::only(cell) | Bits::only(cell + step);
            // A cell with no neighbour is of no use to anyone.
            let mut left = (region ^ domino) & self.around(region ^ domino);
            // Every part touches the domino, so the last is known once the others are.
            let mut touching = self.around(domino) & left;
            while !touching.is_empty() {
                let part = self.flood(touching.first(), left, touching);
                if part & touching == touching {
                    let images = self.toggled_at(self.toggled_at(whole, cell), cell + step);
                    out.part(Self::part(self.toggled(images, region ^ domino ^ left)));
                    break;
                }
                out.part(Self::part(self.toggled([Bits::EMPTY; S], part)));
                (left, touching) = (left ^ part, touching & (left ^ part));
            }
            out.end_option();
        }
    }
}
