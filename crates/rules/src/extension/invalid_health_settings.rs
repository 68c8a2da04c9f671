use super::samples::handler;
use crate::rule::prelude::*;
use crate::suggest::closest;
use vmsslint_source::Value;

pub(super) const RULE: Rule = Rule {
    name: "invalid-health-settings",
    severity: Severity::Error,
    stage: Stage::Runtime,
    summary: "The Application Health extension cannot run with these settings.",
    explanation: "`protocol` must be `tcp`, `http` or `https`, in lower case. `tcp` requires a \
        `port` and does not allow `requestPath`. On Windows, `http` and `https` require \
        `requestPath`. Numbers must not be quoted, and `intervalInSeconds` times `numberOfProbes` \
        must not exceed 240 seconds.\n\n\
        The extension validates its settings on the instance, after Azure has accepted the scale \
        set. These checks come from the Linux extension, so on Windows they are reported as \
        warnings.",
    errors: &[
        "'requestPath' cannot be specified when using 'tcp' protocol",
        "'port' must be specified when using 'tcp' protocol",
        "Probe settle time … cannot exceed 240 seconds",
    ],
    sources: &[
        "https://github.com/Azure/applicationhealth-extension-linux",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-health-extension",
    ],
    check: Check::Extension(check),
    examples: &[
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthLinux",
                "1.0",
                r#""settings": { "protocol": "tcp", "port": 22, "requestPath": "/" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthLinux",
                "1.0",
                r#""settings": { "protocol": "HTTP", "port": "80", "requestpath": "/" }"#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthWindows",
                "1.0",
                r#""settings": { "protocol": "http", "port": 80 }"#
            ),
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.settings.protocol": "udp""#,
        ),
        Example::passes(
            Base::Arm,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthLinux",
                "1.0",
                r#""settings": { "protocol": "http", "port": 80, "requestPath": "/" }"#
            ),
        ),
    ],
};

const PROTOCOLS: [&str; 3] = ["tcp", "http", "https"];
const NUMBERS: [(&str, f64, f64); 4] = [
    ("port", 1.0, 65535.0),
    ("intervalInSeconds", 5.0, 60.0),
    ("numberOfProbes", 1.0, 24.0),
    ("gracePeriod", 5.0, 14400.0),
];
const KEYS: [&str; 7] = [
    "protocol",
    "port",
    "requestPath",
    "intervalInSeconds",
    "numberOfProbes",
    "gracePeriod",
    "vmWatchSettings",
];

fn check<'a>(extension: Extension<'a>, _: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    if !extension.is_health().holds() {
        return;
    }
    let (settings, on_linux) =
        (extension.get("settings"), extension.get("type").is("ApplicationHealthLinux"));
    let refused = extension.is_health() & (on_linux | Truth::PROBABLY);
    check_probe(settings, refused, out);
    for (key, least, most) in NUMBERS {
        let field = settings.get(key);
        out.when(refused & field.number().is(|number| !(least..=most).contains(&number)), || {
            let nearest =
                field.number().value().filter(|_| key != "port").map(|it| it.clamp(least, most));
            Finding::at(
                field,
                format!("{}, but it must be between {least} and {most}.", field.stated()),
            )
            .help("Use a number in that range.")
            .fix(nearest.map(|it| Fix::review(format!("Use {it}")).set(field, it)))
        });
    }
    if on_linux.holds() {
        check_spelling(settings, out);
    } else {
        check_path(settings, out);
    }
}

/// The Linux handler does not require a path.
fn check_path<'a>(settings: Field<'a>, out: &mut Findings<'a>) {
    let (protocol, path) = (settings.get("protocol"), settings.get("requestPath"));
    let is_http = protocol.is_one_of(&["http", "https"]);
    out.when(is_http & !path.is_set().unless_by_default() & Truth::PROBABLY, || {
        Finding::at(
            protocol,
            format!("{}, for which Azure documents {path} as required.", protocol.stated()),
        )
        .help("Set the path that reports your application's health.")
        .fix(Fix::review("Probe `/`").set_here(path, "/"))
    });
}

fn check_probe<'a>(settings: Field<'a>, refused: Truth<'a>, out: &mut Findings<'a>) {
    let [protocol, port, path] = ["protocol", "port", "requestPath"].map(|key| settings.get(key));
    out.when(refused & protocol.is_set() & !protocol.is_one_of(&PROTOCOLS), || {
        Finding::at(
            protocol,
            format!("{}, which the health extension does not support.", protocol.stated()),
        )
        .help("Use `tcp`, `http` or `https`.")
    });
    out.when(refused & protocol.is("tcp") & path.is_set(), || {
        Finding::at(path, format!("{path} is not allowed when the protocol is `tcp`."))
            .related(protocol, "A TCP probe only connects to the port.")
            .help("Remove the path, or probe over HTTP.")
            .fix(
                Fix::review("Remove the path")
                    .note("An open port then counts as healthy.")
                    .remove(path),
            )
            .fix(Fix::review("Probe over HTTP").set(protocol, "http"))
    });
    out.when(refused & protocol.is("tcp") & !port.is_set(), || {
        Finding::at(protocol, format!("The protocol `tcp` needs {port}."))
            .help("Set the port that your application listens on.")
    });
    let (interval, probes) = (settings.get("intervalInSeconds"), settings.get("numberOfProbes"));
    let timing = interval.number().or(5.0).zip(probes.number().or(1.0));
    out.when(
        refused
            & timing.is(|(interval, probes)| {
                interval <= 60.0 && probes <= 24.0 && interval * probes > 240.0
            }),
        || {
            let most = timing.value().map(|(interval, _)| (240.0 / interval).floor());
            Finding::at(probes, format!("{probes} times {interval} is more than 240 seconds."))
                .help("Lower the interval or the number of probes.")
                .fix(most.map(|most| Fix::review(format!("Use {most} probes")).set(probes, most)))
        },
    );
}

/// The Linux handler validates strictly against a JSON schema.
fn check_spelling<'a>(settings: Field<'a>, out: &mut Findings<'a>) {
    for (key, field) in settings.members() {
        let text = field.value().and_then(Value::as_str).filter(|_| field.text().value().is_some());
        out.when(field.is_set() & !KEYS.contains(&key) & Truth::PROBABLY, || {
            let meant = closest(key, KEYS)
                .filter(|meant| settings.members().all(|(other, _)| other != *meant));
            let fix = match meant {
                Some(meant) => Fix::safe(format!("Rename it to `{meant}`")).rename(field, meant),
                None => Fix::review("Remove it").remove(field),
            };
            Finding::at(field, format!("The health extension has no setting {}.", quoted(key)))
                .help("Setting names are case-sensitive.")
                .fix(fix)
        });
        out.when(
            field.is_set() & (text.is_some() && NUMBERS.iter().any(|(name, ..)| *name == key)),
            || {
                Finding::at(
                    field,
                    format!("{field} is a string, but the health extension needs a number."),
                )
                .help("Write it without quotes.")
                .fix(
                    field
                        .number()
                        .value()
                        .map(|number| Fix::safe("Make it a number").set_here(field, number)),
                )
            },
        );
        let lower =
            text.map(str::to_ascii_lowercase).filter(|it| key == "protocol" && Some(&**it) != text);
        if let Some(lower) = lower.filter(|it| PROTOCOLS.contains(&&**it)) {
            out.when(field.is_set(), || {
                Finding::at(
                    field,
                    format!("{}, but the health extension needs it in lower case.", field.stated()),
                )
                .help(format!("Write `{lower}`."))
                .fix(Fix::safe(format!("Use `{lower}`")).set_here(field, lower))
            });
        }
    }
}
