//! The forms of text that name a custom image.

/// A star stands for any name.
const FORMS: [(Form, &str); 7] = [
    (Form::Resource, "subscriptions/*/resourceGroups/*/providers/Microsoft.Compute/images/*"),
    (
        Form::Resource,
        "subscriptions/*/resourceGroups/*/providers/Microsoft.Compute/galleries/*/images/*",
    ),
    (
        Form::Resource,
        "subscriptions/*/resourceGroups/*/providers/Microsoft.Compute/galleries/*/images/*/\
         versions/*",
    ),
    (Form::Community, "communityGalleries/*/images/*"),
    (Form::Community, "communityGalleries/*/images/*/versions/*"),
    (Form::Shared, "sharedGalleries/*/images/*"),
    (Form::Shared, "sharedGalleries/*/images/*/versions/*"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// The ID of a managed image, or of a gallery's definition or version.
    Resource,
    Community,
    Shared,
}

impl Form {
    pub(super) const ALL: [Self; 3] = [Self::Resource, Self::Community, Self::Shared];

    /// The form that a text has, in any letter case.
    pub(super) fn of(text: &str) -> Option<Self> {
        matching(text).map(|(form, _)| form)
    }

    /// The member of `imageReference` that takes it.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Resource => "id",
            Self::Community => "communityGalleryImageId",
            Self::Shared => "sharedGalleryImageId",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Resource => "a resource ID",
            Self::Community => "the path of a community gallery image",
            Self::Shared => "the path of a directly shared gallery image",
        }
    }
}

/// Each segment of a text that has one of the forms, with the spelling that the form gives it.
pub(super) fn segments(text: &str) -> Option<Vec<(&str, &str)>> {
    let pairs = text.trim_matches('/').split('/').zip(matching(text)?.1.split('/'));
    Some(pairs.map(|(own, fixed)| (own, if fixed == "*" { own } else { fixed })).collect())
}

/// Whether a text is three numbers with dots between them.
pub(super) fn is_version_number(text: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.split('.').count() == 3 && text.split('.').all(is_number)
}

/// The version that a looser text such as `v1.2` stands for.
pub(super) fn as_version_number(text: &str) -> Option<String> {
    let parts: Vec<_> = text.trim().trim_start_matches(['v', 'V']).split(['.', '-', '_']).collect();
    let padded = parts.join(".") + &".0".repeat(3usize.saturating_sub(parts.len()));
    is_version_number(&padded).then_some(padded)
}

fn matching(text: &str) -> Option<(Form, &'static str)> {
    let own = || text.trim_matches('/').split('/');
    let fits = |(own, fixed): (&str, &str)| {
        !own.is_empty() && (fixed == "*" || own.eq_ignore_ascii_case(fixed))
    };
    FORMS.into_iter().find(|(_, form)| {
        own().count() == form.split('/').count() && own().zip(form.split('/')).all(fits)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_has_all_its_segments() {
        assert_eq!(Form::of("/CommunityGalleries/g/Images/i/"), Some(Form::Community));
        assert_eq!(Form::of("/sharedGalleries/g/images/i/versions"), None);
        assert_eq!(Form::of("/sharedGalleries//images/i"), None);
    }

    #[test]
    fn loose_versions_are_completed() {
        assert_eq!(as_version_number("v1.2").as_deref(), Some("1.2.0"));
        assert_eq!(as_version_number("2026-01-15").as_deref(), Some("2026.01.15"));
        assert_eq!(as_version_number("1.2.3.4"), None);
        assert_eq!(as_version_number("newest"), None);
    }
}
