use super::keys::keys;
use crate::rule::prelude::*;
use base64::prelude::{BASE64_STANDARD, Engine};

pub(super) const RULE: Rule = Rule {
    name: "invalid-ssh-key",
    summary: "An SSH key must be a public RSA key of at least 2048 bits, or a public Ed25519 key.",
    explanation: "The value must be the contents of the `.pub` file, not its path or the private \
        key. ECDSA keys are not supported, and the provider accepts Ed25519 only from 4.1.0.",
    errors: &[
        "the provided ssh-ed25519 SSH key is not supported",
        "is not a complete SSH2 Public Key",
        "Only RSA and ED25519 SSH keys are supported by Azure",
        "The value of parameter linuxConfiguration.ssh.publicKeys.keyData is invalid",
    ],
    sources: &[
        azurerm!("blob/v5.2.0/internal/services/compute/validate/ssh_key.go"),
        azurerm!("pull/27202"),
    ],
    examples: &[
        Example::fails(Base::Linux, key!(r#""~/.ssh/id_rsa.pub""#)),
        Example::fails(Base::Linux, key!("tls_private_key.this.public_key_pem")),
        Example::fails(Base::Linux, ED25519).provider("~> 3.117"),
        Example::fails(
            Base::Arm,
            r#""vm.osProfile.linuxConfiguration.ssh.publicKeys.0.keyData": "ssh-rsa AAAA""#,
        ),
        Example::passes(Base::Linux, ED25519),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

macro_rules! key {
    ($key:literal) => {
        concat!("admin_ssh_key {\n  username   = \"azureuser\"\n  public_key = ", $key, "\n}")
    };
}
use key;

const ED25519: &str =
    key!(r#""ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g""#);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let checking = set.azurerm.filter(|tf| !tf.is_legacy());
    for key in keys(set).items().map(|key| key.get("keyData")) {
        let attribute = key.reference().filter(|it| &*it.kind == "tls_private_key");
        if let Some(attribute) = attribute.map(|it| &*it.attribute).filter(|it| *it != OPENSSH) {
            out.when(Truth::PROBABLY | checking.is_some(), || other_encoding(set, key, attribute));
        }
        let Some(text) = key.text().value().map(str::trim) else { continue };
        if let Some(fault) = fault(text) {
            out.when(key.is_set() & (Truth::PROBABLY | checking.is_some()), || {
                let fix = match set.terraform.is_some() && text.ends_with(".pub") {
                    true => Fix::review("Read the file").wrap(key, "file"),
                    false => {
                        Fix::review("Declare an input for the key").ask_for_public_key(set, key)
                    }
                };
                let help =
                    "Use the contents of a `.pub` file created with `ssh-keygen -t rsa -b 4096`.";
                Finding::at(key, format!("{key} {fault}.")).help(help).fix(fix)
            });
        }
        let (Some(tf), since) = (checking, v(4, 1, 0)) else { continue };
        out.when(key.is_set() & text.starts_with("ssh-ed25519 ") & tf.release_in(..since), || {
            let message =
                format!("{key} is an Ed25519 key, which the provider accepts only from {since}.");
            Finding::at(key, message)
                .help("Use an RSA key, or upgrade the provider.")
                .fix(Fix::raising_provider(set.resource, tf, since))
        });
    }
}

/// The one attribute of `tls_private_key` that holds the public key as Azure takes it.
const OPENSSH: &str = "public_key_openssh";

fn other_encoding<'a>(set: &ScaleSet<'a>, key: Field<'a>, attribute: &str) -> Finding<'a> {
    let fix =
        set.stack.reading_instead(Fix::safe(format!("Use `{OPENSSH}`")), key, attribute, OPENSSH);
    let message =
        format!("{key} must be an OpenSSH public key, and {} is not one.", quoted(attribute));
    Finding::at(key, message).help(format!("Use `{OPENSSH}`.")).fix(fix)
}

fn fault(text: &str) -> Option<&'static str> {
    let mut words = text.split_whitespace();
    let blob =
        words.nth(1).and_then(|encoded| BASE64_STANDARD.decode(encoded).ok()).unwrap_or_default();
    let fields = fields(&blob);
    Some(match fields[..] {
        _ if text.contains("PRIVATE KEY") => "is a private key",
        // Azure also takes certificates, and keys in the format of RFC 4716.
        _ if text.starts_with("----") => return None,
        [b"ssh-ed25519", _] => return None,
        [b"ssh-rsa", _, modulus] if modulus.len() >= 256 => return None,
        [b"ssh-rsa", _, _] => "is an RSA key of less than 2048 bits",
        [kind, _, ..] if kind != b"ssh-rsa" => "is a key type that Azure does not support",
        _ => "is not a complete OpenSSH public key",
    })
}

/// The fields of a key in SSH's wire format, each after its length, as far as they are whole.
fn fields(mut blob: &[u8]) -> Vec<&[u8]> {
    let mut fields = Vec::new();
    while let Some((length, rest)) = blob.split_first_chunk()
        && let Some((field, rest)) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)
    {
        fields.push(field);
        blob = rest;
    }
    fields
}
