//! Templates, as the search for secrets reads them.

use vmsslint_source::notation::{Lines, Notation, Quoting, Term};

pub(crate) const TEMPLATE: Notation = Notation {
    strings: &[Quoting { code: expression, ..Quoting::JSON }],
    is_label: |above| matches!(above, ["resources", ..]),
    terms: &[
        (Term::Selects, "contains empty equals length listAccountSas listKeys reference"),
        (Term::Selects, "references resourceId startsWith uniqueString"),
        (Term::Joins, "concat"),
        (Term::ReadsDeclared, "parameters variables"),
        (Term::Description, "$ref allowedValues metadata reference type"),
        (Term::Value, "defaultValue input value"),
        (Term::SecretType, "secureobject securestring"),
        (Term::TypeLink, "$ref"),
        (Term::Types, "definitions"),
        (Term::Scope, "parameters variables"),
    ],
    ..Notation::JSON
};

fn expression(content: &str) -> Option<&'static [Quoting]> {
    const STRINGS: &[Quoting] = &[Quoting { escapes: &["''"], ..Quoting::plain("'", Lines::Many) }];
    let is_name = |c: char| c.is_alphanumeric() || "._".contains(c) || c.is_whitespace();
    content.strip_prefix('[')?.trim_start_matches(is_name).starts_with('(').then_some(STRINGS)
}
