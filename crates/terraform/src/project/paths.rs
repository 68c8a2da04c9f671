//! File names as text: nothing here touches a disk.

/// The folder of a file, with its final separator, and the rest of the name.
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |at| at + 1))
}

/// The one spelling of `path` as seen from `folder`: forward slashes, no `.`, and `..` only at
/// the start. The working directory is the empty string.
pub(crate) fn join(folder: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "" } else { folder };
    let is_absolute = folder.starts_with('/') || path.starts_with('/');
    let mut parts = Vec::new();
    for part in folder.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if is_absolute => {}
            _ => parts.push(part),
        }
    }
    [if is_absolute { "/" } else { "" }, &parts.join("/")].concat()
}

/// The folder of a file, in the spelling of [`join`].
pub(crate) fn folder_of(name: &str) -> String {
    join(split(name).0, "")
}

/// How many leading folders two paths have in common.
pub(crate) fn shared_depth(a: &str, b: &str) -> usize {
    a.split('/').zip(b.split('/')).take_while(|(a, b)| a == b && !a.is_empty()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_path_gives_the_same_text() {
        assert_eq!(join("./envs/prod/", "../../modules/./web/"), "modules/web");
        assert_eq!(join("envs\\prod", "..\\..\\..\\shared"), "../shared");
        assert_eq!(join("/repo/a", "../b"), "/repo/b");
        assert_eq!(join("a", "/etc/b"), "/etc/b");
        assert_eq!(join("/a", "../../b"), "/b");
        assert_eq!(folder_of("./main.tf"), "");
    }
}
