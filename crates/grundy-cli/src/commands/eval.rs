//! `grundy eval`

use std::io::Write;

use clap::Args;
use grundy_lang::Session;
use serde_json::json;

use crate::args::Program;
use crate::failure::Failure;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Eval {
    #[command(flatten)]
    program: Program,
}

impl Eval {
    pub(super) fn run(&self, session: &mut Session, out: &mut Output) -> Result<(), Failure> {
        let mut values = Vec::new();
        for answer in session.eval(&self.program.source()?)? {
            if out.json {
                values.push(answer?.to_string());
            } else {
                writeln!(out, "{}", answer?)?;
                out.flush()?;
            }
        }
        if out.json {
            writeln!(out, "{}", json!({ "values": values }))?;
        }
        Ok(())
    }
}
