use super::wording::{LINUX, RESOURCE_PAGE, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-replaces-scale-set",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change makes Terraform destroy the scale set and create it again.",
    explanation: "The provider cannot change some attributes in place, such as `upgrade_mode` and \
        `admin_password`. The list depends on the provider release. All instances and their disks \
        are deleted at once, and a system-assigned identity loses its role assignments.",
    errors: &[],
    sources: &[RESOURCE_PAGE],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, r#"upgrade_mode = "Automatic""#).changed_from(LINUX),
        Example::fails(Base::Linux, r#"zones = ["1"]"#)
            .changed_from(&Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)),
        Example::fails(Base::Windows, "admin_password = random_password.next.result")
            .changed_from(&Example::passes(Base::Windows, "")),
        Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)
            .changed_from(&Example::passes(Base::Linux, r#"zones = ["1"]"#)),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::Replaces, out, |update, changes, finding| {
        let finding = finding
            .yields_to("replacement-prevented")
            .yields_to("replacement-name-taken")
            .yields_to("replacement-cannot-be-created");
        if update.is_readdressed() && changes[0].is_whole() {
            return finding
                .help("Add a `moved` block, or `removed` and `import` blocks.")
                .fix(moving(update));
        }
        finding
            .help(
                "Keep the old value. To replace it without an outage, change `name` too and set \
                 `create_before_destroy`.",
            )
            .fix(update.reverting(changes))
            .fix(update.ignoring(changes))
    });
}

/// The `moved` block from the old address to the new one. It cannot change a resource's type.
fn moving<'a>(update: &Update<'a>) -> Option<Fix<'a>> {
    let (old, new) = (update.old, update.set);
    let from = old.local_address(new.resource)?;
    let before = new.terraform_body?.origin()?.clone();
    let address = |text: &str| New::Expression(text.into());
    let body =
        New::block([("from", address(from)), ("to", address(new.local_address(new.resource)?))]);
    let block = vmsslint_source::Change::AddResource { before, header: "moved".into(), body };
    (old.terraform?.kind == new.terraform?.kind)
        .then(|| Fix::review("Add a `moved` block").change(block))
}
