//! The schemas of the scale set resources and of those that they link to.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashSet;
use vmsslint_source::{Shape, Value};

use super::{Definition, Releases, Version};

pub const DATA: &str = include_str!("../../data/provider-schemas.txt");

/// The lines of one resource type, which are parsed when they are first needed.
struct Entry {
    kind: &'static str,
    text: &'static str,
    schema: OnceLock<Definition>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let starts: Vec<_> = DATA.match_indices("\nazurerm_").map(|(at, _)| at + 1).collect();
    let ends = starts.iter().copied().skip(1).chain([DATA.len()]);
    let entry = |text: &'static str| Entry {
        kind: text.split('@').next().unwrap_or(text),
        text,
        schema: OnceLock::new(),
    };
    starts.iter().zip(ends).map(|(&start, end)| entry(&DATA[start..end])).collect()
});

impl Entry {
    fn schema(&self) -> &Definition {
        self.schema.get_or_init(|| Definition::parse(self.text))
    }
}

/// The schema of a resource type, if the data has it.
pub fn resource(kind: &str) -> Option<&'static Definition> {
    ENTRIES.iter().find(|entry| entry.kind == kind).map(Entry::schema)
}

pub fn all() -> impl Iterator<Item = &'static Definition> {
    ENTRIES.iter().map(Entry::schema)
}

/// The attribute or block at `path` in a resource of type `kind`, if any release has it.
pub fn field(kind: &str, path: &[&str]) -> Option<&'static Definition> {
    resource(kind)?.find(path.iter().copied())
}

/// Whether a release accepts the attribute or block at `path` in a resource of type `kind`. One
/// that is newer than the data is taken to be like the release before it.
pub fn accepts(kind: &str, path: &[&str], version: Version) -> bool {
    let release = Releases::between(version, version).nearest_listed();
    field(kind, path).is_some_and(|field| !(field.releases & release).is_empty())
}

/// Names that resources of many types have, so that they point to none.
const COMMON: [&str; 9] =
    ["name", "location", "resource_group_name", "tags", "sku", "type", "zones", "id", "timeouts"];

/// Names of single virtual machines and their extensions, which otherwise look like scale sets.
const SINGLE_MACHINE: [&str; 4] =
    ["network_interface_ids", "virtual_machine_id", "storage_os_disk", "storage_image_reference"];

/// The scale set or extension resource type that the names in a headless body point to.
pub fn likeliest_kind(body: &Value) -> Option<&'static str> {
    if SINGLE_MACHINE.iter().any(|name| body.get(name).is_some()) {
        return None;
    }
    let windows = mentions_windows(body);
    let score = |schema: &'static Definition| {
        (written_fields(vec![(schema, body)]).len(), windows && schema.name.contains("windows"))
    };
    // The last of equals wins, and the data starts with the most common type.
    let best = ENTRIES.iter().rev().map(Entry::schema).max_by_key(|schema| score(schema))?;
    let members = &body.as_object()?.members;
    let known = || members.iter().filter_map(|(name, _)| best.get(name));
    let fits = known().any(|field| !COMMON.contains(&field.name))
        && known().count() * 2 >= members.len()
        && best.name.contains("scale_set");
    fits.then_some(best.name)
}

fn mentions_windows(body: &Value) -> bool {
    let images = body.get("source_image_reference").into_iter().flat_map(blocks_in);
    images
        .flat_map(|image| ["publisher", "offer"].map(|name| image.get(name)?.as_str()))
        .any(|text| text.is_some_and(|text| text.to_ascii_lowercase().contains("windows")))
}

/// The bodies of the blocks of one type. A loop over something unknown gives its one body.
pub fn blocks_in(value: &Value) -> impl Iterator<Item = &Value> {
    let items = value.as_list().unwrap_or(std::slice::from_ref(value));
    let bodies = items.iter().map(|item| match item.as_unknown().map(|unknown| &unknown.shape) {
        Some(Shape::Repeated(body)) => body,
        _ => item,
    });
    bodies.filter(|body| body.as_object().is_some())
}

