//! Drives the page's reducer with the real engine, and with a stand-in for the browser.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod answers;
mod checking;
mod drafts;
mod driver;
mod files;
mod fixing;
mod navigating;
mod released;
mod sharing;
mod undo;

/// A scale set with one error, and no secret.
const ROLLING: &str = include_str!("../../examples/rolling.tf");
const RULE: &str = "rolling-without-health-signal";

const ERROR: &str = include_str!("../../examples/error.txt");

/// A scale set with no finding.
const HEALTHY: &str = include_str!("../../examples/reimage.tf");

const PASSWORD: &str = "Corr3ct-Horse-Battery!";

fn with_password() -> String {
    ROLLING.replacen(
        "  upgrade_mode",
        &format!("  admin_password = \"{PASSWORD}\"\n  upgrade_mode"),
        1,
    )
}
