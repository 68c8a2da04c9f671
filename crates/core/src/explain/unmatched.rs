//! The innermost code and text of an error that no rule knows.

use vmsslint_api::{Unmatched, build};
use vmsslint_source::graph::words;

use super::without_colours;
use crate::words::is_among;

/// Codes that only say that something inside has failed.
const WRAPPERS: [&str; 5] = [
    "DeploymentFailed",
    "ResourceDeploymentFailure",
    "InvalidTemplateDeployment",
    "Conflict",
    "BadRequest",
];
const MOST_WORDS: usize = 40;

/// Parts of codes, with what to do about such an error.
const NEXT_STEPS: [(&[&str], &str); 4] = [
    (
        &["NotFound", "Missing"],
        "Check the name, resource group and subscription of what it names, and that it is created first.",
    ),
    (
        &["Forbidden", "Access", "Unauthorized", "Denied"],
        "Check the roles or access policies of the identity that it names, and any firewall on the resource.",
    ),
    (
        &["InUse", "AlreadyExists", "Conflict", "InProgress"],
        "Find what else uses or is changing that resource, in the resource group's activity log.",
    ),
    (
        &["Invalid", "NotAllowed", "NotSupported", "BadRequest"],
        "Find the setting that it names in your configuration, and look it up in Azure's template reference.",
    ),
];
const OTHERWISE: &str = "Search Azure's documentation for the code. The resource group's activity log has the whole response.";

pub(super) fn unmatched(message: &str) -> Option<Unmatched> {
    let lines = message.lines().map(|line| without_colours(line).replace(['│', '╷', '╵'], " "));
    let text = lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace("\\r", " ")
        .replace("\\n", " ")
        .replace('\\', "");
    let codes: Vec<_> = words(&text)
        .filter(|&(at, word)| is_code(&text[..at], word, &text[at + word.len()..]))
        .collect();
    let &(at, code) = codes.iter().rfind(|it| !WRAPPERS.contains(&it.1)).or(codes.last())?;
    let step = NEXT_STEPS.iter().find(|(parts, _)| parts.iter().any(|part| code.contains(part)));
    Some(build!(Unmatched {
        code: code.into(),
        text: first_sentence(&text[at + code.len()..]),
        next_step: step.map_or(OTHERWISE, |it| it.1).into(),
    }))
}

/// Whether a word stands where Azure, its tools and the provider print an error code.
fn is_code(before: &str, word: &str, after: &str) -> bool {
    let is_name = word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.chars().all(|c| c.is_ascii_alphabetic())
        && word.contains(|c: char| c.is_ascii_lowercase());
    if !is_name || word == "Message" {
        return false;
    }
    let label = before.trim_end_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
    let ends_in = |name: &str| {
        let label = label.trim_end_matches([':', '=', '"', '\'', ' ']).as_bytes();
        label
            .len()
            .checked_sub(name.len())
            .is_some_and(|at| label[at..].eq_ignore_ascii_case(name.as_bytes()))
    };
    let is_compound = word[1..].contains(|c: char| c.is_ascii_uppercase());
    let is_labelled = label.ends_with([':', '=']);
    (is_labelled && ends_in("code") && !ends_in("statuscode"))
        || (is_compound && is_labelled && ends_in("error") && after.starts_with(':'))
        || (is_compound && is_labelled && ends_in("status") && after.starts_with('"'))
        || (is_compound && before.ends_with('(') && after.starts_with(") "))
}

/// The sentence after a code, without anything that could be a secret.
fn first_sentence(after: &str) -> String {
    let near = &after[..after.floor_char_boundary(120)];
    let is_label = |&(at, word): &(usize, &str)| {
        is_among(word, &["message", "ErrorMessage"])
            && after[at + word.len()..].trim_start_matches(['"', '\'']).starts_with([':', '='])
    };
    let start = words(near).find(is_label).map_or(0, |(at, word)| at + word.len());
    let text =
        after[start..].trim_start_matches(|c: char| c.is_whitespace() || "\"':=)".contains(c));
    let text = text.split(['"', '{', '}']).next().unwrap_or_default();
    let (mut kept, mut follows_secret) = (Vec::new(), false);
    for word in text.split_whitespace().take(MOST_WORDS) {
        let bare = word.trim_matches(|c: char| "'.,:;()[]".contains(c));
        let is_plain = bare.chars().all(|c| c.is_ascii_alphabetic() || "._-'".contains(c))
            || (bare.len() < 6 && bare.chars().all(|c| c.is_ascii_digit()))
            || bare.starts_with("Standard_");
        kept.push(if is_plain && !follows_secret { word } else { "…" });
        let lower = bare.to_ascii_lowercase();
        follows_secret |= ["password", "pwd", "passphrase", "token", "command"]
            .iter()
            .any(|it| lower.contains(it));
        if word.ends_with('.') {
            break;
        }
    }
    kept.dedup();
    kept.join(" ")
}

#[test]
fn the_innermost_code_is_found_in_each_tool_s_layout() {
    for message in [
        r#"{"code":"DeploymentFailed","details":[{"code":"Conflict","message":"{\r\n \"code\": \"DiskInUse\",\r\n \"message\": \"The disk is attached. Detach it.\"}"}]}"#,
        r#"StatusCode=409 -- Original Error: Code="DiskInUse" Message="The disk is attached.""#,
        "│ unexpected status 409 (409 Conflict) with error: DiskInUse: The disk is\n│ attached.",
        "Status: \"DiskInUse\"\nCode: \"\"\nMessage: \"The disk is attached.\"",
        "(DiskInUse) The disk is attached.\nCode: DiskInUse\nMessage: The disk is attached.",
    ] {
        let found = unmatched(message).unwrap();
        assert_eq!(
            (&*found.code, &*found.text),
            ("DiskInUse", "The disk is attached."),
            "{message}"
        );
        assert!(found.next_step.contains("what else uses"));
    }
    assert!(unmatched("Error: Something went wrong").is_none());
}

#[test]
fn what_may_be_a_secret_is_left_out() {
    let text = |message| unmatched(message).unwrap().text;
    assert_eq!(
        text("(BadThing) Cannot read https://a/b?sig=c with Xy7!abc9 now."),
        "Cannot read … with … now."
    );
    assert_eq!(text("(BadThing) The password is correct horse."), "The password …");
}