/// The fields that are written in some bodies, at any depth, each once.
fn written_fields(mut pending: Vec<(&'static Definition, &Value)>) -> Vec<&'static Definition> {
    let mut found: Vec<&Definition> = Vec::new();
    let mut seen = FxHashSet::default();
    while let Some((block, body)) = pending.pop() {
        for (name, value) in body.members() {
            let Some(field) = block.get(name) else { continue };
            if seen.insert(std::ptr::from_ref(field)) {
                found.push(field);
            }
            if !field.fields.is_empty() {
                pending.extend(blocks_in(value).map(|body| (field, body)));
            }
        }
    }
    found
}

impl Releases {
    /// Those that have the types of some resources and accept the names written in their bodies,
    /// or the most of them. Empty only if `self` is.
    pub fn accepting(self, resources: &[(&str, &Value)]) -> Self {
        let with_schema = |&(kind, body)| Some((resource(kind)?, body));
        let bodies: Vec<_> = resources.iter().filter_map(with_schema).collect();
        let candidates = bodies.iter().fold(self, |rest, (schema, _)| {
            let having = rest & schema.releases;
            if having.listed().is_empty() { rest } else { having }
        });
        if candidates.listed().is_empty() {
            return self;
        }
        let written = written_fields(bodies);
        let accept_all = written.iter().fold(candidates, |rest, field| rest & field.releases);
        if !accept_all.listed().is_empty() {
            return accept_all;
        }
        // Releases that accept as many names may accept different ones. The newest decides which.
        let accepted_by = |version| written.iter().filter(move |f| f.releases.contains(version));
        let best = candidates.versions().max_by_key(|&version| accepted_by(version).count());
        best.into_iter().flat_map(accepted_by).fold(candidates, |rest, field| rest & field.releases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::provider::{Fact, v};

    const LINUX: &str = "azurerm_linux_virtual_machine_scale_set";

    /// A body with these names. A dot puts a name in a block, and `=` gives it a value.
    fn body(names: &[&str]) -> Value {
        let member = |name: &&str| match (name.split_once('.'), name.split_once('=')) {
            (Some((block, inner)), _) => (block.into(), Value::list(vec![body(&[inner])])),
            (_, Some((name, value))) => (name.into(), value.into()),
            _ => ((*name).into(), Value::NULL),
        };
        Value::object(names.iter().map(member).collect())
    }

    fn accepting(constraint: &str, kind: &str, names: &[&str]) -> String {
        Releases::parse(constraint).unwrap().accepting(&[(kind, &body(names))]).to_string()
    }

    #[test]
    fn every_line_and_fact_of_the_data_is_read() {
        fn count(field: &Definition) -> usize {
            assert!(
                field.fields.is_sorted_by_key(|field| field.name) && !field.releases.is_empty()
            );
            1 + field.facts.len() + field.fields.iter().map(count).sum::<usize>()
        }
        let lines = DATA.lines().filter(|line| !line.starts_with('#'));
        let written: usize = lines.map(|line| line.split("; ").count()).sum();
        assert_eq!(ENTRIES.iter().map(|entry| count(entry.schema())).sum::<usize>(), written);
    }

    #[test]
    fn a_name_can_leave_and_come_back() {
        let accepted = |version| accepts(LINUX, &["data_disk", "disk_iops_read_write"], version);
        assert!(accepted(v(2, 99, 0)) && accepted(v(4, 81, 0)) && accepted(v(99, 0, 0)));
        assert!(!accepted(v(2, 36, 0)) && !accepted(v(3, 0, 0)) && !accepted(v(3, 999, 0)));
    }

    #[test]
    fn replacement_is_known_by_release() {
        let offer = field(LINUX, &["source_image_reference", "offer"]).unwrap();
        assert_eq!(offer.when(Fact::Replaces).to_string(), "2.86.0 to 4.75.0");
    }

    #[test]
    fn the_names_written_narrow_the_releases() {
        let old = "network_interface.enable_ip_forwarding";
        assert_eq!(accepting(">= 0", LINUX, &["name", "misspelled"]), "2.0.0 and later");
        assert_eq!(accepting(">= 0", LINUX, &["scale_in", old]), "3.21.0 to 4.81.0");
        assert_eq!(accepting("5.0.1", LINUX, &[old]), "5.0.1");
        assert_eq!(accepting("99", LINUX, &[old]), "99.x");
        assert_eq!(accepting("1.44.0", LINUX, &[]), "1.44.0");
    }

    #[test]
    fn of_names_that_never_go_together_the_newer_wins() {
        let names = ["scale_in_policy", "network_interface.ip_forwarding_enabled"];
        assert_eq!(accepting(">= 0", LINUX, &names), "5.0.0 and later");
    }

    #[test]
    fn a_stale_name_in_one_resource_does_not_rule_out_the_type_of_the_next() {
        let (pool, set) = (body(&["location"]), body(&[]));
        let resources = [("azurerm_lb_backend_address_pool", &pool), (LINUX, &set)];
        assert_eq!(Releases::all().accepting(&resources).to_string(), "2.0.0 and later");
    }

    #[test]
    fn a_headless_body_gets_the_type_that_has_most_of_its_names() {
        let kind = |names: &[&str]| likeliest_kind(&body(names)).map(|kind| &kind[8..14]);
        assert_eq!(kind(&["name", "instances"]), Some("linux_"));
        assert_eq!(kind(&["instances", "timezone"]), Some("window"));
        assert_eq!(kind(&["source_image_reference.offer=WindowsServer"]), Some("window"));
        assert_eq!(kind(&["sku_name", "instances"]), Some("orches"));
        assert_eq!(kind(&["storage_profile_os_disk.image"]), Some("virtua"));
        let extension = likeliest_kind(&body(&["name", "publisher", "type"]));
        assert_eq!(extension, Some("azurerm_virtual_machine_scale_set_extension"));
    }

    #[test]
    fn other_bodies_get_no_type() {
        for names in [
            &["name", "location", "sku"][..],
            &["admin_username", "os_disk.caching", "network_interface_ids"],
            &["name", "loadbalancer_id", "port"],
            &["identity", "account_tier", "account_kind"],
        ] {
            assert_eq!(likeliest_kind(&body(names)), None, "{names:?}");
        }
    }
}
