//! Prints `docs/ledger.txt`, which says what the rules were drawn from, and holds it to the rules.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::rules::FAMILIES;

const INTRODUCTION: &str = "\
The rules are drawn from the pages and data below. A model read each one and listed its limits and
error codes, so a statement may have been missed. Tutorials and quickstarts are left out. The list
is kept in [`ledger.txt`](../ledger.txt).
";

const UNREAD: &str = "unread";

struct Entry {
    section: String,
    /// Where the section's pages are, if they are pages.
    base: String,
    name: String,
    read: String,
    rules: Vec<String>,
    unchecked: String,
}

fn entries() -> Vec<Entry> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/ledger.txt");
    let (mut entries, mut heading) = (Vec::new(), (String::new(), String::new()));
    for line in fs::read_to_string(path).unwrap().lines() {
        let cells: Vec<_> = line.trim_start_matches("= ").split('|').map(str::trim).collect();
        match cells[..] {
            _ if line.is_empty() || line.starts_with('#') => {}
            [title, base] if line.starts_with("= ") => heading = (title.into(), base.into()),
            [name, read, rules, unchecked] => entries.push(Entry {
                section: heading.0.clone(),
                base: heading.1.clone(),
                name: name.into(),
                read: read.into(),
                rules: rules.split_whitespace().map(String::from).collect(),
                unchecked: unchecked.into(),
            }),
            _ => panic!("this line of the ledger does not have four columns: {line}"),
        }
    }
    entries
}

/// The family and name of each rule that a name stands for. One that ends in `*` is a prefix.
fn rules_named(name: &str) -> Vec<(&'static str, &'static str)> {
    let all =
        FAMILIES.iter().flat_map(|family| family.rules().map(|rule| (family.name, rule.name)));
    all.filter(|(_, rule)| name.strip_suffix('*').map_or(*rule == name, |it| rule.starts_with(it)))
        .collect()
}

/// The ledger as a page of the rule reference.
pub(super) fn page() -> String {
    let mut text = format!("# What the rules cover\n\n{INTRODUCTION}");
    let mut current = String::new();
    for Entry { section, base, name, read, rules, unchecked } in entries() {
        if section != current {
            text += &format!(
                "\n## {section}\n\n| Source | Read | Rules | Not checked |\n|---|---|---|---|\n"
            );
            current = section;
        }
        let source = if base.is_empty() { name } else { format!("[{name}]({base}{name})") };
        let links: Vec<_> = (rules.iter().flat_map(|name| rules_named(name)))
            .map(|(family, rule)| format!("[`{rule}`]({family}.md#{rule})"))
            .collect();
        text += &format!("| {source} | {read} | {} | {unchecked} |\n", links.join(", "));
    }
    text
}

#[test]
fn the_ledger_names_only_rules_that_exist() {
    let mut seen = BTreeSet::new();
    for Entry { base, name, read, rules, unchecked, .. } in entries() {
        assert!(seen.insert(base + &name), "{name} is listed twice");
        let is_date = read.split('-').map(str::len).eq([4, 2, 2]);
        assert!(is_date || read == UNREAD, "{name} has no date");
        assert!(!is_date || !rules.is_empty() || !unchecked.is_empty(), "{name} says nothing");
        for rule in rules {
            assert!(!rules_named(&rule).is_empty(), "{name} names {rule}, which is no rule");
        }
    }
}
