//! The fixes that take a change back.

use vmsslint_source::{Data, New};

use super::diff::attribute_path;
use super::equality::is_blank;
use super::{Change, Update};
use crate::field::{Dialect, Field, Step, quoted};
use crate::fix::Fix;

impl<'a> Update<'a> {
    /// Writes the old values again, if all of them can be stated.
    pub fn reverting(&self, changes: &[&Change<'a>]) -> Option<Fix<'a>> {
        let fix = Fix::review(format!("Keep the old {}", named(changes)?));
        changes.iter().try_fold(fix, |fix, change| self.revert(fix, change.from, change.to))
    }

    /// Tells Terraform to leave the settings as they are deployed.
    pub fn ignoring(&self, changes: &[&Change<'a>]) -> Option<Fix<'a>> {
        self.set.azurerm?;
        let is_own = |change: &&Change<'a>| {
            let root = change.to.ancestry().last();
            root == Some(self.set.model) || root == self.set.terraform_body
        };
        changes.iter().all(is_own).then_some(())?;
        let paths =
            changes.iter().map(|change| attribute_path(change.to).filter(|_| !change.is_whole()));
        // An item of a set has no address, so the whole attribute or block is named.
        let outermost = |path: Option<String>| path?.split(['.', '[']).next().map(String::from);
        let mut names = paths.map(outermost).collect::<Option<Vec<_>>>()?;
        names.sort();
        names.dedup();
        let fix = Fix::review(format!("Ignore changes to {}", quoted(&names.join(", "))))
            .note("The running scale set keeps the old value, now and after later edits.");
        Some(names.iter().fold(fix, |fix, name| fix.ignore_changes(self.set.resource, name)))
    }

    fn revert(&self, fix: Fix<'a>, from: Field<'a>, to: Field<'a>) -> Option<Fix<'a>> {
        let is_lowered = matches!(to.tree().dialect, Dialect::Lowered(_));
        let is_removed_item = matches!(to.step(), Some(Step::Index(_))) && is_blank(to);
        if to.parent().is_none() || from == to || to.step() == Some(Step::Key("")) {
            return None;
        }
        let Some(old) = from.value().filter(|_| !is_blank(from)) else {
            // Another resource that is new cannot be taken back by removing one of its settings.
            let is_own = to.ancestry().last() == Some(self.set.request());
            return if is_blank(to) { Some(fix) } else { is_own.then(|| fix.remove(to)) };
        };
        // A fix is shown and shared, so it repeats no secret.
        if from.is_sensitive() || to.is_sensitive() || is_removed_item {
            return None;
        }
        match &old.data {
            Data::Object(_) if is_lowered => {
                // A block that takes the place of an attribute goes as a whole.
                let fix = if from.origin().is_none() && to.origin().is_some() {
                    fix.remove(to)
                } else {
                    let added = to.members().filter(|(key, _)| is_blank(from.member(key)));
                    added.fold(fix, |fix, (_, new)| fix.remove(new))
                };
                let mut written = from.members().filter(|(_, old)| old.origin().is_some());
                written.try_fold(fix, |fix, (key, old)| self.revert(fix, old, to.member(key)))
            }
            Data::Object(_) => Some(fix.set_here(to, New::of(old)?)),
            Data::Unknown(_) => {
                // The old expression means something only if what it refers to is still there.
                self.set.stack.target(from).filter(|_| self.set.terraform.is_some())?;
                let origin = old
                    .origin
                    .clone()
                    .filter(|it| it.syntax.is_expression() && it.via.is_none())?;
                Some(fix.set_here(to, New::Copy(origin)))
            }
            _ => Some(fix.set(to, New::of(old)?)),
        }
    }
}

fn named(changes: &[&Change<'_>]) -> Option<String> {
    Some(if changes.len() > 1 { "values".into() } else { quoted(&changes.first()?.setting) })
}
