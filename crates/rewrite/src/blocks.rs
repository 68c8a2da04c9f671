//! Carries the settings of one azurerm resource into the attributes and blocks of another.

use vmsslint_terraform::rewrite::expression::{call, for_each, literal};
use vmsslint_terraform::rewrite::{Item, Loop};

use super::job::Job;
use super::settings::{self, Setting};
use super::{Outcome, conversion};
use crate::lower::{Entry, Kind, entries};
use crate::provider::Fact;

pub(super) fn carry(job: &mut Job<'_, '_>, source: &Item) -> Outcome<Item> {
    let mut block = Item::block(&["resource", job.kind, &job.label], &[]);
    let place = Place { depth: 0, guard: None };
    Carrier { job, comments: Vec::new() }.body(source, &[], &mut block, place)?;
    Ok(block)
}

/// Adds what the new resource requires beyond the old one, and refuses where that is not known.
pub(super) fn complete(job: &mut Job<'_, '_>, block: &mut Item) -> Outcome {
    complete_at(job, block, &[])?;
    // From azurerm 4.0 extension operations are on by default, which needs the agent.
    if let Some(agent) = find_value(block, "provision_vm_agent").filter(|it| *it != "true")
        && block.get(OPERATIONS).is_none()
        && (job.subject.tf.is_legacy() || job.subject.tf.release.major() < job.release.major())
        && job.definition(&[OPERATIONS]).is_some()
    {
        block.set(OPERATIONS, agent.to_owned());
        job.ledger.add(&[OPERATIONS]);
    }
    Ok(())
}

/// The expression of the first attribute of a name, at any depth.
pub(super) fn find_value<'i>(block: &'i Item, name: &str) -> Option<&'i str> {
    block.value_of(name).or_else(|| block.items.iter().find_map(|item| find_value(item, name)))
}

const OPERATIONS: &str = "extension_operations_enabled";

/// The block of the new resource that is being filled.
#[derive(Clone, Copy)]
struct Place<'l> {
    /// The length of its path.
    depth: usize,
    /// The loop of a `dynamic` block of the old resource that has no block to go to.
    guard: Option<&'l Loop>,
}

struct Carrier<'j, 's, 'a> {
    job: &'j mut Job<'s, 'a>,
    /// The comments of items that dissolved. They go above the next one.
    comments: Vec<String>,
}

