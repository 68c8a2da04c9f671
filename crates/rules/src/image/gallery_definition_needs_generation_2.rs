use super::samples::{arm_definition, definition};
use crate::data::Generation;
use crate::model::Definition;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-definition-needs-generation-2",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A generation 1 image definition declares a feature that requires generation 2.",
    explanation: "Trusted Launch, confidential VMs, NVMe and Arm64 all need generation 2. A \
                  definition that does not set a generation is generation 1.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/shared-image-galleries",
        "https://learn.microsoft.com/azure/virtual-machines/nvme-overview",
        "https://learn.microsoft.com/azure/virtual-machines/generation-2",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(definition!("trusted_launch_supported = true")),
        Example::fails(Base::Arm, "").beside(arm_definition!(r#""architecture": "Arm64""#)),
        Example::passes(Base::Arm, "")
            .beside(arm_definition!(r#""architecture": "Arm64", "hyperVGeneration": "V2""#)),
    ],
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.kind != Definition::KIND {
        return;
    }
    let definition = Definition(resource);
    let (security, controllers) = (definition.security_type(), definition.controllers());
    let architecture = resource.get("properties.architecture");
    let claims = [
        (security.field, security.mentions("trustedlaunch") | security.mentions("confidential")),
        (controllers.field, controllers.mentions("nvme")),
        (architecture, architecture.is("Arm64")),
    ];
    let Some((claim, is_made)) = claims.into_iter().find(|(_, is_made)| is_made.holds()) else {
        return;
    };
    out.when(is_made & definition.generation().is(|it| it == Generation::V1), || {
        let generation = definition.generation_field();
        let fix = Fix::review("Make the definition generation 2")
            .note("Its versions must be generation 2 as well.");
        let message = format!(
            "{}, which needs generation 2, but this definition is generation 1.",
            claim.stated()
        );
        Finding::at(claim, message)
            .help(format!("Set {generation} to `V2`."))
            .fix(fix.set(generation, "V2"))
    });
}
