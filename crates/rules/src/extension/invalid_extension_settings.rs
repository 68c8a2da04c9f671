use vmsslint_source::{Data, HOLE_START};

use super::samples::{handler, script};
use super::setting_forms::unmet;
use crate::data::arm_schema::{Kind, Member};
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "invalid-extension-settings",
    stage: Stage::Runtime,
    summary: "An extension's settings do not match what its handler documents.",
    explanation: "Azure passes settings on without reading them, so a mistake shows only when the \
        handler runs on an instance. This checks names, places, types, values and required \
        settings for Custom Script, Key Vault, Azure Monitor, Log Analytics, DSC, domain join, \
        disk encryption, Entra sign-in, guest attestation, GPU drivers, antimalware, Service \
        Fabric and Azure Pipelines.\n\nHandlers have undocumented settings, so an unknown name is \
        reported only if it looks like a typo or belongs elsewhere. A `script` that is not base64 \
        is an error.",
    errors: &[
        "Failed to parse the configuration settings with",
        "requires that settings.configuration… is specified",
        "This is not a valid URL",
        "illegal base64 data at input byte",
    ],
    sources: &[
        learn!("virtual-machines/extensions/custom-script-linux"),
        learn!("virtual-machines/extensions/key-vault-linux"),
        learn!("virtual-machines/extensions/dsc-template"),
        learn!("virtual-machines/extensions/azure-disk-enc-linux"),
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            script!("setup", r#"settings = jsonencode({ script = "echo hi" })"#),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Powershell",
                "DSC",
                "2.77",
                r#""settings": { "wmfVerson": "latest", "privacy": { "dataCollection": "Disabled" },
                  "configuration": { "url": "https://example.com/a.zip", "script": "a.ps1" } }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.Azure.KeyVault",
                "KeyVaultForLinux",
                "2.0",
                r#""settings": { "secretsManagementSettings": { "pollingIntervalInS": 3600,
                  "observedCertificates": ["https://a.vault.azure.net/certificates/web"] } }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                ApplicationHealthLinux,
                r#""settings": { "port": 80, "requestPath": "http://localhost/health" }"#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Compute",
                "JsonADDomainExtension",
                "1.3",
                r#""settings": { "Name": "example.com", "OUPath": "Servers", "Options": 2 }"#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Powershell",
                "DSC",
                "2.77",
                r#""settings": { "modulesUrl": "https://example.com/a.zip", "configurationFunction": "Main" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings": { "script": "[base64(padLeft('true', 200000))]" }"#
            ),
        ),
        Example::passes(
            Base::Linux,
            script!("setup", r#"settings = jsonencode({ script = base64encode("echo hi") })"#),
        ),
    ],
    ..Rule::warning(Check::Extension(check))
};

const BLOCKS: [&str; 2] = ["settings", "protectedSettings"];

struct Walk<'a, 'o> {
    extension: Extension<'a>,
    handler: &'static Member,
    /// Whether the input shows the protected settings.
    shows_secrets: bool,
    out: &'o mut Findings<'a>,
}

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(handler) = extension.handler() else { return };
    let shows_secrets = !set.is_some_and(|set| set.is_live())
        && extension.get("protectedSettingsFromKeyVault").is_set().is_no();
    let mut walk = Walk { extension, handler, shows_secrets, out };
    for name in BLOCKS {
        let block = extension.get(name);
        if is_json_text(block) {
            walk.report(block, true.into(), || {
                let message = format!("{block} is a string, but the extension needs an object.");
                Finding::at(block, message)
                    .help("Write the object itself, without quotes or a conversion to text.")
            });
        } else if block.value().is_none_or(|it| it.is_null() || it.as_object().is_some()) {
            walk.object(block, handler.member(name));
        }
    }
}

