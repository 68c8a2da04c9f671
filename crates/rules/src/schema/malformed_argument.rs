use vmsslint_source::Value;

use super::walk::{Argument, arguments, text_of};
use crate::duration;
use crate::provider::Fact;
use crate::rule::prelude::*;
use crate::words::{is_guid, is_made_of};

pub(super) const RULE: Rule = Rule {
    name: "malformed-argument",
    stage: Stage::Plan,
    summary: "An argument is empty, or is not in the format that the azurerm provider requires.",
    explanation: "To omit an optional argument, set it to null: the provider refuses `\"\"` for \
        most arguments. It also checks the format of resource group names, tags, Key Vault URLs, \
        Spot prices, durations, times, and the orchestrated resource's sizes and domain name \
        labels.",
    errors: &[
        "expected … to not be an empty string",
        "may only contain alphanumeric characters, dash, underscores, parentheses and periods",
        "a maximum of 50 tags can be applied to each",
        "must use a supported instance mix VM size family",
        "expected a versioned ID",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, r#"edge_zone = """#),
        Example::fails(Base::Linux, r#"resource_group_name = "web servers""#),
        Example::fails(
            Base::Linux,
            r#"
            secret {
              key_vault_id = data.azurerm_key_vault.this.id

              certificate {
                url = "https://example.vault.azure.net/secrets/web"
              }
            }"#,
        ),
        Example::passes(Base::Linux, r#"resource_group_name = "web_(eu).1""#),
    ],
    ..Rule::error(Check::Resource(check))
};

/// A check that the provider makes in code.
struct Format {
    /// As in the data file.
    name: &'static str,
    accepts: fn(&str) -> bool,
    /// What a value has to be.
    demand: &'static str,
}

const FORMATS: [Format; 13] = [
    Format {
        name: "duration",
        accepts: |text| {
            text == "P0" || duration::seconds(text.trim_start_matches(['+', '-'])).is_some()
        },
        demand: "an ISO 8601 duration, such as `PT5M`",
    },
    Format {
        name: "time",
        accepts: |text| {
            let shape: String =
                text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
            let zone = shape
                .strip_prefix("0000-00-00T00:00:00")
                .map(|it| it.trim_start_matches(['.', ',', '0']));
            matches!(zone, Some("Z" | "+00:00" | "-00:00"))
        },
        demand: "an RFC 3339 time, such as `2030-01-31T08:00:00Z`",
    },
    Format { name: "uuid", accepts: is_guid, demand: "a GUID" },
    Format {
        name: "vault-name",
        accepts: |text| is_made_of(text, "-", 3..=24),
        demand: "3 to 24 letters, digits and `-`",
    },
    Format {
        name: "resource-group",
        accepts: |text| is_made_of(text, "-_.()", 1..=90) && !text.ends_with('.'),
        demand: "1 to 90 ASCII letters, digits and `-_.()`, with no `.` at the end",
    },
    Format {
        name: "rule-name",
        accepts: |text| {
            is_made_of(text, "-_.", 1..=80)
                && !text.starts_with(['-', '_', '.'])
                && !text.ends_with(['-', '.'])
        },
        demand: "1 to 80 letters, digits and `-_.` that start with a letter or digit, and do not \
                 end in `-` or `.`",
    },
    Format {
        name: "domain-label",
        accepts: |text| {
            is_made_of(text, "-", 3..=26)
                && text.starts_with(|c: char| c.is_ascii_lowercase())
                && !text.contains(|c: char| c.is_ascii_uppercase())
                && !text.ends_with('-')
        },
        demand: "3 to 26 lower case letters, digits and `-` that start with a letter and do not \
                 end in `-`",
    },
    Format {
        name: "size-or-mix",
        accepts: |text| {
            text == "Mix" || (text.contains('_') && !text.contains("__") && !text.contains(' '))
        },
        demand: "a size such as `Standard_D2s_v5`, or `Mix`",
    },
    Format {
        name: "mix-size",
        accepts: |text| {
            text.strip_prefix("Standard_").is_some_and(|size| {
                size.starts_with(['A', 'B', 'D', 'E', 'F'])
                    && !size.starts_with("DC")
                    && !size.starts_with("EC")
            })
        },
        demand: "a `Standard_` size of the A, B, D, E or F family, other than DC and EC",
    },
    Format {
        name: "spot-price",
        // What is no number has the wrong type, which is another finding.
        accepts: |text| {
            text.parse().ok().is_none_or(|price: f64| price == -1.0 || price >= 0.00001)
        },
        demand: "-1, or at least 0.00001",
    },
    Format { name: "no-slash", accepts: |text| !text.contains('/'), demand: "free of `/`" },
    Format {
        name: "vault-url",
        accepts: |text| vault_collection(text).is_some(),
        demand: "a Key Vault URL with a version: `https://VAULT/secrets/NAME/VERSION`",
    },
    Format {
        name: "vault-secret-url",
        accepts: |text| vault_collection(text) == Some("secrets"),
        demand: "a Key Vault secret's URL with a version: `https://VAULT/secrets/NAME/VERSION`",
    },
];

/// The first of the three parts of a Key Vault URL's path.
fn vault_collection(url: &str) -> Option<&str> {
    let address = url.split(['?', '#']).next()?;
    let path = address
        .split_once("://")
        .map_or(Some(address), |(_, rest)| Some(rest.split_once('/')?.1))?;
    let parts: Vec<_> = path.trim_matches('/').split('/').collect();
    if let [collection, _name, _version] = parts[..] { Some(collection) } else { None }
}

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Argument { body, definition, .. } = argument;
        if body.states(definition, Fact::Format("tags")) {
            check_tags(argument, out);
        }
        if !definition
            .facts_in(body.release)
            .any(|fact| matches!(fact, Fact::NotEmpty | Fact::Format(_)))
        {
            continue;
        }
        for field in argument.scalars() {
            let Some(text) = text_of(field).value() else { continue };
            let Some(demand) = definition.facts_in(body.release).find_map(|fact| unmet(fact, text))
            else {
                continue;
            };
            let releases = definition.when_any(&|fact| unmet(fact, text).is_some());
            let fails = body.refused_on(releases) & field.certainty();
            out.when(fails, || {
                finding(argument, field, demand).yields_on(field, "invalid-duration")
            });
        }
    }
}

