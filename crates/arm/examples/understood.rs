//! Measures how much of one resource type is understood in folders of templates, and how long
//! reading takes beside parsing alone. Exits with 1 if any folder has a fault or lacks the type.
//!
//! `cargo run --release -p vmsslint-arm --example understood -- TYPE FOLDER…`

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use vmsslint_arm::{Options, read};
use vmsslint_source::{Cause, Data, Mode, ProblemKind, Sources, Value};

static KIND: LazyLock<String> =
    LazyLock::new(|| env::args().nth(1).unwrap_or_default().to_lowercase());

const OPTIONS: Options<'_> = Options {
    mode: Mode::Project,
    parameters: &[],
    parameter_files: &[],
    layout: vmsslint_source::Layout::NONE,
    wanted: |kind| kind == *KIND,
    probe: None,
    view: vmsslint_source::View::PLAIN,
};

#[derive(Default)]
struct Tally {
    resources: usize,
    known: usize,
    lacking_input: usize,
    runtime: usize,
    /// Attributes that could be known and are not, by what they need.
    missed: BTreeMap<String, usize>,
    faults: usize,
    parsing: Duration,
    reading: Duration,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut tally = Tally::default();
    for folder in env::args().skip(2) {
        let sources = load(&folder)?;
        tally.check(&folder, &sources);
        tally.time(&sources);
    }
    tally.print();
    Ok(u8::from(tally.faults > 0 || tally.resources == 0).into())
}

fn load(folder: &str) -> Result<Sources, Box<dyn Error>> {
    let mut sources = Sources::default();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            sources.add(&path.to_string_lossy(), &encoding_rs::UTF_8.decode(&fs::read(&path)?).0);
        }
    }
    Ok(sources)
}

impl Tally {
    fn check(&mut self, folder: &str, sources: &Sources) {
        let deployments = read(sources, &Vec::from_iter(sources.ids()), OPTIONS);
        let problems = deployments.iter().flat_map(|deployment| &deployment.problems);
        for problem in problems.filter(|problem| problem.kind != ProblemKind::NotChecked) {
            let file = sources.file(problem.span.file);
            let (line, _) = file.position(problem.span.start as usize);
            println!("{}:{line}: {}", file.name, problem.message);
            self.faults += 1;
        }
        let before = self.resources;
        for resource in deployments.iter().flat_map(|deployment| &deployment.resources) {
            self.resources += 1;
            self.count(&resource.body);
        }
        if self.resources == before {
            println!("{folder}: no resource of the type");
            self.faults += 1;
        }
    }

    fn count(&mut self, value: &Value) {
        match &value.data {
            Data::Null => {}
            Data::List(list) => list.items.iter().for_each(|item| self.count(item)),
            Data::Object(object) => {
                let attributes = object.members.iter().filter(|(key, _)| &**key != "dependsOn");
                attributes.for_each(|(_, member)| self.count(member));
            }
            Data::Unknown(unknown) => match unknown.cause {
                Cause::Input => self.lacking_input += 1,
                Cause::Runtime => self.runtime += 1,
                _ => *self.missed.entry(unknown.needs.to_string()).or_default() += 1,
            },
            _ => self.known += 1,
        }
    }

    fn time(&mut self, sources: &Sources) {
        let files = Vec::from_iter(sources.ids());
        self.reading += quickest(&|| drop(read(sources, &files, OPTIONS)));
        for &file in &files {
            let (text, collect, options) =
                (&sources.file(file).text, Default::default(), Default::default());
            self.parsing +=
                quickest(&|| drop(jsonc_parser::parse_to_ast(text, &collect, &options)));
        }
    }

    fn print(&self) {
        let missed: usize = self.missed.values().sum();
        let share = |others: usize| 100.0 * self.known as f64 / (self.known + others) as f64;
        println!("{} resources, {} faults", self.resources, self.faults);
        println!("{} attributes known, {missed} not evaluated: {:.1}%", self.known, share(missed));
        println!(
            "{} more that only Azure knows: {:.1}% with them",
            self.runtime,
            share(missed + self.runtime)
        );
        println!("{} more that lack an input", self.lacking_input);
        for (needs, count) in &self.missed {
            println!("  {count} need {needs}");
        }
        println!(
            "reading takes {:.1} times as long as parsing",
            self.reading.div_duration_f64(self.parsing)
        );
    }
}

fn quickest(work: &dyn Fn()) -> Duration {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..5).map(once).min().unwrap_or_default()
}
