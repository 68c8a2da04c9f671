//! The data sources and resources whose `rendered` attribute is made of their arguments alone.

use vmsslint_source::{Data, Part, Value};

use super::{Evaluator, InstanceId, slot};
use crate::names::is_rendered;
use crate::values::{self, Outcome, Stop};

impl Evaluator<'_> {
    /// `None` for another type, and for a block that is not shown in full.
    pub(super) fn rendered(&mut self, instance: InstanceId) -> Option<Value> {
        let block = self.instances[instance].block;
        let kind = block.labels.first().filter(|kind| is_rendered(kind))?;
        if block.extent != vmsslint_source::Extent::Closed {
            return None;
        }
        let place = (&[&**kind, block.label(1)][..], block.header());
        Some(self.remember(slot(instance, kind), place, &mut |this| {
            let body = this.resource_body(instance);
            let outcome = match &**kind {
                "template_file" => this.filled_template(instance, &body),
                _ => this.cloud_init(&body),
            };
            let outcome = outcome.or_else(|stop| match stop {
                Stop::Exhausted => Err(stop),
                _ => this.derive_value(kind, &[&body], false),
            });
            outcome.unwrap_or_else(|_| {
                this.exhausted_at.get_or_insert(block.header());
                this.past_the_limit()
            })
        }))
    }

    /// The provider takes every variable as a string.
    fn filled_template(&mut self, instance: InstanceId, body: &Value) -> Outcome {
        let text = given(body, "template").ok_or(Stop::Fails)?;
        let names = given(body, "vars").cloned().unwrap_or_else(|| Value::object(Vec::new()));
        let as_text = |value: &Value| Ok(Value::joined(values::parts(value)?).marked(value.marks));
        let names = values::map_children(&names, &mut |value| match value.is_null() {
            true => Ok(value.clone()),
            false => as_text(value),
        })?;
        let (span, scope) = (self.instances[instance].block.header(), self.scope_of(instance));
        as_text(&self.template_string("templatefile", text, &names, span, scope)?)
    }

    /// A MIME document of the parts, which is compressed and encoded unless the block says not to.
    fn cloud_init(&mut self, body: &Value) -> Outcome {
        self.spend_on(body.weight())?;
        let default = Value::from("MIMEBOUNDARY");
        let boundary = given(body, "boundary").unwrap_or(&default);
        let mut text = Vec::new();
        let mut add = |before: &str, value: &Value, after: &str| {
            text.push(Part::Known(before.into()));
            text.extend(values::parts(value)?);
            text.push(Part::Known(after.into()));
            Ok(())
        };
        add("Content-Type: multipart/mixed; boundary=\"", boundary, "\"\nMIME-Version: 1.0\r\n")?;
        for part in body.get("part").and_then(Value::as_list).ok_or(Stop::Fails)? {
            add("\r\n--", boundary, "\r\n")?;
            if matches!(part.data, Data::Unknown(_)) {
                add("", part, "")?;
                continue;
            }
            let header = |name| given(part, name).filter(|it| it.as_str() != Some(""));
            if let Some(name) = header("filename") {
                add("Content-Disposition: attachment; filename=\"", name, "\"\r\n")?;
            }
            add(
                "Content-Transfer-Encoding: 7bit\r\nContent-Type: ",
                header("content_type").unwrap_or(&"text/plain".into()),
                "\r\nMime-Version: 1.0\r\n",
            )?;
            if let Some(merge) = header("merge_type") {
                add("X-Merge-Type: ", merge, "\r\n")?;
            }
            add("\r\n", given(part, "content").ok_or(Stop::Fails)?, "")?;
        }
        add("\r\n--", boundary, "--\r\n")?;
        let text = Value::joined(text).marked(body.all_marks());
        self.spend_on(text.weight())?;
        let is_on = |name| given(body, name).map_or(Ok(true), values::flag);
        match (is_on("gzip")?, is_on("base64_encode")?) {
            (true, true) => self.apply("base64gzip", &[text]),
            (false, true) => self.apply("base64encode", &[text]),
            (false, false) => Ok(text),
            (true, false) => Err(Stop::Fails),
        }
    }
}

fn given<'v>(body: &'v Value, name: &str) -> Option<&'v Value> {
    body.get(name).filter(|value| !value.is_null())
}
