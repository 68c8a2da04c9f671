//! Durations as ISO 8601 writes them: `PT1H30M`.

/// The seconds in a duration, or `None` when the text is none.
pub fn seconds(text: &str) -> Option<f64> {
    const DAY: f64 = 86_400.0;
    let rest = text.strip_prefix('P').filter(|rest| !rest.is_empty() && !rest.ends_with('T'))?;
    let (date, time) = rest.split_once('T').unwrap_or((rest, ""));
    let date = sum(date, &[('Y', 365.0 * DAY), ('M', 30.0 * DAY), ('W', 7.0 * DAY), ('D', DAY)])?;
    Some(date + sum(time, &[('H', 3600.0), ('M', 60.0), ('S', 1.0)])?)
}

fn sum(mut text: &str, units: &[(char, f64)]) -> Option<f64> {
    let mut total = 0.0;
    for (letter, length) in units {
        if let Some((amount, rest)) = text.split_once(*letter) {
            amount
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
                .then_some(())?;
            total += amount.replace(',', ".").parse::<f64>().ok()? * length;
            text = rest;
        }
    }
    text.is_empty().then_some(total)
}

/// A number of seconds as a duration, in minutes where they are whole.
pub fn spelled(seconds: f64) -> String {
    if seconds > 0.0 && seconds % 60.0 == 0.0 {
        format!("PT{}M", seconds / 60.0)
    } else {
        format!("PT{seconds}S")
    }
}

/// The seconds of a duration that lacks its `PT` or its capitals, such as `5m`.
pub fn meant(text: &str) -> Option<f64> {
    seconds(&format!("PT{}", text.to_ascii_uppercase().trim_start_matches(['P', 'T'])))
}

#[cfg(test)]
mod tests {
    use super::seconds;

    #[test]
    fn units_add_up_in_their_order_only() {
        assert_eq!(seconds("P1DT1H30M0.5S"), Some(91_800.5));
        for text in ["30", "P", "PT", "PT5", "PT5S1M", "P5S", "PT-1M", "pt5m", "PTM"] {
            assert_eq!(seconds(text), None, "{text}");
        }
    }
}
