//! Where the files that expressions name may be. A configuration can come from a stranger's pull
//! request, and what it reads can end up in a public log.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::name;

pub(crate) enum Bounds {
    /// Below one of these folders, whose links are resolved.
    Folders(BTreeSet<PathBuf>),
    /// Anywhere, if it is no link to a file of another name. For the files that Terraform writes.
    Namesake,
}

impl Bounds {
    /// The git repository of a root module. Without one, what is named and the folders of its modules.
    pub(crate) fn around(
        root: &str,
        named: &[String],
        modules: impl IntoIterator<Item = String>,
    ) -> Self {
        let root = name::real(root);
        if let Some(repository) = root.ancestors().find(|above| name::is_repository(above)) {
            return Self::Folders([repository.to_owned()].into());
        }
        let folders: BTreeSet<_> = modules.into_iter().chain(named.iter().cloned()).collect();
        Self::Folders(folders.iter().map(|it| name::real(it)).collect())
    }

    /// Whether a file may be read, by where its links lead.
    pub(crate) fn admit(&self, file: &str) -> bool {
        let path = name::real(file);
        let Self::Folders(folders) = self else { return path.ends_with(name::base(file)) };
        // Git's own folder holds the credentials of a pipeline's checkout.
        let is_gits = path.iter().any(|part| part.eq_ignore_ascii_case(".git"));
        !is_gits && path.ancestors().any(|above| folders.contains(above))
    }
}
