//! Offers the rewrites of a request, each with a verdict on what it does.

mod candidate;
#[cfg(test)]
mod tests;
mod verdict;

use vmsslint_api::{Migration, Request, Target, build};

pub use self::candidate::Candidate;

/// Rewrites each Terraform scale set as another resource type.
///
/// Every rewrite is made on the files as they are, so apply one and ask again for the next.
pub fn migrate(request: &Request, to: Target) -> Migration {
    let rewrite = |it: Candidate| it.rewrite(std::slice::from_ref(request));
    build!(Migration { rewrites: Candidate::all(request, to).into_iter().map(rewrite).collect() })
}
