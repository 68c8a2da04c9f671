//! The fixtures come from Terraform 1.15.5 with azurerm 4.74.0, without the parts that are not
//! read. One creates a scale set in a module; the other replaces it and moves its probe.

use vmsslint_source::{Options, Reading, Shape, Sources, Value};

use super::{Plan, read_plan};

const SCALE_SET: &str = r#"module.web["a.b"].azurerm_linux_virtual_machine_scale_set.this"#;

fn read(text: &str) -> Result<Plan, String> {
    let mut sources = Sources::default();
    let file = sources.add("plan.json", text);
    let options = Options { is_computed: |_, path| path != ["data_disk"], ..Options::PLAIN };
    read_plan(&sources, file, options).map_err(|problem| problem.message)
}

fn creation() -> Plan {
    read(include_str!("fixtures/create.json")).unwrap()
}

fn replacement() -> Plan {
    read(include_str!("fixtures/update.json")).unwrap()
}

/// A member of a resource, through the first block of each type on the way.
fn find<'c>(side: &'c Reading, address: &str, path: &str) -> Option<&'c Value> {
    let body = &side.resources.iter().find(|it| &*it.address == address).unwrap().body;
    path.split('.').try_fold(body, |value, name| value.as_list().map_or(value, |l| &l[0]).get(name))
}

fn link(value: &Value) -> Option<String> {
    let Shape::Attribute(target) = &value.as_unknown().unwrap().shape else { return None };
    Some(format!("{}.{}", target.address, target.attribute))
}

#[test]
fn a_body_holds_what_is_written_and_no_defaults() {
    let plan = creation();
    let find = |path| find(&plan.after, SCALE_SET, path);
    assert_eq!(find("upgrade_mode").unwrap().as_str(), Some("Manual"));
    assert_eq!(find("data_disk.lun").unwrap().as_number(), Some(0.0));
    assert!(find("admin_password").unwrap().marks.sensitive);
    for absent in ["id", "priority", "identity", "zones", "os_disk.disk_size_gb"] {
        assert!(find(absent).is_none(), "{absent}");
    }
    assert!(plan.before.resources.is_empty());
}

#[test]
fn unknowns_link_through_variables_and_outputs_when_there_is_no_doubt() {
    let plan = creation();
    let at = |address, path| find(&plan.after, address, path).unwrap();
    assert_eq!(link(at(SCALE_SET, "health_probe_id")).unwrap(), "azurerm_lb_probe.http.id");
    let pools = "network_interface.ip_configuration.load_balancer_backend_address_pool_ids";
    let [pool] = at(SCALE_SET, pools).as_list().unwrap() else { panic!() };
    assert_eq!(link(pool).unwrap(), "azurerm_lb_backend_address_pool.web.id");
    let extension = "azurerm_virtual_machine_scale_set_extension.agent";
    let parent = link(at(extension, "virtual_machine_scale_set_id"));
    assert_eq!(parent.unwrap(), format!("{SCALE_SET}.id"));
    assert_eq!(link(at(SCALE_SET, "source_image_id")), None);
}

#[test]
fn both_sides_keep_what_changes_and_drop_what_azure_computed() {
    let plan = replacement();
    let both = |path| [&plan.before, &plan.after].map(|side| find(side, SCALE_SET, path));
    let modes = both("upgrade_mode").map(|mode| mode.unwrap().as_str().unwrap());
    assert_eq!(modes, ["Manual", "Automatic"]);
    assert_eq!(both("overprovision").map(|it| it.unwrap().as_bool().unwrap()), [false, true]);
    for absent in ["unique_id", "os_disk.disk_size_gb", "priority"] {
        assert!(both(absent).iter().all(Option::is_none), "{absent}");
    }
    assert!(both("admin_password").iter().all(|it| it.unwrap().marks.sensitive));
    assert_eq!(plan.after.planned[SCALE_SET].actions, ["delete", "create"]);
}

#[test]
fn moves_data_sources_and_the_provider_are_read() {
    let Plan { before, after, .. } = replacement();
    let moved = &after.moved[0];
    assert_eq!([&moved.from, &moved.to], ["azurerm_lb_probe.old", "azurerm_lb_probe.http"]);
    assert!(find(&before, &moved.from, "id").unwrap().as_str().unwrap().ends_with("/probes/http"));
    let backend = find(&after, "data.terraform_remote_state.shared", "backend");
    assert_eq!(backend.unwrap().as_str(), Some("local"));
    assert_eq!(after.provider.constraints[0].as_str(), Some("~> 4.0"));
    let flag = after.provider.blocks[0].get("features").unwrap().first_unknown();
    assert_eq!(&*flag.unwrap().needs, "var.reimage");
}

