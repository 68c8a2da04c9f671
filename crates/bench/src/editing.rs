//! From an edit to its diagnostics in the language server: a module alone, and among 1,000.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::commands::median;
use crate::{Outcome, milliseconds, row};

const MODULES: usize = 1000;
const EDITS: usize = 101;
const TARGET: f64 = 2.0;
const MODULE: &str = include_str!("../inputs/main.tf");

pub(crate) fn among_modules(cli: &str, folder: &Path) -> Outcome {
    let (_, alone) = session(cli, &folder.join("alone"), 1)?;
    let (opening, among) = session(cli, &folder.join("among"), MODULES)?;
    let ratio = among.div_duration_f64(alone);
    let [opening, among, alone] = [opening, among, alone].map(milliseconds);
    row(
        &format!("From an edit to diagnostics, among {MODULES} modules and alone"),
        &format!("{among} / {alone}: {ratio:.1} times. Opening the file takes {opening}"),
        &format!("At most {TARGET} times"),
        ratio <= TARGET,
    );
    Ok(())
}

/// The time to the diagnostics after opening a file, and the median after an edit.
fn session(cli: &str, top: &Path, modules: usize) -> Outcome<(Duration, Duration)> {
    fs::create_dir_all(top.join(".git"))?;
    for module in (0..modules).map(|at| top.join(format!("m{at}"))) {
        fs::create_dir_all(&module)?;
        fs::write(module.join("main.tf"), MODULE)?;
        fs::write(module.join("setup.tf"), include_str!("../inputs/setup.tf"))?;
    }
    let mut server =
        Command::new(cli).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = server.stdin.take().ok_or("no input")?;
    let mut output = BufReader::new(server.stdout.take().ok_or("no output")?);
    let top = format!("file://{}", top.canonicalize()?.display());
    let start = json!({ "rootUri": top, "capabilities": {} });
    Message::from(Request::new(0.into(), "initialize".into(), start)).write(&mut input)?;
    Message::read(&mut output)?;

    let mut times = Vec::new();
    for version in 0..=EDITS {
        let (uri, count) = (format!("{top}/m0/main.tf"), format!("instances = {}", 1001 + version));
        let counted = MODULE.lines().find(|it| it.contains(" instances ")).ok_or("no count")?;
        let text = MODULE.replace(counted, &count);
        let document = json!({ "uri": uri, "version": version, "languageId": "", "text": text });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        let method = if version == 0 { "textDocument/didOpen" } else { "textDocument/didChange" };
        let start = Instant::now();
        Message::from(Notification::new(method.into(), params)).write(&mut input)?;
        loop {
            match Message::read(&mut output)?.ok_or("the server has ended")? {
                Message::Notification(it) if it.params["version"] == version => {
                    it.params["diagnostics"].get(0).ok_or("the fault was not found")?;
                    break;
                }
                _ => {}
            }
        }
        times.push(start.elapsed());
    }
    drop(input);
    server.wait()?;
    Ok((times.remove(0), median(times)))
}
