use vmsslint_source::{Origin, Restatement};

use crate::lower::SCALE_SET;
use crate::model::ResourceId;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vm-extension-on-scale-set",
    summary: "A virtual machine extension resource targets a scale set.",
    explanation: "Scale sets have their own extension resource type. They also accept inline \
        extensions.",
    sources: &[azurerm!("issues/1427")],
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_virtual_machine_extension" "monitor" {
              name                 = "monitor"
              virtual_machine_id   = azurerm_linux_virtual_machine_scale_set.this.id
              publisher            = "Microsoft.Azure.Monitor"
              type                 = "AzureMonitorLinuxAgent"
              type_handler_version = "1.0"
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Compute/virtualMachines/extensions", "apiVersion": "2024-07-01",
              "name": "example/monitor", "properties": { "publisher": "Microsoft.Azure.Monitor",
                "type": "AzureMonitorLinuxAgent", "typeHandlerVersion": "1.0" } }"#,
        ),
        Example::passes(Base::Linux, "").beside(super::samples::SEPARATE_MONITOR),
    ],
    ..Rule::error(Check::Resource(check))
};

const FOR_SCALE_SET: &str = "azurerm_virtual_machine_scale_set_extension";

fn check<'a>(extension: Resource<'a>, out: &mut Findings<'a>) {
    match extension.azurerm {
        _ if extension.kind != "microsoft.compute/virtualmachines/extensions" => {}
        Some(tf) => check_block(extension, tf, out),
        None => check_template(extension, out),
    }
}

fn check_block<'a>(extension: Resource<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let owner = tf.get("virtual_machine_id");
    let Some(id) = extension.stack.id(owner).value() else { return };
    out.when(owner.is_set() & (id.kind() == SCALE_SET), || {
        let fix = Fix::review(format!("Use `{FOR_SCALE_SET}`"))
            .note("Update any references to the resource.")
            .rename(owner, "virtual_machine_scale_set_id")
            .remove(tf.get("tags"));
        let retyped = |block: &Origin| {
            let header = Origin { span: extension.header, ..block.clone() };
            let how = Restatement::Type { from: tf.kind, to: FOR_SCALE_SET };
            extension.stack.restating(fix, (tf.body, &header), how)
        };
        let fix = tf.body.origin().and_then(retyped);
        let message =
            format!("{owner} must be the ID of a virtual machine, but this is a scale set's ID.");
        Finding::at(owner, message)
            .help(format!("Use `{FOR_SCALE_SET}`, or an `extension` block."))
            .fix(fix)
    });
}

fn check_template<'a>(extension: Resource<'a>, out: &mut Findings<'a>) {
    let (stack, kind) = (extension.stack, extension.get("type"));
    let namesake = extension.id.and_then(|id| {
        let text = id.parent()?.path().replace("/virtualmachines/", "/virtualmachinescalesets/");
        stack.find(ResourceId::parse(stack.context.arena, &format!("/providers/{text}"))?)
    });
    let Some(set) = namesake.filter(|_| extension.terraform.is_none()) else { return };
    // A virtual machine may have the same name as the scale set.
    out.when(Truth::PROBABLY, || {
        let right = "Microsoft.Compute/virtualMachineScaleSets/extensions";
        let message =
            "This resource type is for virtual machines, but its name refers to a scale set.";
        Finding::at(kind, message)
            .related(set, "This is the scale set.")
            .help(format!("Use `{right}`."))
            .fix(Fix::review("Make it an extension of the scale set").set_here(kind, right))
    });
}
