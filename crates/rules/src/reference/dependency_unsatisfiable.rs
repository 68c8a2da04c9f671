use crate::lower::is_wanted_arm;
use crate::model::ResourceId;
use crate::network::samples::balancer;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "dependency-unsatisfiable",
    stage: Stage::Plan,
    summary: "The scale set depends on a resource that is not in the template, or on itself.",
    explanation: "`dependsOn` can name only resources of the same template. One that exists \
        already needs no entry. In Terraform, a chain of references that leads back to the scale \
        set is a cycle, which is reported as a warning.",
    errors: &["is not defined in the template", "Error: Cycle: azurerm"],
    sources: &[learn!("azure-resource-manager/templates/resource-dependency")],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""dependsOn": ["[resourceId('Microsoft.Network/loadBalancers', 'back')]"]"#,
        )
        .beside(balancer!("front", "Standard")),
        Example::fails(Base::Linux, "tags = { role = azurerm_role_assignment.this.id }").beside(
            r#"
            resource "azurerm_role_assignment" "this" {
              scope                = azurerm_linux_virtual_machine_scale_set.this.id
              role_definition_name = "Reader"
              principal_id         = data.azurerm_client_config.this.object_id
            }"#,
        ),
        Example::passes(Base::Arm, r#""dependsOn": ["Microsoft.Network/loadBalancers/front"]"#)
            .beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let stack = set.stack;
    if set.terraform.is_some() {
        // Few configurations have any cycle, and this says so at once.
        let has_cycle =
            set.node().is_some_and(|(graph, node)| graph.flaws().contains(&graph.nodes[node].name));
        return out.when(Truth::PROBABLY & (has_cycle && set.depends_on(set.resource)), || {
            Finding::at(set, "The scale set refers to something that refers back to it.")
                .help("Remove one of the references. An extension that needs the scale set's identity can be a separate resource.")
        });
    }
    for entry in
        set.get("dependsOn").items().filter(|it| it.origin().is_some_and(|it| it.syntax.is_data()))
    {
        let partial = || {
            ResourceId::parse(
                stack.context.arena,
                &format!("/providers/{}", entry.value()?.symbolic()?),
            )
        };
        let Some(id) = stack.id(entry).value().or_else(partial) else { continue };
        let kind = id.kind();
        if id.parent().is_some() || !is_wanted_arm(&kind) || stack.find(id).is_some() {
            continue;
        }
        let is_other =
            |it: Resource<'a>| it.kind != kind || it.id.is_some_and(|own| own.differs_from(id));
        // What is `existing`, or is in a nested deployment without a scale set, is not listed.
        let written = stack.declared_kinds().into_iter().flatten();
        let written: usize =
            written.filter(|(it, _)| it.eq_ignore_ascii_case(&kind)).map(|(_, count)| count).sum();
        let is_listed = written <= stack.resources().filter(|it| it.kind == kind).count();
        let is_missing =
            is_listed && stack.reading.wiring().is_some() && stack.resources().all(is_other);
        out.when(Truth::doubting(is_missing, entry.doubt()) & is_missing & stack.shows_all(), || {
            Finding::at(entry, "This entry of `dependsOn` names a resource that the template does not declare.")
                .help("Correct the name, or remove the entry if the resource exists already.")
                .fix(Fix::review("Remove the entry").remove(entry))
        });
    }
}
