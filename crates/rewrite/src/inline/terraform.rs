//! The move of Terraform resources into the block of their scale set.

use std::collections::BTreeSet;

use vmsslint_source::{Change, Edit, New, Origin, Span};
use vmsslint_terraform::kinds;
use vmsslint_terraform::rewrite::expression::{literal, tuple_items};
use vmsslint_terraform::rewrite::{Item, address, formatted, object, printed, traversals};

use super::owners::owners;
use super::reads::Inside;
use super::repeat::{Repeat, over_instances};
use super::separate::{OWNER, Separate, block_of};
use super::{block, readers, unawaited};
use crate::field::quoted;
use crate::fix::Fix;
use crate::model::{Extension, Resource, ScaleSet};
use crate::module::Module;
use crate::provider::v;
use crate::{Outcome, state};

/// What by convention comes after the settings of a resource.
const CLOSING: [&str; 5] = ["depends_on", "lifecycle", "provisioner", "connection", "timeouts"];

pub(super) struct Move<'m, 'a> {
    pub(super) module: &'m Module<'a>,
    pub(super) moved: &'m [Separate<'a>],
    /// The addresses and blocks of the scale sets that take an extension.
    pub(super) sets: &'m [String],
    pub(super) spans: Vec<Span>,
}

/// A scale set block, and what it gains.
struct Home<'a> {
    set: ScaleSet<'a>,
    address: String,
    block: Item,
    span: Span,
    extensions: Vec<Item>,
    dependencies: Vec<String>,
}

pub(super) fn moving<'a>(
    mut fix: Fix<'a>,
    set: &ScaleSet<'a>,
    resources: &[Resource<'a>],
) -> Outcome<Fix<'a>> {
    let module = &Module::around(set.stack.context.sources, set.header.file);
    let (mut moved, mut notes) = (Vec::new(), BTreeSet::new());
    for &resource in resources {
        resource.local_address(set.resource).ok_or("it is in another module than the scale set")?;
        let mut extension = Separate::read(module, resource)?;
        let (entries, said): (Vec<_>, Vec<_>) =
            unawaited(set, resource, resources).into_iter().unzip();
        if !entries.is_empty() {
            extension.stop_waiting(&entries)?;
        }
        notes.extend(said);
        moved.push(extension);
    }
    let homes = furnished(module, set, &moved, &mut notes)?;

    let sets: Vec<_> = homes.iter().map(|home| home.address.clone()).collect();
    let spans = homes.iter().map(|home| home.span).collect();
    let (job, mut awaited) = (Move { module, moved: &moved, sets: &sets, spans }, Vec::new());
    for extension in &moved {
        let changes = readers::changes(&job, extension, &mut awaited, &mut notes)?;
        fix = removal(changes.into_iter().fold(fix, Fix::change), module, extension);
    }
    for home in homes {
        fix = home.add_to(fix, module, resources, &mut notes)?;
    }
    Ok(notes.into_iter().fold(fix, Fix::note))
}

