//! The `grundy` program.

mod allocator;
mod args;
mod checkpoint;
mod commands;
mod failure;
mod limits;
mod output;
mod picture;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use grundy::Engine;
use grundy_lang::Session;

use crate::args::Cli;
use crate::failure::{Failure, Reporter};
use crate::output::Output;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

fn main() -> ExitCode {
    let cli = match Cli::from_env() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let memory = cli.shared.memory.unwrap_or_else(limits::default_memory);
    let reporter = Reporter { json: cli.shared.json, timeout: cli.shared.timeout, memory };
    let threads = cli.shared.threads.or_else(|| std::thread::available_parallelism().ok());
    let engine = Engine::new(progress::show(limits::enforce(reporter)));
    let mut session = Session::new(threads.into_iter().fold(engine, Engine::with_threads));
    session.on_note(output::note_printer());

    let mut out = Output::new(cli.shared.json);
    let result = cli.command.run(&mut session, &mut out).and_then(|()| Ok(out.flush()?));
    limits::release();
    let result = result.map_err(|failure| match failure {
        Failure::Error(error) => session.cause_of(error).into(),
        other => other,
    });
    // The system frees a large position faster than its destructors would.
    std::mem::forget(session);
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => reporter.report(&failure, &mut out).into(),
    }
}
