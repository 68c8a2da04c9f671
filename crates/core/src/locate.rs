//! Turns fields and spans into the files, lines and columns of the report.

use vmsslint_api::{self as api, Position, Range, Safety, Side, build};
use vmsslint_source::{Edit, Origin, Span};

use crate::directive::ASSUME;
use crate::fix::{Fix, Written};
use crate::input::Input;
use crate::model::Resource;
use crate::rule::{Finding, Place};
use crate::sighting::{Inquiry, Sighting, source, underline, underlined};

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

    pub(crate) fn unchecked(self, span: Span, mut entry: api::Unchecked) -> api::Unchecked {
        let (file, range, side) = self.locate(span);
        (entry.file, entry.range, entry.side) = (Some(file), Some(range), side);
        entry
    }

    pub(crate) fn span(self, place: Place<'_>, subject: Option<Resource<'_>>) -> Option<Span> {
        underlined(&self.input.sources, place, subject)
    }

    /// Where a place is underlined, or else the header of the resource that it belongs to.
    pub(crate) fn location(self, place: Place<'_>, subject: Resource<'_>) -> api::Location {
        let (file, range, _) =
            self.locate(self.span(place, Some(subject)).unwrap_or(subject.header));
        build!(api::Location { file, range })
    }

    /// A fix as edits, or `None` when it cannot be written into the files as they are now.
    pub(crate) fn fix(self, fix: Fix<'_>) -> Option<api::Fix> {
        self.written(Written::of(fix, &self.input.sources)?)
    }

    pub(crate) fn finding(self, sighting: &Sighting<'_>, fixes: Vec<api::Fix>) -> api::Finding {
        let Sighting {
            inquiry: Inquiry { rule, subject, .. }, ref finding, span, severity, ..
        } = *sighting;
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
            stage: sighting.stage(),
            related: self.related(finding, span),
            fixes,
            message: finding.message.clone(),
            help: finding.help.clone(),
            file,
            range,
            side,
            question,
            resource: subject.map(|subject| subject.address.to_owned()),
        })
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
            Some((
                underline(&self.input.sources, source(place)?),
                format!("The value of {field} comes from here."),
            ))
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

    pub(crate) fn written(self, written: Written) -> Option<api::Fix> {
        let Written { title, safety, notes, edits, .. } = written;
        let located = |edit: Edit| {
            let (file, range, side) = self.locate(edit.span);
            side.is_none().then(|| build!(api::Edit { file, range, text: edit.text }))
        };
        let edits = edits.into_iter().map(located).collect::<Option<_>>()?;
        Some(build!(api::Fix { title, safety, notes, edits }))
    }

    /// The edit that records an answer in a comment above the resource, or else in its `metadata`.
    fn record(self, subject: Resource<'_>, key: &str, option: &str) -> Option<api::Fix> {
        let header = Origin::new(subject.header, subject.declaration().origin()?.syntax);
        let (directive, title) =
            (format!("{ASSUME}: {key}={option}"), format!("Record `{option}` in a comment"));
        let commented = self.comment_above(&header, &directive, &title);
        commented.filter(|_| !is_strict_json(subject)).or_else(|| {
            let key = subject.stack.context.arena.text(key);
            let answer = subject.metadata()?.member(ASSUME).member(key);
            self.fix(Fix::review(format!("Record `{option}` in `metadata`")).set(answer, option))
        })
    }

    /// The edit that puts a comment above something. That has to start its line, which could
    /// otherwise start inside a string.
    pub(crate) fn comment_above(self, at: &Origin, text: &str, title: &str) -> Option<api::Fix> {
        let marker = crate::formats::FRONTENDS.speller(at.syntax)?.comment_marker(at.syntax)?;
        let (id, start) = (at.span.file, at.whole().start as usize);
        let file = self.input.sources.file(id);
        let (indentation, line) = (file.indentation(start), file.line_start(start));
        let is_generated = crate::formats::FRONTENDS.is_generated(&file.name);
        (line + indentation.len() == start && !is_generated).then_some(())?;
        let text = format!("{indentation}{marker} {text}{}", file.line_end());
        let edits = vec![Edit { span: Span::new(id, line..line), text }];
        let title = title.to_owned();
        self.written(Written { title, safety: Safety::Review, edits, ..Written::default() })
    }
}

/// Whether a resource is in JSON that has no comment, and so may be read by tools that allow none.
pub(crate) fn is_strict_json(subject: Resource<'_>) -> bool {
    let comments = &subject.stack.reading.comments;
    subject.declaration().origin().is_some_and(|it| it.syntax.is_data())
        && comments.iter().all(|comment| comment.file != subject.header.file)
}
