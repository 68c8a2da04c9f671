use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "two-os-configurations",
    summary: "The OS profile configures both Linux and Windows.",
    explanation: "Azure refuses the configuration that does not match the image. The orchestrated \
        resource uses the Linux block if both are set.",
    sources: &[ORCHESTRATED_CODE],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.osProfile.windowsConfiguration.provisionVMAgent": true,
            "vm.storageProfile.imageReference.publisher": "Example""#,
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let [linux, windows] = match set.azurerm.filter(|tf| tf.is_orchestrated()) {
        Some(tf) => ["os_profile.linux_configuration", "os_profile.windows_configuration"]
            .map(|path| tf.get(path)),
        None => set.os_configurations(),
    };
    out.when(linux.is_set() & windows.is_set(), || {
        Finding::at(windows, format!("The scale set has both {linux} and {windows}."))
            .related(linux, "The other configuration is here.")
            .help("Keep the one that matches the image's operating system.")
            .fix(Fix::review("Keep Linux").remove(windows))
            .fix(Fix::review("Keep Windows").remove(linux))
            .yields_to("image-os-mismatch")
    });
}
