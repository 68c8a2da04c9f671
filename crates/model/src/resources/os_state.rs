//! Whether a scale set's image is specialized: seen in the input, answered, or hinted at.

use vmsslint_api::Options;
use vmsslint_source::Span;

use super::{ImageSource, ResourceId, ScaleSet};
use crate::field::Field;
use crate::logic::Truth;

impl<'a> ScaleSet<'a> {
    /// The key of the question about the state of every image at once.
    pub const OS_STATE: &'static str = "os-state";
    pub const OS_STATES: &'static [&'static str] = &["generalized", "specialized"];

    /// The `osState` of the gallery image's definition, if that is in the input.
    pub fn os_state(&self) -> Option<Field<'a>> {
        self.image.definition.map(|definition| definition.get("properties.osState"))
    }

    pub fn image_is_specialized(&self) -> Truth<'a> {
        let answered = || self.answered_specialized(self.stack.context.options).map(Truth::from);
        self.shown_specialized().or_else(answered).unwrap_or(Truth::UNDECIDED)
    }

    /// `None` where the input leaves it to an answer.
    pub fn shown_specialized(&self) -> Option<Truth<'a>> {
        let from_gallery = self.image.is_from_gallery();
        if from_gallery.is_no() {
            return Some(self.image.source.value().map_or(Truth::UNDECIDED, |_| from_gallery));
        }
        let state = self.os_state().filter(|state| state.text().value().is_some());
        state.map(|state| state.is("Specialized"))
    }

    /// The answer for this image, or else for all of its name, or else for all. For each, one in
    /// the options comes before one in the text.
    pub fn answered_specialized(&self, options: &Options) -> Option<bool> {
        let keys = [self.os_state_key(), key(&[self.image_name()]), Self::OS_STATE.to_owned()];
        let answer = keys.iter().find_map(|key| {
            options.assume.get(key).map(String::as_str).or(self.stack.directives.answer(key))
        })?;
        let state = Self::OS_STATES.iter().find(|state| answer.eq_ignore_ascii_case(state))?;
        Some(*state == "specialized")
    }

    /// All but one of the provider's resources send an OS profile, whatever is written.
    pub fn sends_os_profile(&self) -> bool {
        self.vm.get("osProfile").is_set().holds()
            || self.azurerm.is_some_and(|tf| !tf.is_orchestrated())
    }

    /// The key of the question about this image's state: the same for all that use the image.
    pub fn os_state_key(&self) -> String {
        let name = self.image_name();
        match self.gallery_name().filter(|gallery| *gallery != name) {
            Some(gallery) => key(&[gallery, name]),
            None => key(&[name]),
        }
    }

    /// The gallery's name where the input shows it, and else what stands for the image.
    fn gallery_name(&self) -> Option<&'a str> {
        let field = Some(self.image.field).filter(|field| !field.is_sensitive())?;
        let written = || {
            let segments: Vec<_> = field.text().value()?.split('/').collect();
            let pair = segments.windows(2).find(|pair| pair[1].eq_ignore_ascii_case("images"))?;
            Some(pair[0]).filter(|_| self.image.id.is_none())
        };
        let gallery = self.image.id.and_then(ResourceId::parent).and_then(ResourceId::name);
        gallery.or_else(written).or(field.needs().map(|needs| needs.trim_end_matches(".id")))
    }

    /// The definition's name where the input shows it, and else what stands for the image.
    pub fn image_name(&self) -> &'a str {
        let field = self.image.field;
        let shared = || {
            let mut segments = field.text().value()?.split('/');
            segments.find(|segment| segment.eq_ignore_ascii_case("images"))?;
            segments.next()
        };
        let is_shared = matches!(
            self.image.source.value(),
            Some(ImageSource::SharedGallery | ImageSource::CommunityGallery)
        );
        let name = if is_shared { shared() } else { self.image.id.and_then(|id| id.name()) };
        let reference = field.needs().map(|needs| needs.trim_end_matches(".id"));
        name.filter(|_| !field.is_sensitive()).or(reference).unwrap_or("image")
    }

    /// A comment or a name that calls the image specialized.
    pub fn specialized_hint(&self) -> Option<Span> {
        let sources = self.stack.context.sources;
        let comments = &self.stack.reading.comments;
        let involved = [Some(self.resource), self.image.definition, self.image.version];
        let mut blocks = involved.into_iter().flatten().filter_map(|it| it.declaration().origin());
        let in_comment = blocks.find_map(|block| {
            let first_inside = comments.partition_point(|comment| *comment < block.span);
            let inside = comments[first_inside..]
                .iter()
                .take_while(|comment| block.span.contains(**comment));
            let mut next = block.span;
            let above = comments[..first_inside].iter().rev().take_while(|comment| {
                let gap = Span { start: comment.end, end: next.start, ..next };
                next = **comment;
                comment.file == gap.file && sources.text(gap).trim().is_empty()
            });
            inside.chain(above).copied().find(|comment| says_specialized(sources.text(*comment)))
        });
        let in_name = || {
            let origin = self.image.field.origin()?;
            let spelled = origin.trail().map(|step| sources.text(step.span));
            let mut names = spelled.chain([self.image_name(), self.address]);
            names.any(says_specialized).then(|| origin.whole())
        };
        in_comment.or_else(in_name)
    }
}

fn key(names: &[&str]) -> String {
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || "._-".contains(*c);
    let plain = |name: &&str| name.replace("('", ".").chars().filter(is_plain).collect::<String>();
    format!("{}:{}", ScaleSet::OS_STATE, names.iter().map(plain).collect::<Vec<_>>().join("/"))
}

/// Whether a text says "specialized" with no denial in the words before it.
fn says_specialized(text: &str) -> bool {
    const DENIALS: [&str; 9] =
        ["not", "non", "no", "never", "t", "cannot", "than", "instead", "if"];
    let text = text.to_ascii_lowercase();
    !text.contains("vmsslint-")
        && text.split([',', ';', '\n']).any(|clause| {
            let words: Vec<_> = clause
                .split(|c: char| !c.is_ascii_alphabetic())
                .filter(|word| !word.is_empty())
                .collect();
            let is_it = |word: &&str| {
                ["specialized", "specialised"].iter().any(|it| word.contains(it))
                    && !["un", "non", "not"].iter().any(|denial| word.starts_with(denial))
            };
            words.iter().position(is_it).is_some_and(|at| {
                !words[at.saturating_sub(4)..at].iter().any(|word| DENIALS.contains(word))
                    && words.get(at + 1) != Some(&"false")
            })
        })
}

#[cfg(test)]
mod tests {
    use super::says_specialized;

    #[test]
    fn a_denial_is_no_hint() {
        for hint in
            ["# the image is Specialized, so not this", "img_specialised", "specializedImageId"]
        {
            assert!(says_specialized(hint), "{hint}");
        }
        for text in [
            "not specialized",
            "isn't a specialized one",
            "non-specialized",
            "unspecialized",
            "specialized = false",
        ] {
            assert!(!says_specialized(text), "{text}");
        }
    }
}
