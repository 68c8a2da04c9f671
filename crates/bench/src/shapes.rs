//! Inputs that grow in one direction each.

use vmsslint_core::{File, Request, Safety, analyze, fix_all};

use crate::Outcome;

pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The number of parts in the smaller input.
    pub(crate) size: usize,
    pub(crate) file: fn(usize) -> File,
    /// Gives the number of parts that it saw, so that giving up early cannot pass for speed.
    pub(crate) work: fn(&Request) -> usize,
}

pub(crate) const SHAPES: &[Shape] = &[
    Shape { name: "hcl-resources", size: 300, file: hcl_resources, work: scale_sets },
    Shape { name: "hcl-locals", size: 3000, file: hcl_locals, work: total },
    Shape { name: "hcl-findings", size: 300, file: hcl_findings, work: fixes_offered },
    Shape { name: "hcl-fixing", size: 100, file: hcl_findings, work: fixes_applied },
    Shape { name: "hcl-long-line", size: 10_000, file: hcl_long_line, work: total },
    Shape { name: "arm-resources", size: 200, file: arm_resources, work: scale_sets },
    Shape { name: "arm-variables", size: 3000, file: arm_variables, work: total },
    Shape { name: "arm-findings", size: 200, file: arm_findings, work: fixes_offered },
    Shape { name: "arm-fixing", size: 100, file: arm_findings, work: fixes_applied },
    Shape { name: "arm-long-line", size: 200, file: arm_long_line, work: fixes_offered },
];

pub(crate) fn named(name: &str) -> Outcome<&'static Shape> {
    let found = SHAPES.iter().find(|shape| shape.name == name);
    found.ok_or_else(|| format!("There is no shape `{name}`.").into())
}

/// The shape and size of a template of 4 MB, the most that Azure takes.
pub(crate) fn largest() -> Outcome<(&'static Shape, usize)> {
    Ok((named("arm-resources")?, 4_000_000 / ARM_SET.len()))
}

const HCL_SET: &str = include_str!("../inputs/main.tf");
const ARM_SET: &str = include_str!("../inputs/resource.json");

fn repeated(count: usize, joint: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(joint)
}

/// A scale set whose name is numbered, with an expression for the caching of its disk.
fn numbered(set: &str, number: usize, caching: &str) -> String {
    set.replace("\"web\"", &format!("\"web{number}\"")).replace("\"ReadWrite\"", caching)
}

fn hcl_resources(count: usize) -> File {
    File::new("main.tf", repeated(count, "\n", |at| numbered(HCL_SET, at, "\"ReadOnly\"")))
}

fn hcl_locals(count: usize) -> File {
    let locals = repeated(count, "\n", |at| format!("  l{at} = lower(\"A{at}\")"));
    let uses = repeated(count, ",\n", |at| format!("local.l{at}"));
    let set = numbered(HCL_SET, 0, "\"total-${length(local.all)}\"");
    File::new("main.tf", format!("locals {{\n{locals}\n  all = [{uses}]\n}}\n{set}"))
}

/// Each has a misspelt value in a local, so that its fix has to look for the local's other uses.
fn hcl_findings(count: usize) -> File {
    let part = |at| {
        let set = numbered(HCL_SET, at, &format!("local.caching{at}"));
        format!("locals {{\n  caching{at} = \"ReadWrit\"\n}}\n{set}")
    };
    File::new("main.tf", repeated(count, "\n", part))
}

fn hcl_long_line(count: usize) -> File {
    let items = repeated(count, ", ", |at| format!("\"é{at}\""));
    File::new("main.tf", numbered(HCL_SET, 0, &format!("\"total-${{length([{items}])}}\"")))
}

fn template(variables: &str, resources: &str) -> File {
    let schema = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#";
    let text = format!(
        r#"{{
"$schema": "{schema}",
"contentVersion": "1.0.0.0",
"parameters": {{ "subnet": {{ "type": "string" }}, "key": {{ "type": "securestring" }} }},
"variables": {{{variables}}},
"resources": [{resources}]
}}"#
    );
    File::new("azuredeploy.json", text)
}

/// A template with an ephemeral disk, whose caching is a parameter.
pub(crate) fn ephemeral_template() -> String {
    let caching = r#""[parameters('caching')]", "diffDiskSettings": { "option": "Local" }"#;
    let set = numbered(ARM_SET, 0, caching).replace("D2s_v5", "D8ds_v5");
    let declared = r#""parameters": { "caching": { "type": "string" },"#;
    template("", &set).text.replacen(r#""parameters": {"#, declared, 1)
}

fn arm_resources(count: usize) -> File {
    template("", &repeated(count, ",", |at| numbered(ARM_SET, at, "\"ReadOnly\"")))
}

fn arm_variables(count: usize) -> File {
    let variables = repeated(count, ",\n", |at| format!(r#""v{at}": "[toLower('A{at}')]""#));
    let uses = repeated(count, ",\n", |at| format!(r#""[variables('v{at}')]""#));
    let set = numbered(ARM_SET, 0, r#""[concat('total-', length(variables('all')))]""#);
    template(&format!("{variables},\n\"all\": [{uses}]"), &set)
}

fn arm_findings(count: usize) -> File {
    let variables = repeated(count, ",\n", |at| format!(r#""caching{at}": "ReadWrit""#));
    let set = |at| numbered(ARM_SET, at, &format!(r#""[variables('caching{at}')]""#));
    template(&variables, &repeated(count, ",", set))
}

fn arm_long_line(count: usize) -> File {
    let file = arm_findings(count);
    File::new(file.name, file.text.replace('\n', ""))
}

fn scale_sets(request: &Request) -> usize {
    analyze(request).scale_sets.len()
}

fn fixes_offered(request: &Request) -> usize {
    analyze(request).findings.iter().filter(|finding| !finding.fixes.is_empty()).count()
}

fn fixes_applied(request: &Request) -> usize {
    fix_all(request, Safety::Review).applied.len()
}

/// The number in the one fault of the input, which only evaluating all of it gives.
fn total(request: &Request) -> usize {
    let findings = analyze(request).findings;
    let words = findings.iter().flat_map(|finding| finding.message.split('`'));
    words.filter_map(|word| word.strip_prefix("total-")?.parse().ok()).max().unwrap_or(0)
}