/// Azure accepts an empty object in quotes, which its own tools send.
fn is_json_text(block: Field<'_>) -> bool {
    let Some(value) = block.value() else { return false };
    let is_converted = value
        .as_unknown()
        .and_then(|it| it.operation.as_deref())
        .is_some_and(|it| it.trim_end_matches("()") == "string");
    is_converted || value.symbolic().is_some_and(|it| it.starts_with('{') && it.contains(':'))
}

impl<'a> Walk<'a, '_> {
    fn report(
        &mut self,
        field: Field<'a>,
        fails: Truth<'a>,
        finding: impl FnOnce() -> Finding<'a>,
    ) {
        self.out.when(fails & field.certainty(), || {
            finding()
                .yields_on(field, "script-setting-malformed")
                .yields_to("invalid-health-settings")
                .yields_to("extension-settings-not-json")
                .yields_to("extension-for-other-os")
        });
    }

    fn object(&mut self, object: Field<'a>, schema: Option<&'static Member>) {
        let mut is_clean = true;
        let is_protected_block = object.step() == self.extension.get(BLOCKS[1]).step();
        let movable = self.handler.member(BLOCKS[0]).filter(|_| is_protected_block);
        let mut known: Vec<_> = schema.iter().flat_map(|it| &it.members).collect();
        known.extend(movable.iter().flat_map(|it| &it.members).filter(|it| it.is("either")));
        for (key, field) in object.members().filter(|(_, it)| !it.is_set().is_no()) {
            let is_it = |it: &&&Member| {
                it.name == key || (it.name.eq_ignore_ascii_case(key) && !self.handler.is("exact"))
            };
            match known.iter().find(is_it) {
                Some(member) => self.setting(field, member),
                None => is_clean &= !self.stranger(object, key, &known),
            }
        }
        for member in known.iter().filter(|it| it.is_required() && is_clean) {
            let field = object.member(member.name);
            if field.needs().is_none() {
                self.report(field, !field.is_set().unless_by_default(), || {
                    Finding::at(field, format!("The extension needs `{}`.", member.name))
                        .help(format!("Add it to {object}."))
                });
            }
        }
    }

    /// Reports a name that is a typo or belongs elsewhere, and says whether it did.
    fn stranger(&mut self, object: Field<'a>, key: &'a str, known: &[&'static Member]) -> bool {
        let field = object.member(key);
        let paths = self.handler.paths();
        let is_home = |path: &&Vec<&Member>| path[path.len() - 1].name == key;
        // A name of a few letters is close to too many others.
        let meant = closest(key, known.iter().map(|it| it.name)).filter(|it| {
            it.eq_ignore_ascii_case(key) || (key.len() > 5 && strsim::osa_distance(it, key) < 3)
        });
        let finding = if let Some(meant) = meant {
            let is_free = object.members().all(|(other, _)| other != meant);
            let message =
                format!("The extension has no setting {}. Did you mean `{meant}`?", quoted(key));
            Finding::at(field, message).help("Correct the name.").fix(
                is_free
                    .then(|| Fix::review(format!("Rename it to `{meant}`")).rename(field, meant)),
            )
        } else if let Some(path) = paths.iter().find(is_home) {
            let names: Vec<_> = path.iter().map(|it| it.name).collect();
            let message =
                format!("The extension reads `{key}` at `{}`, not here.", names.join("."));
            Finding::at(field, message).help("Move it there.")
        } else {
            return false;
        };
        self.report(field, field.is_set(), || finding);
        true
    }

    fn setting(&mut self, field: Field<'a>, schema: &'static Member) {
        for paths in schema.facts_named("needs") {
            let needed = || paths.split('|');
            let is_shown = self.shows_secrets || !paths.starts_with(BLOCKS[1]);
            let has = Truth::any(needed().map(|path| self.extension.get(path).is_set()));
            let is_misspelled = needed().any(|path| self.has_near(path));
            self.report(
                field,
                field.is_set() & !has.unless_by_default() & is_shown & !is_misspelled,
                || {
                    let first = needed().next().unwrap_or_default();
                    Finding::at(field, format!("{field} needs `{first}` as well."))
                        .help("Set both.")
                },
            );
        }
        if let Some(first) = schema.first_version() {
            self.version(field, first);
        }
        match field.value() {
            Some(value) if schema.is_list && value.as_list().is_some() => {
                field.items().for_each(|item| self.value(item, schema));
            }
            Some(_) if schema.is_list && is_shown(field) => self.mistyped(field, "a list", None),
            _ if schema.is_list => {}
            _ => self.value(field, schema),
        }
    }

    /// Whether a setting is there under a name that is reported as a typo.
    fn has_near(&self, path: &'static str) -> bool {
        let (above, name) = path.rsplit_once('.').unwrap_or_default();
        let keys = self.extension.get(above).members().map(|(key, _)| key);
        keys.filter(|key| !key.eq_ignore_ascii_case(name))
            .any(|key| strsim::osa_distance(key, name) < 3)
    }

    fn version(&mut self, field: Field<'a>, first: &'static str) {
        let numbers = |text: &str| {
            let (major, minor) = text.split_once('.')?;
            Some((major.parse::<u32>().ok()?, minor.parse::<u32>().ok()?))
        };
        let version = self.extension.get("typeHandlerVersion");
        let floats = self.extension.get("autoUpgradeMinorVersion").flag().or(true).is(|on| on);
        let both = version.text().look_up(|own| numbers(own).zip(numbers(first)));
        let is_older = both.is(|(own, first)| (!floats & (own < first)) | (own.0 < first.0));
        self.report(field, is_older, || {
            Finding::at(field, format!("{field} needs version {first} of the extension."))
                .related(version, "The version is set here.")
                .help("Raise the version.")
                .fix(Fix::review(format!("Use version {first}")).set(version, first))
        });
    }

    fn value(&mut self, field: Field<'a>, schema: &'static Member) {
        let Some(value) = field.value().filter(|it| !it.is_null()) else { return };
        let is_object = value.as_object().is_some();
        match schema.kind {
            Kind::Any => return,
            Kind::Object if is_object => return self.object(field, Some(schema)),
            Kind::Map if is_object => return,
            Kind::Object | Kind::Map if is_shown(field) && !schema.is("or-text") => {
                return self.mistyped(field, "an object", None);
            }
            _ if is_object || value.as_list().is_some() => {
                return self.mistyped(field, "a single value", None);
            }
            _ if schema.is("quoted") && value.as_number().is_some() => {
                return self.mistyped(field, "a string", field.text().value());
            }
            _ => {}
        }
        let words = || schema.values();
        if let Some(text) = field.text().value().filter(|_| words().next().is_some()) {
            self.report(field, (!words().any(|it| it.eq_ignore_ascii_case(text))).into(), || {
                let meant = closest(text, words()).filter(|_| !field.is_sensitive());
                Finding::stating(field, "which the extension does not accept")
                    .help(format!(
                        "Use one of {}.",
                        words().map(quoted).collect::<Vec<_>>().join(", ")
                    ))
                    .fix(meant.map(|it| Fix::review(format!("Use `{it}`")).set(field, it)))
            });
        }
        if let Some(finding) = schema.facts_named("form").find_map(|form| unmet(form, field)) {
            self.report(field, true.into(), || finding);
        }
    }

    fn mistyped(&mut self, field: Field<'a>, wanted: &str, text: Option<&str>) {
        self.report(field, true.into(), || {
            Finding::at(field, format!("The extension needs {wanted} for {field}."))
                .help(format!("Write it as {wanted}."))
                .fix(text.map(|text| Fix::review("Make it a string").set_here(field, text)))
        });
    }
}

/// Whether the type of a value is known, and it is no placeholder.
fn is_shown(field: Field<'_>) -> bool {
    let Some(value) = field.value() else { return false };
    match &value.data {
        Data::String(text) => !text.is_empty() && !field.stands_in(text),
        Data::Unknown(_) => value.symbolic().is_some_and(|it| !it.starts_with(HOLE_START)),
        _ => true,
    }
}
