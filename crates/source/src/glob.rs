//! Patterns of file names, as `fileset` takes them.

/// The most alternatives that braces may make.
const MOST_ALTERNATIVES: usize = 64;

/// `*`, `?` and `[a-z]` stand for a part of one name, `**` for any folders, and `{a,b}` for either.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glob {
    alternatives: Vec<String>,
}

impl Glob {
    /// `None` for a pattern with escapes, an open bracket or very many alternatives.
    pub fn new(pattern: &str) -> Option<Self> {
        let (mut pending, mut alternatives) = (vec![pattern.to_owned()], Vec::new());
        while let Some(pattern) = pending.pop() {
            let Some((before, rest)) = pattern.rsplit_once('{') else {
                alternatives.push(pattern);
                continue;
            };
            let (choices, after) = rest.split_once('}')?;
            let choices = choices.split(',').take(MOST_ALTERNATIVES + 1);
            pending.extend(choices.map(|choice| [before, choice, after].concat()));
            (pending.len() + alternatives.len() <= MOST_ALTERNATIVES).then_some(())?;
        }
        let is_closed = pattern.split('[').skip(1).all(|rest| rest.contains(']'));
        (is_closed && !pattern.contains('\\')).then_some(Self { alternatives })
    }

    pub fn matches(&self, path: &str) -> bool {
        let names: Vec<_> = path.split('/').collect();
        self.alternatives.iter().any(|pattern| {
            let mut parts: Vec<_> = pattern.split('/').collect();
            // A file is at least one name.
            parts.extend(parts.ends_with(&["**"]).then_some("*"));
            let fits = |part: usize, name: usize| is_name(parts[part], names[name]);
            with_stars([parts.len(), names.len()], &|part| parts[part] == "**", &fits)
        })
    }

    /// How many folders may lie above a file that matches.
    pub fn depth(&self) -> usize {
        let depth =
            |it: &String| if it.contains("**") { usize::MAX } else { it.matches('/').count() };
        self.alternatives.iter().map(depth).max().unwrap_or_default()
    }
}

fn is_name(mut pattern: &str, name: &str) -> bool {
    let (mut parts, name) = (Vec::new(), Vec::from_iter(name.chars()));
    while let Some(first) = pattern.chars().next() {
        let class = pattern.find(']').filter(|_| first == '[');
        let (part, rest) = pattern.split_at(class.map_or(first.len_utf8(), |end| end + 1));
        parts.push(part);
        pattern = rest;
    }
    let fits = |part: usize, at: usize| match parts[part].strip_prefix('[') {
        Some(class) => is_in(class.trim_end_matches(']'), name[at]),
        None => parts[part] == "?" || parts[part].starts_with(name[at]),
    };
    with_stars([parts.len(), name.len()], &|part| parts[part] == "*", &fits)
}

fn is_in(class: &str, character: char) -> bool {
    let listed = Vec::from_iter(class.strip_prefix('^').unwrap_or(class).chars());
    let is_between = |it: &[char]| it[1] == '-' && (it[0]..=it[2]).contains(&character);
    let is_listed = character != '-' && listed.contains(&character);
    (is_listed || listed.windows(3).any(is_between)) != class.starts_with('^')
}

/// Whether the parts of a pattern match all items, where a star takes any number of them.
fn with_stars(
    [parts, items]: [usize; 2],
    is_star: &dyn Fn(usize) -> bool,
    fits: &dyn Fn(usize, usize) -> bool,
) -> bool {
    let (mut part, mut item, mut retry) = (0, 0, None);
    while item < items {
        if part < parts && is_star(part) {
            part += 1;
            retry = Some((part, item + 1));
        } else if part < parts && fits(part, item) {
            (part, item) = (part + 1, item + 1);
        } else if let Some(next) = retry {
            (part, item) = next;
            retry = Some((part, item + 1));
        } else {
            return false;
        }
    }
    (part..parts).all(is_star)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_the_files_that_terraform_lists() {
        let matching = |pattern| {
            let glob = Glob::new(pattern).unwrap();
            let mut all = vec!["a.yaml", "b.yml", "d/e.yaml", "d/f/é.yaml"];
            all.retain(|path| glob.matches(path));
            all.join(" ")
        };
        assert_eq!(matching("*.yaml"), "a.yaml");
        assert_eq!(matching("**.yaml"), "a.yaml");
        assert_eq!(matching("**/*.yaml"), "a.yaml d/e.yaml d/f/é.yaml");
        assert_eq!(matching("d/**"), "d/e.yaml d/f/é.yaml");
        assert_eq!(matching("a.yaml/**"), "");
        assert_eq!(matching("{*.{yaml,yml},*/*/?.yaml}"), "a.yaml b.yml d/f/é.yaml");
        assert_eq!(matching("[^b-c].y*l"), "a.yaml");
        assert_eq!(Glob::new("{a,b"), None);
        assert_eq!(Glob::new(&"{a,b}".repeat(40)), None);
    }
}
