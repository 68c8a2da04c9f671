//! Advice that nearly everyone would take.

crate::rule::family! {
    "advice":
    linux_password_sign_in,
    unhealthy_instances_not_repaired,
    secret_in_public_command,
    preview_image,
    password_in_plain_text,
    password_parameter_not_secure,
    custom_data_not_run_on_windows,
    flexible_without_outbound_path,
}

pub(super) const PSRULE: &str = "https://github.com/Azure/PSRule.Rules.Azure/tree/8251f14515dbd1a38b110665dc17f45bd89b30b0/docs/en/rules";
pub(super) const TEMPLATE_TESTS: &str = "https://github.com/Azure/arm-ttk/tree/0ec9a41a4503e970a0ec8efb0cd08415cc172175/arm-ttk/testcases/deploymentTemplate";
