use super::id_form;
use super::samples::booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-id-letter-case",
    stage: Stage::Plan,
    summary: "An image ID has letter case that the provider refuses.",
    explanation: "Azure ignores case in IDs, and prints gallery paths as \
        `/CommunityGalleries/…/Images/…`. The provider accepts only `communityGalleries`, \
        `sharedGalleries`, `galleries`, `images` and `versions`.",
    sources: &[LINUX_CODE],
    examples: &[
        Example::fails(
            Base::Linux,
            booting!(r#""/CommunityGalleries/Fedora/Images/App/Versions/latest""#),
        ),
        Example::fails(
            Base::Linux,
            booting!(r#""/subscriptions/0/resourcegroups/a/providers/Microsoft.Compute/images/b""#),
        ),
        Example::passes(
            Base::Linux,
            booting!(
                "\"/subscriptions/0/resourcegroups/a/providers/Microsoft.Compute/\
                 galleries/g/images/b\""
            ),
        ),
        Example::passes(
            Base::Linux,
            booting!(r#""/communityGalleries/Fedora/images/App/versions/latest""#),
        ),
    ],
    ..Rule::error(Check::Provider(check))
};

fn check<'a>(_: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let field = tf.get("source_image_id");
    let Some(text) = field.value().and_then(|value| value.symbolic()) else { return };
    let Some(segments) = id_form::segments(&text) else { return };
    // The older parser, which gallery IDs still go through, forgives two things.
    let is_managed = segments.get(6).is_some_and(|(_, fixed)| *fixed == "images");
    let is_refused = |(own, fixed): (&str, &str)| match (own, fixed) {
        _ if own == fixed => Truth::NO,
        ("resourcegroups", _) | (_, "Microsoft.Compute") => {
            tf.release_in(v(3, 55, 0)..) & is_managed
        }
        _ => tf.release_in(v(3, 21, 0)..),
    };
    let Some(&(own, fixed)) = segments.iter().find(|pair| is_refused(**pair).holds()) else {
        return;
    };
    out.when(is_refused((own, fixed)) & field.certainty(), || {
        let recased: String = segments.iter().flat_map(|(_, fixed)| ["/", fixed]).collect();
        let is_literal = field.needs().is_none() && !field.is_sensitive();
        Finding::at(field, format!("{field} has `{own}` where the provider requires `{fixed}`."))
            .help(
                "Change the case of the ID's fixed segments. Leave the resource names as they are.",
            )
            .fix(is_literal.then(|| Fix::safe("Correct the letter case").set(field, recased)))
    });
}
