//! What a scalar without quotes stands for, on which the readers of YAML disagree.

use crate::{Cause, Unknown, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The core schema of YAML 1.2.
    Core,
    /// YAML 1.1 as PyYAML reads it, and so cloud-init: `yes` and `off` are booleans, `0644` octal.
    Python,
    /// As go-cty-yaml reads it, and so `yamldecode`: `y` and `n` are booleans too, and dates
    /// become RFC 3339. A merge overrides the keys before it.
    Cty,
}

/// From here on, not every whole number can be held.
const FIRST_INEXACT: f64 = (1u64 << 53) as f64;

pub(super) fn plain(text: &str, dialect: Dialect) -> Value {
    let flag = match text {
        "" | "~" | "null" | "Null" | "NULL" => return Value::NULL,
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ if dialect == Dialect::Core => None,
        "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(true),
        "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(false),
        "y" | "Y" | "n" | "N" if dialect == Dialect::Cty => Some(matches!(text, "y" | "Y")),
        _ => None,
    };
    match (flag, number(text, dialect)) {
        (Some(flag), _) => flag.into(),
        (_, Some(number)) if number.abs() < FIRST_INEXACT => number.into(),
        (_, Some(_)) => unread(text),
        _ if dialect == Dialect::Cty => date(text).unwrap_or_else(|| text.into()),
        _ => text.into(),
    }
}

/// A scalar whose value is not modelled.
pub(super) fn unread(text: &str) -> Value {
    Unknown::named("a YAML value of an unusual type", Cause::Unevaluated).scoped(text).into()
}

fn number(text: &str, dialect: Dialect) -> Option<f64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let in_radix = |digits: &str, radix| {
        let add = |sum: f64, c: char| Some(sum * f64::from(radix) + f64::from(c.to_digit(radix)?));
        digits.chars().try_fold(0.0, add).filter(|_| !digits.is_empty())
    };
    match (digits, text.split_at_checked(2)) {
        (".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN", _) => Some(f64::INFINITY),
        (_, Some(("0x", digits))) => in_radix(digits, 16),
        (_, Some(("0o", digits))) if dialect != Dialect::Python => in_radix(digits, 8),
        _ if dialect == Dialect::Python && text.starts_with('0') && !text.contains('.') => {
            in_radix(text, 8)
        }
        _ if digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') => text.parse().ok(),
        _ => None,
    }
}

/// A date as Terraform spells it. It is unknown where that takes a calendar or a time zone.
fn date(text: &str) -> Option<Value> {
    let (day, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, ""));
    let field = |text: &str, most| {
        let is_digits = text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit());
        text.parse::<u16>().ok().filter(|_| is_digits)
    };
    let (year, rest) = day.split_once('-').filter(|(year, _)| year.len() == 4)?;
    let (month, day) = rest.split_once('-')?;
    let (year, month, day) = (field(year, 4)?, field(month, 2)?, field(day, 2)?);
    let last_sure_day = match month {
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let is_sure = (1..=12).contains(&month) && (1..=last_sure_day).contains(&day);
    Some(match is_sure && time.is_empty() {
        true => format!("{year:04}-{month:02}-{day:02}T00:00:00Z").into(),
        false => unread(text),
    })
}
