//! Tells findings apart without their places, which edits move.

use std::hash::Hasher;

use fnv::FnvHasher;
use vmsslint_api::Finding;

use crate::name;

/// The same for a finding after its lines have moved, and from any folder of its repository.
pub fn fingerprint(finding: &Finding) -> String {
    let top = name::repository(&name::parent(&finding.file)).unwrap_or_default();
    let file = name::relative(&finding.file, &name::real(&top));
    let resource = finding.resources().min().map_or("", String::as_str);
    digest([&*finding.rule, &file, resource, &subject(finding)])
}

/// A digest of the names and values that a message quotes, in which secrets are already masked.
/// The words around them may change with any release, and a path with the working directory.
pub(crate) fn subject(finding: &Finding) -> String {
    digest(finding.message.split('`').skip(1).step_by(2).map(without_folder))
}

/// Only a file loses its folder. An address range, an ID or a URL has slashes too.
fn without_folder(quoted: &str) -> &str {
    let is_file = name::extension(quoted).starts_with(char::is_alphabetic);
    if is_file && !quoted.contains("://") { name::base(quoted) } else { quoted }
}

/// Digests are stored, so the algorithm is a fixed one.
fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = FnvHasher::default();
    for part in parts {
        hasher.write(part.as_bytes());
        hasher.write(&[0xff]);
    }
    format!("{:016x}", hasher.finish())
}
