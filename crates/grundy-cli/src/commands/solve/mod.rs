//! `grundy solve`

mod json;
mod text;

use clap::Args;
use grundy::{Engine, Explanation, Position, Solution, WinningMoves};
use grundy_lang::Session;

use crate::args::Program;
use crate::failure::Failure;
use crate::output::Output;

const LISTED_MOVES: usize = 20;

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    request: Request,
}

/// What to say about a position.
#[derive(Args)]
pub(super) struct Request {
    /// List this many winning moves, or all; 0 skips the search for them
    #[arg(long, value_name = "N|all", default_value_t = LISTED_MOVES, value_parser = move_limit)]
    moves: usize,
    /// Show the whole position that each move leads to
    #[arg(long)]
    after: bool,
    /// Show the reasoning
    #[arg(long)]
    explain: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self { moves: LISTED_MOVES, after: false, explain: false }
    }
}

fn move_limit(text: &str) -> Result<usize, &'static str> {
    match text.parse::<usize>() {
        Ok(count) => Ok(count),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        Err(_) if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        Err(_) => Err("expected a number from 0 up, or `all`"),
    }
}

/// All that was asked about a position.
struct Report<'a> {
    request: &'a Request,
    position: &'a Position,
    solution: Solution<'a>,
    moves: Option<WinningMoves<'a>>,
    explanation: Option<Explanation>,
}

impl Solve {
    pub(super) fn run(&self, session: &mut Session, out: &mut Output) -> Result<(), Failure> {
        let position = session.position(&self.program.source()?)?;
        // The system frees a large position faster than its destructors would.
        self.request.answer(Box::leak(Box::new(position)), session.engine(), out)
    }
}

impl Request {
    pub(super) fn answer(
        &self,
        position: &Position,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let solution = engine.solve(position)?;
        let moves = (self.moves > 0).then(|| solution.winning_moves(engine)).transpose()?;
        let explanation = self.explain.then(|| solution.explain(engine)).transpose()?;
        let report = Report { request: self, position, solution, moves, explanation };
        if out.json { json::print(report, engine, out) } else { text::print(report, engine, out) }
    }
}
