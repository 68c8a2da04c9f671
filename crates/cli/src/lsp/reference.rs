//! The page of each rule that a diagnostic links to. They are files in a temporary folder, so the
//! links work offline and are true for this release.

use std::cell::OnceCell;
use std::fs;

use gen_lsp_types::Uri;
use tempfile::TempDir;
use vmsslint_core::{RuleInfo, rules};

use super::documents::uri_of;

#[derive(Default)]
pub(super) struct Reference(OnceCell<Option<(TempDir, Vec<RuleInfo>)>>);

impl Reference {
    /// `None` if the page cannot be written.
    pub(super) fn link(&self, rule: &str) -> Option<Uri> {
        let start = || Some((TempDir::with_prefix("vmsslint-rules-").ok()?, rules()));
        let (folder, rules) = self.0.get_or_init(start).as_ref()?;
        let path = folder.path().join(format!("{rule}.md"));
        if !path.exists() {
            fs::write(&path, page(rules.iter().find(|it| it.name == rule)?)).ok()?;
        }
        uri_of(&path)
    }
}

fn page(rule: &RuleInfo) -> String {
    let RuleInfo { name, summary, explanation, .. } = rule;
    let mut page = format!("# {name}\n\n{summary}\n\n{explanation}\n");
    for (title, lines) in [("Error messages", &rule.errors), ("Sources", &rule.sources)] {
        if !lines.is_empty() {
            page += &format!("\n## {title}\n\n- {}\n", lines.join("\n- "));
        }
    }
    page + &format!("\nFor examples, run `vmsslint explain {name}`.\n")
}
