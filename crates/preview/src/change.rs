//! One changed setting, and how it is worded.

use super::{Outcome, equality};
use crate::field::{Field, quoted};
use crate::logic::Truth;
use crate::model::Resource;
use crate::provider::Version;

pub(super) const READDRESSED: &str = "Terraform treats a new address as a new resource, and destroys the old one with all its \
         instances.";
pub(super) const REIMAGED_BY_TERRAFORM: &str = "In `Manual` mode Terraform then reimages every instance, \
    one at a time and with no health check, although the plan says \"update in-place\".";
pub(super) const UPGRADED_BY_AZURE: &str = "With automatic OS upgrades, Azure reimages every \
    instance to the new version, at a time of its own choosing.";

/// One changed setting.
#[derive(Clone)]
pub struct Change<'a> {
    /// Its name in the user's format.
    pub setting: String,
    pub from: Field<'a>,
    pub to: Field<'a>,
    /// False when unknown values leave open whether it changes.
    pub certain: bool,
    pub outcome: Outcome,
    /// Whether it changes and has this outcome.
    pub holds: Truth<'a>,
    /// Why, in whole sentences.
    pub reason: &'static str,
    /// The provider release from which the outcome no longer holds.
    pub mended: Option<Version>,
    /// What its values do not show.
    pub note: Option<String>,
}

impl<'a> Change<'a> {
    /// Whether its reason says when, or how many at a time, the instances are taken.
    pub fn states_pace(&self) -> bool {
        [REIMAGED_BY_TERRAFORM, UPGRADED_BY_AZURE].contains(&self.reason)
    }

    /// A change that is certain, and is no row of the table.
    pub(super) fn plain(
        from: Field<'a>,
        to: Field<'a>,
        outcome: Outcome,
        reason: &'static str,
    ) -> Self {
        let (setting, holds) = (to.name(), Truth::YES);
        Self { setting, from, to, certain: true, outcome, holds, reason, mended: None, note: None }
    }

    /// A change to a resource as a whole.
    pub(super) fn whole(it: Resource<'a>, outcome: Outcome, reason: &'static str) -> Self {
        Self { setting: it.address.into(), ..Self::plain(it.model, it.model, outcome, reason) }
    }

    /// Whether it is about a resource as a whole, and so has no values.
    pub fn is_whole(&self) -> bool {
        self.to.parent().is_none()
    }

    /// The old and the new value for display, with secrets masked.
    pub fn values(&self) -> (Option<String>, Option<String>) {
        if self.is_whole() {
            return (None, None);
        }
        let is_secret = self.from.is_sensitive() || self.to.is_sensitive();
        let keys = changed_keys(self.from, self.to);
        if self.to.keys() == ["tags"] && !is_secret && self.certain && !keys.is_empty() {
            return (tags(self.from, &keys), tags(self.to, &keys));
        }
        (displayed(self.from, is_secret), displayed(self.to, is_secret))
    }

    /// "`sku` changes from `A` to `B`".
    pub fn stated(&self) -> String {
        let setting = quoted(&self.setting);
        match self.values() {
            _ if !self.certain => format!("{setting} may change"),
            _ if self.reason == READDRESSED => format!("{setting} is a new address"),
            (from, to) if from == to => format!("{setting} changes"),
            (Some(from), Some(to)) => format!("{setting} changes from `{from}` to `{to}`"),
            (None, _) => format!("{setting} is added"),
            (_, None) => format!("{setting} is removed"),
        }
    }
}

/// How many changed members of an object are named.
const MOST_KEYS: usize = 6;

/// The keys whose values differ between two objects.
pub(super) fn changed_keys<'a>(old: Field<'a>, new: Field<'a>) -> Vec<&'a str> {
    let value = |of: Field<'a>, key: &str| of.value()?.get(key).filter(|value| !value.is_null());
    let added = new.members().filter(|(key, _)| old.value().and_then(|it| it.get(key)).is_none());
    let keys = old.members().chain(added).map(|(key, _)| key);
    let differs = |key: &&'a str| match (value(old, key), value(new, key)) {
        (Some(old), Some(new)) => !old.same(new),
        (old, new) => old.or(new).is_some(),
    };
    keys.filter(differs).take(MOST_KEYS).collect()
}

fn tags<'a>(tags: Field<'a>, keys: &[&'a str]) -> Option<String> {
    let tag = |key: &&'a str| Some(format!("{key} = {}", displayed(tags.member(key), false)?));
    let text = keys.iter().filter_map(tag).collect::<Vec<_>>().join(", ");
    let others = || (!equality::is_blank(tags)).then(|| "…".into());
    if text.is_empty() { others() } else { Some(quoted(&text).trim_matches('`').to_owned()) }
}

fn displayed(field: Field<'_>, is_secret: bool) -> Option<String> {
    if equality::is_blank(field) {
        return None;
    }
    let text =
        if is_secret { "(sensitive)".into() } else { outline(field).unwrap_or("…".into()) };
    Some(quoted(&text).trim_matches('`').to_owned())
}

/// A value, the values of a list, or what names an object. What else an object holds may be a
/// secret that nothing marks.
fn outline(field: Field<'_>) -> Option<String> {
    let value = field.value()?;
    let joined = |parts: Vec<Option<String>>, joint| {
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(joint))
    };
    let named = |item: Field<'_>| scalar(item).or_else(|| scalar(item.get("id")));
    if value.as_list().is_some() {
        return joined(field.items().map(named).collect(), ", ");
    }
    if let Some(lun) = field.get("lun").text().value() {
        return Some(format!("LUN {lun}"));
    }
    let names = ["name", "id", "publisher", "offer", "sku", "version"];
    scalar(field).or_else(|| joined(names.map(|name| scalar(field.get(name))).into(), ":"))
}

fn scalar(field: Field<'_>) -> Option<String> {
    let value = field.value()?;
    // IDs differ at their ends, which is what a long text would lose.
    let end = |text: &str| Some(format!("…/{}", text.rsplit_once("/providers/")?.1));
    if let Some(unknown) = value.as_unknown() {
        if let Some(end) = value.symbolic_with(&|_| Some("…".into())).and_then(|it| end(&it)) {
            return Some(end);
        }
        let needs = &unknown.needs;
        return Some(if unknown.is_derived {
            format!("(from {needs})")
        } else {
            needs.to_string()
        });
    }
    let text = field.text().value().or(value.as_str())?;
    Some(end(text).unwrap_or_else(|| text.into()))
}
