use crate::rule::prelude::*;

/// A table with an inline route, and a separate route in a table.
macro_rules! routes {
    ($table:literal) => {
        concat!(
            r#"
        resource "azurerm_route_table" "this" {
          name                = "example"
          resource_group_name = "example"
          location            = "westeurope"

          route {
            name           = "out"
            address_prefix = "0.0.0.0/0"
            next_hop_type  = "Internet"
          }
        }

        resource "azurerm_route" "office" {
          name                = "office"
          resource_group_name = "example"
          route_table_name    = "#,
            $table,
            r#"
          address_prefix      = "192.168.0.0/16"
          next_hop_type       = "VirtualNetworkGateway"
        }"#
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "inline-parts-remove-others",
    stage: Stage::Runtime,
    summary: "With an inline subnet, route or security rule, Terraform removes the separate ones.",
    explanation: "The inline blocks are the whole list. The first apply creates both kinds, and \
        the next one deletes those that are resources of their own.",
    sources: &[azurerm!("blob/v4.74.0/website/docs/r/network_security_group.html.markdown")],
    examples: &[
        Example::fails(Base::Linux, "").beside(routes!("azurerm_route_table.this.name")),
        Example::passes(Base::Linux, "").beside(routes!("\"other\"")),
    ],
    ..Rule::warning(Check::Resource(check))
};

/// The resource types that are also blocks of their parent, with the name of the block.
const BLOCKS: [(&str, &str); 3] = [
    ("azurerm_network_security_rule", "security_rule"),
    ("azurerm_route", "route"),
    ("azurerm_subnet", "subnet"),
];

fn check<'a>(part: Resource<'a>, out: &mut Findings<'a>) {
    let Some(tf) = part.azurerm.filter(|_| !part.is_data && !part.is_planned()) else { return };
    let Some((_, block)) = BLOCKS.into_iter().find(|(kind, _)| *kind == tf.kind) else { return };
    let Some(parent) = part.parent().filter(|it| !it.is_data) else { return };
    let Some(inline) = parent.azurerm.map(|it| it.get(block)) else { return };
    let fails = inline.is_set() & parent.exists() & !parent.ignores_changes_to(block);
    out.when(fails, || {
        let owner = quoted(parent.address);
        Finding::at(part, format!("{owner} has `{block}` blocks, so the next apply removes this."))
            .related(inline, "These replace the whole list.")
            .help("Use only blocks, or only separate resources.")
    });
}
