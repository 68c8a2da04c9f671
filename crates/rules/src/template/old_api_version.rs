use super::api_version;
use crate::data::arm_schema::api_versions;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "old-api-version",
    stage: Stage::Runtime,
    summary: "The scale set's API version is several years old.",
    explanation: "Newer features and defaults need a newer version. This rule reports a version \
        that is more than two years older than the newest one that vmsslint knows. Defaults can \
        differ between versions, so preview the change with `what-if`.",
    sources: &[TEMPLATE_TESTS],
    examples: &[
        Example::fails(Base::Arm, r#""apiVersion": "2019-07-01""#),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::advice(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let year = |version: &str| version.get(..4)?.parse::<u32>().ok();
    let (Some(own), Some(newest)) = (api_version::of(set.resource), api_versions().max()) else {
        return;
    };
    let is_old = year(own).zip(year(newest)).is_some_and(|(own, newest)| own + 2 < newest);
    out.when(is_old && !set.is_live(), || {
        let message = format!("API version {} is old.", quoted(own));
        Finding::at(api_version::place(set.resource), message)
            .help(format!("Use a recent version, up to {newest}."))
    });
}
