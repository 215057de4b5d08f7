//! A solution, for a person.

use std::io::Write;

use grundy::{Engine, Outcome, Position, Solution, UBig, WinningMoves};

use super::{Report, Request};
use crate::failure::Failure;
use crate::output::Output;

/// A longer sum has only its first parts listed.
const MOST_PARTS: usize = 20;

pub(super) fn print(
    report: Report<'_>,
    engine: &mut Engine,
    out: &mut Output,
) -> Result<(), Failure> {
    let Report { request, position, solution, moves, explanation } = report;
    let verdict = match solution.outcome() {
        Outcome::Next => "The first player wins",
        _ => "The second player wins",
    };
    writeln!(out, "{verdict}. Value {}.", solution.value())?;
    if position.components().len() > 1 {
        parts(position, &solution, out)?;
    }
    if let Some(moves) = moves {
        winning_moves(moves, position, request, engine, out)?;
    }
    if let Some(explanation) = explanation {
        write!(out, "\n{explanation}")?;
    }
    Ok(())
}

fn parts(position: &Position, solution: &Solution<'_>, out: &mut Output) -> Result<(), Failure> {
    let (count, values) = (position.components().len(), solution.component_values());
    let shown = &position.components()[..count.min(MOST_PARTS)];
    let digits = shown.len().to_string().len();
    let width = shown.iter().map(|part| part.ruleset().len()).max().unwrap_or(0);
    writeln!(out, "\n{count} parts")?;
    for ((part, value), place) in shown.iter().zip(values).zip(1..) {
        writeln!(out, "  {place:digits$}  {:width$}  {value}", part.ruleset())?;
    }
    if count > MOST_PARTS {
        writeln!(out, "  ... and {} more (--json lists them)", count - MOST_PARTS)?;
    }
    Ok(())
}

fn winning_moves(
    moves: WinningMoves<'_>,
    position: &Position,
    request: &Request,
    engine: &mut Engine,
    out: &mut Output,
) -> Result<(), Failure> {
    let total = moves.total().clone();
    match u8::try_from(&total) {
        Ok(0) => writeln!(out, "\nNo winning moves")?,
        Ok(1) => writeln!(out, "\n1 winning move")?,
        _ => writeln!(out, "\n{total} winning moves")?,
    }
    let (mut part, mut lead) = (None, String::from("  "));
    for mv in moves.take(request.moves) {
        engine.budget().spend(if request.after { usize::MAX } else { 4 })?;
        if position.components().len() > 1 && part.replace(mv.component()) != Some(mv.component()) {
            let ruleset = position.components()[mv.component()].ruleset();
            lead = format!("  part {} ({ruleset}), ", mv.component() + 1);
        }
        out.write_all(lead.as_bytes())?;
        writeln!(out, "{mv}")?;
        if request.after {
            writeln!(out, "    leaves {}", mv.after())?;
        }
    }
    if request.moves < usize::MAX && total > UBig::from(request.moves) {
        writeln!(out, "  ... and {} more (--moves all lists them)", total - request.moves)?;
    }
    Ok(())
}
