//! Finds rules by their words, and by the settings in their examples.

use vmsslint_api::RuleInfo;

/// What is searched of one rule.
#[derive(PartialEq)]
pub struct Entry {
    words: String,
    examples: String,
}

impl Entry {
    pub fn of(rule: &RuleInfo) -> Self {
        let texts = [&rule.name, &rule.family, &rule.summary, &rule.explanation];
        let failing = rule.examples.iter().filter(|it| it.fails);
        let files = failing.flat_map(|it| it.files.iter().chain(&it.before));
        Self {
            words: texts.into_iter().chain(&rule.errors).map(|text| letters(text)).collect(),
            examples: files.map(|file| letters(&file.text)).collect(),
        }
    }
}

/// For each entry, whether it has every word of a query.
pub fn search(entries: &[Entry], query: &str) -> Vec<bool> {
    let mut found = vec![true; entries.len()];
    for word in query.split_whitespace().map(letters) {
        let in_examples: Vec<_> = entries.iter().map(|it| it.examples.contains(&word)).collect();
        // What many examples have is a part of every scale set, and says nothing of a rule.
        let is_telling = in_examples.iter().filter(|&&has| has).count() * 5 < entries.len();
        for ((found, entry), in_example) in found.iter_mut().zip(entries).zip(in_examples) {
            *found &= entry.words.contains(&word) || (is_telling && in_example);
        }
    }
    found
}

/// Makes `custom_data`, `customData` and "custom data" the same.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
