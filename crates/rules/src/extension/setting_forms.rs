//! What the text of an extension's setting has to look like. `data/extensions.txt` names the forms.

use vmsslint_source::{HOLE_START, Part};

use crate::rule::prelude::*;
use crate::words::is_guid;

/// The finding for a setting that does not have its form.
pub(super) fn unmet<'a>(form: &str, field: Field<'a>) -> Option<Finding<'a>> {
    let value = field
        .value()
        .filter(|it| it.as_str().is_none_or(|it| !it.is_empty() && !field.stands_in(it)))?;
    let text = value.symbolic()?;
    let whole = value.as_str();
    let read = field.reference().map(|it| (&*it.kind, &*it.attribute)).unwrap_or_default();
    let starts_known = !text.starts_with(HOLE_START);
    let (is, starts) =
        (|test: fn(&str) -> bool| whole.is_some_and(test), |it| text.starts_with(it));
    let is_page =
        starts("https://github.com/") && text.contains("/blob/") && !text.contains("raw=");
    let is_id =
        (read.1 == "id" && read.0.starts_with("azurerm_")) || (starts_known && text.contains('/'));
    let is_certificate = matches!(read, ("azurerm_key_vault_certificate", "id" | "versionless_id"));
    let lacks_version = is(|it| it.trim_end_matches('/').matches('/').count() < 5);
    let needs =
        |what: &str, help: &str| Finding::at(field, format!("{field} must be {what}.")).help(help);
    Some(match form {
        "url" if is_page => needs(
            "the URL of the file itself, not of its page on GitHub",
            "Use the link behind \"Raw\".",
        ),
        "url" if is(|it| !it.contains("://")) || read == ("azurerm_key_vault", "id") => {
            needs("a URL", "Write the whole URL, starting with `https://`.")
        }
        "guid" if is(|it| !is_guid(it)) || is_id => needs(
            "a GUID",
            "Use the client, object or workspace ID, not the resource ID or the name.",
        ),
        "client-id" if read.1.ends_with("principal_id") => {
            needs("the identity's client ID", "Use `client_id`, not `principal_id`.")
        }
        "object-id" if read.1 == "client_id" => {
            needs("the identity's principal ID", "Use `principal_id`, not `client_id`.")
        }
        "path" if starts("http://") || starts("https://") => {
            needs("a path", "Write only the part after the host, such as `/health`.")
        }
        "archive" if text.ends_with(".ps1") => needs(
            "the URL of a zip file",
            "Put the script into a zip file, and name it in `script`.",
        ),
        "script-function" if is(|it| !it.contains('\\')) => {
            needs("a script and a function", "Write it like `Setup.ps1\\Main`.")
        }
        "distinguished-name" if is(|it| !it.contains('=')) => {
            needs("a distinguished name", "Write it like `OU=Servers,DC=example,DC=com`.")
        }
        "join-options" if field.number().value().is_some_and(|it| it % 2.0 == 0.0) => needs(
            "an odd number, or the instances join a workgroup",
            "Use 3, which joins the domain and creates the account.",
        ),
        "vault-id" if starts("https://") || read.1 == "vault_uri" || is(|it| !it.contains('/')) => {
            needs(
                "the resource ID of a key vault",
                "Use the ID that starts with `/subscriptions/`.",
            )
        }
        "key-url" if read.1 == "versionless_id" || lacks_version => {
            needs("the URL of a key with its version", "Use `https://VAULT/keys/NAME/VERSION`.")
        }
        "secret-url" if text.contains("/certificates/") || is_certificate => {
            let meant = whole
                .filter(|_| !field.is_sensitive())
                .map(|it| it.replacen("/certificates/", "/secrets/", 1));
            let what = "the URL of the certificate's secret, which has the private key";
            needs(what, "Use `https://VAULT/secrets/NAME`.")
                .fix(meant.map(|url| Fix::review("Use the secret's URL").set(field, url)))
        }
        "base64" if value.encodes.is_none() && value.parts()?.iter().any(is_not_base64) => {
            needs("base64-encoded", "Encode the script, or use `commandToExecute` for a command.")
                .severity(Severity::Error)
                .fix(Fix::safe("Encode it").through(field, Function::Base64))
        }
        "base64" if is(|it| it.len() > 256 * 1024) => needs(
            "at most 256 KB",
            "Compress the script with gzip, or download it with `fileUris`.",
        ),
        _ => return None,
    })
}

fn is_not_base64(part: &Part) -> bool {
    let fits = |c: char| c.is_ascii_alphanumeric() || "+/=\r\n".contains(c);
    matches!(part, Part::Known(text) if !text.chars().all(fits))
}
