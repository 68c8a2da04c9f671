use vmsslint_core::File;

use super::Setting;
use crate::support::parameter_file;

/// Gives the files with a setting's value written somewhere else, if the file has such a place.
pub(crate) type Move = fn(&Setting<'_>) -> Option<Vec<File>>;

pub(crate) const MOVES: [(&str, Move); 11] = [
    ("a local", local),
    ("a variable's default", variable_default),
    ("a variable file", variable_file),
    ("a module's caller", caller),
    ("a dynamic block", dynamic_block),
    ("a template's variable", arm_variable),
    ("a parameter's default", parameter_default),
    ("a parameter file", parameter_value),
    ("a variable of Bicep", bicep_variable),
    ("a .bicepparam file", bicep_value),
    ("the caller of a Bicep module", bicep_caller),
];

/// The module with a reference for the value, and more text at its end.
pub(super) fn referring(setting: &Setting<'_>, reference: &str, more: &str) -> Option<File> {
    let text = setting.replaced(reference) + more;
    (setting.file.name == "main.tf").then(|| File::new("main.tf", text))
}

fn local(setting: &Setting<'_>) -> Option<Vec<File>> {
    let declared = format!("\nlocals {{\n  moved = {}\n}}\n", setting.literal());
    Some(vec![referring(setting, "local.moved", &declared)?])
}

fn variable_default(setting: &Setting<'_>) -> Option<Vec<File>> {
    let declared = format!("variable \"moved\" {{\n  default = {}\n}}\n", setting.literal());
    Some(vec![referring(setting, "var.moved", "")?, File::new("variables.tf", declared)])
}

fn variable_file(setting: &Setting<'_>) -> Option<Vec<File>> {
    let values = File::new("terraform.tfvars", format!("moved = {}\n", setting.literal()));
    Some(vec![referring(setting, "var.moved", "\nvariable \"moved\" {}\n")?, values])
}

fn caller(setting: &Setting<'_>) -> Option<Vec<File>> {
    let module = referring(setting, "var.moved", "\nvariable \"moved\" {}\n")?;
    let call =
        format!("module \"set\" {{\n  source = \"./set\"\n  moved  = {}\n}}\n", setting.literal());
    Some(vec![File::new("main.tf", call), File::new("set/main.tf", module.text)])
}

/// Turns the block around the setting into a loop over the value.
fn dynamic_block(setting: &Setting<'_>) -> Option<Vec<File>> {
    let text = referring(setting, "item.value", "")?.text;
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let at = setting.line as usize - 1;
    let depth = |line: &String| line.len() - line.trim_start().len();
    let is_outside = |line: &String| !line.is_empty() && depth(line) < depth(&lines[at]);
    let first = lines[..at].iter().rposition(is_outside)?;
    let last = at + lines[at..].iter().position(is_outside)?;
    let name = lines[first].trim().strip_suffix(" {").filter(|name| !name.contains(' '))?;
    let (pad, value) = (" ".repeat(depth(&lines[first])), setting.literal());
    lines[first] = format!(
        "{pad}dynamic \"{name}\" {{\n{pad}  for_each = [{value}]\n{pad}  iterator = item\n\
         {pad}  content {{"
    );
    lines[first + 1..=last].iter_mut().for_each(|line| line.insert_str(0, "  "));
    lines[last] += &format!("\n{pad}}}");
    Some(vec![File::new("main.tf", lines.join("\n") + "\n")])
}

/// The template with a reference for the value, and `opening` in place of that of `parameters`.
fn declaring(setting: &Setting<'_>, reference: &str, opening: &str) -> Option<File> {
    const OPENING: &str = "\n  \"parameters\": {\n";
    let text = setting.replaced(&format!("\"[{reference}]\""));
    let fits = text.contains(OPENING) && !text.contains("\n  \"variables\"");
    fits.then(|| File::new(&setting.file.name, text.replacen(OPENING, opening, 1)))
}

fn arm_variable(setting: &Setting<'_>) -> Option<Vec<File>> {
    let value = setting.literal();
    let opening =
        format!("\n  \"variables\": {{\n    \"moved\": {value}\n  }},\n  \"parameters\": {{\n");
    Some(vec![declaring(setting, "variables('moved')", &opening)?])
}

fn kind(setting: &Setting<'_>) -> Option<&'static str> {
    match setting.literal() {
        "true" | "false" => Some("bool"),
        text if text.starts_with(['"', '\'']) => Some("string"),
        number => number.parse::<i64>().ok().map(|_| "int"),
    }
}

pub(super) fn parameter(setting: &Setting<'_>, more: &str) -> Option<File> {
    let kind = kind(setting)?;
    let opening =
        format!("\n  \"parameters\": {{\n    \"moved\": {{ \"type\": \"{kind}\"{more} }},\n");
    declaring(setting, "parameters('moved')", &opening)
}

fn parameter_default(setting: &Setting<'_>) -> Option<Vec<File>> {
    Some(vec![parameter(setting, &format!(", \"defaultValue\": {}", setting.literal()))?])
}

fn parameter_value(setting: &Setting<'_>) -> Option<Vec<File>> {
    let values = parameter_file("moved", setting.literal());
    Some(vec![parameter(setting, "")?, File::new("azuredeploy.parameters.json", values)])
}

/// The Bicep file with the name `moved` for the value, and its declaration in front.
fn naming(setting: &Setting<'_>, declaration: &str) -> Option<File> {
    let text = format!("{declaration}\n{}", setting.replaced("moved"));
    (setting.file.name == "main.bicep").then(|| File::new("main.bicep", text))
}

fn bicep_variable(setting: &Setting<'_>) -> Option<Vec<File>> {
    Some(vec![naming(setting, &format!("var moved = {}", setting.literal()))?])
}

pub(super) fn bicep_parameter(setting: &Setting<'_>, more: &str) -> Option<File> {
    naming(setting, &format!("param moved {}{more}", kind(setting)?))
}

pub(super) fn bicep_values(name: &str, assignment: &str) -> File {
    File::new(format!("{name}.bicepparam"), format!("using 'main.bicep'\n\nparam {assignment}\n"))
}

fn bicep_value(setting: &Setting<'_>) -> Option<Vec<File>> {
    Some(vec![
        bicep_parameter(setting, "")?,
        bicep_values("main", &format!("moved = {}", setting.literal())),
    ])
}

/// A file that calls the setting's as `set.bicep`, and that file.
pub(super) fn bicep_calling(setting: &Setting<'_>, more: &str, calls: String) -> Option<Vec<File>> {
    Some(vec![
        File::new("main.bicep", calls),
        File::new("set.bicep", bicep_parameter(setting, more)?.text),
    ])
}

pub(super) fn bicep_call(name: &str, arguments: &str) -> String {
    format!(
        "module {name} 'set.bicep' = {{\n  scope: resourceGroup('{name}')\n  params: {{\n    {arguments}\n  }}\n}}\n"
    )
}

fn bicep_caller(setting: &Setting<'_>) -> Option<Vec<File>> {
    bicep_calling(setting, "", bicep_call("set", &format!("moved: {}", setting.literal())))
}
