use super::samples::handler;
use crate::rule::row::prelude::*;
use crate::suggest::closest;
use vmsslint_source::Value;

pub(super) const RULE: Rule = Rule {
    name: "invalid-health-settings",
    stage: Stage::Runtime,
    summary: "The Application Health extension cannot run with these settings.",
    explanation: "`protocol` must be `tcp`, `http` or `https`, in lower case. `tcp` requires a \
        `port` and does not allow `requestPath`. On Windows, `http` and `https` require \
        `requestPath`. Numbers must not be quoted, and `intervalInSeconds` times `numberOfProbes` \
        must not exceed 240 seconds.\n\nThe extension validates its settings on the instance, \
        after Azure has accepted the scale set. These checks come from the Linux extension, so on \
        Windows they are reported as warnings.",
    errors: &["Probe settle time … cannot exceed 240 seconds"],
    sources: &[
        "https://github.com/Azure/applicationhealth-extension-linux",
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-health-extension"),
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            handler!(
                ApplicationHealthLinux,
                r#""settings": { "protocol": "HTTP", "port": "80", "requestpath": "/" }"#
            ),
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.settings":
              { "intervalInSeconds": 60, "numberOfProbes": 5 }"#,
        ),
        Example::passes(
            Base::Arm,
            handler!(
                ApplicationHealthLinux,
                r#""settings": { "protocol": "http", "port": 80, "requestPath": "/" }"#
            ),
        ),
    ],
    ..Rule::error(
        Check::Extension(check).and(&[
            REFUSED
                .allows(is(PROTOCOL, "tcp|http|https"))
                .says("{it is}, which the health extension does not support.")
                .help("Use `tcp`, `http` or `https`.")
                .fixes(&[]),
            REFUSED
                .when(&[is(PROTOCOL, "tcp").noted("A TCP probe only connects to the port.")])
                .forbids(has(PATH))
                .azure(&["'requestPath' cannot be specified when using 'tcp' protocol"])
                .says("{it} is not allowed when the protocol is `tcp`.")
                .help("Remove the path, or probe over HTTP.")
                .fixes(&[
                    review("Remove the path")
                        .remove("it")
                        .note("An open port then counts as healthy."),
                    review("Probe over HTTP").set("1", "http"),
                ])
                .sample(r#"".settings.requestPath": "/""#),
            REFUSED
                .when(&[is(PROTOCOL, "tcp")])
                .requires(has(".settings.port").unrelated())
                .azure(&["'port' must be specified when using 'tcp' protocol"])
                .says("The protocol `tcp` needs {it}.")
                .help("Set the port that your application listens on."),
            IN_RANGE.allows(between(".settings.port", 1.0, 65535.0)).fixes(&[]),
            IN_RANGE.allows(between(".settings.intervalInSeconds", 5.0, 60.0)),
            IN_RANGE.allows(between(".settings.numberOfProbes", 1.0, 24.0)),
            IN_RANGE.allows(between(".settings.gracePeriod", 5.0, 14400.0)),
            // The Linux handler does not require a path.
            HEALTH
                .when(&[
                    is(PROTOCOL, "http|https"),
                    is(".type", "ApplicationHealthWindows").unrelated(),
                ])
                .requires(supplied(PATH).unrelated())
                .says("{1 is}, for which Azure documents {it} as required.")
                .help("Set the path that reports your application's health.")
                .fixes(&[review("Probe `/`").set_here("it", "/")])
                .sample(r#""base": "windows""#),
        ]),
    )
};

const PROTOCOL: &str = ".settings.protocol";
const PATH: &str = ".settings.requestPath";
const HEALTH: Scope =
    EXTENSION.only_if(&[is(".type", "ApplicationHealthLinux|ApplicationHealthWindows")]);
const REFUSED: Row = HEALTH.always().azure(&[]).sure_if(&[is(".type", "ApplicationHealthLinux")]);
const IN_RANGE: Row = REFUSED.help("Use a number in that range.");

const PROTOCOLS: [&str; 3] = ["tcp", "http", "https"];
const NUMBERS: [&str; 4] = ["port", "intervalInSeconds", "numberOfProbes", "gracePeriod"];
const OTHERS: [&str; 3] = ["protocol", "requestPath", "vmWatchSettings"];

fn check<'a>(extension: Extension<'a>, _: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    if !extension.is_health().holds() {
        return;
    }
    let (settings, on_linux) =
        (extension.get("settings"), extension.get("type").is("ApplicationHealthLinux"));
    let (interval, probes) = (settings.get("intervalInSeconds"), settings.get("numberOfProbes"));
    let timing = interval.number().or(5.0).zip(probes.number().or(1.0));
    let is_slow = timing.is(|(each, count)| each <= 60.0 && count <= 24.0 && each * count > 240.0);
    out.when(extension.is_health() & (on_linux | Truth::PROBABLY) & is_slow, || {
        let most = timing.value().map(|(interval, _)| (240.0 / interval).floor());
        Finding::at(probes, format!("{probes} times {interval} is more than 240 seconds."))
            .help("Lower the interval or the number of probes.")
            .fix(most.map(|most| Fix::review(format!("Use {most} probes")).set(probes, most)))
    });
    if on_linux.holds() {
        check_spelling(settings, out);
    }
}

/// The Linux handler validates strictly against a JSON schema.
fn check_spelling<'a>(settings: Field<'a>, out: &mut Findings<'a>) {
    for (key, field) in settings.members() {
        let text = field.value().and_then(Value::as_str).filter(|_| field.text().value().is_some());
        let is_known = NUMBERS.contains(&key) || OTHERS.contains(&key);
        out.when(field.is_set() & !is_known & Truth::PROBABLY, || {
            let meant = closest(key, NUMBERS.into_iter().chain(OTHERS))
                .filter(|meant| settings.members().all(|(other, _)| other != *meant));
            let fix = match meant {
                Some(meant) => Fix::safe(format!("Rename it to `{meant}`")).rename(field, meant),
                None => Fix::review("Remove it").remove(field),
            };
            Finding::at(field, format!("The health extension has no setting {}.", quoted(key)))
                .help("Setting names are case-sensitive.")
                .fix(fix)
        });
        out.when(field.is_set() & (text.is_some() && NUMBERS.contains(&key)), || {
            let message = format!("{field} is a string, but the health extension needs a number.");
            Finding::at(field, message).help("Write it without quotes.").fix(
                field.number().value().map(|it| Fix::safe("Make it a number").set_here(field, it)),
            )
        });
        let lower =
            text.map(str::to_ascii_lowercase).filter(|it| key == "protocol" && Some(&**it) != text);
        if let Some(lower) = lower.filter(|it| PROTOCOLS.contains(&&**it)) {
            out.when(field.is_set(), || {
                Finding::stating(field, "but the health extension needs it in lower case")
                    .help(format!("Write `{lower}`."))
                    .fix(Fix::safe(format!("Use `{lower}`")).set_here(field, lower))
            });
        }
    }
}
