use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vm-agent-off",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The instances have no VM agent.",
    explanation: "Without the agent no extension runs, so there is no health reporting, \
        monitoring or password reset. Some appliance images require the agent to be off.",
    errors: &[],
    sources: &[super::CHECKOV],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.osProfile.linuxConfiguration.provisionVMAgent": false"#),
        Example::passes(Base::Arm, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for os in set.os_configurations() {
        let agent = os.get("provisionVMAgent");
        out.when(agent.is_false(), || {
            Finding::at(agent, format!("{agent} is off, so no extension can run."))
                .help("Turn it on, unless the image has no agent.")
                .fix(
                    Fix::review("Provision the agent")
                        .note("The image must include the agent.")
                        .set(agent, true),
                )
        });
    }
}
