//! Which files of an opened folder become tabs, and under what names.

use crate::document::Document;

/// Whether a folder can hold anything to check. The path starts at the folder that was opened.
pub fn is_searched(path: &str) -> bool {
    let mut parent = "";
    path.split('/').skip(1).all(|name| match std::mem::replace(&mut parent, name) {
        ".terraform" => name == "modules",
        _ if name.starts_with('.') => matches!(name, ".terraform" | ".bicep"),
        _ => name != "node_modules",
    })
}

/// What the user picked or dropped.
#[derive(Clone)]
pub struct Opened {
    pub documents: Vec<Document>,
    /// A folder is a project of its own, while single files join those that are open.
    pub is_folder: bool,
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
    fn the_folders_of_tools_are_skipped() {
        assert!([".x", "x/a/.bicep", "x/.terraform/modules/m"].into_iter().all(is_searched));
        assert!(
            !["x/.git", "x/.terraform/providers", "x/node_modules"].into_iter().any(is_searched)
        );
    }

    #[test]
    fn the_folders_own_files_come_first() {
        let names = ["x/envs/a.tfvars", "x/.terraform.lock.hcl", "x/vars.tf", "x/main.tf"];
        let arranged = arrange(names.iter().map(|name| Document::new(name, "")).collect());
        let names: Vec<_> = arranged.iter().map(|document| document.name.as_str()).collect();
        assert_eq!(names, ["main.tf", "vars.tf", "envs/a.tfvars", ".terraform.lock.hcl"]);
    }
}
