//! Reads the tables in `data/`. Each is parsed when it is first needed, if at all.

/// The lines of a table that are neither blank nor comments.
pub(super) fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The `key=value` facts that a table states about one subject.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts([(&'static str, &'static str); MOST_KEYS]);

/// More than any table has. A fixed number lets the model copy facts freely.
const MOST_KEYS: usize = 16;

/// Rows of patterns, each with the `key=value` facts on what they match. Later rows win.
pub(super) struct Table(Vec<Row>);

struct Row {
    patterns: Vec<&'static str>,
    facts: Vec<(&'static str, &'static str)>,
}

/// Whether a pattern is about the subject.
type Applies<'f> = &'f dyn Fn(&str) -> bool;

impl Table {
    pub(super) fn parse(text: &'static str) -> Self {
        let row = |row: &'static str| Row {
            patterns: row.split(' ').take_while(|word| !word.contains('=')).collect(),
            facts: row.split(' ').filter_map(|word| word.split_once('=')).collect(),
        };
        Self(rows(text).map(row).collect())
    }

    /// One fact on a subject. Only the rows that state it are matched.
    pub(super) fn fact(&self, key: &str, applies: Applies<'_>) -> Option<&'static str> {
        self.0.iter().rev().find_map(|row| {
            let (_, value) = row.facts.iter().find(|fact| fact.0 == key)?;
            row.applies(applies).then_some(*value)
        })
    }

    /// All the facts on a subject.
    pub(super) fn gather(&self, applies: Applies<'_>) -> Facts {
        let mut slots = [("", ""); MOST_KEYS];
        for fact in self.0.iter().filter(|row| row.applies(applies)).flat_map(|row| &row.facts) {
            if let Some(slot) = slots.iter_mut().find(|slot| slot.0 == fact.0 || slot.0.is_empty())
            {
                *slot = *fact;
            }
        }
        Facts(slots)
    }
}

impl Row {
    fn applies(&self, applies: Applies<'_>) -> bool {
        self.patterns.iter().any(|pattern| applies(pattern))
    }
}

impl Facts {
    pub(super) fn get(&self, key: &str) -> Option<&'static str> {
        self.0.iter().find(|fact| fact.0 == key).map(|fact| fact.1)
    }
}

/// Whether a text fits a pattern in which `#` is a number and `*` any text, in any letter case.
///
/// Each star multiplies the cost by the length of the text, which callers have to bound.
pub(super) fn fits(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    // Most patterns are ruled out by their first or last letters, without trying out any star.
    let differs = |(wanted, byte): (&u8, &u8)| !wanted.eq_ignore_ascii_case(byte);
    let start = pattern.iter().zip(text).next().filter(|(wanted, _)| !is_wild(wanted));
    let mut end = pattern.iter().rev().take_while(|wanted| !is_wild(wanted)).zip(text.iter().rev());
    !start.is_some_and(differs) && !end.any(differs) && fits_bytes(pattern, text)
}

fn is_wild(byte: &u8) -> bool {
    matches!(byte, b'*' | b'#')
}

fn fits_bytes(mut pattern: &[u8], mut text: &[u8]) -> bool {
    loop {
        (pattern, text) = match (pattern, text) {
            ([], _) => return text.is_empty(),
            ([b'*'], _) => return true,
            ([b'*', rest @ ..], _) => {
                let may_start =
                    |skip: &usize| is_wild(&rest[0]) || text[*skip].eq_ignore_ascii_case(&rest[0]);
                return (0..text.len()).filter(may_start).any(|at| fits_bytes(rest, &text[at..]))
                    || fits_bytes(rest, &[]);
            }
            ([b'#', rest @ ..], [b'0'..=b'9', ..]) => {
                (rest, &text[text.iter().take_while(|byte| byte.is_ascii_digit()).count()..])
            }
            ([wanted, rest @ ..], [byte, more @ ..])
                if *wanted != b'#' && byte.eq_ignore_ascii_case(wanted) =>
            {
                (rest, more)
            }
            _ => return false,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_cover_the_whole_text() {
        assert!(fits("D#*ds_v5", "d16LDS_v5"));
        assert!(!fits("D#*ds_v5", "DC16ads_v5"));
        assert!(!fits("D#", "D2_v2"));
        assert!(!fits("D#", "D"));
    }

    #[test]
    fn no_table_has_too_many_keys() {
        for table in
            [include_str!("../../data/images.txt"), include_str!("../../data/size-series.txt")]
        {
            assert_eq!(Table::parse(table).gather(&|_| true).0.last(), Some(&("", "")));
        }
    }

    #[test]
    fn a_later_row_wins() {
        let table = "# a* x=0\na* x=1 y=1\nb ab x=2\nb x=3\n";
        let (table, applies) = (Table::parse(table), |pattern: &str| fits(pattern, "ab"));
        assert_eq!(table.fact("x", &applies), Some("2"));
        let facts = table.gather(&applies);
        assert_eq!((facts.get("x"), facts.get("y"), facts.get("z")), (Some("2"), Some("1"), None));
    }
}
