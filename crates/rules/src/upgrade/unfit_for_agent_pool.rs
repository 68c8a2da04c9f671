use super::health_signal::going_manual;
use crate::autoscale::{driven, scaling};
use crate::network::samples::in_pool;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unfit-for-agent-pool",
    stage: Stage::Runtime,
    summary: "A scale set for Azure Pipelines agents has a setting that the service does not \
        support.",
    explanation: "Azure Pipelines scales and reimages the instances itself, so it needs `Manual` \
        mode, with autoscale and overprovisioning off. Overprovisioning is on by default. Its \
        documentation also recommends Uniform mode and no load balancer. A pool is recognised by \
        `azuredevops_elastic_pool`, the tag `__AzureDevOpsElasticPool` or the agent extension.",
    sources: &[
        learn!("devops/pipelines/agents/scale-set-agents"),
        "https://github.com/MicrosoftDocs/azure-devops-docs/issues/13327",
    ],
    examples: &[
        Example::fails(Base::Linux, r#"tags = { __AzureDevOpsElasticPool = "agents" }"#),
        Example::fails(Base::Orchestrated, r#"tags = { __AzureDevOpsElasticPool = "agents" }"#),
        Example::fails(
            Base::Linux,
            "overprovision = false\ntags = { __AzureDevOpsElasticPool = \"agents\" }",
        )
        .beside(scaling!(10)),
        Example::fails(
            Base::Arm,
            in_pool!(r#""properties.overprovision": false, "tags.__AzureDevOpsElasticPool": "a","#),
        ),
        Example::fails(Base::Linux, "tags = local.tags")
            .beside(r#"locals { tags = { __AzureDevOpsElasticPool = "agents" } }"#),
        Example::fails(
            Base::Linux,
            r#"tags = merge(var.tags, { __AzureDevOpsElasticPool = "a" })"#,
        ),
        Example::fails(
            Base::Linux,
            "lifecycle {\n  ignore_changes = [tags[\"__AzureDevOpsElasticPool\"]]\n}",
        ),
        Example::fails(Base::Linux, "").beside(POOL),
        Example::fails(Base::Linux, "overprovision = false").beside(POOL),
        Example::passes(Base::Linux, "overprovision = false\nsingle_placement_group = false")
            .beside(POOL),
        Example::passes(Base::Linux, r#"tags = { note = "no __AzureDevOpsElasticPool" }"#),
        Example::passes(
            Base::Linux,
            "overprovision = false\ntags = { __AzureDevOpsElasticPool = \"agents\" }",
        ),
    ],
    ..Rule::warning(Check::Resource(check))
};

const POOL: &str = r#"
    resource "azuredevops_elastic_pool" "this" {
      name              = "agents"
      azure_resource_id = azurerm_linux_virtual_machine_scale_set.this.id
      desired_idle      = 2
      max_capacity      = 200
    }"#;

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if let Some(set) = ScaleSet::new(resource).filter(ScaleSet::is_agent_pool) {
        check_upgrades(&set, out);
        check_layout(&set, out);
        check_capacity(&set, out);
    }
    if let Some((set, is_on)) = driven(resource).filter(|(set, _)| set.is_agent_pool()) {
        out.when(is_on, || {
            let enabled = resource.get("properties.enabled");
            let message = "Autoscale conflicts with Azure Pipelines, which scales this agent pool.";
            Finding::at(resource, message)
                .related(&set, "Azure Pipelines scales this itself.")
                .help("Remove the autoscale setting, or turn it off.")
                .fix(Fix::review("Turn autoscale off").set(enabled, false))
        });
    }
}

fn check_capacity<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(pool) = set.agent_pool() else { return };
    let (idle, most) = (pool.get("properties.desiredIdle"), pool.get("properties.maxCapacity"));
    out.when(idle.number().zip(most.number()).is(|(idle, most)| idle > most), || {
        Finding::at(idle, format!("{}, but {}.", idle.stated(), most.stated()))
            .help("The standby agents count toward the maximum.")
    });
    out.when(most.number().is(|most| most > 100.0) & set.has_one_placement_group(), || {
        Finding::stating(most, "but a single placement group holds 100 instances")
            .related(
                set.get("properties.singlePlacementGroup"),
                "This keeps the instances in one group.",
            )
            .help("Allow several placement groups, or lower the maximum.")
            .fix(Fix::several_placement_groups(set))
    });
}

fn check_layout<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    out.when(set.is_flexible(), || {
        Finding::at(set, "Azure Pipelines is reported not to work with a Flexible scale set.")
            .help("Use Uniform mode.")
    });
    if let Some(pool) = set.backend_pools().next() {
        out.when(pool.is_set(), || {
            let message =
                "Agents receive no incoming traffic, so they do not need a load balancer.";
            Finding::at(pool, message)
                .severity(Severity::Advice)
                .help("Keep it only if the agents reach the internet through it.")
        });
    }
}

fn check_upgrades<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (mode, overprovision) = (set.upgrade_mode(), set.get("properties.overprovision"));
    out.when(mode.is_one_of(&["Automatic", "Rolling"]), || {
        Finding::stating(mode, "but Azure Pipelines needs `Manual` for its agents")
            .help("Azure would otherwise upgrade instances in the middle of a job.")
            .fix(going_manual(set))
    });
    out.when(set.overprovisions().unless_by_default(), || {
        let message = format!("Azure Pipelines needs {overprovision} off for its agents.");
        Finding::at(overprovision, message)
            .help("Set it to `false`.")
            .fix(Fix::safe("Turn overprovisioning off").set(overprovision, false))
    });
}
