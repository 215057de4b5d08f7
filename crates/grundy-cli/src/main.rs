//! The `grundy` program.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: grundy_cli::Allocator = grundy_cli::Allocator;

fn main() -> ExitCode {
    grundy_cli::run(std::env::args_os().collect(), Vec::new()).into()
}
