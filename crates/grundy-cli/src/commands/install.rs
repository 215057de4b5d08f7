//! `grundy completions` and `grundy man`

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use crate::failure::Failure;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, out: &mut Output) -> Result<(), Failure> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        let cli = Cli::command();
        let shown = cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let public = clap::Command::new("grundy").disable_help_subcommand(true);
        let mut public = public.args(cli.get_arguments().cloned()).subcommands(shown);
        clap_complete::generate(self.shell, &mut public, "grundy", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// One page, with a section for the arguments of each command.
pub(super) fn man(out: &mut Output) -> Result<(), Failure> {
    let cli = Cli::command();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands().filter(|command| !command.is_hide_set()) {
        let about = command.get_about().unwrap_or_default();
        writeln!(out, ".SH \"GRUNDY {}\"\n{about}", command.get_name().to_uppercase())?;
        let mut options = Vec::new();
        Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
        let options = String::from_utf8_lossy(&options);
        for line in options.lines().filter(|line| !line.starts_with(".SH")) {
            writeln!(out, "{line}")?;
        }
    }
    let examples = cli.get_after_help().unwrap_or_default().to_string().replace('\'', r"\(aq");
    Ok(writeln!(out, ".SH EXAMPLES\n.nf\n{}\n.fi", examples.trim_start_matches("Examples:\n"))?)
}
