use std::fmt;

use crate::{Finding, Range, Side};

wire! {
    /// Something that could change the verdict, and that was not read, used or compared. Names in
    /// its texts stand between backticks.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct Unchecked {
        pub kind: UncheckedKind,
        /// The file that names it, or that it is. Absent for an option.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub file: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub range: Option<Range>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Side>,
        /// What it is, and why it was left out.
        pub reason: String,
        /// What to do to have it checked.
        pub remedy: String,
    }

    #[derive(Copy, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum UncheckedKind {
        /// A limit on size, depth or steps left a scale set unchecked, or a part of one.
        Limit,
        /// A module or linked template that is not in the input.
        #[default]
        Module,
        /// A file that an expression names, or that looks like input and cannot be read.
        File,
        /// A value that could not be evaluated, or compared with the one before.
        Value,
        /// A variable or parameter file that belongs to no module or template.
        UnusedFile,
        /// A value given for a variable or parameter that does not exist.
        UnusedVariable,
        /// A `vmsslint-ignore` that silences nothing.
        UnusedIgnore,
    }
}

impl Unchecked {
    /// One without a place.
    pub fn new(kind: UncheckedKind, reason: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { kind, reason: reason.into(), remedy: remedy.into(), ..Self::default() }
    }

    /// This one, as about a whole file.
    pub fn of_file(self, name: &str) -> Self {
        Self { file: Some(name.to_owned()), ..self }
    }

    /// The file, with the line if there is one: `main.tf:3`.
    pub fn place(&self) -> Option<String> {
        let line = self.range.map(|range| format!(":{}", range.start.line));
        Some(self.file.clone()? + &line.unwrap_or_default())
    }
}

/// One line, with the place first.
impl fmt::Display for Unchecked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place().filter(|_| self.range.is_some()).map(|place| place + ": ");
        write!(out, "{}{} {}", place.unwrap_or_default(), self.reason, self.remedy)
    }
}

impl Finding {
    /// What a report has to say in its place if it is hidden, because it keeps text from being read.
    pub fn gap(&self) -> Option<Unchecked> {
        let reason = "A known syntax error may keep the text after it from being checked.";
        (self.rule == "syntax-error").then(|| Unchecked {
            file: Some(self.file.clone()),
            range: Some(self.range),
            ..Unchecked::new(UncheckedKind::File, reason, "Correct it to have it checked.")
        })
    }
}
