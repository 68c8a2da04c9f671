//! Faults of the text itself, most of which the front ends find.

use vmsslint_source::ProblemKind;

use crate::model::Stack;
use crate::rule::prelude::*;
use crate::rule::{Family, Place};
use crate::suggest::did_you_mean;

pub(super) const FAMILY: Family = Family { name: "input", groups: &[RULES] };

const IN_TEXT: Rule = Rule { severity: Severity::Error, stage: Stage::Parse, ..Rule::of(&[]) };

const RULES: &[Rule] = &[
    Rule {
        name: "syntax-error",
        summary: "The input is not valid HCL or JSON.",
        explanation: "The rest of the input is still checked. The broken part is treated as \
            unknown, so no setting is reported as missing from it.",
        errors: &[
            "Unterminated template string",
            "Unclosed configuration block",
            "Argument or block definition required",
        ],
        check: Check::Reader(ProblemKind::Syntax),
        examples: &[
            Example::fails(Base::Linux, r#"upgrade_mode = "Manual"#),
            Example::passes(Base::Linux, r#"upgrade_mode = "Manual""#),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "typographic-characters",
        summary: "The input contains smart quotes or no-break spaces.",
        explanation: "Word processors, wikis and chat tools substitute these for plain quotes and \
            spaces. They look alike, but Terraform and JSON do not allow them. No-break spaces in \
            a template are only a warning, because PowerShell accepts them.",
        errors: &["\"Curly quotes\" are not valid here"],
        check: Check::Reader(ProblemKind::Typography),
        examples: &[
            Example::fails(Base::Linux, "upgrade_mode = “Manual”"),
            Example::passes(Base::Linux, r#"tags = { team = "“core”" }"#),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "old-terraform-syntax",
        summary: "The file uses syntax that was removed after Terraform 0.11.",
        explanation: "Quoted attribute names, commas between attributes and hexadecimal numbers \
            were accepted by the first version of HCL. Terraform 0.12 and later refuse them.",
        errors: &[
            "Argument names must not be quoted",
            "Argument definitions must be separated by newlines",
        ],
        check: Check::Reader(ProblemKind::OldSyntax),
        examples: &[
            Example::fails(Base::Linux, "instances = 2,"),
            Example::passes(Base::Linux, "instances = 2"),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "expression-fails",
        stage: Stage::Plan,
        summary: "An expression cannot be evaluated with any input values.",
        explanation: "A deployment fails before it starts if values refer to each other in a \
            cycle, or if a template reads a parameter or variable that it does not declare. It \
            also fails if `resourceId` lacks the name of a parent.",
        errors: &[
            "Cycle: local.",
            "The template parameter … is not found",
            "The template variable … is not found",
            "the type … requires … resource name argument(s)",
        ],
        check: Check::Reader(ProblemKind::Evaluation),
        examples: &[
            Example::fails(Base::Linux, "instances = local.size").beside(
                "
                locals {
                  size    = local.minimum
                  minimum = local.size
                }",
            ),
            Example::fails(Base::Arm, r#""sku.capacity": "[variables('size')]""#),
            Example::fails(
                Base::Arm,
                r#""tags.subnet": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'app')]""#,
            ),
            Example::passes(Base::Arm, r#""sku.capacity": "[add(1, 2)]""#),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "part-not-checked",
        severity: Severity::Advice,
        summary: "A module or a linked template is not in the input.",
        explanation: "vmsslint does not download anything, so it cannot check a scale set in a \
            remote module or linked template. For a module, run `terraform init` so that it can be \
            read from `.terraform/modules`, or check a plan. For a linked template, check that \
            template directly.",
        check: Check::Reader(ProblemKind::NotChecked),
        examples: &[
            Example::fails(Base::Linux, "").beside(
                r#"
                module "network" {
                  source = "Azure/vnet/azurerm"
                }"#,
            ),
            Example::passes(Base::Linux, ""),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "evaluation-limit-reached",
        severity: Severity::Warning,
        summary: "Evaluation hit a limit, so some values are treated as unknown.",
        explanation: "A huge loop, a very long chain of references or a value that keeps doubling \
            would take too long to evaluate. Checks that depend on such a value are listed as \
            undecided.",
        check: Check::Reader(ProblemKind::Budget),
        examples: &[
            Example::fails(Base::Linux, "count = 100000000"),
            Example::passes(Base::Linux, "count = 2"),
        ],
        ..IN_TEXT
    },
    Rule {
        name: "unknown-rule-name",
        severity: Severity::Warning,
        summary: "A `vmsslint-ignore` names a rule that does not exist.",
        explanation: "A misspelled name suppresses nothing. Separate rule names with commas. Any \
            text after the last name is treated as the reason.",
        check: Check::Stack(check_names),
        examples: &[
            Example::fails(Base::Linux, "# vmsslint-ignore: syntax-eror\ninstances = 2"),
            Example::fails(Base::Arm, r#""metadata": { "vmsslint-ignore": ["syntax-eror"] }"#),
            Example::passes(
                Base::Linux,
                "# vmsslint-ignore: syntax-error generated\ninstances = 2",
            ),
        ],
        ..IN_TEXT
    },
];

fn check_names<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let in_comments = stack.directives.names.iter().map(|&(name, at)| (name, Place::from(at)));
    let in_metadata = stack.resources().flat_map(Resource::ignored_in_metadata);
    for (name, place) in in_comments.chain(in_metadata.map(|(name, at)| (name, at.into()))) {
        out.when(crate::named(name).is_none(), || {
            let suggestion = did_you_mean(name, crate::all().map(|rule| rule.name));
            Finding::at(place, format!("There is no rule {}.{suggestion}", quoted(name)))
                .help("Copy the rule name from the finding that you want to suppress.")
        });
    }
}
