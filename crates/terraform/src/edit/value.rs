//! Changes a value or its name where it stands.

use vmsslint_source::{New, Origin};

use super::Editor;
use super::body::{Body, is_dynamic};
use super::lines::{is_headless, is_line_comment, tokens_of};
use super::render::{is_block, key, quoted};
use crate::kinds;
use crate::syntax::lexer::ends_in_heredoc;
use crate::syntax::text::{is_identifier, rest_of_line};
use crate::syntax::token::{Kind, OPEN_BRACE, OPEN_QUOTE, cover, unquoted};

impl Editor<'_> {
    pub(super) fn replace(&mut self, at: &Origin, with: &New) -> Option<()> {
        let range = at.span.range();
        let writer = self.writer(range.start);
        if at.syntax == kinds::EXPRESSION {
            let rest = rest_of_line(self.text, range.end).trim();
            let text = match rest {
                "" => writer.value(with)?,
                _ if rest == "," || is_line_comment(rest) => writer.operand(with)?,
                _ => writer.inline().operand(with)?,
            };
            self.splice(range, text);
            return Some(());
        }
        if is_headless(at) {
            return None;
        }
        let tokens = tokens_of(self.text, range.clone()).tokens;
        let body = Body::of_block(self.text, &tokens)?;
        let open = body.open?.start();
        if is_block(with) {
            let end = body.close.map_or(range.end, |close| close.end());
            self.splice(open..end, self.writer(open).body(with)?);
        } else {
            let [name, _] = tokens.first_chunk().filter(|[_, next]| next.kind == OPEN_BRACE)?;
            self.splice(name.end()..range.end, format!(" = {}", writer.value(with)?));
        }
        Some(())
    }

    pub(super) fn rename(&mut self, at: &Origin, to: &str) -> Option<()> {
        let old = at.key?.range();
        if at.syntax == kinds::EXPRESSION {
            let was_quoted = self.text.get(old.clone())?.starts_with('"');
            self.splice(old, if was_quoted { quoted(to) } else { key(to) });
            return Some(());
        }
        if is_headless(at) || !is_identifier(to) {
            return None;
        }
        if is_dynamic(self.sources.text(at.span)) {
            return self.rename_dynamic(at, to);
        }
        let name = *tokens_of(self.text, at.span.range()).tokens.first()?;
        self.splice(name.range(), to);
        Some(())
    }

    /// The label of a `dynamic` block also names its iterator, so the old name is kept for that.
    fn rename_dynamic(&mut self, at: &Origin, to: &str) -> Option<()> {
        let tokens = tokens_of(self.text, at.span.range()).tokens;
        let label = tokens.get(1..tokens.iter().position(|token| token.kind == OPEN_BRACE)?)?;
        let old = unquoted(self.text, label);
        let is_quoted = label.first()?.kind == OPEN_QUOTE;
        self.splice(cover(label), if is_quoted { quoted(to) } else { to.to_owned() });
        let body = Body::of_braces(&tokens)?;
        let is_used = (body.inside.iter())
            .any(|token| token.kind == Kind::Word && &self.text[token.range()] == old);
        if is_used && body.member(self.text, "iterator").is_none() {
            let end = self.line_end_after(cover(body.member(self.text, "for_each")?).end);
            let writer = self.writer(at.span.range().start).indented();
            self.splice(end..end, format!("{}iterator = {old}", writer.newline()));
        }
        Some(())
    }

    pub(super) fn wrap(&mut self, at: &Origin, function: &str) -> Option<()> {
        (at.syntax == kinds::EXPRESSION).then_some(())?;
        let range = at.span.range();
        let mut close = String::from(")");
        if ends_in_heredoc(&self.text[range.clone()]) {
            close.insert_str(0, &self.writer(range.start).newline());
        }
        self.splice(range.start..range.start, format!("{function}("));
        self.splice(range.end..range.end, close);
        Some(())
    }
}
