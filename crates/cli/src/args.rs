//! The command line. The comments on its items are the help text.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use vmsslint_core::Target;
use vmsslint_workspace::FailOn;

const EXIT_STATUS: &str =
    "Exit status: 0 no errors, 1 errors found, 2 invalid usage or input refused.";

/// Checks Azure Virtual Machine Scale Sets in Terraform, Bicep and ARM templates before you deploy
#[derive(Parser)]
#[command(name = "vmsslint", version, after_help = EXIT_STATUS)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check Terraform, Bicep, ARM templates or a Terraform plan
    #[command(after_help = EXIT_STATUS)]
    Check(Check),
    /// Apply the safe fixes
    Fix(Fix),
    /// Rewrite Terraform scale sets as another resource type
    Migrate(Migrate),
    /// Describe a rule, or find the rule behind an error message
    Explain {
        /// A rule's name, or `-` to read an error message from standard input
        #[arg(value_name = "RULE|-")]
        subject: String,
        #[arg(long, default_value = "text")]
        format: Plain,
    },
    /// List the rules
    Rules {
        #[arg(long, default_value = "text")]
        format: Plain,
    },
    /// Run the language server, for an editor
    Lsp {
        /// Many editors pass this. Standard input and output are the only channel
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct Check {
    /// Folders, files, or `-` for pasted text [default: the targets in vmsslint.toml, or .]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    pub(crate) format: Format,
    /// Exit with status 1 on findings of this severity or higher [default: error]
    #[arg(long, value_name = "SEVERITY")]
    pub(crate) fail_on: Option<FailOn>,
    /// Show everything in full: advice, repeats of a rule, and undecided checks
    #[arg(long, short, visible_alias = "advice")]
    pub(crate) verbose: bool,
    #[command(flatten)]
    pub(crate) before: Before,
    #[command(flatten)]
    pub(crate) adoption: Adoption,
    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Previewing an update")]
pub(crate) struct Before {
    /// The configuration before the change, or the output of `az vmss show`
    #[arg(long, value_name = "PATH", group = "earlier")]
    pub(crate) before: Option<PathBuf>,
    /// The git revision before the change
    #[arg(long, value_name = "REV", group = "earlier")]
    pub(crate) before_ref: Option<String>,
    /// Report only what the change introduced
    #[arg(long, requires = "earlier")]
    pub(crate) new_only: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Accepting existing findings")]
#[group(multiple = false)]
pub(crate) struct Adoption {
    /// Leave out the findings in this file [default: the baseline in vmsslint.toml]
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// Report the findings that are in the baseline too
    #[arg(long)]
    pub(crate) no_baseline: bool,
    /// Record the findings in this file instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["earlier", "format"])]
    pub(crate) write_baseline: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Inputs")]
pub(crate) struct Inputs {
    /// Set a Terraform variable or a Bicep or ARM parameter
    #[arg(long = "var", value_name = "NAME=VALUE")]
    pub(crate) variables: Vec<String>,
    /// Use this Terraform variable file, instead of checking each environment
    #[arg(long = "var-file", value_name = "FILE")]
    pub(crate) variable_files: Vec<PathBuf>,
    /// Use this JSON or .bicepparam parameter file, instead of checking each environment
    #[arg(long = "parameters", value_name = "FILE")]
    pub(crate) parameter_files: Vec<PathBuf>,
    /// The azurerm release or constraint, overriding the one in the configuration
    #[arg(long, value_name = "VERSION")]
    pub(crate) provider_version: Option<String>,
    /// Answer a question from an earlier report
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) assume: Vec<String>,
    /// The settings file [default: the nearest vmsslint.toml]
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Fix {
    /// Folders, files, or `-` to read standard input and print the fixed text
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Print the changes without writing any files
    #[arg(long)]
    pub(crate) diff: bool,
    /// Also apply the fixes that need a decision, which may replace the scale set
    #[arg(long)]
    pub(crate) review: bool,
    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Args)]
pub(crate) struct Migrate {
    /// A folder, a file of the module, or `-` to read standard input and print the result
    pub(crate) path: PathBuf,
    /// The resource type to write
    #[arg(long, value_name = "TYPE")]
    pub(crate) to: Destination,
    /// Rewrite only the scale set with this address
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) only: Option<String>,
    /// Print the changes without writing any files
    #[arg(long)]
    pub(crate) diff: bool,
    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Sarif,
    Github,
    AzurePipelines,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Plain {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Destination {
    /// The Linux or Windows resource
    Uniform,
    /// The orchestrated resource
    Flexible,
    /// An `azapi_resource`
    Azapi,
}

impl From<Destination> for Target {
    fn from(destination: Destination) -> Self {
        match destination {
            Destination::Uniform => Self::Uniform,
            Destination::Flexible => Self::Flexible,
            Destination::Azapi => Self::Azapi,
        }
    }
}
