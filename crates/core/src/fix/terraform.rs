//! Fixes to what only Terraform has: the provider's version, and meta-arguments.

use vmsslint_source::{Change, New};

use super::Fix;
use crate::model::{Azurerm, Resource, without_indices};
use crate::provider::{Releases, Version};

impl<'a> Fix<'a> {
    /// Raises the provider's version constraint to `release`, if one is written.
    pub(crate) fn raising_provider(
        user: Resource<'a>,
        tf: Azurerm<'a>,
        release: Version,
    ) -> Option<Self> {
        let provider = &user.stack.terraform()?.provider;
        let wanted = format!("~> {}.{}", release.major(), release.minor());
        let mut fix = Self::review(format!("Require azurerm {release} or later"))
            .note("Run `terraform init -upgrade` afterwards.");
        for constraint in &provider.constraints {
            let allowed = constraint.as_str().and_then(Releases::parse_constraint);
            if allowed.is_some_and(|allowed| allowed.within(release..).is_empty()) {
                fix = fix.change(Change::Replace {
                    at: constraint.origin.clone()?,
                    with: wanted.as_str().into(),
                });
            }
        }
        if tf.release.major() < release.major() {
            fix = fix.note("This is a new major release, which renames some attributes.");
        }
        (!fix.steps.is_empty()).then_some(fix)
    }

    /// Adds a Terraform attribute to the resource's `lifecycle.ignore_changes`.
    pub(crate) fn ignore_changes(self, user: Resource<'a>, attribute: &str) -> Self {
        match user.terraform_body {
            _ if user.ignores_changes_to(attribute).holds() => self,
            Some(body) => {
                self.push(body.get("lifecycle.ignore_changes"), New::Expression(attribute.into()))
            }
            None => self,
        }
    }

    /// Adds another Terraform resource of the same module to the resource's `depends_on`.
    pub(crate) fn depending_on(self, user: Resource<'a>, needed: Resource<'a>) -> Self {
        match (user.terraform_body, needed.local_address(user)) {
            (Some(body), Some(address)) if !user.depends_on(needed) => {
                self.push(body.get("depends_on"), New::Expression(without_indices(address)))
            }
            _ => self,
        }
    }
}