/// What a fact demands, if a text does not meet it.
pub fn unmet(fact: Fact, text: &str) -> Option<&'static str> {
    match fact {
        Fact::NotEmpty => text.is_empty().then_some("a value that is not empty"),
        Fact::Format(name) => {
            let format = FORMATS.iter().find(|format| format.name == name)?;
            (!(format.accepts)(text)).then_some(format.demand)
        }
        _ => None,
    }
}

fn finding<'a>(argument: Argument<'a>, field: Field<'a>, demand: &str) -> Finding<'a> {
    let name = argument.field;
    if field.text().value().is_some() {
        let message = format!("{name} is {}, which the provider refuses.", field.shown());
        let is_duration = argument.body.states(argument.definition, Fact::Format("duration"));
        let meant = field.text().value().filter(|_| is_duration).and_then(duration::meant);
        let fix = meant
            .map(duration::spelled)
            .map(|it| Fix::review(format!("Use `{it}`")).set(field, it));
        return Finding::at(field, message).help(format!("It must be {demand}.")).fix(fix);
    }
    let found =
        Finding::at(field, format!("{name} has an empty string, which the provider refuses."));
    if field != name || argument.body.states(argument.definition, Fact::Required) {
        return found.help(format!("It must be {demand}."));
    }
    found.help("To omit it, set it to null.").fix(Fix::review("Make it null").set(field, New::Null))
}

fn check_tags<'a>(argument: Argument<'a>, out: &mut Findings<'a>) {
    let (tags, body) = (argument.field, argument.body);
    let mut refuse = |field: Field<'a>, message: String| {
        let applies = body.refused_on(argument.definition.when(Fact::Format("tags")));
        out.when(applies & field.certainty(), || {
            Finding::at(field, message)
                .help("Use at most 50 tags, with names of up to 512 bytes and values of up to 256.")
        });
    };
    let count = tags.members().filter(|(_, value)| value.is_set().holds()).count();
    if count > 50 {
        refuse(tags, format!("{tags} has {count} tags, but the provider allows 50."));
    }
    for (name, value) in tags.members() {
        let length = value.value().and_then(Value::as_str).map_or(0, str::len);
        if name.len() > 512 || length > 256 {
            refuse(value, format!("The tag {} is longer than the provider allows.", quoted(name)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_draws_its_line_where_the_provider_does() {
        let url = "https://a.vault.azure.net/certificates/b/1";
        for (name, good, bad) in [
            ("resource-group", "a.b", "ab."),
            ("rule-name", "a_", "_a"),
            ("domain-label", "a-1", "aB1"),
            ("domain-label", "abc", "ab"),
            ("size-or-mix", "Mix", "D2s"),
            ("mix-size", "Standard_D2s_v5", "Standard_DC2s_v3"),
            ("spot-price", "-1", "0"),
            ("duration", "PT5M", "5m"),
            ("time", "2030-01-31T08:00:00.5+01:00", "2030-01-31 08:00"),
            ("uuid", "0123abcd-0000-0000-0000-000000000000", "tenant"),
            ("vault-name", "a-1", "a_1"),
            ("no-slash", "a.b", "a/b"),
            ("vault-url", url, "https://a.vault.azure.net/secrets/b/"),
            ("vault-secret-url", "https://a.vault.azure.net/secrets/b/1", url),
        ] {
            assert_eq!(unmet(Fact::Format(name), good), None, "{good}");
            assert!(unmet(Fact::Format(name), bad).is_some(), "{bad}");
        }
    }
}
