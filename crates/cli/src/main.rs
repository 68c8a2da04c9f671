//! The `vmsslint` command. It prints reports and stores edits; the workspace finds the files, and
//! the engine knows the rules.

mod args;
mod before;
mod commands;
mod draft;
mod exit;
mod fixing;
mod lsp;
mod outcome;
mod output;
mod parallel;
mod readers;
mod scope;
mod store;
mod workload;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use args::Cli;
use exit::{Failure, Status};

fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let status = commands::run(cli.command).unwrap_or_else(|Failure(message)| {
        output::console::complain(&message);
        Status::Refused
    });
    ExitCode::from(status as u8)
}
