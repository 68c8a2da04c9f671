//! Where a probe can be used, and its path.

use crate::network::samples::PROBE;
use crate::remedies::adding_health_extension;
use crate::rule::row::prelude::*;

const PROTOCOL: &str = ".properties.protocol";
const PATH: &str = ".properties.requestPath";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "probe-in-flexible",
        summary: "A Flexible scale set cannot use a load balancer probe as its health signal.",
        explanation: "Flexible mode supports only the Application Health extension for this. The \
            load balancer itself can keep its probe.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"
        )],
        ..Rule::of(&[when(&[FLEXIBLE])
            .forbids(has("vm.networkProfile.healthProbe.id"))
            .azure(&[])
            .at("vm.networkProfile.healthProbe")
            .related(&[("1", "The mode is set here.")])
            .says("{place} is not supported in Flexible mode.")
            .help("Use the Application Health extension instead.")
            .fixes(&[coded("place", |it, probe| Some(replacing(&it.set?, probe)))])])
    },
    Rule {
        name: "probe-path-mismatch",
        summary: "A load balancer probe's request path does not match its protocol.",
        explanation: "An HTTP or HTTPS probe requires a path, and a TCP probe must not have one. \
            TCP is the default in Terraform, and the provider does not check the combination.",
        sources: &[azurerm!("blob/v5.2.0/website/docs/r/lb_probe.html.markdown")],
        examples: &[Example::passes_on(&PROBE, "")],
        ..Rule::of(&[
            resources(&PROBE)
                .when(&[is(PROTOCOL, "Tcp").unrelated()])
                .forbids(has(PATH))
                .azure(&[])
                .says("{1 is}, which does not allow {it}.")
                .help("Remove the path, or use an HTTP probe.")
                .fixes(&[
                    review("Remove the path").remove("it"),
                    review("Use an HTTP probe").set("1", "Http"),
                ])
                .sample(r#"".properties.requestPath": "/""#),
            resources(&PROBE)
                .when(&[is(PROTOCOL, "Http|Https")])
                .requires(has(PATH).unrelated())
                .azure(&[])
                .at("1")
                .says("{1 is}, which needs {it}.")
                .help("Set it to a path that returns status 200.")
                .fixes(&[review("Probe `/`").set("it", "/")])
                .sample(r#"".properties.requestPath": null"#),
        ])
    },
];

/// Removes the probe, and adds the extension if something needs a signal.
fn replacing<'a>(set: &ScaleSet<'a>, probe: Field<'a>) -> Fix<'a> {
    let needs_signal = set.upgrade_mode().is("Rolling")
        | set.get("properties.automaticRepairsPolicy.enabled").is_true();
    let fix = Fix::review("Remove the probe").remove(probe);
    let is_lost = needs_signal.holds() && !set.has_inline_extension(Extension::is_health).holds();
    if is_lost { fix.and(adding_health_extension(set)) } else { fix }
}
