use crate::model::Balancer;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "probe-path-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A load balancer probe's request path does not match its protocol.",
    explanation: "An HTTP or HTTPS probe requires a path, and a TCP probe must not have one. TCP \
        is the default in Terraform, and the provider does not check the combination.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/lb_probe.html.markdown",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_lb_probe" "this" {
              name            = "probe"
              loadbalancer_id = var.balancer_id
              protocol        = "Http"
              port            = 80
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
              "name": "front", "location": "westeurope", "sku": { "name": "Standard" },
              "properties": { "probes": [{ "name": "probe",
                "properties": { "protocol": "Tcp", "port": 80, "requestPath": "/" } }] } }"#,
        ),
        Example::passes(Base::Linux, "").beside(super::samples::COMPLETE),
    ],
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    match resource.kind.strip_prefix(Balancer::KIND) {
        Some("") => resource.get("properties.probes").items().for_each(|probe| compare(probe, out)),
        Some("/probes") => compare(resource.model, out),
        _ => {}
    }
}

fn compare<'a>(probe: Field<'a>, out: &mut Findings<'a>) {
    let (protocol, path) = (probe.get("properties.protocol"), probe.get("properties.requestPath"));
    out.when(protocol.is("Tcp") & path.is_set(), || {
        Finding::at(path, format!("{}, which does not allow {path}.", protocol.stated()))
            .help("Remove the path, or use an HTTP probe.")
            .fix(Fix::review("Remove the path").remove(path))
            .fix(Fix::review("Use an HTTP probe").set(protocol, "Http"))
    });
    out.when(protocol.is_one_of(&["Http", "Https"]) & !path.is_set(), || {
        Finding::at(protocol, format!("{}, which needs {path}.", protocol.stated()))
            .help("Set it to a path that returns status 200.")
            .fix(Fix::review("Probe `/`").set(path, "/"))
    });
}
