//! The one interpreter of rows.

use rustc_hash::FxHashMap;

use super::condition::Answer;
use super::{Evidence, Row, Subject, Verb};
use crate::field::Field;
use crate::fix::Fix;
use crate::logic::Truth;
use crate::model::{Resource, ScaleSet};
use crate::rule::{Finding, Findings, Place};

/// A row that fails for one subject.
pub(super) struct Breach<'a, 'b> {
    pub(super) row: &'static Row,
    pub(super) subject: &'b Subject<'a>,
    pub(super) conditions: Vec<Answer<'a>>,
    pub(super) object: Answer<'a>,
    /// The earlier field with the same value, where it must be unique.
    twin: Option<Field<'a>>,
}

impl Row {
    /// `set` is the resource itself, or the owner of a separate extension.
    pub fn check<'a>(
        &'static self,
        resource: Resource<'a>,
        set: Option<&ScaleSet<'a>>,
        out: &mut Findings<'a>,
    ) {
        self.visit(resource, set, &mut |subject, applies| self.judge(subject, applies, out));
    }

    /// Visits each subject, with whether it is in scope.
    pub fn visit<'a>(
        &self,
        resource: Resource<'a>,
        set: Option<&ScaleSet<'a>>,
        visit: &mut dyn FnMut(&Subject<'a>, Truth<'a>),
    ) {
        let reads_size =
            self.object.reads_size() || self.conditions.iter().any(|it| it.reads_size());
        self.scope.visit(resource, set, &mut |subject, applies| match set {
            Some(set) if reads_size => {
                for size in set.size_fields() {
                    let mut subject = subject;
                    subject.size = Some(size);
                    visit(&subject, applies);
                }
            }
            _ => visit(&subject, applies),
        });
    }

    fn judge<'a>(&'static self, subject: &Subject<'a>, scoped: Truth<'a>, out: &mut Findings<'a>) {
        let mut applies = scoped
            & match self.evidence {
                Evidence::Documentation => Truth::PROBABLY,
                Evidence::Provider => subject.resource.provider_is_witness(),
                Evidence::Azure => Truth::YES,
            };
        if let Some((first, fixed_in)) = self.releases {
            applies = applies & subject.release_in(first, fixed_in);
        }
        let mut conditions = self.conditions.iter();
        loop {
            if (!applies).is_sure() {
                return;
            }
            let Some(condition) = conditions.next() else { break };
            applies = applies & condition.listed(condition.ask(subject).truth);
        }
        let is_proven = Truth::all(self.proven.iter().map(|it| it.ask(subject).truth));
        applies = applies & (is_proven | Truth::PROBABLY);
        let mut report = |object: Answer<'a>, twin| {
            let fails = applies & self.object.listed(object.truth);
            out.when(if self.is_quiet { fails.or_no() } else { fails }, || {
                let conditions = self.conditions.iter().map(|it| it.ask(subject)).collect();
                Breach { row: self, subject, conditions, object, twin }.finding()
            });
        };
        let object = match self.verb {
            Verb::Allows => self.object.ask_for_breach(subject),
            _ => self.object.ask(subject),
        };
        match self.verb {
            Verb::Requires => report(Answer { truth: !object.truth, ..object }, None),
            Verb::Forbids | Verb::Allows => report(object, None),
            Verb::Unique(key) => {
                let mut seen = FxHashMap::default();
                for item in object.field.into_iter().flat_map(Field::items) {
                    let field = if key.is_empty() { item } else { item.get(key) };
                    let known = field.text().value().map(str::to_owned);
                    let Some(text) = known.or_else(|| field.value()?.symbolic()) else { continue };
                    let first = *seen.entry(text.to_ascii_lowercase()).or_insert(field);
                    if first != field {
                        let truth = field.is_set() & field.equals(first);
                        report(Answer { truth, field: Some(field), ..object }, Some(first));
                    }
                }
            }
        }
    }
}

impl<'a> Breach<'a, '_> {
    /// The field of `it`, of the `place`, of the `earlier` item that it repeats, of a condition
    /// by its number, or at a path.
    pub(super) fn field(&self, name: &'static str) -> Option<Field<'a>> {
        match (name, name.parse::<usize>()) {
            ("it", _) => self.object.field,
            ("earlier", _) => self.twin,
            ("place", _) => self.place(),
            (_, Ok(number)) => self.conditions.get(number.checked_sub(1)?)?.field,
            _ => self.subject.field(name),
        }
    }

    fn answers(&self) -> impl Iterator<Item = &Answer<'a>> {
        std::iter::once(&self.object).chain(&self.conditions).filter(|it| it.is_related)
    }

    /// Unless the row says otherwise: the first of its fields that is written.
    fn place(&self) -> Option<Field<'a>> {
        match self.row.place {
            "resource" => None,
            "" => {
                let mut fields = self.answers().filter_map(|answer| answer.field);
                fields.find(|it| is_in_text(*it)).or(self.object.field)
            }
            name => self.field(name),
        }
    }

    fn related(&self) -> Vec<(Field<'a>, String)> {
        if !self.row.related.is_empty() {
            let named = |&(name, label)| Some((self.field(name)?, self.filled(label)));
            return self.row.related.iter().filter_map(named).collect();
        }
        let labelled = |answer: &Answer<'a>| {
            answer.field.map(|field| match answer.note {
                "" => (field, format!("{field} is set here.")),
                note => (field, note.into()),
            })
        };
        let twin = self.twin.map(|twin| (twin, "The other one is here.".into()));
        self.answers().filter_map(labelled).chain(twin).collect()
    }

    fn finding(&self) -> Finding<'a> {
        let (row, resource, field) = (self.row, self.subject.resource, self.place());
        let place = field.map_or(Place::from(resource), Place::Field);
        let mut finding = Finding::at(place, self.message()).help(self.help());
        for (other, label) in self.related().into_iter().filter(|(it, _)| Some(*it) != field) {
            finding = finding.related(other, label);
        }
        if let (Some((_, fixed_in)), Some(tf)) = (row.releases, resource.azurerm) {
            finding = finding.fix(Fix::raising_provider(resource, tf, fixed_in));
        }
        finding.stage = row.stage;
        finding.yields.extend(row.yields.iter().map(|&rule| (rule, self.field(row.shared))));
        finding.fixes(self.fixes())
    }
}

/// Whether the text gives it a value, also as blocks.
pub(super) fn is_in_text(field: Field<'_>) -> bool {
    let has_block = |it: Field<'_>| it.is_written() || it.item(0).is_written();
    field.is_written() || field.written().is_some_and(has_block)
}
