//! The value of the expression under the pointer.

use vmsslint_api::{Evaluated, Hover, Location, Position, Request, Secret, build};
use vmsslint_source::{Cause, Data, Part, Shape, Sources, Value, View, json};

use crate::input::Input;
use crate::locate::Locator;

const LONGEST: usize = 600;
const MOST_VALUES: usize = 8;
const MASK: &str = "(sensitive)";

/// The value of the expression at a place, in each environment that evaluates it.
pub fn hover(request: &Request, file: &str, position: Position) -> Option<Hover> {
    let probe = Some((file, position.line as usize, position.column as usize));
    let input = Input::read(request, View::PLAIN, probe).ok()?;
    let (span, _) = input.now.readings.iter().find_map(|reading| reading.probed.as_ref())?;
    let locator = Locator::new(&input);
    let secrets = crate::secrets(request);
    let is_secret = |value: &Value| {
        let places = value.origin.iter().flat_map(|origin| origin.trail());
        places.map(|origin| locator.locate(origin.span)).any(|(file, range, _)| {
            let overlaps =
                |secret: &&Secret| range.start < secret.range.end && secret.range.start < range.end;
            secrets.iter().filter(overlaps).any(|secret| secret.file == file)
        })
    };
    // What is computed from a secret has no origin, but it changes when the secret does.
    let other = (!secrets.is_empty())
        .then(|| Input::read(&with_other_secrets(request, &secrets), View::PLAIN, probe));
    let twins = other.as_ref().map_or(Some(&input), |it| it.as_ref().ok());
    let mut values = Vec::<Evaluated>::new();
    for (at, reading) in input.now.readings.iter().enumerate() {
        let Some((_, value)) = reading.probed.as_ref().filter(|it| it.0 == *span) else { continue };
        let mut text = String::new();
        let twin = twins.and_then(|it| it.now.readings.get(at)?.probed.as_ref());
        write(&mut text, value, twin.map(|it| &it.1), &is_secret);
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

/// The request with other letters and digits in its secrets, and every position as it was.
fn with_other_secrets(request: &Request, secrets: &[Secret]) -> Request {
    let mut other = request.clone();
    for file in other.files.iter_mut().filter(|it| secrets.iter().any(|s| s.file == it.name)) {
        let mut sources = Sources::default();
        let id = sources.add(&file.name, &file.text);
        let source = sources.file(id);
        let offset = |at: Position| source.offset(at.line as usize, at.column as usize);
        let places = secrets.iter().filter(|it| it.file == file.name);
        let (mut text, mut done) = (String::new(), 0);
        for (start, end) in places.filter_map(|it| offset(it.range.start).zip(offset(it.range.end)))
        {
            text += &source.text[done..start.max(done)];
            text.extend(shifted(&source.text[start.max(done)..end.max(done)]));
            done = end.max(done);
        }
        file.text = text + &source.text[done..];
    }
    other
}

/// Escapes stay, so that the file still parses.
fn shifted(secret: &str) -> impl Iterator<Item = char> {
    let mut escaped = 0;
    secret.chars().map(move |c| {
        let is_escaped = escaped > 0;
        escaped = match (escaped, c) {
            (0, '\\') => 1,
            (1, 'u') => 4,
            (1, 'U') => 8,
            (left, _) => u8::saturating_sub(left, 1),
        };
        match c {
            _ if is_escaped || !c.is_alphanumeric() => c,
            '9' => '1',
            '0'..='8' | 'a'..='y' | 'A'..='Y' => char::from(c as u8 + 1),
            _ => 'a',
        }
    })
}

/// `twin` is the value as it would be with other secrets.
fn write(
    text: &mut String,
    value: &Value,
    twin: Option<&Value>,
    is_secret: &dyn Fn(&Value) -> bool,
) {
    match (&value.data, twin.map(|it| &it.data)) {
        _ if text.len() > LONGEST => {}
        _ if value.marks.sensitive => text.push_str(MASK),
        (Data::List(list), Some(Data::List(twin))) => {
            let items = list.items.iter().enumerate();
            let items = items.map(|(at, item)| (String::new(), item, twin.items.get(at)));
            write_all(text, ["[", "]"], items, is_secret);
        }
        (Data::Object(object), Some(Data::Object(_))) => {
            let members = object.members.iter().map(|(key, member)| {
                let twin = twin.and_then(|it| it.get(key));
                (format!("{}: ", if twin.is_some() { &**key } else { MASK }), member, twin)
            });
            write_all(text, ["{ ", " }"], members, is_secret);
        }
        _ if is_secret(value) || twin.map(plain) != Some(plain(value)) => text.push_str(MASK),
        _ => text.push_str(&plain(value)),
    }
}

fn write_all<'v>(
    text: &mut String,
    [open, close]: [&str; 2],
    entries: impl Iterator<Item = (String, &'v Value, Option<&'v Value>)>,
    is_secret: &dyn Fn(&Value) -> bool,
) {
    text.push_str(open);
    for (index, (label, value, twin)) in entries.take(LONGEST).enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        text.push_str(&label);
        write(text, value, twin, is_secret);
    }
    text.push_str(close);
}

fn plain(value: &Value) -> String {
    let Data::Unknown(unknown) = &value.data else {
        return json::compact(value).unwrap_or_default();
    };
    match (&unknown.shape, unknown.cause) {
        (Shape::Text(parts), _) => json::quoted(&parts.iter().map(spelled).collect::<String>()),
        (_, Cause::Runtime) => format!("(known after deployment: {})", unknown.needs),
        _ => format!("(unknown: needs {})", unknown.needs),
    }
}

fn spelled(part: &Part) -> String {
    match part {
        Part::Known(known) => known.to_string(),
        Part::Hole(hole) => format!("‹{}›", hole.needs),
    }
}
