//! The native measurements of `scripts/bench`. Each prints rows of a Markdown table.

mod commands;
mod corpus;
mod editing;
mod fixing;
mod growth;
mod shapes;

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;

const USAGE: &str = "Usage: vmsslint-bench COMMAND

  parsing FOLDER...   Analysis against parsing alone
  requests FOLDER...  Prints the inputs in the folders, as a JSON list of requests
  commands CLI MODULE BICEP
                      The CLI against Terraform and tflint in an initialised module, and against
                      Bicep in a folder with a main.bicep
  fixing CLI FOLDER   `fix` against `check`, on a project that it writes into the folder
  editing CLI FOLDER  The language server, on repositories that it writes into the folder
  growth [SHAPE...]   Ten times the input, and a template of 4 MB
  once SHAPE SIZE     One measurement of `growth`, which suits a profiler
  text SHAPE SIZE     Prints the input of that measurement
  largest             Prints the template of 4 MB";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["parsing", folders @ ..] => corpus::against_parsing(&corpus::read(folders)?),
        ["requests", folders @ ..] => {
            println!("{}", serde_json::to_string(&corpus::read(folders)?)?);
        }
        ["commands", cli, module, bicep] => commands::compare(cli, module, bicep)?,
        ["fixing", cli, folder] => fixing::against_checking(cli, folder.as_ref())?,
        ["editing", cli, folder] => editing::among_modules(cli, folder.as_ref())?,
        ["growth", names @ ..] => growth::compare(names)?,
        ["once", shape, size] => growth::once(shapes::named(shape)?, size.parse()?)?,
        ["text", shape, size] => print!("{}", (shapes::named(shape)?.file)(size.parse()?).text),
        ["largest"] => {
            let (shape, size) = shapes::largest()?;
            print!("{}", (shape.file)(size).text);
        }
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2);
        }
    }
    Ok(())
}

/// The CPU time that some work takes, which other programs disturb less than they do the clock.
fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ThreadTime::now();
    std::hint::black_box(work());
    start.elapsed()
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

fn row(measure: &str, figures: &str, target: &str, is_met: bool) {
    println!("| {measure} | {figures} | {target} | {} |", if is_met { "yes" } else { "no" });
}
