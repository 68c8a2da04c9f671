use vmsslint_api::Target;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "legacy-resource-frozen",
    severity: Severity::Advice,
    stage: Stage::Plan,
    summary: "`azurerm_virtual_machine_scale_set` gets no new features.",
    explanation: "The Linux and Windows resources replaced it in azurerm 2.0. It still works, but \
        does not support Spot priority, Trusted Launch or instance repair. The fix rewrites the \
        block. `vmsslint migrate` also says whether the live scale set is kept or recreated.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/website/docs/r/virtual_machine_scale_set.html.markdown",
    ],
    check: Check::Provider(check),
    examples: &[Example::fails(Base::Legacy, ""), Example::passes(Base::Linux, "")],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    out.when(tf.is_legacy(), || {
        Finding::at(set.header, format!("`{}` is deprecated, and gets no new features.", tf.kind))
            .help("Move to the Linux or Windows resource: `vmsslint migrate --to uniform`.")
            .fix(
                set.stack
                    .context
                    .rewriter
                    .retyping(set, Target::Uniform)
                    .map(|rewritten| rewritten.fix),
            )
    });
}
