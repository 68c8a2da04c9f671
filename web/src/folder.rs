//! Which files of an opened folder become tabs, and under what names.

use crate::document::Document;

/// Configurations, and what `file` and `templatefile` commonly read.
const EXTENSIONS: [&str; 18] = [
    "tf", "tfvars", "hcl", "json", "jsonc", "tpl", "tftpl", "tmpl", "sh", "ps1", "yaml", "yml",
    "cfg", "conf", "txt", "pub", "xml", "b64",
];

/// Whether a folder can hold anything to check. The path starts at the folder that was opened.
pub fn is_searched(path: &str) -> bool {
    let mut parent = "";
    path.split('/').skip(1).all(|name| match std::mem::replace(&mut parent, name) {
        ".terraform" => name == "modules",
        _ => name == ".terraform" || !(name.starts_with('.') || name == "node_modules"),
    })
}

/// A file that was picked by itself has no folder in its path, and is always wanted.
pub fn is_wanted(path: &str) -> bool {
    let Some((folder, name)) = path.rsplit_once('/') else { return true };
    let extension = name.rsplit('.').next().unwrap_or_default();
    is_searched(folder) && EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Drops the name of a folder that holds everything, and puts its own files first.
pub fn arrange(mut documents: Vec<Document>) -> Vec<Document> {
    let first = documents.first().map(|document| document.name.as_str()).unwrap_or_default();
    let top = first[..first.find('/').map_or(0, |slash| slash + 1)].to_owned();
    if documents.iter().all(|document| document.name.starts_with(&top)) {
        for document in &mut documents {
            document.name.drain(..top.len());
        }
    }
    documents.sort_by(|one, other| rank(one).cmp(&rank(other)));
    documents
}

fn rank(document: &Document) -> (bool, bool, &str) {
    (document.name.starts_with('.'), document.name.contains('/'), &document.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_folders_and_state_are_skipped() {
        let wanted =
            ["a.bicep", ".x/main.tf", "x/.terraform.lock.hcl", "x/.terraform/modules/m/a.tf"];
        assert!(wanted.iter().all(|path| is_wanted(path)));
        let others = ["x/.git/a.json", "x/.terraform/providers/a.txt", "x/a.tfstate", "x/a.png"];
        assert!(!others.iter().any(|path| is_wanted(path)));
    }

    #[test]
    fn the_folders_own_files_come_first() {
        let names = ["x/envs/a.tfvars", "x/.terraform.lock.hcl", "x/vars.tf", "x/main.tf"];
        let arranged = arrange(names.iter().map(|name| Document::new(name, "")).collect());
        let names: Vec<_> = arranged.iter().map(|document| document.name.as_str()).collect();
        assert_eq!(names, ["main.tf", "vars.tf", "envs/a.tfvars", ".terraform.lock.hcl"]);
    }
}
