//! Where `bicep restore` keeps the modules of a registry.

/// The file that gives registries their aliases.
pub(crate) const SETTINGS: &str = "bicepconfig.json";

/// Whether a module's path names a registry or a template spec.
pub(crate) fn is_reference(path: &str) -> bool {
    matches!(path.as_bytes(), [b'b', b'r', b':' | b'/', ..] | [b't', b's', b':' | b'/', ..])
        && path.contains(':')
}

/// The path of a module's template below the cache's folder. `alias` gives the registry and the
/// path that an alias stands for.
pub(crate) fn cached(
    reference: &str,
    alias: &dyn Fn(&str) -> Option<(String, String)>,
) -> Option<String> {
    let (scheme, rest) = reference.split_once(':')?;
    let whole = match scheme.strip_prefix("br")? {
        "" => rest.to_owned(),
        name => {
            let public =
                || (name == "/public").then(|| ("mcr.microsoft.com".into(), "bicep".into()));
            let (registry, path) = alias(&name[1..]).or_else(public)?;
            format!("{registry}/{path}/{rest}").replace("//", "/")
        }
    };
    let (registry, module) = whole.split_once('/')?;
    let (repository, version) = match module.split_once('@') {
        Some((repository, digest)) => (repository, digest.replace(':', "#")),
        None => module.split_once(':').map(|(repository, tag)| (repository, tag_folder(tag)))?,
    };
    let (registry, repository) =
        (registry.replace(':', "$").to_lowercase(), repository.replace('/', "$"));
    let is_plain = |part: &&str| !part.starts_with('.') && !part.contains(['/', '\\']);
    ([&*registry, &repository, &version].iter().all(is_plain))
        .then(|| format!("br/{registry}/{repository}/{version}/main.json"))
}

/// A tag, and a number whose bits say which of its letters are capitals.
fn tag_folder(tag: &str) -> String {
    let bits =
        tag.bytes().rev().fold(0u128, |bits, it| bits << 1 | u128::from(it.is_ascii_uppercase()));
    if bits == 0 { format!("{tag}$") } else { format!("{tag}${bits:x}") }
}

/// What [`cached`] gives for a file, if it may lie in a cache.
pub(crate) fn in_cache(path: &str) -> Option<&str> {
    let start = path.rmatch_indices('/').nth(4).map_or(0, |(at, _)| at + 1);
    Some(&path[start..]).filter(|it| it.starts_with("br/") && it.ends_with("/main.json"))
}
