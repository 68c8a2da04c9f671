//! Projects in which one text serves a faulty value and a healthy one.

use vmsslint_core::File;

use super::Setting;
use super::moves::{
    bicep_call, bicep_calling, bicep_parameter, bicep_values, parameter, referring,
};
use crate::support::parameter_file;

/// Takes a setting with its faulty value, and a healthy value for it.
type Sharing = fn(&Setting<'_>, &str) -> Option<Vec<File>>;

pub(crate) const SHARINGS: [(&str, Sharing); 10] = [
    ("environments", environments),
    ("default", default),
    ("callers", callers),
    ("instances", instances),
    ("lookup", lookup),
    ("parameter-files", parameter_files),
    ("parameter-default", parameter_default),
    ("bicep-environments", bicep_environments),
    ("bicep-callers", bicep_callers),
    ("bicep-default", bicep_default),
];

const VARIABLE: &str = "\nvariable \"moved\" {}\n";

fn values(name: &str, value: &str) -> File {
    File::new(format!("{name}.tfvars"), format!("moved = {value}\n"))
}

fn environments(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let module = referring(setting, "var.moved", VARIABLE)?;
    Some(vec![module, values("faulty", setting.literal()), values("healthy", healthy)])
}

/// The healthy environment takes the default.
fn default(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let declared =
        format!("\nvariable \"moved\" {{\n  default = {healthy}\n}}\nvariable \"stage\" {{}}\n");
    let faulty = format!("moved = {}\nstage = 1\n", setting.literal());
    let stages = [File::new("faulty.tfvars", faulty), File::new("healthy.tfvars", "stage = 2\n")];
    Some([referring(setting, "var.moved", &declared)?].into_iter().chain(stages).collect())
}

/// Both values are in the module, and each environment picks one.
fn lookup(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let picked = format!("coalesce({{ a = {}, b = {healthy} }}[var.moved])", setting.literal());
    let module = referring(setting, &picked, VARIABLE)?;
    Some(vec![module, values("faulty", "\"a\""), values("healthy", "\"b\"")])
}

fn calling(setting: &Setting<'_>, calls: &str) -> Option<Vec<File>> {
    let module = referring(setting, "var.moved", VARIABLE)?;
    Some(vec![File::new("main.tf", calls), File::new("set/main.tf", module.text)])
}

fn callers(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let call = |name, value| {
        format!("module \"{name}\" {{\n  source = \"./set\"\n  moved  = {value}\n}}\n")
    };
    calling(setting, &(call("faulty", setting.literal()) + &call("healthy", healthy)))
}

fn instances(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let each = format!("{{ faulty = {}, healthy = {healthy} }}", setting.literal());
    let call = format!(
        "module \"set\" {{\n  source   = \"./set\"\n  for_each = {each}\n  moved    = each.value\n}}\n"
    );
    calling(setting, &call)
}

fn parameters(name: &str, parameter: &str, value: &str) -> File {
    File::new(format!("azuredeploy.parameters.{name}.json"), parameter_file(parameter, value))
}

fn parameter_files(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let (faulty, healthy) =
        (parameters("faulty", "moved", setting.literal()), parameters("healthy", "moved", healthy));
    Some(vec![parameter(setting, "")?, faulty, healthy])
}

/// The faulty environment takes the default.
fn parameter_default(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let more = format!(
        ", \"defaultValue\": {} }},\n    \"stage\": {{ \"type\": \"int\", \"defaultValue\": 0",
        setting.literal()
    );
    Some(vec![
        parameter(setting, &more)?,
        parameters("faulty", "stage", "1"),
        parameters("healthy", "moved", healthy),
    ])
}

fn bicep_environments(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let values = |name, value| bicep_values(name, &format!("moved = {value}"));
    Some(vec![
        bicep_parameter(setting, "")?,
        values("faulty", setting.literal()),
        values("healthy", healthy),
    ])
}

fn bicep_callers(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let call = |name, value| bicep_call(name, &format!("moved: {value}"));
    bicep_calling(setting, "", call("faulty", setting.literal()) + &call("healthy", healthy))
}

/// The faulty caller takes the default.
fn bicep_default(setting: &Setting<'_>, healthy: &str) -> Option<Vec<File>> {
    let calls = bicep_call("faulty", "") + &bicep_call("healthy", &format!("moved: {healthy}"));
    bicep_calling(setting, &format!(" = {}", setting.literal()), calls)
}
