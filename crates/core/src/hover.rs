//! The value of the expression under the pointer.

use vmsslint_api::{Evaluated, Hover, Location, Position, Request, build};
use vmsslint_source::{Cause, Data, Part, Shape, Value, json};

use crate::input::Input;
use crate::locate::Locator;

const LONGEST: usize = 600;
const MOST_VALUES: usize = 8;
const MASK: &str = "(sensitive)";

/// The value of the expression at a place, in each environment that evaluates it.
pub fn hover(request: &Request, file: &str, position: Position) -> Option<Hover> {
    let input = Input::read(
        request,
        vmsslint_source::View::PLAIN,
        Some((file, position.line as usize, position.column as usize)),
    )
    .ok()?;
    let (span, _) = input.now.readings.iter().find_map(|reading| reading.probed.as_ref())?;
    let locator = Locator::new(&input);
    let secrets = crate::secrets(request);
    let is_secret = |value: &Value| {
        let places = value.origin.iter().flat_map(|origin| origin.trail());
        places.map(|origin| locator.locate(origin.span)).any(|(file, range, _)| {
            let overlaps = |secret: &&vmsslint_api::Secret| {
                range.start < secret.range.end && secret.range.start < range.end
            };
            secrets.iter().filter(overlaps).any(|secret| secret.file == file)
        })
    };
    let mut values = Vec::<Evaluated>::new();
    for reading in &input.now.readings {
        let Some((_, value)) = reading.probed.as_ref().filter(|it| it.0 == *span) else { continue };
        let mut text = String::new();
        write(&mut text, value, &is_secret);
        if text.len() > LONGEST {
            text = text[..text.floor_char_boundary(LONGEST)].to_owned() + "…";
        }
        let root = value.origin.as_ref().map(|it| it.root().span).filter(|it| !span.contains(*it));
        let origin = root.map(|it| locator.locate(it));
        let origin = origin.map(|(file, range, _)| build!(Location { file, range }));
        let environments = Vec::from_iter(reading.environment().map(str::to_owned));
        match values.iter().position(|it| it.text == text && it.origin == origin) {
            Some(at) => values[at].environments.extend(environments),
            None if values.len() == MOST_VALUES => {}
            None => values.push(build!(Evaluated { text, environments, origin })),
        }
    }
    Some(build!(Hover { range: locator.locate(*span).1, text: values[0].text.clone(), values }))
}

fn write(text: &mut String, value: &Value, is_secret: &dyn Fn(&Value) -> bool) {
    match &value.data {
        _ if text.len() > LONGEST => {}
        _ if value.marks.sensitive => text.push_str(MASK),
        Data::List(list) => {
            let items = list.items.iter().map(|item| (String::new(), item));
            write_all(text, ["[", "]"], items, is_secret);
        }
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, member)| (format!("{key}: "), member));
            write_all(text, ["{ ", " }"], members, is_secret);
        }
        _ if is_secret(value) => text.push_str(MASK),
        Data::Unknown(unknown) => text.push_str(&match (&unknown.shape, unknown.cause) {
            (Shape::Text(parts), _) => json::quoted(&parts.iter().map(spelled).collect::<String>()),
            (_, Cause::Runtime) => format!("(known after deployment: {})", unknown.needs),
            _ => format!("(unknown: needs {})", unknown.needs),
        }),
        _ => text.push_str(&json::compact(value).unwrap_or_default()),
    }
}

fn write_all<'v>(
    text: &mut String,
    [open, close]: [&str; 2],
    entries: impl Iterator<Item = (String, &'v Value)>,
    is_secret: &dyn Fn(&Value) -> bool,
) {
    text.push_str(open);
    for (index, (label, value)) in entries.take(LONGEST).enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        text.push_str(&label);
        write(text, value, is_secret);
    }
    text.push_str(close);
}

fn spelled(part: &Part) -> String {
    match part {
        Part::Known(known) => known.to_string(),
        Part::Hole(hole) => format!("‹{}›", hole.needs),
    }
}
