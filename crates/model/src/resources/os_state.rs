//! Whether a scale set's image is specialized: seen in the input, answered, or hinted at.

use vmsslint_source::Span;

use super::{ImageSource, ScaleSet};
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
        if self.image.is_from_gallery().is_no() {
            return self
                .image
                .source
                .value()
                .map_or(Truth::UNDECIDED, |_| self.image.is_from_gallery());
        }
        if let Some(state) = self.os_state().filter(|state| state.text().value().is_some()) {
            return state.is("Specialized");
        }
        let answer = self.stack.answer(&self.os_state_key()).or(self.stack.answer(Self::OS_STATE));
        let answered = |word: &str| answer.is_some_and(|answer| answer.eq_ignore_ascii_case(word));
        match (answered("specialized"), answered("generalized")) {
            (false, false) => Truth::UNDECIDED,
            (specialized, _) => specialized.into(),
        }
    }

    /// All but one of the provider's resources send an OS profile, whatever is written.
    pub fn sends_os_profile(&self) -> bool {
        self.vm.get("osProfile").is_set().holds()
            || self.azurerm.is_some_and(|tf| !tf.is_orchestrated())
    }

    /// The key of the question about this image's state: the same for all that use the image.
    pub fn os_state_key(&self) -> String {
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "._-".contains(*c);
        let name = self.image_name().replace("('", ".");
        format!("{}:{}", Self::OS_STATE, name.chars().filter(is_plain).collect::<String>())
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
