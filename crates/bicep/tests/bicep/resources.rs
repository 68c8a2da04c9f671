use vmsslint_source::Presence;

use crate::{file, holding, show};

const BALANCER: &str = "
resource lb 'Microsoft.Network/loadBalancers@2024-01-01' = {
  name: 'web'
  properties: { probes: [{ name: 'alive' }] }
  resource pool 'backendAddressPools' = { name: 'all' }
}
resource rule 'Microsoft.Network/loadBalancers/inboundNatRules@2023-01-01' = {
  parent: lb
  name: 'ssh'
}
resource old 'A.B/c@1' existing = {
  name: 'old'
  scope: resourceGroup('s', 'g')
}
resource many 'A.B/d@1' = [for n in ['x', 'y']: { name: n }]
";

#[test]
fn symbolic_names_give_the_ids_that_resource_id_gives() {
    let of = |kind, names| format!("resourceId('Microsoft.Network/loadBalancers{kind}', {names})");
    for (symbolic, computed) in [
        ("lb.id", of("", "'web'")),
        ("lb::pool.id", of("/backendAddressPools", "lb.name, 'all'")),
        ("rule.id", of("/inboundNatRules", "'web', rule.name")),
        ("lb.properties.probes[0].id", of("/probes", "'web', 'alive'")),
        ("old.id", "resourceId('s', 'g', 'A.B/c', 'old')".into()),
        ("many[1].id", "resourceId('A.B/d', 'y')".into()),
    ] {
        let read = file(&format!("{BALANCER}{}", holding(&format!("{symbolic} == {computed}"))));
        assert_eq!(read.shown(), ["true"], "{symbolic}");
    }
}

#[test]
fn what_only_azure_knows_is_unknown() {
    let read = file(&format!(
        "{BALANCER}{}",
        holding("[lb.properties.probes[1].id, old.location, old.listKeys().a]")
    ));
    assert_eq!(read.shown(), ["[<lb.properties> <old.location> <listkeys()>]"]);
    assert!(read.value().as_list().unwrap()[2].marks.sensitive);
}

#[test]
fn a_nested_resource_has_its_owners_type_and_version() {
    let read = file(BALANCER);
    let pool = read.resources().nth(1).unwrap();
    assert_eq!(&*pool.kind, "microsoft.network/loadbalancers/backendaddresspools");
    assert_eq!(read.trail(pool.body.get("apiVersion").unwrap()), ["2024-01-01"]);
    assert_eq!(read.sources.text(pool.header), "resource pool 'backendAddressPools'");
}

#[test]
fn references_count_as_dependencies_also_through_variables() {
    let user = "var id = rule.id\nresource r 'A.B/c@1' = {\n  name: old.name\n  v: id\n  dependsOn: [many]\n}";
    let read = file(&format!("{BALANCER}{user}"));
    assert_eq!(
        show(read.resources().last().unwrap().body.get("dependsOn").unwrap()),
        "[…/A.B/d/x …/A.B/d/y …/Microsoft.Network/loadBalancers/web/inboundNatRules/ssh]"
    );
}

#[test]
fn loops_and_conditions_decide_presence() {
    use Presence::{Maybe, Off, On};
    for (head, tail, expected) in [
        ("if (false)", "", &[Off, Off][..]),
        ("if (p == [])", "", &[Maybe, Maybe]),
        ("[for n in range(0, 2): if (n > 0)", "]", &[Off, On]),
        ("[for n in []:", "]", &[Off]),
        ("[for n in p:", "]", &[Maybe]),
    ] {
        let child = if tail.is_empty() { "resource c 'd' = {}" } else { "" };
        let read =
            file(&format!("param p array\nresource r 'A.B/c@1' = {head} {{\n  {child}\n}}{tail}"));
        assert_eq!(read.resources().map(|it| it.presence).collect::<Vec<_>>(), expected, "{head}");
    }
}
