//! Makes the model's entries from what a front end has read.

use vmsslint_source::{Cause, Extent, Unknown, Value};

use super::blocks::{Blocks, PROVIDER};
use super::resource::{Entry, is_from_plan};
use super::{Azurerm, Context, Reading};
use crate::arm_shape::shape_arm;
use crate::field::{Dialect, Field, Mapping, Tree};
use crate::lower::{Row, SCALE_SET, lower_azapi, lower_azurerm, resource_type};
use crate::provider::{Releases, schema};

pub(super) fn entries<'a>(context: Context<'a>, reading: &'a Reading) -> Vec<Entry<'a>> {
    let loader = Loader { context, doubts_defaults: reading.lacks_inputs };
    let releases = reading.is_terraform().then(|| releases(context, reading));
    let load = |(index, resource)| match releases {
        Some(releases) => loader.terraform(index, resource, releases),
        None => loader.arm(index, resource),
    };
    reading.resources.iter().enumerate().filter_map(load).collect()
}

/// The releases that may run a configuration, narrowed to those that accept the names written.
fn releases<'a>(context: Context<'a>, configuration: &Reading) -> &'a Releases {
    let declared = configuration.resources.iter().filter(|resource| !resource.is_data);
    let bodies = declared.filter_map(|resource| Some((kind_of(resource)?, &resource.body)));
    // A provider block without `features` may be for 1.x, which the schema does not cover.
    let blocks = configuration.provider.blocks.iter().filter(|it| it.get("features").is_some());
    let bodies: Vec<_> = bodies.chain(blocks.map(|block| (PROVIDER, block))).collect();
    let releases = Releases::taken(context.releases, &configuration.provider).accepting(&bodies);
    context.arena.keep(releases)
}

fn kind_of(resource: &vmsslint_source::Resource) -> Option<&str> {
    match &*resource.kind {
        "" => schema::likeliest_kind(&resource.body),
        kind => Some(kind),
    }
}

#[derive(Clone, Copy)]
struct Loader<'a> {
    context: Context<'a>,
    doubts_defaults: bool,
}

impl<'a> Loader<'a> {
    fn terraform(
        self,
        index: usize,
        resource: &'a vmsslint_source::Resource,
        releases: &'a Releases,
    ) -> Option<Entry<'a>> {
        let arena = self.context.arena;
        let kind = kind_of(resource)?;
        let body = self.field(&resource.body, Dialect::Terraform, Extent::Closed);
        let (arm_kind, model, azurerm) = if kind == "azapi_resource" {
            let (arm_kind, request) = lower_azapi(self.context.decode, &resource.body)?;
            let arm_kind = arena.text(&arm_kind);
            (arm_kind, self.request(arm_kind, arena.value(request), resource.is_data), None)
        } else {
            let known = resource_type(kind)?;
            let azurerm = Azurerm { kind, body, releases, release: releases.newest()? };
            (known.arm, self.lowered(resource, azurerm, known.rows), Some(azurerm))
        };
        Some(Entry {
            index,
            kind: arm_kind,
            model,
            request: None,
            address: if resource.kind.is_empty() { kind } else { &resource.address },
            header: resource.header,
            presence: resource.presence,
            is_data: resource.is_data,
            id: None,
            azurerm,
            terraform: Some(resource),
            terraform_body: Some(body),
            blocks: azurerm.filter(|_| !is_from_plan(body)).and_then(Blocks::of),
            arm_id: None,
            image: None,
        })
    }

    fn lowered(
        self,
        resource: &'a vmsslint_source::Resource,
        azurerm: Azurerm<'a>,
        rows: &'static [Row],
    ) -> Field<'a> {
        let Azurerm { kind, body, release, .. } = azurerm;
        let results = (resource.is_data && !is_from_plan(body))
            .then(|| Unknown::named(resource.address.clone(), Cause::Runtime));
        let model = lower_azurerm(self.context.decode, rows, &resource.body, release, results);
        let mapping = self.context.arena.keep(Mapping { rows, body, kind, release });
        let written = resource.body.as_object().map(|object| object.extent);
        let extent = written.filter(|&extent| extent == Extent::Unclosed).unwrap_or_default();
        self.field(self.context.arena.value(model), Dialect::Lowered(mapping), extent)
    }

    fn arm(self, index: usize, resource: &'a vmsslint_source::Resource) -> Option<Entry<'a>> {
        let (kind, body) = shape_arm(&resource.kind, &resource.body)?;
        Some(Entry {
            index,
            kind,
            model: self.request(kind, self.context.arena.value(body), false),
            request: None,
            address: &resource.address,
            header: resource.header,
            presence: resource.presence,
            is_data: false,
            id: None,
            azurerm: None,
            terraform: None,
            terraform_body: None,
            blocks: None,
            arm_id: resource.id.as_ref(),
            image: None,
        })
    }

    /// A body in ARM's shape. One for a scale set that has neither disks nor a network can only
    /// update an existing one, so what it lacks is unknown. A Flexible one may have no instances.
    fn request(self, kind: &str, body: &'a Value, is_data: bool) -> Field<'a> {
        let whole = self.field(body, Dialect::Arm, Extent::Closed);
        let has = |key| whole.get("properties.virtualMachineProfile").get(key).is_set();
        let is_empty = || {
            whole.get("properties.orchestrationMode").is("Flexible").holds()
                && (whole.get("properties.virtualMachineProfile").is_set()
                    | whole.get("sku").is_set())
                .is_no()
        };
        let only_updates =
            || (has("storageProfile") | has("networkProfile")).is_no() && !is_empty();
        if is_data || (kind == SCALE_SET && only_updates()) {
            return self.field(body, Dialect::Arm, Extent::Partial);
        }
        whole
    }

    fn field(self, value: &'a Value, dialect: Dialect<'a>, extent: Extent) -> Field<'a> {
        let Self { context, doubts_defaults } = self;
        let (arena, is_whole_file) =
            (context.arena, context.options.mode == vmsslint_api::Mode::Project);
        Field::root(value, Tree { arena, dialect, extent, doubts_defaults, is_whole_file })
    }
}
