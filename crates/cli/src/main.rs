//! The `vmsslint` command. It prints reports and stores edits; the workspace finds the files, and
//! the engine knows the rules.

mod args;
mod baseline;
mod commands;
mod draft;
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

/// Why a command could not do its work, as a sentence for the user.
struct Failure(String);

impl From<String> for Failure {
    fn from(sentence: String) -> Self {
        Self(sentence)
    }
}

type Result<T, E = Failure> = std::result::Result<T, E>;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Findings = 1,
    Refused = 2,
}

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
