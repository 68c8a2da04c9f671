//! The value of the expression under the pointer.

use vmsslint_api::{Hover, Position, Request, build};
use vmsslint_source::{Cause, Data, Part, Shape, Value, json};

use crate::input::Input;
use crate::locate::Locator;

const LONGEST: usize = 600;
const MASK: &str = "(sensitive)";

/// The value of the expression at a place, in the first environment that evaluates it.
pub fn hover(request: &Request, file: &str, position: Position) -> Option<Hover> {
    let input = Input::read(
        request,
        vmsslint_source::View::PLAIN,
        Some((file, position.line as usize, position.column as usize)),
    )
    .ok()?;
    let (span, value) = input.now.readings.iter().find_map(|reading| reading.probed.as_ref())?;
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
    let mut text = String::new();
    write(&mut text, value, &is_secret);
    if text.len() > LONGEST {
        text = text[..text.floor_char_boundary(LONGEST)].to_owned() + "…";
    }
    Some(build!(Hover { range: locator.locate(*span).1, text }))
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
