use super::samples::arm_setting;
use super::setting::profiles;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-schedule-invalid",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "An autoscale profile has a schedule that Azure refuses, or never takes effect.",
    explanation: "A profile has a fixed date of at most 365 days, a weekly recurrence, or \
                  neither. Only one profile can have neither.\n\nA recurring profile has no end: \
                  it lasts until the next recurring profile starts. To return to the usual \
                  capacity, give the default profile a recurrence that starts then.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-understanding-settings",
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-multiprofile",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Arm, "")
            .beside(arm_setting!(r#""name": "usual""#, weekly!("Saturday", 6))),
        Example::fails(Base::Arm, "")
            .beside(arm_setting!(r#""name": "day""#, r#""name": "night""#)),
        Example::fails(Base::Arm, "")
            .beside(arm_setting!(weekly!("Monday", 6), weekly!("Friday", 24))),
        Example::fails(Base::Arm, "").beside(arm_setting!(dated!("2030-02-01", "2030-01-31"))),
        Example::fails(Base::Arm, "").beside(arm_setting!(dated!("2030-02-01", "2031-02-02"))),
        Example::fails(Base::Arm, "")
            .beside(arm_setting!(weekly!("Monday", 6), weekly!("Monday", 6))),
        Example::passes(Base::Arm, "").beside(arm_setting!(dated!("2030-02-01", "2031-02-01"))),
        Example::passes(Base::Arm, "")
            .beside(arm_setting!(weekly!("Monday", 6), weekly!("Friday", 23))),
    ],
};

macro_rules! weekly {
    ($day:literal, $hour:literal) => {
        concat!(
            r#""name": ""#,
            $day,
            r#"",
        "recurrence": { "frequency": "Week",
          "schedule": { "timeZone": "UTC", "days": [""#,
            $day,
            r#""], "hours": ["#,
            $hour,
            r#"], "minutes": [0] } }"#
        )
    };
}

macro_rules! dated {
    ($start:literal, $end:literal) => {
        concat!(
            r#""name": "event",
        "fixedDate": { "start": ""#,
            $start,
            r#"T00:00:00Z", "end": ""#,
            $end,
            r#"T00:00:00Z" }"#
        )
    };
}

use {dated, weekly};

const DAYS: &[&str] =
    &["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let profiles = profiles(setting);
    let recurs = |profile: Field<'a>| profile.get("recurrence").is_set();
    let is_default = |profile: Field<'a>| !recurs(profile) & !profile.get("fixedDate").is_set();
    let default = profiles.iter().position(|&profile| is_default(profile).holds());
    for (index, &profile) in profiles.iter().enumerate() {
        let (dates, recurrence) = (profile.get("fixedDate"), profile.get("recurrence"));
        out.when(dates.is_set() & recurrence.is_set(), || {
            Finding::at(recurrence, format!("A profile cannot have both {dates} and {recurrence}."))
                .help("Make two profiles of it.")
        });
        check_repeats(profile, &profiles[..index], out);
        check_dates(dates, out);
        // The provider's schema has these limits.
        if setting.azurerm.is_none() {
            check_recurrence(recurrence, out);
        }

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
            Finding::at(
                recurrence,
                "No other profile recurs, so this one never ends and the default profile is never \
                 used.",
            )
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

fn check_recurrence<'a>(recurrence: Field<'a>, out: &mut Findings<'a>) {
    let mut require = |field: Field<'a>, is_valid: Truth<'a>, valid: &str| {
        out.when(field.is_set() & !is_valid, || {
            Finding::at(field, format!("{}, but it must be {valid}.", field.stated()))
                .help("Correct the schedule.")
                .yields_on(field, "invalid-property-value")
        });
    };
    let (frequency, schedule) = (recurrence.get("frequency"), recurrence.get("schedule"));
    require(frequency, frequency.is("Week"), "`Week`");
    for day in schedule.get("days").items() {
        require(day, day.is_one_of(DAYS), "a day such as `Monday`");
    }
    for (key, most, valid) in [("hours", 23.0, "0 to 23"), ("minutes", 59.0, "0 to 59")] {
        for item in schedule.get(key).items() {
            require(item, item.number().is(|it| (0.0..=most).contains(&it)), valid);
        }
    }
    let zone = schedule.get("timeZone");
    require(
        zone,
        zone.text().is(|it| !it.contains('/')),
        "a Windows name such as `W. Europe Standard Time`",
    );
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
