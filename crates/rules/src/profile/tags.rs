//! The tags of a scale set.

use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule {
    name: "tag-invalid",
    summary: "A tag of the scale set is outside Azure's limits.",
    explanation: "A resource has up to 50 tags. Their names cannot contain `<`, `>`, `%`, `&`, \
        `\\`, `?` or `/`, and their values have up to 256 characters.",
    sources: &[learn!("azure-resource-manager/management/tag-resources")],
    ..Rule::of(&[
        TAGS.forbids(fact("tags", &HAS_RESERVED_CHARACTER))
            .says("A name in {it} contains `<`, `>`, `%`, `&`, `\\`, `?` or `/`.")
            .help("Use another character, such as `-` or `_`.")
            .examples(&[
                Example::fails(Base::Linux, r#"tags = { "example.com/team" = "web" }"#),
                Example::fails(Base::Arm, r#""tags": { "cost/centre": "web" }"#),
            ]),
        // The provider checks these two itself.
        TAGS.when(&[NOT_AZURERM])
            .forbids(fact("tags", &TOO_LARGE))
            .says(
                "{it} has more than 50 tags, a name of more than 512 characters, or a value of \
                 more than 256.",
            )
            .help("Remove or shorten some.")
            .examples(&[Example::fails(
                Base::Arm,
                r#""tags": { "note": "[padLeft('', 257, 'a')]" }"#,
            )]),
        TAGS.forbids(fact("tags", &REPEATS_NAME))
            .says("Two names in {it} differ only in letter case, which Azure ignores.")
            .help("Keep one of them.")
            .examples(&[
                Example::fails(Base::Linux, r#"tags = { Team = "web", team = "data" }"#),
                Example::fails(Base::Arm, r#""tags": { "Team": "web", "team": "data" }"#),
            ]),
    ])
}];

const TAGS: Row = always().fixes(&[]);

const HAS_RESERVED_CHARACTER: Fact = Fact::of(|it| {
    let tags = it.resource.get("tags");
    // Azure's own hidden tags hold resource IDs, and a template's key may be an expression.
    let is_own =
        |key: &&str| !key.starts_with("hidden-") && !key.starts_with('[') && !tags.stands_in(key);
    let mut keys = tags.members().map(|(key, _)| key).filter(is_own);
    Truth::doubting(
        keys.any(|key| key.contains(['<', '>', '%', '&', '\\', '?', '/'])),
        tags.doubt(),
    )
});

const TOO_LARGE: Fact = Fact::of(|it| {
    let tags = it.resource.get("tags");
    let is_long = |(name, tag): (&str, Field<'_>)| {
        name.chars().count() > 512 || tag.text().is(|it| it.chars().count() > 256).holds()
    };
    Truth::doubting(tags.members().count() > 50 || tags.members().any(is_long), tags.doubt())
});

const REPEATS_NAME: Fact = Fact::of(|it| {
    let tags = it.resource.get("tags");
    let mut seen = rustc_hash::FxHashSet::default();
    let mut set = tags.members().filter(|(_, tag)| tag.is_set().holds());
    Truth::doubting(set.any(|(name, _)| !seen.insert(name.to_lowercase())), tags.doubt())
});
