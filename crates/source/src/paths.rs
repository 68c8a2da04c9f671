//! File names as text: nothing here touches a disk.

/// The folder of a file, with its final separator, and the rest of the name.
pub fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |at| at + 1))
}

/// The one spelling of a path with `/` between its parts: no `.`, and `..` only at the start. The
/// working directory is the empty string.
pub fn normalize(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    [root, &parts.join("/")].concat()
}

/// `path` as seen from `folder`, normalized. A backslash counts as a separator.
pub fn join(folder: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "" } else { folder };
    let separator = if folder.is_empty() { "" } else { "/" };
    normalize(&[folder, separator, path].concat().replace('\\', "/"))
}

/// The folder of a file, in the spelling of [`join`].
pub fn folder_of(name: &str) -> String {
    join(split(name).0, "")
}

/// The rest of a normalized path that lies below a normalized folder.
pub fn within<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest =
        if folder.is_empty() { path } else { path.strip_prefix(folder)?.strip_prefix('/')? };
    Some(rest).filter(|rest| !rest.starts_with("../") && !rest.starts_with('/'))
}

/// Whether a path starts at the top of a file system, or of a drive on Windows.
pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..])
}

/// Whether a normalized path is a folder or lies in it.
pub fn holds(folder: &str, path: &str) -> bool {
    let rest = path.strip_prefix(folder.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The way from one normalized absolute folder to a path: `.` if they are the same.
pub fn relative(from: &str, to: &str) -> String {
    let shared = shared_depth(from, to);
    let [from, to] = [from, to].map(|it| it.split('/').filter(|it| !it.is_empty()).skip(shared));
    let parts: Vec<_> = from.map(|_| "..").chain(to).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

/// How many leading folders two normalized paths have in common.
pub fn shared_depth(a: &str, b: &str) -> usize {
    a.split('/')
        .zip(b.split('/'))
        .take_while(|(a, b)| a == b)
        .filter(|(a, _)| !a.is_empty())
        .count()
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
        assert_eq!(normalize("./a\\b//c/.."), "a\\b");
    }

    #[test]
    fn the_way_between_two_folders_is_the_shortest() {
        assert_eq!(relative("/repo/a/b", "/repo/c"), "../../c");
        assert_eq!(relative("/", "/repo"), "repo");
        assert_eq!(relative("C:/repo", "C:/repo"), ".");
        assert!(holds("/repo", "/repo/a") && holds("/", "/a") && !holds("/repo", "/repos"));
    }

    #[test]
    fn absolute_paths_share_folders_as_relative_ones_do() {
        assert_eq!(shared_depth("repo/a/b", "repo/a/c"), 2);
        assert_eq!(shared_depth("/repo/a/b", "/repo/a/c"), 2);
        assert_eq!(shared_depth("", ""), 0);
    }
}
