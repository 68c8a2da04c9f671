use super::samples::SETTING;
use super::setting::{AUTOSCALE, profiles};
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-schedule-invalid",
    summary: "An autoscale profile has a schedule that Azure refuses, or never takes effect.",
    explanation: "A profile has a fixed date of at most 365 days, a weekly recurrence, or neither. \
        Only one profile can have neither.\n\nA recurring profile has no end: it lasts until the \
        next recurring profile starts. To return to the usual capacity, give the default profile a \
        recurrence that starts then.",
    sources: &[
        learn!("azure-monitor/autoscale/autoscale-understanding-settings"),
        learn!("azure-monitor/autoscale/autoscale-multiprofile"),
    ],
    examples: &[
        Example::fails_on(&SETTING, weekly!(1, "Saturday")),
        Example::fails_on(
            &SETTING,
            r#""properties.profiles.1":
              { "name": "night", "capacity": { "minimum": 2, "maximum": 4, "default": 2 } }"#,
        ),
        Example::fails_on(&SETTING, ending!("2030-01-31")),
        Example::fails_on(&SETTING, ending!("2031-02-02")),
        Example::fails_on(&SETTING, concat!(weekly!(0, "Monday"), ",", weekly!(1, "Monday"))),
        Example::passes_on(&SETTING, ending!("2031-02-01")),
        Example::passes_on(&SETTING, concat!(weekly!(0, "Monday"), ",", weekly!(1, "Friday"))),
    ],
    ..Rule::warning(
        Check::Resource(check).and(&[
            AUTOSCALE
                .each("properties.profiles[]")
                .when(&[has(".fixedDate").unrelated()])
                .forbids(has(".recurrence"))
                .says("A profile cannot have both {1} and {it}.")
                .help("Make two profiles of it.")
                .fixes(&[])
                .examples(&[Example::fails_on(
                    &SETTING,
                    concat!(weekly!(0, "Monday"), ",", ending!("2030-02-02")),
                )]),
            WEEKLY.allows(is(".frequency", "Week")).sample(r#"".frequency": "Day""#),
            WEEKLY
                .of(&DAYS)
                .allows(is(".", "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday")),
            WEEKLY.of(&HOURS).allows(between(".", 0.0, 23.0)),
            WEEKLY.of(&MINUTES).allows(between(".", 0.0, 59.0)),
            WEEKLY.allows(form(".schedule.timeZone", &WINDOWS_ZONE)),
        ]),
    )
};

/// Makes a profile start late on a day of each week.
macro_rules! weekly {
    ($profile:literal, $day:literal) => {
        concat!(
            r#""properties.profiles."#,
            $profile,
            r#"": { "name": ""#,
            $day,
            r#"",
            "capacity": { "minimum": 2, "maximum": 4, "default": 2 },
            "recurrence": { "frequency": "Week", "schedule":
              { "timeZone": "UTC", "hours": [23], "minutes": [0], "days": [""#,
            $day,
            r#""] } } }"#
        )
    };
}

/// Makes the first profile last from February 2030 to a day.
macro_rules! ending {
    ($day:literal) => {
        concat!(
            r#""properties.profiles.0.fixedDate": { "start": "2030-02-01T00:00:00Z", "end": ""#,
            $day,
            r#"T00:00:00Z" }"#
        )
    };
}

use {ending, weekly};

const RECURRENCE: Scope =
    AUTOSCALE.each("properties.profiles[].recurrence").sample(weekly!(0, "Monday"));
const DAYS: Scope = RECURRENCE.each("properties.profiles[].recurrence.schedule.days[]");
const HOURS: Scope = RECURRENCE.each("properties.profiles[].recurrence.schedule.hours[]");
const MINUTES: Scope = RECURRENCE.each("properties.profiles[].recurrence.schedule.minutes[]");
const WEEKLY: Row = RECURRENCE
    .when(&[NOT_AZURERM])
    .help("Correct the schedule.")
    .fixes(&[])
    .yields_on("it", &["invalid-property-value"]);

const WINDOWS_ZONE: Form = Form {
    name: "a Windows name such as `W. Europe Standard Time`",
    fits: |name| !name.contains('/'),
    good: "UTC",
    bad: "Europe/Berlin",
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let profiles = profiles(setting);
    let recurs = |profile: Field<'a>| profile.get("recurrence").is_set();
    let is_default = |profile: Field<'a>| !recurs(profile) & !profile.get("fixedDate").is_set();
    let default = profiles.iter().position(|&profile| is_default(profile).holds());
    for (index, &profile) in profiles.iter().enumerate() {
        let (dates, recurrence) = (profile.get("fixedDate"), profile.get("recurrence"));
        check_repeats(profile, &profiles[..index], out);
        check_dates(dates, out);

        let Some(first) = default.filter(|&first| first != index).map(|at| profiles[at]) else {
            continue;
        };
        out.when(is_default(first) & is_default(profile), || {
            Finding::at(profile, "Only one profile can be without a schedule.")
                .related(first, "This is the default profile.")
                .help("Give this profile a recurrence or a fixed date.")
        });
        let others = profiles.iter().enumerate().filter(|(at, _)| *at != index);
        let is_ended = Truth::any(others.map(|(_, &other)| recurs(other)))
            | setting.get("properties.profiles").has_unseen_items();
        out.when(is_default(first) & recurrence.is_set() & !is_ended, || {
            let message = "No other profile recurs, so this one never ends and the default \
                profile is never used.";
            Finding::at(recurrence, message)
                .stage(Stage::Runtime)
                .related(first, "This is the default profile.")
                .help("Give the default profile a recurrence that starts when this one should end.")
        });
    }
}

fn check_repeats<'a>(profile: Field<'a>, earlier: &[Field<'a>], out: &mut Findings<'a>) {
    let schedule = profile.get("recurrence.schedule");
    // Azure allows no more profiles than this.
    for other in earlier.iter().take(20).map(|it| it.get("recurrence.schedule")) {
        let shares = |key| schedule.get(key).any(|own| other.get(key).any(|it| it.equals(own)));
        let is_same = Truth::all(["days", "hours", "minutes"].map(shares))
            & schedule.get("timeZone").equals(other.get("timeZone"));
        out.when(is_same.or_no(), || {
            Finding::at(schedule, "Another profile starts at the same time, and only one can run.")
                .stage(Stage::Runtime)
                .related(other, "This is the other schedule.")
                .help("Give each profile a start of its own.")
        });
    }
}

fn check_dates<'a>(dates: Field<'a>, out: &mut Findings<'a>) {
    let (start, end) = (dates.get("start"), dates.get("end"));
    let days =
        start.text().look_up(day_number).zip(end.text().look_up(day_number)).map(|(a, b)| b - a);
    for (is_wrong, fault) in [
        (days.is(|days| days < 0.0), "before its start"),
        (days.is(|days| days > 365.0), "more than 365 days after its start"),
    ] {
        out.when(is_wrong, || {
            Finding::at(end, format!("The profile ends {fault}."))
                .related(start, "It starts here.")
                .help("End it within 365 days after the start.")
        });
    }
}

/// The days from a fixed origin to `2030-01-31T08:00:00Z`. Both ends of a profile share a zone.
fn day_number(text: &str) -> Option<f64> {
    let part = |at: usize, digits: usize| text.get(at..at + digits)?.parse::<i32>().ok();
    let (year, month, day) = (part(0, 4)?, part(5, 2)?, part(8, 2)?);
    // Years that start in March have their leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Some(f64::from(days) + f64::from(part(11, 2)? * 60 + part(14, 2)?) / 1440.0)
}
