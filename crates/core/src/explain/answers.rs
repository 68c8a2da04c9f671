//! The questions that an error message answers.

use vmsslint_api::Options;

use super::naming::Names;
use super::{pattern, readable};
use crate::field::quoted;
use crate::model::{ScaleSet, Stack};

/// What Azure says of an image in each state, and whether it was sent an OS profile then.
const STATES: [(&str, &str, bool); 2] = [
    ("Parameter 'osProfile' is not allowed", "specialized", true),
    ("Required parameter 'osProfile' is missing", "generalized", false),
];

/// What a message says of the images of some scale sets.
#[derive(Default)]
pub(crate) struct Settled {
    /// The keys of the questions that it settles, with their answers.
    pub(crate) answers: Vec<(String, String)>,
    /// A sentence for each answer of the user's that it contradicts.
    pub(crate) contradictions: Vec<String>,
}

/// `given` are the options as the user gave them.
pub(crate) fn settling<'a>(message: &str, given: &Options, stacks: &'a [Stack<'a>]) -> Settled {
    let (letters, mut settled) = (readable(message), Settled::default());
    for &(_, state, has_profile) in STATES.iter().filter(|it| pattern::holds(&letters, it.0)) {
        let may_be_meant = |set: &ScaleSet<'a>| {
            let is_ruled_out = (set.shown_specialized())
                .is_some_and(|shown| if has_profile { shown.is_no() } else { shown.holds() });
            !set.is_off() && !is_ruled_out && set.sends_os_profile() == has_profile
        };
        let mut sets: Vec<_> =
            stacks.iter().flat_map(Stack::scale_sets).filter(may_be_meant).collect();
        let names = Names::of(message);
        let most = sets.iter().map(|set| names.count(set.resource)).max();
        sets.retain(|set| Some(names.count(set.resource)) == most);
        // An answer is believed for as long as another image can be the one.
        let is_denied = |set: &ScaleSet<'a>| {
            set.shown_specialized().is_none()
                && set.answered_specialized(given) == Some(!has_profile)
        };
        let is_contradiction = sets.iter().all(is_denied);
        sets.retain(|set| is_contradiction || !is_denied(set));

        let Some(first) = sets.first() else { continue };
        let key = first.os_state_key();
        // A message is about one image. To take it for all would bring false errors on the others.
        let is_one = sets.iter().all(|set| set.os_state_key() == key);
        if is_contradiction {
            let image = if is_one { quoted(first.image_name()) } else { "one image".into() };
            settled.contradictions.push(format!(
                "Azure contradicts your answer: its error message shows that {image} is {state}."
            ));
        }
        settled.answers.extend(is_one.then(|| (key, state.to_owned())));
    }
    settled
}
