use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "no-single-primary",
    summary: "Exactly one network interface, and one IP configuration of each interface, must be \
        primary.",
    explanation: "The provider sends `primary = false` wherever `primary` is not set. In \
        Terraform, each interface therefore needs an IP configuration with `primary = true`.",
    errors: &[
        "NetworkInterfaceMustHavePrimaryPropertySet",
        "VMScaleSetNetworkInterfaceConfigurationMustHaveOneIpConfigAsPrimary",
        "must have one designated primary IP Configuration",
        "must have Primary property set",
    ],
    sources: &[azurerm!("issues/1557"), LINUX_DOCS],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.networkProfile.networkInterfaceConfigurations.1": {
          "name": "second", "properties.primary": true,
          "properties.ipConfigurations.0": { "name": "ip",
            "properties.subnet.id": "[parameters('subnetId')]" }
        }"#,
        ),
        Example::fails(
            Base::Linux,
            r#"
            network_interface {
              name    = "nic"
              primary = true

              ip_configuration {
                name      = "ip"
                subnet_id = data.azurerm_subnet.this.id
              }
            }"#,
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let interfaces = set.interface_list();
    // Azure treats a single item as primary, unless the flag is false. The legacy resource's schema
    // requires the flag, and reports its absence.
    let has_default = !set.azurerm.is_some_and(Azurerm::is_legacy);
    let denies = |item: Field<'a>| {
        primary(item).is_false() & (has_default || primary(item).is_written()) & Truth::PROBABLY
    };
    among(
        interfaces,
        "network interface",
        interfaces.count().is(|count| count > 1) | interfaces.any(denies),
        out,
    );
    for interface in interfaces.items() {
        let list = interface.get("properties.ipConfigurations");
        // Azure looks at these one by one as soon as there is more than one of anything.
        // Without any flag, the only IPv4 configuration of a template is the primary one.
        let is_ipv6 =
            |ip: &Field<'a>| ip.get("properties.privateIPAddressVersion").is("IPv6").holds();
        let spared = list.items().filter(|ip| set.azurerm.is_none() && is_ipv6(ip)).count();
        let is_one_of_many = list.count().is(|count| count > 1 + spared)
            | (interfaces.count().is(|count| count > 1) & list.any(|ip| primary(ip).is_false()));
        // Azure is on record as accepting a false flag on the only one, in these API versions.
        let is_lenient = set.get("apiVersion").text().is(|version| version < "2018").holds();
        among(list, "IP configuration", is_one_of_many | (list.any(denies) & !is_lenient), out);
    }
}

fn primary(item: Field<'_>) -> Field<'_> {
    item.get("properties.primary")
}

fn among<'a>(list: Field<'a>, noun: &str, needs_one: Truth<'a>, out: &mut Findings<'a>) {
    let Some(first) = list.items().next() else { return };
    out.when(needs_one & !list.any(|item| primary(item).is_true()), || {
        let repeated = list.items().nth(1).is_some_and(|second| {
            second.origin().map(|it| it.span) == first.origin().map(|it| it.span)
        });
        Finding::at(first, format!("No {noun} has {} set to `true`.", primary(first)))
            .help("Mark exactly one as primary.")
            .fix(
                (!repeated).then(|| {
                    Fix::safe("Make the first one primary").set_here(primary(first), true)
                }),
            )
    });
    let mut marked = list.items().map(primary).filter(|flag| flag.is_true().holds());
    let Some(kept) = marked.next() else { return };
    for extra in marked {
        out.when(kept.is_true() & extra.is_true(), || {
            let is_apart = extra.origin().map(|it| it.span) != kept.origin().map(|it| it.span);
            Finding::at(extra, format!("More than one {noun} is marked as primary."))
                .related(kept, "This one is primary too.")
                .help("Mark exactly one as primary.")
                .fix(
                    is_apart.then(|| {
                        Fix::review("Keep only the first one primary").set_here(extra, false)
                    }),
                )
        });
    }
}
