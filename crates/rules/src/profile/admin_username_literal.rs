use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "admin-username-literal",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The admin user name is hard-coded.",
    explanation: "Every deployment then has the same account name, which makes password guessing \
        easier. Pass the name in as a variable or parameter.",
    errors: &[],
    sources: &[TEMPLATE_TESTS],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Windows, ""),
        Example::fails(Base::ArmWindows, ""),
        Example::passes(Base::Windows, "admin_username = var.admin_username"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let user = set.vm.get("osProfile.adminUsername");
    let is_literal = user.origin().is_some_and(|origin| origin.via.is_none())
        && user.text().value().is_some()
        && !set.is_planned()
        && !set.is_live();
    out.when(is_literal, || {
        // An SSH key repeats the name, and has to change with it.
        let has_key = !set.vm.get("osProfile.linuxConfiguration.ssh").is_set().is_no();
        let fix = Fix::review("Pass the name in as an input").ask_for(
            set.resource,
            user,
            "admin_username",
            "The administrator's name.",
        );
        Finding::at(user, format!("{user} is the same in every deployment."))
            .help("Read it from a variable or a parameter.")
            .fix((!has_key).then_some(fix))
    });
}
