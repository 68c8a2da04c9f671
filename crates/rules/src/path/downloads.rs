//! What the instances fetch from outside their network when they start.

use vmsslint_source::graph::words;

use crate::model::decoded;
use crate::rule::prelude::*;

/// The setting that makes the instances of a scale set reach for a public endpoint, if one does.
/// `reaches_azure` says that storage accounts, vaults and the like can be reached in another way.
pub(crate) fn downloader<'a>(set: &ScaleSet<'a>, reaches_azure: bool) -> Option<Field<'a>> {
    let is_remote = |url: Field<'a>| {
        let url = url.value().and_then(|it| it.symbolic()).unwrap_or_default();
        is_public_url(&url) && !(reaches_azure && url.contains(".core.windows.net"))
    };
    let of_extension = |extension: Extension<'a>| {
        let [files, command, script] =
            ["fileUris", "commandToExecute", "script"].map(|it| extension.setting(it));
        let package = extension.get("settings.configuration.url");
        let command_text = command.value().and_then(|it| it.symbolic());
        let script_text = script.value().and_then(decoded);
        let needs_internet =
            !reaches_azure && extension.handler().is_some_and(|it| it.is("internet"));
        let causes = [
            (files, files.items().any(is_remote)),
            (package, is_remote(package)),
            (command, command_text.is_some_and(|it| fetches(&it))),
            (script, script_text.is_some_and(|it| fetches(&it))),
            (extension.get("type"), needs_internet),
        ];
        causes.into_iter().find(|it| it.1 && extension.exists().holds()).map(|it| it.0)
    };
    let by_cloud_init =
        || set.custom_data().filter(|it| !set.runs(Os::Windows).holds() && fetches(&it.text));
    set.extensions().find_map(of_extension).or_else(|| Some(by_cloud_init()?.field))
}

/// Whether a script or a cloud-config installs packages or downloads from a public host.
fn fetches(text: &str) -> bool {
    let is_fetch = |line: &str| {
        let has = |names: &[&str]| words(line).any(|(_, word)| crate::words::is_among(word, names));
        line.starts_with("packages:")
            || ["package_update: true", "package_upgrade: true"].contains(&line.trim_end())
            || (has(&[
                "apt", "apt-get", "yum", "dnf", "tdnf", "zypper", "pip", "pip3", "snap", "choco",
            ]) && has(&["install", "update", "upgrade"]))
            || (has(&["curl", "wget", "Invoke-WebRequest", "iwr"])
                && line.split([' ', '"', '\'']).any(is_public_url))
    };
    // A proxy or a mirror may be inside the network.
    let has_detour = ["proxy", "mirror"].iter().any(|it| text.to_ascii_lowercase().contains(it));
    !has_detour && text.lines().filter(|line| !line.trim_start().starts_with('#')).any(is_fetch)
}

fn is_public_url(url: &str) -> bool {
    let host = url.split_once("://").and_then(|(_, rest)| rest.split(['/', ':']).next());
    let domain = host.and_then(|host| host.rsplit_once('.')).map(|(_, last)| last);
    domain.is_some_and(|it| ["com", "net", "org", "io", "ms", "sh", "dev"].contains(&it))
}

#[test]
fn only_what_leaves_the_network_counts() {
    for text in ["apt-get install -y nginx", "packages:\n- git", "curl -L 'https://aka.ms/a' | sh"]
    {
        assert!(fetches(text), "{text}");
    }
    for text in [
        "# apt install git",
        "curl http://localhost/",
        "wget http://10.0.0.4/a",
        "apt:\n  proxy: a\npackages: [git]",
    ] {
        assert!(!fetches(text), "{text}");
    }
}
