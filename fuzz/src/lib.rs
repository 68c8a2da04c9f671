//! What the fuzz targets share: their seeds, and the checks that must hold for any input.

use std::fs;
use std::path::Path;

use vmsslint_core::{File, rules};
use vmsslint_source::{Options, Problem, Sources, Span, Value};

/// The entry point of a target that was built without libFuzzer.
pub fn main() -> Result<(), &'static str> {
    Err("Run this target with `cargo fuzz run`.")
}

/// Fills a target's corpus folder, which libFuzzer reads after the target's `init`.
pub fn seed<T: AsRef<[u8]>>(target: &str, inputs: impl IntoIterator<Item = T>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).expect("the corpus folder can be made");
    for (index, input) in inputs.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), input).expect("a seed can be written");
    }
}

/// The texts of the rules' failing examples whose file names end in this way.
pub fn examples(ending: &str) -> impl Iterator<Item = String> {
    let examples = rules().into_iter().flat_map(|rule| rule.examples);
    let files = examples.filter(|example| example.fails).flat_map(|example| example.files);
    files.filter(move |file| file.name.ends_with(ending)).map(|file| file.text)
}

/// The text as a file, named for the language that its start suggests.
pub fn file(text: &str) -> File {
    let other = if text.starts_with("param ") { "main.bicep" } else { "main.tf" };
    File::new(if text.starts_with('{') { "azuredeploy.json" } else { other }, text)
}

/// Every place that a reader gives must be text of its file, whole characters included.
pub fn check_reading<'a>(
    sources: &Sources,
    problems: &[Problem],
    bodies: impl Iterator<Item = &'a Value>,
) {
    let check = |span: Span| assert!(sources.file(span.file).text.get(span.range()).is_some());
    for problem in problems {
        check(problem.span);
        problem.repair.iter().flat_map(|repair| &repair.edits).for_each(|edit| check(edit.span));
    }
    let mut values: Vec<_> = bodies.collect();
    while let Some(value) = values.pop() {
        value.origin.iter().flat_map(|origin| origin.trail()).for_each(|step| check(step.span));
        values.extend(value.children());
    }
}

/// Evaluates every resource of a template.
pub fn check_template(text: &str) {
    let mut sources = Sources::default();
    let file = sources.add("azuredeploy.json", text);
    for deployment in vmsslint_arm::read(&sources, &[file], Options::PLAIN) {
        let bodies = deployment.resources.iter().map(|resource| &resource.body);
        check_reading(&sources, &deployment.problems, bodies);
    }
}

/// What the rules' examples do not use. A form feed starts the next file.
pub const BICEP: &str = "import { t, f } from '1'\nimport * as all from '1'\n@secure()\nparam p t?
var v = { ...all.w, 'a${f(1)}': [for (x, i) in range(0, 2): x + i], b: $'''${p.?a[^1] ?? 1}''' }
resource a 'Microsoft.Network/loadBalancers@1' = if (v.b != '') {
  name: 'a' // ...
  properties: { probes: map([1], n => { name: '${n}' }) }
  resource b 'c' existing = { name: loadTextContent('1') }
}
module m '1' = [for n in ['x']: { scope: resourceGroup(n), params: { q: a::b.id } }]
resource d 'A.B/c@1' = { parent: a, name: m[0].outputs.o, v: a.properties.probes[0].id, dependsOn: [m] }
\u{c}type t = { @secure()\n a: 'x' | 1 }[]\nfunc f(n int) int => -n\nvar w = {}\nparam q string = 'd'
resource e 'A.B/c@1' = { name: q }\noutput o string = e.listKeys().k
\u{c}using '0'\nparam p = [{ a: readEnvironmentVariable('A') }]";

/// Reads the files `0`, `1` and `2`, which form feeds part, and builds their graph.
pub fn check_bicep(text: &str, mode: vmsslint_source::Mode, wanted: fn(&str) -> bool) {
    let mut sources = Sources::default();
    let files = text.split('\u{c}').zip(["0", "1", "2"]);
    let files: Vec<_> = files.map(|(text, name)| sources.add(name, text)).collect();
    let options = Options { mode, wanted, ..Options::PLAIN };
    for reading in vmsslint_bicep::read(&sources, &files, &files, options) {
        check_reading(&sources, &reading.problems, reading.resources.iter().map(|it| &it.body));
        reading.wiring.iter().filter(|_| wanted("")).for_each(|it| _ = it.graph.flaws());
    }
}
