use super::samples::{SCRIPT, SEPARATE_MONITOR};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extensions-without-agent",
    summary: "Extensions require the VM agent and extension operations to be enabled.",
    explanation: "From azurerm 4.0 `extension_operations_enabled` is on by default, so turning \
        only `provision_vm_agent` off is refused even when there is no extension.",
    errors: &[
        "`extension_operations_enabled` cannot be set to `true` when `provision_vm_agent` is set \
         to `false`",
    ],
    sources: &[LINUX_CODE, ARM_SCHEMA],
    examples: &[
        Example::fails(Base::Linux, "provision_vm_agent = false"),
        Example::fails(Base::Linux, "extension_operations_enabled = false")
            .beside(SEPARATE_MONITOR),
        Example::fails(
            Base::Arm,
            r#""vm.osProfile": { "allowExtensionOperations": true,
              "linuxConfiguration.provisionVMAgent": false }"#,
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let operations = set.vm.get("osProfile.allowExtensionOperations");
    let os = if set.runs(Os::Windows).holds() { Os::Windows } else { Os::Linux };
    let agent = set.os_configuration(os).get("provisionVMAgent");
    let has_extension = set.extension_list().is_set()
        | Truth::any(set.separate_extensions().map(Extension::exists));
    let turning_on = |flag: Field<'a>| Fix::review(format!("Turn {flag} on")).set(flag, true);

    let is_contradiction = agent.is_false() & operations.is_true() & set.provider_is_witness();
    out.when(is_contradiction, || {
        let turning_off = Fix::review(format!("Turn {operations} off")).set(operations, false);
        Finding::at(agent, format!("{agent} is off, but {}.", operations.stated()))
            .related(operations, "This needs the agent.")
            .help("Turn both off, or both on.")
            .fix((!has_extension.holds()).then_some(turning_off))
            .fix(turning_on(agent))
    });
    let off = if operations.is_false().holds() { operations } else { agent };
    let fails = has_extension
        & off.is_false()
        & off.is_written()
        & !is_contradiction.holds()
        & Truth::PROBABLY;
    out.when(fails, || {
        let both = off == operations && agent.is_false().holds();
        Finding::at(off, format!("{off} is off, so the scale set's extensions cannot run."))
            .help("Turn it on, or remove the extensions.")
            .fix(if both { turning_on(off).set(agent, true) } else { turning_on(off) })
    });
}
