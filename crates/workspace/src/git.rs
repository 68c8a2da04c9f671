//! Asks git.

use std::collections::BTreeSet;
use std::io;
use std::process::Command;

use crate::name;

pub(crate) fn git(folder: &str, arguments: &[&str]) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    // A repository's own settings could name a program to run.
    command.args(["-c", "core.fsmonitor=false", "-C"]).arg(name::path(folder)).args(arguments);
    let output = command
        .output()
        .map_err(|error| io::Error::other(format!("git did not start: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = text(output.stderr);
    Err(io::Error::other(complaint.lines().next().unwrap_or("git failed").replace("fatal: ", "")))
}

pub(crate) fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The files below a folder that git tracks, by their paths from there. None without git.
pub(crate) fn tracked(folder: &str) -> BTreeSet<String> {
    let listed = text(git(folder, &["ls-files", "-z"]).unwrap_or_default());
    listed.split_terminator('\0').map(str::to_owned).collect()
}