/// A plan that creates `a_b.c`, with these unknown attributes and these written expressions.
fn creating(unknown: &str, expressions: &str) -> Plan {
    read(&format!(
        r#"{{"variables": {{"on": {{"value": true}}}}, "resource_changes": [{{"address": "a_b.c", "type": "a_b", "name": "c",
            "change": {{"actions": ["create"], "after": {{}}, "after_unknown": {{{unknown}}}}}}}],
        "configuration": {{"root_module": {{"resources": [
            {{"address": "a_b.c", "expressions": {{{expressions}}}}}]}}}}}}"#
    ))
    .unwrap()
}

#[test]
fn an_id_that_may_be_the_start_of_a_longer_one_is_no_link() {
    let balancer = r#"{"references": ["azurerm_lb.a.id", "azurerm_lb.a"]}"#;
    let plan = creating(
        r#""probe_id": true, "loadbalancer_id": true"#,
        &format!(r#""probe_id": {balancer}, "loadbalancer_id": {balancer}"#),
    );
    let linked = |path| link(find(&plan.after, "a_b.c", path).unwrap());
    assert_eq!(linked("probe_id"), None);
    assert_eq!(linked("loadbalancer_id").unwrap(), "azurerm_lb.a.id");
}

#[test]
fn a_condition_hides_no_link_unless_it_chooses_between_two() {
    let plan = creating(
        r#""one_id": true, "two_ids": true"#,
        r#""one_id": {"references": ["var.on", "x_y.a.id"]},
           "two_ids": {"references": ["var.on", "x_y.a.id", "x_y.b.id"]}"#,
    );
    let linked = |path| link(find(&plan.after, "a_b.c", path).unwrap());
    assert_eq!((linked("one_id").as_deref(), linked("two_ids")), (Some("x_y.a.id"), None));
}

#[test]
fn a_dynamic_block_over_an_unknown_is_unknown() {
    let plan = creating(r#""data_disk": true, "unique_id": true"#, "");
    assert!(!find(&plan.after, "a_b.c", "data_disk").unwrap().is_known());
    assert!(find(&plan.after, "a_b.c", "unique_id").is_none());
}

#[test]
fn a_block_that_the_provider_may_fill_in_is_unknown_and_unchanged() {
    let plan = replacement();
    for block in ["extension", "automatic_instance_repair"] {
        let [old, new] = [&plan.before, &plan.after].map(|it| find(it, SCALE_SET, block).unwrap());
        assert!(!new.is_known() && new.same(old), "{block}");
    }
}

#[test]
fn what_is_no_plan_is_named() {
    assert!(read(r#"{"format_version": "1.0", "values": {}}"#).unwrap_err().contains("state"));
    assert!(read("[]").unwrap_err().contains("not a Terraform plan"));
    assert!(read(r#"{"format_version": "2.0", "planned_values": {}}"#).is_err());
}

#[test]
fn an_abridged_plan_has_the_same_scale_set_at_the_same_place_and_nothing_else() {
    let whole = include_str!("fixtures/update.json").replacen(
        '{',
        "{\"planned_values\": {\"é\":\n[\"unread\"]},",
        1,
    );
    let short = super::abridge(&whole, |kind| kind.ends_with("scale_set"));
    let widths = |text: &str| text.lines().map(|it| it.chars().count()).collect::<Vec<_>>();
    assert_eq!(widths(&whole), widths(&short));
    assert!(!short.contains("unread"));
    let (whole, short) = (read(&whole).unwrap(), read(&short).unwrap());
    for (whole, short) in [(&whole.after, &short.after), (&whole.before, &short.before)] {
        let all = whole.resources.iter().filter(|it| it.kind.ends_with("scale_set"));
        let (all, kept): (Vec<_>, Vec<_>) =
            (all.collect(), short.resources.iter().filter(|it| !it.is_data).collect());
        assert!(all.len() == 1 && kept.len() == 1 && all[0].body.same(&kept[0].body));
        assert_eq!(whole.planned_kinds, short.planned_kinds);
    }
}
