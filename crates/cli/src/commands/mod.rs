//! One module for each command.

mod check;
mod explain;
mod fix;
mod migrate;
mod rules;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::{Cli, Command};
use crate::exit::{Result, Status};
use crate::output::console;

pub(crate) fn run(command: Command) -> Result<Status> {
    match command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Fix(arguments) => fix::run(&arguments),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Explain { subject, format } => {
            explain::run(&subject, format).map(|()| Status::Clean)
        }
        Command::Rules { format } => rules::run(format).map(|()| Status::Clean),
        Command::Lsp { .. } => crate::lsp::run(),
        Command::Completions { shell } => completions(shell).map(|()| Status::Clean),
    }
}

fn completions(shell: Shell) -> Result<()> {
    // The generator panics when it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "vmsslint", &mut script);
    console::emit(&script)
}
