use vmsslint_source::graph::Graph;
use vmsslint_source::{Edit, Span};

use crate::{Read, project};

const MAIN: &str = "import { shared } from 'lib.bicep'
param size string = 'S'
resource lb 'A.B/lb@1' = {
  name: 'web'
  sku: 'Basic'
}
module one 'set.bicep' = { params: { size: size, pool: lb.id } }
module two 'set.bicep' = { params: { size: shared } }
resource last 'A.B/last@1' = { v: one.outputs.id }
";
const SET: &str = "param size string\nparam pool string = ''
resource set 'A.B/set@1' = { name: size }
resource nic 'A.B/nic@1' = { v: pool }
output id string = set.id";

fn read(main: &str) -> Read {
    let values = "using 'main.bicep'\nvar v = 'M'\nparam size = v";
    project(&[
        ("main.bicep", main),
        ("set.bicep", SET),
        ("lib.bicep", "var shared = 'L'"),
        ("p.bicepparam", values),
    ])
}

fn graph(read: &Read) -> &Graph {
    &read.readings[0].wiring.as_ref().unwrap().graph
}

#[test]
fn an_edit_reaches_only_what_reads_it() {
    let read = read(MAIN);
    for (text, expected) in
        [("'Basic'", "lb"), ("'web'", "lb nic"), ("'L'", "set"), ("'M'", "last set")]
    {
        let place = |id| Some((id, read.sources.file(id).text.find(text)?));
        let (file, at) = read.sources.ids().find_map(place).unwrap();
        let edit = Edit { span: Span::new(file, at..at + text.len()), text: "1".into() };
        let reached =
            graph(&read).reach(&[&edit], Vec::new()).into_iter().map(|it| &graph(&read).nodes[it]);
        let mut names: Vec<_> =
            reached.filter(|it| it.is_product).map(|it| &it.name[4..]).collect();
        names.sort();
        assert_eq!(names.join(" "), expected, "{text}");
    }
}

#[test]
fn all_of_a_module_waits_for_what_its_call_names() {
    let read = read(MAIN);
    let nodes =
        |name| graph(&read).at(read.resources().find(|it| &*it.name == name).unwrap().header);
    let waits = |user, needed| graph(&read).waits_for(user, needed);
    assert!(waits(nodes("set")[0], nodes("lb")[0]) && !waits(nodes("set")[1], nodes("lb")[0]));
    assert!(waits(nodes("last")[0], nodes("nic")[0]) && !waits(nodes("last")[0], nodes("nic")[1]));
    assert!(graph(&read).flaws().is_empty());
}

#[test]
fn a_cycle_is_a_flaw() {
    let read = read(&MAIN.replace("sku: 'Basic'", "dependsOn: [last]"));
    assert!(graph(&read).flaws().contains("A.B/lb"));
}
