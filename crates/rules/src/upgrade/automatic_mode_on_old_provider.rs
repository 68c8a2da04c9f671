use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "automatic-mode-on-old-provider",
    summary: "Early 2.x providers have extra requirements for `Automatic` mode.",
    explanation: "Up to 2.24.0 the mode needs both `health_probe_id` and \
        `automatic_os_upgrade_policy`. Up to 2.58.0 the policy needs a health signal even when it \
        is off, and Windows needs automatic updates on. Before 2.56.0 a health extension does not \
        count as a signal.",
    errors: &[
        "`healthProbeId` must be set when `upgrade_mode` is set to",
        "`automatic_os_upgrade_policy` block must be specified when `upgrade_mode`",
        "and `automatic_os_upgrade_policy` block exists",
        "`enable_automatic_updates` must be set to `true` when `upgrade_mode`",
    ],
    sources: &[azurerm!("pull/6667"), azurerm!("pull/11723")],
    examples: &[
        Example::fails(Base::Linux, r#"upgrade_mode = "Automatic""#).provider("~> 2.20.0"),
        Example::passes(Base::Linux, r#"upgrade_mode = "Automatic""#).provider("~> 2.25.0"),
    ],
    ..Rule::error(Check::Provider(check))
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let fixed_in = v(2, 61, 0);
    if !tf.is_linux_or_windows() || tf.release >= fixed_in {
        return;
    }
    let (mode, policy) = (set.upgrade_mode(), tf.get("automatic_os_upgrade_policy").is_set());
    let (automatic, no_probe) = (mode.is("Automatic"), !set.health_probe().is_set());
    let before = |minor| tf.release_in(..v(2, minor, 0));
    let no_signal = (before(56) & no_probe) | (before(59) & !set.has_health_signal());
    let demands = [
        (automatic & no_probe & before(25), "`health_probe_id`"),
        (automatic & !policy & before(25), "`automatic_os_upgrade_policy`"),
        (automatic & policy & no_signal, "`health_probe_id`"),
        (
            automatic & tf.get("enable_automatic_updates").is_false() & before(59),
            "`enable_automatic_updates = true`",
        ),
    ];
    let (fails, demand) =
        demands.into_iter().find(|(fails, _)| fails.holds()).unwrap_or(demands[0]);
    out.when(fails, || {
        Finding::stating(mode, format!("for which this provider release requires {demand}"))
            .mended_in(fixed_in, set, tf)
    });
}
