use crate::data::sizes::{Retirement, Size};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-name-misspelled",
    summary: "The VM size looks like a typo.",
    explanation: "Size names look like `Standard_D2s_v5`, and are case-insensitive. An unknown \
        name may be a new size, so it is reported only if it is close to a known one.",
    errors: &["The requested VM size … is not available in the current region"],
    sources: &[
        learn!("virtual-machines/vm-naming-conventions"),
        learn!("virtual-machines/error-messages"),
    ],
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_D2s_v2""#),
        Example::fails(Base::Arm, r#""sku.name": "D2s v5""#),
        Example::fails(
            Base::Legacy,
            r#"
            sku {
              name     = "Standart_D2sv5"
              capacity = 2
            }"#,
        ),
        Example::passes(Base::Linux, r#"sku = "Standard_D2s_v9""#),
        Example::passes(Base::Linux, r#"sku = "standard_d2s_v5""#),
        Example::passes(Base::Linux, r#"sku = "Standard_DC2es_v5""#),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

/// Azure still adds series to later versions than this, so a near miss there may be a real size.
const LAST_COMPLETE_VERSION: u32 = 5;
/// No size has a longer name.
const LONGEST_NAME: usize = 50;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for field in set.size_fields() {
        let Known::Is(name, doubt) = field.text() else { continue };
        let is_listed = Size::find(name).is_some() || Retirement::of(name).is_some();
        if is_listed || name.len() > LONGEST_NAME {
            continue;
        }
        let Some(meant) = meant(name).map(Size::name) else { continue };
        out.when(Truth::doubting(true, doubt), || {
            let message = format!(
                "{}, which is not a known VM size. Did you mean `{meant}`?",
                field.stated()
            );
            Finding::at(field, message)
                .help("`az vm list-skus` lists the sizes in a region.")
                .fix(
                    Fix::review(format!("Use `{meant}`"))
                        .note("Check that this is the size you meant.")
                        .set(field, meant.as_str()),
                )
                .yields_on(field, "malformed-argument")
        });
    }
}

fn meant(name: &str) -> Option<Size> {
    let name = name.trim().to_ascii_lowercase();
    let short = match name.split_once(['_', ' ', '-']) {
        Some((prefix, rest)) if strsim::osa_distance(prefix, "standard") <= 2 => rest,
        _ => name.strip_prefix("standard").unwrap_or(&name),
    };
    let short = squeezed(short);
    let version = short.rsplit_once('v').and_then(|(_, version)| version.parse::<u32>().ok());
    let slack = usize::from(short.len() > 3 && version.unwrap_or(1) <= LAST_COMPLETE_VERSION);
    let distance = |size: Size| {
        let listed = squeezed(size.short_name());
        let is_near = listed.len().abs_diff(short.len()) <= slack;
        let distance = is_near.then(|| strsim::osa_distance(&listed, &short))?;
        // Swapped letters are a likelier typo than wrong ones.
        let sum = |text: &str| text.bytes().map(u32::from).sum::<u32>();
        (distance <= slack).then(|| ((distance, sum(&listed) != sum(&short)), size))
    };
    Size::all().filter_map(distance).min_by_key(|(rank, _)| *rank).map(|(_, size)| size)
}

/// Only the letters and digits, in lower case.
fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

#[test]
fn the_likeliest_slip_is_suggested() {
    let meant = |name| meant(name).map(Size::short_name);
    assert_eq!(meant("Standard_D2s_v2"), Some("DS2_v2"));
    assert_eq!(meant("Standard_DS2_v3"), Some("D2s_v3"));
    assert_eq!(meant("Standard-D4ads-v6"), Some("D4ads_v6"));
    assert_eq!(meant("Standard_D4nads_v7"), None);
}
