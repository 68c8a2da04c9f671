//! File names as the engine and the reports have them: paths that open from the working
//! directory, with `/` between folders. The working directory itself is the empty name.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use vmsslint_source::paths;

/// The name of standard input in reports.
pub const STDIN: &str = "<stdin>";

pub fn of(path: &Path) -> String {
    match path.to_string_lossy().replace(MAIN_SEPARATOR, "/").as_str() {
        "-" => STDIN.to_owned(),
        text => tidy(text),
    }
}

pub fn path(name: &str) -> &Path {
    Path::new(if name.is_empty() { "." } else { name })
}

pub fn join(folder: &str, relative: &str) -> String {
    if folder.is_empty() { tidy(relative) } else { tidy(&format!("{folder}/{relative}")) }
}

/// A name as seen from the top of the file system. `here` is that of the working directory.
pub(crate) fn absolute(here: &str, name: &str) -> String {
    if paths::is_absolute(name) { name.to_owned() } else { join(here, name) }
}

pub fn parent(name: &str) -> String {
    join(name, "..")
}

pub fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The rest of a name that lies in a folder, or is that folder.
pub fn within<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    if folder.is_empty() {
        return (!name.starts_with("../") && !name.starts_with('/')).then_some(name);
    }
    let rest = name.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

pub(crate) fn extension(name: &str) -> &str {
    base(name).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The same for all names of one file, which need not exist.
pub fn real(name: &str) -> PathBuf {
    path(name).canonicalize().unwrap_or_else(|_| match base(name) {
        "" | ".." | STDIN => name.into(),
        base => real(&parent(name)).join(base),
    })
}

/// The way to a file from the real path of a folder, whatever the working directory is.
pub(crate) fn relative(name: &str, folder: &Path) -> String {
    let file = real(name);
    let mut above = folder.ancestors().enumerate();
    match above.find_map(|(levels, top)| Some((levels, file.strip_prefix(top).ok()?))) {
        Some((0, rest)) if rest.as_os_str().is_empty() => ".".into(),
        Some((levels, rest)) => of(&Path::new(&format!("./{}", "../".repeat(levels))).join(rest)),
        None => of(&file),
    }
}

/// The top of the git repository that holds a folder.
pub(crate) fn repository(folder: &str) -> Option<String> {
    let levels = real(folder).ancestors().position(is_repository)?;
    Some(join(folder, &"../".repeat(levels)))
}

/// Resolves `.` and `..` by the text alone, as Terraform does for the source of a module.
fn tidy(text: &str) -> String {
    // On Windows, two slashes open the name of a network share.
    let share = if cfg!(windows) && text.starts_with("//") { "/" } else { "" };
    format!("{share}{}", paths::normalize(text))
}

/// Whether a folder is the top of a git repository. In a worktree or a submodule, `.git` is a file.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}
