use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "generalized-image-without-os-profile",
    summary: "A generalized image needs an OS profile.",
    explanation: "A generalized image has no accounts and no computer name, so the scale set must \
        provide them. Marketplace images and managed images are always generalized.",
    errors: &["Required parameter 'osProfile' is missing (null)"],
    sources: &["https://github.com/ansible-collections/azure/issues/378"],
    examples: &[
        Example::fails(Base::Arm, r#""vm.osProfile": null"#),
        Example::fails(Base::Orchestrated, "os_profile = null"),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (profile, refused) = match set.azurerm {
        Some(tf) if tf.is_orchestrated() => (tf.get("os_profile"), Truth::PROBABLY),
        // The other resources require their profile by their schema.
        Some(_) => return,
        None => (set.vm.get("osProfile"), Truth::YES),
    };
    out.when(!set.image_is_specialized() & !profile.is_set() & refused & !set.is_live(), || {
        let image = set.image.field;
        let message =
            format!("The image in {image} is generalized, so the scale set needs {profile}.");
        let finding = Finding::at(image, message)
            .help("Add it, with an administrator's name and a password or an SSH key.")
            .fix(adding(set, profile));
        set.os_state()
            .into_iter()
            .fold(finding, |it, state| it.related(state, "The image is generalized."))
    });
}

fn adding<'a>(set: &ScaleSet<'a>, profile: Field<'a>) -> Fix<'a> {
    let mut fix = Fix::review("Add an OS profile");
    let [prefix, user, password] = match set.azurerm {
        Some(_) => {
            let is_windows = set.runs(Os::Windows).holds();
            let key = if is_windows { "windows_configuration" } else { "linux_configuration" };
            let os = profile.get(key);
            if !is_windows {
                fix = fix.set_here(os.get("disable_password_authentication"), false);
            }
            ["computer_name_prefix", "admin_username", "admin_password"].map(|key| os.get(key))
        }
        None => {
            ["computerNamePrefix", "adminUsername", "adminPassword"].map(|key| profile.get(key))
        }
    };
    fix.set_here(prefix, "vm").set_here(user, "azureuser").ask_for_password(set, password)
}
