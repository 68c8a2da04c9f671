use super::samples::{SCRIPT, SEPARATE_MONITOR};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "inline-extensions-remove-others",
    stage: Stage::Update,
    summary: "With an inline extension, Terraform removes every extension that is not inline.",
    explanation: "The provider reads all live extensions into `extension`. If the scale set has \
        any `extension` block, the next plan deletes all other extensions, including \
        `azurerm_virtual_machine_scale_set_extension` resources and the agent that Azure Pipelines \
        adds.\n\n`ignore_changes = [extension]` keeps them. Later edits to the inline blocks are \
        then ignored too.",
    sources: &[azurerm!("issues/23039"), azurerm!("issues/24946")],
    examples: &[
        Example::fails(Base::Linux, SCRIPT).beside(SEPARATE_MONITOR),
        Example::passes(Base::Linux, "").beside(SEPARATE_MONITOR),
    ],
    ..Rule::warning(Check::Provider(check))
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let inline = tf.get("extension");
    let separate = set.separate_extensions().find_map(|extension| extension.separate);
    let has_others = separate.map_or_else(|| set.is_agent_pool().into(), Resource::exists);
    let fails =
        has_others & inline.is_set() & !set.ignores_changes_to("extension") & !tf.is_legacy();
    out.when(fails, || {
        let other =
            separate.map_or_else(|| "the Azure Pipelines agent".into(), |it| quoted(it.address));
        let keeping = Fix::review("Ignore changes to `extension`")
            .note(
                "Later edits to the inline blocks are ignored too, so add further extensions \
                 as resources.",
            )
            .ignore_changes(set.resource, "extension");
        let message =
            format!("Because of this inline {inline}, the next apply will remove {other}.");
        let finding = Finding::at(inline, message)
            .help(
                "Ignore changes to `extension`, or declare the extensions either all inline or \
             all as separate resources.",
            )
            .fix(keeping);
        separate
            .into_iter()
            .fold(finding, |it, separate| it.related(separate, "This will be removed."))
    });
}
