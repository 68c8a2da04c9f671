//! Fixes to what only Terraform has: the provider's version, and meta-arguments.

use vmsslint_api::Safety;
use vmsslint_source::graph::{Place, Purpose, words};
use vmsslint_source::{Change, Edit, New, Span};

use crate::field::Field;
use crate::fix::Fix;
use crate::provider::{Releases, Version};
use crate::resources::{Azurerm, Resource};

impl<'a> Fix<'a> {
    /// Raises the provider's version constraint to `release`, if one is written.
    pub fn raising_provider(user: Resource<'a>, tf: Azurerm<'a>, release: Version) -> Option<Self> {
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

    /// Has the references to a renamed argument follow it, which needs review. `names` has old
    /// names, the argument's first, with what stands for each now. `None` if an expression reads
    /// the argument and `keeps_value` is false, or may read it indirectly.
    pub fn redirecting(
        mut self,
        (user, argument): (Resource<'a>, Field<'a>),
        names: &[(&str, &str)],
        keeps_value: bool,
    ) -> Option<Self> {
        let Some((graph, node)) = user.node() else { return Some(self) };
        let sources = user.stack.context.sources;
        let picks_it = |place: &Place| {
            let text = sources.text(place.span);
            let is_step = |at: usize| text[..at].ends_with('.') || text[..at].ends_with("[\"");
            words(text).any(|(at, word)| word == names[0].0 && is_step(at))
        };
        // Where the resource is handed on whole, nothing shows whose argument is meant.
        let handed_on = graph.holders_of(node);
        if !handed_on.is_empty()
            && graph.places.iter().filter(|it| handed_on.contains(&it.node)).any(picks_it)
        {
            return None;
        }
        let outermost = argument.keys().first().copied();
        let links = graph.links_to(node).filter(|link| link.member.as_deref() == outermost);
        let mut edits = Vec::new();
        for link in links {
            let text = sources.text(link.span);
            // The first two words of an expression are the resource's type and name.
            let path = words(text).skip(if link.purpose == Purpose::Names { 0 } else { 2 });
            for (at, word) in path.skip_while(|(_, word)| *word != names[0].0) {
                let Some((_, new)) = names.iter().find(|(old, _)| *old == word) else { continue };
                (keeps_value || link.purpose != Purpose::Reads).then_some(())?;
                let start = link.span.range().start + at;
                let span = Span::new(link.span.file, start..start + word.len());
                edits.push(Edit { span, text: (*new).to_owned() });
            }
        }
        if !edits.is_empty() {
            self.safety = self.safety.max(Safety::Review);
            self = self.note(format!("This also rewrites the references to `{}`.", names[0].0));
        }
        Some(self.edits(edits))
    }

    /// Adds a Terraform attribute to the resource's `lifecycle.ignore_changes`.
    pub fn ignore_changes(self, user: Resource<'a>, attribute: &str) -> Self {
        match user.terraform_body {
            _ if user.ignores_changes_to(attribute).holds() => self,
            Some(body) => {
                self.push(body.get("lifecycle.ignore_changes"), New::Expression(attribute.into()))
            }
            None => self,
        }
    }
}
