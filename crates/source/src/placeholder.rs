type Brackets = (&'static str, &'static str);

/// The brackets that pipelines put around a name that they replace.
const TOKENS: [Brackets; 5] = [("{", "}"), ("#{", "}#"), ("#_", "_#"), ("$(", ")"), ("__", "__")];

/// Words that ask the reader for a value.
const REQUESTS: [&str; 4] = ["changeme", "change_me", "replace_me", "please enter"];

/// Whether an input's text stands for a value that is filled in later, and so is unknown:
/// `GEN-*`, a request such as `changeme`, or a name in `{x}`, `<x>`, `#{x}#`, `#_x_#`, `$(x)` or
/// `__X__` anywhere in it.
pub fn is_placeholder(text: &str) -> bool {
    is_token(text)
        || (is_short_line(text)
            && (REQUESTS.iter().any(|words| starts_with_ignoring_case(text, words))
                || (has_bracketed_name(text, &[("<", ">")]) && !text.contains("</"))))
}

/// Whether it is a placeholder that a pipeline replaces, rather than one that asks the reader.
pub fn is_token(text: &str) -> bool {
    // Nearly every text that is read comes here, and has no bracket.
    let opens = |pair: &[u8]| matches!(pair, [b'{' | b'$', _] | b"__" | b"#_");
    is_short_line(text)
        && (text.starts_with("GEN-")
            || (text.as_bytes().windows(2).any(opens) && has_bracketed_name(text, &TOKENS)))
}

fn is_short_line(text: &str) -> bool {
    text.len() <= 512 && !text.contains('\n')
}

fn has_bracketed_name(text: &str, brackets: &[Brackets]) -> bool {
    brackets.iter().filter(|(open, _)| text.contains(open)).any(|(open, close)| {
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
        assert!(is_placeholder("vm-#_prefix_#-1"));
        assert!(is_placeholder("PLEASE ENTER A NAME"));
        assert!(is_placeholder("/subscriptions/{subscription-id}/resourceGroups/a"));
    }

    #[test]
    fn values_that_only_look_alike_are_not() {
        for text in ["", "{}", "{\"a\":1}", "vm{0}", "a<b", "__AzureDevOps", "Standard__D2"] {
            assert!(!is_placeholder(text), "{text}");
        }
        assert!(!is_placeholder("<Enabled>true</Enabled>"));
    }
}