impl Carrier<'_, '_, '_> {
    fn body(&mut self, source: &Item, path: &[&str], out: &mut Item, place: Place<'_>) -> Outcome {
        for Setting { item, entry, is_default } in settings::of(self.job, source, path)? {
            match entry {
                None => self.put(out, item),
                Some(from) if from.is_block() => self.block(item, from, out, place)?,
                Some(from) if is_default && !self.needs_default(from) => {}
                Some(from) => {
                    let to = self.attribute(item, from, out, place)?;
                    to.filter(|_| is_default).inspect(|to| self.job.ledger.add(&to.terraform));
                }
            }
        }
        Ok(())
    }

    fn needs_default(&self, from: &Entry) -> bool {
        self.job.counterpart(from).is_some_and(|to| {
            self.job.has(to, Fact::Required)
                || to.default_in(self.job.release) != from.default_in(self.job.subject.tf.release)
        })
    }

    fn attribute(
        &mut self,
        item: Item,
        from: &Entry,
        out: &mut Item,
        place: Place<'_>,
    ) -> Outcome<Option<&'static Entry>> {
        let value = item.value.as_deref().unwrap_or_default();
        let Some(to) = self.job.counterpart(from) else {
            if self.is_implied(from, value) {
                self.keep_comments(item);
            } else {
                self.job.ledger.lose(&from.terraform);
            }
            return Ok(None);
        };
        let mut value = conversion::for_azurerm(self.job, from, to, value)?;
        if let Some(guard) = place.guard {
            value = call("one", &[&for_each(guard, &value)]);
        }
        let item = Item { name: to.name().into(), value: Some(value), ..item };
        self.put(out.enter(&to.parent()[place.depth..]), item);
        Ok(Some(to))
    }

    /// Whether the new resource sends this value without being told.
    fn is_implied(&self, from: &Entry, value: &str) -> bool {
        let sent = self.job.at_same_place(from).filter_map(|to| to.default_in(self.job.release));
        let is_value = |sent: String| {
            literal(&sent).zip(literal(value)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        sent.map(|sent| settings::expression(self.job, sent)).any(is_value)
    }

    fn block(&mut self, item: Item, from: &Entry, out: &mut Item, place: Place<'_>) -> Outcome {
        if !entries(self.job.kind).iter().any(|to| to.arm.starts_with(&from.arm)) {
            self.job.ledger.lose(&from.terraform);
            return Ok(());
        }
        if place.guard.is_some() && item.repeat.is_some() {
            let name = from.terraform.join(".");
            return Err(format!("`{name}` is `dynamic` inside a `dynamic` block that has to go."));
        }
        let Some(to) = self.job.counterpart(from).filter(|to| self.holds(to, from, &item)) else {
            self.keep_comments(item.clone());
            let guard = item.repeat.as_ref().or(place.guard);
            return self.body(&item, &from.terraform, out, Place { guard, ..place });
        };
        let repeat = item.repeat.clone().or_else(|| place.guard.cloned());
        let mut block = Item { name: to.name().into(), items: Vec::new(), repeat, ..item.clone() };
        let above = std::mem::take(&mut self.comments);
        let inside = Place { depth: to.terraform.len(), guard: None };
        self.body(&item, &from.terraform, &mut block, inside)?;
        self.comments.splice(0..0, above);
        self.put(out.enter(&to.parent()[place.depth..]), block);
        Ok(())
    }

    /// Whether a block of the new resource takes all that is in one of the old, and nothing else.
    fn holds(&self, to: &Entry, from: &Entry, block: &Item) -> bool {
        let inside =
            |item: &Item| self.job.subject.entry(&[&from.terraform[..], &[&item.name]].concat());
        let mut places = block.items.iter().filter_map(|item| self.job.counterpart(inside(item)?));
        // Several blocks of the legacy resource make up the OS profile.
        matches!(to.kind, Kind::Blocks(_))
            || (to.arm.last() != Some(&"osProfile")
                && places.all(|place| place.terraform.starts_with(&to.terraform)))
    }

    fn keep_comments(&mut self, item: Item) {
        self.comments.extend(item.is_block().then(String::new));
        self.comments.extend(item.above.into_iter().chain(item.after));
    }

    fn put(&mut self, out: &mut Item, mut item: Item) {
        item.above.splice(0..0, self.comments.drain(..));
        out.items.push(item);
    }
}

fn complete_at(job: &mut Job<'_, '_>, block: &mut Item, path: &[&str]) -> Outcome {
    let fields = job.definition(path).map_or(&[][..], |definition| &definition.fields);
    for field in fields {
        let path = [path, &[field.name]].concat();
        if block.get(field.name).is_none() && job.facts(&path).contains(&Fact::Required) {
            let name = path.join(".");
            let lacking = || format!("The new resource requires `{name}`, and nothing gives it.");
            block.set(field.name, stand_in(block, field.name).ok_or_else(lacking)?);
            job.ledger.add(&path);
            if ["caching", "storage_account_type"].contains(&field.name) {
                job.ledger.remark(format!(
                    "`{name}` gets Azure's default. Give it the value that `az vmss show` \
                     reports, and the plan will not change it."
                ));
            }
        }
        for inner in block.items.iter_mut().filter(|item| item.name == field.name) {
            complete_at(job, inner, &path)?;
        }
    }
    Ok(())
}

/// What Azure chooses for a setting that the old resource could leave out.
fn stand_in(block: &Item, name: &str) -> Option<&'static str> {
    let is_premium =
        block.value_of("storage_account_type").is_some_and(|it| it.contains("Premium"));
    Some(match name {
        "caching" if is_premium => "\"ReadOnly\"",
        "caching" => "\"None\"",
        "storage_account_type" => "\"Standard_LRS\"",
        "disable_automatic_rollback" => "false",
        "automatic_rollback_enabled" => "true",
        // Flexible spreads as widely as it can with this count, which every region and zone takes.
        "platform_fault_domain_count" => "1",
        _ => return None,
    })
}
