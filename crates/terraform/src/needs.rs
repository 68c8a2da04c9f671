//! The paths that a file mentions, found without parsing it.

use vmsslint_source::References;

use crate::names::is_local;

const ANCHORS: [&str; 4] = ["${path.module}/", "${path.root}/", "${path.cwd}/", "%s/"];

pub(crate) fn needs(text: &str) -> References {
    let calls = ["file(", "filebase64(", "fileexists(", "file ("];
    let arguments: Vec<_> = calls.iter().flat_map(|call| text.split(call).skip(1)).collect();
    let computes_names = text.contains("fileset(") || !arguments.iter().all(|it| is_fixed(it));
    let mut found =
        References { reads_files: !arguments.is_empty(), computes_names, ..References::default() };
    found.computes_modules = computes_source(text);
    // Taking the text between any two quotes also finds the strings inside interpolations.
    let (mut key, mut lead) = ("", "");
    for piece in text.split('"') {
        if is_local(piece) && introduces_source(key, lead) && !piece.contains("${") {
            found.modules.push(piece.replace('\\', "/"));
        } else {
            add_path(&mut found, piece.trim_end_matches('\\'));
        }
        (key, lead) = (lead, piece);
    }
    found
}

fn add_path(found: &mut References, text: &str) {
    let anchored = ANCHORS.iter().find_map(|anchor| text.strip_prefix(anchor));
    let path = anchored.unwrap_or(text);
    let is_elsewhere = path.starts_with(['/', '~', ' ']) || path.contains([':', '\n', '=']);
    if path.is_empty() || path.len() > 255 || is_elsewhere {
        return;
    }
    match path.split_once("${").map(|(fixed, _)| fixed.rsplit_once('/')) {
        None => found.files.push(path.to_owned()),
        Some(Some((folder, _))) => found.folders.push(folder.to_owned()),
        Some(None) if anchored.is_some() => found.folders.push(".".to_owned()),
        Some(None) => {}
    }
}

/// Whether a `module` block may have a `source` that is no plain string.
fn computes_source(text: &str) -> bool {
    let is_computed = |value: &str| match value.trim_start().strip_prefix('"') {
        Some(rest) => rest.split('"').next().is_some_and(|text| text.contains("${")),
        None => true,
    };
    let mut is_in_call = false;
    text.contains("source")
        && text.lines().any(|line| {
            let words = line.trim_start();
            is_in_call = words.starts_with("module ")
                || (is_in_call && !line.starts_with('}'))
                || line.contains("\"module\"");
            let inside = words.strip_prefix("module ").and_then(|it| it.split_once('{'));
            let rest = inside.map_or(words, |it| it.1.trim_start()).strip_prefix("source");
            let in_hcl = rest.and_then(|rest| rest.trim_start().strip_prefix('='));
            let in_json = || line.split("\"source\":").skip(1);
            is_in_call && in_hcl.into_iter().chain(in_json()).any(is_computed)
        })
}

/// Whether some arguments start with a path that is written out.
fn is_fixed(arguments: &str) -> bool {
    let Some(text) = arguments.trim_start().strip_prefix('"') else { return false };
    let path = ANCHORS.iter().find_map(|anchor| text.strip_prefix(anchor)).unwrap_or(text);
    path.split_once('"').is_some_and(|(path, _)| !path.contains("${"))
}

/// Whether the two pieces before a string are `source =`, or `"source":` in JSON.
fn introduces_source(key: &str, lead: &str) -> bool {
    let in_hcl = lead.trim_end().strip_suffix('=').is_some_and(|name| {
        let line = name.rsplit('\n').next().unwrap_or(name).trim();
        let is_comment = line.starts_with('#') || line.starts_with("//");
        !is_comment && line.rsplit([' ', '\t', '{']).next() == Some("source")
    });
    in_hcl || (key == "source" && lead.trim() == ":")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn local_modules_are_found_in_both_syntaxes() {
        let modules = |text| needs(text).modules;
        assert_eq!(modules("module \"a\" {\n  source = \"../../a\"\n"), ["../../a"]);
        assert_eq!(modules(r#"{"module": {"a": {"source": "./a"}}}"#), ["./a"]);
        assert_eq!(modules(r#"source = "..\\a""#), ["..//a"]);
        assert!(modules("source = \"Azure/vmss/azurerm\"\nresource = \"./a\"").is_empty());
    }

    #[test]
    fn only_the_source_of_a_module_counts_as_a_computed_one() {
        let computes = |head, source| {
            needs(&format!("{head} \"a\" {{\n  source = {source}\n}}\n")).computes_modules
        };
        assert!(computes("module", "local.s") && computes("module", "\"./${var.a}\""));
        assert!(!computes("module", "\"./a\"") && !computes("resource \"a_b\"", "local.s"));
        assert!(needs(r#"{"module": {"a": {"source": "${local.s}"}}}"#).computes_modules);
    }

    #[test]
    fn files_are_found_inside_interpolations_but_not_outside_the_project() {
        let text = r#"a = "x${file("${path.module}/init.sh")}"
                      b = [file("scripts/${var.os}.sh"), file("~/.ssh/id"), file("/etc/a")]"#;
        let found = needs(text);
        assert!(found.reads_files && found.files.contains(&"init.sh".to_owned()));
        assert!(!found.files.iter().any(|path| path.contains("ssh") || path.contains("etc")));
        assert_eq!(found.folders, ["scripts"]);
    }
}
