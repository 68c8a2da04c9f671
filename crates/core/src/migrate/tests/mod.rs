mod environments;
mod inline;
mod model;
mod texts;

use vmsslint_api::{File, Mode, Request, Rewrite, Target};

use crate::{apply_fix, migrate};

const LEGACY: &str = include_str!("fixtures/legacy.tf");

fn project(files: Vec<File>) -> Request {
    let mut request = Request::new(files);
    request.options.mode = Mode::Project;
    request
}

fn single(text: &str) -> Request {
    project(vec![File::new("main.tf", text)])
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part} in\n{text}"));
}

/// The legacy fixture with some texts replaced.
fn legacy(changes: &[(&str, &str)]) -> Request {
    single(&changes.iter().fold(LEGACY.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    }))
}

fn first(request: &Request, to: Target) -> Rewrite {
    migrate(request, to).rewrites.remove(0)
}

/// The request after its first rewrite, and the notes of that.
fn rewritten(request: &Request, to: Target) -> (Request, String) {
    let rewrite = first(request, to);
    let fix = rewrite.fix.unwrap_or_else(|| panic!("{:?}", rewrite.refusal));
    let mut after = request.clone();
    after.files = apply_fix(&request.files, &fix).unwrap();
    (after, fix.notes.join("\n"))
}
