//! From a request to its model.

use crate::arena::Arena;
use crate::explain::settling;
use crate::field::quoted;
use crate::input::{Input, Refusal};
use crate::model::{Context, Reading, Stack};
use crate::preview::laid_over;
use crate::provider::Releases;
use crate::rewrite::Rewrites;
use vmsslint_api::Request;
use vmsslint_source::View;

/// Reads a request, and lends its model: the stacks as they are, and as they were before.
pub(crate) fn with_stacks<T>(
    request: &Request,
    work: impl for<'a> FnOnce(&'a Input, &'a [Stack<'a>], Option<&'a [Stack<'a>]>) -> T,
) -> Result<T, Refusal> {
    with_view(request, View::PLAIN, work)
}

pub(crate) fn with_view<T>(
    request: &Request,
    view: View,
    work: impl for<'a> FnOnce(&'a Input, &'a [Stack<'a>], Option<&'a [Stack<'a>]>) -> T,
) -> Result<T, Refusal> {
    let choice = request.options.provider_version.as_deref().filter(|text| !text.trim().is_empty());
    let not_a_version = |text| {
        format!("{} is no azurerm release, such as `4.74.0`, and no constraint.", quoted(text))
    };
    let releases =
        choice.map(|text| Releases::parse(text).ok_or_else(|| not_a_version(text))).transpose()?;
    let input = Input::read(request, view, None)?;
    let arena = Arena::default();
    let (sources, options) = (&input.sources, &request.options);
    let decode = &|text: &_| crate::formats::decode_json(sources, text);
    let context = Context {
        arena: &arena,
        sources,
        options,
        releases,
        decode,
        frontends: crate::FRONTENDS,
        rewriter: &Rewrites,
    };
    let settled = input.message.as_deref().map(|message| {
        let mut options = request.options.clone();
        let unsettled = stacks(context, &input.now.readings);
        for (key, answer) in settling(message, &request.options, &unsettled).answers {
            options.assume.insert(key, answer);
        }
        options
    });
    let context = Context { options: settled.as_ref().unwrap_or(&request.options), ..context };
    let now = stacks(context, &input.now.readings);
    let prior = Some(&input.now.prior).filter(|prior| !prior.is_empty());
    let before = input.before.as_ref().map(|side| &side.readings).or(prior);
    let before = before.map(|readings| stacks(context, readings));
    let now = if let Some(before) = &before { laid_over(before, now) } else { now };
    Ok(work(&input, &now, before.as_deref()))
}

pub(crate) fn stacks<'a>(context: Context<'a>, readings: &'a [Reading]) -> Vec<Stack<'a>> {
    readings.iter().map(|reading| Stack::new(context, reading).among(readings)).collect()
}
