//! One rewrite in the making, and the questions about the type that it leads to.

use vmsslint_api::Target;
use vmsslint_terraform::rewrite::Item;

use super::ledger::Ledger;
use super::subject::Subject;
use super::{OMITS_PROFILE, Outcome};
use crate::lower::{Entry, entries};
use crate::model::Os;
use crate::provider::{Definition, Fact, Version, schema, v};

pub(super) struct Job<'s, 'a> {
    pub(super) subject: &'s Subject<'a>,
    pub(super) target: Target,
    /// The new resource type, and the azurerm release whose names it is written with.
    pub(super) kind: &'static str,
    pub(super) release: Version,
    /// The old label, unless the new type has a resource of that name already.
    pub(super) label: String,
    pub(super) ledger: Ledger,
    /// New top-level blocks, to go after the resource.
    pub(super) beside: Vec<Item>,
}

impl<'s, 'a> Job<'s, 'a> {
    pub(super) fn new(subject: &'s Subject<'a>, target: Target) -> Outcome<Self> {
        let kind = match (target, subject.os) {
            (Target::Azapi, _) => "azapi_resource",
            (Target::Uniform, _) if subject.is_specialized => {
                return Err(
                    "Its image is specialized, and the Linux and Windows resources always \
                    send an OS profile. Rewrite it as `flexible` or `azapi`."
                        .into(),
                );
            }
            (_, None) if !subject.is_specialized => {
                return Err("Neither its OS profile nor its image tells whether it runs Linux or \
                    Windows. Add `os_profile_linux_config` or `os_profile_windows_config`."
                    .into());
            }
            (Target::Flexible, _) => "azurerm_orchestrated_virtual_machine_scale_set",
            (_, Some(Os::Windows)) => "azurerm_windows_virtual_machine_scale_set",
            _ => "azurerm_linux_virtual_machine_scale_set",
        };
        if subject.module.count(&format!("resource.{}", subject.address())) > 1 {
            return Err("An override file or a second block declares it too.".into());
        }
        let release = subject.tf.release.max(oldest_release(subject, target));
        let label = subject.module.free_label(&format!("resource.{kind}"), subject.label);
        let mut ledger = Ledger::default();
        if label != subject.label {
            ledger.remark(format!("It becomes `{kind}.{label}`, as its own name is taken."));
        }
        Ok(Self { subject, target, kind, release, label, ledger, beside: Vec::new() })
    }

    pub(super) fn title(&self) -> String {
        let without = if self.subject.is_specialized { ", without an OS profile" } else { "" };
        format!("Rewrite as `{}`{without}", self.kind)
    }

    /// The new address within the module.
    pub(super) fn address(&self) -> String {
        format!("{}.{}", self.kind, self.label)
    }

    /// Whether a setting goes, because it is part of the OS profile and the image is specialized.
    pub(super) fn sheds(&self, entry: &Entry) -> bool {
        self.subject.is_specialized && entry.arm.contains(&"osProfile")
    }

    /// The attribute or block of the new type that has the same place in ARM.
    pub(super) fn counterpart(&self, from: &Entry) -> Option<&'static Entry> {
        let usable = |to: &&Entry| self.definition(&to.terraform).is_some();
        self.at_same_place(from).filter(usable).min_by_key(|to| self.has(to, Fact::Deprecated))
    }

    /// What the new type has at the same place in ARM in any release, constants included.
    pub(super) fn at_same_place(&self, from: &Entry) -> impl Iterator<Item = &'static Entry> {
        let is_windows = self.subject.os == Some(Os::Windows);
        let other_os = if is_windows { "linux_configuration" } else { "windows_configuration" };
        entries(self.kind).iter().filter(move |to| {
            to.arm == from.arm
                && to.is_block() == from.is_block()
                && !to.terraform.contains(&other_os)
        })
    }

    /// The attribute or block at a path of the new type, if the release has it.
    pub(super) fn definition(&self, path: &[&str]) -> Option<&'static Definition> {
        schema::field(self.kind, path).filter(|_| schema::accepts(self.kind, path, self.release))
    }

    pub(super) fn facts(&self, path: &[&str]) -> Vec<Fact> {
        self.definition(path).into_iter().flat_map(|it| it.facts_in(self.release)).collect()
    }

    pub(super) fn has(&self, to: &Entry, fact: Fact) -> bool {
        self.facts(&to.terraform).contains(&fact)
    }
}

/// The first azurerm release in which the new type has all that the rewrite relies on.
fn oldest_release(subject: &Subject<'_>, target: Target) -> Version {
    match target {
        Target::Azapi => subject.tf.release,
        Target::Flexible if subject.is_specialized => OMITS_PROFILE,
        // This release brought `upgrade_mode` to the orchestrated resource.
        Target::Flexible if subject.any(|it| !it.is_manual) => v(4, 26, 0),
        Target::Flexible => v(3, 25, 0),
        // Before this one, inline extensions were a beta that had to be switched on.
        _ => v(2, 47, 0),
    }
}
