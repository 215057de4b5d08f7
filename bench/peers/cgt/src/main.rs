//! The rival of the partizan suite: the `cgt` crate on one thread.

#[path = "../../../day3/src/births.rs"]
mod births;

use std::process::ExitCode;

use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Cgt;

impl births::Games for Cgt {
    type Game = CanonicalForm;

    fn game(&mut self, left: &[CanonicalForm], right: &[CanonicalForm]) -> CanonicalForm {
        CanonicalForm::new_from_moves(left.to_vec(), right.to_vec())
    }

    fn are_confused(&mut self, a: &CanonicalForm, b: &CanonicalForm) -> bool {
        a.partial_cmp(b).is_none()
    }

    fn is_sum_a_number(&mut self, a: &CanonicalForm, b: &CanonicalForm) -> bool {
        (a + b).is_number()
    }
}

fn domineering(grid: &str) -> Result<(), String> {
    let board: Domineering = grid.parse().map_err(|_| format!("not a grid: {grid}"))?;
    let table = ParallelTranspositionTable::new();
    let value = board.canonical_form(&table);
    println!("{value}\n{}", value.temperature());
    // Freeing the table is no part of the work.
    std::mem::forget(table);
    Ok(())
}

fn switches(count: &str) -> Result<(), String> {
    let count: i64 = count.parse().map_err(|_| format!("not a count: {count}"))?;
    let side = |n| vec![CanonicalForm::new_integer(n)];
    let sum: CanonicalForm =
        (1..=count).map(|n| CanonicalForm::new_from_moves(side(n), side(-n))).sum();
    println!("{}", sum.temperature());
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let done = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["domineering", grid] => domineering(grid),
        ["switches", count] => switches(count),
        ["day3"] => {
            println!("{}", births::number_sums(&mut Cgt));
            Ok(())
        }
        _ => Err("usage: cgt-peer (domineering GRID | switches N | day3)".to_owned()),
    };
    if let Err(message) = done {
        eprintln!("error: {message}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
