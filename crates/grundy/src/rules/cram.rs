//! Cram: Domineering in which either player may place a domino either way.

use std::fmt;

use itertools::Itertools;

use super::domineering::{Board, EMPTY, Frame, Region, Task};
use super::impartial::explain_search;
use super::{Entry, Invalid};
use crate::board::Bits;
use crate::budget::Stop;
use crate::engine::Engine;
use crate::explanation::Section;
use crate::number::Nimber;
use crate::player::Player;
use crate::position::{Detail, Moves, Position, Ruleset};
use crate::scene::Scene;
use crate::search::Part;
use crate::search::nimbers::{Findings, Impartial, Piece, Prover, Sums, heap_of};
use crate::value::Value;

pub(super) const ENTRY: Entry = Entry {
    name: "cram",
    parameters: "board or rows, columns",
    rule: "Place a domino on two empty cells, upright or flat.",
    conventions: Board::CONVENTIONS,
    example: r##"cram("..#|...|...")"##,
    build: |arguments| {
        let help = r#"write cram("..#|...") or cram(4, 5)"#;
        Ok(Position::of(Cram(Board::read(help, arguments)?)))
    },
    shortcut: None,
};

/// Cram on a board such as `"..#|..."`, written as for [`domineering`](super::domineering()).
///
/// ```
/// use grundy::{Engine, rules::cram};
///
/// assert_eq!(Engine::default().value(&cram("....")?)?.to_string(), "*2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the rows differ in length, or a cell is unknown.
pub fn cram(board: &str) -> Result<Position, Invalid> {
    Ok(Position::of(Cram(Board::parse(board)?)))
}

struct Cram(Board);

impl Cram {
    /// The regions that need a search, the largest last.
    fn regions(&self, engine: &mut Engine) -> Result<Vec<Vec<[usize; 2]>>, Stop> {
        let grid = &self.0.grid;
        engine.budget.spend(grid.cells().len())?;
        let stride = grid.columns() + 1;
        let is_mirrored = |cells: &[[usize; 2]]| {
            let bits = cells.iter().map(|[row, column]| row * stride + column).sorted();
            let bits = bits.collect_vec();
            let ends = bits.first().zip(bits.last()).map_or(0, |(first, last)| first + last);
            mirrors(bits.iter().copied(), |bit| bits.binary_search(&bit).is_ok(), ends, stride)
        };
        let mut regions = grid.regions(EMPTY).filter(|cells| !is_mirrored(cells)).collect_vec();
        if is_mirrored(&regions.concat()) {
            regions.clear();
        }
        regions.sort_by_key(Vec::len);
        Ok(regions)
    }

    fn has(&self, mut value: u64, engine: &mut Engine) -> Result<bool, Stop> {
        let regions = self.regions(engine)?;
        let Some((largest, others)) = regions.split_last() else { return Ok(value == 0) };
        for region in others {
            value ^= Region::new(region).run(Evaluate, engine)?;
        }
        Region::new(largest).run(Has(value), engine)
    }
}

/// Whether the second player wins by answering each domino with its image under a half turn: the
/// cells are their own image, and no domino meets its own. `ends` is the first cell plus the last.
#[inline]
fn mirrors(
    mut cells: impl Iterator<Item = usize>,
    contains: impl Fn(usize) -> bool,
    ends: usize,
    stride: usize,
) -> bool {
    cells.all(|cell| {
        let image = ends - cell;
        let is_central = |step| (image == cell || image == cell + step) && contains(cell + step);
        contains(image) && !is_central(1) && !is_central(stride)
    })
}

impl Ruleset for Cram {
    /// The two cells, in order.
    type Move = [usize; 2];

