use vmsslint_api::Target;

use crate::image::samples::{arm_booting, booting, definition};
use crate::provider::OMITS_PROFILE;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "specialized-image-with-os-profile",
    summary: "A specialized image cannot be used with an OS profile.",
    explanation: "A specialized image keeps its accounts and its computer name, so Azure refuses \
        credentials, a name prefix and custom data. Dummy values and `ignore_changes` do not \
        help.\n\nIn ARM, remove `osProfile`. The orchestrated resource can omit it from azurerm \
        4.54.0. The Linux, Windows and legacy resources always send one. If you use one of them, \
        you have three options. Switch to the orchestrated resource, which is Flexible and has no \
        system-assigned identity, health probe or automatic OS upgrade. Switch to \
        `azapi_resource`, which stays Uniform but needs a second provider. Or publish a \
        generalized image under a new definition.",
    errors: &["Parameter 'osProfile' is not allowed"],
    sources: &[
        azurerm!("issues/9637"),
        azurerm!("issues/30544"),
        "https://github.com/MicrosoftDocs/azure-docs/issues/67050",
    ],
    examples: &[
        Example::fails(Base::Linux, FROM_GALLERY).beside(SPECIALIZED),
        Example::fails(Base::Linux, FROM_GALLERY).beside(SPECIALIZED).provider("~> 3.117"),
        Example::fails(Base::Orchestrated, FROM_GALLERY).beside(SPECIALIZED),
        Example::fails(Base::Orchestrated, WITHOUT_PROFILE).beside(SPECIALIZED).provider("4.42.0"),
        Example::fails(Base::Arm, arm_booting!(definition)).beside(
            r#"{ "type": "Microsoft.Compute/galleries/images", "apiVersion": "2023-07-03",
              "name": "images/app", "location": "westeurope", "properties": {
                "osType": "Linux", "osState": "Specialized", "hyperVGeneration": "V2",
                "identifier": { "publisher": "example", "offer": "app", "sku": "stable" } } }"#,
        ),
        Example::passes(Base::Orchestrated, WITHOUT_PROFILE).beside(SPECIALIZED),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const FROM_GALLERY: &str = booting!("azurerm_shared_image.app.id");
const WITHOUT_PROFILE: &str = booting!("azurerm_shared_image.app.id", "os_profile = null");
const SPECIALIZED: &str = definition!(r#"hyper_v_generation = "V2""#, "specialized = true");

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let specialized = set.image_is_specialized();
    match set.azurerm {
        Some(tf) if tf.is_orchestrated() => orchestrated(set, tf, specialized, out),
        Some(tf) => out.when(specialized, || {
            let message = format!(
                "The image in {} is specialized, and `{}` always sends an OS profile, which Azure \
                 refuses for such an image.",
                set.image.field, tf.kind
            );
            finding(set, set.image.field, message)
            .help(
                "This resource cannot run a specialized image, whatever credentials you set. Use \
                 the orchestrated resource without `os_profile` (azurerm 4.54.0 or later; a new, \
                 Flexible scale set with no system-assigned identity), or `azapi_resource` (stays \
                 Uniform, but adds a provider), or generalize the machine and publish it under a \
                 new image definition.",
            )
            .fixes(ways_out(set, tf))
        }),
        None => {
            let profile = set.vm.get("osProfile");
            out.when(specialized & profile.is_set(), || {
                written(set, profile).fix(removal(profile))
            });
        }
    }
}

/// Flexible comes first only where it costs neither a setting nor a newer provider.
fn ways_out<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>) -> Vec<Fix<'a>> {
    let mut rewrites = [
        set.stack.context.rewriter.retyping(set, Target::Azapi),
        set.stack.context.rewriter.retyping(set, Target::Flexible),
    ];
    if tf.release >= OMITS_PROFILE && rewrites[1].as_ref().is_some_and(|it| !it.loses_settings) {
        rewrites.reverse();
    }
    let mut fixes: Vec<_> = rewrites.into_iter().flatten().map(|it| it.fix).collect();
    let state = set.os_state().filter(|state| state.is_written() && !fixes.is_empty());
    fixes.extend(state.map(|state| {
        Fix::review("Mark the image definition as generalized")
            .note(
                "This does not generalize the image. It replaces the definition, and you must \
                 capture each version again from a generalized machine.",
            )
            .set_here(state, "Generalized")
    }));
    fixes
}

fn orchestrated<'a>(
    set: &ScaleSet<'a>,
    tf: Azurerm<'a>,
    specialized: Truth<'a>,
    out: &mut Findings<'a>,
) {
    let profile = tf.get("os_profile");
    out.when(specialized & profile.is_set(), || {
        let fix = match tf.release < OMITS_PROFILE {
            true => Fix::raising_provider(set.resource, tf, OMITS_PROFILE)
                .map(|raise| removal(profile).and(raise)),
            false => Some(removal(profile)),
        };
        written(set, profile).fix(fix)
    });
    // Earlier releases send no profile, but claim that the disk holds Windows.
    let too_old = tf.release_in(v(3, 21, 0)..OMITS_PROFILE)
        | (tf.release_in(..OMITS_PROFILE) & set.runs(Os::Linux));
    out.when(specialized & !profile.is_set() & too_old, || {
        let message = format!(
            "The image in {} is specialized, but before azurerm {OMITS_PROFILE} this resource \
             sends operating system settings even without `os_profile`.",
            set.image.field
        );
        finding(set, set.image.field, message).mended_in(OMITS_PROFILE, set, tf)
    });
}

fn written<'a>(set: &ScaleSet<'a>, profile: Field<'a>) -> Finding<'a> {
    finding(set, profile, format!("{profile} is not allowed, because the image is specialized."))
        .related(set.image.field, "The image is set here.")
        .help(format!("Remove {profile}: the image already has its accounts and computer name."))
}

fn finding<'a>(set: &ScaleSet<'a>, at: Field<'a>, message: String) -> Finding<'a> {
    let finding = Finding::at(at, message);
    match set.os_state() {
        Some(state) => finding.related(state, "The image is specialized."),
        None => finding,
    }
}

fn removal(profile: Field<'_>) -> Fix<'_> {
    Fix::review("Remove the OS profile")
        .note(
            "This also removes the credentials, the name prefix and custom data. Every instance \
             keeps the image's accounts and computer name.",
        )
        .remove(profile)
}
