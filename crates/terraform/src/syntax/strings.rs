//! Takes the padding of mended text out of a tree, and corrects escapes that the parser misses.

use hcl::edit::structure::Body;
use hcl::edit::template::{Element, StringTemplate, Template};
use hcl::edit::visit_mut::{self, VisitMut};
use hcl::edit::{Decorated, Ident, parser};

use super::UNREAD;
use super::habit::FILLER;
use super::text::without_templates;

/// Few texts need this, and `text` tells which.
pub(super) fn mend_body(body: &mut Body, text: &str) {
    if text.contains(char::from(FILLER)) || text.contains("%{") || text.contains("__") {
        Strings.visit_body_mut(body);
    }
}

struct Strings;

impl VisitMut for Strings {
    fn visit_ident_mut(&mut self, name: &mut Decorated<Ident>) {
        if name.bytes().all(|byte| byte == b'_') {
            *name.value_mut() = Ident::new(UNREAD);
        }
    }

    fn visit_string_mut(&mut self, text: &mut Decorated<String>) {
        text.retain(|c| c != char::from(FILLER));
    }

    fn visit_string_template_mut(&mut self, template: &mut StringTemplate) {
        for element in template.iter_mut() {
            match element {
                Element::Literal(text) => text.retain(|c| c != char::from(FILLER)),
                _ => directive_bodies(element).for_each(unescape),
            }
        }
        // Text around a lone interpolation, even empty text, would make its value a string.
        for index in (0..template.len()).rev() {
            if matches!(template.get(index), Some(Element::Literal(text)) if text.is_empty()) {
                template.remove(index);
            }
        }
        visit_mut::visit_string_template_mut(self, template);
    }
}

fn directive_bodies(element: &mut Element) -> impl Iterator<Item = &mut Template> {
    use hcl::edit::template::Directive::{For, If};
    let bodies = match element {
        Element::Directive(directive) => match &mut **directive {
            If(it) => {
                [Some(&mut it.if_expr.template), it.else_expr.as_mut().map(|e| &mut e.template)]
            }
            For(it) => [Some(&mut it.for_expr.template), None],
        },
        _ => [None, None],
    };
    bodies.into_iter().flatten()
}

/// The parser leaves escapes as they are between the directives of a quoted string.
fn unescape(template: &mut Template) {
    for element in template.iter_mut() {
        if let Element::Literal(text) = element
            && text.contains('\\')
        {
            let quoted = format!("\"{}\"", without_templates(text));
            if let Some(plain) = parser::parse_expr(&quoted).ok().as_ref().and_then(|e| e.as_str())
            {
                plain.clone_into(text.value_mut());
            }
        }
        directive_bodies(element).for_each(unescape);
    }
}
