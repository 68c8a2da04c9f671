//! `fix` against `check`, on a template whose many parameter files all have a fault.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::commands::run;
use crate::{Outcome, milliseconds, row, shapes};

const FILES: usize = 2000;
const RUNS: usize = 3;
const TARGET: f64 = 10.0;

pub(crate) fn against_checking(cli: &str, folder: &Path) -> Outcome {
    let (mut checking, mut fixing) = (Duration::MAX, Duration::MAX);
    for _ in 0..RUNS {
        write_project(folder)?;
        // The exit status shows that `check` found the faults, and that `fix` left none.
        checking = checking.min(run(&[cli, "check"], folder, 1)?);
        fixing = fixing.min(run(&[cli, "fix"], folder, 0)?);
    }
    let ratio = fixing.div_duration_f64(checking);
    row(
        &format!("`fix` against `check`, a template with {FILES} faulty parameter files"),
        &format!("{} / {}: {ratio:.1} times", milliseconds(fixing), milliseconds(checking)),
        &format!("At most {TARGET} times"),
        ratio <= TARGET,
    );
    Ok(())
}

fn write_project(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("azuredeploy.json"), shapes::ephemeral_template())?;
    let values = r#"{
  "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
  "contentVersion": "1.0.0.0",
  "parameters": {
    "subnet": { "value": "GEN-VNET-SUBNET1-ID" },
    "key": { "value": "GEN-SSH-PUB-KEY" },
    "caching": { "value": "ReadWrite" }
  }
}"#;
    let name = |at| folder.join(format!("azuredeploy.parameters.{at}.json"));
    Ok((0..FILES).try_for_each(|at| fs::write(name(at), values))?)
}
