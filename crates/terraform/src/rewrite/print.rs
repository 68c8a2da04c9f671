//! Writes items as text, laid out as `terraform fmt` does.

use super::Item;
use crate::edit::align::aligned;
use crate::syntax::lexer::{ends_in_heredoc, lex};
use crate::syntax::token::Kind;

/// Items as lines of HCL, with blocks set apart. Pass the whole through [`formatted`].
pub fn printed(items: &[Item]) -> String {
    lines(items, false)
}

/// Items as an object, in which blocks are nested objects.
pub fn object(items: &[Item]) -> String {
    if items.is_empty() { "{}".into() } else { format!("{{\n{}}}", lines(items, true)) }
}

fn lines(items: &[Item], in_object: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut follows_block = false;
    for item in items {
        let is_apart = item.is_block() && !in_object;
        lines.extend((is_apart || follows_block).then(String::new));
        lines.extend(item.above.iter().filter(|line| !in_object || !line.is_empty()).cloned());
        let after = item.after.as_ref().map(|comment| format!(" {comment}")).unwrap_or_default();
        let line = match &item.value {
            _ if item.name.is_empty() => continue,
            Some(value) if ends_in_heredoc(value) => {
                lines.extend(item.after.clone());
                format!("{} = {value}", item.name)
            }
            Some(value) => format!("{} = {value}{after}", item.name),
            None if in_object => format!("{} = {}{after}", item.name, object(&item.items)),
            None => block(item) + &after,
        };
        lines.push(line);
        follows_block = is_apart;
    }
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.pop_if(|last| last.is_empty());
    lines.iter().skip_while(|line| line.is_empty()).map(|line| format!("{line}\n")).collect()
}

fn block(item: &Item) -> String {
    let (name, inside) = (&item.name, printed(&item.items));
    let body = if inside.is_empty() { "{}".into() } else { format!("{{\n{inside}}}") };
    let Some(repeat) = &item.repeat else {
        let labels: String = item.labels.iter().map(|label| format!(" \"{label}\"")).collect();
        return format!("{name}{labels} {body}");
    };
    let mut head = vec![Item::attribute("for_each", &repeat.for_each)];
    head.extend((repeat.iterator != *name).then(|| Item::attribute("iterator", &repeat.iterator)));
    format!("dynamic \"{name}\" {{\n{}\ncontent {body}\n}}", printed(&head))
}

/// Indents and aligns whole lines. The insides of heredocs and block comments are left alone.
pub fn formatted(text: &str, margin: &str) -> String {
    let mut result = String::new();
    // One level for each line that left brackets open, with how many.
    let mut levels: Vec<isize> = Vec::new();
    let mut start = 0;
    for tokens in lex(text).tokens.split_inclusive(|token| token.kind == Kind::Newline) {
        let end = tokens.last().map_or(text.len(), |last| last.end());
        let line = text[std::mem::replace(&mut start, end)..end].trim_start_matches([' ', '\t']);
        let mut change: isize = tokens.iter().map(|token| token.nesting()).sum();
        while let Some(open) = levels.pop_if(|_| change < 0) {
            change += open;
            if change > 0 {
                levels.push(std::mem::take(&mut change));
            }
        }
        if line != "\n" {
            result.push_str(margin);
            result.push_str(&"  ".repeat(levels.len()));
        }
        result.push_str(line);
        levels.extend((change > 0).then_some(change));
    }
    aligned(&result)
}
