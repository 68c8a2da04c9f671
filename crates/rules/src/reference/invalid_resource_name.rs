use crate::rule::prelude::*;
use crate::words::is_made_of;

pub(super) const RULE: Rule = Rule {
    name: "invalid-resource-name",
    summary: "A network resource, key vault or storage account has a name that Azure does not \
        allow.",
    explanation: "Each type of resource has its own rules. The network interfaces of a scale set, \
        and their IP configurations, are named like network resources.",
    sources: &[learn!("azure-resource-manager/management/resource-name-rules")],
    examples: &[
        Example::fails_in_both(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.name": "web nic""#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Storage/storageAccounts", "apiVersion": "2023-05-01",
              "name": "boot-logs", "location": "westeurope" }"#,
        ),
        Example::passes(
            Base::Arm,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.name": "web.nic_""#,
        ),
    ],
    ..Rule::warning(Check::Resource(check))
};

struct Naming {
    fits: fn(&str) -> bool,
    help: &'static str,
}

const NETWORK: Naming = Naming {
    fits: |name| {
        is_made_of(name, "._-", 1..=80)
            && name.starts_with(char::is_alphanumeric)
            && !name.ends_with(['.', '-'])
    },
    help: "Use up to 80 letters, digits, `.`, `_` and `-`. Start with a letter or digit, and do \
        not end with `.` or `-`.",
};

const VAULT: Naming = Naming {
    fits: |name| {
        is_made_of(name, "-", 3..=24)
            && name.starts_with(char::is_alphabetic)
            && !name.ends_with('-')
            && !name.contains("--")
    },
    help: "Use 3 to 24 letters, digits and single hyphens. Start with a letter, and do not end \
        with a hyphen.",
};

const ACCOUNT: Naming = Naming {
    fits: |name| is_made_of(name, "", 3..=24) && !name.contains(char::is_uppercase),
    help: "Use 3 to 24 lower-case letters and digits.",
};

/// The lists of named parts, by the end of their owner's type.
const PARTS: [(&str, &str); 8] = [
    ("/virtualnetworks", "subnets"),
    ("/networksecuritygroups", "securityRules"),
    ("/routetables", "routes"),
    ("/loadbalancers", "frontendIPConfigurations"),
    ("/loadbalancers", "backendAddressPools"),
    ("/loadbalancers", "probes"),
    ("/loadbalancers", "loadBalancingRules"),
    ("/loadbalancers", "inboundNatRules"),
];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.is_data || resource.is_live() {
        return;
    }
    if let Some(set) = ScaleSet::new(resource) {
        for part in set.interface_list().items().chain(set.ip_configurations()) {
            check_name(part.get("name"), false, &NETWORK, out);
        }
        return;
    }
    let naming = match resource.kind {
        "microsoft.keyvault/vaults" => &VAULT,
        "microsoft.storage/storageaccounts" => &ACCOUNT,
        kind if kind.starts_with("microsoft.network/") && !kind.ends_with("/associations") => {
            &NETWORK
        }
        _ => return,
    };
    // A template writes the names of a child's parents before its own.
    let has_parents = resource.terraform.is_none() && resource.kind.matches('/').count() > 1;
    check_name(resource.get("name"), has_parents, naming, out);
    for (_, list) in PARTS.iter().filter(|(owner, _)| resource.kind.ends_with(owner)) {
        for part in resource.get("properties").get(list).items() {
            check_name(part.get("name"), false, &NETWORK, out);
        }
    }
}

fn check_name<'a>(name: Field<'a>, has_parents: bool, naming: &Naming, out: &mut Findings<'a>) {
    let is_invalid = name.text().is(|text| {
        let own = text.rsplit_once('/').filter(|_| has_parents).map_or(text, |(_, own)| own);
        !own.is_empty() && !(naming.fits)(own)
    });
    out.when(is_invalid.or_no(), || {
        Finding::stating(name, "which Azure does not allow as a name here")
            .help(naming.help)
            .yields_on(name, "malformed-argument")
            .yields_on(name, "security-rule-invalid")
    });
}