/// Each scale set that an extension may belong to, with the blocks that stand for the extensions.
fn furnished<'a>(
    module: &Module<'a>,
    set: &ScaleSet<'a>,
    moved: &[Separate<'a>],
    notes: &mut BTreeSet<String>,
) -> Outcome<Vec<Home<'a>>> {
    let unclear = "its scale set ID is no plain reference to a scale set";
    let (mut homes, mut plans) = (vec![Home::read(module, *set)?], Vec::new());
    for extension in moved {
        let mut source = extension.block.clone();
        let instances = over_instances(module, &mut source);
        let owners = source.value_of(OWNER).and_then(|id| owners(module, id)).ok_or(unclear)?;
        let named: BTreeSet<_> = owners.iter().map(|owner| &owner.address).collect();
        if named.len() < owners.len() || !named.contains(&homes[0].address) {
            return Err(unclear.into());
        }
        for owner in &owners {
            if homes.iter().all(|home| home.address != owner.address) {
                let is_it = |other: &ScaleSet<'a>| {
                    let own = other.local_address(set.resource);
                    own.is_some_and(|own| own.split('[').next() == Some(&owner.address))
                };
                homes.push(Home::read(module, set.stack.scale_sets().find(is_it).ok_or(unclear)?)?);
                notes.insert(format!("It may belong to `{}`, which gets it too.", owner.address));
            }
        }
        plans.push((extension, source, instances, owners));
    }
    let sets: Vec<_> = homes.iter().map(|home| home.address.clone()).collect();
    for (at, (extension, source, instances, owners)) in plans.iter().enumerate().rev() {
        let (kept, dropped) = dependencies(module, source, &sets, moved)?;
        if !dropped.is_empty() {
            // What another extension runs may well need these.
            (at == 0).then_some(()).ok_or("it waits for something that needs the scale set")?;
            let names = dropped.join(", ");
            notes.insert(format!("Left out of `depends_on`, as they need the scale set: {names}."));
        }
        let mut lost = BTreeSet::new();
        for (owner, home) in owners
            .iter()
            .filter_map(|it| Some((it, sets.iter().position(|set| *set == it.address)?)))
        {
            let home = &mut homes[home];
            let repeat = Repeat::new(source, instances.as_deref(), owner, &home.block)?;
            let own = owner.index.iter().map(|index| repeat.spelled(index)).collect();
            let inside =
                Inside { module, sets: &sets, address: &home.address, block: &home.block, own };
            let mut item = block::inline(source, &home.block, home.set.azurerm, &mut lost)?;
            item.rewrite::<String>(&|text| Ok(repeat.spelled(text)))?;
            item.repeat = repeat.repeat;
            if item.repeat.is_some() {
                notes.insert(
                    "It becomes a `dynamic` block, so that a scale set gets it only where it did \
                     before. The others still need a health signal."
                        .into(),
                );
            }
            item.rewrite(&|text| inside.freed(text))?;
            keep_comments(&mut item, &extension.comments);
            home.extensions.push(item);
            home.dependencies.extend_from_slice(&kept);
        }
        if !lost.is_empty() {
            let names = lost.into_iter().collect::<Vec<_>>().join(", ");
            notes.insert(format!(
                "Left out of `{}`, as the inline form has no place for it: {names}.",
                extension.address
            ));
        }
    }
    Ok(homes)
}

/// The entries of `depends_on` that a scale set can take over, and those that would close a cycle.
fn dependencies(
    module: &Module<'_>,
    source: &Item,
    sets: &[String],
    moved: &[Separate<'_>],
) -> Outcome<(Vec<String>, Vec<String>)> {
    let entries = tuple_items(source.value_of("depends_on").unwrap_or("[]"));
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for entry in entries.ok_or("its `depends_on` is no list")? {
        let entry = literal(entry).unwrap_or(entry);
        let named = traversals(entry).first().and_then(|it| Some(address(entry, it)?.0));
        match named {
            Some(named) if sets.contains(&named) || moved.iter().any(|it| it.address == named) => {}
            _ if module.reads(entry, sets) => dropped.push(quoted(entry)),
            _ => kept.push(entry.to_owned()),
        }
    }
    Ok((kept, dropped))
}

/// Puts the comments of what was left out above the block.
fn keep_comments(item: &mut Item, comments: &[&str]) {
    let text = printed(std::slice::from_ref(item));
    let is_kept = |comment: &str| match comment.starts_with("/*") {
        true => text.contains(comment),
        false => text.lines().any(|line| line.trim_end().ends_with(comment)),
    };
    let all = comments.iter().map(|comment| comment.replace("\r\n", "\n"));
    item.above.extend(all.filter(|comment| !is_kept(comment)));
}

/// If the resource is in the state, Terraform would delete the extension that the block keeps.
fn removal<'a>(fix: Fix<'a>, module: &Module<'_>, extension: &Separate<'_>) -> Fix<'a> {
    let Separate { address, span, .. } = extension;
    if module.allows_terraform(..v(1, 7, 0)) {
        return fix.change(Change::Remove { at: Origin::new(*span, kinds::BLOCK) }).note(format!(
            "If `{address}` is deployed, run `terraform state rm` on it before you apply, or \
             Terraform deletes the extension."
        ));
    }
    let file = module.sources.file(span.file);
    let text =
        formatted(&printed(&[state::removed(address)]), file.indentation(span.start as usize));
    let text = text.trim().replace('\n', file.line_end());
    fix.edits([Edit { span: *span, text }])
        .note(format!("The `removed` block keeps Terraform from deleting a deployed `{address}`."))
}

