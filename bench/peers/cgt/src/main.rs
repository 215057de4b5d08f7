//! The rival of the partizan, boards and sweeps suites: the `cgt` crate on one thread.

#[path = "../../../day3/src/births.rs"]
mod births;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::str::FromStr;

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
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

fn print_value(board: &impl PartizanGame) {
    let table = ParallelTranspositionTable::new();
    let value = board.canonical_form(&table);
    println!("{value}\n{}", value.temperature());
    // Freeing the table is no part of the work.
    std::mem::forget(table);
}

fn drawn<G: PartizanGame + FromStr>(grid: &str) -> Result<(), String> {
    print_value(&grid.parse::<G>().map_err(|_| format!("not a grid: {grid}"))?);
    Ok(())
}

/// Edges are written `0-1 1-2`, on the vertices from 0 to the greatest that is named.
fn snort(edges: &str) -> Result<(), String> {
    let vertex = |name: &str| Some(VertexIndex { index: name.parse().ok()? });
    let edge = |edge: &str| edge.split_once('-').and_then(|(u, v)| vertex(u).zip(vertex(v)));
    let pairs: Option<Vec<_>> = edges.split(' ').map(edge).collect();
    let pairs = pairs.ok_or_else(|| format!("not edges: {edges}"))?;
    let count = pairs.iter().map(|(u, v)| u.index.max(v.index) + 1).max().unwrap_or(0);
    let vertices = vec![VertexKind::Single(VertexColor::Empty); count];
    print_value(&Snort::new(UndirectedGraph::from_edges(&pairs, &vertices)));
    Ok(())
}

/// Prints the highest temperature among all Domineering boards of a size, and how many have it.
fn hottest(rows: &str, columns: &str) -> Result<(), String> {
    let side = |text: &str| text.parse::<u8>().map_err(|_| format!("not a side: {text}"));
    let (rows, columns) = (side(rows)?, side(columns)?);
    let (table, mut counts) = (ParallelTranspositionTable::new(), BTreeMap::new());
    for cells in 0..1u64 << (rows * columns) {
        let grid =
            SmallBitGrid::from_number(columns, rows, cells).map_err(|_| "too large a board")?;
        *counts.entry(Domineering::new(grid).canonical_form(&table).temperature()).or_insert(0) +=
            1;
    }
    counts.last_key_value().inspect(|(temperature, count)| println!("{temperature} {count}"));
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
    let done =
        match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["domineering", grid] => drawn::<Domineering>(grid),
            ["amazons", grid] => drawn::<Amazons>(grid),
            ["toads_and_frogs", strip] => drawn::<ToadsAndFrogs>(strip),
            ["snort", edges] => snort(edges),
            ["hottest", rows, columns] => hottest(rows, columns),
            ["switches", count] => switches(count),
            ["day3"] => {
                println!("{}", births::number_sums(&mut Cgt));
                Ok(())
            }
            _ => Err("usage: cgt-peer (RULESET BOARD | hottest ROWS COLUMNS | switches N | day3)"
                .to_owned()),
        };
    if let Err(message) = done {
        eprintln!("error: {message}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
