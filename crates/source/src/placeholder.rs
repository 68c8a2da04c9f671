/// The brackets that pipelines and documentation put around a name to be filled in later.
const BRACKETS: [(&str, &str); 5] =
    [("{", "}"), ("<", ">"), ("#{", "}#"), ("$(", ")"), ("__", "__")];

/// Words that ask the reader for a value.
const REQUESTS: [&str; 4] = ["changeme", "change_me", "replace_me", "please enter"];

/// Whether an input's text stands for a value that is filled in later, and so is unknown:
/// `GEN-*`, a request such as `changeme`, or a name in `{x}`, `<x>`, `#{x}#`, `$(x)` or `__X__`
/// anywhere in it.
pub fn is_placeholder(text: &str) -> bool {
    if text.len() > 512 {
        return false;
    }
    // Nearly every text that is read comes here, and has no bracket.
    let opens = |pair: &[u8]| matches!(pair, [b'{' | b'<' | b'$', _] | b"__");
    let looks_like_one = text.starts_with("GEN-")
        || REQUESTS.iter().any(|words| starts_with_ignoring_case(text, words))
        || (text.as_bytes().windows(2).any(opens) && has_bracketed_name(text));
    looks_like_one && !text.contains('\n')
}

fn has_bracketed_name(text: &str) -> bool {
    BRACKETS.iter().filter(|(open, _)| text.contains(open)).any(|(open, close)| {
        text.split(open).zip(1..).skip(1).any(|(rest, piece)| {
            if open == close {
                piece < text.split(open).count() && is_name(rest) && !rest.contains(' ')
            } else {
                rest.split_once(close).is_some_and(|(name, _)| is_name(name))
            }
        })
    })
}

fn starts_with_ignoring_case(text: &str, words: &str) -> bool {
    text.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
}

/// A name starts with a letter, which sets it apart from a format item such as `{0}`.
fn is_name(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c))
}

#[cfg(test)]
mod tests {
    use super::is_placeholder;

    #[test]
    fn names_to_be_filled_in_are_placeholders() {
        for text in ["GEN-UNIQUE-8", "ChangeMe", "{id}", "<your key>", "#{a.b}#", "$(x)", "__X__"] {
            assert!(is_placeholder(text), "{text}");
        }
        assert!(is_placeholder("PLEASE ENTER A NAME"));
        assert!(is_placeholder("/subscriptions/{subscription-id}/resourceGroups/a"));
    }

    #[test]
    fn values_that_only_look_alike_are_not() {
        for text in ["", "{}", "{\"a\":1}", "vm{0}", "a<b", "__AzureDevOps", "Standard__D2"] {
            assert!(!is_placeholder(text), "{text}");
        }
    }
}