impl<'a> Home<'a> {
    fn read(module: &Module<'a>, set: ScaleSet<'a>) -> Outcome<Self> {
        let (address, block, span) = block_of(module, set.resource)?;
        Ok(Self { set, address, block, span, extensions: Vec::new(), dependencies: Vec::new() })
    }

    fn add_to(
        self,
        mut fix: Fix<'a>,
        module: &Module<'a>,
        moved: &[Resource<'a>],
        notes: &mut BTreeSet<String>,
    ) -> Outcome<Fix<'a>> {
        let own = self.block.value_of("depends_on").and_then(tuple_items).unwrap_or_default();
        let mut seen: BTreeSet<_> = own.into_iter().map(|it| literal(it).unwrap_or(it)).collect();
        for entry in self.dependencies.iter().filter(|entry| seen.insert(entry)) {
            let list = self.set.declaration().get("depends_on");
            fix = fix.push(list, New::Expression(entry.clone()));
            notes.insert("The scale set takes over the extension's `depends_on`.".into());
        }
        if self.set.azurerm.is_none() {
            return self.add_to_request(fix);
        }
        if self.set.resource.ignores_changes_to("extension").holds() {
            notes.insert(
                "The scale set's `ignore_changes` covers `extension`, so Terraform will not add \
                 the extension to a deployed scale set, nor apply later edits to it."
                    .into(),
            );
        }
        // One that is switched off here may be on in another environment.
        let is_other = |other: Resource<'a>| {
            other.kind == Extension::KIND
                && moved.iter().all(|it| it.header != other.header)
                && (other.parent() == Some(self.set.resource)
                    || other.depends_on(self.set.resource))
        };
        let has_others = self.set.stack.resources().any(is_other) || self.set.is_agent_pool();
        let fix = fix.edits([self.insertion(module).ok_or("the scale set is on one line")?]);
        Ok(if has_others { fix.sparing_other_extensions(&self.set) } else { fix })
    }

    fn add_to_request(&self, fix: Fix<'a>) -> Outcome<Fix<'a>> {
        let list = self.set.extension_list();
        let nearest = list.ancestry().find_map(|field| field.origin());
        if !nearest.is_some_and(|it| it.via.is_none() && self.span.contains(it.span))
            || list.needs().is_some()
        {
            return Err("the `body` of the scale set is not written out in its block".into());
        }
        self.extensions.iter().try_fold(fix, |fix, item| {
            if item.repeat.is_some() {
                return Err("it is repeated in another way than its `azapi_resource`".to_owned());
            }
            let above = item.above.iter().chain(&item.after).cloned().collect();
            let members = [&[Item { above, ..Item::default() }], &item.items[..]].concat();
            Ok(fix.push(list, New::Expression(formatted(&object(&members), ""))))
        })
    }

    /// Adds the blocks after the last extension, or else after the last setting.
    fn insertion(&self, module: &Module<'_>) -> Option<Edit> {
        let items = || self.block.items.iter().rev().filter(|item| !item.name.is_empty());
        let last = (items().find(|item| item.name == "extension"))
            .or_else(|| items().find(|item| !CLOSING.contains(&&*item.name)))?;
        let (file, start) = (module.sources.file(self.span.file), self.span.start as usize);
        let rest = &file.text[start + last.range.end..self.span.end as usize];
        let past_comment = last.after.as_deref().and_then(|comment| {
            let end = comment.lines().last()?;
            Some(rest.find(end)? + end.len())
        });
        let from = past_comment.unwrap_or_default();
        let line_end = from + rest[from..].find(['\r', '\n'])?;
        let next = rest[line_end..].lines().nth(1).unwrap_or_default().trim();
        let blocks =
            formatted(&printed(&self.extensions), file.indentation(start + last.range.start));
        let gap = if next.is_empty() || next == "}" { "" } else { "\n" };
        let at = start + last.range.end + line_end;
        let text = format!("\n\n{}{gap}", blocks.trim_end()).replace('\n', file.line_end());
        Some(Edit { span: Span::new(self.span.file, at..at), text })
    }
}
