//! Turns fields and spans into the files, lines and columns of the report.

use vmsslint_api::{self as api, Position, Range, Safety, Severity, Side, build};
use vmsslint_source::{Edit, Origin, Span, Syntax};

use super::Inquiry;
use crate::directive::ASSUME;
use crate::fix::{Fix, Written};
use crate::input::Input;
use crate::model::Resource;
use crate::rule::{Finding, Place};

const LONGEST_UNDERLINE: usize = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Locator<'a> {
    input: &'a Input,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(input: &'a Input) -> Self {
        Self { input }
    }

    pub(crate) fn locate(self, span: Span) -> (String, Range, Option<Side>) {
        let file = self.input.sources.file(span.file);
        let position = |offset: u32| {
            let (line, column) = file.position(offset as usize);
            Position::new(line as u32, column as u32)
        };
        let side = self.input.is_before(span.file).then_some(Side::Before);
        (file.name.clone(), Range::new(position(span.start), position(span.end)), side)
    }

    /// What to underline. A field that is not written shows at the nearest thing that is.
    pub(crate) fn span(self, place: Place<'_>, subject: Option<Resource<'_>>) -> Option<Span> {
        let field = match place {
            Place::Span(span) => return Some(span),
            Place::Field(field) => field,
        };
        let whole = subject.and_then(|subject| subject.model.origin()).map(|origin| origin.span);
        let origin = field.place().filter(|origin| Some(origin.span) != whole);
        origin.map(|origin| self.underline(origin)).or(subject.map(|subject| subject.header))
    }

    /// A fix as edits, or `None` when it cannot be written into the files as they are now.
    pub(crate) fn fix(self, fix: Fix<'_>) -> Option<api::Fix> {
        self.written(fix.write(&self.input.sources)?)
    }

    pub(super) fn finding(
        self,
        inquiry: Inquiry<'_>,
        finding: Finding<'_>,
        severity: Severity,
        span: Span,
    ) -> api::Finding {
        let Inquiry { rule, subject, .. } = inquiry;
        let (file, range, side) = self.locate(span);
        let question = finding.question.as_ref().map(|(key, options)| {
            let record = |option: &&str| self.record(subject?, key, option);
            build!(api::Question {
                key: key.clone(),
                options: options.iter().map(|&option| option.to_owned()).collect(),
                records: options.iter().filter_map(record).collect(),
            })
        });
        #[cfg(test)]
        for fix in finding.fixes.iter().filter(|&fix| self.fix(fix.clone()).is_none()) {
            crate::fix::UNWRITTEN.with_borrow_mut(|all| all.push((rule.name, fix.title().into())));
        }
        build!(api::Finding {
            rule: rule.name.into(),
            severity,
            stage: finding.stage.unwrap_or(rule.stage),
            related: self.related(&finding, span),
            fixes: finding.fixes.into_iter().filter_map(|fix| self.fix(fix)).collect(),
            message: finding.message,
            help: finding.help,
            file,
            range,
            side,
            question,
            resource: subject.map(|subject| subject.address.to_owned()),
        })
    }

    /// An attribute with its value, or only the name of anything large.
    fn underline(self, origin: &Origin) -> Span {
        let text = self.input.sources.text(origin.span);
        let line = text.bytes().take(LONGEST_UNDERLINE).position(|byte| b"\r\n".contains(&byte));
        if origin.syntax != Syntax::HclBlock && line.is_none() && text.len() < LONGEST_UNDERLINE {
            return origin.whole();
        }
        let length = text.floor_char_boundary(line.unwrap_or(LONGEST_UNDERLINE));
        origin.key.unwrap_or(Span { end: origin.span.start + length as u32, ..origin.span })
    }

    /// The settings that a rule names, and where the values at all these places come from.
    fn related(self, finding: &Finding<'_>, main: Span) -> Vec<api::Related> {
        let named = finding.related.iter().filter_map(|(place, message)| match place {
            Place::Field(field) if !field.is_written() && field.items().next().is_none() => None,
            _ => Some((self.span(*place, None)?, message.clone())),
        });
        let places =
            std::iter::once(finding.place).chain(finding.related.iter().map(|(at, _)| *at));
        let sources = places.filter_map(|place| {
            let Place::Field(field) = place else { return None };
            Some((self.underline(source(place)?), format!("The value of {field} comes from here.")))
        });
        let mut seen = vec![main];
        let mut related = Vec::new();
        for (span, message) in named.chain(sources) {
            if !seen.iter().any(|other| other.contains(span)) {
                seen.push(span);
                let (file, range, side) = self.locate(span);
                related.push(build!(api::Related { file, range, side, message }));
            }
        }
        related
    }

    fn written(self, written: Written) -> Option<api::Fix> {
        let Written { title, safety, notes, edits } = written;
        let located = |edit: Edit| {
            let (file, range, side) = self.locate(edit.span);
            side.is_none().then(|| build!(api::Edit { file, range, text: edit.text }))
        };
        let edits = edits.into_iter().map(located).collect::<Option<_>>()?;
        Some(build!(api::Fix { title, safety, notes, edits }))
    }

    /// The edit that records an answer in a comment above the resource.
    fn record(self, subject: Resource<'_>, key: &str, option: &str) -> Option<api::Fix> {
        let marker = match subject.declaration().origin()?.syntax {
            Syntax::HclBlock | Syntax::Hcl => "#",
            Syntax::ArmJson => "//",
            _ => return None,
        };
        let (id, start) = (subject.header.file, subject.header.start as usize);
        let file = self.input.sources.file(id);
        let (indentation, line) = (file.indentation(start), file.line_start(start));
        let text = format!("{indentation}{marker} {ASSUME}: {key}={option}{}", file.line_end());
        let edits = vec![Edit { span: Span::new(id, line..line), text }];
        let title = format!("Record `{option}` in a comment");
        self.written(Written { title, safety: Safety::Review, notes: Vec::new(), edits })
    }
}

/// Where the value at a place is written, if that is somewhere else.
pub(super) fn source(place: Place<'_>) -> Option<&Origin> {
    let Place::Field(field) = place else { return None };
    field.origin().filter(|origin| origin.via.is_some()).map(Origin::root)
}
