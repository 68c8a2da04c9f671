//! A template that a file in another language deploys or imports from.

use vmsslint_source::{FileId, Mode, Presence, Sources, Value};

use crate::document::Document;
use crate::evaluate::{Context, Inputs, Run, Scope, lacks_inputs};
use crate::functions::Target;
use crate::listing::Around;
use crate::resources::list_all;
use crate::values::field;

pub struct Template {
    written: Value,
    scope: Scope,
}

impl Template {
    /// The template that a file is, with nothing evaluated.
    pub fn written(sources: &Sources, file: FileId) -> Option<Value> {
        Document::read(sources, file, Mode::Project).templates.pop()
    }

    pub fn new(written: &Value, inputs: Inputs, target: Target) -> Self {
        Self { written: written.clone(), scope: Scope::new(written, inputs, target) }
    }

    /// Adds its resources to the run's.
    pub fn list(&self, run: &Run<'_>, presence: Presence) {
        let context = Context::new(run, &self.scope).certain_if(presence == Presence::On);
        let (template, target) = (&self.written, &self.scope.target);
        list_all(context, template, Around { template, target, presence, parent: None });
        context.probe_declarations();
    }

    pub fn output(&self, run: &Run<'_>, name: &str) -> Option<Value> {
        let output = field(field(&self.written, "outputs")?, name)?;
        let value = field(output, "value").filter(|_| field(output, "condition").is_none())?;
        let kind = field(output, "type").and_then(Value::as_str).unwrap_or_default();
        let mut value = self.aside(run).value(value);
        value.marks.sensitive |= kind.starts_with("secure");
        Some(value)
    }

    pub fn variable(&self, run: &Run<'_>, name: &str) -> Value {
        self.aside(run).variable(name, name, None)
    }

    pub fn lacks_inputs(&self, run: &Run<'_>) -> bool {
        lacks_inputs(self.aside(run))
    }

    fn aside<'a>(&'a self, run: &'a Run<'a>) -> Context<'a> {
        Context::new(run, &self.scope).certain_if(false)
    }
}
