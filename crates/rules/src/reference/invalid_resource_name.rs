use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-resource-name",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A network resource, key vault or storage account has a name that Azure does not allow.",
    explanation: "Each type of resource has its own rules. The network interfaces of a scale set, \
        and their IP configurations, are named like network resources.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/azure-resource-manager/management/resource-name-rules",
    ],
    check: Check::Resource(check),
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
};

struct Naming {
    fits: fn(&str) -> bool,
    help: &'static str,
}

const NETWORK: Naming = Naming {
    fits: |name| {
        name.len() <= 80
            && is_made_of(name, "._-")
            && name.starts_with(char::is_alphanumeric)
            && !name.ends_with(['.', '-'])
    },
    help: "Use up to 80 letters, digits, `.`, `_` and `-`. Start with a letter or digit, and do \
        not end with `.` or `-`.",
};

const VAULT: Naming = Naming {
    fits: |name| {
        (3..=24).contains(&name.len())
            && is_made_of(name, "-")
            && name.starts_with(char::is_alphabetic)
            && !name.ends_with('-')
            && !name.contains("--")
    },
    help: "Use 3 to 24 letters, digits and single hyphens. Start with a letter, and do not end \
        with a hyphen.",
};

const ACCOUNT: Naming = Naming {
    fits: |name| {
        (3..=24).contains(&name.len()) && is_made_of(name, "") && !name.contains(char::is_uppercase)
    },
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
        Finding::at(name, format!("{}, which Azure does not allow as a name here.", name.stated()))
            .help(naming.help)
            .yields_on(name, "malformed-argument")
            .yields_on(name, "security-rule-invalid")
    });
}

fn is_made_of(name: &str, others: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}
