//! The legacy `azurerm_virtual_machine_scale_set` resource.

use vmsslint_api::Target;

use crate::rule::Family;
use crate::rule::row::prelude::*;

pub(super) const FAMILY: Family = Family { name: "legacy", groups: &[&[FROZEN]] };

const FROZEN: Rule = Rule {
    name: "legacy-resource-frozen",
    severity: Severity::Advice,
    stage: Stage::Plan,
    summary: "`azurerm_virtual_machine_scale_set` gets no new features.",
    explanation: "The Linux and Windows resources replaced it in azurerm 2.0. It still works, but \
        does not support Spot priority, Trusted Launch or instance repair. The fix rewrites the \
        block. `vmsslint migrate` also says whether the live scale set is kept or recreated.",
    sources: &[azurerm!("blob/v4.74.0/website/docs/r/virtual_machine_scale_set.html.markdown")],
    ..Rule::of(&[always()
        .forbids(LEGACY)
        .says("`azurerm_virtual_machine_scale_set` is deprecated, and gets no new features.")
        .help("Move to the Linux or Windows resource: `vmsslint migrate --to uniform`.")
        .fixes(&[coded(".", |it, _| {
            let rewriter = &it.resource.stack.context.rewriter;
            Some(rewriter.retyping(it.set.as_ref()?, Target::Uniform)?.fix)
        })])])
};
