//! The members that Azure's published schemas give a scale set and what it links to, over all API versions.

use std::iter::Peekable;
use std::sync::LazyLock;

use vmsslint_source::is_same_name;

use super::table::rows;

const TABLE: &str = include_str!("../../data/arm-schema.txt");

/// The scale set itself, or a member of an object in it.
pub struct Member {
    pub name: &'static str,
    /// The type of its value, or of its items if it is a list.
    pub kind: Kind,
    pub is_list: bool,
    pub members: Vec<Member>,
    facts: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    String,
    Integer,
    Number,
    Boolean,
    Object,
    /// An object with keys of the user's choice.
    Map,
    Any,
}

pub fn scale_set() -> &'static Member {
    static ROOT: LazyLock<Member> = LazyLock::new(|| Member {
        members: read_members(&mut rows(TABLE).skip(1).peekable(), 0),
        ..Member::read("virtualMachineScaleSets object")
    });
    &ROOT
}

/// An extension, which is the same inline and as a resource.
pub fn extension() -> Option<&'static Member> {
    scale_set().at("properties.virtualMachineProfile.extensionProfile.extensions")
}

/// A resource that a scale set links to, or a part of one, by its type in lower case.
pub fn linked(kind: &str) -> Option<&'static Member> {
    let own = |kind: &str| linked_types().iter().find(|it| it.name == kind);
    own(kind).or_else(|| {
        let (parent, list) = kind.rsplit_once('/')?;
        own(parent)?
            .member("properties")?
            .member(list)
            .filter(|it| it.member("properties").is_some())
    })
}

pub fn linked_types() -> &'static [Member] {
    static TYPES: LazyLock<Vec<Member>> =
        LazyLock::new(|| read_table(include_str!("../../data/arm-linked-schema.txt")));
    &TYPES
}

pub(super) fn read_table(table: &'static str) -> Vec<Member> {
    read_members(&mut rows(table).peekable(), 0)
}

/// The API versions that have scale sets, oldest first. They compare as text.
pub fn api_versions() -> impl Iterator<Item = &'static str> {
    rows(TABLE).take(1).flat_map(|row| row.split(' '))
}

fn read_members(
    rows: &mut Peekable<impl Iterator<Item = &'static str>>,
    depth: usize,
) -> Vec<Member> {
    let mut members = Vec::new();
    while let Some(row) = rows.next_if(|row| row.find(|c| c != ' ') == Some(depth)) {
        members
            .push(Member { members: read_members(rows, depth + 1), ..Member::read(&row[depth..]) });
    }
    members
}

impl Member {
    fn read(row: &'static str) -> Self {
        let mut words = row.splitn(3, ' ');
        let [name, kind, facts] = [(); 3].map(|()| words.next().unwrap_or_default());
        let is_list = kind.ends_with("[]");
        let kind = match kind.trim_end_matches("[]") {
            "string" => Kind::String,
            "integer" => Kind::Integer,
            "number" => Kind::Number,
            "boolean" => Kind::Boolean,
            "object" => Kind::Object,
            "map" => Kind::Map,
            _ => Kind::Any,
        };
        Self { name, kind, is_list, members: Vec::new(), facts }
    }

    /// The member with this name in any letter case.
    pub fn member(&self, name: &str) -> Option<&Self> {
        self.members.iter().find(|member| is_same_name(member.name, name))
    }

    /// The member at a path of names with dots between them.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::member)
    }

    /// The paths to everything below it, shortest first. Each ends in the member that it leads to.
    pub fn paths(&self) -> Vec<Vec<&Self>> {
        let mut paths: Vec<Vec<&Self>> = self.members.iter().map(|member| vec![member]).collect();
        let mut next = 0;
        while let Some(path) = paths.get(next).cloned() {
            let below = path.last().into_iter().flat_map(|last| &last.members);
            paths.extend(below.map(|member| [&path[..], &[member]].concat()));
            next += 1;
        }
        paths
    }

    pub fn is_required(&self) -> bool {
        self.facts.starts_with("required")
    }

    /// The first API version that has it, if that is later than its owner's.
    pub fn first_version(&self) -> Option<&'static str> {
        self.fact("from")
    }

    /// The last API version that has it, if that is earlier than its owner's.
    pub fn last_version(&self) -> Option<&'static str> {
        self.fact("until")
    }

    /// The values that any version lists for it, without their spaces.
    pub fn values(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.fact("values").into_iter().flat_map(|values| values.split('|'))
    }

    pub fn minimum(&self) -> Option<f64> {
        self.fact("min")?.parse().ok()
    }

    pub fn maximum(&self) -> Option<f64> {
        self.fact("max")?.parse().ok()
    }

    /// Whether it has a fact that is one word.
    pub fn is(&self, word: &str) -> bool {
        self.facts.split(' ').any(|fact| fact == word)
    }

    /// The values of its facts with a key.
    pub fn facts_named(&self, key: &'static str) -> impl Iterator<Item = &'static str> + use<> {
        self.facts.split(' ').filter_map(move |fact| fact.strip_prefix(key)?.strip_prefix('='))
    }

    fn fact(&self, key: &'static str) -> Option<&'static str> {
        self.facts_named(key).next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read() {
        assert_eq!(scale_set().paths().len(), rows(TABLE).count() - 1);
        assert!(api_versions().is_sorted());
    }

    #[test]
    fn members_have_their_facts() {
        let policy = scale_set().at("properties.upgradepolicy").unwrap();
        assert!(policy.at("mode").unwrap().values().eq(["Automatic", "Manual", "Rolling"]));
        assert_eq!(policy.at("automaticOSUpgrade").unwrap().last_version(), Some("2018-06-01"));
        assert_eq!(
            policy.at("rollingUpgradePolicy.maxSurge").unwrap().first_version(),
            Some("2022-11-01")
        );
        let disks =
            scale_set().at("properties.virtualMachineProfile.storageProfile.dataDisks").unwrap();
        assert!(disks.is_list && disks.at("lun").unwrap().is_required());
        assert_eq!(extension().unwrap().at("properties.settings").unwrap().kind, Kind::Any);
    }
}