    fn name(&self) -> &'static str {
        ENTRY.name
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves(&self, _: Player, _: &mut Engine) -> Result<Moves<'_, [usize; 2]>, Stop> {
        let [upright, flat] = Player::BOTH.map(|player| self.0.dominoes(player));
        Ok(Moves::counting(upright.merge(flat)))
    }

    fn play(&self, domino: &[usize; 2]) -> Position {
        Position::of(Self(self.0.covered(domino)))
    }

    fn describe(&self, domino: &[usize; 2], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.describe(domino, f)
    }

    fn detail(&self, domino: &[usize; 2]) -> Detail {
        self.0.detail(domino)
    }

    fn scene(&self) -> Scene {
        Scene::grid(&self.0.grid)
    }

    fn spots(&self, domino: &[usize; 2]) -> Vec<String> {
        self.0.spots(domino)
    }

    fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let mut value = 0;
        for region in self.regions(engine)? {
            value ^= Region::new(&region).run(Evaluate, engine)?;
        }
        Ok(Nimber::from(value).into())
    }

    fn moves_to(
        &self,
        from: &Nimber,
        to: &Nimber,
        engine: &mut Engine,
    ) -> Result<Moves<'_, [usize; 2]>, Stop> {
        let mut found = Vec::new();
        for domino in self.moves(Player::Left, engine)?.filter(|_| from != to) {
            if Self(self.0.covered(&domino)).has(heap_of(to), engine)? {
                found.push(domino);
            }
        }
        Ok(found.into())
    }

    fn explain(
        &self,
        _: Option<&Nimber>,
        out: &mut Section,
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        if !self.regions(engine)?.is_empty() {
            return explain_search(self, out, engine);
        }
        out.say(
            "The second player answers each domino with its image under a half turn. No domino \
             meets its own image, so the answer always fits, and the value is 0.",
        );
        Ok(())
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cram({})", self.0.grid)
    }
}

/// Asks for a region's value.
struct Evaluate;

/// Asks whether a region has this value.
struct Has(u64);

impl Task for Evaluate {
    type Answer = u64;

    fn run<const N: usize, const S: usize>(
        self,
        frame: &Frame<N, S>,
        part: Part<Frame<N, S>>,
        engine: &mut Engine,
    ) -> Result<u64, Stop> {
        frame.prove(engine, |prover| prover.nimber(&frame.piece(part)))
    }
}

impl Task for Has {
    type Answer = bool;

    fn run<const N: usize, const S: usize>(
        self,
        frame: &Frame<N, S>,
        part: Part<Frame<N, S>>,
        engine: &mut Engine,
    ) -> Result<bool, Stop> {
        frame.prove(engine, |prover| prover.has(&frame.piece(part), self.0))
    }
}

impl<const N: usize, const S: usize> Frame<N, S> {
    /// Searches with the table that the engine keeps for frames of this width.
    fn prove<T>(&self, engine: &mut Engine, ask: impl FnOnce(&mut Prover<'_, Self>) -> T) -> T {
        let name = (ENTRY.name, [self.stride, N]);
        let kept = engine.findings.remove(&name).and_then(|kept| kept.downcast().ok());
        let mut findings: Box<Findings<Bits<N>>> = kept.unwrap_or_default();
        let answer = ask(&mut Prover::new(self, &mut findings, engine));
        engine.findings.insert(name, findings);
        engine.budget.report(None);
        answer
    }

    /// The size is the number of moves, which favours dominoes that block many others.
    #[inline]
    fn piece(&self, Part { state, key, .. }: Part<Self>) -> Piece<Self> {
        let size = (state & state >> 1).len() + (state & state >> self.stride).len();
        Piece { state, key, size: size.into() }
    }
}

impl<const N: usize, const S: usize> Impartial for Frame<N, S> {
    type State = Bits<N>;
    type Key = Bits<N>;

    fn options(&self, &region: &Bits<N>, out: &mut Sums<Self>, _: &mut Engine) -> Result<(), Stop> {
        for step in [1, self.stride] {
            self.place(region, step, region & region >> step, |part| match part {
                Some(part) => out.piece(self.piece(part)),
                None => out.end(0),
            });
        }
        Ok(())
    }

    #[inline]
    fn is_zero(&self, region: &Bits<N>) -> bool {
        let words = region.as_ref();
        let Some(top) = words.iter().rposition(|&word| word != 0) else { return true };
        let ends = region.first() + 64 * top + words[top].ilog2() as usize;
        let contains = |bit: usize| words.get(bit / 64).is_some_and(|w| w >> (bit % 64) & 1 == 1);
        mirrors(region.members(), contains, ends, self.stride)
    }
}
