//! Blanks out the parts of a plan that are not read, which is nearly all of a large one.

use std::ops::Range;

use vmsslint_source::json::{Member, each_object};

const UNREAD: [&str; 5] =
    ["planned_values", "resource_drift", "relevant_attributes", "output_changes", "checks"];

/// A plan with spaces inside the objects and lists that are not read. The rest keeps its lines and
/// columns.
pub(crate) fn abridge(text: &str, is_wanted: fn(&str) -> bool) -> String {
    let mut blanks = Vec::<Range<usize>>::new();
    each_object(text, |members, depth| {
        let unread: &[_] = if depth == 0 { &UNREAD } else { unread_of(text, members, is_wanted) };
        let found = members.iter().filter(|(key, _)| unread.contains(&&**key));
        blanks.extend(found.map(|(_, value)| value.clone()));
    });
    blanks.sort_by_key(|it| it.start);
    let (mut kept, mut end) = (String::with_capacity(text.len()), 0);
    for blank in blanks {
        if blank.start >= end && text[blank.clone()].starts_with(['{', '[']) {
            let inside = blank.start + 1..blank.end - 1;
            kept.push_str(&text[end..inside.start]);
            kept.extend(text[inside.clone()].chars().map(|it| if it == '\n' { it } else { ' ' }));
            end = inside.end;
        }
    }
    kept + &text[end..]
}

/// The members that are not read, if an object stands for a resource.
fn unread_of(
    text: &str,
    members: &[Member<'_>],
    is_wanted: fn(&str) -> bool,
) -> &'static [&'static str] {
    let word = |name: &str| {
        let (_, value) = members.iter().find(|(key, _)| key == name)?;
        Some(text[value.clone()].trim_matches('"'))
    };
    match (word("address"), word("mode"), word("type")) {
        (Some(_), Some("managed" | "data"), Some(kind)) if !is_wanted(kind) => {
            &["change", "values", "sensitive_values", "expressions"]
        }
        // Its change has the same values.
        (Some(_), Some("managed"), Some(_)) => &["values", "sensitive_values"],
        _ => &[],
    }
}
