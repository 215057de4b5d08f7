//! Domineering: Left places dominoes upright, and Right places them flat.

mod region;

use std::fmt;

use super::{Culprit, Entry, Invalid};
use crate::board::{Grid, Misdrawn};
use crate::budget::{Limit, Stop};
use crate::engine::Engine;
use crate::form::Form;
use crate::player::Player;
use crate::position::{Detail, Field, Moves, Position, Ruleset};
use crate::scene::{self, Scene};
use crate::value::Value;

pub(super) const ENTRY: Entry = Entry {
    name: "domineering",
    parameters: "board or rows, columns",
    rule: "Place a domino on two empty cells: Left upright, Right flat.",
    conventions: "A board is rows joined by | or new lines, with . for an empty cell and # for a \
                  blocked one. A move is named by its upper or left cell; row 1 is at the top.",
    example: r##"domineering("..#|...|...")"##,
    build: |arguments| {
        if let Some(board) = arguments.drawing(".#")? {
            return domineering(&board);
        }
        let sizes = arguments.naturals()?;
        let Some(&[rows, columns]) = sizes.as_words() else {
            return Err(Invalid::new("expected a board, or its rows and columns", Culprit::Call)
                .with_help(r#"write domineering("..#|...") or domineering(4, 5)"#));
        };
        let [rows, columns] =
            [rows, columns].map(|size| usize::try_from(size).unwrap_or(usize::MAX));
        Limit::Cells.check(rows.saturating_mul(columns))?;
        Ok(Position::of(Domineering(Grid::filled(rows, columns, EMPTY))))
    },
    shortcut: None,
};

const EMPTY: u8 = b'.';

/// Domineering on a board such as `"..#|..."`: rows joined by `|` or new lines, with `.` for an
/// empty cell and `#` for a blocked one. Left places dominoes upright, and Right places them flat.
///
/// ```
/// use grundy::{Engine, rules::domineering};
///
/// assert_eq!(Engine::default().value(&domineering("..|..")?)?.to_string(), "+-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the rows differ in length, or a cell is unknown.
pub fn domineering(board: &str) -> Result<Position, Invalid> {
    let misdrawn =
        |Misdrawn(message, span)| Invalid::new(message, Culprit::Text(span.start, span.end));
    let grid = Grid::parse(board, ".#").map_err(misdrawn)?;
    Limit::Cells.check(grid.cells().len())?;
    Ok(Position::of(Domineering(grid)))
}

struct Domineering(Grid);

impl Ruleset for Domineering {
    /// The two cells, in order.
    type Move = [usize; 2];

    fn name(&self) -> &'static str {
        ENTRY.name
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn moves(&self, player: Player, _: &mut Engine) -> Result<Moves<'_, [usize; 2]>, Stop> {
        let cells = self.0.cells();
        let dominoes = (0..cells.len())
            .filter_map(move |cell| Some([cell, self.0.next(cell)[player as usize]?]));
        Ok(Moves::counting(
            dominoes.filter(|domino| domino.iter().all(|&cell| cells[cell] == EMPTY)),
        ))
    }

    fn play(&self, domino: &[usize; 2]) -> Position {
        let mut grid = self.0.clone();
        domino.iter().for_each(|&cell| grid.cells_mut()[cell] = b'#');
        Position::of(Self(grid))
    }

    fn describe(&self, &[first, second]: &[usize; 2], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if second == first + self.0.columns() { "upright" } else { "flat" };
        let [row, column] = self.0.place(first);
        write!(f, "row {}, column {}: {way}", row + 1, column + 1)
    }

    fn detail(&self, domino: &[usize; 2]) -> Detail {
        let place =
            |cell| Field::List(self.0.place(cell).map(|index| Field::Place(index + 1)).into());
        vec![("cells", Field::List(domino.map(place).into()))]
    }

    fn scene(&self) -> Scene {
        Scene::grid(&self.0)
    }

    fn spots(&self, domino: &[usize; 2]) -> Vec<String> {
        domino.map(|cell| scene::cell(self.0.place(cell))).into()
    }

    fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let mut sum = Form::ZERO;
        for region in self.0.regions(EMPTY) {
            engine.budget.spend(region.len())?;
            let value = region::value(&region, engine)?;
            sum = engine.algebra().add(sum, value)?;
        }
        Ok(engine.algebra().value_of(sum))
    }
}

impl fmt::Display for Domineering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "domineering({})", self.0)
    }
}
