//! `vmsslint rules`.

use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE as BOLD;
use vmsslint_core::{RuleInfo, rules};

use crate::args::Plain;
use crate::exit::Result;
use crate::output::console;

pub(super) fn run(format: Plain) -> Result<()> {
    let mut rules = rules();
    if let Plain::Json = format {
        return console::emit_json(&rules);
    }
    rules.sort_by(|a, b| (&a.family, &a.name).cmp(&(&b.family, &b.name)));
    let width = rules.iter().map(|rule| rule.name.len()).max().unwrap_or_default();
    let line = |rule: &RuleInfo| {
        let severity = if rule.on_by_default { rule.severity.name() } else { "off" };
        format!("  {:width$}  {severity:8}  {}\n", rule.name, rule.summary)
    };
    let families = rules.chunk_by(|a, b| a.family == b.family).map(|family| {
        format!(
            "{BOLD}{}{BOLD:#}\n{}",
            family[0].family,
            family.iter().map(line).collect::<String>()
        )
    });
    console::show(&families.collect::<Vec<_>>().join("\n"))
}
