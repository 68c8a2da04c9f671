//! Random changes to valid and to damaged text.

use fastrand::Rng;
use hcl::edit::Span as _;
use hcl::edit::structure::{Body, Structure};
use vmsslint_source::{Change, FileId, Mode, New, Origin, Sources, Span, apply};

use super::edits;
use crate::kinds;
use crate::syntax::parse;
use crate::syntax::tests::{VALID, damaged};

fn collect(body: &Body, file: FileId, offset: usize, origins: &mut Vec<Origin>) {
    for structure in body {
        let (key, span, syntax) = match structure {
            Structure::Attribute(it) => (it.key.span(), it.value.span(), kinds::EXPRESSION),
            Structure::Block(it) => {
                collect(&it.body, file, offset, origins);
                (it.ident.span(), it.span(), kinds::BLOCK)
            }
        };
        let [key, span] = [key.unwrap(), span.unwrap()]
            .map(|range| Span::new(file, range.start + offset..range.end + offset));
        origins.push(Origin::new(span, syntax).with_key(key));
    }
}

fn change(random: &mut Rng, origins: &[Origin], key: String) -> Option<Change> {
    let at = random.choice(origins)?.clone();
    let values = [
        New::from("${"),
        New::object([("k", 1.into())]),
        New::Copy(random.choice(origins)?.clone()),
    ];
    let value = random.choice(values)?;
    Some(match (random.u8(..6), at.syntax) {
        (0, _) => Change::Remove { at },
        (1, kinds::EXPRESSION) => Change::Rename { at, to: key },
        (2, kinds::EXPRESSION) => Change::Replace { at, with: value },
        (3, _) => Change::Wrap { at, function: "f" },
        (4, _) => {
            Change::Declare { near: at, name: key.clone(), description: key, sensitive: true }
        }
        _ => Change::Insert { into: at, key, value },
    })
}

/// The text after some changes, if they can be made.
fn changed(random: &mut Rng, text: &str) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("main.tf", text);
    let mut origins = Vec::new();
    for chunk in parse(&sources, file, Mode::Paste).chunks {
        collect(&chunk.body, file, chunk.offset, &mut origins);
        origins.extend(chunk.headless.map(|span| Origin::new(span, kinds::BLOCK)));
    }
    let changes =
        (0..random.usize(1..4)).map(|index| change(random, &origins, format!("n{index}")));
    let edits = edits(&sources, &changes.collect::<Option<Vec<_>>>()?)?;
    Some(apply(text, &edits).expect("edits neither overlap nor split a character"))
}

#[test]
fn valid_text_stays_valid_and_keeps_its_line_ends() {
    let (mut random, text) = (Rng::with_seed(1), VALID.replace('\n', "\r\n"));
    let results: Vec<_> = (0..600).filter_map(|_| changed(&mut random, &text)).collect();
    assert!(results.len() > 200);
    for result in results {
        let mut sources = Sources::default();
        let file = sources.add("main.tf", &result);
        assert!(parse(&sources, file, Mode::Project).problems.is_empty(), "{result}");
        assert!(!result.replace("\r\n", "").contains(['\r', '\n']), "{result}");
    }
}

#[test]
fn damaged_text_gets_edits_that_apply() {
    let mut random = Rng::with_seed(2);
    let texts: Vec<_> = (0..1000).map(|_| damaged(&mut random)).collect();
    assert!(texts.iter().filter_map(|text| changed(&mut random, text)).count() > 200);
}
