//! Drives the page's reducer with the real engine, and with a stand-in for the browser.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod checking;
mod drafts;
mod driver;
mod files;
mod fixing;
mod released;
mod sharing;

/// A scale set with one error, and no secret.
const ROLLING: &str = include_str!("../../examples/rolling.tf");
const RULE: &str = "rolling-without-health-signal";

const PASSWORD: &str = "Corr3ct-Horse-Battery!";

fn with_password() -> String {
    ROLLING.replacen(
        "  upgrade_mode",
        &format!("  admin_password = \"{PASSWORD}\"\n  upgrade_mode"),
        1,
    )
}
