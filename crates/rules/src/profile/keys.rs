use crate::rule::prelude::*;

pub(super) fn keys<'a>(set: &ScaleSet<'a>) -> Field<'a> {
    set.vm.get("osProfile.linuxConfiguration.ssh.publicKeys")
}

pub(super) fn key_paths<'a>(set: &ScaleSet<'a>) -> impl Iterator<Item = Field<'a>> + use<'a> {
    keys(set).items().map(|key| key.get("path"))
}

pub(super) fn home_path(user: &str) -> String {
    format!("/home/{user}/.ssh/authorized_keys")
}

/// Puts a key into a user's home. The newer Terraform resources take the name and not the path.
pub(super) fn pointing_at<'a>(
    fix: Fix<'a>,
    set: &ScaleSet<'a>,
    path: Field<'a>,
    user: &str,
) -> Fix<'a> {
    match path.written().filter(|_| set.azurerm.is_some_and(|tf| !tf.is_legacy())) {
        Some(name) => fix.set_here(name, user),
        None => fix.set_here(path, home_path(user)),
    }
}

/// Whether an administrator may sign in with a password: always on Windows, and by default.
pub(super) fn takes_password<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    !set.vm.get("osProfile.linuxConfiguration.disablePasswordAuthentication").is_true()
}

pub(super) fn adding_key<'a>(set: &ScaleSet<'a>, key: Field<'a>) -> Option<Fix<'a>> {
    let (fix, user) =
        (Fix::review("Declare an input for an SSH key"), set.vm.get("osProfile.adminUsername"));
    let fix = match set.azurerm.filter(|tf| !tf.is_legacy()) {
        Some(_) => fix.set_here(key.get("path").written()?, New::Copy(user.origin()?.clone())),
        None => fix.set_here(key.get("path"), home_path(user.text().value()?)),
    };
    Some(fix.ask_for_public_key(set, key.get("keyData")))
}
