use vmsslint_source::{Data, Value};

use crate::network::samples::joining;
use crate::provider::{Fact, schema};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "set-indexed",
    stage: Stage::Plan,
    summary: "An expression picks a block by its index, but the provider keeps those blocks in a \
        set.",
    explanation: "A set has no order, so Terraform refuses `[0]` on it. The subnets of a virtual \
        network are a set, and so are the backend pools of an application gateway since azurerm \
        3.0. Select the block by its name.",
    errors: &[
        "Cannot index a set value",
        "Elements of a set are identified only by their value and don't have any separate index",
    ],
    sources: &[azurerm!("blob/v5.2.0/internal/services/network/application_gateway_resource.go")],
    examples: &[
        Example::fails(
            Base::Linux,
            joining!(
                "",
                "application_gateway_backend_address_pool_ids = [\
                azurerm_application_gateway.this.backend_address_pool[0].id]"
            ),
        ),
        Example::fails(
            Base::Linux,
            joining!("", "application_gateway_backend_address_pool_ids = [local.pools[0].id]"),
        )
        .beside("locals {\n  pools = azurerm_application_gateway.this.backend_address_pool\n}"),
        Example::passes(
            Base::Linux,
            joining!(
                "",
                "application_gateway_backend_address_pool_ids = [\
                one(azurerm_application_gateway.this.backend_address_pool[*].id)]"
            ),
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if let Some(tf) = resource.azurerm.filter(|_| !resource.is_planned()) {
        visit(resource, tf, tf.body, out);
    }
}

fn visit<'a>(user: Resource<'a>, tf: Azurerm<'a>, field: Field<'a>, out: &mut Findings<'a>) {
    match field.value().filter(|it| !it.is_known()).map(|it: &Value| &it.data) {
        Some(Data::Object(_)) => field.members().for_each(|(_, it)| visit(user, tf, it, out)),
        Some(Data::List(_)) => field.items().for_each(|it| visit(user, tf, it, out)),
        Some(_) => _ = check_reference(user, tf, field, out),
        None => {}
    }
}

fn check_reference<'a>(
    user: Resource<'a>,
    tf: Azurerm<'a>,
    field: Field<'a>,
    out: &mut Findings<'a>,
) -> Option<()> {
    let reference = field.reference().filter(|it| !it.is_data())?;
    let (block, rest) = reference.attribute.split_once('[')?;
    let (index, attribute) = rest.split_once("].")?;
    let index: usize = index.parse().ok()?;
    let releases = schema::field(&reference.kind, &[block])?.when(Fact::Set);
    out.when(tf.release_among(releases) & !reference.is_converted, || {
        let owner = user.stack.resources().find(|it| it.address == &*reference.address);
        let by_name = owner.and_then(|owner| {
            let name = owner.azurerm?.body.member(block).item(index).member("name");
            let name = name
                .text()
                .value()
                .filter(|it| !name.is_sensitive() && !it.contains(['"', '\\', '$', '%']))?;
            let list = format!("{}.{block}", owner.local_address(user)?);
            Some(format!("one([for it in {list} : it.{attribute} if it.name == \"{name}\"])"))
        });
        let message =
            format!("`{block}` of {} is a set, which has no index.", quoted(&reference.address));
        Finding::at(field, message)
        .help(
            "Select the block by its name with a `for` expression, or use `one` if there is only \
             one.",
        )
        .fix(
            by_name.map(|it| {
                Fix::review("Select it by its name").set_here(field, New::Expression(it))
            }),
        )
    });
    None
}
