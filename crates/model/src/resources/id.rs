use vmsslint_source::{HOLE_END, HOLE_START};

use crate::arena::Arena;

/// The ID of an Azure resource, in lower case. Any name in it may be an unknown's symbol, so IDs
/// that are built from the same unknowns are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResourceId<'a> {
    group: &'a str,
    /// The namespace, and then each type with its name: `microsoft.compute/galleries/a/images/b`.
    path: &'a str,
}

impl<'a> ResourceId<'a> {
    /// Reads the symbolic text of an ID. `None` when it does not show a type and a name.
    pub fn parse(arena: &'a Arena, symbolic: &str) -> Option<Self> {
        let text = arena.text(&symbolic.trim_end_matches('/').to_ascii_lowercase());
        let (scope, path) = around_last(text, "/providers/")?;
        let group = around_last(scope, "/resourcegroups/").map_or("", |(_, group)| group);
        let mut count = 0;
        for segment in path.as_bytes().split(|&byte| byte == b'/') {
            let is_type = count == 0 || count % 2 == 1;
            let has_hole = || String::from_utf8_lossy(segment).contains(HOLE_START);
            if segment.is_empty() || (is_type && !segment.is_ascii() && has_hole()) {
                return None;
            }
            count += 1;
        }
        (count >= 3 && count % 2 == 1).then_some(Self { group, path })
    }

    /// The resource type, in lower case: `microsoft.compute/galleries/images`.
    pub fn kind(self) -> String {
        let mut segments = self.path.split('/');
        let namespace =
            String::with_capacity(self.path.len()) + segments.next().unwrap_or_default();
        segments.step_by(2).fold(namespace, |kind, segment| kind + "/" + segment)
    }

    /// The resource's own name in lower case, if all of it is known.
    pub fn name(self) -> Option<&'a str> {
        self.path.rsplit('/').next().filter(|name| !name.contains(HOLE_START))
    }

    /// The last part of its type: `subnets`.
    pub fn list(self) -> &'a str {
        self.path.rsplit('/').nth(1).unwrap_or_default()
    }

    pub fn parent(self) -> Option<Self> {
        let path = self.path.rsplitn(3, '/').nth(2)?;
        path.contains('/').then_some(Self { path, ..self })
    }

    pub fn child(self, arena: &'a Arena, kind: &str, name: &str) -> Self {
        let path = format!("{}/{kind}/{name}", self.path).to_ascii_lowercase();
        Self { path: arena.text(&path), ..self }
    }

    /// Whether both name one resource. Resource groups tell two apart only when both are known.
    pub fn is(self, other: Self) -> bool {
        self.path == other.path && !self.is_in_other_group(other)
    }

    /// Whether both resource groups are known, and are not the same.
    pub fn is_in_other_group(self, other: Self) -> bool {
        let known = |group: &str| !group.is_empty() && !group.contains(HOLE_START);
        self.group != other.group && known(self.group) && known(other.group)
    }

    /// Whether they name two resources, whatever the unknown names turn out to be.
    pub fn differs_from(self, other: Self) -> bool {
        let mut pairs = self.path.split('/').zip(other.path.split('/'));
        self.kind() != other.kind() || pairs.any(|(a, b)| names_differ(a, b))
    }

    /// The resource group. Empty if the ID shows none.
    pub fn group(self) -> &'a str {
        self.group
    }

    pub fn path(self) -> &'a str {
        self.path
    }
}

/// Whether two names have the same unknowns, if any, and differ in one known piece.
fn names_differ(a: &str, b: &str) -> bool {
    // Known pieces and symbols alternate.
    let pieces = |name| str::split(name, [HOLE_START, HOLE_END]).collect::<Vec<_>>();
    let (a, b) = (pieces(a), pieces(b));
    let mut unequal = (0..a.len().min(b.len())).filter(|&at| a[at] != b[at]);
    a.len() == b.len() && unequal.next().is_some_and(|at| at % 2 == 0) && unequal.next().is_none()
}

/// Like `rsplit_once` for a marker that starts with a slash, without the cost of preparing a search.
fn around_last<'t>(text: &'t str, marker: &str) -> Option<(&'t str, &'t str)> {
    let is_here = |&at: &usize| text.as_bytes()[at] == b'/' && text[at..].starts_with(marker);
    let start = (0..text.len()).rev().find(is_here)?;
    Some((&text[..start], &text[start + marker.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_with_the_same_unknown_can_differ() {
        let differ = |a: &str, b: &str| {
            let [a, b] = [a, b].map(|it| it.replace('<', "\u{e000}").replace('>', "\u{e001}"));
            names_differ(&a, &b)
        };
        assert!(differ("a", "b") && differ("<x>-pool", "<x>-web"));
        assert!(!differ("<x>-a", "<y>-a") && !differ("<x>", "a") && !differ("a<x>", "<x>a"));
    }

    #[test]
    fn an_id_shows_its_type_its_name_and_its_parent() {
        let arena = Arena::default();
        let text = "/resourceGroups/A/providers/Microsoft.Compute/galleries/G/images/I";
        let id = ResourceId::parse(&arena, text).unwrap();
        assert_eq!((&*id.kind(), id.name()), ("microsoft.compute/galleries/images", Some("i")));
        assert_eq!(id.parent().unwrap().kind(), "microsoft.compute/galleries");
        assert_eq!(id.parent().unwrap().parent(), None);
        assert!(!id.is(ResourceId::parse(&arena, &text.replace("/A/", "/B/")).unwrap()));
        assert_eq!(ResourceId::parse(&arena, "/providers/Microsoft.Compute/galleries"), None);
    }
}
