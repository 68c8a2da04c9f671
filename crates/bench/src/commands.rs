//! The command line against the tools that a pipeline would otherwise run.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Outcome, milliseconds, row};

const RUNS: usize = 11;

/// `module` is an initialised Terraform module, and `bicep` a folder with a `main.bicep`.
pub(crate) fn compare(cli: &str, module: &str, bicep: &str) -> Outcome {
    let own = [cli, "check", "."];
    for (peer, folder, target) in [
        (&["terraform", "validate"][..], module, 150.0),
        (&["tflint"], module, 15.0),
        (&["bicep", "build", "main.bicep", "--stdout"], bicep, 100.0),
    ] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(run(&own, folder.as_ref(), 0)?);
            theirs.push(run(peer, folder.as_ref(), 0)?);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = theirs.div_duration_f64(ours);
        row(
            &format!("The CLI against `{}`", peer.join(" ")),
            &format!("{} / {}: {ratio:.0} times faster", milliseconds(ours), milliseconds(theirs)),
            &format!("{target} times faster"),
            ratio >= target,
        );
    }
    Ok(())
}

/// The time from start to exit. Another status than the expected means that work was left undone.
pub(crate) fn run(words: &[&str], folder: &Path, expected: i32) -> Outcome<Duration> {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let status = command.status().map_err(|error| format!("{}: {error}", words[0]))?;
    if status.code() != Some(expected) {
        return Err(format!("`{}` ended with {status}", words.join(" ")).into());
    }
    Ok(start.elapsed())
}

pub(crate) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
