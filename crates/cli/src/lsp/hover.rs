//! The value of an expression in each environment, and where it is written.

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, Position};
use vmsslint_core::{Evaluated, hover, markdown_code};

use super::documents::{Document, Documents};
use super::places::Places;
use super::project::Project;

/// How many callers of a module are asked.
const MOST_ROOTS: usize = 8;

pub(super) fn at(
    position: Position,
    document: &Document,
    project: &Project,
    documents: &Documents,
    kind: MarkupKind,
) -> Option<Hover> {
    let (name, places) = (project.name_of(&document.path), Places::of(project, documents));
    let (readers, position) = (project.readers(&name), document.text.position(position));
    let (mut range, mut lines) = (None, Vec::new());
    for check in readers.iter().take(MOST_ROOTS) {
        let found = check.name_for(&name).and_then(|it| hover(&check.job.request, it, position));
        let Some(found) = found.filter(|it| *range.get_or_insert(it.range) == it.range) else {
            continue;
        };
        for line in
            found.values.iter().map(|value| line(value, &places, kind == MarkupKind::Markdown))
        {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    if readers.len() > MOST_ROOTS {
        lines.push(format!("This shows {MOST_ROOTS} of the {} callers.", readers.len()));
    }
    let content = MarkupContent { kind, value: lines.join("\n\n") };
    let range = Some(document.text.range(range?));
    Some(Hover { contents: Contents::MarkupContent(content), range })
}

fn line(value: &Evaluated, places: &Places<'_>, is_markdown: bool) -> String {
    let code = |text: &str| if is_markdown { markdown_code(text) } else { text.to_owned() };
    let mut line = code(&value.text);
    let is_told = |name: &String| value.origin.as_ref().is_some_and(|it| it.file == *name);
    if !value.environments.iter().all(is_told) {
        let names: Vec<_> = value.environments.iter().map(|it| code(it)).collect();
        line += &format!(" with {}", names.join(", "));
    }
    if let Some(origin) = &value.origin
        && let Some(place) = places.location(&origin.file, origin.range)
    {
        let number = place.range.start.line + 1;
        let label = code(&format!("{}:{number}", origin.file));
        let link = is_markdown.then(|| format!("[{label}](<{}#L{number}>)", place.uri.0));
        line += &format!(" from {}", link.unwrap_or(label));
    }
    line
}
