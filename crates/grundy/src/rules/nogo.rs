//! NoGo: Go in which nothing may be captured.

use super::grid::{self, Board, Rule, closure, each};
use super::{Entry, Invalid};
use crate::board::Bits;
use crate::player::Player;
use crate::position::Position;

pub(super) const ENTRY: Entry = Entry {
    name: NoGo::NAME,
    parameters: "board or rows, columns",
    rule: "Place a stone so that every group of both colours keeps a liberty.",
    conventions: "A board is rows joined by | or new lines: . is empty, # blocked, \
                  x Left's and o Right's. Row 1 is at the top.",
    example: r#"nogo("x..|..o")"#,
    build: grid::build::<NoGo>,
    shortcut: None,
};

/// NoGo on a board such as `"x..|..o"`.
///
/// # Errors
/// If the rows differ in length, a cell is unknown, a group has no liberty,
/// or the board is too large.
pub fn nogo(board: &str) -> Result<Position, Invalid> {
    grid::read::<NoGo>(board)
}

struct NoGo;

impl Rule for NoGo {
    const NAME: &'static str = "nogo";
    const MOVE: &'static [(&'static str, &'static str)] = &[("cell", "")];
    const STARTS_EMPTY: bool = true;

    fn moves<const N: usize>(
        board: &Board<N>,
        player: Player,
        mut out: impl FnMut(&[Bits<N>], Board<N>),
    ) {
        for cell in each(board.empty) {
            let after = board.with(player, cell);
            if breathes(&after) {
                out(&[cell], after);
            }
        }
    }

    fn size<const N: usize>(board: &Board<N>) -> u32 {
        board.empty.len()
    }

    /// A stone is only a wall to an enemy stone beside it.
    fn linked<const N: usize>(board: &Board<N>, cells: Bits<N>) -> Bits<N> {
        let [left, right] = board.stones.map(|own| own | board.empty);
        board.beside(cells & left) & left | board.beside(cells & right) & right
    }

    fn fault<const N: usize>(board: &Board<N>) -> Option<&'static str> {
        (!breathes(board)).then_some("a group of stones has no empty cell beside it")
    }
}

/// Whether every group has a liberty.
#[inline]
fn breathes<const N: usize>(board: &Board<N>) -> bool {
    let air = board.beside(board.empty);
    board.stones.into_iter().all(|own| closure(air & own, |cells| board.beside(cells) & own) == own)
}
