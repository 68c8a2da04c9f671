//! The Terraform block of a separate extension, taken apart.

use vmsslint_source::Span;
use vmsslint_terraform::rewrite::expression::{call, tuple_items};
use vmsslint_terraform::rewrite::{Item, parse_block};

use crate::field::{Field, Step};
use crate::lower::{Conversion, Entry, entries};
use crate::model::Resource;
use crate::module::Module;
use crate::{Outcome, conversion};

pub(super) const AFTER: &str = "provision_after_extensions";
pub(super) const OWNER: &str = "virtual_machine_scale_set_id";

pub(super) struct Separate<'a> {
    /// Its address within its module.
    pub(super) address: String,
    /// Its block, with the names of the azurerm resource whichever provider it is written for.
    pub(super) block: Item,
    /// The block with the comments around it.
    pub(super) span: Span,
    pub(super) comments: Vec<&'a str>,
}

/// The settings of an extension. The separate resource has those of the Linux resource's block.
pub(super) fn rows(kind: Option<&str>) -> impl Iterator<Item = &'static Entry> {
    let all = entries(kind.unwrap_or("azurerm_linux_virtual_machine_scale_set")).iter();
    all.filter(|entry| entry.parent() == ["extension"])
}

/// The block of a resource, with its address within its module and its place.
pub(super) fn block_of(
    module: &Module<'_>,
    resource: Resource<'_>,
) -> Outcome<(String, Item, Span)> {
    let unreadable = || "only whole blocks in `.tf` files can be edited".to_owned();
    let declared = resource.terraform.ok_or_else(unreadable)?;
    let origin = resource.declaration().origin().filter(|it| it.syntax.is_block());
    let span = origin.ok_or_else(unreadable)?.span;
    let block = parse_block(module.sources.text(span)).filter(|block| block.labels.len() == 2);
    let address = format!("{}.{}", declared.kind, declared.identifier().ok_or_else(unreadable)?);
    if module.count(&format!("resource.{address}")) > 1 {
        return Err(format!("`{address}` is overridden or declared twice"));
    }
    Ok((address, block.ok_or_else(unreadable)?, span))
}

impl<'a> Separate<'a> {
    pub(super) fn read(module: &Module<'a>, resource: Resource<'a>) -> Outcome<Self> {
        let (address, mut block, inner) = block_of(module, resource)?;
        if module.json.iter().any(|text| text.contains(&address)) {
            return Err("a `.tf.json` file refers to it".into());
        }
        if resource.azurerm.is_none() {
            from_request(&mut block, resource, inner)?;
        }
        let (sources, all) = (module.sources, &resource.stack.reading.comments);
        let file = sources.file(inner.file);
        let breaks = |start, end| {
            let gap = sources.text(Span { start, end, ..inner });
            gap.trim().is_empty().then(|| gap.matches('\n').count())
        };
        let text = |comment: &Span| sources.text(*comment).trim_end();
        let end_of = |comment: &Span| comment.start + text(comment).len() as u32;
        let own: Vec<_> = all.iter().filter(|comment| comment.file == inner.file).collect();
        let mut span = inner;
        for comment in own.iter().rev().filter(|comment| comment.end <= inner.start) {
            let line = file.line_start(comment.start as usize) as u32;
            if breaks(end_of(comment), span.start).is_none_or(|count| count > 1)
                || breaks(line, comment.start).is_none()
            {
                break;
            }
            span.start = comment.start;
            block.above.insert(0, text(comment).replace("\r\n", "\n"));
        }
        let next = own.iter().find(|comment| comment.start >= inner.end);
        if let Some(comment) = next.filter(|comment| breaks(inner.end, comment.start) == Some(0)) {
            span.end = end_of(comment);
            block.after = Some(text(comment).replace("\r\n", "\n"));
        }
        let comments = own.into_iter().filter(|comment| inner.contains(**comment)).map(text);
        Ok(Self { address, block, span, comments: comments.collect() })
    }

    /// Takes entries out of `provision_after_extensions`.
    pub(super) fn stop_waiting(&mut self, entries: &[Field<'_>]) -> Outcome {
        let listed = self.block.value_of(AFTER).and_then(tuple_items);
        let listed = listed.ok_or("it waits for a separate extension that cannot move with it")?;
        let goes = |at: &usize| entries.iter().any(|it| it.step() == Some(Step::Index(*at)));
        let kept: Vec<_> = (0..listed.len()).filter(|at| !goes(at)).map(|at| listed[at]).collect();
        match kept.join(", ") {
            kept if kept.is_empty() => drop(self.block.take(AFTER)),
            kept => self.block.set(AFTER, format!("[{kept}]")),
        }
        Ok(())
    }
}

/// Spells the `body` of an `azapi_resource` as the arguments of the azurerm resource.
fn from_request(block: &mut Item, resource: Resource<'_>, span: Span) -> Outcome {
    let computed = "its `body` is not written out in its block";
    let properties = resource.get("properties");
    let is_here = |field: Field<'_>| {
        field.origin().is_some_and(|it| it.syntax.is_expression() && span.contains(it.span))
    };
    if !is_here(properties) || properties.origin().is_some_and(|it| it.via.is_some()) {
        return Err(computed.into());
    }
    if block.get("sensitive_body").is_some() {
        return Err("it has a `sensitive_body`".into());
    }
    block.items.retain(|item| item.name != "type" && item.name != "body");
    block.get_mut("parent_id").ok_or(computed)?.name = OWNER.into();
    for (key, field) in properties.members() {
        let row = rows(None).find(|row| row.arm.last() == Some(&key) && !row.is_block());
        let row = row.ok_or_else(|| format!("its {field} has no argument in an `extension`"))?;
        let origin = field.origin().filter(|_| is_here(field)).ok_or(computed)?;
        let value = resource.stack.context.sources.text(origin.span).replace("\r\n", "\n");
        let is_json = matches!(conversion::of(row), Conversion::Json);
        block.set(row.name(), if is_json { call("jsonencode", &[&value]) } else { value });
    }
    if block.get("auto_upgrade_minor_version").is_none() {
        block.set("auto_upgrade_minor_version", "false");
    }
    Ok(())
}
