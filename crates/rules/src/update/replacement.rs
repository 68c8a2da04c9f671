//! Changes that destroy or replace the scale set.

use vmsslint_preview::{Change, Outcome, Update};

use super::wording::*;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "replacement-prevented",
        stage: Stage::Plan,
        summary: "The change replaces a scale set that has `prevent_destroy`.",
        explanation: "Terraform refuses the whole plan, so no other change in it is applied \
            either.",
        errors: &["Instance cannot be destroyed … has lifecycle.prevent_destroy set"],
        sources: &["https://github.com/hashicorp/web-unified-docs/pull/1095"],
        check: Check::Update(check_guard),
        examples: &[
            Example::fails(
                Base::Linux,
                "computer_name_prefix = \"web\"\nlifecycle {\n  prevent_destroy = true\n}",
            )
            .changed_from(LINUX),
            Example::passes(Base::Linux, "instances = 3\nlifecycle {\n  prevent_destroy = true\n}")
                .changed_from(LINUX),
        ],
        ..REFUSAL
    },
    Rule {
        name: "replacement-name-taken",
        summary: "With `create_before_destroy`, a replacement needs a new name.",
        explanation: "The new scale set is created while the old one still exists. The provider \
            finds a scale set with that name in the resource group, and fails.",
        errors: &[
            "already exists - to be managed via Terraform this resource needs to be imported into \
             the State",
        ],
        sources: &[LINUX_CODE, "https://github.com/hashicorp/web-unified-docs/pull/1095"],
        check: Check::Update(check_name),
        examples: &[
            Example::fails(
                Base::Linux,
                "computer_name_prefix = \"web\"\nlifecycle {\n  create_before_destroy = true\n}",
            )
            .changed_from(LINUX),
            Example::passes(
                Base::Linux,
                "name = \"green\"\nlifecycle {\n  create_before_destroy = true\n}",
            )
            .changed_from(LINUX),
        ],
        ..REFUSAL
    },
    Rule {
        name: "replacement-cannot-be-created",
        summary: "The scale set is destroyed, and then creating it again fails.",
        explanation: "Many checks run only on creation, so a scale set can run for years with an \
            invalid configuration. A replacement destroys the old scale set first and then fails \
            to create the new one, which leaves you with none.",
        sources: &[LINUX_CODE],
        check: Check::Update(check_creation),
        examples: &[
            Example::fails(
                Base::Linux,
                "computer_name_prefix = \"web\"\nupgrade_mode = \"Rolling\"",
            )
            .changed_from(&Example::passes(Base::Linux, r#"upgrade_mode = "Rolling""#)),
            Example::passes(Base::Linux, r#"computer_name_prefix = "web""#).changed_from(LINUX),
        ],
        ..REFUSAL
    },
    Rule {
        name: "change-destroys-scale-set",
        summary: "The change removes a scale set from the configuration.",
        explanation: "Terraform destroys a resource if its block is deleted or disabled, or if it \
            drops out of `count` or `for_each`. Use a `moved` block if only its address has \
            changed, or a `removed` block to stop managing it without destroying it.",
        sources: &[LINUX_CODE],
        check: Check::Update(check_removal),
        examples: &[
            Example::fails(Base::Linux, "count = 0").changed_from(LINUX),
            Example::passes(Base::Linux, "count = 1").changed_from(LINUX),
        ],
        ..EFFECT
    },
    Rule {
        name: "change-replaces-scale-set",
        summary: "The change makes Terraform destroy the scale set and create it again.",
        explanation: "The provider cannot change some attributes in place, such as `upgrade_mode` \
            and `admin_password`. The list depends on the provider release. All instances and \
            their disks are deleted at once, and a system-assigned identity loses its role \
            assignments.",
        sources: &[LINUX_DOCS],
        check: on!(Replaces, replacing),
        examples: &[
            Example::fails(Base::Linux, r#"upgrade_mode = "Automatic""#).changed_from(LINUX),
            Example::fails(Base::Linux, r#"zones = ["1"]"#)
                .changed_from(&Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)),
            Example::fails(Base::Windows, "admin_password = random_password.next.result")
                .changed_from(&Example::passes(Base::Windows, "")),
            Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)
                .changed_from(&Example::passes(Base::Linux, r#"zones = ["1"]"#)),
        ],
        ..EFFECT
    },
];

fn check_guard<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let (Some(first), Some(guard)) = (changes.first(), update.lifecycle("prevent_destroy")) else {
        return;
    };
    out.when(update.replaces() & update.is_guarded(), || {
        let message =
            format!("{}, which replaces the scale set, and {guard} forbids that.", first.stated());
        Finding::at(first.to, message)
            .related(guard, "The scale set is protected here.")
            .help(
                "Keep the old value, or remove `prevent_destroy` if the scale set may be \
                     destroyed.",
            )
            .fix(update.reverting(&changes))
            .fix(update.ignoring(&changes))
    });
}

fn check_name<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let (Some(first), name) = (changes.first(), update.set.get("name")) else { return };
    out.when(update.name_is_taken(), || {
        let message = format!(
            "{}, which replaces the scale set. With `create_before_destroy` the new one is \
             created first, while the old one still has its {name}.",
            first.stated()
        );
        let renamed = name.text().value().map(|text| {
            Fix::review("Give the new scale set a different name")
                .set_here(name, format!("{text}-2"))
        });
        Finding::at(first.to, message)
            .related(name, "The name stays the same.")
            .help(format!("Change {name} in the same apply."))
            .fix(renamed)
            .fix(update.reverting(&changes))
            .yields_to("replacement-prevented")
    });
}

fn check_creation<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let Some(first) = changes.first() else { return };
    out.when(update.loses_scale_set(), || {
        let message = format!(
            "{}, so Terraform destroys the scale set, and then fails to create it again: see `{}`.",
            first.stated(),
            update.creation_faults.join("`, `")
        );
        Finding::at(first.to, message)
            .help("Do not apply this. Fix the other errors first, or keep the old value.")
            .fix(update.reverting(&changes))
    });
}

fn check_removal<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    for change in update.with(Outcome::Destroys) {
        out.when(change.holds, || {
            let message =
                format!("{} is no longer deployed. {}", quoted(&change.setting), change.reason);
            Finding::at(&update.set, message).help(
                "If only its address has changed, add a `moved` block. To keep it running outside \
                 Terraform, add a `removed` block with `destroy = false`.",
            )
        });
    }
}

fn replacing<'a>(
    update: &Update<'a>,
    changes: &[&Change<'a>],
    finding: Finding<'a>,
) -> Finding<'a> {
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
